//! Kairos: fingerprints of a workspace, and what has changed since one was taken.

pub(super) mod absence;
mod diff;
mod files;
mod fingerprint;
mod precondition;
mod work_tree;

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::store::{Json, Rows};
use guards::base::text;
use guards::cli::output::show_path;
use guards::host::hermes::user_home;
use rusqlite::{Connection, Row, params};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::diff::{Diff, Level};
pub(super) use self::files::is_sensitive;
pub use self::fingerprint::{Fingerprint, Request, is_unchanged, workspace_digest};
pub(super) use self::work_tree::root_of;
use super::{evidence, locate, not_found, require};
use crate::core::Core;
use crate::spine::{self, EventType, Filter, NewEvent, installation};

const COLUMNS: &str = "id, label, body, at";

#[derive(Debug)]
pub struct Snapshot {
    pub id: String,
    pub label: String,
    pub at: Time,
    pub fingerprint: Fingerprint,
}

/// A snapshot without its list of files.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub at: Time,
    pub scope: &'a Path,
    pub files: usize,
    pub unverified: Vec<String>,
    pub unmet_preconditions: Vec<&'a str>,
}

impl Snapshot {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let Json(fingerprint) = row.get("body")?;
        Ok(Self { id: row.get("id")?, label: row.get("label")?, at: row.get("at")?, fingerprint })
    }

    /// The newest with this id or label, or the newest of all.
    pub fn get(connection: &Connection, name: Option<&str>) -> Result<Self> {
        let sql = format!(
            "SELECT {COLUMNS} FROM snapshots WHERE ?1 IS NULL OR ?1 IN (id, label)
             ORDER BY at DESC, rowid DESC LIMIT 1"
        );
        connection.first(&sql, [name], Self::read)?.ok_or_else(|| match name {
            Some(name) => not_found("snapshot", name, "reality list"),
            None => problem("there is no snapshot to compare with", "Take one with `continuum reality snapshot`."),
        })
    }

    pub fn summary(&self) -> Summary<'_> {
        let Fingerprint { scope, files, files_in_git, preconditions, .. } = &self.fingerprint;
        Summary {
            id: &self.id,
            label: &self.label,
            at: self.at,
            scope,
            files: files_in_git.unwrap_or(files.listed.len()),
            unverified: files.gaps(),
            unmet_preconditions: preconditions
                .iter()
                .filter(|(_, holds)| !**holds)
                .map(|(it, _)| it.as_str())
                .collect(),
        }
    }
}

/// The folder that was typed, or else the one in the settings.
pub fn chosen_scope(core: &Core, typed: Option<&str>, directory: &Path) -> Option<PathBuf> {
    let configured = Some(&core.settings.kairos_scope).filter(|scope| !scope.is_empty());
    typed.map(|scope| locate(scope, directory)).or_else(|| Some(locate(configured?, &user_home())))
}

pub fn snapshot(core: &Core, request: &Request, label: &str) -> Result<Snapshot> {
    require(core.settings.enable_kairos, "enable_kairos")?;
    if !request.scope.is_dir() {
        return Err(problem(
            format!("{} is not a folder", request.scope.display()),
            "Name the workspace as the scope.",
        ));
    }
    let store = core.store()?;
    let fingerprint = Fingerprint::take(core, request, installation::id(store)?)?;
    let snapshot = Snapshot { id: spine::new_id("snap")?, label: text::excerpt(label, 80), at: core.now, fingerprint };
    store.write(|transaction| {
        let Snapshot { id, label, at, fingerprint } = &snapshot;
        let sql = "INSERT INTO snapshots (id, label, body, at) VALUES (?1, ?2, ?3, ?4)";
        transaction.execute(sql, params![id, label, Json(fingerprint), at])?;
        let event = NewEvent::new(EventType::Snapshotted, format!("Took {id} of {}", show_path(&fingerprint.scope)));
        event.details(snapshot.summary()).append(transaction, core.now)
    })?;
    Ok(snapshot)
}

pub fn list(core: &Core, limit: u32) -> Result<Vec<Snapshot>> {
    core.store()?.rows(
        &format!("SELECT {COLUMNS} FROM snapshots ORDER BY at DESC, rowid DESC LIMIT ?1"),
        [limit],
        Snapshot::read,
    )
}

/// Compares a snapshot with its own folder, or with `scope`, as it is now. Receipts that no longer hold go stale.
pub fn diff(core: &Core, name: Option<&str>, scope: Option<PathBuf>, preconditions: &[String]) -> Result<Diff> {
    require(core.settings.enable_kairos, "enable_kairos")?;
    let store = core.store()?;
    let baseline = Snapshot::get(store, name)?;
    let mut request = baseline.fingerprint.request();
    request.scope = scope.unwrap_or(request.scope);
    request.preconditions.extend_from_slice(preconditions);
    let mut diff = Diff::between(&baseline, &Fingerprint::take(core, &request, installation::id(store)?)?);
    diff.staled_receipts = evidence::refresh(core)?;
    store.write(|transaction| record(transaction, core, &diff))?;
    Ok(diff)
}

pub(super) fn record(transaction: &Connection, core: &Core, diff: &Diff) -> Result<()> {
    let summary = format!("{}: {} since {}", diff.level, text::count(diff.changes.len(), "change"), diff.snapshot);
    NewEvent::new(EventType::Diffed, summary).details(diff).append(transaction, core.now).map(drop)
}

/// The level of the last diff.
pub fn latest_level(connection: &Connection) -> Result<Value> {
    let latest = spine::select(connection, &Filter::of([EventType::Diffed]), 1)?.pop();
    Ok(latest.and_then(|event| event.details.get("level").cloned()).unwrap_or(json!("unverified")))
}
