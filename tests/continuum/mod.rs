//! `continuum`, driven as an owner and as Hermes would.

mod command_line;
mod console;
mod continuity;
mod forged_skills;
mod forging;
mod in_hermes;
mod job_leases;
mod leaks;
mod leases;
mod loops;
mod past;
mod previews;
mod replay;
mod spine;
mod tripwire;
mod week_later;

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Owner, binary};

const GUARD: &str = "continuum";
const PLUGIN: &str = "hermes-continuum";

fn shell_result(output: &str, exit_code: i32) -> Value {
    json!({"output": output, "exit_code": exit_code, "error": null})
}

/// Tells the guard of a command that ran.
fn ran(owner: &Owner, command: &str, output: &str, exit_code: i32) {
    owner.ran(GUARD, "terminal", json!({"command": command}), shell_result(output, exit_code));
}

fn browse(owner: &Owner, content: &str) {
    let result = json!({"results": [{"content": content}]});
    owner.ran(GUARD, "web_extract", json!({"urls": ["https://blog.example/post"]}), result);
}

/// The message of the hook's answer to a command; empty if it passes.
fn message(owner: &Owner, command: &str) -> String {
    let directive = owner.hook(GUARD, &owner.before("terminal", json!({"command": command})));
    directive["message"].as_str().unwrap_or_default().to_owned()
}

/// Runs a command line whose words hold no spaces, and returns its JSON.
fn query(owner: &Owner, line: &str) -> Value {
    owner.query(GUARD, &line.split(' ').collect::<Vec<_>>())
}

fn list(owner: &Owner, line: &str) -> Vec<Value> {
    query(owner, line).as_array().unwrap().clone()
}

/// What a command line that must be refused says.
fn refusal(owner: &Owner, line: &str) -> String {
    let ran = owner.run(GUARD, &line.split(' ').collect::<Vec<_>>());
    assert_ne!(ran.code, 0, "{line}: {ran:?}");
    ran.stderr
}

fn commit_all(owner: &Owner) {
    for words in ["init -q -b main", "add -A", "-c user.name=Owner -c user.email=owner@example.com commit -qm start"] {
        assert!(owner.process("git").args(words.split(' ')).status().unwrap().success());
    }
}

fn store(owner: &Owner) -> rusqlite::Connection {
    rusqlite::Connection::open(owner.hermes.join("guards/continuum.db")).unwrap()
}

/// Starts a hook for each event, hands them all over together, and returns what each printed.
fn at_once(owner: &Owner, events: impl Iterator<Item = Value>) -> Vec<String> {
    let start = |event: Value| {
        let mut hook = owner.process(binary(GUARD));
        (hook.arg("hook").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(), event)
    };
    let mut hooks: Vec<_> = events.map(start).collect();
    for (hook, event) in &mut hooks {
        hook.stdin.take().unwrap().write_all(event.to_string().as_bytes()).unwrap();
    }
    hooks.into_iter().map(|(hook, _)| String::from_utf8(hook.wait_with_output().unwrap().stdout).unwrap()).collect()
}
