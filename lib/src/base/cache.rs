//! Small copies of what costs more to read than the rest of a hook. Without one a call is slower, but never wrong.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::clock::Time;
use crate::base::{files, secrets};

/// A smaller file is as quick to read as its copy.
const WORTH_CACHING: u64 = 1024;

/// File times are coarse, so a file this fresh could change again and still look the same.
const SETTLING_MS: i64 = 50;

#[derive(Serialize, Deserialize)]
struct Cache<T> {
    source: String,
    value: T,
}

/// A time in milliseconds, if it is long enough ago.
fn settled(seconds: i64, nanoseconds: i64) -> Option<i64> {
    let at = seconds * 1000 + nanoseconds / 1_000_000;
    // A file system that keeps whole seconds needs that much longer.
    Some(at).filter(|at| Time::now().0 - at > if nanoseconds == 0 { 2000 } else { SETTLING_MS })
}

/// What tells this content of a file from any other without reading it, if the file is worth caching.
pub fn identity(path: &Path) -> Option<String> {
    let file = std::fs::metadata(path).ok().filter(|file| file.len() >= WORTH_CACHING)?;
    let changed = settled(file.ctime(), file.ctime_nsec())?;
    Some(format!("{} {} {} {changed}", env!("CARGO_PKG_VERSION"), file.ino(), file.len()))
}

/// The same for a store, whose latest rows may be in its log.
pub fn store_identity(path: &Path) -> Option<String> {
    // The log comes first, so that rows folded in meanwhile show in the other. Merely opening it can change its ctime.
    let log = match std::fs::metadata(files::with_suffix(path, "-wal")) {
        Ok(log) if log.len() > 0 => (log.len(), settled(log.mtime(), log.mtime_nsec())?),
        _ => (0, 0),
    };
    Some(format!("{} {log:?}", identity(path)?))
}

/// The same while its log is empty. A commit shows in the log before readers see it, so a store whose copied rows can
/// change with no folding afterwards needs this one.
pub fn folded_store_identity(path: &Path) -> Option<String> {
    let has_log = std::fs::metadata(files::with_suffix(path, "-wal")).is_ok_and(|log| log.len() > 0);
    if has_log { None } else { identity(path) }
}

/// What `read` gives, kept in `file` for as long as its source has this identity.
pub fn through<T: Serialize + DeserializeOwned>(
    file: &Path,
    identity: Option<String>,
    read: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let Some(source) = identity else { return read() };
    let cached = std::fs::read(file).ok().and_then(|bytes| serde_json::from_slice::<Cache<T>>(&bytes).ok());
    if let Some(cache) = cached.filter(|cache| cache.source == source) {
        return Ok(cache.value);
    }
    let cache = Cache { source, value: read()? };
    let stored = serde_json::to_string(&cache)?;
    if file.parent().is_some_and(Path::is_dir) && secrets::find(&stored).is_empty() {
        let _ = files::write_atomic(file, stored);
    }
    Ok(cache.value)
}
