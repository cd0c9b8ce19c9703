//! The namespaces and mounts themselves.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use guards::base::problem::problem;
use guards::rules::Forbid;
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use nix::sys::statvfs::{FsFlags, statvfs};
use nix::unistd::{self, AccessFlags};

use super::Hold;

const NONE: Option<&str> = None;

/// Moves this process, which must have one thread, to where the holds apply and cannot be undone.
pub fn enter(holds: &[Hold], masked: &[PathBuf]) -> Result<()> {
    let directory = std::env::current_dir().context("cannot tell which folder this is")?;
    // A mount point cannot be renamed, so a folder above a hold becomes one if it could be moved away.
    let may_move =
        |folder: &&Path| folder.parent().is_some_and(|above| unistd::access(above, AccessFlags::W_OK).is_ok());
    let pinned: BTreeSet<&Path> =
        holds.iter().flat_map(|hold| hold.path.ancestors().skip(1)).filter(may_move).collect();
    let (hidden, read_only): (Vec<&Hold>, Vec<&Hold>) = holds.iter().partition(|hold| hold.forbids == Forbid::Read);
    let hidden: BTreeSet<&PathBuf> = hidden.iter().map(|hold| &hold.path).chain(masked).collect();

    let is_mapped = new_namespaces()?;
    let failed = |path: &Path| format!("the kernel refused to hold {}, so nothing was started", path.display());
    pinned.iter().try_for_each(|folder| bind(folder, folder).with_context(|| failed(folder)))?;
    read_only.iter().try_for_each(|hold| make_read_only(&hold.path).with_context(|| failed(&hold.path)))?;
    // The deepest first, since hiding a folder takes away what is below it.
    hidden.iter().rev().try_for_each(|path| hide(path).with_context(|| failed(path)))?;
    // Mounts that a namespace inherits from a more privileged one are locked, even against its root. A user without
    // ids needs no lock: they lose every capability when the command starts, and may make no namespace of their own.
    if is_mapped {
        new_namespaces()?;
    }

    // The working directory and inherited descriptors still lead to what lies beneath the mounts.
    std::env::set_current_dir(&directory)
        .map_err(|_| problem(format!("{} is hidden by a rule", directory.display()), "Start from another folder."))?;
    let open: Vec<i32> =
        fs::read_dir("/proc/self/fd")?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    open.into_iter().filter(|descriptor| *descriptor > 2).for_each(|descriptor| _ = unistd::close(descriptor));
    Ok(())
}

/// Returns whether the user kept their ids. Where /proc is read-only, or root has no capabilities, they cannot.
fn new_namespaces() -> Result<bool> {
    let (user, group) = (unistd::geteuid(), unistd::getegid());
    let create = || -> Result<bool> {
        unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNS)?;
        let is_mapped = fs::write("/proc/self/uid_map", format!("{user} {user} 1")).is_ok();
        if is_mapped {
            fs::write("/proc/self/setgroups", "deny")?;
            fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
        }
        // Nothing that is mounted outside later on may appear, writable, inside a hold.
        mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE)?;
        Ok(is_mapped)
    };
    create().map_err(|error| {
        problem(
            format!("the kernel refused a user namespace ({error}), so nothing was started"),
            "On Ubuntu, give promise an AppArmor profile with `userns`. In a container, run it on the host.",
        )
    })
}

fn bind(source: &Path, target: &Path) -> nix::Result<()> {
    mount(Some(source), target, NONE, MsFlags::MS_BIND | MsFlags::MS_REC, NONE)
}

/// Makes one mount read-only. The kernel refuses to drop flags that it already has.
fn restrict(point: &Path, more: MsFlags) -> nix::Result<()> {
    let kept = [
        (FsFlags::ST_NOSUID, MsFlags::MS_NOSUID),
        (FsFlags::ST_NODEV, MsFlags::MS_NODEV),
        (FsFlags::ST_NOEXEC, MsFlags::MS_NOEXEC),
    ];
    let present = statvfs(point)?.flags();
    let flags: MsFlags = kept.into_iter().filter(|(has, _)| present.contains(*has)).map(|(_, flag)| flag).collect();
    mount(NONE, point, NONE, MsFlags::MS_REMOUNT | MsFlags::MS_BIND | MsFlags::MS_RDONLY | flags | more, NONE)
}

fn make_read_only(path: &Path) -> Result<()> {
    bind(path, path)?;
    let below: BTreeSet<PathBuf> =
        mounts()?.into_iter().map(|mount| mount.point).filter(|point| point.starts_with(path)).collect();
    Ok(below.iter().try_for_each(|point| restrict(point, MsFlags::empty()))?)
}

fn hide(path: &Path) -> nix::Result<()> {
    if path.is_dir() {
        return mount(Some("promise"), path, Some("tmpfs"), MsFlags::MS_RDONLY, Some("mode=555,size=4k"));
    }
    // A device on a mount that allows none cannot be opened at all.
    bind(Path::new("/dev/null"), path)?;
    restrict(path, MsFlags::MS_NODEV)
}

struct Mount {
    device: String,
    /// The folder of the file system that is shown at `point`.
    root: PathBuf,
    point: PathBuf,
}

fn mounts() -> Result<Vec<Mount>> {
    let unescape = |field: &str| {
        let escapes = [("\\040", " "), ("\\011", "\t"), ("\\012", "\n"), ("\\134", "\\")];
        PathBuf::from(escapes.iter().fold(field.to_owned(), |text, (code, plain)| text.replace(code, plain)))
    };
    let parse = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, _, device, root, point, ..] => {
            Some(Mount { device: device.into(), root: unescape(root), point: unescape(point) })
        }
        _ => None,
    };
    Ok(String::from_utf8_lossy(&fs::read("/proc/self/mountinfo")?).lines().filter_map(parse).collect())
}

/// Other places where the same files are mounted, and are not held.
pub fn other_views(hold: &Hold) -> Vec<PathBuf> {
    let mounts = mounts().unwrap_or_default();
    let holders = mounts.iter().filter_map(|mount| Some((mount, hold.path.strip_prefix(&mount.point).ok()?)));
    let Some((own, rest)) = holders.max_by_key(|(mount, _)| mount.point.as_os_str().len()) else { return Vec::new() };
    let inner = own.root.join(rest);
    let view = |mount: &Mount| match inner.strip_prefix(&mount.root) {
        Ok(rest) => Some(mount.point.join(rest)),
        Err(_) => mount.root.starts_with(&inner).then(|| mount.point.clone()),
    };
    let views = mounts.iter().filter(|mount| mount.device == own.device).filter_map(view);
    views.filter(|view| !view.starts_with(&hold.path) && view.exists()).collect()
}
