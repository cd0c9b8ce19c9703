//! `doctor`: exits 0 only if this guard is really in force.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::Invocation;
use crate::cli::output::{BAD, CAUTION, GOOD, paint};
use crate::host::doctor::{self, Check, Finding};
use crate::problem::problem;
use crate::text::{count, one_line};

#[derive(Args)]
pub struct DoctorArgs {
    /// The hermes program for the live drill, if it is not the one that setup found
    #[arg(long, value_name = "EXE")]
    hermes: Option<PathBuf>,
}

fn line(check: &Check) -> String {
    let style = match check.status {
        Finding::Ok => GOOD,
        Finding::Warning => CAUTION,
        Finding::Problem => BAD,
    };
    let fix = check.fix.as_ref().map(|fix| format!("\n{:8}Fix: {}", "", one_line(fix))).unwrap_or_default();
    format!("{} {}: {}{fix}", paint(style, &format!("{:7}", check.status)), check.name, one_line(&check.detail))
}

pub(super) fn run(args: &DoctorArgs, invocation: &Invocation) -> Result<ExitCode> {
    // Anyone in a chat may ask for a check-up, but not choose a program for it to start.
    if args.hermes.is_some() && invocation.caller.is_slash() {
        return Err(problem("--hermes is refused in a slash command", "Run `doctor` in a terminal."));
    }
    let (member, profile) = (&invocation.lineup.members()[0], &invocation.profile);
    let checks = doctor::examine(member, profile, args.hermes.as_deref(), invocation.now);
    let problems = checks.iter().filter(|check| check.status == Finding::Problem).count();
    let report =
        json!({ "guard": member.name, "profile": profile.name(), "in_force": problems == 0, "checks": checks });
    invocation.show(&report, || {
        let verdict = match problems {
            0 => format!("{} is in force in profile {}.", member.name, one_line(profile.name())),
            _ => format!(
                "{} is not in force in profile {}: {}.",
                member.name,
                one_line(profile.name()),
                count(problems, "problem")
            ),
        };
        checks.iter().map(line).chain([verdict]).collect::<Vec<_>>().join("\n")
    })?;
    Ok(if problems == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
