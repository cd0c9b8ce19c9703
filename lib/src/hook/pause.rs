//! A guard's pause. It is a plain file, so that it works when a store is what broke.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::clock::Time;
use crate::base::files;
use crate::host::hermes::Profile;
use crate::model::GuardName;

#[derive(Serialize, Deserialize)]
struct Pause {
    from: Time,
    until: Time,
}

fn path(profile: &Profile, guard: GuardName) -> PathBuf {
    profile.guards_dir().join(format!("{guard}.pause"))
}

/// When the guard's pause ends, if it is paused. A clock set back ends a pause, and never lengthens one.
pub fn until(profile: &Profile, guard: GuardName, now: Time) -> Option<Time> {
    let pause: Pause = serde_json::from_slice(&files::read_limited(&path(profile, guard), 1024).ok()?).ok()?;
    (pause.from..pause.until).contains(&now).then_some(pause.until)
}

pub(crate) fn begin(profile: &Profile, guard: GuardName, from: Time, until: Time) -> Result<()> {
    files::write_atomic(&path(profile, guard), serde_json::to_vec(&Pause { from, until })?)
}

pub(crate) fn end(profile: &Profile, guard: GuardName) -> Result<()> {
    files::remove_if_present(&path(profile, guard))
}
