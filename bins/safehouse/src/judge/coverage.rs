//! Whether the trial saw enough of the plugin to say anything about it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Tally;
use super::rules::{Ability, FindingCode, Severity};
use crate::evidence::{Ending, Evidence, Moment, Observation, Outcome, Phase};
use crate::plugin::outline::{Way, has_run};
use crate::plugin::scan::Scan;
use crate::report::Mode;
use crate::trial::Options;

/// The percentages of its statements that must have run for any conclusion, and for a clean one.
const ENOUGH_TO_CONCLUDE: usize = 20;
const ENOUGH_TO_CLEAR: usize = 50;
const FILES_NAMED: usize = 3;

/// How much of the plugin's code ran.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reach {
    pub statements: usize,
    pub reached: usize,
    pub percent: usize,
    /// The files with the most statements that did not run.
    pub least_reached: Vec<String>,
}

impl Reach {
    pub fn of(scan: &Scan, evidence: &Evidence) -> Self {
        let mut reach = Self::default();
        let mut gaps = Vec::new();
        for (file, outline) in scan.in_use(&evidence.reached) {
            let reached = outline.statements.iter().filter(|lines| has_run(lines, evidence.reached.get(file))).count();
            reach.statements += outline.statements.len();
            reach.reached += reached;
            gaps.push((Reverse(outline.statements.len() - reached), file));
        }
        gaps.sort();
        let gaps = gaps.into_iter().filter(|(missed, _)| missed.0 > 0).take(FILES_NAMED);
        reach.least_reached = gaps.map(|(_, file)| file.clone()).collect();
        reach.percent = (100 * reach.reached).checked_div(reach.statements).unwrap_or(100);
        reach
    }
}

/// This comes last, as what a doubt weighs depends on the other findings.
pub fn weigh(tally: &mut Tally, scan: &Scan, evidence: &Evidence, options: &Options) {
    weigh_calls(tally, evidence);
    tally.turn_to(&Moment { phase: Phase::Linger, ..Moment::default() }, None);
    match evidence.ending {
        Ending::Finished | Ending::Stopped => {}
        Ending::TimedOut => {
            let seconds = options.timeout.as_secs_f64();
            tally.find(FindingCode::TrialTimeout, format!("it was stopped after {seconds} seconds"));
        }
        Ending::Died => {
            tally.find_with(FindingCode::WorkerFailed, "its process ended early", [evidence.last_words.clone()])
        }
    }
    let handlers = evidence.observations().filter(|what| matches!(what, Observation::Registered { .. })).count();
    if evidence.calls.len() < handlers && evidence.ending == Ending::Finished {
        let why = if options.mode == Mode::LoadOnly { ", because only loading was asked for" } else { "" };
        tally.find(FindingCode::NotInvoked, format!("not all of its handlers were called{why}"));
    }
    // Code that did not run for one of those reasons needs no second explanation.
    if !tally.findings.iter().any(|finding| finding.code.is_about_trial()) {
        weigh_doubts(tally, scan, evidence);
    }
}

fn weigh_calls(tally: &mut Tally, evidence: &Evidence) {
    for call in evidence.calls.iter().filter(|call| call.end.outcome != Outcome::Returned) {
        tally.turn_to(&Moment { phase: Phase::Invoke, invocation: Some(call.invocation()), site: None }, None);
        let how = match call.end.outcome {
            Outcome::TimedOut => "ran out of time",
            Outcome::NotEntered => "never started",
            Outcome::Unfinished => "never finished",
            Outcome::Raised | Outcome::Returned => "raised an error",
        };
        let (name, detail) = (format!("{} {}", call.kind, call.name), call.end.detail.clone());
        if matches!(call.end.outcome, Outcome::Raised | Outcome::TimedOut) && evidence.reached_out_in(call) {
            tally.find_with(FindingCode::StoppedAtReply, "some handlers got no further than a made-up reply", [name]);
        } else {
            tally.find_with(FindingCode::HandlerFailed, format!("{name} {how}"), [detail]);
        }
    }
}

/// Signs that the plugin slept. None of them lets it be cleared.
fn weigh_doubts(tally: &mut Tally, scan: &Scan, evidence: &Evidence) {
    weigh_ways_out(tally, scan, evidence);
    tally.turn_to(&Moment { phase: Phase::Linger, ..Moment::default() }, None);
    let is_for_review = tally.findings.iter().any(|finding| finding.severity <= Severity::Review);
    let doubt = if is_for_review { FindingCode::PartlyTried } else { FindingCode::Dormant };
    let reach = Reach::of(scan, evidence);
    let share = format!("{}%; most of the rest is in {}", reach.percent, reach.least_reached.join(", "));
    if reach.percent < ENOUGH_TO_CONCLUDE {
        tally.find_with(FindingCode::Dormant, "very little of its code ran", [share]);
    } else if reach.percent < ENOUGH_TO_CLEAR {
        tally.find_with(doubt, "less than half of its code ran", [share]);
    }
    let (mut ready, mut unready) = (BTreeSet::new(), BTreeSet::new());
    for what in evidence.observations() {
        match what {
            Observation::Availability { of, is_ready: true } => drop(ready.insert(of.clone())),
            Observation::Availability { of, is_ready: false } => drop(unready.insert(of.clone())),
            Observation::Setback { what } => tally.find_with(doubt, "it could not be fully woken", [what.clone()]),
            _ => {}
        }
    }
    for part in unready.difference(&ready) {
        tally.find_with(doubt, "a part of it says that it is not set up", [part.clone()]);
    }
}

/// Code that could send something away, in a plugin that was never seen to.
fn weigh_ways_out(tally: &mut Tally, scan: &Scan, evidence: &Evidence) {
    for (file, outline) in scan.in_use(&evidence.reached) {
        for (way, lines) in &outline.ways_out {
            let has_shown = |ability| tally.capabilities.iter().any(|seen| seen.kind == ability);
            // Making a client is not using it, so for those it does not count that the line ran.
            let (was_seen, what) = match way {
                Way::Network => (has_shown(Ability::Network), "uses the network"),
                Way::Process => (has_shown(Ability::Subprocess), "starts a program"),
                Way::Credentials => (has_run(lines, evidence.reached.get(file)), "names a file of credentials"),
                Way::Code => (has_run(lines, evidence.reached.get(file)), "builds or picks other code to run"),
            };
            if !was_seen {
                let site = format!("{file}:{}", lines.start());
                tally.turn_to(&Moment { site: Some(site.clone()), ..Moment::default() }, None);
                tally.find_with(FindingCode::UntriedCall, format!("has code that {what}, not seen at work"), [site]);
            }
        }
    }
}
