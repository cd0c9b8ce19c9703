//! Checkpoints: Continuum's records in one encrypted file, for another profile or machine.

mod envelope;
#[cfg(fuzzing)]
pub mod fuzzing;
mod import;
pub mod passphrase;
mod tables;

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use guards::base::clock::Time;
use guards::base::files;
use guards::base::problem::problem;
use guards::base::store::Rows;
use guards::cli::output::show_path;
use guards::host::hermes::user_home;
use guards::named_enum;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use self::envelope::{Envelope, Heading, Manifest};
pub use self::import::{Import, import};
use self::tables::Tables;
use super::locate;
use super::reality::{self, Request};
use crate::core::{Core, SCHEMA};
use crate::spine::{self, EventType, NewEvent, installation};

pub const EXTENSION: &str = "hcc";

#[derive(Serialize, Deserialize)]
struct Payload {
    /// The home folder that the paths in the tables were under.
    home: PathBuf,
    /// The snapshot that was taken for this checkpoint, and its folder.
    snapshot: Option<String>,
    scope: Option<PathBuf>,
    tables: Tables,
}

named_enum! {
    pub enum Direction {
        Exported = "exported",
        Imported = "imported",
    }
}

/// A checkpoint that this installation wrote or read.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub id: String,
    pub direction: Direction,
    pub path: PathBuf,
    pub records: u32,
    pub at: Time,
}

#[derive(Debug, Serialize)]
pub struct Export {
    #[serde(flatten)]
    pub entry: Entry,
    pub bytes: usize,
    /// The folder that was fingerprinted.
    pub scope: Option<PathBuf>,
    /// The oldest events did not fit within `checkpoint_max_bytes`.
    pub old_events_left_out: bool,
}

#[derive(Debug, Serialize)]
pub struct Inspection {
    #[serde(flatten)]
    pub manifest: Manifest,
    /// The passphrase was right. Without one, the manifest is only what the file claims.
    pub authenticated: bool,
    pub scope: Option<PathBuf>,
    pub tables: BTreeMap<String, usize>,
}

pub fn list(core: &Core) -> Result<Vec<Entry>> {
    let sql = "SELECT id, direction, path, records, at FROM local_checkpoints ORDER BY rowid DESC";
    core.store()?.rows(sql, [], |row| {
        Ok(Entry {
            id: row.get("id")?,
            direction: row.get("direction")?,
            path: row.get::<_, String>("path")?.into(),
            records: row.get("records")?,
            at: row.get("at")?,
        })
    })
}

fn log(transaction: &Connection, core: &Core, heading: &Heading, direction: Direction, path: &Path) -> Result<Entry> {
    let entry = Entry {
        id: heading.id.clone(),
        direction,
        path: path.to_owned(),
        records: heading.records.try_into()?,
        at: core.now,
    };
    let values = params![entry.id, direction, path.to_string_lossy(), entry.records, core.now];
    let sql = "INSERT INTO local_checkpoints (id, direction, path, records, at) VALUES (?1, ?2, ?3, ?4, ?5)";
    transaction.execute(sql, values)?;
    let kind = if direction == Direction::Exported { EventType::Exported } else { EventType::Imported };
    let event = NewEvent::new(kind, format!("{} was {direction}: {}", entry.id, show_path(path)));
    event.details(heading).append(transaction, core.now)?;
    Ok(entry)
}

/// Writes a checkpoint, by default into `checkpoint_dir`, with a fingerprint of the workspace if Kairos is on.
pub fn export(core: &Core, out: Option<&Path>, workspace: &Request, passphrase: &str) -> Result<Export> {
    let (store, id) = (core.store()?, spine::new_id("ckpt")?);
    let path = destination(core, out, &id)?;
    let snapshot = core.settings.enable_kairos.then(|| reality::snapshot(core, workspace, "")).transpose()?;
    let (snapshot, scope) = snapshot.map(|snapshot| (snapshot.id, snapshot.fingerprint.scope)).unzip();
    let mut payload = Payload { home: user_home(), snapshot, scope, tables: Tables::new() };
    let limit = core.settings.checkpoint_max_bytes as usize - envelope::OVERHEAD;
    let (tables, old_events_left_out) = tables::dump(store, limit.saturating_sub(serde_json::to_vec(&payload)?.len()))?;
    payload.tables = tables;
    let plaintext = Zeroizing::new(serde_json::to_vec(&payload)?);
    if plaintext.len() > limit {
        return Err(oversized(core));
    }
    let heading = Heading {
        id,
        created_at: core.now,
        installation: installation::id(store)?,
        schema: SCHEMA.migrations.len(),
        records: payload.tables.values().map(|table| table.rows.len()).sum(),
    };
    let file = envelope::seal(heading.clone(), &plaintext, passphrase)?;
    files::write_atomic(&path, &file)?;
    let entry = store.write(|transaction| log(transaction, core, &heading, Direction::Exported, &path))?;
    Ok(Export { entry, bytes: file.len(), scope: payload.scope, old_events_left_out })
}

/// Where to write. An older checkpoint may be replaced, but no other file.
fn destination(core: &Core, out: Option<&Path>, id: &str) -> Result<PathBuf> {
    let name = format!("{id}.{EXTENSION}");
    let path = match (out, core.settings.checkpoint_dir.as_str()) {
        (Some(out), _) if out.is_dir() => out.join(name),
        (Some(out), _) => out.to_owned(),
        (None, "") => core.profile.guards_dir().join("checkpoints").join(name),
        (None, folder) => locate(folder, core.profile.home()).join(name),
    };
    let mut start = Vec::new();
    match files::open_regular(&path).and_then(|file| file.take(8).read_to_end(&mut start)) {
        Ok(_) if envelope::MAGIC.starts_with(&start) => Ok(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(path),
        _ => Err(problem(
            format!("{} cannot be replaced: it is not a checkpoint", path.display()),
            "Choose another name.",
        )),
    }
}

fn oversized(core: &Core) -> anyhow::Error {
    let message = format!("the checkpoint is over the limit of {} bytes", core.settings.checkpoint_max_bytes);
    problem(message, "The setting checkpoint_max_bytes goes up to 128 MiB. Nothing was changed.")
}

fn read(core: &Core, path: &Path) -> Result<Vec<u8>> {
    match files::read_limited(path, core.settings.checkpoint_max_bytes.into()) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(oversized(core)),
        other => other.with_context(|| format!("cannot read {}", path.display())),
    }
}

fn open(envelope: &Envelope<'_>, passphrase: &str) -> Result<Payload> {
    let (schema, known) = (envelope.manifest.heading.schema, SCHEMA.migrations.len());
    if schema > known {
        return Err(envelope::too_new("store version", schema, known));
    }
    serde_json::from_slice(&envelope.open(passphrase)?)
        .map_err(|_| problem("the checkpoint's content is malformed", "Export it again. Nothing was changed."))
}

/// What a checkpoint holds. Without a passphrase, only that it is whole and what it claims.
pub fn inspect(core: &Core, path: &Path, passphrase: Option<&str>) -> Result<Inspection> {
    let file = read(core, path)?;
    let envelope = Envelope::parse(&file)?;
    let payload = passphrase.map(|passphrase| open(&envelope, passphrase)).transpose()?;
    let tables = payload.iter().flat_map(|payload| &payload.tables);
    Ok(Inspection {
        authenticated: payload.is_some(),
        tables: tables.map(|(name, table)| (name.clone(), table.rows.len())).collect(),
        scope: payload.and_then(|payload| payload.scope),
        manifest: envelope.manifest,
    })
}
