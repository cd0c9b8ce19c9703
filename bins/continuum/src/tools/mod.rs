//! The model's tools. One that changes state runs only with the owner's approval, which is checked here for all.

mod charter;
mod checkpoint;
mod evidence;
mod forging;
mod guarding;
pub mod memory;
mod reality;

use anyhow::{Result, bail};
use guards::base::problem::problem;
use guards::hook::{Hook, ModelTool, ToolCall};
use guards::host::hermes::{config, environment};
use guards::model::Verdict;
use serde_json::{Value, json};

use crate::continuity::checkpoint::passphrase;
use crate::core::Core;
use crate::policy::own_state;

/// Who decided, when it was the model with the owner's approval.
const BY_MODEL: &str = "the model, approved";

pub fn all() -> Vec<ModelTool> {
    let mut all = guarding::tools();
    all.extend(memory::tools());
    all.extend([checkpoint::tool(), reality::tool(), evidence::tool(), charter::tool()]);
    all.extend(forging::tools());
    all
}

/// The tools that could do nothing in this process: their system is off, or what they work on is missing.
pub fn useless(core: &Core) -> Vec<&'static str> {
    let settings = &core.settings;
    // These put things before the owner, and a worker has only its card.
    let has_owner = !environment::is_worker();
    let has_jobs = core.profile.cron_jobs_path().exists();
    let is_of_use = [
        ("continuum_preview", settings.enable_moirai),
        ("continuum_execution", settings.enable_metis),
        ("continuum_reality", settings.enable_kairos),
        ("continuum_evidence", settings.enable_aletheia),
        ("continuum_charter", settings.enable_telos),
        ("continuum_memory_review", has_owner),
        ("continuum_dream", has_owner && settings.enable_memory_capture),
        ("continuum_checkpoint", has_owner && passphrase::from_environment().is_some()),
        ("continuum_forge", has_owner && settings.enable_hephaestus),
        ("continuum_lease", has_owner && settings.enable_hephaestus && has_jobs),
    ];
    is_of_use.into_iter().filter(|(_, is_of_use)| !is_of_use).map(|(name, _)| name).collect()
}

/// A tool whose arguments have these JSON Schemas.
pub fn describe(name: &'static str, description: &'static str, properties: Value, required: &[&str]) -> ModelTool {
    let mut parameters = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        parameters["required"] = json!(required);
    }
    ModelTool { name, description, parameters }
}

/// An argument that must be there.
pub fn required<'a>(call: &'a ToolCall, key: &str) -> Result<&'a str> {
    call.text(key).ok_or_else(|| problem(format!("the argument '{key}' is missing"), "Give it as a string."))
}

/// The error for an `action` that is not among `known`.
pub fn unknown_action(call: &ToolCall, known: &[&str]) -> anyhow::Error {
    problem(format!("{} has no action '{}'", call.tool, call.operation()), format!("Use one of: {}.", known.join(", ")))
}

/// A tool's argument that is one string or a list of them.
fn strings(call: &ToolCall, key: &str) -> Vec<String> {
    call.args.get(key).map(config::names).unwrap_or_default()
}

/// A tool's argument that is a whole number, however it is spelled.
fn number(call: &ToolCall, key: &str) -> Option<u32> {
    let value = call.args.get(key)?;
    value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), |text| text.trim().parse().ok())
}

pub fn run(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    if let Some(reason) = own_state::objection(call).and_then(|finding| finding.reason(core)) {
        if reason.verdict == Verdict::Block {
            return Err(problem(reason.message, "Tell the owner what you need."));
        }
        if let Err(request) = hook.is_approved(call, &reason)? {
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
        "continuum_recall" => memory::recall(core, call),
        "continuum_memory_review" => memory::review(core, call),
        "continuum_dream" => memory::dream(core),
        "continuum_checkpoint" => checkpoint::run(core, hook, call),
        "continuum_reality" => reality::run(core, hook, call),
        "continuum_evidence" => evidence::run(core, hook, call),
        "continuum_charter" => charter::run(core, hook, call),
        other => bail!("continuum has no tool named '{other}'"),
    }?;
    if let Some(fields) = reply.as_object_mut() {
        fields.entry("ok").or_insert(json!(true));
    }
    Ok(reply)
}
