//! What the five guards know about each other: names, hook events, and who may run which subcommand.
//!
//! Dispatch, self-protection and the bridge all read the same access table, so they cannot disagree.

mod continuum;
mod program;
mod promise;
mod safehouse;
mod standing;
mod witness;

use std::path::PathBuf;

use serde_json::Value;

pub use self::program::Program;
use crate::hook::EventKind;
use crate::host::Profile;
use crate::named_enum;

named_enum! {
    pub enum GuardName {
        Promise = "promise",
        Standing = "standing",
        Witness = "witness",
        Continuum = "continuum",
        Safehouse = "safehouse",
    }
}

/// Who may run a subcommand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It shows no path or command, so even a chat's other senders may run it.
    Public,
    /// It loosens nothing, so the agent may run it too. In a chat only the owner is shown its answer.
    Anyone,
    /// The agent's shell and the owner's terminal, but no slash command: it is long, raw or interactive.
    AnyTerminal,
    /// The owner, in a terminal or by slash command. This is the rule for whatever a table leaves out.
    Owner,
    /// The owner, but never from a chat platform.
    LocalOwner,
    /// The owner, in a terminal only.
    OwnerTerminal,
    /// Hermes and the bridge.
    Host,
}

impl Access {
    pub fn is_open_to_agent(self) -> bool {
        matches!(self, Self::Public | Self::Anyone | Self::AnyTerminal)
    }
}

/// One entry under `hooks:` in Hermes' configuration.
#[derive(Clone, Copy)]
pub struct Listener {
    pub event: &'static str,
    /// A regular expression for the whole tool name; `None` hears every tool.
    pub matcher: Option<&'static str>,
}

const fn on(event: &'static str) -> Listener {
    Listener { event, matcher: None }
}

/// Slash commands, among them `/yolo`.
pub const COMMANDS: Listener = on("pre_command");

/// A setting that `setup` writes where the owner has none, so that the agent can still work.
pub struct Starter {
    /// The keys below the guard's `settings`.
    pub keys: Vec<String>,
    pub value: Value,
}

pub struct Spec {
    /// The key of its settings under `plugins.entries`, which is also the name of the Python plugin it replaces.
    pub plugin_id: &'static str,
    /// What is guarded once it is set up.
    pub guards: &'static str,
    /// What it will ask the owner about.
    pub asks: &'static str,
    /// The first thing for the owner to try.
    pub next_step: &'static str,
    /// Whether it stands before every call, and so also protects the guards themselves.
    pub gates: bool,
    pub listeners: &'static [Listener],
    /// Subcommands by their words (`"memory list"`). The longest entry that a command starts with decides.
    pub access: &'static [(&'static str, Access)],
    /// Its starter settings for a profile, given whether all profiles are being set up together.
    pub starters: fn(&Profile, bool) -> Vec<Starter>,
}

impl Spec {
    pub fn listens_to(&self, kind: &EventKind) -> bool {
        let event = match kind {
            EventKind::BeforeCall(_) => "pre_tool_call",
            EventKind::AfterCall(..) => "post_tool_call",
            EventKind::TurnStart(_) => "pre_llm_call",
            EventKind::TurnEnd { .. } => "on_session_end",
            EventKind::SessionStart => "on_session_start",
            EventKind::SessionEnd => "on_session_finalize",
            EventKind::SessionReset => "on_session_reset",
            EventKind::SubagentStart { .. } => "subagent_start",
            _ => return false,
        };
        self.listeners.iter().any(|listener| listener.event == event)
    }
}

fn no_starters(_: &Profile, _: bool) -> Vec<Starter> {
    Vec::new()
}

impl GuardName {
    pub fn spec(self) -> &'static Spec {
        match self {
            Self::Promise => &promise::SPEC,
            Self::Standing => &standing::SPEC,
            Self::Witness => &witness::SPEC,
            Self::Continuum => &continuum::SPEC,
            Self::Safehouse => &safehouse::SPEC,
        }
    }

    /// Who may run the command that starts with these words.
    pub fn access(self, words: &[&str]) -> Access {
        Program::Guard(self).access(words)
    }

    /// This guard's binary, if it is installed beside the running one.
    pub fn beside(self) -> Option<PathBuf> {
        Program::Guard(self).beside()
    }
}
