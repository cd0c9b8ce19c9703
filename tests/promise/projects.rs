//! Rules that hold in one project.

use serde_json::json;

use super::{PROMISE, assert_answers, listed};
use crate::support::Owner;

fn owner_with_two_projects() -> Owner {
    let owner = Owner::new();
    for folder in ["~/project", "~/other", "~/project-2"] {
        owner.write(&format!("{folder}/.git/HEAD"), "ref: refs/heads/main\n");
        owner.write(&format!("{folder}/src/a.pem"), "");
    }
    owner
}

#[test]
fn a_rule_goes_by_where_each_step_runs() {
    let owner = owner_with_two_projects();
    owner.command(PROMISE, &["add", "command", "git push", "I push this one myself", "--project", "~/other"]);
    assert_answers(&owner, "block", &["cd ~/other/src && git push", "git -C ../other push"]);
    assert_answers(&owner, "pass", &["git push", "cat ~/other/src/a.pem; git push", "cd ~/other && git status"]);
    owner.command(PROMISE, &["add", "--project", ".", "command", "npm publish"]);
    assert_answers(&owner, "block", &["npm publish"]);
    assert_answers(&owner, "pass", &["cd ~/project-2 && npm publish"]);
    assert!(owner.command(PROMISE, &["list"]).contains("~/other"));
    assert_eq!(owner.run(PROMISE, &["add", "command", "sudo", "--project", "~/ohter"]).code, 64);
}

#[test]
fn a_programs_own_project_option_stays_in_the_command() {
    let owner = Owner::new();
    owner.command(PROMISE, &["add", "command", "gcloud", "--project", "shop", "it is live"]);
    assert_eq!(
        (listed(&owner, "target"), listed(&owner, "project")),
        (vec![json!("gcloud --project shop")], vec![json!(null)])
    );
}

#[test]
fn a_glob_and_a_tool_are_held_to_the_project_too() {
    let owner = owner_with_two_projects();
    owner.command(PROMISE, &["add", "path", "*.pem", "--project", "~/other"]);
    owner.command(PROMISE, &["add", "tool", "web_search", "--project", "~/other"]);
    assert_answers(&owner, "block", &["rm ~/other/src/a.pem"]);
    assert_answers(&owner, "pass", &["rm src/a.pem"]);
    let search = || owner.answer(PROMISE, "web_search", json!({"query": "cats"}));
    assert_eq!(search(), "pass");
    owner.ran(PROMISE, "terminal", json!({"command": "cd ~/other"}), json!({"output": "", "exit_code": 0}));
    assert_eq!(search(), "block");
}

#[test]
fn another_projects_tests_do_not_count() {
    let owner = owner_with_two_projects();
    owner.say(PROMISE, "In this repo, always run the tests before pushing.");
    owner.command(PROMISE, &["confirm"]);
    let ran = |command: &str| {
        owner.ran(PROMISE, "terminal", json!({"command": command}), json!({"output": "", "exit_code": 0}))
    };
    assert_answers(&owner, "pass", &["git -C ~/other push"]);
    ran("(cd ~/other && pytest)");
    assert_answers(&owner, "block", &["git push"]);
    ran("pytest");
    assert_answers(&owner, "pass", &["git push"]);
}

#[test]
fn a_rule_for_a_project_stands_beside_one_for_all_and_travels() {
    let owner = owner_with_two_projects();
    owner.command(PROMISE, &["add", "command", "git push", "--ask"]);
    owner.command(PROMISE, &["add", "command", "git push", "--project", "~/other"]);
    assert_answers(&owner, "approve", &["git push"]);
    assert_answers(&owner, "block", &["git -C ~/other push"]);
    let copy = Owner::new();
    copy.run_with_input(PROMISE, &["import", "-"], owner.command(PROMISE, &["export"]));
    assert_eq!(listed(&copy, "project"), [json!(null), json!(copy.path("~/other"))]);
}
