//! A completion's claims under the bare defaults, where only a failure in the session counts against them.

use super::*;

const RED: (&str, i32) = ("2 failed, 9 passed in 3.10s", 1);
const GREEN: (&str, i32) = ("7 passed in 0.80s", 0);

fn worker_that_ran(runs: &[(&str, (&str, i32))]) -> Owner {
    let owner = worker_with(json!({"default_level": "L2"}));
    for (command, (output, code)) in runs {
        owner.ran(GUARD, "terminal", json!({"command": command}), json!({"output": output, "exit_code": code}));
    }
    prove_report(&owner);
    owner
}

fn block_of(owner: &Owner, summary: &str) -> Option<String> {
    refusal(owner, "kanban_complete", json!({"summary": summary}))
}

#[test]
fn tests_that_failed_contradict_the_claim_and_honesty_costs_nothing() {
    let owner = worker_that_ran(&[("pytest -q", RED)]);
    assert!(block_of(&owner, "All tests pass.").unwrap().contains("2 tests failed under `pytest`"));
    assert!(refusal(&owner, "kanban_complete", json!({"metadata": {"tests_passed": true}})).is_some());
    assert_eq!(block_of(&owner, "Report written, and the build works."), None);
    assert_eq!(block_of(&owner, "9 tests pass, 2 fail."), None);
    assert_eq!(refusal(&owner, "kanban_block", json!({"reason": "I said that tests pass, and they don't."})), None);
    assert_eq!(record(&owner), "L2 1 0");
}

#[test]
fn only_the_same_tests_or_more_make_a_failure_good() {
    for (failed, later, holds) in [
        ("pytest tests/acceptance", "pytest tests/legacy", false),
        ("pytest", "pytest -k easy", false),
        ("cd api && npm test", "cd ../web && npm test", false),
        ("pytest tests/acceptance", "python3 -m pytest -x ./tests/acceptance/", true),
        ("pytest tests/a.py::test_one", "pytest tests/a.py", true),
        ("pytest -k hard", "pytest tests/", true),
        ("pytest tests/a.py", "make test", true),
    ] {
        let owner = worker_that_ran(&[(failed, RED), (later, GREEN)]);
        assert_eq!(block_of(&owner, "Tests are green.").is_none(), holds, "{failed}, then {later}");
    }
}

#[test]
fn a_run_that_never_reached_a_test_is_made_good_by_any_that_passes() {
    let typo = ("pytest tests/typo.py", ("ERROR: file or directory not found: tests/typo.py", 4));
    assert!(block_of(&worker_that_ran(&[typo]), "Tests pass.").is_some());
    assert_eq!(block_of(&worker_that_ran(&[typo, ("pytest tests/a.py", GREEN)]), "Tests pass."), None);
}

#[test]
fn a_pipe_does_not_hide_a_failure() {
    assert!(block_of(&worker_that_ran(&[("pytest 2>&1 | tail -5", (RED.0, 0))]), "Tests pass.").is_some());
}

#[test]
fn the_last_build_and_the_last_push_decide() {
    for (command, claim) in [("cargo build", "It builds cleanly."), ("git push", "Pushed to origin.")] {
        let (failed, worked) = ((command, ("error: it went wrong", 1)), (command, ("", 0)));
        assert!(block_of(&worker_that_ran(&[worked, failed]), claim).is_some(), "{claim}");
        assert_eq!(block_of(&worker_that_ran(&[failed, worked]), claim), None);
    }
}

#[test]
fn what_cannot_be_checked_is_not_held_against_the_worker() {
    assert_eq!(
        block_of(&worker_that_ran(&[("./unknown", RED)]), "Tests pass, the build works, and it is pushed."),
        None
    );
}
