//! Our entries under `hooks:`. They are known by their command, because Hermes drops comments when it saves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::catalog::GuardName;
use crate::files;
use crate::hook::AskMode;
use crate::host::user_home;
use crate::reading::paths;

/// Longer than the hook's own deadline, and shorter than the cap that Hermes 0.22 puts on every callback.
const TIMEOUT_SECONDS: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub event: String,
    pub command: String,
    pub matcher: Option<String>,
}

impl Entry {
    /// The program that Hermes would start.
    pub fn program(&self) -> Option<PathBuf> {
        let word = shlex::split(&self.command)?.into_iter().next()?;
        if word.contains('/') {
            Some(paths::absolute(&word, Path::new("."), &user_home()))
        } else {
            files::find_on_path(&word)
        }
    }
}

/// Whether a hook's command runs this guard.
pub(super) fn runs(command: &str, guard: GuardName) -> bool {
    let words = shlex::split(command).unwrap_or_default();
    words.split_first().is_some_and(|(program, rest)| {
        Path::new(program).ends_with(guard.as_str()) && (rest.is_empty() || rest.iter().any(|word| word == "hook"))
    })
}

fn belongs(value: &Value, guard: GuardName) -> bool {
    value["command"].as_str().is_some_and(|command| runs(command, guard))
}

/// A guard's entries in a configuration.
pub fn of(document: &Value, guard: GuardName) -> Vec<Entry> {
    let events = document["hooks"].as_object().into_iter().flatten();
    let listed =
        events.flat_map(|(event, list)| list.as_array().into_iter().flatten().map(move |value| (event, value)));
    let entry = |(event, value): (&String, &Value)| Entry {
        event: event.clone(),
        command: value["command"].as_str().unwrap_or_default().trim().to_owned(),
        matcher: value["matcher"].as_str().map(str::to_owned),
    };
    listed.filter(|(_, value)| belongs(value, guard)).map(entry).collect()
}

/// The entries that a guard needs, by event.
pub(super) fn wanted(guard: GuardName, binary: &Path, ask: AskMode) -> Result<Vec<(&'static str, Value)>> {
    let binary =
        binary.to_str().and_then(|path| shlex::try_quote(path).ok()).context("the binary's path is not text")?;
    let entry = |listener: &crate::catalog::Listener| {
        let is_gate = listener.event == "pre_tool_call";
        let command = if is_gate { format!("{binary} hook --ask {ask}") } else { format!("{binary} hook") };
        let mut value = json!({ "command": command, "timeout": TIMEOUT_SECONDS });
        if let Some(matcher) = listener.matcher {
            value["matcher"] = json!(matcher);
        }
        if is_gate && guard.spec().gates {
            value["fail_closed"] = json!(true);
        }
        (listener.event, value)
    };
    // Only a Hermes that prompts has this event, and only a prompt can be bypassed.
    let bypasses = (ask == AskMode::Prompt).then_some(&crate::catalog::COMMANDS);
    Ok(guard.spec().listeners.iter().chain(bypasses).map(entry).collect())
}

/// Makes `wanted` the guard's only entries. One that is already there keeps its place in the order.
pub(super) fn replace(document: &mut Value, guard: GuardName, wanted: &[(&str, Value)]) -> Result<()> {
    let mut events: Vec<String> = wanted.iter().map(|(event, _)| (*event).to_owned()).collect();
    events.extend(of(document, guard).into_iter().map(|entry| entry.event));
    for event in &events {
        let entry = wanted.iter().find(|(wanted, _)| wanted == event).map(|(_, value)| value.clone());
        super::edit_list(document, &["hooks", event], |list| {
            let position = list.iter().position(|value| belongs(value, guard)).unwrap_or(list.len());
            list.retain(|value| !belongs(value, guard));
            list.splice(position..position, entry);
        })?;
    }
    Ok(())
}
