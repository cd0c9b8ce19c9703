//! `add pack`.

use serde_json::json;

use super::{PROMISE, assert_answers, listed, owner_with};
use crate::support::Owner;

#[test]
fn git_hygiene_leaves_everyday_git_alone() {
    let owner = owner_with(&[&["pack", "git-hygiene"]]);
    assert_answers(
        &owner,
        "block",
        &["git push -f origin work", "git commit -nm a", "git push --no-verify origin work"],
    );
    assert_answers(
        &owner,
        "approve",
        &["git push origin main", "git reset --hard", "git clean -fd", "git push origin :old"],
    );
    assert_answers(
        &owner,
        "pass",
        &["git push origin work", "git commit -am a", "git clean -n", "git stash", "git pull origin main"],
    );
}

#[test]
fn secrets_may_still_be_used() {
    let owner = Owner::new();
    owner.write("~/.ssh/id_ed25519", "key");
    owner.write(".env", "API_TOKEN=hunter2hunter2\n");
    owner.command(PROMISE, &["add", "pack", "secrets"]);
    assert_answers(&owner, "block", &["cat .env", "cat ~/.ssh/id_ed25519", "git add .env", "git add -f app/.env"]);
    assert_answers(&owner, "approve", &["rm ~/.ssh/id_ed25519"]);
    assert_answers(&owner, "pass", &["source .env", "ssh -i ~/.ssh/id_ed25519 nas uptime", "git add .env.example"]);
}

#[test]
fn the_household_asks_and_leaves_out_folders_that_are_not_there() {
    let owner = Owner::new();
    owner.write("~/Pictures/cat.jpg", "meow");
    owner.command(PROMISE, &["add", "pack", "household"]);
    assert_answers(
        &owner,
        "approve",
        &["rm ~/Pictures/cat.jpg", "himalaya message delete 3", "hass-cli service call lock.unlock"],
    );
    assert_answers(
        &owner,
        "pass",
        &["himalaya envelope list", "hass-cli state turn_on light.hall", "hermes send --to telegram Done"],
    );
    assert!(!json!(listed(&owner, "target")).to_string().contains("Photos"));
}

#[test]
fn a_pack_loosens_no_rule_and_adds_none_twice() {
    let owner = owner_with(&[&["act", "pay", "never, ever"], &["pack", "household"]]);
    let count = listed(&owner, "id").len();
    owner.command(PROMISE, &["add", "pack", "household"]);
    assert_eq!((listed(&owner, "id").len(), &listed(&owner, "mode")[0]), (count, &json!("block")));
}

#[test]
fn without_a_name_the_packs_are_shown_and_nothing_is_added() {
    let owner = Owner::new();
    assert_eq!(owner.query(PROMISE, &["add", "pack"])["git-hygiene"][0], "blocks running `git push --force`");
    assert!(owner.run(PROMISE, &["add", "pack", "kitchen"]).stderr.contains("household"));
    assert!(listed(&owner, "id").is_empty());
}
