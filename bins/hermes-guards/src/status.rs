//! `status`, which is also the bare command.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::{count, one_line};
use guards::cli::output::{BAD, CAUTION, GOOD, paint};
use guards::cli::{Invocation, describe_request};
use guards::hook::{Hook, Observation};
use guards::host::hermes::installation::has_shared_hook;
use guards::journal::Journal;
use guards::journal::requests::{self, Request, grants};
use guards::model::GuardName;
use guards::setup::doctor::{self, Drill, Report};
use guards::undo::Usage;
use serde::Serialize;

/// The most requests described. `requests` has them all.
const SHOWN: usize = 3;

#[derive(Serialize)]
struct Status {
    profile: String,
    guards: Vec<GuardStatus>,
    waiting: Vec<Request>,
    /// How many lasting grants there are.
    grants: usize,
    /// `None` if the store cannot be read, which `doctor` explains.
    undo: Option<Usage>,
    observing: Option<Observation>,
}

#[derive(Serialize)]
struct GuardStatus {
    guard: GuardName,
    in_force: bool,
    switched_off: bool,
    /// What it holds, such as its rules or the profile's level.
    summary: String,
    /// Why it is not in force.
    problems: Vec<String>,
}

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let (profile, members) = (&invocation.profile, invocation.lineup.members());
    let mut guards = Vec::new();
    for (member, report) in members.iter().zip(doctor::examine(invocation.lineup, profile, Drill::Skip, invocation.now))
    {
        let Report { guard, in_force, switched_off, .. } = report;
        let problems = report.problems().map(|check| format!("{}: {}", check.name, check.detail)).collect();
        // A store that cannot be read is among the problems.
        let summary = (member.summary)(profile).unwrap_or_default();
        guards.push(GuardStatus { guard, in_force, switched_off, summary, problems });
    }
    let journal = Journal::open_existing(&profile.journal_path()).ok().flatten();
    let (waiting, grants) = match &journal {
        Some(journal) => (requests::waiting(journal)?, grants::all(journal)?.len()),
        None => (Vec::new(), 0),
    };
    let is_kept = has_shared_hook(profile);
    let undo = Hook::for_undo(profile).shelf().usage().ok();
    let undo = undo.map(|usage| Usage { enabled: usage.enabled && is_kept, ..usage });
    let observing = Observation::at(profile, invocation.now);
    let status = Status { profile: profile.name().to_owned(), guards, waiting, grants, undo, observing };
    invocation.show(&status, || render(&status, invocation))
}

fn line(status: &GuardStatus) -> String {
    let (guard, summary) = (status.guard, one_line(&status.summary));
    match status.problems.first() {
        _ if status.switched_off => format!("{guard} is {}.", paint(CAUTION, "switched off")),
        Some(problem) => format!("{guard} is {} ({}).", paint(BAD, "not in force"), one_line(problem)),
        None => format!("{guard} is {}: {summary}.", paint(GOOD, "in force")),
    }
}

fn render(status: &Status, invocation: &Invocation) -> String {
    let mut lines = vec![format!("In profile {}:", one_line(&status.profile))];
    lines.extend(status.guards.iter().map(line));
    if let Some(observation) = &status.observing {
        let replay = invocation.spell("replay");
        lines.push(format!("The guards are {}. `{replay}` says what would have been asked.", observation.describe()));
    }
    lines.push(match &status.undo {
        Some(usage) => format!("Undo {}.", usage.describe()),
        None => format!("Undo cannot read its store: `{}`", invocation.spell("doctor")),
    });
    if status.guards.iter().any(|guard| !guard.in_force && !guard.switched_off) {
        lines.push(format!("`{}` says what to do.", invocation.spell("doctor")));
    }
    if status.grants > 0 {
        lines.push(format!(
            "You have given {}: `{}`",
            count(status.grants, "lasting grant"),
            invocation.spell("grants")
        ));
    }
    let Some(first) = status.waiting.first() else {
        lines.push("\nNothing waits for you.".to_owned());
        return lines.join("\n");
    };
    lines.push("\nWaiting for you:".to_owned());
    lines.extend(status.waiting.iter().take(SHOWN).map(|request| describe_request(request, invocation.now)));
    if status.waiting.len() > SHOWN {
        lines.push(format!("…and {} more: `{}`", status.waiting.len() - SHOWN, invocation.spell("requests")));
    }
    let [allow, deny] = ["allow", "deny"].map(|answer| invocation.spell(&format!("{answer} {}", first.id)));
    lines.push(format!("Answer with `{allow}` or `{deny}`."));
    lines.join("\n")
}
