//! The subcommands, a file for each.

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use guards::cli::Invocation;
use guards::problem::problem;

use crate::continuity;
use crate::core::Core;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Continuity(continuity::Command),
}

pub fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    let core = Core::open(&invocation.profile)?;
    match command {
        None => Ok(ExitCode::SUCCESS),
        Some(Command::Continuity(command)) => continuity::run(command, &core, invocation),
    }
}

/// Refuses a change that the owner has not confirmed. `change` follows "this would".
pub fn confirmed(yes: bool, change: &str) -> Result<()> {
    if yes {
        Ok(())
    } else {
        Err(problem(format!("this would {change}"), "Nothing was changed. Add --yes to go ahead."))
    }
}
