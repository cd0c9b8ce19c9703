//! The session journal: what tool events leave out.
//!
//! Hermes does not say where the terminal stands, what kind of turn this is, or whose subagent is calling. Every guard
//! sees the same events, so the first to write a fact wins and the rest read it. No arguments or output are kept.

mod calls;
mod journal;
pub(crate) mod last_call;
pub(crate) mod mirror;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::calls::{CallRecord, Trust};
pub(crate) use self::calls::{call_key, record_start};
pub use self::journal::{Journal, SCHEMA};
use crate::clock::Time;
use crate::hook::Event;
use crate::host::turns::{self, Author, SessionKind};
use crate::host::{Profile, environment, user_home};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    pub kind: SessionKind,
    pub platform: String,
    /// Who wrote the current turn, on a chat platform.
    pub sender: String,
    /// Who wrote the current turn.
    pub author: Author,
    /// The kanban card that a worker was given.
    pub card: Option<String>,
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
    /// False spares a hook the look at the journal for calls that the owner denied.
    pub may_have_denials: bool,
    /// This event comes from a subagent of the session.
    #[serde(skip)]
    pub is_subagent: bool,
}

impl Session {
    pub fn starting_in(id: &str, start: PathBuf) -> Self {
        let job = turns::job_of(id).map(str::to_owned);
        Self {
            id: id.to_owned(),
            kind: if job.is_some() { SessionKind::Cron } else { SessionKind::Local },
            platform: String::new(),
            sender: String::new(),
            author: if job.is_some() { Author::Cron } else { Author::Person },
            card: None,
            job,
            directories: vec![start.clone()],
            start,
            exports: BTreeMap::new(),
            ended_at: None,
            may_have_denials: true,
            is_subagent: false,
        }
    }

    /// All that can be told without the journal.
    pub(crate) fn from_environment(profile: &Profile, event: &Event) -> Self {
        let id = event.owner_id();
        let job_folder = turns::job_of(id).and_then(|job| turns::job(profile, job)?.workdir);
        let start = job_folder.or_else(environment::terminal_start).or_else(|| event.cwd.clone());
        let mut session = Self::starting_in(id, start.unwrap_or_else(user_home));
        session.is_subagent = turns::is_subagent_task(&event.task_id);
        if session.job.is_none() && environment::is_worker() {
            (session.kind, session.author, session.card) =
                (SessionKind::Worker, Author::Dispatcher, environment::card());
        }
        session
    }

    /// A stored session, with what this event and its environment add to it.
    pub(crate) fn seen_from(mut self, event: &Event, guess: &Self) -> Self {
        self.is_subagent = guess.is_subagent || (!event.session_id.is_empty() && self.id != event.session_id);
        self.card = self.card.or_else(|| guess.card.clone());
        // A subagent's terminal may be the parent's or a new one, and so may that of a session resumed elsewhere.
        if self.is_subagent || guess.start != self.start {
            self.widen([guess.start.clone()]);
        }
        self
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
        environment::card_workspace().filter(|_| self.kind == SessionKind::Worker).unwrap_or_else(|| self.start.clone())
    }

    /// Adds directories that the terminal may be in.
    fn widen(&mut self, more: impl IntoIterator<Item = PathBuf>) {
        /// Beyond this many the oldest guesses are dropped.
        const LIMIT: usize = 8;
        for directory in more {
            if !self.directories.contains(&directory) && self.directories.len() < LIMIT {
                self.directories.push(directory);
            }
        }
    }
}
