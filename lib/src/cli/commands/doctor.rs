//! `doctor`: exits 0 only if the binary's guards are really in force.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::base::problem::problem;
use crate::base::text::{count, one_line};
use crate::cli::output::{BAD, CAUTION, GOOD, paint};
use crate::cli::{Caller, Invocation};
use crate::hook::{Check, CheckStatus};
use crate::setup::doctor::{self, Drill, Report};

#[derive(Args)]
pub struct DoctorArgs {
    /// The hermes program for the live drill, if it is not the one that setup found
    #[arg(long, value_name = "EXE")]
    hermes: Option<PathBuf>,
}

fn line(check: &Check) -> String {
    let style = match check.status {
        CheckStatus::Ok => GOOD,
        CheckStatus::Warning => CAUTION,
        CheckStatus::Problem => BAD,
    };
    let fix = check.fix.as_ref().map(|fix| format!("\n{:8}Fix: {}", "", one_line(fix))).unwrap_or_default();
    format!("{} {}: {}{fix}", paint(style, &format!("{:7}", check.status)), check.name, one_line(&check.detail))
}

pub(super) fn run(args: &DoctorArgs, invocation: &Invocation) -> Result<ExitCode> {
    // The agent and a chat may ask for a check-up, but not choose a program for it to start.
    if args.hermes.is_some() && invocation.caller != Caller::Terminal {
        return Err(problem("--hermes is refused except in the owner's terminal", "Run `doctor` without it."));
    }
    let profile = &invocation.profile;
    let reports = doctor::examine(invocation.lineup, profile, Drill::Run(args.hermes.as_deref()), invocation.now);
    let in_force = if let [report] = reports.as_slice() {
        invocation
            .show(report, || report.checks.iter().map(line).chain([verdict(report)]).collect::<Vec<_>>().join("\n"))?;
        report.in_force
    } else {
        let on: Vec<&Report> = reports.iter().filter(|report| !report.switched_off).collect();
        let in_force = !on.is_empty() && on.iter().all(|report| report.in_force);
        let all = json!({ "profile": profile.name(), "in_force": in_force, "guards": reports });
        invocation.show(&all, || render_all(&on, &reports))?;
        in_force
    };
    Ok(if in_force { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verdict(report: &Report) -> String {
    let (guard, profile) = (report.guard, one_line(&report.profile));
    if report.in_force {
        format!("{guard} is in force in profile {profile}.")
    } else if report.switched_off {
        format!("{guard} is switched off in profile {profile}, and so not in force. `{guard} setup` switches it on.")
    } else {
        format!("{guard} is not in force in profile {profile}: {}.", count(report.problems().count(), "problem"))
    }
}

/// What holds for every guard is said once. Of a guard's other checks, only those that need attention are.
fn render_all(on: &[&Report], all: &[Report]) -> String {
    let is_common = |check: &&Check| on.iter().all(|report| report.checks.contains(check));
    let mut lines: Vec<String> =
        on.iter().take(1).flat_map(|first| &first.checks).filter(is_common).map(line).collect();
    for report in all {
        lines.push(verdict(report));
        let own = report.checks.iter().filter(|check| !is_common(check) && check.status != CheckStatus::Ok);
        let indented = |check| format!("  {}", line(check).replace('\n', "\n  "));
        lines.extend(own.filter(|_| !report.switched_off).map(indented));
    }
    lines.join("\n")
}
