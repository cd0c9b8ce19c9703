//! The results as SARIF, for code scanning.

use guards::cli::sarif::{Alert, Level, Log, Rule};
use serde_json::{Value, json};

use super::{Graded, Results};
use crate::grading::{Grade, RaisedSignal, Signal};

const UNREADABLE: &str = "unreadable";
const BELOW_BAR: &str = "not-verified";

/// What is reported besides the signals: its id, level, meaning and remedy.
const OTHER_RULES: [(&str, Level, &str, &str); 2] = [
    (UNREADABLE, Level::Error, "SKILL.md cannot be read", "Save it as UTF-8 text of at most 1 MiB."),
    (
        BELOW_BAR,
        Level::Warning,
        "Grade A is required, and no check passed",
        "Run a check in the session that writes it.",
    ),
];

fn level(grade: Grade) -> Level {
    match grade {
        Grade::A | Grade::B => Level::Note,
        Grade::C => Level::Warning,
        Grade::D => Level::Error,
    }
}

fn rules() -> Vec<Rule> {
    let mut rules = Vec::new();
    for signal in Signal::ALL {
        let scoring = signal.scoring();
        let bearing = if signal.is_note() {
            "This does not bear on a skill's grade".to_owned()
        } else {
            format!("With this, a skill's grade is at best {}", scoring.grade)
        };
        rules.push(Rule {
            id: signal.as_str(),
            level: level(scoring.grade),
            title: scoring.meaning.to_owned(),
            description: format!("{}. {bearing}.", scoring.meaning),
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
    let of_raised = |raised: &RaisedSignal, level, message: &str| Alert {
        file: skill.path_of(raised.file()).into(),
        fingerprint: Some(raised.id()),
        ..alert(raised.signal.as_str(), level, raised.line, message)
    };
    let mut alerts = Vec::new();
    for raised in &assessment.signals {
        alerts.push(of_raised(raised, level(raised.grade()), &format!("{} ({})", raised.evidence, raised.id())));
    }
    for raised in &assessment.remarks {
        let waived = if raised.signal.is_note() { "" } else { " (waived)" };
        alerts.push(of_raised(raised, Level::Note, &format!("{}{waived}", raised.evidence)));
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
