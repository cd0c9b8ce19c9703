//! Path rules held by the kernel: what is to be mounted over, and what that leaves open.

#[cfg(target_os = "linux")]
mod mounts;

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::problem::problem;
use guards::cli::output::show_path;
use guards::reading::paths;
use guards::rules::{Constraint, Forbid};

#[cfg(target_os = "linux")]
pub use self::mounts::{enter, other_views};
use crate::rule::{Rule, RuleId};

/// The most files and folders that one glob may hold, and that are searched for hard links.
const MATCH_LIMIT: usize = 1000;
const SEARCH_LIMIT: usize = 100_000;

/// A file or folder that the kernel is to keep read-only, or with [`Forbid::Read`] to hide.
pub struct Hold {
    pub rule: RuleId,
    /// With every link resolved.
    pub path: PathBuf,
    pub forbids: Forbid,
}

/// What holds a rule: nothing for one that is not about a path, and an error for one that mounts cannot hold.
pub fn holds(rule: &Rule) -> Result<Vec<Hold>> {
    let Some(Constraint::Path { target, forbids }) = &rule.terms.constraint else { return Ok(Vec::new()) };
    let refusal = |why: String| {
        let hint = format!("Nothing was started. To leave that rule to the hook alone, add --except {}.", rule.id);
        problem(format!("the kernel cannot hold {}: {why}", rule.id), hint)
    };
    let found: Vec<PathBuf> = match paths::has_glob(target) {
        _ if !target.starts_with('/') => return Err(refusal(format!("{target} matches in any folder"))),
        true => {
            glob::glob(target).map_err(|error| refusal(error.to_string()))?.flatten().take(MATCH_LIMIT + 1).collect()
        }
        false => vec![crate::draft::on_disk(target)],
    };
    let paths: Vec<PathBuf> = found.iter().filter_map(|path| path.canonicalize().ok()).collect();
    match paths.len() {
        0 => Err(refusal(format!("nothing is at {} yet", show_path(Path::new(target))))),
        count if count > MATCH_LIMIT => Err(refusal(format!("its glob has more than {MATCH_LIMIT} matches"))),
        _ if paths.iter().any(|path| path.parent().is_none()) => Err(refusal("it covers the whole disk".to_owned())),
        _ => Ok(paths.into_iter().map(|path| Hold { rule: rule.id, path, forbids: *forbids }).collect()),
    }
}

/// A held file that has a second name, through which it can still be changed.
pub fn hard_link(hold: &Hold) -> Option<PathBuf> {
    let entries = walkdir::WalkDir::new(&hold.path).into_iter().flatten().take(SEARCH_LIMIT);
    let mut files = entries.filter(|entry| entry.file_type().is_file());
    files
        .find(|file| file.path().metadata().is_ok_and(|metadata| metadata.nlink() > 1))
        .map(walkdir::DirEntry::into_path)
}

/// The sockets of services that would act on the agent's behalf from outside the mounts.
pub fn service_sockets() -> Vec<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let mut sockets: Vec<PathBuf> = vec!["/run/docker.sock".into(), "/run/podman/podman.sock".into()];
    if let Some(runtime) = variable("XDG_RUNTIME_DIR") {
        sockets.extend(["bus", "systemd/private", "docker.sock", "podman/podman.sock"].map(|name| runtime.join(name)));
    }
    sockets.push(variable("TMUX_TMPDIR").unwrap_or("/tmp".into()).join(format!("tmux-{}", nix::unistd::getuid())));
    sockets.iter().filter_map(|socket| socket.canonicalize().ok()).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn enter(_: &[Hold], _: &[PathBuf]) -> Result<()> {
    Err(problem("only Linux can hold rules in the kernel", "Start Hermes by itself: the hook still checks every call."))
}

#[cfg(not(target_os = "linux"))]
pub fn other_views(_: &Hold) -> Vec<PathBuf> {
    Vec::new()
}
