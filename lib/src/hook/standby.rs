//! What to answer if the work stops here: after an error, a panic, a hang, an abort or a stack overflow.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use super::{failures, message, pause};
use crate::base::clock::Time;
use crate::host::hermes::Profile;
use crate::journal::{Session, gaps};
use crate::model::{Directive, GuardName, Objection};

/// It is replaced as more becomes known.
pub struct Fallback {
    pub profile: Profile,
    /// The guard that a failure is put down to.
    pub at_work: GuardName,
    /// The guards that block this call unless they get to judge it.
    pub failing_closed: Vec<GuardName>,
    /// The call is to be stopped, and only the recording of that is left.
    pub settled: Option<Directive>,
    /// The session of a call that ran, until the journal has it.
    pub unrecorded: Option<Session>,
}

#[derive(Clone)]
pub struct Standby(Arc<Mutex<Fallback>>);

impl Standby {
    pub fn new(profile: Profile, at_work: GuardName) -> Self {
        let fallback = Fallback { profile, at_work, failing_closed: Vec::new(), settled: None, unrecorded: None };
        Self(Arc::new(Mutex::new(fallback)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Fallback> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The answer, now that the work has stopped for this cause.
    pub fn answer(&self, cause: &str) -> Option<Directive> {
        let fallback = self.lock();
        fallback.settled.clone().or_else(|| {
            let is_active = |guard: &&GuardName| pause::until(&fallback.profile, **guard, Time::now()).is_none();
            let guard = *fallback.failing_closed.iter().find(is_active)?;
            Some(message::refusal(&[Objection { guard, reason: message::failure(guard, cause) }]))
        })
    }

    /// Leaves word of the failure for the owner, and for the session's next call.
    pub fn record(&self, cause: &str) {
        let fallback = self.lock();
        failures::record(&fallback.profile, fallback.at_work, cause);
        if let Some(session) = &fallback.unrecorded {
            gaps::leave(&fallback.profile.journal_path(), session);
        }
    }
}

const CRASHES: [Signal; 4] = [Signal::SIGABRT, Signal::SIGSEGV, Signal::SIGBUS, Signal::SIGILL];

static HAS_CRASHED: AtomicBool = AtomicBool::new(false);

/// Holds the crashed thread while the main one answers and exits. If it has not by then, the crash takes its course.
extern "C" fn hold_crashed_thread(_: nix::libc::c_int) {
    HAS_CRASHED.store(true, Ordering::SeqCst);
    std::thread::sleep(Duration::from_secs(5));
}

/// Lets the calling thread outlive a crash of the worker that it has started.
pub fn outlive_crashes() {
    let flags = SaFlags::SA_ONSTACK | SaFlags::SA_RESETHAND;
    let action = SigAction::new(SigHandler::Handler(hold_crashed_thread), flags, SigSet::empty());
    for signal in CRASHES {
        #[allow(unsafe_code, reason = "no safe interface installs a handler that does not return at once")]
        // SAFETY: the handler only stores to an atomic and sleeps, and both may be done in a signal handler.
        let _ = unsafe { sigaction(signal, &action) };
    }
    let _ = SigSet::from_iter(CRASHES).thread_block();
}

pub fn has_crashed() -> bool {
    HAS_CRASHED.load(Ordering::SeqCst)
}
