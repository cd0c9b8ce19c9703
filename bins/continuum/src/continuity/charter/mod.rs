//! Telos: charters. One holds a goal, its constraints and its criteria, and only ever in the owner's own words.

mod criterion;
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
use guards::host::hermes::user_home;
use guards::rules;
use rusqlite::Connection;
use serde_json::json;

pub use self::record::{Charter, Status, Version};
pub use self::score::{Attainment, Score};
pub(super) use self::terms::GOAL_OPENINGS;
use self::terms::{Intent, Terms};
use super::once::Occurrence;
use super::{evidence, news, require, speech};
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
    /// They bind every session. Only the owner's command can say so.
    pub is_lasting: bool,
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
    let Some(intent) = terms::intent(written) else { return Ok(()) };
    let directory = hook.session.directory();
    let words = Declaration { text: written, directory, session, is_lasting: false, by: "the owner" };
    if let Some(terms) = words.terms().ok().filter(|terms| intent == Intent::Plain || terms.can_be_checked()) {
        let Charter { id, created_at, body, .. } = insert(transaction, core, words, terms)?;
        if created_at == core.now {
            let (goal, profile) = (text::excerpt(&body.terms.title(), 60), hook.profile.flag());
            hook.notify(&format!("“{goal}” binds one session; `continuum{profile} charter confirm {id}` keeps it"))?;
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

/// Makes a charter that was set in a chat bind every session. Without an id, it is the newest of those.
pub fn confirm(core: &Core, id: Option<&str>, by: &str) -> Result<Charter> {
    require_enabled(core)?;
    core.store()?.decide(|transaction| {
        let mut charter = match id {
            Some(id) => Charter::get_active(transaction, id)?,
            None => Charter::active(transaction)?.into_iter().find(|charter| !charter.lasting).ok_or_else(|| {
                problem("no goal from a chat waits to be confirmed", "`continuum charter list` shows the charters.")
            })?,
        };
        if !charter.lasting {
            charter.lasting = true;
            charter.save(transaction, core)?;
            let event = event(EventType::CharterConfirmed, "Confirmed", &charter, "");
            event.details(json!({"charter": charter.id, "by": by})).append(transaction, core.now)?;
        }
        Ok(charter)
    })
}

/// A paragraph for the owner on each of these that is a charter for one session.
pub(super) fn announce(core: &Core, ids: &[String]) -> Result<Vec<String>> {
    let mut paragraphs = Vec::new();
    for id in ids {
        let found = Charter::find(core.store()?, id)?.filter(|it| it.status == Status::Active && !it.lasting);
        let Some(Charter { body, .. }) = found else { continue };
        let mut lines = vec![format!("continuum holds this session to your goal: “{}”", body.terms.title())];
        let rules: Vec<String> = body.terms.constraints.iter().map(|it| it.rule.describe(&user_home())).collect();
        if !rules.is_empty() {
            let rules = text::excerpt(&rules.join("; "), 300);
            lines.push(format!("It asks before {rules}. To end that: `/continuum charter complete {id} --yes`."));
        }
        lines.push(format!("To keep the goal for later sessions: `/continuum charter confirm {id}`."));
        paragraphs.push(lines.join("\n"));
    }
    Ok(paragraphs)
}

/// The same goal again is the same charter, with any new terms added: words in a chat can tighten it, never loosen it.
/// What they add to a lasting charter makes one for their session, since it too must be confirmed.
fn insert(transaction: &Connection, core: &Core, words: Declaration<'_>, terms: Terms) -> Result<Charter> {
    let is_same = |known: &Charter| {
        !terms.goal.is_empty()
            && speech::gist(&known.body.terms.goal) == speech::gist(&terms.goal)
            && (known.lasting == words.is_lasting || known.body.terms.includes(&terms))
    };
    let (charter, is_news) = match Charter::binding(transaction, words.session)?.into_iter().find(is_same) {
        Some(known) => {
            let (goal, version) = (known.body.terms.goal.clone(), known.version);
            let charter = revise(transaction, core, known, words, Terms { goal, ..terms }, "stated again")?;
            let is_news = charter.version > version;
            (charter, is_news)
        }
        None => {
            let version = words.version(core, &terms, "");
            let charter = Charter::new(spine::new_id("charter")?, words, terms, version);
            charter.save(transaction, core)?;
            event(EventType::CharterCreated, "Created", &charter, words.session).append(transaction, core.now)?;
            (charter, true)
        }
    };
    if is_news && !charter.lasting {
        news::hold(transaction, core, words.session, &charter.id)?;
    }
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

/// Notes progress, and the receipts that show it. Each counts for the criteria that it is about, whichever is named.
pub fn advance(core: &Core, id: &str, note: &str, criterion: Option<u32>, receipts: &[String]) -> Result<Score> {
    require_enabled(core)?;
    evidence::refresh(core)?;
    core.store()?.write(|transaction| {
        let mut charter = Charter::get_active(transaction, id)?;
        let score = Score::of(transaction, &charter, receipts)?;
        criterion.map_or(Ok(()), |number| score.check_number(number))?;
        score.keep_in(&mut charter);
        charter.save(transaction, core)?;
        let event = NewEvent::new(EventType::CharterAdvanced, format!("Advanced {id}: {note}"));
        event.details(json!({"charter": id, "receipts": receipts})).append(transaction, core.now)?;
        Ok(score)
    })
}

/// How far the evidence, with these receipts added, shows the charter to be done. The charter is left as it is.
pub fn score(core: &Core, id: &str, receipts: &[String]) -> Result<Score> {
    evidence::refresh(core)?;
    let store = core.store()?;
    Score::of(store, &Charter::get(store, id)?, receipts)
}

/// Closes a charter with the verdict that its evidence earns, which ends its constraints.
pub fn complete(core: &Core, id: &str, receipts: &[String], by: &str) -> Result<Score> {
    evidence::refresh(core)?;
    core.store()?.decide(|transaction| {
        let mut charter = Charter::get_active(transaction, id)?;
        let score = Score::of(transaction, &charter, receipts)?;
        score.keep_in(&mut charter);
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
