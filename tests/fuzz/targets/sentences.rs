//! Rules in an owner's words.

#![no_main]

use std::path::Path;

use guards::host::hermes::tools::names;
use guards::reading::{World, Zone};
use guards::rules::{self, CommandPattern, Constraint};
use hermes_guards_fuzz::{HOME, PROJECT};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (home, project) = (Path::new(HOME), Path::new(PROJECT));
    CommandPattern::parse(text);
    rules::find_in_document(text, rules::Voice::Agent, project, home, &names::IN_ENGLISH);
    for constraint in
        rules::find(text, project, home, &names::IN_ENGLISH).into_iter().filter_map(|finding| finding.constraint)
    {
        constraint.describe(home);
        if let Constraint::Path { target, .. } = constraint {
            Zone::parse(&target).contains(project, &World::text_only(home.to_owned()));
        }
    }
});
