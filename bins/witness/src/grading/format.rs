//! The Agent Skills format, and Hermes' own limits. What Hermes would refuse is weak, and the rest is a note.

use guards::base::text::{excerpt, shorten};
use guards::host::hermes::yaml;
use serde_json::Value;

use super::{RaisedSignal, Signal};
use crate::skill::{FrontMatter, Skill};

const NAME_LIMIT: usize = 64;
const DESCRIPTION_LIMIT: usize = 1024;
const COMPATIBILITY_LIMIT: usize = 500;
const TEXT_LIMIT: usize = 100_000;

pub fn findings(skill: &Skill) -> Vec<RaisedSignal> {
    let mut found = match &skill.front_matter {
        None => vec![RaisedSignal::at(Signal::FrontMatter, Some(1), "it has no front matter")],
        Some(head) => of_head(skill, head),
    };
    if skill.text.chars().count() > TEXT_LIMIT {
        let evidence = "it has more than the 100,000 characters that Hermes will save or edit";
        found.push(RaisedSignal::at(Signal::TooLong, Some(1), evidence));
    }
    found
}

fn of_head(skill: &Skill, head: &FrontMatter) -> Vec<RaisedSignal> {
    let broken = |line, evidence: &str| vec![RaisedSignal::at(Signal::FrontMatter, Some(line), evidence)];
    if !head.is_closed {
        return broken(head.line - 1, "its front matter has no closing `---`");
    }
    let fields = match yaml::parse_loosely(&format!("{}{}", "\n".repeat(head.line - 1), head.text)) {
        Ok(fields) => fields,
        Err(error) => {
            // The line is kept out of the evidence, so that the finding keeps its id when it moves.
            let error = error.to_string();
            let (fault, place) = error.split_once(" at line ").unwrap_or((&error, ""));
            let line = place.split(' ').next().and_then(|line| line.parse().ok()).unwrap_or(head.line);
            return broken(line, &format!("its front matter is not valid YAML: {}", excerpt(fault, 120)));
        }
    };
    let mut found = Vec::new();
    let mut add = |signal, key: &str, evidence: String| {
        let index = head.text.lines().position(|line| line.starts_with(&format!("{key}:")));
        found.push(RaisedSignal::at(signal, Some(index.map_or(head.line - 1, |index| head.line + index)), &evidence));
    };
    let [name, description, compatibility] = ["name", "description", "compatibility"].map(|key| text_of(&fields[key]));
    let missing: Vec<&str> = [("name", &name), ("description", &description)]
        .into_iter()
        .filter_map(|(key, text)| text.trim().is_empty().then_some(key))
        .collect();
    if let Some(first) = missing.first() {
        add(Signal::FrontMatter, first, format!("its front matter has no `{}`", missing.join("` and no `")));
    }
    if let Some((signal, fault)) = fault_of_name(&name, &skill.name) {
        add(signal, "name", format!("the name '{}' {fault}", shorten(&name, 80)));
    }
    if description.trim().chars().count() > DESCRIPTION_LIMIT {
        add(Signal::TooLong, "description", "its description has more than 1,024 characters".to_owned());
    }
    if compatibility.chars().count() > COMPATIBILITY_LIMIT {
        add(Signal::OffFormat, "compatibility", "its `compatibility` has more than 500 characters".to_owned());
    }
    if head.line > 2 {
        add(Signal::OffFormat, "", "blank lines before its front matter hide that from Hermes".to_owned());
    }
    found
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn fault_of_name(name: &str, folder: &str) -> Option<(Signal, &'static str)> {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    Some(if name.trim().is_empty() {
        return None;
    } else if !name.starts_with(is_plain) || !name.chars().all(|letter| is_plain(letter) || "-_.".contains(letter)) {
        (Signal::IllegalName, "is not made of small letters, digits and hyphens")
    } else if name.len() > NAME_LIMIT {
        (Signal::IllegalName, "has more than 64 characters")
    } else if name.contains(['_', '.']) || name.contains("--") || name.ends_with('-') {
        (Signal::OffFormat, "suits Hermes, but other agents take only single hyphens between its words")
    } else if name != folder {
        (Signal::OffFormat, "is not that of its folder, as other agents need it to be")
    } else {
        return None;
    })
}
