//! Everything a guard may consult about one event. Each part is opened on first use, since start-up is the whole cost.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Result;

use super::{Event, EventKind, Status, ToolCall, ToolResult};
use crate::catalog::GuardName;
use crate::clock::Time;
use crate::host::{Config, Profile, environment, turns, user_home};
use crate::outcome::Outcome;
use crate::reading::{self, Reading, Situation, World};
use crate::requests::notices::{self, NoticeKind};
use crate::session::{self, CallRecord, Journal, Session, last_call};

/// A call, with what it would do.
#[derive(Clone, Debug)]
pub struct Call {
    pub tool: ToolCall,
    pub reading: Reading,
}

/// A call that ran, as the journal has it.
pub struct Finished<'a> {
    pub tool: &'a ToolCall,
    pub result: &'a ToolResult,
    pub record: &'a CallRecord,
}

pub struct Hook {
    pub guard: GuardName,
    pub profile: Profile,
    pub event: Event,
    /// The session that the event belongs to: for a subagent or a call inside `execute_code`, the parent's.
    pub session: Session,
    pub world: World,
    pub now: Time,
    /// Nothing is to be written: this is a check, a replay, or Hermes testing its hooks.
    pub is_rehearsal: bool,
    journal: OnceCell<Journal>,
    config: OnceCell<Config>,
    record: OnceCell<CallRecord>,
    ran: OnceCell<(Call, Outcome)>,
}

fn get_or_try<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

impl Hook {
    /// For an event from Hermes. The session is a guess from the event alone until [`Self::recall_session`].
    pub(super) fn live(guard: GuardName, profile: Profile, event: Event) -> Self {
        let world =
            if environment::terminal_is_local() { World::live(user_home()) } else { World::text_only(user_home()) };
        let session = Session::from_environment(&profile, &event);
        let is_rehearsal = event.session_id == turns::TEST_SESSION;
        Self { is_rehearsal, ..Self::rehearsal(guard, profile, event, session, world) }
    }

    /// For judging a call that is not about to run. Its journal is a scratch one.
    pub fn rehearsal(guard: GuardName, profile: Profile, event: Event, session: Session, world: World) -> Self {
        let (journal, config, record, ran) = Default::default();
        Self {
            guard,
            profile,
            event,
            session,
            world,
            now: Time::now(),
            is_rehearsal: true,
            journal,
            config,
            record,
            ran,
        }
    }

    /// A rehearsal in a new session that stands in `directory`, against the real disk.
    pub fn trial(guard: GuardName, profile: Profile, directory: PathBuf) -> Self {
        let session = Session::starting_in("trial", directory.clone());
        let event = Event::imagined(&session.id, directory, EventKind::Other);
        Self::rehearsal(guard, profile, event, session, World::live(user_home()))
    }

    /// Moves a rehearsal on to its next event, journalling it as a real hook would.
    pub fn advance(&mut self, kind: EventKind) -> Result<()> {
        self.event.kind = kind;
        self.world.reset();
        (self.record, self.ran) = Default::default();
        self.journal_event()?;
        self.recall_session()
    }

    /// Replaces the guessed session with the journal's, if it knows one.
    pub(super) fn recall_session(&mut self) -> Result<()> {
        let id = self.event.owner_id();
        let mut stored = (!self.is_rehearsal).then(|| session::mirror::read(&self.profile, id)).flatten();
        let has_journal = || {
            Ok::<_, std::io::Error>(
                self.journal.get().is_some() || (!self.is_rehearsal && self.profile.journal_path().try_exists()?),
            )
        };
        if stored.is_none() && !id.is_empty() && has_journal()? {
            stored = self.journal()?.session(id)?;
        }
        if let Some(stored) = stored {
            self.session = stored.seen_from(&self.event, &self.session);
        }
        Ok(())
    }

    /// Writes what the event tells about its session, unless another guard already has.
    pub(super) fn journal_event(&self) -> Result<()> {
        match &self.event.kind {
            EventKind::AfterCall(tool, result) if result.status != Status::Blocked => {
                let key = session::call_key(&self.event, tool, result);
                let record = match self.journal()?.call(&self.session.id, &key)? {
                    Some(record) => record,
                    None => {
                        let (call, outcome) = self.ran.get_or_init(|| self.assess(tool, result, &self.session));
                        self.journal()?.record_call(self, &key, call, Some((result, outcome)))?
                    }
                };
                self.record.get_or_init(|| record);
                Ok(())
            }
            EventKind::TurnStart(turn) => self.journal()?.record_turn(self, turn),
            EventKind::SubagentStart { session_id, task_id } => self.journal()?.link(self, &[session_id, task_id]),
            EventKind::SessionEnd => self.journal()?.record_end(self),
            _ => Ok(()),
        }
    }

    /// Takes over the record of a call that an earlier guard has journaled, if that leaves nothing else to do.
    pub(crate) fn adopt_record(&self) -> bool {
        let EventKind::AfterCall(tool, result) = &self.event.kind else { return false };
        let last = last_call::read(self).filter(|last| !last.was_requested && result.status != Status::Blocked);
        let same = last.filter(|last| last.key == session::call_key(&self.event, tool, result));
        same.is_some_and(|last| self.record.set(last.record).is_ok())
    }

    /// The session's latest call, which also knows its last edit and its last outside content.
    pub fn latest_call(&self) -> Result<Option<CallRecord>> {
        match last_call::read(self) {
            Some(last) => Ok(Some(last.record)),
            None => self.journal()?.latest_call(&self.session.id),
        }
    }

    pub fn journal(&self) -> Result<&Journal> {
        get_or_try(&self.journal, || if self.is_rehearsal { Journal::scratch() } else { Journal::open(&self.profile) })
    }

    pub fn config(&self) -> Result<&Config> {
        get_or_try(&self.config, || Config::load(&self.profile))
    }

    /// Reads a call as it would run in this session now.
    pub fn read(&self, tool: &ToolCall) -> Call {
        self.read_in(tool, &self.session)
    }

    fn read_in(&self, tool: &ToolCall, session: &Session) -> Call {
        let situation = Situation {
            profile: &self.profile,
            directories: &session.directories,
            start: &session.start,
            exports: &session.exports,
        };
        Call { tool: tool.clone(), reading: reading::read(tool, &situation, &self.world) }
    }

    fn assess(&self, tool: &ToolCall, result: &ToolResult, session: &Session) -> (Call, Outcome) {
        let call = self.read_in(tool, session);
        let outcome = Outcome::of(&call, result);
        (call, outcome)
    }

    /// The call that this event reports as having run.
    pub fn finished(&self) -> Option<Finished<'_>> {
        let EventKind::AfterCall(tool, result) = &self.event.kind else { return None };
        Some(Finished { tool, result, record: self.record.get()? })
    }

    /// The reading and full outcome of a finished call, from the directories that it started in.
    pub fn review(&self, finished: &Finished<'_>) -> &(Call, Outcome) {
        self.ran.get_or_init(|| {
            let before = Session { directories: finished.record.directories.clone(), ..self.session.clone() };
            self.assess(finished.tool, finished.result, &before)
        })
    }

    /// Puts something on the owner's next digest. Stops are put there already.
    pub fn notify(&self, text: &str) -> Result<()> {
        notices::add(self.journal()?, &self.profile, self.guard, NoticeKind::Event, text, self.now)
    }

    /// Whether the owner has paused this guard.
    pub fn is_paused(&self) -> bool {
        super::pause::until(&self.profile, self.guard, self.now).is_some()
    }
}
