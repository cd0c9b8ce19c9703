//! Hermes' wire format: the events that it sends a hook, and the answers that it takes. What is unknown is ignored.

mod input;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

pub use self::input::read_event;
use super::{tools, turns};
use crate::model::{Abilities, Directive, Event, EventKind, Status, ToolCall, ToolResult};

/// The largest event that is read, without its conversation.
pub const SIZE_LIMIT: u64 = 64 * 1024 * 1024;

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
    bridge_prompts: Loose,
}

pub fn parse(bytes: &[u8]) -> Result<Event> {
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
        Ok(tools::call(&tool, wire.tool_input.unwrap_or_default().into()).with_id(extra.tool_call_id.0))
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
        "pre_llm_call" => EventKind::TurnStart(turns::turn(
            extra.user_message.0,
            extra.platform.0,
            extra.sender_id.0,
            extra.is_first_turn.0 == "true",
        )),
        "on_session_end" => {
            EventKind::TurnEnd { completed: extra.completed.0 == "true", interrupted: extra.interrupted.0 == "true" }
        }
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
    Ok(Event {
        session_id: wire.session_id.0,
        task_id: extra.task_id.0,
        turn_id: extra.turn_id.0,
        cwd: Some(PathBuf::from(wire.cwd.0)).filter(|cwd| cwd.is_absolute()),
        abilities: abilities(!wire.profile.0.is_empty(), extra.bridge_prompts.0 == "true"),
        profile: Some(wire.profile.0).filter(|name| !name.is_empty()),
        kind,
    })
}

/// No event carries a version, but these differ in the versions that name the profile, as Hermes does since 0.21.3.
fn abilities(names_profile: bool, bridge_prompts: bool) -> Abilities {
    Abilities {
        may_prompt: names_profile,
        bridge_prompts,
        reports_nested_calls: !names_profile,
        keeps_workdir: !names_profile,
        repeats_bare_delay: names_profile,
    }
}

/// Whether bytes that could not be parsed may be asking about a call. They are unless they name another event.
pub fn may_precede_call(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let value = head.split_once("\"hook_event_name\"").map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    let name = value.and_then(|value| value.strip_prefix('"')?.split_once('"'));
    name.is_none_or(|(name, _)| name == "pre_tool_call")
}

/// What a hook prints.
pub fn render(directive: &Directive) -> Value {
    match directive {
        Directive::Block { message } => json!({"action": "block", "message": message}),
        Directive::Approve { message, rule_key } => {
            json!({"action": "approve", "message": message, "rule_key": rule_key})
        }
        Directive::Context { context } => json!({"context": context}),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_other_event_is_known_not_to_be_a_call() {
        assert!(may_precede_call(b""));
        assert!(may_precede_call(br#"{"hook_event_name": "pre_to"#));
        assert!(!may_precede_call(br#"{"hook_event_name": "post_tool_call", "#));
    }
}
