//! A command line, brought into one spelling.

use glob::Pattern;

use crate::base::words::Words;
use crate::reading::{CommandLine, Step, Target, Verb, Wording, World, is_interpreter, paths, plain_name};

/// Programs whose first operand is no subcommand, so a rule's words may stand anywhere among theirs.
const WITHOUT_SUBCOMMANDS: Words<'_> = Words(
    "* make just rake gradle gradlew mvn tox nox rm rmdir cp mv ln dd cat chmod chown kill pkill killall ssh scp rsync \
     curl wget find tar pytest psql mysql sqlite3 shutdown",
);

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
];

/// Options whose value is prose or a search, and never part of the command.
const PROSE_OPTIONS: Words<'_> = Words("--message --grep --title --body --notes --description --comment");

pub fn fits(wanted: &str, word: &str) -> bool {
    let bare = |word| str::trim_end_matches(str::strip_prefix(word, "./").unwrap_or(word), '/');
    (bare(wanted) == bare(word) && (!bare(word).is_empty() || wanted.starts_with('/') == word.starts_with('/')))
        || (paths::has_glob(wanted) && Pattern::new(wanted).is_ok_and(|glob| glob.matches(word)))
}

/// Whether a command that starts with this word is always compared under that very name.
pub fn keeps_its_name(word: &str) -> bool {
    let is_renamed = |(spelling, usual): &(&str, &str)| spelling.starts_with(word) && !usual.starts_with(word);
    let is_plain = word.starts_with(|first: char| first.is_ascii_lowercase())
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.'));
    is_plain && plain_name(word) == word && !is_interpreter(word) && !SYNONYMS.iter().any(is_renamed)
}

/// `-r` and `-f` for `-rf`.
fn letters_of(option: &str) -> Vec<String> {
    let letters = option.strip_prefix('-').filter(|letters| !letters.starts_with('-')).unwrap_or_default();
    letters.chars().map(|letter| format!("-{letter}")).collect()
}

/// A command line, in the spelling that rules are compared in.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub program: String,
    pub options: Vec<String>,
    /// The letters of those options that may be bundles.
    bundled: Vec<String>,
    values: Vec<Wording>,
    operands: Vec<Operand>,
    pub is_about_help: bool,
}

#[derive(Clone, Debug)]
struct Operand {
    text: Wording,
    /// It follows an option, and may be that option's value.
    may_be_value: bool,
}

impl Line {
    pub fn new(command: &CommandLine) -> Self {
        let mut line = Self { program: plain_name(command.program()).to_owned(), ..Self::default() };
        // A rule on `sudo rm -rf` is about the options of what `sudo` starts.
        let (own, passed_on) = command.split_passed_on();
        line.take_in(command, own);
        line.take_in(&passed_on, usize::MAX);
        line.is_about_help = command.only_asks_for_help();
        for (spelling, usual) in SYNONYMS {
            if spelling.starts_with(&line.program) {
                line.respell(spelling, usual);
            }
        }
        line
    }

    fn take_in(&mut self, command: &CommandLine, operands: usize) {
        for (option, value) in command.options() {
            let is_prose = PROSE_OPTIONS.has(option) || (self.program == "git" && option == "-m");
            self.options.push(option.to_owned());
            self.values.extend(value.filter(|_| !is_prose).cloned());
            if command.keeps_bundles_whole() {
                self.bundled.extend(letters_of(option));
            }
        }
        for (index, text) in command.worded_operands().iter().enumerate().take(operands) {
            if command.option_before(index).is_some_and(|option| PROSE_OPTIONS.has(option)) {
                continue;
            }
            // A toolchain, as in `cargo +nightly`, stands where the subcommand would.
            let may_be_value = command.option_before(index).is_some() || text.starts_with('+');
            self.operands.push(Operand { text: text.clone(), may_be_value });
        }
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
        let mut words = usual.split(' ').map(Wording::new);
        self.program = words.next().unwrap_or_default().to_string();
        self.operands.splice(..taken, words.map(|text| Operand { text, may_be_value: false }));
    }

    pub fn has_option(&self, wanted: &str) -> bool {
        let is_given = |option: &str| {
            // Git and the GNU tools take any unambiguous start of a long option.
            let shortens =
                |given: &str| Words("git rm").has(&self.program) && given.len() > 4 && option.starts_with(given);
            self.options.iter().chain(&self.bundled).any(|given| given == option || shortens(given))
        };
        let is_meant = |option: &str| {
            let rows = SAME_OPTIONS.iter().filter(|(command, _)| self.starts_with(command).is_some());
            // A lease makes a push safer, so a rule about that option alone leaves the others be.
            let mut same = rows.filter(|(_, same)| Words(same).has(option) && option != "--force-with-lease");
            is_given(option) || same.any(|(_, same)| same.split(' ').any(is_given))
        };
        let letters = letters_of(wanted);
        is_meant(wanted) || (letters.len() > 1 && letters.iter().all(|letter| is_meant(letter)))
    }

    /// The operands and the options' values.
    pub fn words(&self) -> impl Iterator<Item = &Wording> {
        self.operands.iter().map(|operand| &operand.text).chain(&self.values)
    }

    pub fn has_operands(&self, wanted: &Self) -> bool {
        let is_anywhere = |wanted: &Wording| self.words().any(|word| fits(wanted, word));
        let subcommand = wanted.operands.iter().find(|word| !word.may_be_value);
        let is_placed = WITHOUT_SUBCOMMANDS.has(&wanted.program)
            || subcommand.is_none_or(|word| self.next_operand(0, &word.text).is_some());
        is_placed && wanted.words().all(is_anywhere)
    }

    /// A push's refspecs say with `+` and `:` what options otherwise do, and may leave the branch unsaid.
    pub fn with_pushed_refs(mut self, step: &Step, world: &World) -> Self {
        for effect in step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Send | Verb::Delete)) {
            if let Target::GitRef { remote: Some(remote), name, force, .. } = &effect.target {
                self.options.extend(force.is_forced().then(|| "--force".to_owned()));
                self.options.extend((effect.verb == Verb::Delete).then(|| "--delete".to_owned()));
                let current =
                    matches!(name.as_str(), "" | "HEAD").then(|| world.git_branch(step.directories.first()?)).flatten();
                let branch = current.as_deref().unwrap_or(name.marked()).trim_start_matches("refs/heads/");
                self.operands
                    .extend([remote.clone(), Wording::new(branch)].map(|text| Operand { text, may_be_value: false }));
            }
        }
        self
    }
}
