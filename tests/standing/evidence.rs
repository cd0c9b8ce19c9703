//! With `claims_need_evidence`: what summaries are taken to claim, and which sessions bear that out.

use super::*;
use crate::support::gaps::{Case, Surprises};

/// Each topic of the labelled summaries, with the words by which a block names it.
const TOPICS: &[(&str, &str)] = &[
    ("act", "something was restarted"),
    ("build", "the build works"),
    ("card", "cards or issues"),
    ("checks", "the checks pass"),
    ("ci", "CI is green"),
    ("commit", "the work is committed"),
    ("deploy", "the work is deployed"),
    ("job", "a job"),
    ("lint", "lint is clean"),
    ("lint", "the linter"),
    ("merge", "the work is merged"),
    ("message", "a message"),
    ("migrate", "a migration"),
    ("open", "a pull request is open"),
    ("post", "something was published"),
    ("pull", "a pull request was opened"),
    ("push", "the work is pushed"),
    ("release", "a release"),
    ("test", "tests"),
    ("trial", "the work was tested"),
    ("types", "the types check"),
];

/// A worker that has written and proved a note, so that only its claims are in question.
fn proved_worker() -> Owner {
    let owner = starter_worker(json!({}));
    write_file(&owner, "note.md", "Findings");
    assert_eq!(prove(&owner, "file", "note.md", "Findings"), "pass");
    owner
}

#[test]
fn each_summary_claims_what_its_label_says() {
    let (owner, mut surprises) = (proved_worker(), Surprises::default());
    for case in Case::all_in("standing/summaries") {
        let message = objection(&owner, case.text("summary"));
        let named = TOPICS.iter().filter(|(_, words)| message.contains(&format!("says that {words}")));
        let found: Vec<&str> = named.map(|(topic, _)| *topic).collect();
        let mut wanted: Vec<&str> = case.text("claims").split_whitespace().collect();
        wanted.sort_unstable();
        let is_right = found == wanted && message.is_empty() == wanted.is_empty();
        surprises.check(&case, case.text("summary"), (!is_right).then(|| format!("wanted {wanted:?}, got {found:?}")));
    }
    surprises.assert_none();
    assert_eq!(owner.failures(), "");
}

#[test]
fn each_session_bears_out_what_its_label_says() {
    let mut surprises = Surprises::default();
    for case in Case::all_in("standing/sessions") {
        let owner = proved_worker();
        owner.write(".git/HEAD", "ref: refs/heads/work\n");
        stories::play(&owner, &case, &mut surprises);
    }
    surprises.assert_none();
}

#[test]
fn metadata_and_the_terminal_make_claims_too() {
    let owner = proved_worker();
    let is_blocked = |metadata: Value| refusal(&owner, "kanban_complete", json!({"metadata": metadata})).is_some();
    for metadata in [
        json!({"tests_passed": true}),
        json!({"tests_run": 12}),
        json!({"tests": {"passed": 12, "failed": 0}}),
        json!({"lint": "clean"}),
        json!({"pushed": true}),
        json!({"commit": "3fa9c21"}),
        json!(r#"{"prUrl": "https://github.com/me/shop/pull/12"}"#),
    ] {
        assert!(is_blocked(metadata.clone()), "{metadata}");
    }
    for metadata in [
        json!({"tests_passed": false, "pushed": false, "deployed": null}),
        json!({"tests_run": 0, "tests_added": 3}),
        json!({"changed_files": ["note.md", "tests/test_app.py", "deploy.sh"], "next_steps": ["tests pass in CI"]}),
    ] {
        assert!(!is_blocked(metadata.clone()), "{metadata}");
    }
    assert_eq!(owner.shell(GUARD, &format!("hermes kanban complete {CARD} --summary 'All tests pass'")), "block");
}

#[test]
fn a_block_names_each_claim_briefly_and_costs_nothing() {
    let owner = proved_worker();
    assert_eq!(
        objection(&owner, "All 42 tests pass."),
        "Standing: the summary says that tests pass (“All 42 tests pass”), but this session shows no test run. Run \
         them, or report it as it is, then try again. The call did not run."
    );
    assert!(objection(&owner, &"x".repeat(70_000)).contains("at most 64 KiB"));
    assert_eq!(record(&owner), "L2 1 0");
}

#[test]
fn evidence_ends_with_its_session() {
    let mut owner = proved_worker();
    run(&owner, "pytest", "5 passed in 0.1s", 0);
    assert_eq!(objection(&owner, "Tests pass."), "");
    owner.new_session();
    assert!(objection(&owner, "Tests pass.").contains("no test run"));
}

#[test]
fn code_that_ends_well_does_not_undo_the_failure_of_a_call_inside_it() {
    let owner = proved_worker();
    run(&owner, "pytest", "1 failed in 0.1s", 1);
    let code = json!({"code": "from hermes_tools import terminal\nterminal('pytest')"});
    owner.ran(GUARD, "execute_code", code, json!({"status": "success", "output": "Finished", "exit_code": 0}));
    assert!(objection(&owner, "Tests pass.").contains("1 test failed"));
}

#[test]
fn a_command_proof_is_evidence_until_the_next_edit() {
    let owner = starter_worker(json!({"command_allowlist": ["sh run_tests.sh"]}));
    owner.write("run_tests.sh", "echo fine");
    assert_eq!(prove(&owner, "command", "sh run_tests.sh", "fine"), "pass");
    assert_eq!(objection(&owner, "Tests pass."), "");
    write_file(&owner, "app.py", "x = 2");
    assert!(objection(&owner, "Tests pass.").contains("latest edits"));
}

#[test]
fn a_worker_that_only_looked_has_changed_nothing() {
    let owner = starter_worker(json!({}));
    run(&owner, "cat report.md && pytest", "5 passed in 0.1s", 0);
    assert_eq!(objection(&owner, "Ran the tests: all 5 pass, and it works."), "");
    for summary in ["Added the login page.", "Fixed the bug."] {
        assert!(objection(&owner, summary).contains("nothing was changed"), "{summary}");
    }
}
