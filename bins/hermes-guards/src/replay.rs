//! `replay`: what all guards would have asked in Hermes' history, and the allowances that would have spared it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::{self, DAY, Time};
use guards::base::text::{count, one_line, shorten};
use guards::cli::Invocation;
use guards::cli::output::{self, STRONG, paint};
use guards::hook::hindsight::{self, PastCall};
use guards::hook::{Member, Observation};
use guards::host::hermes::history::History;
use guards::host::hermes::installation::{has_shared_hook, is_set_up};
use guards::host::hermes::turns;
use guards::journal::Journal;
use guards::journal::requests::grants::{self, Grant};
use guards::model::{ActKind, Allowance, GuardName, Objection, Stakes, chat};
use guards::reading;
use serde::Serialize;

/// The most entries under one heading. `--json` has them all.
const SHOWN: usize = 15;
const DEFAULT_DAYS: u32 = 30;

#[derive(clap::Args)]
pub struct Args {
    /// Look this far back: a length of time, or a date [default: since `setup --observe`, or else 30d]
    #[arg(long, value_parser = clock::parse_since)]
    since: Option<Time>,
    /// Read a file from `hermes sessions export`, and not the profile's history
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Report {
    since: Time,
    sessions: usize,
    calls: usize,
    asked: usize,
    /// How many of those the proposals would have spared.
    spared: usize,
    /// Changes to files that ask only if undo cannot keep a copy, which cannot be told afterwards.
    left_to_undo: usize,
    /// The most needed first.
    proposals: Vec<Proposal>,
    /// What no allowance is proposed for, the most frequent first.
    remaining: Vec<Remaining>,
    warning: Option<String>,
}

#[derive(Serialize)]
struct Proposal {
    kind: ActKind,
    place: String,
    command: String,
    times: usize,
    /// The latest such call.
    example: String,
}

#[derive(Serialize)]
struct Remaining {
    guard: GuardName,
    rule: String,
    stakes: Stakes,
    why: Obstacle,
    times: usize,
    example: String,
}

/// Why no allowance is proposed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Obstacle {
    NoneCovers,
    /// The owner may have said no.
    DidNotRun,
    /// A written allowance would answer planted orders too.
    AfterOutsideContent,
}

impl Obstacle {
    fn of(call: &PastCall<'_>, ask: &Objection) -> Option<Self> {
        match &ask.reason.extent.allowances[..] {
            [] => Some(Self::NoneCovers),
            _ if call.has_failed => Some(Self::DidNotRun),
            needed if needed.iter().any(|it| it.after_outside_content) => Some(Self::AfterOutsideContent),
            _ => None,
        }
    }

    fn describe(self, stakes: Stakes) -> &'static str {
        match self {
            Self::NoneCovers if stakes == Stakes::Grave => "grave",
            Self::NoneCovers => "no allowance covers it",
            Self::DidNotRun => "it was refused or failed",
            Self::AfterOutsideContent => "a page or mail may have chosen where it went",
        }
    }
}

/// How many calls there were of one sort, and the latest of them.
#[derive(Default)]
struct Seen {
    times: usize,
    example: String,
}

impl Seen {
    fn add(&mut self, call: &PastCall<'_>) {
        self.times += 1;
        self.example = format!("{}: {}", call.tool.tool, call.tool.summary());
    }
}

#[derive(Default)]
struct Tally {
    report: Report,
    proposals: BTreeMap<(ActKind, String), Seen>,
    remaining: BTreeMap<(GuardName, String, Stakes, Obstacle), Seen>,
}

impl Tally {
    fn add(&mut self, call: &PastCall<'_>, given: &[Grant], is_kept: bool) {
        self.report.calls += 1;
        let mut asks: Vec<&Objection> = call.asks.iter().filter(|ask| !grants::answer(given, ask)).collect();
        if asks.is_empty() {
            return;
        }
        asks.retain(|ask| !(is_kept && ask.reason.is_lifted_by_copy));
        if asks.is_empty() {
            self.report.left_to_undo += 1;
            return;
        }
        self.report.asked += 1;
        let unspared = asks.iter().filter_map(|ask| Some((ask, Obstacle::of(call, ask)?)));
        if let Some((Objection { guard, reason }, why)) = unspared.max_by_key(|(ask, _)| ask.reason.stakes) {
            self.remaining.entry((*guard, reason.rule.clone(), reason.stakes, why)).or_default().add(call);
            return;
        }
        self.report.spared += 1;
        let needed = asks.iter().flat_map(|ask| &ask.reason.extent.allowances);
        for key in needed.map(|needed| (needed.kind, needed.place.clone())).collect::<BTreeSet<_>>() {
            self.proposals.entry(key).or_default().add(call);
        }
    }

    fn finish(self, invocation: &Invocation) -> Report {
        let mut report = self.report;
        for ((kind, place), Seen { times, example }) in self.proposals {
            let command = invocation.spell(&format!("allow --always {}", Allowance::written(kind, &place)));
            report.proposals.push(Proposal { kind, place, command, times, example });
        }
        for ((guard, rule, stakes, why), Seen { times, example }) in self.remaining {
            report.remaining.push(Remaining { guard, rule, stakes, why, times, example });
        }
        report.proposals.sort_by_key(|proposal| Reverse(proposal.times));
        report.remaining.sort_by_key(|remaining| Reverse(remaining.times));
        report
    }
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let profile = &invocation.profile;
    let observed = Observation::latest(profile).map(|observation| observation.from);
    let since = args.since.or(observed).unwrap_or(invocation.now - DAY * DEFAULT_DAYS);
    let report = reading::limits::on_deep_stack(|| match &args.export {
        Some(file) => tally(History::of_export(file, since)?, since, invocation),
        None if !profile.history_path().exists() => Ok(Report { since, ..Report::default() }),
        None => tally(History::of_profile(profile, since)?, since, invocation),
    })??;
    invocation.show(&report, || render(&report, invocation))
}

fn tally(mut history: History, since: Time, invocation: &Invocation) -> Result<Report> {
    let profile = &invocation.profile;
    let members: Vec<&Member> = invocation.lineup.members().iter().collect();
    let (journal, is_kept) = (Journal::open_existing(&profile.journal_path())?, has_shared_hook(profile));
    let mut tally = Tally::default();
    let bar = output::progress(history.progress().1, "Replaying");
    while let Some(session) = history.next().transpose()? {
        let id = &session.heading.id;
        let given = match &journal {
            Some(journal) => grants::in_force(journal, profile.name(), id, turns::job_of(id))?,
            None => Vec::new(),
        };
        tally.report.sessions += 1;
        let calls = hindsight::replay(&members, profile, &session)?;
        for (index, (call, (at, ..))) in calls.iter().zip(session.calls()).enumerate() {
            // A call that waited and was made again is one call.
            let is_again =
                |later: &PastCall<'_>| later.tool.tool == call.tool.tool && later.tool.args == call.tool.args;
            if at >= since && !(call.has_failed && calls[index + 1..].iter().any(is_again)) {
                tally.add(call, &given, is_kept);
            }
        }
        bar.set_position(history.progress().0);
    }
    bar.finish_and_clear();
    Ok(Report { since, warning: history.warning().map(str::to_owned), ..tally.finish(invocation) })
}

fn section(heading: &str, mut entries: Vec<String>) -> Option<String> {
    if entries.len() > SHOWN {
        let more = entries.drain(SHOWN..).count();
        entries.push(format!("…and {more} more; --json has them all"));
    }
    (!entries.is_empty()).then(|| format!("{}\n{}", paint(STRONG, heading), entries.join("\n")))
}

fn render(report: &Report, invocation: &Invocation) -> String {
    let (calls, sessions) = (count(report.calls, "call"), count(report.sessions, "session"));
    let latest =
        |times, example: &str| format!("{}, last {}", count(times, "call"), chat::code(&shorten(example, 100)));
    let mut proposals = Vec::new();
    for Proposal { command, times, example, .. } in &report.proposals {
        // In a chat a command has to be code to stay whole, and in a terminal it has to be bare to be pasted.
        let command = if invocation.caller.is_slash() { chat::code(command) } else { one_line(command).into_owned() };
        proposals.push(format!("  {command}\n      # {}", latest(*times, example)));
    }
    let mut remaining = Vec::new();
    for Remaining { stakes, why, times, example, .. } in &report.remaining {
        remaining.push(format!("- {} ({})", latest(*times, example), why.describe(*stakes)));
    }
    let mut parts =
        vec![format!("Of {calls} in {sessions} since {}, {} would have waited for you.", report.since, report.asked)];
    parts.extend(section(&format!("These allowances would have spared {} of them", report.spared), proposals));
    parts.extend(section("None is proposed for these", remaining));
    if report.left_to_undo > 0 {
        let changes = count(report.left_to_undo, "more call");
        parts.push(format!("{changes} changed files, and would have waited only where undo could not keep a copy."));
    }
    if report.asked > 0 {
        parts.push(
            "Old calls are judged by their text alone, so a live hook, which sees the disk, asks less.".to_owned(),
        );
    }
    if !is_set_up(GuardName::Standing, &invocation.profile) {
        let setup = invocation.spell("setup --observe 7d");
        parts.push(format!("standing is not set up, so this is by its strict defaults. `{setup}` writes milder ones."));
    }
    parts.extend(report.warning.clone());
    parts.join("\n\n")
}
