//! Owners' rules: what one forbids, how it is found in a sentence, and whether a call would break it.

mod act;
pub mod allowances;
mod command;
mod index;
pub mod instructions;
mod line;
pub mod order;
mod path;
mod sentences;
mod services;
pub mod stored;

use std::path::Path;

pub use self::command::CommandPattern;
pub use self::index::{Breach, CallIndex};
use self::order::Side;
pub use self::path::{fix_path, within_project};
pub use self::sentences::{StatedRule, ToolWords, Voice, find, find_in_chat, find_in_document, sentences};
pub use crate::model::ActKind;
use crate::named_enum;
use crate::reading::{Verb, paths};

named_enum! {
    pub enum RuleKind {
        Path = "path",
        Command = "command",
        Tool = "tool",
        Order = "order",
        Act = "act",
    }
}

named_enum! {
    /// What a path rule forbids. Each includes those before it.
    #[derive(Default)]
    pub enum Forbid {
        /// Deleting, or moving out.
        Delete = "delete",
        /// Creating and modifying too.
        #[default]
        Write = "write",
        /// Reading and listing too.
        Read = "read",
    }
}

impl Forbid {
    pub fn verbs(self) -> &'static [Verb] {
        match self {
            Self::Delete => &[Verb::Delete],
            Self::Write => Verb::WRITES,
            Self::Read => &[Verb::List, Verb::Read, Verb::Run, Verb::Create, Verb::Modify, Verb::Delete],
        }
    }
}

/// Something that the agent is not to do.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Constraint {
    /// An absolute path or glob, as [`fix_path`] gives it.
    Path { target: String, forbids: Forbid },
    /// The words of a command, as [`CommandPattern`] reads them.
    Command(String),
    /// A glob over the names of tools.
    Tool(String),
    /// `then` may run only once `first` has succeeded. Each is an [`order::Side`].
    Order { first: String, then: String },
    /// A kind of act, anywhere or only at a host, recipient or thing.
    Act { kind: ActKind, place: Option<String> },
}

impl Constraint {
    pub fn kind(&self) -> RuleKind {
        match self {
            Self::Path { .. } => RuleKind::Path,
            Self::Command(_) => RuleKind::Command,
            Self::Tool(_) => RuleKind::Tool,
            Self::Order { .. } => RuleKind::Order,
            Self::Act { .. } => RuleKind::Act,
        }
    }

    /// The path, command, tool or act, or "X before Y".
    pub fn target(&self) -> String {
        match self {
            Self::Path { target, .. } | Self::Command(target) | Self::Tool(target) => target.clone(),
            Self::Order { first, then } => format!("{first} before {then}"),
            Self::Act { kind, place } => format!("{kind} {}", place.as_deref().unwrap_or_default()).trim_end().into(),
        }
    }

    /// As one side of an order spells it.
    fn as_side(&self) -> String {
        match self {
            Self::Act { kind, place } => Side::Act(*kind, place.as_deref()).to_string(),
            other => other.target(),
        }
    }

    /// One of read, write, delete, run, use and do.
    pub fn forbids(&self) -> &'static str {
        match self {
            Self::Path { forbids, .. } => forbids.as_str(),
            Self::Command(_) | Self::Order { .. } => "run",
            Self::Tool(_) => "use",
            Self::Act { .. } => "do",
        }
    }

    /// What it stops, to follow "blocks" or "asks before": "changing ~/Photos".
    pub fn describe(&self, home: &Path) -> String {
        match self {
            Self::Path { target, forbids } => {
                let doing = match forbids {
                    Forbid::Delete => "deleting",
                    Forbid::Write => "changing",
                    Forbid::Read => "reading or changing",
                };
                let target = target.replace("[[]", "[").replace("[]]", "]");
                match target.strip_prefix(path::ANYWHERE) {
                    Some(pattern) => format!("{doing} {pattern} anywhere"),
                    None => format!("{doing} {}", paths::abbreviate(Path::new(&target), home)),
                }
            }
            Self::Command(words) => format!("running `{words}`"),
            Self::Tool(glob) => format!("using the tool {glob}"),
            Self::Order { first, then } => {
                format!("{} until {} has succeeded", Side::parse(then).describe(), Side::parse(first).describe())
            }
            Self::Act { kind, place } => kind.describe(place.as_deref()),
        }
    }
}
