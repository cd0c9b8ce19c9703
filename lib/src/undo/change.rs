//! The record of one call: what was at each path before and after it, and how that was kept.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::git::Pointer;
use super::node::Node;
use crate::base::clock::Time;
use crate::base::raw_path;
use crate::named_enum;
use crate::stakes::region::Region;

/// The format of the manifests and of the tally.
pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChangeId(pub(super) u64);

impl fmt::Display for ChangeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "U{}", self.0)
    }
}

impl FromStr for ChangeId {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().trim_start_matches(['U', 'u']).parse();
        number.map(Self).map_err(|_| "a change's id looks like U12".to_owned())
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Origin {
        #[default]
        Call = "call",
        Undo = "undo",
        /// The undoing of an undo.
        Redo = "redo",
    }
}

/// Where a change came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    pub origin: Origin,
    pub at: Time,
    pub tool: String,
    /// The call in one line, redacted.
    pub call: String,
    pub session: String,
    /// The same for all the calls of a turn, and for all that one `undo` does.
    pub turn: String,
    pub job: Option<String>,
    /// It goes on after the call has returned.
    pub is_background: bool,
    /// It was made from inside code, so its end may not be reported.
    pub is_nested: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Change {
    pub(super) format: u32,
    pub id: ChangeId,
    #[serde(flatten)]
    pub source: Source,
    /// In the order of their paths.
    pub entries: Vec<Entry>,
    pub pointers: Vec<Pointer>,
    /// What it did other than to this machine's files. Undo takes none of that back.
    pub acts: Vec<String>,
    /// What else it may have changed, of which nothing was kept.
    pub gaps: Vec<String>,
    /// It is known to have reached more files than were kept. The first of the gaps says why.
    pub is_partial: bool,
    /// Some of the files that it changes are named only at run time, or cannot be seen.
    pub(super) has_unnamed: bool,
    /// Where it may create files.
    pub(super) watched: Vec<Area>,
    /// Without the copy the owner would have been asked.
    pub stands_in_for_ask: bool,
    /// What it adds to its session's sweep.
    pub(super) swept: usize,
    pub is_undone: bool,
    /// Its end was never reported, so later changes to the same files may be counted as its own.
    pub is_end_unseen: bool,
    /// It may still be running, so its entries say how things stand now.
    #[serde(skip)]
    pub is_open: bool,
}

impl Change {
    /// The room that its copies take.
    pub fn bytes(&self) -> u64 {
        self.entries.iter().filter(|entry| entry.kept.number().is_some()).map(Entry::bytes).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.acts.is_empty() && !self.has_unnamed && !self.has_local_part()
    }

    /// Notes that it reaches more than is kept, and why.
    pub(super) fn lacks(&mut self, why: &str) {
        self.is_partial = true;
        if !self.gaps.iter().any(|gap| gap == why) {
            self.gaps.insert(0, why.to_owned());
        }
    }

    /// Whether what others did to its files afterwards may be counted as its own work.
    pub(super) fn has_no_clear_end(&self) -> bool {
        self.is_open || self.is_end_unseen || self.source.is_background
    }

    /// Whether it is one of the agent's changes to this machine that has not been taken back.
    pub fn is_standing(&self) -> bool {
        !self.is_undone && self.source.origin != Origin::Undo && self.has_local_part()
    }

    pub fn can_be_undone(&self) -> bool {
        self.is_standing() && self.has_kept_part()
    }

    /// Whether `undo` has anything to give back. What was created stays while a file is lost.
    pub fn has_kept_part(&self) -> bool {
        let is_kept = |entry: &Entry| entry.before.is_some() && !entry.is_folder() && entry.why_not_kept().is_none();
        !self.pointers.is_empty() || !self.entries.iter().any(Entry::is_lost) || self.entries.iter().any(is_kept)
    }

    /// Whether it did anything that `undo` deals with.
    pub fn has_local_part(&self) -> bool {
        !self.pointers.is_empty() || self.entries.iter().any(|entry| !entry.is_passed_over())
    }
}

/// A region to go through.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Area {
    pub region: Region,
    /// It is only mentioned. Its hidden folders are then left out, since git, Hermes and others are at work in them.
    pub is_guess: bool,
}

named_enum! {
    pub enum FileChange {
        Created = "created",
        Modified = "modified",
        Deleted = "deleted",
        Moved = "moved",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhyNot {
    Disposable,
    Special,
    Shredded,
    Private,
    TooLarge,
    NoRoom,
    TooMany,
    Unreadable,
    OtherMount,
    InFlux,
    Spoiled,
}

impl fmt::Display for WhyNot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Disposable => "it is build output or a cache",
            Self::Special => "it is a device, pipe or socket",
            Self::Shredded => "it was to be shredded",
            Self::Private => "a rule forbids reading it",
            Self::TooLarge => "it is over `max_file_size`",
            Self::NoRoom => "there was no room for it",
            Self::TooMany => "there was no time left for it",
            Self::Unreadable => "it could not be read",
            Self::OtherMount => "another file system is mounted there",
            Self::InFlux => "it was being written to",
            Self::Spoiled => "its copy is gone, or was written to",
        })
    }
}

/// How what was at a path is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    /// The manifest says all that there is to say: nothing was there, or a folder or a symbolic link.
    Noted,
    /// In the change's file of this number.
    Copied(usize),
    /// The same, but that file is the very one that was deleted.
    Linked(usize),
    /// It was only moved.
    Elsewhere,
    No(WhyNot),
}

impl Kept {
    pub(super) fn number(self) -> Option<usize> {
        if let Self::Copied(number) | Self::Linked(number) = self { Some(number) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Destination(#[serde(with = "raw_path")] pub PathBuf);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    #[serde(with = "raw_path")]
    pub path: PathBuf,
    pub before: Option<Node>,
    pub after: Option<Node>,
    pub kept: Kept,
    /// Before the call, where it is expected to go. Afterwards, where it went.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) destination: Option<Destination>,
    /// Git is told to throw its edits away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_discarded: bool,
}

impl Entry {
    pub(super) fn new(path: PathBuf, before: Option<Node>) -> Self {
        Self { path, before, after: None, kept: Kept::Noted, destination: None, is_discarded: false }
    }

    pub fn moved_to(&self) -> Option<&Path> {
        self.destination.as_ref().map(|destination| destination.0.as_path())
    }

    pub fn change(&self) -> FileChange {
        match (&self.before, &self.after) {
            _ if self.destination.is_some() => FileChange::Moved,
            (None, _) => FileChange::Created,
            (_, None) => FileChange::Deleted,
            _ => FileChange::Modified,
        }
    }

    pub fn why_not_kept(&self) -> Option<WhyNot> {
        if let Kept::No(why) = self.kept { Some(why) } else { None }
    }

    /// Whether it is left out because nothing is lost with it.
    pub fn is_passed_over(&self) -> bool {
        matches!(self.kept, Kept::No(WhyNot::Disposable | WhyNot::Special))
    }

    /// Whether something is, or would be, lost for good.
    pub fn is_lost(&self) -> bool {
        self.why_not_kept().is_some() && !self.is_passed_over()
    }

    /// Whether the file was changed in place, and so under its other names too.
    pub(super) fn is_changed_under_other_names(&self) -> bool {
        self.before.as_ref().zip(self.after.as_ref()).is_some_and(|(before, after)| {
            before.has_other_names && after.has_other_names && before.identity == after.identity
        })
    }

    pub fn is_folder(&self) -> bool {
        self.before.as_ref().or(self.after.as_ref()).is_some_and(Node::is_folder)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.before.as_ref().map_or(0, Node::bytes)
    }
}
