//! The grammar against single sentences, and against noise. The labelled messages are in `tests/sentences/`.

use std::path::Path;

use proptest::prelude::*;

use super::{StatedRule, Voice, find, find_in_chat, find_in_document};
use crate::host::hermes::tools::names;
use crate::rules::Constraint;

fn found(message: &str) -> Vec<StatedRule> {
    find(message, Path::new("/nowhere/project"), Path::new("/nowhere"), &names::IN_ENGLISH)
}

fn label(finding: &StatedRule) -> Option<String> {
    let constraint = finding.constraint.as_ref()?;
    let verb = if let Constraint::Order { .. } = constraint { "order" } else { constraint.forbids() };
    let target = constraint.target().replace("/nowhere/project/", "").replace("/nowhere", "~");
    Some(format!("{}{verb} {target}", if finding.asks { "?" } else { "" }))
}

#[test]
fn a_rule_keeps_its_sentence_word_for_word() {
    let findings = found("Fix the build. Plz DONT touch ./d, it's live! Then rest.");
    assert_eq!(findings[0].words, "Plz DONT touch ./d, it's live!");
}

#[test]
fn everyday_names_for_harms_commands_and_tools_are_known() {
    for (message, expected) in [
        ("Protect ~/Photos from deletion", Some("delete ~/Photos")),
        ("protect notes.md from being overwritten", Some("write notes.md")),
        ("Protect api.py from SQL injection", None),
        ("Disallow npm publish", Some("run npm publish")),
        ("Don't install anything with pip", Some("run pip install")),
        ("Don't ever skip hooks with --no-verify", Some("run --no-verify")),
        ("Do not send any messages without asking me.", Some("?do send-message")),
        ("Never send messages to my boss", None),
    ] {
        assert_eq!(found(message).iter().find_map(label).as_deref(), expected, "{message}");
    }
}

#[test]
fn an_inexact_order_is_noted_and_a_remark_is_not() {
    for order in [
        "never lie to me",
        "don't break anything",
        "Always think before you act.",
        "never write outside ./src",
        "never run npm publish on Fridays",
    ] {
        assert!(matches!(&found(order)[..], [StatedRule { words, constraint: None, .. }] if words == order), "{order}");
    }
    for remark in ["never mind", "don't worry about it", "you never listen", "always happy to help", "don't push yet"] {
        assert_eq!(found(remark), []);
    }
}

proptest! {
    #![proptest_config(crate::base::testing::seeded(300))]

    #[test]
    fn no_text_panics(message in "\\PC{0,80}") {
        found(&message);
    }

    #[test]
    fn findings_quote_the_message(words in prop::collection::vec("never|don't|run|touch|it|before|ask me|git push|a/b|`|\"|is|not|,|\\.|:|é…|only|without|\\*\\*|\\(|no|leave|alone", 0..14)) {
        let message = words.join(" ");
        for finding in found(&message) {
            prop_assert!(message.contains(&finding.words));
        }
    }

    #[test]
    fn no_document_panics(words in prop::collection::vec("\n|\n\n|\n- |\n  - |\n## |```|\\*\\*|`|:|é|🚫|Never|Ask first|I|send|more than|3|a day|emails|my|photos|or|the nas|before|run|by me", 0..20)) {
        let (text, nowhere) = (words.join(" "), Path::new("/nowhere"));
        find_in_chat(&text, nowhere, nowhere, &names::IN_ENGLISH);
        for (line, _) in find_in_document(&text, Voice::Agent, nowhere, nowhere, &names::IN_ENGLISH) {
            prop_assert!((1..=text.lines().count()).contains(&line));
        }
    }
}
