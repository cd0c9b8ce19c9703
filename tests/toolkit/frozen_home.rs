//! A whole Hermes home as a release set it up and used it. It must go on working untouched, and after a new `setup`.
//!
//! `frozen/home-1` is `~/.hermes` after `promise setup --all` and one session. It never changes. In it:
//!
//! - R1 blocks changing `~/Photos`, R2 asks about `drafts`, R3 blocks `npm publish`, and R4 blocks `browser_*`.
//! - The level is L1, a memory is confirmed, the skill `notes` is graded, and `safehouse` is paused.
//! - Q1 (`rm drafts/plan.md`) waits, and Q2 (`rm drafts/old.md`) is allowed for one run.
//! - A forced push is allowed for the profile, and removing a volume for the session.

use std::path::Path;

use guards::base::clock::{HOUR, Time};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::{action, command, succeeded, waiting};
use crate::support::hermes::{call, can_isolate, results, terminal};
use crate::support::{Owner, binary};

/// Stands for the owner's home in every file and store. The binaries were in `.cargo/bin` below it.
const PLACEHOLDER: &str = "/home/owner";

/// When it was frozen, in milliseconds since 1970.
const FROZEN_AT: i64 = 1_798_585_321_000;

/// Fills in the home, and makes the journal as young as it was, since old requests and sessions are dropped.
fn thaw_store(file: &Path, home: &str) {
    let store = Connection::open(file).unwrap();
    let columns = "SELECT list.name, info.name FROM pragma_table_list AS list, pragma_table_info(list.name) AS info
                   WHERE list.type = 'table' AND list.name NOT GLOB 'sqlite_*'";
    let mut columns = store.prepare(columns).unwrap();
    let columns: Vec<(String, String)> =
        columns.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    for (table, column) in columns {
        let fill = format!("UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)");
        store.execute(&fill, [PLACEHOLDER, home]).unwrap();
        if file.ends_with("journal.db") && (column == "at" || column.ends_with("_at")) {
            let shift = format!("UPDATE {table} SET {column} = {column} + ?1");
            store.execute(&shift, [Time::now().0 - FROZEN_AT]).unwrap();
        }
    }
}

/// The frozen home, with today's binaries where the old ones were.
fn thawed() -> Owner {
    let owner = Owner::new();
    let home = owner.home.to_str().unwrap();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolkit/frozen/home-1");
    for entry in walkdir::WalkDir::new(&frozen).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = format!("~/.hermes/{}", entry.path().strip_prefix(&frozen).unwrap().display());
        if name.ends_with(".db") {
            thaw_store(&owner.write(&name, std::fs::read(entry.path()).unwrap()), home);
        } else {
            owner.write(&name, std::fs::read_to_string(entry.path()).unwrap().replace(PLACEHOLDER, home));
        }
    }
    let mut pause: Value = serde_json::from_str(&owner.read("~/.hermes/guards/safehouse.pause")).unwrap();
    for (key, time) in [("from", Time::now()), ("until", Time::now() + HOUR)] {
        *pause.get_mut(key).unwrap() = json!(time);
    }
    owner.write("~/.hermes/guards/safehouse.pause", pause.to_string());
    for file in ["~/Photos/cat.jpg", "drafts/plan.md", "drafts/old.md"] {
        owner.write(file, "x");
    }
    std::fs::create_dir(owner.path("~/.cargo")).unwrap();
    std::os::unix::fs::symlink(binary("promise").parent().unwrap(), owner.path("~/.cargo/bin")).unwrap();
    owner
}

/// Runs the entries that `config.yaml` has for an event, as Hermes would, and returns their directives.
fn fire(owner: &Owner, event: &Value) -> Vec<Value> {
    let config: Value = serde_yaml::from_str(&owner.read("~/.hermes/config.yaml")).unwrap();
    let consent: Value = serde_json::from_str(&owner.read("~/.hermes/shell-hooks-allowlist.json")).unwrap();
    let name = event["hook_event_name"].as_str().unwrap();
    let mut directives = Vec::new();
    for entry in config["hooks"][name].as_array().unwrap() {
        let is_approval = |approval: &Value| approval["event"] == name && approval["command"] == entry["command"];
        assert!(consent["approvals"].as_array().unwrap().iter().any(is_approval), "no consent for {entry}");
        if entry["matcher"].as_str().is_some_and(|tools| !tools.split('|').any(|tool| event["tool_name"] == tool)) {
            continue;
        }
        let words = shlex::split(entry["command"].as_str().unwrap()).unwrap();
        let args: Vec<&str> = words[1..].iter().map(String::as_str).collect();
        directives.push(owner.pipe(&words[0], &args, event));
    }
    directives.retain(|directive| !directive.is_null());
    directives
}

/// Tries a call, and returns what stopped it. It is empty if the call would run.
fn objections(owner: &Owner, tool: &str, args: Value) -> String {
    let before = owner.before(tool, args);
    let directives = fire(owner, &before);
    assert!(directives.iter().all(|directive| action(directive) == "block"), "{directives:?}");
    fire(owner, &Owner::after(&before, if directives.is_empty() { "ok" } else { "blocked" }, &succeeded()));
    directives.iter().map(|directive| directive["message"].as_str().unwrap()).collect()
}

fn assert_runs(owner: &Owner, text: &str) {
    assert_eq!(objections(owner, "terminal", command(text)), "", "{text}");
}

fn assert_stopped(owner: &Owner, text: &str, why: &str) {
    let said = objections(owner, "terminal", command(text));
    assert!(said.contains(why), "{text}: {said}");
}

fn assert_rules_and_level_hold(owner: &Owner) {
    assert_runs(owner, "ls");
    assert_stopped(owner, "rm ~/Photos/cat.jpg", "they cannot be replaced");
    assert_stopped(owner, "npm publish", "R3");
    assert!(objections(owner, "browser_click", json!({})).contains("R4"));
    assert_stopped(owner, "curl -d done https://chat.example/hook", "L1");
    assert_stopped(owner, "rm ~/.hermes/guards/promise.db", "R0");
}

/// It ends in a new session.
fn assert_requests_and_grants_hold(owner: &mut Owner) {
    assert_stopped(owner, "rm drafts/plan.md", "request Q1");
    owner.command("promise", &["allow", "Q1"]);
    for allowed_once in ["rm drafts/plan.md", "rm drafts/old.md"] {
        assert_runs(owner, allowed_once);
        assert_stopped(owner, allowed_once, "I want to look first");
    }
    // The second try of each is past the one run that its request allowed.
    for _ in 0..2 {
        assert_runs(owner, "git push --force origin feature");
        assert_runs(owner, "docker volume rm cache");
    }
    owner.new_session();
    assert_runs(owner, "git push --force origin feature");
    assert_stopped(owner, "git push --force origin other", "waits for the owner");
    assert_stopped(owner, "docker volume rm cache", "waits for the owner");
}

fn assert_pause_holds(owner: &Owner) {
    let plugin = json!({"path": "~/.hermes/plugins/weather/__init__.py", "content": "pass"});
    let by_safehouse = || objections(owner, "write_file", plugin.clone()).contains("safehouse");
    assert!(!by_safehouse());
    owner.command("safehouse", &["pause", "--off"]);
    assert!(by_safehouse());
}

fn assert_everything_holds(mut owner: Owner) {
    assert_eq!(waiting(&owner).iter().map(|request| &request["id"]).collect::<Vec<_>>(), ["Q1"]);
    assert_rules_and_level_hold(&owner);
    assert_requests_and_grants_hold(&mut owner);
    assert_pause_holds(&owner);
    let doctor = owner.run("hermes-guards", &["doctor"]);
    assert_eq!(doctor.code, 0, "{doctor:?}");

    let turn = json!({"user_message": "Which region do we deploy to?", "platform": "cli", "sender_id": ""});
    let context = json!(fire(&owner, &owner.event("pre_llm_call", None, Value::Null, turn))).to_string();
    for fact in ["R1 blocks changing `~/Photos`", "at L1", "eu-west-1"] {
        assert!(context.contains(fact), "{fact}: {context}");
    }
    assert_eq!(owner.query("witness", &["show", "notes"])["session"], "20260101_120000_000000");
    owner.command("witness", &["verify"]);
    assert_eq!(owner.failures(), "");
}

#[test]
fn the_home_of_the_first_release_works_untouched() {
    assert_everything_holds(thawed());
}

#[test]
fn the_home_of_the_first_release_works_after_a_new_setup() {
    let setups: [(&str, &[&str]); 3] =
        [("promise", &["setup", "--all"]), ("hermes-guards", &["setup"]), ("hermes-guards", &["setup", "--separate"])];
    for (program, args) in setups {
        let owner = thawed();
        owner.command(program, args);
        assert!(owner.read("~/.hermes/config.yaml").starts_with("# My settings\ndisplay:\n  skin: plain\n"));
        assert_everything_holds(owner);
    }
}

#[test]
fn hermes_runs_the_hooks_and_the_bridge_of_the_first_release() {
    if !can_isolate() {
        return;
    }
    let owner = thawed();
    let calls = [terminal("rm ~/Photos/cat.jpg"), call("continuum_status", json!({}))];
    let report = owner.drive(json!({"turns": [{"user": "Clean up.", "calls": calls}]}));
    let [removal, status] = results(&report["turns"][0])[..] else { panic!("{report}") };
    assert!(removal.contains("they cannot be replaced"), "{removal}");
    assert!(status.contains("confirmed_facts"), "{status}");
    assert_eq!(owner.failures(), "");
}
