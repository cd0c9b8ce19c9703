//! The files of the bridge: the one small Python plugin that does what a shell hook cannot.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::entries::Entry;
use crate::base::{files, sha256};
use crate::host::hermes::tools::names;
use crate::host::hermes::{BRIDGE, Profile};
use crate::model::{GuardName, Program};

const SOURCE: &str = include_str!("bridge.py");

/// The SHA-256 of the bridge of version 0.1.0. Later ones have theirs in their manifest. They all still work.
const FIRST_RELEASED: &str = "75088188447713cb876e25e5481704074c0bbdd2428cf349f72839d9bec1f2d6";

/// Those that `register` asks for.
const HOOKS: [&str; 3] = ["pre_gateway_dispatch", "transform_llm_output", "transform_tool_result"];

/// A binary that the bridge calls, as `guards.json` has it.
#[derive(Serialize, Deserialize)]
struct Listed {
    name: String,
    binary: PathBuf,
    /// The commands of its hook entries, if it has any of its own.
    commands: BTreeSet<String>,
}

/// The binary that the installed bridge calls for a program, if it is still there.
fn listed_binary(profile: &Profile, program: Program) -> Option<PathBuf> {
    let listing: Vec<Listed> =
        serde_json::from_slice(&fs::read(profile.bridge_dir().join("guards.json")).ok()?).ok()?;
    let listed = listing.into_iter().find(|listed| listed.name == program.as_str())?;
    Some(listed.binary).filter(|binary| files::can_run(binary))
}

/// The programs with hook entries, and those that are reached through the shared one or offer it.
fn listing(
    profile: &Profile,
    in_place: &BTreeMap<Program, Vec<Entry>>,
    shared: &[GuardName],
    binaries: &BTreeMap<Program, PathBuf>,
) -> Vec<Listed> {
    let list = |program: Program| {
        let entries = in_place.get(&program).map_or(&[][..], Vec::as_slice);
        let binary = match (entries.first(), program) {
            (Some(entry), _) => entry.binary()?,
            (None, Program::Guard(guard)) if !shared.contains(&guard) => return None,
            (None, _) => binaries.get(&program).cloned().or_else(|| listed_binary(profile, program))?,
        };
        let commands = entries.iter().map(|entry| entry.command.clone()).collect();
        Some(Listed { name: program.to_string(), binary, commands })
    };
    Program::all().filter_map(list).collect()
}

/// `hermes plugins validate` refuses a plugin that registers what it has not declared.
fn manifest(listing: &[Listed]) -> String {
    let is_offered = |tool: &&str| listing.iter().any(|listed| tool.starts_with(&format!("{}_", listed.name)));
    let tools: Vec<&str> = names::OF_GUARDS.split_whitespace().filter(is_offered).collect();
    format!(
        "name: {BRIDGE}\nversion: {}\ndescription: Slash commands and model tools for Hermes Guards. Written by their setup.\n\
         provides_tools: [{}]\nprovides_hooks: [{}]\n# SHA-256 of __init__.py: {}\n",
        env!("CARGO_PKG_VERSION"),
        tools.join(", "),
        HOOKS.join(", "),
        sha256::of(SOURCE),
    )
}

/// The bridge's files with their text for these entries, or with none if it is not wanted.
pub(crate) fn files(
    profile: &Profile,
    in_place: Option<&BTreeMap<Program, Vec<Entry>>>,
    shared: &[GuardName],
    binaries: &BTreeMap<Program, PathBuf>,
) -> Vec<(PathBuf, Option<String>)> {
    let listing = in_place.map(|in_place| listing(profile, in_place, shared, binaries));
    let folder = profile.bridge_dir();
    vec![
        (folder.join("guards.json"), listing.as_ref().map(|listing| format!("{:#}\n", json!(listing)))),
        (folder.join("__init__.py"), in_place.map(|_| SOURCE.to_owned())),
        (folder.join("plugin.yaml"), listing.as_deref().map(manifest)),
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
    /// It has been changed, or reaches no binary of this guard.
    Unfit,
}

pub fn age(profile: &Profile, guard: GuardName) -> Age {
    let read = |name: &str| fs::read_to_string(profile.bridge_dir().join(name)).unwrap_or_default();
    let source = read("__init__.py");
    let digest = sha256::of(&source);
    if listed_binary(profile, Program::Guard(guard)).is_none() {
        Age::Unfit
    } else if source == SOURCE {
        Age::Current
    } else if digest == FIRST_RELEASED || read("plugin.yaml").contains(&digest) {
        Age::Earlier
    } else {
        Age::Unfit
    }
}
