//! Hermes' tools: their names, their arguments and their results.

mod actions;
mod describe;
pub mod names;
pub mod results;

use serde_json::{Map, Value, json};

use super::yaml;
use crate::model::{Action, Dialect, ToolCall};
use crate::reading::patched_files;

static DIALECT: Dialect =
    Dialect { fingerprint: describe::fingerprint, summary: describe::summary, output: results::output };

/// A call of the tool with this name. Arguments that are not an object count as none.
pub fn call(tool: &str, args: Value) -> ToolCall {
    let mut call = unread(tool, args);
    call.action = actions::action_of(&call);
    call
}

/// A call that runs a command line.
pub fn shell(command: &str) -> ToolCall {
    call(names::TERMINAL, json!({ "command": command }))
}

/// The call that would write a file.
pub fn write(path: &std::path::Path) -> ToolCall {
    call("write_file", serde_json::json!({"path": path.to_string_lossy(), "content": ""}))
}

/// The calls that a summary may have been made from, the likeliest first. A fingerprint tells whether one is right.
pub fn summarised_as(tool: &str, summary: &str) -> [ToolCall; 2] {
    let (key, value) = match action_named(tool) {
        Action::Shell(_) => ("command", summary),
        Action::Code(_) => ("code", summary),
        Action::Read(_) | Action::Write { .. } | Action::Patch(_) => ("path", summary),
        _ => summary.split_once('=').unwrap_or(("arguments", summary)),
    };
    let with =
        |value: String| call(tool, if value.is_empty() { json!({}) } else { json!({key: decoded(&value.into())}) });
    [with(value.replace("\\n", "\n")), with(value.to_owned())]
}

/// What a tool does, for a record that kept only its name.
pub fn action_named(tool: &str) -> Action {
    call(tool, Value::Null).action
}

/// A call whose action has yet to be worked out.
fn unread(tool: &str, args: Value) -> ToolCall {
    ToolCall {
        tool: tool.to_owned(),
        other_names: names::other_names(tool),
        args: if let Value::Object(args) = args { args } else { Map::new() },
        id: String::new(),
        action: Action::Look,
        dialect: &DIALECT,
    }
}

/// An argument that is true. Hooks see it before Hermes has repaired its type.
pub fn flag(call: &ToolCall, key: &str) -> bool {
    call.args.get(key).and_then(yaml::as_bool).unwrap_or(false)
}

/// Models often send a list or an object as a string of JSON, and Hermes accepts that.
pub fn decoded(value: &Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// The files that a call of any tool is pointed at, as they were spelled.
pub fn named_files(call: &ToolCall) -> Vec<String> {
    patched_files(&actions::patch(call)).into_iter().map(str::to_owned).collect()
}

/// The addresses that a call of any tool is pointed at.
pub fn named_addresses(call: &ToolCall) -> impl Iterator<Item = &str> {
    let listed = call.args.get("urls").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    call.text("url").into_iter().chain(listed)
}

/// The operations of a `skill_manage` or `memory` call, whether it has one or a list.
fn operations(call: &ToolCall) -> Vec<ToolCall> {
    let listed = match call.args.get("operations").map(decoded) {
        Some(Value::Array(listed)) if !listed.is_empty() => listed,
        _ => return vec![call.clone()],
    };
    let inherit = |operation: Value| {
        let mut operation = unread(&call.tool, operation);
        for (key, value) in call.args.iter().filter(|(key, _)| matches!(key.as_str(), "name" | "target")) {
            operation.args.entry(key).or_insert_with(|| value.clone());
        }
        operation
    };
    listed.into_iter().map(inherit).collect()
}
