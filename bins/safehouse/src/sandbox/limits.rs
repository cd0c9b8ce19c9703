//! The limits on processes, memory and disk.

use std::fs;
use std::path::{Path, PathBuf};

use nix::sys::resource::{Resource, setrlimit};
use nix::sys::statvfs::statvfs;

/// Processes and threads together.
pub const TASKS: u64 = 128;
/// What one process may ask for, touched or not.
pub const PROCESS_MEMORY: u64 = 2 << 30;
/// What all of them together may really use.
const TREE_MEMORY: u64 = 1 << 30;
/// The size of each writable folder.
pub const DISK: u64 = 128 << 20;
pub const FILES: u64 = 20_000;
const OPEN_FILES: u64 = 512;

pub fn apply() -> nix::Result<()> {
    let limits = [
        (Resource::RLIMIT_NPROC, TASKS),
        (Resource::RLIMIT_DATA, PROCESS_MEMORY),
        (Resource::RLIMIT_FSIZE, DISK),
        (Resource::RLIMIT_NOFILE, OPEN_FILES),
        (Resource::RLIMIT_CORE, 0),
    ];
    limits.into_iter().try_for_each(|(resource, limit)| setrlimit(resource, limit, limit))
}

/// The processes that a `/proc` lists.
pub fn processes(proc: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(proc).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().parse::<u32>().is_ok())
        .map(|entry| entry.path())
        .collect()
}

/// The limit on processes and threads, if the sandbox has run into it.
pub fn tasks_reached(proc: &Path) -> Option<String> {
    // The supervisor's own threads may count towards the kernel's limit, so stop a little short of it.
    (total(proc, "status", &["Threads"]) >= TASKS - 8).then(|| format!("{TASKS} processes and threads"))
}

/// The limit that the sandbox has run into, if any.
pub fn reached(proc: &Path, writable: &[PathBuf]) -> Option<String> {
    // The first sum is quick, but counts a page once for each process that shares it.
    let is_over = |file, fields| total(proc, file, fields) * 1024 > TREE_MEMORY;
    let is_full =
        |folder: &PathBuf| statvfs(folder).is_ok_and(|disk| disk.blocks_free() == 0 || disk.files_free() == 0);
    if let Some(tasks) = tasks_reached(proc) {
        Some(tasks)
    } else if is_over("status", &["RssAnon", "RssShmem"]) && is_over("smaps_rollup", &["Pss_Anon", "Pss_Shmem"]) {
        Some(format!("{} MiB of memory", TREE_MEMORY >> 20))
    } else {
        writable.iter().any(is_full).then(|| format!("{} MiB or {FILES} files on disk", DISK >> 20))
    }
}

fn total(proc: &Path, file: &str, fields: &[&str]) -> u64 {
    let texts = processes(proc).into_iter().filter_map(|process| fs::read(process.join(file)).ok());
    texts.map(|text| sum_fields(&String::from_utf8_lossy(&text), fields)).sum()
}

fn sum_fields(text: &str, fields: &[&str]) -> u64 {
    let values = text.lines().filter_map(|line| line.split_once(':')).filter(|(name, _)| fields.contains(name));
    values.filter_map(|(_, value)| value.split_whitespace().next()?.parse::<u64>().ok()).sum()
}
