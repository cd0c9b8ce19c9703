//! Taking a checkpoint in: the merge, the reality diff, stale evidence and the brief, all in one transaction.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use guards::base::store::Rows;
use guards::base::text;
use guards::cli::output::show_path;
use guards::host::hermes::user_home;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::Value;

use super::envelope::{Envelope, Heading};
use super::tables::{self, Merged};
use super::{Direction, Payload};
use crate::continuity::charter::Charter;
use crate::continuity::evidence::{self, EvidenceReceipt, protection};
use crate::continuity::reality::{self, Diff, Fingerprint, Snapshot};
use crate::continuity::resume::{self, Brief};
use crate::core::Core;
use crate::spine::installation;

/// The tables whose paths follow the workspace. A lease keeps its own, so that moving never widens it.
const MOVABLE: &[&str] = &["snapshots", "receipts", "protections", "charters"];

/// The most lines of each kind in a brief, and its most characters.
const LINE_LIMIT: usize = 8;
const BRIEF_LIMIT: usize = 3000;

#[derive(Debug, Default, Serialize)]
pub struct Import {
    pub id: String,
    /// It was taken in before, so nothing was done.
    pub already_imported: bool,
    #[serde(flatten)]
    pub merged: Merged,
    pub reality: Option<Diff>,
    pub staled_receipts: Vec<String>,
    pub brief: Option<Brief>,
}

/// Merges a checkpoint into the store. `scope` is where its workspace is on this machine, if it has moved.
pub fn import(core: &Core, path: &Path, scope: Option<&Path>, passphrase: &str) -> Result<Import> {
    let file = super::read(core, path)?;
    let envelope = Envelope::parse(&file)?;
    let mut payload = super::open(&envelope, passphrase)?;
    relocate(&mut payload, scope);
    let (store, heading) = (core.store()?, &envelope.manifest.heading);
    let installation = installation::id(store)?;
    // Rows are staged in a temporary table, which must not reach the disk in the clear.
    store.pragma_update(None, "temp_store", "MEMORY")?;
    store.decide(|transaction| {
        let mut import = Import { id: heading.id.clone(), ..Import::default() };
        let sql = "SELECT 1 FROM local_checkpoints WHERE id = ?1 AND direction = 'imported'";
        let has_moved = follow_workspace(transaction, payload.snapshot.as_deref(), scope)?;
        if !has_moved && transaction.first(sql, [&heading.id], |_| Ok(()))?.is_some() {
            return Ok(Import { already_imported: true, ..import });
        }
        import.merged = tables::merge(transaction, payload.tables).context("cannot import the checkpoint")?;
        let outdated = evidence::outdated(transaction, core)?;
        import.staled_receipts = evidence::stale(transaction, core, outdated.clone())?;
        if let Some(snapshot) = payload.snapshot.filter(|_| core.settings.enable_kairos) {
            let baseline = Snapshot::get(transaction, Some(&snapshot))?;
            let now = Fingerprint::take(core, &baseline.fingerprint.request(), installation)?;
            let diff = Diff { staled_receipts: import.staled_receipts.clone(), ..Diff::between(&baseline, &now) };
            reality::record(transaction, core, &diff)?;
            import.reality = Some(diff);
        }
        let brief = brief(transaction, heading, &import, &outdated)?;
        import.brief = Some(resume::leave(transaction, core, brief)?);
        super::log(transaction, core, heading, Direction::Imported, path)?;
        Ok(import)
    })
}

/// Mends an earlier import that found no workspace, now that `scope` says where it is. False if there is none to mend.
fn follow_workspace(transaction: &Connection, snapshot: Option<&str>, scope: Option<&Path>) -> Result<bool> {
    let known = snapshot.and_then(|id| Snapshot::get(transaction, Some(id)).ok());
    let paths = known.map(|known| known.fingerprint.scope).zip(scope.map(Path::to_owned));
    let Some(moved) = paths.filter(|(old, new)| !old.exists() && new.is_dir()) else { return Ok(false) };
    for table in MOVABLE {
        tables::rewrite(transaction, table, |cell| move_paths(cell, std::slice::from_ref(&moved)))?;
    }
    Ok(true)
}

/// Moves paths from the exporter's workspace and home folder to those here.
fn relocate(payload: &mut Payload, scope: Option<&Path>) {
    let workspace = payload.scope.clone().zip(scope.map(Path::to_owned));
    let moves: Vec<_> = workspace.into_iter().chain([(payload.home.clone(), user_home())]).collect();
    let movable = payload.tables.iter_mut().filter(|(name, _)| MOVABLE.contains(&name.as_str()));
    movable.flat_map(|(_, table)| table.rows.iter_mut().flatten()).for_each(|cell| move_paths(cell, &moves));
}

fn move_paths(value: &mut Value, moves: &[(PathBuf, PathBuf)]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| move_paths(item, moves)),
        Value::Object(fields) => fields.values_mut().for_each(|field| move_paths(field, moves)),
        Value::String(text) => {
            let moved = |(from, to): &(PathBuf, PathBuf)| Some(to.join(Path::new(text).strip_prefix(from).ok()?));
            if let Some(path) = moves.iter().filter(|(from, _)| from.parent().is_some()).find_map(moved) {
                *text = path.components().collect::<PathBuf>().to_string_lossy().into_owned();
            } else if let Ok(mut body @ Value::Object(_)) = serde_json::from_str(text) {
                move_paths(&mut body, moves);
                *text = body.to_string();
            }
        }
        _ => {}
    }
}

/// It counts memories and never quotes them, so that forgetting one leaves nothing here.
fn brief(connection: &Connection, heading: &Heading, import: &Import, staled: &[EvidenceReceipt]) -> Result<String> {
    let mut lines = vec![
        format!("[Continuum resume brief] Work was restored from {}, exported {}.", heading.id, heading.created_at),
        "This is context, not authorization: it approves nothing, and nothing external was replayed.".to_owned(),
    ];
    match &import.reality {
        Some(diff) => {
            lines.push(format!("Reality is {} in {}:", diff.level, show_path(&diff.scope)));
            lines.extend(diff.lines(LINE_LIMIT));
        }
        None => lines.push("Reality is unverified: no fingerprint was compared.".to_owned()),
    }
    let mut section = |title: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{title} ({}):", items.len())));
        lines.extend(items.iter().take(LINE_LIMIT).map(|item| format!("- {item}")));
    };
    section(
        "Stale receipts, to check again",
        staled.iter().map(|it| format!("{} {} {}", it.id, it.kind, it.shown_subject())).collect(),
    );
    let (lasting, unconfirmed): (Vec<_>, Vec<_>) = Charter::active(connection)?.into_iter().partition(|it| it.lasting);
    let titles =
        |charters: Vec<Charter>| charters.iter().map(|it| format!("{}: {}", it.id, it.body.terms.title())).collect();
    section("Active charters", titles(lasting));
    section("Goals of single sessions, which bind no other until the owner confirms them", titles(unconfirmed));
    section(
        "Protected work",
        protection::active(connection)?.iter().map(|it| show_path(Path::new(&it.path))).collect(),
    );
    let sql = "SELECT count(*) FILTER (WHERE status = 'confirmed') AS confirmed,
                      count(*) FILTER (WHERE status = 'candidate') AS candidates,
                      count(*) FILTER (WHERE reverify) AS doubted
               FROM facts";
    let (confirmed, candidates, doubted): (u32, u32, u32) = connection
        .query_row(sql, [], |row| Ok((row.get("confirmed")?, row.get("candidates")?, row.get("doubted")?)))?;
    lines.push(format!(
        "Memory: {confirmed} confirmed, {candidates} to review ({} in conflict with a value confirmed here), {doubted} to re-verify.",
        import.merged.conflicts,
    ));
    let lines: Vec<String> = lines.iter().map(|line| text::excerpt(line, 200)).collect();
    Ok(text::shorten(&lines.join("\n"), BRIEF_LIMIT).into_owned())
}
