//! `continuum`: nine systems on one Event Spine. This crate is internal and has no stable interface.

pub mod commands;
pub mod continuity;
pub mod core;
mod hook;
pub mod settings;
pub mod spine;
pub mod status;
pub mod tools;

use std::process::ExitCode;

pub fn main() -> ExitCode {
    guards::cli::main::<hook::Continuum>()
}
