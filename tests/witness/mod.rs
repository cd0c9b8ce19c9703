//! `witness`, driven as Hermes, an owner and a CI job drive it.

mod ci;
#[cfg(target_os = "linux")]
mod ci_jobs;
mod consent;
mod grades;
mod hermes;
mod ledger;
mod outcomes;
mod outside;
mod quarantine;
mod texts;
mod usage;
mod variants;

use serde_json::{Value, json};

use crate::support::Owner;

const GUARD: &str = "witness";

fn skill_text(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: A skill\n---\n\n{body}\n")
}

fn skill_path(name: &str) -> String {
    format!("~/.hermes/skills/{name}/SKILL.md")
}

fn shell(owner: &Owner, command: &str, output: &str, exit_code: i32) {
    owner.ran(GUARD, "terminal", json!({"command": command}), json!({"output": output, "exit_code": exit_code}));
}

/// A call whose effect on the disk happens between its two events.
fn during(owner: &Owner, tool: &str, args: Value, effect: impl FnOnce()) {
    let before = owner.before(tool, args);
    owner.hook(GUARD, &before);
    effect();
    let result = if tool == "terminal" { json!({"output": "", "exit_code": 0}) } else { json!({"success": true}) };
    owner.hook(GUARD, &Owner::after(&before, "ok", &result));
    assert_eq!(owner.failures(), "");
}

fn save(owner: &Owner, action: &str, name: &str, body: &str) {
    let content = skill_text(name, body);
    during(owner, "skill_manage", json!({"action": action, "name": name, "content": content}), || {
        owner.write(&skill_path(name), &content);
    });
}

fn end_turn(owner: &Owner) {
    owner.hook(GUARD, &owner.event("on_session_end", None, Value::Null, json!({"completed": true})));
}

/// "D quarantined".
fn standing(owner: &Owner, name: &str) -> String {
    let shown = owner.query(GUARD, &["show", name]);
    format!("{} {}", shown["grade"].as_str().unwrap(), shown["state"].as_str().unwrap())
}

/// A session as `hermes sessions export` writes it, from messages and `(tool, arguments, result)` triples.
fn exported(id: &str, steps: &[Value]) -> Value {
    let messages = steps.iter().enumerate().flat_map(|(index, step)| match step.as_array() {
        None => vec![json!({"role": "user", "content": step})],
        Some(call) => {
            let (id, function) = (format!("call_{index}"), json!({"name": call[0], "arguments": call[1].to_string()}));
            let result = call[2].as_str().map_or_else(|| call[2].to_string(), str::to_owned);
            vec![
                json!({"role": "assistant", "content": "", "tool_calls": [{"id": id, "function": function}]}),
                json!({"role": "tool", "tool_call_id": id, "content": result}),
            ]
        }
    });
    json!({"id": id, "source": "cli", "cwd": "/home/owner/project", "messages": messages.collect::<Vec<_>>()})
}

fn creation(name: &str, content: &str) -> Value {
    json!(["skill_manage", {"action": "create", "name": name, "content": content}, {"success": true}])
}
