//! The model's tools. One that changes state runs only with the owner's approval, which is checked here for all.

mod forging;
mod guarding;

use anyhow::Result;
use guards::guard::ModelTool;
use guards::hook::{Hook, ToolCall, Verdict};
use guards::problem::problem;
use guards::requests;
use serde_json::{Value, json};

use crate::continuity;
use crate::core::Core;
use crate::policy::{Finding, STATE_CHANGE};

pub fn all() -> Vec<ModelTool> {
    [guarding::tools(), continuity::tools(), forging::tools()].into_iter().flatten().collect()
}

/// A tool whose arguments have these JSON Schemas.
pub fn describe(name: &'static str, description: &'static str, properties: Value, required: &[&str]) -> ModelTool {
    ModelTool {
        name,
        description,
        parameters: json!({"type": "object", "properties": properties, "required": required}),
    }
}

/// An argument that must be there.
pub fn required<'a>(call: &'a ToolCall, key: &str) -> Result<&'a str> {
    call.text(key).ok_or_else(|| problem(format!("the argument '{key}' is missing"), "Give it as a string."))
}

/// The error for an `action` that is not among `known`.
pub fn unknown_action(call: &ToolCall, known: &[&str]) -> anyhow::Error {
    problem(format!("{} has no action '{}'", call.tool, call.action()), format!("Use one of: {}.", known.join(", ")))
}

/// Tripwire's objection to a call that would change Continuum's own state.
pub(crate) fn state_change(call: &ToolCall) -> Option<Finding> {
    let what = guarding::state_change(call)
        .or_else(|| forging::state_change(call))
        .or_else(|| continuity::state_change(call))?;
    Some(Finding { rule: &STATE_CHANGE, scope: format!("{} {}", call.tool, call.action()), what, effect: None })
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    if let Some(reason) = state_change(call).and_then(|finding| finding.reason(core)) {
        if reason.verdict == Verdict::Block {
            return Err(problem(reason.message, "Tell the owner what you need."));
        }
        if let Err(request) = requests::is_approved(hook, call, &reason)? {
            let error = format!("Nothing was changed: this needs the owner's approval, as request {request}.");
            return Ok(json!({"ok": false, "error": error, "request": request}));
        }
    }
    let mut reply = match call.tool.as_str() {
        "continuum_status" => guarding::status(core),
        "continuum_preview" => guarding::preview(core, hook, call),
        "continuum_execution" => guarding::execution(core, call),
        "continuum_forge" => forging::forge(core, hook, call),
        "continuum_lease" => forging::lease(core, hook, call),
        _ => continuity::tool(core, hook, call),
    }?;
    if let Some(fields) = reply.as_object_mut() {
        fields.entry("ok").or_insert(json!(true));
    }
    Ok(reply)
}
