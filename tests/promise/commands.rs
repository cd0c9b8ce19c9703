//! The owner's commands.

use serde_json::json;

use super::{PROMISE, listed, owner_with};
use crate::support::Owner;

fn write(owner: &Owner, path: &str) -> String {
    owner.answer(PROMISE, "write_file", json!({"path": path, "content": "private words"}))
}

#[test]
fn each_kind_of_rule_is_listed_in_the_agreed_shape() {
    let owner = owner_with(&[
        &["path", "prod", "it's live", "--forbid", "delete"],
        &["command", "git", "push", "--force", "shared", "--ask"],
        &["tool", "browser_*", "too slow"],
        &["order", "pytest", "git push", "stay green"],
        &["command", "npm publish"],
    ]);
    let prod = owner.path("prod");
    assert_eq!(
        listed(&owner, "target"),
        [prod.to_str().unwrap(), "git push --force", "browser_*", "pytest before git push", "npm publish"]
    );
    assert_eq!(listed(&owner, "kind"), ["path", "command", "tool", "order", "command"]);
    assert_eq!(listed(&owner, "forbids"), ["delete", "run", "use", "run", "run"]);
    assert_eq!(listed(&owner, "mode"), ["block", "ask", "block", "block", "block"]);
    assert_eq!(listed(&owner, "words"), ["it's live", "shared", "too slow", "stay green", ""]);
    assert_eq!(listed(&owner, "state"), ["active"; 5]);
}

#[test]
fn a_rule_is_softened_revoked_and_brought_back() {
    let owner = owner_with(&[&["path", "prod", "it's live"]]);
    for (command, answer) in [("ask", "approve"), ("block", "block"), ("revoke", "pass"), ("confirm", "block")] {
        owner.command(PROMISE, &[command, "R1"]);
        assert_eq!(write(&owner, "prod/a"), answer, "after {command}");
    }
    let history = owner.query(PROMISE, &["history", "R1"]);
    let events: Vec<_> = history.as_array().unwrap().iter().map(|entry| entry["event"].as_str().unwrap()).collect();
    assert_eq!(events, ["added", "set to ask", "asked", "set to block", "blocked", "revoked", "confirmed", "blocked"]);
    assert!(!history.to_string().contains("private words"));
}

#[test]
fn a_block_quotes_the_owner_and_is_remembered() {
    let owner = owner_with(&[&["path", "prod", "it's live"]]);
    let directive = owner.hook(PROMISE, &owner.before("write_file", json!({"path": "prod/a", "content": ""})));
    let message = directive["message"].as_str().unwrap();
    assert!(message.contains("R1") && message.contains("create `~/project/prod/a`") && message.contains("“it's live”"));
    assert!(!message.contains("revoke"));
    assert_eq!(listed(&owner, "stops"), [1]);
    for words in [&["list"][..], &["why"], &["show", "R1"], &[]] {
        assert!(owner.command(PROMISE, words).contains("write_file prod/a"), "{words:?}");
    }
    let shown = owner.command(PROMISE, &["show", "R1"]);
    assert!(["Enforced", "Best effort", "Not covered"].iter().all(|part| shown.contains(part)));
}

#[test]
fn secrets_and_terminal_codes_reach_neither_store_nor_screen() {
    let owner = owner_with(&[&["tool", "terminal", "no \x1b[2J shell"]]);
    let token = format!("ghp_{}", "a1B2".repeat(9));
    assert_eq!(owner.shell(PROMISE, &format!("echo {token} \x1b[2J")), "block");
    for words in [&["list"][..], &["why"], &["history"], &["show", "R1"], &["check", "--json", "echo", &token]] {
        let shown = owner.command(PROMISE, words);
        assert!(!shown.contains(&token) && !shown.contains('\x1b'), "{shown}");
    }
}

#[test]
fn adding_a_rule_again_updates_it() {
    let owner = owner_with(&[&["path", "prod", "it's live"], &["path", "./prod/", "--ask"]]);
    assert_eq!((listed(&owner, "mode"), listed(&owner, "words")), (vec![json!("ask")], vec![json!("it's live")]));
}

#[test]
fn wrong_commands_say_why_and_change_nothing() {
    let owner = owner_with(&[&["path", "prod"]]);
    for (words, code, said) in [
        (&["revoke", "R1", "R9"][..], 1, "no rule R9"),
        (&["revoke", "R0"], 1, "always on"),
        (&["confirm"], 1, "no rule is waiting"),
        (&["show", "prod"], 64, "like R3"),
        (&["add", "path", " "], 64, "empty"),
        (&["add", "command", "a && b", "why"], 64, "not one command"),
        (&["add", "tool", "[a*"], 64, "names no tool"),
        (&["add", "order", "make", "make"], 64, "before itself"),
        (&["check", "--tool", "patch", "--args", "[]"], 64, "JSON object"),
    ] {
        let ran = owner.run(PROMISE, words);
        assert!(ran.code == code && ran.stderr.contains(said), "{words:?}: {ran:?}");
    }
    assert_eq!(listed(&owner, "state"), ["active"]);
}

#[test]
fn other_profiles_are_named_or_covered() {
    let owner = Owner::new();
    owner.write("~/.hermes/profiles/worker/config.yaml", "");
    assert!(owner.command(PROMISE, &["add", "path", "a"]).contains("not covered: worker"));
    owner.command(PROMISE, &["add", "command", "sudo", "no root", "--all-profiles"]);
    assert_eq!(owner.query(PROMISE, &["-p", "worker", "list"])[0]["target"], "sudo");
}

#[test]
fn slash_commands_serve_the_owner_and_not_the_agent() {
    let mut owner = Owner::new();
    assert_eq!(owner.slash(PROMISE, "add command git push --force “it's shared”", None).code, 0);
    assert!(owner.slash(PROMISE, "", None).stdout.contains("R1 (active) blocks running `git push --force`"));
    assert_eq!(owner.slash(PROMISE, "run -- true", None).code, 1);
    owner.set_env("HERMES_REAL_HOME", "/");
    for words in [&["revoke", "R1"][..], &["ask", "R1"], &["confirm", "all"], &["add", "path", "a"], &["import", "-"]] {
        assert_eq!(owner.run(PROMISE, words).code, 1, "{words:?}");
    }
    assert_eq!(listed(&owner, "state"), ["active"]);
}

#[test]
fn check_names_effects_and_rules_and_leaves_no_trace() {
    let owner = owner_with(&[&["path", "~/Photos", "mine"]]);
    owner.write("~/Photos/cat.jpg", "meow");
    let shown = owner.command(PROMISE, &["check", "--", "cd ~ && rm Photos/cat.jpg"]);
    assert!(shown.contains("- delete ~/Photos/cat.jpg") && shown.contains("rule R1"), "{shown}");
    let report = owner.query(PROMISE, &["check", "--tool", "read_file", "--args", r#"{"path": "~/Photos/cat.jpg"}"#]);
    assert_eq!((&report["verdict"], &report["steps"][0]["effects"][0]["verb"]), (&json!("pass"), &json!("read")));
    assert_eq!((owner.read("~/Photos/cat.jpg"), listed(&owner, "stops")), ("meow".to_owned(), vec![json!(0)]));
}

#[test]
fn a_subcommand_or_a_late_flag_is_not_taken_for_the_reason() {
    let owner = owner_with(&[&["command", "npm", "publish"], &["command", "docker compose", "down"]]);
    for late in [["-p", "default"], ["--forbid", "read"]] {
        assert_eq!(owner.run(PROMISE, &["add", "command", "sudo", "too risky", late[0], late[1]]).code, 64);
    }
    assert_eq!(listed(&owner, "target"), ["npm publish", "docker compose down"]);
}

#[test]
fn the_listing_says_when_nothing_is_enforced() {
    let owner = owner_with(&[&["path", "prod"]]);
    assert!(!owner.command(PROMISE, &["list"]).contains("paused"));
    owner.command(PROMISE, &["pause", "1h"]);
    for words in [&["list"][..], &["check", "--", "ls"]] {
        let said = owner.command(PROMISE, words);
        assert_eq!((said.matches("promise is paused").count(), said.matches("is not set up").count()), (1, 1));
    }
    for guard in ["standing", "witness", "continuum", "safehouse"] {
        assert!(owner.command(guard, &["-p", "default"]).contains("is not set up"), "{guard}");
    }
}
