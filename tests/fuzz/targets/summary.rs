//! The claims in a worker's summary or metadata, and what a card asks for.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    standing::fuzz(text);
});
