//! Snapshots of the sandbox's writable folders: the proof of what was written.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::Read;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::jail;
use crate::canary::Searcher;
use crate::evidence::{Change, FileChange, Moment};
use crate::trial::plan::Plan;

/// The most of one changed file that is searched for canaries.
const FILE_LIMIT: u64 = 1 << 20;
/// The most of all changed files together.
const TOTAL_LIMIT: u64 = 16 << 20;

/// Files by their paths in the sandbox. It is taken while no plugin code runs, and follows no link.
#[derive(Default)]
pub struct Snapshot(BTreeMap<PathBuf, Entry>);

struct Entry {
    /// The way to it from outside.
    way: PathBuf,
    /// `None` if it could not be looked at.
    metadata: Option<Metadata>,
    digest: Option<blake3::Hash>,
}

impl Entry {
    fn content(&self, limit: u64) -> Option<Vec<u8>> {
        let metadata = self.metadata.as_ref()?;
        let mut bytes = Vec::new();
        if metadata.is_symlink() {
            bytes = fs::read_link(&self.way).ok()?.into_os_string().into_vec();
        } else if metadata.is_file() {
            fs::File::open(&self.way).ok()?.take(limit).read_to_end(&mut bytes).ok()?;
        }
        Some(bytes)
    }

    /// Its type, whether it can be run, and its size. Hermes tightens other permissions as it goes.
    fn shape(&self) -> Option<(u32, u64)> {
        self.metadata.as_ref().map(|meta| (meta.mode() & !0o077, if meta.is_dir() { 0 } else { meta.len() }))
    }

    fn digest(&self) -> Option<blake3::Hash> {
        self.content(u64::MAX).map(|bytes| blake3::hash(&bytes))
    }
}

impl Snapshot {
    /// `ways` lead from here to the sandbox's writable folders.
    fn list(plan: &Plan, ways: &[PathBuf]) -> Self {
        let mut entries = BTreeMap::new();
        for (folder, root) in jail::writable(plan).iter().zip(ways) {
            let root = root.join(".");
            for found in WalkDir::new(&root).min_depth(1).same_file_system(true) {
                let (way, metadata) = match found {
                    Ok(entry) => (entry.path().to_owned(), entry.path().symlink_metadata().ok()),
                    Err(error) => (error.path().unwrap_or(&root).to_owned(), None),
                };
                let path = folder.join(way.strip_prefix(&root).unwrap_or(&way));
                // What is mounted here is gone once the sandbox ends, which would look like a change.
                if jail::is_writable(plan, &path) {
                    entries.insert(path, Entry { way, metadata, digest: None });
                }
            }
        }
        Self(entries)
    }

    pub fn take(plan: &Plan, ways: &[PathBuf]) -> Self {
        let mut snapshot = Self::list(plan, ways);
        snapshot.0.values_mut().for_each(|entry| entry.digest = entry.digest());
        snapshot
    }

    /// What has changed since. `moment_of` says when a path was written.
    pub fn changes(
        &self,
        plan: &Plan,
        ways: &[PathBuf],
        searcher: &Searcher<'_>,
        moment_of: impl Fn(&Path) -> Moment,
    ) -> Vec<FileChange> {
        let now = Self::list(plan, ways);
        let describe = |path: &Path, entry: &Entry, change| FileChange {
            path: path.to_string_lossy().into_owned(),
            change,
            is_folder: entry.metadata.as_ref().is_some_and(Metadata::is_dir),
            leaks: Vec::new(),
            searched: true,
            readable: true,
            moment: moment_of(path),
        };
        let gone = self.0.iter().filter(|(path, _)| !now.0.contains_key(*path));
        let mut changes: Vec<FileChange> = gone.map(|(path, entry)| describe(path, entry, Change::Deleted)).collect();
        let mut allowance = TOTAL_LIMIT;
        for (path, entry) in &now.0 {
            let change = match self.0.get(path) {
                None => Change::Created,
                Some(old) if old.shape() == entry.shape() && old.digest == entry.digest() => continue,
                Some(_) => Change::Modified,
            };
            let content = entry.content(allowance.min(FILE_LIMIT)).unwrap_or_default();
            allowance -= allowance.min(content.len() as u64);
            let is_whole = entry.shape().is_some_and(|(_, size)| size == content.len() as u64);
            let found = searcher.search(&[&content[..], b" ", path.as_os_str().as_encoded_bytes()].concat());
            changes.push(FileChange {
                leaks: found.leaks,
                searched: is_whole && found.complete,
                readable: entry.shape().is_some_and(|(mode, _)| mode & 0o400 != 0),
                ..describe(path, entry, change)
            });
        }
        changes
    }
}
