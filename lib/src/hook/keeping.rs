//! Undo's part in an event: keeping before a call, settling after it, and saying what was lost.
//!
//! Only the shared hook keeps, since only it knows whether every guard lets the call run.

use anyhow::Result;
use serde_json::Value;

use super::panel::{self, Opinion};
use super::{Call, EventKind, Hook, Member, Status, ToolCall, ToolResult, failures};
use crate::base::text;
use crate::host::hermes::{Profile, user_home, yaml};
use crate::model::{Action, GuardName, Objection, Program, Stakes, Verdict, chat};
use crate::reading::{Step, Zone};
use crate::stakes::files::{FileStakes, SWEEP};
use crate::undo::news::News;
use crate::undo::{Need, Origin, Plan, Settings, Shelf, Source, Targets, is_in_background};

/// The most changes told of under one reply, or in one result.
const TOLD_AT_ONCE: usize = 3;

impl Hook {
    /// For a command that works on a profile's undo store, outside any session.
    pub fn for_undo(profile: &Profile) -> Self {
        Self::trial(GuardName::Promise, profile.clone(), user_home())
    }

    /// The profile's undo store. This opens nothing but the settings.
    pub fn shelf(&self) -> Shelf {
        let typed = self.config().map_or(&Value::Null, |config| &config.undo);
        Shelf::new(&self.profile.guards_dir(), Settings::parse(typed, yaml::as_bool))
    }

    /// What the owner's rules say may not be read, and so may not be kept.
    pub fn private_zones(&self, members: &[&Member]) -> Result<Vec<Zone>> {
        let mut zones = Vec::new();
        for member in members {
            zones.extend((member.start)().unreadable(self)?);
        }
        Ok(zones)
    }

    /// The same before a call and after it.
    fn key_of(&self, tool: &ToolCall) -> String {
        text::fingerprint([self.event.owner_id(), &tool.id, &tool.fingerprint()])
    }

    /// A failure of undo stops no call. `doctor` and the digest tell of it.
    fn despite_failure<T>(&self, work: impl FnOnce() -> Result<T>) -> Option<T> {
        let failed = |error: &anyhow::Error| failures::record(&self.profile, self.guard, &format!("undo: {error:#}"));
        panel::contained(work).inspect_err(failed).ok()
    }
}

/// The keeping of one call.
pub(super) struct Keeping<'a> {
    members: &'a [&'static Member],
    call: &'a Call,
    is_kept: bool,
}

impl<'a> Keeping<'a> {
    pub fn new(members: &'a [&'static Member], call: &'a Call) -> Self {
        Self { members, call, is_kept: false }
    }

    /// `None` if there is nothing to keep.
    fn plan(&self, hook: &Hook) -> Result<Option<(Shelf, Plan)>> {
        if self.call.reading.only_reads() {
            return Ok(None);
        }
        let workplace = hook.workplace();
        let targets = Targets::of(self.call, &workplace);
        let Some(shelf) = (!targets.is_empty()).then(|| hook.shelf()).filter(|shelf| shelf.settings.is_enabled) else {
            return Ok(None);
        };
        Ok(Some((shelf, Plan::new(targets, &workplace, &hook.private_zones(self.members)?))))
    }

    /// The plan, with what it adds to a sweep, if a whole copy would answer all that the guards ask.
    fn in_place_of(&self, hook: &Hook, objections: &[Objection]) -> Result<Option<(Shelf, Plan, usize)>> {
        let is_lifted = |objection: &Objection| objection.reason.is_lifted_by_copy;
        if !objections.iter().any(is_lifted) {
            return Ok(None);
        }
        let open = match hook.existing_journal()? {
            Some(_) if hook.attempt(&self.call.tool)?.was_denied()? => return Ok(None),
            Some(_) => hook.attempt(&self.call.tool)?.ungranted(objections)?,
            None => objections.iter().collect(),
        };
        let is_blocked = objections.iter().any(|objection| objection.reason.verdict == Verdict::Block);
        if is_blocked || open.is_empty() || !open.into_iter().all(is_lifted) {
            return Ok(None);
        }
        let left = FileStakes::new(self.call, hook.workplace()).with_copies();
        if left.stakes > Stakes::Recoverable {
            return Ok(None);
        }
        let Some((shelf, plan)) = self.plan(hook)? else { return Ok(None) };
        let is_sweep = left.swept > 0 && shelf.swept_in(&hook.session.id)? + left.swept > SWEEP;
        Ok((!is_sweep && shelf.could_keep(&plan)).then_some((shelf, plan, left.swept)))
    }

    /// Whether a copy would probably take the place of these asks. Nothing is written.
    pub fn would_lift(&self, hook: &Hook, objections: &[Objection]) -> bool {
        self.in_place_of(hook, objections).is_ok_and(|found| found.is_some())
    }

    /// Keeps the call's files, if that spares the owner a question, and drops the asks that are answered so.
    pub fn lift_asks(&mut self, hook: &Hook, opinions: &mut [Opinion]) {
        let is_lifted = hook.despite_failure(|| {
            let Some((shelf, plan, swept)) = self.in_place_of(hook, &panel::objections(opinions))? else {
                return Ok(false);
            };
            Ok(plan.is_empty() || self.keep(hook, &shelf, plan, Need::InPlaceOfAsk { swept })?)
        });
        self.is_kept = is_lifted == Some(true);
        for opinion in opinions.iter_mut().filter(|_| self.is_kept) {
            opinion.decision.reasons.retain(|reason| !reason.is_lifted_by_copy);
        }
    }

    /// Keeps what a call that may now run would destroy, or drops what was kept of one that will not.
    pub fn conclude(self, hook: &Hook, may_run: bool) {
        let is_undo = |step: &Step| step.program == "hermes-guards" && step.line().loose_words().any(|it| it == "undo");
        if may_run && self.call.reading.steps.iter().any(is_undo) {
            hook.despite_failure(|| hook.shelf().note_asker(&hook.session.id));
        }
        hook.despite_failure(|| match (may_run, self.is_kept) {
            (true, false) => match self.plan(hook)?.filter(|(_, plan)| !plan.is_empty()) {
                Some((shelf, plan)) => self.keep(hook, &shelf, plan, Need::AsMuchAsFits).map(drop),
                None => Ok(()),
            },
            (false, true) => hook.shelf().abandon(&hook.key_of(&self.call.tool)),
            _ => Ok(()),
        });
    }

    fn keep(&self, hook: &Hook, shelf: &Shelf, plan: Plan, need: Need) -> Result<bool> {
        let (tool, session) = (&self.call.tool, &hook.session);
        let source = Source {
            origin: Origin::Call,
            at: hook.now,
            tool: tool.tool.clone(),
            call: tool.summary(),
            session: session.id.clone(),
            turn: if session.turn.is_empty() { hook.event.turn_id.clone() } else { session.turn.clone() },
            job: session.job.clone(),
            is_background: is_in_background(self.call),
            is_nested: hook.event.session_id.is_empty(),
        };
        Ok(shelf.keep(plan, source, &hook.key_of(tool), need)?.is_some())
    }
}

/// Takes in an event other than a call about to run. At a turn's start it may return a note for the model.
pub(super) fn observe(hook: &Hook) -> Option<String> {
    let note = hook.despite_failure(|| match &hook.event.kind {
        EventKind::AfterCall(tool, result) => settle(hook, tool, result).map(|()| None),
        EventKind::TurnStart(_) => {
            let shelf = hook.shelf();
            shelf.tidy_if_due(&hook.workplace(), hook.now)?;
            news_for_model(hook, &shelf)
        }
        _ => Ok(None),
    });
    note.flatten()
}

fn settle(hook: &Hook, tool: &ToolCall, result: &ToolResult) -> Result<()> {
    if matches!(tool.action, Action::Read(_) | Action::Search(_) | Action::ViewSkill(_) | Action::Look | Action::Todo) {
        return Ok(());
    }
    if matches!(tool.action, Action::Code(_)) && !hook.event.abilities.reports_nested_calls {
        hook.shelf().settle_nested(&hook.session.id, &hook.workplace())?;
    }
    let key = hook.key_of(tool);
    match result.status {
        _ if !Shelf::is_running(&hook.profile.guards_dir(), &key) => Ok(()),
        Status::Blocked => hook.shelf().abandon(&key),
        _ => hook.shelf().settle(&key, &hook.workplace()),
    }
}

fn news_for_model(hook: &Hook, shelf: &Shelf) -> Result<Option<String>> {
    let news = shelf.take_news_for_model(&hook.session.id, &hook.workplace(), hook.now)?;
    let lines: Vec<String> = news.iter().rev().take(TOLD_AT_ONCE).map(News::for_model).collect();
    Ok((!lines.is_empty()).then(|| chat::inert(&lines.join("\n"))))
}

/// A tool's result with word of what the call destroyed, if there is any.
pub(super) fn annotated(hook: &Hook, tool: &ToolCall, result: &ToolResult) -> Option<String> {
    // The result of a call inside code goes to that code. The model hears when the code has ended.
    if hook.event.session_id.is_empty() {
        return None;
    }
    // Hermes 0.22 shows the bridge a result before it tells the hook that the call has ended.
    hook.despite_failure(|| settle(hook, tool, result));
    let note = hook.despite_failure(|| news_for_model(hook, &hook.shelf()))??;
    Some(match serde_json::from_str(&result.text) {
        Ok(Value::Object(mut fields)) => {
            fields.insert("undo".to_owned(), Value::String(note));
            Value::Object(fields).to_string()
        }
        _ => format!("{}\n\n{note}", result.text),
    })
}

/// A line for each loss that the owner has not been told of, to go under a reply.
pub(super) fn footer(hook: &Hook) -> Option<String> {
    let (shelf, command) = (hook.shelf(), Program::FrontDoor.slash_command());
    let news = hook.despite_failure(|| shelf.news_for_owner(&hook.workplace()))?;
    let mut lines: Vec<String> =
        news.iter().rev().take(TOLD_AT_ONCE).map(|news| news.for_owner(&format!("{command} undo"))).collect();
    if news.len() > TOLD_AT_ONCE {
        lines.push(format!("…and {} more such changes: {command} changes", news.len() - TOLD_AT_ONCE));
    }
    for told in &news {
        shelf.mark_told(told.id);
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}
