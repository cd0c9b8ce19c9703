//! SQLite stores: opening, migrating and writing, tuned for processes that live a few milliseconds.

mod backup;
pub mod inbox;

use std::fs::{self, OpenOptions};
use std::ops::Deref;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row, Transaction, TransactionBehavior};

pub use self::backup::{Health, backup_of, health, restore};
use crate::base::clock::Time;
use crate::base::files;
use crate::base::problem::problem;

const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Every start rereads the write-ahead log, so it is folded into the database beyond this size.
const LOG_LIMIT: u64 = 96 * 1024;

/// Of a new store. Half of SQLite's default fills the log half as fast, which saves a hook about 1%.
const PAGE_SIZE: u32 = 2048;

/// A store's migrations, oldest first. Their number is its version, so a released one is never edited.
pub struct Schema {
    pub migrations: &'static [&'static str],
}

/// An open, migrated store. Read through it as a [`Connection`]; write with [`Store::write`] or [`Store::decide`].
pub struct Store {
    connection: Connection,
    path: PathBuf,
}

impl Deref for Store {
    type Target = Connection;
    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl Store {
    /// Opens the store, creating it if need be.
    pub fn open(path: &Path, schema: &Schema) -> Result<Self> {
        if !Self::exists(path)? {
            if let Some(folder) = path.parent() {
                files::create_private_dir(folder)?;
            }
            // SQLite would create it readable by all, and its side files copy that mode.
            let created = OpenOptions::new().append(true).create(true).mode(0o600).open(path);
            created.with_context(|| format!("cannot create the store {}", path.display()))?;
        }
        Self::connect(path, schema).with_context(|| format!("cannot open the store {}", path.display()))
    }

    /// Opens the store only if it is there, for callers that have nothing to write.
    pub fn open_existing(path: &Path, schema: &Schema) -> Result<Option<Self>> {
        Self::exists(path)?.then(|| Self::open(path, schema)).transpose()
    }

    fn exists(path: &Path) -> Result<bool> {
        let is_there = || path.try_exists().with_context(|| format!("cannot reach the store {}", path.display()));
        Ok(is_there()? || backup::recover_deleted(path).and_then(|()| is_there())?)
    }

    /// A store that vanishes when dropped, for demonstrations and replays.
    pub fn in_memory(schema: &Schema) -> Result<Self> {
        let store = Self { connection: Connection::open_in_memory()?, path: PathBuf::new() };
        store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, true)?;
        store.migrate(schema)?;
        Ok(store)
    }

    fn connect(path: &Path, schema: &Schema) -> Result<Self> {
        if backup::is_emptied(path) {
            return Err(problem("it has been emptied", "`doctor` names the way back."));
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, true)?;
        if cfg!(target_os = "macos") {
            // There a plain sync stops at the drive's cache.
            connection.pragma_update(None, "fullfsync", true)?;
        }
        let store = Self { connection, path: path.to_owned() };
        let found = version(&store, schema)?;
        if found < schema.migrations.len() {
            if found > 0 {
                store.back_up()?;
            } else {
                store.pragma_update(None, "page_size", PAGE_SIZE)?;
            }
            store.use_log()?;
            store.migrate(schema)?;
            store.fold_log();
        }
        Ok(store)
    }

    /// Switching to WAL ignores the busy timeout, so processes racing to create a store retry by hand.
    fn use_log(&self) -> Result<()> {
        let started = Instant::now();
        loop {
            match self.pragma_update(None, "journal_mode", "WAL") {
                Err(error)
                    if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                        && started.elapsed() < BUSY_TIMEOUT =>
                {
                    std::thread::sleep(Duration::from_millis(2));
                }
                other => return Ok(other?),
            }
        }
    }

    fn migrate(&self, schema: &Schema) -> Result<()> {
        self.transact("FULL", |transaction| {
            // Asked again under the lock, since another process may have got here first.
            for migration in &schema.migrations[version(transaction, schema)?..] {
                transaction.execute_batch(migration)?;
            }
            Ok(transaction.pragma_update(None, "user_version", schema.migrations.len() as i64)?)
        })
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        !self.path.as_os_str().is_empty()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// One transaction of routine records. A power cut may lose the last few, never the store.
    pub fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        let value = self.transact("NORMAL", work)?;
        if fs::metadata(files::with_suffix(&self.path, "-wal")).is_ok_and(|log| log.len() > LOG_LIMIT) {
            self.fold_log();
        }
        Ok(value)
    }

    /// One transaction that holds an owner's decision: on the disk, and backed up, before this returns.
    pub fn decide<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        let value = self.transact("FULL", work)?;
        self.fold_log();
        self.refresh_backup();
        Ok(value)
    }

    fn transact<T>(&self, durability: &str, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.pragma_update(None, "synchronous", durability)?;
        // A deferred transaction that reads first fails at once on a busy store, whatever the timeout.
        let transaction = Transaction::new_unchecked(self, TransactionBehavior::Immediate)?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// Empties the write-ahead log into the database, unless that would mean waiting.
    pub fn fold_log(&self) {
        let _ = self.busy_timeout(Duration::ZERO);
        let _ = self.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        let _ = self.busy_timeout(BUSY_TIMEOUT);
    }
}

/// The store's version. One from a newer release is refused before anything is written.
fn version(connection: &Connection, schema: &Schema) -> Result<usize> {
    let found: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = schema.migrations.len();
    usize::try_from(found).ok().filter(|found| *found <= known).ok_or_else(|| {
        problem(
            format!("it was written by a newer release (format {found}; this one reads up to {known})"),
            "Upgrade Hermes Guards. The store was left untouched.",
        )
    })
}

/// Query shorthands for stores and transactions alike.
pub trait Rows {
    /// Every row of a query.
    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>>;

    /// The first row of a query, if it has one.
    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>>;
}

impl Rows for Connection {
    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(rusqlite::OptionalExtension::optional(self.prepare_cached(sql)?.query_row(params, read))?)
    }
}

/// Of the first `limit` rows that meet a fixed `condition`, deletes those whose `at` is before `cutoff`. Says how many.
///
/// Rows lie in the order they were written, so the oldest few are the only ones to look at, and `at` needs no index.
pub fn prune_oldest(connection: &Connection, table: &str, condition: &str, cutoff: Time, limit: u32) -> Result<usize> {
    let oldest = format!("SELECT rowid FROM {table} WHERE {condition} ORDER BY rowid LIMIT ?2");
    Ok(connection.execute(&format!("DELETE FROM {table} WHERE rowid IN ({oldest}) AND at < ?1"), (cutoff, limit))?)
}

/// A value kept in a text column as JSON.
pub struct Json<T>(pub T);

impl<T: serde::Serialize> rusqlite::ToSql for Json<T> {
    fn to_sql(&self, column: rusqlite::types::Assign<'_>) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(column)
    }
}

impl<T: serde::de::DeserializeOwned> rusqlite::types::FromSql for Json<T> {
    fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(rusqlite::types::FromSqlError::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: Schema = Schema { migrations: &["CREATE TABLE notes (text TEXT)"] };
    const TWO: Schema = Schema { migrations: &[ONE.migrations[0], "ALTER TABLE notes ADD at INTEGER"] };

    fn store_with_a_note(path: &Path, schema: &Schema) {
        let store = Store::open(path, schema).unwrap();
        store.decide(|tx| Ok(tx.execute("INSERT INTO notes (text) VALUES ('kept')", [])?)).unwrap();
    }

    fn note(path: &Path, schema: &Schema) -> Option<String> {
        Store::open(path, schema).unwrap().first("SELECT text FROM notes", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_migration_keeps_the_rows() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        store_with_a_note(&path, &ONE);
        assert_eq!(note(&path, &TWO).as_deref(), Some("kept"));
    }

    #[test]
    fn pruning_takes_only_old_rows_that_meet_the_condition_and_no_more_than_the_limit() {
        let store = Store::in_memory(&TWO).unwrap();
        let rows = "('kept', 1), ('a', 1), ('young', 9), ('b', 1), ('past the limit', 1)";
        store.execute(&format!("INSERT INTO notes (text, at) VALUES {rows}"), []).unwrap();
        assert_eq!(prune_oldest(&store, "notes", "text <> 'kept'", Time(5), 3).unwrap(), 2);
        let left: Vec<String> = store.rows("SELECT text FROM notes", [], |row| row.get("text")).unwrap();
        assert_eq!(left, ["kept", "young", "past the limit"]);
    }

    #[test]
    fn a_newer_store_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        store_with_a_note(&path, &TWO);
        let before = fs::read(&path).unwrap();
        let error = Store::open(&path, &ONE).err().unwrap();
        assert!(format!("{error:#}").contains("newer release"));
        assert_eq!(fs::read(&path).unwrap(), before);
    }

    #[test]
    fn a_damaged_store_comes_back_from_its_backup() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        store_with_a_note(&path, &ONE);
        fs::write(&path, "not a database".repeat(500)).unwrap();
        assert!(Store::open(&path, &ONE).is_err());
        let set_aside = restore(&path, Time::now()).unwrap();
        assert_eq!(note(&path, &ONE).as_deref(), Some("kept"));
        assert!(fs::read_to_string(set_aside).unwrap().starts_with("not a database"));
    }
}
