//! Every decision, in a chain of hashes.

use std::fmt;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::named_enum;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, params};
use serde::Serialize;

use super::Records;

/// The head of a ledger with no entries.
const START: &str = "0000000000000000000000000000000000000000000000000000000000000000";

named_enum! {
    pub enum Kind {
        Graded = "graded",
        Quarantined = "quarantined",
        Degraded = "degraded",
        Trusted = "trusted",
        Released = "released",
        Reverted = "reverted",
        Mode = "mode",
    }
}

named_enum! {
    pub enum Harm {
        Altered = "altered",
        Removed = "removed",
        Reordered = "reordered",
    }
}

#[derive(Debug, Serialize)]
pub struct Fault {
    pub entry: i64,
    pub kind: Harm,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "entry {} of the ledger was {}", self.entry, self.kind)
    }
}

#[derive(Debug, Serialize)]
pub struct Chain {
    pub ok: bool,
    pub entries: i64,
    /// The last entry's hash.
    pub head: String,
    /// The first thing that is wrong.
    pub fault: Option<Fault>,
}

#[derive(Debug, Serialize)]
pub struct Line {
    pub at: Time,
    pub kind: String,
    pub detail: String,
}

fn seal(fields: [&str; 5]) -> String {
    blake3::hash(serde_json::json!(fields).to_string().as_bytes()).to_hex().to_string()
}

/// Call it inside the transaction that makes the decision.
pub fn append(connection: &Connection, at: Time, kind: Kind, skill: &str, detail: &str) -> Result<()> {
    let last = connection.first("SELECT hash FROM ledger ORDER BY id DESC LIMIT 1", [], |row| row.get("hash"))?;
    let previous: String = last.unwrap_or_else(|| START.to_owned());
    let hash = seal([&at.0.to_string(), kind.as_str(), skill, detail, &previous]);
    let sql = "INSERT INTO ledger (at, kind, skill, detail, previous, hash) VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
    connection.execute(sql, params![at, kind, skill, detail, previous, hash])?;
    Ok(())
}

impl Records {
    pub fn verify_ledger(&self) -> Result<Chain> {
        let mut chain = Chain { ok: true, entries: 0, head: START.to_owned(), fault: None };
        let mut statement =
            self.prepare("SELECT at, kind, skill, detail, previous, hash, id FROM ledger ORDER BY id")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            // An altered field can be of any type.
            let [at, kind, skill, detail, previous, hash] =
                ["at", "kind", "skill", "detail", "previous", "hash"].map(|column| match row.get_ref(column) {
                    Ok(ValueRef::Text(bytes)) => String::from_utf8_lossy(bytes).into_owned(),
                    Ok(ValueRef::Integer(number)) => number.to_string(),
                    other => format!("{other:?}"),
                });
            chain.entries += 1;
            if chain.fault.is_none() {
                let is_in_place = row.get::<_, i64>("id")? == chain.entries;
                let (entry, harm) = if seal([&at, &kind, &skill, &detail, &previous]) != hash {
                    (chain.entries, Some(if is_in_place { Harm::Altered } else { Harm::Removed }))
                } else if previous == chain.head {
                    (chain.entries, None)
                } else if self.has_entry("previous", &chain.head)? {
                    (chain.entries, Some(Harm::Reordered))
                } else if is_in_place && chain.entries > 1 {
                    // Nothing is missing, so the entry before was changed and sealed again.
                    (chain.entries - 1, Some(Harm::Altered))
                } else {
                    (chain.entries, Some(Harm::Removed))
                };
                chain.fault = harm.map(|kind| Fault { entry, kind });
            }
            chain.head = hash;
        }
        chain.ok = chain.fault.is_none();
        Ok(chain)
    }

    /// Whether this was ever the ledger's head.
    pub fn has_had_head(&self, hash: &str) -> Result<bool> {
        Ok(hash == START || self.has_entry("hash", hash)?)
    }

    fn has_entry(&self, column: &str, hash: &str) -> Result<bool> {
        Ok(self.first(&format!("SELECT 1 FROM ledger WHERE {column} = ?1"), [hash], |_| Ok(()))?.is_some())
    }

    /// The latest decisions about a skill, oldest first.
    pub fn history(&self, skill: &str) -> Result<Vec<Line>> {
        let sql = "SELECT at, kind, detail FROM ledger WHERE skill = ?1 ORDER BY id DESC LIMIT 10";
        let lines = self.rows(sql, [skill], |row| {
            Ok(Line { at: row.get("at")?, kind: row.get("kind")?, detail: row.get("detail")? })
        })?;
        Ok(lines.into_iter().rev().collect())
    }
}
