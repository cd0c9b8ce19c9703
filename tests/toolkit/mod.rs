//! What all the guards share, and the five of them together.

mod alerts;
mod allowances;
mod answering;
mod catalogue;
mod chat;
mod concurrency;
mod events;
mod faults;
mod first_week;
mod from_a_phone;
mod front_door;
mod frozen;
mod frozen_home;
mod in_hermes;
mod installing;
mod layers;
mod layouts;
mod learning;
mod limits;
mod lost_state;
mod machines;
mod macos;
mod manual;
mod messages;
mod one_idea;
mod one_reading;
mod options;
mod ownership;
mod requests;
mod roads;
mod sessions;
mod setup;
mod stakes;
mod voice;

use serde_json::{Value, json};

use crate::support::Owner;

pub const GUARDS: [&str; 5] = ["promise", "standing", "witness", "continuum", "safehouse"];

/// An owner with a rule that blocks changes to `~/Photos`, and one that asks about changes to `drafts`.
fn careful_owner() -> Owner {
    let owner = Owner::new();
    owner.write("~/Photos/cat.jpg", "cat");
    owner.write("drafts/plan.md", "plan");
    owner.command("promise", &["add", "path", "~/Photos", "they cannot be replaced"]);
    owner.command("promise", &["add", "path", "drafts", "I want to look first", "--ask"]);
    owner
}

fn command(text: &str) -> Value {
    json!({"command": text})
}

fn succeeded() -> Value {
    json!({"output": "", "exit_code": 0, "error": null})
}

/// The action of a directive, or "pass".
fn action(directive: &Value) -> &str {
    directive["action"].as_str().unwrap_or("pass")
}

fn waiting(owner: &Owner) -> Vec<Value> {
    owner.query("promise", &["requests"]).as_array().unwrap().clone()
}
