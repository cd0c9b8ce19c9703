//! The tools for playbooks and leases.

use anyhow::Result;
use guards::base::problem::problem;
use guards::hook::{Hook, ModelTool, ToolCall};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{describe, required, unknown_action};
use crate::core::Core;
use crate::forge::{Plan, Wishes};
use crate::lease;
use crate::lease::job::Offer;
use crate::playbooks::{self, Playbook};
use crate::scope::Terms;

const FORGE_ACTIONS: &[&str] = &["preview", "forge", "list", "show", "quarantine", "unquarantine"];
const LEASE_ACTIONS: &[&str] = &["list", "show", "issue", "renew", "revoke"];
/// The most playbooks or leases in one answer.
const LISTED: usize = 20;

fn arguments(actions: &[&str], texts: &[&str]) -> Value {
    let mut properties = json!({"action": {"type": "string", "enum": actions}});
    for key in texts.iter().chain(&["playbook_id", "cron_job"]) {
        properties[key] = json!({"type": "string"});
    }
    properties
}

/// The forge takes the terms of a lease too, but its defaults spare every request their schema.
fn with_terms(mut properties: Value) -> Value {
    for key in ["allowed_tools", "allowed_paths", "allowed_domains", "allowed_opaque_tools"] {
        properties[key] = json!({"type": "array", "items": {"type": "string"}});
    }
    for key in ["max_tool_calls", "max_writes", "max_external_calls", "ttl_minutes"] {
        properties[key] = json!({"type": "integer"});
    }
    properties
}

pub fn tools() -> Vec<ModelTool> {
    vec![
        describe(
            "continuum_forge",
            "Turn a session (by default this one) into a leased skill. Preview first",
            arguments(FORGE_ACTIONS, &["session_id", "name", "description", "turns"]),
            &[],
        ),
        describe(
            "continuum_lease",
            "Leases bound what cron jobs may do. The owner approves changes",
            with_terms(arguments(LEASE_ACTIONS, &["lease_id", "reason"])),
            &[],
        ),
    ]
}

fn parsed<T: DeserializeOwned>(call: &ToolCall) -> Result<T> {
    let given = call.args.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.clone(), value.clone()));
    serde_json::from_value(Value::Object(given.collect()))
        .map_err(|error| problem(format!("an argument is wrong: {error}"), "See the tool's schema."))
}

fn terms(hook: &Hook, call: &ToolCall) -> Result<Terms> {
    Ok(Terms { directory: Some(hook.session.directory().to_owned()), ..parsed(call)? })
}

/// A playbook without its steps, whose evidence is outside content that the model need not read again.
fn brief(playbook: &Playbook) -> Value {
    json!({"id": playbook.id, "state": playbook.state(), "skill": playbook.skill, "confidence": playbook.body.confidence})
}

pub fn forge(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let session = call.text("session_id").unwrap_or(&hook.session.id);
    // A request vouches for steps, so only the owner may word one.
    let wishes = || parsed(call).map(|wishes| Wishes { request: None, ..wishes });
    let plan = || Plan::new(core, session, &wishes()?, &terms(hook, call)?);
    let scripts = |plan: &Plan| plan.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>();
    let shown = |plan: Plan| json!({"forged": plan.forged, "playbook": brief(&plan.playbook), "content": plan.content, "scripts": scripts(&plan), "missing": plan.missing, "lease": plan.lease, "schedule": plan.schedule});
    let id = || required(call, "playbook_id");
    match call.operation().as_str() {
        "" | "preview" => plan().map(shown),
        "forge" => plan()?.carry_out(core).map(shown),
        "list" => Ok(json!({"playbooks": playbooks::list(core)?.iter().take(LISTED).map(brief).collect::<Vec<_>>()})),
        "show" | "inspect" => {
            let playbook = playbooks::get(core, id()?)?;
            Ok(
                json!({"playbook": brief(&playbook), "procedure": playbook.body.procedure, "anti_patterns": playbook.body.anti_patterns}),
            )
        }
        action @ ("quarantine" | "unquarantine") => {
            let playbook = playbooks::set_quarantine(core, id()?, action == "quarantine", call.text("reason"))?;
            Ok(json!({"playbook": brief(&playbook)}))
        }
        _ => Err(unknown_action(call, FORGE_ACTIONS)),
    }
}

pub fn lease(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    let id = || required(call, "lease_id");
    let lease = match call.operation().as_str() {
        "" | "list" => return Ok(json!({"leases": lease::list(core)?.iter().take(LISTED).collect::<Vec<_>>()})),
        "show" | "inspect" => lease::get(core, id()?),
        "issue" if call.text("playbook_id").is_none() && call.text("cron_job").is_some() => {
            let offer = Offer::new(core, &terms(hook, call)?)?;
            return offer.issue(core).map(|()| json!({"lease": offer}));
        }
        "issue" => lease::issue(core, required(call, "playbook_id")?, &terms(hook, call)?),
        "renew" => lease::renew(core, id()?, terms(hook, call)?.ttl_minutes),
        "revoke" => lease::revoke(core, id()?, call.text("reason")),
        _ => Err(unknown_action(call, LEASE_ACTIONS)),
    }?;
    Ok(json!({"lease": lease}))
}
