//! Our entries under `hooks:`. They are known by their command, because Hermes drops comments when it saves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::catalog::{COMMANDS, GuardName, Listener, Program};
use crate::files;
use crate::hook::AskMode;
use crate::host::{Profile, switches, user_home};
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
    pub fn binary(&self) -> Option<PathBuf> {
        let word = shlex::split(&self.command)?.into_iter().next()?;
        if word.contains('/') {
            Some(paths::absolute(&word, Path::new("."), &user_home()))
        } else {
            files::find_on_path(&word)
        }
    }
}

/// Whether a hook's command runs this program.
pub(super) fn runs(command: &str, program: Program) -> bool {
    let words = shlex::split(command).unwrap_or_default();
    words.split_first().is_some_and(|(first, rest)| {
        Path::new(first).ends_with(program.as_str()) && (rest.is_empty() || rest.iter().any(|word| word == "hook"))
    })
}

fn belongs(value: &Value, program: Program) -> bool {
    value["command"].as_str().is_some_and(|command| runs(command, program))
}

/// A program's entries in a configuration.
pub fn of(document: &Value, program: Program) -> Vec<Entry> {
    let events = document["hooks"].as_object().into_iter().flatten();
    let listed =
        events.flat_map(|(event, list)| list.as_array().into_iter().flatten().map(move |value| (event, value)));
    let entry = |(event, value): (&String, &Value)| Entry {
        event: event.clone(),
        command: value["command"].as_str().unwrap_or_default().trim().to_owned(),
        matcher: value["matcher"].as_str().map(str::to_owned),
    };
    listed.filter(|(_, value)| belongs(value, program)).map(entry).collect()
}

/// The guards that the shared entry answers for.
pub fn shared_guards(document: &Value, profile: &Profile) -> Vec<GuardName> {
    if of(document, Program::FrontDoor).is_empty() {
        return Vec::new();
    }
    let off = switches::switched_off(profile);
    GuardName::ALL.iter().copied().filter(|guard| !off.contains(guard)).collect()
}

/// The program through which Hermes reaches a guard, with its entries. There are none if the guard is not set up.
pub fn serving(document: &Value, profile: &Profile, guard: GuardName) -> (Program, Vec<Entry>) {
    let is_shared = shared_guards(document, profile).contains(&guard);
    let program = if is_shared { Program::FrontDoor } else { Program::Guard(guard) };
    (program, of(document, program))
}

/// What a program listens to. The shared entry hears all that any guard wants, so that switching one needs no restart.
fn listeners(program: Program) -> Vec<Listener> {
    if let Program::Guard(guard) = program {
        return guard.spec().listeners.to_vec();
    }
    let mut all: Vec<Listener> = Vec::new();
    for listener in GuardName::ALL.iter().flat_map(|guard| guard.spec().listeners) {
        if all.iter().all(|known| known.event != listener.event) {
            all.push(Listener { event: listener.event, matcher: None });
        }
    }
    all
}

/// The entries that a program needs, by event.
pub(super) fn wanted(program: Program, binary: &Path, ask: AskMode) -> Result<Vec<(&'static str, Value)>> {
    let binary =
        binary.to_str().and_then(|path| shlex::try_quote(path).ok()).context("the binary's path is not text")?;
    let entry = |listener: Listener| {
        let is_gate = listener.event == "pre_tool_call";
        let command = if is_gate { format!("{binary} hook --ask {ask}") } else { format!("{binary} hook") };
        let mut value = json!({ "command": command, "timeout": TIMEOUT_SECONDS });
        if let Some(matcher) = listener.matcher {
            value["matcher"] = json!(matcher);
        }
        if is_gate && program.guards().iter().any(|guard| guard.spec().gates) {
            value["fail_closed"] = json!(true);
        }
        (listener.event, value)
    };
    // Only a Hermes that prompts has that event, and only a prompt can be bypassed.
    let bypasses = (ask == AskMode::Prompt).then_some(COMMANDS);
    Ok(listeners(program).into_iter().chain(bypasses).map(entry).collect())
}

/// Makes `wanted` the program's only entries. One that is already there keeps its place in the order.
pub(super) fn replace(document: &mut Value, program: Program, wanted: &[(&str, Value)]) -> Result<()> {
    let mut events: Vec<String> = wanted.iter().map(|(event, _)| (*event).to_owned()).collect();
    events.extend(of(document, program).into_iter().map(|entry| entry.event));
    for event in &events {
        let entry = wanted.iter().find(|(wanted, _)| wanted == event).map(|(_, value)| value.clone());
        super::edit_list(document, &["hooks", event], |list| {
            let position = list.iter().position(|value| belongs(value, program)).unwrap_or(list.len());
            list.retain(|value| !belongs(value, program));
            list.splice(position..position, entry);
        })?;
    }
    Ok(())
}
