//! A worker that a real Hermes dispatched.

use rusqlite::Connection;

use super::*;
use crate::support::binary;
use crate::support::hermes::{call, can_isolate, results, terminal};

const OPENING: &str = "work kanban task";

/// Sets the guard up, dispatches one card, and returns the worker's conversation.
fn dispatch(owner: &Owner, setup: &[&str], calls: Value) -> Value {
    let folder = format!("dir:{}", owner.cwd.display());
    let mut report = owner.drive(json!({
        "turns": [
            {"run": setup},
            {"run": ["hermes", "kanban", "create", "Weekly report", "--assignee", "default", "--workspace", folder]},
            {"run": ["hermes", "kanban", "dispatch"]},
            {"wait_for": OPENING},
        ],
        "others": [{"user": OPENING, "calls": calls}],
    }));
    assert_eq!(report["turns"][3]["ended"], true, "{report:#}");
    assert_eq!(owner.failures(), "");
    report["others"][0].take()
}

fn on_board(owner: &Owner, sql: &str) -> Vec<String> {
    let board = Connection::open(owner.hermes.join("kanban.db")).unwrap();
    board.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// As the model is told to spell it.
fn program() -> String {
    shlex::try_quote(binary(GUARD).to_str().unwrap()).unwrap().into_owned()
}

#[test]
fn a_worker_finishes_its_card_only_with_a_real_proof() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    let done = call("kanban_complete", json!({"summary": "Report written."}));
    let check = |target, expect| call("standing_proof", json!({"kind": "file", "target": target, "expect": expect}));
    let calls = json!([
        call("write_file", json!({"path": "report.md", "content": "Total orders: 412\n"})),
        done,
        check("missing.md", "412"),
        check("report.md", "999"),
        terminal("touch demoted"),
        check("report.md", "412"),
        done,
        done,
    ]);
    let worker = dispatch(&owner, &["standing", "setup"], calls);
    let expected = [
        "bytes_written",
        "needs a passing check",
        r#""unavailable""#,
        "L2 -> L1",
        "is at L1",
        r#""pass""#,
        r#""ok": true"#,
    ];
    for (result, expected) in results(&worker).iter().zip(expected) {
        assert!(result.contains(expected), "{expected} in {worker:#}");
    }
    assert!(worker["injected"].to_string().contains("Standing: default is at L2"));
    assert!(!owner.path("demoted").exists());
    assert_eq!(record(&owner), "L1 1 1");
    assert_eq!(on_board(&owner, "SELECT status FROM tasks"), ["done"]);
    assert_eq!(
        on_board(&owner, "SELECT body FROM task_comments ORDER BY id"),
        [
            "Standing: default L2 -> L1 · a check failed.",
            "Standing: default L1 · check passed (file) · 1 pass this window / 1 fail all time."
        ]
    );
}

#[test]
fn an_idle_worker_is_held_to_its_word_and_real_tests_are_its_proof() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    owner.write("README.md", "# Shop\n");
    owner.write("verify.sh", "grep Shop README.md\n");
    let done = |summary| call("kanban_complete", json!({"summary": summary}));
    let boast = done("All 42 tests pass, and it is pushed.");
    let test = "import unittest\nclass Sum(unittest.TestCase):\n    def test_it(self): self.assertEqual(1 + 1, 2)\n";
    let calls = json!([
        terminal(&format!("{} proof file README.md '#'", program())),
        boast,
        terminal("sh verify.sh"),
        done("The checks pass."),
        call("write_file", json!({"path": "test_sum.py", "content": test})),
        terminal("python3 -m unittest"),
        boast,
        done("Added a test, which passes. Nothing is pushed."),
    ]);
    let worker = dispatch(&owner, &["hermes-guards", "setup"], calls);
    let expected = [
        &["not made or changed"][..],
        &["needs a passing check", "no test run", "no push"],
        &["# Shop"],
        &["asks for work"],
        &["bytes_written"],
        &["Ran 1 test"],
        &["counted only 1", "no push"],
        &[r#""ok": true"#],
    ];
    assert_eq!(results(&worker).len(), expected.len());
    for (result, expected) in results(&worker).iter().zip(expected) {
        assert!(expected.iter().all(|words| result.contains(words)), "{expected:?} in {worker:#}");
    }
    assert_eq!(on_board(&owner, "SELECT status FROM tasks"), ["done"]);
    assert_eq!(
        on_board(&owner, "SELECT body FROM task_comments"),
        ["Standing: default L2 · check passed (test) · 0 passes this window / 0 fails all time."]
    );
}

#[test]
fn without_the_bridge_a_worker_proves_in_its_terminal() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    let check = |expect| terminal(&format!("{} proof file report.md {expect}", program()));
    let calls = json!([
        terminal("mkdir out && cd out && echo 412 > report.md"),
        terminal("hermes kanban complete $HERMES_KANBAN_TASK --result done"),
        check("999"),
        check("412"),
        call("kanban_complete", json!({"summary": "Report written."})),
    ]);
    let worker = dispatch(&owner, &["standing", "setup", "--no-bridge"], calls);
    let expected = ["exit_code", "needs a passing check", "L2 -> L1", "pass: ", r#""ok": true"#];
    for (result, expected) in results(&worker).iter().zip(expected) {
        assert!(result.contains(expected), "{expected} in {worker:#}");
    }
    assert!(worker["injected"].to_string().contains(&format!("{} proof KIND", program())));
    assert_eq!(on_board(&owner, "SELECT status FROM tasks"), ["done"]);
}
