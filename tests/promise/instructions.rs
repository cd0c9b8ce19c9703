//! `import` of `AGENTS.md`, `CLAUDE.md` and `SOUL.md`.

use serde_json::json;

use super::{PROMISE, assert_answers, listed, owner_with};
use crate::support::Owner;

const AGENTS: &str = "---
description: Never use sudo.
---
# Shop

The importer never deletes `data/`. Do not use `any` in TypeScript, and never edit
`src/generated/` by hand.

- **ALWAYS** run the tests before committing
- Never commit unless the user asks

```sh
never run make deploy
```

## Boundaries

- ✅ **Always:** run `make lint`
- ⚠️ **Ask first:** installing packages
- 🚫 **Never:** edit `vendor/`

## Forbidden commands

These lose other people's work:

- `git reset --hard` - drops what is not committed

Use instead:

- `git stash`

## Examples

- Never use `curl`.

## Releases

Never deploy on Fridays.
";

fn rules(owner: &Owner) -> Vec<String> {
    let home = owner.path("~/project").parent().unwrap().to_str().unwrap().to_owned();
    let pairs = listed(owner, "mode").into_iter().zip(listed(owner, "target"));
    pairs
        .map(|(mode, target)| format!("{} {}", mode.as_str().unwrap(), target.as_str().unwrap().replace(&home, "~")))
        .collect()
}

#[test]
fn a_projects_file_proposes_rules_for_that_project() {
    let owner = Owner::new();
    owner.write("~/shop/AGENTS.md", AGENTS);
    let said = owner.command(PROMISE, &["import", "../shop/AGENTS.md"]);
    assert_eq!(
        rules(&owner),
        [
            "block ~/shop/src/generated",
            "block the tests before git commit",
            "ask git commit",
            "ask install",
            "block ~/shop/vendor",
            "block git reset --hard"
        ]
    );
    assert!(said.contains("line 9: “ALWAYS run") && said.contains("promise add act deploy --ask"), "{said}");
    assert_answers(&owner, "pass", &["git -C ~/shop reset --hard"]);
    owner.command(PROMISE, &["confirm", "all"]);
    assert_answers(&owner, "block", &["git -C ~/shop reset --hard", "touch ~/shop/vendor/a"]);
    assert_answers(&owner, "pass", &["git reset --hard", "git commit -m a"]);
}

#[test]
fn importing_again_changes_no_rule_that_the_owner_has_decided() {
    let owner = owner_with(&[&["command", "git push --force"]]);
    owner.write(".claude/CLAUDE.md", "Never force push. Never use sudo.\r\n");
    owner.command(PROMISE, &["import", ".claude/CLAUDE.md"]);
    assert_eq!(listed(&owner, "project"), [json!(null), json!(owner.path("~/project"))]);
    owner.command(PROMISE, &["revoke", "R2"]);
    owner.command(PROMISE, &["import", ".claude/CLAUDE.md"]);
    assert_eq!(listed(&owner, "state"), ["active", "revoked"]);
    owner.command(PROMISE, &["import", ".claude/CLAUDE.md", "--everywhere"]);
    assert_eq!((&listed(&owner, "state")[2], &listed(&owner, "project")[2]), (&json!("waiting"), &json!(null)));
}

#[test]
fn in_a_soul_the_agent_speaks_and_the_rules_hold_everywhere() {
    let owner = Owner::new();
    owner.write("~/Photos/cat.jpg", "meow");
    let soul = "# Who I am\n\nI am never rude. I never send emails without asking.\n\n## What I never do\n\n- Delete the photos\n";
    let file = owner.write("~/.hermes/SOUL.md", soul);
    owner.command(PROMISE, &["import", file.to_str().unwrap()]);
    assert_eq!(rules(&owner), ["ask send-mail", "block ~/Photos"]);
    assert_eq!(listed(&owner, "project"), [json!(null), json!(null)]);
}

#[test]
fn a_file_without_rules_says_so_and_a_rule_file_keeps_its_meaning_under_any_name() {
    let owner = Owner::new();
    owner.write("CLAUDE.md", "@AGENTS.md\n");
    assert!(owner.command(PROMISE, &["import", "CLAUDE.md"]).contains("It takes in AGENTS.md"));
    owner.write("rules.txt", "# Mine\nrules:\n- comand: sudo\n");
    assert_eq!(owner.run(PROMISE, &["import", "rules.txt"]).code, 1);
    owner.write("rules.txt", "rules:\n- command: sudo\n");
    owner.command(PROMISE, &["import", "rules.txt"]);
    assert_eq!(listed(&owner, "state"), ["active"]);
}
