//! The tools for status, previews and circuits.

use anyhow::Result;
use guards::hook::{Hook, ModelTool, ToolCall};
use guards::host::hermes::tools;
use guards::host::hermes::tools::decoded;
use serde_json::{Value, json};

use super::{describe, required, unknown_action};
use crate::core::Core;
use crate::status::{QUICK_COUNT, Status};
use crate::{loops, preview};

const EXECUTION_ACTIONS: &[&str] = &["list", "reset"];

pub fn tools() -> Vec<ModelTool> {
    vec![
        describe("continuum_status", "Continuum's state and counts", json!({}), &[]),
        describe(
            "continuum_preview",
            "What a tool call would touch, without running it",
            json!({"tool_name": {"type": "string"}, "args": {"type": "object"}}),
            &["tool_name"],
        ),
        describe(
            "continuum_execution",
            "Calls stopped for failing repeatedly",
            json!({"action": {"type": "string", "enum": EXECUTION_ACTIONS}, "circuit_id": {"type": "string"}}),
            &[],
        ),
    ]
}

pub fn status(core: &Core) -> Result<Value> {
    Ok(json!(Status::of(core, QUICK_COUNT)?))
}

pub fn preview(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let args = call.args.get("args").or(call.args.get("arguments")).map(decoded).unwrap_or_default();
    let tool = call.text("tool").map_or_else(|| required(call, "tool_name"), Ok)?;
    Ok(json!(preview::run(core, hook, &tools::call(tool, args))?))
}

pub fn execution(core: &Core, call: &ToolCall) -> Result<Value> {
    match call.operation().as_str() {
        "" | "list" | "inspect" => Ok(json!({"circuits": loops::list(core, 20)?})),
        "reset" => Ok(json!({"circuit": loops::reset(core, required(call, "circuit_id")?)?})),
        _ => Err(unknown_action(call, EXECUTION_ACTIONS)),
    }
}
