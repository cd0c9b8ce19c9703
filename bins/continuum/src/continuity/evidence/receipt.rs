//! A receipt, and its row.

use std::path::Path;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::cli::output::show_path;
use guards::named_enum;
use rusqlite::{Connection, Params, Row, params};
use serde::Serialize;
use serde_json::json;

use crate::continuity::not_found;
use crate::core::Core;
use crate::spine::{EventType, NewEvent};

const COLUMNS: &str = "id, kind, subject, scope, digest, observed, status, confirmed, fact, at";

named_enum! {
    pub enum Kind {
        File = "file",
        Test = "test",
        Command = "command",
        /// Someone's own account of a check, which Continuum did not see.
        Custom = "custom",
    }
}

named_enum! {
    pub enum Status {
        Current = "current",
        /// What it saw has changed since.
        Stale = "stale",
        /// The same thing was observed again.
        Superseded = "superseded",
        Rejected = "rejected",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct EvidenceReceipt {
    pub id: String,
    pub kind: Kind,
    pub status: Status,
    /// The file, the command or the claim.
    pub subject: String,
    /// The folder whose files it depends on. A file's receipt has none.
    pub scope: String,
    /// The file's SHA-256, or a digest of the scope.
    pub digest: String,
    /// What was seen, such as "3 passed".
    pub observed: String,
    /// The owner has vouched for it.
    pub confirmed: bool,
    /// The memory that it supports.
    pub fact: Option<String>,
    pub at: Time,
}

impl EvidenceReceipt {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            kind: row.get("kind")?,
            status: row.get("status")?,
            subject: row.get("subject")?,
            scope: row.get("scope")?,
            digest: row.get("digest")?,
            observed: row.get("observed")?,
            confirmed: row.get("confirmed")?,
            fact: row.get("fact")?,
            at: row.get("at")?,
        })
    }

    pub(super) fn select(connection: &Connection, condition: &str, values: impl Params) -> Result<Vec<Self>> {
        connection.rows(&format!("SELECT {COLUMNS} FROM receipts WHERE {condition}"), values, Self::read)
    }

    /// The newest first.
    pub fn current(connection: &Connection) -> Result<Vec<Self>> {
        Self::select(connection, "status = 'current' ORDER BY at DESC, rowid DESC", [])
    }

    pub fn find(connection: &Connection, id: &str) -> Result<Option<Self>> {
        Ok(Self::select(connection, "id = ?1", [id])?.pop())
    }

    pub fn get(connection: &Connection, id: &str) -> Result<Self> {
        Self::find(connection, id)?.ok_or_else(|| not_found("receipt", id, "evidence list"))
    }

    /// Whether it counts towards a charter: it still holds, and Continuum saw it or the owner vouches for it.
    pub fn is_evidence(&self) -> bool {
        self.status == Status::Current && (self.kind != Kind::Custom || self.confirmed)
    }

    pub fn shown_subject(&self) -> String {
        if self.kind == Kind::File { show_path(Path::new(&self.subject)) } else { self.subject.clone() }
    }

    pub(super) fn event(&self, kind: EventType, what: &str) -> NewEvent {
        let summary = format!("{what} {}: {} {}", self.id, self.kind, self.shown_subject());
        NewEvent::new(kind, summary).details(json!({"receipt": self.id, "observed": self.observed}))
    }

    pub(super) fn save(&self, transaction: &Connection, core: &Core) -> Result<()> {
        let Self { id, kind, status, subject, scope, digest, observed, confirmed, fact, at } = self;
        transaction.execute(
            &format!(
                "REPLACE INTO receipts ({COLUMNS}, changed_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
            ),
            params![id, kind, subject, scope, digest, observed, status, confirmed, fact, at, core.now],
        )?;
        Ok(())
    }

    /// The current receipts for the same thing.
    pub(super) fn predecessors(&self, connection: &Connection) -> Result<Vec<Self>> {
        let condition = "status = 'current' AND kind = ?1 AND subject = ?2 AND scope = ?3";
        Self::select(connection, condition, params![self.kind, self.subject, self.scope])
    }

    /// Stores it in place of its predecessors. Seeing the very same again keeps the receipt that others may refer to.
    pub(super) fn insert(mut self, transaction: &Connection, core: &Core, session: &str) -> Result<Self> {
        for old in self.predecessors(transaction)? {
            let is_for_another_fact = old.fact.is_some() && self.fact.is_some() && old.fact != self.fact;
            if old.digest != self.digest || old.observed != self.observed {
                old.doubt_fact(transaction, core)?;
                Self { status: Status::Superseded, ..old }.save(transaction, core)?;
            } else if !is_for_another_fact {
                (self.id, self.confirmed, self.fact) = (old.id, old.confirmed, self.fact.or(old.fact));
            }
        }
        self.save(transaction, core)?;
        self.event(EventType::EvidenceRecorded, "Recorded").session(session).append(transaction, core.now)?;
        Ok(self)
    }

    /// Marks the fact that it supported for re-verification.
    pub(super) fn doubt_fact(&self, transaction: &Connection, core: &Core) -> Result<()> {
        let sql =
            "UPDATE facts SET reverify = 1, changed_at = ?2 WHERE id = ?1 AND status IN ('confirmed', 'candidate')";
        transaction.execute(sql, params![self.fact, core.now])?;
        Ok(())
    }
}
