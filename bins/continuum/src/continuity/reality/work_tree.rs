//! A folder in a repository, as git sees it: a commit, and the files that differ from it. No content is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use guards::base::{files, text};
use guards::host::hermes::user_home;
use guards::reading::{git_output, git_status};
use serde::{Deserialize, Serialize};

use super::files::{compare, is_noise, is_sensitive, stamp};
use crate::core::Core;

/// The most uncommitted files that are kept by name, and the most bytes of them that are hashed.
const NAME_LIMIT: usize = 2000;
const BYTE_LIMIT: u64 = 32 << 20;
/// Enough for the names of two million files.
const LISTING_LIMIT: u64 = 256 << 20;
const FILES_PER_COMMAND: usize = 200;
/// How many repositories may lie one inside another.
const NESTING_LIMIT: u32 = 3;

/// Files by their path from the scope, each with a mark that changes when it does.
type Listing = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkTree {
    /// `None` before the first commit.
    commit: Option<String>,
    /// Changed and new files, marked as git would list them once committed, or else by a stamp. `None` is a deletion.
    uncommitted: BTreeMap<String, Option<String>>,
    /// One digest for those with sensitive names, and those past the limit of names.
    unnamed: String,
}

/// The top of the work tree that a folder is in. A repository of the whole home holds only a few of its files.
pub fn root_of(folder: &Path) -> Option<&Path> {
    let root = folder.ancestors().find(|folder| folder.join(".git").exists())?;
    (user_home().canonicalize().ok().as_deref() != Some(root)).then_some(root)
}

fn ask(scope: &Path, args: &[&str]) -> Option<Vec<u8>> {
    git_output(scope, args, LISTING_LIMIT)
}

impl WorkTree {
    /// `None` outside a repository, in a folder that git ignores, and if git does not answer.
    pub fn observe(core: &Core, scope: &Path) -> Option<Self> {
        let root = root_of(scope)?;
        let is_ignored =
            root != scope && ask(scope, &["-c", "core.fsmonitor=false", "check-ignore", "-q", "."]).is_some();
        if is_ignored { None } else { Self::below(core, root, scope, NESTING_LIMIT) }
    }

    fn below(core: &Core, root: &Path, scope: &Path, depth: u32) -> Option<Self> {
        let mut paths = uncommitted_paths(core, root, scope)?;
        paths.extend(submodules(root).into_iter().filter(|path| path.starts_with(scope)));
        let (sensitive, mut named): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_sensitive(path));
        let past_the_limit = named.split_off(named.len().min(NAME_LIMIT));
        let stamps: Vec<String> = sensitive.iter().chain(&past_the_limit).map(|path| stamp(path)).collect();

        let mut blobs = blobs(core, scope, &named);
        let mut uncommitted = BTreeMap::new();
        for path in &named {
            let mark = match blobs.remove(path.as_path()) {
                Some(blob) => Some(blob),
                None if path.symlink_metadata().is_err() => None,
                None if depth > 0 && !path.is_symlink() && path.join(".git").exists() => {
                    let inner = Self::below(core, path, path, depth - 1)?;
                    Some(text::fingerprint([&*serde_json::json!(inner).to_string()]))
                }
                None => Some(stamp(path)),
            };
            uncommitted.insert(path.strip_prefix(scope).ok()?.to_string_lossy().into_owned(), mark);
        }
        let commit = super::fingerprint::Git::of(scope).and_then(|git| git.commit);
        // Where the repository's files do not say, as with reftables, git does.
        let asked =
            || Some(String::from_utf8(ask(scope, &["rev-parse", "-q", "--verify", "HEAD"])?).ok()?.trim().into());
        let unnamed = text::fingerprint(stamps.iter().map(String::as_str));
        Some(Self { commit: commit.or_else(asked), uncommitted, unnamed })
    }

    /// All its files. `None` if git no longer has the commit.
    fn listing(&self, scope: &Path) -> Option<Listing> {
        let printed = match &self.commit {
            Some(commit) => ask(scope, &["ls-tree", "-r", "-z", "--end-of-options", commit])?,
            None => Vec::new(),
        };
        let printed = String::from_utf8_lossy(&printed);
        let entries = printed.split('\0').filter_map(|entry| entry.split_once('\t'));
        let mut listing: Listing = entries.map(|(mark, name)| (name.to_owned(), mark.to_owned())).collect();
        for (name, mark) in &self.uncommitted {
            match mark {
                Some(mark) => listing.insert(name.clone(), mark.clone()),
                None => listing.remove(name),
            };
        }
        Some(listing)
    }

    pub fn count_files(&self, scope: &Path) -> Option<usize> {
        Some(self.listing(scope)?.len())
    }

    /// One digest of all its files, which committing them leaves as it is.
    pub fn digest(&self, scope: &Path) -> Option<String> {
        let listing = self.listing(scope)?;
        let fields = listing.iter().flat_map(|(name, mark)| [name.as_str(), mark]);
        Some(text::fingerprint(fields.chain([self.unnamed.as_str()])))
    }

    /// How the files differ from what they were, in words.
    pub fn changes_since(&self, before: &Self, scope: &Path) -> Vec<String> {
        if self == before {
            return Vec::new();
        }
        let Some((mut old, mut new)) = before.listing(scope).zip(self.listing(scope)) else {
            return vec!["files may have changed, and git no longer has the earlier commit to tell which".to_owned()];
        };
        let take_sensitive = |listing: &mut Listing| -> Listing {
            listing.extract_if(.., |name, _| is_sensitive(Path::new(name))).collect()
        };
        let have_unnamed_changed = take_sensitive(&mut old) != take_sensitive(&mut new);
        let mut changes = compare(&old, &new);
        if have_unnamed_changed || self.unnamed != before.unnamed {
            changes.push(format!("files with sensitive names, or past {NAME_LIMIT} uncommitted ones, were changed"));
        }
        changes
    }
}

/// The files that differ from the last commit, without untracked build output.
fn uncommitted_paths(core: &Core, root: &Path, scope: &Path) -> Option<BTreeSet<PathBuf>> {
    let printed = git_status(scope, &["--untracked-files=all", "--", "."])?;
    let hermes = core.profile.root();
    let mut paths = BTreeSet::new();
    for (code, name) in printed.split(|byte| *byte == 0).filter_map(|entry| entry.split_at_checked(3)) {
        let path: PathBuf = root.join(OsStr::from_bytes(name)).components().collect();
        let mut inside = path.ancestors().take_while(|part| *part != scope);
        if code != b"?? " || !inside.any(|part| is_noise(part, hermes.home())) {
            paths.insert(path);
        }
    }
    Some(paths)
}

/// The submodules that are checked out. Git is asked about each by itself, with that one's own filters switched off.
fn submodules(root: &Path) -> Vec<PathBuf> {
    let settings = files::read_text(&root.join(".gitmodules"), 1 << 20).ok().flatten().unwrap_or_default();
    let values = settings.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "path");
    let paths = values.filter_map(|(_, path)| root.join(path.trim().trim_matches('"')).canonicalize().ok());
    paths.filter(|path| path != root && path.join(".git").exists()).collect()
}

/// How git would list those of the files that are plain and small enough.
fn blobs<'a>(core: &Core, scope: &Path, paths: &'a [PathBuf]) -> BTreeMap<&'a Path, String> {
    let (mut budget, mut chosen) = (BYTE_LIMIT, Vec::new());
    for path in paths {
        let Ok(metadata) = path.symlink_metadata() else { continue };
        let fits = metadata.len() <= budget.min(core.settings.kairos_max_file_bytes.into());
        if metadata.is_file() && fits && files::open_regular(path).is_ok() {
            budget -= metadata.len();
            chosen.push((path.as_path(), if metadata.permissions().mode() & 0o100 == 0 { 100_644 } else { 100_755 }));
        }
    }
    let mut blobs = BTreeMap::new();
    for batch in chosen.chunks(FILES_PER_COMMAND) {
        let mut args = ["hash-object", "--no-filters", "--"].map(OsStr::new).to_vec();
        args.extend(batch.iter().map(|(path, _)| path.as_os_str()));
        let printed = git_output(scope, &args, LISTING_LIMIT).unwrap_or_default();
        for ((path, mode), id) in batch.iter().zip(String::from_utf8_lossy(&printed).lines()) {
            blobs.insert(*path, format!("{mode} blob {id}"));
        }
    }
    blobs
}
