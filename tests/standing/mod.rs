//! `standing`, driven as an owner and as Hermes would.

mod card_lines;
mod claims;
mod command_proofs;
mod commands;
mod completion;
mod evidence;
mod file_proofs;
mod gate;
mod http_proofs;
mod in_hermes;
mod proof_of_work;
mod record;
mod settings;
mod shell;
mod slips;
mod stories;

use serde_json::{Value, json};

use crate::support::Owner;

const GUARD: &str = "standing";
const CARD: &str = "t_0000beef";

/// Replaces the settings. The project is the workspace unless they say otherwise.
fn configure(owner: &Owner, mut settings: Value) {
    settings.as_object_mut().unwrap().entry("workspace").or_insert(json!(owner.cwd));
    owner.configure("hermes-standing", settings);
}

fn owner_with(settings: Value) -> Owner {
    let owner = Owner::new();
    configure(&owner, settings);
    owner
}

/// A session that Hermes' dispatcher opened for a card, with a report to prove.
fn worker_with(settings: Value) -> Owner {
    let mut owner = owner_with(settings);
    owner.set_env("HERMES_KANBAN_TASK", CARD);
    owner.set_env("HERMES_KANBAN_WORKSPACE", owner.cwd.clone());
    owner.write("report.md", "Total orders: 412\n");
    owner.say(GUARD, &format!("work kanban task {CARD}"));
    owner
}

/// The settings with those of `setup`'s that concern cards.
fn starters(mut settings: Value) -> Value {
    for key in ["proof_of_work", "claims_need_evidence", "forgive_slips", "manage_cards"] {
        settings[key] = json!(true);
    }
    settings["seed"] = json!({"default": "L2"});
    settings
}

fn starter_worker(settings: Value) -> Owner {
    worker_with(starters(settings))
}

/// The worker writes a file with its tool.
fn write_file(owner: &Owner, path: &str, content: &str) {
    let before = owner.before("write_file", json!({"path": path, "content": content}));
    owner.hook(GUARD, &before);
    owner.write(path, content);
    owner.hook(GUARD, &Owner::after(&before, "ok", &json!({"bytes_written": content.len()})));
}

/// Tells of a command that ran. Nothing is executed.
fn run(owner: &Owner, command: &str, output: &str, code: i64) {
    owner.ran(GUARD, "terminal", json!({"command": command}), json!({"output": output, "exit_code": code}));
}

/// Why a completion with this summary is blocked. Empty if it passes.
fn objection(owner: &Owner, summary: &str) -> String {
    refusal(owner, "kanban_complete", json!({"summary": summary})).unwrap_or_default()
}

fn set_level(owner: &Owner, level: &str) {
    owner.command(GUARD, &["set", "default", level]);
}

fn proof(owner: &Owner, kind: &str, target: impl Into<Value>, expect: &str) -> Value {
    owner.tool(GUARD, "standing_proof", json!({"kind": kind, "target": target.into(), "expect": expect}))
}

/// "pass", "fail" or "unavailable".
fn prove(owner: &Owner, kind: &str, target: impl Into<Value>, expect: &str) -> String {
    proof(owner, kind, target, expect)["result"].as_str().unwrap().to_owned()
}

fn prove_report(owner: &Owner) {
    assert_eq!(prove(owner, "file", "report.md", "412"), "pass");
}

/// A profile's level, passes in the window and failures, as "L1 2 0".
fn record_of(owner: &Owner, name: &str) -> String {
    let list = owner.query(GUARD, &["list"]);
    let actor = list.as_array().unwrap().iter().find(|actor| actor["name"] == name).unwrap();
    format!("{} {} {}", actor["level"].as_str().unwrap(), actor["passes_window"], actor["fails_total"])
}

fn record(owner: &Owner) -> String {
    record_of(owner, "default")
}

/// Why a call is blocked, or nothing if it passes.
fn refusal(owner: &Owner, tool: &str, args: Value) -> Option<String> {
    let directive = owner.hook(GUARD, &owner.before(tool, args));
    assert_ne!(directive["action"], "approve", "{directive}");
    directive["message"].as_str().map(str::to_owned)
}

fn completion_refusal(owner: &Owner) -> Option<String> {
    refusal(owner, "kanban_complete", json!({"summary": "Written."}))
}

/// The lowest level at which a call passes, every lower one having asked. The profile is left at that level.
fn level_needed(owner: &Owner, tool: &str, args: Value) -> &'static str {
    let passes = |level: &&str| {
        set_level(owner, level);
        let answer = owner.answer(GUARD, tool, args.clone());
        assert_ne!(answer, "block", "{tool} {args} at {level}");
        answer == "pass"
    };
    ["L0", "L1", "L2", "L3"].into_iter().find(passes).unwrap_or("none")
}
