//! Making the copies, before a call runs.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::fcntl::OFlag;

use super::change::{Change, ChangeId, Entry, FORMAT, Kept, Source, WhyNot};
use super::database;
use super::node::Node;
use super::plan::Plan;
use super::shelf::{Shelf, Tray, create_private};
use super::targets::Touch;
use crate::base::files;

/// Up to these, a copy costs hardly more than a link, and nothing can spoil it.
const SMALL_FILE: u64 = 256 * 1024;
const FEW_FILES: usize = 20;

/// The hook has nine seconds for everything.
const PATIENCE: Duration = Duration::from_secs(3);

/// Why a call is being kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// It is about to run, and as much as can be kept will do.
    AsMuchAsFits,
    /// It may run unasked only if all is kept. It adds this many files to its session's sweep.
    InPlaceOfAsk { swept: usize },
    /// An undo replaces these files at once, so a link is safe, and takes no more of the disk.
    ForUndo,
}

impl Plan {
    /// The entries that need a file in the store, with what may happen to each.
    fn files(&self) -> impl Iterator<Item = (&Entry, Touch)> {
        self.change.entries.iter().zip(self.touches.iter().copied()).filter(|(entry, _)| needs_file(entry))
    }

    fn bytes(&self) -> u64 {
        self.files().map(|(entry, _)| entry.bytes()).sum()
    }
}

fn needs_file(entry: &Entry) -> bool {
    entry.kept == Kept::Noted && entry.before.as_ref().is_some_and(Node::is_file)
}

impl Shelf {
    /// Whether all of a plan is likely to be kept. Only keeping it tells for sure.
    pub fn could_keep(&self, plan: &Plan) -> bool {
        let fits =
            |(entry, touch): (&Entry, Touch)| touch < Touch::Written || entry.bytes() <= self.settings.max_file_size;
        let has_room = self.tally().is_ok_and(|tally| plan.bytes() <= self.limit(tally.bytes));
        self.settings.is_enabled && plan.is_whole() && has_room && plan.files().all(fits)
    }

    /// Keeps a plan's files under the key by which the call's end will be known.
    ///
    /// `None` if it was to take the place of an ask and could not. Then nothing is left in the store.
    pub fn keep(&self, mut plan: Plan, source: Source, key: &str, need: Need) -> Result<Option<Change>> {
        let swept = if let Need::InPlaceOfAsk { swept } = need { swept } else { 0 };
        let (id, reserved) = self.with_tally(|tally| {
            let reserved = plan.bytes().min(self.make_room(tally, plan.bytes())?);
            let id = self.begin(tally)?;
            tally.bytes += reserved;
            if swept > 0 {
                *tally.swept.entry(source.session.clone()).or_default() += swept;
            }
            Ok((id, reserved))
        })?;
        let mut keeper = Keeper {
            folder: self.folder(id),
            room: reserved,
            max_file_size: self.settings.max_file_size,
            is_crowded: plan.files().count() > FEW_FILES && !source.is_background,
            is_for_undo: need == Need::ForUndo,
            deadline: Instant::now() + PATIENCE,
        };
        let stands_in_for_ask = matches!(need, Need::InPlaceOfAsk { .. });
        plan.change = Change { format: FORMAT, id, source, stands_in_for_ask, swept, is_open: true, ..plan.change };
        let link = self.mark_running(key, id);
        // What is sure to change comes before what is only named, in case room or time runs out.
        for is_guess in [false, true] {
            for (number, (entry, touch)) in plan.change.entries.iter_mut().zip(&plan.touches).enumerate() {
                if (*touch == Touch::Named) == is_guess && needs_file(entry) {
                    entry.kept = keeper.keep(number, entry, *touch).unwrap_or_else(Kept::No);
                }
            }
        }
        let is_enough = !stands_in_for_ask || plan.is_whole();
        let saved = link.and_then(|_| if is_enough { self.save(&plan.change) } else { Ok(()) });
        if saved.is_err() || !is_enough {
            self.take_running(key);
            self.withdraw(&plan.change, reserved)?;
            return saved.map(|()| None);
        }
        self.adjust_tally(reserved, plan.change.bytes())?;
        Ok(Some(plan.change))
    }

    /// Drops what was kept for a call that did not run.
    pub fn abandon(&self, key: &str) -> Result<()> {
        let Some(id) = self.take_running(key) else { return Ok(()) };
        match self.load(id)? {
            Some(change) => self.withdraw(&change, change.bytes()),
            None => self.erase(id),
        }
    }

    /// Erases a change as if it had never been. The tally counts `counted` bytes for it.
    pub(super) fn withdraw(&self, change: &Change, counted: u64) -> Result<()> {
        self.erase(change.id)?;
        self.update_tally(|tally| {
            tally.bytes = tally.bytes.saturating_sub(counted);
            if let Some(swept) = tally.swept.get_mut(&change.source.session) {
                *swept = swept.saturating_sub(change.swept);
            }
            // Nobody has seen its id, so the next change can have it.
            if tally.last_id == change.id {
                tally.last_id.0 -= 1;
            }
        })
    }

    pub(super) fn adjust_tally(&self, counted: u64, held: u64) -> Result<()> {
        if counted == held {
            return Ok(());
        }
        self.update_tally(|tally| tally.bytes = (tally.bytes + held).saturating_sub(counted))
    }

    /// The names for calls with one key, which may run side by side.
    fn links_for(&self, key: &str) -> impl Iterator<Item = PathBuf> {
        let first = self.tray(Tray::Running).join(key);
        (0..).map(move |twin| if twin == 0 { first.clone() } else { files::with_suffix(&first, &format!(".{twin}")) })
    }

    fn mark_running(&self, key: &str, id: ChangeId) -> Result<()> {
        for link in self.links_for(key) {
            match symlink(id.to_string(), &link) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    self.create()?;
                    return Ok(symlink(id.to_string(), link)?);
                }
                made => return Ok(made?),
            }
        }
        Ok(())
    }

    /// The latest change under a key, which from now on is not found by it.
    pub(super) fn take_running(&self, key: &str) -> Option<ChangeId> {
        loop {
            let link = self.links_for(key).take_while(|link| link.is_symlink()).last()?;
            let id = change_behind(&link);
            match fs::remove_file(&link) {
                // A twin's end was quicker.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                _ => return id,
            }
        }
    }

    pub(super) fn running(&self) -> Vec<(PathBuf, ChangeId)> {
        let links = fs::read_dir(self.tray(Tray::Running)).into_iter().flatten().flatten().map(|entry| entry.path());
        links.filter_map(|link| change_behind(&link).map(|id| (link, id))).collect()
    }
}

fn change_behind(link: &Path) -> Option<ChangeId> {
    fs::read_link(link).ok()?.to_str()?.parse().ok()
}

struct Keeper {
    folder: PathBuf,
    room: u64,
    max_file_size: u64,
    /// There are too many files to copy those that can be linked.
    is_crowded: bool,
    is_for_undo: bool,
    deadline: Instant,
}

impl Keeper {
    fn keep(&mut self, number: usize, entry: &mut Entry, touch: Touch) -> Result<Kept, WhyNot> {
        let Some(node) = &mut entry.before else { return Ok(Kept::Noted) };
        let (bytes, copy) = (node.bytes(), self.folder.join(number.to_string()));
        let may_link = touch == Touch::Unlinked && node.log.is_none() && !node.has_other_names;
        let link = || may_link && fs::hard_link(&entry.path, &copy).is_ok();
        let kept = if self.is_for_undo && link() {
            Kept::Linked(number)
        } else if bytes > self.room {
            return Err(WhyNot::NoRoom);
        } else if Instant::now() > self.deadline && !self.is_for_undo {
            return Err(WhyNot::TooMany);
        } else if bytes > SMALL_FILE && node.log.is_none() && reflink_copy::reflink(&entry.path, &copy).is_ok() {
            Kept::Copied(number)
        } else if (bytes > SMALL_FILE || self.is_crowded) && link() {
            Kept::Linked(number)
        } else if bytes > self.max_file_size {
            return Err(WhyNot::TooLarge);
        } else {
            copy_steadily(&entry.path, node, &copy).inspect_err(|_| {
                let _ = (fs::remove_file(&copy), fs::remove_file(files::with_suffix(&copy, database::LOG)));
            })?;
            Kept::Copied(number)
        };
        self.room = self.room.saturating_sub(bytes);
        Ok(kept)
    }
}

/// Copies a file as it is at one moment, which `node` then describes.
fn copy_steadily(path: &Path, node: &mut Node, copy: &Path) -> Result<(), WhyNot> {
    const TRIES: usize = 3;
    let why = |error: io::Error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => WhyNot::NoRoom,
        _ => WhyNot::Unreadable,
    };
    for _ in 0..TRIES {
        copy_file(path, copy).map_err(why)?;
        // The live database is never opened, so its other users notice nothing.
        if node.log.is_some() {
            let log = |file| files::with_suffix(file, database::LOG);
            copy_file(&log(path), &log(copy)).and_then(|()| database::fold_in_log(copy)).map_err(why)?;
        }
        let now = Node::at(path).filter(Node::is_file).ok_or(WhyNot::InFlux)?;
        if std::mem::replace(node, now).holds_the_same(node) {
            return Ok(());
        }
    }
    Err(WhyNot::InFlux)
}

/// The path may have become a link or a FIFO since it was looked at.
fn open_itself(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).custom_flags((OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK).bits()).open(path)
}

pub(super) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut open_itself(from)?, &mut create_private(to)?).map(drop)
}
