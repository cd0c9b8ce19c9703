//! `pause`: the owner's way out at 3 a.m.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::base::clock;
use crate::cli::Invocation;
use crate::hook::pause;
use crate::host::hermes::Profile;
use crate::host::hermes::installation::is_set_up;
use crate::journal::Journal;
use crate::journal::notices::{self, NoticeKind};
use crate::model::{GuardName, Program};

#[derive(Args)]
pub struct PauseArgs {
    /// For how long, such as 30m or 1h
    #[arg(value_parser = clock::parse_span, required_unless_present = "off")]
    length: Option<Duration>,
    /// End the pause now
    #[arg(long, conflicts_with = "length")]
    off: bool,
    /// Do so for every guard in this profile
    #[arg(long)]
    all: bool,
}

pub(super) fn run(args: &PauseArgs, invocation: &Invocation) -> Result<ExitCode> {
    let (program, Invocation { profile, now, .. }) = (invocation.program(), invocation);
    let (chosen, others): (Vec<GuardName>, Vec<GuardName>) =
        GuardName::ALL.iter().partition(|other| args.all || program.guards().contains(other));
    // Each guard may have owners of its own.
    chosen
        .iter()
        .try_for_each(|guard| invocation.caller.check(Program::Guard(*guard), &["pause"], &Profile::current()))?;
    let subject = if others.is_empty() { "Every guard" } else { program.as_str() };
    let flag = if args.all { " --all" } else { "" };
    let Some(length) = args.length else {
        chosen.iter().try_for_each(|guard| pause::end(profile, *guard))?;
        let shown =
            invocation.show(&json!({ "paused": false, "until": null }), || format!("{subject} is in force again."));
        return shown.inspect(|_| invocation.warn_if_not_set_up());
    };
    let until = *now + length;
    chosen.iter().try_for_each(|guard| pause::begin(profile, *guard, *now, until))?;
    // A damaged journal is a likely reason to pause, so it must not stand in the way.
    let notice = format!("paused for {} by {}", clock::brief(length), invocation.caller.label());
    let _ = Journal::open(&profile.journal_path()).and_then(|journal| {
        chosen
            .iter()
            .try_for_each(|guard| notices::add(&journal, profile.name(), *guard, NoticeKind::Event, &notice, *now))
    });
    invocation.show(&json!({ "paused": true, "until": until }), || {
        let end = invocation.spell(&format!("pause --off{flag}"));
        let is_active = |other: &GuardName| pause::until(profile, *other, *now).is_none() && is_set_up(*other, profile);
        let rest =
            if others.iter().any(is_active) { " Other guards are still in force; --all pauses them too." } else { "" };
        let is_protected = others.iter().any(|other| other.spec().gates && is_active(other));
        let lifts_protection = !is_protected && chosen.iter().any(|guard| guard.spec().gates);
        let risk = if lifts_protection { " Meanwhile the agent can change the guards themselves." } else { "" };
        format!(
            "{subject} records, and stops nothing, until {until} ({}). `{end}` ends that early.{rest}{risk}",
            until.relative(*now)
        )
    })
}
