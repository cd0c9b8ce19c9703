//! How a step ended for one topic, where the exit code alone does not tell: one code and one output serve many steps.

use guards::base::words::Words;
use guards::host::hermes::tools::results;
use guards::model::Action;
use guards::outcome::{Ending, Outcome};
use guards::reading::{Call, Language, Step};

use super::run::State;
use crate::topic::Topic;

/// The most of an output's end that is searched.
const SEARCHED: usize = 16 * 1024;

/// A call that has ended, with what it printed.
pub struct Ended<'a> {
    pub call: &'a Call,
    pub outcome: &'a Outcome,
    /// The end of it, in lower case.
    pub printed: String,
    /// That is all of it.
    pub is_whole: bool,
}

/// What a topic's programs print when they have worked, and when they have not, with `|` between the phrases.
fn signs(topic: Topic) -> (&'static str, &'static str) {
    match topic {
        Topic::Commit => ("file changed|files changed", "please tell me who you are|aborting commit|hook failed"),
        Topic::Push => {
            (" -> |everything up-to-date", "[rejected]|[remote rejected]|failed to push|could not read from remote")
        }
        Topic::Pull => ("/pull/|/merge_requests/", "create failed"),
        Topic::Lint | Topic::Types => ("all checks passed|no issues found", ""),
        Topic::Build => (
            "finished `|built in |build success|compiled successfully|successfully built",
            "build failed|could not compile",
        ),
        _ => ("", ""),
    }
}

impl<'a> Ended<'a> {
    pub fn new(call: &'a Call, outcome: &'a Outcome, printed: &str) -> Self {
        let start = printed.floor_char_boundary(printed.len().saturating_sub(SEARCHED));
        Self { call, outcome, printed: printed[start..].to_lowercase().replace("\\n", "\n"), is_whole: start == 0 }
    }

    pub fn shows(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| !phrase.is_empty() && self.printed.contains(phrase))
    }

    /// The words that were printed, each with the one before it.
    fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
        let words = || text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty());
        std::iter::once("").chain(words()).zip(words())
    }

    /// Whether it counts more than none of something, as in "Found 3 errors".
    fn counts(&self, nouns: &str) -> bool {
        let is_count =
            |(count, noun): (&str, &str)| Words(nouns).has(noun) && count.parse().is_ok_and(|count: u32| count > 0);
        Self::pairs(&self.printed).any(is_count)
    }

    pub fn never_began(&self) -> bool {
        let is_missing =
            self.shows("command not found|: not found|no module named pytest|missing script|no rule to make");
        self.outcome.tests.is_none() && (is_missing || matches!(self.outcome.exit_code, Some(126 | 127)))
    }

    /// Whether a step is, or was started by, a call of a tool from inside code.
    pub fn is_nested(&self, index: usize) -> bool {
        let reading = &self.call.reading;
        let is_inner_call = |at: usize| at > 0 && reading.steps[at].language == Language::Tool;
        matches!(self.call.tool.action, Action::Code(_)) && reading.lineage(index).any(is_inner_call)
    }

    /// The code goes on after a call that failed, so only what it prints of the results tells how they ended.
    fn state_of_nested(&self, topic: Topic) -> Option<State> {
        let codes = results::exit_codes_in(&self.printed);
        let has_failed_tests = topic == Topic::Test && self.counts("failed failing");
        if has_failed_tests || self.shows(signs(topic).1) || (!codes.is_empty() && !codes.contains(&0)) {
            return Some(State::Failed);
        }
        let state =
            if !codes.is_empty() && codes.iter().all(|code| *code == 0) { State::Passed } else { State::Likely };
        (!self.outcome.failed()).then_some(state)
    }

    /// `None` if the step may not have run, or did nothing.
    pub fn state(&self, index: usize, topic: Topic) -> Option<State> {
        let (outcome, reading) = (self.outcome, &self.call.reading);
        let step = &reading.steps[index];
        if outcome.is_background {
            return Some(State::Started);
        }
        let is_idle = match topic {
            Topic::Test => outcome.ran_no_tests(),
            Topic::Commit => {
                self.shows("nothing to commit|no changes added to commit|nothing added to commit")
                    && !self.shows(signs(topic).0)
            }
            _ => false,
        };
        match outcome.step(index) {
            _ if topic == Topic::Ci => self.state_of_ci(step).filter(|_| !self.never_began()),
            _ if topic == Topic::Pull && self.shows("already exists") => None,
            _ if self.is_nested(index) => self.state_of_nested(topic).filter(|_| !is_idle),
            Ending::Failed if !is_idle || topic == Topic::Test => Some(State::Failed),
            _ if is_idle => None,
            Ending::Succeeded => Some(State::Passed),
            _ => self.state_by_output(index, topic),
        }
    }

    fn state_by_output(&self, index: usize, topic: Topic) -> Option<State> {
        let (outcome, reading) = (self.outcome, &self.call.reading);
        let (good, bad) = signs(topic);
        let has_errors = self.counts("error errors") && !self.shows("0 remaining");
        if self.shows(bad) || (matches!(topic, Topic::Lint | Topic::Types) && has_errors) {
            return Some(State::Failed);
        }
        if self.shows(good) || (topic == Topic::Test && outcome.tests.is_some_and(|tests| tests.is_green())) {
            return Some(State::Passed);
        }
        let is_inside = |step: usize, outer: usize| reading.lineage(step).any(|at| at == outer);
        let is_suspect = outcome.suspects.iter().any(|suspect| is_inside(*suspect, index));
        // A step that something had to wait for has worked if that has shown any sign of life.
        let has_signs = |later: usize| {
            super::commands::bearings(self.call, later)
                .iter()
                .any(|it| self.shows(signs(it.topic).0) || self.shows(signs(it.topic).1))
        };
        let mut later = (index + 1..reading.steps.len()).take(16);
        if later.any(|later| reading.depends_on(later, index) && has_signs(later)) {
            return Some(State::Passed);
        }
        let is_hidden = reading.lineage(index).any(|at| reading.steps[at].masked);
        let is_cut_off = outcome.suspects.iter().take(16).any(|suspect| reading.depends_on(index, *suspect));
        // Tests whose ending and output were both thrown away have told the worker nothing either.
        let is_mute = topic == Topic::Test && self.printed.trim().is_empty();
        let is_in_doubt = is_suspect || is_cut_off || is_mute || reading.leaves_work_running;
        (is_hidden && !is_in_doubt).then_some(State::Likely)
    }

    /// Asking how a code host's checks stand succeeds however they do.
    fn state_of_ci(&self, step: &Step) -> Option<State> {
        // A list goes back in time, so only its first run counts.
        let latest = self.printed.lines().find(|line| !line.starts_with("status")).unwrap_or_default();
        let text = if step.line().operand(1) == "list" { latest } else { &self.printed };
        let says = |words| Self::pairs(text).any(|(count, word)| Words(words).has(word) && count != "0");
        if says("fail failed failing failure") || text.lines().any(|line| line.starts_with("x ")) {
            return Some(State::Failed);
        }
        // Watching prints every state on the way to the last.
        let is_watched = step.line().operand(1) == "watch" || step.line().has("--watch");
        let is_unsettled = (says("pending in_progress queued running") && !is_watched) || text.contains("no checks");
        (!is_unsettled && !self.outcome.failed()).then_some(State::Passed)
    }
}
