//! The systems that carry work across sessions and machines: Oneiros, Kairos, Aletheia, Telos and checkpoints.
//!
//! Hooks, subcommands and the model's tools reach them through the functions here.

pub mod charter;
pub mod checkpoint;
pub mod evidence;
mod marks;
pub mod memory;
pub mod reality;
pub mod resume;
mod speech;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use guards::cli::{Invocation, caller};
use guards::clock::Time;
use guards::guard::ModelTool;
use guards::hook::{Call, Finished, Hook, Reason, Ruling, ToolCall, Turn};
use guards::host::turns::Author;
use guards::host::{config, user_home};
use guards::problem::problem;
use guards::reading::paths;
use guards::rules::Scene;
use rusqlite::{Connection, params};
use serde_json::Value;

use crate::core::Core;
use crate::event_types;
use crate::spine::{NewEvent, System};
use crate::status::Figure;

event_types! {
    pub enum EventType {
        Proposed = "memory_candidate_proposed" in Oneiros,
        Confirmed = "memory_confirmed" in Oneiros,
        Rejected = "memory_rejected" in Oneiros,
        Edited = "memory_edited" in Oneiros,
        Superseded = "memory_superseded" in Oneiros,
        Forgotten = "memory_forgotten" in Oneiros,
        Dreamed = "dream_completed" in Oneiros,
        Snapshotted = "world.snapshotted" in Kairos,
        Diffed = "world.diffed" in Kairos,
        EvidenceRecorded = "evidence.recorded" in Aletheia,
        EvidenceConfirmed = "evidence.confirmed" in Aletheia,
        EvidenceRejected = "evidence.rejected" in Aletheia,
        EvidenceStaled = "evidence.staled" in Aletheia,
        Protected = "evidence.protected" in Aletheia,
        Released = "evidence.released" in Aletheia,
        Challenged = "evidence.challenged" in Aletheia,
        Accused = "evidence.accused" in Aletheia,
        CharterCreated = "charter.created" in Telos,
        CharterAmended = "charter.amended" in Telos,
        CharterAdvanced = "charter.advanced" in Telos,
        CharterConflict = "charter.conflict" in Telos,
        CharterDrifted = "charter.drift_advised" in Telos,
        CharterCompleted = "charter.completed" in Telos,
        Exported = "checkpoint_exported" in Continuum,
        Imported = "checkpoint_imported" in Continuum,
        BriefDelivered = "resume_brief_delivered" in Continuum,
        BriefDismissed = "resume_brief_dismissed" in Continuum,
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Review what is remembered
    Memory {
        #[command(subcommand)]
        command: Option<memory::commands::Command>,
    },
    /// Consolidate the statements captured since the last dream
    Dream,
    /// Search memory, confirmed facts first
    Recall(memory::commands::RecallArgs),
    /// Fingerprint a workspace, and see what has changed since
    Reality {
        #[command(subcommand)]
        command: Option<reality::commands::Command>,
    },
    /// Keep receipts of what was checked, and protect finished work
    Evidence {
        #[command(subcommand)]
        command: Option<evidence::commands::Command>,
    },
    /// Show, amend and complete the goals that you set
    Charter {
        #[command(subcommand)]
        command: Option<charter::commands::Command>,
    },
    /// Carry state to another profile or machine in an encrypted file
    Checkpoint {
        #[command(subcommand)]
        command: Option<checkpoint::commands::Command>,
    },
    /// Show or dismiss the brief that an import left for the next session
    Resume {
        #[command(subcommand)]
        command: Option<resume::Command>,
    },
}

pub fn run(command: Command, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    match command {
        Command::Memory { command } => memory::commands::run(command, core, invocation),
        Command::Dream => memory::commands::dream(core, invocation),
        Command::Recall(args) => memory::commands::recall(&args, core, invocation),
        Command::Reality { command } => reality::commands::run(command, core, invocation),
        Command::Evidence { command } => evidence::commands::run(command, core, invocation),
        Command::Charter { command } => charter::commands::run(command, core, invocation),
        Command::Checkpoint { command } => checkpoint::commands::run(command, core, invocation),
        Command::Resume { command } => resume::run(command, core, invocation),
    }
}

pub fn tools() -> Vec<ModelTool> {
    let others =
        [checkpoint::tool::describe, reality::tool::describe, evidence::tool::describe, charter::tool::describe];
    memory::tool::describe().into_iter().chain(others.map(|describe| describe())).collect()
}

/// What a call of one of these tools would change, to follow "this call would". Tripwire asks the owner about it.
pub fn state_change(call: &ToolCall) -> Option<String> {
    let change = match (call.tool.strip_prefix("continuum_")?, call.action().as_str()) {
        ("memory_review", "confirm") => "make a candidate a confirmed memory",
        ("memory_review", "reject") => "reject a memory",
        ("memory_review", "edit") => "reword a memory and confirm it",
        ("memory_review", "forget") => "erase a memory for good",
        ("checkpoint", "export") => "write Continuum's records to an encrypted file",
        ("checkpoint", "import") => "merge a checkpoint into Continuum's records",
        ("evidence", "confirm") => "confirm a receipt in the owner's name",
        ("evidence", "reject") => "reject a receipt",
        ("evidence", "protect") => "put a path under protection",
        ("evidence", "release") => "lift the protection of a path",
        ("charter", "amend") => "amend the owner's charter",
        ("charter", "complete") => "close the owner's charter, which ends its constraints",
        _ => return None,
    };
    Some(change.to_owned())
}

/// Runs a tool, and returns a JSON object. A call with a [`state_change`] gets here only once it is approved.
pub fn tool(core: &Core, hook: &Hook, call: &ToolCall) -> Result<Value> {
    match call.tool.as_str() {
        "continuum_recall" => memory::tool::recall(core, call),
        "continuum_memory_review" => memory::tool::review(core, call),
        "continuum_dream" => Ok(serde_json::to_value(memory::dream(core)?)?),
        "continuum_checkpoint" => checkpoint::tool::run(core, hook, call),
        "continuum_reality" => reality::tool::run(core, hook, call),
        "continuum_evidence" => evidence::tool::run(core, hook, call),
        "continuum_charter" => charter::tool::run(core, hook, call),
        other => bail!("continuum has no tool named '{other}'"),
    }
}

/// Grounds for stopping a call. This runs before every call, and writes nothing.
pub fn reasons(core: &Core, hook: &Hook, call: &Call) -> Result<Vec<Reason>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    let scene = Scene::new(call, &hook.world);
    let mut reasons = Vec::new();
    if core.settings.enable_aletheia && !call.reading.only_reads() {
        reasons.extend(evidence::protection::challenges(store, hook, &scene)?);
    }
    if charter::governs(core, hook) {
        reasons.extend(charter::watch::conflicts(store, hook, &scene)?);
    }
    Ok(reasons)
}

/// Records a call that some system objected to, in the transaction that puts the decision on the spine.
pub fn record_ruling(transaction: &Connection, core: &Core, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<()> {
    for reason in &ruling.decision.reasons {
        let kind = match reason.rule.as_str() {
            evidence::protection::RULE => EventType::Challenged,
            charter::watch::RULE => EventType::CharterConflict,
            _ => continue,
        };
        let details = serde_json::json!({"tool": call.tool.tool, "fate": ruling.fate, "request": ruling.request});
        NewEvent::new(kind, &reason.message)
            .session(&hook.session.id)
            .details(details)
            .append(transaction, core.now)?;
    }
    Ok(())
}

/// Takes in a call that ran, in the one transaction of its hook.
pub fn record_call(transaction: &Connection, core: &Core, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let has_new_receipt =
        core.settings.enable_aletheia && evidence::observe::test_run(transaction, core, hook, finished)?;
    if charter::governs(core, hook) {
        charter::watch::record_call(transaction, core, hook, finished, has_new_receipt)?;
    }
    Ok(())
}

/// Takes in the start of a turn, and returns the note for the model. No transaction is open.
pub fn start_turn(core: &Core, hook: &Hook, turn: &Turn) -> Result<Option<String>> {
    // These run under the owner's session, and would use up what it is told only once.
    if hook.session.is_subagent || matches!(turn.author, Author::Agent | Author::Review) {
        return Ok(None);
    }
    let written = speech::owners_text(hook, turn);
    let is_owners = caller::is_owner_of(hook);
    let is_strangers = hook.session.is_attended() && !is_owners;
    let notes = core.store()?.write(|transaction| {
        let mut notes = Vec::new();
        if is_owners {
            notes.extend(resume::deliver(transaction, core, &hook.session.id)?);
        }
        if core.settings.enable_memory_capture {
            memory::capture(transaction, core, &hook.session.id, written)?;
        }
        if charter::governs(core, hook) && !is_strangers {
            charter::hear(transaction, core, hook, written)?;
            notes.extend(charter::watch::notes(transaction, core, &hook.session.id)?);
        }
        if !is_strangers {
            notes.extend(memory::note(transaction, core, &hook.session.id, &turn.message)?);
        }
        Ok(notes)
    })?;
    Ok((!notes.is_empty()).then(|| notes.join("\n\n")))
}

/// The figures for `status`, `overview` and the Console.
pub fn figures(connection: &Connection, _core: &Core) -> Result<Vec<Figure>> {
    const COUNTS: &[(System, &str, &str)] = &[
        (System::Continuum, "checkpoints", "local_checkpoints"),
        (System::Continuum, "pending_briefs", "local_briefs WHERE status = 'pending'"),
        (System::Oneiros, "confirmed_facts", "facts WHERE status = 'confirmed'"),
        (System::Oneiros, "candidate_facts", "facts WHERE status = 'candidate'"),
        (System::Oneiros, "undreamed_episodes", "episodes WHERE NOT dreamed"),
        (System::Kairos, "snapshots", "snapshots"),
        (System::Aletheia, "current_receipts", "receipts WHERE status = 'current'"),
        (System::Aletheia, "stale_receipts", "receipts WHERE status = 'stale'"),
        (System::Aletheia, "protected_paths", "protections WHERE active"),
        (System::Telos, "active_charters", "charters WHERE status = 'active'"),
    ];
    let counts = COUNTS.iter().map(|(system, name, source)| Figure::rows(*system, name, connection, source));
    let mut figures = counts.collect::<Result<Vec<_>>>()?;
    figures.push(Figure::new(System::Kairos, "reality", reality::latest_level(connection)?));
    Ok(figures)
}

/// Removes up to about `limit` routine records from before `cutoff`, never an owner's decision, and says how many.
pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    const ROUTINE: &[(&str, &str)] = &[
        ("episodes", "1"),
        ("local_once", "1"),
        ("local_briefs", "status <> 'pending'"),
        ("snapshots", "label = '' AND rowid < (SELECT max(rowid) FROM snapshots)"),
        ("receipts", "status IN ('stale', 'superseded') AND NOT confirmed AND fact IS NULL"),
    ];
    let prune = |(table, condition): &(&str, &str)| {
        let oldest = format!("SELECT rowid FROM {table} WHERE {condition} ORDER BY rowid LIMIT ?2");
        let sql = format!("DELETE FROM {table} WHERE rowid IN ({oldest}) AND at < ?1");
        Ok(transaction.execute(&sql, params![cutoff, limit])?)
    };
    ROUTINE.iter().map(prune).sum()
}

/// Who decided, when it was the model with the owner's approval.
const BY_MODEL: &str = "the model, approved";

/// Refuses a system that the owner has switched off.
fn require(is_enabled: bool, setting: &str) -> Result<()> {
    match is_enabled {
        true => Ok(()),
        false => {
            Err(problem(format!("this is switched off by the setting {setting}"), "Only the owner can change that."))
        }
    }
}

/// The error for an id that names nothing. `listing` is the subcommand that shows those there are.
fn not_found(noun: &str, id: &str, listing: &str) -> anyhow::Error {
    problem(format!("there is no {noun} '{id}'"), format!("`continuum {listing}` shows the ids."))
}

/// A path as it was typed in `directory`: absolute, and with links followed if it exists.
fn locate(typed: &str, directory: &Path) -> PathBuf {
    let typed = if typed.starts_with(".\\") { typed.replace('\\', "/") } else { typed.to_owned() };
    let path = paths::absolute(&typed, directory, &user_home());
    path.canonicalize().unwrap_or_else(|_| paths::tidy(&path))
}

/// A tool's argument that is one string or a list of them.
fn strings(call: &ToolCall, key: &str) -> Vec<String> {
    call.args.get(key).map(config::names).unwrap_or_default()
}

/// A tool's argument that is a whole number, however it is spelled.
fn number(call: &ToolCall, key: &str) -> Option<u32> {
    let value = call.args.get(key)?;
    value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), |text| text.trim().parse().ok())
}

/// A table, or these words if it would have no rows.
fn table_or<const N: usize>(empty: &str, headers: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() { empty.to_owned() } else { guards::cli::Table::of(headers, rows) }
}

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
