//! The machine that a step runs on, or that a path lies on.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::Wording;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Machine {
    #[default]
    This,
    /// A container, or a virtual machine for development.
    Container {
        /// Its name, or else its image or service.
        name: Wording,
        /// Its own files are made anew from an image, so that none is lost with it.
        is_throwaway: bool,
        /// The host or cluster that it runs on, unless that is this machine.
        #[serde(skip_serializing_if = "Option::is_none")]
        host: Option<Wording>,
        /// The agent's terminal itself runs there.
        is_terminal: bool,
    },
    Remote {
        /// As it was named, in lower case and without user or port.
        host: Wording,
        is_terminal: bool,
    },
}

impl Machine {
    pub fn remote(host: &str) -> Self {
        Self::Remote { host: Wording::new(host), is_terminal: false }
    }

    pub fn is_this(&self) -> bool {
        *self == Self::This
    }

    pub fn is_throwaway(&self) -> bool {
        matches!(self, Self::Container { is_throwaway: true, .. })
    }

    /// Whether the owner has put the agent's terminal there, so that it is where the agent does its work.
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Container { is_terminal: true, .. } | Self::Remote { is_terminal: true, .. })
    }

    /// Whether the owner's rules on a path hold for the path of that name there.
    ///
    /// An owner whose agent works elsewhere writes rules for that place. In a throw-away container, though, the
    /// owner's own home folder is only reached through a mount.
    pub fn answers_to_rules_on(&self, path: &Path, home: &Path) -> bool {
        self.is_terminal() && !(self.is_throwaway() && (path.starts_with(home) || home.starts_with(path)))
    }

    /// The other host that it is, or runs on.
    pub fn host(&self) -> Option<&Wording> {
        match self {
            Self::This => None,
            Self::Container { host, .. } => host.as_ref(),
            Self::Remote { host, .. } => Some(host),
        }
    }

    /// Whether it is, or runs on, a host other than the one where the agent works.
    pub fn is_another_host(&self) -> bool {
        self.host().is_some() && !self.is_terminal()
    }

    /// What stands before the colon in a path there: `nas`, or `db@nas`.
    pub fn address(&self) -> String {
        match self {
            Self::This => String::new(),
            Self::Container { name, host, .. } => format!("{name}@{}", host.as_deref().unwrap_or("localhost")),
            Self::Remote { host, .. } => host.to_string(),
        }
    }

    /// Whether nothing in its name is left to run time.
    pub fn is_known(&self) -> bool {
        let has_unknown_name = matches!(self, Self::Container { name, .. } if !name.is_known());
        !has_unknown_name && self.host().is_none_or(Wording::is_known)
    }
}

/// To follow what is done: "on nas", "in the container db on nas".
impl fmt::Display for Machine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::This => write!(out, "on this machine"),
            Self::Container { name, host: None, .. } => write!(out, "in the container {name}"),
            Self::Container { name, host: Some(host), .. } => write!(out, "in the container {name} on {host}"),
            Self::Remote { host, .. } => write!(out, "on {host}"),
        }
    }
}
