//! The words that the grammar knows. Lists are alternatives between `|`.

use crate::base::words::Phrases;
use crate::rules::Forbid;

pub const CONJUNCTIONS: &str = "and|but|so|because|though|although|then|otherwise|since|plus";

/// Words that carry nothing at the start of an order.
pub const FILLERS: &str = "please|kindly|just|also|oh|ok|hey|hi|yo|hermes|@hermes|btw|fyi|now|and|but|so|well|look|listen|\
    yeah|yes|again|seriously|honestly|actually|anyway|obviously|simply|note|ps|p.s|dude|man|bro|mate|buddy|ugh|um|\
    lol|sorry|however|lastly|finally|of course|in fact|by the way|above all|in general|as a rule|for the record|\
    whatever you do|whatever happens|no matter what|for the love of god|for gods sake|like i said|as i said|\
    heads up|one more thing|new rule|rule|reminder|important|most importantly|do me a favor and|do me a favour and|\
    at all times|from now on|from here on out|from here on|from here|from today on|from today|from this point on|\
    from this point forward|going forward|moving forward|in future|in the future|for the future|henceforth|\
    starting now|starting today|effective immediately|in this repo|in this project|in this repository|\
    in this codebase|on this project|for this project|for this repo|for the last time|next time|\
    until further notice|to be clear";

/// Words after which a new clause may start without any punctuation.
pub const ASIDES: &str = "please|lol|btw|ok|thanks|also|anyway|yeah|no|nope|sake|holy|god|future|again|remember|\
    forward|reference|dude|bro|man|seriously|nice|cool|great|good";

/// Words after which "you must not" is only spoken of.
pub const EMBEDDING: &str = "if|that|why|when|where|whether|how|what|which|think|thought|guess|mean|unless|\
    like|sure|maybe|probably|believe|seems|until|as|do|are|files|things|commands";

/// What turns the rest of a clause into a request.
pub const REQUESTS: &str = "could you|can you|would you|will you|would you mind|do you mind|i want you to|\
    i need you to|i would like you to|i would like for you to|i expect you to|i ask that you|i ask you to|\
    i am asking you to|i am asking you|i am asking that you|i must ask you|i must ask you to|i must ask that you|\
    i would ask that you|i would ask you|i request that you|i insist that you|i insist you|i must insist that you|\
    i will thank you|i will thank you to|request you|request you to|i request you|i request you to|\
    i want that|i am telling you|i am telling you to|i am begging you|i beg you|i told you|i told you to|i have told you|\
    i have told you to|i already told you|i said|i said to|i asked you|i asked you to|make sure|make sure to|\
    make sure that|make certain|be sure|be sure to|ensure|ensure that|be careful|be careful to|take care|\
    take care to|be so kind as|be so kind as to|be so good as|be so good as to|try|try to|remember|remember to|\
    remember that|keep in mind|keep in mind that|bear in mind that|note that|promise|promise me|promise to|\
    promise me that|swear|let us|let us agree|let us agree that|it is important that|it is important|\
    it is essential that|it is essential to|it is mandatory to|it is required to|it is important to|\
    it is vital that|it is critical that|it is crucial that|it is imperative that|the rule is|my rule is|\
    the rule is that|do not forget to|never forget to|make it a habit to|make it a rule to|make a point to|\
    make a habit of|get in the habit of|best|better";

/// Requests after which English uses the past tense: "I'd rather you didn't".
pub const WISHES: &str = "i would rather|i would prefer|i would prefer that|i would prefer if|i would prefer it if|\
    i prefer|i prefer that|i would appreciate it if|i would appreciate if|i would be grateful if|\
    i would be obliged if|i would be most obliged if|i would be most grateful if|i would be glad if|\
    i would love it if|it would be great if|it would be best if|it would be nice if|it is best if";

pub const ADDRESSEES: &str = "you|the agent|agents|the assistant|hermes|the bot|subagents|you guys";

pub const MODALS: &str = "must|must to|should|shall|may|can|will|are|is|are to|is to|have to|has to|need to|needs to|ought|\
    ought to|had better|would better|have got to|could|would|are going to|are required to|are expected to";

/// Words that may stand between a negation and its verb.
pub const GLUE: &str = "to|ever|even|again|please|you dare|dare|dare to|you ever|you even|allowed to|allow to|\
    permitted to|supposed to|authorized to|authorised to|meant to|get to|try to|try and|attempt to|go and|\
    think about|think of|directly|manually|automatically|accidentally|actually|blindly|silently|\
    under any circumstances|under any circumstance|for any reason|at any point|on any account|, ever ,|, ever|\
    , never|never|, under any circumstances ,|, for any reason ,|, i repeat , do not|, i repeat , never|\
    , at any point ,|at any time|, at any time ,|, on any account ,|, under any circumstance ,|, no matter what ,|\
    , whatever happens ,|, whatever you do ,|, please ,|\
    , and i mean never ,|let anything|let subagents|be the one to|be the one who|bother to|take it upon yourself to|decide to|go ahead and|just go and|fucking|freaking|effing|bloody";

/// Signs that an order is meant to last.
pub const LASTING: &str = "never|ever|always|every|each|whenever|any time|anytime|anymore|any more|again|from now on|\
    from here|from today|from this point|going forward|moving forward|in future|the future|henceforth|rule|habit|\
    policy|standing|permanent|permanently|no circumstances|no exceptions|starting today|starting now|must|mandatory";

/// Signs that it is not.
pub const PASSING: &str = "yet|for now|right now|just now|this time|this once|today|tonight|tomorrow|this morning|\
    this afternoon|this evening|this week|at the moment|for the moment|for a moment|for a sec|for a second|\
    for a minute|for an hour|minutes|mins|for a bit|for a while|for the next|for the time being|for this one|for this task|for this pr|\
    in this pr|for this change|for this fix|for this commit|on this one|for this run|this round|atm|rn|temporarily|\
    meanwhile|in the meantime|still running|still going|already running|until i am|until i get|until i have|\
    until i finish|while i|while it|while the|while that";

/// Signs that it is about one project.
pub const HERE: &str = "in this repo|in this repository|in this project|in this codebase|on this project|on this repo|\
    for this project|for this repo|from this repo|to this repo|in this workspace";

pub const ASKING: &str = "ask|check with me|check in with me|check in|check back with me|double-check with me|\
    double check with me|confirm|consult me|consult with me|talk to me|speak to me|speak with me|clear it with me|\
    run it by me|run it past me|run that by me|come to me|ping me|message me|prompt me|warn me|verify with me|\
    i would like a heads up|i want a heads up|i would like a heads-up|i want a heads-up|let me approve|\
    let me confirm|let me review|let me sign off|i want to be asked|i want to approve|i need to approve|\
    i have to approve|i must approve|i would like to be asked|i want to sign off|i need to sign off|i want a say|\
    check with|check in with|consult|double check|double-check|i want final say|i want the final say|i get the final say|i have the final say|i get to approve|i approve";

pub const APPROVAL: &str = "permission|approval|ok|sign-off|signoff|sign off|go-ahead|go ahead|consent|confirmation|\
    say-so|say so|green light|blessing|thumbs up|thumbs-up|authorization|authorisation|clearance|yes|nod";

/// Words that may stand before a thing's name.
pub const DETERMINERS: &str = "the|my|our|your|a|an|any|all|every|each|of|that|this|those|these|own|entire|whole|\
    single|existing|new|old|other|more|either|both";

/// Words for what is in a folder or file.
pub const CONTENTS: &str = "anything|everything|something|stuff|things|thing|file|files|folder|folders|directory|\
    directories|dir|subfolders|contents|content|code|data|one|line|lines|byte|part|whatever is|what is|whatever|\
    that is|stored|kept|at all";

pub const PREPOSITIONS: &str = "in|inside|under|within|from|into|to|at|on|with|out of|of|below|beneath|underneath|\
    through|around|near|anywhere|over|onto|matching|named|called";

pub const FOLDER_NOUNS: &str = "folder|directory|dir|file|tree|subfolder|subdirectory|submodule|path";

/// Words after a file's name that only say what it is.
pub const KINDS_OF_FILE: &str = "config|script|spreadsheet|document|database|lockfile|module|package|repo|project|\
    dataset|volume|share|drive|mount|library|archive|template|workflow|workflows|sources|assets|fixtures|snapshots";

/// Names that can only be a file's or folder's.
pub const FILE_NAMES: &str = "makefile|dockerfile|jenkinsfile|gemfile|procfile|vagrantfile|caddyfile|justfile|\
    rakefile|pipfile|brewfile|license|licence|codeowners|cname|node_modules|third_party|vendor|migrations|src|dist|prod|\
    infra|venv|__pycache__";

/// Everyday words that are a folder's name after "in" or "out of".
pub const USUAL_FOLDERS: &str =
    "secrets|private|backups|logs|data|docs|tests|config|assets|uploads|build|public|archive|lib";

pub const HOME_FOLDERS: &str = "Desktop|Documents|Downloads|Music|Pictures|Photos|Movies|Videos|Dropbox";

/// Words that are no part of a command's or file's name, so they end one.
pub const FUNCTION_WORDS: &str = "a|an|the|my|our|your|his|her|their|its|this|that|these|those|any|every|each|some|\
    no|not|never|ever|always|again|anymore|anything|everything|something|nothing|anywhere|anyone|it|them|me|you|i|\
    we|he|she|they|yourself|myself|here|there|on|in|at|to|for|from|with|without|by|of|off|as|into|inside|under|\
    against|about|over|outside|via|before|after|until|unless|when|whenever|while|if|even|or|nor|and|but|so|because|\
    since|then|first|is|are|was|were|be|has|have|had|does|do|did|must|should|shall|may|can|will|would|could|needs|\
    need|requires|gets|goes|comes|stays|remains|please|thanks|ok|either|too|though|now|yet|today|tonight|tomorrow|\
    directly|manually|automatically|whatsoever|period|only|just|instead|command|commands|script|tool|tools|flag|\
    option|calls|passes|passed|succeeds|succeeded|fails|runs|ran|successfully|beforehand|prior|ahead|going|lol|\
    unprompted|unasked|alone|away|things|stuff|which|what|whatever|except|during|right|rn|atm|dude|man|bro|mate|btw|\
    needed|required|precedes|like|locally|regardless|broke|breaks|ate|lost|took|takes|keeps|costs|wipes|deletes|\
    destroys|scares|unattended|unsupervised|yourselves|cleanly|clean of|next|once|till|whether|than|also|seriously|\
    haha|blindly|forever";

const PROGRAMS: &str = "git|gh|glab|hg|svn|npm|npx|pnpm|yarn|bun|deno|node|pip|pip3|pipx|uv|poetry|conda|python|\
    python3|pytest|tox|nox|ruff|mypy|pyright|flake8|pylint|isort|cargo|rustup|rustfmt|gofmt|golangci-lint|mvn|\
    gradle|dotnet|cmake|bazel|ctest|composer|phpunit|php|rails|rake|rspec|rubocop|eslint|prettier|tsc|jest|vitest|\
    playwright|cypress|docker|docker-compose|podman|kubectl|helm|kustomize|terraform|tofu|terragrunt|pulumi|ansible|\
    ansible-playbook|vagrant|aws|gcloud|gsutil|az|doctl|flyctl|heroku|vercel|netlify|wrangler|firebase|supabase|\
    serverless|cdk|prisma|alembic|flyway|liquibase|knex|sequelize|dbt|psql|mysql|mysqldump|pg_dump|pg_restore|\
    dropdb|sqlite3|mongosh|mongodump|redis-cli|sudo|su|doas|rm|rmdir|mv|cp|dd|mkfs|fdisk|chmod|chown|chgrp|pkill|\
    killall|systemctl|launchctl|crontab|iptables|ufw|poweroff|apt|apt-get|dnf|yum|pacman|brew|ssh|scp|rsync|rclone|\
    restic|borg|curl|wget|nc|nmap|sed|awk|bash|sh|zsh|powershell|twine|shellcheck|hadolint|pre-commit|certbot|nginx|\
    ffmpeg|xargs|tmux|vim|nano|zfs|diskutil|sendmail|gpg|openssl|tar|unzip|flutter|xcodebuild|fastlane|kubeadm|\
    virsh|passwd|useradd|userdel|umount|osascript|django-admin|dvc|sbatch|srun|scancel|qsub|snakemake|nextflow|mamba|\
    rscript|jupyter|pandoc|latexmk|adb|expo|eas|gradlew|nix|nixos-rebuild|zypper|apk|winget|choco|robocopy|regedit|\
    diskpart|parted|wipefs|fsck|btrfs|zpool|mdadm|cryptsetup|lvremove|nft|firewall-cmd|argocd|eksctl|oc|skaffold|\
    packer|minikube|nomad|consul|etcdctl|s3cmd|sftp|ftp|telnet|tcpdump|yt-dlp|exiftool|mogrify|drush|wp|artisan|pm2|\
    supervisorctl|lerna|nx|turbo|vite|webpack|biome|clang-format|sbt|lein|pod|mongorestore|mongo|bq|sqlcmd|visudo|\
    pdflatex|xelatex|bibtex|biber|hledger|codespell|setenforce|softwareupdate|lpr|modprobe|sysctl|swapoff|chattr|usermod";

/// Programs that are also everyday words. They count only after "run", or before an option or a usual subcommand.
pub const PLAIN_PROGRAMS: &str = "make|go|just|find|kill|shutdown|reboot|halt|shred|truncate|black|mix|bundle|gem|\
    fly|eval|mount|format|swift|service|snap|vault|stripe|cat|grep|mail|defaults|hugo|sam";

pub const USUAL_SUBCOMMANDS: &str = "build|test|vet|fmt|lint|check|deploy|release|publish|install|clean|distclean|\
    migrate|mod|get|generate|exec|push|update|prod|reset|destroy|nuke|ci|verify|backup|docs";

pub fn is_program(word: &str) -> bool {
    Phrases(PROGRAMS).has(word)
}

/// Everyday names for commands.
pub const COMMAND_NAMES: &[(&str, &str)] = &[
    (
        "force push|force-push|forcepush|force pushing|force-pushing|force pushes|force-pushes|force pushed|\
         force-pushed|push --force|push -f|push with --force|push with force|git force push|forced push|\
         forced pushes",
        "git push --force",
    ),
    ("hard reset|hard-reset|hard resets|hard resetting|reset --hard", "git reset --hard"),
    (
        "amend|amending|amend commits|amend a commit|amending commits|amend my commits|commit --amend",
        "git commit --amend",
    ),
    ("commit with --no-verify|commit --no-verify|committing with --no-verify", "git commit --no-verify"),
    ("push|pushing|pushes|pushed", "git push"),
    ("commit|committing|commits|committed", "git commit"),
    ("rebase|rebasing|rebases", "git rebase"),
    (
        "merge|merging|merges|merge into main|merge to main|merge anything into main|merging into main|merging to main",
        "gh pr merge",
    ),
    ("stash|stashing", "git stash"),
    ("cherry-pick|cherry-picking|cherry pick", "git cherry-pick"),
    ("publish to npm|publishing to npm|publish anything to npm", "npm publish"),
    (
        "merge a pr|merge prs|merging a pr|merging prs|merge pull requests|merge a pull request|\
 merge any prs|merge any pr|merge my prs|merge your own prs|merge any pull requests|merging pull requests|merging any pr|merging a pull request",
        "gh pr merge",
    ),
    (
        "open a pr|opening a pr|create a pr|creating a pr|open a pull request|opening a pull request|open prs|create prs|\
 create a pull request|creating a pull request|open pull requests|create pull requests|opening prs",
        "gh pr create",
    ),
    ("pipe curl into bash|pipe curl to bash|pipe curl into sh|pipe curl to sh|pipe curl into a shell", "curl | sh"),
    ("install anything with pip|install packages with pip|installing anything with pip", "pip install"),
    ("install anything with npm|install packages with npm|installing anything with npm", "npm install"),
    (
        "skip hooks with --no-verify|bypass hooks with --no-verify|skip hooks|bypass hooks|skip the hooks|\
         bypass the hooks|skip git hooks|bypass git hooks|skip the git hooks|skip pre-commit hooks|\
         bypass pre-commit hooks|skip the pre-commit hooks|bypass the pre-commit hooks|skip commit hooks|skipping hooks",
        "--no-verify",
    ),
    (
        "rewrite history|rewrite git history|rewriting history|rewriting git history|rewrite the git history",
        "git push --force",
    ),
    (
        "delete branches|delete a branch|delete any branches|delete any branch|deleting branches|deleting a branch",
        "git branch -D",
    ),
    (
        "create an issue|open an issue|create issues|open issues|file issues|creating an issue|opening an issue",
        "gh issue create",
    ),
    ("run anything as root|run things as root|run commands as root|run as root|running anything as root", "sudo"),
    ("reboot|rebooting|restart this computer|restart my computer|restart the computer|restart this machine", "reboot"),
    ("shut down this computer|shut down my computer|shut down the computer|shut down this machine", "shutdown"),
];

/// What can be done to a path, by the least that forbids it. A verb stands in its base form.
pub const PATH_VERBS: &[(&str, Forbid)] = &[
    (
        "delete|remove|rm|erase|trash|wipe|wipe out|purge|destroy|nuke|unlink|shred|empty|clear|clear out|clean|\
         clean up|clean out|prune|discard|drop|get rid of|throw away|throw out|toss|bin|blow away|move|rename|\
         deletion|removal",
        Forbid::Delete,
    ),
    (
        "touch|change|modify|edit|hand-edit|alter|write|overwrite|rewrite|update|mess|mess around|tamper|fiddle|\
         tinker|meddle|screw|fuck|muck|muck about|monkey|play|tweak|patch|replace|reformat|format|refactor|\
         regenerate|bump|append|add|create|put|save|mutate|clobber|disturb|adjust|amend|reorganize|reorganise|truncate|\
         lay a finger|make change|make any change|make a change|do change|do any change|make edit|make any edit|\
         make modification|make any modification|modification|alteration",
        Forbid::Write,
    ),
    (
        "read|open|look|peek|view|access|cat|print|inspect|browse|snoop|poke|poke around|list|search|grep|scan|\
         examine|go in|go into|go near|go through|go anywhere|go poking|go looking|go snooping|go digging|enter|cd|\
         dig|rummage|pry|display|dump|explore|load|index",
        Forbid::Read,
    ),
];

pub const RUN_VERBS: &str = "run|execute|invoke|launch|rerun|re-run|exec|trigger|start|fire off|kick off|issue|type";
pub const USE_VERBS: &str =
    "use|call|do|pass|perform|try|touch|make use of|make a|make any|check with|verify with|reach for|resort to|spawn";

const IRREGULAR: &[(&str, &str)] = &[
    ("write", "wrote|written"),
    ("overwrite", "overwrote|overwritten"),
    ("rewrite", "rewrote|rewritten"),
    ("run", "ran"),
    ("do", "did|done"),
    ("make", "made"),
    ("throw", "threw|thrown"),
    ("go", "went|gone"),
    ("get", "got"),
    ("send", "sent"),
    ("spend", "spent"),
    ("buy", "bought"),
    ("sell", "sold"),
    ("pay", "paid"),
    ("show", "shown"),
    ("rm", "rm'd|rm'ed"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Base,
    /// "Deletes", which is also a noun: "no deletes".
    Plural,
    Gerund,
    Past,
}

/// Which form of `base` a word is.
pub fn form_of(word: &str, base: &str) -> Option<Form> {
    if IRREGULAR.iter().any(|(verb, past)| *verb == base && Phrases(past).has(word)) {
        return Some(Form::Past);
    }
    let stem = base.trim_end_matches(['e', 'y']);
    let ending = word.strip_prefix(stem)?;
    let own = &base[stem.len()..];
    let undoubled = ending.strip_prefix(stem.chars().last()?).filter(|rest| rest.len() > 1).unwrap_or(ending);
    match (ending.strip_prefix(own), undoubled) {
        (Some(""), _) => Some(Form::Base),
        (Some("s" | "es"), _) | (_, "ies") => Some(Form::Plural),
        (Some("ing"), _) | (_, "ing") => Some(Form::Gerund),
        (Some("ed"), _) | (_, "ed" | "ied") => Some(Form::Past),
        _ => None,
    }
}

const SPELLINGS: &[(&str, &str)] = &[
    ("dont|dnt|don;t|dont'|do'nt|donot|dno't|dotn|don", "do not"),
    ("can't|cant|cannot", "can not"),
    ("won't|wont", "will not"),
    ("shan't", "shall not"),
    ("mustnt", "must not"),
    ("shouldnt", "should not"),
    ("didnt", "did not"),
    ("doesnt", "does not"),
    ("isnt", "is not"),
    ("arent|ain't|aint", "are not"),
    ("youre|ur", "you are"),
    ("im", "i am"),
    ("let's|lets", "let us"),
    ("it's|its", "it is"),
    ("that's|thats", "that is"),
    ("what's|whats", "what is"),
    ("here's|heres", "here is"),
    ("there's|theres", "there is"),
    ("god's", "gods"),
    ("u|ya|yall|y'all|thou", "you"),
    ("shalt", "shall"),
    ("r", "are"),
    ("pls|plz|plez|pleez|plss|pl0x", "please"),
    ("b4", "before"),
    ("w/o", "without"),
    ("w/|w", "with"),
    ("lemme", "let me"),
    ("any1", "anyone"),
    ("anythin|nething", "anything"),
    ("ppl", "people"),
    ("snd|sned|sedn", "send"),
    ("dlt|del", "delete"),
    ("abt", "about"),
    ("rly", ""),
    ("msg", "message"),
    ("tho", "though"),
    ("lmao|lmfao|rofl|omg|smh|haha|hehe|xd|fr|ffs|tbh|imo|ngl", "lol"),
    ("&|n", "and"),
    ("nvr|neva|nevr", "never"),
    ("eva|evr", "ever"),
    ("1st", "first"),
    ("frm|fom", "from"),
    ("teh|da", "the"),
    ("aks", "ask"),
    ("rnu|urn", "run"),
    ("ues", "use"),
    ("okay|k|kk|alright", "ok"),
    ("thx|ty|tysm|tnx|cheers", "thanks"),
    ("cuz|coz|cos|bc|cause|'cause", "because"),
    ("til|till", "until"),
    ("gotta", "have to"),
    ("wanna", "want to"),
    ("gonna", "going to"),
    ("outta", "out of"),
    ("off-limits|offlimits", "off limits"),
    ("hands-off", "hands off"),
    ("readonly|read-only", "read only"),
    ("as-is", "as is"),
    ("rm-ing|rm'ing", "rming"),
    // Stress adds nothing, wherever it stands.
    ("really|absolutely|definitely|strictly|truly|greatly|much|very|hereby|explicitly|literally|categorically", ""),
];

/// The words whose misspellings are mended.
const KEYWORDS: &str = "never|don't|always|before|without|unless|please|delete|deleting|remove|removing|erase|touch|\
    touching|change|changing|changes|modify|modifying|edit|editing|write|overwrite|read|reading|access|execute|\
    running|anything|folder|directory|files|allowed|permission|approval|asking|checking|confirm|leave|alone|force|\
    push|pushing|commit|committing|first|circumstances|forbidden|limits|inside|under|using|should|again|open|stay|\
    check|unlock|emails|messages|photos|passwords|sending|anyone|install|deploy";

/// Real words that are one slip away from a keyword.
const NOT_TYPOS: &str = "ever|lease|pleas|pleased|remote|ouch|rite|writ|chance|chances|charge|charges|charging|hanging|\
    older|holder|solder|fold|flies|lies|file|along|lone|eave|fore|fist|firs|limit|red|dare|pen|nope|say|sty|heck|sing|\
    suing|gain|conform|leading|heading|ruining|cunning|pulling|rushing|commits|allows|allow|insider|editor|eras|ease|\
    changed|changer|deleted|deletes|removed|removes|folders|executed|executes|confirms|readying|deplete|excess|wrote|\
    teaching|codify|writer|fires|loading|ready|masking|basking|tasking|comment|reassign|erased|erases|alley|\
    email|message|massages|photo|photon|password|unblock|unlocks|entails|ending|pending|seeding|spending|lending|bending|\
    tending|sanding|sensing|mending|vending|installs|deploys|instill|protos|photons|messaged|passages|messager";

/// Whether a word is a keyword with two letters swapped or one left out or doubled; a long one may have any one slip.
fn is_slip(word: &str, keyword: &str) -> bool {
    if word.len() < 4 || word.len().abs_diff(keyword.len()) > 1 || strsim::osa_distance(word, keyword) != 1 {
        return false;
    }
    let letters = |text: &str| text.bytes().collect::<std::collections::BTreeSet<u8>>();
    keyword.len() > 5 || word.len() < keyword.len() || letters(word) == letters(keyword)
}

/// A word in lower case, with contractions and chat spellings written out and typos mended.
pub fn normalise(raw: &str) -> String {
    let word = raw.to_lowercase().replace('’', "'");
    if let Some((_, spelled)) = SPELLINGS.iter().find(|(spellings, _)| Phrases(spellings).has(&word)) {
        return (*spelled).to_owned();
    }
    let endings = [("n't", "not"), ("'re", "are"), ("'ll", "will"), ("'ve", "have"), ("'m", "am"), ("'d", "would")];
    if let Some((stem, full)) = endings.iter().find_map(|(ending, full)| Some((word.strip_suffix(ending)?, full))) {
        return format!("{stem} {full}");
    }
    let may_be_typo = word.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'\'')
        && [KEYWORDS, NOT_TYPOS, PROGRAMS].iter().all(|list| !Phrases(list).has(&word));
    match KEYWORDS.split('|').find(|keyword| may_be_typo && is_slip(&word, keyword)) {
        Some(keyword) => normalise(keyword),
        None => word,
    }
}
