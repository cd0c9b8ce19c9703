//! `pause`: the owner's way out at 3 a.m.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::Invocation;
use crate::clock;
use crate::hook::pause;
use crate::requests::notices::{self, NoticeKind};
use crate::session::Journal;

#[derive(Args)]
pub struct PauseArgs {
    /// For how long, such as 30m or 1h
    #[arg(value_parser = clock::parse_span, required_unless_present = "off")]
    length: Option<Duration>,
    /// End the pause now
    #[arg(long, conflicts_with = "length")]
    off: bool,
}

pub(super) fn run(args: &PauseArgs, invocation: &Invocation) -> Result<ExitCode> {
    let Invocation { guard, profile, now, .. } = invocation;
    let Some(length) = args.length else {
        pause::end(profile, *guard)?;
        return invocation.show(&json!({ "paused": false, "until": null }), || format!("{guard} is in force again."));
    };
    let until = *now + length;
    pause::begin(profile, *guard, *now, until)?;
    // A damaged journal is a likely reason to pause, so it must not stand in the way.
    let notice = format!("paused for {} by {}", clock::brief(length), invocation.caller.label());
    let _ = Journal::open(profile)
        .and_then(|journal| notices::add(&journal, profile, *guard, NoticeKind::Event, &notice, *now));
    invocation.show(&json!({ "paused": true, "until": until }), || {
        let end = invocation.spell("pause --off");
        format!(
            "{guard} records, and stops nothing, until {until} ({}). `{end}` ends that early.",
            until.relative(*now)
        )
    })
}
