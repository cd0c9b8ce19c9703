//! The six binaries, and who may run which of their subcommands.

use std::fmt;

use super::{Access, GuardName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    Guard(GuardName),
    /// `hermes-guards`, which answers for all five.
    FrontDoor,
}

const FRONT_DOOR_ACCESS: &[(&str, Access)] = &[
    ("status", Access::Anyone),
    ("check", Access::Anyone),
    ("why", Access::Anyone),
    ("replay", Access::Owner),
    ("changes", Access::Anyone),
    ("undo", Access::Anyone),
    ("undo forget", Access::Owner),
    ("notify", Access::Host),
];

/// Options that only the owner may give, on commands that are otherwise open to the agent.
const OWNERS_OPTIONS: &[(&str, &str)] = &[("changes", "--diff"), ("undo", "--force")];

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
    ("help", Access::Public),
    ("completions", Access::AnyTerminal),
    ("man", Access::AnyTerminal),
];

impl Program {
    pub fn all() -> impl Iterator<Item = Self> {
        GuardName::ALL.iter().copied().map(Self::Guard).chain([Self::FrontDoor])
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Guard(guard) => guard.as_str(),
            Self::FrontDoor => "hermes-guards",
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::all().find(|program| program.as_str() == name)
    }

    /// Its name after a slash in a chat, or after `hermes` in a terminal.
    pub fn short_name(self) -> &'static str {
        match self {
            Self::Guard(guard) => guard.as_str(),
            Self::FrontDoor => "guards",
        }
    }

    /// The word after `hermes` that the bridge hands on to this program, if there is one.
    pub fn hermes_command(self) -> Option<&'static str> {
        matches!(self, Self::FrontDoor | Self::Guard(GuardName::Continuum | GuardName::Witness))
            .then(|| self.short_name())
    }

    pub fn slash_command(self) -> String {
        format!("/{}", self.short_name())
    }

    /// The guards that its commands are about.
    pub fn guards(self) -> Vec<GuardName> {
        match self {
            Self::Guard(guard) => vec![guard],
            Self::FrontDoor => GuardName::ALL.to_vec(),
        }
    }

    /// The option of a subcommand that is for the owner alone, if it has one.
    pub fn owners_option(self, command: &str) -> Option<&'static str> {
        OWNERS_OPTIONS.iter().find(|(name, _)| self == Self::FrontDoor && *name == command).map(|(_, option)| *option)
    }

    /// Who may run the command that starts with these words. The bare command only shows things.
    pub fn access(self, words: &[&str]) -> Access {
        let own = match self {
            Self::Guard(guard) => guard.spec().access,
            Self::FrontDoor => FRONT_DOOR_ACCESS,
        };
        let leads = |entry: &str| match words {
            [] => entry.is_empty(),
            _ => entry.split(' ').enumerate().all(|(index, word)| words.get(index) == Some(&word)),
        };
        let found =
            own.iter().chain(SHARED_ACCESS).filter(|(entry, _)| leads(entry)).max_by_key(|(entry, _)| entry.len());
        found.map_or(if words.is_empty() { Access::Anyone } else { Access::Owner }, |(_, access)| *access)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
