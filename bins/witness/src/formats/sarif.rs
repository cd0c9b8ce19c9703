//! SARIF 2.1.0, for code scanning.

use serde_json::{Value, json};

use super::{Graded, Results};
use crate::grading::{Grade, Signal};

const UNREADABLE: &str = "unreadable";
const BELOW_BAR: &str = "not-verified";
const FRONT_MATTER: &str = "front-matter";

fn level(grade: Grade) -> &'static str {
    if grade == Grade::D { "error" } else { "warning" }
}

fn uri(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let encode = |byte: u8| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    format!("{}{}", if path.starts_with('/') { "file://" } else { "" }, path.bytes().map(encode).collect::<String>())
}

fn rule(id: &str, level: &str, meaning: &str, remedy: &str) -> Value {
    json!({
        "id": id,
        "shortDescription": { "text": meaning },
        "help": { "text": remedy },
        "defaultConfiguration": { "level": level },
    })
}

fn result(skill: &Graded, rule: &str, level: &str, line: Option<usize>, message: &str) -> Value {
    // SARIF reads brackets in a message as a link, and braces as a placeholder.
    let escaped = format!("{}: {message}", skill.name).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    let place =
        json!({ "artifactLocation": { "uri": uri(&skill.file()) }, "region": { "startLine": line.unwrap_or(1) } });
    json!({
        "ruleId": rule,
        "level": level,
        "message": { "text": escaped.replace('{', "{{").replace('}', "}}") },
        "locations": [{ "physicalLocation": place }],
    })
}

pub fn render(results: &Results) -> Value {
    let signals = Signal::ALL.iter().map(|signal| (signal.as_str(), signal.scoring()));
    let mut rules: Vec<Value> = signals.map(|(id, it)| rule(id, level(it.grade), it.meaning, it.remedy)).collect();
    rules.extend([
        rule(UNREADABLE, "error", "SKILL.md cannot be read", "Save it as UTF-8 text of at most 1 MiB."),
        rule(
            BELOW_BAR,
            "warning",
            "Grade A is required, and no check passed",
            "Run a check in the session that writes it.",
        ),
        rule(FRONT_MATTER, "note", "The front matter is missing or broken", "Give it a `name` and a `description`."),
    ]);
    let mut found = Vec::new();
    for skill in &results.skills {
        match &skill.result {
            Err(error) => found.push(result(skill, UNREADABLE, "error", None, error)),
            Ok(assessment) => {
                let signals = assessment.signals.iter();
                found.extend(
                    signals.map(|it| result(skill, it.signal.as_str(), level(it.grade()), it.line, &it.evidence)),
                );
                found.extend(assessment.notes.iter().map(|note| result(skill, FRONT_MATTER, "note", None, note)));
                if assessment.signals.is_empty() && !results.passes(skill) {
                    found.push(result(skill, BELOW_BAR, "warning", None, &assessment.reason()));
                }
            }
        }
    }
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "witness", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "results": found,
            "properties": { "summary": results.summary() },
        }],
    })
}
