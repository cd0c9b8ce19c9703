//! Keeping the store within its age, its size and its share of the disk.
//!
//! A copy that took the place of an ask is never dropped for space, and does not expire before the owner has been told.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use nix::sys::statvfs::statvfs;
use serde::Serialize;

use super::change::{Change, ChangeId, Kept, WhyNot};
use super::shelf::{Shelf, Tally, Tray};
use crate::base::clock::{HOUR, Time};
use crate::base::files;
use crate::base::text::{count, size};
use crate::reading::Workplace;

/// A call whose end has not been reported after this long, or one in the background, is taken to have ended.
const LONGEST_CALL: std::time::Duration = HOUR;

#[derive(Serialize)]
pub struct Usage {
    pub enabled: bool,
    pub changes: usize,
    pub bytes: u64,
    /// The most that it may hold, with the disk as full as it is.
    pub limit: u64,
}

impl Usage {
    pub fn describe(&self) -> String {
        let held = format!("holds {} in {}", count(self.changes, "change"), size(self.bytes));
        if self.enabled {
            format!("{held}, of at most {}", size(self.limit))
        } else {
            format!("keeps nothing new, and {held}")
        }
    }
}

impl Shelf {
    /// The most that the store may hold, given what it holds now.
    pub(super) fn limit(&self, held: u64) -> u64 {
        let disk = self.root().ancestors().find_map(|folder| statvfs(folder).ok());
        #[allow(clippy::unnecessary_cast, reason = "these are narrower on macOS")]
        let free = disk.map_or(0, |disk| (disk.blocks_available() as u64).saturating_mul(disk.fragment_size() as u64));
        self.settings.max_size.min(free.saturating_add(held) / 100 * self.settings.max_percent_of_free)
    }

    pub fn usage(&self) -> Result<Usage> {
        let (bytes, changes) = (self.tally()?.bytes, self.ids().len());
        Ok(Usage { enabled: self.settings.is_enabled, changes, bytes, limit: self.limit(bytes) })
    }

    /// The files that count towards a session's sweep so far.
    pub fn swept_in(&self, session: &str) -> Result<usize> {
        Ok(self.tally()?.swept.get(session).copied().unwrap_or(0))
    }

    fn stored(&self) -> Vec<Change> {
        self.ids().into_iter().filter_map(|id| self.load(id).ok().flatten()).collect()
    }

    pub(super) fn count_again(&self, tally: &mut Tally) {
        let changes = self.stored();
        tally.last_id = tally.last_id.max(self.ids().last().copied().unwrap_or_default());
        tally.bytes = changes.iter().map(Change::bytes).sum();
        tally.swept.retain(|session, _| changes.iter().any(|change| change.source.session == *session));
    }

    /// Drops the oldest changes that may go, if that makes room for `wanted` bytes. Returns the room that there is.
    pub(super) fn make_room(&self, tally: &mut Tally, wanted: u64) -> Result<u64> {
        let limit = self.limit(tally.bytes);
        if tally.bytes + wanted > limit && wanted <= limit {
            let mut spare = self.stored();
            spare.retain(|change| !change.stands_in_for_ask && !change.is_open && change.bytes() > 0);
            let held_fast = tally.bytes.saturating_sub(spare.iter().map(Change::bytes).sum());
            for change in spare.iter().filter(|_| wanted == 0 || held_fast + wanted <= limit) {
                // A tenth is left free, so that the next call need not go through the store again.
                if tally.bytes + wanted <= limit / 10 * 9 {
                    break;
                }
                self.erase(change.id)?;
                tally.bytes = tally.bytes.saturating_sub(change.bytes());
            }
        }
        Ok(limit.saturating_sub(tally.bytes))
    }

    /// Tidies the store, if there is one and that has not been done within the hour.
    pub fn tidy_if_due(&self, workplace: &Workplace<'_>, now: Time) -> Result<()> {
        let last = self.tally()?.tidied_at;
        if now.since(last) < HOUR && last <= now { Ok(()) } else { self.tidy(workplace, now) }
    }

    /// Settles the calls that must have ended, and drops what is too old, too much or half written.
    pub fn tidy(&self, workplace: &Workplace<'_>, now: Time) -> Result<()> {
        if !self.root().is_dir() {
            return Ok(());
        }
        self.update_tally(|tally| tally.tidied_at = now)?;
        self.drop_held(now - self.settings.max_age);
        for id in self.ids() {
            let Some(change) = self.load(id)? else {
                let written = fs::metadata(self.folder(id)).and_then(|folder| folder.modified());
                if written.is_ok_and(|at| now.since(at.into()) > LONGEST_CALL) {
                    self.erase(id)?;
                }
                continue;
            };
            let age = now.since(change.source.at);
            let is_owed = change.stands_in_for_ask && self.slip(Tray::ForOwner, id).exists();
            if change.is_open && age > LONGEST_CALL {
                self.close(Change { is_end_unseen: !change.source.is_background, ..change }, workplace)?;
            } else if !change.is_open && age > self.settings.max_age && !is_owed {
                self.erase(id)?;
            }
        }
        for (link, id) in self.running() {
            let has_ended = self.load(id)?.map_or_else(|| !self.folder(id).exists(), |change| !change.is_open);
            if has_ended {
                let _ = fs::remove_file(link);
            }
        }
        self.with_tally(|tally| {
            self.count_again(tally);
            self.make_room(tally, 0).map(drop)
        })
    }

    /// Erases the earlier copies of files that a change has shredded. Those that took the place of an ask stay.
    pub(super) fn follow_shredding(&self, change: &Change) -> Result<()> {
        let shredded = change.entries.iter().filter(|entry| entry.kept == Kept::No(WhyNot::Shredded));
        let mut shredded: BTreeSet<PathBuf> = shredded.map(|entry| entry.path.clone()).collect();
        if shredded.is_empty() {
            return Ok(());
        }
        for mut earlier in self.stored().into_iter().rev() {
            shredded.extend(former_names(&earlier, &shredded));
            if earlier.stands_in_for_ask {
                continue;
            }
            let (id, mut copies) = (earlier.id, Vec::new());
            for entry in earlier.entries.iter_mut().filter(|entry| shredded.contains(&entry.path)) {
                if let Some(copy) = self.copy_of(id, entry) {
                    copies.push(copy);
                    entry.kept = Kept::No(WhyNot::Shredded);
                }
            }
            if !copies.is_empty() {
                self.save(&earlier)?;
                copies.iter().try_for_each(|copy| files::remove_if_present(copy))?;
            }
        }
        self.update_tally(|tally| self.count_again(tally))
    }

    /// Erases changes for good.
    pub fn forget(&self, ids: &[ChangeId]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        // Erasing comes first, since on a full disk the tally may not be written.
        self.tally()?;
        for id in ids {
            self.erase(*id)?;
        }
        self.update_tally(|tally| self.count_again(tally))
    }
}

/// What files were called before a change moved them, or a folder above them.
fn former_names(change: &Change, files: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for entry in &change.entries {
        let Some(to) = entry.moved_to() else { continue };
        let moved = files.iter().filter_map(|file| file.strip_prefix(to).ok());
        names.extend(moved.map(|rest| entry.path.iter().chain(rest).collect::<PathBuf>()));
    }
    names
}
