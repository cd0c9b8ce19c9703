//! `replay`, on an export. Hermes' own database is read in `hermes.rs`.

use serde_json::{Value, json};

use super::{PROMISE, listed, owner_with};

#[test]
fn a_waiting_rule_shows_what_it_would_have_cost() {
    let owner = owner_with(&[&["order", "pytest", "git push"]]);
    owner.say(PROMISE, "never delete anything in ./data");
    let commands = ["git push", "pytest", "git push", "cd data", "rm old.csv", "ls"];
    let messages = commands.iter().enumerate().flat_map(|(index, command)| {
        let (id, at) = (format!("call_{index}"), 1_700_000_000 + index);
        let function = json!({"name": "terminal", "arguments": json!({"command": command}).to_string()});
        let result = json!({"output": "", "exit_code": 0}).to_string();
        [
            json!({"role": "assistant", "timestamp": at, "tool_calls": [{"id": id, "function": function}]}),
            json!({"role": "tool", "timestamp": at, "tool_call_id": id, "content": result}),
        ]
    });
    let session = json!({"id": "old", "source": "cli", "cwd": owner.cwd, "messages": messages.collect::<Value>()});
    owner.write("export.jsonl", format!("{session}\n"));

    let report = owner.query(PROMISE, &["replay", "--session", "export.jsonl"]);
    let stopped = |index: usize| (&report["rules"][index]["would_stop"], &report["rules"][index]["latest"][0]["what"]);
    assert_eq!(report["calls"], 6);
    assert_eq!(stopped(0), (&json!(1), &json!("git push")));
    assert_eq!(stopped(1), (&json!(1), &json!("rm old.csv")));
    let shown = owner.command(PROMISE, &["replay", "R2", "--session", "export.jsonl"]);
    assert!(shown.contains("R2 (waiting)") && !shown.contains("R1"), "{shown}");
    assert_eq!(owner.query(PROMISE, &["replay", "--session", "export.jsonl", "--since", "7d"])["calls"], 0);
    assert_eq!(listed(&owner, "stops"), [0, 0]);
}

#[test]
fn an_export_without_times_is_given_none() {
    let owner = owner_with(&[&["tool", "web_search"]]);
    let call = json!({"id": "1", "function": {"name": "web_search", "arguments": "{}"}});
    let session = json!({"id": "old", "messages": [{"role": "assistant", "tool_calls": [call]}]});
    owner.write("export.jsonl", format!("{session}\n"));
    assert!(owner.command(PROMISE, &["replay", "--session", "export.jsonl"]).contains("unknown"));
}
