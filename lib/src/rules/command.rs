//! Whether a step runs a given command, however it is spelled.

use super::line::{Line, fits, keeps_its_name};
use crate::base::words::Words;
use crate::reading::{CommandLine, Language, Likelihood, Reading, Step, Wording, World, plain_name};

/// The ways in which a step can be spelled. Working them out once serves every rule.
pub(super) struct Spellings(Vec<Line>);

impl Spellings {
    pub(super) fn of(step: &Step, world: &World) -> Self {
        if step.language == Language::Tool {
            return Self(Vec::new());
        }
        let plain = Line::new(step.line()).with_pushed_refs(step, world);
        let lines = [plain].into_iter().chain(step.line().interpreted().as_ref().map(Line::new));
        Self(lines.filter(|line| !line.is_about_help).collect())
    }
}

/// The words of a command rule: a program, with the subcommands, options and operands that must all be there.
///
/// Any word may be a glob, and words that start with an option hold for every program. `curl | sh` is a pipe.
#[derive(Clone, Debug)]
pub struct CommandPattern {
    line: Line,
    /// What must be piped into it.
    source: Option<Line>,
}

impl CommandPattern {
    /// `None` unless the text is one command, or one piped into another.
    pub fn parse(text: &str) -> Option<Self> {
        let words = shlex::split(text).unwrap_or_else(|| text.split_whitespace().map(str::to_owned).collect());
        let is_operator = |word: &String| matches!(word.as_str(), "&&" | "||" | ";" | "&" | "");
        let mut lines = words.split(|word| word == "|").map(|words| match words.split_first()? {
            _ if words.iter().any(is_operator) => None,
            (option, _) if option.starts_with('-') => Some(Line::new(&CommandLine::unlisted("*", words))),
            (program, args) => {
                let command = CommandLine::parse(program, args);
                Some(Line::new(&command.interpreted().unwrap_or(command)))
            }
        });
        match (lines.next()??, lines.next(), lines.next()) {
            (line, None, _) => Some(Self { line, source: None }),
            (source, Some(line), None) => Some(Self { line: line?, source: Some(source) }),
            _ => None,
        }
    }

    /// A quick test, without parsing the words, that rules most commands out. It errs towards yes.
    pub(super) fn may_match(words: &str, spellings: &[Spellings]) -> bool {
        let first = words.split(' ').next().unwrap_or_default();
        let mut lines = spellings.iter().flat_map(|spellings| &spellings.0).peekable();
        lines.peek().is_some() && (lines.any(|line| line.program.eq_ignore_ascii_case(first)) || !keeps_its_name(first))
    }

    fn is_line(wanted: &Line, line: &Line) -> bool {
        let is_shell = |program| Words("sh bash zsh dash").has(program);
        (wanted.program.eq_ignore_ascii_case(&line.program)
            || fits(&wanted.program, &line.program)
            || (is_shell(&wanted.program) && is_shell(&line.program)))
            && line.has_operands(wanted)
            && wanted.options.iter().all(|option| line.has_option(option))
    }

    /// Whether a step is this command. It may be, if the program is right and some arguments are built at run time.
    pub(super) fn matches(&self, reading: &Reading, spellings: &[Spellings], step: usize) -> Likelihood {
        let is = |wanted, step: usize| spellings[step].0.iter().any(|line| Self::is_line(wanted, line));
        let is_fed = |source| reading.steps[step].has_input && (0..step).any(|earlier| is(source, earlier));
        if is(&self.line, step) && self.source.as_ref().is_none_or(is_fed) {
            return Likelihood::Yes;
        }
        let is_open = |line: &Line| line.program == self.line.program && line.words().any(Wording::starts_unknown);
        Likelihood::from(self.source.is_none() && spellings[step].0.iter().any(is_open)).min(Likelihood::Maybe)
    }

    /// Whether the command's words all stand in some text that could not be read as code.
    pub(super) fn is_mentioned_in(&self, text: &str) -> bool {
        let words: Vec<String> = (text
            .split(|character: char| character.is_whitespace() || "\"'`,;()[]{}|&".contains(character)))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
        const WINDOW: usize = 24;
        /// Text that names the program more often than this counts as mentioning the command.
        const STARTS: usize = 1000;
        let starts = (0..words.len()).filter(|at| plain_name(&words[*at]) == self.line.program);
        let command_at = |at: usize| CommandLine::parse(&words[at], &words[at + 1..words.len().min(at + WINDOW)]);
        starts.enumerate().any(|(seen, at)| seen == STARTS || Self::is_line(&self.line, &Line::new(&command_at(at))))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::testing::seeded(500))]

        #[test]
        fn a_command_matches_itself(words in prop::collection::vec("git|npm|i|uv|pip|pip3|python3|bash|a\\.sh|a\\.exe|k9s|apt-get|py\\.test|push|-m|-rf|--a=é|--|-", 1..6)) {
            let text = words.join(" ");
            let pattern = CommandPattern::parse(&text).unwrap();
            if !text.starts_with('-') {
                let command = CommandLine::parse(&words[0], &words[1..]);
                let spellings = [Spellings(command.interpreted().iter().chain([&command]).map(Line::new).collect())];
                prop_assert!(spellings[0].0.iter().any(|line| CommandPattern::is_line(&pattern.line, line)));
                prop_assert!(CommandPattern::may_match(&text, &spellings));
            }
        }

        #[test]
        fn no_text_panics(rule in "\\PC{0,20}", text in "\\PC{0,40}") {
            CommandPattern::parse(&rule).map(|pattern| pattern.is_mentioned_in(&text));
        }
    }
}
