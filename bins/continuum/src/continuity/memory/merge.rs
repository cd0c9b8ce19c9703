//! Taking in the facts of a checkpoint. What the owner decided here stands.

use anyhow::Result;
use guards::base::store::Rows;
use guards::base::text;
use rusqlite::Connection;

use super::fact::COLUMNS;
use super::{Fact, Status};

#[derive(Debug, Default)]
pub struct Merged {
    pub added: usize,
    /// Imported values that disagree with a local one, and wait as candidates.
    pub conflicts: usize,
}

/// Merges the facts in the table `incoming`.
pub fn merge(transaction: &Connection, incoming: &str) -> Result<Merged> {
    let mut merged = Merged::default();
    let facts = transaction.rows(&format!("SELECT {COLUMNS} FROM {incoming} ORDER BY n"), [], Fact::read)?;
    // Facts that were superseded go first, so that they no longer stand in their successors' way.
    let (retired, in_force): (Vec<_>, Vec<_>) = facts.into_iter().partition(|fact| !is_in_force(fact));
    for fact in retired.into_iter().chain(in_force) {
        let Some(mut fact) = admit(transaction, fact)? else { continue };
        let rivals = if is_in_force(&fact) { fact.rivals(transaction)? } else { Vec::new() };
        if let Some(rival) = rivals.into_iter().find(|rival| rival.status == Status::Confirmed) {
            merged.conflicts += usize::from(fact.status == Status::Confirmed);
            (fact.status, fact.contradicts) = (Status::Candidate, Some(rival.id));
        }
        merged.added += usize::from(Fact::find(transaction, &fact.id)?.is_none());
        fact.save(transaction)?;
    }
    Ok(merged)
}

fn is_in_force(fact: &Fact) -> bool {
    matches!(fact.status, Status::Candidate | Status::Confirmed)
}

/// The row to write for an imported fact, if there is one.
fn admit(connection: &Connection, fact: Fact) -> Result<Option<Fact>> {
    if Fact::find(connection, fact.root())?.is_some_and(|root| root.status == Status::Forgotten) {
        return Ok(None);
    }
    let local = match Fact::find(connection, &fact.id)? {
        None if is_in_force(&fact) => fact.twin(connection)?,
        found => found,
    };
    Ok(match local {
        None => Some(fact),
        Some(_) if fact.status == Status::Forgotten => None,
        // A candidate here takes over the review that it had there.
        Some(local) if local.status == Status::Candidate => {
            (fact.status != Status::Candidate).then_some(Fact { id: local.id, ..fact })
        }
        Some(local) if local.says_the_same(&fact) || !is_in_force(&fact) => None,
        // One fact, worded differently on the two sides.
        Some(local) => {
            let is_known =
                Fact::select(connection, "key = ?1 AND value = ?2", [&fact.key, &fact.value])?.pop().is_some();
            let id = format!("{}.i{}", local.id, &text::fingerprint([fact.value.as_str()])[..6]);
            (!is_known).then_some(Fact { id, source: "a checkpoint".to_owned(), ..fact })
        }
    })
}
