//! Hermes' message rows, which have one shape in its database and in an export.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::{Entry, EntryKind, Heading, PastSession};
use crate::base::clock::Time;
use crate::host::hermes::{tools, turns};
use crate::model::{Status, ToolResult};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub role: String,
    pub content: Value,
    pub tool_calls: Value,
    pub tool_call_id: Option<String>,
    pub timestamp: Value,
}

/// Hermes counts in seconds.
pub fn time(seconds: f64) -> Time {
    Time((seconds * 1000.0) as i64)
}

/// A message's text. One with pictures is a list of parts, which the database holds as marked JSON.
fn text_of(content: Value) -> String {
    match content {
        Value::Null => String::new(),
        Value::String(text) => match text.strip_prefix("\0json:").and_then(|json| serde_json::from_str(json).ok()) {
            Some(parts) => text_of(parts),
            None => text,
        },
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// A result as a hook would have seen it: without the wrapper that marks outside content for the model.
fn result_of(text: String) -> ToolResult {
    let inner = text.strip_prefix("<untrusted_tool_result").and_then(|rest| rest.split_once("\n\n"));
    let inner = inner.map(|(_, rest)| rest.rsplit_once("\n</untrusted_tool_result>").map_or(rest, |parts| parts.0));
    let text = inner.map(str::to_owned).unwrap_or(text);
    let status = if text.starts_with(r#"{"error": "BLOCKED"#) { Status::Blocked } else { Status::Ok };
    ToolResult { text, status, ..ToolResult::default() }
}

/// Pairs each call with its result.
pub fn assemble(heading: Heading, messages: impl IntoIterator<Item = Message>) -> PastSession {
    let mut entries: Vec<Entry> = Vec::new();
    let mut waiting: HashMap<String, Vec<usize>> = HashMap::new();
    let mut is_first = true;
    for message in messages {
        let at = message.timestamp.as_f64().map_or(heading.started_at, time);
        let text = text_of(message.content);
        match message.role.as_str() {
            "user" => {
                let turn = turns::turn(text, heading.source.clone(), heading.sender.clone(), is_first);
                entries.push(Entry { at, kind: EntryKind::Turn(turn) });
                is_first = false;
            }
            "assistant" => {
                if !text.trim().is_empty() {
                    entries.push(Entry { at, kind: EntryKind::Reply(text) });
                }
                waiting.clear();
                for listed in tools::decoded(&message.tool_calls).as_array().into_iter().flatten() {
                    let function = listed.get("function").unwrap_or(listed);
                    let Some(tool) = function["name"].as_str() else { continue };
                    let mut call = tools::call(tool, tools::decoded(&function["arguments"]));
                    call.id = listed["id"].as_str().unwrap_or_default().to_owned();
                    waiting.entry(call.id.clone()).or_default().insert(0, entries.len());
                    entries.push(Entry { at, kind: EntryKind::Call(call, None) });
                }
            }
            "tool" => {
                let index = waiting.get_mut(&message.tool_call_id.unwrap_or_default()).and_then(Vec::pop);
                if let Some(EntryKind::Call(_, result)) = index.map(|index| &mut entries[index].kind) {
                    *result = Some(result_of(text));
                }
            }
            _ => {}
        }
    }
    PastSession { heading, entries }
}

/// Compaction archives a session's rows and writes the latest of them again. This drops the copies of calls.
pub fn drop_copies(session: &mut PastSession) {
    let mut seen = HashSet::new();
    session.entries.retain(|entry| match &entry.kind {
        EntryKind::Call(call, _) => call.id.is_empty() || seen.insert((call.id.clone(), call.fingerprint())),
        _ => true,
    });
}
