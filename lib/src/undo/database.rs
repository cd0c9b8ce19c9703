//! SQLite files. Their latest rows may be in a log beside them, so a plain copy of one can be empty.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use nix::fcntl::{FcntlArg, fcntl};
use nix::libc;
use rusqlite::{Connection, OpenFlags};

use crate::base::files;

const HEADER: &[u8; 16] = b"SQLite format 3\0";
const SMALLEST_PAGE: u64 = 512;
pub(super) const LOG: &str = "-wal";
const COMPANIONS: [&str; 2] = [LOG, "-shm"];

pub(super) fn is_one(path: &Path) -> bool {
    let mut head = [0; HEADER.len()];
    files::open_regular(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == *HEADER
}

/// The log of a database, if it has one with anything in it.
pub(super) fn log_of(path: &Path, file: &Metadata) -> Option<Metadata> {
    if !file.is_file() || file.len() == 0 || !file.len().is_multiple_of(SMALLEST_PAGE) {
        return None;
    }
    let log = fs::symlink_metadata(files::with_suffix(path, LOG)).ok()?;
    (log.is_file() && log.len() > 0 && is_one(path)).then_some(log)
}

/// The database that a file is a part of. The two are kept and restored as one.
pub(super) fn owner_of(path: &Path) -> Option<PathBuf> {
    let name = path.to_str()?;
    let database = COMPANIONS.iter().find_map(|ending| name.strip_suffix(ending)).map(PathBuf::from)?;
    is_one(&database).then_some(database)
}

/// Writes the log's rows into the file itself, and removes the log. Nothing else may have the database open.
pub(super) fn fold_in_log(path: &Path) -> io::Result<()> {
    let fold = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
    };
    let folded = fold().map_err(io::Error::other);
    for ending in COMPANIONS {
        let _ = fs::remove_file(files::with_suffix(path, ending));
    }
    folded
}

/// Whether a program holds a lock on the database. One that has it open with a log always does.
pub(super) fn is_in_use(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let (l_type, l_whence) = (libc::F_WRLCK as _, libc::SEEK_SET as _);
    let mut lock = libc::flock { l_type, l_whence, l_start: 0, l_len: 0, l_pid: 0 };
    fcntl(&file, FcntlArg::F_GETLK(&mut lock)).is_ok() && lock.l_type != libc::F_UNLCK as libc::c_short
}
