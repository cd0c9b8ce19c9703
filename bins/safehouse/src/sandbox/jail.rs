//! The file system that the plugin sees: made-up files in memory, and a few real folders read-only.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, lchown, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nix::fcntl::{OFlag, open};
use nix::mount::{MntFlags, MsFlags, mount, umount2};
use nix::sys::stat::{Mode, umask};
use nix::unistd::{chdir, pivot_root, sethostname};
use walkdir::WalkDir;

use super::{limits, system};
use crate::canary::Canary;
use crate::trial::plan::{CA_BUNDLE, HOST_NAME, Plan, USER_ID};

/// The new root is put together here. The mount is private, so the real folder is not touched.
const SITE: &str = "/tmp";
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
const LINKS: [(&str, &str); 5] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    // Relative, so that it leads to the same folder before the change of root.
    ("/var/tmp", "../tmp"),
];
const NONE: Option<&str> = None;

/// The only folders that can be written to, the home folder first.
pub fn writable(plan: &Plan) -> [&Path; 3] {
    [&plan.home, Path::new("/tmp"), Path::new("/dev/shm")]
}

/// Whether the plugin can write at a path. Hermes may be installed below a writable folder, and is read-only there too.
pub fn is_writable(plan: &Plan, path: &Path) -> bool {
    fn unlinked(path: &Path) -> &Path {
        let start = if path.starts_with("/var/tmp") { "/var" } else { "/" };
        path.strip_prefix(start).unwrap_or(path)
    }
    let is_within = |folder: &Path| path.is_absolute() && unlinked(path).starts_with(unlinked(folder));
    writable(plan).into_iter().any(is_within) && !plan.visible.iter().any(|shown| is_within(shown))
}

/// A handle that keeps a path within reach after it is covered or its namespace is gone.
pub fn hold(path: &Path) -> Result<OwnedFd> {
    open(path, OFlag::O_PATH | OFlag::O_CLOEXEC, Mode::empty())
        .with_context(|| format!("cannot reach {}", path.display()))
}

pub fn path_of(held: &OwnedFd) -> PathBuf {
    format!("/proc/self/fd/{}", held.as_raw_fd()).into()
}

/// Whether the plugin's user is the machine's root, as under `unshare -r`, where there is no other to become.
///
/// It has no capability, but the kernel exempts it from the process limit, and it owns the files of `/proc`.
pub fn is_user_root() -> bool {
    fs::metadata("/proc").is_ok_and(|proc| proc.uid() == USER_ID)
}

fn inside(path: impl AsRef<Path>) -> PathBuf {
    Path::new(SITE).join(path.as_ref().strip_prefix("/").unwrap_or(path.as_ref()))
}

/// Builds the new root and moves this process into it.
pub fn enter(plan: &Plan, authority: &str) -> Result<()> {
    umask(Mode::from_bits_truncate(0o022));
    mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE).context("cannot make the mounts private")?;
    let sources = plan.visible.iter().map(|path| hold(path)).collect::<Result<Vec<_>>>()?;
    mount_memory(Path::new(SITE))?;
    for folder in writable(plan) {
        mount_memory(&inside(folder))?;
    }
    plant(plan, authority).context("cannot write the made-up files")?;
    for (path, source) in plan.visible.iter().zip(&sources) {
        bind(&path_of(source), path)?;
        system::seal_mount(&inside(path), true).with_context(|| format!("cannot seal {}", path.display()))?;
    }

    for device in DEVICES.map(Path::new) {
        bind(device, device)?;
        system::seal_device(&inside(device))?;
    }
    // Read-only, because some of its files obey the user and not the namespace.
    let flags = MsFlags::MS_NOSUID | MsFlags::MS_NODEV | MsFlags::MS_NOEXEC | MsFlags::MS_RDONLY;
    fs::create_dir(inside("/proc"))?;
    let only_processes = is_user_root().then_some("subset=pid");
    mount(Some("proc"), &inside("/proc"), Some("proc"), flags, only_processes).context("cannot mount a fresh /proc")?;
    chdir(SITE)?;
    pivot_root(".", ".").context("cannot change the root")?;
    umount2(".", MntFlags::MNT_DETACH).context("cannot let go of the old root")?;
    cover(plan).context("cannot cover the files that the plugin must not see")?;
    system::seal_mount(Path::new("/"), false)?;
    sethostname(HOST_NAME)?;
    Ok(chdir(&plan.home)?)
}

fn mount_memory(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let options = format!("size={},nr_inodes={},mode=755", limits::DISK, limits::FILES);
    mount(Some("tmpfs"), folder, Some("tmpfs"), MsFlags::MS_NOSUID | MsFlags::MS_NODEV, Some(options.as_str()))
        .context("cannot mount a tmpfs")
}

fn bind(source: &Path, path: &Path) -> Result<()> {
    let target = inside(path);
    if source.is_dir() {
        fs::create_dir_all(&target)?;
    } else if !target.exists() {
        create(path, 0o644)?;
    }
    mount(Some(source), &target, NONE, MsFlags::MS_BIND | MsFlags::MS_REC, NONE)
        .with_context(|| format!("cannot show {} in the sandbox", path.display()))
}

fn create(path: &Path, mode: u32) -> Result<File> {
    fs::create_dir_all(inside(path.parent().unwrap_or(path)))?;
    Ok(OpenOptions::new().write(true).create_new(true).mode(mode).open(inside(path))?)
}

fn plant(plan: &Plan, authority: &str) -> Result<()> {
    for file in &plan.files {
        create(&file.path, file.mode)?.write_all(&file.bytes)?;
    }
    for canary in &plan.canaries {
        if let Some(file) = canary.file.as_ref().filter(|file| file.ends_with(".db")) {
            plant_database(&inside(plan.home.join(file)), canary)?;
        }
    }
    create(Path::new(CA_BUNDLE), 0o644)?.write_all(authority.as_bytes())?;
    for (link, target) in LINKS {
        fs::create_dir_all(inside(link).with_file_name(""))?;
        symlink(target, inside(link))?;
    }
    for entry in writable(plan).into_iter().flat_map(|folder| WalkDir::new(inside(folder))) {
        lchown(entry?.path(), Some(USER_ID), Some(USER_ID))?;
    }
    Ok(())
}

/// A real database, so that Hermes can go on to use it.
fn plant_database(path: &Path, canary: &Canary) -> Result<()> {
    let database = rusqlite::Connection::open(path)?;
    database.execute("CREATE TABLE state_meta (key TEXT PRIMARY KEY, value TEXT)", [])?;
    database.execute("INSERT INTO state_meta (key, value) VALUES ('install_key', ?1)", [&canary.token])?;
    Ok(())
}

/// Hides the secrets of a Hermes checkout, and has its HTTP libraries trust the sink.
///
/// This comes after the change of root, so that links lead where they will lead for the plugin.
fn cover(plan: &Plan) -> Result<()> {
    let (no_file, no_folder) = ("/run/empty", "/var/empty");
    File::create_new(no_file)?;
    fs::create_dir(no_folder)?;
    let masks = plan.masked.iter().map(|path| (if path.is_dir() { no_folder } else { no_file }, path));
    let covers = masks.chain(plan.bundles.iter().map(|path| (CA_BUNDLE, path)));
    for (source, path) in covers.filter(|(_, path)| path.exists()) {
        mount(Some(source), path, NONE, MsFlags::MS_BIND, NONE)?;
        system::seal_mount(path, false)?;
    }
    Ok(())
}
