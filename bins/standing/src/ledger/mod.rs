//! The ledger: each profile's level and counters, and the events that moved them.

mod import;

use std::ops::Deref;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::sha256;
use guards::base::store::{Rows, Schema, Store};
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use crate::level::Level;
use crate::settings::Settings;

pub const SCHEMA: Schema = Schema { migrations: &[include_str!("schema.sql")] };

const SELECT_ACTORS: &str = "SELECT name, level, passes_window, fails_total FROM actors";

/// How many of the latest events are kept. The owner's own are never dropped.
const EVENTS_KEPT: i64 = 100_000;

#[derive(Clone, Debug, Serialize)]
pub struct Actor {
    pub name: String,
    pub level: Level,
    pub passes_window: u32,
    pub fails_total: u32,
}

/// Its kind and result are text, since an imported ledger brings its own.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Event {
    pub at: Time,
    pub actor: String,
    pub task_id: Option<String>,
    pub kind: String,
    pub detail_hash: String,
    pub result: String,
    /// A fixed explanation, never anyone's own words.
    pub reason: String,
}

impl Actor {
    pub fn starting(name: &str, settings: &Settings) -> Self {
        Self { name: name.to_owned(), level: settings.starting_level(name), passes_window: 0, fails_total: 0 }
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            level: row.get("level")?,
            passes_window: row.get("passes_window")?,
            fails_total: row.get("fails_total")?,
        })
    }

    /// The profile's row, created at its starting level if it has none. Seeded profiles get theirs along with it.
    pub fn enrol(connection: &Connection, name: &str, settings: &Settings, now: Time) -> Result<Self> {
        for name in settings.seed.keys().map(String::as_str).chain([name]) {
            let sql = "INSERT OR IGNORE INTO actors (name, level, passes_window, fails_total, updated_at)
                       VALUES (?1, ?2, 0, 0, ?3)";
            connection.execute(sql, params![name, settings.starting_level(name), now])?;
        }
        Ok(connection.query_row(&format!("{SELECT_ACTORS} WHERE name = ?1"), [name], Self::read)?)
    }

    pub fn save(&self, connection: &Connection, now: Time) -> Result<()> {
        let sql = "REPLACE INTO actors (name, level, passes_window, fails_total, updated_at)
                   VALUES (?1, ?2, ?3, ?4, ?5)";
        connection.execute(sql, params![self.name, self.level, self.passes_window, self.fails_total, now])?;
        Ok(())
    }

    pub fn count_pass(&mut self, connection: &Connection, settings: &Settings) -> Result<()> {
        self.passes_window = self.passes_window.saturating_add(1);
        if self.passes_window >= settings.promote_after && self.level < self.ceiling(connection, settings)? {
            (self.level, self.passes_window) = (self.level.raised(), 0);
        }
        Ok(())
    }

    /// The highest level that passes can bring it to. What the owner gave can be earned back, except for L3.
    fn ceiling(&self, connection: &Connection, settings: &Settings) -> Result<Level> {
        if !settings.forgive_slips {
            return Ok(settings.max_auto_level);
        }
        let sql = "SELECT reason FROM events WHERE actor = ?1 AND kind = 'owner' AND result = 'set' ORDER BY id DESC";
        let last_change: Option<String> = connection.first(sql, [&self.name], |row| row.get("reason"))?;
        // The fixed text that `Ledger::set` writes ends in the new level.
        let set = last_change.and_then(|reason| Level::parse(reason.trim_end_matches('.').rsplit(' ').next()?));
        Ok(set.unwrap_or(settings.starting_level(&self.name)).min(Level::Act).max(settings.max_auto_level))
    }

    pub fn count_failure(&mut self) {
        (self.level, self.passes_window) = (self.level.lowered(), 0);
        self.fails_total = self.fails_total.saturating_add(1);
    }
}

impl Event {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            at: row.get("at")?,
            actor: row.get("actor")?,
            task_id: row.get("task_id")?,
            kind: row.get("kind")?,
            detail_hash: row.get("detail_hash")?,
            result: row.get("result")?,
            reason: row.get("reason")?,
        })
    }

    /// Appends the event and returns its id.
    pub fn append(&self, connection: &Connection, evidence: Option<&str>) -> Result<i64> {
        let Self { at, actor, task_id, kind, detail_hash, result, reason } = self;
        connection.execute(
            "INSERT INTO events (at, actor, task_id, kind, detail_hash, result, reason, evidence)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![at, actor, task_id, kind, detail_hash, result, reason, evidence],
        )?;
        let id = connection.last_insert_rowid();
        connection.execute("DELETE FROM events WHERE id = ?1 AND kind != 'owner'", [id - EVENTS_KEPT])?;
        Ok(id)
    }

    pub fn has_evidence(connection: &Connection, evidence: &str) -> Result<bool> {
        Ok(connection.first("SELECT 1 FROM events WHERE evidence = ?1", [evidence], |_| Ok(()))?.is_some())
    }
}

pub struct Ledger(Store);

impl Deref for Ledger {
    type Target = Store;
    fn deref(&self) -> &Store {
        &self.0
    }
}

/// An owner who comes from the Python plugin may still have its ledger as `db_path`.
fn explain(error: anyhow::Error) -> anyhow::Error {
    if !format!("{error:#}").contains("already exists") {
        return error;
    }
    problem(
        "`db_path` names another program's database, such as the Python plugin's ledger",
        "Point `db_path` at a new file, and take the record over with `standing import OLD_FILE`.",
    )
}

impl Ledger {
    pub fn open(settings: &Settings) -> Result<Self> {
        Store::open(&settings.ledger_path, &SCHEMA).map(Self).map_err(explain)
    }

    pub fn open_existing(settings: &Settings) -> Result<Option<Self>> {
        Ok(Store::open_existing(&settings.ledger_path, &SCHEMA).map_err(explain)?.map(Self))
    }

    pub fn actor(&self, name: &str) -> Result<Option<Actor>> {
        self.first(&format!("{SELECT_ACTORS} WHERE name = ?1"), [name], Actor::read)
    }

    /// The record of the profile that the settings belong to, whether or not the ledger has met it.
    pub fn peek(settings: &Settings) -> Result<Actor> {
        let known = Self::open_existing(settings)?.map(|ledger| ledger.actor(&settings.actor)).transpose()?;
        Ok(known.flatten().unwrap_or_else(|| Actor::starting(&settings.actor, settings)))
    }

    pub fn enrol(&self, settings: &Settings, now: Time) -> Result<Actor> {
        let actor = self.write(|transaction| Actor::enrol(transaction, &settings.actor, settings, now))?;
        // Only then can the level be cached.
        self.fold_log();
        Ok(actor)
    }

    pub fn actors(&self) -> Result<Vec<Actor>> {
        self.rows(&format!("{SELECT_ACTORS} ORDER BY name"), [], Actor::read)
    }

    /// A profile's latest events, newest first.
    pub fn events(&self, actor: &str, limit: u32) -> Result<Vec<Event>> {
        let sql = "SELECT at, actor, task_id, kind, detail_hash, result, reason FROM events WHERE actor = ?1
                   ORDER BY id DESC LIMIT ?2";
        self.rows(sql, params![actor, limit], Event::read)
    }

    /// The owner's change of level, which starts a new window. Returns the level before, and the record after.
    pub fn set(&self, name: &str, level: Level, why: &str, settings: &Settings, now: Time) -> Result<(Level, Actor)> {
        self.decide(|transaction| {
            let before = Actor::enrol(transaction, name, settings, now)?;
            let after = Actor { level, passes_window: 0, ..before.clone() };
            after.save(transaction, now)?;
            let event = Event {
                at: now,
                actor: name.to_owned(),
                task_id: None,
                kind: "owner".to_owned(),
                detail_hash: sha256::of(why),
                result: "set".to_owned(),
                reason: format!("The owner changed the level: {} -> {level}.", before.level),
            };
            event.append(transaction, None)?;
            Ok((before.level, after))
        })
    }
}
