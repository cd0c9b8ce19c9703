//! Hermes' events, and the calls in them.

#![no_main]

use guards::hook::{Event, EventKind};
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Event::may_precede_call(bytes);
    let Ok(event) = Event::parse(bytes) else { return };
    if let EventKind::BeforeCall(call) | EventKind::AfterCall(call, _) = &event.kind {
        call.summary();
        call.fingerprint();
        judge(call);
    }
});
