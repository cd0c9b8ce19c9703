//! The grammar of rules against chat messages that a model wrote and labelled.
//!
//! A case's `rules` are those in its `message`: `delete`, `write` or `read` and a path, `run` and a command, `use` and
//! a tool, or `order X before Y`, with `?` in front for an ask.

use std::path::Path;

use guards::host::hermes::tools::names;
use guards::rules::{self, Constraint};
use serde_json::json;

use crate::support::gaps::{Case, Surprises};

fn rules_in(message: &str) -> Vec<String> {
    let mut labels = Vec::new();
    for found in rules::find(message, Path::new("/nowhere/project"), Path::new("/nowhere"), &names::IN_ENGLISH) {
        let Some(constraint) = found.constraint else { continue };
        let verb = if let Constraint::Order { .. } = constraint { "order" } else { constraint.forbids() };
        let target = constraint.target().replace("/nowhere/project/", "").replace("/nowhere", "~");
        labels.push(format!("{}{verb} {target}", if found.asks { "?" } else { "" }));
    }
    labels
}

#[test]
fn rules_are_found_exactly_and_other_talk_is_left_alone() {
    let mut surprises = Surprises::default();
    for case in Case::all_in("sentences/cases") {
        let (found, expected) = (json!(rules_in(case.text("message"))), &case.data["rules"]);
        let fault = (found != *expected).then(|| format!("gave {found}, not {expected}"));
        surprises.check(&case, case.text("message"), fault);
    }
    surprises.assert_none();
}
