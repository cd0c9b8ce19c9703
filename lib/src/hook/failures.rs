//! The record of hooks that failed. It is a plain file, because a store may be what failed.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::clock::Time;
use crate::base::{files, text};
use crate::host::hermes::Profile;
use crate::model::GuardName;

/// Beyond this size the file is set aside, replacing the one set aside before.
const SIZE_LIMIT: u64 = 256 * 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub at: Time,
    pub guard: GuardName,
    pub cause: String,
}

fn path(profile: &Profile) -> PathBuf {
    profile.guards_dir().join("failures.log")
}

/// Notes a failure for `doctor` and the digest, and on stderr for Hermes' log. Nothing can be done if that fails too.
pub fn record(profile: &Profile, guard: GuardName, cause: &str) {
    let failure = Failure { at: Time::now(), guard, cause: text::excerpt(cause, 400) };
    let _ = writeln!(std::io::stderr(), "{guard}: {}", failure.cause);
    let _ = append(profile, &failure);
}

fn append(profile: &Profile, failure: &Failure) -> Result<()> {
    let path = path(profile);
    files::create_private_dir(&profile.guards_dir())?;
    if fs::metadata(&path).is_ok_and(|log| log.len() > SIZE_LIMIT) {
        fs::rename(&path, files::with_suffix(&path, ".old"))?;
    }
    let line = serde_json::to_string(failure)? + "\n";
    Ok(OpenOptions::new().append(true).create(true).mode(0o600).open(path)?.write_all(line.as_bytes())?)
}

/// The failures since a time, oldest first.
pub fn since(profile: &Profile, since: Time) -> Vec<Failure> {
    let path = path(profile);
    let log: String = [files::with_suffix(&path, ".old"), path].iter().flat_map(fs::read_to_string).collect();
    log.lines()
        .filter_map(|line| serde_json::from_str::<Failure>(line).ok())
        .filter(|found| found.at >= since)
        .collect()
}
