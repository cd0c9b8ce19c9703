//! Our entries under `hooks:`. They are known by their command, because Hermes drops comments when it saves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::base::files;
use crate::host::hermes::{Profile, switches, user_home};
use crate::model::{AskMode, GuardName, Moment, Program};
use crate::reading::paths;

/// Longer than the hook's own deadline, and shorter than the cap that Hermes 0.22 puts on every callback.
const TIMEOUT_SECONDS: u32 = 20;

/// The tools by which a plugin can be installed, enabled or written. A name is only ever added at the end.
const INSTALLERS: &str = "terminal|execute_code|process|process_manage|write_file|patch|manage_catalog|tool_call|browser_exec|cronjob|cronjob_manage";

/// An entry that a program needs.
pub struct Listener {
    pub event: &'static str,
    /// A regular expression for the whole tool name; `None` hears every tool.
    matcher: Option<&'static str>,
}

impl Listener {
    fn to(moment: Moment, matcher: Option<&'static str>) -> Self {
        let event = match moment {
            Moment::BeforeCall => "pre_tool_call",
            Moment::AfterCall => "post_tool_call",
            Moment::TurnStart => "pre_llm_call",
            Moment::TurnEnd => "on_session_end",
            Moment::SessionStart => "on_session_start",
            Moment::SessionEnd => "on_session_finalize",
            Moment::SessionReset => "on_session_reset",
            Moment::SubagentStart => "subagent_start",
            Moment::Command => "pre_command",
        };
        Self { event, matcher }
    }

    /// Whether an entry serves. One from an earlier release may list fewer tools, and still does.
    pub fn is_served_by(&self, entry: &Entry) -> bool {
        let is_ours = |own: &str| own.contains('|') && self.matcher.is_some_and(|wanted| wanted.starts_with(own));
        entry.event == self.event && entry.matcher.as_deref().is_none_or(|own| own == ".*" || is_ours(own))
    }
}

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
pub(crate) fn runs(command: &str, program: Program) -> bool {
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

pub(crate) fn has_any(document: &Value) -> bool {
    Program::all().any(|program| !of(document, program).is_empty())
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
pub fn listeners(program: Program) -> Vec<Listener> {
    let matcher = (program == Program::Guard(GuardName::Safehouse)).then_some(INSTALLERS);
    let mut moments: Vec<Moment> = Vec::new();
    for moment in program.guards().iter().flat_map(|guard| guard.spec().listens_to) {
        if !moments.contains(moment) {
            moments.push(*moment);
        }
    }
    moments.into_iter().map(|moment| Listener::to(moment, matcher)).collect()
}

/// The entries that a program needs, by event.
pub(crate) fn wanted(program: Program, binary: &Path, ask: AskMode) -> Result<Vec<(&'static str, Value)>> {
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
    let bypasses = (ask == AskMode::Prompt).then(|| Listener::to(Moment::Command, None));
    Ok(listeners(program).into_iter().chain(bypasses).map(entry).collect())
}

/// Makes `wanted` the program's only entries. One that is already there keeps its place in the order.
pub(crate) fn replace(document: &mut Value, program: Program, wanted: &[(&str, Value)]) -> Result<()> {
    let mut events: Vec<String> = wanted.iter().map(|(event, _)| (*event).to_owned()).collect();
    events.extend(of(document, program).into_iter().map(|entry| entry.event));
    for event in &events {
        let entry = wanted.iter().find(|(wanted, _)| wanted == event).map(|(_, value)| value.clone());
        super::document::edit_list(document, &["hooks", event], |list| {
            let position = list.iter().position(|value| belongs(value, program)).unwrap_or(list.len());
            list.retain(|value| !belongs(value, program));
            list.splice(position..position, entry);
        })?;
    }
    Ok(())
}
