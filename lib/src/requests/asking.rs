//! The hook's side of a request: raising it, spending a grant, and closing it when the call has run.

use std::time::Duration;

use anyhow::{Result, bail};
use rusqlite::{Connection, params};

use super::{Ground, ReasonState, Request, RequestId, RequestState, grants, select};
use crate::hook::{Decision, Hook, Reason, Status, ToolCall, ToolResult, Verdict};
use crate::store::Rows;
use crate::text;

/// The most requests shown under one reply.
const SHOWN_AT_ONCE: usize = 5;

/// How long a block speaks for its try. Calls made inside `execute_code` have no id, so a retry looks the same.
const REFUSAL_LASTS: Duration = Duration::from_secs(30);

pub(crate) enum Answer {
    /// The owner has said yes, to this request or by a lasting grant.
    Granted(Option<RequestId>),
    /// The owner said no to this call in this session.
    Denied(RequestId),
    /// Another guard has blocked this try, so no answer could let it run.
    Futile,
    /// Put these reasons to the owner through Hermes' prompt.
    Prompt(RequestId, Vec<String>),
    /// The call waits, for these reasons of all guards.
    Waiting(RequestId, Vec<String>),
}

fn call_key(hook: &Hook, tool: &ToolCall) -> String {
    text::fingerprint([hook.profile.name(), &tool.fingerprint()])
}

/// The same for every guard that is asked about one try at a call.
fn attempt(hook: &Hook, tool: &ToolCall) -> String {
    text::fingerprint([&*hook.session.id, &hook.event.turn_id, &tool.id])
}

fn refusal_key(hook: &Hook, tool: &ToolCall) -> String {
    text::fingerprint([&*attempt(hook, tool), &call_key(hook, tool)])
}

fn was_refused(connection: &Connection, hook: &Hook, tool: &ToolCall) -> Result<bool> {
    let key = params![refusal_key(hook, tool), hook.now - REFUSAL_LASTS, hook.now];
    let sql = "SELECT 1 FROM refusals WHERE attempt = ?1 AND at BETWEEN ?2 AND ?3";
    Ok(connection.first(sql, key, |_| Ok(()))?.is_some())
}

/// The newest request for this call from the session's directory.
fn newest(connection: &Connection, hook: &Hook, tool: &ToolCall) -> Result<Option<Request>> {
    let key = params![call_key(hook, tool), hook.session.directory().to_string_lossy()];
    Ok(select(connection, "call = ?1 AND directory = ?2 ORDER BY id DESC LIMIT 1", key)?.pop())
}

fn is_for(ground: &Ground, hook: &Hook, reason: &Reason) -> bool {
    ground.guard == hook.guard && ground.rule == reason.rule && ground.scope == reason.scope
}

fn is_waiting(ground: &Ground) -> bool {
    matches!(ground.state, ReasonState::Waiting | ReasonState::Prompted)
}

/// Moves this guard's rows of a request from one state to another.
fn shift(connection: &Connection, hook: &Hook, id: RequestId, from: ReasonState, to: ReasonState) -> Result<usize> {
    let sql = "UPDATE reasons SET state = ?4 WHERE request = ?1 AND guard = ?2 AND state = ?3";
    Ok(connection.execute(sql, params![id.0, hook.guard, from, to])?)
}

/// Spends the owner's grant for a call that a guard asks about, or else raises a request.
pub(crate) fn ask(hook: &Hook, tool: &ToolCall, decision: &Decision, may_prompt: bool) -> Result<Answer> {
    let attempt = attempt(hook, tool);
    let what = tool.summary();
    hook.journal()?.write(|transaction| {
        let lasting = grants::in_force(transaction, hook)?;
        let reasons: Vec<&Reason> = (decision.reasons.iter())
            .filter(|reason| reason.verdict == Verdict::Ask && !lasting.iter().any(|grant| grant.covers(reason)))
            .collect();
        if reasons.is_empty() {
            return Ok(Answer::Granted(None));
        }
        if was_refused(transaction, hook, tool)? {
            return Ok(Answer::Futile);
        }
        let mut open = None;
        if let Some(request) = newest(transaction, hook, tool)? {
            let is_granted = |reason: &&Reason| {
                request
                    .grounds
                    .iter()
                    .any(|ground| is_for(ground, hook, reason) && ground.state == ReasonState::Granted)
            };
            let was_used = (request.grounds.iter()).any(|ground| {
                ground.guard == hook.guard && matches!(ground.state, ReasonState::Spent | ReasonState::Closed)
            });
            match request.state {
                RequestState::Denied if request.session == hook.session.id => return Ok(Answer::Denied(request.id)),
                RequestState::Waiting | RequestState::Allowed if reasons.iter().all(is_granted) => {
                    let sql = "UPDATE reasons SET state = 'spent', attempt = ?3
                               WHERE request = ?1 AND guard = ?2 AND state = 'granted'";
                    transaction.execute(sql, params![request.id.0, hook.guard, attempt])?;
                    return Ok(Answer::Granted(Some(request.id)));
                }
                // No post event said that the granted run was blocked, so it happened.
                RequestState::Allowed if was_used => {
                    close(transaction, request.id)?;
                }
                RequestState::Waiting | RequestState::Allowed => open = Some(request),
                RequestState::Denied | RequestState::Ran => {}
            }
        }
        let earlier = open.as_ref().map_or(&[][..], |request| &request.grounds);
        let is_second_asker =
            earlier.iter().any(|ground| ground.guard != hook.guard && is_waiting(ground) && ground.attempt == attempt);
        let id = raise(transaction, hook, tool, &what, open.as_ref().map(|request| request.id), !is_second_asker)?;
        // Hermes prompts with the first asker's message alone, so a yes there would cover reasons never shown.
        let state = if may_prompt && !is_second_asker { ReasonState::Prompted } else { ReasonState::Waiting };
        shift(transaction, hook, id, ReasonState::Spent, ReasonState::Closed)?;
        // A guard that still blocks the call will say so again.
        transaction.execute("DELETE FROM reasons WHERE request = ?1 AND state = 'blocking'", [id.0])?;
        for reason in &reasons {
            transaction.execute(
                "INSERT INTO reasons VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
                 SET message = ?5, state = ?6, attempt = ?7 WHERE state <> 'granted'",
                params![id.0, hook.guard, reason.rule, reason.scope, reason.message, state, attempt],
            )?;
        }
        let others =
            earlier.iter().filter(|ground| ground.guard != hook.guard && is_waiting(ground) && is_second_asker);
        let messages =
            others.map(|ground| ground.message.clone()).chain(reasons.iter().map(|reason| reason.message.clone()));
        Ok(if state == ReasonState::Prompted {
            Answer::Prompt(id, messages.collect())
        } else {
            Answer::Waiting(id, messages.collect())
        })
    })
}

/// Puts a request in the queue, or back in it.
fn raise(
    connection: &Connection,
    hook: &Hook,
    tool: &ToolCall,
    what: &str,
    open: Option<RequestId>,
    is_new_try: bool,
) -> Result<RequestId> {
    let session = &hook.session;
    let id = connection.query_row(
        "INSERT INTO requests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 'waiting', 1, 0, ?10, NULL)
         ON CONFLICT DO UPDATE SET session = ?5, job = ?6, card = ?7, at = ?10, times = times + ?11,
             shown = shown AND state = 'waiting', state = 'waiting'
         RETURNING id",
        params![
            open.map(|id| id.0),
            call_key(hook, tool),
            hook.profile.name(),
            session.directory().to_string_lossy(),
            session.id,
            session.job,
            session.card,
            tool.tool,
            what,
            hook.now,
            is_new_try,
        ],
        |row| row.get(0),
    )?;
    Ok(RequestId(id))
}

fn close(connection: &Connection, id: RequestId) -> Result<()> {
    connection.execute("UPDATE requests SET state = 'ran' WHERE id = ?1", [id.0])?;
    Ok(())
}

/// Nearly every call has no request, and this is the cheapest way to learn that.
pub(crate) fn was_ever_raised(connection: &Connection, hook: &Hook, tool: &ToolCall) -> Result<bool> {
    Ok(connection.first("SELECT 1 FROM requests WHERE call = ?1", [call_key(hook, tool)], |_| Ok(()))?.is_some())
}

/// The open request that this try at a call raised or spent. The directory is no help, since the call may have left it.
fn touched(connection: &Connection, hook: &Hook, tool: &ToolCall) -> Result<Option<Request>> {
    if !was_ever_raised(connection, hook, tool)? {
        return Ok(None);
    }
    let (key, attempt) = (call_key(hook, tool), attempt(hook, tool));
    let open = select(connection, "call = ?1 AND state IN ('waiting', 'allowed') ORDER BY id DESC LIMIT 16", [key])?;
    Ok(open.into_iter().find(|request| request.grounds.iter().any(|ground| ground.attempt == attempt)))
}

/// Takes in a post event: a call that ran closes its request, and a blocked one gets its grant back.
pub(crate) fn settle(hook: &Hook, tool: &ToolCall, result: &ToolResult) -> Result<()> {
    let journal = hook.journal()?;
    let Some(request) = touched(journal, hook, tool)? else { return Ok(()) };
    let was_prompted = request.grounds.iter().any(|ground| ground.state == ReasonState::Prompted);
    journal.write(|transaction| {
        if result.status != Status::Blocked {
            close(transaction, request.id)
        } else if was_prompted && crate::host::turns::is_denial(&result.text) {
            super::answers::refuse(transaction, &request, hook.now)
        } else {
            shift(transaction, hook, request.id, ReasonState::Prompted, ReasonState::Waiting)?;
            shift(transaction, hook, request.id, ReasonState::Spent, ReasonState::Granted).map(drop)
        }
    })
}

/// Takes in this guard's block of a call, which also forfeits a grant that an earlier run of it spent.
///
/// If an earlier guard has just asked about the call, the request says that a yes alone will not let it run.
/// Returns whether this is the first block of this try.
pub(crate) fn note_block(hook: &Hook, tool: &ToolCall, reason: Option<&Reason>) -> Result<bool> {
    hook.journal()?.write(|transaction| {
        let is_first = !was_refused(transaction, hook, tool)?;
        transaction.execute("DELETE FROM refusals WHERE at < ?1", [hook.now - REFUSAL_LASTS])?;
        transaction.execute("REPLACE INTO refusals VALUES (?1, ?2)", params![refusal_key(hook, tool), hook.now])?;
        if let Some(request) = touched(transaction, hook, tool)? {
            shift(transaction, hook, request.id, ReasonState::Spent, ReasonState::Closed)?;
            if let Some(reason) = reason.filter(|reason| reason.verdict == Verdict::Block) {
                let message = format!("A yes does not lift this: {}", reason.message);
                transaction.execute(
                    "REPLACE INTO reasons VALUES (?1, ?2, ?3, ?4, ?5, ?6, '')",
                    params![request.id.0, hook.guard, reason.rule, reason.scope, message, ReasonState::Blocking],
                )?;
            }
        }
        Ok(is_first)
    })
}

/// Whether the owner approved this call of one of the guard's own tools. If not, a request now waits for them.
///
/// Hooks can be skipped, so a tool that changes state asks here too. One approval serves one run.
pub fn is_approved(hook: &Hook, tool: &ToolCall, reason: &Reason) -> Result<Result<(), RequestId>> {
    let journal = hook.journal()?;
    let use_up = || {
        journal.write(|transaction| {
            let Some(request) = newest(transaction, hook, tool)? else { return Ok(false) };
            // Hermes only runs a tool that it prompted for once its gate has said yes.
            let is_cleared = |ground: &Ground| {
                is_for(ground, hook, reason) && matches!(ground.state, ReasonState::Spent | ReasonState::Prompted)
            };
            let is_open = matches!(request.state, RequestState::Waiting | RequestState::Allowed);
            let approved = is_open && request.grounds.iter().any(is_cleared);
            if approved {
                close(transaction, request.id)?;
            }
            Ok(approved)
        })
    };
    if use_up()? {
        return Ok(Ok(()));
    }
    match ask(hook, tool, &Decision { reasons: vec![reason.clone()] }, false)? {
        Answer::Granted(_) => use_up().map(|_| Ok(())),
        Answer::Denied(id) | Answer::Prompt(id, _) | Answer::Waiting(id, _) => Ok(Err(id)),
        Answer::Futile => bail!("a guard has blocked this call"),
    }
}

/// The requests that the owner denied in this session.
pub fn denied_in_session(hook: &Hook) -> Result<Vec<Request>> {
    if !hook.session.may_have_denials {
        return Ok(Vec::new());
    }
    select(hook.journal()?, "state = 'denied' AND session = ?1", [&hook.session.id])
}

pub(crate) fn has_denials(connection: &Connection, session: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM requests WHERE state = 'denied' AND session = ?1";
    Ok(connection.first(sql, [session], |_| Ok(()))?.is_some())
}

/// A paragraph about the requests that the owner has not been shown yet, which from now on count as shown.
pub(crate) fn take_unshown(hook: &Hook) -> Result<Option<String>> {
    let journal = hook.journal()?;
    // Other sessions' requests are for the owner's eyes, and a chat can have other readers.
    let is_owner = crate::cli::caller::is_owner_of(hook);
    let condition = "state = 'waiting' AND NOT shown AND (?1 OR session = ?2) ORDER BY id";
    if select(journal, condition, params![is_owner, hook.session.id])?.is_empty() {
        return Ok(None);
    }
    journal.write(|transaction| {
        let new = select(transaction, condition, params![is_owner, hook.session.id])?;
        let mut lines = Vec::new();
        for (index, request) in new.iter().enumerate() {
            transaction.execute("UPDATE requests SET shown = 1 WHERE id = ?1", [request.id.0])?;
            if index < SHOWN_AT_ONCE {
                let what = text::shorten(&request.what, 160).replace('`', "'");
                lines.push(format!("Request {} waits for you: {} `{what}`", request.id, request.tool));
                lines.extend(request.reasons.iter().map(|reason| format!("  {reason}")));
            }
        }
        let (guard, Some(first)) = (hook.guard, new.first()) else { return Ok(None) };
        if new.len() > SHOWN_AT_ONCE {
            lines.push(format!("…and {} more: /{guard} requests", new.len() - SHOWN_AT_ONCE));
        }
        lines.push(format!("Answer with /{guard} allow {id} or /{guard} deny {id}.", id = first.id));
        Ok(Some(lines.join("\n")))
    })
}
