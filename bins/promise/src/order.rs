//! What order rules remember of a session: which of their first steps have succeeded.

use std::path::Path;

use anyhow::Result;
use guards::base::store::Store;
use guards::hook::{Finished, Hook, Turn};
use guards::rules::order::{self, Progress, Side, Success};
use guards::rules::{Breach, CallIndex, Constraint};

use crate::hook::{index, is_in};
use crate::{book, marks};

fn mark(first: &str, project: Option<&Path>) -> String {
    project.map_or_else(|| format!("did {first}"), |project| format!("did {first} in {}", project.display()))
}

pub fn breach(
    store: &Store,
    hook: &Hook,
    indexed: &CallIndex<'_>,
    first: &str,
    then: &str,
    project: Option<&Path>,
) -> Result<Option<Breach>> {
    let success = || Ok(marks::get(store, &hook.session.id, &mark(first, project))?.map(Success::from_stored));
    order::breach(indexed, first, then, success, || hook.last_edit())
}

/// Remembers which first steps a call did, and forgets those that failed in it.
pub fn note_call(store: &Store, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let mut changes = Vec::new();
    for (first, project) in book::first_steps(store)? {
        let (call, outcome) = hook.review(finished);
        let (indexed, project) = (index(hook, call), project.as_deref());
        if !is_in(project, &Constraint::Command(first.clone()), hook, &indexed) {
            continue;
        }
        match order::progress(&indexed, outcome, finished.record.id, &first) {
            Progress::Done(success) => changes.push((mark(&first, project), Some(success.stored()))),
            Progress::Undone => changes.push((mark(&first, project), None)),
            Progress::Untouched => {}
        }
    }
    save(store, hook, &changes)
}

pub fn note_turn(store: &Store, hook: &Hook, turn: &Turn) -> Result<()> {
    let mut changes = Vec::new();
    for (first, project) in book::first_steps(store)? {
        if Side::parse(&first).is_among_skills(|| hook.skills_loaded_by(turn)) {
            changes.push((mark(&first, project.as_deref()), Some(Success::ForGood.stored())));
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
