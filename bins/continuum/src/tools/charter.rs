//! `continuum_charter`.

use anyhow::Result;
use guards::base::problem::problem;
use guards::hook::{Hook, ModelTool, ToolCall};
use serde_json::{Value, json};

use super::{BY_MODEL, describe, number, required, strings, unknown_action};
use crate::continuity::charter::{self, Charter, Declaration};
use crate::core::Core;

const ACTIONS: &[&str] = &["active", "create", "amend", "advance", "score", "complete"];

pub fn tool() -> ModelTool {
    let properties = json!({
        "action": {"type": "string", "enum": ACTIONS},
        "text": {"type": "string", "description": "The owner's sentences, word for word"},
        "charter_id": {"type": "string"},
        "note": {"type": "string"},
        "evidence": {"type": "array", "items": {"type": "string"}, "description": "Receipt ids"},
        "criterion": {"type": "integer", "description": "From 1"},
    });
    let description = "The owner's goal, constraints and criteria, and progress on them";
    describe("continuum_charter", description, properties, &["action"])
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let (session, active) = (&hook.session.id, Charter::binding(core.store()?, &hook.session.id)?);
    let (note, receipts) = (call.text("note").unwrap_or_default(), strings(call, "evidence"));
    let id = || {
        let current = Charter::current(&active, session).map(|charter| charter.id.as_str());
        call.text("charter_id")
            .or(current)
            .ok_or_else(|| problem("no charter is active", "Create one from the owner's words."))
    };
    let quoted = || {
        let words = Declaration {
            text: required(call, "text")?,
            directory: hook.session.directory(),
            session,
            is_lasting: false,
            by: "the owner, quoted",
        };
        charter::check_authorship(core, words).map(|()| words)
    };
    Ok(match call.operation().as_str() {
        "active" => json!({"charters": active}),
        "create" => json!({"charter": charter::create(core, quoted()?)?}),
        "amend" => json!({"charter": charter::amend(core, id()?, quoted()?, note, false)?}),
        "advance" => json!(charter::advance(core, id()?, note, number(call, "criterion"), &receipts)?),
        "score" => json!(charter::score(core, id()?, &receipts)?),
        "complete" => json!(charter::complete(core, id()?, &receipts, BY_MODEL)?),
        _ => return Err(unknown_action(call, ACTIONS)),
    })
}
