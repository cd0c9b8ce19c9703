//! What the owner is shown under a reply: the goal and the facts that were taken from their message.

use anyhow::Result;
use guards::base::store::{Json, Rows};
use rusqlite::{Connection, params};

use crate::core::Core;

/// Has the session's next reply show a fact or a charter.
pub(super) fn hold(transaction: &Connection, core: &Core, session: &str, id: &str) -> Result<()> {
    let mut ids = unshown(transaction, session)?;
    if !ids.iter().any(|held| held == id) {
        ids.push(id.to_owned());
    }
    let sql = "INSERT INTO local_turns (session, unshown, at) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET unshown = ?2, at = ?3";
    Ok(transaction.execute(sql, params![session, Json(ids), core.now]).map(drop)?)
}

fn unshown(connection: &Connection, session: &str) -> Result<Vec<String>> {
    let ids = connection.first("SELECT unshown FROM local_turns WHERE session = ?1", [session], |row| row.get(0))?;
    Ok(ids.map(|Json(ids)| ids).unwrap_or_default())
}

/// The ids that were held for a session, which from now on count as shown.
pub(super) fn take(core: &Core, session: &str) -> Result<Vec<String>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    let ids = unshown(store, session)?;
    if !ids.is_empty() {
        let sql = "UPDATE local_turns SET unshown = '[]' WHERE session = ?1";
        store.write(|transaction| Ok(transaction.execute(sql, [session])?))?;
    }
    Ok(ids)
}
