//! One immutable row per call that ran, and what it tells about where the terminal now stands.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::last_call::{self, LastCall};
use super::{Journal, Session, journal};
use crate::clock::Time;
use crate::hook::{Call, Event, Hook, ToolCall, ToolResult};
use crate::host::tools::ToolKind;
use crate::outcome::Outcome;
use crate::store::Json;
use crate::{named_enum, requests, text};

/// The guards' hooks for one call run within moments of each other, so a twin is among a session's last few rows.
const TWIN_WINDOW: u32 = 64;

/// A session with no new turns, such as a long job, still prunes the journal once in this many calls.
const PRUNE_EVERY: i64 = 128;

named_enum! {
    /// How far a call's result can be trusted.
    pub enum Trust {
        /// It came from this machine.
        Local = "local",
        /// It came from the web or another outside service, and may carry instructions.
        External = "external",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallRecord {
    /// Grows with every call, so it orders them.
    pub id: i64,
    pub at: Time,
    pub tool: String,
    /// Where the terminal may have stood when the call began.
    pub directories: Vec<PathBuf>,
    /// `None` where Hermes reports no result: calls inside `execute_code`, on 0.22.
    pub failed: Option<bool>,
    /// Whether it changed files.
    pub edited: bool,
    pub trust: Trust,
    /// The session's latest call that changed files, up to and including this one.
    pub last_edit: Option<i64>,
    /// When the session last took in outside content, up to and including this call.
    pub last_untrusted_at: Option<Time>,
}

fn read_record(row: &Row<'_>) -> rusqlite::Result<CallRecord> {
    Ok(CallRecord {
        id: row.get(0)?,
        at: row.get(1)?,
        tool: row.get(2)?,
        directories: row.get::<_, Json<_>>(3)?.0,
        failed: row.get(4)?,
        edited: row.get(5)?,
        trust: row.get(6)?,
        last_edit: row.get(7)?,
        last_untrusted_at: row.get(8)?,
    })
}

/// The same for every guard that sees this post event. Call ids alone can be empty or shared.
pub(crate) fn call_key(event: &Event, tool: &ToolCall, result: &ToolResult) -> String {
    text::fingerprint([&*event.turn_id, &tool.id, &tool.fingerprint(), &result.text, &result.duration_ms.to_string()])
}

/// Journals what a post event will not tell, for a call that is about to run.
pub(crate) fn record_start(hook: &Hook, call: &Call) -> Result<()> {
    // Calls made inside the code carry the task's id and no session's.
    if call.tool.kind() == ToolKind::Code {
        hook.journal()?.link(hook, &[&hook.event.task_id])?;
    }
    let gets_no_post_event = hook.event.session_id.is_empty() && hook.event.profile.is_some();
    if gets_no_post_event && hook.guard.spec().gates {
        // With no id or result to tell a repeat from another guard's view of the same call, the clock has to.
        let key = text::fingerprint([&*call.tool.fingerprint(), &(hook.now.0 / 1000).to_string()]);
        hook.journal()?.record_call(hook, &key, call, None)?;
    }
    Ok(())
}

/// A session's calls, newest first. All look-ups share it, since preparing a statement costs more than running it.
const RECENT: &str = "SELECT id, at, tool, directories, failed, edited, trust, last_edit, last_untrusted_at, key
                      FROM calls WHERE session = ?1 ORDER BY id DESC";

/// Those of the newest `limit` whose key passes a test.
fn recent(
    connection: &Connection,
    session: &str,
    limit: u32,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<CallRecord>> {
    let mut statement = connection.prepare_cached(RECENT)?;
    let read = |row: &Row<'_>| is_wanted(row.get_ref(9)?.as_str()?).then(|| read_record(row)).transpose();
    let rows = statement.query_map([session], read)?.take(limit as usize);
    Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

fn twin(connection: &Connection, session: &str, key: &str) -> Result<Option<CallRecord>> {
    Ok(recent(connection, session, TWIN_WINDOW, |found| found == key)?.pop())
}

fn latest(connection: &Connection, session: &str) -> Result<Option<CallRecord>> {
    Ok(recent(connection, session, 1, |_| true)?.pop())
}

impl Journal {
    pub(crate) fn call(&self, session: &str, key: &str) -> Result<Option<CallRecord>> {
        twin(self, session, key)
    }

    pub(crate) fn latest_call(&self, session: &str) -> Result<Option<CallRecord>> {
        latest(self, session)
    }

    /// The session's last `limit` calls, oldest first.
    pub fn calls(&self, session: &str, limit: u32) -> Result<Vec<CallRecord>> {
        Ok(recent(self, session, limit, |_| true)?.into_iter().rev().collect())
    }

    pub(crate) fn record_call(
        &self,
        hook: &Hook,
        key: &str,
        call: &Call,
        ended: Option<(&ToolResult, &Outcome)>,
    ) -> Result<CallRecord> {
        let before = &hook.session;
        let after = moved(hook, call, ended.map(|(result, _)| result));
        let failed = ended.map(|(_, outcome)| outcome.failed());
        // A file tool that failed changed nothing, but a command may have before it failed.
        let is_code = matches!(call.tool.kind(), ToolKind::Terminal | ToolKind::Code);
        let edited = call.reading.edits_files(&hook.world) && (is_code || failed != Some(true));
        let trust = if call.reading.takes_in_outside_content() { Trust::External } else { Trust::Local };
        let recorded = self.write(|transaction| {
            if let Some(record) = twin(transaction, &before.id, key)? {
                return Ok(record);
            }
            let previous = latest(transaction, &before.id)?;
            let id: i64 = transaction.query_row("SELECT coalesce(max(id), 0) + 1 FROM calls", [], |row| row.get(0))?;
            let record = CallRecord {
                id,
                at: hook.now,
                tool: call.tool.tool.clone(),
                directories: before.directories.clone(),
                failed,
                edited,
                trust,
                last_edit: edited.then_some(id).or(previous.as_ref().and_then(|call| call.last_edit)),
                last_untrusted_at: (trust == Trust::External)
                    .then_some(hook.now)
                    .or(previous.as_ref().and_then(|call| call.last_untrusted_at)),
            };
            transaction.execute(
                "INSERT INTO calls VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
                params![
                    id,
                    before.id,
                    key,
                    record.at,
                    record.tool,
                    Json(&record.directories),
                    Json(&after.directories),
                    failed,
                    edited,
                    trust,
                    record.last_edit,
                    record.last_untrusted_at,
                ],
            )?;
            let has_moved = after.directories != before.directories || after.exports != before.exports;
            if has_moved || (previous.is_none() && !journal::is_known(transaction, &before.id)?) {
                journal::save(transaction, hook, &after, None)?;
            }
            if id % PRUNE_EVERY == 0 {
                journal::prune(transaction, hook)?;
            }
            let was_requested = requests::was_ever_raised(transaction, hook, &call.tool)?;
            let last = LastCall { session: before.id.clone(), key: key.to_owned(), record, was_requested };
            last_call::write(hook, &last)?;
            Ok(last.record)
        });
        recorded.inspect_err(|_| drop(last_call::remove(hook)))
    }
}

/// The session after a call.
fn moved(hook: &Hook, call: &Call, result: Option<&ToolResult>) -> Session {
    #[derive(Deserialize)]
    struct Reported {
        cwd: Option<PathBuf>,
    }

    let mut session = hook.session.clone();
    if call.tool.kind() != ToolKind::Terminal || call.tool.flag("background") {
        return session;
    }
    session.exports.clone_from(&call.reading.exports);
    let has_workdir = call.tool.text("workdir").is_some();
    let reported = result.and_then(|result| serde_json::from_str::<Reported>(&result.text).ok()?.cwd);
    let mut ends = call.reading.final_directories.clone();
    // `workdir` carries over to the next call on 0.19, and not on the versions that name the profile.
    let may_have_stayed = match reported.filter(|directory| directory.is_absolute()) {
        Some(directory) => {
            ends = vec![directory];
            has_workdir
        }
        None if has_workdir && hook.event.profile.is_some() => return session,
        None => has_workdir || result.is_none(),
    };
    if ends.is_empty() {
        return session;
    }
    let before = std::mem::take(&mut session.directories);
    // A subagent's `cd` moves its parent on some versions only.
    if session.is_subagent {
        session.widen(before.first().cloned());
    }
    session.widen(ends);
    if may_have_stayed || session.is_subagent {
        session.widen(before);
    }
    session
}
