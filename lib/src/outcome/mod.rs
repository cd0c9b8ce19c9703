//! Whether a call really succeeded, from its result: as a whole, and step by step.
//!
//! A result of an unknown shape counts as a success, so this errs towards missing a failure. Nothing here compiles a
//! pattern, and the work is linear in the size of the result.

mod command;
pub(crate) mod http;
pub(crate) mod json;
mod purpose;
mod summary;
mod tool;
mod trouble;

pub use self::purpose::{Purpose, is_filler, only_looks};
pub use self::summary::TestCounts;
use crate::model::{Report, ToolResult};
use crate::named_enum;
use crate::reading::{Call, Reading};

named_enum! {
    /// What is known of how a step ended.
    pub enum Ending {
        Succeeded = "succeeded",
        Failed = "failed",
        /// It may not have run, its status was hidden, it is still running, or it answered "no" as `grep` does.
        Unknown = "unknown",
    }
}

named_enum! {
    /// How a failure showed.
    pub enum Failure {
        /// In the exit code, or in the tool's own verdict.
        Reported = "reported",
        /// Only in the output: the exit code was that of `|| true`, a pipe or a later command.
        Masked = "masked",
        /// Only in the output, although nothing hid the exit code: an HTTP error, or a traceback.
        InOutput = "in output",
        /// The call never ran: a hook or the owner refused it, or it waits for approval.
        Refused = "refused",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub exit_code: Option<i64>,
    /// A short, redacted description of the failure, the same when the same thing fails again.
    pub signature: Option<String>,
    /// Set whenever `signature` is.
    pub failure: Option<Failure>,
    /// The status of the last HTTP response that the result shows.
    pub http_status: Option<u16>,
    /// What test runners reported, added up. `None` if the result holds no summary.
    pub tests: Option<TestCounts>,
    /// The call only started something, which proves nothing about how that ends.
    pub is_background: bool,
    /// The steps that a failure may be due to. One, if it is known.
    pub suspects: Vec<usize>,
    endings: Vec<Ending>,
}

impl Outcome {
    pub fn of(call: &Call, result: &ToolResult) -> Self {
        let output = call.tool.output(result);
        let mut outcome = Self {
            exit_code: output.exit_code,
            endings: vec![Ending::Unknown; call.reading.steps.len()],
            ..Self::default()
        };
        match &output.report {
            Report::Refused(why) => outcome.fail(Failure::Refused, why),
            Report::Command(report) => command::judge(&mut outcome, call, report),
            Report::Tool(report) => tool::judge(&mut outcome, call, report),
        }
        outcome
    }

    pub fn failed(&self) -> bool {
        self.signature.is_some()
    }

    /// How the step with this index in the call's reading ended.
    pub fn step(&self, index: usize) -> Ending {
        self.endings.get(index).copied().unwrap_or(Ending::Unknown)
    }

    /// Whether a step is known to have succeeded and, if it runs tests, is not known to have run none.
    pub fn proves(&self, reading: &Reading, index: usize) -> bool {
        let is_empty_test = || self.ran_no_tests() && Purpose::of(&reading.steps[index]) == Some(Purpose::Test);
        self.step(index) == Ending::Succeeded && !is_empty_test()
    }

    /// Whether a test runner said that it ran nothing.
    pub fn ran_no_tests(&self) -> bool {
        self.tests.is_some_and(|tests| tests.ran() == 0)
    }

    /// How the call's steps with this purpose ended, taken together: the worst of them. `None` if it has none.
    pub fn ending_of(&self, reading: &Reading, purpose: Purpose) -> Option<Ending> {
        let serving = (0..reading.steps.len()).filter(|index| Purpose::of(&reading.steps[*index]) == Some(purpose));
        let rank = |ending: &Ending| [Ending::Succeeded, Ending::Unknown].iter().take_while(|it| *it != ending).count();
        serving.map(|index| self.step(index)).max_by_key(rank)
    }

    fn fail(&mut self, failure: Failure, description: &str) {
        self.failure = Some(failure);
        self.signature = Some(trouble::signature(description));
    }
}
