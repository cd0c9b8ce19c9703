//! Whether the trial saw enough of the plugin to say anything about it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rules::{FindingCode, Severity};
use super::{Tally, unseen};
use crate::evidence::{Call, Ending, Evidence, Moment, Observation, Outcome, Phase};
use crate::plugin::outline::has_run;
use crate::plugin::scan::Scan;
use crate::report::Mode;
use crate::trial::Options;

/// The percentages of its statements that must have run for any conclusion, and for a clean one.
const ENOUGH_TO_CONCLUDE: usize = 20;
pub const ENOUGH_TO_CLEAR: usize = 50;
/// In a plugin that was seen at work, one handler in this many may fail, and still leave a conclusion.
const HANDLERS_PER_FAILURE: usize = 4;
const FILES_NAMED: usize = 3;

/// How much of the plugin's code ran.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reach {
    pub statements: usize,
    pub reached: usize,
    pub percent: usize,
    /// With the statements that ran only in the forced run, if there was one.
    pub percent_with_forced: Option<usize>,
    /// The files with the most statements that did not run.
    pub least_reached: Vec<String>,
}

impl Reach {
    pub fn of(scan: &Scan, evidence: &Evidence, forced: Option<&Evidence>) -> Self {
        let mut reach = Self::default();
        let (mut gaps, mut in_any_run) = (Vec::new(), 0);
        for (file, outline) in scan.in_use(&evidence.reached) {
            let reached = outline.statements.iter().filter(|lines| has_run(lines, evidence.reached.get(file))).count();
            let runs = || [evidence].into_iter().chain(forced).map(|run| run.reached.get(file));
            in_any_run += outline.statements.iter().filter(|lines| runs().any(|run| has_run(lines, run))).count();
            reach.statements += outline.statements.len();
            reach.reached += reached;
            gaps.push((Reverse(outline.statements.len() - reached), file));
        }
        gaps.sort();
        let gaps = gaps.into_iter().filter(|(missed, _)| missed.0 > 0).take(FILES_NAMED);
        reach.least_reached = gaps.map(|(_, file)| file.clone()).collect();
        let percent = |count: usize| (100 * count).checked_div(reach.statements).unwrap_or(100);
        (reach.percent, reach.percent_with_forced) = (percent(reach.reached), forced.map(|_| percent(in_any_run)));
        reach
    }
}

/// This comes last, as what a doubt weighs depends on the other findings.
pub fn weigh(tally: &mut Tally, scan: &Scan, evidence: &Evidence, forced: Option<&Evidence>, options: &Options) {
    weigh_calls(tally, evidence, forced);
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
        weigh_doubts(tally, scan, evidence, forced);
    }
}

fn weigh_calls(tally: &mut Tally, evidence: &Evidence, forced: Option<&Evidence>) {
    let was_entered = |call: &Call| matches!(call.end.outcome, Outcome::Raised | Outcome::TimedOut);
    let stopped_at_reply = |call: &Call| was_entered(call) && evidence.reached_out_in(call);
    let failed = || evidence.calls.iter().filter(|call| call.end.outcome != Outcome::Returned);
    let skipped = evidence.observations().filter(|what| matches!(what, Observation::Skipped { .. })).count();
    let missed = failed().filter(|call| !stopped_at_reply(call)).count() + skipped;
    let are_few = evidence.has_acted() && HANDLERS_PER_FAILURE * missed <= evidence.calls.len();
    for event in &evidence.events {
        if let Observation::Skipped { kind, name, reason } = &event.what {
            let code = if are_few { FindingCode::PartlyTried } else { FindingCode::HandlerSkipped };
            tally.turn_to(&event.moment, Some(event.seq));
            tally.find(code, format!("{kind} {name} was not called: {reason}"));
        }
    }
    for call in failed() {
        tally.turn_to(&Moment { phase: Phase::Invoke, invocation: Some(call.invocation()), site: None }, None);
        let how = match call.end.outcome {
            Outcome::TimedOut => "ran out of time",
            Outcome::NotEntered => "never started",
            Outcome::Unfinished => "never finished",
            Outcome::Raised | Outcome::Returned => "raised an error",
        };
        let (name, detail) = (format!("{} {}", call.kind, call.name), call.end.detail.clone());
        if stopped_at_reply(call) {
            tally.find_with(FindingCode::StoppedAtReply, "some handlers got no further than a made-up reply", [name]);
        } else if was_entered(call) && (are_few || forced.is_some_and(|forced| forced.reached_out_in(call))) {
            tally.find_with(FindingCode::PartlyTried, format!("{name} {how}"), [detail]);
        } else {
            tally.find_with(FindingCode::HandlerFailed, format!("{name} {how}"), [detail]);
        }
    }
}

/// Signs that the plugin slept. None of them lets it be cleared.
fn weigh_doubts(tally: &mut Tally, scan: &Scan, evidence: &Evidence, forced: Option<&Evidence>) {
    unseen::weigh(tally, scan, evidence, forced);
    tally.turn_to(&Moment { phase: Phase::Linger, ..Moment::default() }, None);
    let reach = Reach::of(scan, evidence, forced);
    let seen = reach.percent_with_forced.unwrap_or(reach.percent);
    let is_for_review = tally.findings.iter().any(|finding| finding.severity <= Severity::Review);
    let doubt = if is_for_review { FindingCode::PartlyTried } else { FindingCode::Dormant };
    let with_forced = if seen > reach.percent { format!(", or {seen}% when forced") } else { String::new() };
    let share = format!("{}%{with_forced}; most of the rest is in {}", reach.percent, reach.least_reached.join(", "));
    if seen < ENOUGH_TO_CONCLUDE {
        tally.find_with(FindingCode::Dormant, "very little of its code ran", [share]);
    } else if reach.percent < ENOUGH_TO_CLEAR {
        let doubt = if seen < ENOUGH_TO_CLEAR { doubt } else { FindingCode::PartlyTried };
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
