//! Patches, for Hermes' tool and for the programs that apply them.

#![no_main]

use guards::host::hermes::tools;
use hermes_guards_fuzz::judge;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let call = tools::call("patch", json!({ "mode": "patch", "patch": text }));
    call.summary();
    judge(&call);
    for program in ["patch -p1", "git apply"] {
        judge(&tools::shell(&format!("{program} <<'END_OF_PATCH'\n{text}\nEND_OF_PATCH")));
    }
});
