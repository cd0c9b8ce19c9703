//! A charter, and its row.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::store::{Json, Rows};
use guards::named_enum;
use rusqlite::{Connection, Params, Row, params};
use serde::{Deserialize, Serialize};

use super::{Attainment, Declaration, Terms};
use crate::continuity::{locate, not_found};
use crate::core::Core;

const COLUMNS: &str = "id, status, session, lasting, idle, at, body";

named_enum! {
    pub enum Status {
        Active = "active",
        Completed = "completed",
    }
}

/// The words that made or amended a charter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    pub text: String,
    pub rationale: String,
    pub by: String,
    pub at: Time,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    #[serde(flatten)]
    pub terms: Terms,
    /// The receipt that was given for each criterion.
    pub evidence: BTreeMap<String, String>,
    /// What it was completed as.
    pub verdict: Option<Attainment>,
    pub versions: Vec<Version>,
    /// The folder in which it was set. Version 0.1.0 did not keep that.
    pub directory: Option<PathBuf>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Charter {
    pub id: String,
    pub status: Status,
    pub version: usize,
    /// The session in which the owner set it.
    pub session: String,
    /// It binds every session, and not that one alone.
    pub lasting: bool,
    pub actions_without_progress: u32,
    pub created_at: Time,
    #[serde(flatten)]
    pub body: Body,
}

impl Charter {
    pub(super) fn new(id: String, words: Declaration<'_>, terms: Terms, first: Version) -> Self {
        let directory = Some(locate(".", words.directory)).filter(|directory| directory.to_str().is_some());
        Self {
            id,
            status: Status::Active,
            version: 1,
            session: words.session.to_owned(),
            lasting: words.is_lasting,
            actions_without_progress: 0,
            created_at: first.at,
            body: Body { terms, evidence: BTreeMap::new(), verdict: None, versions: vec![first], directory },
        }
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let Json::<Body>(body) = row.get("body")?;
        Ok(Self {
            id: row.get("id")?,
            status: row.get("status")?,
            version: body.versions.len(),
            session: row.get("session")?,
            lasting: row.get("lasting")?,
            actions_without_progress: row.get("idle")?,
            created_at: row.get("at")?,
            body,
        })
    }

    /// The newest first.
    fn select(connection: &Connection, condition: &str, values: impl Params) -> Result<Vec<Self>> {
        let mut charters =
            connection.rows(&format!("SELECT {COLUMNS} FROM charters WHERE {condition}"), values, Self::read)?;
        charters.sort_by_key(|charter| std::cmp::Reverse(charter.created_at));
        Ok(charters)
    }

    pub fn all(connection: &Connection) -> Result<Vec<Self>> {
        Self::select(connection, "1", [])
    }

    pub fn active(connection: &Connection) -> Result<Vec<Self>> {
        Self::select(connection, "status = 'active'", [])
    }

    /// The active charters that bind a session.
    pub fn binding(connection: &Connection, session: &str) -> Result<Vec<Self>> {
        Self::select(connection, "status = 'active' AND (lasting OR session = ?1)", [session])
    }

    pub(super) fn find(connection: &Connection, id: &str) -> Result<Option<Self>> {
        Ok(Self::select(connection, "id = ?1", [id])?.pop())
    }

    pub fn get(connection: &Connection, id: &str) -> Result<Self> {
        Self::find(connection, id)?.ok_or_else(|| not_found("charter", id, "charter list"))
    }

    pub(super) fn get_active(connection: &Connection, id: &str) -> Result<Self> {
        let charter = Some(Self::get(connection, id)?).filter(|charter| charter.status == Status::Active);
        charter.ok_or_else(|| problem(format!("{id} is completed"), "A new goal needs a new charter."))
    }

    /// Of the charters that bind a session, the one that it works on: its own newest, or else the newest of all.
    pub fn current<'a>(active: &'a [Self], session: &str) -> Option<&'a Self> {
        active.iter().find(|charter| charter.session == session).or(active.first())
    }

    /// Whatever changes a charter also counts as progress.
    pub(super) fn save(&self, transaction: &Connection, core: &Core) -> Result<()> {
        transaction.execute(
            "REPLACE INTO charters (id, status, session, lasting, idle, at, changed_at, body)
             VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6, ?7)",
            params![self.id, self.status, self.session, self.lasting, self.created_at, core.now, Json(&self.body)],
        )?;
        Ok(())
    }
}
