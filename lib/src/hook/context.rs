//! Everything a guard may consult about one event. Each part is opened on first use, since start-up is the whole cost.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::clearance::Clearances;
use super::lineup::Member;
use super::{Event, EventKind, ToolCall, ToolResult, Turn};
use crate::base::clock::Time;
use crate::host::hermes::backend::{self, Backend};
use crate::host::hermes::history::{Heading, PastSession};
use crate::host::hermes::last_good::{self, SettingsTest};
use crate::host::hermes::turns::{self, SessionKind};
use crate::host::hermes::{Config, HERMES, Profile, chats, environment, is_in_scratch_folder, sessions, user_home};
use crate::journal::notices::{self, NoticeKind};
use crate::journal::requests::{Answer, Asked, Attempt, RequestId};
use crate::journal::{CallRecord, Journal, Occasion, Session};
use crate::model::{GuardName, Objection, Reason};
use crate::outcome::Outcome;
use crate::reading::{self, Call, Situation, Terminal, Workplace, World};

/// A call that ran, as the journal has it.
pub struct Finished<'a> {
    pub tool: &'a ToolCall,
    pub result: &'a ToolResult,
    pub record: &'a CallRecord,
}

pub struct Hook {
    /// The guard that is being consulted.
    pub guard: GuardName,
    pub profile: Profile,
    pub event: Event,
    /// The session that the event belongs to: for a subagent or a call inside `execute_code`, the parent's.
    pub session: Session,
    pub world: World,
    pub now: Time,
    /// Nothing is to be written: this is a check, a replay, or Hermes testing its hooks.
    pub is_rehearsal: bool,
    /// Every guard that this process answers for.
    guards: Vec<GuardName>,
    settings_tests: Vec<SettingsTest>,
    journal: OnceCell<Journal>,
    config: OnceCell<Config>,
    terminal: OnceCell<Option<Terminal>>,
    pub(super) clearances: Clearances,
    pub(super) record: OnceCell<CallRecord>,
    pub(super) ran: OnceCell<(Call, Outcome)>,
}

fn get_or_try<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

fn terminal_of(backend: &Backend, profile: &Profile, event: &Event) -> Terminal {
    let home = user_home();
    backend.terminal(profile, &home, event.cwd.as_deref().unwrap_or(&home))
}

impl Hook {
    /// For an event from Hermes. The session is a guess from the event alone until it is recalled.
    pub(super) fn live(members: &[&Member], profile: Profile, event: Event) -> Self {
        let terminal = Backend::from_environment().map(|backend| terminal_of(&backend, &profile, &event));
        let world = match &terminal {
            Some(terminal) => backend::world_of(terminal, user_home()),
            None => World::live(user_home()),
        };
        let terminal = if Backend::is_announced() { OnceCell::from(terminal) } else { OnceCell::new() };
        let session = sessions::guess(&profile, &event);
        let is_rehearsal = event.session_id == turns::TEST_SESSION;
        let hook = Self::rehearsal(GuardName::Promise, profile, event, session, world);
        Self { is_rehearsal, terminal, ..hook.serving(members) }
    }

    /// For judging a call that is not about to run. Its journal is a scratch one.
    pub fn rehearsal(guard: GuardName, profile: Profile, event: Event, session: Session, world: World) -> Self {
        Self {
            guard,
            profile,
            event,
            session,
            world: world.with_host_scratch(is_in_scratch_folder),
            now: Time::now(),
            is_rehearsal: true,
            guards: vec![guard],
            settings_tests: Vec::new(),
            journal: OnceCell::new(),
            config: OnceCell::new(),
            terminal: OnceCell::from(None),
            clearances: Clearances::default(),
            record: OnceCell::new(),
            ran: OnceCell::new(),
        }
    }

    /// A rehearsal in a new session that stands in `directory`, against the real disk.
    pub fn trial(guard: GuardName, profile: Profile, directory: PathBuf) -> Self {
        let session = Session::starting_in("trial", directory.clone());
        let event = Event::imagined(&session.id, directory, EventKind::Other);
        Self::rehearsal(guard, profile, event, session, World::live(user_home()))
    }

    /// A rehearsal that stands at a past session's start. It judges by text alone, since the disk has moved on.
    pub fn replaying(past: &PastSession, guard: GuardName, profile: Profile) -> Self {
        let Heading { id, source, cwd, started_at, .. } = &past.heading;
        let start = cwd.clone().unwrap_or_else(user_home);
        let mut session = sessions::starting_in(id, start.clone());
        (session.kind, session.platform) = (turns::kind_of(source), source.clone());
        let event = Event::imagined(id, start, EventKind::Other);
        Self { now: *started_at, ..Self::rehearsal(guard, profile, event, session, World::text_only(user_home())) }
    }

    pub(crate) fn serving(mut self, members: &[&Member]) -> Self {
        self.guards = members.iter().map(|member| member.name).collect();
        self.settings_tests = members.iter().map(|member| member.settings_test()).collect();
        self.guard = self.guards.first().copied().unwrap_or(self.guard);
        self
    }

    pub(super) fn serves_several(&self) -> bool {
        self.guards.len() > 1
    }

    pub fn journal(&self) -> Result<&Journal> {
        get_or_try(&self.journal, || {
            if self.is_rehearsal { Journal::scratch() } else { Journal::open(&self.profile.journal_path()) }
        })
    }

    /// The journal only if it is there, for callers that write nothing.
    pub fn existing_journal(&self) -> Result<Option<&Journal>> {
        if self.journal.get().is_none()
            && !self.is_rehearsal
            && let Some(journal) = Journal::open_existing(&self.profile.journal_path())?
        {
            return Ok(Some(self.journal.get_or_init(|| journal)));
        }
        Ok(self.journal.get())
    }

    pub(super) fn occasion(&self) -> Occasion<'_> {
        Occasion {
            profile: self.profile.name(),
            session: &self.session,
            turn_id: &self.event.turn_id,
            now: self.now,
            host_process: environment::host_process,
        }
    }

    pub(super) fn attempt(&self, tool: &ToolCall) -> Result<Attempt<'_>> {
        Ok(Attempt::new(self.journal()?, self.occasion(), &self.guards, &tool.fingerprint(), &tool.id))
    }

    /// The owner's settings, or the last good ones while they have a slip.
    pub fn config(&self) -> Result<&Config> {
        get_or_try(&self.config, || last_good::in_force(&self.profile, &self.settings_tests, !self.is_rehearsal))
    }

    /// The settings, if anything has needed them.
    pub(super) fn config_if_read(&self) -> Option<&Config> {
        self.config.get()
    }

    /// Where the agent's terminal is, unless on this machine.
    fn terminal(&self) -> Option<&Terminal> {
        let configured = || Some(terminal_of(&Config::load(&self.profile).ok()?.backend?, &self.profile, &self.event));
        self.terminal.get_or_init(configured).as_ref()
    }

    pub fn workplace(&self) -> Workplace<'_> {
        Workplace::new(&self.world, self.session.workspace())
    }

    /// The skills that a `/skill` command or a cron job loads as a turn starts, without any tool call.
    pub fn skills_loaded_by(&self, turn: &Turn) -> Vec<String> {
        let job = self.session.job.as_ref().and_then(|job| turns::job(&self.profile, job));
        let mut loaded = job.map(|job| job.skills).unwrap_or_default();
        loaded.extend(turns::skill_in(&turn.message).map(str::to_owned));
        loaded
    }

    /// The session's latest call that changed files. One that the journal missed is later than any that it has.
    pub fn last_edit(&self) -> Result<Option<i64>> {
        Ok(self.latest_call()?.and_then(|call| call.last_edit).max(self.session.missed_at.map(|_| i64::MAX)))
    }

    /// When the session last took in outside content, or may have.
    pub fn last_untrusted_at(&self) -> Result<Option<Time>> {
        Ok(self.latest_call()?.and_then(|call| call.last_untrusted_at).max(self.session.missed_at))
    }

    fn latest_call(&self) -> Result<Option<CallRecord>> {
        Ok(self
            .existing_journal()?
            .map(|journal| journal.calls(&self.session.id, 1))
            .transpose()?
            .and_then(|mut calls| calls.pop()))
    }

    /// Reads a call as it would run in this session now.
    pub fn read(&self, tool: &ToolCall) -> Call {
        self.read_in(tool, &self.session, &self.world)
    }

    pub(super) fn read_in(&self, tool: &ToolCall, session: &Session, world: &World) -> Call {
        Call { tool: tool.clone(), reading: reading::read(tool, &self.situation(session), world) }
    }

    pub(super) fn situation<'a>(&'a self, session: &'a Session) -> Situation<'a> {
        Situation {
            host: &HERMES,
            profile: self.profile.home(),
            directories: &session.directories,
            start: &session.start,
            exports: &session.exports,
            terminal: self.terminal(),
        }
    }

    pub(super) fn assess(&self, tool: &ToolCall, result: &ToolResult, session: &Session) -> (Call, Outcome) {
        let call = self.read_in(tool, session, &self.world);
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
            let mut before = self.session.clone();
            before.directories.clone_from(&finished.record.directories);
            self.assess(finished.tool, finished.result, &before)
        })
    }

    /// Puts something on the owner's next digest. Stops are put there already.
    pub fn notify(&self, text: &str) -> Result<()> {
        notices::add(self.journal()?, self.profile.name(), self.guard, NoticeKind::Event, text, self.now)
    }

    /// The same for what an owner who has asked for alerts should hear of at once.
    pub fn notify_at_once(&self, text: &str) -> Result<()> {
        notices::urgent(self.journal()?, self.profile.name(), self.guard, text, self.now)
    }

    /// Whether the owner has paused this guard.
    pub fn is_paused(&self) -> bool {
        super::pause::until(&self.profile, self.guard, self.now).is_some()
    }

    /// Whether the person who wrote this turn counts as the owner.
    pub fn is_owners_turn(&self) -> bool {
        self.is_owner(&self.session, || true)
    }

    /// Whether paths and commands may be shown in this session's chat.
    pub(super) fn is_owner_reading(&self) -> bool {
        self.is_owner_in_private(&self.session)
    }

    /// Without a list of `owners`, only a direct chat is the owner's.
    pub(super) fn is_owner_in_private(&self, session: &Session) -> bool {
        self.is_owner(session, || !chats::is_group(&self.profile, session))
    }

    fn is_owner(&self, session: &Session, is_direct: impl FnOnce() -> bool) -> bool {
        let Session { kind, platform, sender, .. } = session;
        match kind {
            SessionKind::Local => true,
            SessionKind::Chat => self
                .config()
                .is_ok_and(|config| config.is_listed_owner(self.guard, platform, sender).unwrap_or_else(is_direct)),
            SessionKind::Cron | SessionKind::Worker | SessionKind::Service => false,
        }
    }

    /// Whether the owner approved this call of one of the guard's own tools. If not, a request now waits for them.
    ///
    /// Hooks can be skipped, so a tool that changes state asks here too. One approval serves one run.
    pub fn is_approved(&self, tool: &ToolCall, reason: &Reason) -> Result<Result<(), RequestId>> {
        let (attempt, ask) = (self.attempt(tool)?, Objection { guard: self.guard, reason: reason.clone() });
        if attempt.use_approval(&ask)? {
            return Ok(Ok(()));
        }
        let asked = Asked { tool: &tool.tool, what: &tool.summary(), is_grave: true, may_prompt: false };
        match attempt.ask(std::slice::from_ref(&ask), &asked)? {
            Answer::Granted(_) => attempt.use_approval(&ask).map(|_| Ok(())),
            Answer::Denied(id) | Answer::Prompt(id, _) | Answer::Waiting(id, _) => Ok(Err(id)),
            Answer::Futile => bail!("a guard has blocked this call"),
        }
    }
}
