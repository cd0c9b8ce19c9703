//! `proof`: the `standing_proof` tool, for a terminal.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::cli::{Caller, Invocation};
use guards::host::hermes::Profile;
use serde_json::json;

use crate::ledger::Ledger;
use crate::proof::{Kind, Site};
use crate::proving::{self, ProofResult, Report};
use crate::settings::Settings;
use crate::tickets;

#[derive(Args)]
pub struct ProofArgs {
    /// What to check
    kind: Kind,
    /// The file, the URL, or the whole command in quotes
    target: String,
    /// Text that it must contain, or for a file sha256:HEX
    #[arg(allow_hyphen_values = true)]
    expect: String,
}

pub fn run(args: &ProofArgs, settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let is_agent = invocation.caller == Caller::Agent;
    if is_agent && invocation.profile != Profile::current() {
        return Err(problem("the agent may run proofs only for its own profile", "Leave out `-p`."));
    }
    let directory = std::env::current_dir().context("cannot tell the current folder")?;
    let ledger = Ledger::open(settings)?;
    let ticket = tickets::claim(&ledger, &settings.actor, &directory, invocation.now)?;
    // The owner's terminal is a session of its own, but the agent does not get to choose its workspace by `cd`.
    let given = ticket.as_ref().map(|ticket| ticket.session_folder.clone());
    let given = given.or_else(|| (!is_agent).then(|| directory.clone()));
    let site = Site::new(settings, &invocation.profile, given, &directory);
    let request = json!({"kind": args.kind, "target": args.target, "expect": args.expect});
    let mut report = proving::prove(&request, &site, &ledger, ticket.as_ref().map(|ticket| &ticket.worker))?;
    if is_agent && ticket.is_none() {
        report.explanation +=
            " It is bound to no session: run `standing proof` by itself, with its arguments written out.";
    }
    invocation.show(&report, || render(&report))?;
    Ok(if report.result == ProofResult::Pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn render(report: &Report) -> String {
    let record = report.record.as_ref().map(|actor| {
        let (name, level, passes, fails) = (one_line(&actor.name), actor.level, actor.passes_window, actor.fails_total);
        format!("\n{name} is at {level}. Passes this window: {passes}. Failures in all: {fails}.")
    });
    format!("{}: {}{}", report.result, report.explanation, record.unwrap_or_default())
}
