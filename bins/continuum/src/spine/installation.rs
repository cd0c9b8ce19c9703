//! What belongs to this installation alone: its identity, and the owner's choices for it.

use anyhow::Result;
use guards::base::store::{Rows, Store};
use rusqlite::Connection;

const IDENTITY: &str = "id";

/// The id that tells this installation from others, made on first use. Call it outside a transaction.
pub fn id(store: &Store) -> Result<String> {
    if let Some(id) = get(store, IDENTITY)? {
        return Ok(id);
    }
    store.write(|transaction| {
        let id = get(transaction, IDENTITY)?.map_or_else(|| super::new_id("install"), Ok)?;
        set(transaction, IDENTITY, Some(&id))?;
        Ok(id)
    })
}

pub fn get(connection: &Connection, key: &str) -> Result<Option<String>> {
    connection.first("SELECT value FROM installation WHERE key = ?1", [key], |row| row.get("value"))
}

pub fn set(transaction: &Connection, key: &str, value: Option<&str>) -> Result<()> {
    match value {
        Some(value) => transaction.execute("REPLACE INTO installation (key, value) VALUES (?1, ?2)", [key, value])?,
        None => transaction.execute("DELETE FROM installation WHERE key = ?1", [key])?,
    };
    Ok(())
}
