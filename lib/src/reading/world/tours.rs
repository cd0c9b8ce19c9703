//! Listing and walking folders. Each walk has a share of the budget, so that a large tree starves no other.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{Kind, Likelihood, Listing, World};

/// A walk may use one in so many of the entries that are left.
pub(super) const SHARES: usize = 4;

/// The least that a walk may use while any are left, which is enough for an ordinary folder.
const LEAST_SHARE: usize = 2000;

/// The most folders whose entries are remembered.
const REMEMBERED: usize = 4096;

#[derive(Clone)]
pub(super) enum Listed {
    Whole(Listing),
    MoreThan(usize),
}

/// One glob's, walk's or search's way through the folders.
pub struct Tour<'w> {
    world: &'w World,
    budget: &'w Cell<usize>,
    share_left: usize,
    is_spent: bool,
}

impl<'w> Tour<'w> {
    fn new(world: &'w World, budget: &'w Cell<usize>) -> Self {
        let share_left = (budget.get() / SHARES).max(LEAST_SHARE).min(budget.get());
        Self { world, budget, share_left, is_spent: false }
    }

    fn spend(&mut self, entries: usize) {
        let entries = entries.min(self.share_left);
        self.share_left -= entries;
        self.budget.set(self.budget.get().saturating_sub(entries));
    }

    /// A folder's entries by name; empty if it is no folder, and `None` if the disk cannot be asked.
    pub fn list(&mut self, folder: &Path) -> Option<Listing> {
        let stored = self.world.on_disk(folder).filter(|it| !it.starts_with("/proc") && !it.starts_with("/sys"))?;
        let known = self.world.listings.borrow().get(folder.as_os_str()).cloned();
        let listed = match known {
            Some(Listed::MoreThan(count)) if count < self.share_left => self.read(folder, &stored),
            Some(known) => known,
            None => self.read(folder, &stored),
        };
        match listed {
            Listed::Whole(stored) if stored.len() < self.share_left => {
                // Looking again costs budget too, or nested loops over one folder would have no bound.
                self.spend(stored.len() + 1);
                Some(self.world.with_planned(folder, stored))
            }
            _ => {
                self.is_spent = true;
                None
            }
        }
    }

    fn read(&mut self, folder: &Path, stored: &Path) -> Listed {
        let mut entries: Vec<(OsString, Kind)> = (fs::read_dir(stored).into_iter().flatten().flatten())
            .take(self.share_left + 1)
            .map(|entry| (entry.file_name(), entry.file_type().map_or(Kind::Unknown, Kind::from)))
            .collect();
        let is_large = entries.len() > LEAST_SHARE;
        let listed = if entries.len() > self.share_left {
            let count = self.share_left;
            self.spend(count);
            Listed::MoreThan(count)
        } else {
            entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
            Listed::Whole(entries.into())
        };
        let mut listings = self.world.listings.borrow_mut();
        if is_large || listings.len() < REMEMBERED {
            listings.insert(folder.into(), listed.clone());
        }
        listed
    }

    /// Visits what is below a folder. The visitor says whether to go into each entry, or breaks off, which is `Yes`.
    pub fn walk(&mut self, folder: &Path, mut visit: impl FnMut(&Path, Kind) -> ControlFlow<(), bool>) -> Likelihood {
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            let Some(entries) = self.list(&folder) else { return Likelihood::Maybe };
            for (name, kind) in entries.iter() {
                let path = folder.join(name);
                match visit(&path, *kind) {
                    ControlFlow::Break(()) => return Likelihood::Yes,
                    ControlFlow::Continue(true) if *kind == Kind::Directory => pending.push(path),
                    ControlFlow::Continue(_) => {}
                }
            }
        }
        Likelihood::No
    }
}

impl World {
    pub(in crate::reading) fn tour(&self) -> Tour<'_> {
        Tour::new(self, &self.entries_left)
    }

    /// See [`Tour::list`].
    pub fn list(&self, folder: &Path) -> Option<Listing> {
        self.tour().list(folder)
    }

    /// See [`Tour::walk`].
    pub fn walk(&self, folder: &Path, visit: impl FnMut(&Path, Kind) -> ControlFlow<(), bool>) -> Likelihood {
        self.tour().walk(folder, visit)
    }

    /// Whether anything below a folder passes a test. Links are not followed.
    pub fn any_below(&self, folder: &Path, mut test: impl FnMut(&Path, Kind) -> bool) -> Likelihood {
        self.walk(
            folder,
            |path, kind| if test(path, kind) { ControlFlow::Break(()) } else { ControlFlow::Continue(true) },
        )
    }

    /// Whether a protected file is below a folder, looking only into the folders that `leads_on`. A search that runs out
    /// of budget has found nothing, and shows in [`Self::is_search_cut_short`].
    pub(in crate::reading) fn search(
        &self,
        folder: &Path,
        leads_on: impl Fn(&Path) -> bool,
        is_found: impl Fn(&Path) -> bool,
    ) -> Likelihood {
        let mut tour = Tour::new(self, &self.searches_left);
        let answer = tour.walk(folder, |path, kind| {
            if is_found(path) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(kind == Kind::Directory && leads_on(path))
        });
        if tour.is_spent {
            self.is_search_cut_short.set(true);
            return Likelihood::No;
        }
        answer
    }

    /// Whether a policy has asked about more files than could be searched.
    pub fn is_search_cut_short(&self) -> bool {
        self.is_search_cut_short.get()
    }

    /// A folder's entries with those that the call itself will have made.
    fn with_planned(&self, folder: &Path, stored: Listing) -> Listing {
        let planned = self.planned.borrow();
        let below =
            planned.range(folder.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(folder));
        let added: Vec<&PathBuf> = below.filter(|path| path.parent() == Some(folder)).collect();
        if added.is_empty() {
            return stored;
        }
        let mut merged: BTreeMap<OsString, Kind> = stored.iter().cloned().collect();
        merged.extend(added.into_iter().filter_map(|path| Some((path.file_name()?.to_owned(), self.kind(path)))));
        merged.into_iter().collect()
    }
}
