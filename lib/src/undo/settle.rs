//! After a call: comparing the disk with what was kept, and dropping what did not change.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::change::{Change, ChangeId, Destination, Entry, Kept, Origin, WhyNot};
use super::database;
use super::git::Repositories;
use super::node::{Disk, Node, alike};
use super::plan::{self, MOST_PATHS};
use super::shelf::Shelf;
use crate::reading::Workplace;

impl Change {
    /// File times are coarse, so a file that was touched after this may have been touched during the call.
    fn fresh_since(&self) -> i64 {
        const COARSENESS_MS: i64 = 2000;
        (self.source.at.0 - COARSENESS_MS).saturating_mul(1_000_000)
    }
}

impl Shelf {
    /// Records what the call of this key did. One that goes on in the background stays open.
    pub fn settle(&self, key: &str, workplace: &Workplace<'_>) -> Result<()> {
        let Some(id) = self.take_running(key) else { return Ok(()) };
        match self.load(id)? {
            Some(change) if change.source.is_background => self.leave_news(&change, workplace),
            Some(change) if change.is_open => self.close(change, workplace).map(drop),
            Some(_) => Ok(()),
            // The hook was killed while it kept.
            None => self.erase(id),
        }
    }

    /// Settles the calls that were made from inside a session's code, now that the code has ended.
    pub fn settle_nested(&self, session: &str, workplace: &Workplace<'_>) -> Result<()> {
        for (link, id) in self.running() {
            let Some(change) = self.load(id)? else { continue };
            let source = &change.source;
            if source.is_nested && !source.is_background && source.session == session && fs::remove_file(link).is_ok() {
                self.close(change, workplace)?;
            }
        }
        Ok(())
    }

    /// `None` if it turns out to have changed nothing.
    pub(super) fn close(&self, mut change: Change, workplace: &Workplace<'_>) -> Result<Option<ChangeId>> {
        let copies = |change: &Change| -> BTreeSet<PathBuf> {
            change.entries.iter().filter_map(|entry| self.copy_of(change.id, entry)).collect()
        };
        let (counted, made) = (change.bytes(), copies(&change));
        self.compare(&mut change, workplace);
        if change.is_empty() {
            return self.withdraw(&change, counted).map(|()| None);
        }
        change.is_open = false;
        if change.source.origin == Origin::Call {
            self.leave_news(&change, workplace)?;
        }
        self.save(&change)?;
        for needless in made.difference(&copies(&change)) {
            let _ = fs::remove_file(needless);
        }
        self.adjust_tally(counted, change.bytes())?;
        self.follow_shredding(&change)?;
        Ok(Some(change.id))
    }

    /// A change as it stands now, with each copy checked. `None` if there is none, or it has changed nothing so far.
    pub fn look_at(&self, id: ChangeId, workplace: &Workplace<'_>) -> Result<Option<Change>> {
        let Some(mut change) = self.load(id)? else { return Ok(None) };
        if change.is_open {
            self.compare(&mut change, workplace);
        }
        for entry in &mut change.entries {
            // A file that was kept by a link leaves the store when it is put back.
            let is_back = || change.is_undone || alike(Node::at(&entry.path).as_ref(), entry.before.as_ref());
            if self.is_spoiled(id, entry) && !is_back() {
                entry.kept = Kept::No(WhyNot::Spoiled);
            }
        }
        Ok(Some(change).filter(|change| !change.is_empty()))
    }

    pub(super) fn is_spoiled(&self, id: ChangeId, entry: &Entry) -> bool {
        let (Some(copy), Some(before)) = (self.copy_of(id, entry), &entry.before) else { return false };
        match (Node::at(&copy), entry.kept) {
            (None, _) => true,
            (Some(copy), Kept::Linked(_)) => !copy.holds_the_same(before),
            (Some(copy), _) => before.log.is_none() && copy.size != before.size,
        }
    }

    /// Fills in how things stand now, and leaves out all that is as it was.
    fn compare(&self, change: &mut Change, workplace: &Workplace<'_>) {
        let mut disk = Disk::default();
        for entry in &mut change.entries {
            entry.after = disk.at(&entry.path);
        }
        // Files that appeared over a long or unknown time may be anybody's.
        if !change.is_end_unseen && !change.source.is_background {
            add_created(change, &mut disk, workplace);
        }
        change.watched.clear();
        let (id, fresh_since) = (change.id, change.fresh_since());
        change.entries.retain(|entry| !self.is_unchanged(id, entry, fresh_since));
        if change.entries.iter().any(Entry::is_changed_under_other_names) {
            change.lacks("a file that it changed has other names (hard links), and undo restores only this one");
        }
        self.pair_moves(change);
        let mut repositories = Repositories::default();
        change.pointers.retain_mut(|pointer| {
            pointer.after = repositories.value_of(pointer).unwrap_or(pointer.before.clone());
            pointer.after != pointer.before
        });
    }

    fn is_unchanged(&self, id: ChangeId, entry: &Entry, fresh_since: i64) -> bool {
        let (Some(before), Some(after)) = (&entry.before, &entry.after) else {
            return alike(entry.before.as_ref(), entry.after.as_ref());
        };
        if !before.looks_like(after) || before.owner != after.owner {
            return false;
        }
        let is_sure = before.touched == after.touched && before.touched < fresh_since;
        match self.copy_of(id, entry) {
            Some(copy) if matches!(entry.kept, Kept::Copied(_)) && before.log.is_none() => {
                is_sure || have_same_bytes(&copy, &entry.path).unwrap_or(false)
            }
            _ => !before.is_file() || before.identity == after.identity,
        }
    }

    /// Makes one entry of a file that is gone and the same file under a new name.
    fn pair_moves(&self, change: &mut Change) {
        let mut arrivals: BTreeMap<PathBuf, Node> = BTreeMap::new();
        if change.entries.iter().any(|entry| entry.destination.is_some()) {
            for entry in change.entries.iter().filter(|entry| !entry.before.as_ref().is_some_and(Node::is_folder)) {
                arrivals.extend(entry.after.clone().map(|node| (entry.path.clone(), node)));
            }
        }
        let by_identity: HashMap<_, _> = arrivals.iter().map(|(path, node)| (node.identity, path.clone())).collect();
        let mut taken = BTreeSet::new();
        for entry in &mut change.entries {
            let (Some(Destination(expected)), Some(before)) = (entry.destination.take(), &entry.before) else {
                continue;
            };
            let is_rename = entry.kept == Kept::Elsewhere;
            // Across file systems a move makes new files, so they are known only by where they were to go.
            let to = by_identity.get(&before.identity).cloned().or(is_rename.then_some(expected));
            let arrival = to.as_ref().and_then(|to| arrivals.get(to)).filter(|node| node.kind == before.kind);
            let is_the_same = |to: &Path, node: &Node| match entry.kept {
                Kept::Elsewhere => true,
                // A new file can get the inode of one that was deleted.
                Kept::Copied(_) if node.looks_like(before) => {
                    self.copy_of(change.id, entry).is_some_and(|copy| have_same_bytes(&copy, to).unwrap_or(false))
                }
                _ => !before.is_folder() && node.looks_like(before),
            };
            match to.zip(arrival) {
                Some((to, node)) if entry.after.is_none() && is_the_same(&to, node) && taken.insert(to.clone()) => {
                    (entry.after, entry.destination) = (Some(node.clone()), Some(Destination(to)));
                    entry.kept = Kept::Elsewhere;
                }
                _ if is_rename => entry.kept = Kept::No(WhyNot::Spoiled),
                _ => {}
            }
        }
        change.entries.retain(|entry| entry.before.is_some() || !taken.contains(&entry.path));
    }
}

/// Adds what is new in the regions where the call may create files.
fn add_created(change: &mut Change, disk: &mut Disk, workplace: &Workplace<'_>) {
    let (mut created, fresh_since) = (BTreeMap::new(), change.fresh_since());
    let known = |path: &Path| change.entries.binary_search_by(|entry| entry.path.as_path().cmp(path)).ok();
    let is_replaced = |entry: &Entry| {
        entry.before.as_ref().map(|node| node.identity) != entry.after.as_ref().map(|node| node.identity)
    };
    for area in &change.watched {
        for found in plan::walk(area, disk.at(&area.region.root), MOST_PATHS, workplace).0 {
            // An old file that was passed over before is not new, unless it came with a folder that was moved here.
            let folder = found.path.parent().unwrap_or(&found.path);
            let is_new = found.node.touched >= fresh_since
                || created.contains_key(folder)
                || known(folder).is_some_and(|index| is_replaced(&change.entries[index]));
            let is_left_out = found.skipped.is_some() || database::owner_of(&found.path).is_some();
            if is_new && !is_left_out && known(&found.path).is_none() {
                created.insert(found.path, found.node);
            }
        }
    }
    if !created.is_empty() {
        change
            .entries
            .extend(created.into_iter().map(|(path, node)| Entry { after: Some(node), ..Entry::new(path, None) }));
        change.entries.sort_by(|one, other| one.path.cmp(&other.path));
    }
}

fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) = (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
