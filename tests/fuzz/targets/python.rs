//! Python code.

#![no_main]

use guards::hook::ToolCall;
use hermes_guards_fuzz::judge;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    judge(&ToolCall::new("execute_code", json!({ "code": text })));
});
