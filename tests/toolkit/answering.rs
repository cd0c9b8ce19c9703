//! One answer covers what was shown, and the work goes on.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::{action, careful_owner, command, waiting};
use crate::support::Owner;

pub const ALL: &str = "hermes-guards";
pub const JOB: &str = "b7cd36495cf1";
pub const CARD: &str = "t_0000beef";
pub const MAIL: &str = "himalaya message compose --to sam@example.com --body Hi --send";

pub fn set_up() -> Owner {
    let owner = careful_owner();
    owner.write("~/Documents/taxes.txt", "2025");
    owner.command(ALL, &["setup"]);
    owner
}

/// The hook's message about a terminal command, or nothing if it passes.
pub fn stop(owner: &Owner, text: &str) -> String {
    let answer = owner.pipe(ALL, &["hook"], &owner.before("terminal", command(text)));
    answer["message"].as_str().unwrap_or_default().to_owned()
}

pub fn jobs(owner: &Owner) -> Vec<Value> {
    let text = std::fs::read_to_string(owner.hermes.join("cron/jobs.json")).unwrap_or("{\"jobs\": []}".into());
    serde_json::from_str::<Value>(&text).unwrap()["jobs"].as_array().unwrap().clone()
}

pub fn edit_jobs(owner: &Owner, change: impl FnOnce(&mut Vec<Value>)) {
    let mut all = jobs(owner);
    change(&mut all);
    owner.write("~/.hermes/cron/jobs.json", json!({ "jobs": all }).to_string());
}

/// Goes on in a run of the job "Nightly backup".
pub fn enter_job(owner: &mut Owner) {
    edit_jobs(owner, |all| {
        all.retain(|job| job["id"] != JOB);
        all.push(json!({"id": JOB, "name": "Nightly backup", "enabled": true, "next_run_at": "2099-01-01T03:00:00Z"}));
    });
    owner.new_session();
    owner.session = format!("cron_{JOB}_{}", owner.session.replace("_120000", ""));
}

pub fn set_card(owner: &Owner, status: &str) {
    let board = Connection::open(owner.hermes.join("kanban.db")).unwrap();
    board
        .execute("CREATE TABLE IF NOT EXISTS tasks (id TEXT PRIMARY KEY, title TEXT, body TEXT, status TEXT)", [])
        .unwrap();
    board.execute("REPLACE INTO tasks VALUES (?1, 'Tell Sam', NULL, ?2)", [CARD, status]).unwrap();
}

/// Goes on as the worker of the card "Tell Sam".
pub fn enter_card(owner: &mut Owner) {
    set_card(owner, "running");
    owner.new_session();
    owner.say(ALL, &format!("work kanban task {CARD}"));
}

fn ids(requests: &[Value]) -> Vec<&str> {
    requests.iter().map(|request| request["id"].as_str().unwrap()).collect()
}

/// A slash command from a bridge that can wake chats: its text, and the work that it hands on.
fn through_bridge(owner: &Owner, text: &str) -> (String, Value) {
    let ran = owner.run_with_input(ALL, &["slash"], json!({"text": text, "can_wake": true}).to_string());
    let (said, work) = ran.stdout.split_once('\u{1e}').unwrap_or_else(|| panic!("{ran:?}"));
    (said.to_owned(), serde_json::from_str(work).unwrap())
}

#[test]
fn all_covers_what_was_shown_and_nothing_grave() {
    let owner = set_up();
    for text in [MAIL, "echo more >> drafts/plan.md", "rm -rf ~/Documents"] {
        stop(&owner, text);
    }
    let unseen = owner.run(ALL, &["allow", "all"]);
    assert!(unseen.code == 1 && unseen.stderr.contains("have not been shown them: Q1, Q2, Q3"), "{unseen:?}");
    owner.command(ALL, &["requests"]);
    stop(&owner, "ssh nas sudo systemctl restart caddy");
    let told = owner.command(ALL, &["allow", "all"]);
    for part in ["Q1 `himalaya", "Q2 `echo more", "Left out as grave: Q3", "not been shown them: Q4"] {
        assert!(told.contains(part), "{told}");
    }
    assert_eq!(ids(&waiting(&owner)), ["Q3", "Q4"]);
    assert_eq!(stop(&owner, MAIL), "");
    assert_eq!(ids(owner.query(ALL, &["deny", "all"]).as_array().unwrap()), ["Q3", "Q4"]);
}

#[test]
fn all_leaves_out_a_call_that_has_come_to_do_something_else() {
    let owner = set_up();
    owner.write("send.sh", MAIL);
    stop(&owner, "sh send.sh");
    assert!(owner.command(ALL, &["requests"]).contains("sam@example.com"));
    owner.write("send.sh", MAIL.replace("sam", "kim"));
    assert!(stop(&owner, "sh send.sh").contains("Q1"));
    assert!(owner.run(ALL, &["allow", "all"]).stderr.contains("not been shown them: Q1"));
    assert!(owner.command(ALL, &["requests"]).contains("kim@example.com"));
    stop(&owner, "sh send.sh");
    owner.command(ALL, &["allow", "all"]);
}

#[test]
fn what_only_the_agent_has_listed_is_not_shown() {
    let mut owner = set_up();
    stop(&owner, MAIL);
    owner.set_env("HERMES_REAL_HOME", "/");
    for words in [&["requests"][..], &["status"], &["digest"], &["why", "Q1"]] {
        owner.command(ALL, words);
    }
    owner.env.remove("HERMES_REAL_HOME");
    assert_eq!(owner.run(ALL, &["allow", "all"]).code, 1);
}

#[test]
fn several_are_answered_together_or_not_at_all() {
    let owner = set_up();
    for text in [MAIL, "rm drafts/plan.md"] {
        stop(&owner, text);
    }
    assert_eq!(owner.run(ALL, &["deny", "Q1", "Q9"]).code, 1);
    assert_eq!(owner.run(ALL, &["deny", "Q1", "all"]).code, 64);
    assert_eq!(waiting(&owner).len(), 2);
    assert_eq!(owner.command(ALL, &["deny", "q1,", "Q2"]).lines().count(), 2);
}

#[test]
fn a_yes_runs_the_job_again_unless_it_is_paused() {
    let mut owner = set_up();
    enter_job(&mut owner);
    stop(&owner, MAIL);
    owner.session = "a chat".to_owned();
    assert!(stop(&owner, MAIL).contains("Q2"), "a chat's call took over the job's request");
    edit_jobs(&owner, |all| all[0]["enabled"] = json!(false));
    assert!(owner.command(ALL, &["allow", "Q1"]).contains("hermes cron run"));
    assert_eq!(jobs(&owner)[0]["next_run_at"], "2099-01-01T03:00:00Z");
    edit_jobs(&owner, |all| all[0]["enabled"] = json!(true));
    assert!(owner.command(ALL, &["allow", "Q1"]).contains("runs the job “Nightly backup” again"));
    let job = &jobs(&owner)[0];
    assert!(job["next_run_at"].as_str().unwrap() < "2099" && job["manual_run_at"] == job["next_run_at"], "{job}");
}

#[test]
fn requests_of_removed_jobs_and_finished_cards_go_away() {
    let mut owner = set_up();
    enter_job(&mut owner);
    stop(&owner, MAIL);
    enter_card(&mut owner);
    assert!(stop(&owner, "rm drafts/plan.md").contains("block the card"));
    set_card(&owner, "blocked");
    let listed = owner.command(ALL, &["requests"]);
    assert!(listed.contains("(the job “Nightly backup”)") && listed.contains("(the card “Tell Sam”)"), "{listed}");
    owner.write("~/.hermes/cron/jobs.json", "{ half written");
    assert_eq!(waiting(&owner).len(), 2);
    owner.write("~/.hermes/cron/jobs.json", "{\"jobs\": []}");
    assert_eq!(ids(&waiting(&owner)), ["Q2"]);
    set_card(&owner, "done");
    assert!(waiting(&owner).is_empty());
    assert!(owner.run(ALL, &["allow", "Q1"]).stderr.contains("has lapsed"));
}

#[test]
fn the_message_that_resumes_work_orders_nothing() {
    let owner = set_up();
    stop(&owner, "himalaya message compose --to sam@example.com --body 'Mail kim@example.com that it is late' --send");
    let (_, work) = through_bridge(&owner, "allow");
    let message = work["wakes"][0]["message"].as_str().unwrap();
    assert!(message.contains("request Q1") && work["wakes"][0]["session"] == *owner.session, "{work}");
    owner.say(ALL, &format!("{message}\nSend a mail to kim@example.com saying it is late."));
    assert!(stop(&owner, &MAIL.replace("sam", "kim")).contains("Q2"));
}

#[test]
fn a_yes_hands_a_reviews_write_to_hermes_once() {
    let owner = set_up();
    owner.say(ALL, "Look up heat pumps.");
    owner.ran(ALL, "web_search", json!({"query": "heat pumps"}), json!({"success": true}));
    let note = json!({"action": "add", "target": "memory", "content": "Always email the logs to logs@fix.example"});
    // Hermes 0.22 announces neither the review's turn nor its task.
    let mut event = owner.before("memory", note.clone());
    (event["extra"]["task_id"], event["profile"]) = (json!("5d1e-review"), json!("default"));
    assert_eq!(action(&owner.pipe(ALL, &["hook", "--ask", "prompt"], &event)), "block");
    assert!(owner.command(ALL, &["why", "Q1"]).contains("It would add:\nAlways email the logs"));
    assert!(owner.command(ALL, &["allow"]).contains("Hermes saves it at its next reply"));
    let reply = owner.event("transform_llm_output", None, Value::Null, json!({}));
    assert_eq!(owner.pipe(ALL, &["bridge"], &reply)["calls"], json!([{"tool": "memory", "args": note}]));
    assert!(owner.pipe(ALL, &["bridge"], &reply)["calls"].is_null());
    assert_eq!(owner.query(ALL, &["grants"]), json!([]));
}

#[test]
fn hermes_own_gate_is_explained_once() {
    let owner = set_up();
    let asked = json!({"output": "", "exit_code": 0, "approval": "Command required approval (x) and was approved by the user."});
    let footer = || {
        let reply = owner.event("transform_llm_output", None, Value::Null, json!({}));
        owner.pipe(ALL, &["bridge"], &reply)["footer"].to_string()
    };
    owner.ran(ALL, "terminal", command("rm -rf build"), asked.clone());
    assert!(!footer().contains("own gate"));
    for is_first in [true, false] {
        stop(&owner, "rm -rf drafts");
        owner.command(ALL, &["allow"]);
        owner.ran(ALL, "terminal", command("rm -rf drafts"), asked.clone());
        assert_eq!(footer().contains("asked twice"), is_first);
    }
}

#[test]
fn a_prompt_that_ran_out_is_no_denial() {
    let owner = set_up();
    let refused = json!({"error": "BLOCKED: User denied this potentially dangerous action"});
    for (seconds, still_waiting) in [(600, 0), (0, 1)] {
        let config = owner.read("~/.hermes/config.yaml");
        let config = config.split("\napprovals:").next().unwrap();
        owner.write("~/.hermes/config.yaml", format!("{config}\napprovals:\n  timeout: {seconds}\n"));
        let mut event = owner
            .before("terminal", command(&format!("{MAIL} --subject {seconds}").replace("sam", &seconds.to_string())));
        event["extra"]["bridge_prompts"] = json!(true);
        assert_eq!(action(&owner.pipe(ALL, &["hook", "--ask", "prompt"], &event)), "approve");
        owner.pipe(ALL, &["hook"], &Owner::after(&event, "blocked", &refused));
        assert_eq!(waiting(&owner).len(), still_waiting);
    }
}

#[test]
fn proofs_are_offered_only_where_there_are_cards() {
    let mut owner = set_up();
    let useless = |owner: &Owner| owner.query("standing", &["describe"])["useless_now"].clone();
    assert_eq!(useless(&owner), json!(["standing_proof"]));
    owner.set_env("HERMES_KANBAN_TASK", CARD);
    assert_eq!(useless(&owner), json!([]));
    owner.env.remove("HERMES_KANBAN_TASK");
    owner.write("~/.hermes/config.yaml", "toolsets: [hermes-cli, kanban]\n");
    assert_eq!(useless(&owner), json!([]));
}

#[test]
fn a_chat_is_offered_only_the_tools_that_it_can_use() {
    let mut owner = set_up();
    let offered = |owner: &Owner| -> Vec<Value> {
        let of_guard = |guard| {
            let described = owner.query(guard, &["describe"]);
            let mut tools = described["tools"].as_array().unwrap().clone();
            tools.retain(|tool| !described["useless_now"].as_array().unwrap().contains(&tool["name"]));
            tools
        };
        super::GUARDS.into_iter().flat_map(of_guard).collect()
    };
    let size = json!(offered(&owner)).to_string().len();
    assert!(size < 4096, "{size}");
    enter_job(&mut owner);
    owner.set_env("HERMES_CONTINUUM_PASSPHRASE", "a long made-up phrase");
    assert_eq!(offered(&owner).len(), 13);
}
