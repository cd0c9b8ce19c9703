//! Whether a file was made or changed for a card: by this worker, or by one that had the card before.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::words::Words;
use guards::base::{files, sha256};
use guards::hook::{Call, Hook};
use guards::model::Action;
use guards::model::action::CardChange;
use guards::outcome::Purpose;
use guards::reading::{self, Effect, Language, Place, Reading, Step, Target, Verb, Workplace};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::evidence::Edit;
use crate::ledger::Ledger;
use crate::proof::CONTENT_LIMIT;
use crate::worker::{Note, WorkerKey};
use crate::{digest, tickets};

/// The most files of one call that are looked at beforehand. The others are told by their times.
const FILES_PER_CALL: usize = 16;

/// The disk's clock runs up to a tick behind.
const TICK_MILLIS: i64 = 20;

/// The kinds of call that have been made for a card.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// When the first one did more than read.
    began_at: Option<Time>,
    /// One has been more than a test, a check or a report on the card.
    pub has_acted: bool,
    /// All of those only got ready, as fetching, installing dependencies and writing to `/tmp` do.
    #[serde(default)]
    is_preparing: bool,
    /// One has edited code or the project's documents.
    pub has_edited: bool,
    /// One has run a program of the project's, or asked a service or another machine.
    pub has_probed: bool,
}

impl Note for Progress {
    const KIND: &'static str = "progress";
}

/// A file as it was before the card's first call that wrote to it.
#[derive(Serialize, Deserialize)]
struct Original {
    /// Both are hashes. A file that was not there has no content.
    path: String,
    content: Option<String>,
}

impl Note for Original {
    const KIND: &'static str = "original";
    fn key(&self) -> String {
        self.path.clone()
    }
}

fn changed_at(path: &Path) -> Option<Time> {
    // Unlike the time of modification, this one is not carried along by a copy, a download or an archive.
    let metadata = fs::metadata(path).ok()?;
    Some(Time(metadata.ctime() * 1000 + metadata.ctime_nsec() / 1_000_000))
}

fn content(path: &Path) -> Option<String> {
    files::read_limited(path, CONTENT_LIMIT).ok().map(sha256::of)
}

/// Whether a call only minds the card, its proofs or the worker's own processes.
pub fn is_on_the_side(call: &Call) -> bool {
    matches!(call.tool.action, Action::OwnTool | Action::Todo | Action::Process(_))
        || (crate::completion::is_attempted(call) && call.tool.action.card().is_some())
        || tickets::is_lone_proof(call)
}

/// Whether a call can be part of the work.
pub fn may_be_in(call: &Call) -> bool {
    let runs_script = call.reading.effects().any(|effect| effect.verb == Verb::Run);
    !is_on_the_side(call) && (runs_script || !call.reading.only_reads())
}

/// Whether a step only gets the place ready for work, or for a check.
fn prepares(step: &Step) -> bool {
    let line = step.line().innermost();
    let (program, action) = (line.program(), line.operand(0));
    match program {
        "mkdir" | "touch" | "source" | "." | "venv" | "virtualenv" => true,
        "git" => Words("fetch pull checkout switch clone stash worktree submodule config add").has(action),
        "gh" | "glab" => Words("checkout clone").has(line.operand(1)),
        "pip" | "pip3" => line.has("-r -e") || line.operands().any(|word| Words("pytest ruff mypy").has(word)),
        // With a package's name, these add a dependency.
        "npm" | "pnpm" | "yarn" | "bun" | "uv" | "poetry" | "bundle" | "composer" => {
            Words("ci install i sync venv").has(action) && line.operands().count() == 1
        }
        _ => false,
    }
}

pub fn is_preparation(reading: &Reading, index: usize) -> bool {
    reading.lineage(index).any(|at| prepares(&reading.steps[at]))
}

/// Whether what a command writes is text of the worker's own, and not a copy or a program's work.
pub fn types_text(step: &Step) -> bool {
    Words("echo printf cat tee sed awk perl touch sh bash").has(&step.program) || step.program.is_empty()
}

/// Read after it has run, `grep -l old | xargs sed -i s/old/new/` finds no file left to change.
pub fn is_spent_rewrite(reading: &Reading, index: usize) -> bool {
    let step = &reading.steps[index];
    let starts_nothing = reading.steps.get(index + 1).is_none_or(|next| next.parent != Some(index));
    step.program == "xargs" && starts_nothing && step.line().operands().any(|word| Words("sed perl sd").has(word))
}

/// The steps of a call that are more than a look, a check or a report on the card.
pub fn acting_steps(call: &Call) -> Vec<(usize, &Step)> {
    let reading = &call.reading;
    let acts = |&(index, step): &(usize, &Step)| {
        let is_check =
            reading.lineage(index).any(|at| Purpose::of(&reading.steps[at]).is_some_and(|it| it != Purpose::Push));
        let changes = step.effects.iter().any(|effect| !matches!(effect.verb, Verb::Read | Verb::List | Verb::Fetch));
        let mends = step.line().innermost().has_or_passes_on("--fix --write");
        (mends || !is_check) && (changes || step.opaque.is_some() || is_spent_rewrite(reading, index))
    };
    let is_report = call.tool.action.card().is_some_and(|card| matches!(card.change, CardChange::Report));
    reading.steps.iter().enumerate().filter(acts).filter(|_| !is_report).collect()
}

pub fn is_lasting(effect: &Effect, workplace: &Workplace<'_>) -> bool {
    match effect.verb {
        Verb::Read | Verb::List | Verb::Fetch => false,
        verb if verb.writes() && effect.place().is_some() => workplace.is_edit(effect),
        _ => true,
    }
}

impl Progress {
    pub fn has_worked(self) -> bool {
        self.has_acted && !self.is_preparing
    }

    fn with(self, hook: &Hook, call: &Call) -> Self {
        let (reading, workplace) = (&call.reading, hook.workplace());
        let acting = acting_steps(call);
        let works = |&(index, step): &(usize, &Step)| {
            !is_preparation(reading, index)
                && (step.opaque.is_some() || step.effects.iter().any(|effect| is_lasting(effect, &workplace)))
        };
        let edits = |(step, effect)| Edit::of(step, effect, &workplace).is_some();
        let probes = |step: &Step| {
            let reaches_out =
                step.effects.iter().any(|effect| effect.verb == Verb::Run || matches!(effect.target, Target::Url(_)));
            step.program != "git" && (reaches_out || step.opaque.is_some() || step.language == Language::Python)
        };
        Self {
            began_at: self.began_at.or(Some(hook.now)),
            has_acted: self.has_acted || !acting.is_empty(),
            is_preparing: !self.has_worked() && !acting.iter().any(works),
            has_edited: self.has_edited || reading.step_effects().any(edits),
            has_probed: self.has_probed || reading.commands().any(probes),
        }
    }
}

/// Notes how things stand before a worker's call runs.
pub fn note_call(ledger: &Ledger, hook: &Hook, call: &Call) -> Result<()> {
    let (card, reading) = (WorkerKey::of(hook).whole_card(), &call.reading);
    let known = progress(ledger, &card)?;
    let now = known.with(hook, call);
    let written = reading.effects().filter(|effect| matches!(effect.verb, Verb::Create | Verb::Modify));
    let paths = written.filter_map(|effect| if let Place::Exact(path) = effect.place()? { Some(path) } else { None });
    let mut originals = Vec::new();
    for path in paths.take(FILES_PER_CALL) {
        let key = digest::of_path(path);
        let is_untouched = changed_at(path) <= now.began_at;
        if is_untouched && card.note::<Original>(ledger, &key)?.is_none() {
            let content = content(path);
            originals.extend((content.is_some() || !path.exists()).then_some(Original { path: key, content }));
        }
    }
    if known == now && originals.is_empty() {
        return Ok(());
    }
    ledger.write(|transaction| {
        card.keep(transaction, &now, hook.now)?;
        originals.iter().try_for_each(|original| card.keep(transaction, original, hook.now))
    })
}

/// Whether a file, with links followed, was made or changed for the worker's card.
pub fn includes(connection: &Connection, worker: &WorkerKey, path: &Path) -> Result<bool> {
    if let Some(original) = original(connection, worker, path)? {
        return Ok(original.content.is_none() || original.content != content(path));
    }
    let Some(start) = progress(connection, worker)?.began_at else { return Ok(false) };
    if changed_at(path).is_none_or(|at| at.0 < start.0 - TICK_MILLIS) {
        return Ok(false);
    }
    // Checking a project out writes every file anew. Git counts in seconds.
    Ok(reading::committed_at(path).is_none_or(|second| second >= start.0 / 1000))
}

fn original(connection: &Connection, worker: &WorkerKey, path: &Path) -> Result<Option<Original>> {
    worker.whole_card().note(connection, &digest::of_path(path))
}

/// Whether a call for this card was the first to make a file.
pub fn is_new(connection: &Connection, worker: &WorkerKey, path: &Path) -> Result<bool> {
    Ok(original(connection, worker, path)?.is_some_and(|original| original.content.is_none()))
}

/// Whether a call for this card has written to a file by name.
pub fn is_edited(connection: &Connection, worker: &WorkerKey, path: &Path) -> Result<bool> {
    Ok(original(connection, worker, path)?.is_some())
}

/// What has been done for the worker's card so far.
pub fn progress(connection: &Connection, worker: &WorkerKey) -> Result<Progress> {
    Ok(worker.whole_card().note(connection, "")?.unwrap_or_default())
}
