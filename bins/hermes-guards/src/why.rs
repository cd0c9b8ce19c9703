//! `why`: which guard stopped a call, for what reason, and what the owner can do about it.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text::{one_line, printable, shorten};
use guards::cli::{Caller, Invocation, describe_request};
use guards::hook::{failures, queue};
use guards::journal::Journal;
use guards::journal::notices::{self, PastStop};
use guards::journal::requests::{self, Ground, RequestId, RequestState};
use guards::model::{GuardName, chat};

#[derive(clap::Args)]
pub struct Args {
    /// A request, such as Q7 [default: the latest call that was stopped]
    request: Option<RequestId>,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let journal = Journal::open(&invocation.profile.journal_path())?;
    if let Some(id) = args.request {
        let request = requests::get(&journal, id)?;
        let mut lines = vec![describe_request(&request, &invocation.profile, invocation.now)];
        if invocation.caller != Caller::Agent {
            requests::mark_listed(&journal, std::slice::from_ref(&request))?;
            let held = queue::held(&request, &invocation.profile).text();
            lines.extend(held.map(|text| format!("It would add:\n{}", printable(&shorten(text.trim(), 3000)))));
        }
        lines.extend(request.grounds.iter().filter_map(tuning).collect::<BTreeSet<_>>());
        lines.push(way_on(&journal, id, invocation)?);
        return invocation.show(&request, || lines.join("\n"));
    }
    let stops = notices::latest_stop(&journal)?;
    let failure = later_failure(&stops, invocation);
    let Some(first) = stops.first() else {
        return invocation.show(&stops, || failure.unwrap_or_else(|| "Nothing has been stopped yet.".to_owned()));
    };
    let heading = failure.map(|failure| format!("{failure}\n\nBefore that:\n")).unwrap_or_default();
    let way_on = match first.request {
        Some(id) => way_on(&journal, id, invocation)?,
        None => format!(
            "No answer lifts a block. Do it yourself, or change the rule or setting that it names. \
             If it names a request that you denied, `{}` takes that back.",
            invocation.spell("allow ID")
        ),
    };
    invocation.show(&stops, || format!("{heading}{}\n{way_on}", describe(&stops, invocation)))
}

/// Where the owner finds the name of what asked, which messages leave out.
fn tuning(ground: &Ground) -> Option<String> {
    let kind = match ground.guard {
        GuardName::Continuum => "rule",
        GuardName::Standing => "category",
        _ => return None,
    };
    Some(format!("In {}'s settings this is the {kind} `{}`.", ground.guard, one_line(&ground.rule)))
}

/// A call that was blocked because a guard failed is not among the stops: the journal may be what failed.
fn later_failure(stops: &[PastStop], invocation: &Invocation) -> Option<String> {
    let failure = failures::since(&invocation.profile, stops.first().map_or(Time(0), |stop| stop.at)).pop()?;
    Some(format!(
        "{} failed {}, and may have blocked a call for that reason: {}\nRun `{}`.",
        failure.guard,
        failure.at.relative(invocation.now),
        one_line(&failure.cause),
        invocation.spell("doctor")
    ))
}

fn describe(stops: &[PastStop], invocation: &Invocation) -> String {
    let mut lines = Vec::new();
    for stop in stops {
        let (when, profile) = (stop.at.relative(invocation.now), one_line(&stop.profile));
        lines.push(format!("{} stopped this {when}, in profile {profile}: {}", stop.guard, chat::code(&stop.text)));
        lines.extend(stop.reason.iter().map(|reason| format!("    {}", one_line(reason))));
    }
    lines.join("\n")
}

fn way_on(journal: &Journal, id: RequestId, invocation: &Invocation) -> Result<String> {
    let request = requests::get(journal, id)?;
    let [allow, deny] = ["allow", "deny"].map(|answer| invocation.spell(&format!("{answer} {id}")));
    Ok(match request.state {
        RequestState::Waiting => format!("Answer `{allow}` or `{deny}`."),
        RequestState::Allowed => format!("You allowed it. {}", one_line(&request.how_to_rerun())),
        RequestState::Denied => format!("You denied it. `{allow}` takes that back."),
        RequestState::Lapsed => "Its job was removed or its card is finished, so it has lapsed.".to_owned(),
        RequestState::Ran => "It was allowed, and has run.".to_owned(),
    })
}
