//! Telos: charters. One holds a goal, its constraints and its criteria, and only ever in the owner's own words.

pub(super) mod order;
mod record;
mod score;
mod terms;
pub(super) mod watch;

use std::path::Path;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::text;
use guards::hook::Hook;
use guards::host::hermes::turns::SessionKind;
use guards::rules;
use rusqlite::Connection;
use serde_json::json;

pub use self::record::{Charter, Status, Version};
pub use self::score::{Attainment, Score};
pub(super) use self::terms::GOAL_OPENINGS;
use self::terms::Terms;
use super::once::Occurrence;
use super::{evidence, require, speech};
use crate::core::Core;
use crate::spine::{self, EventType, NewEvent};

/// The most sentences of one message that can later be quoted as the owner's.
const SENTENCE_LIMIT: usize = 100;
const TEXT_LIMIT: usize = 8000;

/// Words of the owner's, and where they were written.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub text: &'a str,
    /// What relative paths in them start from.
    pub directory: &'a Path,
    /// Empty on the command line.
    pub session: &'a str,
    pub by: &'a str,
}

impl Declaration<'_> {
    fn terms(&self) -> Result<Terms> {
        let terms =
            Some(self.text).filter(|text| text.len() <= TEXT_LIMIT).map(|text| Terms::read(text, self.directory));
        terms.filter(|terms| !terms.is_empty()).ok_or_else(|| {
            let hint = format!("Write plain sentences without secrets, in at most {TEXT_LIMIT} bytes.");
            problem("the text holds no goal, constraint or criterion", hint)
        })
    }

    fn version(&self, core: &Core, terms: &Terms, rationale: &str) -> Version {
        Version {
            text: terms.wording(),
            rationale: text::excerpt(rationale, 300),
            by: self.by.to_owned(),
            at: core.now,
        }
    }
}

/// Whether charters apply to a session. A cron job or a webhook has a task of its own.
pub(super) fn governs(core: &Core, hook: &Hook) -> bool {
    core.settings.enable_telos && !matches!(hook.session.kind, SessionKind::Cron | SessionKind::Service)
}

fn require_enabled(core: &Core) -> Result<()> {
    require(core.settings.enable_telos, "enable_telos")
}

/// Takes in what the owner wrote: it can be quoted from now on, and if it sets a goal in so many words, that is a charter.
pub(super) fn hear(transaction: &Connection, core: &Core, hook: &Hook, written: &str) -> Result<()> {
    let (session, sentences) = (&hook.session.id, rules::sentences(written));
    for sentence in sentences.iter().take(SENTENCE_LIMIT).filter(|sentence| !speech::holds_secret(sentence.text)) {
        Occurrence::Heard(sentence.text).set(transaction, session, core.now)?;
    }
    if sentences.iter().any(|sentence| terms::stated_goal(sentence.text).is_some()) {
        let words = Declaration { text: written, directory: hook.session.directory(), session, by: "the owner" };
        if let Ok(terms) = words.terms() {
            let Charter { id, created_at, .. } = insert(transaction, core, words, terms)?;
            if created_at == core.now {
                hook.notify(&format!(
                    "Your goal became {id}. It holds until `continuum charter complete {id} --yes`."
                ))?;
            }
        }
    }
    Ok(())
}

/// Refuses text unless every sentence of it is one that the owner wrote in this session.
///
/// A part of a sentence will not do: "delete the backups" is part of "never delete the backups".
pub fn check_authorship(core: &Core, words: Declaration<'_>) -> Result<()> {
    for sentence in rules::sentences(words.text) {
        if !Occurrence::Heard(sentence.text).is_set(core.store()?, words.session)? {
            return Err(problem(
                format!("the owner did not write \"{}\" in this session", text::excerpt(sentence.text, 120)),
                "Quote whole sentences of the owner's, word for word.",
            ));
        }
    }
    Ok(())
}

pub fn create(core: &Core, words: Declaration<'_>) -> Result<Charter> {
    require_enabled(core)?;
    let terms = words.terms()?;
    core.store()?.decide(|transaction| insert(transaction, core, words, terms))
}

/// The same goal again is the same charter, with any new terms added: words in a chat can tighten it, never loosen it.
fn insert(transaction: &Connection, core: &Core, words: Declaration<'_>, terms: Terms) -> Result<Charter> {
    let is_same = |charter: &Charter| speech::gist(&charter.body.terms.goal) == speech::gist(&terms.goal);
    if let Some(known) =
        Charter::active(transaction)?.into_iter().find(|known| !terms.goal.is_empty() && is_same(known))
    {
        let goal = known.body.terms.goal.clone();
        return revise(transaction, core, known, words, Terms { goal, ..terms }, "stated again");
    }
    let version = words.version(core, &terms, "");
    let charter = Charter::new(spine::new_id("charter")?, words.session, terms, version);
    charter.save(transaction, core)?;
    event(EventType::CharterCreated, "Created", &charter, words.session).append(transaction, core.now)?;
    Ok(charter)
}

/// Adds constraints and criteria, and sets a new goal if the words hold one. With `replace` they stand alone.
pub fn amend(core: &Core, id: &str, words: Declaration<'_>, rationale: &str, replace: bool) -> Result<Charter> {
    require_enabled(core)?;
    let terms = words.terms()?;
    core.store()?.decide(|transaction| {
        let mut charter = Charter::get_active(transaction, id)?;
        if replace {
            charter.body.terms = Terms { goal: charter.body.terms.goal, ..Terms::default() };
        }
        revise(transaction, core, charter, words, terms, rationale)
    })
}

fn revise(
    transaction: &Connection,
    core: &Core,
    mut charter: Charter,
    words: Declaration<'_>,
    terms: Terms,
    why: &str,
) -> Result<Charter> {
    let version = words.version(core, &terms, why);
    charter.body.terms.absorb(terms);
    if charter.body.terms != Charter::get(transaction, &charter.id)?.body.terms {
        charter.body.versions.push(version);
        charter.version += 1;
        charter.save(transaction, core)?;
        event(EventType::CharterAmended, "Amended", &charter, words.session).append(transaction, core.now)?;
    }
    Ok(charter)
}

/// Notes progress, and the receipts that show it: for one criterion, counted from 1, or for whichever they fit.
pub fn advance(core: &Core, id: &str, note: &str, criterion: Option<u32>, receipts: &[String]) -> Result<Score> {
    require_enabled(core)?;
    evidence::refresh(core)?;
    core.store()?.write(|transaction| {
        let mut charter = Charter::get_active(transaction, id)?;
        score::attach(transaction, &mut charter, criterion, receipts)?;
        charter.save(transaction, core)?;
        let event = NewEvent::new(EventType::CharterAdvanced, format!("Advanced {id}: {note}"));
        event.details(json!({"charter": id, "receipts": receipts})).append(transaction, core.now)?;
        Score::of(transaction, &charter)
    })
}

/// How far the evidence, with these receipts added, shows the charter to be done. The charter is left as it is.
pub fn score(core: &Core, id: &str, receipts: &[String]) -> Result<Score> {
    evidence::refresh(core)?;
    let store = core.store()?;
    let mut charter = Charter::get(store, id)?;
    score::attach(store, &mut charter, None, receipts)?;
    Score::of(store, &charter)
}

/// Closes a charter with the verdict that its evidence earns, which ends its constraints.
pub fn complete(core: &Core, id: &str, receipts: &[String], by: &str) -> Result<Score> {
    evidence::refresh(core)?;
    core.store()?.decide(|transaction| {
        let mut charter = Charter::get_active(transaction, id)?;
        score::attach(transaction, &mut charter, None, receipts)?;
        let score = Score::of(transaction, &charter)?;
        (charter.status, charter.body.verdict) = (Status::Completed, Some(score.verdict));
        charter.save(transaction, core)?;
        let event = NewEvent::new(EventType::CharterCompleted, format!("Completed {id} as {}", score.verdict));
        event.details(json!({"charter": id, "verdict": score.verdict, "by": by})).append(transaction, core.now)?;
        Ok(score)
    })
}

fn event(kind: EventType, what: &str, charter: &Charter, session: &str) -> NewEvent {
    let event = NewEvent::new(kind, format!("{what} {}: {}", charter.id, charter.body.terms.title()));
    event.session(session).details(json!({"charter": charter.id, "version": charter.version}))
}
