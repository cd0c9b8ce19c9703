//! The owner's side of a request.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::{ReasonState, Request, RequestId, RequestState, grants};
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::journal::Journal;

/// How far a yes reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// One run of that very call, in any session.
    Once,
    /// The same acts at the same places, for the rest of the session.
    Session,
    /// The same acts at the same places, for the cron job or else the profile, until withdrawn.
    Job,
}

fn find(connection: &Connection, id: RequestId) -> Result<Request> {
    let request = super::get(connection, id)?;
    let is_spent =
        request.state == RequestState::Allowed && !super::allowed(connection)?.iter().any(|open| open.id == id);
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
    journal.decide(|transaction| {
        let request = find(transaction, id)?;
        transaction
            .execute("UPDATE requests SET state = 'allowed', answered_at = ?2 WHERE id = ?1", params![id.0, now])?;
        mark_reasons(transaction, id, if reach == Reach::Once { ReasonState::Granted } else { ReasonState::Closed })?;
        if reach != Reach::Once {
            grants::add(transaction, &request, reach, now)?;
        }
        Ok(Request { state: RequestState::Allowed, ..request })
    })
}

pub(super) fn refuse(connection: &Connection, request: &Request, now: Time) -> Result<()> {
    let id = request.id;
    connection.execute("UPDATE requests SET state = 'denied', answered_at = ?2 WHERE id = ?1", params![id.0, now])?;
    mark_reasons(connection, id, ReasonState::Waiting)
}

/// Says no. The same call is then blocked for the rest of its session, without asking again.
pub fn deny(journal: &Journal, id: RequestId, now: Time) -> Result<Request> {
    journal.decide(|transaction| {
        let request = find(transaction, id)?;
        refuse(transaction, &request, now)?;
        Ok(Request { state: RequestState::Denied, ..request })
    })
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
