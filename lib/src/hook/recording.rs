//! Keeping the journal in step with Hermes' events.

use std::time::Duration;

use anyhow::Result;

use super::{Call, EventKind, Hook, Status, ToolCall, ToolResult, Turn, lost, own_gate};
use crate::base::text;
use crate::host::hermes::sessions;
use crate::host::hermes::turns::{self, Author};
use crate::journal::{CallRecord, NewCall, Session, Trust, gaps, sightings};
use crate::model::Action;
use crate::outcome::Outcome;

impl Hook {
    /// Moves a rehearsal on to its next event, journalling it as a real hook would.
    pub fn advance(&mut self, kind: EventKind) -> Result<()> {
        self.event.kind = kind;
        self.world.reset();
        (self.record, self.ran, self.clearances) = Default::default();
        self.journal_event()?;
        self.recall_session()
    }

    /// Replaces the guessed session with the journal's, if it knows one, and adds what the journal has missed.
    pub(super) fn recall_session(&mut self) -> Result<()> {
        let guess = self.session.clone();
        self.recall_from(&guess)?;
        if self.session.missed_at.is_none() {
            return Ok(());
        }
        // A parallel call may have been recorded between the look at the journal and the look at the files.
        self.recall_from(&guess)
    }

    fn recall_from(&mut self, guess: &Session) -> Result<()> {
        let id = self.event.owner_id();
        let stored =
            self.existing_journal().and_then(|journal| journal.map_or(Ok(None), |journal| journal.session(id)));
        if let Ok(Some(stored)) = &stored {
            self.session = sessions::seen_from(stored.clone(), &self.event, guess);
        }
        if !self.is_rehearsal {
            gaps::apply(&self.profile.journal_path(), &mut self.session);
        }
        stored.map(drop)
    }

    /// Writes what the event tells about its session, unless another guard's hook already has.
    pub(super) fn journal_event(&self) -> Result<()> {
        match &self.event.kind {
            EventKind::AfterCall(tool, result) if result.status != Status::Blocked => self.record_end(tool, result),
            EventKind::TurnStart(turn) => self.record_turn(turn),
            EventKind::SubagentStart { session_id, task_id } => {
                self.journal()?.link(self.occasion(), &[session_id, task_id])
            }
            EventKind::SessionEnd => self.journal()?.record_end(&self.event.session_id, self.now),
            EventKind::BypassToggled { chat, platform } => {
                self.journal()?.toggle_bypass(self.profile.name(), chat, platform)
            }
            _ => Ok(()),
        }
    }

    /// Closes the request of a call that ran, or gives its grant back to one that did not.
    pub(super) fn settle_request(&self) -> Result<()> {
        match &self.event.kind {
            EventKind::AfterCall(tool, result) if result.status == Status::Blocked => {
                self.attempt(tool)?.did_not_run(|waited| self.is_denial(result, waited))
            }
            EventKind::AfterCall(tool, result) => match self.attempt(tool)?.ran()? {
                Some(request) => own_gate::explain(self, request, result),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// The command line of Hermes 0.19 words a prompt that ran out as one that was refused.
    fn is_denial(&self, result: &ToolResult, waited: Duration) -> bool {
        let limit = self.config().ok().and_then(|config| config.prompt_seconds).unwrap_or(60);
        turns::is_denial(&result.text) && (self.event.abilities.may_prompt || waited.as_secs() < limit)
    }

    /// Whether this call is one of Hermes' background review. Hermes 0.22 does not announce that turn or its task.
    pub(super) fn is_in_review(&self, tool: &ToolCall) -> Result<bool> {
        let (session, task) = (&self.session, &self.event.task_id);
        let may_be = matches!(tool.action, Action::Remember(_) | Action::EditSkills(_))
            && !(task.is_empty() || session.turn.is_empty() || session.is_subagent);
        Ok(session.author == Author::Review || (may_be && self.journal()?.session(task)?.is_none()))
    }

    /// Journals what a post event will not tell, for a call that is about to run.
    pub(super) fn record_start(&self, call: &Call, is_gated: bool) -> Result<()> {
        // Calls made inside the code carry the task's id and no session's.
        if matches!(call.tool.action, Action::Code(_)) {
            self.journal()?.link(self.occasion(), &[&self.event.task_id])?;
        }
        if is_gated && self.event.session_id.is_empty() && !self.event.abilities.reports_nested_calls {
            // With no id or result to tell a repeat from another hook's view of the same call, the clock has to.
            let key = text::fingerprint([&*call.tool.fingerprint(), &(self.now.0 / 1000).to_string()]);
            let after = self.session_after(call, None);
            self.record_call(key, call, None, after.clone())
                .inspect_err(|_| gaps::leave(&self.profile.journal_path(), &after))?;
        }
        Ok(())
    }

    /// The session as the call that this event reports seems to have left it, if a call did run.
    pub(super) fn session_after_event(&self) -> Option<Session> {
        let EventKind::AfterCall(tool, result) = &self.event.kind else { return None };
        let (call, _) = (result.status != Status::Blocked).then(|| self.assessed(tool, result))?;
        Some(self.session_after(call, Some(result)))
    }

    fn assessed(&self, tool: &ToolCall, result: &ToolResult) -> &(Call, Outcome) {
        self.ran.get_or_init(|| self.assess(tool, result, &self.session))
    }

    fn session_after(&self, call: &Call, result: Option<&ToolResult>) -> Session {
        let mut after = sessions::after_call(&self.session, &self.event, call, result);
        if let Some(directories) = after.is_lost.then(|| lost::found_again(self, &call.tool, result)).flatten() {
            (after.directories, after.is_lost) = (directories, false);
        }
        after
    }

    fn record_turn(&self, turn: &Turn) -> Result<()> {
        if self.session.is_subagent || turn.author == Author::Agent {
            return Ok(());
        }
        let key = text::fingerprint([&*self.event.turn_id, &turn.message, &turn.platform, &turn.sender]);
        self.journal()?.record_turn(self.occasion(), &key, sessions::after_turn_start(&self.session, turn))?;
        self.journal()?.link(self.occasion(), &[&self.event.task_id])?;
        self.record_words(turn, key)
    }

    fn record_end(&self, tool: &ToolCall, result: &ToolResult) -> Result<()> {
        // Call ids alone can be empty or shared.
        let duration = result.duration_ms.to_string();
        let key = text::fingerprint([&*self.event.turn_id, &tool.id, &tool.fingerprint(), &result.text, &duration]);
        let record = match self.journal()?.twin(&self.session.id, &key)? {
            Some(record) => record,
            None => {
                let (call, outcome) = self.assessed(tool, result);
                let record =
                    self.record_call(key, call, Some(outcome.failed()), self.session_after(call, Some(result)))?;
                if !outcome.failed() {
                    self.record_facts(call, result)?;
                }
                record
            }
        };
        self.record.get_or_init(|| record);
        Ok(())
    }

    fn record_call(&self, key: String, call: &Call, failed: Option<bool>, after: Session) -> Result<CallRecord> {
        // A file tool that failed changed nothing, but a command may have before it failed.
        let is_code = call.tool.action.runs_code();
        let edited = call.reading.edits_files(&self.workplace()) && (is_code || failed != Some(true));
        let seen = sightings::of(&call.reading);
        let began_at = match &self.event.kind {
            EventKind::AfterCall(_, result) if is_code && !call.reading.only_reads() => {
                Some(self.now - Duration::from_millis(result.duration_ms))
            }
            _ => None,
        };
        let trust = if call.reading.takes_in_outside_content() { Trust::External } else { Trust::Local };
        self.journal()?.record_call(
            self.occasion(),
            &NewCall { key, tool: &call.tool.tool, failed, edited, trust, seen, began_at, after },
        )
    }
}
