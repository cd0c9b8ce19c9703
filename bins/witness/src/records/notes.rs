//! What the model has yet to be told: at most one note for each skill.

use anyhow::Result;
use guards::base::store::{Rows, Store};
use rusqlite::Connection;

/// Hermes resends context on every later turn, so few notes are given at once.
const AT_ONCE: u32 = 4;

/// `is_for_all` also gives the note to the next other session, in case this one has no further turn.
pub fn put(connection: &Connection, name: &str, session: &str, text: &str, is_for_all: bool) -> Result<()> {
    let sql = "REPLACE INTO notes (name, session, text, passed_on) VALUES (?1, ?2, ?3, ?4)";
    connection.execute(sql, (name, session, text, !is_for_all))?;
    Ok(())
}

pub fn withdraw(connection: &Connection, name: &str) -> Result<()> {
    connection.execute("DELETE FROM notes WHERE name = ?1", [name])?;
    Ok(())
}

pub fn peek(connection: &Connection, name: &str, session: &str) -> Result<Option<String>> {
    connection.first("SELECT text FROM notes WHERE name = ?1 AND session = ?2", [name, session], |row| row.get("text"))
}

/// The notes that are due to a session. It gets each of them once.
pub fn take(store: &Store, session: &str) -> Result<Vec<String>> {
    let due = |connection: &Connection| -> Result<Vec<(String, String)>> {
        let sql = "SELECT name, text FROM notes WHERE session = ?1 OR NOT passed_on ORDER BY rowid DESC LIMIT ?2";
        connection.rows(sql, (session, AT_ONCE), |row| Ok((row.get("name")?, row.get("text")?)))
    };
    if due(store)?.is_empty() {
        return Ok(Vec::new());
    }
    store.write(|transaction| {
        let notes = due(transaction)?;
        for (name, _) in &notes {
            transaction.execute("DELETE FROM notes WHERE name = ?1 AND session = ?2", [name, session])?;
            transaction.execute("UPDATE notes SET passed_on = 1 WHERE name = ?1", [name])?;
        }
        Ok(notes.into_iter().map(|(_, text)| text).collect())
    })
}
