//! Each session's trail.

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::base::store::{Json, Rows, prune_oldest};
use rusqlite::params;

use super::Records;
use crate::trail::{self, Entry, Trail};

const KEPT_DAYS: u32 = 30;
/// Once in this many entries, up to twice as many old ones are dropped.
const PRUNE_EVERY: u32 = 64;

impl Records {
    pub fn append(&self, session: &str, entry: &Entry, now: Time) -> Result<()> {
        self.write(|transaction| {
            let sql = "INSERT INTO trail (session, at, entry) VALUES (?1, ?2, ?3)";
            transaction.execute(sql, params![session, now, Json(entry)])?;
            if transaction.last_insert_rowid() % i64::from(PRUNE_EVERY) == 0 {
                prune_oldest(transaction, "trail", "true", now - KEPT_DAYS * DAY, 2 * PRUNE_EVERY)?;
            }
            Ok(())
        })
    }

    /// The session's latest entries, from the one with the id `from` on.
    pub fn trail(&self, session: &str, from: i64) -> Result<Trail> {
        let sql = "SELECT entry FROM trail WHERE session = ?1 AND id >= ?2 ORDER BY id DESC LIMIT ?3";
        let limit = trail::LENGTH_LIMIT as i64;
        let mut entries =
            self.rows(sql, params![session, from, limit], |row| Ok(row.get::<_, Json<Entry>>("entry")?.0))?;
        entries.reverse();
        Ok(Trail { entries, is_partial: false })
    }

    /// The latest calls of any session since a time, among those whose entry holds this text.
    pub fn calls_since(&self, since: Time, text: &str) -> Result<Trail> {
        let sql = "SELECT entry FROM trail WHERE at > ?1 AND instr(entry, ?2) ORDER BY id DESC LIMIT 200";
        let entries = self.rows(sql, params![since, text], |row| Ok(row.get::<_, Json<Entry>>("entry")?.0))?;
        Ok(Trail { entries, is_partial: false })
    }

    /// The id of the entry that opened the session's current turn; 0 if no turn was seen to start.
    pub fn turn(&self, session: &str) -> Result<i64> {
        let recent = "SELECT id, entry FROM trail WHERE session = ?1 ORDER BY id DESC LIMIT ?2";
        let sql = format!(r#"SELECT id FROM ({recent}) WHERE entry GLOB '{{"said"*'"#);
        Ok(self.first(&sql, params![session, trail::LENGTH_LIMIT as i64], |row| row.get("id"))?.unwrap_or_default())
    }
}
