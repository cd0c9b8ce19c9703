//! Memory, reality, evidence, charters and checkpoints.

mod charter;
mod checkpoint;
mod evidence;
mod memory;
mod reality;
mod statements;
mod story;

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Owner;

const GUARD: &str = "continuum";

fn split(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

/// A command line that must succeed, with `--json`.
fn ask(owner: &Owner, line: &str) -> Value {
    owner.query(GUARD, &split(line).iter().map(String::as_str).collect::<Vec<_>>())
}

/// What a command line that must exit 1 complained of.
fn refusal(owner: &Owner, line: &str) -> String {
    let ran = owner.run(GUARD, &split(line).iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(ran.code, 1, "{line}: {ran:?}");
    ran.stderr
}

fn id(record: &Value) -> String {
    record["id"].as_str().unwrap_or_else(|| panic!("no id in {record}")).to_owned()
}

/// One field of every record in a list.
fn column<'a>(records: &'a Value, field: &str) -> Vec<&'a str> {
    records.as_array().unwrap().iter().map(|record| record[field].as_str().unwrap()).collect()
}

/// What the model is told at the start of a turn.
fn context(owner: &Owner, message: &str) -> String {
    owner.say(GUARD, message)["context"].as_str().unwrap_or_default().to_owned()
}

/// What the owner is shown under the reply.
fn footer(owner: &Owner) -> String {
    let reply = owner.event("transform_llm_output", None, Value::Null, json!({"response_text": "Done."}));
    let extras = owner.pipe(GUARD, &["bridge"], &reply);
    extras["footer"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect::<Vec<_>>().join("\n\n")
}

fn git(owner: &Owner, line: &str) {
    let mut git = owner.process("git");
    git.args(["-c", "user.name=a", "-c", "user.email=a@b", "-c", "protocol.file.allow=always"]).args(split(line));
    assert!(git.output().unwrap().status.success(), "{line}");
}

/// States a fact and confirms it.
fn remember(owner: &Owner, statement: &str) -> String {
    owner.say(GUARD, statement);
    id(&ask(owner, &format!("memory confirm {}", id(&ask(owner, "memory list --status candidate")[0]))))
}

fn ran_command(owner: &Owner, command: &str, output: &str, exit_code: i32) {
    owner.ran(GUARD, "terminal", json!({"command": command}), json!({"output": output, "exit_code": exit_code}));
}

/// Calls a tool that must be refused until the owner allows it, and then again.
fn approved(owner: &Owner, tool: &str, args: Value) -> Value {
    let held = owner.tool(GUARD, tool, args.clone());
    assert_eq!(held["ok"], false, "{held}");
    owner.command(GUARD, &["allow", held["request"].as_str().unwrap()]);
    owner.tool(GUARD, tool, args)
}

/// The files below a folder whose bytes hold some text.
fn files_holding(folder: &Path, text: &str) -> Vec<String> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let holds = |path: &Path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).to_lowercase().contains(text);
    files.filter(|file| holds(file.path())).map(|file| file.path().display().to_string()).collect()
}

fn store(owner: &Owner) -> rusqlite::Connection {
    rusqlite::Connection::open(owner.hermes.join("guards/continuum.db")).unwrap()
}

fn events(owner: &Owner, kind: &str) -> u32 {
    store(owner).query_row("SELECT count(*) FROM events WHERE type = ?1", [kind], |row| row.get(0)).unwrap()
}
