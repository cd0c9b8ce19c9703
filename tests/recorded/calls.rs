//! The reader's cases after `setup --all`: which gating guards object and by which rules, and what the call would do.

use std::collections::BTreeSet;

use serde_json::Value;

use super::effects;
use crate::reader::{answer_all, arguments, owner_with_photos};
use crate::support::Owner;
use crate::support::gaps::Case;
use crate::support::record::{abridged, assert_recorded};

/// `promise` is asked through `check`, which also gives the reading. The reader's own test goes through its hook.
const THROUGH_HOOKS: [&str; 2] = ["standing", "continuum"];

/// What was said of one case.
struct Said {
    check: Value,
    directives: [Value; 2],
}

fn objection<'a>(guard: &str, verdict: &str, reasons: impl Iterator<Item = &'a Value>) -> String {
    let rules: BTreeSet<&str> = reasons.map(|reason| reason["rule"].as_str().unwrap()).collect();
    format!("{guard} {verdict} {}", Vec::from_iter(rules).join(","))
}

/// An ask names its request, which holds the rules. For a block, `rule_of_block` has been asked.
fn hook_objection(guard: &str, directive: &Value, requests: &[Value]) -> Option<String> {
    let message = directive["message"].as_str()?;
    if directive["action"] == "block" {
        return Some(format!("{guard} block {}", directive["rule"].as_str()?));
    }
    let is_named = |request: &&Value| message.contains(&format!("(request {})", request["id"].as_str().unwrap()));
    let request = requests.iter().find(is_named).unwrap_or_else(|| panic!("no request waits for {directive}"));
    let grounds = request["grounds"].as_array().unwrap().iter().filter(|ground| ground["guard"] == guard);
    Some(objection(guard, "ask", grounds))
}

fn rule_of_block(owner: &Owner) -> String {
    let stops = owner.query("hermes-guards", &["why"]);
    let text = stops.as_array().unwrap().last().unwrap()["text"].as_str().unwrap();
    text.rsplit('(').next().unwrap().trim_end_matches(')').to_owned()
}

fn line(said: &Said, requests: &[Value], owner: &Owner) -> String {
    let Said { check, directives } = said;
    let mut objections = Vec::new();
    if check["verdict"] != "pass" {
        let reasons = check["reasons"].as_array().unwrap().iter();
        objections.push(objection("promise", check["verdict"].as_str().unwrap(), reasons));
    }
    for (guard, directive) in THROUGH_HOOKS.iter().zip(directives) {
        objections.extend(hook_objection(guard, directive, requests));
    }
    let verdicts = if objections.is_empty() { "pass".to_owned() } else { objections.join("; ") };
    format!("{verdicts}\t{}", abridged(&effects::in_short(check["steps"].as_array().unwrap(), owner), 120))
}

fn lines(cases: &[Case]) -> Vec<String> {
    let mut owner = owner_with_photos();
    owner.command("promise", &["setup", "--all"]);
    let mut all_said = Vec::new();
    for case in cases {
        let (tool, args) = (case.text("tool"), arguments(case));
        let check = owner.query("promise", &["check", "--tool", tool, "--args", &args.to_string()]);
        // Each guard gets a session of its own, so that what one says has no bearing on the next.
        let directives = THROUGH_HOOKS.map(|guard| {
            owner.new_session();
            let mut directive = owner.hook(guard, &owner.before(tool, args.clone()));
            if directive["action"] == "block" {
                directive["rule"] = rule_of_block(&owner).into();
            }
            directive
        });
        all_said.push(Said { check, directives });
    }
    assert_eq!(owner.failures(), "");
    let requests = owner.query("promise", &["requests"]);
    all_said.iter().map(|said| line(said, requests.as_array().unwrap(), &owner)).collect()
}

#[test]
fn the_readers_cases_get_their_recorded_answers() {
    let named = |(case, line): (Case, String)| (format!("{}/{}", case.subject, case.text("id")), line);
    assert_recorded("calls", &answer_all(lines).into_iter().map(named).collect::<Vec<_>>());
}
