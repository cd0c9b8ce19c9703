//! The journal's store, and its record of sessions and turns.

use std::ops::Deref;

use anyhow::Result;
use rusqlite::{Connection, Row, params};

use super::{Session, mirror};
use crate::clock::DAY;
use crate::hook::{Hook, Turn};
use crate::host::turns::{self, Author, SessionKind};
use crate::host::{Profile, environment};
use crate::store::{Json, Rows, Schema, Store};

pub const SCHEMA: Schema = Schema { migrations: &[include_str!("schema.sql")] };

/// How long sessions, calls, notices and unanswered requests are kept.
const RETENTION_DAYS: u32 = 30;

/// The store that all guards and profiles share: the journal, the requests and the notices.
pub struct Journal(Store);

impl Deref for Journal {
    type Target = Store;
    fn deref(&self) -> &Store {
        &self.0
    }
}

/// A session as stored, with what is needed to notice that it has moved on.
struct Stored {
    session: Session,
    process: String,
    turn: String,
}

fn read_stored(row: &Row<'_>) -> rusqlite::Result<Stored> {
    let id: String = row.get(0)?;
    let session = Session {
        job: turns::job_of(&id).map(str::to_owned),
        id,
        kind: row.get(1)?,
        platform: row.get(2)?,
        sender: row.get(3)?,
        author: row.get(4)?,
        card: row.get(5)?,
        start: row.get::<_, String>(6)?.into(),
        directories: row.get::<_, Json<_>>(7)?.0,
        exports: row.get::<_, Json<_>>(8)?.0,
        ended_at: row.get(9)?,
        may_have_denials: true,
        is_subagent: false,
    };
    Ok(Stored { session, process: row.get(10)?, turn: row.get(11)? })
}

fn stored(connection: &Connection, id: &str) -> Result<Option<Stored>> {
    let sql = "SELECT id, kind, platform, sender, author, card, start, directories, exports, ended_at, process, turn
               FROM sessions WHERE id = ?1";
    connection.first(sql, [id], read_stored)
}

/// Writes the session, keeping its last turn unless a new one is given.
pub(super) fn save(connection: &Connection, hook: &Hook, session: &Session, turn: Option<&str>) -> Result<()> {
    connection.execute(
        "INSERT OR REPLACE INTO sessions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12,
             coalesce(?13, (SELECT turn FROM sessions WHERE id = ?1), ''), ?14)",
        params![
            session.id,
            hook.profile.name(),
            session.kind,
            session.platform,
            session.sender,
            session.author,
            session.card,
            session.start.to_string_lossy(),
            Json(&session.directories),
            Json(&session.exports),
            session.ended_at,
            environment::host_process(),
            turn,
            hook.now,
        ],
    )?;
    mirror::write(connection, session)
}

pub(super) fn is_known(connection: &Connection, id: &str) -> Result<bool> {
    Ok(connection.first("SELECT 1 FROM sessions WHERE id = ?1", [id], |_| Ok(()))?.is_some())
}

impl Journal {
    pub fn open(profile: &Profile) -> Result<Self> {
        Store::open(&profile.journal_path(), &SCHEMA).map(Self)
    }

    pub fn open_existing(profile: &Profile) -> Result<Option<Self>> {
        Ok(Store::open_existing(&profile.journal_path(), &SCHEMA)?.map(Self))
    }

    pub(crate) fn scratch() -> Result<Self> {
        Store::in_memory(&SCHEMA).map(Self)
    }

    /// The session with this id, or the one that a subagent or task with this id belongs to.
    pub fn session(&self, id: &str) -> Result<Option<Session>> {
        if let Some(found) = stored(self, id)? {
            return Ok(Some(found.session));
        }
        let parent: Option<String> = self.first("SELECT session FROM links WHERE id = ?1", [id], |row| row.get(0))?;
        Ok(parent.map(|parent| stored(self, &parent)).transpose()?.flatten().map(|found| found.session))
    }

    pub(crate) fn record_turn(&self, hook: &Hook, turn: &Turn) -> Result<()> {
        if hook.session.is_subagent || turn.author == Author::Agent {
            return Ok(());
        }
        let key = crate::text::fingerprint([&*hook.event.turn_id, &turn.message, &turn.platform, &turn.sender]);
        let is_recorded = |found: &Option<Stored>| found.as_ref().is_some_and(|found| found.turn == key);
        if is_recorded(&stored(self, &hook.session.id)?) {
            return Ok(());
        }
        self.write(|transaction| {
            let found = stored(transaction, &hook.session.id)?;
            if is_recorded(&found) {
                return Ok(());
            }
            let mut session = hook.session.clone();
            // A new Hermes process has a new terminal, unless it restored the old one's directory.
            if found.is_some_and(|found| found.process != environment::host_process()) {
                session.widen([session.start.clone()]);
            }
            (session.platform, session.sender, session.author) =
                (turn.platform.clone(), turn.sender.clone(), turn.author);
            if let Some(card) =
                turns::card_in(&turn.message).filter(|_| turns::kind_of(&turn.platform) != SessionKind::Chat)
            {
                session.kind = SessionKind::Worker;
                session.card.get_or_insert_with(|| card.to_owned());
            } else if session.kind == SessionKind::Local {
                session.kind = turns::kind_of(&turn.platform);
            }
            save(transaction, hook, &session, Some(&key))?;
            prune(transaction, hook)
        })
    }

    /// Notes that these subagent or task ids belong to the hook's session.
    pub(crate) fn link(&self, hook: &Hook, ids: &[&str]) -> Result<()> {
        let mut new = Vec::new();
        for id in ids.iter().filter(|id| !id.is_empty() && **id != hook.session.id) {
            if self.session(id)?.is_none_or(|known| known.id != hook.session.id) {
                new.push(id);
            }
        }
        if new.is_empty() {
            return Ok(());
        }
        self.write(|transaction| {
            if !is_known(transaction, &hook.session.id)? {
                save(transaction, hook, &hook.session, None)?;
            }
            for id in new {
                transaction.execute(
                    "INSERT OR REPLACE INTO links VALUES (?1, ?2, ?3)",
                    params![id, hook.session.id, hook.now],
                )?;
            }
            Ok(())
        })
    }

    pub(crate) fn record_end(&self, hook: &Hook) -> Result<()> {
        let sql = "UPDATE sessions SET ended_at = ?2 WHERE id = ?1";
        self.write(|transaction| {
            transaction.execute(sql, params![hook.event.session_id, hook.now])?;
            mirror::remove(transaction, &hook.event.session_id)
        })
    }
}

/// Drops a few of the oldest rows. Each query looks at a fixed number of them, however large the journal is.
pub(super) fn prune(connection: &Connection, hook: &Hook) -> Result<()> {
    let cutoff = hook.now - DAY * RETENTION_DAYS;
    let ending = "SELECT id FROM (SELECT id, at FROM sessions ORDER BY rowid LIMIT 256) WHERE at < ?1";
    for id in connection.rows(ending, [cutoff], |row| row.get::<_, String>(0))? {
        mirror::remove(connection, &id)?;
    }
    for table in ["calls", "sessions", "links", "notices"] {
        let oldest = format!("SELECT rowid FROM {table} ORDER BY rowid LIMIT 256");
        connection.execute(&format!("DELETE FROM {table} WHERE rowid IN ({oldest}) AND at < ?1"), [cutoff])?;
    }
    connection.execute(
        "DELETE FROM requests WHERE state IN ('waiting', 'ran') AND answered_at IS NULL AND at < ?1",
        [cutoff],
    )?;
    Ok(())
}
