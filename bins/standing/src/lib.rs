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
mod evidence;
mod gate;
mod governing;
mod guidance;
mod hook;
mod ledger;
mod level;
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

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<hook::Standing>();

pub fn main() -> ExitCode {
    guards::cli::main::<hook::Standing>()
}
