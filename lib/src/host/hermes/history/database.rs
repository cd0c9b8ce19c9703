//! Hermes' `state.db`, opened read-only.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, Row};
use serde_json::Value;

use super::rows::{self, Message};
use super::{Heading, PastSession};
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::host::hermes::Profile;

pub struct Database {
    connection: Connection,
    path: PathBuf,
}

/// A column by its name, since each version of Hermes has others. One that is missing or not text is `None`.
fn text(row: &Row<'_>, column: &str) -> Option<String> {
    match row.get_ref(column).ok()? {
        ValueRef::Text(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
        _ => None,
    }
}

impl Database {
    pub fn open(profile: &Profile) -> Result<Self> {
        let path = profile.history_path();
        if !path.is_file() {
            let message = format!("Hermes has no history at {}", path.display());
            return Err(problem(message, "Run Hermes in this profile first, or name another profile with -p."));
        }
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .with_context(|| format!("cannot open {}", path.display()))?;
        connection.busy_timeout(Duration::from_secs(5))?;
        Ok(Self { connection, path })
    }

    /// The sessions that were active at or after `since`, oldest first. No message is read.
    pub fn headings(&self, since: Time) -> Result<Vec<Heading>> {
        let sql = "SELECT * FROM sessions WHERE started_at >= ?1 OR EXISTS \
            (SELECT 1 FROM messages WHERE session_id = sessions.id AND timestamp >= ?1) ORDER BY started_at";
        self.query(sql, since.0 as f64 / 1000.0, |row| Heading {
            id: text(row, "id").unwrap_or_default(),
            source: text(row, "source").unwrap_or_default(),
            sender: text(row, "user_id").unwrap_or_default(),
            parent: text(row, "parent_session_id"),
            title: text(row, "title"),
            cwd: text(row, "cwd").map(PathBuf::from).filter(|cwd| cwd.is_absolute()),
            started_at: rows::time(row.get("started_at").unwrap_or_default()),
            call_count: row.get::<_, u32>("tool_call_count").unwrap_or_default() as usize,
        })
    }

    /// A session's whole record, with what was compacted or rewound: those calls ran too.
    pub fn session(&self, heading: Heading) -> Result<PastSession> {
        let mut is_compacted = false;
        let messages = self.query("SELECT * FROM messages WHERE session_id = ?1 ORDER BY id", &heading.id, |row| {
            is_compacted |= row.get("compacted").unwrap_or(false);
            Message {
                role: text(row, "role").unwrap_or_default(),
                content: text(row, "content").into(),
                tool_calls: text(row, "tool_calls").into(),
                tool_call_id: text(row, "tool_call_id"),
                timestamp: row.get::<_, f64>("timestamp").map(Value::from).unwrap_or_default(),
            }
        })?;
        let mut session = rows::assemble(heading, messages);
        if is_compacted {
            rows::drop_copies(&mut session);
        }
        Ok(session)
    }

    fn query<T>(&self, sql: &str, key: impl rusqlite::ToSql, mut read: impl FnMut(&Row<'_>) -> T) -> Result<Vec<T>> {
        let mut run = || -> rusqlite::Result<Vec<T>> {
            self.connection.prepare_cached(sql)?.query_map([&key], |row| Ok(read(row)))?.collect()
        };
        run().map_err(|error| {
            let message = format!("cannot read Hermes' history in {}: {error}", self.path.display());
            problem(message, "Check it with `hermes doctor`, or use a file from `hermes sessions export`.")
        })
    }
}
