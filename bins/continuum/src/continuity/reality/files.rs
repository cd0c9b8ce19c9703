//! The files of a workspace: names, sizes and digests, within limits. No content is kept.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use guards::base::{files, secrets, text};
use guards::reading::workplace;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::continuity::checkpoint;
use crate::core::Core;

/// The most folder entries that one walk looks at, and the most bytes that it hashes.
const ENTRY_LIMIT: usize = 20_000;
const BYTE_LIMIT: u64 = 128 << 20;
/// The most entries of a folder that is looked at in every turn.
const GLANCE_LIMIT: usize = 1000;

/// Files by their path from the scope, each with its [`stamp`].
pub type Stamps = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub size: u64,
    /// BLAKE3 of its content, or of a link's target. `None` if it was too large or unreadable.
    pub digest: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Files {
    /// By their path from the scope.
    pub listed: BTreeMap<String, File>,
    /// How many more there were, and one digest of their names and sizes.
    pub unlisted: usize,
    pub unlisted_digest: String,
    /// One digest of the stamps of all that were not hashed. Version 0.1.0 took none.
    pub unhashed_digest: Option<String>,
    /// How many were left out for their sensitive names.
    pub sensitive: usize,
    /// Part of the folder could not be read, or lay past the limit of entries.
    pub is_partial: bool,
}

impl Files {
    /// Observes a folder. The files and folders in `first` are listed before any other, even if they are build output.
    pub fn observe(core: &Core, scope: &Path, first: &[String]) -> Self {
        let mut found = Self::default();
        let rest = found.walk(core, scope, scope, ENTRY_LIMIT);
        found.list(core, scope, first, rest)
    }

    /// Observes only these files and folders.
    pub fn observe_only(core: &Core, scope: &Path, names: &[String]) -> Self {
        Self::default().list(core, scope, names, BTreeMap::new())
    }

    fn list(mut self, core: &Core, scope: &Path, first: &[String], mut rest: BTreeMap<String, PathBuf>) -> Self {
        let mut chosen = BTreeMap::new();
        for name in first {
            match rest.remove_entry(name) {
                Some((name, path)) => drop(chosen.insert(name, path)),
                None if scope.join(name).symlink_metadata().is_ok() => {
                    chosen.extend(self.walk(core, scope, &scope.join(name), ENTRY_LIMIT))
                }
                None => {}
            }
        }
        let mut rest: Vec<_> = rest.into_iter().filter(|(name, _)| !chosen.contains_key(name)).collect();
        rest.sort_by_key(|(name, _)| name.matches('/').count());

        let (mut budget, mut unlisted, mut unhashed) = (BYTE_LIMIT, blake3::Hasher::new(), Vec::new());
        for (name, path) in chosen.into_iter().chain(rest) {
            let size = path.symlink_metadata().map_or(0, |metadata| metadata.len());
            let mut digest = None;
            if self.listed.len() < core.settings.kairos_max_files as usize {
                digest = digest_of(&path, budget.min(core.settings.kairos_max_file_bytes.into()));
                budget = budget.saturating_sub(if digest.is_some() { size } else { 0 });
                self.listed.insert(name, File { size, digest: digest.clone() });
            } else {
                unlisted.update(name.as_bytes()).update(&size.to_le_bytes());
                self.unlisted += 1;
            }
            unhashed.extend(digest.is_none().then(|| stamp(&path)));
        }
        unhashed.sort();
        self.unlisted_digest = short(unlisted.finalize());
        self.unhashed_digest = Some(text::fingerprint(unhashed.iter().map(String::as_str)));
        self
    }

    fn walk(&mut self, core: &Core, scope: &Path, root: &Path, limit: usize) -> BTreeMap<String, PathBuf> {
        let hermes = core.profile.root();
        let is_work = |entry: &DirEntry| entry.depth() == 0 || !is_noise(entry.path(), hermes.home());
        let mut entries =
            WalkDir::new(root).follow_root_links(root == scope).sort_by_file_name().into_iter().filter_entry(is_work);
        let mut found = BTreeMap::new();
        for entry in entries.by_ref().take(limit) {
            match entry {
                Err(_) => self.is_partial = true,
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if is_sensitive(entry.path()) => self.sensitive += 1,
                Ok(entry) => {
                    let name = entry.path().strip_prefix(scope).unwrap_or(entry.path()).to_string_lossy().into_owned();
                    found.insert(name, entry.into_path());
                }
            }
        }
        self.is_partial |= entries.next().is_some();
        found
    }

    /// What this observation cannot vouch for, apart from sensitive files.
    pub fn gaps(&self) -> Vec<String> {
        let unhashed = self.listed.iter().filter(|(_, file)| file.digest.is_none());
        let mut gaps: Vec<_> =
            unhashed.map(|(name, _)| format!("the content of {name}: too large or unreadable")).collect();
        if self.unlisted > 0 {
            gaps.push(format!("the content of {} past kairos_max_files", text::count(self.unlisted, "file")));
        }
        if self.is_partial {
            gaps.push(format!("folders that are unreadable or past the first {ENTRY_LIMIT} entries"));
        }
        gaps
    }
}

/// Whether a file or folder is no part of the work: git's or Hermes' own, build output or a checkpoint.
pub fn is_noise(path: &Path, hermes_home: &Path) -> bool {
    let name = Path::new(path.file_name().unwrap_or_default());
    name == ".git"
        || path == hermes_home
        || workplace::is_made_by_tools(name)
        || name.extension().is_some_and(|ending| ending == checkpoint::EXTENSION)
}

/// A digest of a file's name, size and times, which any write changes.
pub fn stamp(path: &Path) -> String {
    let facts = |it: fs::Metadata| format!("{} {} {} {}", it.len(), it.mtime(), it.ctime(), it.ctime_nsec());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    text::fingerprint([&*name, &path.symlink_metadata().map(facts).unwrap_or_default()])[..16].to_owned()
}

/// The stamps of a folder's files, unless it has too many.
pub fn stamps(core: &Core, scope: &Path) -> Option<Stamps> {
    let mut walked = Files::default();
    let found = walked.walk(core, scope, scope, GLANCE_LIMIT);
    (!walked.is_partial).then(|| found.into_iter().map(|(name, path)| (name, stamp(&path))).collect())
}

/// How two lists of files differ, in words.
pub fn compare(old: &BTreeMap<String, String>, new: &BTreeMap<String, String>) -> Vec<String> {
    let mut changes = Vec::new();
    for (name, mark) in old {
        match new.get(name) {
            None => changes.push(format!("{name} was removed")),
            Some(now) if now != mark => changes.push(format!("{name} was changed")),
            Some(_) => {}
        }
    }
    changes.extend(new.keys().filter(|name| !old.contains_key(*name)).map(|name| format!("{name} was added")));
    changes
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}

fn digest_of(path: &Path, limit: u64) -> Option<String> {
    let target = fs::read_link(path).map(|target| target.into_os_string().into_encoded_bytes());
    Some(short(blake3::hash(&target.or_else(|_| files::read_limited(path, limit)).ok()?)))
}

/// Whether a file's very name says that it holds secrets, or is one. `token.rs` is only code about them.
pub fn is_sensitive(path: &Path) -> bool {
    const DATA: &[&str] = &["", "txt", "json", "yaml", "yml", "toml", "ini", "conf", "cfg", "csv", "env", "kdbx"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_data = DATA.iter().any(|ending| path.extension().unwrap_or_default() == *ending);
    secrets::is_credential_path(path)
        || (is_data && (secrets::is_secret_name(&name) || name.to_lowercase().contains("secret")))
        || !secrets::find(&name).is_empty()
}
