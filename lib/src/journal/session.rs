//! A session, as far as the guards know it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::base::clock::Time;
use crate::model::{Author, SessionKind};

#[derive(Clone, Debug)]
pub struct Session {
    pub id: String,
    pub kind: SessionKind,
    pub platform: String,
    /// Who wrote the current turn, on a chat platform.
    pub sender: String,
    /// Who wrote the current turn.
    pub author: Author,
    /// A digest of the current turn. A subagent has its parent's.
    pub turn: String,
    /// The kanban card that a worker was given.
    pub card: Option<String>,
    /// The folder that came with that card.
    pub card_folder: Option<PathBuf>,
    /// The cron job that this session is a run of.
    pub job: Option<String>,
    /// Where the session began.
    pub start: PathBuf,
    /// Every directory that the terminal may be in, the likeliest first. Never empty.
    pub directories: Vec<PathBuf>,
    /// Variables that earlier commands exported, where they name paths.
    pub exports: BTreeMap<String, String>,
    /// When Hermes last finalised the session.
    pub ended_at: Option<Time>,
    /// This event comes from a subagent of the session.
    pub is_subagent: bool,
    /// A call's end went unrecorded, so the terminal may be anywhere and `directories` are only guesses.
    pub is_lost: bool,
    /// When that was, until the journal has taken it in. The call may have edited files, or read outside content.
    pub missed_at: Option<Time>,
    /// The latest call that moved the terminal or took in outside content.
    pub(super) last_change: i64,
}

impl Session {
    /// A local session with a person in it.
    pub fn starting_in(id: &str, start: PathBuf) -> Self {
        Self {
            id: id.to_owned(),
            kind: SessionKind::Local,
            platform: String::new(),
            sender: String::new(),
            author: Author::Person,
            turn: String::new(),
            card: None,
            card_folder: None,
            job: None,
            directories: vec![start.clone()],
            start,
            exports: BTreeMap::new(),
            ended_at: None,
            is_subagent: false,
            is_lost: false,
            missed_at: None,
            last_change: 0,
        }
    }

    /// The directory that the terminal is most likely in.
    pub fn directory(&self) -> &Path {
        self.directories.first().unwrap_or(&self.start)
    }

    /// Whether a person reads this session's replies.
    pub fn is_attended(&self) -> bool {
        matches!(self.kind, SessionKind::Local | SessionKind::Chat) && !self.is_subagent
    }

    /// The folder that the session was given to work in.
    pub fn workspace(&self) -> PathBuf {
        self.card_folder.clone().filter(|_| self.kind == SessionKind::Worker).unwrap_or_else(|| self.start.clone())
    }

    /// Adds directories that the terminal may be in.
    pub(crate) fn widen(&mut self, more: impl IntoIterator<Item = PathBuf>) {
        /// Beyond this many the oldest guesses are dropped.
        const LIMIT: usize = 8;
        for directory in more {
            if !self.directories.contains(&directory) && self.directories.len() < LIMIT {
                self.directories.push(directory);
            }
        }
    }
}
