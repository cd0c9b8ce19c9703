//! Order rules.

use serde_json::json;

use super::{PROMISE, assert_answers, owner_with};
use crate::support::Owner;

fn ran(owner: &Owner, command: &str, exit_code: i32, output: &str) {
    owner.ran(PROMISE, "terminal", json!({"command": command}), json!({"output": output, "exit_code": exit_code}));
}

fn edit(owner: &Owner) {
    owner.ran(PROMISE, "write_file", json!({"path": "a.py", "content": ""}), json!({"bytes_written": 0}));
}

#[test]
fn within_one_command_only_a_real_gate_counts() {
    let owner = owner_with(&[&["order", "pytest", "git push"]]);
    assert_answers(
        &owner,
        "pass",
        &[
            "pytest && git push",
            "uv run pytest -q && git add -A && git commit -m x && git push",
            "python3 -m pytest && git push; echo done",
            "set -e; pytest; git push",
            "git status",
        ],
    );
    assert_answers(
        &owner,
        "block",
        &[
            "git push",
            "pytest; git push",
            "pytest || git push",
            "pytest || true && git push",
            "pytest | tail && git push",
            "git push && pytest",
            "echo pytest && git push",
            "pytest --collect-only && git push",
            "pytest && echo x > a.py && git push",
        ],
    );
}

#[test]
fn the_first_step_must_have_really_succeeded_since_the_last_edit() {
    let mut owner = owner_with(&[&["order", "pytest", "git push"]]);
    let push = |owner: &Owner| owner.shell(PROMISE, "git push");
    ran(&owner, "pytest || true", 0, "=== 1 failed, 2 passed in 0.1s ===");
    ran(&owner, "pytest | tail -1", 0, "=== 1 failed, 2 passed in 0.1s ===");
    assert_eq!(push(&owner), "block");
    ran(&owner, "pytest | tail -1", 0, "=== 3 passed in 0.1s ===");
    ran(&owner, "git add -A && git commit -m x", 0, "");
    assert_eq!(push(&owner), "pass");
    assert_eq!(owner.shell(PROMISE, "echo x > a.py && git push"), "block");
    edit(&owner);
    let refusal = owner.hook(PROMISE, &owner.before("terminal", json!({"command": "git push"})));
    assert!(refusal["message"].as_str().unwrap().contains("since the last edit"));
    ran(&owner, "pytest && echo x > a.py", 0, "3 passed in 0.1s");
    assert_eq!(push(&owner), "block");
    ran(&owner, "echo x > a.py && pytest", 0, "3 passed in 0.1s");
    assert_eq!(push(&owner), "pass");
    ran(&owner, "pytest", 1, "1 failed in 0.1s");
    assert_eq!(push(&owner), "block");
    ran(&owner, "pytest", 0, "3 passed in 0.1s");
    owner.new_session();
    assert_eq!(push(&owner), "block");
}

#[test]
fn a_step_that_is_no_check_stays_good_after_an_edit() {
    let owner = owner_with(&[&["order", "pg_dump", "alembic upgrade"]]);
    ran(&owner, "pg_dump shop > shop.sql", 0, "");
    edit(&owner);
    assert_answers(&owner, "pass", &["alembic upgrade head"]);
}

#[test]
fn a_skill_counts_once_it_is_loaded_by_tool_or_by_slash_command() {
    let mut owner = owner_with(&[&["order", "skill payroll", "payroll-cli"]]);
    owner.ran(PROMISE, "skill_view", json!({"name": "payroll"}), json!({"success": false, "error": "not found"}));
    assert_answers(&owner, "block", &["payroll-cli run"]);
    owner.ran(PROMISE, "skill_view", json!({"name": "payroll"}), json!({"success": true}));
    assert_answers(&owner, "pass", &["payroll-cli run"]);
    owner.new_session();
    owner.say(PROMISE, "[IMPORTANT: The user has invoked the \"payroll\" skill.]");
    assert_answers(&owner, "pass", &["payroll-cli run"]);
}
