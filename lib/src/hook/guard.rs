//! What a binary supplies. The library does the rest: the hook's run loop and the shared subcommands.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use crate::base::clock::Time;
use crate::base::store::Schema;
use crate::hook::{Call, Check, Hook, ToolCall};
use crate::host::hermes::Profile;
use crate::model::{Decision, GuardName, Ruling};
use crate::reading::Zone;
use crate::undo::HeldCall;

/// A guard. One value lives for one event, so it can hold what it opened or worked out from `decide` to `commit`.
pub trait Guard: Default + 'static {
    const NAME: GuardName;
    /// One line for `--help`.
    const ABOUT: &'static str;
    /// Command lines for the end of `--help`, one per line.
    const EXAMPLES: &'static str;
    const SCHEMA: &'static Schema;
    /// The keys of its settings besides `owners`. `None` if its own checks look for unknown ones.
    const SETTINGS: Option<&'static [&'static str]> = Some(&[]);

    /// Judges a call before it runs. It writes nothing, so that checks and replays can run it too.
    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision>;

    /// Records what became of a call's decision, passes included.
    ///
    /// It may return a reason to block after all, found under the store's lock: a budget that a parallel call used up.
    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision>;

    /// Whether stops are only recorded, by a setting of the guard's own. Asked after `decide`.
    fn only_observes(&self) -> bool {
        false
    }

    /// Whether the call brings in plugins, and a trial has cleared every one. Asked after `decide`.
    fn has_cleared_plugins(&self) -> bool {
        false
    }

    /// The files that the owner's rules keep the agent from reading. Undo keeps no copy of them.
    fn unreadable(&mut self, _hook: &Hook) -> Result<Vec<Zone>> {
        Ok(Vec::new())
    }

    /// Whether to block a call that could not be judged. Plain reads pass without this being asked.
    fn fails_closed(unjudged: &Unjudged<'_>) -> bool;

    /// Takes in any event other than a call about to run. At a turn's start it may return a note for the model.
    fn observe(&mut self, hook: &Hook) -> Result<Option<String>>;

    /// What the bridge registers for this guard.
    fn describe() -> Description;

    /// Those of its tools that would be of no use in this process now. Each one offered costs every request.
    fn useless_tools(_profile: &Profile) -> Vec<&'static str> {
        Vec::new()
    }

    /// Runs one of its model-facing tools. An error reaches the model as `{"error": …}`.
    fn tool(&mut self, _hook: &Hook, call: &ToolCall) -> Result<Value> {
        anyhow::bail!("{} has no tool named '{}'", Self::NAME, call.tool)
    }

    /// Answers the bridge about a reply or a tool's result.
    fn extras(&mut self, _hook: &Hook) -> Result<Extras> {
        Ok(Extras::default())
    }

    /// Where its store is, for `doctor` and `restore`.
    fn store_path(profile: &Profile) -> PathBuf {
        profile.store_path(Self::NAME)
    }

    /// Fails if its settings, as the owner typed them, have a slip. The last good ones then stay in force.
    fn test_settings(_typed: &Value, _profile: &Profile) -> Result<()> {
        Ok(())
    }

    /// What it enforces in a profile, in a line.
    fn summary(profile: &Profile) -> Result<String>;

    /// Its own checks for `doctor`, such as those of its settings.
    fn checks(_profile: &Profile) -> Vec<Check> {
        Vec::new()
    }

    /// Warnings for the digest that no event announces, such as a lease about to end.
    fn alarms(_profile: &Profile, _since: Time) -> Result<Vec<Alarm>> {
        Ok(Vec::new())
    }
}

pub struct Alarm {
    pub text: String,
    /// If it should not wait for the digest: what it is known by, so that it is sent once however its text changes.
    pub urgent_as: Option<String>,
}

impl From<String> for Alarm {
    fn from(text: String) -> Self {
        Self { text, urgent_as: None }
    }
}

/// A call that a guard failed to judge, as far as it is known.
pub enum Unjudged<'a> {
    /// The event could not be parsed, or not in time. These are its bytes.
    Unreadable(&'a [u8]),
    Call(&'a Call),
}

/// What the bridge registers with Hermes for one guard.
#[derive(Debug, Default, Serialize)]
pub struct Description {
    pub commands: Vec<SlashCommand>,
    pub tools: Vec<ModelTool>,
    /// A regular expression for the tools whose results [`Guard::extras`] wants to see.
    pub results_of: Option<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct SlashCommand {
    pub name: &'static str,
    pub description: &'static str,
    /// Words put before the owner's, so that `/forge X` can stand for `continuum forge X`.
    pub prefix: &'static [&'static str],
}

#[derive(Debug, Serialize)]
pub struct ModelTool {
    pub name: &'static str,
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub parameters: Value,
}

/// What only the bridge can do.
#[derive(Debug, Default, Serialize)]
pub struct Extras {
    /// Paragraphs to show the owner under the reply.
    pub footer: Vec<String>,
    /// A replacement for the tool's result.
    pub result: Option<String>,
    pub comments: Vec<CardComment>,
    /// Writes that the owner has said yes to, and that no agent will make again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<HeldCall>,
}

#[derive(Debug, Serialize)]
pub struct CardComment {
    pub task_id: String,
    pub body: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}
