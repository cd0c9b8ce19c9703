use super::*;

fn statuses(owner: &Owner) -> String {
    column(&ask(owner, "evidence list"), "status").join(" ")
}

#[test]
fn a_files_receipt_goes_through_its_four_statuses_and_marks_its_memory() {
    let owner = Owner::new();
    let fact = remember(&owner, "Remember that the report is final and signed.");
    owner.write("report.md", "abc");
    let first = ask(&owner, &format!("evidence record-file report.md --fact {fact}"));
    assert!(first["digest"].as_str().unwrap().starts_with("ba7816bf8f01cfea"));
    assert!(refusal(&owner, &format!("evidence confirm {}", id(&first))).contains("--yes"));
    assert_eq!(ask(&owner, &format!("evidence confirm {} --yes", id(&first)))["confirmed"], true);

    owner.write("report.md", "abd");
    assert_eq!(statuses(&owner), "stale");
    assert_eq!(ask(&owner, "recall report")[0]["label"], "confirmed, needs re-verification");
    assert!(refusal(&owner, &format!("evidence confirm {} --yes", id(&first))).contains("stale"));

    ask(&owner, "evidence record-file report.md");
    owner.write("report.md", "abe");
    let last = owner.tool(GUARD, "continuum_evidence", json!({"action": "record", "path": "report.md"}));
    assert_eq!(statuses(&owner), "current superseded stale");
    ask(&owner, &format!("evidence reject {} --yes", id(&last["receipt"])));
    assert_eq!(statuses(&owner), "rejected superseded stale");
    owner.write(".env", "A=1");
    assert!(refusal(&owner, "evidence record-file .env").contains("credentials"));
}

#[test]
fn each_runners_passing_run_leaves_a_receipt() {
    let owner = Owner::new();
    let runs = [
        ("pytest -q | tail -3", "3 passed in 0.02s"),
        ("python3 -m unittest", "Ran 2 tests in 0.001s\n\nOK"),
        ("cargo test", "test result: ok. 4 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s"),
        ("go test ./...", "ok  \texample.com/a\t0.002s"),
        ("npx jest", "Tests:       5 passed, 5 total"),
        ("npx vitest run", " Test Files  1 passed (1)\n      Tests  6 passed (6)"),
        ("mvn test", "[INFO] Results:\n[INFO] Tests run: 7, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS"),
    ];
    for (index, (command, output)) in runs.iter().enumerate() {
        ran_command(&owner, command, output, 0);
        assert_eq!(
            column(&ask(&owner, "evidence list --status current"), "kind"),
            vec!["test"; index + 1],
            "{command}"
        );
    }
    owner.write("code.py", "changed");
    assert_eq!(ask(&owner, "evidence list --status current"), json!([]));
}

#[test]
fn no_receipt_comes_from_a_run_that_proves_nothing() {
    let owner = Owner::new();
    ran_command(&owner, "pytest", "no tests ran in 0.01s", 5);
    ran_command(&owner, "python3 -m unittest", "Ran 0 tests in 0.000s\n\nOK", 0);
    ran_command(&owner, "pytest", "2 skipped in 0.01s", 0);
    ran_command(&owner, "pytest || true", "1 failed, 2 passed in 0.01s", 0);
    ran_command(&owner, "echo '3 passed in 0.01s'", "3 passed in 0.01s", 0);
    ran_command(&owner, "pytest && echo x > code.py", "3 passed in 0.01s", 0);
    let claimed = json!({"action": "record", "kind": "test", "passed": 9});
    assert_eq!(owner.tool(GUARD, "continuum_evidence", claimed)["ok"], false);
    assert!(refusal(&owner, "evidence record-test -- true").contains("no passing test run"));
    assert!(refusal(&owner, "evidence record-command -- false").contains("failed"));
    assert_eq!(statuses(&owner), "");

    ran_command(&owner, "pytest", "3 passed in 0.01s", 0);
    ran_command(&owner, "pytest", "1 failed, 2 passed in 0.01s", 1);
    assert_eq!(statuses(&owner), "stale");
}

#[test]
fn a_commands_receipt_needs_the_command_to_have_succeeded() {
    let owner = Owner::new();
    let record = |command: &str| {
        owner.tool(GUARD, "continuum_evidence", json!({"action": "record", "kind": "command", "command": command}))["ok"]
            == true
    };
    ran_command(&owner, "ruff check", "All checks passed!", 0);
    ran_command(&owner, "mypy .", "Found 1 error", 1);
    assert_eq!([record("ruff check"), record("mypy ."), record("make deploy")], [true, false, false]);
    owner.ran(GUARD, "write_file", json!({"path": "a.py", "content": ""}), json!({"bytes_written": 0}));
    assert!(!record("ruff check"));

    owner.write("test_a.py", "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n");
    assert_eq!(ask(&owner, "evidence record-test -- python3 -m unittest")["observed"], "1 passed, 0 failed, 0 skipped");
}

#[test]
fn protected_work_asks_by_every_road_until_it_is_released() {
    let owner = Owner::new();
    let report = owner.write("out/report [1].md", "done");
    std::os::unix::fs::symlink(&report, owner.path("link")).unwrap();
    assert!(refusal(&owner, "evidence protect 'out/report [1].md'").contains("--yes"));
    let protection = id(&ask(&owner, "evidence protect 'out/report [1].md' --yes"));
    let write = || owner.answer(GUARD, "write_file", json!({"path": "out/report [1].md", "content": ""}));
    assert_eq!(write(), "approve");
    for command in ["echo x >> link", "cd out && sed -i s/a/b/ *.md", "mv out old", "cp a 'out/report [1].md'"] {
        assert_eq!(owner.shell(GUARD, command), "approve", "{command}");
    }
    assert_eq!(owner.answer(GUARD, "execute_code", json!({"code": "open('out/report [1].md', 'w')"})), "approve");
    for command in ["cat out/*", "cp 'out/report [1].md' copy.md", "echo x > out/other.md", "pytest"] {
        assert_eq!(owner.shell(GUARD, command), "pass", "{command}");
    }
    assert_eq!(ask(&owner, "evidence challenges").as_array().unwrap().len(), 6);

    let release = json!({"action": "release", "protected_id": protection, "reason": "asked"});
    assert_eq!(approved(&owner, "continuum_evidence", release)["ok"], true);
    assert_eq!(write(), "pass");
}

#[test]
fn an_accusation_stays_a_candidate_and_changes_nothing() {
    let owner = Owner::new();
    owner.write("report.md", "done");
    let receipt = id(&ask(&owner, "evidence record-file report.md"));
    ask(&owner, &format!("evidence protect {receipt} --yes"));
    let accusation = json!({"action": "accuse", "claim": "The report is made up.", "receipt_id": receipt});
    assert_eq!(owner.tool(GUARD, "continuum_evidence", accusation)["candidate"]["status"], "candidate");
    assert_eq!(statuses(&owner), "current");
    assert_eq!(
        ask(&owner, "evidence release report.md --reason 'User requested' --yes")["path"],
        json!(owner.path("report.md"))
    );
}
