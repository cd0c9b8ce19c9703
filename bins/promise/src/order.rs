//! What order rules remember of a session: which of their first steps have succeeded.

use anyhow::Result;
use guards::base::store::Store;
use guards::hook::{Finished, Hook, Turn};
use guards::rules::order::{self, Progress, Side, Success};
use guards::rules::{Breach, CallIndex};

use crate::{book, marks};

fn mark(first: &str) -> String {
    format!("did {first}")
}

pub fn breach(store: &Store, hook: &Hook, indexed: &CallIndex<'_>, first: &str, then: &str) -> Result<Option<Breach>> {
    let success = || Ok(marks::get(store, &hook.session.id, &mark(first))?.map(Success::from_stored));
    order::breach(indexed, first, then, success, || hook.last_edit())
}

/// Remembers which first steps a call did, and forgets those that failed in it.
pub fn note_call(store: &Store, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let mut changes = Vec::new();
    for first in book::first_steps(store)? {
        let (call, outcome) = hook.review(finished);
        match order::progress(&CallIndex::new(call, hook.workplace()), outcome, finished.record.id, &first) {
            Progress::Done(success) => changes.push((mark(&first), Some(success.stored()))),
            Progress::Undone => changes.push((mark(&first), None)),
            Progress::Untouched => {}
        }
    }
    save(store, hook, &changes)
}

pub fn note_turn(store: &Store, hook: &Hook, turn: &Turn) -> Result<()> {
    let mut changes = Vec::new();
    for first in book::first_steps(store)? {
        if Side::parse(&first).is_among_skills(|| hook.skills_loaded_by(turn)) {
            changes.push((mark(&first), Some(Success::ForGood.stored())));
        }
    }
    save(store, hook, &changes)
}

fn save(store: &Store, hook: &Hook, changes: &[(String, Option<i64>)]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    store.write(|store| {
        changes.iter().try_for_each(|(name, value)| marks::set(store, &hook.session.id, name, *value, hook.now))
    })
}
