//! The events that were captured from Hermes, after `setup --all`: each guard's directive.

use serde_json::Value;

use crate::support::Owner;
use crate::support::record::{abridged, assert_recorded, portable};
use crate::toolkit::GUARDS;

fn directive_in_short(directive: &Value, owner: &Owner) -> String {
    let (kind, text) = match directive["action"].as_str() {
        Some(action) => (action, &directive["message"]),
        None => ("context", &directive["context"]),
    };
    format!("{kind} {}", abridged(&portable(text.as_str().unwrap(), owner), 160))
}

fn replay(version: &str, payloads: &str) {
    let owner = Owner::new();
    owner.command("promise", &["setup", "--all"]);
    // The captures are not in the order of time, so a `cd` among them must not move the file tools.
    let mut lines: Vec<(&str, usize)> = payloads.lines().zip(1..).collect();
    lines.sort_by_key(|(line, _)| line.contains(r#""tool_name": "terminal""#));
    let mut answers = Vec::new();
    for (line, number) in lines {
        let event: Value = serde_json::from_str(&line.replace("/home/owner", owner.home.to_str().unwrap())).unwrap();
        let mut directives = Vec::new();
        for guard in GUARDS {
            let directive = owner.pipe(guard, &["hook"], &event);
            if !directive.is_null() {
                directives.push(format!("{guard} {}", directive_in_short(&directive, &owner)));
            }
        }
        let [kind, tool] = ["hook_event_name", "tool_name"].map(|key| event[key].as_str().unwrap_or_default());
        let answer = if directives.is_empty() { "silence".to_owned() } else { directives.join("\t") };
        answers.push((format!("{number} {kind} {tool}").trim_end().to_owned(), answer));
    }
    assert_eq!(owner.failures(), "");
    assert_recorded(&format!("events-{version}"), &answers);
}

#[test]
fn the_events_of_hermes_0_19_get_their_recorded_answers() {
    replay("0.19.0", include_str!("../toolkit/payloads/0.19.0.jsonl"));
}

#[test]
fn the_events_of_hermes_0_22_get_their_recorded_answers() {
    replay("0.22.2", include_str!("../toolkit/payloads/0.22.2.jsonl"));
}
