//! `playbook`.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use guards::base::text::one_line;
use guards::cli::{Invocation, Table};
use serde_json::{Value, json};

use super::confirmed;
use crate::core::Core;
use crate::playbooks::{self, Playbook};

#[derive(Args)]
pub struct PlaybookArgs {
    #[command(subcommand)]
    command: Option<PlaybookCommand>,
}

#[derive(Subcommand)]
enum PlaybookCommand {
    /// List the playbooks
    List,
    /// Show a playbook's procedure, anti-patterns and evidence
    Show {
        /// The playbook's id, or its skill's name
        id: String,
    },
    /// Make a playbook from a session's calls
    Distill {
        /// The session's id
        session: String,
    },
    /// Take a playbook's skill out of use, and block the cron jobs bound to it
    Quarantine(Change),
    /// Release a playbook from quarantine
    Unquarantine(Change),
}

#[derive(Args)]
struct Change {
    /// The playbook's id, or its skill's name
    id: String,
    /// Say why, for the timeline
    #[arg(long)]
    reason: Option<String>,
    /// Go ahead
    #[arg(long)]
    yes: bool,
}

fn as_json(playbook: &Playbook) -> Value {
    let mut value = json!(playbook);
    value["state"] = json!(playbook.state());
    value
}

pub(super) fn list(core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let playbooks = playbooks::list(core)?;
    let row = |playbook: &Playbook| {
        let (steps, confidence) =
            (playbook.body.procedure.len().to_string(), format!("{:.2}", playbook.body.confidence));
        let skill = playbook.skill.clone().unwrap_or_default();
        [playbook.id.clone(), playbook.state().to_string(), skill, steps, confidence, playbook.session.clone()]
    };
    invocation.show(&playbooks.iter().map(as_json).collect::<Value>(), || match playbooks.is_empty() {
        true => format!("No playbooks. `{}` previews one.", invocation.spell("forge SESSION")),
        false => Table::of(["id", "state", "skill", "steps", "confidence", "session"], playbooks.iter().map(row)),
    })
}

pub fn run(args: PlaybookArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let change = |change: Change, verb: &str, quarantined: bool| {
        confirmed(change.yes, &format!("{verb} the playbook {}", playbooks::get(core, &change.id)?.id))?;
        let playbook = playbooks::set_quarantine(core, &change.id, quarantined, change.reason.as_deref())?;
        invocation.show(&as_json(&playbook), || format!("The playbook {} is now {}.", playbook.id, playbook.state()))
    };
    let playbook = match args.command.unwrap_or(PlaybookCommand::List) {
        PlaybookCommand::List => return list(core, invocation),
        PlaybookCommand::Quarantine(args) => return change(args, "quarantine", true),
        PlaybookCommand::Unquarantine(args) => return change(args, "release", false),
        PlaybookCommand::Show { id } => playbooks::get(core, &id)?,
        PlaybookCommand::Distill { session } => playbooks::keep(core, &session)?,
    };
    invocation.show(&as_json(&playbook), || playbook.describe().iter().map(|line| one_line(line) + "\n").collect())
}
