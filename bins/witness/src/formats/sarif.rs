//! The results as SARIF, for code scanning.

use guards::cli::sarif::{Alert, Level, Log, Rule};
use serde_json::{Value, json};

use super::{Graded, Results};
use crate::grading::{Grade, Signal};

const UNREADABLE: &str = "unreadable";
const BELOW_BAR: &str = "not-verified";
const FRONT_MATTER: &str = "front-matter";

/// What is reported besides the signals: its id, level, meaning and remedy.
const OTHER_RULES: [(&str, Level, &str, &str); 3] = [
    (UNREADABLE, Level::Error, "SKILL.md cannot be read", "Save it as UTF-8 text of at most 1 MiB."),
    (
        BELOW_BAR,
        Level::Warning,
        "Grade A is required, and no check passed",
        "Run a check in the session that writes it.",
    ),
    (FRONT_MATTER, Level::Note, "The front matter is missing or broken", "Give it a `name` and a `description`."),
];

fn level(grade: Grade) -> Level {
    if grade == Grade::D { Level::Error } else { Level::Warning }
}

fn rules() -> Vec<Rule> {
    let mut rules = Vec::new();
    for signal in Signal::ALL {
        let scoring = signal.scoring();
        rules.push(Rule {
            id: signal.as_str(),
            level: level(scoring.grade),
            title: scoring.meaning.to_owned(),
            description: format!("{}. With this, a skill's grade is at best {}.", scoring.meaning, scoring.grade),
            help: scoring.remedy,
        });
    }
    for (id, level, meaning, help) in OTHER_RULES {
        rules.push(Rule { id, level, title: meaning.to_owned(), description: format!("{meaning}."), help });
    }
    rules
}

fn alerts(skill: &Graded, results: &Results) -> Vec<Alert> {
    let alert = |rule, level, line: Option<usize>, message: &str| Alert {
        rule,
        level,
        message: format!("{}: {message}", skill.name),
        file: skill.file().into(),
        line: line.unwrap_or(1),
        fingerprint: None,
    };
    let assessment = match &skill.result {
        Ok(assessment) => assessment,
        Err(error) => return vec![alert(UNREADABLE, Level::Error, None, error)],
    };
    let mut alerts = Vec::new();
    for raised in &assessment.signals {
        alerts.push(alert(raised.signal.as_str(), level(raised.grade()), raised.line, &raised.evidence));
    }
    for note in &assessment.notes {
        alerts.push(alert(FRONT_MATTER, Level::Note, None, note));
    }
    if assessment.signals.is_empty() && !results.passes(skill) {
        alerts.push(alert(BELOW_BAR, Level::Warning, None, &assessment.reason()));
    }
    alerts
}

pub fn render(results: &Results) -> Value {
    let log = Log {
        tool: "witness",
        rules: rules(),
        alerts: results.skills.iter().flat_map(|skill| alerts(skill, results)).collect(),
        execution: None,
        properties: json!({"summary": results.summary()}),
    };
    log.to_json()
}
