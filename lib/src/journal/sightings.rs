//! Which files a session has seen, so that a change by someone else can be told from its own.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Journal;
use crate::base::clock::Time;
use crate::base::text;
use crate::reading::{Place, Reading, Verb};

const FILES_PER_CALL: usize = 8;
const CALLS_SEARCHED: usize = 500;

/// The report of a call's end comes a little after that end.
const REPORTING: Duration = Duration::from_secs(1);

fn digest(path: &Path) -> String {
    text::fingerprint([&*path.to_string_lossy()]).chars().take(12).collect()
}

/// Digests of the first few files that a call reads or writes.
pub fn of(reading: &Reading) -> String {
    let seen = reading.effects().filter(|effect| matches!(effect.verb, Verb::Read | Verb::Create | Verb::Modify));
    let files = seen.filter_map(|effect| if let Place::Exact(path) = effect.place()? { Some(path) } else { None });
    files.take(FILES_PER_CALL).map(|path| digest(path)).collect::<Vec<_>>().join(" ")
}

impl Journal {
    /// Whether a file's last change came after the session last saw it, and while none of its commands ran.
    pub fn is_unseen_change(&self, session: &str, path: &Path, changed_at: Time) -> Result<bool> {
        let sql = "SELECT at, began_at, seen, failed FROM calls WHERE session = ?1 ORDER BY id DESC";
        let (mut statement, wanted) = (self.prepare(sql)?, digest(path));
        let calls =
            statement.query_map([session], |row| <(Time, Option<Time>, String, Option<bool>)>::try_from(row))?;
        for call in calls.take(CALLS_SEARCHED) {
            let (ended_at, began_at, seen, failed) = call?;
            if began_at.is_some_and(|began_at| (began_at - REPORTING..=ended_at).contains(&changed_at)) {
                return Ok(false);
            }
            if seen.contains(&wanted) {
                // A call with no result was recorded before it ran.
                return Ok(failed.is_some() && changed_at > ended_at);
            }
        }
        Ok(false)
    }
}
