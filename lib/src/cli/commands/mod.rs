//! The subcommands that every binary has.

mod allow;
mod digest;
mod doctor;
mod manual;
mod pause;
mod requests;
mod restore;
mod selection;
mod setup;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use serde_json::{Value, json};

pub use self::digest::morning as morning_digest;
pub use self::requests::describe as describe_request;
use super::{Cli, Invocation, output, slash};
use crate::base::clock::{self, Time};
use crate::hook::{self, Description, Lineup, SlashCommand};
use crate::host::hermes::Profile;
use crate::model::AskMode;
use crate::undo::Shelf;

#[derive(Subcommand)]
pub(super) enum Shared {
    /// List the calls that wait for your answer, from all guards and profiles
    Requests,
    /// Say yes to waiting calls and resume their work, or allow a kind of act ahead
    Allow(allow::AllowArgs),
    /// Say no to waiting calls
    Deny(requests::DenyArgs),
    /// List the grants and allowances in force
    Grants,
    /// Take back a grant or an allowance
    Withdraw(requests::WithdrawArgs),
    /// Record, and stop nothing, for a while
    Pause(pause::PauseArgs),
    /// Show what all guards did, and what waits for you; print nothing if nothing happened
    Digest(digest::DigestArgs),
    /// Install into a Hermes profile, or remove from it
    Setup(setup::SetupArgs),
    /// Check that the guarding is really in force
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
    /// Run one of the model's tools on an event from stdin
    Tool {
        /// The tool's name
        name: String,
    },
    /// Give this guard's warnings to another's digest
    #[command(hide = true)]
    Alarms {
        #[arg(value_parser = clock::parse_since)]
        since: Time,
    },
}

impl Shared {
    pub(super) fn run(self, cli: &Cli, invocation: &Invocation) -> Result<ExitCode> {
        let profile = &invocation.profile;
        match self {
            Self::Requests => return requests::list(invocation),
            Self::Allow(args) => return allow::run(&args, invocation),
            Self::Deny(args) => return requests::deny(&args, invocation),
            Self::Grants => return requests::grants(invocation),
            Self::Withdraw(args) => return requests::withdraw(&args, invocation),
            Self::Pause(args) => return pause::run(&args, invocation),
            Self::Digest(args) => return digest::run(&args, invocation),
            Self::Setup(args) => return setup::run(&args, invocation),
            Self::Doctor(args) => return doctor::run(&args, invocation),
            Self::Restore => return restore::run(invocation),
            Self::Slash => return slash::run(cli),
            Self::Man(args) => manual::man(cli, &args)?,
            Self::Completions { shell } => manual::completions(cli, shell)?,
            Self::Hook { ask } => hook::run::hook(cli.lineup, profile.clone(), ask, Vec::new()),
            Self::Tool { name } => hook::bridge::tool(cli.lineup, profile, &name),
            Self::Alarms { since } => output::say(&serde_json::to_string(&digest::alarms(cli.lineup, profile, since))?),
            Self::Bridge => hook::bridge::extras(cli.lineup, profile),
            Self::Describe => output::say(&describe(cli.lineup, profile).to_string()),
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(lineup: Lineup, profile: &Profile) -> Value {
    let program = lineup.program();
    let description = match lineup {
        Lineup::Alone(member) => (member.describe)(),
        Lineup::Shared(_) => {
            let (name, description) = (program.short_name(), "See what the guards hold, and answer requests");
            Description { commands: vec![SlashCommand { name, description, prefix: &[] }], ..Description::default() }
        }
    };
    let mut described = json!(description);
    described["hermes_command"] = json!(program.hermes_command());
    if let Lineup::Alone(member) = lineup {
        described["useless_now"] = json!((member.useless_tools)(profile));
    } else {
        // It wants to see every result while one of these folders of the profile holds anything.
        described["results_while"] = json!(Shelf::news_folders(&Profile::at("").guards_dir()));
    }
    described
}
