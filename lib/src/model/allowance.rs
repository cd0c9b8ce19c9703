//! Allowances: a kind of act at a place, however a call spells it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ActKind, Stakes};
use crate::base::text;

const PLACE_LIMIT: usize = 200;

/// What an ask needs in order to be spared, or what the owner has given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Allowance {
    pub kind: ActKind,
    /// Such as `sam@example.com`, `nas/services` or `github.com/me/shop/issues`.
    pub place: String,
    /// Never grave.
    pub stakes: Stakes,
    pub with_files: bool,
    pub after_outside_content: bool,
    /// The owner typed the place, so it takes in its parts and may be a pattern.
    pub is_written: bool,
}

impl Allowance {
    /// One that the owner writes ahead. A pattern names no destination, so planted orders could choose one within it.
    pub fn written(kind: ActKind, place: &str) -> Self {
        Self {
            kind,
            place: place.to_owned(),
            stakes: Stakes::Outward,
            with_files: true,
            after_outside_content: !place.contains('*'),
            is_written: true,
        }
    }

    /// Whether a text can be a place. Places come from the agent, and go into commands that the owner is offered.
    pub fn is_place(place: &str) -> bool {
        place.chars().all(|character| character.is_alphanumeric() || "@.+-_/:#=~".contains(character))
            && !place.is_empty()
            && !place.starts_with(['-', '#', '~'])
            && text::excerpt(place, PLACE_LIMIT) == place
    }

    pub fn covers(&self, needed: &Self) -> bool {
        self.kind == needed.kind
            && self.stakes >= needed.stakes
            && (self.with_files || !needed.with_files)
            && (self.after_outside_content || !needed.after_outside_content)
            && self.takes_in(&needed.place)
    }

    fn takes_in(&self, place: &str) -> bool {
        if !self.is_written {
            return self.place == place;
        }
        let (own, place) = (self.place.to_lowercase(), place.to_lowercase());
        // An address, a branch and a file have no parts.
        let has_parts = self.kind != ActKind::SendMail && !own.contains(':');
        let is_part = has_parts && place.strip_prefix(&own).is_some_and(|rest| rest.starts_with(['/', ':']));
        is_part || glob::Pattern::new(&own).is_ok_and(|pattern| pattern.matches(&place))
    }
}

/// In the words that `allow --always` takes.
impl fmt::Display for Allowance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind, self.place)
    }
}

/// Whether an allowance can answer an ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Allowable {
    /// It is about more than the act: a rule of the owner's, a secret, a repeat.
    #[default]
    No,
    Yes,
    /// Only one that holds after outside content.
    AfterOutsideContent,
}

/// All that one ask is about. Each list is empty unless it tells the whole of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extent {
    /// Together these would spare it.
    pub allowances: Vec<Allowance>,
    /// The very things that a grave act is done to.
    pub targets: Vec<String>,
}
