//! The rules in `promise`'s store, for the guards that hold other things to them. Only `promise` writes there.

use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Connection, OpenFlags, Row};

use super::{Constraint, RuleKind};
use crate::base::store::Rows;

/// An active rule that allows no exception.
pub struct Ban {
    /// The number in `R3`.
    pub number: i64,
    pub constraint: Constraint,
}

/// Of a row of the table `rules`. `None` for words that make no exact rule.
pub fn read_constraint(row: &Row<'_>) -> rusqlite::Result<Option<Constraint>> {
    let Some(kind) = row.get("kind")? else { return Ok(None) };
    Ok(Some(match kind {
        RuleKind::Path => Constraint::Path { target: row.get("target")?, forbids: row.get("forbids")? },
        RuleKind::Command => Constraint::Command(row.get("target")?),
        RuleKind::Tool => Constraint::Tool(row.get("target")?),
        RuleKind::Order => Constraint::Order { first: row.get("target")?, then: row.get("later")? },
        RuleKind::Act => Constraint::Act { kind: row.get("target")?, place: row.get("later")? },
    }))
}

/// A rule that asks, allows so many a day, or holds in one project only, is left out.
pub fn bans(store: &Path) -> Result<Vec<Ban>> {
    if !store.exists() {
        return Ok(Vec::new());
    }
    let read = |row: &Row<'_>| {
        // Earlier formats have no such columns.
        let is_narrow = ["max", "project"].into_iter().any(|column| row.get::<_, String>(column).is_ok());
        let number = row.get("id")?;
        Ok(read_constraint(row)?.filter(|_| !is_narrow).map(|constraint| Ban { number, constraint }))
    };
    let connection = Connection::open_with_flags(store, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let rows = connection.rows("SELECT * FROM rules WHERE state = 'active' AND mode = 'block' ORDER BY id", [], read);
    Ok(rows.with_context(|| format!("cannot read the rules in {}", store.display()))?.into_iter().flatten().collect())
}
