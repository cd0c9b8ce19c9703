//! Whether a call really succeeded, from its result.

use serde_json::Value;

use crate::hook::{Call, Status, ToolResult};
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub exit_code: Option<i64>,
    /// A short, redacted description of the failure, the same when the same thing fails again.
    pub signature: Option<String>,
}

impl Outcome {
    /// A result of an unknown shape counts as a success.
    pub fn of(_call: &Call, result: &ToolResult) -> Self {
        let body: Value = serde_json::from_str(&result.text).unwrap_or_default();
        let exit_code = body["exit_code"].as_i64();
        let error = body["error"].as_str().filter(|error| !error.is_empty());
        let signature = match (exit_code, error) {
            (_, Some(error)) => Some(text::excerpt(error, 120)),
            (Some(0), _) => None,
            (Some(code), _) => Some(format!("exit {code}")),
            (None, _) => (result.status == Status::Error || body["success"] == false).then(|| "error".to_owned()),
        };
        Self { exit_code, signature }
    }

    pub fn failed(&self) -> bool {
        self.signature.is_some()
    }
}
