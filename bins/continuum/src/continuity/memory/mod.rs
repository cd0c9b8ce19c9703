//! Oneiros: reviewed memory. The owner's statements become candidates, and only a review confirms one.

mod dream;
mod fact;
mod forget;
mod hermes;
pub(super) mod merge;
mod recall;
mod remains;
mod statement;
mod waiting;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::text;
use rusqlite::{Connection, params};
use serde_json::json;

pub use self::dream::{Dream, dream};
pub use self::fact::{Fact, Kind, Status};
pub use self::forget::forget;
use self::hermes::HermesMemory;
pub(super) use self::recall::note;
pub use self::recall::recall;
use self::statement::Statement;
pub(super) use self::waiting::announce;
pub use self::waiting::{reminder, waiting};
use super::{EventType, news, speech};
use crate::core::Core;
use crate::spine::{self, NewEvent};

const VALUE_LIMIT: usize = 2000;

/// The newest facts first. Without a status, all that are not forgotten.
pub fn list(core: &Core, status: Option<Status>, limit: u32) -> Result<Vec<Fact>> {
    let condition = "status = ?1 OR (?1 IS NULL AND status <> 'forgotten') ORDER BY n DESC LIMIT ?2";
    let store = core.store()?;
    Fact::select(store, condition, params![status, limit])?.into_iter().map(|it| it.with_correction(store)).collect()
}

/// Events name a fact by its id alone, so that forgetting it leaves nothing on the spine.
fn event(kind: EventType, what: &str, fact: &Fact, by: &str) -> NewEvent {
    NewEvent::new(kind, format!("{what} {}", fact.id))
        .details(json!({"fact": fact.id, "version": fact.version, "by": by}))
}

/// Proposes the statements in what the owner wrote.
pub(super) fn capture(transaction: &Connection, core: &Core, session: &str, written: &str) -> Result<()> {
    let statements = Statement::all_in(written);
    if statements.is_empty() {
        return Ok(());
    }
    let hermes = HermesMemory::read(core)?;
    for (sentence, mut statement) in statements {
        let mut has_rival = Fact::in_force(transaction, &statement.key)?;
        if statement.is_change
            && !has_rival
            && let Some(outdated) = recall::outdated_by(transaction, &statement.value)?
        {
            (statement.key, has_rival) = (outdated.key, true);
        }
        if !has_rival && hermes.holds(&statement.value)? {
            continue;
        }
        let fact = propose(transaction, core, session, statement)?;
        if fact.status == Status::Candidate {
            news::hold(transaction, core, session, &fact.id)?;
        }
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
    let Statement { key, kind, value, .. } = statement;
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
    core.store()?.decide(|transaction| confirm_in(transaction, core, id, by))
}

/// Confirms all of these or none. Of two on one subject, the later stands. Returns them as they then are.
pub fn confirm_several(core: &Core, ids: &[String], by: &str) -> Result<Vec<Fact>> {
    core.store()?.decide(|transaction| {
        let mut facts = ids.iter().map(|id| Fact::get(transaction, id)).collect::<Result<Vec<_>>>()?;
        facts.sort_by_key(|fact| fact.changed_at);
        for fact in &facts {
            confirm_in(transaction, core, &fact.id, by)?;
        }
        facts.iter().map(|fact| Fact::get(transaction, &fact.id)).collect()
    })
}

fn confirm_in(transaction: &Connection, core: &Core, id: &str, by: &str) -> Result<Fact> {
    let mut fact = Fact::get(transaction, id)?;
    establish(transaction, core, &mut fact, by)?;
    event(EventType::Confirmed, "Confirmed", &fact, by).append(transaction, core.now)?;
    Ok(fact)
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
    core.store()?.decide(|transaction| reject_in(transaction, core, id, by))
}

/// Rejects all of these or none.
pub fn reject_several(core: &Core, ids: &[String], by: &str) -> Result<Vec<Fact>> {
    core.store()?.decide(|transaction| ids.iter().map(|id| reject_in(transaction, core, id, by)).collect())
}

fn reject_in(transaction: &Connection, core: &Core, id: &str, by: &str) -> Result<Fact> {
    let fact = Fact { status: Status::Rejected, changed_at: core.now, ..Fact::get(transaction, id)? };
    fact.save(transaction)?;
    event(EventType::Rejected, "Rejected", &fact, by).append(transaction, core.now)?;
    Ok(fact)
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
