//! What the five guards know about each other: names, hook events, and who may run which subcommand.
//!
//! Dispatch, self-protection and the bridge all read the same access table, so they cannot disagree.

mod continuum;
mod program;
mod promise;
mod safehouse;
mod standing;
mod witness;

pub use self::program::Program;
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

/// A kind of event that a guard can listen to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    BeforeCall,
    AfterCall,
    TurnStart,
    TurnEnd,
    SessionStart,
    SessionEnd,
    SessionReset,
    SubagentStart,
    /// Someone has typed one of the host's own commands.
    Command,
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
    pub listens_to: &'static [Moment],
    /// Subcommands by their words (`"memory list"`). The longest entry that a command starts with decides.
    pub access: &'static [(&'static str, Access)],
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
}
