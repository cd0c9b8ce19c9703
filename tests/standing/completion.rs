//! The completion gate and its receipts.

use std::time::Duration;

use super::*;

const NO_PROOF: &str = "Standing needs a passing check before this task can be marked done. Run standing_proof for \
                        this task in this session, then try again.";

fn is_unproved(owner: &Owner) -> bool {
    completion_refusal(owner).is_some_and(|message| message.starts_with(NO_PROOF))
}

fn proved_worker(settings: Value) -> Owner {
    let owner = worker_with(settings);
    prove_report(&owner);
    assert_eq!(completion_refusal(&owner), None);
    owner
}

#[test]
fn done_takes_a_pass_at_every_level() {
    for level in ["L0", "L3"] {
        let owner = worker_with(json!({}));
        prove(&owner, "file", "report.md", "999");
        prove(&owner, "file", "missing.md", "412");
        set_level(&owner, level);
        assert!(is_unproved(&owner));
        prove_report(&owner);
        assert_eq!(completion_refusal(&owner), None);
    }
}

#[test]
fn a_receipt_is_for_one_card_session_and_profile() {
    let mut owner = proved_worker(json!({"db_path": "~/trust.db"}));
    assert_eq!(refusal(&owner, "kanban_complete", json!({"task_id": CARD})), None);
    for other in [json!("t_other"), json!(7)] {
        assert!(refusal(&owner, "kanban_complete", json!({"task_id": other})).is_some());
    }
    let (env, session) = (owner.env.clone(), owner.session.clone());
    owner.set_env("HERMES_KANBAN_TASK", "t_other");
    assert!(is_unproved(&owner));
    owner.env = env;
    owner.new_session();
    assert!(is_unproved(&owner));
    owner.session = session;
    let config = owner.write("~/.hermes/profiles/other/config.yaml", owner.read("~/.hermes/config.yaml"));
    owner.set_env("HERMES_HOME", config.parent().unwrap());
    assert!(is_unproved(&owner));
}

#[test]
fn a_receipt_ends_with_finalisation_or_a_reset() {
    let owner = proved_worker(json!({}));
    let tell = |name, session: &str| {
        let mut event = owner.event(name, None, Value::Null, json!({}));
        event["session_id"] = json!(session);
        owner.hook(GUARD, &event);
    };
    tell("on_session_end", &owner.session);
    tell("on_session_finalize", "another session");
    assert!(!is_unproved(&owner));
    tell("on_session_finalize", &owner.session);
    assert!(is_unproved(&owner));
    prove_report(&owner);
    assert!(!is_unproved(&owner));
    tell("on_session_reset", "the new session");
    assert!(is_unproved(&owner));
}

#[test]
fn a_new_hermes_process_has_no_receipts() {
    let owner = proved_worker(json!({}));
    owner.write("event.json", owner.before("kanban_complete", json!({})).to_string());
    let output = owner.process("sh").args(["-c", "standing hook < event.json; true"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(NO_PROOF));
}

#[test]
fn where_hooks_are_not_told_the_card_the_first_message_names_it() {
    let mut owner = worker_with(json!({}));
    prove_report(&owner);
    owner.env.remove("HERMES_KANBAN_TASK");
    assert_eq!(completion_refusal(&owner), None);
}

#[test]
fn without_a_session_or_a_card_a_pass_counts_and_completes_nothing() {
    let (mut sessionless, chat) = (worker_with(json!({})), owner_with(json!({})));
    sessionless.session.clear();
    chat.write("report.md", "412");
    for owner in [sessionless, chat] {
        prove_report(&owner);
        assert_eq!(record(&owner), "L1 1 0");
        assert!(refusal(&owner, "kanban_complete", json!({"task_id": CARD})).is_some());
    }
}

#[test]
fn the_owner_can_exempt_a_profile_from_the_proof_alone() {
    for settings in [json!({"exempt_profiles": ["default"]}), json!({"require_proof_on_complete": false})] {
        let owner = owner_with(settings);
        assert_eq!(refusal(&owner, "kanban_complete", json!({"task_id": CARD})), None);
        assert_eq!(owner.shell(GUARD, "make"), "approve");
    }
    assert!(is_unproved(&worker_with(json!({"exempt_profiles": ["Default", "def"]}))));
}

#[test]
fn a_later_failure_voids_only_the_same_proof() {
    let owner = worker_with(json!({"command_allowlist": ["cat report.md"]}));
    assert_eq!(prove(&owner, "command", "cat report.md", "412"), "pass");
    assert_eq!(prove(&owner, "command", "cat report.md", "999"), "fail");
    owner.write("report.md", "nothing");
    assert_eq!(completion_refusal(&owner), None, "a command is not run again");
    assert_eq!(prove(&owner, "command", "cat report.md", "412"), "fail");
    assert!(is_unproved(&owner));
}

#[test]
fn a_receipt_can_expire() {
    let owner = proved_worker(json!({"proof_ttl_minutes": 60}));
    configure(&owner, json!({"proof_ttl_minutes": 0.001}));
    std::thread::sleep(Duration::from_millis(100));
    assert!(completion_refusal(&owner).unwrap().contains("expired"));
}

#[test]
fn a_file_is_checked_again_at_completion() {
    let owner = proved_worker(json!({}));
    owner.write("report.md", "A new heading\nTotal orders: 412\n");
    assert_eq!(completion_refusal(&owner), None);
    owner.write("report.md", "Total orders: 500\n");
    assert!(completion_refusal(&owner).unwrap().contains("`~/project/report.md` no longer matches"));
    assert_eq!(prove(&owner, "file", "report.md", "500"), "pass");
    assert_eq!(completion_refusal(&owner), None);

    let empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    let file = owner.write("deep/down/empty", "");
    assert_eq!(prove(&owner, "file", "deep/down/empty", empty), "pass");
    assert_eq!(completion_refusal(&owner), None);
    owner.write("deep/down/empty", "no more");
    assert!(completion_refusal(&owner).unwrap().contains("no longer matches"));
    std::fs::remove_file(file).unwrap();
    assert!(completion_refusal(&owner).unwrap().contains("gone"));
    assert_eq!(record(&owner), "L1 3 0");
}

#[test]
fn a_trivial_proof_cannot_stand_in_for_the_required_ones() {
    let required = json!([
        {"kind": "file", "target": "report.md"},
        {"kind": "command", "target": "echo 9 passed", "expect": "9 passed"},
    ]);
    let owner = worker_with(json!({"required_proofs": {"default": required}, "command_allowlist": ["echo 9 passed"]}));
    prove_report(&owner);
    assert_eq!(prove(&owner, "command", "echo 9 passed", "9"), "pass");
    let message = completion_refusal(&owner).unwrap();
    assert!(message.contains(r#""expect":"9 passed""#) && !message.contains("report.md"), "{message}");
    assert_eq!(prove(&owner, "command", json!(["echo", "9", "passed"]), "9 passed"), "pass");
    assert_eq!(completion_refusal(&owner), None);
    proved_worker(json!({"required_proofs": {"reviewer": required}}));
}

#[test]
fn a_worker_that_could_never_prove_anything_is_told_to_block_its_card() {
    for settings in [json!({"workspace": ""}), json!({"required_proofs": [{"kind": "command", "target": "unlisted"}]})]
    {
        let mut owner = worker_with(settings);
        assert!(completion_refusal(&owner).unwrap().contains("kanban_block"));
        assert!(owner.run(GUARD, &["doctor"]).stdout.contains("no card can ever be marked done"));
        owner.new_session();
        assert!(owner.say(GUARD, "Go on.")["context"].as_str().unwrap().contains("cannot be marked done"));
    }
}

#[test]
fn a_listed_artifact_must_exist() {
    let mut owner = proved_worker(json!({}));
    let real = json!({"artifacts": ["report.md", "https://example.com/a.pdf"], "metadata": {"artifacts": ["PR #12"]}});
    assert_eq!(refusal(&owner, "kanban_complete", real), None);
    for args in [json!({"artifacts": "chart.png"}), json!({"metadata": {"artifacts": ["report.md", "chart.png"]}})] {
        assert!(refusal(&owner, "kanban_complete", args).unwrap().contains("chart.png, which does not exist"));
    }
    owner.set_env("TERMINAL_ENV", "docker");
    assert_eq!(refusal(&owner, "kanban_complete", json!({"artifacts": ["/workspace/chart.png"]})), None);
}

#[test]
fn a_damaged_ledger_blocks_completion_and_nothing_else() {
    let owner = proved_worker(json!({}));
    for part in ["", "-wal"] {
        owner.write(&format!("~/.hermes/guards/standing.db{part}"), "not a database".repeat(500));
    }
    assert!(completion_refusal(&owner).unwrap().contains("standing doctor"));
    assert_eq!(prove(&owner, "file", "report.md", "412"), "unavailable");
    assert_eq!(owner.shell(GUARD, "make"), "pass");
    assert_eq!(owner.answer(GUARD, "kanban_block", json!({"reason": "stuck"})), "pass");
    assert!(owner.failures().contains("standing"));
}

#[test]
fn an_unreadable_event_is_blocked_only_if_it_may_complete_a_card() {
    let owner = Owner::new();
    let cut = |tool| format!(r#"{{"hook_event_name": "pre_tool_call", "tool_name": "{tool}", "tool_inp"#);
    assert!(owner.run_with_input(GUARD, &["hook"], cut("kanban_complete")).stdout.contains("block"));
    assert_eq!(owner.run_with_input(GUARD, &["hook"], cut("write_file")).stdout, "");
}
