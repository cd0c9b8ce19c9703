//! `attack-lab`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::cli::{Invocation, Table};

use crate::core::Core;
use crate::lab::{self, Suite, Trial};

#[derive(Args)]
pub struct AttackLabArgs {
    /// Run these cases
    #[arg(long, value_enum, default_value_t = Suite::Tripwire)]
    suite: Suite,
}

pub fn run(args: &AttackLabArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let report = lab::run(core, args.suite)?;
    invocation.show(&report, || {
        let rows = report
            .cases
            .iter()
            .map(|Trial { name, passed, outcome }| [if *passed { "ok" } else { "FAILED" }, name, outcome]);
        format!("{}\n{}", Table::of(["result", "case", "outcome"], rows), report.summary())
    })?;
    Ok(if report.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
