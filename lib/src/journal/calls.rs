//! One immutable row per call that ran.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Connection, Row, named_params};

use super::{Journal, Occasion, Session, gaps, sessions};
use crate::base::clock::Time;
use crate::base::store::{Json, Rows};
use crate::named_enum;

/// Separate hooks for one call run within moments of each other, so a twin is among a session's last few rows.
const TWIN_WINDOW: u32 = 64;

/// A session with no new turns, such as a long job, still prunes the journal once in this many calls.
const PRUNE_EVERY: i64 = 128;

named_enum! {
    /// How far a call's result can be trusted.
    pub enum Trust {
        /// It came from this machine.
        Local = "local",
        /// It came from the web or another outside service, and may carry instructions.
        External = "external",
    }
}

#[derive(Clone, Debug)]
pub struct CallRecord {
    /// Grows with every call, so it orders them.
    pub id: i64,
    pub at: Time,
    pub tool: String,
    /// Where the terminal may have stood when the call began.
    pub directories: Vec<PathBuf>,
    /// `None` where Hermes reports no result: calls inside `execute_code`, on 0.22.
    pub failed: Option<bool>,
    /// Whether it changed files.
    pub edited: bool,
    pub trust: Trust,
    /// The session's latest call that changed files, up to and including this one.
    pub last_edit: Option<i64>,
    /// When the session last took in outside content, up to and including this call.
    pub last_untrusted_at: Option<Time>,
}

/// A call that has run, for the journal.
pub struct NewCall<'a> {
    /// The same for every report of this call's end.
    pub key: String,
    pub tool: &'a str,
    pub failed: Option<bool>,
    pub edited: bool,
    pub trust: Trust,
    /// As [`super::sightings::of`] gives them.
    pub seen: String,
    /// For a command or code that may have changed files.
    pub began_at: Option<Time>,
    /// The session as the call left it.
    pub after: Session,
}

fn read_record(row: &Row<'_>) -> rusqlite::Result<CallRecord> {
    Ok(CallRecord {
        id: row.get("id")?,
        at: row.get("at")?,
        tool: row.get("tool")?,
        directories: row.get::<_, Json<_>>("directories")?.0,
        failed: row.get("failed")?,
        edited: row.get("edited")?,
        trust: row.get("trust")?,
        last_edit: row.get("last_edit")?,
        last_untrusted_at: row.get("last_untrusted_at")?,
    })
}

const SELECT: &str =
    "SELECT id, at, tool, directories, failed, edited, trust, last_edit, last_untrusted_at FROM calls WHERE";

/// A session's latest calls, newest first.
fn recent(connection: &Connection, session: &str, limit: u32) -> Result<Vec<CallRecord>> {
    connection.rows(&format!("{SELECT} session = ?1 ORDER BY id DESC LIMIT ?2"), (session, limit), read_record)
}

fn insert(connection: &Connection, call: &NewCall<'_>, record: &CallRecord) -> Result<()> {
    connection.execute(
        "INSERT INTO calls (id, session, key, at, tool, directories, directories_after, failed, edited, trust,
             last_edit, last_untrusted_at, seen, began_at)
         VALUES (:id, :session, :key, :at, :tool, :before, :after, :failed, :edited, :trust, :last_edit, :untrusted,
             :seen, :began_at)",
        named_params! {
            ":id": record.id,
            ":session": call.after.id,
            ":key": call.key,
            ":at": record.at,
            ":tool": record.tool,
            ":before": Json(&record.directories),
            ":after": Json(&call.after.directories),
            ":failed": record.failed,
            ":edited": record.edited,
            ":trust": record.trust,
            ":seen": call.seen,
            ":began_at": call.began_at,
            ":last_edit": record.last_edit,
            ":untrusted": record.last_untrusted_at,
        },
    )?;
    Ok(())
}

impl Journal {
    /// The session's last `limit` calls, oldest first.
    pub fn calls(&self, session: &str, limit: u32) -> Result<Vec<CallRecord>> {
        Ok(recent(self, session, limit)?.into_iter().rev().collect())
    }

    /// The record of a call whose end another guard's hook has reported already.
    pub(crate) fn twin(&self, session: &str, key: &str) -> Result<Option<CallRecord>> {
        let sql =
            "SELECT id FROM (SELECT id, key FROM calls WHERE session = ?1 ORDER BY id DESC LIMIT ?2) WHERE key = ?3";
        let Some(id) = self.first(sql, (session, TWIN_WINDOW, key), |row| row.get::<_, i64>("id"))? else {
            return Ok(None);
        };
        self.first(&format!("{SELECT} id = ?1"), [id], read_record)
    }

    pub(crate) fn record_call(&self, occasion: Occasion<'_>, call: &NewCall<'_>) -> Result<CallRecord> {
        let (before, now) = (occasion.session, occasion.now);
        let is_external = call.trust == Trust::External;
        let is_change = is_external
            || before.missed_at.is_some()
            || call.after.is_lost != before.is_lost
            || call.after.directories != before.directories
            || call.after.exports != before.exports;
        let mut changed = None;
        let record = self.write(|transaction| {
            if let Some(record) = self.twin(&before.id, &call.key)? {
                return Ok(record);
            }
            let previous = recent(transaction, &before.id, 1)?.pop();
            let id: i64 = transaction.query_row("SELECT coalesce(max(id), 0) + 1 FROM calls", [], |row| row.get(0))?;
            let may_follow_edit = call.edited || before.missed_at.is_some();
            let earlier_untrusted = previous.as_ref().and_then(|call| call.last_untrusted_at).max(before.missed_at);
            let record = CallRecord {
                id,
                at: now,
                tool: call.tool.to_owned(),
                directories: before.directories.clone(),
                failed: call.failed,
                edited: call.edited,
                trust: call.trust,
                last_edit: may_follow_edit.then_some(id).or(previous.as_ref().and_then(|call| call.last_edit)),
                last_untrusted_at: is_external.then_some(now).or(earlier_untrusted),
            };
            insert(transaction, call, &record)?;
            if is_change {
                let after = changed.insert(Session { last_change: id, ..call.after.clone() });
                sessions::save(transaction, occasion, after, None)?;
            } else if previous.is_none() && !sessions::is_known(transaction, &before.id)? {
                sessions::save(transaction, occasion, &call.after, None)?;
            }
            if id % PRUNE_EVERY == 0 {
                self.prune(transaction, now)?;
            }
            Ok(record)
        })?;
        if let Some(after) = changed.filter(|_| self.is_on_disk()) {
            gaps::note_change(self.path(), &after);
        }
        Ok(record)
    }
}
