//! PowerShell and cmd.

#![no_main]

use guards::hook::ToolCall;
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let quoted = text.replace('\'', r"'\''");
    for interpreter in ["pwsh -Command", "cmd /c"] {
        judge(&ToolCall::terminal(&format!("{interpreter} '{quoted}'")));
    }
});
