//! Erasing a fact from the bytes of every file that the guards keep.

use anyhow::Result;
use guards::problem::problem;
use guards::session::Journal;
use guards::store::{Rows, Store};
use rusqlite::{Connection, params};

use super::{Fact, event, fact};
use crate::continuity::EventType;
use crate::continuity::marks::Mark;
use crate::core::Core;

/// A shorter value, such as "main", may be in a record by chance. It is erased only from those of Continuum's own tools.
const DISTINCTIVE_LENGTH: usize = 12;

/// Erases a fact with all its versions and episodes, and says how many versions there were.
pub fn forget(core: &Core, id: &str, by: &str) -> Result<usize> {
    let store = core.store()?;
    store.pragma_update(None, "secure_delete", true)?;
    let values = store.decide(|transaction| erase(transaction, core, id, by))?;
    if let Some(journal) = Journal::open_existing(&core.profile)? {
        // The request for an edit by the model quotes the new wording.
        if journal.write(|transaction| blot_out(transaction, "requests", "what", "tool", &values))?
            + journal.write(|transaction| blot_out(transaction, "notices", "text", "text", &values))?
            > 0
        {
            rewrite(&journal)?;
        }
    }
    rewrite(store)?;
    Ok(values.len())
}

fn erase(transaction: &Connection, core: &Core, id: &str, by: &str) -> Result<Vec<String>> {
    // One that is forgotten already is accepted, so that an interrupted erasure can be finished.
    let named = Fact::find(transaction, id)?.map_or_else(|| Fact::get(transaction, id), Ok)?;
    let versions = Fact::select(transaction, "id = ?1 OR id BETWEEN ?1 || '.' AND ?1 || '/'", [named.root()])?;
    for version in &versions {
        let sql = "DELETE FROM episodes WHERE fact = ?1 RETURNING session, excerpt";
        for (session, sentence) in transaction.rows(sql, [&version.id], |row| <(String, String)>::try_from(row))? {
            Mark::Heard(&sentence).clear(transaction, &session)?;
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
    blot_out(transaction, "events", "summary", "summary || details", &values)?;
    blot_out_details(transaction, &values)?;
    event(EventType::Forgotten, "Forgot", &named, by).append(transaction, core.now)?;
    Ok(values)
}

/// Replaces the values wherever a column quotes them. `tool` is the column that names the row's tool.
fn blot_out(transaction: &Connection, table: &str, column: &str, tool: &str, values: &[String]) -> Result<usize> {
    let sql = format!(
        "UPDATE {table} SET {column} = substr({column}, 1, instr({column}, ?1) - 1) || '[forgotten]'
         WHERE instr({column}, ?1) AND (?2 OR instr({tool}, 'continuum_'))"
    );
    openings(values)
        .map(|(opening, is_distinctive)| Ok(transaction.execute(&sql, params![opening, is_distinctive])?))
        .sum()
}

/// Details are JSON, which cannot be cut, so those that quote a value go as a whole.
fn blot_out_details(transaction: &Connection, values: &[String]) -> Result<()> {
    let sql =
        "UPDATE events SET details = '{}' WHERE instr(details, ?1) AND (?2 OR instr(summary || details, 'continuum_'))";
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
