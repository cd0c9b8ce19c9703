//! What a call does at the place that a reason names. A grant covers that act, and nothing graver.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Whatever the rule objects to. It is for a rule that names its act itself, as one on a command does.
    #[default]
    Any,
    Read,
    Run,
    Create,
    Modify,
    Move,
    /// Deleting a few files.
    Delete,
    /// Deleting more than a few in one call, but no folder.
    DeleteMany,
    /// Deleting a folder, or whatever matches a pattern.
    DeleteAll,
    /// An act on something other than a file, such as "send with files".
    Other(String),
    /// What it does is not known, so only this very text is meant. This is its digest.
    Verbatim(String),
}

impl Act {
    /// Whether a yes to this act is a yes to `other` at the same place.
    pub fn covers(&self, other: &Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Any, _)
                    | (Self::Modify, Self::Create)
                    | (Self::DeleteAll | Self::DeleteMany, Self::Delete)
                    | (Self::DeleteAll, Self::DeleteMany)
            )
    }

    /// Orders reasons for showing. It decides nothing.
    pub fn gravity(&self) -> u8 {
        match self {
            Self::Any | Self::Create => 0,
            Self::Read | Self::Run | Self::Modify | Self::Move => 1,
            Self::Delete | Self::Verbatim(_) => 2,
            Self::Other(_) | Self::DeleteMany => 3,
            Self::DeleteAll => 4,
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Any => "whatever the rule holds",
            Self::Read => "read",
            Self::Run => "run",
            Self::Create => "create",
            Self::Modify => "create or change",
            Self::Move => "move",
            Self::Delete => "delete single files",
            Self::DeleteMany => "delete many files",
            Self::DeleteAll => "delete",
            Self::Other(act) => act,
            Self::Verbatim(_) => "that very command",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Act;

    #[test]
    fn an_act_covers_itself_and_its_milder_form_only() {
        assert!(Act::Modify.covers(&Act::Create) && !Act::Create.covers(&Act::Modify));
        assert!(Act::DeleteAll.covers(&Act::Delete) && !Act::Delete.covers(&Act::DeleteAll));
        assert!(!Act::Move.covers(&Act::Delete) && !Act::Delete.covers(&Act::Create) && !Act::Read.covers(&Act::Any));
        assert!(!Act::Verbatim("a".into()).covers(&Act::Verbatim("b".into())));
    }
}
