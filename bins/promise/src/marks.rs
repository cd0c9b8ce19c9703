//! What a session has done or been told. Marks are scratch: old ones are dropped.

use anyhow::Result;
use guards::clock::{DAY, Time};
use guards::store::Rows;
use rusqlite::{Connection, params};

const DAYS_KEPT: u32 = 30;

pub fn get(store: &Connection, session: &str, name: &str) -> Result<Option<i64>> {
    store.first("SELECT value FROM marks WHERE session = ?1 AND name = ?2", [session, name], |row| row.get("value"))
}

/// Sets a mark, or with no value removes it.
pub fn set(store: &Connection, session: &str, name: &str, value: Option<i64>, now: Time) -> Result<()> {
    match value {
        Some(value) => {
            let sql = "REPLACE INTO marks (session, name, value, at) VALUES (?1, ?2, ?3, ?4)";
            store.execute(sql, params![session, name, value, now])?
        }
        None => store.execute("DELETE FROM marks WHERE session = ?1 AND name = ?2", [session, name])?,
    };
    // Rows lie in the order they were written, so the oldest few are the only ones to look at.
    let oldest = "SELECT rowid FROM marks ORDER BY rowid LIMIT 4";
    store.execute(&format!("DELETE FROM marks WHERE rowid IN ({oldest}) AND at < ?1"), [now - DAYS_KEPT * DAY])?;
    Ok(())
}
