//! What the five guards know about each other: names, hook events, and who may run which subcommand.
//!
//! Dispatch, self-protection and the bridge all read the same access table, so they cannot disagree.

mod continuum;
mod promise;
mod safehouse;
mod standing;
mod witness;

use std::path::PathBuf;

use serde_json::Value;

use crate::host::Profile;
use crate::{files, named_enum};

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
    /// It loosens nothing, so the agent may run it too.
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
        matches!(self, Self::Anyone | Self::AnyTerminal)
    }
}

/// One entry under `hooks:` in Hermes' configuration.
pub struct Listener {
    pub event: &'static str,
    /// A regular expression for the whole tool name; `None` hears every tool.
    pub matcher: Option<&'static str>,
}

const fn on(event: &'static str) -> Listener {
    Listener { event, matcher: None }
}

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

fn no_starters(_: &Profile, _: bool) -> Vec<Starter> {
    Vec::new()
}

const SHARED_ACCESS: &[(&str, Access)] = &[
    ("hook", Access::Host),
    ("tool", Access::Host),
    ("bridge", Access::Host),
    ("slash", Access::Host),
    ("describe", Access::AnyTerminal),
    ("alarms", Access::AnyTerminal),
    ("setup", Access::OwnerTerminal),
    ("restore", Access::OwnerTerminal),
    ("doctor", Access::Anyone),
    ("requests", Access::Anyone),
    ("grants", Access::Anyone),
    ("digest", Access::Anyone),
    ("help", Access::Anyone),
    ("completions", Access::AnyTerminal),
    ("man", Access::AnyTerminal),
];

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

    /// Who may run the command that starts with these words. The bare command only shows things.
    pub fn access(self, words: &[&str]) -> Access {
        if words.is_empty() {
            return Access::Anyone;
        }
        let leads = |entry: &str| entry.split(' ').enumerate().all(|(index, word)| words.get(index) == Some(&word));
        (self.spec().access.iter().chain(SHARED_ACCESS))
            .filter(|(entry, _)| leads(entry))
            .max_by_key(|(entry, _)| entry.len())
            .map_or(Access::Owner, |(_, access)| *access)
    }

    /// This guard's binary, if it is installed beside the running one.
    pub fn beside(self) -> Option<PathBuf> {
        Some(std::env::current_exe().ok()?.with_file_name(self.as_str())).filter(|path| files::is_executable(path))
    }
}
