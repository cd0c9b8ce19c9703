//! Oneiros: reviewed memory. The owner's statements become candidates, and only a review confirms one.

mod dream;
mod fact;
mod forget;
pub(super) mod merge;
mod recall;
mod remains;
mod statement;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::text;
use guards::rules;
use rusqlite::{Connection, params};
use serde_json::json;

pub use self::dream::{Dream, dream};
pub use self::fact::{Fact, Kind, Status};
pub use self::forget::forget;
pub(super) use self::recall::note;
pub use self::recall::recall;
use self::statement::Statement;
use super::{EventType, speech};
use crate::core::Core;
use crate::spine::{self, NewEvent};

/// A message with more statements than this is a pasted document.
const STATEMENT_LIMIT: usize = 12;
const VALUE_LIMIT: usize = 2000;

/// The newest facts first. Without a status, all that are not forgotten.
pub fn list(core: &Core, status: Option<Status>, limit: u32) -> Result<Vec<Fact>> {
    let condition = "status = ?1 OR (?1 IS NULL AND status <> 'forgotten') ORDER BY n DESC LIMIT ?2";
    Fact::select(core.store()?, condition, params![status, limit])
}

/// Events name a fact by its id alone, so that forgetting it leaves nothing on the spine.
fn event(kind: EventType, what: &str, fact: &Fact, by: &str) -> NewEvent {
    NewEvent::new(kind, format!("{what} {}", fact.id))
        .details(json!({"fact": fact.id, "version": fact.version, "by": by}))
}

/// Proposes the explicit statements in what the owner wrote.
pub(super) fn capture(transaction: &Connection, core: &Core, session: &str, written: &str) -> Result<()> {
    let sentences = rules::sentences(written);
    let statements: Vec<_> = sentences.iter().filter_map(|it| Some((it.text, Statement::find(it.text)?))).collect();
    if statements.len() > STATEMENT_LIMIT {
        return Ok(());
    }
    for (sentence, statement) in statements {
        let fact = propose(transaction, core, session, statement)?;
        let excerpt = text::excerpt(sentence, core.settings.max_episode_excerpt_chars as usize);
        transaction.execute(
            "INSERT OR IGNORE INTO episodes (id, fact, session, excerpt, dreamed, at) VALUES (?1, ?2, ?3, ?4, 0, ?5)",
            params![text::fingerprint([session, &fact.id]), fact.id, session, excerpt, core.now],
        )?;
    }
    Ok(())
}

/// Stores a candidate, unless it is known already: a rejected one is not proposed again.
fn propose(transaction: &Connection, core: &Core, session: &str, statement: Statement) -> Result<Fact> {
    let Statement { key, kind, value } = statement;
    let source = if kind == Kind::Accusation { "an accusation" } else { "the owner" };
    let mut fact = Fact::candidate(spine::new_id("fact")?, key, kind, value, source, core.now);
    if let Some(known) = fact.twin(transaction)? {
        return Ok(known);
    }
    fact.contradicts = fact.rivals(transaction)?.into_iter().next().map(|rival| rival.id);
    fact.save(transaction)?;
    event(EventType::Proposed, "Proposed", &fact, source).session(session).append(transaction, core.now)?;
    Ok(fact)
}

/// Keeps a claim against someone's work as a candidate, which changes nothing else.
pub(super) fn propose_accusation(transaction: &Connection, core: &Core, session: &str, claim: &str) -> Result<Fact> {
    propose(transaction, core, session, Statement::unkeyed(Kind::Accusation, &checked(claim)?))
}

fn checked(value: &str) -> Result<String> {
    let value = value.trim();
    if value.is_empty() || value.chars().count() > VALUE_LIMIT {
        return Err(problem(format!("a memory holds 1 to {VALUE_LIMIT} characters"), "Say it in a sentence or two."));
    }
    if speech::holds_secret(value) {
        return Err(problem(
            "this looks like a secret, and secrets are never remembered",
            "Say where it is kept instead.",
        ));
    }
    Ok(text::one_line(value).into_owned())
}

/// Confirms a fact, which supersedes the others on its subject. This also clears its mark for re-verification.
pub fn confirm(core: &Core, id: &str, by: &str) -> Result<Fact> {
    core.store()?.decide(|transaction| {
        let mut fact = Fact::get(transaction, id)?;
        establish(transaction, core, &mut fact, by)?;
        event(EventType::Confirmed, "Confirmed", &fact, by).append(transaction, core.now)?;
        Ok(fact)
    })
}

fn establish(transaction: &Connection, core: &Core, fact: &mut Fact, by: &str) -> Result<()> {
    // A later candidate may be the owner's correction, which still awaits its own review.
    let is_outdated = |rival: &Fact| rival.status == Status::Confirmed || rival.changed_at <= fact.changed_at;
    for rival in fact.rivals(transaction)?.into_iter().filter(is_outdated) {
        supersede(transaction, core, rival, &fact.id, by)?;
    }
    (fact.status, fact.superseded_by, fact.reverify, fact.changed_at) = (Status::Confirmed, None, false, core.now);
    fact.save(transaction)
}

fn supersede(transaction: &Connection, core: &Core, old: Fact, successor: &str, by: &str) -> Result<()> {
    let old =
        Fact { status: Status::Superseded, superseded_by: Some(successor.to_owned()), changed_at: core.now, ..old };
    old.save(transaction)?;
    event(EventType::Superseded, "Superseded", &old, by).append(transaction, core.now).map(drop)
}

pub fn reject(core: &Core, id: &str, by: &str) -> Result<Fact> {
    core.store()?.decide(|transaction| {
        let fact = Fact { status: Status::Rejected, changed_at: core.now, ..Fact::get(transaction, id)? };
        fact.save(transaction)?;
        event(EventType::Rejected, "Rejected", &fact, by).append(transaction, core.now)?;
        Ok(fact)
    })
}

/// Gives a fact the owner's wording, which confirms it. The id stays, and the old wording is kept as `ID.v1` and so on.
pub fn edit(core: &Core, id: &str, value: &str, by: &str) -> Result<Fact> {
    let value = checked(value)?;
    core.store()?.decide(|transaction| {
        let mut fact = Fact::get(transaction, id)?;
        if fact.value != value {
            let old = Fact { id: format!("{id}.v{}", fact.version), ..fact.clone() };
            supersede(transaction, core, old, id, by)?;
            (fact.value, fact.version) = (value, fact.version + 1);
        }
        establish(transaction, core, &mut fact, by)?;
        event(EventType::Edited, "Edited", &fact, by).append(transaction, core.now)?;
        Ok(fact)
    })
}
