//! The Event Spine: one append-only record of what happened, which all nine systems write to.

pub mod installation;
mod query;
mod types;

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::prune_oldest;
use guards::base::text;
use rusqlite::{Connection, params};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::query::{Event, Filter, count, select};
pub use self::types::{EventType, System};

const TEXT_LIMIT: usize = 600;
const LIST_LIMIT: usize = 50;
const DETAILS_LIMIT: usize = 16 * 1024;

/// An event on its way into the spine. Its text is redacted and bounded there.
#[must_use]
pub struct NewEvent {
    kind: EventType,
    summary: String,
    session: String,
    key: Option<String>,
    details: Value,
}

impl NewEvent {
    pub fn new(kind: EventType, summary: impl Into<String>) -> Self {
        Self { kind, summary: summary.into(), session: String::new(), key: None, details: json!({}) }
    }

    pub fn session(self, id: &str) -> Self {
        Self { session: id.to_owned(), ..self }
    }

    /// An idempotency key: a second event of this type and session with the same fields is dropped.
    pub fn once<'a>(self, fields: impl IntoIterator<Item = &'a str>) -> Self {
        Self { key: Some(text::fingerprint(fields)), ..self }
    }

    pub fn details(self, details: impl Serialize) -> Self {
        Self { details: json!(details), ..self }
    }

    /// Appends it, inside the caller's transaction. False if its key was there already.
    pub fn append(mut self, transaction: &Connection, at: Time) -> Result<bool> {
        let id = match &self.key {
            Some(key) => format!("ev_{}", &text::fingerprint([self.kind.as_str(), &self.session, key])[..16]),
            None => random_id("ev", 8)?,
        };
        clean(&mut self.details);
        let details = Some(self.details.to_string()).filter(|details| details.len() <= DETAILS_LIMIT);
        let micros = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.subsec_micros() % 1000);
        let added = transaction.execute(
            "INSERT OR IGNORE INTO events (seq, id, at, type, session, summary, details)
             VALUES (max(?1, coalesce((SELECT max(seq) FROM events), 0) + 1), ?2, ?3, ?4, ?5, ?6, ?7)",
            params![
                first_seq(at).saturating_add(micros.into()),
                id,
                at,
                self.kind.as_str(),
                self.session,
                text::excerpt(&self.summary, TEXT_LIMIT),
                details.as_deref().unwrap_or(r#"{"truncated":true}"#),
            ],
        )?;
        Ok(added > 0)
    }
}

/// No event at or after this time has a lower `seq`.
fn first_seq(at: Time) -> i64 {
    at.0.saturating_mul(1000)
}

fn clean(value: &mut Value) {
    match value {
        Value::String(words) => *words = text::excerpt(words, TEXT_LIMIT),
        Value::Array(items) => {
            items.truncate(LIST_LIMIT);
            items.iter_mut().for_each(clean);
        }
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(clean);
        }
        _ => {}
    }
}

fn random_id(prefix: &str, bytes: usize) -> Result<String> {
    let number = getrandom::u64().map_err(|error| anyhow::anyhow!("cannot get random numbers: {error}"))?;
    Ok(format!("{prefix}_{}", &format!("{number:016x}")[..bytes * 2]))
}

/// An id such as `lease_3fa85f6457b1`, which no other installation has.
pub fn new_id(prefix: &str) -> Result<String> {
    random_id(prefix, 6)
}

/// Removes events from before `cutoff`, looking at no more than the `limit` oldest.
pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    prune_oldest(transaction, "events", "true", cutoff, limit)
}
