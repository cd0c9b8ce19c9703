//! `continuum_recall`, `continuum_memory_review` and `continuum_dream`.

use anyhow::Result;
use guards::hook::{ModelTool, ToolCall};
use serde_json::{Value, json};

use super::{BY_MODEL, describe, number, required, unknown_action};
use crate::continuity::memory::{self, Fact, Status};
use crate::core::Core;

const ACTIONS: &[&str] = &["list", "confirm", "reject", "edit", "forget"];

pub fn tools() -> [ModelTool; 3] {
    [
        describe(
            "continuum_recall",
            "Search what the owner has said. Unverified facts are only candidates",
            json!({"query": {"type": "string"}, "limit": {"type": "integer"}}),
            &["query"],
        ),
        describe(
            "continuum_memory_review",
            "Remembered facts. The owner approves changes",
            json!({
                "action": {"type": "string", "enum": ACTIONS},
                "fact_id": {"type": "string"},
                "value": {"type": "string"},
                "status": {"type": "string", "enum": Status::ALL},
            }),
            &["action"],
        ),
        describe("continuum_dream", "Consolidate new memory", json!({}), &[]),
    ]
}

/// Facts with the least that says what they are and how firmly they are known.
pub fn labelled(facts: &[Fact]) -> Vec<Value> {
    let describe = |fact: &Fact| {
        let Fact { id, status, value, key, source, .. } = fact;
        let mut described =
            json!({"id": id, "status": status, "label": fact.label(), "value": value, "key": key, "source": source});
        if let Some(correction) = &fact.correction {
            described["correction"] = json!({"id": correction.id, "value": correction.value});
        }
        described
    };
    facts.iter().map(describe).collect()
}

pub fn recall(core: &Core, call: &ToolCall) -> Result<Value> {
    Ok(json!({"facts": labelled(&memory::recall(core, required(call, "query")?, number(call, "limit"))?)}))
}

pub fn review(core: &Core, call: &ToolCall) -> Result<Value> {
    let id = || required(call, "fact_id");
    Ok(match call.operation().as_str() {
        "list" | "" => {
            json!({"facts": labelled(&memory::list(core, call.text("status").and_then(Status::parse), 30)?)})
        }
        "confirm" => json!({"fact": memory::confirm(core, id()?, BY_MODEL)?}),
        "reject" => json!({"fact": memory::reject(core, id()?, BY_MODEL)?}),
        "edit" => json!({"fact": memory::edit(core, id()?, required(call, "value")?, BY_MODEL)?}),
        "forget" => {
            let forgotten = memory::forget(core, id()?, BY_MODEL)?;
            json!({"versions_erased": forgotten.versions, "left": forgotten.left})
        }
        _ => return Err(unknown_action(call, ACTIONS)),
    })
}

pub fn dream(core: &Core) -> Result<Value> {
    Ok(json!(memory::dream(core)?))
}
