//! Taking in Hermes' events: each is one transaction on the spine.

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::hook::{EventKind, Finished, Hook, ToolCall, Turn};
use guards::host::hermes::turns::Author;
use guards::reading::Verb;
use rusqlite::Connection;
use serde_json::json;

use crate::core::Core;
use crate::policy::{self, history, refusals};
use crate::scene::PolicyContext;
use crate::spine::{self, EventType, NewEvent};
use crate::trace::Trace;
use crate::{continuity, lease, loops, marks};

/// Once in this many calls, up to `PRUNE_STEP` old records of each kind go. So more go than come.
const PRUNE_EVERY: i64 = 64;
const PRUNE_STEP: u32 = 512;

/// Records an event other than a call about to run or the start of a turn.
pub fn observe(core: &Core, hook: &Hook) -> Result<()> {
    let session = &hook.session;
    let event = match &hook.event.kind {
        EventKind::AfterCall(tool, _) => {
            return hook.finished().map_or_else(|| not_run(core, hook, tool), |finished| ran(core, hook, &finished));
        }
        EventKind::SessionStart => {
            NewEvent::new(EventType::SessionStarted, format!("in {}", session.start.display())).once([])
        }
        EventKind::SessionEnd => NewEvent::new(EventType::SessionEnded, "the session was closed"),
        EventKind::SubagentStart { session_id, .. } => {
            NewEvent::new(EventType::SubagentStarted, format!("as session {session_id}")).once([&**session_id])
        }
        _ => return Ok(()),
    };
    core.store()?.write(|transaction| event.session(&session.id).append(transaction, core.now).map(drop))
}

/// The owner may have mended something, so their word is a fresh start for calls that kept failing.
pub fn start_turn(core: &Core, hook: &Hook, turn: &Turn) -> Result<()> {
    match core.existing_store()? {
        Some(store) if turn.author == Author::Person && !turn.is_first => store.write(|transaction| {
            loops::repeats::note_news(transaction, &hook.session.id)?;
            loops::note_progress(transaction, &hook.session.id, "")
        }),
        _ => Ok(()),
    }
}

fn ran(core: &Core, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let (call, outcome) = hook.review(finished);
    let (scene, session, record) = (PolicyContext::new(core, hook, call), &hook.session.id, finished.record);
    let acts = scene.effects().any(|(step, effect)| {
        policy::outside::changes_elsewhere(effect) && !policy::outside::is_for_owner(step, &effect.target)
            || effect.verb == Verb::Persist
            || policy::outside::runs_download(&scene, step, effect).is_some()
    });
    let trace = Trace {
        directory: record.directories.first().map(|directory| directory.display().to_string()).unwrap_or_default(),
        is_swayed: acts && scene.is_untrusted(),
        ..Trace::of(scene.call, finished.result, outcome, &hook.world)
    };
    let summary = format!("{}: {}", call.tool.tool, call.tool.summary());
    let event = NewEvent::new(EventType::CallRan, summary).session(session).details(&trace);
    // The journal gives a post event that comes twice the same number.
    let event = event.once([&*record.id.to_string(), &record.at.0.to_string()]);
    let mut marks = history::fillings(&scene);
    if !history::never_left(finished.result, outcome) {
        marks.extend(history::sends(&scene, "ran"));
    }
    let pending = history::sends(&scene, &history::attempt(&scene));
    core.store()?.write(|transaction| {
        if !event.append(transaction, core.now)? {
            return Ok(());
        }
        if let Some(source) = &trace.source {
            let event = NewEvent::new(EventType::SourceObserved, format!("outside content from {source}"));
            event
                .session(session)
                .details(json!({"tool": trace.tool, "source": source}))
                .append(transaction, core.now)?;
        }
        pending.iter().try_for_each(|mark| mark.take_back(transaction))?;
        marks.iter().try_for_each(|mark| mark.add(transaction, core.now))?;
        if core.settings.enable_metis {
            loops::record(transaction, core, hook, call, outcome, record.edited)?;
            loops::repeats::record(transaction, core, hook, call, finished.result, outcome)?;
        }
        if record.id % PRUNE_EVERY == 0 {
            prune(transaction, core.now - core.settings.episode_retention_days * DAY, PRUNE_STEP)?;
        }
        continuity::record_call(transaction, core, hook, finished)
    })
}

fn not_run(core: &Core, hook: &Hook, tool: &ToolCall) -> Result<()> {
    let call = hook.read(tool);
    let scene = PolicyContext::new(core, hook, &call);
    let event = NewEvent::new(EventType::CallNotRun, format!("{}: {}", tool.tool, tool.summary()));
    let event = event.session(&hook.session.id).details(json!({"tool": tool.tool, "call_id": tool.id}));
    // Another guard may have asked about it, and the owner may yet deny that.
    let stopped = refusals::mark(&scene, refusals::gravest(&scene))?;
    let pending = history::sends(&scene, &history::attempt(&scene));
    core.store()?.write(|transaction| {
        pending.iter().try_for_each(|mark| mark.take_back(transaction))?;
        stopped.add(transaction, core.now)?;
        event.append(transaction, core.now).map(drop)
    })
}

/// Removes up to `limit` routine records of each kind from before `cutoff`, and says how many went.
pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    let systems = [spine::prune, marks::prune, loops::prune, loops::repeats::prune, lease::prune, continuity::prune];
    systems.iter().map(|prune| prune(transaction, cutoff, limit)).sum()
}

/// Removes all routine records older than `days`, in steps short enough for hooks to get their turn at the store.
pub fn apply_retention(core: &Core, days: u32) -> Result<usize> {
    const STEP: u32 = 20_000;
    let (store, cutoff) = (core.store()?, core.now - days * DAY);
    let mut removed = store.write(|transaction| marks::prune(transaction, cutoff, u32::MAX))?;
    while let gone @ 1.. = store.write(|transaction| prune(transaction, cutoff, STEP))? {
        removed += gone;
        std::thread::sleep(std::time::Duration::from_millis(if gone < STEP as usize { 0 } else { 110 }));
    }
    let event = NewEvent::new(EventType::RetentionApplied, format!("removed {removed} older than {days} days"));
    store.decide(|transaction| event.append(transaction, core.now))?;
    Ok(removed)
}
