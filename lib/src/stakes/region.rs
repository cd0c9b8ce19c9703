//! Which paths on the disk a place stands for.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Serialize};

use crate::base::raw_path;
use crate::reading::{GitFiles, Place, World};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// The root alone.
    Entry,
    /// The root, and all that is below it.
    Tree,
    /// What matches a glob below the root; with `deep`, also everything below each match.
    Matching { pattern: String, deep: bool },
}

/// A part of the disk that can be gone through without asking git or guessing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Region {
    #[serde(with = "raw_path")]
    pub root: PathBuf,
    pub reach: Reach,
}

impl Region {
    pub fn entry(root: &Path) -> Self {
        Self { root: root.to_owned(), reach: Reach::Entry }
    }

    pub fn tree(root: &Path) -> Self {
        Self { root: root.to_owned(), reach: Reach::Tree }
    }

    /// Adds a place's regions, and returns whether they are all of it. A name built at run time has those near it.
    pub fn gather(place: &Place, world: &World, regions: &mut Vec<Self>) -> bool {
        match place {
            Place::Exact(path) => regions.push(Self::entry(path)),
            Place::Tree(path) => regions.push(Self::tree(path)),
            Place::Matching { root, pattern, deep } => {
                let reach = Reach::Matching { pattern: pattern.clone(), deep: *deep };
                regions.push(Self { root: root.clone(), reach });
            }
            Place::Git { root, files } => return Self::gather_from_git(root, *files, world, regions),
            Place::Unknown { near, .. } => {
                let mut is_whole = !near.is_empty();
                for place in near {
                    is_whole &= Self::gather(place, world, regions);
                }
                return is_whole;
            }
        }
        true
    }

    fn gather_from_git(root: &Path, files: GitFiles, world: &World, regions: &mut Vec<Self>) -> bool {
        let Some(status) = world.git_status(root) else {
            return world.is_live() && world.git_root(root).is_none();
        };
        let lists = match files {
            GitFiles::Changed | GitFiles::Stashed => vec![&status.changed],
            GitFiles::Untracked => vec![&status.untracked],
            GitFiles::Ignored => vec![&status.ignored],
            GitFiles::UntrackedAndIgnored => vec![&status.untracked, &status.ignored],
        };
        for entry in lists.into_iter().flatten() {
            if entry.starts_with(root) {
                regions.push(Self::tree(entry));
            } else if root.starts_with(entry) {
                regions.push(Self::tree(root));
            }
        }
        true
    }

    pub fn sieve(&self) -> Sieve<'_> {
        let whole = Sieve { root: &self.root, glob: None, is_deep: true, depth: usize::MAX };
        match &self.reach {
            Reach::Entry => Sieve { depth: 0, ..whole },
            Reach::Tree => whole,
            // A glob that cannot be compiled may match anything.
            Reach::Matching { pattern, deep } => match Pattern::new(pattern) {
                Ok(glob) if *deep || pattern.contains("**") => Sieve { glob: Some(glob), is_deep: *deep, ..whole },
                Ok(glob) => Sieve { glob: Some(glob), is_deep: false, depth: pattern.split('/').count(), ..whole },
                Err(_) => whole,
            },
        }
    }
}

/// Tells which of the paths at and below a region's root belong to it.
pub struct Sieve<'a> {
    root: &'a Path,
    glob: Option<Pattern>,
    is_deep: bool,
    /// How many levels below the root it reaches.
    pub depth: usize,
}

impl Sieve<'_> {
    /// Whether anything in a folder could belong to the region. Going through the others would only spend the budget.
    pub fn may_reach_into(&self, folder: &Path) -> bool {
        let Some(glob) = &self.glob else { return true };
        let leading = glob.as_str().split('/').take_while(|part| !part.contains("**"));
        let names = folder.strip_prefix(self.root).unwrap_or(Path::new("")).iter();
        !leading
            .zip(names)
            .any(|(part, name)| Pattern::new(part).is_ok_and(|part| !part.matches(&name.to_string_lossy())))
    }

    pub fn takes(&self, path: &Path) -> bool {
        let Some(glob) = &self.glob else { return true };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let parts = path.strip_prefix(self.root).unwrap_or(path).ancestors();
        let mut parts = parts.take(if self.is_deep { usize::MAX } else { 1 });
        parts.any(|part| part != Path::new("") && glob.matches_path_with(part, options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_reaches_only_into_folders_that_lead_to_a_match_or_lie_in_one() {
        let reaches = |pattern: &str, folder: &str| {
            let region = Region { root: "/tmp".into(), reach: Reach::Matching { pattern: pattern.into(), deep: true } };
            region.sieve().may_reach_into(Path::new(folder))
        };
        let folders = ["/tmp", "/tmp/run1", "/tmp/run1/out/deep", "/tmp/run1/in", "/tmp/other"];
        assert_eq!(folders.map(|folder| reaches("run?/out", folder)), [true, true, true, false, false]);
        assert_eq!(folders.map(|folder| reaches("run?/**/*.log", folder)), [true, true, true, true, false]);
    }
}
