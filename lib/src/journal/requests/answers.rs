//! The owner's side of a request.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::{ReasonState, Request, RequestId, RequestState, grants};
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::journal::Journal;
use crate::model::{GuardName, Stakes};

/// How far a yes reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// One run of that very call, in any session.
    Once,
    /// The same acts at the same places, for the rest of the session.
    Session,
    /// The same acts at the same places, for the cron job or else the profile, until withdrawn.
    Job,
    /// The same for the whole profile. What is grave is only allowed at its exact target.
    Always,
}

fn find(connection: &Connection, id: RequestId) -> Result<Request> {
    let request = super::get(connection, id)?;
    let is_spent =
        request.state == RequestState::Allowed && !super::allowed(connection)?.iter().any(|open| open.id == id);
    if request.state == RequestState::Lapsed {
        let hint = "Its job was removed or its card is finished, so nothing would try the call again.";
        return Err(problem(format!("request {id} has lapsed"), hint));
    }
    if request.state == RequestState::Ran || is_spent {
        return Err(problem(
            format!("request {id} is closed"),
            "If the agent tries the call again, it raises a new one.",
        ));
    }
    Ok(request)
}

fn mark_reasons(connection: &Connection, id: RequestId, state: ReasonState) -> Result<()> {
    let sql = "UPDATE reasons SET state = ?2 WHERE request = ?1 AND state <> 'blocking'";
    Ok(connection.execute(sql, params![id.0, state]).map(drop)?)
}

/// Says yes to every reason that the request shows. It never lifts a block.
pub fn allow(journal: &Journal, id: RequestId, reach: Reach, now: Time) -> Result<Request> {
    journal.decide(|transaction| say_yes(transaction, id, reach, &[], now))
}

/// The same for all of these requests, or for none. `targets` are those that the owner has named.
pub fn allow_each(
    journal: &Journal,
    ids: &[RequestId],
    reach: Reach,
    targets: &[String],
    now: Time,
) -> Result<Vec<Request>> {
    journal.decide(|transaction| ids.iter().map(|id| say_yes(transaction, *id, reach, targets, now)).collect())
}

fn say_yes(connection: &Connection, id: RequestId, reach: Reach, targets: &[String], now: Time) -> Result<Request> {
    // An offer at Hermes' prompt is taken up after the call has run.
    let request = if reach == Reach::Always { super::get(connection, id)? } else { find(connection, id)? };
    if reach == Reach::Always {
        require_targets(&request, targets)?;
    }
    if reach != Reach::Once {
        for grant in grants::of(&request, reach, now) {
            grants::insert(connection, &grant)?;
        }
    }
    if matches!(request.state, RequestState::Ran | RequestState::Lapsed) {
        return Ok(request);
    }
    connection.execute("UPDATE requests SET state = 'allowed', answered_at = ?2 WHERE id = ?1", params![id.0, now])?;
    mark_reasons(connection, id, if reach == Reach::Once { ReasonState::Granted } else { ReasonState::Closed })?;
    Ok(Request { state: RequestState::Allowed, ..request })
}

/// Fails unless the owner has named the exact target of all that is grave in a request.
fn require_targets(request: &Request, named: &[String]) -> Result<()> {
    let id = request.id;
    let mut needed = BTreeSet::new();
    for ground in request.grounds.iter().filter(|ground| ground.stakes == Stakes::Grave) {
        if ground.extent.targets.is_empty() {
            let why = match ground.guard {
                GuardName::Promise => "a rule of your own asks about it",
                _ => "it is grave and has no exact target",
            };
            return Err(problem(
                format!("request {id} cannot be allowed for always: {why}"),
                format!(
                    "Nothing was allowed. `allow {id}` is for one run, and `allow {id} --session` for that session."
                ),
            ));
        }
        needed.extend(&ground.extent.targets);
    }
    if needed.iter().all(|target| named.contains(target)) {
        return Ok(());
    }
    let options: Vec<String> = needed.iter().map(|target| format!("--target '{target}'")).collect();
    Err(problem(
        format!("request {id} is grave, so it is allowed for always only at its exact target"),
        format!("Nothing was allowed. To name it: `allow {id} --always {}`", options.join(" ")),
    ))
}

pub(super) fn refuse(connection: &Connection, request: &Request, now: Time) -> Result<()> {
    let id = request.id;
    connection.execute("UPDATE requests SET state = 'denied', answered_at = ?2 WHERE id = ?1", params![id.0, now])?;
    mark_reasons(connection, id, ReasonState::Waiting)
}

/// Says no. The same call is then blocked for the rest of its session, without asking again.
pub fn deny(journal: &Journal, id: RequestId, now: Time) -> Result<Request> {
    journal.decide(|transaction| say_no(transaction, id, now))
}

/// The same for all of these requests, or for none.
pub fn deny_each(journal: &Journal, ids: &[RequestId], now: Time) -> Result<Vec<Request>> {
    journal.decide(|transaction| ids.iter().map(|id| say_no(transaction, *id, now)).collect())
}

fn say_no(connection: &Connection, id: RequestId, now: Time) -> Result<Request> {
    let request = find(connection, id)?;
    refuse(connection, &request, now)?;
    Ok(Request { state: RequestState::Denied, ..request })
}

/// Takes back a yes for one run that has not been used. The request waits again.
pub fn withdraw(journal: &Journal, id: RequestId) -> Result<()> {
    journal.decide(|transaction| {
        if find(transaction, id)?.state != RequestState::Allowed {
            return Err(problem(format!("request {id} has no grant to withdraw"), "`grants` lists those in force."));
        }
        transaction.execute("UPDATE requests SET state = 'waiting' WHERE id = ?1", [id.0])?;
        mark_reasons(transaction, id, ReasonState::Waiting)
    })
}
