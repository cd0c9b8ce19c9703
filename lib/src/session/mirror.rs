//! A copy of each session's row in a small file. Every guard needs the session before every call, and reading this
//! costs a fraction of opening the journal. It is written under the journal's lock, and is safe to delete.

use std::path::PathBuf;

use anyhow::Result;

use super::Session;
use crate::host::Profile;
use crate::{files, text};

fn path(profile: &Profile, id: &str) -> PathBuf {
    profile.journal_path().with_file_name("sessions").join(text::fingerprint([id]))
}

pub(crate) fn read(profile: &Profile, id: &str) -> Option<Session> {
    serde_json::from_slice(&std::fs::read(path(profile, id)).ok()?).ok()
}

pub(super) fn write(profile: &Profile, session: &Session) -> Result<()> {
    // The old copy goes first: whatever fails after that, readers fall back on the journal.
    remove(profile, &session.id)?;
    let _ = files::create_private(&path(profile, &session.id), &serde_json::to_vec(session)?);
    Ok(())
}

pub(super) fn remove(profile: &Profile, id: &str) -> Result<()> {
    files::remove_if_present(&path(profile, id))
}
