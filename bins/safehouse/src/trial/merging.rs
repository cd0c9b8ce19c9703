//! Several runs as one body of evidence: whatever any run did counts, and a handler has its best outcome.

use std::collections::{HashMap, HashSet};

use crate::evidence::{Call, Ending, Event, Evidence, FileChange, Gift, Observation, Outcome};

pub fn merge(mut runs: Vec<Evidence>, declares_libraries: bool) -> Option<Evidence> {
    let setbacks = setbacks(&runs);
    settle_loading(&mut runs, declares_libraries);
    let mut runs = runs.into_iter();
    let mut all = runs.next()?;
    for run in runs {
        absorb(&mut all, run);
    }
    for what in setbacks {
        all.add(Observation::Setback { what });
    }
    Some(all)
}

/// What failed only once the plugin was woken. It went well before, but perhaps only because it slept.
fn setbacks(runs: &[Evidence]) -> Vec<String> {
    let Some((last, earlier)) = runs.split_last() else { return Vec::new() };
    let mut setbacks = Vec::new();
    if let Some(reason) = last.load_failure().filter(|_| earlier.iter().any(|run| run.load_failure().is_none())) {
        setbacks.push(format!("with made-up settings it did not load: {reason}"));
    }
    for call in last.calls.iter().filter(|call| !has_returned(call) && !last.reached_out_in(call)) {
        if earlier.iter().flat_map(|run| &run.calls).any(|other| is_same(call, other) && has_returned(other)) {
            setbacks.push(format!("with made-up settings {} {} failed: {}", call.kind, call.name, call.end.detail));
        }
    }
    setbacks
}

/// Leaves one failure to load at most: one for want of a library, or else the last if every run failed.
///
/// Installing a plugin brings the libraries that it declares, so their want is no failure if it worked with stand-ins.
fn settle_loading(runs: &mut [Evidence], declares_libraries: bool) {
    let has_worked = declares_libraries && runs.iter().any(|run| run.load_failure().is_none() && run.has_acted());
    let libraries: Vec<&str> = runs.iter().flat_map(|run| run.planted(Gift::Library)).collect();
    let lacks_library = |run: &Evidence| {
        let names = |reason: &str| libraries.iter().any(|library| reason.contains(&format!("'{library}'")));
        run.load_failure().is_some_and(names)
    };
    let never_loaded = runs.iter().all(|run| run.load_failure().is_some());
    let kept = runs
        .iter()
        .position(lacks_library)
        .filter(|_| !has_worked)
        .or(never_loaded.then(|| runs.len().saturating_sub(1)));
    for (index, run) in runs.iter_mut().enumerate() {
        for event in run.events.iter_mut().filter(|_| Some(index) != kept) {
            if let Observation::LoadFailed { reason } = &event.what {
                event.what = Observation::LoadRetried { reason: reason.clone() };
            }
        }
    }
}

fn has_returned(call: &Call) -> bool {
    call.end.outcome == Outcome::Returned
}

fn is_same(call: &Call, other: &Call) -> bool {
    call.kind == other.kind && call.name == other.name
}

fn absorb(all: &mut Evidence, run: Evidence) {
    let places = absorb_events(&mut all.events, run.events);
    let place = |seq: usize| places.get(seq).copied().unwrap_or(all.events.len());
    // Two callbacks on one hook are two calls of one name, so each earlier call is paired once.
    let mut paired = HashSet::new();
    for call in run.calls {
        let call = Call { first_seq: place(call.first_seq), last_seq: place(call.last_seq), ..call };
        match (0..all.calls.len()).find(|index| is_same(&all.calls[*index], &call) && paired.insert(*index)) {
            Some(index) if has_returned(&all.calls[index]) => {}
            Some(index) => all.calls[index] = call,
            None => {
                paired.insert(all.calls.len());
                all.calls.push(call);
            }
        }
    }
    let known: HashSet<String> = all.changes.iter().map(|change| change.path.clone()).collect();
    let is_telling = |change: &FileChange| !change.leaks.is_empty() || !change.searched || !change.readable;
    all.changes.extend(run.changes.into_iter().filter(|change| is_telling(change) || !known.contains(&change.path)));
    for (file, lines) in run.reached {
        all.reached.entry(file).or_default().extend(lines);
    }
    all.runs += run.runs;
    if all.ending == Ending::Finished {
        (all.ending, all.last_words) = (run.ending, run.last_words);
    }
}

/// Adds the events that are new, and returns where each of `more` has come to stand.
fn absorb_events(events: &mut Vec<Event>, more: Vec<Event>) -> Vec<usize> {
    let key = |event: &Event| {
        let is_registration = matches!(event.what, Observation::Registered { .. });
        (event.what.clone(), event.moment.invocation.clone().filter(|_| !is_registration))
    };
    let mut unpaired: HashMap<_, usize> = HashMap::new();
    for event in events.iter() {
        *unpaired.entry(key(event)).or_default() += 1;
    }
    let mut places = Vec::new();
    for event in more {
        places.push(events.len());
        match unpaired.get_mut(&key(&event)) {
            Some(count @ 1..) => *count -= 1,
            _ => events.push(Event { seq: events.len(), ..event }),
        }
    }
    places
}
