//! Which guards the owner has switched off in a profile's shared hook entry.
//!
//! The file lists those that are off, so that without it, or with a damaged one, every guard is on.

use std::path::PathBuf;

use super::Profile;
use crate::model::GuardName;

pub(crate) fn path(profile: &Profile) -> PathBuf {
    profile.guards_dir().join("switched-off")
}

pub(crate) fn switched_off(profile: &Profile) -> Vec<GuardName> {
    std::fs::read_to_string(path(profile)).unwrap_or_default().lines().filter_map(GuardName::parse).collect()
}

/// The file's text when these guards are on. With all of them, or no shared entry, there is no file.
pub(crate) fn text(on: &[GuardName]) -> Option<String> {
    let off: String =
        GuardName::ALL.iter().filter(|guard| !on.contains(guard)).map(|guard| format!("{guard}\n")).collect();
    (!on.is_empty() && !off.is_empty()).then_some(off)
}
