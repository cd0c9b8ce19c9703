//! Notices: the short record of what the guards did, from which the digest is made.

use anyhow::Result;
use rusqlite::{Connection, params};
use serde::Serialize;

use crate::catalog::GuardName;
use crate::clock::Time;
use crate::host::Profile;
use crate::session::Journal;
use crate::store::Rows;
use crate::{named_enum, text};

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
}

pub fn add(
    journal: &Journal,
    profile: &Profile,
    guard: GuardName,
    kind: NoticeKind,
    text: &str,
    at: Time,
) -> Result<()> {
    let text = text::excerpt(text, 500);
    let sql = "INSERT INTO notices VALUES (NULL, ?1, ?2, ?3, ?4, ?5)";
    journal
        .write(|transaction| Ok(transaction.execute(sql, params![at, profile.name(), guard, kind, text]).map(drop)?))
}

/// The notices since a time, newest first.
pub fn since(journal: &Connection, since: Time) -> Result<Vec<Notice>> {
    let sql = "SELECT profile, guard, kind, text, count(*), max(at) FROM notices WHERE at >= ?1
               GROUP BY profile, guard, kind, text ORDER BY max(id) DESC";
    journal.rows(sql, [since], |row| {
        let (profile, guard, kind, text, times, at) = row.try_into()?;
        Ok(Notice { profile, guard, kind, text, times, at })
    })
}
