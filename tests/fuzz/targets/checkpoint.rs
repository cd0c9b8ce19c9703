//! continuum's checkpoint files.

#![no_main]

use continuum::continuity::checkpoint::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::parse(bytes);
});
