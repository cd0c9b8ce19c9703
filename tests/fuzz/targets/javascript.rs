//! JavaScript and TypeScript.

#![no_main]

use guards::host::hermes::tools;
use hermes_guards_fuzz::judge;

libfuzzer_sys::fuzz_target!(|text: &str| {
    judge(&tools::shell(&format!("node -e '{}' drop -n a.txt", text.replace('\'', r"'\''"))));
});
