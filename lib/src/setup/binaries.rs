//! Where Hermes is to find the binaries. A hook's path must outlast an upgrade and the cleaning of a cache.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::base::files;
use crate::base::problem::problem;
use crate::host::hermes::{Profile, user_home};
use crate::model::Program;
use crate::reading::paths;

/// Where package managers put their links, for a shell that does not have them on its `PATH`.
const LINK_FOLDERS: [&str; 6] = [
    "~/.local/bin",
    "~/.nix-profile/bin",
    "/run/current-system/sw/bin",
    "/opt/homebrew/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/usr/local/bin",
];
const CACHES: [&str; 3] = ["~/.cache", "~/Library/Caches", "/var/cache"];
const CACHE_VARIABLES: [&str; 2] = ["XDG_CACHE_HOME", "UV_CACHE_DIR"];
/// What `uvx` and `pipx run` call their caches, wherever those are put.
const CACHE_NAMES: [&str; 2] = ["archive-v0", "pipx/.cache"];

/// The running binary, or one beside it.
pub(crate) struct Binary {
    program: Program,
    /// With every link resolved.
    pub path: PathBuf,
    file: Option<File>,
    has_current_copy: OnceLock<bool>,
}

/// They are opened at the first call, which root makes while it can still reach its own home.
pub(crate) fn installed() -> &'static [Binary] {
    static INSTALLED: OnceLock<Vec<Binary>> = OnceLock::new();
    let open = |program: Program| {
        let running = env::current_exe().and_then(fs::canonicalize).ok()?;
        let path = fs::canonicalize(running.with_file_name(program.as_str())).ok()?;
        files::is_executable(&path).then(|| Binary {
            program,
            file: File::open(&path).ok(),
            path,
            has_current_copy: OnceLock::new(),
        })
    };
    INSTALLED.get_or_init(|| Program::all().filter_map(open).collect())
}

impl Binary {
    pub fn of(program: Program) -> Option<&'static Self> {
        installed().iter().find(|binary| binary.program == program)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|real| real == self.path)
    }

    pub fn copy_path(&self, profile: &Profile) -> PathBuf {
        profile.binaries_dir().join(self.program.as_str())
    }

    pub fn has_current_copy(&self, profile: &Profile) -> bool {
        *self.has_current_copy.get_or_init(|| {
            fs::read(self.copy_path(profile)).is_ok_and(|copy| self.bytes().is_ok_and(|bytes| bytes == copy))
        })
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::PermissionDenied)?;
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A way to it that will last. A link is better than the file, since an upgrade may move only the link.
    fn lasting_path(&self, folders: &[PathBuf], profile: &Profile) -> Option<PathBuf> {
        let named = folders.iter().map(|folder| folder.join(self.program.as_str()));
        let links = named.filter(|path| *path != self.path && *path != self.copy_path(profile) && self.is_at(path));
        let mut ways = links.chain([self.path.clone()]);
        ways.find(|path| files::can_run(path) && why_fleeting(path, profile).is_none())
    }
}

/// Why a program may soon be gone from this path.
pub(super) fn why_fleeting(path: &Path, profile: &Profile) -> Option<&'static str> {
    let (root, home) = (profile.root(), user_home());
    // What also holds the profile lasts as long as the profile does.
    let is_apart = |folder: &Path| !root.home().starts_with(folder);
    let mut caches: Vec<PathBuf> = CACHES.iter().map(|cache| paths::absolute(cache, &home, &home)).collect();
    caches.extend(CACHE_VARIABLES.iter().filter_map(env::var_os).map(PathBuf::from));
    caches.extend(profile.all().iter().map(|profile| profile.home().join("cache")));
    let is_cache = |folder: &Path| {
        caches.iter().any(|cache| cache == folder) || CACHE_NAMES.iter().any(|name| folder.ends_with(name))
    };
    let is_temporary = |path: &Path| paths::is_temporary(path, Path::new("/"));
    let is_cleaned = |path: &Path| {
        path.ancestors().any(|folder| is_cache(folder) && is_apart(folder))
            || (is_temporary(path) && !is_temporary(root.home()))
    };
    let is_versioned = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        folder == Path::new("/nix/store") || name.contains(env!("CARGO_PKG_VERSION"))
    };
    // Cargo builds in place, whatever the source's folder is called.
    let mut above = path.ancestors().take_while(|folder| !folder.ends_with("target"));
    if is_cleaned(path) || fs::canonicalize(path).is_ok_and(|real| is_cleaned(&real)) {
        Some("a folder that may be cleaned")
    } else if above.any(|folder| is_versioned(folder) && is_apart(folder)) {
        Some("a folder that an upgrade leaves behind")
    } else {
        None
    }
}

/// The folders that may hold links to the binaries, starting with those through which this one was called.
fn link_folders() -> Vec<PathBuf> {
    let called = env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let called = match called.to_str() {
        Some(name) if !name.contains('/') => files::find_on_path(name),
        _ => std::path::absolute(&called).ok().map(|path| paths::tidy(&path)),
    };
    let home = user_home();
    let chain = called.iter().flat_map(|called| paths::link_chain(called)).map(|hop| hop.with_file_name(""));
    let on_path = env::var_os("PATH").unwrap_or_default();
    let usual = LINK_FOLDERS.iter().map(|folder| paths::absolute(folder, &home, &home));
    chain.chain(env::split_paths(&on_path)).chain(usual).filter(|folder| folder.is_absolute()).collect()
}

/// The path that Hermes gets for each binary, and what must be written for that.
#[derive(Default)]
pub(crate) struct Placement {
    pub paths: BTreeMap<Program, PathBuf>,
    /// The folder of copies, if that is where the paths lead.
    pub copies: Option<PathBuf>,
    writes: Vec<(PathBuf, Content)>,
}

enum Content {
    CopyOf(&'static Binary),
    LinkTo(PathBuf),
}

impl Placement {
    /// `own` is the running program. Where it has no lasting path, all are copied.
    pub fn new(own: Program, profile: &Profile) -> Self {
        let folders = link_folders();
        let needs_copies = Binary::of(own).is_some_and(|own| {
            let is_copy = own.is_at(&own.copy_path(profile)) && !own.copy_path(profile).is_symlink();
            is_copy || own.lasting_path(&folders, profile).is_none()
        });
        let mut placement = Self { copies: needs_copies.then(|| profile.binaries_dir()), ..Self::default() };
        for binary in installed() {
            let copy = binary.copy_path(profile);
            if needs_copies {
                if copy.is_symlink() || !files::can_run(&copy) || !binary.has_current_copy(profile) {
                    placement.writes.push((copy.clone(), Content::CopyOf(binary)));
                }
                placement.paths.insert(binary.program, copy);
                continue;
            }
            let path = binary.lasting_path(&folders, profile).unwrap_or_else(|| binary.path.clone());
            // A running gateway and other profiles may still start an earlier copy.
            if copy.symlink_metadata().is_ok() && !fs::read_link(&copy).is_ok_and(|target| target == path) {
                placement.writes.push((copy, Content::LinkTo(path.clone())));
            }
            placement.paths.insert(binary.program, path);
        }
        placement
    }

    pub fn changed(&self) -> Vec<PathBuf> {
        self.writes.iter().map(|(path, _)| path.clone()).collect()
    }

    pub fn apply(&self) -> Result<()> {
        for (path, content) in &self.writes {
            let folder = path.with_file_name("");
            files::create_private_dir(&folder)?;
            put(path, content, &folder).with_context(|| format!("cannot write {}", path.display()))?;
            if !files::can_run(path) {
                let message = format!("programs cannot be run from {}", folder.display());
                return Err(problem(message, "Install the binaries in /usr/local/bin, and run setup from there."));
            }
        }
        Ok(())
    }
}

/// In one step, since a hook may start at any moment.
fn put(path: &Path, content: &Content, folder: &Path) -> io::Result<()> {
    let drafts = tempfile::Builder::new();
    let draft = match content {
        Content::LinkTo(target) => drafts.make_in(folder, |draft| symlink(target, draft))?.into_temp_path(),
        Content::CopyOf(binary) => {
            let mut draft = drafts.tempfile_in(folder)?;
            draft.write_all(&binary.bytes()?)?;
            draft.as_file().set_permissions(Permissions::from_mode(0o700))?;
            draft.as_file().sync_all()?;
            draft.into_temp_path()
        }
    };
    Ok(draft.persist(path)?)
}
