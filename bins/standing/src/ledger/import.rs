//! Taking over a ledger of the Python plugin.

use std::path::Path;

use anyhow::{Context, Result};
use guards::base::clock::Time;
use guards::base::files;
use guards::base::problem::problem;
use guards::base::store::Rows;
use guards::base::text::excerpt;
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;

use super::{Actor, Event, Ledger};
use crate::level::Level;

#[derive(Default, Serialize)]
pub struct Imported {
    pub imported: Vec<Actor>,
    /// Profiles that have a history here already. Two records are never added up.
    pub kept: Vec<String>,
    pub events: usize,
}

fn read_actors(source: &Connection) -> Result<Vec<Actor>> {
    let sql = "SELECT name, CAST(level AS TEXT) AS level, passes_window, fails_total FROM actors ORDER BY name";
    let mut select = source.prepare(sql)?;
    let actors = select.query_and_then([], |row| {
        let (name, level): (String, String) = (row.get("name")?, row.get("level")?);
        let level =
            Level::read(&level).with_context(|| format!("'{}' has no level from L0 to L3", excerpt(&name, 80)))?;
        Ok(Actor { name, level, passes_window: row.get("passes_window")?, fails_total: row.get("fails_total")? })
    })?;
    actors.collect()
}

fn read_events(source: &Connection) -> Result<Vec<Event>> {
    // Times may be seconds since 1970 or ISO 8601 text.
    let sql = "SELECT CAST(coalesce(unixepoch(at, 'auto', 'subsec'), 0) * 1000 AS INT) AS at, actor, task_id, kind,
               detail_hash, result, reason FROM events ORDER BY id";
    source.rows(sql, [], |row| {
        let text = |name| row.get::<_, Option<String>>(name).map(|text| excerpt(&text.unwrap_or_default(), 300));
        Ok(Event {
            at: row.get("at")?,
            actor: row.get("actor")?,
            task_id: Some(text("task_id")?).filter(|card| !card.is_empty()),
            kind: text("kind")?,
            detail_hash: row.get::<_, Option<String>>("detail_hash")?.unwrap_or_default(),
            result: text("result")?,
            reason: text("reason")?,
        })
    })
}

fn read(path: &Path) -> Result<(Vec<Actor>, Vec<Event>)> {
    files::open_regular(path)?;
    let source = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let snapshot = source.unchecked_transaction()?;
    let is_ours = snapshot.table_exists(None, "tickets")?;
    anyhow::ensure!(!is_ours, "it is already in this program's format");
    Ok((read_actors(&snapshot)?, read_events(&snapshot)?))
}

impl Ledger {
    /// Copies every profile that has no history here. The file is only read.
    pub fn import(&self, path: &Path, now: Time) -> Result<Imported> {
        let (actors, events) = read(path).map_err(|error| {
            problem(
                format!("cannot import {}: {error}", path.display()),
                "Name the Python plugin's ledger: its `db_path`, or plugin-data/hermes-standing/data.db in the profile.",
            )
        })?;
        self.decide(|transaction| {
            let mut report = Imported::default();
            for actor in actors {
                if transaction.first("SELECT 1 FROM events WHERE actor = ?1", [&actor.name], |_| Ok(()))?.is_some() {
                    report.kept.push(actor.name);
                    continue;
                }
                actor.save(transaction, now)?;
                for event in events.iter().filter(|event| event.actor == actor.name) {
                    event.append(transaction, None)?;
                    report.events += 1;
                }
                let marker = Event {
                    at: now,
                    actor: actor.name.clone(),
                    kind: "owner".to_owned(),
                    result: "import".to_owned(),
                    reason: format!("Taken over from the Python plugin at {}.", actor.level),
                    ..Event::default()
                };
                marker.append(transaction, None)?;
                report.imported.push(actor);
            }
            Ok(report)
        })
    }
}
