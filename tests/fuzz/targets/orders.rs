//! What an owner's turn orders, alone and as a go-ahead for the turn before it.

#![no_main]

use guards::rules::instructions::{Instructions, own_words};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (before, turn) = text.split_once('\0').unwrap_or(("", text));
    let (before, turn) = (own_words(before), own_words(turn));
    for instructions in [Instructions::of(&turn, &before), Instructions::of("yes, send it", &turn)] {
        instructions.count_messages();
        instructions.mention("sam");
    }
});
