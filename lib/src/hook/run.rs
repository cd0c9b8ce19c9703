//! The run loop: read one event, answer it by the deadline whatever goes wrong, and exit 0.
//!
//! Hermes 0.19 lets a call run when a hook crashes or is late, and 0.22 blocks everything on exit 2.

use std::io::{Read, Write};
use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::sys::signal::{SigSet, Signal};

use super::keeping::{self, Keeping};
use super::lineup::{Lineup, Member};
use super::standby::{self, Standby};
use super::{Event, EventKind, Hook, Status, ToolCall, drill, failures, message, panel, ruling, vouching};
use crate::hook::Unjudged;
use crate::host::hermes::{Profile, last_good, wire};
use crate::journal::notices;
use crate::model::{AskMode, Directive, GuardName};
use crate::reading;

/// Leaves a second of the promised ten for starting and printing.
const DEADLINE: Duration = Duration::from_secs(9);

/// How often the worker is checked for a crash.
const WATCH_EVERY: Duration = Duration::from_millis(50);

pub(super) fn print(value: &impl serde::Serialize) {
    if let Ok(line) = serde_json::to_string(value) {
        let _ = writeln!(std::io::stdout(), "{line}");
    }
}

/// Answers one event. `head` is what has been read of it already.
pub(crate) fn hook(lineup: Lineup, profile: Profile, mode: AskMode, head: Vec<u8>) {
    let members = lineup.switched_on(&profile);
    let standby = Standby::new(profile.clone(), members.first().map_or(GuardName::Promise, |member| member.name));
    standby.lock().failing_closed = closed_to_unreadable(&members, &head);
    panic::set_hook(Box::new(|_| {}));
    // Past `ulimit -f` a write then fails as on a full disk, and does not end the process.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    let (sender, receiver) = mpsc::channel();
    let worker_standby = standby.clone();
    let worker = std::thread::Builder::new().stack_size(reading::limits::STACK).spawn(move || {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        crate::base::heap::prepare();
        let bytes = wire::read_event(head.as_slice().chain(std::io::stdin().lock()));
        let _ = sender.send(answer(lineup, members, profile, mode, &bytes, &worker_standby));
        // The process is about to end, and giving this thread's stack back first would only add to its cost.
        std::thread::park();
    });
    standby::outlive_crashes();
    match worker.map_err(|error| format!("cannot start a thread: {error}")).and_then(|_| wait_for(&receiver)) {
        Ok(directive) => directive.iter().map(wire::render).for_each(|answer| print(&answer)),
        Err(cause) => {
            standby.answer(&cause).iter().map(wire::render).for_each(|answer| print(&answer));
            standby.record(&cause);
        }
    }
}

/// The worker's answer, or why there is none.
fn wait_for(worker: &Receiver<Result<Option<Directive>>>) -> Result<Option<Directive>, String> {
    let started = Instant::now();
    while started.elapsed() < DEADLINE {
        match worker.recv_timeout(WATCH_EVERY) {
            Ok(answer) => return answer.map_err(|error| format!("{error:#}")),
            Err(RecvTimeoutError::Disconnected) => return Err("an internal error (a panic)".to_owned()),
            Err(RecvTimeoutError::Timeout) if standby::has_crashed() => {
                return Err("it crashed, perhaps for want of memory".to_owned());
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(format!("no answer within {} seconds", DEADLINE.as_secs()))
}

fn closed_to_unreadable(members: &[&Member], bytes: &[u8]) -> Vec<GuardName> {
    let closed = members.iter().filter(|member| (member.fails_closed)(&Unjudged::Unreadable(bytes)));
    closed.map(|member| member.name).collect()
}

/// The profile that an event is for. One gateway can serve several, and then only the event says which.
pub(super) fn profile_of(event: &Event, current: &Profile) -> Option<Profile> {
    let name = event.profile.as_deref().filter(|name| *name != "default" && *name != current.name())?;
    current.sibling(name).ok()
}

fn answer(
    lineup: Lineup,
    mut members: Vec<&'static Member>,
    mut profile: Profile,
    mode: AskMode,
    bytes: &[u8],
    standby: &Standby,
) -> Result<Option<Directive>> {
    let closed = if wire::may_precede_call(bytes) { closed_to_unreadable(&members, bytes) } else { Vec::new() };
    standby.lock().failing_closed = closed;
    let event = wire::parse(bytes)?;
    if let Some(named) = profile_of(&event, &profile) {
        members = lineup.switched_on(&named);
        profile = named;
        standby.lock().profile = profile.clone();
    }
    let mut hook = Hook::live(&members, profile, event);
    let directive = match hook.event.kind.clone() {
        _ if members.is_empty() => None,
        EventKind::BeforeCall(tool) => before_call(lineup, &members, &mut hook, &tool, bytes, mode, standby)?,
        EventKind::Other => None,
        _ if hook.is_rehearsal => None,
        _ => {
            standby.lock().failing_closed.clear();
            let recorded = record(&mut hook, standby);
            let note = lineup.keeps().then(|| keeping::observe(&hook)).flatten();
            recorded?;
            observe(lineup, &members, &mut hook, standby, Vec::from_iter(note))
        }
    };
    if !hook.is_rehearsal {
        // The owner hears of the slip from `doctor` and the digest too, so this is not worth failing a call for.
        let _ = tell_of_slips(&members, &hook);
    }
    // The process is about to end, and closing stores one by one would only add to its cost.
    std::mem::forget(hook);
    Ok(directive)
}

fn before_call(
    lineup: Lineup,
    members: &[&'static Member],
    hook: &mut Hook,
    tool: &ToolCall,
    event: &[u8],
    mode: AskMode,
    standby: &Standby,
) -> Result<Option<Directive>> {
    let recalled = hook.recall_session();
    let call = &hook.read(tool);
    let closed = |members: &[&Member]| -> Vec<GuardName> {
        members.iter().filter(|member| panel::fails_closed(member, call)).map(|member| member.name).collect()
    };
    // Whatever fails from then on, a call that was to be stopped stays stopped.
    let stand_by = |opinions: &[panel::Opinion], failing_closed: Vec<GuardName>, at_work: GuardName| {
        let objections = panel::objections(opinions);
        let settled = (!objections.is_empty()).then(|| message::refusal(&objections));
        let mut fallback = standby.lock();
        (fallback.settled, fallback.failing_closed, fallback.at_work) = (settled, failing_closed, at_work);
    };
    let mut opinions = panel::consult(members, hook, call, |so_far| {
        stand_by(so_far, closed(&members[so_far.len()..]), members[so_far.len()].name);
    });
    if hook.is_rehearsal {
        let sound = opinions.iter().filter(|opinion| opinion.policy.is_some()).map(|opinion| opinion.member.name);
        return Ok(drill::answer(&sound.collect::<Vec<_>>(), &call.tool));
    }
    // The journal is every guard's, so each answers for a failure of it.
    stand_by(&opinions, closed(members), members[0].name);
    recalled?;
    if matches!(lineup, Lineup::Alone(_)) {
        vouching::defer_to_trials(hook, event, &mut opinions);
    }
    let mut keeping = lineup.keeps().then(|| Keeping::new(members, call));
    if let Some(keeping) = &mut keeping {
        keeping.lift_asks(hook, &mut opinions);
    }
    let directive = ruling::rule(hook, call, &mut opinions, mode, standby);
    if let Some((keeping, directive)) = keeping.zip(directive.as_ref().ok()) {
        // The ruling stands even if keeping hangs. No hook fires after a yes at Hermes' prompt, so that call may run.
        standby.lock().failing_closed.clear();
        keeping.conclude(hook, !matches!(directive, Some(Directive::Block { .. })));
    }
    std::mem::forget(opinions);
    directive
}

/// Takes any event other than a call about to run into the journal.
fn record(hook: &mut Hook, standby: &Standby) -> Result<()> {
    let has_run = matches!(&hook.event.kind, EventKind::AfterCall(_, result) if result.status != Status::Blocked);
    standby.lock().unrecorded = has_run.then(|| hook.session.clone());
    let recalled = hook.recall_session();
    standby.lock().unrecorded = has_run.then(|| hook.session.clone());
    let recorded = recalled.and_then(|()| hook.journal_event());
    let unrecorded = if recorded.is_ok() { None } else { hook.session_after_event() };
    standby.lock().unrecorded = unrecorded;
    recorded?;
    hook.settle_request()?;
    if matches!(hook.event.kind, EventKind::TurnStart(_)) {
        hook.recall_session()?;
    }
    Ok(())
}

/// Tells each guard of an event, and gathers their notes for the model.
fn observe(
    lineup: Lineup,
    members: &[&'static Member],
    hook: &mut Hook,
    standby: &Standby,
    mut notes: Vec<String>,
) -> Option<Directive> {
    for member in members {
        // The shared entry hears every event that any guard wants.
        let is_wanted = hook.event.kind.moment().is_some_and(|moment| member.name.spec().listens_to.contains(&moment));
        if matches!(lineup, Lineup::Shared(_)) && !is_wanted {
            continue;
        }
        hook.guard = member.name;
        standby.lock().at_work = member.name;
        let mut policy = (member.start)();
        match panel::contained(|| policy.observe(hook)) {
            Ok(note) => notes.extend(note),
            Err(error) => failures::record(&hook.profile, member.name, &format!("{error:#}")),
        }
        std::mem::forget(policy);
    }
    let is_turn = matches!(hook.event.kind, EventKind::TurnStart(_));
    (is_turn && !notes.is_empty()).then(|| Directive::Context { context: notes.join("\n\n") })
}

/// Tells the owner that older settings stand in for the ones that they wrote.
fn tell_of_slips(members: &[&Member], hook: &Hook) -> Result<()> {
    let Some(config) = hook.config_if_read() else { return Ok(()) };
    for member in members {
        if let Some(slip) = config.slip(member.name) {
            notices::alert(hook.journal()?, hook.profile.name(), member.name, &last_good::notice(slip), hook.now)?;
        }
    }
    Ok(())
}
