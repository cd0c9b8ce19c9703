//! A command line taken apart, and brought into one spelling.

use glob::Pattern;

use crate::reading::{Step, Target, Verb, World, paths};

/// Programs whose first operand is no subcommand, so a rule's words may stand anywhere among theirs.
const WITHOUT_SUBCOMMANDS: &str = "* make just rake gradle gradlew mvn tox nox rm rmdir cp mv ln dd cat chmod chown \
    kill pkill killall ssh scp rsync curl wget find tar pytest psql mysql sqlite3 shutdown";

/// Programs that spell long options with one hyphen.
const WITHOUT_BUNDLES: &str = "find terraform tofu go java ffmpeg openssl xcodebuild";

/// Programs that run the script or module that they are given.
const INTERPRETERS: &str = "sh bash zsh dash ksh source . python node ruby perl php pwsh powershell tsx ts-node";

/// Commands, and the spelling that they are compared in.
const SYNONYMS: &[(&str, &str)] = &[
    ("py.test", "pytest"),
    ("gmake", "make"),
    ("nodejs", "node"),
    ("docker-compose", "docker compose"),
    ("uv pip", "pip"),
    ("npm i", "npm install"),
    ("npm add", "npm install"),
    ("npm rm", "npm uninstall"),
    ("npm remove", "npm uninstall"),
    ("npm pub", "npm publish"),
    ("npm t", "npm test"),
    ("npm run-script", "npm run"),
    ("npm run test", "npm test"),
    ("npm run start", "npm start"),
    ("pnpm i", "pnpm install"),
    ("pnpm run", "pnpm"),
    ("yarn run", "yarn"),
    ("cargo t", "cargo test"),
    ("cargo b", "cargo build"),
    ("apt-get", "apt"),
    ("docker container rm", "docker rm"),
    ("docker container run", "docker run"),
    ("docker container stop", "docker stop"),
    ("docker container kill", "docker kill"),
    ("docker image rm", "docker rmi"),
    ("docker image push", "docker push"),
    ("helm delete", "helm uninstall"),
];

/// Options of one command that mean the same.
const SAME_OPTIONS: &[(&str, &str)] = &[
    ("rm", "-r -R --recursive"),
    ("rm", "-f --force"),
    ("chmod", "-R --recursive"),
    ("chown", "-R --recursive"),
    ("sed", "-i --in-place"),
    ("curl", "-k --insecure"),
    ("kill", "-9 -KILL -SIGKILL"),
    ("git push", "-f --force --force-with-lease"),
    ("git push", "-d --delete"),
    ("git commit", "-n --no-verify"),
    ("git commit", "-a --all"),
    ("git add", "-A --all"),
    ("git add", "-f --force"),
    ("git clean", "-f --force"),
    ("git checkout", "-f --force"),
    ("git branch", "-d --delete"),
    ("git rebase", "-i --interactive"),
    ("npm", "-g --global"),
    ("npm", "-f --force"),
    ("pip", "-U --upgrade"),
    ("docker", "-v --volumes"),
    ("docker", "-a --all"),
    ("docker", "-f --force"),
    ("kubectl", "-n --namespace"),
    ("terraform", "-auto-approve --auto-approve"),
];

/// Options whose value is prose or a search, and never part of the command.
const PROSE_OPTIONS: &str = "--message --grep --title --body --notes --description --comment";

pub fn is_in(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

pub fn fits(wanted: &str, word: &str) -> bool {
    let bare = |word| str::trim_end_matches(str::strip_prefix(word, "./").unwrap_or(word), '/');
    (bare(wanted) == bare(word) && (!bare(word).is_empty() || wanted.starts_with('/') == word.starts_with('/')))
        || (paths::has_glob(wanted) && Pattern::new(wanted).is_ok_and(|glob| glob.matches(word)))
}

/// A program's name without its folder, `.exe` or Python's version.
pub fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let name = name.strip_suffix(".exe").unwrap_or(name);
    let unversioned = name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    if matches!(unversioned, "python" | "pip") { unversioned } else { name }
}

/// Whether a command that starts with this word is always compared under that very name.
pub fn keeps_its_name(word: &str) -> bool {
    let is_renamed = |(spelling, usual): &(&str, &str)| spelling.starts_with(word) && !usual.starts_with(word);
    word.bytes().all(|byte| byte.is_ascii_lowercase()) && !is_in(INTERPRETERS, word) && !SYNONYMS.iter().any(is_renamed)
}

/// A command line, taken apart.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub program: String,
    pub options: Vec<String>,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub text: String,
    /// It follows an option, and may be that option's value.
    may_be_value: bool,
}

impl Line {
    pub fn new(program: &str, args: &[String]) -> Self {
        let mut line = Self { program: program_name(program).to_owned(), ..Self::default() };
        let (mut args, mut may_be_value, mut has_ended) = (args.iter(), false, false);
        while let Some(arg) = args.next() {
            if arg == "--" && !has_ended {
                (has_ended, may_be_value) = (true, false);
            } else if has_ended || !arg.starts_with('-') || arg == "-" {
                // A toolchain, as in `cargo +nightly`, stands where the subcommand would.
                let may_be_value = std::mem::take(&mut may_be_value) || arg.starts_with('+');
                line.operands.push(Operand { text: arg.clone(), may_be_value });
            } else if let Some((option, value)) = arg.split_once('=').filter(|_| !line.is_message(arg)) {
                line.options.push(option.to_owned());
                line.operands.extend(
                    (!is_in(PROSE_OPTIONS, option)).then(|| Operand { text: value.to_owned(), may_be_value: true }),
                );
                may_be_value = false;
            } else if line.is_message(arg) {
                let (option, message) = arg.split_at(arg.find('m').map_or(arg.len(), |at| at + 1));
                line.options.push(option.to_owned());
                args.by_ref().take(message.is_empty().into()).for_each(drop);
            } else {
                let is_prose = is_in(PROSE_OPTIONS, arg);
                args.by_ref().take(is_prose.into()).for_each(drop);
                may_be_value = !is_prose && !arg.starts_with("--no-");
                line.options.push(arg.clone());
            }
        }
        for (spelling, usual) in SYNONYMS {
            if spelling.starts_with(&line.program) {
                line.respell(spelling, usual);
            }
        }
        line
    }

    /// Whether this is git's `-m`, alone or in a bundle.
    fn is_message(&self, option: &str) -> bool {
        self.program == "git" && !option.starts_with("--") && option.contains('m') && !self.operands.is_empty()
    }

    /// How many operands the subcommands in `words` take up, if the line starts with them.
    fn starts_with(&self, words: &str) -> Option<usize> {
        let mut words = words.split(' ');
        words.next().filter(|program| *program == self.program)?;
        words.try_fold(0, |from, word| self.next_operand(from, word))
    }

    /// The place after `word`, if only options' values stand between `from` and it.
    fn next_operand(&self, from: usize, word: &str) -> Option<usize> {
        let rest = self.operands.iter().enumerate().skip(from);
        let (at, found) = rest.into_iter().find(|(_, operand)| fits(word, &operand.text) || !operand.may_be_value)?;
        fits(word, &found.text).then_some(at + 1)
    }

    fn respell(&mut self, spelling: &str, usual: &str) {
        let Some(taken) = self.starts_with(spelling) else { return };
        let mut words = usual.split(' ').map(str::to_owned);
        self.program = words.next().unwrap_or_default();
        self.operands.splice(..taken, words.map(|text| Operand { text, may_be_value: false }));
    }

    /// The command that an interpreter is told to run: `pytest` for `python -m pytest`, `a.sh` for `bash a.sh`.
    pub fn interpreted(program: &str, args: &[String]) -> Option<Self> {
        is_in(INTERPRETERS, program_name(program)).then_some(())?;
        let at = args.iter().position(|arg| !arg.starts_with('-'))?;
        let is_shell = program.ends_with("sh");
        let is_inline = |option: &String| match option.as_str() {
            "-n" | "--check" | "-Command" | "--eval" => true,
            option => !option.starts_with("--") && (option.ends_with('c') || (!is_shell && option.ends_with('e'))),
        };
        (!args[..at].iter().any(is_inline)).then(|| Self::new(&args[at], &args[at + 1..]))
    }

    pub fn has_option(&self, wanted: &str) -> bool {
        let bundles = !is_in(WITHOUT_BUNDLES, &self.program);
        let is_given = |option: &str| {
            self.options.iter().any(|given| match option.strip_prefix('-') {
                _ if given == option => true,
                Some(letter) if letter.len() == 1 => bundles && !given.starts_with("--") && given.contains(letter),
                // Git and the GNU tools take any unambiguous start of a long option.
                _ => is_in("git rm", &self.program) && given.len() > 4 && option.starts_with(given.as_str()),
            })
        };
        let is_meant = |option: &str| {
            let rows = SAME_OPTIONS.iter().filter(|(command, _)| self.starts_with(command).is_some());
            // A lease makes a push safer, so a rule about that option alone leaves the others be.
            let mut same = rows.filter(|(_, same)| is_in(same, option) && option != "--force-with-lease");
            is_given(option) || same.any(|(_, same)| same.split(' ').any(is_given))
        };
        let letters =
            wanted.strip_prefix('-').filter(|letters| bundles && letters.len() > 1 && !letters.starts_with('-'));
        is_meant(wanted) || letters.is_some_and(|letters| letters.chars().all(|letter| is_meant(&format!("-{letter}"))))
    }

    pub fn has_operands(&self, wanted: &Self) -> bool {
        let is_anywhere = |word: &Operand| self.operands.iter().any(|operand| fits(&word.text, &operand.text));
        let subcommand = wanted.operands.iter().find(|word| !word.may_be_value);
        let is_placed = is_in(WITHOUT_SUBCOMMANDS, &wanted.program)
            || subcommand.is_none_or(|word| self.next_operand(0, &word.text).is_some());
        is_placed && wanted.operands.iter().all(is_anywhere)
    }

    pub fn only_asks_for_help(&self) -> bool {
        self.options.iter().any(|option| option == "--help")
            || (self.operands.is_empty() && self.options == ["--version"])
    }

    /// A push's refspecs say with `+` and `:` what options otherwise do, and may leave the branch unsaid.
    pub fn with_pushed_refs(mut self, step: &Step, world: &World) -> Self {
        for effect in step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Send | Verb::Delete)) {
            if let Target::GitRef { remote: Some(remote), name, force, .. } = &effect.target {
                self.options.extend(force.is_forced().then(|| "--force".to_owned()));
                self.options.extend((effect.verb == Verb::Delete).then(|| "--delete".to_owned()));
                let current =
                    matches!(name.as_str(), "" | "HEAD").then(|| world.git_branch(step.directories.first()?)).flatten();
                let branch = current.as_ref().unwrap_or(name).trim_start_matches("refs/heads/");
                self.operands.extend([remote, branch].map(|text| Operand { text: text.into(), may_be_value: false }));
            }
        }
        self
    }
}
