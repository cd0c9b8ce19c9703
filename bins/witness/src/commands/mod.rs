//! The subcommands, one file each.

mod demo;
mod diff;
mod grade;
mod mode;
mod release;
mod report;
mod revert;
mod scan;
mod show;
mod trust;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::Invocation;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the graded skills, the worst first
    Report,
    /// Show a skill's grade, with its evidence and history
    Show(SkillArg),
    /// Show the agent's latest change to a skill, or what is in quarantine
    Diff(SkillArg),
    /// Undo the agent's latest change to a skill, and keep it in quarantine
    Revert(MoveArgs),
    /// Bring a skill, or an edit of it, back from quarantine
    Release(MoveArgs),
    /// Vouch for a skill as it is now, so that it loads without a caution
    Trust(SkillArg),
    /// Show or choose whether skills that grade D are quarantined
    Mode(mode::ModeArgs),
    /// Check the ledger's chain of hashes, and print its head
    Verify(verify::VerifyArgs),
    /// Grade skill folders, for CI; needs no profile
    Grade(grade::GradeArgs),
    /// Grade the skills you already have from Hermes' history, moving nothing
    Scan(scan::ScanArgs),
    /// Grade a few made-up sessions, touching nothing
    Demo,
}

#[derive(clap::Args)]
pub struct SkillArg {
    /// The skill's name
    skill: String,
}

#[derive(clap::Args)]
pub struct MoveArgs {
    /// The skill's name
    skill: String,
    /// Go ahead although the skill has changed since; what is replaced is kept
    #[arg(long)]
    force: bool,
}

pub fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    // Skills and sessions are read for their commands, and the reader needs a deep stack.
    guards::reading::limits::on_deep_stack(|| dispatch(command.unwrap_or(Command::Report), invocation))?
}

fn dispatch(command: Command, invocation: &Invocation) -> Result<ExitCode> {
    match command {
        Command::Report => report::run(invocation),
        Command::Show(args) => show::run(&args.skill, invocation),
        Command::Diff(args) => diff::run(&args.skill, invocation),
        Command::Revert(args) => revert::run(&args, invocation),
        Command::Release(args) => release::run(&args, invocation),
        Command::Trust(args) => trust::run(&args.skill, invocation),
        Command::Mode(args) => mode::run(&args, invocation),
        Command::Verify(args) => verify::run(&args, invocation),
        Command::Grade(args) => grade::run(&args, invocation),
        Command::Scan(args) => scan::run(&args, invocation),
        Command::Demo => demo::run(invocation),
    }
}
