//! The journal: what tool events leave out, and what waits for the owner. All guards and profiles share it.
//!
//! Hermes does not say where the terminal stands, what kind of turn this is, or whose subagent is calling. Guards that
//! run as separate hooks see the same events, so the first to write a fact wins. No call's arguments or output are kept.

pub mod activity;
mod bypasses;
mod calls;
pub mod facts;
pub mod gaps;
pub mod notices;
pub mod requests;
mod session;
mod sessions;
pub(crate) mod sightings;

use std::ops::Deref;
use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;

pub use self::calls::{CallRecord, NewCall, Trust};
pub use self::session::Session;
use crate::base::clock::{DAY, Time};
use crate::base::store::{Schema, Store};

pub const SCHEMA: Schema = Schema { migrations: &[include_str!("schema.sql"), include_str!("schema-2.sql")] };

/// How long sessions, calls, notices and unanswered requests are kept.
const RETENTION_DAYS: u32 = 30;

pub struct Journal(Store);

impl Deref for Journal {
    type Target = Store;
    fn deref(&self) -> &Store {
        &self.0
    }
}

/// The event that the journal is being told of.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub profile: &'a str,
    pub session: &'a Session,
    pub turn_id: &'a str,
    pub now: Time,
    /// Tells one run of the host from the next. It costs a look at that process, so it is called only when needed.
    pub host_process: fn() -> String,
}

impl Journal {
    pub fn open(path: &Path) -> Result<Self> {
        Store::open(path, &SCHEMA).map(Self)
    }

    pub fn open_existing(path: &Path) -> Result<Option<Self>> {
        Ok(Store::open_existing(path, &SCHEMA)?.map(Self))
    }

    pub(crate) fn scratch() -> Result<Self> {
        Store::in_memory(&SCHEMA).map(Self)
    }

    /// Drops a few of the oldest rows. Each query looks at a fixed number of them, however large the journal is.
    fn prune(&self, transaction: &Connection, now: Time) -> Result<()> {
        let cutoff = now - DAY * RETENTION_DAYS;
        for table in ["calls", "sessions", "links", "notices", "facts"] {
            let oldest = format!("SELECT rowid FROM {table} ORDER BY rowid LIMIT 256");
            transaction.execute(&format!("DELETE FROM {table} WHERE rowid IN ({oldest}) AND at < ?1"), [cutoff])?;
        }
        transaction.execute(
            "DELETE FROM requests WHERE state IN ('waiting', 'ran', 'lapsed') AND answered_at IS NULL AND at < ?1",
            [cutoff],
        )?;
        if self.is_on_disk() {
            gaps::prune(self.path(), cutoff);
        }
        Ok(())
    }
}
