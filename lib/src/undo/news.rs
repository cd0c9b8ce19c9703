//! Telling the model and the owner that something with no other copy is gone.
//!
//! A hook only leaves a slip. Asking git whether it has a copy takes time, so that waits until there is someone to tell.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::change::{Change, ChangeId, Entry, FileChange, Origin};
use super::git::{self, PointerKind};
use super::shelf::{Shelf, Tray};
use super::words::name_all;
use crate::base::clock::{MINUTE, Time};
use crate::base::text::size;
use crate::reading::Workplace;

/// A file has shrunk greatly if it lost over half, and at least this many bytes or all of them.
const NOTABLE_LOSS: u64 = 64;

/// A delete that freed less than this would not have been noticed anyway.
const NOTABLE_SPACE: u64 = 10_000_000;

/// The most files of one change that git is asked about, and the most earlier changes that are looked through.
const LOOKED_AT: usize = 200;

/// What there is to tell of one change.
pub struct News {
    pub id: ChangeId,
    /// "deleted `~/a.txt`".
    what: String,
    /// Nothing else has what it took away.
    is_loss: bool,
    is_deletion: bool,
    /// Why some of it cannot come back.
    not_kept: Option<String>,
    /// The bytes of deleted files that the store still holds, if they are many.
    held: Option<u64>,
}

fn is_notable(entry: &Entry, workplace: &Workplace<'_>) -> bool {
    let Some(before) = entry.before.as_ref().filter(|node| node.is_file() && node.size > 0) else { return false };
    let left = entry.after.as_ref().map_or(0, |after| after.size);
    let has_shrunk = left == 0 || (left < before.size / 2 && before.size - left >= NOTABLE_LOSS);
    entry.moved_to().is_none() && (has_shrunk || entry.is_discarded) && workplace.disposable(&entry.path).is_none()
}

impl Change {
    fn notable<'c>(&'c self, workplace: &Workplace<'_>) -> Vec<&'c Entry> {
        // A file that another was moved onto is gone, whatever the size of that one.
        let moved_onto: BTreeSet<&Path> = self.entries.iter().filter_map(Entry::moved_to).collect();
        let is_replaced = |entry: &Entry| entry.before.is_some() && moved_onto.contains(entry.path.as_path());
        self.entries.iter().filter(|entry| is_notable(entry, workplace) || is_replaced(entry)).collect()
    }

    fn held_after_deleting(&self) -> Option<u64> {
        let deleted = self.entries.iter().filter(|entry| entry.after.is_none() && entry.kept.number().is_some());
        Some(deleted.map(Entry::bytes).sum()).filter(|bytes| *bytes >= NOTABLE_SPACE)
    }

    fn drops_a_stash(&self) -> bool {
        self.pointers.iter().any(|pointer| pointer.kind == PointerKind::Stash && pointer.is_deleted())
    }
}

impl Shelf {
    pub(super) fn leave_news(&self, change: &Change, workplace: &Workplace<'_>) -> Result<()> {
        let is_news = !change.is_open
            && (change.held_after_deleting().is_some()
                || change.drops_a_stash()
                || !change.notable(workplace).is_empty());
        if is_news {
            self.leave_slip(Tray::ForModel, change.id)?;
        }
        if is_news || change.stands_in_for_ask {
            self.leave_slip(Tray::ForOwner, change.id)?;
        }
        Ok(())
    }

    /// What a session's model has not been told yet. From now on it counts as told.
    pub fn take_news_for_model(&self, session: &str, workplace: &Workplace<'_>, now: Time) -> Result<Vec<News>> {
        let mut all = Vec::new();
        for id in self.in_tray(Tray::ForModel) {
            let change = self.load(id)?;
            let is_ours = change.as_ref().is_some_and(|change| change.source.session == session);
            // While any slip lies there, the bridge asks about every result.
            let is_stale = change.as_ref().is_none_or(|change| now.since(change.source.at) > 30 * MINUTE);
            let is_taken = (is_ours || is_stale) && fs::remove_file(self.slip(Tray::ForModel, id)).is_ok();
            if is_taken && is_ours {
                all.extend(change.and_then(|change| self.news_of(&change, workplace)));
            }
        }
        all.retain(|news| news.is_loss || news.held.is_some());
        Ok(all)
    }

    /// What the owner has not been told yet.
    pub fn news_for_owner(&self, workplace: &Workplace<'_>) -> Result<Vec<News>> {
        let mut all = Vec::new();
        for id in self.in_tray(Tray::ForOwner) {
            let change = self.look_at(id, workplace)?;
            match change.as_ref().and_then(|change| self.news_of(change, workplace)) {
                Some(news) => all.push(news),
                // A call in the background may not have got that far.
                None if change.is_none() && self.folder(id).exists() => {}
                None => self.mark_told(id),
            }
        }
        Ok(all)
    }

    pub fn mark_told(&self, id: ChangeId) {
        let _ = fs::remove_file(self.slip(Tray::ForOwner, id));
    }

    fn news_of(&self, change: &Change, workplace: &Workplace<'_>) -> Option<News> {
        let (home, held) = (workplace.world.home(), change.held_after_deleting());
        let losses = self.without_other_copy(change, change.notable(workplace), workplace);
        let is_loss = !losses.is_empty() || change.drops_a_stash();
        if change.is_undone || !(is_loss || change.stands_in_for_ask || held.is_some()) {
            return None;
        }
        let (deleted, rest): (Vec<&Entry>, Vec<&Entry>) =
            losses.iter().partition(|entry| entry.change() == FileChange::Deleted);
        let (discarded, shrunk): (Vec<&Entry>, Vec<&Entry>) = rest.iter().partition(|entry| entry.is_discarded);
        let mut parts = Vec::new();
        for (verb, entries) in [("deleted", &deleted), ("discarded the edits to", &discarded), ("overwrote", &shrunk)] {
            if !entries.is_empty() {
                parts.push(format!("{verb} {}{}", name_all(entries, home), sizes(entries)));
            }
        }
        Some(News {
            id: change.id,
            what: if parts.is_empty() { change.describe(home) } else { parts.join(" and ") },
            is_loss,
            is_deletion: !deleted.is_empty(),
            not_kept: losses.iter().find_map(|entry| {
                let why = entry.why_not_kept()?;
                Some(format!("{} was not kept, since {why}", name_all(&[entry], home)))
            }),
            held,
        })
    }

    /// Leaves out what the session itself had made, and what git has.
    fn without_other_copy<'c>(
        &self,
        change: &Change,
        mut entries: Vec<&'c Entry>,
        workplace: &Workplace<'_>,
    ) -> Vec<&'c Entry> {
        for id in self.ids().into_iter().rev().filter(|id| *id < change.id).take(LOOKED_AT) {
            let Some(earlier) = self.load(id).ok().flatten().filter(|_| !entries.is_empty()) else { continue };
            if earlier.source.session == change.source.session && earlier.source.origin == Origin::Call {
                let made = earlier.entries.iter().filter(|entry| entry.before.is_none());
                let made: BTreeSet<&PathBuf> = made.map(|entry| &entry.path).collect();
                entries.retain(|entry| !made.contains(&entry.path));
            }
        }
        let mut by_repository: BTreeMap<PathBuf, (Vec<&Path>, Vec<PathBuf>)> = BTreeMap::new();
        for entry in entries.iter().take(LOOKED_AT) {
            if let Some((root, copy)) = workplace.world.git_root(&entry.path).zip(self.copy_of(change.id, entry)) {
                let (paths, copies) = by_repository.entry(root).or_default();
                paths.push(&entry.path);
                copies.push(copy);
            }
        }
        let mut in_git = BTreeSet::new();
        for (root, (paths, copies)) in by_repository {
            let answers = git::has_contents(&root, &copies).unwrap_or_default();
            in_git.extend(paths.into_iter().zip(answers).filter(|(_, has_it)| *has_it).map(|(path, _)| path));
        }
        entries.retain(|entry| !in_git.contains(entry.path.as_path()));
        entries
    }
}

/// " (from 12.0 kB to 40 B)", for one file that is still there.
fn sizes(entries: &[&Entry]) -> String {
    match entries {
        [Entry { before: Some(before), after: Some(after), is_discarded: false, .. }] => {
            format!(" (from {} to {})", size(before.size), size(after.size))
        }
        _ => String::new(),
    }
}

impl News {
    pub fn for_model(&self) -> String {
        let (id, mut sentences) = (self.id, vec![format!("This session {}.", self.what)]);
        if self.is_loss {
            sentences.push("Nothing else holds what was there.".to_owned());
            sentences.push(match (&self.not_kept, self.is_deletion) {
                (Some(why), _) => format!("{why}. If this was not meant, tell the owner now."),
                (None, true) => format!("If this was not meant, run `hermes-guards undo {id} --yes` now."),
                (None, false) => format!(
                    "If this was not meant, do not write it again from memory: tell the owner that /guards undo {id} \
                     brings it back."
                ),
            });
        }
        if let Some(bytes) = self.held {
            sentences.push(format!(
                "It freed no disk space yet: {} is kept for undo. The owner can free it with /guards undo forget {id}.",
                size(bytes)
            ));
        }
        format!("[undo] {}", sentences.join(" "))
    }

    /// One line. `undo` is that command as the reader would type it.
    pub fn for_owner(&self, undo: &str) -> String {
        let (id, what) = (self.id, &self.what);
        let held = self.held.map(|bytes| format!(". To free its {}: {undo} forget {id}", size(bytes)));
        match &self.not_kept {
            Some(why) => format!("The agent {what}. {why}. For the rest: {undo} {id}"),
            None => format!("The agent {what}. To take that back: {undo} {id}{}", held.unwrap_or_default()),
        }
    }
}
