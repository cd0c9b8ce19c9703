//! The files of the bridge: the one small Python plugin that does what a shell hook cannot.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::entries::Entry;
use crate::base::{files, sha256};
use crate::host::hermes::{BRIDGE, Profile};
use crate::model::{GuardName, Program};

const SOURCE: &str = include_str!("bridge.py");

/// The SHA-256 of each bridge that a release has installed. They all still work.
const RELEASED: &[&str] = &["75088188447713cb876e25e5481704074c0bbdd2428cf349f72839d9bec1f2d6"];

/// A binary that the bridge calls, as `guards.json` has it.
#[derive(Serialize)]
struct Listed {
    name: &'static str,
    binary: PathBuf,
    /// The commands of its hook entries, if it has any of its own.
    commands: BTreeSet<String>,
}

/// The programs with hook entries, and those beside them that are reached through the shared one or offer it.
fn listing(in_place: &BTreeMap<Program, Vec<Entry>>, shared: &[GuardName]) -> Vec<Listed> {
    let binary_of = |program: &Program| in_place.get(program)?.first()?.binary();
    let neighbour = binary_of(&Program::FrontDoor).or_else(|| in_place.keys().find_map(binary_of));
    let is_wanted = |program: &Program| match program {
        Program::Guard(guard) => shared.contains(guard),
        Program::FrontDoor => true,
    };
    let list = |program: Program| {
        let beside =
            || Some(neighbour.as_ref()?.with_file_name(program.as_str())).filter(|path| files::is_executable(path));
        let binary = binary_of(&program).or_else(|| beside().filter(|_| is_wanted(&program)))?;
        let commands = in_place.get(&program).into_iter().flatten().map(|entry| entry.command.clone()).collect();
        Some(Listed { name: program.as_str(), binary, commands })
    };
    Program::all().filter_map(list).collect()
}

/// The bridge's files with their text for these entries, or with none if it is not wanted.
pub(crate) fn files(
    profile: &Profile,
    in_place: Option<&BTreeMap<Program, Vec<Entry>>>,
    shared: &[GuardName],
) -> Vec<(PathBuf, Option<String>)> {
    let manifest = format!(
        "name: {BRIDGE}\nversion: {}\ndescription: Slash commands and model tools for Hermes Guards. Written by their setup.\n",
        env!("CARGO_PKG_VERSION"),
    );
    let listing = in_place.map(|in_place| format!("{:#}\n", json!(listing(in_place, shared))));
    let folder = profile.bridge_dir();
    vec![
        (folder.join("guards.json"), listing),
        (folder.join("__init__.py"), in_place.map(|_| SOURCE.to_owned())),
        (folder.join("plugin.yaml"), in_place.map(|_| manifest)),
    ]
}

/// Removes the folder of a bridge that has been taken out.
pub(crate) fn tidy(profile: &Profile) {
    let folder = profile.bridge_dir();
    if !folder.join("__init__.py").exists() {
        let _ = fs::remove_dir_all(folder.join("__pycache__"));
        let _ = fs::remove_dir(folder);
    }
}

#[derive(PartialEq)]
pub enum Age {
    Current,
    /// An earlier release installed it.
    Earlier,
    /// It has been changed, or does not serve this guard.
    Unfit,
}

pub fn age(profile: &Profile, guard: GuardName) -> Age {
    let read = |name: &str| fs::read_to_string(profile.bridge_dir().join(name)).unwrap_or_default();
    let listing: Vec<Value> = serde_json::from_str(&read("guards.json")).unwrap_or_default();
    let source = read("__init__.py");
    if !listing.iter().any(|listed| listed["name"] == guard.as_str()) {
        Age::Unfit
    } else if source == SOURCE {
        Age::Current
    } else if RELEASED.contains(&sha256::of(&source).as_str()) {
        Age::Earlier
    } else {
        Age::Unfit
    }
}
