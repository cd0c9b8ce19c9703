//! A worker: one profile on one card or none, in one session of one Hermes process. Its notes end with any of those.

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::base::store::{Json, Rows, prune_oldest};
use guards::hook::Hook;
use guards::host::hermes::environment;
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// How long the notes of a session that Hermes never finalised are kept.
const RETENTION_DAYS: u32 = 30;

const OF_WORKER: &str = "process = ?1 AND actor = ?2 AND session = ?3 AND card = ?4 AND kind = ?5";

/// Something that is remembered for a worker.
pub trait Note: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// A note replaces an earlier one of its kind with the same key.
    fn key(&self) -> String {
        String::new()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkerKey {
    process: String,
    actor: String,
    pub session: String,
    pub card: Option<String>,
}

/// The card that Hermes would act on. Its tools go by the environment, where a hook can see that.
pub fn card(hook: &Hook) -> Option<String> {
    environment::card().filter(|_| hook.session.job.is_none()).or_else(|| hook.session.card.clone())
}

impl WorkerKey {
    pub fn of(hook: &Hook) -> Self {
        let (actor, session) = (hook.profile.name().to_owned(), hook.session.id.clone());
        Self { process: environment::host_process(), actor, session, card: card(hook) }
    }

    /// Whether both the card and the session are known, as a receipt needs.
    pub fn is_on_card(&self) -> bool {
        self.card.is_some() && !self.session.is_empty()
    }

    /// The key of what is remembered of its card, whichever profile, process or session works on that.
    pub fn whole_card(&self) -> Self {
        Self { process: String::new(), actor: String::new(), session: String::new(), card: self.card.clone() }
    }

    fn columns<N: Note>(&self) -> [&str; 5] {
        [&self.process, &self.actor, &self.session, self.card.as_deref().unwrap_or_default(), N::KIND]
    }

    /// Its notes of one kind, oldest first.
    pub fn notes<N: Note>(&self, connection: &Connection) -> Result<Vec<N>> {
        let sql = format!("SELECT body FROM notes WHERE {OF_WORKER} ORDER BY rowid");
        connection.rows(&sql, self.columns::<N>(), |row| Ok(row.get::<_, Json<N>>("body")?.0))
    }

    pub fn note<N: Note>(&self, connection: &Connection, key: &str) -> Result<Option<N>> {
        let [process, actor, session, card, kind] = self.columns::<N>();
        let sql = format!("SELECT body FROM notes WHERE {OF_WORKER} AND key = ?6");
        connection.first(&sql, [process, actor, session, card, kind, key], |row| Ok(row.get::<_, Json<N>>("body")?.0))
    }

    pub fn keep<N: Note>(&self, connection: &Connection, note: &N, now: Time) -> Result<()> {
        let [process, actor, session, card, kind] = self.columns::<N>();
        connection.execute(
            "REPLACE INTO notes (process, actor, session, card, kind, key, body, at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![process, actor, session, card, kind, note.key(), Json(note), now],
        )?;
        prune_oldest(connection, "notes", "true", now - DAY * RETENTION_DAYS, 16)?;
        Ok(())
    }

    pub fn forget<N: Note>(&self, connection: &Connection, is_void: impl Fn(&N) -> bool) -> Result<()> {
        let [process, actor, session, card, kind] = self.columns::<N>();
        for note in self.notes::<N>(connection)?.iter().filter(|note| is_void(note)) {
            let sql = format!("DELETE FROM notes WHERE {OF_WORKER} AND key = ?6");
            connection.execute(&sql, [process, actor, session, card, kind, &note.key()])?;
        }
        Ok(())
    }

    /// Drops the notes of one session of this profile and process, or of them all.
    pub fn forget_session(&self, connection: &Connection, session: Option<&str>) -> Result<()> {
        let sql = "DELETE FROM notes WHERE process = ?1 AND actor = ?2 AND (?3 IS NULL OR session = ?3)";
        connection.execute(sql, params![self.process, self.actor, session])?;
        Ok(())
    }
}
