//! What undoing a change would take, and which parts of it must be refused. Nothing is written.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::change::{Change, Entry, FileChange, WhyNot};
use super::database;
use super::git::{Pointer, Repositories};
use super::node::{Disk, Node, alike};
use super::shelf::Shelf;

/// What stands against writing a path, if anything does.
type Rules<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// Which parts of a change are to be undone, and how firmly.
#[derive(Default)]
pub struct Choice<'a> {
    /// Only what is at or below these. If there are none, all of it.
    pub paths: &'a [PathBuf],
    /// Also what has changed since.
    pub force: bool,
    /// Only what was deleted, and only where this finds no objection.
    pub only_deleted: Option<Rules<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotKept(WhyNot),
    ChangedSince,
    /// Nobody saw the call end, so what is there may be someone's later work.
    MayHaveChangedSince,
    /// What is there now could not be kept in its turn.
    Irreplaceable(WhyNot),
    MovedOn,
    InTheWay,
    NotEmpty,
    InUse,
    /// It was created, and may hold what could not be brought back.
    MayBeLastCopy,
    ForOwner,
    /// A rule's objection, or the system's error.
    Other(String),
}

impl Refusal {
    pub fn yields_to_force(&self) -> bool {
        matches!(self, Self::ChangedSince | Self::MayHaveChangedSince | Self::Irreplaceable(_) | Self::MayBeLastCopy)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotKept(why) => write!(formatter, "it was not kept, since {why}"),
            Self::ChangedSince => formatter.write_str("it has changed since"),
            Self::MayHaveChangedSince => {
                formatter.write_str("the call's end was not seen, so it may hold someone's later edits")
            }
            Self::Irreplaceable(why) => write!(formatter, "what is there now cannot be kept, since {why}"),
            Self::MovedOn => formatter.write_str("it is no longer where it was moved to; undo the later change first"),
            Self::InTheWay => formatter.write_str("a folder on the way to it is now a file or a link"),
            Self::NotEmpty => formatter.write_str("the folder holds other files"),
            Self::InUse => formatter.write_str("a program has this database open; stop it first"),
            Self::MayBeLastCopy => formatter.write_str("it may hold what could not be brought back"),
            Self::ForOwner => formatter.write_str("the agent may restore only what it deleted"),
            Self::Other(cause) => formatter.write_str(cause),
        }
    }
}

/// One part of a change that is to be taken back.
pub struct Mend<'a, T> {
    pub part: &'a T,
    pub refusal: Option<Refusal>,
}

pub struct Reversal<'a> {
    pub change: &'a Change,
    /// In the order of their paths, without those that are back already.
    pub files: Vec<Mend<'a, Entry>>,
    pub pointers: Vec<Mend<'a, Pointer>>,
    pub(super) is_forced: bool,
    /// No part of the change was left out by choice.
    pub is_entire: bool,
}

impl<'a> Reversal<'a> {
    /// Afterwards `disk` shows what it would leave, for the preview of an earlier change.
    pub fn of(change: &'a Change, choice: &Choice<'_>, shelf: &Shelf, disk: &mut Disk) -> Self {
        let (files, pointers) = Default::default();
        let is_entire = choice.paths.is_empty() || change.pointers.is_empty();
        let mut reversal = Self { change, files, pointers, is_forced: choice.force, is_entire };
        let mut needed_folders = BTreeSet::new();
        let moved_onto: BTreeSet<&Path> = change.entries.iter().filter_map(Entry::moved_to).collect();
        for entry in change.entries.iter().filter(|entry| !entry.is_passed_over()) {
            let now = disk.at(&entry.path);
            if is_back(entry, now.as_ref(), disk) {
                continue;
            }
            if !choice.takes(entry, disk) {
                reversal.is_entire = false;
                continue;
            }
            // An interrupted undo may have moved a file away, and not yet put back the one that it had replaced.
            let is_vacated = now.is_none() && moved_onto.contains(entry.path.as_path());
            let is_stale = !choice.force && !is_vacated && has_changed(entry, now.as_ref(), disk);
            let is_doubtful =
                !choice.force && change.has_no_clear_end() && now.as_ref().is_some_and(|now| !now.is_folder());
            let refusal = (choice.objection(entry, now.as_ref()))
                .or_else(|| obstacle(entry, now.as_ref(), disk, &needed_folders))
                .or_else(|| shelf.is_spoiled(change.id, entry).then_some(Refusal::NotKept(WhyNot::Spoiled)))
                .or(is_stale.then_some(Refusal::ChangedSince))
                .or(is_doubtful.then_some(Refusal::MayHaveChangedSince));
            if refusal.is_none() && entry.before.as_ref().is_some_and(Node::is_folder) {
                needed_folders.insert(entry.path.as_path());
            }
            reversal.files.push(Mend { part: entry, refusal });
        }
        reversal.spare_last_copies();
        reversal.add_pointers(choice);
        reversal.imagine(disk);
        reversal
    }

    /// While something cannot come back, what the call made of it or moved it onto stays.
    pub(super) fn spare_last_copies(&mut self) {
        let stuck = || self.files.iter().filter(|mend| mend.refusal.is_some()).map(|mend| mend.part);
        let is_any_gone = stuck().any(|entry| entry.change() == FileChange::Deleted);
        let holders: BTreeSet<&Path> = stuck().filter_map(Entry::moved_to).collect();
        for mend in self.files.iter_mut().filter(|mend| mend.refusal.is_none() && !self.is_forced) {
            if holders.contains(mend.part.path.as_path()) || (is_any_gone && mend.part.before.is_none()) {
                mend.refusal = Some(Refusal::MayBeLastCopy);
            }
        }
    }

    fn add_pointers(&mut self, choice: &Choice<'_>) {
        let mut repositories = Repositories::default();
        for pointer in self.change.pointers.iter().filter(|_| choice.paths.is_empty()) {
            let refusal = match repositories.value_of(pointer) {
                Some(now) if now == pointer.before => continue,
                None => Some(Refusal::Other("its repository cannot be read".to_owned())),
                Some(_) if choice.only_deleted.is_some() => Some(Refusal::ForOwner),
                Some(now) => (now != pointer.after && !choice.force).then_some(Refusal::ChangedSince),
            };
            self.pointers.push(Mend { part: pointer, refusal });
        }
    }

    fn imagine(&self, disk: &mut Disk) {
        for entry in self.accepted() {
            if let Some(from) = entry.moved_to() {
                disk.imagine_move(from, &entry.path);
            }
        }
        for entry in self.accepted().filter(|entry| entry.moved_to().is_none()) {
            disk.imagine(&entry.path, entry.before.clone());
        }
    }

    pub(super) fn accepted(&self) -> impl Iterator<Item = &'a Entry> {
        self.files.iter().filter(|mend| mend.refusal.is_none()).map(|mend| mend.part)
    }

    pub fn refusals(&self) -> impl Iterator<Item = &Refusal> {
        let of_files = self.files.iter().filter_map(|mend| mend.refusal.as_ref());
        of_files.chain(self.pointers.iter().filter_map(|mend| mend.refusal.as_ref()))
    }

    pub fn has_work(&self) -> bool {
        self.refusals().count() < self.files.len() + self.pointers.len()
    }
}

impl Choice<'_> {
    /// A deleted folder above a chosen path comes back with it.
    fn takes(&self, entry: &Entry, disk: &mut Disk) -> bool {
        let is_chosen = |path: &Path| self.paths.iter().any(|chosen| path.starts_with(chosen));
        let is_above = entry.before.is_some() && self.paths.iter().any(|chosen| chosen.starts_with(&entry.path));
        self.paths.is_empty()
            || is_chosen(&entry.path)
            || entry.moved_to().is_some_and(is_chosen)
            || (is_above && disk.at(&entry.path).is_none())
    }

    fn objection(&self, entry: &Entry, now: Option<&Node>) -> Option<Refusal> {
        let rules = self.only_deleted?;
        if entry.change() != FileChange::Deleted || now.is_some() {
            return Some(Refusal::ForOwner);
        }
        rules(&entry.path).map(Refusal::Other)
    }
}

fn is_back(entry: &Entry, now: Option<&Node>, disk: &mut Disk) -> bool {
    match (&entry.before, now) {
        (Some(before), Some(now)) if before.is_folder() && now.is_folder() => match entry.moved_to() {
            Some(to) => disk.at(to).is_none(),
            None => before.looks_like(now),
        },
        // Only its bytes or its owner told that it had changed.
        (Some(before), Some(now)) if alike(Some(before), entry.after.as_ref()) && entry.moved_to().is_none() => {
            before.looks_like(now) && entry.after.as_ref().is_some_and(|after| after.touched != now.touched)
        }
        (before, now) => alike(before.as_ref(), now),
    }
}

/// What keeps an entry from coming back, with or without force.
fn obstacle(entry: &Entry, now: Option<&Node>, disk: &mut Disk, coming: &BTreeSet<&Path>) -> Option<Refusal> {
    if let Some(why) = entry.why_not_kept() {
        return Some(Refusal::NotKept(why));
    }
    if entry.moved_to().is_some_and(|to| disk.at(to).is_none()) {
        return Some(Refusal::MovedOn);
    }
    let Some(now) = now else {
        let mut above = entry.path.ancestors().skip(1).take_while(|folder| !coming.contains(folder));
        return above.find_map(|folder| disk.at(folder)).filter(|node| !node.is_folder()).map(|_| Refusal::InTheWay);
    };
    let is_database = || now.is_file() && database::is_one(&entry.path);
    (is_database() && database::is_in_use(&entry.path)).then_some(Refusal::InUse)
}

fn has_changed(entry: &Entry, now: Option<&Node>, disk: &mut Disk) -> bool {
    match entry.moved_to() {
        Some(to) => now.is_some() || !alike(disk.at(to).as_ref(), entry.after.as_ref()),
        // A folder that is there again holds nothing up, and an interrupted undo leaves such folders.
        None if entry.is_folder() && entry.after.is_none() && now.is_some_and(Node::is_folder) => false,
        None => !alike(now, entry.after.as_ref()),
    }
}
