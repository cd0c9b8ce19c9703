//! The systems that carry work across sessions and machines: Oneiros, Kairos, Aletheia, Telos and checkpoints.
//!
//! The hook reaches them through the functions here.

pub mod charter;
pub mod checkpoint;
pub mod evidence;
mod forms;
pub mod memory;
mod news;
mod once;
pub mod reality;
pub mod resume;
mod speech;

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::store::prune_oldest;
use guards::hook::{Call, Finished, Hook, Turn};
use guards::host::hermes::turns::Author;
use guards::host::hermes::user_home;
use guards::model::{Reason, Ruling};
use guards::reading::paths;
use guards::rules::CallIndex;
use rusqlite::Connection;

use crate::core::Core;
use crate::spine::{EventType, NewEvent};

/// Grounds for stopping a call. This runs before every call, and writes nothing.
pub fn reasons(core: &Core, hook: &Hook, call: &Call) -> Result<Vec<Reason>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    let indexed = CallIndex::new(call, hook.workplace());
    let mut reasons = Vec::new();
    if core.settings.enable_aletheia && !call.reading.only_reads() {
        reasons.extend(evidence::protection::challenges(store, hook, &indexed)?);
    }
    if charter::governs(core, hook) {
        reasons.extend(charter::watch::conflicts(store, hook, &indexed)?);
    }
    Ok(reasons)
}

/// Records a call that some system objected to, in the transaction that puts the decision on the spine.
pub fn record_ruling(transaction: &Connection, core: &Core, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<()> {
    for reason in &ruling.decision.reasons {
        let kind = match reason.rule.as_str() {
            evidence::protection::RULE => EventType::Challenged,
            charter::watch::RULE => EventType::CharterConflict,
            _ => continue,
        };
        let details = serde_json::json!({"tool": call.tool.tool, "fate": ruling.fate, "request": ruling.request});
        NewEvent::new(kind, &reason.message)
            .session(&hook.session.id)
            .details(details)
            .append(transaction, core.now)?;
    }
    Ok(())
}

/// Takes in a call that ran, in the one transaction of its hook.
pub fn record_call(transaction: &Connection, core: &Core, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let has_new_receipt =
        core.settings.enable_aletheia && evidence::observe::test_run(transaction, core, hook, finished)?;
    if charter::governs(core, hook) {
        charter::watch::record_call(transaction, core, hook, finished, has_new_receipt)?;
    }
    Ok(())
}

/// Takes in the start of a turn, and returns the note for the model. No transaction is open.
pub fn start_turn(core: &Core, hook: &Hook, turn: &Turn) -> Result<Option<String>> {
    // These run under the owner's session, and would use up what it is told only once.
    if hook.session.is_subagent || matches!(turn.author, Author::Agent | Author::Review) {
        return Ok(None);
    }
    let written = speech::owners_text(hook, turn);
    let is_owners = hook.is_owners_turn();
    let is_strangers = hook.session.is_attended() && !is_owners;
    // Git is asked before the store is locked.
    let changes = reality::absence::end(core, hook)?.filter(|_| is_owners);
    let notes = core.store()?.write(|transaction| {
        let mut notes = Vec::from_iter(changes);
        if is_owners {
            notes.extend(resume::deliver(transaction, core, &hook.session.id)?);
        }
        if core.settings.enable_memory_capture {
            memory::capture(transaction, core, &hook.session.id, written)?;
        }
        if charter::governs(core, hook) && !is_strangers {
            charter::hear(transaction, core, hook, written)?;
            notes.extend(charter::watch::notes(transaction, core, &hook.session.id)?);
        }
        if charter::governs(core, hook) {
            charter::order::note_turn(transaction, hook, turn)?;
        }
        if !is_strangers {
            notes.extend(memory::note(transaction, core, hook, &turn.message)?);
        }
        Ok(notes)
    })?;
    Ok((!notes.is_empty()).then(|| notes.join("\n\n")))
}

/// Takes in the end of a turn, and returns the paragraphs for the owner that go under its reply.
pub fn end_turn(core: &Core, hook: &Hook) -> Result<Vec<String>> {
    reality::absence::begin(core, hook)?;
    let ids = news::take(core, &hook.session.id)?;
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let mut paragraphs = charter::announce(core, &ids)?;
    paragraphs.extend(memory::announce(core, &ids)?);
    Ok(paragraphs)
}

/// Takes in the end of a session, whose last turn may have had no reply, or no bridge to tell of it.
pub fn end_session(core: &Core, hook: &Hook) -> Result<()> {
    reality::absence::begin(core, hook)
}

/// Removes up to about `limit` routine records from before `cutoff`, never an owner's decision, and says how many.
pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    const ROUTINE: &[(&str, &str)] = &[
        ("episodes", "true"),
        ("local_once", "true"),
        ("local_turns", "at < ?1"),
        (
            "charters",
            "NOT lasting AND status = 'active' AND NOT EXISTS (SELECT 1 FROM events WHERE session = charters.session)",
        ),
        ("local_briefs", "status <> 'pending'"),
        ("snapshots", "label = '' AND rowid < (SELECT max(rowid) FROM snapshots)"),
        ("receipts", "status IN ('stale', 'superseded') AND NOT confirmed AND fact IS NULL"),
    ];
    ROUTINE.iter().map(|(table, condition)| prune_oldest(transaction, table, condition, cutoff, limit)).sum()
}

/// Refuses a system that the owner has switched off.
fn require(is_enabled: bool, setting: &str) -> Result<()> {
    match is_enabled {
        true => Ok(()),
        false => {
            Err(problem(format!("this is switched off by the setting {setting}"), "Only the owner can change that."))
        }
    }
}

/// The error for an id that names nothing. `listing` is the subcommand that shows those there are.
fn not_found(noun: &str, id: &str, listing: &str) -> anyhow::Error {
    problem(format!("there is no {noun} '{id}'"), format!("`continuum {listing}` shows the ids."))
}

/// A path as it was typed in `directory`: absolute, and with links followed if it exists.
pub fn locate(typed: &str, directory: &Path) -> PathBuf {
    let typed = if typed.starts_with(".\\") { typed.replace('\\', "/") } else { typed.to_owned() };
    let path = paths::absolute(&typed, directory, &user_home());
    path.canonicalize().unwrap_or_else(|_| paths::tidy(&path))
}
