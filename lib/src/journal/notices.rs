//! Notices: the short record of what the guards did, from which the digest is made.

use anyhow::Result;
use rusqlite::{Connection, named_params, params};
use serde::Serialize;

use super::requests::RequestId;
use super::{Journal, Occasion};
use crate::base::clock::{DAY, Time};
use crate::base::store::Rows;
use crate::base::text;
use crate::model::{GuardName, Objection, Retry};
use crate::named_enum;

named_enum! {
    pub enum NoticeKind {
        /// Anything else that the owner should hear of, such as a demotion.
        Event = "event",
        Blocked = "blocked",
        Asked = "asked",
        /// A call that would have been stopped, but for a pause or an observing mode.
        Observed = "observed",
    }
}

/// A notice, with its repeats.
#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    pub profile: String,
    pub guard: GuardName,
    pub kind: NoticeKind,
    pub text: String,
    pub times: u32,
    /// The latest of them.
    pub at: Time,
    /// For a stop: the call in one line, the rule that stopped it, and the request that it raised.
    #[serde(skip)]
    pub call: Option<String>,
    #[serde(skip)]
    pub rule: Option<String>,
    #[serde(skip)]
    pub request: Option<RequestId>,
}

pub fn add(journal: &Journal, profile: &str, guard: GuardName, kind: NoticeKind, text: &str, at: Time) -> Result<()> {
    let text = text::excerpt(text, 500);
    journal.write(|transaction| {
        let sql = "INSERT INTO notices (at, profile, guard, kind, text) VALUES (?1, ?2, ?3, ?4, ?5)";
        transaction.execute(sql, params![at, profile, guard, kind, text])?;
        Ok(())
    })
}

/// Adds an event that should not wait for the digest.
pub fn urgent(journal: &Journal, profile: &str, guard: GuardName, text: &str, at: Time) -> Result<()> {
    journal.write(|transaction| {
        let sql = "INSERT INTO notices (at, profile, guard, kind, text, is_urgent) VALUES (?1, ?2, ?3, ?4, ?5, 1)";
        transaction.execute(sql, params![at, profile, guard, NoticeKind::Event, text::excerpt(text, 500)])?;
        Ok(())
    })
}

/// What an alert is made from.
pub struct Urgent {
    pub profile: String,
    /// An event's text, or why a call was stopped.
    pub text: String,
    pub job: Option<String>,
    pub card: Option<String>,
    pub request: Option<RequestId>,
}

/// The urgent notices since a time that have not been taken yet, oldest first.
pub fn take_urgent(journal: &Journal, since: Time) -> Result<Vec<Urgent>> {
    journal.write(|transaction| {
        let sql = "SELECT profile, coalesce(reason, text) AS text, job, card, request FROM notices
                   WHERE is_urgent AND at >= ?1 ORDER BY id";
        let taken = transaction.rows(sql, [since], |row| {
            Ok(Urgent {
                profile: row.get("profile")?,
                text: row.get("text")?,
                job: row.get("job")?,
                card: row.get("card")?,
                request: row.get::<_, Option<i64>>("request")?.map(RequestId),
            })
        })?;
        transaction.execute("UPDATE notices SET is_urgent = 0 WHERE is_urgent", [])?;
        Ok(taken)
    })
}

/// A call that was stopped, or would have been.
pub(crate) struct Stop<'a> {
    pub kind: NoticeKind,
    pub tool: &'a str,
    /// The call in one line.
    pub what: &'a str,
    pub objection: &'a Objection,
    pub request: Option<RequestId>,
}

pub(crate) fn add_stop(journal: &Journal, occasion: Occasion<'_>, stop: &Stop<'_>) -> Result<()> {
    let Objection { guard, reason } = stop.objection;
    let text = text::excerpt(&format!("{}: {} ({})", stop.tool, stop.what, reason.rule), 500);
    let session = occasion.session;
    // A block that says how to earn the call is the agent's to deal with.
    let is_urgent = (session.job.is_some() || session.card.is_some())
        && stop.kind != NoticeKind::Observed
        && reason.retry == Retry::Never;
    journal.write(|transaction| {
        transaction.execute(
            "INSERT INTO notices (at, profile, guard, kind, text, reason, request, call, rule, job, card, is_urgent)
             VALUES (:at, :profile, :guard, :kind, :text, :reason, :request, :call, :rule, :job, :card, :is_urgent)",
            named_params! {
                ":at": occasion.now,
                ":profile": occasion.profile,
                ":guard": guard,
                ":kind": stop.kind,
                ":text": text,
                ":reason": reason.message,
                ":request": stop.request.map(|id| id.0),
                ":call": stop.what,
                ":rule": reason.rule,
                ":job": session.job,
                ":card": session.card,
                ":is_urgent": is_urgent,
            },
        )?;
        Ok(())
    })
}

/// Adds a notice that is also shown under the owner's next reply. While its cause lasts, it comes once a day.
pub(crate) fn alert(journal: &Journal, profile: &str, guard: GuardName, text: &str, at: Time) -> Result<()> {
    /// Only so many of the newest notices are searched, however many there are.
    const SEARCHED: u32 = 2000;
    let text = text::excerpt(text, 500);
    let told = "SELECT 1 FROM (SELECT at, profile, text FROM notices ORDER BY id DESC LIMIT ?1)
                WHERE profile = ?2 AND text = ?3 AND at > ?4";
    if journal.first(told, params![SEARCHED, profile, text, at - DAY], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    journal.write(|transaction| {
        let sql = "INSERT INTO notices (at, profile, guard, kind, text, is_unshown) VALUES (?1, ?2, ?3, ?4, ?5, 1)";
        transaction.execute(sql, params![at, profile, guard, NoticeKind::Event, text])?;
        Ok(())
    })
}

/// The alerts that the owner has not been shown yet, which from now on count as shown.
pub(crate) fn take_unshown(journal: &Journal, profile: &str) -> Result<Vec<String>> {
    if journal.first("SELECT 1 FROM notices WHERE is_unshown AND profile = ?1", [profile], |_| Ok(()))?.is_none() {
        return Ok(Vec::new());
    }
    let sql = "UPDATE notices SET is_unshown = 0 WHERE is_unshown AND profile = ?1 RETURNING text";
    journal.write(|transaction| transaction.rows(sql, [profile], |row| row.get("text")))
}

/// The notices since a time, newest first.
pub fn since(journal: &Connection, since: Time) -> Result<Vec<Notice>> {
    let sql = "SELECT profile, guard, kind, text, count(*), max(at), call, rule, request FROM notices WHERE at >= ?1
               GROUP BY profile, guard, kind, text ORDER BY max(id) DESC";
    journal.rows(sql, [since], |row| {
        let (profile, guard, kind, text, times, at, call, rule, request) = row.try_into()?;
        Ok(Notice { profile, guard, kind, text, times, at, call, rule, request: Option::map(request, RequestId) })
    })
}

/// One guard's part in stopping a call.
#[derive(Serialize)]
pub struct PastStop {
    pub at: Time,
    pub profile: String,
    pub guard: GuardName,
    pub kind: NoticeKind,
    /// The tool, the call and the rule.
    pub text: String,
    pub reason: Option<String>,
    pub request: Option<RequestId>,
}

/// The latest call that was stopped, with a row for each guard that objected.
pub fn latest_stop(journal: &Connection) -> Result<Vec<PastStop>> {
    let sql = "SELECT at, profile, guard, kind, text, reason, request FROM notices
               WHERE kind IN ('blocked', 'asked') ORDER BY id DESC LIMIT ?1";
    let stops = journal.rows(sql, [GuardName::ALL.len() as i64], |row| {
        Ok(PastStop {
            at: row.get("at")?,
            profile: row.get("profile")?,
            guard: row.get("guard")?,
            kind: row.get("kind")?,
            text: row.get("text")?,
            reason: row.get("reason")?,
            request: row.get::<_, Option<i64>>("request")?.map(RequestId),
        })
    })?;
    let mut same_call: Vec<PastStop> = Vec::new();
    for stop in stops {
        let is_same =
            |latest: &PastStop| stop.at == latest.at || (stop.request.is_some() && stop.request == latest.request);
        if !same_call.first().is_none_or(is_same) || same_call.iter().any(|later| later.guard == stop.guard) {
            break;
        }
        same_call.push(stop);
    }
    same_call.reverse();
    Ok(same_call)
}
