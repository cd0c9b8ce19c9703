//! What a session has done or been told. Marks are scratch: old ones are dropped.

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::base::store::{Rows, prune_oldest};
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
    prune_oldest(store, "marks", "true", now - DAYS_KEPT * DAY, 4)?;
    Ok(())
}
