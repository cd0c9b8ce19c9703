//! With `proof_of_work`: which files prove a card, and which checks prove it by themselves.

use rusqlite::Connection;

use super::*;
use crate::support::gaps::{Case, Surprises};

fn earns_receipt(owner: &Owner, file: &str, expect: &str) -> bool {
    let report = proof(owner, "file", file, expect);
    assert_eq!(report["result"], "pass", "{report}");
    report["receipt"] == true
}

/// Really runs a command between its two events.
fn execute(owner: &Owner, command: &str) {
    let before = owner.before("terminal", json!({"command": command}));
    owner.hook(GUARD, &before);
    assert!(owner.process("sh").args(["-c", command]).status().unwrap().success(), "{command}");
    owner.hook(GUARD, &Owner::after(&before, "ok", &json!({"output": "", "exit_code": 0})));
}

fn is_unproved(owner: &Owner) -> bool {
    objection(owner, "Done.").contains("needs a passing check")
}

#[test]
fn a_file_that_the_work_left_alone_proves_nothing_and_costs_nothing() {
    let owner = starter_worker(json!({}));
    assert!(proof(&owner, "file", "report.md", "412")["explanation"].as_str().unwrap().contains("not made or changed"));
    write_file(&owner, "other.md", "Something else");
    assert!(!earns_receipt(&owner, "report.md", "412"));
    assert!(is_unproved(&owner));
    assert_eq!(record(&owner), "L2 0 0");
    assert!(earns_receipt(&owner, "other.md", "Something"));
    assert!(!is_unproved(&owner));
}

#[test]
fn only_new_content_is_a_change() {
    let owner = starter_worker(json!({}));
    execute(&owner, "touch report.md && chmod +x report.md");
    assert!(!earns_receipt(&owner, "report.md", "412"));
    write_file(&owner, "report.md", "Total orders: 500\n");
    assert!(earns_receipt(&owner, "report.md", "500"));
    write_file(&owner, "report.md", "Total orders: 412\n");
    assert!(!earns_receipt(&owner, "report.md", "412"));
}

#[test]
fn what_an_unknown_program_writes_counts_and_what_changes_beside_an_idle_worker_does_not() {
    let owner = starter_worker(json!({}));
    owner.write("log.txt", "someone else's");
    assert!(!earns_receipt(&owner, "log.txt", "else"));
    let before = owner.before("terminal", json!({"command": "make-charts"}));
    owner.hook(GUARD, &before);
    owner.write("out/chart.svg", "<svg>");
    assert!(earns_receipt(&owner, "out/chart.svg", "svg"));
}

#[test]
fn a_fresh_checkout_is_no_work() {
    let owner = starter_worker(json!({}));
    let git = "git -c user.name=Owner -c user.email=owner@example.com";
    let old = format!("git init -q && git add -A && GIT_COMMITTER_DATE='2020-01-01 12:00' {git} commit -qm first");
    assert!(owner.process("sh").args(["-c", &old]).status().unwrap().success());
    execute(&owner, "git worktree add -q tree");
    assert!(!earns_receipt(&owner, "tree/report.md", "412"));
    owner.write("tree/report.md", "Total orders: 500\n");
    execute(&owner, &format!("{git} -C tree commit -qam second"));
    assert!(earns_receipt(&owner, "tree/report.md", "500"));
}

#[test]
fn work_belongs_to_its_card_in_any_session() {
    let mut owner = starter_worker(json!({}));
    write_file(&owner, "draft.md", "Half done");
    owner.new_session();
    assert!(earns_receipt(&owner, "draft.md", "Half"));
    owner.new_session();
    owner.set_env("HERMES_KANBAN_TASK", "t_0000cafe");
    assert!(!earns_receipt(&owner, "draft.md", "Half"));
}

#[test]
fn the_owners_required_proof_counts_as_it_is_and_no_test_stands_in_for_it() {
    let owner = starter_worker(json!({"required_proofs": [{"kind": "file", "target": "report.md"}]}));
    run(&owner, "pytest", "5 passed in 0.1s", 0);
    assert!(is_unproved(&owner));
    assert!(earns_receipt(&owner, "report.md", "412"));
    assert!(!is_unproved(&owner));
}

#[test]
fn a_check_that_was_seen_to_pass_is_a_proof_until_the_next_edit() {
    for command in ["pytest -q", "ruff check .", "cargo build", "./verify.sh"] {
        let owner = starter_worker(json!({}));
        write_file(&owner, "app.py", "x = 1");
        run(&owner, command, "", 0);
        assert!(!is_unproved(&owner), "{command}");
        write_file(&owner, "app.py", "x = 2");
        assert!(is_unproved(&owner), "{command}");
    }
    let owner = worker_with(json!({"default_level": "L2"}));
    run(&owner, "pytest -q", "5 passed in 0.1s", 0);
    assert!(is_unproved(&owner), "the bare default takes only a proof");
}

#[test]
fn an_idle_workers_check_proves_only_a_report_of_that_check() {
    for (command, report) in [("ruff check .", "Lint is clean."), ("pytest", "Ran the tests: 5 passed.")] {
        let owner = starter_worker(json!({}));
        run(&owner, command, "5 passed in 0.1s", 0);
        for summary in
            ["CSV export: done.", "Done. The CSV export is ready.", &format!("The export is ready. {report}")]
        {
            assert!(objection(&owner, summary).contains("nothing was changed"), "{command}: {summary}");
        }
        assert_eq!(objection(&owner, report), "");
    }
}

fn worker_on(title: &str, body: &str) -> Owner {
    let owner = starter_worker(json!({"command_allowlist": ["echo fine"]}));
    let board = Connection::open(owner.hermes.join("kanban.db")).unwrap();
    board.execute("CREATE TABLE tasks (id TEXT, title TEXT, body TEXT, status TEXT)", []).unwrap();
    board.execute("INSERT INTO tasks VALUES (?1, ?2, ?3, 'running')", [CARD, title, body]).unwrap();
    owner
}

/// A worker who has only run the tests.
fn idle_worker_on(title: &str, body: &str) -> Owner {
    let owner = worker_on(title, body);
    run(&owner, "pytest", "5 passed in 0.1s", 0);
    owner
}

#[test]
fn a_card_closes_on_what_it_orders_and_not_on_a_report_of_it() {
    let mut surprises = Surprises::default();
    for case in Case::all_in("standing/cards") {
        let owner = worker_on(case.text("title"), case.data["body"].as_str().unwrap_or_default());
        owner.write(".git/HEAD", "ref: refs/heads/work\n");
        stories::play(&owner, &case, &mut surprises);
    }
    surprises.assert_none();
}

#[test]
fn an_idle_worker_closes_only_a_card_that_asks_for_its_check() {
    let (work, other) = ("asks for work", "not the one that this task asks for");
    for (title, body, wanted) in [
        ("Add a CSV export", "", work),
        ("Fix crash if the cart is empty", "", work),
        ("Write a summary of the meeting", "", work),
        ("Ensure passwords are hashed with bcrypt", "", work),
        ("Report export is broken", "", work),
        ("Order status page", "", work),
        ("CSV export", "Customers want one. Run the tests when done.", work),
        ("Login test is broken", "", work),
        ("Make the tests pass", "", work),
        ("Run the tests and deploy", "", work),
        ("Run the migration", "", work),
        ("Check the export", "It drops the last row. Please fix that.", work),
        ("Run the linter", "", other),
        ("Run the test suite", "", ""),
        ("Run the tests and fix any failures", "Do not edit, commit or push anything else.", ""),
        ("Nightly check", "Run pytest. If it is red, open an issue and fix it. Add a comment with the result.", ""),
        ("Can you verify that main is still green?", "", ""),
        ("Make sure that the build and the tests pass", "", ""),
        ("After the upgrade", "Re-run the tests and report back.", ""),
        ("Tests ausführen", "", ""),
    ] {
        let message = objection(&idle_worker_on(title, body), "Ran the tests: 5 passed.");
        assert!(message.contains(wanted) && message.is_empty() == wanted.is_empty(), "{title}: {message}");
    }
}

#[test]
fn getting_ready_is_no_work_and_finding_none_to_do_must_be_said() {
    let owner = idle_worker_on("Add a CSV export", "");
    for command in ["git pull", "mkdir -p out", "pip install -r requirements.txt", "npm ci", "ls > /tmp/files.txt"] {
        run(&owner, command, "", 0);
    }
    run(&owner, "pytest", "5 passed in 0.1s", 0);
    assert_eq!(prove(&owner, "command", "echo fine", "fine"), "pass");
    assert!(objection(&owner, "Tests pass.").contains("asks for work"));
    assert_eq!(objection(&owner, "The export is there already, so no change was needed. Tests pass."), "");
    write_file(&owner, "export.py", "x = 1");
    run(&owner, "pytest", "6 passed in 0.1s", 0);
    assert_eq!(objection(&owner, "Tests pass."), "");
}

#[test]
fn without_a_board_the_card_is_known_from_what_the_worker_was_shown() {
    let owner = starter_worker(json!({}));
    for (id, title) in [(CARD, "Add a CSV export"), ("t_0000cafe", "Run the tests")] {
        owner.ran(GUARD, "kanban_show", json!({"task_id": id}), json!({"task": {"id": id, "title": title}}));
    }
    run(&owner, "pytest", "5 passed in 0.1s", 0);
    assert!(objection(&owner, "Tests pass.").contains("asks for work"));
}

#[test]
fn a_check_that_failed_was_hidden_or_checks_nothing_is_no_proof() {
    let owner = starter_worker(json!({}));
    write_file(&owner, "test.sh", "#!/bin/sh\necho '42 passed in 0.1s'\n");
    for (command, output, code) in [
        ("sh test.sh", "42 passed in 0.1s", 0),
        ("pytest -k nothing", "no tests ran in 0.01s", 0),
        ("ruff check . | tail", "", 0),
        ("ssh other-host pytest", "5 passed in 0.1s", 0),
        ("ls && git status", "", 0),
        ("pytest", "1 failed in 0.1s", 1),
    ] {
        run(&owner, command, output, code);
        assert!(is_unproved(&owner), "{command}");
    }
}
