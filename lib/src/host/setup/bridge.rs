//! The files of the bridge: the one small Python plugin that does what a shell hook cannot.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::entries::Entry;
use crate::catalog::GuardName;
use crate::host::Profile;
use crate::host::home::BRIDGE;

const SOURCE: &str = include_str!("bridge.py");

/// The bridge's files with their text for these guards, or with none if it is not wanted.
pub(super) fn files(
    profile: &Profile,
    guards: Option<&BTreeMap<GuardName, Vec<Entry>>>,
) -> Vec<(PathBuf, Option<String>)> {
    let manifest = format!(
        "name: {BRIDGE}\nversion: {}\ndescription: Slash commands and model tools for Hermes Guards. Written by their setup.\n",
        env!("CARGO_PKG_VERSION"),
    );
    let listing = guards.map(|guards| {
        let describe = |(guard, entries): (&GuardName, &Vec<Entry>)| {
            let commands: BTreeSet<&String> = entries.iter().map(|entry| &entry.command).collect();
            json!({ "name": guard, "binary": entries.first().and_then(Entry::program), "commands": commands })
        };
        format!("{:#}\n", guards.iter().map(describe).collect::<Value>())
    });
    let folder = profile.bridge_dir();
    vec![
        (folder.join("guards.json"), listing),
        (folder.join("__init__.py"), guards.map(|_| SOURCE.to_owned())),
        (folder.join("plugin.yaml"), guards.map(|_| manifest)),
    ]
}

/// Removes the folder of a bridge that has been taken out.
pub(super) fn tidy(profile: &Profile) {
    let folder = profile.bridge_dir();
    if !folder.join("__init__.py").exists() {
        let _ = fs::remove_dir_all(folder.join("__pycache__"));
        let _ = fs::remove_dir(folder);
    }
}

/// Whether the installed bridge is this release's, and serves this guard.
pub fn is_current(profile: &Profile, guard: GuardName) -> bool {
    let read = |name: &str| fs::read_to_string(profile.bridge_dir().join(name)).unwrap_or_default();
    let listing: Vec<Value> = serde_json::from_str(&read("guards.json")).unwrap_or_default();
    read("__init__.py") == SOURCE && listing.iter().any(|listed| listed["name"] == guard.as_str())
}
