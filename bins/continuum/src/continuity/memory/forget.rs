//! Erasing a fact from the bytes of Continuum's store and the journal.

use anyhow::{Context, Result};
use guards::base::problem::problem;
use guards::base::store::{Rows, Store};
use guards::journal::Journal;
use rusqlite::{Connection, params};

use super::remains::{self, Remains};
use super::{Fact, event, fact};
use crate::continuity::EventType;
use crate::continuity::once::Occurrence;
use crate::core::Core;

/// A shorter value, such as "main", may be in a record by chance. It is erased only from those of Continuum's own tools.
const DISTINCTIVE_LENGTH: usize = 12;

/// Columns of the store that may quote a fact, each with its table and with what names the row's tool.
const QUOTING: [[&str; 3]; 5] = [
    ["events", "summary", "summary || details"],
    ["local_circuits", "what", "what"],
    ["local_circuits", "error", "what"],
    ["local_repeats", "what", "what"],
    ["local_briefs", "text", "''"],
];

/// The same for the journal, where the request for an edit by the model quotes the new wording.
const QUOTING_IN_JOURNAL: [[&str; 3]; 5] = [
    ["requests", "what", "tool"],
    ["reasons", "message", "message"],
    ["notices", "call", "text"],
    ["notices", "reason", "text"],
    ["notices", "text", "text"],
];

pub struct Forgotten {
    pub versions: usize,
    /// The places that still hold its words, and are not Continuum's to rewrite unasked.
    pub left: Vec<Remains>,
}

impl Forgotten {
    pub fn report(&self, id: &str) -> String {
        let mut lines = vec![format!("Forgot {id}.")];
        if !self.left.is_empty() {
            lines.push("Its words are still in:".to_owned());
            lines.extend(self.left.iter().map(|remains| format!("  {}: {}", remains.place, remains.what)));
        }
        lines.push("Hermes' own history and checkpoints exported earlier may still hold it.".to_owned());
        lines.join("\n")
    }
}

/// Erases a fact with all its versions and episodes.
pub fn forget(core: &Core, id: &str, by: &str) -> Result<Forgotten> {
    let store = core.store()?;
    store.pragma_update(None, "secure_delete", true)?;
    let values = store.decide(|transaction| erase(transaction, core, id, by))?;
    let mut rewritten = Ok(());
    if let Some(journal) = Journal::open_existing(&core.profile.journal_path())? {
        journal.write(|transaction| blot_out(transaction, &QUOTING_IN_JOURNAL, &values))?;
        // Even where no row quotes it: one that has expired may lie in a free page, the log or the backup.
        rewritten = rewrite(&journal);
    }
    let rewritten = rewrite(store).and(rewritten);
    let left = remains::find(core, &openings(&values).map(|(opening, _)| opening).collect::<Vec<_>>())?;
    let forgotten = Forgotten { versions: values.len(), left };
    // A second try no longer knows the words, so the other places have to be named now.
    rewritten.with_context(|| forgotten.report(id).replace('\n', " "))?;
    Ok(forgotten)
}

fn erase(transaction: &Connection, core: &Core, id: &str, by: &str) -> Result<Vec<String>> {
    // One that is forgotten already is accepted, so that an interrupted erasure can be finished.
    let named = Fact::find(transaction, id)?.map_or_else(|| Fact::get(transaction, id), Ok)?;
    let versions = Fact::select(transaction, "id = ?1 OR id BETWEEN ?1 || '.' AND ?1 || '/'", [named.root()])?;
    for version in &versions {
        let sql = "DELETE FROM episodes WHERE fact = ?1 RETURNING session, excerpt";
        for (session, sentence) in transaction.rows(sql, [&version.id], |row| <(String, String)>::try_from(row))? {
            Occurrence::Heard(&sentence).clear(transaction, &session)?;
        }
        transaction.execute(
            "UPDATE facts SET key = '', value = '', status = 'forgotten', reverify = 0, changed_at = ?2 WHERE id = ?1",
            params![version.id, core.now],
        )?;
        transaction.execute("UPDATE facts SET contradicts = NULL WHERE contradicts = ?1", [&version.id])?;
    }
    // Deleting from the index only hides a row's words.
    transaction.execute("INSERT INTO local_index (local_index) VALUES ('delete-all')", [])?;
    fact::index(transaction, 0, i64::MAX)?;
    let values: Vec<String> = versions.into_iter().map(|version| version.value).collect();
    blot_out(transaction, &QUOTING, &values)?;
    blot_out_details(transaction, &values)?;
    event(EventType::Forgotten, "Forgot", &named, by).append(transaction, core.now)?;
    Ok(values)
}

/// Replaces the values wherever one of the columns quotes them.
fn blot_out(transaction: &Connection, columns: &[[&str; 3]], values: &[String]) -> Result<()> {
    for [table, column, tool] in columns {
        let sql = format!(
            "UPDATE {table} SET {column} = substr({column}, 1, instr(lower({column}), lower(?1)) - 1) || '[forgotten]'
             WHERE instr(lower({column}), lower(?1)) AND (?2 OR instr({tool}, 'continuum_'))"
        );
        for (opening, is_distinctive) in openings(values) {
            transaction.execute(&sql, params![opening, is_distinctive])?;
        }
    }
    Ok(())
}

/// Details are JSON, which cannot be cut, so those that quote a value go as a whole.
fn blot_out_details(transaction: &Connection, values: &[String]) -> Result<()> {
    let sql = "UPDATE events SET details = '{}'
         WHERE instr(lower(details), lower(?1)) AND (?2 OR instr(summary || details, 'continuum_'))";
    for (opening, is_distinctive) in openings(values) {
        let quoted = serde_json::to_string(opening)?;
        transaction.execute(sql, params![&quoted[1..quoted.len() - 1], is_distinctive])?;
    }
    Ok(())
}

/// How each value starts, since records cut long ones short, and whether that is distinctive.
fn openings(values: &[String]) -> impl Iterator<Item = (&str, bool)> {
    let values = values.iter().filter(|value| !value.is_empty());
    values.map(|value| (&value[..value.floor_char_boundary(60)], value.len() >= DISTINCTIVE_LENGTH))
}

/// Leaves no old page in the store, its write-ahead log or its backup.
fn rewrite(store: &Store) -> Result<()> {
    store.execute("VACUUM", [])?;
    let is_blocked: bool = store.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    store.back_up()?;
    match is_blocked {
        true => Err(problem(
            format!(
                "the memory is forgotten, but a program that is reading {} keeps old bytes there",
                store.path().display()
            ),
            "Close that program and run this command again.",
        )),
        false => Ok(()),
    }
}
