//! Hermes' events, and the calls in them.

#![no_main]

use guards::hook::EventKind;
use guards::host::hermes::wire;
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wire::may_precede_call(bytes);
    let sieved = wire::parse(&wire::read_event(bytes));
    if let Ok(whole) = wire::parse(bytes) {
        assert_eq!(format!("{:?}", sieved.as_ref().ok()), format!("{:?}", Some(whole)));
    }
    let Ok(event) = sieved else { return };
    if let EventKind::BeforeCall(call) | EventKind::AfterCall(call, _) = &event.kind {
        call.summary();
        call.fingerprint();
        judge(call);
    }
});
