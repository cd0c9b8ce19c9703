//! A command line as the guards may look at it: taken apart by the same table and parser that the reader uses.

use super::args::Args;
use super::lookup;
use super::parser::Parser;
use super::table::{Program, Role, program};
use crate::base::words::Words;
use crate::reading::Wording;

/// For a program that is not in the table. Any option may take a value, and `-abc` may be one option or three.
const UNLISTED: Program = program("", Role::Nothing).single_dash();

/// Programs that run the script or module that they are given, with the options under which they do something else.
const INTERPRETERS: &[(&str, &str)] = &[
    ("sh bash zsh dash ksh source .", "-c -n"),
    ("python py", "-c"),
    ("node tsx ts-node", "-e --eval -p --print -c --check --test"),
    ("ruby perl", "-e -E -c -n"),
    ("php", "-r -l"),
    ("pwsh powershell", "-c -Command -e -EncodedCommand"),
];

/// Programs, with the subcommands under which they only start what follows.
const LAUNCHERS: &[(&str, &str)] =
    &[("npx bunx uvx", ""), ("uv poetry pipenv coverage", "run"), ("bundle npm", "exec"), ("pnpm", "exec dlx")];

/// Options under which any program only says what it has or would do.
const PRETENCES: Words<'_> = Words("--collect-only --co --no-run --list --version");

/// Programs that use a file, or measure it, without showing what it holds; some only under certain options.
const DISCREET: &[(&str, &str)] = &[
    ("source . test [ wc stat file du cmp md5sum sha1sum sha256sum shasum", ""),
    ("ssh ssh-add ssh-keygen docker docker-compose podman direnv dotenv kubectl helm git", ""),
    ("grep egrep fgrep", "-q -c -l -L --quiet --silent --count --files-with-matches --files-without-match"),
    ("rg", "-q -c -l --quiet --count --count-matches --files-with-matches --files-without-match"),
];

/// Lists of options and words are given as one text, with spaces between them.
#[derive(Clone, Debug)]
pub struct CommandLine {
    program: String,
    words: Vec<Wording>,
    /// It has holes, so text that is handed out comes from `operands` and `values` instead.
    args: Args,
    operands: Vec<Wording>,
    /// One for each option.
    values: Vec<Option<Wording>>,
    is_dry_run: bool,
    keeps_bundles_whole: bool,
}

/// A program's name without its folder, `.exe` or an interpreter's version.
pub fn plain_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let name = name.strip_suffix(".exe").unwrap_or(name);
    let unversioned = name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    if unversioned != name && (unversioned == "pip" || is_interpreter(unversioned)) { unversioned } else { name }
}

pub fn is_interpreter(name: &str) -> bool {
    INTERPRETERS.iter().any(|(names, _)| Words(names).has(name))
}

impl CommandLine {
    pub fn parse<S: AsRef<str>>(program: &str, words: &[S]) -> Self {
        Self::by_entry(program, lookup(plain_name(program)), words)
    }

    /// Takes words apart without knowing the program.
    pub fn unlisted<S: AsRef<str>>(program: &str, words: &[S]) -> Self {
        Self::by_entry(program, None, words)
    }

    fn by_entry<S: AsRef<str>>(program: &str, entry: Option<&Program>, words: &[S]) -> Self {
        let words: Vec<String> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        let args = Parser::new(entry.unwrap_or(&UNLISTED), &words).doubting_letters().parse();
        // A formatter that only checks has still vouched for the files.
        let only_checks = entry.is_some_and(|entry| matches!(entry.role, Role::Format(_)));
        let is_dry_run = (args.is_dry_run && !only_checks) || args.is_on("--dry-run");
        Self {
            program: Wording::new(program).to_string(),
            words: words.iter().map(|word| Wording::new(word)).collect(),
            operands: args.operands.iter().map(|word| Wording::new(word)).collect(),
            values: args.options.iter().map(|given| given.value.as_deref().map(Wording::new)).collect(),
            args,
            is_dry_run,
            keeps_bundles_whole: entry.is_none(),
        }
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn is_bare(&self) -> bool {
        self.words.is_empty()
    }

    pub fn has(&self, options: &str) -> bool {
        self.args.has(options)
    }

    pub fn has_before_subcommand(&self, options: &str) -> bool {
        self.args.before_subcommand().has(options)
    }

    /// Whether one of these options is given to the program, or through it to what it starts.
    pub fn has_or_passes_on(&self, options: &str) -> bool {
        self.has(options) || self.handed_over().has(options)
    }

    /// Whether the very last word is one of these options.
    pub fn ends_with(&self, options: &str) -> bool {
        let is_last = |position| position + 1 == self.words.len();
        self.args.options.last().is_some_and(|given| is_last(given.position) && given.is(options))
    }

    pub fn values<'a>(&'a self, options: &'a str) -> impl Iterator<Item = &'a str> {
        self.worded_values(options).map(Wording::as_str)
    }

    pub fn worded_values<'a>(&'a self, options: &'a str) -> impl Iterator<Item = &'a Wording> {
        let all = self.args.options.iter().zip(&self.values);
        all.filter(|(given, _)| given.is(options)).filter_map(|(_, value)| value.as_ref())
    }

    /// The last value given to any of these options.
    pub fn value<'a>(&'a self, options: &'a str) -> Option<&'a str> {
        self.values(options).last()
    }

    /// The options with their values.
    pub fn options(&self) -> impl Iterator<Item = (&str, Option<&Wording>)> {
        self.args.options.iter().zip(&self.values).map(|(given, value)| (given.name.as_str(), value.as_ref()))
    }

    /// Whether an option such as `-abc` among [`Self::options`] may really be three.
    pub fn keeps_bundles_whole(&self) -> bool {
        self.keeps_bundles_whole
    }

    /// The operands, subcommands among them.
    pub fn operands(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().map(Wording::as_str)
    }

    pub fn worded_operands(&self) -> &[Wording] {
        &self.operands
    }

    /// An operand, or nothing.
    pub fn operand(&self, index: usize) -> &str {
        self.operands.get(index).map_or("", Wording::as_str)
    }

    /// The option that is not known, and that an operand follows and may be the value of.
    pub fn option_before(&self, operand: usize) -> Option<&str> {
        let position = self.args.positions.get(operand).filter(|at| self.args.doubts.binary_search(at).is_ok())?;
        let earlier = self.args.options.partition_point(|given| given.position < *position);
        Some(&self.args.options[..earlier].last()?.name)
    }

    /// The operands, and the values that are words of their own.
    pub fn loose_words(&self) -> impl Iterator<Item = &str> {
        let is_option =
            |position: &usize| self.args.options.binary_search_by_key(position, |given| given.position).is_ok();
        (0..self.words.len()).filter(move |position| !is_option(position)).map(|position| self.words[position].as_str())
    }

    /// The words as they were given, without some operands.
    pub fn spelled_without(&self, operands: &[usize]) -> Wording {
        let left_out: Vec<&usize> = operands.iter().filter_map(|operand| self.args.positions.get(*operand)).collect();
        let kept = self.words.iter().enumerate().filter(|(position, _)| !left_out.contains(&position));
        Wording::new(&kept.map(|(_, word)| word.marked()).collect::<Vec<_>>().join(" "))
    }

    /// How many operands are the program's own, and the words after them, which it hands to another command.
    pub fn split_passed_on(&self) -> (usize, Self) {
        let own = self.args.passed_on.unwrap_or(self.args.operands.len());
        (own, Self::unlisted("", self.args.from(own)))
    }

    /// What follows the program's own options, be it after `--`.
    fn handed_over(&self) -> Self {
        let start = self.args.passed_on.or(self.args.before_dashes).unwrap_or(usize::MAX);
        Self::unlisted("", self.args.from(start))
    }

    /// The command that an operand begins.
    fn command_at(&self, operand: usize) -> Option<Self> {
        let name = self.args.operands.get(operand).filter(|name| *name != "-")?;
        let words: Vec<&str> = self.args.words_after(operand, &self.words).iter().map(Wording::marked).collect();
        Some(Self::parse(name.rsplit('/').next().unwrap_or_default(), &words))
    }

    /// The command that an interpreter is told to run: `pytest` for `python -m pytest`, `a.sh` for `bash a.sh`.
    pub fn interpreted(&self) -> Option<Self> {
        let name = plain_name(&self.program);
        let (_, otherwise) = INTERPRETERS.iter().find(|(names, _)| Words(names).has(name))?;
        if self.has_before_subcommand(otherwise) { None } else { self.command_at(0) }
    }

    fn launched(&self) -> Option<Self> {
        let (_, subcommands) = LAUNCHERS.iter().find(|(names, _)| Words(names).has(&self.program))?;
        if subcommands.is_empty() {
            return self.command_at(0);
        }
        if Words(subcommands).has(self.operand(0)) { self.command_at(1) } else { None }
    }

    /// The command without the launchers and interpreters in front of it: `pytest -q` for `uv run python -m pytest -q`.
    pub fn innermost(&self) -> Self {
        const DEEPEST: usize = 8;
        let inner = std::iter::successors(Some(self.clone()), |line| line.interpreted().or_else(|| line.launched()));
        inner.take(DEEPEST).last().unwrap_or_else(|| self.clone())
    }

    pub fn is_dry_run(&self) -> bool {
        self.is_dry_run
    }

    /// Whether it, or what it starts, only says what it has or would do.
    pub fn only_pretends(&self) -> bool {
        let pretends =
            |line: &Self| line.is_dry_run || line.options().any(|(name, value)| value.is_none() && PRETENCES.has(name));
        pretends(self) || pretends(&self.handed_over())
    }

    pub fn only_asks_for_help(&self) -> bool {
        self.has_or_passes_on("--help")
            || (self.operands.is_empty() && matches!(&self.words[..], [word] if word == "--version"))
    }

    /// Whether what the program reads may come out of it.
    pub fn shows_content(&self) -> bool {
        let hides = |(names, options): &(&str, &str)| {
            Words(names).has(&self.program) && (options.is_empty() || self.has(options))
        };
        // Of `NAME=value`, these leave the name.
        let drops_values = match self.program.as_str() {
            "sed" => self.operand(0).starts_with("s/=.*") && !self.operand(0).contains(['&', '\\', ';']),
            "cut" => self.value("-d") == Some("=") && self.value("-f") == Some("1"),
            _ => false,
        };
        !DISCREET.iter().any(hides) && !drops_values
    }
}
