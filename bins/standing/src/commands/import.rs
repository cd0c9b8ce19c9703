//! `import`: taking over a ledger of the Python plugin.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::base::text::{count, one_line};
use guards::cli::Invocation;

use crate::ledger::Ledger;
use crate::settings::Settings;

#[derive(Args)]
pub struct ImportArgs {
    /// The plugin's SQLite file, which is left as it is
    file: PathBuf,
}

pub fn run(args: &ImportArgs, settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let report = Ledger::open(settings)?.import(&args.file, invocation.now)?;
    invocation.show(&report, || {
        let total =
            format!("Imported {} and {}.", count(report.imported.len(), "profile"), count(report.events, "event"));
        let imported = report.imported.iter().map(|actor| format!("{} is at {}.", one_line(&actor.name), actor.level));
        let kept = report.kept.iter().map(|name| {
            format!(
                "{} has a history here and keeps it; `{}` changes its level.",
                one_line(name),
                invocation.spell("set")
            )
        });
        [total].into_iter().chain(imported).chain(kept).collect::<Vec<_>>().join("\n")
    })
}
