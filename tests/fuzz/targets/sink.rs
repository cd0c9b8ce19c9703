//! What a plugin sends to safehouse's sink.

#![no_main]

use safehouse::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::hear(bytes);
});
