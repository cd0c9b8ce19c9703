//! A call that keeps succeeding with the same result, while nothing new happens, opens a circuit too.
//!
//! New is any call, or result of a call, that is not among the session's latest. So a round of several calls is
//! seen as well, and an edit between two test runs starts the count again.

use anyhow::Result;
use guards::base::clock::{MINUTE, Time};
use guards::base::store::Rows;
use guards::base::text;
use guards::base::words::Words;
use guards::hook::{Call, Hook};
use guards::model::action::Process;
use guards::model::{Action, Reason, ToolResult};
use guards::outcome::{Failure, Outcome};
use guards::reading::{Language, Step, Target};
use rusqlite::{Connection, params};

use super::{PATIENCE, cause, fingerprint, waits};
use crate::core::Core;
use crate::spine::{EventType, NewEvent};

/// The most calls in a round that is seen.
const REMEMBERED: u32 = 16;

/// A repeated call with the columns of a circuit. Only open and expired ones are shown.
pub const AS_CIRCUITS: &str = "SELECT session, id, what, 'none: it gives the same result each time', cause, times, 0, \
                               at, at, open_until, NULL FROM local_repeats WHERE open_until IS NOT NULL";

/// Programs that show something which changes by itself.
const WATCHERS: Words<'_> = Words(
    "ps pgrep pidof lsof ss netstat top uptime ping nc dig tail journalctl systemctl launchctl pm2 docker \
     docker-compose podman kubectl helm gh glab squeue nvidia-smi pg_isready zpool",
);

/// Words in the name of a tool, or among a command's first, that ask how something stands or move about a screen.
const WATCHING: Words<'_> = Words(
    "status state progress health check checks poll ready logs snapshot screenshot scroll press click next browser",
);

fn words_of(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    for letter in name.chars() {
        if !letter.is_ascii_lowercase() {
            words.push(String::new());
        }
        if let (true, Some(word)) = (letter.is_ascii_alphabetic(), words.last_mut()) {
            word.push(letter.to_ascii_lowercase());
        }
    }
    words
}

/// Whether time is meant to pass before the next call, which may then find something else.
fn is_waiting(call: &Call) -> bool {
    match &call.tool.action {
        Action::Process(Process::Poll | Process::Show) | Action::Delegate { is_looking: true } => true,
        Action::Foreign(tool) => words_of(&tool.name).iter().any(|word| Words("wait sleep").has(word)),
        Action::Code(Some(code)) => code.contains("sleep("),
        _ => waits(call),
    }
}

/// Whether the same result is to be expected for a good while: a status check, or a step through a page or program.
fn is_watching(call: &Call) -> bool {
    let watches = |step: &Step| {
        let names = || [step.program.as_str()].into_iter().chain(step.line().operands().take(2));
        let is_named = || names().flat_map(words_of).any(|word| WATCHING.has(&word));
        let asks_a_server = step.effects.iter().any(|effect| matches!(effect.target, Target::Url(_)));
        step.language != Language::Tool
            && step.program != "git"
            && (WATCHERS.has(&step.program) || asks_a_server || is_named())
    };
    match &call.tool.action {
        Action::Drive(_) | Action::Process(_) | Action::Look | Action::Send { is_looking: true, .. } => true,
        Action::Fetch { addresses, .. } if !addresses.is_empty() => {
            call.reading.effects().any(|it| it.target.is_loopback())
        }
        Action::Shell(_) | Action::Code(_) => call.reading.steps.iter().any(watches),
        _ => words_of(&call.tool.tool).iter().any(|word| WATCHING.has(word)),
    }
}

pub fn reason(store: &Connection, core: &Core, hook: &Hook, call: &Call, key: &str) -> Result<Option<Reason>> {
    let sql = "SELECT id, times, cause FROM local_repeats WHERE session = ?1 AND call = ?2 AND open_until > ?3";
    let open: Option<(String, u32, String)> =
        store.first(sql, params![hook.session.id, key, core.now], |row| row.try_into())?;
    Ok(open.filter(|(.., known)| *known == cause(hook, call)).map(|(id, times, _)| {
        let message = format!(
            "Blocked by continuum: this very call has given the same result {times} times, and nothing new has \
             happened since. Use that result, or do something else. If you are waiting for a change, sleep between tries."
        );
        Reason::block_until_fixed("loop", &id, &message)
    }))
}

/// Starts all of a session's counts again.
pub fn note_news(transaction: &Connection, session: &str) -> Result<()> {
    let sql = "UPDATE local_repeats SET times = 0, open_until = NULL WHERE session = ?1 AND times > 0";
    transaction.execute(sql, [session])?;
    Ok(())
}

/// Takes in a call that ran.
pub fn record(
    transaction: &Connection,
    core: &Core,
    hook: &Hook,
    call: &Call,
    result: &ToolResult,
    outcome: &Outcome,
) -> Result<()> {
    let (session, settings) = (&hook.session.id, &core.settings);
    if outcome.failure == Some(Failure::Refused) {
        return Ok(());
    }
    if is_waiting(call) {
        return note_news(transaction, session);
    }
    let (key, cause) = (fingerprint(hook, call), cause(hook, call));
    let result = text::fingerprint([outcome.signature.as_deref().unwrap_or(&result.text)]);
    let sql =
        "SELECT times FROM local_repeats WHERE session = ?1 AND call = ?2 AND result = ?3 AND cause = ?4 AND at > ?5";
    let since = core.now - settings.metis_window_minutes * MINUTE;
    let earlier: Option<u32> = transaction.first(sql, params![session, key, result, cause, since], |row| row.get(0))?;
    if earlier.is_none() {
        note_news(transaction, session)?;
        let sql = "DELETE FROM local_repeats WHERE session = ?1 AND call IN
                   (SELECT call FROM local_repeats WHERE session = ?1 ORDER BY at DESC LIMIT -1 OFFSET ?2)";
        transaction.execute(sql, params![session, REMEMBERED - 1])?;
    }
    // Failures have a count of their own.
    let times = if outcome.signature.is_some() { 0 } else { earlier.unwrap_or(0) + 1 };
    let is_often = times >= settings.metis_repeat_threshold;
    let threshold = settings.metis_repeat_threshold * if is_often && is_watching(call) { PATIENCE } else { 1 };
    let open_until = (times >= threshold).then(|| core.now + settings.metis_circuit_minutes * MINUTE);
    let id = format!("circuit_{}", &text::fingerprint([&**session, &key, "repeats"])[..12]);
    let what = format!("{}: {}", call.tool.tool, call.tool.summary());
    transaction.execute(
        "REPLACE INTO local_repeats (session, call, id, what, result, cause, times, at, open_until)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        params![session, key, id, what, result, cause, times, core.now, open_until],
    )?;
    if times == threshold {
        let details = serde_json::json!({"circuit": id, "repeats": times, "until": open_until});
        NewEvent::new(EventType::CircuitOpened, what)
            .session(session)
            .details(details)
            .append(transaction, core.now)?;
    }
    Ok(())
}

pub fn reset(transaction: &Connection, id: &str) -> Result<()> {
    transaction.execute("DELETE FROM local_repeats WHERE id = ?1", [id])?;
    Ok(())
}

pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    let sql = "DELETE FROM local_repeats
               WHERE (session, call) IN (SELECT session, call FROM local_repeats WHERE at < ?1 LIMIT ?2)";
    Ok(transaction.execute(sql, params![cutoff, limit])?)
}
