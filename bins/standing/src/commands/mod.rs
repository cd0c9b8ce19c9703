//! This guard's own subcommands.

mod import;
mod list;
mod log;
mod proof;
mod set;
mod why;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use guards::cli::Invocation;

use crate::settings::Settings;

#[derive(Subcommand)]
pub enum Command {
    /// Show each profile's level, passes, failures and last event
    List,
    /// Show a profile's latest events
    Log(log::LogArgs),
    /// Change a profile's level
    Set(set::SetArgs),
    /// Show a command's categories and the level that it needs, without running it
    Why(why::WhyArgs),
    /// Run a check and record the result; exit 1 unless it passes
    Proof(proof::ProofArgs),
    /// Take over a ledger of the hermes-standing Python plugin
    Import(import::ImportArgs),
}

pub fn run(command: Command, invocation: &Invocation) -> Result<ExitCode> {
    let settings = Settings::load(&invocation.profile)?;
    match command {
        Command::List => list::run(&settings, invocation),
        Command::Log(args) => log::run(&args, &settings, invocation),
        Command::Set(args) => set::run(&args, &settings, invocation),
        Command::Why(args) => guards::reading::limits::on_deep_stack(|| why::run(&args, &settings, invocation))?,
        Command::Proof(args) => proof::run(&args, &settings, invocation),
        Command::Import(args) => import::run(&args, &settings, invocation),
    }
}

/// A word for the owner who names a profile that does not go by this ledger.
fn elsewhere(name: &str, settings: &Settings, invocation: &Invocation) -> Option<String> {
    let shown = guards::base::text::one_line(name);
    let Ok(profile) = invocation.profile.sibling(name) else {
        return Some(format!("There is no profile named '{shown}' in this Hermes home."));
    };
    Settings::load(&profile).is_ok_and(|theirs| theirs.ledger_path != settings.ledger_path).then(|| {
        format!("The profile {shown} goes by another ledger. Add `-p {shown}` to reach it, or give both one `db_path`.")
    })
}
