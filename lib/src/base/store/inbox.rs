//! Routine rows that wait in a plain file beside their store. Adding a line costs a hook 0.4 ms less than opening a store.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rusqlite::Transaction;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Schema, Store};
use crate::base::files;

/// Beyond this many bytes rows go to the store, so that a store which takes none is noticed.
const LIMIT: u64 = 64 * 1024;

const LOCK_TIMEOUT: Duration = Duration::from_millis(250);

fn inbox_of(store: &Path) -> PathBuf {
    files::with_suffix(store, "-inbox")
}

/// Whoever holds it for long must not hold up a hook, so the rows may have to wait or go straight to the store.
fn lock(inbox: &File) -> bool {
    let started = Instant::now();
    while inbox.try_lock().is_err() {
        if started.elapsed() > LOCK_TIMEOUT {
            return false;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    true
}

/// Whether the file begins as a store of this very format does.
fn is_current(store: &Path, schema: &Schema) -> io::Result<bool> {
    const VERSION_AT: usize = 60;
    let mut header = [0; VERSION_AT + 4];
    // Closing it would drop any lock that SQLite holds on the file for this process.
    ManuallyDrop::new(files::open_regular(store)?).read_exact(&mut header)?;
    let version = (schema.migrations.len() as u32).to_be_bytes();
    Ok(header.starts_with(b"SQLite format 3\0") && header[VERSION_AT..] == version)
}

/// Leaves a row for the store at this path. If it says no, the caller opens the store, empties the inbox and adds the row.
pub fn post(store: &Path, schema: &Schema, row: &impl Serialize) -> bool {
    let post = || -> io::Result<bool> {
        let mut inbox = OpenOptions::new().append(true).create(true).mode(0o600).open(inbox_of(store))?;
        if !lock(&inbox) || inbox.metadata()?.len() > LIMIT {
            return Ok(false);
        }
        // The break comes first, so that a line which a full disk cut short does not spoil the next.
        inbox.write_all(format!("\n{}", serde_json::to_string(row)?).as_bytes())?;
        Ok(true)
    };
    is_current(store, schema).unwrap_or(false) && post().unwrap_or(false)
}

impl Store {
    /// Adds the rows that wait, in order and in one transaction. A crash just after it adds them again the next time.
    ///
    /// Inside another transaction it does nothing, so call it before that begins.
    pub fn empty_inbox<T: DeserializeOwned>(&self, add: impl Fn(&Transaction<'_>, &T) -> Result<()>) -> Result<()> {
        let path = inbox_of(&self.path);
        if !self.is_on_disk() || !self.is_autocommit() || !path.metadata().is_ok_and(|inbox| inbox.len() > 0) {
            return Ok(());
        }
        let empty = || -> Result<()> {
            let mut inbox = File::options().read(true).write(true).open(&path)?;
            if !lock(&inbox) {
                return Ok(());
            }
            let mut lines = Vec::new();
            inbox.read_to_end(&mut lines)?;
            let mut rows = lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
            self.write(|transaction| rows.try_for_each(|row| add(transaction, &row)))?;
            Ok(inbox.set_len(0)?)
        };
        empty().with_context(|| format!("cannot take in {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rows;
    use super::*;

    const SCHEMA: Schema = Schema { migrations: &["CREATE TABLE notes (text TEXT)"] };

    fn notes(store: &Store) -> Vec<String> {
        let add = |transaction: &Transaction<'_>, text: &String| {
            Ok(transaction.execute("INSERT INTO notes (text) VALUES (?1)", [text]).map(drop)?)
        };
        store.empty_inbox(add).unwrap();
        store.rows("SELECT text FROM notes ORDER BY rowid", [], |row| row.get("text")).unwrap()
    }

    #[test]
    fn rows_arrive_once_and_in_order_past_a_torn_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        assert!(!post(&path, &SCHEMA, &"no store yet"));
        let store = Store::open(&path, &SCHEMA).unwrap();
        assert!(!post(&path, &Schema { migrations: &[] }, &"the store is from a newer release"));
        assert!(post(&path, &SCHEMA, &"two\nlines"));
        File::options().append(true).open(inbox_of(&path)).unwrap().write_all(b"\n\"torn \xc3").unwrap();
        assert!(post(&path, &SCHEMA, &"last"));
        assert_eq!(notes(&store), ["two\nlines", "last"]);
        assert_eq!(notes(&store), ["two\nlines", "last"]);
    }

    #[test]
    fn rows_wait_while_the_store_refuses_them_and_a_full_inbox_takes_no_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let store = Store::open(&path, &SCHEMA).unwrap();
        assert!(post(&path, &SCHEMA, &"x".repeat(LIMIT as usize)));
        assert!(!post(&path, &SCHEMA, &"one too many"));
        assert!(store.empty_inbox(|_, _: &String| anyhow::bail!("refused")).is_err());
        assert_eq!(notes(&store).len(), 1);
        assert!(post(&path, &SCHEMA, &"room again"));
    }

    #[test]
    fn rows_wait_during_a_transaction_and_while_a_stranger_holds_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let store = Store::open(&path, &SCHEMA).unwrap();
        assert!(post(&path, &SCHEMA, &"waits"));
        assert!(store.write(|_| Ok(notes(&store))).unwrap().is_empty());
        let stranger = File::open(inbox_of(&path)).unwrap();
        stranger.lock().unwrap();
        assert!(!post(&path, &SCHEMA, &"turned away") && notes(&store).is_empty());
        stranger.unlock().unwrap();
        assert_eq!(notes(&store), ["waits"]);
    }

    #[test]
    fn no_row_is_lost_or_doubled_while_others_empty_the_inbox() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("a.db");
        let store = Store::open(path, &SCHEMA).unwrap();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || {
                    let own = Store::open(path, &SCHEMA).unwrap();
                    for number in 0..100 {
                        while !post(path, &SCHEMA, &format!("{writer} {number}")) {}
                        if number % 10 == writer {
                            notes(&own);
                        }
                    }
                });
            }
        });
        let all = notes(&store);
        assert_eq!((all.len(), all.iter().collect::<std::collections::BTreeSet<_>>().len()), (400, 400));
    }
}
