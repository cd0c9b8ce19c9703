//! `timeline`: the spine's events, filtered.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use guards::base::clock::{self, Time};
use guards::base::problem::usage;
use guards::base::text::{one_line, shorten};
use guards::cli::{Invocation, Table};

use crate::core::Core;
use crate::spine::{self, Event, EventType, Filter, System};

const POLL: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct TimelineArgs {
    /// Show at most this many events, the newest first
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Show only this system's events
    #[arg(long, visible_alias = "module", value_enum, ignore_case = true)]
    system: Option<System>,
    /// Show only this session's events
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Show only events whose type starts with this, such as `security` or `lease.issued`
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    /// Start at a length of time ago, or a date
    #[arg(long, value_parser = clock::parse_since)]
    since: Option<Time>,
    /// End at a length of time ago, or a date
    #[arg(long, value_parser = clock::parse_since)]
    until: Option<Time>,
    /// Show only events that mention this text
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Keep printing events as they come, oldest first; with --json, one to a line
    #[arg(long, short, conflicts_with = "until")]
    follow: bool,
}

pub(super) fn table(events: &[Event], now: Time) -> String {
    let row = |event: &Event| {
        [event.at.relative(now), event.kind.clone(), event.session.clone(), shorten(&event.summary, 120).into_owned()]
    };
    Table::of(["when", "type", "session", "what"], events.iter().map(row))
}

fn types(args: &TimelineArgs) -> Result<Vec<EventType>> {
    if args.system.is_none() && args.kind.is_none() {
        return Ok(Vec::new());
    }
    let of_system =
        || EventType::ALL.iter().copied().filter(|kind| args.system.is_none_or(|system| kind.system() == system));
    let start = args.kind.as_deref().unwrap_or_default();
    let types: Vec<EventType> = of_system().filter(|kind| kind.as_str().starts_with(start)).collect();
    if types.is_empty() {
        let names: Vec<&str> = of_system().map(|kind| kind.as_str()).collect();
        return Err(usage(
            format!("there is no event type '{start}' to show"),
            format!("The types are: {}.", names.join(", ")),
        ));
    }
    Ok(types)
}

pub fn run(args: TimelineArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let types = types(&args)?;
    let filter =
        Filter { types, session: args.session, since: args.since, until: args.until, after: None, search: args.search };
    if args.follow {
        return follow(filter, args.limit, core, invocation);
    }
    let events = spine::select(core.store()?, &filter, args.limit)?;
    invocation.show(&events, || if events.is_empty() { "No events.".to_owned() } else { table(&events, core.now) })
}

fn follow(mut filter: Filter, mut limit: u32, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    if invocation.caller.is_slash() {
        return Err(usage("--follow never ends, so it is no slash command", "Run it in a terminal."));
    }
    loop {
        // Asked first, so that a search that finds nothing does not go through the old events again and again.
        let newest = spine::select(core.store()?, &Filter::default(), 1)?.pop().map(|event| event.seq);
        for event in spine::select(core.store()?, &filter, limit)?.iter().rev() {
            let line = match invocation.json {
                true => serde_json::to_string(event)?,
                false => one_line(&format!("{}  {}  {}  {}", event.at, event.kind, event.session, event.summary))
                    .into_owned(),
            };
            writeln!(std::io::stdout(), "{line}")?;
            filter.after = Some(event.seq);
        }
        (filter.after, limit) = (filter.after.max(newest), u32::MAX);
        std::thread::sleep(POLL);
    }
}
