//! How many files a place stands for, and which of them nothing could bring back.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::region::{Reach, Region};
use crate::reading::{Kind, Likelihood, Place, Workplace, workplace};

/// Whether the session itself made a file.
pub type IsOwn<'a> = &'a dyn Fn(&Path) -> bool;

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

impl Worth {
    pub fn is_irreplaceable(self) -> bool {
        matches!(self, Self::Changed | Self::Unique)
    }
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

struct Repository {
    changed: HashSet<PathBuf>,
    untracked: HashSet<PathBuf>,
    ignored: HashSet<PathBuf>,
}

/// A look at one place.
pub struct Survey<'a> {
    workplace: &'a Workplace<'a>,
    place: &'a Place,
    repositories: BTreeMap<PathBuf, Option<Repository>>,
}

impl<'a> Survey<'a> {
    pub fn of(workplace: &'a Workplace<'a>, place: &'a Place) -> Self {
        Self { workplace, place, repositories: BTreeMap::new() }
    }

    fn repository(&mut self, path: &Path) -> Option<(PathBuf, &Repository)> {
        let world = self.workplace.world;
        // A file has no `.git` below it, and asking would cost a look at the disk for each one.
        let root = world.git_root(path.parent()?).filter(|root| !path.starts_with(root.join(".git")))?;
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

    pub fn worth(&mut self, file: &Path, is_own: IsOwn<'_>) -> Worth {
        let (workplace, place) = (self.workplace, self.place);
        if workplace.disposable(file).is_some() {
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
        if workplace.is_scratch(file) || workplace.world.kind(file) == Kind::Link || is_own(file) {
            Worth::Disposable
        } else {
            Worth::Unique
        }
    }

    /// The place's files, and whether those are all of them. Without `thorough`, disposable folders are passed over.
    pub fn files(&self, thorough: bool) -> (Vec<PathBuf>, bool) {
        let (mut regions, mut found) = (Vec::new(), Vec::new());
        let is_known = Region::gather(self.place, self.workplace.world, &mut regions);
        let is_seen = regions.iter().all(|region| self.gather(region, thorough, &mut found));
        (found, is_known && is_seen)
    }

    fn gather(&self, region: &Region, thorough: bool, found: &mut Vec<PathBuf>) -> bool {
        if matches!(region.reach, Reach::Matching { .. }) {
            return self.walk(region, thorough, found);
        }
        match self.workplace.world.kind(&region.root) {
            Kind::Directory if region.reach == Reach::Tree => self.walk(region, thorough, found),
            Kind::File | Kind::Link => {
                found.push(region.root.clone());
                true
            }
            kind => kind != Kind::Unknown,
        }
    }

    fn walk(&self, region: &Region, thorough: bool, found: &mut Vec<PathBuf>) -> bool {
        let (workplace, sieve) = (self.workplace, region.sieve());
        let is_passed_over = |folder: &Path| {
            !thorough && (workplace.disposable(folder).is_some() || workplace.is_marked_as_cache(folder))
        };
        if is_passed_over(&region.root) {
            return true;
        }
        let deepest = region.root.iter().count().saturating_add(sieve.depth);
        let is_cut_short = workplace.world.walk(&region.root, |path, kind| {
            if kind != Kind::Directory && sieve.takes(path) {
                found.push(path.to_owned());
            }
            let is_in_reach = kind == Kind::Directory && path.iter().count() < deepest && sieve.may_reach_into(path);
            ControlFlow::Continue(is_in_reach && !is_passed_over(path))
        });
        is_cut_short == Likelihood::No
    }

    /// Counts the place. With `destroys`, it also asks what could be brought back.
    pub fn extent(mut self, destroys: bool, is_own: IsOwn<'_>) -> Extent {
        const EXAMPLES: usize = 5;
        let (files, is_whole) = self.files(true);
        let mut extent = Extent { files: files.len() as u64, is_partial: !is_whole, ..Extent::default() };
        for file in files {
            let metadata = self.workplace.world.metadata(&file);
            extent.is_partial |= metadata.is_none();
            extent.bytes += metadata.map_or(0, |metadata| metadata.len());
            if destroys && self.worth(&file, is_own).is_irreplaceable() {
                extent.unrestorable += 1;
                extent.examples.extend((extent.examples.len() < EXAMPLES).then_some(file));
            }
        }
        extent
    }
}
