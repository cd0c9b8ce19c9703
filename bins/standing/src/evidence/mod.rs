//! What a worker's session has run and done, as its completion is checked against it.

pub mod commands;
mod edits;
mod endings;
mod events;
mod fruit;
mod looks;
mod marks;
mod run;

use std::path::Path;

use anyhow::Result;
use guards::base::clock::Time;
use guards::hook::Hook;
use guards::host::hermes::tools::names::SHOW_CARD;
use guards::host::hermes::tools::results;
use guards::host::hermes::user_home;
use guards::model::action::Process;
use guards::model::{Action, CommandReport, Report, ToolReport, ToolResult};
use guards::outcome::Outcome;
use guards::reading::World;
use rusqlite::Connection;

use self::commands::{Bearing, indirect};
pub use self::edits::Edit;
use self::endings::Ended;
use self::events::Event;
use self::fruit::Crop;
pub use self::fruit::{ChoreDone, Fruit, Harvest, Looked, Yield};
use self::run::Selection;
pub use self::run::{Run, State};
use crate::errand::Errand;
use crate::ledger::Ledger;
use crate::settings::Settings;
use crate::topic::Topic;
use crate::work;
use crate::worker::{self, WorkerKey};

pub fn observe(hook: &Hook) -> Result<()> {
    let Some(finished) = hook.finished().filter(|_| worker::card(hook).is_some()) else { return Ok(()) };
    if finished.tool.tool == SHOW_CARD {
        return note_errand(hook, finished.result);
    }
    if matches!(finished.tool.action, Action::Read(_) | Action::Search(_) | Action::OwnTool) {
        return Ok(());
    }
    let (call, outcome) = hook.review(&finished);
    let is_ending = matches!(call.tool.action, Action::Process(Process::Poll | Process::Wait));
    let (events, crop) = match call.tool.output(finished.result).report {
        Report::Command(CommandReport { printed, .. }) | Report::Tool(ToolReport { text: printed, .. })
            if !is_ending =>
        {
            let ended = Ended::new(call, outcome, &printed);
            (events::of(hook, &finished, &ended, &printed), Crop::of(hook, &ended))
        }
        _ => Default::default(),
    };
    let has_ended = is_ending && outcome.exit_code.is_some() && !outcome.is_background;
    if events.is_empty() && crop.is_empty() && !has_ended {
        return Ok(());
    }
    let (settings, worker) = (Settings::of(hook.config()?, &hook.profile)?, WorkerKey::of(hook));
    if !settings.keeps_evidence() {
        return note_failures(&settings, &worker, events);
    }
    let ledger = Ledger::open(&settings)?;
    let errand = if crop.is_empty() { Errand::Unknown } else { Errand::of_worker(hook, &ledger, &worker)? };
    if events.is_empty() && !has_ended && !crop.bears_on(&errand) {
        return Ok(());
    }
    ledger.write(|transaction| {
        if is_ending {
            return end_background(transaction, &worker, results::process_of(&call.tool, finished.result), outcome);
        }
        crop.gather(transaction, hook, &worker, &errand)?;
        events.into_iter().try_for_each(|event| take(transaction, &worker, event, hook.now))
    })
}

/// What the worker is shown of its card stands in for a board that cannot be read.
fn note_errand(hook: &Hook, result: &ToolResult) -> Result<()> {
    let (settings, worker) = (Settings::of(hook.config()?, &hook.profile)?, WorkerKey::of(hook));
    let shown = worker.card.as_ref().filter(|_| settings.proof_of_work).and_then(|id| results::card_shown(result, id));
    let Some((title, body)) = shown else { return Ok(()) };
    Ledger::open(&settings)?.write(|transaction| worker.keep(transaction, &Errand::of(&title, &body), hook.now))
}

/// Without evidence to keep, only the tests, builds and pushes that failed here matter, until they are made good.
fn note_failures(settings: &Settings, worker: &WorkerKey, events: Vec<Event>) -> Result<()> {
    let runs = events.into_iter().filter_map(|event| match event {
        Event::Run(run, circumstances) if !circumstances.is_hearsay && run.state != State::Seen => Some(run),
        _ => None,
    });
    let runs: Vec<_> =
        runs.filter(|run| matches!(run.topic, Topic::Test | Topic::Build | Topic::Push) && !run.is_elsewhere).collect();
    if runs.is_empty() {
        return Ok(());
    }
    Ledger::open(settings)?.write(|transaction| {
        runs.iter().try_for_each(|run| match run.state {
            State::Failed => run.record(transaction, worker),
            State::Passed => run.make_good(transaction, worker),
            State::Likely | State::Started | State::Seen => Ok(()),
        })
    })
}

fn take(connection: &Connection, worker: &WorkerKey, event: Event, now: Time) -> Result<()> {
    match event {
        // Clearing away a script of one's own leaves the work as it was tested.
        Event::Edit(_, Some(deleted)) if work::is_new(connection, worker, &deleted)? => Ok(()),
        Event::Edit(edit, _) => {
            let runs: Vec<Run> = worker.notes(connection)?;
            let outdated = runs.into_iter().filter(|run| !run.is_stale && edit.outdates(run.topic));
            outdated.into_iter().try_for_each(|run| worker.keep(connection, &Run { is_stale: true, ..run }, now))
        }
        Event::Run(mut run, circumstances) => {
            for script in &circumstances.hollow_scripts {
                if work::is_edited(connection, worker, script)? {
                    return Ok(());
                }
            }
            if run.topic == Topic::Push && run.went_well() {
                // A push takes only what was committed.
                let runs: Vec<Run> = worker.notes(connection)?;
                let commits = || runs.iter().filter(|it| it.topic == Topic::Commit);
                let is_committed = commits().any(|it| it.went_well() && !it.is_stale);
                let has_work = commits().next().is_some()
                    || (circumstances.is_empty_push && work::progress(connection, worker)?.has_edited);
                run.is_stale = has_work && !is_committed;
            }
            run.record(connection, worker)
        }
    }
}

/// A run that was started in the background stays as old as its start.
fn end_background(
    connection: &Connection,
    worker: &WorkerKey,
    process: Option<String>,
    outcome: &Outcome,
) -> Result<()> {
    let is_ended = |run: &Run| run.process.is_some() && run.process == process;
    let started: Vec<Run> = worker.notes(connection)?.into_iter().filter(is_ended).collect();
    worker.forget(connection, is_ended)?;
    for run in started {
        let tests = outcome.tests.filter(|_| run.topic == Topic::Test);
        let has_failed = outcome.failed() || tests.is_some_and(|tests| !tests.is_green());
        let state = if has_failed { State::Failed } else { State::Passed };
        let failed_tests = tests.map_or(0, |tests| tests.failed);
        Run { state, failed_tests, process: None, ..run }.record(connection, worker)?;
    }
    Ok(())
}

/// Notes a command that Standing itself ran as a proof.
pub fn note_proof(
    connection: &Connection,
    worker: &WorkerKey,
    words: &[String],
    base: &Path,
    has_passed: bool,
) -> Result<()> {
    let Some(step) = commands::step_of(words) else { return Ok(()) };
    let (line, mut bearings) = (step.line().innermost(), commands::by_words(&step, true));
    // The owner's own script may check anything.
    if line.program().contains('.') || bearings.iter().any(|it| it.topic == Topic::Checks) {
        bearings.extend([Topic::Test, Topic::Build, Topic::Checks].map(indirect));
    }
    bearings.retain(|bearing| bearing.topic.is_check());
    let world = World::live(user_home());
    for Bearing { topic, is_direct } in bearings {
        let state = match (has_passed, is_direct) {
            (true, true) => State::Passed,
            (true, false) => State::Likely,
            (false, true) => State::Failed,
            (false, false) => continue,
        };
        let selection = if topic == Topic::Test { Selection::of(&line, base, &world) } else { Selection::default() };
        Run { selection, ..Run::new(topic, state, line.program(), Time::now()) }.record(connection, worker)?;
    }
    Ok(())
}
