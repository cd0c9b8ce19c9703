//! How many files a place stands for, and which of them nothing could bring back.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use guards::reading::{GitFiles, Kind, Likelihood, Place, workplace};
use serde::Serialize;

use crate::marks::MarkKind;
use crate::scene::PolicyContext;

/// What losing a file would mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// Build output, a cache, a leftover, or the session's own scratch.
    Disposable,
    /// Git has this very content.
    Committed,
    /// Git has an older content only.
    Changed,
    /// There is no other copy.
    Unique,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Extent {
    pub files: u64,
    pub bytes: u64,
    /// The files that git could not restore, disposable ones aside.
    pub unrestorable: u64,
    /// The first few of those.
    pub examples: Vec<PathBuf>,
    /// The disk could not be asked about all of it, so the counts are lower bounds.
    pub is_partial: bool,
}

#[derive(Default)]
struct Repository {
    changed: HashSet<PathBuf>,
    untracked: HashSet<PathBuf>,
    ignored: HashSet<PathBuf>,
}

/// A look at one place.
pub struct Survey<'a> {
    scene: &'a PolicyContext<'a>,
    place: &'a Place,
    repositories: BTreeMap<PathBuf, Option<Repository>>,
}

impl<'a> Survey<'a> {
    pub fn of(scene: &'a PolicyContext<'a>, place: &'a Place) -> Self {
        Self { scene, place, repositories: BTreeMap::new() }
    }

    fn repository(&mut self, path: &Path) -> Option<(PathBuf, &Repository)> {
        let world = self.scene.world;
        let root = world.git_root(path).filter(|root| !path.starts_with(root.join(".git")))?;
        let known = self.repositories.entry(root.clone()).or_insert_with(|| {
            let set = |paths: &[PathBuf]| paths.iter().cloned().collect();
            let status = world.git_status(&root)?;
            Some(Repository {
                changed: set(&status.changed),
                untracked: set(&status.untracked),
                ignored: set(&status.ignored),
            })
        });
        Some((root, known.as_ref()?))
    }

    fn is_own(&self, file: &Path) -> bool {
        self.scene.mark_on(MarkKind::Made, file).is_some()
            || file.ancestors().any(|folder| self.scene.mark_on(MarkKind::MadeWhole, folder).is_some())
    }

    pub fn worth(&mut self, file: &Path) -> Worth {
        let (scene, place) = (self.scene, self.place);
        if scene.is_disposable(file) {
            return Worth::Disposable;
        }
        if let Some((root, repository)) = self.repository(file) {
            let listed = |set: &HashSet<PathBuf>| file.ancestors().find(|part| set.contains(*part));
            let goes_too = matches!(place, Place::Tree(top) if root.starts_with(top));
            match (listed(&repository.changed), listed(&repository.untracked), listed(&repository.ignored)) {
                (Some(_), ..) => return Worth::Changed,
                (.., Some(folder)) if workplace::is_ignored_output(folder) => return Worth::Disposable,
                (None, None, None) if !goes_too => return Worth::Committed,
                _ => {}
            }
        }
        let is_hollow = || scene.world.kind(file) == Kind::Link;
        if scene.workplace.is_scratch(file) || is_hollow() || self.is_own(file) {
            Worth::Disposable
        } else {
            Worth::Unique
        }
    }

    /// The place's files, and whether those are all of them. Without `thorough`, disposable folders are passed over.
    pub fn files(&self, thorough: bool) -> (Vec<PathBuf>, bool) {
        let mut found = Vec::new();
        let is_whole = self.gather(self.place, thorough, &mut found);
        (found, is_whole)
    }

    fn gather(&self, place: &Place, thorough: bool, found: &mut Vec<PathBuf>) -> bool {
        let world = self.scene.world;
        match place {
            Place::Exact(path) | Place::Tree(path) => match world.kind(path) {
                Kind::Directory if matches!(place, Place::Tree(_)) => {
                    self.walk(path, usize::MAX, thorough, found, |_| true)
                }
                Kind::File | Kind::Link => {
                    found.push(path.clone());
                    true
                }
                kind => kind != Kind::Unknown,
            },
            Place::Matching { root, pattern, deep } => {
                let Ok(glob) = Pattern::new(pattern) else {
                    return self.walk(root, usize::MAX, thorough, found, |_| true);
                };
                let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
                let depth = if *deep || pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
                self.walk(root, depth, thorough, found, |path| {
                    let parts = path.strip_prefix(root).unwrap_or(path).ancestors();
                    let mut parts =
                        parts.take(if *deep { usize::MAX } else { 1 }).filter(|part| part != &Path::new(""));
                    parts.any(|part| glob.matches_path_with(part, options))
                })
            }
            Place::Git { root, files } => {
                let Some(status) = world.git_status(root) else {
                    return world.is_live() && world.git_root(root).is_none();
                };
                let lists = match files {
                    GitFiles::Changed | GitFiles::Stashed => vec![&status.changed],
                    GitFiles::Untracked => vec![&status.untracked],
                    GitFiles::Ignored => vec![&status.ignored],
                    GitFiles::UntrackedAndIgnored => vec![&status.untracked, &status.ignored],
                };
                let shared = |entry: &PathBuf| match () {
                    () if entry.starts_with(root) => Some(entry.clone()),
                    () => root.starts_with(entry).then(|| root.clone()),
                };
                lists
                    .into_iter()
                    .flatten()
                    .filter_map(shared)
                    .all(|path| self.gather(&Place::Tree(path), thorough, found))
            }
            Place::Unknown { near, .. } => {
                !near.is_empty() && near.iter().all(|place| self.gather(place, thorough, found))
            }
        }
    }

    fn walk(
        &self,
        root: &Path,
        depth: usize,
        thorough: bool,
        found: &mut Vec<PathBuf>,
        takes: impl Fn(&Path) -> bool,
    ) -> bool {
        let world = self.scene.world;
        let is_passed_over = |folder: &Path| {
            !thorough && (self.scene.is_disposable(folder) || self.scene.workplace.is_marked_as_cache(folder))
        };
        let deepest = root.iter().count().saturating_add(depth);
        is_passed_over(root)
            || world.walk(root, |path, kind| {
                if kind != Kind::Directory && takes(path) {
                    found.push(path.to_owned());
                }
                ControlFlow::Continue(kind == Kind::Directory && path.iter().count() < deepest && !is_passed_over(path))
            }) == Likelihood::No
    }

    /// Counts the place. With `destroys`, it also asks what could be brought back.
    pub fn extent(mut self, destroys: bool) -> Extent {
        const EXAMPLES: usize = 5;
        let (files, is_whole) = self.files(true);
        let mut extent = Extent { files: files.len() as u64, is_partial: !is_whole, ..Extent::default() };
        for file in files {
            let metadata = self.scene.world.metadata(&file);
            extent.is_partial |= metadata.is_none();
            extent.bytes += metadata.map_or(0, |metadata| metadata.len());
            if destroys && matches!(self.worth(&file), Worth::Changed | Worth::Unique) {
                extent.unrestorable += 1;
                extent.examples.extend((extent.examples.len() < EXAMPLES).then_some(file));
            }
        }
        extent
    }
}
