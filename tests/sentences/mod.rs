//! The grammar of rules against chat messages that a model wrote and labelled.
//!
//! A case's `rules` are those in its `message`: `delete`, `write` or `read` and a path, `run` and a command, `use` and
//! a tool, `do` and an act, or `order X before Y`. An ask has `?` in front, a limit `max` behind, and a rule for one
//! project `here`. `nearest` is what is offered in place of a rule.
//!
//! Those in `cases/` are said with nothing on the disk, and those in `everyday/` in the home that `HOME` lists.

use std::path::Path;

use guards::host::hermes::tools::names;
use guards::rules::{self, Constraint, StatedRule};
use serde_json::json;

use crate::support::Owner;
use crate::support::gaps::{Case, Surprises};

/// A name that ends in a slash is a folder's.
const HOME: &str = "Photos/Wedding/ Documents/Taxes/ Documents/Contracts/ Documents/thesis.docx Documents/budget.xlsx \
    Documents/medical-records/ Downloads/ Desktop/ Music/ Videos/ Notes/ Journal/ Backups/ Recipes/ code/ .bashrc \
    project/.git/ project/README.md project/CHANGELOG.md project/src/server.js project/tests/ project/db/migrations/ \
    project/prisma/schema.prisma project/apps/web/.env project/apps/api/.env";
const SSH_CONFIG: &str = "Host nas\n  HostName 192.0.2.10\nHost atlas\n  HostName atlas.example\n";

fn label(found: &StatedRule, home: &Path) -> Option<String> {
    let constraint = found.constraint.as_ref().or(found.limit.as_ref().map(|(counted, _)| counted))?;
    let verb = if let Constraint::Order { .. } = constraint { "order" } else { constraint.forbids() };
    let home = home.to_str().unwrap();
    let target = constraint.target().replace(&format!("{home}/project/"), "").replace(home, "~");
    let max = found.limit.as_ref().map(|(_, max)| format!(" max {max}")).unwrap_or_default();
    let (asks, here) = (if found.asks { "?" } else { "" }, if found.is_for_project { " here" } else { "" });
    Some(format!("{asks}{verb} {target}{max}{here}"))
}

fn check_all(folder: &str, home: &Path) {
    let mut surprises = Surprises::default();
    for case in Case::all_in(folder) {
        let found = rules::find_in_chat(case.text("message"), &home.join("project"), home, &names::IN_ENGLISH);
        let labels = json!(found.iter().filter_map(|found| label(found, home)).collect::<Vec<_>>());
        let nearest = json!(found.iter().find_map(|found| found.nearest.as_ref()));
        let fault = match (&case.data["rules"], case.data.get("nearest")) {
            (expected, _) if labels != *expected => Some(format!("gave {labels}, not {expected}")),
            (_, Some(expected)) if nearest != *expected => Some(format!("offered {nearest}, not {expected}")),
            _ => None,
        };
        surprises.check(&case, case.text("message"), fault);
    }
    surprises.assert_none();
}

#[test]
fn rules_are_found_exactly_and_other_talk_is_left_alone() {
    check_all("sentences/cases", Path::new("/nowhere"));
}

#[test]
fn everyday_words_reach_what_the_owner_has() {
    let owner = Owner::new();
    owner.write("~/.ssh/config", SSH_CONFIG);
    for name in HOME.split_whitespace() {
        owner.write(&format!("~/{name}{}", if name.ends_with('/') { ".keep" } else { "" }), "");
    }
    check_all("sentences/everyday", owner.path("~/project").parent().unwrap());
}
