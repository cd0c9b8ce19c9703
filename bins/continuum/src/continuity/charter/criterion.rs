//! What a criterion asks to be shown, and whether a receipt is about that very thing.

use std::path::Path;

use anyhow::Result;
use guards::base::words::{Words, find_phrase, has_phrase};

use crate::continuity::evidence::{EvidenceReceipt, Kind};
use crate::continuity::{forms, speech};

const RUNNERS: Words<'_> = Words("pytest unittest jest vitest mocha rspec phpunit tox nextest");
const TESTS: Words<'_> = Words("test tests suite specs");
const PASSING: Words<'_> = Words("pass passes passing passed green succeed succeeds");
/// Tests that a project's plain test command commonly leaves out.
const SEPARATE_SUITES: Words<'_> = Words("e2e integration acceptance smoke browser ci staging production");

/// Checks and acts that only a command can show: what criteria call each, and the words of commands that do it.
const DEEDS: &[(&str, &str)] = &[
    ("lint*", "lint ruff eslint clippy flake8 pylint biome shellcheck golangci rubocop"),
    ("typecheck*|type check*|type-check*|types check", "typecheck mypy pyright tsc"),
    ("builds|compiles|build pass*|build succeed*|build works|build is green", "build compile make tsc"),
    ("publish|published", "publish upload"),
    ("release|released", "release publish"),
    ("deploy|deployed", "deploy"),
    ("push|pushed", "push"),
    ("commit|committed", "commit"),
    ("merge|merged", "merge"),
    ("upload|uploaded", "upload scp rsync rclone"),
    ("send|sent|email|emailed|mailed", "send sendmail msmtp"),
    ("installed", "install"),
    ("backed up", "backup rsync borg restic"),
];
/// These are done to the project as a whole, where the other deeds are done to something that the command must name.
const WHOLESALE: Words<'_> = Words("lint typecheck build publish release deploy push commit merge");
const NOT_DOING: Words<'_> = Words(
    "echo printf true cat grep rg ls test which man find type command cd mkdir rmdir rm cp mv ln touch chmod head tail \
     stat file du wc diff sed awk",
);
/// Subcommands by which a deed's word names something else: `git stash push`, `pip install ruff`, `gh release list`.
const OTHER_TASKS: Words<'_> = Words(
    "stash get describe list ls show status log logs view info help install add uninstall remove delete download \
     rollback base format",
);
const REHEARSING: Words<'_> = Words("--dry-run --dryrun --help -h --version --abort");
/// A deed that is to reach one of these counts only if its command says so.
const DESTINATIONS: [&str; 4] = ["production|prod", "staging", "main", "master"];

/// What a file's digest cannot show about it.
const BEYOND_A_FILE: &str = "pass|passes|work|works|run|runs|handle*|parses|support*|return*|render*|load|loads|valid*|\
    correct*|fix|fixed|delete*|remove*|gone|review|reviewed|approve*|sign|signed|ship|shipped|share|shared|post|posted|\
    print|printed|tested|live|unchanged|faster";
/// What is said of a file that a criterion calls by a plain word: "the README is updated".
const WRITING: &str = "write|written|exist*|create*|update*|document*|draft*|save*|add|added|generate*|produce*|ready|\
    mention*|describe*|explain*|list|lists|contain*|cover*";
const FILLERS: Words<'_> = Words("done ready complete completed finished successfully fully properly");
const DETERMINERS: Words<'_> = Words("the a an its their our my all");

#[derive(Debug, PartialEq, Eq)]
pub enum Need {
    Tests,
    /// A command that the criterion quotes.
    Command(String),
    /// A command with one of these words.
    Deed(&'static str),
    File(String),
    /// A file that is named as the criterion's words are.
    Writing,
    /// Nothing that Continuum can see.
    OwnersWord,
}

/// One of the things that a criterion joins with "and".
#[derive(Debug)]
pub struct Part<'a> {
    text: &'a str,
    pub need: Need,
}

/// All that a criterion needs. There is at least one part.
pub fn parts(criterion: &str) -> Vec<Part<'_>> {
    let pieces: Vec<&str> = criterion.split(" and ").flat_map(|piece| piece.split(", ")).map(str::trim).collect();
    let mut parts = Vec::new();
    for text in &pieces {
        let needs = needs(text, criterion);
        let is_fragment = pieces.len() > 1 && needs == [Need::OwnersWord] && is_noun(text);
        parts.extend(needs.into_iter().filter(|_| !is_fragment).map(|need| Part { text, need }));
    }
    if parts.iter().all(|part| part.need == Need::OwnersWord) {
        return vec![Part { text: criterion, need: Need::OwnersWord }];
    }
    parts
}

/// "The lexer", in "NOTES.md documents the grammar and the lexer".
fn is_noun(text: &str) -> bool {
    match speech::words(text).collect::<Vec<_>>().as_slice() {
        [determiner, _] => DETERMINERS.has(determiner),
        _ => false,
    }
}

fn needs(text: &str, whole: &str) -> Vec<Need> {
    let quoted = text.split('`').skip(1).step_by(2);
    let commands: Vec<Need> = quoted.filter(|it| it.contains(' ')).map(|it| Need::Command(it.to_owned())).collect();
    let (files, prose): (Vec<&str>, Vec<&str>) = text.split_whitespace().map(bare).partition(|word| is_file(word));
    let prose = prose.join(" ").to_lowercase();
    let says_passing = speech::words(whole).any(|word| PASSING.has(&word));
    let names_tests = speech::words(text).any(|word| TESTS.has(&word) || RUNNERS.has(&word));
    let is_about_a_file = !files.is_empty() && has_phrase(&prose, WRITING);
    if !commands.is_empty() && !is_about_a_file {
        return commands;
    }
    if names_tests && says_passing && !is_about_a_file {
        return vec![Need::Tests];
    }
    // In "the release notes" and "an email", the word names a thing.
    let is_noun = |phrases: &str| {
        let mut pairs = prose.split(' ').zip(prose.split(' ').skip(1));
        pairs.any(|(before, word)| DETERMINERS.has(before) && !word.contains("lint") && has_phrase(word, phrases))
            && !prose.split(' ').any(|word| word.ends_with("ed") && has_phrase(word, phrases))
    };
    // No command shows that "nothing is pushed", though one shows that there are "no lint errors".
    let is_denied = |phrases: &str| {
        let before = &prose[..find_phrase(&prose, phrases).map_or(0, |found| found.start)];
        !has_phrase(phrases, "lint|typecheck") && (speech::is_negated(before) || has_phrase(before, "nothing"))
    };
    let deeds = DEEDS.iter().filter(|(phrases, _)| has_phrase(&prose, phrases) && !is_noun(phrases));
    if deeds.clone().any(|(phrases, _)| is_denied(phrases)) {
        return vec![Need::OwnersWord];
    }
    let deeds: Vec<Need> = deeds.map(|(_, commands)| Need::Deed(commands)).collect();
    if !deeds.is_empty() {
        deeds
    } else if has_phrase(&prose, BEYOND_A_FILE) || speech::is_negated(&prose) {
        vec![Need::OwnersWord]
    } else if !files.is_empty() {
        files.into_iter().map(|name| Need::File(name.to_owned())).collect()
    } else {
        vec![if has_phrase(&prose, WRITING) { Need::Writing } else { Need::OwnersWord }]
    }
}

fn bare(word: &str) -> &str {
    let word = word.trim_end_matches(|mark: char| ".,;:!)`'\"”*".contains(mark));
    word.trim_start_matches(|mark: char| "(`'\"“*".contains(mark))
}

fn is_file(word: &str) -> bool {
    let has_ending = word.rsplit_once('.').is_some_and(|(_, ending)| {
        (1..=9).contains(&ending.len()) && ending.starts_with(char::is_lowercase) && !ending.contains(['/', '('])
    });
    (has_ending && !word.contains("://") && !word.contains('@') && !Words("e.g i.e").has(word))
        || Words("Makefile Dockerfile LICENSE").has(word)
}

impl Part<'_> {
    /// What would meet it, to follow "it needs".
    pub fn wanted(&self) -> String {
        match &self.need {
            Need::Tests => "a test run".to_owned(),
            Need::Command(command) => format!("a receipt for `{command}`"),
            Need::Deed(_) => "a receipt for the command that does it, or one that the owner confirms".to_owned(),
            Need::File(name) => format!("a receipt for {name}"),
            Need::Writing => "a receipt for the file that it speaks of, or one that the owner confirms".to_owned(),
            Need::OwnersWord => "a custom receipt that says so, confirmed by the owner".to_owned(),
        }
    }

    pub fn is_subject_of(&self, receipt: &EvidenceReceipt) -> Result<bool> {
        let subject = receipt.subject.as_str();
        Ok(match (&self.need, receipt.kind) {
            (Need::Tests, Kind::Test) => self.is_covered_by_run(subject),
            (Need::Tests, _) => false,
            (Need::Command(command), Kind::Test | Kind::Command) => {
                subject.split_whitespace().eq(command.split_whitespace())
            }
            (Need::Deed(words), Kind::Command) => self.is_done_by(subject, Words(words)),
            (Need::File(name), Kind::File) => {
                Path::new(subject).ends_with(name.trim_start_matches("~/").trim_start_matches("./"))
            }
            (Need::Writing, Kind::File) => {
                let stem = Path::new(subject).file_stem().unwrap_or_default().to_string_lossy();
                let mut name = forms::key_words(&stem);
                name.retain(|word| word.contains(char::is_alphabetic));
                !name.is_empty() && forms::shared(&self.written_thing(), &name)? == name.len()
            }
            (Need::OwnersWord, Kind::Command) => {
                speech::words(self.text).any(|word| PASSING.has(&word))
                    && has_phrase(&self.text.to_lowercase(), &subject.to_lowercase().replace(['|', '*'], ""))
            }
            (_, Kind::Custom) => {
                let mut words = forms::key_words(self.text);
                words.retain(|word| !FILLERS.has(word));
                speech::is_negated(subject) == speech::is_negated(self.text)
                    && !words.is_empty()
                    && forms::shared(subject, &words)? == words.len()
            }
            _ => false,
        })
    }

    /// The words that can name the file: "the README documents the grammar" is not about grammar.py.
    fn written_thing(&self) -> String {
        let mut text = self.text.to_lowercase();
        if let Some(verb) = find_phrase(&text, WRITING).filter(|it| !forms::key_words(&text[..it.start]).is_empty()) {
            text.truncate(verb.end);
        }
        text
    }

    /// A run of some tests shows only that those pass.
    fn is_covered_by_run(&self, command: &str) -> bool {
        let said: Vec<String> = speech::words(self.text).collect();
        let ran: Vec<String> = speech::words(command).collect();
        let is_elsewhere = |word: &String| (SEPARATE_SUITES.has(word) || RUNNERS.has(word)) && !ran.contains(word);
        let is_whole_project = |word: &String| TESTS.has(word) || Words("run discover src spec all py js ts").has(word);
        let chosen: Vec<String> =
            selectors(command).into_iter().flat_map(speech::words).filter(|word| !is_whole_project(word)).collect();
        !said.iter().any(is_elsewhere) && chosen.iter().all(|word| said.contains(word))
    }

    fn is_done_by(&self, command: &str, doing: Words<'_>) -> bool {
        let words: Vec<&str> = command.split_whitespace().collect();
        let said = self.text.to_lowercase();
        let does_it = |step: &[&str]| {
            let unquoted = step.iter().take_while(|word| !word.starts_with(['"', '\'']));
            let opening = unquoted.take(3).filter(|word| !word.starts_with('-'));
            let opening: Vec<String> = opening.flat_map(|word| speech::words(word)).collect();
            let has = |word: &str| opening.iter().any(|it| it == word);
            // `make clean` and `make docs` are no build.
            let is_other_target = |target: &String| {
                target.contains(char::is_alphabetic) && target != "all" && !speech::words(&said).any(|it| it == *target)
            };
            let is_deed =
                |word: &String| doing.has(word) && (word != "make" || !opening[1..].iter().any(is_other_target));
            step.first().is_some_and(|program| !NOT_DOING.has(program))
                && opening.iter().any(is_deed)
                && !opening.iter().any(|word| OTHER_TASKS.has(word) && !doing.has(word))
                && !((has("push") || has("make")) && step.iter().any(|word| Words("-n --delete").has(word)))
        };
        let is_elsewhere = |place: &&str| has_phrase(&said, place) && !has_phrase(&command.to_lowercase(), place);
        let is_rehearsal = |word: &str| REHEARSING.has(word.split_once('=').map_or(word, |(option, _)| option));
        let names_the_thing = || {
            let said = forms::key_words(self.text);
            forms::key_words(command).iter().any(|word| !doing.has(word) && said.contains(word))
        };
        // After `;` or `|` a step can fail and the command still succeed.
        let is_doubtful = words.iter().any(|word| is_rehearsal(word) || word.contains([';', '|']));
        let goes_elsewhere = has_phrase(&said, "to|on|into") && DESTINATIONS.iter().any(is_elsewhere);
        !is_doubtful
            && !goes_elsewhere
            && words.split(|word| *word == "&&").any(does_it)
            && (doing.0.split(' ').next().is_some_and(|name| WHOLESALE.has(name)) || names_the_thing())
    }
}

/// The words of a test command that choose among the tests.
fn selectors(command: &str) -> Vec<&str> {
    const WITH_SETTING: Words<'_> =
        Words("-n -j -c -W --tb --cov --features --reporter --maxfail --color --config --timeout -timeout -count");
    const CHOOSING: Words<'_> =
        Words("-k -m -t -run -Dtest --filter --grep --ignore --deselect --skip --exclude --test --package");
    let is_runner = |word: &&str| speech::words(word).any(|word| TESTS.has(&word) || RUNNERS.has(&word));
    let words: Vec<&str> = command.split_whitespace().skip_while(|word| !is_runner(word)).collect();
    let mut chosen = Vec::from_iter(words.first().and_then(|task| Some(task.split_once(':')?.1)));
    for (before, word) in words.iter().zip(words.iter().skip(1)) {
        match word.split_once('=') {
            Some((option, value)) if CHOOSING.has(option) => chosen.push(value),
            _ if Words("--lib --doc --lf --last-failed").has(word) => chosen.push(word),
            _ if word.starts_with('-') || WITH_SETTING.has(before) || word.contains(':') && *before == "-p" => {}
            _ => chosen.push(word),
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(300))]
        #[test]
        fn every_criterion_needs_something(text in "(the |tests |pass| and |, |`|a\\.md|published|é|\\PC{0,4}){0,10}") {
            prop_assert!(!parts(&text).is_empty());
            prop_assert!(selectors(&text).iter().all(|word| text.contains(word)));
        }
    }
}
