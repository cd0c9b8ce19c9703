//! The model's tools. One that changes state runs only with the owner's approval, which is checked here for all.

use anyhow::Result;
use guards::guard::ModelTool;
use guards::hook::{Hook, Reason, ToolCall};
use guards::problem::problem;
use guards::requests;
use serde_json::{Value, json};

use crate::continuity;
use crate::core::Core;

pub fn all() -> Vec<ModelTool> {
    continuity::tools()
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

/// The ask for a call that would change Continuum's own state.
pub fn gate(call: &ToolCall) -> Option<Reason> {
    let change = continuity::state_change(call)?;
    let message = format!("Continuum asks first (state-change): this call would {change}.");
    Some(Reason::ask("state-change", &format!("{} {}", call.tool, call.action()), &message))
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    if let Some(reason) = gate(call)
        && let Err(request) = requests::is_approved(hook, call, &reason)?
    {
        let error = format!("Nothing was changed: this needs the owner's approval, as request {request}.");
        return Ok(json!({"ok": false, "error": error, "request": request}));
    }
    let mut reply = continuity::tool(core, hook, call)?;
    if let Some(fields) = reply.as_object_mut() {
        fields.entry("ok").or_insert(json!(true));
    }
    Ok(reply)
}
