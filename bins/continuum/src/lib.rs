//! `continuum`: nine systems on one Event Spine. This crate is internal and has no stable interface.

pub mod commands;
mod console;
pub mod continuity;
pub mod core;
mod forge;
mod guard;
mod health;
mod hook;
mod lab;
mod lease;
mod loops;
mod marks;
mod pipeline;
mod playbooks;
mod policy;
mod preview;
mod recording;
mod rehearsal;
mod replay;
mod scene;
mod scope;
pub mod settings;
pub mod spine;
pub mod status;
pub mod tools;
mod trace;

use std::process::ExitCode;

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<guard::Continuum>();

pub fn main() -> ExitCode {
    guards::cli::main::<guard::Continuum>()
}
