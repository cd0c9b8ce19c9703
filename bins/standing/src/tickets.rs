//! Binding `standing proof` in the agent's terminal to its session.
//!
//! The command's own environment is the agent's to set, so it cannot say whose proof this is. The hook, which knows,
//! leaves a ticket just before the command runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::{Json, Rows};
use guards::base::{files, text};
use guards::hook::{Call, Hook};
use guards::reading::{Language, Step, Verb};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::worker::WorkerKey;

/// Long enough for an approval prompt, or a build earlier in the same command.
const LIFETIME: Duration = Duration::from_secs(15 * 60);

#[derive(Serialize, Deserialize)]
pub struct Ticket {
    #[serde(rename = "seat")]
    pub worker: WorkerKey,
    pub session_folder: PathBuf,
    /// Where the command may run. Empty if that is not known.
    directories: Vec<PathBuf>,
}

fn is_proof(step: &Step) -> bool {
    step.language != Language::Tool
        && step.program == "standing"
        && step.line().operand(0) == "proof"
        && !step.line().has_before_subcommand("-p --profile")
}

pub fn is_wanted(call: &Call) -> bool {
    call.reading.steps.iter().any(is_proof)
}

/// This program as the agent should type it. Its terminal is a login shell, whose `PATH` may not be Hermes'.
pub fn own_program() -> String {
    // The hook may be running in `hermes-guards`, which has no `proof`.
    let path = files::beside_this_program("standing");
    let quoted = path.as_deref().and_then(|path| shlex::try_quote(path.to_str()?).ok());
    quoted.map_or("standing".to_owned(), String::from)
}

/// Whether a terminal call runs this program's `proof` and does nothing else.
pub fn is_lone_proof(call: &Call) -> bool {
    let [_, step] = &call.reading.steps[..] else { return false };
    // The reading drops a program's folder and the variables set before it, and either could name an impostor.
    let command = call.tool.action.command().unwrap_or_default();
    let is_ours = |program: &str| command.trim_start().strip_prefix(program).is_some_and(|rest| rest.starts_with(' '));
    is_proof(step)
        && (is_ours("standing") || is_ours(&own_program()))
        && call.reading.effects().all(|effect| effect.verb == Verb::Read)
}

fn key(actor: &str, arguments: &str) -> String {
    text::fingerprint([actor, arguments])
}

pub fn issue(ledger: &Ledger, hook: &Hook, call: &Call) -> Result<()> {
    ledger.write(|transaction| {
        transaction.execute("DELETE FROM tickets WHERE at < ?1", [hook.now - LIFETIME])?;
        for step in call.reading.steps.iter().filter(|step| is_proof(step)) {
            let directories = step.directories.iter().map(|directory| hook.world.resolve(directory, true)).collect();
            let ticket = Ticket { worker: WorkerKey::of(hook), session_folder: hook.session.workspace(), directories };
            let command = key(hook.profile.name(), &step.line().spelled_without(&[]));
            let sql = "INSERT INTO tickets (command, holder, at) VALUES (?1, ?2, ?3)";
            transaction.execute(sql, params![command, Json(ticket), hook.now])?;
        }
        Ok(())
    })
}

/// Takes the ticket for this process's own command line, if a hook left one.
pub fn claim(ledger: &Ledger, actor: &str, directory: &Path, now: Time) -> Result<Option<Ticket>> {
    let args: Vec<String> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    // Only a tie-break, between sessions that run the same command in the same folder at once.
    let likely_session = std::env::var("HERMES_SESSION_ID").unwrap_or_default();
    ledger.write(|transaction| {
        let sql = "SELECT rowid, holder FROM tickets WHERE command = ?1 AND at >= ?2";
        let waiting: Vec<(i64, Json<Ticket>)> =
            transaction.rows(sql, params![key(actor, &args.join(" ")), now - LIFETIME], |row| {
                Ok((row.get("rowid")?, row.get("holder")?))
            })?;
        let best = waiting.into_iter().max_by_key(|(id, Json(ticket))| {
            (ticket.directories.iter().any(|known| known == directory), ticket.worker.session == likely_session, *id)
        });
        let Some((id, Json(ticket))) = best else { return Ok(None) };
        transaction.execute("DELETE FROM tickets WHERE rowid = ?1", [id])?;
        Ok(Some(ticket))
    })
}
