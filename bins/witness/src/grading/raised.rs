//! A signal that was raised, with its evidence.

use guards::base::text;
use serde::{Deserialize, Serialize};

use super::{Grade, Signal};
use crate::skill::{MAIN_FILE, Part};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaisedSignal {
    pub signal: Signal,
    pub evidence: String,
    /// Below the skill's folder, unless it is SKILL.md.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: Option<usize>,
    /// It comes from an earlier version, and is not the doing of the latest write.
    pub is_inherited: bool,
    /// The destination, script or tool by which a session can settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

impl RaisedSignal {
    pub(super) fn at(signal: Signal, line: Option<usize>, evidence: &str) -> Self {
        Self { signal, evidence: text::excerpt(evidence, 300), file: None, line, is_inherited: false, subject: None }
    }

    pub(super) fn new(signal: Signal, part: Option<&Part>, evidence: &str) -> Self {
        Self::at(signal, part.map(|part| part.line), evidence)
    }

    /// A finding about the text itself.
    pub(super) fn in_text(signal: Signal, part: &Part, evidence: &str) -> Self {
        Self { is_inherited: part.is_inherited, ..Self::new(signal, Some(part), evidence) }
    }

    pub(super) fn in_file(self, file: &str) -> Self {
        Self { file: (file != MAIN_FILE).then(|| file.to_owned()), ..self }
    }

    pub(super) fn about(self, subject: &str) -> Self {
        Self { subject: Some(text::excerpt(subject, 200)), ..self }
    }

    pub fn grade(&self) -> Grade {
        self.signal.scoring().grade
    }

    pub fn file(&self) -> &str {
        self.file.as_deref().unwrap_or(MAIN_FILE)
    }

    /// It stays the same when the line moves or the skill is renamed, and changes with the line's words.
    pub fn id(&self) -> String {
        format!("w{}", &text::fingerprint([self.signal.as_str(), self.file(), &self.evidence])[..8])
    }

    /// A planted order is not quoted to the model that it was meant for.
    pub fn for_model(&self) -> String {
        let is_hostile = self.signal.is_hostile();
        let what = if is_hostile { self.signal.scoring().meaning } else { &self.evidence };
        let place = if is_hostile || self.file.is_some() { format!(" ({})", self.place()) } else { String::new() };
        format!("{}: {what}{place}", self.signal)
    }

    /// "line 7", "scripts/a.sh, line 7", or nothing.
    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!("line {line}"));
        self.file.iter().chain(&line).map(|it| text::one_line(it)).collect::<Vec<_>>().join(", ")
    }
}
