//! Putting files back. Each arrives by a rename, so an interrupted undo leaves none half written, and can be run again.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt, lchown, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use nix::fcntl::AT_FDCWD;
use nix::sys::stat::{UtimensatFlags, utimensat};
use nix::sys::time::TimeSpec;

use super::change::{Change, ChangeId, Entry, Kept, Source};
use super::database;
use super::git::Pointer;
use super::keep::{Need, copy_file};
use super::node::{Node, NodeKind};
use super::plan::Plan;
use super::reversal::{Refusal, Reversal};
use super::shelf::Shelf;
use super::targets::{Spot, Targets, Touch};
use crate::base::text;
use crate::reading::{Workplace, Zone};
use crate::stakes::region::Region;

/// The stages of an undo, in their order. What was created goes only once the rest is back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    MakeFolder,
    MoveBack,
    PutBack,
    Remove,
    /// A folder stands in the file's place, and is empty only now.
    PutBackLate,
}

impl Stage {
    fn of(entry: &Entry) -> Self {
        match (&entry.before, &entry.after) {
            _ if entry.moved_to().is_some() => Self::MoveBack,
            (None, _) => Self::Remove,
            (Some(before), _) if before.is_folder() => Self::MakeFolder,
            (_, Some(after)) if after.is_folder() => Self::PutBackLate,
            _ => Self::PutBack,
        }
    }
}

impl Reversal<'_> {
    /// Keeps what it replaces, and undoes what it can. What fails gets a refusal. Returns the id of the undo itself.
    pub fn carry_out(
        &mut self,
        shelf: &Shelf,
        source: Source,
        workplace: &Workplace<'_>,
        private: &[Zone],
    ) -> Result<Option<ChangeId>> {
        let mut own_id = None;
        if self.has_work() {
            let key = text::fingerprint([&*source.turn, &self.change.id.to_string()]);
            let plan = Plan::new(self.targets(), workplace, private);
            let replaced = match shelf.keep(plan, source, &key, Need::ForUndo) {
                Err(_) if self.is_forced || self.replaces_nothing() => None,
                kept => kept.context("cannot keep what this would replace, so nothing was changed; --force goes on")?,
            };
            if let Some(replaced) = replaced.as_ref().filter(|_| !self.is_forced) {
                self.spare_unkept(replaced);
            }
            self.put_back(shelf);
            shelf.take_running(&key);
            // The files are back, whether or not that can be recorded.
            own_id = replaced.and_then(|replaced| shelf.close(replaced, workplace).ok()?);
        }
        if self.is_entire && self.refusals().next().is_none() {
            let stored = shelf.load(self.change.id)?;
            let _ = stored.map(|stored| shelf.save(&Change { is_undone: true, ..stored }));
        }
        Ok(own_id)
    }

    fn replaces_nothing(&self) -> bool {
        self.accepted().all(|entry| Node::at(&entry.path).is_none_or(|now| now.is_folder()))
    }

    fn targets(&self) -> Targets {
        let mut targets = Targets::default();
        let spot = |path: &Path| Spot { may_create: true, ..Spot::new(Region::entry(path), Touch::Unlinked) };
        for entry in self.accepted() {
            targets.spots.push(spot(&entry.path));
            if let Some(from) = entry.moved_to() {
                let touch = if entry.is_folder() { Touch::Renamed } else { Touch::Unlinked };
                targets.spots.push(Spot { touch, destination: Some(entry.path.clone()), ..spot(from) });
            }
        }
        let mut repositories = super::git::Repositories::default();
        for mend in self.pointers.iter().filter(|mend| mend.refusal.is_none()) {
            let before = repositories.value_of(mend.part).flatten();
            targets.pointers.push(Pointer { before, after: None, ..mend.part.clone() });
        }
        targets
    }

    /// Refuses to replace what could not be kept.
    fn spare_unkept(&mut self, replaced: &Change) {
        let lost = replaced.entries.iter().filter(|entry| entry.is_lost() && entry.destination.is_none());
        let lost: BTreeMap<&PathBuf, _> = lost.map(|entry| (&entry.path, entry.why_not_kept())).collect();
        for mend in self.files.iter_mut().filter(|mend| mend.refusal.is_none()) {
            mend.refusal = lost.get(&mend.part.path).copied().flatten().map(Refusal::Irreplaceable);
        }
        self.spare_last_copies();
    }

    fn put_back(&mut self, shelf: &Shelf) {
        let id = self.change.id;
        for stage in [Stage::MakeFolder, Stage::MoveBack, Stage::PutBack, Stage::Remove, Stage::PutBackLate] {
            let mut mends: Vec<_> = self.files.iter_mut().filter(|mend| Stage::of(mend.part) == stage).collect();
            if stage == Stage::Remove {
                mends.reverse();
            }
            for mend in mends.into_iter().filter(|mend| mend.refusal.is_none()) {
                mend.refusal = mend_one(stage, mend.part, shelf, id).err().map(refusal_for);
            }
            self.spare_last_copies();
        }
        // Only now, since filling a folder changes its time, and its mode may forbid that.
        for mend in self.files.iter_mut().rev().filter(|mend| mend.refusal.is_none()) {
            if let Some(before) = mend.part.before.as_ref().filter(|_| Stage::of(mend.part) == Stage::MakeFolder) {
                mend.refusal = dress(&mend.part.path, before).err().map(refusal_for);
            }
        }
        // The last stash in the list is the oldest.
        for mend in self.pointers.iter_mut().rev().filter(|mend| mend.refusal.is_none()) {
            mend.refusal = mend.part.put_back().err().map(|cause| Refusal::Other(text::excerpt(&cause, 200)));
        }
    }
}

fn refusal_for(error: io::Error) -> Refusal {
    match error.kind() {
        io::ErrorKind::DirectoryNotEmpty | io::ErrorKind::IsADirectory => Refusal::NotEmpty,
        _ => Refusal::Other(error.to_string()),
    }
}

fn mend_one(stage: Stage, entry: &Entry, shelf: &Shelf, id: ChangeId) -> io::Result<()> {
    let (path, now) = (entry.path.as_path(), Node::at(&entry.path));
    if now.as_ref().is_some_and(Node::is_file) && database::is_one(path) {
        // A log that stayed behind would be played into the file that comes back. A damaged one is not worth keeping.
        let _ = database::fold_in_log(path);
    }
    let Some(before) = &entry.before else { return remove(path, now.as_ref()) };
    if now.is_none() {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
    } else if now.as_ref().is_some_and(Node::is_folder) != before.is_folder() {
        remove(path, now.as_ref())?;
    }
    match (stage, entry.moved_to()) {
        (_, Some(from)) => move_back(from, path),
        (Stage::MakeFolder, _) if now.is_some_and(|now| now.is_folder()) => {
            fs::set_permissions(path, Permissions::from_mode(before.mode | 0o700))
        }
        (Stage::MakeFolder, _) => DirBuilder::new().mode(before.mode | 0o700).create(path),
        _ => replace(entry, before, shelf.copy_of(id, entry).as_deref()),
    }
}

fn remove(path: &Path, now: Option<&Node>) -> io::Result<()> {
    match now {
        None => Ok(()),
        Some(now) if now.is_folder() => fs::remove_dir(path),
        Some(_) => fs::remove_file(path),
    }
}

/// The same name each time, so that running an interrupted undo again clears up after it.
fn draft_for(path: &Path) -> PathBuf {
    let name = text::fingerprint([&*path.to_string_lossy()]);
    path.with_file_name(format!(".guards-undo-{name}"))
}

fn move_back(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {}
        renamed => return renamed,
    }
    let draft = draft_for(to);
    let clear = |path: &Path| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    let _ = clear(&draft);
    // `cp -a` carries over all that `mv` did.
    let copied = Command::new("cp").arg("-a").args([from, &draft]).stderr(Stdio::null()).status()?;
    if !copied.success() {
        let _ = clear(&draft);
        return Err(io::Error::other("it could not be copied back from the other file system"));
    }
    fs::rename(&draft, to)?;
    clear(from)
}

/// Puts a file or a symbolic link at the entry's path.
fn replace(entry: &Entry, before: &Node, copy: Option<&Path>) -> io::Result<()> {
    // The very file goes back, with all that is attached to it, and needs no room.
    if let Some(link) = copy.filter(|_| matches!(entry.kept, Kept::Linked(_)))
        && fs::rename(link, &entry.path).is_ok()
    {
        return dress(&entry.path, before);
    }
    let draft = draft_for(&entry.path);
    let _ = fs::remove_file(&draft);
    let written = match (&before.kind, copy) {
        (NodeKind::Link(target), _) => symlink(target, &draft),
        (_, Some(copy)) => copy_file(copy, &draft).and_then(|()| sync_if_replacing(&draft, entry)),
        (_, None) => Err(io::Error::other("it has no copy")),
    };
    written.and_then(|()| dress(&draft, before)).and_then(|()| fs::rename(&draft, &entry.path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// A power cut must not leave an empty file in the place of a whole one.
fn sync_if_replacing(draft: &Path, entry: &Entry) -> io::Result<()> {
    if entry.after.is_some() { File::open(draft)?.sync_data() } else { Ok(()) }
}

/// Gives a path the owner, mode and time that it had.
fn dress(path: &Path, before: &Node) -> io::Result<()> {
    const BILLION: i64 = 1_000_000_000;
    // Only root may give a file away.
    let _ = lchown(path, Some(before.owner.0), Some(before.owner.1));
    if !matches!(before.kind, NodeKind::Link(_)) {
        fs::set_permissions(path, Permissions::from_mode(before.mode))?;
    }
    let modified = TimeSpec::new(before.modified.div_euclid(BILLION), before.modified.rem_euclid(BILLION));
    Ok(utimensat(AT_FDCWD, path, &TimeSpec::UTIME_OMIT, &modified, UtimensatFlags::NoFollowSymlink)?)
}
