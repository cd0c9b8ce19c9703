//! One backup per store, and the way back from it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::Connection;

use super::{Schema, Store};
use crate::base::clock::{DAY, Time};
use crate::base::files;

/// A store up to this size is copied after every owner's decision; a larger one once a day.
const CHEAP_TO_COPY: u64 = 16 * 1024 * 1024;

/// How the name of a backup starts while it is being written.
const DRAFT: &str = ".guards-";

/// Where the backup of the store at `path` is kept.
pub fn backup_of(path: &Path) -> PathBuf {
    path.with_file_name("backups").join(path.file_name().unwrap_or_default())
}

/// A process that was killed during a backup leaves a draft, which would keep whatever is erased afterwards.
fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Store {
    /// Replaces the backup. Call it after erasing something, so that the backup forgets too.
    pub fn back_up(&self) -> Result<()> {
        if !self.is_on_disk() {
            return Ok(());
        }
        let backup = backup_of(&self.path);
        let folder = backup.parent().unwrap_or(Path::new("."));
        files::create_private_dir(folder)?;
        // One at a time, so that an older copy never lands on a newer one, and any other draft is a leftover.
        let turn = fs::File::open(folder)?;
        if turn.lock().is_ok() {
            remove_drafts(folder);
        }
        let draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(folder)?;
        // Recent rows live in the log, so a plain copy of the file would miss them.
        self.execute("VACUUM INTO ?1", [draft.path().to_string_lossy()])?;
        draft.as_file().sync_all()?;
        draft.persist(&backup).with_context(|| format!("cannot write {}", backup.display()))?;
        Ok(())
    }

    /// The decision is already stored, so a backup that fails must not undo or fail it.
    pub(super) fn refresh_backup(&self) {
        let is_small = fs::metadata(&self.path).is_ok_and(|store| store.len() <= CHEAP_TO_COPY);
        let made = fs::metadata(backup_of(&self.path)).and_then(|backup| backup.modified());
        if is_small || !made.is_ok_and(|made| Time::now().since(made.into()) < DAY) {
            let _ = self.back_up();
        }
    }
}

/// Moves the store at `path` aside and puts its backup, if it has one, in its place. Returns where it went.
pub fn restore(path: &Path, now: Time) -> Result<PathBuf> {
    let backup = backup_of(path);
    let saved = backup.exists().then(|| fs::read(&backup)).transpose();
    let saved = saved.with_context(|| format!("cannot read {}", backup.display()))?;
    let set_aside = files::with_suffix(path, &format!(".damaged-{}", now.0));
    for suffix in ["-wal", "-shm", ""] {
        let part = files::with_suffix(path, suffix);
        if part.exists() {
            fs::rename(&part, files::with_suffix(&set_aside, suffix))
                .with_context(|| format!("cannot move {} aside", part.display()))?;
        }
    }
    if let Some(saved) = saved {
        files::write_atomic(path, saved)?;
        Connection::open(path)?.pragma_update(None, "journal_mode", "WAL")?;
    }
    Ok(set_aside)
}

pub enum Health {
    /// It has not been created yet.
    Unused,
    Sound,
    /// Its content is lost or unreadable, so the backup is the way on.
    Damaged(String),
    /// It cannot be used now, but its content may be fine: it is locked, out of reach, or from a newer release.
    Unavailable(anyhow::Error),
}

/// Reads the whole store, and tries its lock.
pub fn health(path: &Path, schema: &Schema) -> Health {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
    if is_emptied(path) {
        return Health::Damaged(format!("the store {} has been emptied", path.display()));
    }
    let examine = || -> Result<Health> {
        let Some(store) = Store::open_existing(path, schema)? else { return Ok(Health::Unused) };
        let answer: String = store.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if answer != "ok" {
            return Ok(Health::Damaged(format!("the store {} is damaged: {answer}", path.display())));
        }
        anyhow::ensure!(!store.is_readonly("main")?, "the store {} is read-only", path.display());
        store.write(|_| Ok(Health::Sound))
    };
    examine().unwrap_or_else(|error| {
        match error.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code) {
            Some(DatabaseCorrupt | NotADatabase) => Health::Damaged(format!("{error:#}")),
            _ => Health::Unavailable(error),
        }
    })
}

/// Whether a store that once held an owner's decision has been emptied. SQLite would take it for a new one.
pub(super) fn is_emptied(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|store| store.len() == 0) && backup_of(path).exists()
}

/// Brings a deleted store back from its backup, so that the owner's decisions don't vanish without a word.
pub(super) fn recover_deleted(path: &Path) -> Result<()> {
    let Ok(backup) = fs::File::open(backup_of(path)) else { return Ok(()) };
    backup.lock()?;
    if !path.exists() {
        restore(path, Time::now())?;
    }
    Ok(())
}
