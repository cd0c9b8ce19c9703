//! Python code.

#![no_main]

use guards::host::hermes::tools;
use hermes_guards_fuzz::judge;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    judge(&tools::call("execute_code", json!({ "code": text })));
});
