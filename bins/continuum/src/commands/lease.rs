//! `lease`.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use guards::base::text::shorten;
use guards::cli::{Invocation, Table};

use super::{confirmed, fields};
use crate::core::Core;
use crate::lease::job::Offer;
use crate::lease::{self, Lease};
use crate::playbooks;
use crate::scope::Terms;

#[derive(Args)]
pub struct LeaseArgs {
    #[command(subcommand)]
    command: Option<LeaseCommand>,
}

#[derive(Subcommand)]
enum LeaseCommand {
    /// List the leases
    List,
    /// Show what a lease allows
    Show {
        /// The lease's id
        id: String,
    },
    /// Issue a lease for a playbook or from a cron job's past runs, in place of the job's earlier one
    Issue {
        /// The playbook's id, or its skill's name; without one, the lease fits the job's past runs
        #[arg(required_unless_present = "cron_job")]
        playbook: Option<String>,
        #[command(flatten)]
        terms: Terms,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
    /// Give a lease a new term from now
    Renew {
        /// The lease's id
        id: String,
        /// End it after this many minutes
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        ttl_minutes: Option<u32>,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
    /// End a lease, which blocks its cron job
    Revoke {
        /// The lease's id
        id: String,
        /// Say why, for the timeline
        #[arg(long)]
        reason: Option<String>,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
}

fn list(core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let leases = lease::list(core)?;
    let row = |lease: &Lease| {
        let tools = lease.scope.tools.iter().cloned().collect::<Vec<_>>().join(", ");
        let (job, ends) = (lease.job.clone().unwrap_or_default(), lease.expires_at.relative(core.now));
        [lease.id.clone(), lease.state.to_string(), lease.playbook.clone(), job, ends, shorten(&tools, 50).into_owned()]
    };
    invocation.show(&leases, || match leases.is_empty() {
        true => "No leases.".to_owned(),
        false => Table::of(["id", "state", "playbook", "cron job", "ends", "tools"], leases.iter().map(row)),
    })
}

fn render(lease: &Lease, terms: &[(&str, String)]) -> String {
    format!("Lease {} for {} is {}.\n{}", lease.id, lease.playbook, lease.state, fields(terms))
}

fn issue_for_job(terms: &Terms, yes: bool, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let offer = Offer::new(core, terms)?;
    let terms = offer.describe(core.now);
    confirmed(yes, &format!("issue a lease:\n{}", fields(&terms)))?;
    offer.issue(core)?;
    invocation.show(&offer, || render(&offer.lease, &terms))
}

pub fn run(args: LeaseArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let lease = match args.command.unwrap_or(LeaseCommand::List) {
        LeaseCommand::List => return list(core, invocation),
        LeaseCommand::Show { id } => lease::get(core, &id)?,
        LeaseCommand::Issue { playbook: None, terms, yes } => return issue_for_job(&terms, yes, core, invocation),
        LeaseCommand::Issue { playbook: Some(playbook), terms, yes } => {
            let draft = Lease::draft(core, &playbooks::get(core, &playbook)?, &terms)?;
            confirmed(yes, &format!("issue a lease:\n{}", fields(&draft.describe(core.now))))?;
            lease::issue(core, &playbook, &terms)?
        }
        LeaseCommand::Renew { id, ttl_minutes, yes } => {
            confirmed(yes, &format!("renew the lease {}", lease::get(core, &id)?.id))?;
            lease::renew(core, &id, ttl_minutes)?
        }
        LeaseCommand::Revoke { id, reason, yes } => {
            confirmed(yes, &format!("revoke the lease {}, and block its cron job", lease::get(core, &id)?.id))?;
            lease::revoke(core, &id, reason.as_deref())?
        }
    };
    invocation.show(&lease, || render(&lease, &lease.describe(core.now)))
}
