//! The subcommands that every guard has.

mod digest;
mod doctor;
mod manual;
mod pause;
mod requests;
mod restore;
mod setup;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

pub use self::requests::describe as describe_request;
use super::{Invocation, output, slash};
use crate::clock::{self, Time};
use crate::guard::Guard;
use crate::hook::{self, AskMode};

#[derive(Subcommand)]
pub(super) enum Shared {
    /// List the calls that wait for your answer, from all guards and profiles
    Requests,
    /// Let a waiting call run when the agent tries it again
    Allow(requests::AllowArgs),
    /// Refuse a waiting call
    Deny(requests::DenyArgs),
    /// List the grants in force
    Grants,
    /// Take back a grant
    Withdraw(requests::WithdrawArgs),
    /// Record, and stop nothing, for a while
    Pause(pause::PauseArgs),
    /// Show what all guards did, and what waits for you; print nothing if nothing happened
    Digest(digest::DigestArgs),
    /// Install into a Hermes profile, or remove from it
    Setup(setup::SetupArgs),
    /// Check that this guard is really in force
    Doctor(doctor::DoctorArgs),
    /// Replace a damaged store with its backup
    Restore,
    /// Answer one Hermes event from stdin; always exits 0
    Hook {
        /// How to ask: by a block that names the request, by Hermes' prompt where a person will see it, or always by
        /// Hermes' approval gate
        #[arg(long, value_enum, default_value_t)]
        ask: AskMode,
    },
    /// Run one of the model's tools on an event from stdin
    Tool {
        /// The tool's name
        name: String,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man(manual::ManArgs),
    /// Tell the bridge what to register
    #[command(hide = true)]
    Describe,
    /// Answer the bridge about a reply or a result
    #[command(hide = true)]
    Bridge,
    /// Run a slash command for the bridge
    #[command(hide = true)]
    Slash,
    /// Give this guard's warnings to another's digest
    #[command(hide = true)]
    Alarms {
        #[arg(value_parser = clock::parse_since)]
        since: Time,
    },
}

impl Shared {
    pub(super) fn run<G: Guard>(self, invocation: &Invocation) -> Result<ExitCode> {
        let profile = invocation.profile.clone();
        match self {
            Self::Requests => return requests::list(invocation),
            Self::Allow(args) => return requests::allow(&args, invocation),
            Self::Deny(args) => return requests::deny(&args, invocation),
            Self::Grants => return requests::grants(invocation),
            Self::Withdraw(args) => return requests::withdraw(&args, invocation),
            Self::Pause(args) => return pause::run(&args, invocation),
            Self::Digest(args) => return digest::run::<G>(&args, invocation),
            Self::Setup(args) => return setup::run(&args, invocation),
            Self::Doctor(args) => return doctor::run::<G>(&args, invocation),
            Self::Restore => return restore::run::<G>(invocation),
            Self::Slash => return slash::run::<G>(),
            Self::Man(args) => manual::man::<G>(&args)?,
            Self::Completions { shell } => manual::completions::<G>(shell)?,
            Self::Hook { ask } => hook::run::hook::<G>(profile, ask, Vec::new()),
            Self::Tool { name } => hook::run::tool::<G>(profile, &name),
            Self::Bridge => hook::run::bridge::<G>(profile),
            Self::Describe => output::say(&serde_json::to_string(&G::describe())?),
            Self::Alarms { since } => output::say(&serde_json::to_string(&digest::own_alarms::<G>(&profile, since))?),
        }
        Ok(ExitCode::SUCCESS)
    }
}
