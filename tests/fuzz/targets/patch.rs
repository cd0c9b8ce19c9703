//! Patches, for Hermes' tool and for the programs that apply them.

#![no_main]

use guards::hook::ToolCall;
use hermes_guards_fuzz::judge;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let call = ToolCall::new("patch", json!({ "mode": "patch", "patch": text }));
    call.summary();
    judge(&call);
    for program in ["patch -p1", "git apply"] {
        judge(&ToolCall::terminal(&format!("{program} <<'END_OF_PATCH'\n{text}\nEND_OF_PATCH")));
    }
});
