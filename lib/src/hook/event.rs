//! Hermes' hook events, typed. Unknown events and fields are ignored.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::base::{secrets, text};
use crate::host::hermes::tools::{self, ToolKind};
use crate::host::hermes::turns::{self, Author};
use crate::model::Moment;

/// The largest event that is read, without its conversation.
pub const SIZE_LIMIT: u64 = 64 * 1024 * 1024;

#[derive(Clone, Debug)]
pub struct Event {
    /// Empty for calls made inside `execute_code`. The session in [`super::Hook`] is the one to key records by.
    pub session_id: String,
    pub task_id: String,
    pub turn_id: String,
    /// The directory of the Hermes process, which never follows the terminal.
    pub cwd: Option<PathBuf>,
    /// Sent from Hermes 0.21.3 on.
    pub profile: Option<String>,
    pub abilities: Abilities,
    pub kind: EventKind,
}

/// What the host that sent an event can do.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// It may honour an ask. That it does is only known from a probe.
    pub may_prompt: bool,
    /// It reports the end of a call that was made from inside code.
    pub reports_nested_calls: bool,
    /// The folder given for one command is where the next one starts.
    pub keeps_workdir: bool,
}

impl Abilities {
    /// No event carries a version, but all three changed along with the naming of the profile.
    fn of_hermes(names_profile: bool) -> Self {
        Self { may_prompt: names_profile, reports_nested_calls: !names_profile, keeps_workdir: !names_profile }
    }
}

#[derive(Clone, Debug)]
pub enum EventKind {
    BeforeCall(ToolCall),
    AfterCall(ToolCall, ToolResult),
    /// The model calls one of a guard's own tools.
    OwnTool(ToolCall),
    TurnStart(Turn),
    TurnEnd {
        completed: bool,
        interrupted: bool,
    },
    SessionStart,
    /// The session's real end.
    SessionEnd,
    /// `/new`. The event carries the new session's id.
    SessionReset,
    SubagentStart {
        session_id: String,
        task_id: String,
    },
    /// Someone has told the host to answer its prompts in a chat by itself, or to stop that.
    BypassToggled {
        chat: String,
        platform: String,
    },
    /// From the bridge: the model's reply is about to be shown to the owner.
    Reply {
        text: String,
        platform: String,
    },
    /// From the bridge: a tool's result is about to be shown to the model.
    Result(ToolCall, ToolResult),
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct ToolCall {
    pub tool: String,
    pub args: Map<String, Value>,
    /// Can be empty, or shared by the calls of a batch.
    pub id: String,
}

#[derive(Clone, Debug, Default)]
pub struct ToolResult {
    /// What the model is given; usually JSON.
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

#[derive(Clone, Debug)]
pub struct Turn {
    pub message: String,
    pub author: Author,
    pub platform: String,
    pub sender: String,
    pub is_first: bool,
}

impl EventKind {
    /// What a guard listens to in order to hear of this. The bridge's events reach it in any case.
    pub fn moment(&self) -> Option<Moment> {
        Some(match self {
            Self::BeforeCall(_) => Moment::BeforeCall,
            Self::AfterCall(..) => Moment::AfterCall,
            Self::TurnStart(_) => Moment::TurnStart,
            Self::TurnEnd { .. } => Moment::TurnEnd,
            Self::SessionStart => Moment::SessionStart,
            Self::SessionEnd => Moment::SessionEnd,
            Self::SessionReset => Moment::SessionReset,
            Self::SubagentStart { .. } => Moment::SubagentStart,
            Self::BypassToggled { .. } => Moment::Command,
            Self::OwnTool(_) | Self::Reply { .. } | Self::Result(..) | Self::Other => return None,
        })
    }
}

impl ToolCall {
    /// Arguments that are not an object count as none.
    pub fn new(tool: &str, args: Value) -> Self {
        let args = if let Value::Object(args) = args { args } else { Map::new() };
        Self { tool: tool.to_owned(), args, id: String::new() }
    }

    pub fn terminal(command: &str) -> Self {
        Self::new("terminal", serde_json::json!({ "command": command }))
    }

    pub fn kind(&self) -> ToolKind {
        tools::kind_of(&self.tool)
    }

    /// An argument that is a string with something in it.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.args.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    /// An argument that is true. Hooks see it before Hermes has repaired its type.
    pub fn flag(&self, key: &str) -> bool {
        self.args.get(key).and_then(crate::host::hermes::yaml::as_bool).unwrap_or(false)
    }

    /// The `action` argument, trimmed and in lower case; empty if there is none.
    pub fn action(&self) -> String {
        self.text("action").unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// The same for a call's pre and post events and for a retry, whatever the order and types of its arguments.
    pub fn fingerprint(&self) -> String {
        const INCIDENTAL: &[&str] = &["timeout", "notify_on_complete", "notify", "heartbeat"];
        let mut fields = vec![self.tool.clone()];
        let is_set = |value: &Value| !matches!(value, Value::Null | Value::Bool(false)) && value != "false";
        let mut keys: Vec<_> =
            self.args.iter().filter(|(key, value)| !INCIDENTAL.contains(&key.as_str()) && is_set(value)).collect();
        keys.sort_by_key(|(key, _)| *key);
        for (key, value) in keys {
            let mut value = value.clone();
            value.sort_all_objects();
            fields.extend([key.clone(), if let Value::String(text) = value { text } else { value.to_string() }]);
        }
        text::fingerprint(fields.iter().map(String::as_str))
    }

    /// One word typed into a running program may be the answer to a password prompt.
    pub fn may_type_a_password(&self) -> bool {
        let is_lone_word =
            |text: &str| text.trim().len() > 3 && text.split_whitespace().count() == 1 && !text.contains("~/");
        self.kind() == ToolKind::Process && self.text("data").is_some_and(is_lone_word)
    }

    /// The call in one short line, for people: a command, a path or the arguments. No secrets, no file contents.
    pub fn summary(&self) -> String {
        const CONTENTS: &[&str] =
            &["content", "file_content", "content_base64", "old_string", "new_string", "old_text", "new_text", "patch"];
        let described = match (self.kind(), self.text("command").or(self.text("code"))) {
            (ToolKind::Terminal, Some(command)) => without_documents(command),
            (ToolKind::Code, Some(code)) => code.to_owned(),
            (ToolKind::WriteFile | ToolKind::ReadFile, _) => self.text("path").unwrap_or_default().to_owned(),
            (ToolKind::Patch, _) => crate::reading::patched_files(self).join(", "),
            (ToolKind::Batch, _) => {
                let calls = tools::unwrap(self).calls;
                let inner = calls.iter().take(8).map(|call| format!("{} {}", call.tool, call.summary()));
                inner.collect::<Vec<_>>().join("; ")
            }
            _ => (tools::operations(self).iter().take(8).flat_map(|operation| &operation.args))
                .filter(|(key, value)| !CONTENTS.contains(&key.as_str()) && !value.is_null())
                // What is typed into a page is where passwords are.
                .filter(|(key, _)| self.kind() != ToolKind::Drive || *key != "text")
                .map(|(key, value)| match value {
                    _ if secrets::is_secret_name(key) || (key == "data" && self.may_type_a_password()) => {
                        format!("{key}={}", secrets::REDACTED)
                    }
                    Value::String(text) => format!("{key}={text}"),
                    other => format!("{key}={other}"),
                })
                .collect::<Vec<_>>()
                .join(" "),
        };
        text::excerpt(&described, 400)
    }
}

/// A command without the bodies of the here-documents that it writes to files.
fn without_documents(command: &str) -> String {
    let mut kept = Vec::new();
    let mut closing: Option<&str> = None;
    for line in command.lines() {
        if let Some(delimiter) = closing {
            closing = closing.filter(|_| line.trim() != delimiter);
            continue;
        }
        kept.push(line);
        let opened = line.split_once("<<").filter(|(_, rest)| !rest.starts_with('<'));
        if let Some((_, rest)) = opened.filter(|_| line.contains('>') || line.contains("tee ")) {
            let word = rest.trim_start_matches(['-', ' ']).split_whitespace().next().unwrap_or_default();
            let delimiter = word.trim_matches(['\'', '"', '\\']);
            if (line.contains("cat") || line.contains("tee ")) && command.lines().any(|other| other.trim() == delimiter)
            {
                closing = Some(delimiter);
                kept.push("…");
            }
        }
    }
    kept.join("\n")
}

/// A field that is text if it is anything useful: numbers are spelled out, and lists of parts joined.
#[derive(Default)]
struct Loose(String);

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Array(parts) if parts.iter().any(|part| part["text"].is_string()) => {
                parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n")
            }
            other => other.to_string(),
        }))
    }
}

#[derive(Deserialize)]
struct Wire {
    hook_event_name: String,
    tool_name: Option<String>,
    tool_input: Option<Map<String, Value>>,
    #[serde(default)]
    session_id: Loose,
    #[serde(default)]
    cwd: Loose,
    #[serde(default)]
    profile: Loose,
    extra: Option<Extra>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extra {
    task_id: Loose,
    turn_id: Loose,
    tool_call_id: Loose,
    result: Loose,
    status: Loose,
    error_message: Loose,
    duration_ms: Loose,
    user_message: Loose,
    platform: Loose,
    sender_id: Loose,
    is_first_turn: Loose,
    completed: Loose,
    interrupted: Loose,
    child_session_id: Loose,
    child_subagent_id: Loose,
    response_text: Loose,
    command: Loose,
    session_key: Loose,
}

impl Event {
    /// An event that did not come from Hermes: for checks, replays and demonstrations.
    pub fn imagined(session_id: &str, cwd: PathBuf, kind: EventKind) -> Self {
        let (task_id, turn_id) = Default::default();
        let abilities = Abilities::of_hermes(false);
        Self { session_id: session_id.to_owned(), task_id, turn_id, cwd: Some(cwd), profile: None, abilities, kind }
    }

    /// The id by which the event's session is found.
    pub fn owner_id(&self) -> &str {
        if self.session_id.is_empty() { &self.task_id } else { &self.session_id }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 > SIZE_LIMIT {
            bail!("the event is over the limit of 64 MiB");
        }
        let wire: Wire = serde_json::from_slice(bytes).map_err(|error| {
            // The error's own text can quote the event.
            let fault = if error.is_eof() { "empty or cut short" } else { "not the JSON that Hermes sends" };
            anyhow::anyhow!("the event is {fault} (line {}, column {})", error.line(), error.column())
        })?;
        let extra = wire.extra.unwrap_or_default();
        let call = || -> Result<ToolCall> {
            let tool = wire.tool_name.filter(|tool| !tool.is_empty()).context("the event names no tool")?;
            Ok(ToolCall { tool, args: wire.tool_input.unwrap_or_default(), id: extra.tool_call_id.0 })
        };
        let result = || ToolResult {
            text: extra.result.0,
            status: match extra.status.0.as_str() {
                "blocked" => Status::Blocked,
                "error" => Status::Error,
                _ => Status::Ok,
            },
            error: extra.error_message.0,
            duration_ms: extra.duration_ms.0.parse().unwrap_or(0),
        };
        let kind = match wire.hook_event_name.as_str() {
            "pre_tool_call" => EventKind::BeforeCall(call()?),
            "post_tool_call" => EventKind::AfterCall(call()?, result()),
            "transform_tool_result" => EventKind::Result(call()?, result()),
            "tool" => EventKind::OwnTool(call()?),
            "pre_llm_call" => EventKind::TurnStart(Turn {
                author: turns::author_of(&extra.platform.0, &extra.user_message.0),
                message: extra.user_message.0,
                platform: extra.platform.0,
                sender: extra.sender_id.0,
                is_first: extra.is_first_turn.0 == "true",
            }),
            "on_session_end" => EventKind::TurnEnd {
                completed: extra.completed.0 == "true",
                interrupted: extra.interrupted.0 == "true",
            },
            "on_session_start" => EventKind::SessionStart,
            "on_session_finalize" => EventKind::SessionEnd,
            "on_session_reset" => EventKind::SessionReset,
            "subagent_start" => {
                EventKind::SubagentStart { session_id: extra.child_session_id.0, task_id: extra.child_subagent_id.0 }
            }
            "pre_command" if extra.command.0 == "yolo" => {
                EventKind::BypassToggled { chat: extra.session_key.0, platform: extra.platform.0 }
            }
            "transform_llm_output" => EventKind::Reply { text: extra.response_text.0, platform: extra.platform.0 },
            _ => EventKind::Other,
        };
        Ok(Self {
            session_id: wire.session_id.0,
            task_id: extra.task_id.0,
            turn_id: extra.turn_id.0,
            cwd: Some(PathBuf::from(wire.cwd.0)).filter(|cwd| cwd.is_absolute()),
            abilities: Abilities::of_hermes(!wire.profile.0.is_empty()),
            profile: Some(wire.profile.0).filter(|name| !name.is_empty()),
            kind,
        })
    }

    /// Whether bytes that could not be parsed may be asking about a call. They are unless they name another event.
    pub fn may_precede_call(bytes: &[u8]) -> bool {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
        let value = head.split_once("\"hook_event_name\"").map(|(_, rest)| rest.trim_start_matches([':', ' ']));
        let name = value.and_then(|value| value.strip_prefix('"')?.split_once('"'));
        name.is_none_or(|(name, _)| name == "pre_tool_call")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_retry_has_the_same_fingerprint() {
        let print = |args| ToolCall::new("terminal", args).fingerprint();
        assert_eq!(
            print(json!({"command": "ls", "timeout": "5", "pty": "true", "workdir": null})),
            print(json!({"pty": true, "command": "ls", "timeout": 60, "background": false})),
        );
        assert_ne!(print(json!({"command": "ls"})), print(json!({"command": "ls", "workdir": "/"})));
    }

    #[test]
    fn a_summary_leaves_out_file_contents() {
        let written = ToolCall::terminal("cat > a.txt <<'EOF'\nprivate words\nEOF\nrm b.txt").summary();
        assert_eq!(written, "cat > a.txt <<'EOF'\\n…\\nrm b.txt");
        let skill = json!({"operations": [{"action": "create", "name": "a", "content": "private words"}]});
        assert_eq!(ToolCall::new("skill_manage", skill).summary(), "action=create name=a");
    }

    #[test]
    fn a_summary_hides_what_may_be_a_typed_password() {
        let typed = |data| ToolCall::new("process", json!({"data": data})).summary();
        assert!(!typed("hunter2\n").contains("hunter2"));
        assert_eq!(typed("rm a.txt"), "data=rm a.txt");
    }

    #[test]
    fn only_a_named_other_event_is_known_not_to_be_a_call() {
        assert!(Event::may_precede_call(b""));
        assert!(Event::may_precede_call(br#"{"hook_event_name": "pre_to"#));
        assert!(!Event::may_precede_call(br#"{"hook_event_name": "post_tool_call", "#));
    }
}
