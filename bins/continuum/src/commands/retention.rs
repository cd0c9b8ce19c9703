//! `retention`: removing old routine records at once. The hook does the same in small steps.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::base::clock::DAY;
use guards::base::text::count;
use guards::cli::Invocation;
use serde_json::json;

use super::confirmed;
use crate::core::Core;
use crate::recording;
use crate::spine::{self, Filter};

#[derive(Args)]
pub struct RetentionArgs {
    /// Keep this many days [default: the setting episode_retention_days]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=3650))]
    days: Option<u32>,
    /// Go ahead
    #[arg(long)]
    yes: bool,
}

pub fn run(args: &RetentionArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let days = args.days.unwrap_or(core.settings.episode_retention_days);
    let span = count(days as usize, "day");
    let old =
        spine::count(core.store()?, &Filter { until: Some(core.now - days * DAY), ..Filter::default() }, u32::MAX)?;
    confirmed(
        args.yes,
        &format!("remove {}, and other routine records, older than {span}", count(old as usize, "event")),
    )?;
    let removed = recording::apply_retention(core, days)?;
    invocation.show(&json!({"days": days, "removed": removed}), || {
        format!("Removed {} older than {span}.", count(removed, "record"))
    })
}
