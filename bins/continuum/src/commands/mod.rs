//! The subcommands, a file for each.

mod attack_lab;
mod charter;
mod checkpoint;
mod config;
mod evidence;
mod execution;
mod forge;
mod lease;
mod memory;
mod playbook;
mod preview;
mod reality;
mod replay;
mod resume;
mod retention;
mod rules;
mod status;
mod timeline;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::cli::{Invocation, Table};

use crate::console;
use crate::core::Core;

#[derive(Subcommand)]
pub enum Command {
    /// Show the nine systems and their counts
    Status,
    /// Show the status, the latest stops and what waits for you
    Overview,
    /// List the settings, and where each value comes from
    Config,
    /// List what happened
    Timeline(timeline::TimelineArgs),
    /// Show what the rules would have stopped in Hermes' history
    Replay(replay::ReplayArgs),
    /// List Tripwire's rules, or set one to block, ask or off
    Rules(rules::RulesArgs),
    /// Show or choose whether calls are stopped, or only recorded
    Mode(rules::ModeArgs),
    /// Show what a call would touch, without running it
    #[command(subcommand)]
    Preview(preview::PreviewCommand),
    /// List repeated failures, or reset a circuit
    Execution(execution::ExecutionArgs),
    /// Put made-up attacks through the real pipeline; exit 1 if one gets by
    AttackLab(attack_lab::AttackLabArgs),
    /// Review what is remembered
    Memory {
        #[command(subcommand)]
        command: Option<memory::Command>,
    },
    /// Consolidate the statements captured since the last dream
    Dream,
    /// Search memory, confirmed facts first
    Recall(memory::RecallArgs),
    /// Fingerprint a workspace, and see what has changed since
    Reality {
        #[command(subcommand)]
        command: Option<reality::Command>,
    },
    /// Keep receipts of what was checked, and protect finished work
    Evidence {
        #[command(subcommand)]
        command: Option<evidence::EvidenceCommand>,
    },
    /// Show, amend and complete the goals that you set
    Charter {
        #[command(subcommand)]
        command: Option<charter::Command>,
    },
    /// Carry state to another profile or machine in an encrypted file
    Checkpoint {
        #[command(subcommand)]
        command: Option<checkpoint::Command>,
    },
    /// Show or dismiss the brief that an import left for the next session
    Resume {
        #[command(subcommand)]
        command: Option<resume::Command>,
    },
    /// List, distil or quarantine playbooks
    Playbook(playbook::PlaybookArgs),
    /// Turn a session into a skill with a lease
    Forge(Box<forge::ForgeArgs>),
    /// List, issue, renew or revoke the leases that bound cron jobs
    Lease(Box<lease::LeaseArgs>),
    /// Watch and steer everything in a terminal
    Console,
    /// Remove old events and episodes now
    Retention(retention::RetentionArgs),
}

pub(crate) fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    guards::reading::limits::on_deep_stack(|| dispatch(command, invocation))?
}

fn dispatch(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    let core = &Core::open(&invocation.profile)?;
    match command.unwrap_or(Command::Overview) {
        Command::Status => status::status(core, invocation),
        Command::Overview => status::overview(core, invocation),
        Command::Config => config::run(invocation),
        Command::Timeline(args) => timeline::run(args, core, invocation),
        Command::Replay(args) => replay::run(args, core, invocation),
        Command::Rules(args) => rules::run(args, core, invocation),
        Command::Mode(args) => rules::mode(&args, core, invocation),
        Command::Preview(command) => preview::run(command, core, invocation),
        Command::Execution(args) => execution::run(args, core, invocation),
        Command::AttackLab(args) => attack_lab::run(&args, core, invocation),
        Command::Memory { command } => memory::run(command, core, invocation),
        Command::Dream => memory::dream(core, invocation),
        Command::Recall(args) => memory::recall(&args, core, invocation),
        Command::Reality { command } => reality::run(command, core, invocation),
        Command::Evidence { command } => evidence::run(command, core, invocation),
        Command::Charter { command } => charter::run(command, core, invocation),
        Command::Checkpoint { command } => checkpoint::run(command, core, invocation),
        Command::Resume { command } => resume::run(command, core, invocation),
        Command::Playbook(args) => playbook::run(args, core, invocation),
        Command::Forge(args) => forge::run(&args, core, invocation),
        Command::Lease(args) => lease::run(*args, core, invocation),
        Command::Console => console::run(invocation),
        Command::Retention(args) => retention::run(&args, core, invocation),
    }
}

/// Refuses a change that the owner has not confirmed. `change` follows "this would".
fn confirmed(yes: bool, change: &str) -> Result<()> {
    if yes {
        Ok(())
    } else {
        Err(problem(format!("this would {change}"), "Nothing was changed. Add --yes to go ahead."))
    }
}

/// Named values, one to a line.
fn fields(fields: &[(&str, String)]) -> String {
    fields.iter().map(|(name, value)| format!("  {name:<15} {}", one_line(value))).collect::<Vec<_>>().join("\n")
}

/// A table, or these words if it would have no rows.
fn table_or<const N: usize>(empty: &str, headers: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() { empty.to_owned() } else { Table::of(headers, rows) }
}
