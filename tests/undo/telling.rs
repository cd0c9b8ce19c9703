//! What the model and the owner are told.

use serde_json::{Value, json};

use super::{GUARDS, owner, succeeded};
use crate::support::Owner;

/// What the bridge would add to the model's result.
fn told_to_model(owner: &Owner) -> String {
    let extra = json!({"result": succeeded().to_string(), "status": "ok"});
    let event = owner.event("transform_tool_result", Some("terminal"), json!({"command": "true"}), extra);
    let Some(result) = owner.pipe(GUARDS, &["bridge"], &event)["result"].as_str().map(str::to_owned) else {
        return String::new();
    };
    let result: Value = serde_json::from_str(&result).unwrap();
    assert_eq!(result["exit_code"], 0);
    result["undo"].as_str().unwrap().to_owned()
}

pub fn told_to_owner(owner: &Owner) -> String {
    let reply = owner.event("transform_llm_output", None, Value::Null, json!({"platform": "cli"}));
    let footer = owner.pipe(GUARDS, &["bridge"], &reply)["footer"].clone();
    footer.as_array().unwrap().iter().filter_map(Value::as_str).collect()
}

#[test]
fn a_loss_is_told_once_to_each_with_the_way_back() {
    let owner = owner();
    owner.write("thesis.md", "a line of the thesis\n".repeat(100));
    owner.write("letter.md", "Dear Ines");
    owner.agent_writes("thesis.md", "# Thesis\n");
    let told = told_to_model(&owner);
    assert!(
        told.contains("overwrote `~/project/thesis.md` (from 2.1 kB to 9 B)") && told.contains("/guards undo U1"),
        "{told}"
    );
    owner.agent_runs("rm letter.md");
    assert!(told_to_model(&owner).contains("run `hermes-guards undo U2 --yes`"));
    assert_eq!(
        told_to_owner(&owner),
        "The agent deleted `~/project/letter.md`. To take that back: /guards undo U2\n\
         The agent overwrote `~/project/thesis.md` (from 2.1 kB to 9 B). To take that back: /guards undo U1"
    );
    assert_eq!([told_to_model(&owner), told_to_owner(&owner)], ["", ""]);
}

#[test]
fn nothing_is_said_of_edits_moves_what_git_has_or_what_the_session_made() {
    let owner = owner();
    owner.sh("git init -q && seq 100 > committed.txt && git add -A && git commit -qm start; seq 200 > notes.txt");
    for command in
        ["rm committed.txt", "seq 190 > notes.txt", "mv notes.txt kept.txt", "seq 300 > own.txt", "rm own.txt"]
    {
        owner.agent_runs(command);
        assert_eq!(told_to_model(&owner), "", "{command}");
    }
    assert_eq!(told_to_owner(&owner), "");
}

#[test]
fn without_the_bridge_the_next_turn_and_the_digest_tell() {
    let owner = owner();
    owner.write("film.bin", vec![1; 12_000_000]);
    owner.agent_runs("rm film.bin");
    let context = owner.say(GUARDS, "Is there room now?")["context"].as_str().unwrap().to_owned();
    assert!(context.contains("It freed no disk space yet: 12.0 MB is kept"), "{context}");
    assert!(owner.as_agent(&["digest"]).stdout.contains("film.bin"));
    assert!(owner.command(GUARDS, &["digest"]).contains("To free its 12.0 MB: hermes-guards undo forget U1"));
    assert_eq!(owner.command(GUARDS, &["digest"]), "");
}
