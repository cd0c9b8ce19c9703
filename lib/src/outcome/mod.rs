//! Whether a call really succeeded, from its result: as a whole, and step by step.
//!
//! A result of an unknown shape counts as a success, so this errs towards missing a failure. Nothing here compiles a
//! pattern, and the work is linear in the size of the result.

mod command;
mod http;
mod purpose;
mod summary;
mod tool;
mod trouble;

use serde_json::Value;

pub use self::purpose::{Purpose, is_filler, only_looks};
pub use self::summary::TestCounts;
use crate::hook::{Call, Status, ToolResult};
use crate::host::hermes::tools::ToolKind;
use crate::named_enum;
use crate::reading::Reading;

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
        let body = leading_json(&result.text);
        let mut outcome = Self {
            exit_code: body["exit_code"].as_i64(),
            endings: vec![Ending::Unknown; call.reading.steps.len()],
            ..Self::default()
        };
        let kind = call.tool.kind();
        if result.status == Status::Blocked || tool::is_refusal(&body) {
            outcome.fail(Failure::Refused, body["error"].as_str().unwrap_or("the call was not allowed to run"));
        } else if matches!(kind, ToolKind::Terminal | ToolKind::Code) && body["output"].is_string() {
            command::judge(&mut outcome, call, &body);
        } else {
            tool::judge(&mut outcome, call, result, &body);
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

/// The JSON that a result starts with. Hermes appends hints and warnings after it.
fn leading_json(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter().next().and_then(Result::ok).unwrap_or_default()
}
