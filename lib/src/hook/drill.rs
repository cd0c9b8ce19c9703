//! The call by which `doctor` proves that Hermes starts a guard and takes its block.

use super::ToolCall;
use crate::host::hermes::tools;
use crate::model::{Directive, GuardName};

/// The argument that marks a call under Hermes' test session as our drill.
pub const MARK: &str = "guards_drill";

pub fn message(guard: GuardName) -> String {
    format!("{guard} answers the drill")
}

/// What a hook says under Hermes' test session, having judged the call: a block for our drill, and otherwise nothing.
pub fn answer(guards: &[GuardName], call: &ToolCall) -> Option<Directive> {
    let answers: Vec<String> = guards.iter().copied().map(message).collect();
    tools::flag(call, MARK).then(|| Directive::Block { message: answers.join("; ") })
}
