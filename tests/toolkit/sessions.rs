//! The journal: where the terminal stands, and whose call this is.

use serde_json::{Value, json};

use super::{action, careful_owner, command, succeeded};
use crate::support::Owner;

#[test]
fn a_cd_carries_over_to_the_next_call_of_that_session_only() {
    let mut owner = careful_owner();
    owner.ran("promise", "terminal", command("cd ~/Photos && ls"), succeeded());
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "block");
    assert_eq!(owner.answer("promise", "write_file", json!({"path": "new.txt", "content": ""})), "block");
    owner.ran("promise", "terminal", command("cd ~/project"), succeeded());
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "pass");
    owner.ran("promise", "terminal", command("cd ~/Photos"), succeeded());
    owner.new_session();
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "pass");
}

#[test]
fn a_blocked_or_background_cd_moves_nothing() {
    let owner = careful_owner();
    let before = owner.before("terminal", command("cd ~/Photos"));
    owner.hook("promise", &Owner::after(&before, "blocked", &json!({"error": "no"})));
    owner.ran("promise", "terminal", json!({"command": "cd ~/Photos", "background": true}), succeeded());
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "pass");
}

#[test]
fn a_reported_directory_beats_the_reading() {
    let owner = careful_owner();
    let result = json!({"output": "", "exit_code": 0, "cwd": owner.path("~/Photos")});
    owner.ran("promise", "terminal", command("z pho"), result);
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "block");
}

#[test]
fn a_workdir_may_carry_over_only_where_hermes_names_no_profile() {
    for (profile, expected) in [(Value::Null, "block"), (json!("default"), "pass")] {
        let owner = careful_owner();
        let mut before = owner.before("terminal", json!({"command": "ls", "workdir": "~/Photos"}));
        before["profile"] = profile;
        owner.hook("promise", &Owner::after(&before, "ok", &succeeded()));
        assert_eq!(owner.shell("promise", "rm cat.jpg"), expected);
    }
}

#[test]
fn every_guard_sees_a_relative_cd_once() {
    let owner = careful_owner();
    owner.write("~/project/deep/er/file", "");
    owner.ran("promise", "terminal", command("cd deep"), succeeded());
    let after = Owner::after(&owner.before("terminal", command("cd ..")), "ok", &succeeded());
    super::GUARDS.iter().for_each(|guard| drop(owner.hook(guard, &after)));
    assert_eq!(owner.shell("promise", "rm ../Photos/cat.jpg"), "block");
}

#[test]
fn an_exported_path_is_remembered_and_a_secret_is_not() {
    let owner = careful_owner();
    owner.ran("promise", "terminal", command("export PICS=~/Photos API_TOKEN=/hunter2hunter2"), succeeded());
    assert_eq!(owner.shell("promise", "rm -r $PICS/2023"), "block");
    for file in ["journal.db", "journal.db-wal"] {
        let bytes = std::fs::read(owner.hermes.join("guards").join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("hunter2"));
    }
}

#[test]
fn subagents_and_calls_inside_code_stand_where_their_parent_does() {
    let owner = careful_owner();
    owner.ran("promise", "terminal", command("cd ~/Photos"), succeeded());
    let child = json!({"child_session_id": "child", "child_subagent_id": "sa-0-1"});
    owner.hook("promise", &owner.event("subagent_start", None, Value::Null, child));
    let mut code = owner.before("execute_code", json!({"code": "print(1)"}));
    code["extra"]["task_id"] = json!("task-7");
    owner.hook("promise", &code);
    for (session, task) in [("child", "sa-0-1"), ("", "task-7")] {
        let mut event = owner.before("terminal", command("rm cat.jpg"));
        (event["session_id"], event["extra"]["task_id"]) = (json!(session), json!(task));
        assert_eq!(action(&owner.hook("promise", &event)), "block", "{task}");
    }
}

#[test]
fn the_terminal_starts_where_hermes_or_the_cron_job_says() {
    let mut owner = careful_owner();
    owner.write(
        "~/.hermes/cron/jobs.json",
        json!({"jobs": [{"id": "ab12", "workdir": owner.path("~/Photos")}]}).to_string(),
    );
    owner.session = "cron_ab12_20260101_120000".into();
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "block");
    owner.new_session();
    owner.set_env("TERMINAL_CWD", owner.path("~/Photos"));
    assert_eq!(owner.shell("promise", "rm cat.jpg"), "block");
}

#[test]
fn old_calls_are_pruned_and_answers_are_kept() {
    let owner = careful_owner();
    owner.ran("promise", "terminal", command("ls"), succeeded());
    owner.shell("promise", "rm drafts/plan.md");
    owner.command("promise", &["allow", "Q1", "--job"]);
    let journal = rusqlite::Connection::open(owner.hermes.join("guards/journal.db")).unwrap();
    journal
        .execute_batch(
            "UPDATE calls SET at = 1; UPDATE notices SET at = 1; UPDATE requests SET at = 1; UPDATE grants SET at = 1",
        )
        .unwrap();
    owner.say("promise", "Hello again.");
    let count = |table: &str| {
        journal.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, i64>(0)).unwrap()
    };
    assert_eq!(["calls", "notices", "requests", "grants"].map(count), [0, 0, 1, 1]);
}
