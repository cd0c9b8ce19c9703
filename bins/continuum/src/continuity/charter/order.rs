//! What a charter's orders remember of a session: which of their first steps have succeeded.

use anyhow::Result;
use guards::hook::{Finished, Hook, Turn};
use guards::rules::order::{self, Progress, Side, Success};
use guards::rules::{Breach, CallIndex, Constraint};
use rusqlite::Connection;

use super::Charter;
use crate::continuity::once::Occurrence;
use crate::marks::{self, MarkKind, NewMark};

pub fn breach(
    store: &Connection,
    hook: &Hook,
    indexed: &CallIndex<'_>,
    first: &str,
    then: &str,
) -> Result<Option<Breach>> {
    let session = &hook.session.id;
    let success = || {
        if Occurrence::Done(first).is_set(store, session)? {
            return Ok(Some(Success::AsOfCall(hook.last_edit()?.unwrap_or_default())));
        }
        let mark = marks::find(store, session, MarkKind::Succeeded, first)?;
        Ok(mark.and_then(|(value, _)| value.parse().ok()).map(Success::from_stored))
    };
    order::breach(indexed, first, then, success, || hook.last_edit())
}

/// Remembers which first steps a call did, and forgets those that failed in it.
pub fn note_call(transaction: &Connection, hook: &Hook, active: &[Charter], finished: &Finished<'_>) -> Result<()> {
    let (session, number) = (&hook.session.id, finished.record.id);
    for first in first_steps(active) {
        if Occurrence::Done(first).is_set(transaction, session)? {
            save(transaction, hook, first, Some(Success::AsOfCall(number - 1)))?;
        }
        let (call, outcome) = hook.review(finished);
        match order::progress(&CallIndex::new(call, hook.workplace()), outcome, number, first) {
            Progress::Done(success) => save(transaction, hook, first, Some(success))?,
            Progress::Undone => save(transaction, hook, first, None)?,
            Progress::Untouched => {}
        }
    }
    Ok(())
}

pub fn note_turn(transaction: &Connection, hook: &Hook, turn: &Turn) -> Result<()> {
    for first in first_steps(&Charter::binding(transaction, &hook.session.id)?) {
        if Side::parse(first).is_among_skills(|| hook.skills_loaded_by(turn)) {
            save(transaction, hook, first, Some(Success::ForGood))?;
        }
    }
    Ok(())
}

fn first_steps(active: &[Charter]) -> impl Iterator<Item = &str> {
    let constraints = active.iter().flat_map(|charter| &charter.body.terms.constraints);
    constraints.filter_map(|constraint| match &constraint.rule {
        Constraint::Order { first, .. } => Some(first.as_str()),
        _ => None,
    })
}

fn save(transaction: &Connection, hook: &Hook, first: &str, success: Option<Success>) -> Result<()> {
    let session = &hook.session.id;
    Occurrence::Done(first).clear(transaction, session)?;
    marks::remove(transaction, session, MarkKind::Succeeded, first)?;
    let Some(success) = success else { return Ok(()) };
    NewMark::new(session, MarkKind::Succeeded, first, &success.stored().to_string()).add(transaction, hook.now)
}
