//! A skill's text: its front matter, Markdown, prose and commands.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    witness::fuzz(text);
});
