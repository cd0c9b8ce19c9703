//! What the journal has missed of a session. It is kept in plain files, because the journal is what failed.
//!
//! A call whose end could not be recorded leaves one. So does a recorded call that moved the terminal or took in
//! outside content, so that a journal which has gone back to its backup is known to be behind.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use nix::fcntl::OFlag;
use serde::{Deserialize, Serialize};

use super::Session;
use crate::base::clock::Time;
use crate::base::{files, text};

/// Tried in turn when the guards' own folder cannot be written to.
const SPARE_FOLDERS: [&str; 2] = ["/dev/shm", "/tmp"];

const SIZE_LIMIT: u64 = 1024 * 1024;

/// Where a call seemed to leave the session. On a full disk the file is empty, and only its time is known.
#[derive(Default, Serialize, Deserialize)]
struct Trace {
    /// The call's number in the journal, if it got one.
    call: i64,
    directories: Vec<PathBuf>,
    exports: BTreeMap<String, String>,
}

fn folder(journal: &Path) -> PathBuf {
    journal.with_file_name("sessions")
}

fn name(journal: &Path, session: &str) -> String {
    text::fingerprint([&*journal.to_string_lossy(), session])
}

fn change_file(journal: &Path, session: &str) -> PathBuf {
    folder(journal).join(format!("{}.change", text::fingerprint([session])))
}

/// Its own folder may not exist yet, and a full disk has no room for one, so a gap lies beside the journal.
fn gap_files(journal: &Path, session: &str) -> [PathBuf; 3] {
    let name = format!("hermes-guards-{}.gap", name(journal, session));
    let [memory, temporary] = SPARE_FOLDERS.map(|folder| Path::new(folder).join(&name));
    [journal.with_file_name(&name), memory, temporary]
}

/// Other users can write to the spare folders, so only a file of our own counts.
fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.mode(0o600).custom_flags((OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK).bits()).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.uid() == nix::unistd::geteuid().as_raw() {
        return Ok(file);
    }
    Err(io::ErrorKind::PermissionDenied.into())
}

/// Succeeds once the file exists. It is overwritten in place, and whatever follows its first line is ignored.
fn write(path: &Path, call: i64, session: &Session) -> io::Result<()> {
    let mut file = open(path, OpenOptions::new().write(true).create(true).truncate(false))?;
    let trace = Trace { call, directories: session.directories.clone(), exports: session.exports.clone() };
    if let Ok(line) = serde_json::to_string(&trace) {
        let _ = file.write_all(format!("{line}\n").as_bytes());
    }
    Ok(())
}

fn read(path: &Path) -> Option<(Time, Trace)> {
    let file = open(path, OpenOptions::new().read(true)).ok()?;
    let at = file.metadata().and_then(|metadata| metadata.modified()).map_or_else(|_| Time::now(), Time::from);
    let mut content = String::new();
    let _ = file.take(SIZE_LIMIT).read_to_string(&mut content);
    Some((at, serde_json::from_str(content.lines().next().unwrap_or_default()).unwrap_or_default()))
}

/// Notes that a call's end could not be recorded. `after` is the session as the call seemed to leave it.
pub fn leave(journal: &Path, after: &Session) {
    for path in gap_files(journal, &after.id) {
        if write(&path, 0, after).is_ok() {
            return;
        }
    }
}

/// Marks the session as lost if the journal has missed any of it.
pub fn apply(journal: &Path, session: &mut Session) {
    let mut missed: Vec<(Time, Trace)> = gap_files(journal, &session.id).iter().filter_map(|path| read(path)).collect();
    missed.extend(read(&change_file(journal, &session.id)).filter(|(_, trace)| trace.call > session.last_change));
    for (at, trace) in missed {
        session.is_lost = true;
        session.missed_at = session.missed_at.max(Some(at));
        let before = std::mem::take(&mut session.directories);
        session.widen(trace.directories.into_iter().chain(before));
        session.exports.extend(trace.exports);
    }
}

/// Notes a recorded change. The journal now also knows of any gap before it.
pub(super) fn note_change(journal: &Path, after: &Session) {
    let _ = files::create_private_dir(&folder(journal));
    let _ = write(&change_file(journal, &after.id), after.last_change, after);
    if after.missed_at.is_some() {
        for path in gap_files(journal, &after.id) {
            let _ = fs::remove_file(path);
        }
    }
}

/// Removes some of the files of sessions that the journal has forgotten.
pub(super) fn prune(journal: &Path, cutoff: Time) {
    for entry in fs::read_dir(folder(journal)).into_iter().flatten().flatten().take(64) {
        if entry.metadata().and_then(|metadata| metadata.modified()).is_ok_and(|at| Time::from(at) < cutoff) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
