//! `promise`.

mod acts;
mod chat;
mod commands;
mod everyday;
mod hermes;
mod instructions;
mod order;
mod packs;
mod projects;
mod protection;
mod replay;
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod run;
mod transfer;

use serde_json::Value;

use crate::support::Owner;

const PROMISE: &str = "promise";

/// An owner with these rules, each as the words after `promise add`.
fn owner_with(rules: &[&[&str]]) -> Owner {
    let owner = Owner::new();
    for rule in rules {
        owner.command(PROMISE, &[&["add"], *rule].concat());
    }
    owner
}

/// One field of every rule.
fn listed(owner: &Owner, field: &str) -> Vec<Value> {
    owner.query(PROMISE, &["list"]).as_array().unwrap().iter().map(|rule| rule[field].clone()).collect()
}

/// Fails with every command that does not get the expected answer.
#[track_caller]
fn assert_answers(owner: &Owner, expected: &str, commands: &[&str]) {
    let wrong: Vec<_> = commands.iter().filter(|command| owner.shell(PROMISE, command) != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
    assert_eq!(owner.failures(), "");
}
