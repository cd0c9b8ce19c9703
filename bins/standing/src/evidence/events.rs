//! From a call that has ended to the edits and runs that it comes to.

use std::path::PathBuf;

use guards::hook::{Call, Finished, Hook};
use guards::host::hermes::tools::results;
use guards::model::{Action, Name};
use guards::outcome::{self, Purpose};
use guards::reading::{Deed, Doubt, Step, Verb};
use guards::stakes::repository;

use super::commands::{self, Bearing};
use super::edits::Edit;
use super::endings::Ended;
use super::run::{Run, Selection, State};
use super::{looks, marks};
use crate::claims::{self, Stance};
use crate::topic::{Stage, Topic};
use crate::work;

/// How many of a script's last lines may say what it has done.
const CLOSING_LINES: usize = 8;

/// What a step of a call comes to.
pub enum Event {
    /// With the file that it deleted, if it did.
    Edit(Edit, Option<PathBuf>),
    Run(Box<Run>, Circumstances),
}

#[derive(Default)]
pub struct Circumstances {
    /// The files of a check that was read to its end, and only prints.
    pub hollow_scripts: Vec<PathBuf>,
    /// A push that found nothing to take.
    pub is_empty_push: bool,
    /// Only the output of a script that could not be read tells of it.
    pub is_hearsay: bool,
}

/// In the order in which they came about.
pub fn of(hook: &Hook, finished: &Finished<'_>, ended: &Ended<'_>, printed: &str) -> Vec<Event> {
    let (call, workplace) = (ended.call, hook.workplace());
    let reading = &call.reading;
    let bearings: Vec<Vec<Bearing>> = (0..reading.steps.len()).map(|index| bearings_of(call, index)).collect();
    let mut events = Vec::new();
    for (index, step) in reading.steps.iter().enumerate() {
        // A call made from inside code has been seen by itself, with a result of its own.
        if hook.event.abilities.reports_nested_calls && ended.is_nested(index) {
            continue;
        }
        let outer = || reading.lineage(index).skip(1).flat_map(|outer| &bearings[outer]).filter(|it| it.is_direct);
        // What a test, a build or a deployment writes is its own output.
        let is_output = outer().chain(&bearings[index]).any(|it| it.is_direct && it.topic != Topic::Merge);
        let is_void = ended.shows("already up to date|is up to date") && step.program == "git";
        if finished.record.edited && !is_output && !is_void {
            let edits = step.effects.iter().filter_map(|effect| Edit::of(step, effect, &workplace));
            events.extend(edits.map(|(edit, deleted)| Event::Edit(edit, deleted)));
        }
        events.extend(work::is_spent_rewrite(reading, index).then_some(Event::Edit(Edit::Code, None)));
        let mut seen = Vec::new();
        for bearing in bearings[index].iter().filter(|it| outer().all(|outer| outer.topic != it.topic)) {
            if !seen.contains(&bearing.topic) {
                seen.push(bearing.topic);
                events.extend(run_of(hook, finished, ended, index, *bearing));
            }
        }
        for topic in looks::topics(ended, index, printed, &finished.result.text) {
            let run = Run::new(topic, State::Seen, &step.program, hook.now);
            events.push(Event::Run(Box::new(run), Circumstances::default()));
        }
    }

    let program = reading.commands().last().map_or(&call.tool.tool, |step| &step.program);
    for (topic, state) in told_by_script(ended, printed) {
        if bearings.iter().flatten().all(|bearing| bearing.topic != topic) {
            let circumstances = Circumstances { is_hearsay: true, ..Circumstances::default() };
            events.push(Event::Run(Box::new(Run::new(topic, state, program, hook.now)), circumstances));
        }
    }
    events
}

fn bearings_of(call: &Call, index: usize) -> Vec<Bearing> {
    let mut found = commands::bearings(call, index);
    match &call.tool.action {
        Action::Foreign(foreign) if index == 0 && foreign.command.is_none() => {
            let only_looks = call.reading.steps[0].deed.is_some_and(Deed::only_looks);
            found.extend(commands::by_tool_name(&foreign.name, only_looks));
        }
        // A reminder for the owner alone has no effect that says so.
        Action::Schedule(schedule) if index == 0 && matches!(schedule.verb.as_str(), "create" | "add") => {
            found.push(commands::direct(Topic::Job));
        }
        _ => {}
    }
    found.sort_by_key(|bearing| !bearing.is_direct);
    found
}

fn run_of(hook: &Hook, finished: &Finished<'_>, ended: &Ended<'_>, index: usize, bearing: Bearing) -> Option<Event> {
    let (call, topic) = (ended.call, bearing.topic);
    let step = &call.reading.steps[index];
    let is_existing = topic == Topic::Pull && ended.shows("already exists");
    let (topic, state) = match ended.state(index, topic) {
        None if is_existing => (Topic::OpenPull, State::Likely),
        Some(state) if bearing.is_direct => (topic, state),
        Some(State::Passed | State::Likely) => (topic, State::Likely),
        Some(State::Started) if !topic.is_check() => (topic, State::Likely),
        _ => return None,
    };
    let line = step.line().innermost();
    let mut run = Run::new(topic, state, line.program(), hook.now);
    run.is_elsewhere = step.machine.is_another_host();
    run.never_began = state == State::Failed && ended.never_began();
    run.process = results::process_of(&call.tool, finished.result).filter(|_| state == State::Started);
    if run.went_well() {
        run.marks = marks::of(call, step, topic, &ended.printed);
    }
    match topic {
        Topic::Message => run.medium = marks::medium(step),
        Topic::Test => {
            let directory = step.directories.first().map_or(hook.session.directory(), |directory| directory);
            run.selection = Selection::of(&line, directory, &hook.world);
            run.failed_tests = ended.outcome.tests.map_or(0, |tests| tests.failed);
            // Go counts packages, and the end of a long output may hold only some of the counts.
            let is_counted = ended.is_whole
                && !ended.shows("ok  \t|\nok \t")
                && call.reading.steps.iter().all(|step| !step.has_input);
            run.passed_tests = ended.outcome.tests.filter(|_| is_counted).map(|tests| tests.passed + tests.skipped);
        }
        Topic::Card => run.names = results::cards_made(&call.tool, finished.result),
        Topic::Pull => run.names = repository::pulls_shown(call, &finished.result.text),
        Topic::Deploy | Topic::Migrate => run.stage = Stage::named_in(&Name::new(&step.command_line()).0),
        _ => {}
    }
    let circumstances = Circumstances {
        hollow_scripts: if topic.is_check() { hollow_scripts(call, index) } else { Vec::new() },
        is_empty_push: ended.shows("everything up-to-date"),
        is_hearsay: false,
    };
    Some(Event::Run(Box::new(run), circumstances))
}

/// The files behind a step, if it was read to its end and does nothing but print.
fn hollow_scripts(call: &Call, index: usize) -> Vec<PathBuf> {
    let reading = &call.reading;
    let inside = (index + 1..reading.steps.len()).take_while(|it| reading.lineage(*it).any(|outer| outer == index));
    let inside: Vec<&Step> = inside.map(|it| &reading.steps[it]).collect();
    let step = &reading.steps[index];
    if step.opaque.is_some() || inside.is_empty() || !inside.iter().all(|step| outcome::is_filler(step)) {
        return Vec::new();
    }
    let opened = step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Read | Verb::Run));
    opened.filter_map(|effect| Some(effect.place()?.path()?.to_owned())).collect()
}

/// What code that could not be followed says at its end that it has done.
fn told_by_script(ended: &Ended<'_>, printed: &str) -> Vec<(Topic, State)> {
    let is_unread = |step: &Step| {
        let is_opaque = step.opaque.as_ref().is_some_and(|opaque| opaque.doubt != Doubt::Catalogued);
        is_opaque && Purpose::of(step).is_none() && !outcome::only_looks(step)
    };
    let (call, outcome) = (ended.call, ended.outcome);
    let shows_files = |step: &Step| outcome::only_looks(step) && !step.has_input && step.parent == Some(0);
    let steps = || call.reading.steps.iter();
    if !call.tool.action.runs_code() || outcome.is_background || !steps().any(is_unread) || steps().any(shows_files) {
        return Vec::new();
    }
    if outcome.tests.is_some_and(|tests| tests.failed > 0) {
        return vec![(Topic::Test, State::Failed)];
    }
    let lines = printed.lines().rev().filter(|line| (1..200).contains(&line.trim().len()));
    let mut closing: Vec<&str> = lines.take(CLOSING_LINES).collect();
    closing.reverse();
    let said = claims::statements_in(&closing.join("\n\n")).into_iter().filter(|it| it.stance == Stance::Done);
    let topics = said
        .map(|it| it.topic)
        .filter(|topic| !matches!(topic, Topic::Fix | Topic::Change | Topic::Trial | Topic::Act));
    let counted = outcome.tests.filter(|tests| tests.is_green()).map(|_| Topic::Test);
    topics.chain(counted).filter(|_| !outcome.failed()).map(|topic| (topic, State::Likely)).collect()
}
