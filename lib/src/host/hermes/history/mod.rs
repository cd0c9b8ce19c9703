//! Hermes' own record of what happened, from its `state.db` or from a `hermes sessions export` file.
//!
//! Sessions come one at a time, so memory is bounded by the largest of them. Hermes' files are never written.

mod database;
mod export;
mod rows;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::database::Database;
use self::export::Export;
use super::Profile;
use crate::base::clock::Time;
use crate::model::{ToolCall, ToolResult, Turn};

/// What is known of a session without reading its messages.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub id: String,
    /// `cli`, `cron`, `subagent` or a chat platform.
    pub source: String,
    /// Who opened it, on a chat platform.
    pub sender: String,
    pub parent: Option<String>,
    pub title: Option<String>,
    /// Where the session worked.
    pub cwd: Option<PathBuf>,
    pub started_at: Time,
    /// How many tool calls Hermes counted. Compaction lowers it.
    pub call_count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct PastSession {
    pub heading: Heading,
    /// In the order they happened.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Time,
    pub kind: EntryKind,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most entries are calls")]
pub enum EntryKind {
    /// A "user" message, whoever wrote it.
    Turn(Turn),
    /// What the model said.
    Reply(String),
    /// A call, with its result if one was recorded. History keeps no status: only Hermes' own refusals are `Blocked`.
    Call(ToolCall, Option<ToolResult>),
}

impl PastSession {
    pub fn calls(&self) -> impl Iterator<Item = (Time, &ToolCall, Option<&ToolResult>)> {
        self.entries.iter().filter_map(|entry| match &entry.kind {
            EntryKind::Call(call, result) => Some((entry.at, call, result.as_ref())),
            _ => None,
        })
    }
}

enum Source {
    Database(Database, std::vec::IntoIter<Heading>),
    Export(Export, Time),
}

/// A stream of sessions: from the database oldest first, from an export in the file's order. It ends at an error.
pub struct History {
    source: Source,
    total: u64,
}

impl History {
    /// The profile's sessions that were active at or after `since`. Their earlier entries are included.
    pub fn of_profile(profile: &Profile, since: Time) -> Result<Self> {
        let database = Database::open(profile)?;
        let headings = database.headings(since)?;
        Ok(Self { total: headings.len() as u64, source: Source::Database(database, headings.into_iter()) })
    }

    /// The sessions in an export that were active at or after `since`.
    pub fn of_export(path: &Path, since: Time) -> Result<Self> {
        let (export, total) = Export::open(path)?;
        Ok(Self { source: Source::Export(export, since), total })
    }

    /// How far the stream has got, and how far it goes, for a progress bar.
    pub fn progress(&self) -> (u64, u64) {
        match &self.source {
            Source::Database(_, left) => (self.total - left.len() as u64, self.total),
            Source::Export(export, _) => (export.position, self.total),
        }
    }

    /// What was passed over and should be told to the owner: an export's last line, if it was cut short.
    pub fn warning(&self) -> Option<&str> {
        if let Source::Export(export, _) = &self.source { export.warning.as_deref() } else { None }
    }
}

impl Iterator for History {
    type Item = Result<PastSession>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.source {
            Source::Database(database, headings) => headings.next().map(|heading| database.session(heading)),
            Source::Export(export, since) => export.find(|session| {
                let last = |it: &PastSession| it.entries.last().map_or(it.heading.started_at, |entry| entry.at);
                session.as_ref().map_or(true, |session| last(session) >= *since)
            }),
        }
    }
}
