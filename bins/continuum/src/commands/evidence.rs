//! `evidence`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use guards::cli::output::show_path;

use super::{confirmed, table_or};
use crate::continuity::evidence::{self, EvidenceReceipt, Kind, Status, observe, protection};
use crate::continuity::locate;
use crate::core::Core;

const LIST_LIMIT: u32 = 100;

#[derive(clap::Subcommand)]
pub enum EvidenceCommand {
    /// List receipts, after checking that the current ones still hold
    List {
        /// Show only receipts with this status
        #[arg(long)]
        status: Option<Status>,
        /// Show at most this many
        #[arg(long, default_value_t = LIST_LIMIT)]
        limit: u32,
    },
    /// Record a file's SHA-256
    RecordFile {
        /// The file
        path: String,
        #[command(flatten)]
        support: Support,
    },
    /// Run tests, and record them if at least one passes and none fails
    RecordTest(Run),
    /// Run a command, and record it if it succeeds
    RecordCommand(Run),
    /// Record a check that Continuum did not see
    RecordCustom {
        /// What was checked, and how
        claim: String,
        #[command(flatten)]
        support: Support,
    },
    /// Vouch for a receipt that still holds
    Confirm {
        /// The receipt's id
        id: String,
        #[command(flatten)]
        support: Support,
        /// Go ahead
        #[arg(long, short)]
        yes: bool,
    },
    /// Reject a receipt, so that it counts for nothing
    Reject {
        /// The receipt's id
        id: String,
        /// Go ahead
        #[arg(long, short)]
        yes: bool,
    },
    /// Make every call that could change a file or folder ask first
    Protect(Guarded),
    /// Lift a protection
    Release(Guarded),
    /// List the protected paths
    Protected,
    /// File a claim that some work is wrong, as a candidate memory
    Accuse {
        /// What is said to be wrong
        claim: String,
        /// The receipt that it disputes
        #[arg(long, value_name = "ID")]
        receipt: Option<String>,
    },
    /// List attempts on protected work, and accusations
    Challenges,
}

#[derive(clap::Args)]
pub struct Support {
    /// The memory that it supports, which is marked when the receipt goes stale
    #[arg(long, value_name = "ID")]
    fact: Option<String>,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    support: Support,
    /// The program and its arguments, after --
    #[arg(required = true, last = true)]
    command: Vec<String>,
}

#[derive(clap::Args)]
pub struct Guarded {
    /// A path, or the id of a file's receipt (to protect) or of a protection (to release)
    target: String,
    /// Why, for the record
    #[arg(long)]
    reason: Option<String>,
    /// Go ahead
    #[arg(long, short)]
    yes: bool,
}

pub fn run(command: Option<EvidenceCommand>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let (directory, by) = (std::env::current_dir()?, invocation.caller.label());
    let show = |done: &str, receipt: EvidenceReceipt| {
        let line = format!("{done} {}: {} ({}).", receipt.id, receipt.shown_subject(), receipt.observed);
        invocation.show(&receipt, || text::one_line(&line).into_owned())
    };
    let record =
        |receipt, support: Support| show("Recorded", evidence::record(core, receipt, support.fact.as_deref(), "")?);
    match command.unwrap_or(EvidenceCommand::List { status: None, limit: LIST_LIMIT }) {
        EvidenceCommand::List { status, limit } => list(core, invocation, status, limit),
        EvidenceCommand::RecordFile { path, support } => {
            record(observe::file(core, &locate(&path, &directory))?, support)
        }
        EvidenceCommand::RecordTest(run) => {
            record(observe::run(core, Kind::Test, &run.command, &directory)?, run.support)
        }
        EvidenceCommand::RecordCommand(run) => {
            record(observe::run(core, Kind::Command, &run.command, &directory)?, run.support)
        }
        EvidenceCommand::RecordCustom { claim, support } => record(observe::custom(core, &claim, &directory)?, support),
        EvidenceCommand::Confirm { id, support, yes } => {
            confirmed(yes, &format!("confirm {id} in your name"))?;
            show("Confirmed", evidence::confirm(core, &id, support.fact.as_deref(), &by)?)
        }
        EvidenceCommand::Reject { id, yes } => {
            confirmed(yes, &format!("reject {id}"))?;
            show("Rejected", evidence::reject(core, &id, &by)?)
        }
        EvidenceCommand::Protect(Guarded { target, reason, yes }) => {
            confirmed(yes, &format!("make every change to {target} ask first"))?;
            let made = protection::protect(core, &target, &directory, &reason.unwrap_or_default(), &by)?;
            invocation.show(&made, || format!("Protected {} as {}.", show_path(Path::new(&made.path)), made.id))
        }
        EvidenceCommand::Release(Guarded { target, reason, yes }) => {
            confirmed(yes, &format!("lift the protection {target}"))?;
            let lifted = protection::release(core, &target, &directory, &reason.unwrap_or_default(), &by)?;
            invocation.show(&lifted, || format!("Released {}.", show_path(Path::new(&lifted.path))))
        }
        EvidenceCommand::Protected => {
            let protections = protection::active(core.store()?)?;
            invocation.show(&protections, || protected(&protections))
        }
        EvidenceCommand::Accuse { claim, receipt } => {
            let fact = evidence::accuse(core, &claim, receipt.as_deref(), "")?;
            invocation
                .show(&fact, || format!("Kept as the candidate {}. No receipt or protection has changed.", fact.id))
        }
        EvidenceCommand::Challenges => {
            let events = evidence::challenges(core, LIST_LIMIT)?;
            let rows = events.iter().map(|event| [event.at.relative(core.now), event.summary.clone()]);
            invocation.show(&events, || table_or("No challenges.", ["when", "challenge"], rows))
        }
    }
}

fn list(core: &Core, invocation: &Invocation, status: Option<Status>, limit: u32) -> Result<ExitCode> {
    let receipts = evidence::list(core, status, limit)?;
    let rows = receipts.iter().map(|it| {
        let status = format!("{}{}", it.status, if it.confirmed { ", confirmed" } else { "" });
        [it.id.clone(), status, it.kind.to_string(), it.at.relative(core.now), it.shown_subject(), it.observed.clone()]
    });
    let table = table_or("No receipts.", ["id", "status", "kind", "recorded", "subject", "observed"], rows);
    let protections = protection::active(core.store()?)?;
    invocation.show(&receipts, || format!("{table}\n\n{}", protected(&protections)))
}

fn protected(protections: &[protection::Protection]) -> String {
    let rows = protections.iter().map(|it| [it.id.clone(), show_path(Path::new(&it.path)), it.reason.clone()]);
    table_or("Nothing is protected.", ["id", "protected", "reason"], rows)
}
