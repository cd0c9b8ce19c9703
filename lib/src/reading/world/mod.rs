//! The disk as the reader and the policies see it: read-only, cached and budgeted.

mod tours;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use self::tours::{Listed, SHARES};
use super::git::{GitHead, GitStatus};
use super::{Limit, limits, mounts, paths};
use crate::base::{files, process};
use crate::named_enum;

/// As many links as the kernel follows in one path.
const LINK_LIMIT: usize = 40;

const FIRMLINKS: [&str; 6] = ["Applications", "Library", "Users", "Volumes", "opt", "private"];

/// The bytes at the start of a file that tell whether it is text.
const SNIFFED: usize = 1024;

named_enum! {
    /// Ordered, so that the likeliest of several is their maximum. A spent budget is `Maybe`.
    pub enum Likelihood {
        No = "no",
        Maybe = "maybe",
        Yes = "yes",
    }
}

impl From<bool> for Likelihood {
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

/// A folder of a world that has no disk of its own, and the folder on this machine's disk that it shows, if any.
pub type Window = (PathBuf, Option<PathBuf>);

pub struct World {
    home: PathBuf,
    is_live: bool,
    windows: Vec<Window>,
    /// Whether a path is in the host's own folder for temporary files.
    is_host_scratch: fn(&Path) -> bool,
    /// For all globs and walks together.
    entries_left: Cell<usize>,
    /// For all searches for protected files together.
    searches_left: Cell<usize>,
    is_search_cut_short: Cell<bool>,
    files_left: Cell<usize>,
    scripts_left: Cell<usize>,
    scripts: RefCell<BTreeMap<PathBuf, Option<Rc<str>>>>,
    kinds: RefCell<BTreeMap<OsString, Kind>>,
    listings: RefCell<BTreeMap<OsString, Listed>>,
    statuses: RefCell<BTreeMap<PathBuf, Option<Rc<GitStatus>>>>,
    planned: RefCell<BTreeMap<PathBuf, Planned>>,
}

/// A reading is text, in which the bytes of a name that is not UTF-8 have been replaced. This finds them again.
fn stored(path: &Path) -> Cow<'_, Path> {
    let is_replaced = |name: &OsStr| name.to_str().is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER));
    if paths::is_ascii(path) || !is_replaced(path.as_os_str()) {
        return path.into();
    }
    let mut found = PathBuf::new();
    for name in path {
        let entries = is_replaced(name).then(|| fs::read_dir(&found).ok()).flatten();
        let mut names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
        found.push(names.find(|stored| *stored.to_string_lossy() == *name).as_deref().unwrap_or(name));
    }
    found.into()
}

fn head_of(file: fs::File, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(length as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Whether a program that starts so is in a language that the reader follows. Many installed tools are large binaries
/// or bundles, which are unknown programs at any size.
fn would_be_followed(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let interpreter = head.strip_prefix("#!").and_then(|rest| rest.lines().next());
    let is_followed = |word: &str| word.ends_with("sh") || word.contains("python");
    !head.contains('\0') && interpreter.is_none_or(|line| line.split_whitespace().any(is_followed))
}

impl World {
    /// This machine's disk.
    pub fn live(home: PathBuf) -> Self {
        let (kinds, listings, statuses, planned, scripts) = Default::default();
        Self {
            home,
            is_live: true,
            windows: Vec::new(),
            is_host_scratch: |_| false,
            entries_left: Cell::new(SHARES * limits::ENTRIES),
            searches_left: Cell::new(SHARES * limits::SEARCH),
            is_search_cut_short: Cell::new(false),
            files_left: Cell::new(limits::FILES),
            scripts_left: Cell::new(limits::FILES),
            scripts,
            kinds,
            listings,
            statuses,
            planned,
        }
    }

    /// No disk, for calls in a container, over ssh or in old history. Paths are judged by their text alone.
    pub fn text_only(home: PathBuf) -> Self {
        Self { is_live: false, ..Self::live(home) }
    }

    /// Forgets what was seen and renews the budgets, for the next call.
    pub fn reset(&mut self) {
        let Self { is_live, is_host_scratch, .. } = *self;
        let windows = std::mem::take(&mut self.windows);
        *self = Self { is_live, windows, is_host_scratch, ..Self::live(std::mem::take(&mut self.home)) };
    }

    /// Lets a world without a disk see some folders, as a container sees its mounts.
    pub fn with_windows(self, windows: Vec<Window>) -> Self {
        Self { windows, ..self }
    }

    /// Where this machine's disk has a path, unless it cannot be asked about it.
    pub fn on_disk<'p>(&self, path: &'p Path) -> Option<Cow<'p, Path>> {
        if self.is_live {
            return Some(stored(path));
        }
        let around = self.windows.iter().filter(|(at, _)| path.starts_with(at));
        let (at, shown) = around.max_by_key(|(at, _)| at.as_os_str().len())?;
        Some(stored(&mounts::below(shown.as_ref()?, path.strip_prefix(at).ok()?)).into_owned().into())
    }

    pub fn with_host_scratch(self, is_host_scratch: fn(&Path) -> bool) -> Self {
        Self { is_host_scratch, ..self }
    }

    /// Whether a path is in a folder for temporary files, the system's or the host's.
    pub fn is_temporary(&self, path: &Path) -> bool {
        paths::is_temporary(path, &self.home) || self.is_host_scratch(path)
    }

    pub(crate) fn is_host_scratch(&self, path: &Path) -> bool {
        (self.is_host_scratch)(path)
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Whether a process of this number is running that the agent did not start.
    pub fn is_anothers_process(&self, id: &str, agents_variable: &str) -> bool {
        self.is_live() && id.parse().is_ok_and(|id| process::exists(id) && !process::has_variable(id, agents_variable))
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// What is at a path, without following a link at its end.
    pub fn kind(&self, path: &Path) -> Kind {
        match self.planned.borrow().get(path) {
            Some(Planned::File) => return Kind::File,
            Some(Planned::Gone) => return Kind::Missing,
            Some(Planned::Directory) => return Kind::Directory,
            Some(Planned::Link(_)) => return Kind::Link,
            None => {}
        }
        if let Some(known) = self.kinds.borrow().get(path.as_os_str()) {
            return *known;
        }
        let Some(stored) = self.on_disk(path) else { return Kind::Unknown };
        // Single look-ups have no budget: the size of the command bounds them, and links must always be seen.
        let kind = match fs::symlink_metadata(stored) {
            Ok(metadata) => metadata.file_type().into(),
            Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => Kind::Unknown,
            Err(_) => Kind::Missing,
        };
        self.kinds.borrow_mut().insert(path.into(), kind);
        kind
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
        fs::symlink_metadata(self.on_disk(path)?).ok()
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        if let Some(Planned::Link(target)) = self.planned.borrow().get(path) {
            return Some(target.clone());
        }
        let target = (self.kind(path) == Kind::Link).then(|| fs::read_link(self.on_disk(path)?).ok())??;
        Some(PathBuf::from(&*target.to_string_lossy()))
    }

    /// An absolute path as the kernel would find it. A link at its very end is followed only with `follow`.
    pub fn resolve(&self, path: &Path, follow: bool) -> PathBuf {
        self.trace(path, follow, &mut Vec::new())
    }

    /// The links that a path is reached through. Without any one of them it would lead elsewhere.
    pub fn links_on_way_to(&self, path: &Path) -> Vec<PathBuf> {
        let mut links = Vec::new();
        self.trace(path, true, &mut links);
        links
    }

    fn trace(&self, path: &Path, follow: bool, links: &mut Vec<PathBuf>) -> PathBuf {
        let parts = |path: &Path| -> Vec<OsString> {
            let named = path.components().filter(|part| !matches!(part, Component::CurDir | Component::RootDir));
            named.map(|part| part.as_os_str().to_owned()).rev().collect()
        };
        let (mut resolved, mut pending) = (PathBuf::from("/"), parts(path));
        // Nothing is below a missing folder, so there is no need to ask about the rest.
        let mut missing_depth = 0usize;
        while let Some(part) = pending.pop() {
            if part == ".." {
                resolved.pop();
                missing_depth = missing_depth.saturating_sub(1);
                continue;
            }
            resolved.push(part);
            // macOS shows the folders of this volume at the root too, and no link says so.
            if cfg!(target_os = "macos")
                && let Ok(name) = resolved.strip_prefix("/System/Volumes/Data")
                && name.to_str().is_some_and(|name| FIRMLINKS.contains(&name))
            {
                resolved = Path::new("/").join(name);
            }
            // These lead somewhere else for every process, ours included.
            let top = resolved.as_os_str().as_encoded_bytes().split(|byte| *byte == b'/').nth(1);
            let is_private = matches!(top, Some(b"proc" | b"dev"));
            let is_too_long = resolved.as_os_str().len() > limits::PATH;
            if is_private || is_too_long || links.len() == LINK_LIMIT || (pending.is_empty() && !follow) {
                continue;
            }
            let kind = if missing_depth > 0 { Kind::Missing } else { self.kind(&resolved) };
            if kind == Kind::Missing {
                missing_depth += 1;
            } else if kind == Kind::Link
                && let Some(target) = self.link_target(&resolved)
            {
                links.push(resolved.clone());
                resolved.pop();
                if target.is_absolute() {
                    resolved = PathBuf::from("/");
                }
                pending.extend(parts(&target));
            }
        }
        resolved
    }

    /// Opens a regular file, within the budget.
    pub(super) fn open(&self, path: &Path) -> Option<fs::File> {
        self.open_within(path, &self.files_left)
    }

    fn open_within(&self, path: &Path, budget: &Cell<usize>) -> Option<fs::File> {
        let stored = self.on_disk(path).filter(|stored| !stored.starts_with("/proc"))?;
        let left = budget.get().checked_sub(1)?;
        let file = files::open_regular(&stored).ok()?;
        budget.set(left);
        Some(file)
    }

    /// The text of a regular file, unless it is binary, too large, or past the budget.
    pub fn text(&self, path: &Path) -> Option<Rc<str>> {
        self.text_within(&self.resolve(path, true), &self.files_left)
    }

    /// The start of a regular file of any size, unless it is binary or past the budget.
    pub fn start_of_text(&self, path: &Path, length: usize) -> Option<String> {
        let bytes = head_of(self.open(&self.resolve(path, true))?, length)?;
        let text = files::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        (!text.bytes().take(SNIFFED).any(|byte| byte == 0)).then_some(text)
    }

    fn text_within(&self, path: &Path, budget: &Cell<usize>) -> Option<Rc<str>> {
        let is_small = |file: &fs::File| file.metadata().is_ok_and(|meta| meta.len() <= limits::TEXT as u64);
        let bytes = head_of(self.open_within(path, budget).filter(is_small)?, limits::TEXT)?;
        // Large files count for more, which bounds the bytes read as well as the files.
        budget.set(budget.get().saturating_sub(bytes.len() / 16_384));
        let text = files::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        (!text.bytes().take(SNIFFED).any(|byte| byte == 0)).then(|| text.into())
    }

    /// The limit that keeps a file's text from being read, if it is one that does.
    pub(super) fn limit_on_text(&self, path: &Path) -> Option<Limit> {
        let file = self.metadata(path).filter(fs::Metadata::is_file)?;
        if file.len() > limits::TEXT as u64 {
            return Some(Limit::Text);
        }
        (self.files_left.get() == 0).then_some(Limit::Files)
    }

    /// The text of a script at a resolved path. Scripts have a budget of their own, which no other file can use up.
    pub(super) fn source(&self, path: &Path) -> Result<Option<Rc<str>>, Limit> {
        if let Some(known) = self.scripts.borrow().get(path) {
            return Ok(known.clone());
        }
        if self.scripts_left.get() == 0 {
            return Err(Limit::Files);
        }
        let is_large = self.limit_on_text(path) == Some(Limit::Text);
        let head = || head_of(self.open_within(path, &self.scripts_left)?, SNIFFED);
        if is_large && head().is_some_and(|head| would_be_followed(&head)) {
            return Err(Limit::Text);
        }
        let text = self.text_within(path, &self.scripts_left);
        self.scripts.borrow_mut().insert(path.to_owned(), text.clone());
        Ok(text)
    }

    /// Whether `path` is `folder` or below it, as the file system or a person would see the two names.
    pub fn is_within(&self, path: &Path, folder: &Path) -> bool {
        self.starts_with(path, folder)
            || (!(paths::is_ascii(path) || paths::is_ascii(folder))
                && self.starts_with(&paths::composed(path), &paths::composed(folder)))
    }

    /// A path with each name as the disk spells it, where that looks the same and is only encoded in another way.
    pub fn as_on_disk(&self, path: &Path) -> PathBuf {
        if paths::is_ascii(path) {
            return path.components().collect();
        }
        let mut found = PathBuf::new();
        for name in path.iter().map(Path::new) {
            let is_there = paths::is_ascii(name) || (self.is_live && found.join(name).symlink_metadata().is_ok());
            let entries = if is_there { None } else { self.list(&self.resolve(&found, true)) };
            let mut names = entries.iter().flat_map(|entries| entries.iter()).map(|(name, _)| Path::new(name));
            found.push(names.find(|stored| paths::look_alike(stored, name)).unwrap_or(name));
        }
        found
    }

    fn starts_with(&self, path: &Path, folder: &Path) -> bool {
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
        let head = GitHead::of(&self.git_root(path)?, |file| self.text(file).as_deref().map(str::to_owned))?;
        head.branch().map(str::to_owned)
    }

    /// What git says of the work tree that a path is in. This starts `git`, so ask only about a risky call.
    pub fn git_status(&self, path: &Path) -> Option<Rc<GitStatus>> {
        // Git would name the paths as this machine has them.
        let root = self.git_root(path).filter(|root| self.on_disk(root).is_some_and(|it| it == stored(root)))?;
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
        self.entries_left.set(SHARES * limits::ENTRIES);
    }
}
