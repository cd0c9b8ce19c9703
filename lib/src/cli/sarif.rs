//! SARIF 2.1.0, for code scanning.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use crate::named_enum;

/// The bytes of a path that are encoded in its URI.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

named_enum! {
    pub enum Level {
        Note = "note",
        Warning = "warning",
        Error = "error",
    }
}

/// A kind of thing that a tool reports.
pub struct Rule {
    pub id: &'static str,
    pub level: Level,
    /// A few words, for lists.
    pub title: String,
    /// What it means, as a sentence.
    pub description: String,
    /// What to do about it.
    pub help: &'static str,
}

/// One thing that was found. SARIF calls it a result.
pub struct Alert {
    pub rule: &'static str,
    pub level: Level,
    /// Plain text, which may be anyone's.
    pub message: String,
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// What tells it from others after its line has moved.
    pub fingerprint: Option<String>,
}

/// How the run itself went.
pub struct Execution {
    pub is_complete: bool,
    pub notes: Vec<String>,
}

/// One run of one tool.
pub struct Log {
    pub tool: &'static str,
    pub rules: Vec<Rule>,
    pub alerts: Vec<Alert>,
    pub execution: Option<Execution>,
    /// An object with whatever else the tool has to say.
    pub properties: Value,
}

impl Log {
    pub fn to_json(&self) -> Value {
        let rules: Value = self.rules.iter().map(Rule::to_json).collect();
        let mut run = json!({
            "tool": {"driver": {"name": self.tool, "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "results": self.alerts.iter().map(|alert| alert.to_json(self.tool)).collect::<Value>(),
            "properties": self.properties,
        });
        if let Some(Execution { is_complete, notes }) = &self.execution {
            let notes: Value =
                notes.iter().map(|note| json!({"level": Level::Note, "message": message(note)})).collect();
            run["invocations"] = json!([{"executionSuccessful": is_complete, "toolExecutionNotifications": notes}]);
        }
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
    }
}

impl Rule {
    fn to_json(&self) -> Value {
        json!({
            "id": self.id,
            "shortDescription": {"text": self.title},
            "fullDescription": {"text": self.description},
            "help": {"text": self.help},
            "defaultConfiguration": {"level": self.level},
        })
    }
}

impl Alert {
    fn to_json(&self, tool: &str) -> Value {
        let place = json!({"artifactLocation": {"uri": uri(&self.file)}, "region": {"startLine": self.line.max(1)}});
        let mut result = json!({
            "ruleId": self.rule,
            "level": self.level,
            "message": message(&self.message),
            "locations": [{"physicalLocation": place}],
        });
        if let Some(fingerprint) = &self.fingerprint {
            result["partialFingerprints"] = json!({format!("{tool}/v1"): fingerprint});
        }
        result
    }
}

/// SARIF reads brackets in a message as a link, and braces as a placeholder.
fn message(text: &str) -> Value {
    let unlinked = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": unlinked.replace('{', "{{").replace('}', "}}")})
}

fn uri(path: &Path) -> String {
    let scheme = if path.is_absolute() { "file://" } else { "" };
    format!("{scheme}{}", percent_encode(path.as_os_str().as_encoded_bytes(), RESERVED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_makes_no_link_or_placeholder() {
        assert_eq!(message(r"\[see](1) {0}")["text"], r"\\\[see\](1) {{0}}");
    }

    #[test]
    fn a_path_stays_a_path() {
        assert_eq!(uri(Path::new("a:b/c d#é.md")), "a%3Ab/c%20d%23%C3%A9.md");
        assert_eq!(uri(Path::new("/srv/my_skill-2/SKILL.md")), "file:///srv/my_skill-2/SKILL.md");
    }
}
