//! What on the disk is work, and what can go without loss.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::{Effect, Kind, World, paths};
use crate::base::words::Words;

const TOOL_FOLDERS: Words<'_> = Words(
    "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv venv .cache .next .nuxt .turbo \
     .parcel-cache .gradle .terraform .hypothesis .svelte-kit target build dist coverage htmlcov",
);
const TOOL_ENDINGS: &[&str] = &[".pyc", ".pyo", ".o", ".class", ".egg-info", ".DS_Store", ".coverage"];
const IGNORED_OUTPUT: &[&str] =
    &["bin", "obj", "out", "output", "vendor", "tmp", "temp", "logs", "_build", "site", "public", "deps", "generated"];
const LEFTOVERS: &[&str] = &[".log", ".tmp", ".bak", ".orig", ".rej", ".swp", ".pid", "~", "Thumbs.db", "nohup.out"];
/// Those that are relative lie in the home folder.
const CACHES: &[&str] =
    &["/var/cache", "/var/lib/apt/lists", ".cache", ".npm", "Library/Caches", ".cargo/registry", "go/pkg"];
const CACHE_MARKERS: &[&str] = &["CACHEDIR.TAG", "pyvenv.cfg"];

/// Why a path can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disposable {
    /// It is in one of the user's or the system's caches.
    Cache,
    /// Build output or installed dependencies, which a command makes again.
    Output,
    /// A log, a lock or an editor's backup.
    Leftover,
}

/// Whether tools give this name to what they can make again.
pub fn is_made_by_tools(name: &Path) -> bool {
    name.to_str().is_some_and(|name| TOOL_FOLDERS.has(name) || TOOL_ENDINGS.iter().any(|ending| name.ends_with(ending)))
}

/// Whether a file is named as logs, locks and editors' backups are.
pub fn is_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    LEFTOVERS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a folder that git is told to ignore is named as tools name their output.
pub fn is_ignored_output(folder: &Path) -> bool {
    IGNORED_OUTPUT.iter().any(|name| folder.ends_with(name))
}

/// The disk as seen from a session's workspace, which is work wherever it lies.
pub struct Workplace<'a> {
    pub world: &'a World,
    spelled: PathBuf,
    workspace: OnceCell<PathBuf>,
    home: OnceCell<PathBuf>,
}

impl<'a> Workplace<'a> {
    pub fn new(world: &'a World, workspace: PathBuf) -> Self {
        Self { world, spelled: workspace, workspace: OnceCell::new(), home: OnceCell::new() }
    }

    /// With links followed, as the reader's paths are.
    pub fn workspace(&self) -> &Path {
        self.workspace.get_or_init(|| self.world.resolve(&self.spelled, true))
    }

    fn home(&self) -> &Path {
        self.home.get_or_init(|| self.world.resolve(self.world.home(), true))
    }

    /// Why a path's name alone says that it can go. The folders above the work have no say in that.
    pub fn disposable(&self, path: &Path) -> Option<Disposable> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_git_lock = name.ends_with(".lock") && path.iter().any(|part| part == ".git");
        if self.world.is_within(self.workspace(), path) {
            None
        } else if CACHES.iter().any(|cache| self.is_cached_in(path, &self.home().join(cache))) {
            Some(Disposable::Cache)
        } else if self.own_part(path).iter().any(|name| is_made_by_tools(Path::new(name))) {
            Some(Disposable::Output)
        } else if is_git_lock || is_leftover(path) {
            Some(Disposable::Leftover)
        } else {
            None
        }
    }

    /// Whether a path is in a folder for temporary files, and neither in nor above a workspace that lies there.
    pub fn is_scratch(&self, path: &Path) -> bool {
        if !self.is_temporary(path) {
            return false;
        }
        let workspace = self.workspace();
        let lies_there = workspace.iter().count() > 2 && self.is_temporary(workspace);
        !(lies_there && (self.world.is_within(path, workspace) || self.world.is_within(workspace, path)))
    }

    fn is_temporary(&self, path: &Path) -> bool {
        paths::is_temporary(path, self.home()) || self.world.is_host_scratch(path)
    }

    /// Whether a folder holds a file by which it says of itself that it can be made again.
    pub fn is_marked_as_cache(&self, folder: &Path) -> bool {
        CACHE_MARKERS.iter().any(|marker| self.world.kind(&folder.join(marker)) == Kind::File)
    }

    /// Whether an effect changes work, and not just what is disposable, git's records or Hermes' own notes.
    pub fn is_edit(&self, effect: &Effect) -> bool {
        let Some(place) = effect.place_of_work().filter(|_| effect.verb.writes()) else { return false };
        place.path().is_none_or(|path| !self.is_incidental(path))
    }

    fn is_incidental(&self, path: &Path) -> bool {
        let is_note = |below: &Path| below.iter().any(|part| part == "memories" || part == "skills");
        self.is_scratch(path)
            || self.disposable(path).is_some()
            || self.own_part(path).iter().any(|part| part == ".git")
            || self.below(path, &self.home().join(".hermes")).is_some_and(is_note)
    }

    fn is_cached_in(&self, path: &Path, cache: &Path) -> bool {
        let is_work = || self.world.is_within(self.workspace(), cache) && self.world.is_within(path, self.workspace());
        self.world.is_within(path, cache) && !is_work()
    }

    /// What is left of a path below the workspace or the home folder, whichever is nearer.
    fn own_part<'p>(&self, path: &'p Path) -> &'p Path {
        let rests = [self.workspace(), self.home()].into_iter().filter_map(|folder| self.below(path, folder));
        rests.min_by_key(|rest| rest.as_os_str().len()).unwrap_or(path)
    }

    fn below<'p>(&self, path: &'p Path, folder: &Path) -> Option<&'p Path> {
        let mut parts = self.world.is_within(path, folder).then(|| path.components())?;
        parts.nth(folder.components().count().checked_sub(1)?);
        Some(parts.as_path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn disposable(workspace: &str, path: &str) -> Option<Disposable> {
        let world = World::text_only("/c/Users/me".into());
        Workplace::new(&world, workspace.into()).disposable(Path::new(path))
    }

    #[test]
    fn the_folders_above_the_work_have_no_say_however_they_are_spelled() {
        for project in ["/c/Users/me/build/app", "/c/users/ME/build/App"] {
            assert_eq!(disposable("/c/Users/me/build/app", &format!("{project}/main.c")), None);
            assert_eq!(disposable("/c/Users/me/build/app", &format!("{project}/dist/a")), Some(Disposable::Output));
        }
        assert_eq!(disposable("/c/Users/me/build/app", "/c/Users/me/build"), None);
    }

    #[test]
    fn a_workspace_in_a_cache_is_work() {
        assert_eq!(disposable("/c/Users/me/.cache/app", "/c/Users/me/.cache/app/main.c"), None);
        assert_eq!(disposable("/c/Users/me/.cache/app", "/c/users/me/.cache/pip"), Some(Disposable::Cache));
    }
}
