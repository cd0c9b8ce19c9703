//! What is at a path: enough to tell whether it has changed, and to make it again.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::database;
use crate::base::raw_path;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    File,
    Folder,
    Link(#[serde(with = "raw_path")] PathBuf),
    /// A device, FIFO or socket.
    Special,
}

/// Times are in nanoseconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    pub size: u64,
    pub(super) mode: u32,
    pub(super) owner: (u32, u32),
    pub(super) modified: i64,
    /// When anything about it last changed. No program can set this.
    pub(super) touched: i64,
    /// Its device and inode.
    pub(super) identity: (u64, u64),
    /// The size and time of a SQLite file's write-ahead log, which holds its latest rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) log: Option<(u64, i64)>,
    /// It has a name elsewhere too, through which it can be written to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_other_names: bool,
}

fn nanoseconds(seconds: i64, rest: i64) -> i64 {
    seconds.saturating_mul(1_000_000_000).saturating_add(rest)
}

impl Node {
    /// A link at the end of the path is not followed.
    pub(super) fn at(path: &Path) -> Option<Self> {
        Self::of(path, &fs::symlink_metadata(path).ok()?)
    }

    fn of(path: &Path, metadata: &Metadata) -> Option<Self> {
        let kind = match metadata.file_type() {
            kind if kind.is_file() => NodeKind::File,
            kind if kind.is_dir() => NodeKind::Folder,
            kind if kind.is_symlink() => NodeKind::Link(fs::read_link(path).ok()?),
            _ => NodeKind::Special,
        };
        let log = database::log_of(path, metadata);
        Some(Self {
            kind,
            size: metadata.len(),
            mode: metadata.mode() & 0o7777,
            owner: (metadata.uid(), metadata.gid()),
            modified: nanoseconds(metadata.mtime(), metadata.mtime_nsec()),
            touched: nanoseconds(metadata.ctime(), metadata.ctime_nsec()),
            identity: (metadata.dev(), metadata.ino()),
            log: log.map(|log| (log.len(), nanoseconds(log.mtime(), log.mtime_nsec()))),
            has_other_names: metadata.is_file() && metadata.nlink() > 1,
        })
    }

    pub fn is_file(&self) -> bool {
        self.kind == NodeKind::File
    }

    pub fn is_folder(&self) -> bool {
        self.kind == NodeKind::Folder
    }

    /// The room that a copy of it takes.
    pub(super) fn bytes(&self) -> u64 {
        if self.is_file() { self.size + self.log.map_or(0, |(size, _)| size) } else { 0 }
    }

    /// Whether the two hold the same, as far as sizes and times tell. What is in a folder does not count.
    pub(super) fn holds_the_same(&self, other: &Self) -> bool {
        self.kind == other.kind
            && (!self.is_file() || (self.size, self.modified, self.log) == (other.size, other.modified, other.log))
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.holds_the_same(other) && self.mode == other.mode
    }
}

/// Whether two paths, either of which may be missing, look alike.
pub(super) fn alike(one: Option<&Node>, other: Option<&Node>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.looks_like(other),
        (one, other) => one.is_none() && other.is_none(),
    }
}

/// The disk without its links: nothing lies below one. A preview can lay what it would do over it.
#[derive(Default)]
pub struct Disk {
    folders: HashMap<PathBuf, bool>,
    imagined: BTreeMap<PathBuf, Option<Node>>,
    /// Folders that are imagined at the first path, and really are at the second.
    moved: Vec<(PathBuf, PathBuf)>,
}

impl Disk {
    pub(super) fn at(&mut self, path: &Path) -> Option<Node> {
        if let Some(imagined) = self.imagined.get(path) {
            return imagined.clone();
        }
        let mut real = path.to_owned();
        for (to, from) in self.moved.iter().rev() {
            if let Ok(rest) = real.strip_prefix(to) {
                real = from.join(rest).components().collect();
            }
        }
        if real.parent().is_none_or(|folder| self.is_real_folder(folder)) { Node::at(&real) } else { None }
    }

    fn is_real_folder(&mut self, path: &Path) -> bool {
        if let Some(known) = self.folders.get(path) {
            return *known;
        }
        let is_folder = path.parent().is_none_or(|above| self.is_real_folder(above))
            && fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir());
        self.folders.insert(path.to_owned(), is_folder);
        is_folder
    }

    pub(super) fn imagine(&mut self, path: &Path, node: Option<Node>) {
        self.imagined.insert(path.to_owned(), node);
    }

    pub(super) fn imagine_move(&mut self, from: &Path, to: &Path) {
        let node = self.at(from);
        if node.as_ref().is_some_and(Node::is_folder) {
            let inside: Vec<_> = self.imagined.extract_if(.., |path, _| path.starts_with(from)).collect();
            for (path, node) in inside {
                self.imagined.insert(to.join(path.strip_prefix(from).unwrap_or(&path)), node);
            }
            self.moved.push((to.to_owned(), from.to_owned()));
        }
        self.imagine(from, None);
        self.imagine(to, node);
    }
}
