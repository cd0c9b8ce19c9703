//! Requests: calls that wait for the owner, in one queue for all guards and profiles.
//!
//! One call is one request, with a row for each guard's reason. An ask must never become a silent yes, so it is
//! recorded here however it is delivered.

mod answers;
mod asking;
pub mod grants;
mod offers;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use rusqlite::{Connection, Params, Row};
use serde::{Serialize, Serializer};

pub use self::answers::{Reach, allow, allow_each, deny, deny_each, withdraw};
pub(crate) use self::asking::{Answer, Asked, Attempt};
use super::Journal;
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::base::store::{Json, Rows};
use crate::model::account::Statement;
use crate::model::{Account, Act, Extent, GuardName, Objection, Stakes};
use crate::named_enum;

/// Written `Q7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub i64);

impl fmt::Display for RequestId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Q{}", self.0)
    }
}

impl FromStr for RequestId {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().trim_start_matches(['Q', 'q']).parse();
        number.map(Self).map_err(|_| "a request's id looks like Q7".to_owned())
    }
}

impl Serialize for RequestId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

named_enum! {
    pub enum RequestState {
        Waiting = "waiting",
        /// The owner said yes, and the call has not been reported as run.
        Allowed = "allowed",
        Denied = "denied",
        Ran = "ran",
        /// Its job was removed, or its card finished, before any answer.
        Lapsed = "lapsed",
    }
}

named_enum! {
    /// Where one guard's reason stands.
    enum ReasonState {
        Waiting = "waiting",
        /// Waiting, and put before the owner by Hermes' own prompt.
        Prompted = "prompted",
        Granted = "granted",
        /// The grant let a call through, and comes back if something else blocked that call.
        Spent = "spent",
        Closed = "closed",
        /// No ask, but a later guard's block of the latest try. No answer changes it.
        Blocking = "blocking",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub id: RequestId,
    pub tool: String,
    pub what: String,
    /// What each guard said, a block of the latest try included.
    pub reasons: Vec<String>,
    /// The reasons that a yes would cover, in parts.
    pub grounds: Vec<Ground>,
    pub state: RequestState,
    pub profile: String,
    pub directory: PathBuf,
    pub session: String,
    pub job: Option<String>,
    pub card: Option<String>,
    /// How often the agent has tried it.
    pub times: u32,
    pub at: Time,
    /// The owner has often said yes to this kind of act at this place.
    pub offers_always: bool,
    /// `allow all` leaves it out.
    #[serde(rename = "grave")]
    pub is_grave: bool,
    /// The same as `reasons`, for putting into one message.
    #[serde(skip)]
    pub statements: Vec<Statement>,
    /// The owner has been shown it, wherever that was.
    #[serde(skip)]
    pub is_seen: bool,
    #[serde(skip)]
    pub answered_at: Option<Time>,
    /// A guard blocked the latest try, so a yes alone will not let it run.
    #[serde(skip)]
    pub is_blocked: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ground {
    pub guard: GuardName,
    pub rule: String,
    pub scope: String,
    pub act: Act,
    pub stakes: Stakes,
    #[serde(flatten)]
    pub extent: Extent,
    #[serde(skip)]
    message: String,
    #[serde(skip)]
    account: Option<Account>,
    #[serde(skip)]
    state: ReasonState,
    /// Which try at the call last touched this row.
    #[serde(skip)]
    attempt: String,
}

impl Ground {
    fn covers(&self, Objection { guard, reason }: &Objection) -> bool {
        self.guard == *guard && self.rule == reason.rule && self.scope == reason.scope && self.act.covers(&reason.act)
    }

    fn statement(&self) -> Statement {
        Statement { guard: self.guard, message: self.message.clone(), account: self.account.clone() }
    }

    fn is_waiting(&self) -> bool {
        matches!(self.state, ReasonState::Waiting | ReasonState::Prompted)
    }
}

fn read_request(row: &Row<'_>) -> rusqlite::Result<Request> {
    Ok(Request {
        id: RequestId(row.get("id")?),
        tool: row.get("tool")?,
        what: row.get("what")?,
        reasons: Vec::new(),
        grounds: Vec::new(),
        state: row.get("state")?,
        profile: row.get("profile")?,
        directory: row.get::<_, String>("directory")?.into(),
        session: row.get("session")?,
        job: row.get("job")?,
        card: row.get("card")?,
        times: row.get("times")?,
        at: row.get("at")?,
        offers_always: row.get("offers_always")?,
        is_grave: row.get("is_grave")?,
        statements: Vec::new(),
        is_seen: row.get("is_seen")?,
        answered_at: row.get("answered_at")?,
        is_blocked: false,
    })
}

fn read_ground(row: &Row<'_>) -> rusqlite::Result<Ground> {
    Ok(Ground {
        guard: row.get("guard")?,
        rule: row.get("rule")?,
        scope: row.get("scope")?,
        act: row.get::<_, Json<_>>("act")?.0,
        stakes: row.get("stakes")?,
        extent: row.get::<_, Json<_>>("extent")?.0,
        message: row.get("message")?,
        account: row.get::<_, Json<_>>("account")?.0,
        state: row.get("state")?,
        attempt: row.get("attempt")?,
    })
}

/// The requests that a fixed SQL condition selects, with their reasons.
fn select(connection: &Connection, condition: &str, params: impl Params) -> Result<Vec<Request>> {
    const COLUMNS: &str = "id, tool, what, state, profile, directory, session, job, card, times, at, answered_at,
                           offers_always, is_grave, shown OR listed AS is_seen";
    const GROUNDS: &str =
        "SELECT guard, rule, scope, act, stakes, extent, message, account, state, attempt FROM reasons
                           WHERE request = ?1 ORDER BY position";
    let sql = format!("SELECT {COLUMNS} FROM requests WHERE {condition}");
    let mut requests = connection.rows(&sql, params, read_request)?;
    for request in &mut requests {
        request.grounds = connection.rows(GROUNDS, [request.id.0], read_ground)?;
        for ground in &request.grounds {
            if !request.reasons.contains(&ground.message) {
                request.reasons.push(ground.message.clone());
            }
        }
        request.statements = request.grounds.iter().map(Ground::statement).collect();
        request.is_blocked = request.grounds.iter().any(|ground| ground.state == ReasonState::Blocking);
        request.grounds.retain(|ground| ground.state != ReasonState::Blocking);
    }
    Ok(requests)
}

pub fn get(journal: &Connection, id: RequestId) -> Result<Request> {
    let request = select(journal, "id = ?1", [id.0])?.pop();
    request.ok_or_else(|| problem(format!("there is no request {id}"), "`requests` lists those that wait."))
}

/// The requests that wait for the owner, oldest first.
pub fn waiting(journal: &Connection) -> Result<Vec<Request>> {
    select(journal, "state = 'waiting' ORDER BY id", [])
}

/// The requests that the owner allowed for one run, which has not happened yet.
pub fn allowed(journal: &Connection) -> Result<Vec<Request>> {
    let is_unspent = "EXISTS (SELECT 1 FROM reasons WHERE request = id AND reasons.state = 'granted')";
    select(journal, &format!("state = 'allowed' AND {is_unspent} ORDER BY id"), [])
}

/// The requests that the owner denied in a session.
pub fn denied_in(journal: &Connection, session: &str) -> Result<Vec<Request>> {
    select(journal, "state = 'denied' AND session = ?1", [session])
}

/// The waiting requests, of any session, that no reply or alert has put before the owner.
pub fn unshown(journal: &Connection) -> Result<Vec<Request>> {
    select(journal, "state = 'waiting' AND NOT shown ORDER BY id", [])
}

fn update(journal: &Journal, sql: &str, ids: impl IntoIterator<Item = RequestId>) -> Result<()> {
    for id in ids {
        journal.write(|transaction| Ok(transaction.execute(sql, [id.0])?))?;
    }
    Ok(())
}

/// Notes that a reply or an alert has put these before the owner, so that no other does.
pub fn mark_shown(journal: &Journal, shown: &[Request]) -> Result<()> {
    update(journal, "UPDATE requests SET shown = 1 WHERE id = ?1", shown.iter().map(|request| request.id))
}

/// Takes that back for an alert that did not arrive.
pub fn mark_unshown(journal: &Journal, ids: &[RequestId]) -> Result<()> {
    update(journal, "UPDATE requests SET shown = 0 WHERE id = ?1", ids.iter().copied())
}

/// Notes that the owner has seen these in a list.
pub fn mark_listed(journal: &Journal, listed: &[Request]) -> Result<()> {
    let new = listed.iter().filter(|request| !request.is_seen).map(|request| request.id);
    update(journal, "UPDATE requests SET listed = 1 WHERE id = ?1", new)
}

pub(crate) fn lapse(journal: &Journal, ids: &[RequestId]) -> Result<()> {
    update(journal, "UPDATE requests SET state = 'lapsed' WHERE id = ?1 AND state = 'waiting'", ids.iter().copied())
}

/// Closes a request whose call has run.
pub(crate) fn close(connection: &Connection, id: RequestId) -> Result<()> {
    connection.execute("UPDATE requests SET state = 'ran' WHERE id = ?1", [id.0])?;
    Ok(())
}

/// One session's requests of which a reader who is not the owner has yet to be told. From now on they have been.
pub(crate) fn take_unannounced(journal: &Journal, session: &str) -> Result<Vec<Request>> {
    let new =
        select(journal, "state = 'waiting' AND NOT shown AND NOT announced AND session = ?1 ORDER BY id", [session])?;
    update(journal, "UPDATE requests SET announced = 1 WHERE id = ?1", new.iter().map(|request| request.id))?;
    Ok(new)
}

impl Request {
    fn is_open(&self) -> bool {
        matches!(self.state, RequestState::Waiting | RequestState::Allowed)
    }

    /// Whether Hermes' own prompt is showing it now, or was when Hermes stopped.
    pub fn is_at_prompt(&self) -> bool {
        self.grounds.iter().any(|ground| ground.state == ReasonState::Prompted)
    }

    /// The offer to stop asking, if it is due. `allow` is that command as the reader would type it.
    pub fn offer(&self, allow: &str) -> Option<String> {
        (self.offers_always && self.state == RequestState::Waiting).then(|| {
            format!("You have often said yes to this here. To stop being asked: `{allow} {} --always`", self.id)
        })
    }

    /// How the owner gets the stopped call to run again.
    pub fn how_to_rerun(&self) -> String {
        let profile = if self.profile == "default" { String::new() } else { format!(" -p {}", self.profile) };
        match (&self.job, &self.card) {
            _ if self.is_blocked => "The call cannot run until the block on it is lifted too.".to_owned(),
            (Some(job), _) => {
                format!("It passes on the job's next run; to run it now: `hermes{profile} cron run {job}`")
            }
            (_, Some(card)) => format!("To send the worker back to it: `hermes kanban unblock {card}`"),
            _ => format!(
                "Tell the agent to try again; if that chat is closed: `hermes{profile} --resume {}`",
                self.session
            ),
        }
    }
}
