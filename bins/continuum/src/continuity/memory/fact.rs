//! A fact, its row, and its place in the search index.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::named_enum;
use rusqlite::{Connection, Params, Row, params};
use serde::Serialize;

use super::statement;
use crate::continuity::{not_found, speech};

named_enum! {
    pub enum Kind {
        Statement = "statement",
        Preference = "preference",
        Correction = "correction",
        Note = "note",
        Accusation = "accusation",
    }
}

named_enum! {
    pub enum Status {
        Candidate = "candidate",
        Confirmed = "confirmed",
        Rejected = "rejected",
        Superseded = "superseded",
        /// Only the id is left, so that an old checkpoint cannot bring the fact back.
        Forgotten = "forgotten",
    }
}

/// All that a fact's row holds but its number.
pub(super) const COLUMNS: &str =
    "id, key, kind, value, status, version, mentions, contradicts, superseded_by, reverify, source, changed_at";

/// In the index a candidate's row is `-n`, and a confirmed fact's is this much lower. Read in their own order, the
/// rows are then the confirmed ones first, and the newest first.
pub const CONFIRMED_OFFSET: i64 = 1 << 40;

#[derive(Clone, Debug, Serialize)]
pub struct Fact {
    pub id: String,
    pub status: Status,
    pub value: String,
    /// Its subject. Two values under one key contradict each other.
    pub key: String,
    pub kind: Kind,
    pub version: u32,
    /// In how many sessions the owner said it, as far as dreams have counted.
    pub mentions: u32,
    pub contradicts: Option<String>,
    pub superseded_by: Option<String>,
    /// Evidence for it has gone stale.
    pub reverify: bool,
    pub source: String,
    pub changed_at: Time,
    /// For a confirmed fact that is listed or recalled: the newest candidate that would replace it.
    pub correction: Option<Box<Fact>>,
}

impl Fact {
    pub(super) fn candidate(id: String, key: String, kind: Kind, value: String, source: &str, now: Time) -> Self {
        Self {
            id,
            status: Status::Candidate,
            value,
            key,
            kind,
            version: 1,
            mentions: 0,
            contradicts: None,
            superseded_by: None,
            reverify: false,
            source: source.to_owned(),
            changed_at: now,
            correction: None,
        }
    }

    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            status: row.get("status")?,
            value: row.get("value")?,
            key: row.get("key")?,
            kind: row.get("kind")?,
            version: row.get("version")?,
            mentions: row.get("mentions")?,
            contradicts: row.get("contradicts")?,
            superseded_by: row.get("superseded_by")?,
            reverify: row.get("reverify")?,
            source: row.get("source")?,
            changed_at: row.get("changed_at")?,
            correction: None,
        })
    }

    pub(super) fn select(connection: &Connection, condition: &str, values: impl Params) -> Result<Vec<Self>> {
        connection.rows(&format!("SELECT {COLUMNS} FROM facts WHERE {condition}"), values, Self::read)
    }

    pub(super) fn find(connection: &Connection, id: &str) -> Result<Option<Self>> {
        Ok(Self::select(connection, "id = ?1", [id])?.pop())
    }

    pub fn get(connection: &Connection, id: &str) -> Result<Self> {
        let found = Self::find(connection, id)?.filter(|fact| fact.status != Status::Forgotten);
        found.ok_or_else(|| not_found("memory", id, "memory list"))
    }

    /// The id that all versions of this fact start with.
    pub(super) fn root(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        speech::gist(&self.value) == speech::gist(&other.value)
    }

    /// A stored fact that says the same, and has not been superseded.
    pub(super) fn twin(&self, connection: &Connection) -> Result<Option<Self>> {
        // The same words have another key when they come with "remember that", or came to an earlier release.
        let [note, preference, statement] =
            [Kind::Note, Kind::Preference, Kind::Statement].map(|kind| statement::loose_key(kind, &self.value));
        let condition = "key IN (?1, ?2, ?3, ?4) AND status <> 'superseded'";
        let others = Self::select(connection, condition, [&self.key, &note, &preference, &statement])?;
        Ok(others.into_iter().find(|other| self.says_the_same(other)))
    }

    /// The other facts in force on this subject: the confirmed one, then candidates from the newest on.
    pub(super) fn rivals(&self, connection: &Connection) -> Result<Vec<Self>> {
        let condition = "key = ?1 AND id <> ?2 AND status IN ('confirmed', 'candidate') ORDER BY status DESC, n DESC";
        Self::select(connection, condition, [&self.key, &self.id])
    }

    /// Whether any fact is in force on a subject.
    pub(super) fn in_force(connection: &Connection, key: &str) -> Result<bool> {
        Ok(!Self::select(connection, "key = ?1 AND status IN ('confirmed', 'candidate') LIMIT 1", [key])?.is_empty())
    }

    pub(super) fn with_correction(mut self, connection: &Connection) -> Result<Self> {
        if self.status == Status::Confirmed {
            let mut rivals = self.rivals(connection)?.into_iter();
            self.correction = rivals.find(|rival| rival.status == Status::Candidate).map(Box::new);
        }
        Ok(self)
    }

    /// How firmly it is known, in words for the model and the owner.
    pub fn label(&self) -> &'static str {
        match self.status {
            Status::Confirmed if self.correction.is_some() => "confirmed, but a correction waits",
            Status::Confirmed if self.reverify => "confirmed, needs re-verification",
            Status::Candidate => "unverified",
            other => other.as_str(),
        }
    }

    pub(super) fn save(&self, transaction: &Connection) -> Result<()> {
        let sql = format!(
            "REPLACE INTO facts (n, {COLUMNS})
             VALUES ((SELECT n FROM facts WHERE id = ?1), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)"
        );
        transaction.prepare_cached(&sql)?.execute(params![
            self.id,
            self.key,
            self.kind,
            self.value,
            self.status,
            self.version,
            self.mentions,
            self.contradicts,
            self.superseded_by,
            self.reverify,
            self.source,
            self.changed_at,
        ])?;
        let n = transaction.last_insert_rowid();
        let mut unindex = transaction.prepare_cached("DELETE FROM local_index WHERE rowid = ?1")?;
        unindex.execute([-n])?;
        unindex.execute([-n - CONFIRMED_OFFSET])?;
        index(transaction, n, n)
    }
}

/// Adds the facts in force among the rows `first` to `last` to the index.
pub(super) fn index(transaction: &Connection, first: i64, last: i64) -> Result<()> {
    let sql = "INSERT INTO local_index (rowid, words)
               SELECT -n - (status = 'confirmed') * ?3, iif(instr(key, '#'), '', key) || ' ' || value FROM facts
               WHERE n BETWEEN ?1 AND ?2 AND status IN ('confirmed', 'candidate') ORDER BY 1";
    transaction.prepare_cached(sql)?.execute([first, last, CONFIRMED_OFFSET])?;
    Ok(())
}
