//! Looking at the disk: which paths a call's targets stand for, and how each could be kept. Nothing is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::change::{Area, Change, Destination, Entry, Kept, WhyNot};
use super::node::{Disk, Node, NodeKind};
use super::targets::{Spot, Targets, Touch};
use super::{database, git};
use crate::reading::{Disposable, Workplace, Zone};
use crate::stakes::region::{Reach, Region, Sieve};

/// The most paths of one call.
pub(super) const MOST_PATHS: usize = 20_000;

/// A step that could not be followed often only reads what it names, so little is spent on that.
const MOST_NAMED_PATHS: usize = 200;
const GUESSES_IN_FULL: usize = 5;
const MOST_NAMED_BYTES: u64 = 16_000_000;

/// How many entries of folders are looked at for each path that may be taken. A glob passes most of them by.
const LOOKS_PER_PATH: usize = 10;

/// What would be kept of a call.
pub struct Plan {
    pub(super) change: Change,
    /// One for each of the change's entries.
    pub(super) touches: Vec<Touch>,
    /// A part of the call was not read, or runs where this disk does not show all.
    is_in_doubt: bool,
}

/// A path that a walk came upon.
pub(super) struct Found {
    pub path: PathBuf,
    pub node: Node,
    /// Why the walk did not go into it.
    pub skipped: Option<WhyNot>,
}

impl Plan {
    /// Nothing in the `private` zones is kept.
    pub fn new(targets: Targets, workplace: &Workplace<'_>, private: &[Zone]) -> Self {
        let Targets { spots, pointers, acts, gaps, has_unnamed, is_in_doubt, .. } = targets;
        let change = Change { pointers, acts, gaps, has_unnamed, ..Change::default() };
        let mut plan = Self { change, touches: Vec::new(), is_in_doubt };
        let (mut disk, mut paths) = (Disk::default(), Paths::new());
        // Guesses come last, so that they do not use up the paths.
        let (guesses, known): (Vec<&Spot>, Vec<&Spot>) = spots.iter().partition(|spot| spot.touch == Touch::Named);
        for spot in known {
            plan.add(spot, workplace, &mut disk, &mut paths);
        }
        let most_paths = paths.len() + MOST_NAMED_PATHS * GUESSES_IN_FULL;
        for spot in guesses {
            if paths.len() < most_paths || spot.is_needed {
                plan.add(spot, workplace, &mut disk, &mut paths);
            }
        }
        for (mut entry, touch) in paths.into_values() {
            let is_private = || private.iter().any(|zone| zone.contains(&entry.path, workplace.world));
            let has_content = entry.before.as_ref().is_some_and(Node::is_file);
            if entry.before.as_ref().is_some_and(|node| node.kind == NodeKind::Special) {
                entry.kept = Kept::No(WhyNot::Special);
            } else if touch == Touch::Renamed && entry.before.is_some() {
                entry.kept = Kept::Elsewhere;
            } else if has_content && touch == Touch::Shredded {
                entry.kept = Kept::No(WhyNot::Shredded);
            } else if has_content && is_private() {
                entry.kept = Kept::No(WhyNot::Private);
            }
            plan.change.entries.push(entry);
            plan.touches.push(touch);
        }
        plan
    }

    fn add(&mut self, spot: &Spot, workplace: &Workplace<'_>, disk: &mut Disk, paths: &mut Paths) {
        let (root, is_guess) = (&spot.region.root, spot.touch == Touch::Named);
        let top = disk.at(root);
        let limit = if is_guess { MOST_NAMED_PATHS } else { MOST_PATHS }.min(MOST_PATHS.saturating_sub(paths.len()));
        let area = Area { region: spot.region.clone(), is_guess };
        let (found, is_whole) = walk(&area, top.clone(), limit, workplace);
        if is_guess && (!is_whole || found.iter().map(|found| found.node.bytes()).sum::<u64>() > MOST_NAMED_BYTES) {
            if spot.is_needed {
                self.change.lacks("it may replace files in a folder that is too large to keep whole");
            }
            return;
        }
        if !is_whole {
            self.change.lacks(&format!("it reaches over {MOST_PATHS} files, or a folder that cannot be listed"));
        }
        let is_skipped = found.first().is_some_and(|first| first.path == *root && first.skipped.is_some());
        if spot.may_create && is_whole && !is_skipped && spot.region.reach != Reach::Entry {
            self.change.watched.push(area);
        }
        if top.is_none() && spot.may_create {
            for missing in root.ancestors() {
                if disk.at(missing).is_some() {
                    break;
                }
                note(paths, spot, missing, None);
            }
        }
        for Found { path, node, skipped } in found {
            let entry = match database::owner_of(&path) {
                Some(database) => {
                    let as_a_whole = Spot::new(Region::entry(&database), spot.touch.max(Touch::Written));
                    note(paths, &as_a_whole, &database, disk.at(&database))
                }
                None => note(paths, spot, &path, Some(node)),
            };
            entry.kept = skipped.map_or(entry.kept, Kept::No);
        }
    }

    /// Whether nothing would be recorded.
    pub fn is_empty(&self) -> bool {
        self.change.is_empty() && self.change.watched.is_empty()
    }

    /// Whether every file that the call is known to change is in it, with no reason yet not to keep it.
    pub fn is_whole(&self) -> bool {
        let mut known = self.change.entries.iter().zip(&self.touches).filter(|(_, touch)| **touch != Touch::Named);
        !self.is_in_doubt
            && !self.change.has_unnamed
            && !self.change.is_partial
            && !known.any(|(entry, _)| entry.is_lost())
    }
}

type Paths = BTreeMap<PathBuf, (Entry, Touch)>;

fn note<'p>(paths: &'p mut Paths, spot: &Spot, path: &Path, node: Option<Node>) -> &'p mut Entry {
    let (entry, touch) =
        paths.entry(path.to_owned()).or_insert_with(|| (Entry::new(path.to_owned(), node), spot.touch));
    // What is sure to go, and may be written to first, is more than a guess.
    let is_mixed = spot.touch != *touch && spot.touch.max(*touch) == Touch::Named;
    *touch = if is_mixed { Touch::Written } else { spot.touch.max(*touch) };
    entry.is_discarded |= spot.is_discard;
    if entry.before.is_some() && entry.destination.is_none() {
        entry.destination = spot.destination.clone().map(Destination);
    }
    entry
}

/// What is in an area, whose root is `top`, and whether that is all. It follows no link, and enters no other mount.
pub(super) fn walk(area: &Area, top: Option<Node>, limit: usize, workplace: &Workplace<'_>) -> (Vec<Found>, bool) {
    let Some(top) = top else { return (Vec::new(), true) };
    let (region, looks_left) = (&area.region, limit * LOOKS_PER_PATH);
    let mut walk = Walk {
        sieve: region.sieve(),
        is_guess: area.is_guess,
        workplace,
        device: top.identity.0,
        found: Vec::new(),
        limit,
        looks_left,
    };
    let is_whole = walk.visit(region.root.clone(), top, 0);
    (walk.found, is_whole)
}

struct Walk<'a> {
    sieve: Sieve<'a>,
    is_guess: bool,
    workplace: &'a Workplace<'a>,
    device: u64,
    found: Vec<Found>,
    limit: usize,
    looks_left: usize,
}

impl Walk<'_> {
    fn visit(&mut self, path: PathBuf, node: Node, depth: usize) -> bool {
        let may_enter = node.is_folder() && depth < self.sieve.depth;
        let skipped = match may_enter {
            true if is_made_again(&path, self.is_guess, self.workplace) => Some(WhyNot::Disposable),
            true if node.identity.0 != self.device => Some(WhyNot::OtherMount),
            _ => None,
        };
        if self.sieve.takes(&path) {
            if self.found.len() >= self.limit {
                return false;
            }
            self.found.push(Found { path: path.clone(), node, skipped });
        }
        if !may_enter || skipped.is_some() {
            return true;
        }
        let Ok(children) = fs::read_dir(&path) else { return false };
        let mut is_whole = true;
        for child in children {
            let Ok(child) = child else { return false };
            if self.looks_left == 0 {
                return false;
            }
            self.looks_left -= 1;
            let path = child.path();
            let is_wanted = match child.file_type() {
                Ok(kind) if kind.is_dir() => !(self.is_guess && child.file_name().as_encoded_bytes().starts_with(b".")),
                _ => self.sieve.takes(&path),
            };
            if let Some(node) = is_wanted.then(|| Node::at(&path)).flatten() {
                is_whole &= self.visit(path, node, depth + 1);
            }
        }
        is_whole
    }
}

/// Whether a tool makes a folder again. People also call theirs `build` or `target`, so that is enough only in a
/// repository that tracks nothing in it. A guess is not worth asking git.
fn is_made_again(folder: &Path, is_guess: bool, workplace: &Workplace<'_>) -> bool {
    if folder.iter().any(|part| part == ".git") {
        return false;
    }
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    let is_telling = name.starts_with(b".") || name.contains(&b'_');
    match workplace.disposable(folder) {
        Some(Disposable::Cache) => true,
        Some(Disposable::Output) if is_telling => true,
        Some(Disposable::Output) if workplace.world.git_root(folder).is_some() => {
            is_guess || !git::tracks_files_in(folder)
        }
        _ => workplace.is_marked_as_cache(folder),
    }
}
