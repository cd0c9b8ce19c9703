//! What has happened once in a session, kept as digests and never as text.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::base::text;
use rusqlite::{Connection, params};

#[derive(Clone, Copy)]
pub enum Occurrence<'a> {
    /// The owner wrote this sentence.
    Heard(&'a str),
    /// The model was given the fact, charter or advisory with this id, as it stood at this time.
    Told(&'a str, Time),
    /// This first half of an order succeeded, and nothing was edited since. Only version 0.1.0 set it, and the
    /// session's next call turns it into a mark.
    Done(&'a str),
}

impl Occurrence<'_> {
    fn key(self, session: &str) -> String {
        match self {
            Self::Heard(sentence) => text::fingerprint([session, "heard", &super::speech::gist(sentence)]),
            Self::Told(id, at) => text::fingerprint([session, "told", id, &at.0.to_string()]),
            Self::Done(action) => text::fingerprint([session, "done", action]),
        }
    }

    pub fn is_set(self, connection: &Connection, session: &str) -> Result<bool> {
        Ok(connection.first("SELECT 1 FROM local_once WHERE key = ?1", [self.key(session)], |_| Ok(()))?.is_some())
    }

    /// False if it was set already.
    pub fn set(self, transaction: &Connection, session: &str, now: Time) -> Result<bool> {
        let mut insert = transaction.prepare_cached("INSERT OR IGNORE INTO local_once (key, at) VALUES (?1, ?2)")?;
        Ok(insert.execute(params![self.key(session), now])? > 0)
    }

    pub fn clear(self, transaction: &Connection, session: &str) -> Result<()> {
        transaction.execute("DELETE FROM local_once WHERE key = ?1", [self.key(session)])?;
        Ok(())
    }
}
