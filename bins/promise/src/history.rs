//! What happened: every change to a rule, and every call that one stopped.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::hook::Call;
use guards::host::hermes::tools::names;
use guards::model::{Fate, Ruling};
use guards::named_enum;
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use crate::book::Change;
use crate::rule::RuleId;

const COLUMNS: &str = "at, rule, event, tool, what, reason";

/// Calls further back than this many entries are forgotten. Changes to rules never are.
const CALLS_KEPT: i64 = 50_000;

named_enum! {
    pub enum Event {
        Proposed = "proposed",
        Noted = "noted",
        Added = "added",
        Imported = "imported",
        Confirmed = "confirmed",
        Revoked = "revoked",
        Dismissed = "dismissed",
        SetToAsk = "set to ask",
        SetToBlock = "set to block",
        Blocked = "blocked",
        Asked = "asked",
        /// The owner had said yes to the call.
        Allowed = "allowed",
        /// The call ran because the guard was paused.
        LetThrough = "let through",
    }
}

#[derive(Debug, Serialize)]
pub struct Entry {
    pub at: Time,
    pub rule: RuleId,
    pub event: Event,
    /// `None` for a change to a rule.
    pub tool: Option<String>,
    /// The call in short, or who made the change.
    pub what: String,
    pub reason: Option<String>,
}

fn append(store: &Connection, entry: &Entry) -> Result<()> {
    store.execute(
        "INSERT INTO history (at, rule, event, tool, what, reason) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        params![entry.at, entry.rule, entry.event, entry.tool, entry.what, entry.reason],
    )?;
    let oldest = store.last_insert_rowid() - CALLS_KEPT;
    store.execute("DELETE FROM history WHERE id = ?1 AND tool NOT NULL", [oldest])?;
    Ok(())
}

pub fn record_change(change: &Change<'_>, rule: RuleId, event: Event) -> Result<()> {
    append(change.store, &Entry { at: change.now, rule, event, tool: None, what: change.by.to_owned(), reason: None })
}

/// Records a call under each rule that objected to it.
pub fn record_call(store: &Connection, call: &Call, ruling: &Ruling, now: Time) -> Result<()> {
    let event = match ruling.fate {
        Fate::Passed => return Ok(()),
        Fate::Granted => Event::Allowed,
        Fate::Observed => Event::LetThrough,
        Fate::Asked => Event::Asked,
        Fate::Blocked => Event::Blocked,
    };
    let (tool, what) = (guards::base::text::excerpt(&call.tool.tool, 100), call.tool.summary());
    let verdict = ruling.decision.verdict();
    for reason in ruling.decision.reasons.iter().filter(|reason| reason.verdict == verdict) {
        let rule = reason.rule.parse().unwrap_or(RuleId::PROTECTION);
        let (tool, reason) = (Some(tool.clone()), Some(reason.message.clone()));
        if ruling.fate.is_stop() {
            store.execute(
                "UPDATE rules SET stops = stops + 1, stopped_at = ?2, stopped = ?3 WHERE id = ?1",
                params![rule, now, describe_call(tool.as_deref().unwrap_or_default(), &what)],
            )?;
        }
        append(store, &Entry { at: now, rule, event, tool, what: what.clone(), reason })?;
    }
    Ok(())
}

/// A command speaks for itself; any other call needs its tool's name.
pub fn describe_call(tool: &str, what: &str) -> String {
    if tool == names::TERMINAL { what.to_owned() } else { format!("{tool} {what}").trim_end().to_owned() }
}

fn read_entry(row: &Row<'_>) -> rusqlite::Result<Entry> {
    Ok(Entry {
        at: row.get("at")?,
        rule: row.get("rule")?,
        event: row.get("event")?,
        tool: row.get("tool")?,
        what: row.get("what")?,
        reason: row.get("reason")?,
    })
}

/// The latest entries, oldest first.
pub fn latest(store: &Connection, rule: Option<RuleId>, limit: u32) -> Result<Vec<Entry>> {
    let sql = format!("SELECT {COLUMNS} FROM history WHERE ?1 IS NULL OR rule = ?1 ORDER BY id DESC LIMIT ?2");
    Ok(store.rows(&sql, params![rule, limit], read_entry)?.into_iter().rev().collect())
}

pub fn last_stop(store: &Connection, rule: Option<RuleId>) -> Result<Option<Entry>> {
    let sql = format!(
        "SELECT {COLUMNS} FROM history WHERE event IN (?2, ?3) AND (?1 IS NULL OR rule = ?1) ORDER BY id DESC LIMIT 1"
    );
    store.first(&sql, params![rule, Event::Blocked, Event::Asked], read_entry)
}
