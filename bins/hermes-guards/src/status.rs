//! `status`, and the short form of it that the bare command shows.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::{count, one_line};
use guards::cli::Invocation;
use guards::cli::output::{BAD, CAUTION, GOOD, paint};
use guards::hook::{Hook, Observation, queue};
use guards::host::hermes::Profile;
use guards::host::hermes::installation::{has_shared_hook, is_set_up};
use guards::journal::Journal;
use guards::journal::requests::{Request, grants};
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
    /// The owner's other profiles in which no guard is set up.
    unguarded_profiles: Vec<String>,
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

pub enum Length {
    Short,
    Whole,
}

pub fn run(length: Length, invocation: &Invocation) -> Result<ExitCode> {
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
        Some(journal) => (invocation.waiting(SHOWN)?, grants::all(journal)?.len()),
        None => (Vec::new(), 0),
    };
    let is_kept = has_shared_hook(profile);
    let undo = Hook::for_undo(profile).shelf().usage().ok();
    let undo = undo.map(|usage| Usage { enabled: usage.enabled && is_kept, ..usage });
    let observing = Observation::at(profile, invocation.now);
    let is_bare = |other: &Profile| other != profile && !GuardName::ALL.iter().any(|guard| is_set_up(*guard, other));
    let unguarded_profiles = profile.all().into_iter().filter(is_bare).map(|other| other.name().to_owned()).collect();
    let status =
        Status { profile: profile.name().to_owned(), guards, waiting, grants, undo, observing, unguarded_profiles };
    invocation.show(&status, || {
        let mut state = match length {
            Length::Short => brief(&status, invocation),
            Length::Whole => whole(&status, invocation),
        };
        if !status.unguarded_profiles.is_empty() {
            let names = one_line(&status.unguarded_profiles.join(", ")).into_owned();
            state += &format!("\nUnguarded profiles: {names}. In a terminal: `hermes-guards setup --all-profiles`");
        }
        let waiting = queue::tell_all(&status.waiting, SHOWN, &invocation.command(), profile, invocation.now);
        format!("{state}\n\n{}", waiting.unwrap_or_else(|| what_next(invocation)))
    })
}

fn what_next(invocation: &Invocation) -> String {
    let [changes, undo, digest, help] = ["changes", "undo", "digest", "help"].map(|words| invocation.spell(words));
    format!(
        "Nothing waits for you.\n`{changes}`: what the agent did to your files\n`{undo}`: take the latest change back\n\
         `{digest}`: what the guards did today\n`{help}`: more"
    )
}

/// What is not as it should be, or else that all is.
fn brief(status: &Status, invocation: &Invocation) -> String {
    let (sound, others): (Vec<_>, Vec<_>) = status.guards.iter().partition(|guard| guard.in_force);
    let mut lines = match (&sound[..], &others[..]) {
        (_, []) => vec![format!("All five guards are {}.", paint(GOOD, "in force"))],
        ([], [first, ..]) if others.iter().all(|other| other.problems.first() == first.problems.first()) => {
            vec![format!("No guard is in force ({}).", one_line(first.problems.first().map_or("", |it| it)))]
        }
        _ => others.iter().map(|guard| line(guard)).collect(),
    };
    lines.extend(status.observing.as_ref().map(|observation| format!("They are {}.", observation.describe())));
    if others.iter().any(|guard| !guard.switched_off) {
        lines.push(format!("`{}` says what to do.", invocation.spell("doctor")));
    }
    lines.join("\n")
}

fn line(status: &GuardStatus) -> String {
    let (guard, summary) = (status.guard, one_line(&status.summary));
    match status.problems.first() {
        _ if status.switched_off => format!("{guard} is {}.", paint(CAUTION, "switched off")),
        Some(problem) => format!("{guard} is {} ({}).", paint(BAD, "not in force"), one_line(problem)),
        None => format!("{guard} is {}: {summary}.", paint(GOOD, "in force")),
    }
}

fn whole(status: &Status, invocation: &Invocation) -> String {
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
    lines.join("\n")
}
