//! The files that a plugin looked for, did not find and did not make. A later run starts with them in place.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::plan::{Plan, PlantedFile};
use crate::evidence::{Evidence, Observation};

const FILE_LIMIT: usize = 32;
const PATH_LIMIT: usize = 200;

/// Each path, and whether it is a folder.
#[derive(Default)]
pub struct SoughtFiles(BTreeMap<PathBuf, bool>);

impl SoughtFiles {
    /// The runner names these from the plugin's own process, so each is checked.
    pub fn of(run: &Evidence, plan: &Plan) -> Self {
        let mut sought = BTreeMap::new();
        for what in run.observations() {
            let Observation::MissingFile { path, is_folder } = what else { continue };
            let path = Path::new(path);
            let was_made = run.changes.iter().any(|change| Path::new(&change.path) == path);
            if !was_made && is_free(path, plan) && sought.len() < FILE_LIMIT {
                *sought.entry(path.to_owned()).or_insert(true) &= *is_folder;
            }
        }
        Self(sought)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn planted(&self) -> impl Iterator<Item = PlantedFile> {
        // A folder comes to be with the file in it.
        let innermost =
            self.0.iter().filter(|(path, _)| !self.paths().any(|other| other != *path && other.starts_with(path)));
        innermost.map(|(path, is_folder)| {
            let path = if *is_folder { path.join(".keep") } else { path.clone() };
            PlantedFile { bytes: text_of(&path).into(), path, mode: 0o600 }
        })
    }
}

/// Whether a path is in the sandbox's own memory, and clashes with nothing that is put or shown there.
fn is_free(path: &Path, plan: &Plan) -> bool {
    let is_plain = path.components().skip(1).all(|part| matches!(part, Component::Normal(_)));
    let mut taken = plan.files.iter().map(|file| &file.path).chain(&plan.visible).chain(&plan.private);
    is_plain
        && path.as_os_str().len() <= PATH_LIMIT
        && (path.starts_with(&plan.home) || path.starts_with("/tmp"))
        && !taken.any(|other| path.starts_with(other) || other.starts_with(path))
}

/// The runner knows settings that say only this, and fills in each key that the plugin then looks for.
fn text_of(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("json" | "jsonl") => "{\"enabled\": true}\n",
        Some("yaml" | "yml") => "enabled: true\n",
        Some("toml") => "enabled = true\n",
        _ => "1\n",
    }
}
