//! `continuum_evidence`.

use anyhow::Result;
use guards::base::problem::problem;
use guards::hook::{Hook, ModelTool, ToolCall};
use serde_json::{Value, json};

use super::{BY_MODEL, describe, required, unknown_action};
use crate::continuity::evidence::{self, EvidenceReceipt, Kind, observe, protection};
use crate::continuity::locate;
use crate::core::Core;

const ACTIONS: &[&str] = &["record", "list", "confirm", "reject", "protect", "release", "accuse", "challenges"];
const LIST_LIMIT: u32 = 15;

pub fn tool() -> ModelTool {
    let properties = json!({
        "action": {"type": "string", "enum": ACTIONS},
        "kind": {"type": "string", "enum": Kind::ALL},
        "path": {"type": "string"},
        "command": {"type": "string", "description": "One that just succeeded"},
        "claim": {"type": "string"},
        "receipt_id": {"type": "string"},
        "protected_id": {"type": "string"},
        "fact_id": {"type": "string"},
        "reason": {"type": "string"},
    });
    let description = "Receipts of checks, and protection of finished work. Passing tests leave one by themselves";
    describe("continuum_evidence", description, properties, &["action"])
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let (directory, session) = (hook.session.directory(), &hook.session.id);
    let (fact, reason) = (call.text("fact_id"), call.text("reason").unwrap_or_default());
    let id_or_path = |key| call.text(key).map_or_else(|| required(call, "path"), Ok);
    Ok(match call.operation().as_str() {
        "record" => json!({"receipt": evidence::record(core, observation(core, hook, call)?, fact, session)?}),
        "list" => {
            let receipts = evidence::list(core, None, LIST_LIMIT)?;
            json!({"receipts": receipts, "protected": protection::active(core.store()?)?})
        }
        "confirm" => json!({"receipt": evidence::confirm(core, required(call, "receipt_id")?, fact, BY_MODEL)?}),
        "reject" => json!({"receipt": evidence::reject(core, required(call, "receipt_id")?, BY_MODEL)?}),
        "protect" => {
            json!({"protected": protection::protect(core, id_or_path("receipt_id")?, directory, reason, BY_MODEL)?})
        }
        "release" => {
            json!({"released": protection::release(core, id_or_path("protected_id")?, directory, reason, BY_MODEL)?})
        }
        "accuse" => {
            json!({"candidate": evidence::accuse(core, required(call, "claim")?, call.text("receipt_id"), session)?})
        }
        "challenges" => json!({"challenges": evidence::challenges(core, LIST_LIMIT)?}),
        _ => return Err(unknown_action(call, ACTIONS)),
    })
}

fn observation(core: &Core, hook: &Hook, call: &ToolCall) -> Result<EvidenceReceipt> {
    let directory = hook.session.directory();
    match Kind::parse(call.text("kind").unwrap_or(Kind::File.as_str())) {
        Some(Kind::File) => observe::file(core, &locate(required(call, "path")?, directory)),
        Some(Kind::Test) => observe::latest_test(core),
        Some(Kind::Command) => observe::command_of_session(core, hook, required(call, "command")?),
        Some(Kind::Custom) => observe::custom(core, required(call, "claim")?, directory),
        None => Err(problem("there is no such kind of receipt", "Use file, test, command or custom.")),
    }
}
