//! Promotion, demotion, seeds, and what the ledger keeps.

use std::io::Write;
use std::process::Stdio;

use super::*;
use crate::support::binary;

/// Passes proofs of files that no proof has seen yet.
fn earn(owner: &Owner, numbers: std::ops::Range<u32>) {
    for number in numbers {
        owner.write("out.txt", format!("done {number}"));
        assert_eq!(prove(owner, "file", "out.txt", "done"), "pass");
    }
}

#[test]
fn ten_clean_passes_raise_a_level_and_the_ceiling_is_the_owners() {
    let owner = owner_with(json!({"default_level": "L0"}));
    earn(&owner, 0..9);
    assert_eq!(record(&owner), "L0 9 0");
    earn(&owner, 9..10);
    assert_eq!(record(&owner), "L1 0 0");
    earn(&owner, 10..21);
    assert_eq!(record(&owner), "L1 11 0");
    configure(&owner, json!({"max_auto_level": "L2", "promote_after": 2}));
    earn(&owner, 21..25);
    assert_eq!(record(&owner), "L2 3 0");
    configure(&owner, json!({"max_auto_level": "L0", "promote_after": 1}));
    earn(&owner, 25..26);
    assert_eq!(record(&owner), "L2 4 0");
}

#[test]
fn a_failure_lowers_the_level_and_an_unavailable_check_changes_nothing() {
    let owner = worker_with(json!({"default_level": "L2"}));
    let passed = proof(&owner, "file", "report.md", "412");
    assert_eq!(
        (&passed["proof"], &passed["passed"], &passed["record"]["level"]),
        (&json!("P1"), &json!(true), &json!("L2"))
    );
    assert_eq!(prove(&owner, "file", "missing.md", "412"), "unavailable");
    assert_eq!(record(&owner), "L2 1 0");
    for expected in ["L1 0 1", "L0 0 2", "L0 0 3"] {
        assert_eq!(proof(&owner, "file", "report.md", "999")["passed"], false);
        assert_eq!(record(&owner), expected);
    }
    let log = owner.query(GUARD, &["log"]);
    let results: Vec<_> = log.as_array().unwrap().iter().map(|event| &event["result"]).collect();
    assert_eq!(results, ["fail", "fail", "fail", "unavailable", "pass"]);
    assert!(owner.command(GUARD, &["digest"]).contains("default was demoted, L2 -> L1: a check failed"));
}

#[test]
fn a_repeat_on_unchanged_content_earns_a_receipt_and_no_pass() {
    let mut owner = worker_with(json!({}));
    prove_report(&owner);
    owner.new_session();
    assert_eq!(prove(&owner, "file", "./../project/report.md", "412"), "pass");
    assert_eq!((record(&owner), completion_refusal(&owner)), ("L1 1 0".to_owned(), None));
    owner.write("report.md", "Total orders: 412, and rising\n");
    prove_report(&owner);
    assert_eq!(record(&owner), "L1 2 0");
}

#[test]
fn seeds_only_create_and_never_undo_a_demotion() {
    let owner = worker_with(json!({"seed": {"default": "L2", "reviewer": "L0"}}));
    prove(&owner, "file", "report.md", "999");
    configure(&owner, json!({"seed": {"default": "L2", "reviewer": "L2", "late": "L2"}, "default_level": "L0"}));
    owner.say(GUARD, "Again.");
    let records = ["default", "reviewer", "late"].map(|name| record_of(&owner, name));
    assert_eq!(records, ["L1 0 1", "L0 0 0", "L2 0 0"]);
}

#[test]
fn the_first_gated_call_fixes_the_level_and_a_look_before_setup_does_not() {
    let owner = Owner::new();
    assert_eq!(record(&owner), "L1 0 0");
    configure(&owner, json!({"default_level": "L2"}));
    assert_eq!(owner.shell(GUARD, "make"), "pass");
    configure(&owner, json!({"default_level": "L0"}));
    assert_eq!(owner.shell(GUARD, "make"), "pass");
}

#[test]
fn neither_the_result_nor_the_stores_hold_a_target_or_its_content() {
    let owner = worker_with(json!({"command_allowlist": ["cat marzipan.txt"]}));
    owner.write("marzipan.txt", "nougat and praline");
    let reports = [
        proof(&owner, "file", "marzipan.txt", "nougat"),
        proof(&owner, "file", "marzipan.txt", "toffee"),
        proof(&owner, "command", "cat marzipan.txt", "nougat"),
        proof(&owner, "file", "marzipan.missing", "nougat"),
    ];
    owner.command(GUARD, &["set", "default", "L2", "liquorice"]);
    let files = walkdir::WalkDir::new(owner.hermes.join("guards")).into_iter().flatten();
    let stored: Vec<u8> = files.filter_map(|entry| std::fs::read(entry.path()).ok()).flatten().collect();
    let everything = format!("{}{}", String::from_utf8_lossy(&stored), json!(reports));
    for word in ["marzipan", "nougat", "praline", "toffee", "liquorice"] {
        assert!(!everything.contains(word), "{word}");
    }
}

#[test]
fn a_governor_and_its_workers_can_share_a_ledger() {
    let mut owner = owner_with(json!({}));
    let worker_home = owner.hermes.join("profiles/worker");
    let copy_settings =
        |owner: &Owner| owner.write("~/.hermes/profiles/worker/config.yaml", owner.read("~/.hermes/config.yaml"));
    copy_settings(&owner);
    let set = |owner: &Owner| owner.run(GUARD, &["-p", "default", "set", "worker", "L2"]);
    owner.set_env("HERMES_HOME", worker_home);
    assert!(set(&owner).stderr.contains("another ledger"));
    assert_eq!(owner.shell(GUARD, "make"), "approve");
    configure(&owner, json!({"db_path": "~/shared/trust.db"}));
    copy_settings(&owner);
    assert_eq!([record_of(&owner, "worker"), record(&owner)], ["L1 0 0"; 2], "a new ledger takes nothing over");
    assert_eq!(set(&owner).stderr, "");
    assert_eq!(owner.shell(GUARD, "make"), "pass");
}

#[test]
fn sixteen_workers_at_once_make_exact_counters_and_one_promotion() {
    let owner = owner_with(json!({"db_path": "~/shared/trust.db", "default_level": "L0", "max_auto_level": "L2"}));
    let start = |number| {
        let file = owner.write(&format!("{number}.txt"), "done");
        let args = json!({"kind": "file", "target": file, "expect": "done"});
        let mut event = owner.event("tool", Some("standing_proof"), args, json!({}));
        event["session_id"] = json!(format!("session-{number}"));
        let mut command = owner.process(binary(GUARD));
        command.args(["tool", "standing_proof"]).env("HERMES_KANBAN_TASK", format!("t_{number}"));
        (command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap(), event)
    };
    let mut workers: Vec<_> = (0..16).map(start).collect();
    for (worker, event) in &mut workers {
        worker.stdin.take().unwrap().write_all(event.to_string().as_bytes()).unwrap();
    }
    for (mut worker, _) in workers {
        assert!(worker.wait().unwrap().success());
    }
    assert_eq!(record(&owner), "L1 6 0");
    let log = owner.command(GUARD, &["log"]);
    assert_eq!((log.matches("The check passed").count(), log.matches("->").count()), (16, 1), "{log}");
}

#[test]
fn old_events_make_room_but_never_the_owners() {
    let owner = owner_with(json!({"default_level": "L0"}));
    owner.command(GUARD, &["set", "default", "L1"]);
    earn(&owner, 0..1);
    let ledger = rusqlite::Connection::open(owner.home.join(".hermes/guards/standing.db")).unwrap();
    ledger.execute("INSERT INTO events (id, kind) VALUES (100000, 'file')", []).unwrap();
    earn(&owner, 1..3);
    let kept: String = ledger
        .query_row("SELECT group_concat(id) FROM (SELECT id FROM events ORDER BY id)", [], |row| row.get(0))
        .unwrap();
    assert_eq!(kept, "1,100000,100001,100002");
}
