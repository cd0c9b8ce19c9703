//! PowerShell and cmd.

#![no_main]

use guards::host::hermes::tools;
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let quoted = text.replace('\'', r"'\''");
    for interpreter in ["pwsh -Command", "cmd /c"] {
        judge(&tools::shell(&format!("{interpreter} '{quoted}'")));
    }
});
