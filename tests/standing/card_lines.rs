//! The comments that the bridge is given for a card, and the note for the model.

use super::http_proofs::Server;
use super::*;

fn comments(owner: &Owner, tool: &str, args: Value, result: Value) -> Value {
    let event = owner.event("transform_tool_result", Some(tool), args, json!({"result": result.to_string()}));
    owner.pipe(GUARD, &["bridge"], &event)["comments"].take()
}

#[test]
fn a_completion_gets_one_line_that_shows_no_more_than_the_host() {
    let url = format!("{}/private/path?key=1", Server::start().origin);
    let owner = worker_with(json!({"default_level": "L2", "http_proof_targets": [url]}));
    let complete = |result| comments(&owner, "kanban_complete", json!({"board": "shop"}), result);
    assert_eq!(complete(json!({"ok": true})), json!([]), "there is no receipt");
    prove_report(&owner);
    assert_eq!(prove(&owner, "http", url, "ready"), "pass");
    assert_eq!(complete(json!({"error": "not yours"})), json!([]));
    let body = "Standing: default L2 · check passed (http 127.0.0.1) · 2 passes this window / 0 fails all time.";
    assert_eq!(complete(json!({"ok": true})), json!([{"task_id": CARD, "body": body, "board": "shop"}]));
    assert_eq!(complete(json!({"ok": true})), json!([]));
}

#[test]
fn only_a_failure_that_lowers_the_level_gets_a_line() {
    let owner = worker_with(json!({}));
    let after = |target| comments(&owner, "standing_proof", json!({}), proof(&owner, "file", target, "999"));
    assert_eq!(after("missing.md"), json!([]));
    assert_eq!(after("report.md"), json!([{"task_id": CARD, "body": "Standing: default L1 -> L0 · a check failed."}]));
    assert_eq!(after("report.md"), json!([]));
}

#[test]
fn the_lines_can_be_switched_off_without_the_proof() {
    let owner = worker_with(json!({"card_line": false}));
    prove(&owner, "file", "report.md", "999");
    assert!(completion_refusal(&owner).is_some());
    prove_report(&owner);
    assert_eq!(comments(&owner, "kanban_complete", json!({}), json!({"ok": true})), json!([]));
}

#[test]
fn the_model_is_told_its_level_once_and_again_when_it_changes() {
    let mut owner = owner_with(json!({}));
    let note = |owner: &Owner, message| owner.say(GUARD, message)["context"].as_str().unwrap_or_default().to_owned();
    assert!(note(&owner, "Hello.").starts_with("Standing: default is at L1 (draft)."));
    assert_eq!(note(&owner, "More."), "");
    set_level(&owner, "L2");
    assert!(note(&owner, "More.").contains("L2"));
    owner.new_session();
    let for_worker = note(&owner, "work kanban task t_1");
    assert!(for_worker.contains("standing_proof") && for_worker.len() < 400, "{for_worker}");
}
