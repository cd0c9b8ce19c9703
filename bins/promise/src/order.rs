//! Order rules: one thing may run only once another has succeeded in the session.

use std::ops::Range;

use anyhow::Result;
use guards::base::store::Store;
use guards::hook::{Finished, Hook, Turn};
use guards::host::hermes::turns;
use guards::outcome::{Ending, Purpose};
use guards::reading::{CommandLine, Reading, Step};
use guards::rules::{Breach, Scene};

use crate::{book, marks};

/// In place of a call's number, for a step that no later edit makes stale.
const FOR_GOOD: i64 = i64::MAX;

fn mark(first: &str) -> String {
    format!("did {first}")
}

/// Whether a step vouches for the files as they are, so that it has to be newer than the last edit.
fn is_check(step: &Step) -> bool {
    matches!(Purpose::of(step), Some(Purpose::Test | Purpose::Check | Purpose::Build))
}

/// The steps that really do `first`, and do not only say what they would do.
fn doers(scene: &Scene<'_>, first: &str) -> Vec<usize> {
    let mut steps = scene.steps_doing(first);
    // A rule may well ask for a dry run first.
    let words: Vec<&str> = first.split_whitespace().collect();
    let wants_pretence =
        || words.split_first().is_some_and(|(program, rest)| CommandLine::parse(program, rest).only_pretends());
    steps.retain(|step| !scene.call.reading.steps[*step].line().only_pretends() || wants_pretence());
    steps
}

/// Whether any of some steps edits files, leaving out step `own` and what it starts.
fn edits(reading: &Reading, steps: Range<usize>, own: Option<usize>, hook: &Hook) -> bool {
    let mut others = steps.filter(|step| !reading.lineage(*step).any(|at| Some(at) == own));
    others.any(|step| reading.steps[step].effects.iter().any(|effect| effect.is_edit(&hook.world)))
}

pub fn breach(store: &Store, hook: &Hook, scene: &Scene<'_>, first: &str, then: &str) -> Result<Option<Breach>> {
    let reading = &scene.call.reading;
    let is_gated = |later: &usize| {
        let is_fresh = |step: usize| !is_check(&reading.steps[step]) || !edits(reading, step..*later, Some(step), hook);
        doers(scene, first).into_iter().any(|step| scene.gates(step, *later) && is_fresh(step))
    };
    let Some(later) = scene.steps_doing(then).into_iter().rfind(|later| !is_gated(later)) else { return Ok(None) };
    let lack = match marks::get(store, &hook.session.id, &mark(first))? {
        Some(FOR_GOOD) => return Ok(None),
        Some(call) => {
            let last_edit = hook.last_edit()?;
            if last_edit <= Some(call) && !edits(reading, 0..later, None, hook) {
                return Ok(None);
            }
            "has not succeeded since the last edit"
        }
        None => "has not succeeded in this session",
    };
    Ok(Some(Breach::new(format!("would run `{then}`, while `{first}` {lack}"), then)))
}

/// Remembers which first steps a call did, and forgets those that failed in it.
pub fn note_call(store: &Store, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let mut changes = Vec::new();
    for first in book::first_steps(store)? {
        let (call, outcome) = hook.review(finished);
        let (reading, steps) = (&call.reading, doers(&Scene::new(call, &hook.world), &first));
        let is_telling = |step: &usize| outcome.step(*step) == Ending::Failed || outcome.proves(reading, *step);
        let Some(step) = steps.into_iter().rfind(is_telling) else { continue };
        let value = match is_check(&reading.steps[step]) {
            _ if outcome.step(step) == Ending::Failed => None,
            true if edits(reading, step..reading.steps.len(), Some(step), hook) => Some(finished.record.id - 1),
            true => Some(finished.record.id),
            false => Some(FOR_GOOD),
        };
        changes.push((mark(&first), value));
    }
    save(store, hook, &changes)
}

/// A `/skill` command and a cron job load skills without any tool call.
pub fn note_turn(store: &Store, hook: &Hook, turn: &Turn) -> Result<()> {
    let mut firsts = book::first_steps(store)?;
    firsts.retain(|first| first.starts_with("skill "));
    let job = hook.session.job.as_ref().filter(|_| !firsts.is_empty()).and_then(|job| turns::job(&hook.profile, job));
    let mut loaded = job.map(|job| job.skills).unwrap_or_default();
    loaded.extend(turns::skill_in(&turn.message).map(str::to_owned));
    firsts.retain(|first| loaded.iter().any(|skill| first.strip_prefix("skill ") == Some(skill)));
    save(store, hook, &firsts.iter().map(|first| (mark(first), Some(FOR_GOOD))).collect::<Vec<_>>())
}

fn save(store: &Store, hook: &Hook, changes: &[(String, Option<i64>)]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    store.write(|store| {
        changes.iter().try_for_each(|(name, value)| marks::set(store, &hook.session.id, name, *value, hook.now))
    })
}
