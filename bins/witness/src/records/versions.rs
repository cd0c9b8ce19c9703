//! Each graded state of a skill.

use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::{Json, Rows};
use guards::named_enum;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use crate::grading::Assessment;

/// How many of a skill's latest versions are looked at.
const DEPTH: u32 = 50;

named_enum! {
    /// How a version came to be.
    pub enum Origin {
        Agent = "agent",
        /// Hermes' background review.
        Review = "review",
        /// It was there already, or the owner put it there.
        Found = "found",
        /// The agent installed it from elsewhere.
        Outside = "outside",
        /// `witness scan` found its writing in Hermes' history.
        History = "history",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    /// Also the name of its folders in the vault.
    #[serde(skip)]
    pub id: i64,
    pub name: String,
    pub folder: PathBuf,
    pub at: Time,
    pub origin: Origin,
    /// The turn that wrote it.
    pub turn: i64,
    /// Of all the files in the folder. Empty where that was not needed.
    pub digest: String,
    /// The write made the folder, so undoing it leaves nothing.
    pub is_new: bool,
    pub is_trusted: bool,
    pub assessment: Assessment,
}

impl Version {
    pub fn found(folder: PathBuf, assessment: Assessment, at: Time) -> Self {
        let (name, origin, digest) = (crate::skill::name_of(&folder), Origin::Found, String::new());
        Self { id: 0, name, folder, at, origin, turn: 0, digest, is_new: false, is_trusted: false, assessment }
    }

    pub fn is_agents(&self) -> bool {
        matches!(self.origin, Origin::Agent | Origin::Review)
    }

    /// Stores it: as a new version if its id is 0.
    pub fn save(&mut self, connection: &Connection) -> Result<()> {
        let session = self.assessment.session.as_ref().filter(|_| self.is_agents());
        let row = params![Some(self.id).filter(|id| *id != 0), self.name, session, Json(&*self)];
        connection.execute("REPLACE INTO versions (id, name, session, version) VALUES (?1, ?2, ?3, ?4)", row)?;
        self.id = connection.last_insert_rowid();
        Ok(())
    }
}

fn read(row: &Row<'_>) -> rusqlite::Result<Version> {
    Ok(Version { id: row.get("id")?, ..row.get::<_, Json<Version>>("version")?.0 })
}

/// The newest first.
pub fn of_skill(connection: &Connection, name: &str) -> Result<Vec<Version>> {
    connection.rows(
        "SELECT id, version FROM versions WHERE name = ?1 ORDER BY id DESC LIMIT ?2",
        params![name, DEPTH],
        read,
    )
}

/// What the agent wrote in a session, the newest first.
pub fn of_session(connection: &Connection, session: &str) -> Result<Vec<Version>> {
    let sql = "SELECT id, version FROM versions WHERE session = ?1 ORDER BY id DESC LIMIT ?2";
    connection.rows(sql, params![session, DEPTH], read)
}

pub fn names(connection: &Connection) -> Result<Vec<String>> {
    connection.rows("SELECT DISTINCT name FROM versions ORDER BY name", [], |row| row.get("name"))
}
