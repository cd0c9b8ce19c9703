//! Each session's trail.

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::base::store::{Json, Rows, inbox, prune_oldest};
use guards::host::hermes::Profile;
use guards::model::GuardName;
use rusqlite::{Transaction, params};
use serde::{Deserialize, Serialize};

use super::{Records, SCHEMA};
use crate::trail::{self, Entry, Trail};

const KEPT_DAYS: u32 = 30;
/// Once in this many entries, up to twice as many old ones are dropped.
const PRUNE_EVERY: u32 = 64;

#[derive(Serialize, Deserialize)]
struct NewEntry {
    session: String,
    at: Time,
    entry: Entry,
}

fn insert(transaction: &Transaction<'_>, new: &NewEntry) -> Result<()> {
    let sql = "INSERT INTO trail (session, at, entry) VALUES (?1, ?2, ?3)";
    transaction.prepare_cached(sql)?.execute(params![new.session, new.at, Json(&new.entry)])?;
    if transaction.last_insert_rowid() % i64::from(PRUNE_EVERY) == 0 {
        prune_oldest(transaction, "trail", "true", new.at - KEPT_DAYS * DAY, 2 * PRUNE_EVERY)?;
    }
    Ok(())
}

/// Adds to a session's trail. The entry waits in the store's inbox until a trail is read.
pub fn append(profile: &Profile, session: &str, entry: Entry, at: Time) -> Result<()> {
    let new = NewEntry { session: session.to_owned(), at, entry };
    if inbox::post(&profile.store_path(GuardName::Witness), &SCHEMA, &new) {
        return Ok(());
    }
    Records::open(profile)?.write(|transaction| insert(transaction, &new))
}

impl Records {
    /// As [`guards::base::store::Store::write`], with the waiting entries taken in first, since the work may read them.
    pub fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.empty_inbox(insert)?;
        self.store.write(work)
    }

    /// The same for an owner's decision.
    pub fn decide<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.empty_inbox(insert)?;
        self.store.decide(work)
    }

    /// The session's latest entries, from the one with the id `from` on.
    pub fn trail(&self, session: &str, from: i64) -> Result<Trail> {
        self.empty_inbox(insert)?;
        let sql = "SELECT entry FROM trail WHERE session = ?1 AND id >= ?2 ORDER BY id DESC LIMIT ?3";
        let limit = trail::LENGTH_LIMIT as i64;
        let mut entries =
            self.rows(sql, params![session, from, limit], |row| Ok(row.get::<_, Json<Entry>>("entry")?.0))?;
        entries.reverse();
        Ok(Trail { entries, is_partial: false })
    }

    /// The latest calls of any session since a time, among those whose entry holds this text.
    pub fn calls_since(&self, since: Time, text: &str) -> Result<Trail> {
        self.empty_inbox(insert)?;
        let sql = "SELECT entry FROM trail WHERE at > ?1 AND instr(entry, ?2) ORDER BY id DESC LIMIT 200";
        let entries = self.rows(sql, params![since, text], |row| Ok(row.get::<_, Json<Entry>>("entry")?.0))?;
        Ok(Trail { entries, is_partial: false })
    }

    /// The id of the entry that opened the session's current turn; 0 if no turn was seen to start.
    pub fn turn(&self, session: &str) -> Result<i64> {
        self.empty_inbox(insert)?;
        let recent = "SELECT id, entry FROM trail WHERE session = ?1 ORDER BY id DESC LIMIT ?2";
        let sql = format!(r#"SELECT id FROM ({recent}) WHERE entry GLOB '{{"said"*'"#);
        Ok(self.first(&sql, params![session, trail::LENGTH_LIMIT as i64], |row| row.get("id"))?.unwrap_or_default())
    }
}
