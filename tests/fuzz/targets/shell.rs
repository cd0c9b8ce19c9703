//! Terminal commands.

#![no_main]

use guards::hook::ToolCall;
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|text: &str| {
    judge(&ToolCall::terminal(text));
});
