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
use rusqlite::{Connection, Params, Row, params};
use serde::{Serialize, Serializer};

pub use self::answers::{Reach, allow, allow_each, deny, withdraw};
pub(crate) use self::asking::{Answer, Attempt};
use super::Journal;
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::base::store::{Json, Rows};
use crate::model::{Act, Extent, GuardName, Objection, Stakes};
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
    state: ReasonState,
    /// Which try at the call last touched this row.
    #[serde(skip)]
    attempt: String,
}

impl Ground {
    fn covers(&self, Objection { guard, reason }: &Objection) -> bool {
        self.guard == *guard && self.rule == reason.rule && self.scope == reason.scope && self.act.covers(&reason.act)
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
        state: row.get("state")?,
        attempt: row.get("attempt")?,
    })
}

/// The requests that a fixed SQL condition selects, with their reasons.
fn select(connection: &Connection, condition: &str, params: impl Params) -> Result<Vec<Request>> {
    const COLUMNS: &str =
        "id, tool, what, state, profile, directory, session, job, card, times, at, answered_at, offers_always";
    const GROUNDS: &str = "SELECT guard, rule, scope, act, stakes, extent, message, state, attempt FROM reasons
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

/// The waiting requests, of any session, that the owner has not been shown. From now on they count as shown.
pub(crate) fn take_unshown(journal: &Journal) -> Result<Vec<Request>> {
    take(journal, "state = 'waiting' AND NOT shown", "shown", [])
}

/// The same for a reader who is not the owner: one session's requests, which the owner is still to be shown.
pub(crate) fn take_unannounced(journal: &Journal, session: &str) -> Result<Vec<Request>> {
    take(journal, "state = 'waiting' AND NOT shown AND NOT announced AND session = ?1", "announced", params![session])
}

fn take(journal: &Journal, condition: &str, flag: &str, params: impl Params + Copy) -> Result<Vec<Request>> {
    let in_order = format!("{condition} ORDER BY id");
    // Nearly every reply has none, and is spared the lock.
    if select(journal, &in_order, params)?.is_empty() {
        return Ok(Vec::new());
    }
    journal.write(|transaction| {
        let taken = select(transaction, &in_order, params)?;
        transaction.execute(&format!("UPDATE requests SET {flag} = 1 WHERE {condition}"), params)?;
        Ok(taken)
    })
}

impl Request {
    fn is_open(&self) -> bool {
        matches!(self.state, RequestState::Waiting | RequestState::Allowed)
    }

    /// The offer to stop asking, if it is due. `allow` is that command as the reader would type it.
    pub fn offer(&self, allow: &str) -> Option<String> {
        (self.offers_always && self.state == RequestState::Waiting).then(|| {
            format!(
                "You have said yes to this kind of act here before. To stop being asked: `{allow} {} --always`",
                self.id
            )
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
