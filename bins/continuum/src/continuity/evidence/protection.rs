//! Protected work: a call that could change it asks first. It is a challenge, not a lock.

use std::path::Path;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::store::Rows;
use guards::base::text;
use guards::cli::output::show_path;
use guards::hook::Hook;
use guards::model::{Account, GuardName, Reason, Verdict};
use guards::rules::{self, CallIndex, Constraint, Forbid};
use rusqlite::{Connection, params};
use serde::Serialize;
use serde_json::json;

use super::{EvidenceReceipt, Kind};
use crate::continuity::{locate, not_found};
use crate::core::Core;
use crate::spine::{self, EventType, NewEvent};

pub const RULE: &str = "protected-work";

#[derive(Clone, Debug, Serialize)]
pub struct Protection {
    pub id: String,
    /// A file, or a folder with all that is in it.
    pub path: String,
    pub reason: String,
}

pub fn active(connection: &Connection) -> Result<Vec<Protection>> {
    connection.rows("SELECT id, path, reason FROM protections WHERE active", [], |row| {
        Ok(Protection { id: row.get("id")?, path: row.get("path")?, reason: row.get("reason")? })
    })
}

/// Protects a path that exists, or the file of a receipt.
pub fn protect(core: &Core, target: &str, directory: &Path, reason: &str, by: &str) -> Result<Protection> {
    super::require_enabled(core)?;
    core.store()?.decide(|transaction| {
        let of_receipt = EvidenceReceipt::find(transaction, target)?.filter(|receipt| receipt.kind == Kind::File);
        let path = locate(of_receipt.as_ref().map_or(target, |receipt| &receipt.subject), directory);
        if target.is_empty() || !path.exists() {
            return Err(problem(
                format!("there is nothing at '{target}'"),
                "Name a file or folder, or a file's receipt.",
            ));
        }
        if let Some(known) = active(transaction)?.into_iter().find(|known| path == known.path) {
            return Ok(known);
        }
        let (id, reason) = (spine::new_id("prot")?, text::excerpt(reason, 300));
        let event = NewEvent::new(EventType::Protected, format!("Protected {} as {id}", show_path(&path)));
        event.details(json!({"protection": id, "reason": reason, "by": by})).append(transaction, core.now)?;
        let path = path.to_string_lossy().into_owned();
        let sql = "INSERT INTO protections (id, path, reason, active, changed_at) VALUES (?1, ?2, ?3, 1, ?4)";
        transaction.execute(sql, params![id, path, reason, core.now])?;
        Ok(Protection { id, path, reason })
    })
}

/// Lifts the protection with this id or path.
pub fn release(core: &Core, target: &str, directory: &Path, reason: &str, by: &str) -> Result<Protection> {
    core.store()?.decide(|transaction| {
        let path = locate(target, directory);
        let found = active(transaction)?.into_iter().find(|it| it.id == target || path == it.path);
        let protection = found.ok_or_else(|| not_found("protection", target, "evidence protected"))?;
        let Protection { id, path, .. } = &protection;
        // An import can bring a second protection of the same path.
        transaction
            .execute("UPDATE protections SET active = 0, changed_at = ?2 WHERE path = ?1", params![path, core.now])?;
        let event = NewEvent::new(EventType::Released, format!("Released {}", show_path(Path::new(path))));
        event.details(json!({"protection": id, "reason": reason, "by": by})).append(transaction, core.now)?;
        Ok(protection)
    })
}

/// An ask for each protected path that the call could change.
pub fn challenges(connection: &Connection, hook: &Hook, indexed: &CallIndex<'_>) -> Result<Vec<Reason>> {
    let mut reasons = Vec::new();
    for Protection { path, reason, .. } in active(connection)? {
        // Fixing "." in a folder gives the folder itself, with nothing in its name taken for a glob.
        let target = rules::fix_path(".", Path::new(&path), hook.world.home());
        let note = if reason.is_empty() { reason } else { format!(" ({reason})") };
        let why = format!("{} is protected as finished work{note}.", show_path(Path::new(&path)));
        for breach in indexed.breaches_to_ask_about(&Constraint::Path { target, forbids: Forbid::Write }, false) {
            let account = Account::new(&breach.effect, &breach.effect, &why);
            reasons.push(Reason::accounted(GuardName::Continuum, Verdict::Ask, RULE, &path, account).about(breach.act));
        }
    }
    Ok(reasons)
}
