//! Which sessions have been at work, for the digest.

use anyhow::Result;
use rusqlite::Connection;

use crate::base::clock::Time;
use crate::base::store::Rows;

/// A session that made calls.
pub struct Activity {
    pub session: String,
    pub profile: String,
    pub card: Option<String>,
}

pub fn since(journal: &Connection, since: Time) -> Result<Vec<Activity>> {
    let sql = "SELECT sessions.id AS session, profile, card
               FROM sessions JOIN calls ON calls.session = sessions.id
               WHERE sessions.at >= ?1 AND calls.at >= ?1 GROUP BY sessions.id ORDER BY min(calls.id)";
    journal.rows(sql, [since], |row| {
        Ok(Activity { session: row.get("session")?, profile: row.get("profile")?, card: row.get("card")? })
    })
}
