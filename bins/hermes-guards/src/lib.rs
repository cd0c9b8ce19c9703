//! `hermes-guards`: all five guards in one process, and one command line for what concerns them all.
//!
//! It has no policy of its own. This crate is internal and has no stable interface.

mod alerts;
mod changes;
mod check;
mod replay;
mod selection;
mod status;
mod undo;
mod why;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};
use guards::cli::imagined_call::ImaginedCall;
use guards::cli::{Cli, Invocation};
use guards::hook::{Lineup, Member};

/// In the order of deciding. `promise` is first, so that the owner's own rules hold even if a later guard hangs.
static GUARDS: [Member; 5] = [
    hermes_guards_promise::GUARD,
    hermes_guards_standing::GUARD,
    hermes_guards_witness::GUARD,
    hermes_guards_continuum::GUARD,
    hermes_guards_safehouse::GUARD,
];

#[derive(Subcommand)]
enum Command {
    /// Show whether each guard is in force, what it holds, and what waits for you
    Status,
    /// Show what a call would do, and what the guards would answer; nothing is run
    Check(ImaginedCall),
    /// Explain the latest stop, or a request
    Why(why::Args),
    /// Say what would have been asked in Hermes' history, and propose allowances that would have spared it
    Replay(replay::Args),
    /// List what the agent changed, and what is kept of it
    Changes(changes::Args),
    /// Take changes to files back; with no selection, the latest
    Undo(undo::Args),
    /// Print the alerts that are due, for the job that `setup --notify` makes
    #[command(hide = true)]
    Notify,
}

pub fn main() -> ExitCode {
    let cli = Cli {
        lineup: Lineup::Shared(&GUARDS),
        about: "Set up, check and answer all the guards of a Hermes Agent",
        examples: "hermes-guards setup
            hermes-guards status
            hermes-guards check -- 'cd ~ && rm -rf Photos'
            hermes-guards changes --since 8h
            hermes-guards undo U12
            hermes-guards why
            hermes-guards allow Q7
            hermes-guards pause 1h",
        add_own_commands: Command::augment_subcommands,
        run_own: run,
    };
    cli.main()
}

fn run(matches: &ArgMatches, invocation: &Invocation) -> Result<ExitCode> {
    match matches.subcommand().map(|_| Command::from_arg_matches(matches)).transpose()? {
        None => status::run(status::Length::Short, invocation),
        Some(Command::Status) => status::run(status::Length::Whole, invocation),
        Some(Command::Notify) => alerts::run(invocation),
        Some(Command::Check(call)) => check::run(&call, invocation),
        Some(Command::Why(args)) => why::run(&args, invocation),
        Some(Command::Replay(args)) => replay::run(&args, invocation),
        Some(Command::Changes(args)) => changes::run(&args, invocation),
        Some(Command::Undo(args)) => undo::run(&args, invocation),
    }
}
