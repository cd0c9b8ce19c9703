//! Calls of Continuum's own tools that would change its state.

use guards::hook::ToolCall;
use guards::model::{Act, Stakes};

use super::{Objection, STATE_CHANGE};

pub fn objection(call: &ToolCall) -> Option<Objection> {
    let what = change(call)?;
    Some(Objection {
        rule: &STATE_CHANGE,
        scope: format!("{} {}", call.tool, call.operation()),
        act: Act::Any,
        subject: what.clone(),
        what,
        why: "That is the owner's to decide.".to_owned(),
        stakes: Stakes::Grave,
        effect: None,
    })
}

/// What the call would change, to follow "this call would".
fn change(call: &ToolCall) -> Option<String> {
    let tool = call.tool.strip_prefix("continuum_")?;
    let action = call.operation();
    let acting_on = |object: &str| format!("{action} {object}");
    Some(match (tool, action.as_str()) {
        ("execution", "reset") => "let a call that keeps failing be tried again".to_owned(),
        ("forge", "forge") => acting_on("a skill"),
        ("forge", "quarantine" | "unquarantine") => acting_on("a playbook"),
        ("lease", "issue" | "renew" | "revoke") => acting_on("a lease"),
        ("memory_review", "confirm") => "make a candidate a confirmed memory".to_owned(),
        ("memory_review", "reject") => "reject a memory".to_owned(),
        ("memory_review", "edit") => "reword a memory and confirm it".to_owned(),
        ("memory_review", "forget") => "erase a memory for good".to_owned(),
        ("checkpoint", "export") => "write Continuum's records to an encrypted file".to_owned(),
        ("checkpoint", "import") => "merge a checkpoint into Continuum's records".to_owned(),
        ("evidence", "confirm") => "confirm a receipt in the owner's name".to_owned(),
        ("evidence", "reject") => "reject a receipt".to_owned(),
        ("evidence", "protect") => "put a path under protection".to_owned(),
        ("evidence", "release") => "lift the protection of a path".to_owned(),
        ("charter", "amend") => "amend the owner's charter".to_owned(),
        ("charter", "complete") => "close the owner's charter, which ends its constraints".to_owned(),
        _ => return None,
    })
}
