//! `continuum_reality`.

use anyhow::Result;
use guards::hook::{Hook, ModelTool, ToolCall};
use serde_json::{Value, json};

use super::{describe, strings, unknown_action};
use crate::continuity::locate;
use crate::continuity::reality::{self, Request, Snapshot};
use crate::core::Core;

const ACTIONS: &[&str] = &["snapshot", "diff", "list"];
const CHANGE_LIMIT: usize = 30;

pub fn tool() -> ModelTool {
    let properties = json!({
        "action": {"type": "string", "enum": ACTIONS},
        "scope": {"type": "string", "description": "A folder"},
        "label": {"type": "string"},
        "snapshot_id": {"type": "string"},
        "paths": {"type": "array", "items": {"type": "string"}},
        "preconditions": {
            "type": "array",
            "items": {"type": "string"},
            "description": "exists:PATH, absent:PATH, tool:NAME, env:NAME or branch:NAME",
        },
    });
    let description = "Fingerprint a workspace, or say what changed since";
    describe("continuum_reality", description, properties, &["action"])
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let (directory, preconditions) = (hook.session.directory(), strings(call, "preconditions"));
    match call.operation().as_str() {
        "snapshot" => {
            let request = Request::new(core, call.text("scope"), &strings(call, "paths"), directory);
            let label = call.text("label").unwrap_or_default();
            Ok(json!(reality::snapshot(core, &Request { preconditions, ..request }, label)?.summary()))
        }
        "diff" => {
            let scope = call.text("scope").map(|scope| locate(scope, directory));
            let mut diff = reality::diff(core, call.text("snapshot_id").or(call.text("label")), scope, &preconditions)?;
            let total = diff.changes.len();
            diff.changes.truncate(CHANGE_LIMIT);
            diff.unverified.truncate(CHANGE_LIMIT);
            let mut reply = json!(diff);
            reply["total_changes"] = json!(total);
            Ok(reply)
        }
        "list" => Ok(json!({"snapshots": reality::list(core, 10)?.iter().map(Snapshot::summary).collect::<Vec<_>>()})),
        _ => Err(unknown_action(call, ACTIONS)),
    }
}
