//! Where skills are kept aside: snapshots from before each write, and the quarantine.
//!
//! A version is in quarantine exactly when its folder is there, so one rename both moves it and records the move.
//! Folders are named by number, never by anything that the agent chose.

use std::collections::BTreeMap;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use guards::base::clock::{DAY, Time};
use guards::base::{files, text};
use guards::host::hermes::Profile;
use walkdir::{DirEntry, WalkDir};

/// A larger skill gets no snapshot, so its edits are only labelled.
const FILE_LIMIT: usize = 2000;
pub const SIZE_LIMIT: u64 = 32 << 20;

pub struct Vault(PathBuf);

impl Vault {
    pub fn of(profile: &Profile) -> Self {
        Self(profile.guards_dir().join("witness"))
    }

    /// The snapshot for a call that has not ended yet.
    pub fn pending(&self, key: &str) -> PathBuf {
        self.0.join("pending").join(key)
    }

    /// The skill as it was before a version was written.
    pub fn before(&self, version: i64) -> PathBuf {
        self.0.join("before").join(version.to_string())
    }

    pub fn quarantine(&self, version: i64) -> PathBuf {
        self.0.join("quarantine").join(version.to_string())
    }

    pub fn holds(&self, version: i64) -> bool {
        self.quarantine(version).is_dir()
    }

    /// A file that holds a skill's name. Loading any other skill costs only the failure to open it.
    fn mark(&self, name: &str) -> PathBuf {
        self.0.join("uncleared").join(text::fingerprint([name]))
    }

    /// Notes that a skill came from outside, and has neither passed its check nor been accepted by the owner.
    pub fn mark_uncleared(&self, name: &str, other_name: Option<&str>) -> Result<()> {
        files::create_private_dir(&self.0.join("uncleared"))?;
        for known_as in other_name.filter(|other| *other != name).into_iter().chain([name]) {
            fs::write(self.mark(known_as), name)?;
        }
        Ok(())
    }

    /// The name of such a skill's folder, given either of its names.
    pub fn uncleared_name(&self, known_as: &str) -> Option<String> {
        fs::read_to_string(self.mark(known_as)).ok().filter(|name| self.mark(name).exists())
    }

    pub fn clear(&self, name: &str) -> Result<()> {
        files::remove_if_present(&self.mark(name))
    }

    /// Drops the snapshots of calls whose end was never reported.
    pub fn sweep(&self, now: Time) {
        for entry in fs::read_dir(self.0.join("pending")).into_iter().flatten().flatten().take(64) {
            if entry.metadata().and_then(|it| it.modified()).is_ok_and(|at| now.since(at.into()) > DAY) {
                discard(&entry.path());
            }
        }
    }
}

/// Removes a copy that is no longer needed. One that stays only takes up room.
pub fn discard(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}

/// Everything below a folder, in a fixed order, without following links.
fn entries(folder: &Path) -> Result<Vec<DirEntry>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries: Vec<DirEntry> = walk.take(FILE_LIMIT + 1).collect::<Result<_, _>>()?;
    let size: u64 = entries.iter().filter_map(|entry| entry.metadata().ok()).map(|it| it.len()).sum();
    ensure!(entries.len() <= FILE_LIMIT && size <= SIZE_LIMIT, "{} is over 2,000 files or 32 MiB", folder.display());
    Ok(entries)
}

/// The content of each file, or where it points if it is a link. Python's caches do not count as content.
pub fn contents(folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut contents = BTreeMap::new();
    for entry in entries(folder)? {
        let (path, relative) = (entry.path(), entry.path().strip_prefix(folder)?);
        if entry.path_is_symlink() {
            contents.insert(relative.to_owned(), format!("-> {}\n", fs::read_link(path)?.display()).into_bytes());
        } else if entry.file_type().is_file() && !relative.iter().any(|part| part == "__pycache__" || part == ".git") {
            contents.insert(relative.to_owned(), files::read_limited(path, SIZE_LIMIT)?);
        }
    }
    Ok(contents)
}

/// The names of the files that differ between two folders.
pub fn changed_names(one: &Path, other: &Path) -> Vec<String> {
    let [one, other] = [one, other].map(|folder| contents(folder).unwrap_or_default());
    let changed = one.keys().chain(other.keys()).filter(|file| one.get(*file) != other.get(*file));
    changed.filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned())).collect()
}

/// Empty for a folder that is missing or past the limits.
pub fn digest(folder: &Path) -> String {
    let Ok(contents) = contents(folder) else { return String::new() };
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in &contents {
        hasher
            .update(blake3::hash(path.as_os_str().as_encoded_bytes()).as_bytes())
            .update(blake3::hash(bytes).as_bytes());
    }
    hasher.finalize().to_hex().to_string()
}

/// Copies a folder with its permissions and links. The copy appears whole or not at all.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let parent = to.parent().context("a copy needs a folder to go in")?;
    files::create_private_dir(parent)?;
    let draft = tempfile::Builder::new().prefix(".witness-").tempdir_in(parent)?;
    for entry in entries(from)? {
        let target = draft.path().join(entry.path().strip_prefix(from)?);
        if entry.path_is_symlink() {
            symlink(fs::read_link(entry.path())?, target)?;
        } else if entry.file_type().is_dir() {
            fs::create_dir(&target)?;
            fs::set_permissions(
                target,
                fs::Permissions::from_mode(fs::metadata(entry.path())?.permissions().mode() | 0o700),
            )?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    fs::set_permissions(draft.path(), fs::metadata(from)?.permissions())?;
    fs::rename(draft.path(), to).with_context(|| format!("cannot write {}", to.display()))
}

/// Moves a folder to where nothing is: by one rename, or across file systems by a whole copy first.
pub fn relocate(from: &Path, to: &Path) -> Result<()> {
    ensure!(fs::symlink_metadata(to).is_err(), "{} is in the way", to.display());
    to.parent().map_or(Ok(()), files::create_private_dir)?;
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy(from, to)?;
            Ok(fs::remove_dir_all(from)?)
        }
        moved => moved.with_context(|| format!("cannot move {} to {}", from.display(), to.display())),
    }
}

/// Moves `folder` to `aside` and puts a copy of `replacement` in its place. If that fails, `folder` stays as it was.
pub fn replace(folder: &Path, aside: &Path, replacement: &Path) -> Result<()> {
    // The copy is made first and beside the folder, so that the skill is away only between two renames.
    let parent = folder.parent().context("a skill is never a root")?;
    let staging = tempfile::Builder::new().prefix(".witness-").tempdir_in(parent)?;
    let staged = staging.path().join("skill");
    copy(replacement, &staged)?;
    relocate(folder, aside)?;
    relocate(&staged, folder).or_else(|error| relocate(aside, folder).and(Err(error)))
}
