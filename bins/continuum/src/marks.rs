//! What a session has done that later calls are judged by: files it made or downloaded, messages sent, calls refused.

use std::cell::RefCell;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::{Rows, Store};
use guards::base::text;
use guards::named_enum;
use rusqlite::{Connection, params};

named_enum! {
    pub enum MarkKind {
        /// The session made this file.
        Made = "made",
        /// The session made this folder with all that is in it, by cloning, unpacking or copying.
        MadeWhole = "made whole",
        /// This file was downloaded. The value is the URL.
        Downloaded = "downloaded",
        /// This file is a copy of a credential. The value names the original.
        Copied = "copied",
        /// This message went out, or may have. The value tells which try it was.
        Sent = "sent",
        /// This call was stopped. The value lists its effects.
        Stopped = "stopped",
        /// This first step of a charter's order succeeded. The value says how long that holds.
        Succeeded = "succeeded",
    }
}

/// Reads marks for rules, which must still answer when the store cannot.
pub struct Marks<'a> {
    store: Option<&'a Store>,
    failure: RefCell<Option<anyhow::Error>>,
}

/// Only a digest is kept of what a mark is about, since a path or a URL can hold a secret.
fn key(holder: &str, mark: MarkKind, subject: &str) -> String {
    text::fingerprint([holder, mark.as_str(), subject])
}

/// A mark's value and time. `holder` is the session or the card.
pub fn find(connection: &Connection, holder: &str, mark: MarkKind, subject: &str) -> Result<Option<(String, Time)>> {
    let sql = "SELECT value, at FROM local_marks WHERE key = ?1";
    connection.first(sql, [key(holder, mark, subject)], |row| Ok((row.get("value")?, row.get("at")?)))
}

pub fn remove(transaction: &Connection, holder: &str, mark: MarkKind, subject: &str) -> Result<()> {
    transaction.execute("DELETE FROM local_marks WHERE key = ?1", [key(holder, mark, subject)])?;
    Ok(())
}

impl<'a> Marks<'a> {
    pub fn new(store: Result<Option<&'a Store>>) -> Self {
        match store {
            Ok(store) => Self { store, failure: RefCell::new(None) },
            Err(error) => Self { store: None, failure: RefCell::new(Some(error)) },
        }
    }

    pub fn get(&self, holder: &str, mark: MarkKind, subject: &str) -> Option<(String, Time)> {
        find(self.store?, holder, mark, subject).unwrap_or_else(|error| {
            self.failure.replace(Some(error));
            None
        })
    }

    /// Whether every answer so far was a true one.
    pub fn check(&self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// A mark that is about to be written.
pub struct NewMark {
    key: String,
    value: String,
}

impl NewMark {
    pub fn new(holder: &str, mark: MarkKind, subject: &str, value: &str) -> Self {
        Self { key: key(holder, mark, subject), value: value.to_owned() }
    }

    /// Writes it. A mark that is there keeps its value, and takes the new time.
    pub fn add(&self, transaction: &Connection, at: Time) -> Result<()> {
        let sql = "INSERT INTO local_marks (key, value, at) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET at = ?3";
        Ok(transaction.execute(sql, params![self.key, self.value, at]).map(drop)?)
    }

    /// Removes the mark, if it has this very value.
    pub fn take_back(&self, transaction: &Connection) -> Result<()> {
        Ok(transaction
            .execute("DELETE FROM local_marks WHERE key = ?1 AND value = ?2", [&self.key, &self.value])
            .map(drop)?)
    }
}

pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    // Keys are digests, so a stretch that starts at a random one is a fair sample, and needs no index on the time.
    let start = if limit == u32::MAX { String::new() } else { text::fingerprint([&*cutoff.0.to_string()]) };
    let sql = "DELETE FROM local_marks WHERE key IN (SELECT key FROM local_marks WHERE key >= ?3 LIMIT ?2) AND at < ?1";
    Ok(transaction.execute(sql, params![cutoff, limit, start])?)
}
