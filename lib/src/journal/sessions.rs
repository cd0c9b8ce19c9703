//! The record of sessions, their turns and their subagents.

use anyhow::Result;
use rusqlite::{Connection, Row, named_params, params};

use super::{Journal, Occasion, Session};
use crate::base::clock::Time;
use crate::base::store::{Json, Rows};

/// A session as stored, with what is needed to notice that it has moved on.
struct Stored {
    session: Session,
    process: String,
}

fn read_stored(row: &Row<'_>) -> rusqlite::Result<Stored> {
    let session = Session {
        kind: row.get("kind")?,
        platform: row.get("platform")?,
        sender: row.get("sender")?,
        author: row.get("author")?,
        turn: row.get("turn")?,
        card: row.get("card")?,
        directories: row.get::<_, Json<_>>("directories")?.0,
        exports: row.get::<_, Json<_>>("exports")?.0,
        ended_at: row.get("ended_at")?,
        is_lost: row.get("is_lost")?,
        last_change: row.get("last_change")?,
        ..Session::starting_in(&row.get::<_, String>("id")?, row.get::<_, String>("start")?.into())
    };
    Ok(Stored { session, process: row.get("process")? })
}

fn stored(connection: &Connection, id: &str) -> Result<Option<Stored>> {
    let sql = "SELECT id, kind, platform, sender, author, card, start, directories, exports, ended_at, process, turn,
                   is_lost, last_change
               FROM sessions WHERE id = ?1";
    connection.first(sql, [id], read_stored)
}

/// Writes the session, keeping its last turn unless a new one is given.
///
/// The row is replaced and not updated, so that rows lie in the order of their last use, which pruning relies on.
pub(super) fn save(
    connection: &Connection,
    occasion: Occasion<'_>,
    session: &Session,
    turn: Option<&str>,
) -> Result<()> {
    connection.execute(
        "INSERT OR REPLACE INTO sessions (id, profile, kind, platform, sender, author, card, start, directories,
             exports, ended_at, process, turn, at, is_lost, last_change)
         VALUES (:id, :profile, :kind, :platform, :sender, :author, :card, :start, :directories, :exports, :ended_at,
             :process, coalesce(:turn, (SELECT turn FROM sessions WHERE id = :id), ''), :at, :is_lost,
             max(:last_change, coalesce((SELECT last_change FROM sessions WHERE id = :id), 0)))",
        named_params! {
            ":id": session.id,
            ":profile": occasion.profile,
            ":kind": session.kind,
            ":platform": session.platform,
            ":sender": session.sender,
            ":author": session.author,
            ":card": session.card,
            ":start": session.start.to_string_lossy(),
            ":directories": Json(&session.directories),
            ":exports": Json(&session.exports),
            ":ended_at": session.ended_at,
            ":process": (occasion.host_process)(),
            ":turn": turn,
            ":at": occasion.now,
            ":is_lost": session.is_lost,
            ":last_change": session.last_change,
        },
    )?;
    Ok(())
}

pub(super) fn is_known(connection: &Connection, id: &str) -> Result<bool> {
    Ok(stored(connection, id)?.is_some())
}

impl Journal {
    /// The session with this id, or the one that a subagent or task with this id belongs to.
    pub fn session(&self, id: &str) -> Result<Option<Session>> {
        if let Some(found) = stored(self, id)? {
            return Ok(Some(found.session));
        }
        let sql = "SELECT session FROM links WHERE id = ?1";
        let Some(parent) = self.first(sql, [id], |row| row.get::<_, String>("session"))? else { return Ok(None) };
        Ok(stored(self, &parent)?.map(|found| found.session))
    }

    /// Stores the session as a turn leaves it. `turn` is a digest by which a second report of that turn is known.
    pub(crate) fn record_turn(&self, occasion: Occasion<'_>, turn: &str, mut session: Session) -> Result<()> {
        let is_recorded = |found: &Option<Stored>| found.as_ref().is_some_and(|found| found.session.turn == turn);
        if is_recorded(&stored(self, &session.id)?) {
            return Ok(());
        }
        self.write(|transaction| {
            let found = stored(transaction, &session.id)?;
            if is_recorded(&found) {
                return Ok(());
            }
            // A new Hermes process has a new terminal, unless it restored the old one's directory.
            if found.is_some_and(|found| found.process != (occasion.host_process)()) {
                session.widen([session.start.clone()]);
            }
            save(transaction, occasion, &session, Some(turn))?;
            self.prune(transaction, occasion.now)
        })
    }

    /// Notes that these subagent or task ids belong to the occasion's session.
    pub(crate) fn link(&self, occasion: Occasion<'_>, ids: &[&str]) -> Result<()> {
        let session = occasion.session;
        let mut new = Vec::new();
        for id in ids.iter().filter(|id| !id.is_empty() && **id != session.id) {
            if self.session(id)?.is_none_or(|known| known.id != session.id) {
                new.push(id);
            }
        }
        if new.is_empty() {
            return Ok(());
        }
        self.write(|transaction| {
            if !is_known(transaction, &session.id)? {
                save(transaction, occasion, session, None)?;
            }
            for id in new {
                let sql = "INSERT OR REPLACE INTO links (id, session, at) VALUES (?1, ?2, ?3)";
                transaction.execute(sql, params![id, session.id, occasion.now])?;
            }
            Ok(())
        })
    }

    pub(crate) fn record_end(&self, session: &str, at: Time) -> Result<()> {
        self.write(|transaction| {
            transaction.execute("UPDATE sessions SET ended_at = ?2 WHERE id = ?1", params![session, at])?;
            Ok(())
        })
    }
}
