//! The tests, builds and pushes of a worker's session that failed and have not been made good since.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::text;
use guards::hook::{Call, Hook};
use guards::outcome::{Ending, Outcome, Purpose};
use guards::reading::{Kind, Step, World, paths};
use serde::{Deserialize, Serialize};

use crate::digest;
use crate::ledger::Ledger;
use crate::settings::Settings;
use crate::worker::{Note, WorkerKey};

/// Which tests a run picked out, as hashes.
#[derive(Default, Serialize, Deserialize)]
struct Selection {
    /// The trail of each file or folder.
    places: Vec<Vec<String>>,
    /// Any other words, such as a package's or a test's name.
    filters: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct FailedRun {
    pub purpose: Purpose,
    /// The program alone. Its arguments are not kept.
    pub program: String,
    pub failed_tests: u32,
    selection: Selection,
}

impl Note for FailedRun {
    const KIND: &'static str = "run";
    fn key(&self) -> String {
        let places = self.selection.places.iter().filter_map(|trail| trail.first());
        let words = places.chain(&self.selection.filters).map(String::as_str);
        text::fingerprint([self.purpose.as_str()].into_iter().chain(words))
    }
}

impl Selection {
    fn of(step: &Step, directory: &Path, world: &World) -> Self {
        const NEUTRAL: &[&str] = &["test", "tests", "run", "nextest", "discover", "short", "long", "auto", ""];
        let (mut places, mut filters) = (Vec::<PathBuf>::new(), Vec::new());
        for word in step.line().innermost().loose_words() {
            let word = word.trim_start_matches("./").trim_end_matches("...").trim_end_matches('/');
            if word.starts_with(['-', '+']) || word.starts_with(|first: char| first.is_ascii_digit()) {
                continue;
            }
            let path = paths::tidy(&directory.join(word.replace("::", "/")));
            match NEUTRAL.contains(&word) {
                true => {}
                false if word.contains(['/', '.']) || world.kind(&path) == Kind::Directory => places.push(path),
                false => filters.push(text::fingerprint([word])),
            }
        }
        if places.is_empty() {
            places.push(directory.to_owned());
        }
        Self { places: places.iter().map(|place| digest::trail(place)).collect(), filters }
    }

    /// Whether this picks out at least the tests that `other` did.
    fn covers(&self, other: &Self) -> bool {
        let holds =
            |trail: &Vec<String>| self.places.iter().any(|own| own.first().is_some_and(|own| trail.contains(own)));
        other.places.iter().all(holds) && self.filters.iter().all(|filter| other.filters.contains(filter))
    }
}

impl FailedRun {
    /// Tests that really failed stay failed until they pass themselves: a green run of another suite says nothing.
    fn is_made_good_by(&self, purpose: Purpose, selection: &Selection) -> bool {
        self.purpose == purpose && (self.failed_tests == 0 || selection.covers(&self.selection))
    }
}

/// The outermost steps that test, build or push and whose ending is known, each with whether it failed.
fn judged<'a>(call: &'a Call, outcome: &Outcome) -> Vec<(&'a Step, Purpose, bool)> {
    let (reading, steps) = (&call.reading, &call.reading.steps);
    let judge = |(index, step): (usize, &'a Step)| {
        let purpose =
            Purpose::of(step).filter(|purpose| *purpose != Purpose::Check && !step.machine.is_another_host())?;
        let is_inner = reading.lineage(index).skip(1).any(|outer| Purpose::of(&steps[outer]) == Some(purpose));
        let failed = outcome.step(index) == Ending::Failed;
        (!is_inner && (failed || outcome.proves(reading, index))).then_some((step, purpose, failed))
    };
    steps.iter().enumerate().filter_map(judge).collect()
}

pub fn observe(hook: &Hook) -> Result<()> {
    let finished = hook.finished().filter(|finished| finished.tool.action.runs_code());
    let Some(finished) = finished.filter(|_| crate::worker::card(hook).is_some()) else { return Ok(()) };
    let (call, outcome) = hook.review(&finished);
    let runs = judged(call, outcome);
    if runs.is_empty() {
        return Ok(());
    }
    let (settings, worker) = (Settings::of(hook.config()?, &hook.profile)?, WorkerKey::of(hook));
    Ledger::open(&settings)?.write(|transaction| {
        for (step, purpose, failed) in runs {
            let directory = step.directories.first().map_or(hook.session.directory(), |directory| directory);
            let is_test = purpose == Purpose::Test;
            let selection = if is_test { Selection::of(step, directory, &hook.world) } else { Selection::default() };
            if failed {
                let program = text::excerpt(step.line().innermost().program(), 40);
                let failed_tests = outcome.tests.filter(|_| is_test).map_or(0, |tests| tests.failed);
                worker.keep(transaction, &FailedRun { purpose, program, failed_tests, selection }, hook.now)?;
            } else {
                worker.forget(transaction, |run: &FailedRun| run.is_made_good_by(purpose, &selection))?;
            }
        }
        Ok(())
    })
}
