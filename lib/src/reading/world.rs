//! The disk as the reader and the policies see it: read-only, cached and budgeted.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::git::GitStatus;
use super::{limits, paths};
use crate::{files, named_enum};

/// As many links as the kernel follows in one path.
const LINK_LIMIT: usize = 40;

named_enum! {
    /// Ordered, so that the likeliest of several is their maximum. A spent budget is `Maybe`.
    pub enum Answer {
        No = "no",
        Maybe = "maybe",
        Yes = "yes",
    }
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Directory,
    Link,
    /// A device, FIFO or socket.
    Special,
    Missing,
    /// The disk cannot be asked.
    Unknown,
}

impl From<fs::FileType> for Kind {
    fn from(kind: fs::FileType) -> Self {
        match () {
            () if kind.is_file() => Self::File,
            () if kind.is_dir() => Self::Directory,
            () if kind.is_symlink() => Self::Link,
            () => Self::Special,
        }
    }
}

/// Something that an earlier part of the same call puts on the disk.
#[derive(Clone, Debug)]
pub(super) enum Planned {
    File,
    Directory,
    Link(PathBuf),
    /// A link that has been removed, so that its name no longer leads anywhere.
    Gone,
}

pub type Listing = Rc<[(OsString, Kind)]>;

pub struct World {
    home: PathBuf,
    is_live: bool,
    entries_left: Cell<usize>,
    files_left: Cell<usize>,
    kinds: RefCell<BTreeMap<OsString, Kind>>,
    listings: RefCell<BTreeMap<OsString, Option<Listing>>>,
    statuses: RefCell<BTreeMap<PathBuf, Option<Rc<GitStatus>>>>,
    planned: RefCell<BTreeMap<PathBuf, Planned>>,
}

impl World {
    /// This machine's disk.
    pub fn live(home: PathBuf) -> Self {
        let (kinds, listings, statuses, planned) = Default::default();
        let (entries_left, files_left) = (Cell::new(limits::ENTRIES), Cell::new(limits::FILES));
        Self { home, is_live: true, entries_left, files_left, kinds, listings, statuses, planned }
    }

    /// No disk, for calls in a container, over ssh or in old history. Paths are judged by their text alone.
    pub fn text_only(home: PathBuf) -> Self {
        Self { is_live: false, ..Self::live(home) }
    }

    /// Forgets what was seen and renews the budgets, for the next call.
    pub fn reset(&mut self) {
        *self = Self { is_live: self.is_live, ..Self::live(std::mem::take(&mut self.home)) };
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    fn spend(&self, entries: usize) -> bool {
        let left = self.entries_left.get().checked_sub(entries);
        self.entries_left.set(left.unwrap_or(0));
        left.is_some()
    }

    /// What is at a path, without following a link at its end.
    pub fn kind(&self, path: &Path) -> Kind {
        match self.planned.borrow().get(path) {
            Some(Planned::File) => return Kind::File,
            Some(Planned::Gone) => return Kind::Missing,
            Some(Planned::Directory) => return Kind::Directory,
            Some(Planned::Link(_)) => return Kind::Link,
            None if !self.is_live => return Kind::Unknown,
            None => {}
        }
        // Single look-ups have no budget: the size of the command bounds them, and links must always be seen.
        *self.kinds.borrow_mut().entry(path.into()).or_insert_with(|| match fs::symlink_metadata(path) {
            Ok(metadata) => metadata.file_type().into(),
            Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => Kind::Unknown,
            Err(_) => Kind::Missing,
        })
    }

    /// What a path leads to, links followed.
    pub fn kind_at_end(&self, path: &Path) -> Kind {
        self.kind(&self.resolve(path, true))
    }

    pub fn is_directory(&self, path: &Path) -> bool {
        self.kind_at_end(path) == Kind::Directory
    }

    /// The size and times of a file on the disk.
    pub fn metadata(&self, path: &Path) -> Option<fs::Metadata> {
        (self.is_live && self.spend(1)).then(|| fs::symlink_metadata(path).ok()).flatten()
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        if let Some(Planned::Link(target)) = self.planned.borrow().get(path) {
            return Some(target.clone());
        }
        (self.kind(path) == Kind::Link).then(|| fs::read_link(path).ok()).flatten()
    }

    /// An absolute path as the kernel would find it. A link at its very end is followed only with `follow`.
    pub fn resolve(&self, path: &Path, follow: bool) -> PathBuf {
        let parts = |path: &Path| -> Vec<OsString> {
            let named = path.components().filter(|part| !matches!(part, Component::CurDir | Component::RootDir));
            named.map(|part| part.as_os_str().to_owned()).rev().collect()
        };
        let (mut resolved, mut pending, mut links) = (PathBuf::from("/"), parts(path), 0);
        // Nothing is below a missing folder, so there is no need to ask about the rest.
        let mut missing_depth = 0usize;
        while let Some(part) = pending.pop() {
            if part == ".." {
                resolved.pop();
                missing_depth = missing_depth.saturating_sub(1);
                continue;
            }
            resolved.push(part);
            // These lead somewhere else for every process, ours included.
            let is_private = resolved.starts_with("/proc") || resolved.starts_with("/dev");
            let is_too_long = resolved.as_os_str().len() > limits::PATH;
            if is_private || is_too_long || links == LINK_LIMIT || (pending.is_empty() && !follow) {
                continue;
            }
            if missing_depth > 0 || self.kind(&resolved) == Kind::Missing {
                missing_depth += 1;
            } else if let Some(target) = self.link_target(&resolved) {
                links += 1;
                resolved.pop();
                if target.is_absolute() {
                    resolved = PathBuf::from("/");
                }
                pending.extend(parts(&target));
            }
        }
        resolved
    }

    /// A folder's entries by name; empty if it is no folder, and `None` if the disk cannot be asked.
    pub fn list(&self, folder: &Path) -> Option<Listing> {
        let stored =
            self.listings.borrow_mut().entry(folder.into()).or_insert_with(|| self.read_folder(folder)).clone()?;
        // Looking again costs budget too, or nested loops over one folder would have no bound.
        if !self.spend(stored.len() + 1) {
            return None;
        }
        let planned = self.planned.borrow();
        let below =
            planned.range(folder.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(folder));
        let added: Vec<&PathBuf> = below.filter(|path| path.parent() == Some(folder)).collect();
        if added.is_empty() {
            return Some(stored);
        }
        let mut merged: BTreeMap<OsString, Kind> = stored.iter().cloned().collect();
        merged.extend(added.into_iter().filter_map(|path| Some((path.file_name()?.to_owned(), self.kind(path)))));
        Some(merged.into_iter().collect())
    }

    fn read_folder(&self, folder: &Path) -> Option<Listing> {
        if !self.is_live || folder.starts_with("/proc") || folder.starts_with("/sys") {
            return None;
        }
        let mut entries: Vec<(OsString, Kind)> = (fs::read_dir(folder).into_iter().flatten().flatten())
            .take(self.entries_left.get() + 1)
            .map(|entry| (entry.file_name(), entry.file_type().map_or(Kind::Unknown, Kind::from)))
            .collect();
        entries.sort_by(|left, right| left.0.cmp(&right.0));
        Some(entries.into())
    }

    /// Whether anything below a folder passes a test. Links are not followed.
    pub fn any_below(&self, folder: &Path, mut test: impl FnMut(&Path, Kind) -> bool) -> Answer {
        self.walk(
            folder,
            |path, kind| if test(path, kind) { ControlFlow::Break(()) } else { ControlFlow::Continue(true) },
        )
    }

    /// Visits what is below a folder. The visitor says whether to go into each entry, or breaks off, which is `Yes`.
    pub fn walk(&self, folder: &Path, mut visit: impl FnMut(&Path, Kind) -> ControlFlow<(), bool>) -> Answer {
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            let Some(entries) = self.list(&folder) else { return Answer::Maybe };
            for (name, kind) in entries.iter() {
                let path = folder.join(name);
                match visit(&path, *kind) {
                    ControlFlow::Break(()) => return Answer::Yes,
                    ControlFlow::Continue(true) if *kind == Kind::Directory => pending.push(path),
                    ControlFlow::Continue(_) => {}
                }
            }
        }
        Answer::No
    }

    /// Opens a regular file, within the budget.
    pub(super) fn open(&self, path: &Path) -> Option<fs::File> {
        let is_stored = self.is_live && !path.starts_with("/proc");
        let left = self.files_left.get().checked_sub(1).filter(|_| is_stored)?;
        let file = files::open_regular(path).ok()?;
        self.files_left.set(left);
        Some(file)
    }

    /// The text of a regular file, unless it is binary, too large, or past the budget.
    pub fn text(&self, path: &Path) -> Option<Rc<str>> {
        use std::io::Read;
        let path = self.resolve(path, true);
        let file =
            self.open(&path).filter(|file| file.metadata().is_ok_and(|meta| meta.len() <= limits::TEXT as u64))?;
        let mut bytes = Vec::new();
        file.take(limits::TEXT as u64).read_to_end(&mut bytes).ok()?;
        // Large files count for more, which bounds the bytes read as well as the files.
        self.files_left.set(self.files_left.get().saturating_sub(bytes.len() / 16_384));
        let text = files::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        (!text.bytes().take(1024).any(|byte| byte == 0)).then(|| text.into())
    }

    /// Whether `path` is `folder` or below it, as the file system would see the two names.
    pub fn is_within(&self, path: &Path, folder: &Path) -> bool {
        let (whole, start) = (path.as_os_str().as_encoded_bytes(), folder.as_os_str().as_encoded_bytes());
        let Some((head, rest)) = whole.split_at_checked(start.len()) else { return false };
        if !(rest.is_empty() || rest[0] == b'/' || start.ends_with(b"/")) {
            return false;
        }
        head == start || {
            let folded = |bytes| String::from_utf8_lossy(bytes).to_lowercase();
            let may_fold = head.eq_ignore_ascii_case(start) || (!start.is_ascii() && folded(head) == folded(start));
            may_fold
                && self.ignores_case(&path.components().take(folder.components().count()).collect::<PathBuf>(), folder)
        }
    }

    /// Whether two spellings that differ only in case name the same thing.
    fn ignores_case(&self, one: &Path, other: &Path) -> bool {
        let identity = |path| self.metadata(path).map(|metadata| (metadata.dev(), metadata.ino()));
        match (identity(one), identity(other)) {
            (None, None) => paths::is_on_drive(other) || cfg!(target_os = "macos"),
            (one, other) => one == other,
        }
    }

    /// The top of the git work tree that a path is in.
    pub fn git_root(&self, path: &Path) -> Option<PathBuf> {
        let is_root = |folder: &&Path| matches!(self.kind(&folder.join(".git")), Kind::Directory | Kind::File);
        path.ancestors().find(is_root).map(Path::to_owned)
    }

    /// The branch that is checked out in the work tree that a path is in.
    pub fn git_branch(&self, path: &Path) -> Option<String> {
        let root = self.git_root(path)?;
        let pointer = self.text(&root.join(".git"));
        let folder = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim);
        Some(self.text(&root.join(folder).join("HEAD"))?.trim().strip_prefix("ref: refs/heads/")?.to_owned())
    }

    /// What git says of the work tree that a path is in. This starts `git`, so ask only about a risky call.
    pub fn git_status(&self, path: &Path) -> Option<Rc<GitStatus>> {
        let root = self.git_root(path)?;
        self.statuses.borrow_mut().entry(root).or_insert_with_key(|root| GitStatus::of(root).map(Rc::new)).clone()
    }

    pub(super) fn plan(&self, path: &Path, what: Planned) {
        for folder in path.ancestors().skip(1) {
            if self.kind(folder) != Kind::Missing {
                break;
            }
            self.planned.borrow_mut().insert(folder.to_owned(), Planned::Directory);
        }
        self.planned.borrow_mut().insert(path.to_owned(), what);
    }

    /// Back to the disk as it is, with a fresh budget for the policies' questions.
    pub(super) fn end_reading(&self) {
        self.planned.borrow_mut().clear();
        self.entries_left.set(limits::ENTRIES);
    }
}
