//! `log`: a profile's latest events.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::base::text::one_line;
use guards::cli::{Invocation, Table};

use crate::ledger::{Event, Ledger};
use crate::settings::Settings;

#[derive(Args)]
pub struct LogArgs {
    /// The profile [default: the current one]
    #[arg(value_name = "PROFILE")]
    name: Option<String>,
    /// How many events to show, newest first
    #[arg(short = 'n', long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
}

pub fn run(args: &LogArgs, settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let name = args.name.as_ref().unwrap_or(&settings.actor);
    let events = Ledger::open_existing(settings)?.map(|ledger| ledger.events(name, args.limit)).transpose()?;
    let events = events.unwrap_or_default();
    invocation.show(&events, || {
        if events.is_empty() {
            let note = super::elsewhere(name, settings, invocation).map(|note| format!(" {note}"));
            return format!("No events for {}.{}", one_line(name), note.unwrap_or_default());
        }
        let row = |event: &Event| {
            let Event { at, task_id, kind, result, reason, .. } = event.clone();
            [at.to_string(), task_id.unwrap_or_else(|| "-".to_owned()), kind, result, reason]
        };
        Table::of(["time", "card", "kind", "result", "reason"], events.iter().map(row))
    })
}
