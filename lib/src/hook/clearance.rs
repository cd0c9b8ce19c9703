//! Deciding by stakes: what troubles nobody runs, and so does an outward act that the owner has just ordered.

use std::cell::{Cell, OnceCell, RefCell};

use anyhow::Result;

use super::{Call, Hook, ToolResult, Turn};
use crate::base::{secrets, text};
use crate::host::hermes::turns::Author;
use crate::host::hermes::{environment, jobs, own_hosts, sessions, yaml};
use crate::journal::Session;
use crate::journal::facts::{FactKind, Facts};
use crate::journal::notices::{self, NoticeKind};
use crate::model::{Action, GuardName, Stakes};
use crate::reading::{Deed, Doubt, Effect, Resource, Step, Target, Times, Verb};
use crate::rules::instructions::{self, Alias, Subject};
use crate::stakes::repository::{self, PullWork};
use crate::stakes::{self, files};

/// The guards that ask by stakes where their settings say so.
const ASKING: [GuardName; 2] = [GuardName::Standing, GuardName::Continuum];
/// How many calls the words of one turn let through.
const USES_PER_TURN: usize = 8;
/// A longer message is a document, and what it orders is not plain.
const WORDS_LIMIT: usize = 4000;

#[derive(Default)]
pub(super) struct Clearances {
    facts: OnceCell<Facts>,
    /// The owner's sentences that have covered parts of the call.
    quoted: RefCell<Vec<String>>,
    /// The guard that would have asked.
    by: Cell<Option<GuardName>>,
}

impl Hook {
    fn flag(&self, guard: GuardName, key: &str) -> Option<bool> {
        yaml::as_bool(&self.config().ok()?.settings(guard)[key])
    }

    /// Whether the guard that is being consulted decides by stakes.
    pub fn asks_by_stakes(&self) -> bool {
        self.flag(self.guard, "by_stakes") == Some(true)
    }

    fn takes_instructions(&self) -> bool {
        ASKING.iter().all(|guard| self.flag(*guard, "trust_instructions") != Some(false))
    }

    /// A journal that cannot be read, or has missed a call, vouches for nothing.
    pub(super) fn facts(&self) -> &Facts {
        self.clearances.facts.get_or_init(|| {
            let journal = self.existing_journal().ok().flatten().filter(|_| self.session.missed_at.is_none());
            let mut facts = journal.and_then(|journal| journal.facts(&self.session.id).ok()).unwrap_or_default();
            facts.aliases.extend(own_hosts::all(&self.world));
            facts
        })
    }

    /// The hosts of the owner's configuration, among the session's other names.
    pub(super) fn aliases(&self) -> &[Alias] {
        &self.facts().aliases
    }

    pub fn stakes_of(&self, call: &Call, step: &Step, effect: &Effect) -> Stakes {
        let facts = self.facts();
        let stakes = stakes::of(call, step, effect, &facts.own, &self.workplace());
        let is_reply = || PullWork::of(call, step, effect).is_some_and(|work| work.is_reply);
        let is_outward =
            (facts.instructions.holds_messages_back() && is_reply()) || self.recurs_here(call, step, effect);
        if is_outward { stakes.max(Stakes::Outward) } else { stakes }
    }

    /// Whether what reads as a reminder is a recurring job on this version of Hermes.
    fn recurs_here(&self, call: &Call, step: &Step, effect: &Effect) -> bool {
        if !(self.event.abilities.repeats_bare_delay
            && effect.verb == Verb::Persist
            && effect.is_on(Resource::Schedule))
        {
            return false;
        }
        let line = step.line();
        let schedule = call.tool.text("schedule").or(line.value("--schedule")).unwrap_or(line.operand(2));
        let is_once =
            call.tool.args.get("repeat").is_some_and(|times| times == 1) || line.value("--repeat") == Some("1");
        jobs::is_bare_delay(schedule) && !is_once
    }

    /// Whether an effect needs no ask. What a copy in undo's store answers is for [`super::keeping`] to say.
    pub fn clears(&self, call: &Call, step: &Step, effect: &Effect) -> bool {
        if !self.asks_by_stakes() {
            return false;
        }
        if effect.place().is_some() {
            return effect.verb == Verb::Delete && files::is_passing(call, effect, &self.world);
        }
        match self.stakes_of(call, step, effect) {
            Stakes::None | Stakes::Recoverable => true,
            Stakes::Outward => {
                let subject = Subject::of(call, step, effect, &self.workplace()).in_session(&self.facts().own);
                self.is_ordered(&subject, effect.manner.times)
            }
            Stakes::Grave => false,
        }
    }

    /// The same for a step on another machine that was not followed.
    pub fn clears_unread(&self, call: &Call, step: &Step) -> bool {
        self.asks_by_stakes() && self.is_ordered(&Subject::of_step(call, step), step.times)
    }

    /// Whether the owner's words in this turn have a name in them, such as a file's.
    pub fn owner_names(&self, name: &str) -> bool {
        self.facts().instructions.mention(name)
    }

    /// Whether a target is on a host that the owner's configuration or words name.
    pub fn is_owners_host(&self, target: &Target) -> bool {
        let is_own = |host: &str| self.facts().aliases.iter().any(|alias| alias.is_host() && alias.id == host);
        target.host().is_some_and(|host| is_own(&host) || self.owner_names(&host))
    }

    fn is_ordered(&self, subject: &Subject, times: Times) -> bool {
        let facts = self.facts();
        let is_in_proportion = times == Times::default() && facts.uses < USES_PER_TURN;
        let sentence = facts.instructions.covering(subject, &facts.aliases);
        let Some(sentence) = sentence.filter(|_| is_in_proportion && self.takes_instructions()) else { return false };
        self.clearances.by.set(Some(self.guard));
        let mut quoted = self.clearances.quoted.borrow_mut();
        if !quoted.iter().any(|known| known == sentence) {
            quoted.push(sentence.to_owned());
        }
        true
    }

    /// Puts a call that goes ahead on the owner's words on the record.
    pub(super) fn record_clearance(&self, call: &Call) -> Result<()> {
        let Some(guard) = self.clearances.by.take() else { return Ok(()) };
        let quoted = self.clearances.quoted.take().join(" ");
        let key = text::fingerprint([&*call.tool.fingerprint(), &call.tool.id]);
        self.journal()?.add_facts(self.occasion(), &[(FactKind::Use, key, String::new())])?;
        let line = format!("Let {} through, since you said: “{}”", call.tool.summary(), text::shorten(&quoted, 300));
        notices::add(self.journal()?, self.profile.name(), guard, NoticeKind::Event, &line, self.now)
    }

    /// In a group that takes a list of `owners`. A mail's sender can be forged, and its text is often someone else's.
    fn is_owners_message(&self, session: &Session) -> bool {
        session.platform != "email" && self.is_owner_in_private(session)
    }

    fn keeps_facts(&self) -> bool {
        ASKING.iter().any(|guard| self.flag(*guard, "by_stakes") == Some(true))
    }

    pub(super) fn record_words(&self, turn: &Turn, key: String) -> Result<()> {
        if !self.keeps_facts() {
            return Ok(());
        }
        let is_owners = turn.author == Author::Person
            && self.takes_instructions()
            && turn.own_words.len() <= WORDS_LIMIT
            && !environment::host_started_by_agent(self.event.abilities)
            && self.is_owners_message(&sessions::after_turn_start(&self.session, turn));
        let words =
            secrets::redact(&instructions::own_words(if is_owners { &turn.own_words } else { "" })).into_owned();
        let named = crate::teaching::destinations_in(&words).into_iter();
        let mut facts = Vec::from_iter(named.map(|name| (FactKind::Destination, name, String::new())));
        facts.push((FactKind::Turn, key, words));
        self.journal()?.add_facts(self.occasion(), &facts)
    }

    /// Notes what a call that succeeded has made the session's own, and the names that its result resolves.
    pub(super) fn record_facts(&self, call: &Call, result: &ToolResult) -> Result<()> {
        let steps = &call.reading.steps;
        let is_beyond_files = |step: &Step| {
            let is_unread = step.opaque.as_ref().is_some_and(|opaque| opaque.doubt != Doubt::ProjectCode);
            let has_other_effects = step.effects.iter().any(|effect| effect.place().is_none());
            step.deed.is_some() || is_unread || has_other_effects || step.program == "hermes"
        };
        let is_of_jobs = matches!(call.tool.action, Action::Schedule(_));
        if !(is_of_jobs || steps.iter().any(is_beyond_files)) || !self.keeps_facts() {
            return Ok(());
        }
        let named = |kind, name: String| (kind, name, String::new());
        let mut facts =
            Vec::from_iter(repository::pulls_shown(call, &result.text).into_iter().map(|it| named(FactKind::Pull, it)));
        for (step, effect) in call.reading.step_effects() {
            let pushes = matches!(&effect.target, Target::GitRef { remote: Some(_), name, kind, .. }
                if effect.verb == Verb::Send && !repository::is_shared(step, *kind, name, &self.world));
            let opens = PullWork::of(call, step, effect).is_some_and(|work| work.is_new());
            facts.extend((pushes || opens).then(|| named(FactKind::Push, String::new())));
            if effect.deed().is_some_and(Deed::is_message)
                && let Some(sent) = Subject::of(call, step, effect, &self.workplace()).as_sent()
            {
                let key = text::fingerprint([&*self.event.turn_id, &call.tool.id, &call.tool.fingerprint()]);
                facts.push((FactKind::Sent, secrets::redact(&sent.to).into_owned(), format!("{} {key}", sent.deed)));
            }
        }
        if matches!(&call.tool.action, Action::Schedule(schedule) if schedule.verb == "create") {
            facts.extend(jobs::id_in(&result.text).map(|id| named(FactKind::Job, id)));
        }
        if self.takes_instructions() {
            let aliases = instructions::aliases_in(|| &self.facts().instructions, call, &result.text);
            facts.extend(aliases.into_iter().map(|alias| (FactKind::of(alias.source), alias.name, alias.id)));
        }
        if facts.is_empty() { Ok(()) } else { self.journal()?.add_facts(self.occasion(), &facts) }
    }
}
