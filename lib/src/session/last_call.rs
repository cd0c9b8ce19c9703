//! A copy of the journal's newest call, so that only the first guard to see a call's end opens the journal.
//!
//! It is overwritten in place under the journal's lock, with a digest against torn reads, and is safe to delete.

use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::CallRecord;
use crate::hook::Hook;
use crate::{files, text};

#[derive(Serialize, Deserialize)]
pub(crate) struct LastCall {
    pub session: String,
    pub key: String,
    pub record: CallRecord,
    /// The owner was once asked about such a call, so each guard has a request to look at.
    pub was_requested: bool,
}

fn path(hook: &Hook) -> Option<PathBuf> {
    (!hook.is_rehearsal).then(|| hook.profile.journal_path().with_file_name("last-call.cache"))
}

/// The newest call, if it is this session's.
pub(crate) fn read(hook: &Hook) -> Option<LastCall> {
    let content = std::fs::read(path(hook)?).ok()?;
    let mut lines = content.split(|byte| *byte == b'\n').map(str::from_utf8);
    let (digest, json) = (lines.next()?.ok()?, lines.next()?.ok()?);
    let last: LastCall = serde_json::from_str(json).ok()?;
    (digest == text::fingerprint([json]) && last.session == hook.session.id).then_some(last)
}

pub(super) fn write(hook: &Hook, last: &LastCall) -> Result<()> {
    let (Some(path), json) = (path(hook), serde_json::to_string(last)?) else { return Ok(()) };
    let content = format!("{}\n{json}\n", text::fingerprint([json.as_str()]));
    let file = OpenOptions::new().write(true).create(true).truncate(false).mode(0o600).open(path);
    file.and_then(|mut file| file.write_all(content.as_bytes())).or_else(|_| remove(hook))
}

pub(super) fn remove(hook: &Hook) -> Result<()> {
    path(hook).map_or(Ok(()), |path| files::remove_if_present(&path))
}
