//! The resume brief: what an import found, for the owner and for the next session.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::named_enum;
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use super::not_found;
use crate::core::Core;
use crate::spine::{self, EventType, NewEvent};

const COLUMNS: &str = "id, text, status, at";

named_enum! {
    pub enum Status {
        Pending = "pending",
        Delivered = "delivered",
        /// By the owner, or by a later import.
        Dismissed = "dismissed",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Brief {
    pub id: String,
    pub status: Status,
    pub at: Time,
    pub text: String,
}

fn read(row: &Row<'_>) -> rusqlite::Result<Brief> {
    Ok(Brief { id: row.get("id")?, status: row.get("status")?, at: row.get("at")?, text: row.get("text")? })
}

/// Leaves a brief for the next session, in place of any earlier one.
pub(super) fn leave(transaction: &Connection, core: &Core, text: String) -> Result<Brief> {
    let brief = Brief { id: spine::new_id("brief")?, status: Status::Pending, at: core.now, text };
    transaction.execute("UPDATE local_briefs SET status = 'dismissed'", [])?;
    let values = params![brief.id, brief.text, brief.status, brief.at];
    transaction.execute("INSERT INTO local_briefs (id, text, status, at) VALUES (?1, ?2, ?3, ?4)", values)?;
    Ok(brief)
}

/// The last import's brief, unless it was dismissed.
pub fn latest(core: &Core) -> Result<Option<Brief>> {
    core.store()?.first(&format!("SELECT {COLUMNS} FROM local_briefs WHERE status <> 'dismissed'"), [], read)
}

/// The brief that no session has had yet, which this one now has.
pub(super) fn deliver(transaction: &Connection, core: &Core, session: &str) -> Result<Option<String>> {
    let sql = format!("UPDATE local_briefs SET status = 'delivered' WHERE status = 'pending' RETURNING {COLUMNS}");
    let Some(brief) = transaction.rows(&sql, [], read)?.pop() else { return Ok(None) };
    let event = NewEvent::new(EventType::BriefDelivered, format!("Gave {} to the model", brief.id));
    event.session(session).append(transaction, core.now)?;
    Ok(Some(brief.text))
}

pub fn dismiss(core: &Core, id: &str) -> Result<Brief> {
    core.store()?.decide(|transaction| {
        let sql = format!("UPDATE local_briefs SET status = 'dismissed' WHERE id = ?1 RETURNING {COLUMNS}");
        let brief = transaction.rows(&sql, [id], read)?.pop().ok_or_else(|| not_found("brief", id, "resume show"))?;
        NewEvent::new(EventType::BriefDismissed, format!("Dismissed {id}")).once([id]).append(transaction, core.now)?;
        Ok(brief)
    })
}
