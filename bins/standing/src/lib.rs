//! `standing`: earned trust for Hermes profiles, and "done" only with proof.
//!
//! This crate is internal and has no stable interface.

mod backing;
mod card_lines;
mod checks;
mod claims;
mod classify;
mod commands;
mod completion;
mod digest;
mod errand;
mod evidence;
mod gate;
mod governing;
mod guidance;
mod hook;
mod ledger;
mod level;
mod particulars;
mod proof;
mod proving;
mod read_only;
mod settings;
mod tickets;
mod topic;
mod work;
mod worker;
mod workspace;

use std::process::ExitCode;

/// Reads a text as a summary and as a card, for `tests/fuzz`.
#[cfg(fuzzing)]
pub fn fuzz(text: &str) {
    claims::fuzz(text);
    let (title, body) = text.split_once('\n').unwrap_or((text, ""));
    errand::Errand::of(title, body);
}

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<hook::Standing>();

pub fn main() -> ExitCode {
    guards::cli::main::<hook::Standing>()
}
