//! When a request offers to be allowed for always.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Connection;

use crate::base::store::{Json, Rows};
use crate::model::{Extent, Objection};

/// How often the owner has to have said yes to a kind of act at a place.
const YESES: usize = 3;

pub(super) fn is_due(journal: &Connection, profile: &str, asks: &[&Objection]) -> Result<bool> {
    if asks.iter().any(|ask| ask.reason.extent.allowances.is_empty()) {
        return Ok(false);
    }
    // A call that ran after Hermes' own prompt had a yes there.
    let sql = "SELECT id, extent FROM requests JOIN reasons ON request = id
               WHERE profile = ?1 AND requests.state IN ('allowed', 'ran')
                   AND (answered_at IS NOT NULL OR reasons.state = 'prompted')
               ORDER BY id DESC LIMIT 1000";
    let yeses: Vec<(i64, Json<Extent>)> = journal.rows(sql, [profile], |row| row.try_into())?;
    for needed in asks.iter().flat_map(|ask| &ask.reason.extent.allowances) {
        let mut requests = BTreeSet::new();
        for (id, Json(extent)) in &yeses {
            if extent.allowances.iter().any(|given| given.kind == needed.kind && given.place == needed.place) {
                requests.insert(id);
            }
        }
        if requests.len() < YESES {
            return Ok(false);
        }
    }
    Ok(true)
}
