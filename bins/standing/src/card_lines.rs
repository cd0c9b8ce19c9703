//! The lines that the bridge puts on a worker's card. Each is handed out once, whatever then becomes of it.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text::count;
use guards::hook::{CardComment, Hook, ToolCall, ToolResult};
use guards::host::hermes::tools::results;
use guards::model::Action;
use guards::model::action::{Card, CardChange};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::evidence::Run;
use crate::ledger::{Actor, Ledger};
use crate::level::Level;
use crate::proving::ProofReceipt;
use crate::settings::Settings;
use crate::worker::{Note, WorkerKey};

const COMPLETED: &str = "completed";

#[derive(Serialize, Deserialize)]
struct Line {
    occasion: String,
    body: String,
    is_sent: bool,
}

impl Note for Line {
    const KIND: &'static str = "line";
    fn key(&self) -> String {
        self.occasion.clone()
    }
}

pub fn queue_demotion(
    connection: &Connection,
    worker: &WorkerKey,
    event: i64,
    before: Level,
    actor: &Actor,
    now: Time,
) -> Result<()> {
    let body = format!("Standing: {} {before} -> {} · a check failed.", actor.name, actor.level);
    worker.keep(connection, &Line { occasion: event.to_string(), body, is_sent: false }, now)
}

fn score(actor: &Actor, label: &str) -> String {
    let Actor { name, level, passes_window, fails_total } = actor;
    let passes = if *passes_window == 1 { "pass" } else { "passes" };
    let fails = count(*fails_total as usize, "fail");
    format!(
        "Standing: {name} {level} · check passed ({label}) · {passes_window} {passes} this window / {fails} all time."
    )
}

/// The kind of the latest proof, or else of a check that was seen to pass.
fn proof_label(connection: &Connection, worker: &WorkerKey, settings: &Settings) -> Result<Option<String>> {
    let proved = worker.notes::<ProofReceipt>(connection)?.pop().map(|receipt| receipt.label);
    let seen = worker.notes::<Run>(connection)?.into_iter().rfind(|run| settings.proof_of_work && run.is_proof());
    Ok(proved.or(seen.map(|run| run.topic.to_string())))
}

fn completes(card: &str, tool: &ToolCall, result: &ToolResult) -> bool {
    let Action::Card(Card { change: CardChange::Complete(_), id, .. }) = &tool.action else { return false };
    (id.is_empty() || id == card) && results::is_card_changed(result)
}

/// The lines that are due after this result.
pub fn take(hook: &Hook, settings: &Settings, tool: &ToolCall, result: &ToolResult) -> Result<Vec<CardComment>> {
    let worker = WorkerKey::of(hook);
    let Some(card) = worker.card.as_ref().filter(|_| settings.card_line) else { return Ok(Vec::new()) };
    let Some(ledger) = Ledger::open_existing(settings)? else { return Ok(Vec::new()) };
    ledger.write(|transaction| {
        let mut lines: Vec<Line> = worker.notes(transaction)?;
        if completes(card, tool, result)
            && lines.iter().all(|line| line.occasion != COMPLETED)
            && let Some(label) = proof_label(transaction, &worker, settings)?
        {
            let actor = Actor::enrol(transaction, &settings.actor, settings, hook.now)?;
            lines.push(Line { occasion: COMPLETED.to_owned(), body: score(&actor, &label), is_sent: false });
        }
        let send = |line: Line| {
            let line = Line { is_sent: true, ..line };
            worker.keep(transaction, &line, hook.now)?;
            let board = tool.action.card().filter(|_| line.occasion == COMPLETED).and_then(|card| card.board.clone());
            Ok(CardComment { task_id: card.clone(), body: line.body, board })
        };
        lines.into_iter().filter(|line| !line.is_sent).map(send).collect()
    })
}
