//! Whether the user that Hermes runs as can start the binaries and use the guards' files.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use nix::unistd::{AccessFlags, access, geteuid};
use walkdir::WalkDir;

use super::binaries::{self, Binary};
use crate::base::problem::problem;
use crate::base::{files, text};
use crate::hook::Check;
use crate::host::hermes::Profile;
use crate::host::hermes::account::Account;
use crate::host::hermes::installation::alert_job;
use crate::host::hermes::installation::entries::Entry;
use crate::model::Program;

/// Deep enough for every store with its `-wal` and `-shm` files, and short of undo's many copies.
const DEPTH: usize = 2;

pub(super) fn binary_check(serving: Program, found: &[Entry], profile: &Profile, set_up: &str) -> Check {
    let check = |entry: &Entry| {
        let is_gone = |path: &PathBuf| path.metadata().is_err_and(|error| error.kind() != ErrorKind::PermissionDenied);
        let Some(path) = entry.binary().filter(|path| !is_gone(path)) else {
            return Check::problem("binary", format!("`{}` names no program that exists", entry.command), set_up);
        };
        if !files::can_run(&path) {
            return Check::problem("binary", format!("user {} may not run {}", geteuid(), path.display()), set_up);
        }
        match doubt(serving, &path, profile) {
            Some(doubt) => Check::warning("binary", doubt, set_up),
            None => Check::ok("binary", path.display().to_string()),
        }
    };
    let gravest = found.iter().map(check).max_by_key(|check| check.status);
    gravest.unwrap_or_else(|| Check::problem("binary", "no entry names one", set_up))
}

fn doubt(serving: Program, path: &Path, profile: &Profile) -> Option<String> {
    let shown = path.display();
    match Binary::of(serving) {
        Some(own) if own.is_at(path) => {
            binaries::why_fleeting(path, profile).map(|folder| format!("Hermes runs {shown}, in {folder}"))
        }
        Some(own) if own.copy_path(profile) == path => {
            (!own.has_current_copy(profile)).then(|| format!("Hermes runs a stale copy, of another build: {shown}"))
        }
        _ => Some(format!("Hermes runs another copy of {serving}: {shown}")),
    }
}

/// Fails if files of ours belong to someone else, such as root, so that Hermes and its hooks are locked out.
pub(super) fn require_usable_files(profile: &Profile) -> Result<()> {
    let Some(account) = Account::of(profile).filter(|account| account.user == geteuid()) else { return Ok(()) };
    let is_barred = |path: &Path, wanted: AccessFlags| {
        let is_foreign = path.metadata().is_ok_and(|metadata| metadata.uid() != account.user.as_raw());
        is_foreign && access(path, wanted).is_err()
    };
    let holds_barred = |folder: &Path, wanted: AccessFlags| {
        WalkDir::new(folder).max_depth(DEPTH).into_iter().flatten().any(|entry| {
            // A link among the binaries leads to a file that is only to be run.
            !entry.path_is_symlink() && is_barred(entry.path(), wanted)
        })
    };
    let (read, written) = (AccessFlags::R_OK, AccessFlags::R_OK | AccessFlags::W_OK);
    let single = [
        (profile.config_path(), read),
        (profile.good_config_path(), read),
        (profile.consent_path(), read),
        (files::with_suffix(&profile.consent_path(), ".lock"), written),
        (profile.plugins_dir(), read),
        (profile.cron_jobs_path(), read),
        (profile.home().join("scripts"), read),
        (alert_job::script_path(profile), read),
    ];
    let whole = [(profile.bridge_dir(), read), (profile.guards_dir(), written), (profile.root().guards_dir(), written)];
    let single = single.into_iter().filter(|(path, wanted)| is_barred(path, *wanted));
    let whole = whole.into_iter().filter(|(folder, wanted)| holds_barred(folder, *wanted));
    let mut barred: Vec<String> = single.chain(whole).map(|(path, _)| path.display().to_string()).collect();
    barred.dedup();
    let Some(first) = barred.first() else { return Ok(()) };
    let others = match barred.len() - 1 {
        0 => String::new(),
        more => format!(" and {}", text::count(more, "other place")),
    };
    let words = shlex::try_join(barred.iter().map(String::as_str))?;
    Err(problem(
        format!("Hermes runs as user {}, who is locked out of {first}{others}", account.user),
        format!("As root, run `chown -R {}:{} {words}`.", account.user, account.group),
    ))
}
