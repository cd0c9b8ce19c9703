//! The run loop: read one event, answer it by the deadline whatever goes wrong, and exit 0.
//!
//! Hermes 0.19 lets a call run when a hook crashes or is late, and 0.22 blocks everything on exit 2.

use std::io::{Read, Write};
use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::{
    AskMode, Call, Directive, Event, EventKind, Fate, Hook, Ruling, Verdict, failures, pause, read_event, ruling,
};
use crate::clock::Time;
use crate::guard::{Extras, Guard, Unjudged};
use crate::host::{Profile, doctor};
use crate::{problem, reading, requests, text};

/// Leaves a second of the promised ten for starting and printing.
const DEADLINE: Duration = Duration::from_secs(9);

fn print(value: &impl serde::Serialize) {
    if let Ok(line) = serde_json::to_string(value) {
        let _ = writeln!(std::io::stdout(), "{line}");
    }
}

/// What to answer if the work stops here. It is replaced as more becomes known.
#[derive(Clone)]
struct Standby(Arc<Mutex<Fallback>>);

#[derive(Clone)]
enum Fallback {
    Silence,
    /// Block, saying that the guard failed.
    Refusal,
    /// The answer is known, and only its recording is left.
    Settled(Directive),
}

impl Standby {
    fn set(&self, fallback: Fallback) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = fallback;
    }

    fn refuse_if(&self, closed: bool) {
        self.set(if closed { Fallback::Refusal } else { Fallback::Silence });
    }

    fn get(&self) -> Fallback {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Spares the worker thread a heap of its own, which glibc would grow by one system call for each page.
fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "glibc's allocator has no safe interface")]
    // SAFETY: it takes two integers, and is called before any other thread exists.
    unsafe {
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, 1);
    }
}

/// Answers one event. `head` is what has been read of it already.
pub(crate) fn hook<G: Guard>(profile: Profile, mode: AskMode, head: Vec<u8>) {
    let standby = Standby(Arc::new(Mutex::new(Fallback::Silence)));
    standby.refuse_if(G::fails_closed(&Unjudged::Unreadable(&head)));
    panic::set_hook(Box::new(|_| {}));
    share_one_heap();
    let (sender, receiver) = mpsc::channel();
    let (worker_profile, worker_standby) = (profile.clone(), standby.clone());
    let worker = std::thread::Builder::new().stack_size(reading::limits::STACK).spawn(move || {
        let bytes = read_event(head.as_slice().chain(std::io::stdin().lock()));
        let _ = sender.send(answer::<G>(worker_profile, mode, &bytes, &worker_standby));
    });
    let cause = match (worker, receiver.recv_timeout(DEADLINE)) {
        (_, Ok(Ok(directive))) => return directive.iter().for_each(print),
        (_, Ok(Err(error))) => format!("{error:#}"),
        (Err(error), _) => format!("cannot start a thread: {error}"),
        (_, Err(RecvTimeoutError::Timeout)) => format!("no answer within {} seconds", DEADLINE.as_secs()),
        (_, Err(RecvTimeoutError::Disconnected)) => "an internal error (a panic)".to_owned(),
    };
    match standby.get() {
        Fallback::Settled(directive) => print(&directive),
        Fallback::Refusal if pause::until(&profile, G::NAME, Time::now()).is_none() => print(&Directive::Block {
            message: format!(
                "{name} could not check this call, so it did not run: {cause}. Plain reads still work. Tell the owner, \
                 who can run `{name} doctor`.",
                name = G::NAME,
                cause = text::excerpt(&cause, 300),
            ),
        }),
        Fallback::Refusal | Fallback::Silence => {}
    }
    failures::record(&profile, G::NAME, &cause);
}

fn open<G: Guard>(profile: Profile, bytes: &[u8]) -> Result<Hook> {
    let event = Event::parse(bytes)?;
    // One gateway can serve several profiles, and then only the event says which.
    let named = event.profile.as_deref().filter(|name| *name != "default").and_then(|name| profile.sibling(name).ok());
    Ok(Hook::live(G::NAME, named.unwrap_or(profile), event))
}

fn answer<G: Guard>(profile: Profile, mode: AskMode, bytes: &[u8], standby: &Standby) -> Result<Option<Directive>> {
    standby.refuse_if(Event::may_precede_call(bytes) && G::fails_closed(&Unjudged::Unreadable(bytes)));
    let mut hook = open::<G>(profile, bytes)?;
    if !matches!(hook.event.kind, EventKind::BeforeCall(_)) {
        standby.set(Fallback::Silence);
    }
    let recalled = hook.recall_session();
    let mut guard = G::default();
    let directive = match &hook.event.kind {
        EventKind::BeforeCall(tool) => {
            let call = hook.read(tool);
            standby.refuse_if(!call.reading.only_reads() && G::fails_closed(&Unjudged::Call(&call)));
            before_call(&mut guard, &hook, &call, mode, standby, recalled)?
        }
        EventKind::Other => None,
        _ if hook.is_rehearsal => None,
        kind => {
            recalled?;
            if !hook.adopt_record() {
                hook.journal_event()?;
                if let EventKind::AfterCall(tool, result) = kind {
                    requests::settle(&hook, tool, result)?;
                }
            }
            let is_turn = matches!(kind, EventKind::TurnStart(_));
            if is_turn {
                hook.recall_session()?;
            }
            guard.observe(&hook)?.filter(|_| is_turn).map(|context| Directive::Context { context })
        }
    };
    // The process is about to end, and closing stores one by one would only add to its cost.
    std::mem::forget((guard, hook));
    Ok(directive)
}

fn before_call<G: Guard>(
    guard: &mut G,
    hook: &Hook,
    call: &Call,
    mode: AskMode,
    standby: &Standby,
    recalled: Result<()>,
) -> Result<Option<Directive>> {
    let decision = ruling::judge(guard, hook, call)?;
    if hook.is_rehearsal {
        return Ok(doctor::drill_answer(G::NAME, &call.tool));
    }
    // Whatever fails from here on, a call that was to be stopped stays stopped.
    if decision.verdict() > Verdict::Pass && !guard.only_observes() && !hook.is_paused() {
        standby.set(Fallback::Settled(ruling::refusal(&decision)));
    }
    recalled?;
    let (mut ruling, mut directive) = ruling::rule(hook, call, decision, mode, guard.only_observes())?;
    if let Some(directive) = &directive {
        standby.set(Fallback::Settled(directive.clone()));
    }
    let late = guard.commit(hook, call, &ruling)?;
    if late.verdict() == Verdict::Block && !hook.is_paused() {
        let refusal = ruling::refusal(&late);
        standby.set(Fallback::Settled(refusal.clone()));
        (ruling, directive) = (Ruling { decision: late, fate: Fate::Blocked, request: None }, Some(refusal));
    }
    ruling::announce(hook, call, &ruling)?;
    if !ruling.fate.is_stop() {
        crate::session::record_start(hook, call)?;
    }
    Ok(directive)
}

/// Runs `work` on an event from the bridge, turning a panic into an error.
fn for_bridge<G: Guard, T>(profile: Profile, work: impl FnOnce(&mut G, &Hook) -> Result<T>) -> Result<T> {
    panic::set_hook(Box::new(|_| {}));
    let attempt = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut hook = open::<G>(profile, &read_event(std::io::stdin().lock()))?;
        hook.recall_session()?;
        work(&mut G::default(), &hook)
    }));
    attempt.unwrap_or_else(|_| bail!("an internal error (a panic)"))
}

/// Runs a model-facing tool. Whatever happens, the model gets JSON.
pub(crate) fn tool<G: Guard>(profile: Profile, name: &str) {
    let result = for_bridge(profile, |guard: &mut G, hook| match &hook.event.kind {
        EventKind::OwnTool(call) if call.tool == name => guard.tool(hook, call),
        _ => bail!("stdin is not a 'tool' event for {name}"),
    });
    print(&result.unwrap_or_else(|error| {
        let mut reply = json!({ "ok": false, "error": text::excerpt(&format!("{error:#}"), 600) });
        if let Some(hint) = problem::hint_of(&error) {
            reply["hint"] = Value::String(hint);
        }
        reply
    }));
}

/// Answers the bridge about a reply or a result.
pub(crate) fn bridge<G: Guard>(profile: Profile) {
    let extras = for_bridge(profile.clone(), |guard: &mut G, hook| {
        let mut extras = guard.extras(hook)?;
        if matches!(hook.event.kind, EventKind::Reply { .. }) && hook.session.is_attended() {
            extras.footer.extend(requests::take_unshown(hook)?);
        }
        Ok(extras)
    });
    print(&extras.unwrap_or_else(|error| {
        failures::record(&profile, G::NAME, &format!("{error:#}"));
        Extras::default()
    }));
}
