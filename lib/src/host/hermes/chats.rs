//! What Hermes' own `state.db` says about the chat that a session belongs to. No event tells these things.

use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use serde_json::Value;

use super::Profile;
use super::turns::SessionKind;
use crate::base::store::{Json, Rows};
use crate::journal::Session;

/// The first value that a query about a session gives. A gateway that serves several profiles keeps one database.
fn look_up<T: rusqlite::types::FromSql>(profile: &Profile, sql: &str, session: &str) -> Option<T> {
    [profile.clone(), profile.root()].iter().find_map(|profile| {
        let database = Connection::open_with_flags(profile.history_path(), OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
        database.busy_timeout(Duration::from_secs(1)).ok()?;
        database.first(sql, [session], |row| row.get(0)).ok()?
    })
}

/// Whether others than the sender read the chat.
pub(crate) fn is_group(profile: &Profile, session: &Session) -> bool {
    let kind: Option<String> = look_up(profile, "SELECT chat_type FROM sessions WHERE id = ?1", &session.id);
    kind.is_some_and(|kind| !kind.is_empty() && kind != "dm")
}

/// Whether `/yolo` is on, if Hermes has a record of that. It outlasts a restart, and not every switch fires an event.
pub(crate) fn is_bypassed(profile: &Profile, session: &Session) -> Option<bool> {
    let (sql, key) = if session.kind == SessionKind::Chat {
        ("SELECT entry_json FROM gateway_routing WHERE instr(entry_json, '\"' || ?1 || '\"')", "yolo")
    } else {
        ("SELECT model_config FROM sessions WHERE id = ?1", "yolo_mode")
    };
    look_up::<Json<Value>>(profile, sql, &session.id)?.0[key].as_bool()
}

/// Hermes' key for the gateway's chat that a session still serves.
pub(crate) fn open_chat(profile: &Profile, session: &str) -> Option<String> {
    look_up(
        profile,
        "SELECT session_key FROM sessions WHERE id = ?1 AND ended_at IS NULL AND session_key <> ''",
        session,
    )
}

/// The title that Hermes or the owner gave a session.
pub(crate) fn title(profile: &Profile, session: &str) -> Option<String> {
    look_up(profile, "SELECT title FROM sessions WHERE id = ?1 AND title <> ''", session)
}

/// When a session began, to the minute and in local time. Hermes starts its ids with that.
pub(crate) fn start_of(session: &str) -> Option<String> {
    let start = jiff::civil::DateTime::strptime("%Y%m%d_%H%M%S", session.get(..15)?).ok()?;
    Some(start.strftime("%-d %b %H:%M").to_string())
}

/// Whether Hermes has a session on record, and no end of it.
pub fn is_under_way(profile: &Profile, session: &str) -> bool {
    look_up(profile, "SELECT ended_at IS NULL FROM sessions WHERE id = ?1", session).unwrap_or(false)
}
