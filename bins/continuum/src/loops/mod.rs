//! Metis: a call that keeps failing the same way, with nothing changed in between, opens a circuit for a while.

pub mod repeats;

use anyhow::Result;
use guards::base::clock::{MINUTE, Time};
use guards::base::problem::problem;
use guards::base::store::Rows;
use guards::base::text;
use guards::hook::{Call, Hook};
use guards::host::hermes::tools::names;
use guards::model::action::{Card, CardChange, Process};
use guards::model::{Action, Reason};
use guards::named_enum;
use guards::outcome::{self, Failure, Outcome};
use guards::reading::{Effect, Place, Step, Verb};
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use crate::core::Core;
use crate::spine::{EventType, NewEvent};

const COLUMNS: &str = "session, id, what, error, cause, failures, polls, first_at, at, open_until, closed";

/// A call that waits between its tries is polling, and may fail this many times more often.
const PATIENCE: u32 = 10;

named_enum! {
    pub enum State {
        /// It has failed, but not often enough.
        Counting = "counting",
        Open = "open",
        Expired = "expired",
        /// Something changed, so the call may now succeed.
        Closed = "closed",
        Reset = "reset",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Circuit {
    pub id: String,
    pub state: State,
    pub session: String,
    pub what: String,
    pub error: String,
    pub failures: u32,
    pub at: Time,
    pub open_until: Option<Time>,
    #[serde(skip)]
    cause: String,
    #[serde(skip)]
    polls: bool,
    #[serde(skip)]
    first_at: Time,
}

fn read_circuit(row: &Row<'_>, now: Time) -> rusqlite::Result<Circuit> {
    let open_until: Option<Time> = row.get("open_until")?;
    let by_time = open_until.map_or(State::Counting, |until| if now < until { State::Open } else { State::Expired });
    Ok(Circuit {
        id: row.get("id")?,
        state: row.get::<_, Option<State>>("closed")?.unwrap_or(by_time),
        session: row.get("session")?,
        what: row.get("what")?,
        error: row.get("error")?,
        failures: row.get("failures")?,
        at: row.get("at")?,
        open_until,
        cause: row.get("cause")?,
        polls: row.get("polls")?,
        first_at: row.get("first_at")?,
    })
}

/// The same for a retry. Stray spaces in a command do not make it a new strategy.
fn fingerprint(hook: &Hook, call: &Call) -> String {
    let what = match call.tool.action.command() {
        Some(command) => command.split_whitespace().collect::<Vec<_>>().join(" "),
        None => call.tool.fingerprint(),
    };
    // Where its programs run, and not where the session stands, so that `cd x && make` is one call each time.
    let last = call.reading.commands().last().and_then(|step| step.directories.first());
    text::fingerprint([&*what, &last.map_or(hook.session.directory(), |directory| directory).to_string_lossy()])
}

/// The state of the files that a call uses, which the owner or another process may have mended.
fn cause(hook: &Hook, call: &Call) -> String {
    const FILES: usize = 32;
    let is_patch = matches!(call.tool.action, Action::Patch(_));
    let is_input = |effect: &&Effect| !effect.verb.writes() || is_patch;
    let is_output = |place: &&Place| {
        !is_patch && call.reading.effects().any(|effect| effect.verb.writes() && effect.place_of_work() == Some(place))
    };
    let named = call.reading.steps.iter().filter_map(|step| step.opaque.as_ref()).flat_map(|opaque| &opaque.names);
    let places = call.reading.effects().filter(is_input).filter_map(Effect::place_of_work).chain(named);
    let stamps: Vec<_> = (places.filter(|place| !is_output(place)).filter_map(Place::path).take(FILES))
        .map(|path| hook.world.metadata(path).map(|meta| meta.is_file().then(|| (meta.len(), meta.modified().ok()))))
        .collect();
    text::fingerprint([&*format!("{stamps:?}")])
}

fn find(connection: &Connection, session: &str, fingerprint: &str, now: Time) -> Result<Option<Circuit>> {
    let sql = format!("SELECT {COLUMNS} FROM local_circuits WHERE session = ?1 AND call = ?2");
    connection.first(&sql, [session, fingerprint], |row| read_circuit(row, now))
}

pub fn reason(core: &Core, hook: &Hook, call: &Call) -> Result<Option<Reason>> {
    let Some(store) = core.existing_store()? else { return Ok(None) };
    let key = fingerprint(hook, call);
    if let Some(reason) = repeats::reason(store, core, hook, call, &key)? {
        return Ok(Some(reason));
    }
    let circuit = find(store, &hook.session.id, &key, core.now)?;
    Ok(circuit.filter(|circuit| circuit.state == State::Open && circuit.cause == cause(hook, call)).map(|circuit| {
        let message = format!(
            "Blocked by continuum: this very call has failed {} times in the same way ({}), and nothing has \
             changed since. Read the error, then mend its cause or change the arguments, and try again.",
            circuit.failures, circuit.error,
        );
        Reason::block_until_fixed("loop", &circuit.id, &message)
    }))
}

fn waits(call: &Call) -> bool {
    let is_wait = |step: &Step| matches!(step.program.as_str(), "sleep" | "time.sleep" | "wait" | "Start-Sleep");
    call.reading.steps.iter().any(is_wait) || matches!(call.tool.action, Action::Process(Process::Wait))
}

/// Whether a call may have changed what makes another fail.
fn is_progress(call: &Call) -> bool {
    let changes = |effect: &Effect| !matches!(effect.verb, Verb::List | Verb::Read | Verb::Fetch | Verb::Run);
    let acts = |step: &Step| {
        step.effects.iter().any(changes)
            || matches!(step.program.as_str(), "export" | "unset" | "source" | "." | names::NAVIGATE)
            || (step.opaque.as_ref().is_some_and(|opaque| opaque.may_write) && !outcome::only_looks(step))
    };
    !matches!(
        call.tool.action,
        Action::Todo | Action::Remember(_) | Action::Card(Card { change: CardChange::Report, .. })
    ) && call.reading.steps.iter().any(acts)
}

/// Forgets a session's failures but for one call's, and closes its circuits.
pub fn note_progress(transaction: &Connection, session: &str, except: &str) -> Result<()> {
    if transaction.first("SELECT 1 FROM local_circuits WHERE session = ?1", [session], |_| Ok(()))?.is_some() {
        let others = "session = ?1 AND call <> ?2";
        transaction
            .execute(&format!("DELETE FROM local_circuits WHERE {others} AND open_until IS NULL"), [session, except])?;
        let close = format!("UPDATE local_circuits SET closed = 'closed' WHERE {others} AND closed IS NULL");
        transaction.execute(&close, [session, except])?;
    }
    Ok(())
}

/// Takes in a call that ran. `edited` says that it changed the work, even if it then failed.
pub fn record(
    transaction: &Connection,
    core: &Core,
    hook: &Hook,
    call: &Call,
    outcome: &Outcome,
    edited: bool,
) -> Result<()> {
    let (session, key) = (&hook.session.id, fingerprint(hook, call));
    let error = outcome.signature.as_ref().filter(|_| outcome.failure != Some(Failure::Refused));
    if (error.is_none() && is_progress(call)) || edited {
        note_progress(transaction, session, if error.is_some() { &key } else { "" })?;
    } else if error.is_none() && waits(call) {
        transaction.execute(
            "UPDATE local_circuits SET polls = 1, open_until = NULL WHERE session = ?1 AND NOT polls",
            [session],
        )?;
    }
    let earlier = find(transaction, session, &key, core.now)?;
    let Some(error) = error else {
        if earlier.is_some() {
            transaction.execute("DELETE FROM local_circuits WHERE session = ?1 AND call = ?2", [session, &key])?;
        }
        return Ok(());
    };
    let (settings, cause) = (&core.settings, cause(hook, call));
    let streak = earlier.filter(|earlier| {
        matches!(earlier.state, State::Counting | State::Open)
            && (&earlier.error, &earlier.cause) == (error, &cause)
            && core.now.since(earlier.first_at) < settings.metis_window_minutes * MINUTE
    });
    let failures = streak.as_ref().map_or(1, |streak| streak.failures + 1);
    let polls = waits(call) || streak.as_ref().is_some_and(|streak| streak.polls);
    let threshold = settings.metis_failure_threshold * if polls { PATIENCE } else { 1 };
    let open_until = (failures >= threshold).then(|| core.now + settings.metis_circuit_minutes * MINUTE);
    let id = format!("circuit_{}", &text::fingerprint([&**session, &key])[..12]);
    let what = format!("{}: {}", call.tool.tool, call.tool.summary());
    let first_at = streak.map_or(core.now, |streak| streak.first_at);
    transaction.execute(
        "REPLACE INTO local_circuits (session, call, id, what, error, cause, failures, polls, first_at, at, open_until)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        params![session, key, id, what, error, cause, failures, polls, first_at, core.now, open_until],
    )?;
    if failures == threshold {
        let details = serde_json::json!({"circuit": id, "error": error, "failures": failures, "until": open_until});
        NewEvent::new(EventType::CircuitOpened, what)
            .session(session)
            .details(details)
            .append(transaction, core.now)?;
    }
    Ok(())
}

/// The circuits of both kinds, as one table.
pub fn all_circuits() -> String {
    format!("(SELECT {COLUMNS} FROM local_circuits UNION ALL {})", repeats::AS_CIRCUITS)
}

/// The latest circuits and failures, open ones first.
pub fn list(core: &Core, limit: u32) -> Result<Vec<Circuit>> {
    let sql = format!(
        "SELECT * FROM {} ORDER BY closed IS NULL AND coalesce(open_until, 0) > ?1 DESC, at DESC LIMIT ?2",
        all_circuits()
    );
    core.store()?.rows(&sql, params![core.now, limit], |row| read_circuit(row, core.now))
}

pub fn get(core: &Core, id: &str) -> Result<Circuit> {
    let found = core
        .store()?
        .first(&format!("SELECT * FROM {} WHERE id = ?1", all_circuits()), [id], |row| read_circuit(row, core.now))?;
    found.ok_or_else(|| problem(format!("there is no circuit '{id}'"), "`continuum execution list` shows them."))
}

pub fn reset(core: &Core, id: &str) -> Result<Circuit> {
    let circuit = get(core, id)?;
    core.store()?.decide(|transaction| {
        transaction.execute("UPDATE local_circuits SET closed = 'reset' WHERE id = ?1", [id])?;
        repeats::reset(transaction, id)?;
        let event = NewEvent::new(EventType::CircuitReset, &circuit.what).session(&circuit.session);
        event.details(serde_json::json!({"circuit": id})).append(transaction, core.now)
    })?;
    Ok(Circuit { state: State::Reset, ..circuit })
}

pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    let sql = "DELETE FROM local_circuits
               WHERE (session, call) IN (SELECT session, call FROM local_circuits WHERE at < ?1 LIMIT ?2)";
    Ok(transaction.execute(sql, params![cutoff, limit])?)
}
