//! A copy of each session's row in a small file. Every guard needs the session before every call, and reading this
//! costs a fraction of opening the journal. It is written under the journal's lock, and is safe to delete.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::Connection;

use super::Session;
use crate::host::Profile;
use crate::{files, requests, text};

fn beside(journal: &Path, id: &str) -> PathBuf {
    journal.with_file_name("sessions").join(text::fingerprint([id]))
}

/// A scratch journal has no file, and so no copies.
fn path(journal: &Connection, id: &str) -> Option<PathBuf> {
    journal.path().filter(|path| !path.is_empty()).map(|path| beside(Path::new(path), id))
}

pub(crate) fn read(profile: &Profile, id: &str) -> Option<Session> {
    serde_json::from_slice(&std::fs::read(beside(&profile.journal_path(), id)).ok()?).ok()
}

pub(super) fn write(journal: &Connection, session: &Session) -> Result<()> {
    let Some(path) = path(journal, &session.id) else { return Ok(()) };
    // The old copy goes first: whatever fails after that, readers fall back on the journal.
    files::remove_if_present(&path)?;
    let copy = Session { may_have_denials: requests::has_denials(journal, &session.id)?, ..session.clone() };
    let _ = files::create_private(&path, &serde_json::to_vec(&copy)?);
    Ok(())
}

pub(crate) fn remove(journal: &Connection, id: &str) -> Result<()> {
    path(journal, id).map_or(Ok(()), |path| files::remove_if_present(&path))
}
