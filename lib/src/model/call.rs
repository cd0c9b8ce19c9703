//! A tool call and its result.

use serde_json::{Map, Value};

use super::Action;

#[derive(Clone, Debug)]
pub struct ToolCall {
    /// For showing, and for an owner's rule on a tool's name. What the call does is in `action`.
    pub tool: String,
    /// The other names that the tool goes by: in another version of the host, or without its server's.
    pub other_names: Vec<String>,
    pub args: Map<String, Value>,
    /// Can be empty, or shared by the calls of a batch.
    pub id: String,
    pub action: Action,
    pub(crate) dialect: &'static Dialect,
}

/// What only the host can tell of one of its calls, and most events never ask.
#[derive(Debug)]
pub(crate) struct Dialect {
    pub fingerprint: fn(&ToolCall) -> String,
    pub summary: fn(&ToolCall) -> String,
    pub output: fn(&ToolCall, &ToolResult) -> ToolOutput,
}

impl ToolCall {
    pub fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// The same for the events before and after a call and for a retry, whatever the order and types of its arguments.
    pub fn fingerprint(&self) -> String {
        (self.dialect.fingerprint)(self)
    }

    /// The call in one short line, for people: a command, a path or the arguments. No secrets, no file contents.
    pub fn summary(&self) -> String {
        (self.dialect.summary)(self)
    }

    /// What a result of this call says.
    pub fn output(&self, result: &ToolResult) -> ToolOutput {
        (self.dialect.output)(self, result)
    }

    /// An argument that is a string with something in it.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.args.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    /// What a tool with many uses is to do: its `action` argument, trimmed and in lower case. Empty if there is none.
    pub fn operation(&self) -> String {
        self.text("action").unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// Every string in the arguments, at any depth, with the key that it stands under.
    pub fn strings(&self) -> Vec<(&str, &str)> {
        let mut found = Vec::new();
        for (key, value) in &self.args {
            gather_strings(key, value, &mut found);
        }
        found
    }

    /// The strings whose key has one of these words in it.
    pub fn strings_under(&self, words: &str) -> Vec<&str> {
        let fitting = self.strings().into_iter().filter(|(key, _)| Name::new(key).has_any(words));
        fitting.map(|(_, text)| text).collect()
    }
}

fn gather_strings<'v>(key: &'v str, value: &'v Value, found: &mut Vec<(&'v str, &'v str)>) {
    match value {
        Value::String(text) => found.push((key, text)),
        Value::Array(items) => items.iter().for_each(|item| gather_strings(key, item, found)),
        Value::Object(map) => map.iter().for_each(|(key, item)| gather_strings(key, item, found)),
        _ => {}
    }
}

/// The words of a tool's or argument's name, in lower case, however they were joined.
#[derive(Debug)]
pub struct Name(pub Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut follows_lower = false;
        for character in name.chars() {
            if character.is_uppercase() && follows_lower {
                spaced.push(' ');
            }
            follows_lower = character.is_lowercase();
            spaced.push(if character.is_alphanumeric() { character.to_ascii_lowercase() } else { ' ' });
        }
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    pub fn has_any(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| wanted.split(' ').any(|other| other == word))
    }
}

#[derive(Clone, Debug, Default)]
pub struct ToolResult {
    /// What the model is given.
    pub text: String,
    pub status: Status,
    pub error: String,
    pub duration_ms: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Ok,
    Error,
    /// The call did not run. With any other status it did, whatever a guard had answered.
    Blocked,
}

/// What a result says, in no host's words.
#[derive(Clone, Debug)]
pub struct ToolOutput {
    pub exit_code: Option<i64>,
    pub report: Report,
}

#[derive(Clone, Debug)]
pub enum Report {
    /// The call never ran, for this reason.
    Refused(String),
    Command(CommandReport),
    Tool(ToolReport),
}

/// Of a command or a script.
#[derive(Clone, Debug)]
pub struct CommandReport {
    pub printed: String,
    /// The host's own complaint.
    pub error: Option<String>,
    /// It could not start, ran out of time or was interrupted.
    pub is_broken: bool,
    pub is_background: bool,
}

/// Of any other tool.
#[derive(Clone, Debug)]
pub struct ToolReport {
    /// What the result says went wrong with the call as a whole.
    pub error: Option<String>,
    /// What went wrong with the first of several pages or tasks, if it went wrong with all.
    pub error_of_all_parts: Option<String>,
    /// What the host says went wrong, beside the result.
    pub error_of_host: Option<String>,
    /// What a background process has printed.
    pub printed: Option<String>,
    pub http_status: Option<u16>,
    pub page_title: Option<String>,
    /// The part of the result that is free text.
    pub text: String,
    pub is_background: bool,
}
