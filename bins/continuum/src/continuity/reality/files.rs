//! The files of a workspace: names, sizes and digests, within limits. No content is kept.

use std::collections::BTreeMap;
use std::fs;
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
    /// How many were left out for their sensitive names.
    pub sensitive: usize,
    /// Part of the folder could not be read, or lay past the limit of entries.
    pub is_partial: bool,
}

impl Files {
    /// Observes a folder. The files and folders in `first` are listed before any other, even if they are build output.
    pub fn observe(core: &Core, scope: &Path, first: &[String]) -> Self {
        let mut found = Self::default();
        let mut rest = found.walk(core, scope, scope);
        let mut chosen = BTreeMap::new();
        for name in first {
            match rest.remove_entry(name) {
                Some((name, path)) => drop(chosen.insert(name, path)),
                None if scope.join(name).symlink_metadata().is_ok() => {
                    chosen.extend(found.walk(core, scope, &scope.join(name)))
                }
                None => {}
            }
        }
        let mut rest: Vec<_> = rest.into_iter().filter(|(name, _)| !chosen.contains_key(name)).collect();
        rest.sort_by_key(|(name, _)| name.matches('/').count());

        let (mut budget, mut unlisted) = (BYTE_LIMIT, blake3::Hasher::new());
        for (name, path) in chosen.into_iter().chain(rest) {
            let size = path.symlink_metadata().map_or(0, |metadata| metadata.len());
            if found.listed.len() < core.settings.kairos_max_files as usize {
                let digest = digest_of(&path, budget.min(core.settings.kairos_max_file_bytes.into()));
                budget = budget.saturating_sub(if digest.is_some() { size } else { 0 });
                found.listed.insert(name, File { size, digest });
            } else {
                unlisted.update(name.as_bytes()).update(&size.to_le_bytes());
                found.unlisted += 1;
            }
        }
        found.unlisted_digest = short(unlisted.finalize());
        found
    }

    fn walk(&mut self, core: &Core, scope: &Path, root: &Path) -> BTreeMap<String, PathBuf> {
        let hermes = core.profile.root();
        let is_work = |entry: &DirEntry| {
            let name = Path::new(entry.file_name());
            let is_noise = name == ".git" || workplace::is_made_by_tools(name) || entry.path() == hermes.home();
            entry.depth() == 0 || !(is_noise || name.extension().is_some_and(|it| it == checkpoint::EXTENSION))
        };
        let mut entries =
            WalkDir::new(root).follow_root_links(root == scope).sort_by_file_name().into_iter().filter_entry(is_work);
        let mut found = BTreeMap::new();
        for entry in entries.by_ref().take(ENTRY_LIMIT) {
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
