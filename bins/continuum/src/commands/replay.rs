//! `replay`: the rules against Hermes' history, and grants for what a cron job turns out to need.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use guards::base::clock::{self, Time};
use guards::base::text::{count, one_line, shorten};
use guards::cli::output::{STRONG, paint};
use guards::cli::{Invocation, Table};
use guards::host::hermes::history::History;
use guards::journal::Journal;
use guards::journal::requests::grants::{self, Grant, Terms};
use guards::model::{GuardName, Verdict};

use super::confirmed;
use crate::core::Core;
use crate::replay::{self, Report, Stop};

/// The most rows for one job. `--json` has them all.
const SHOWN: usize = 25;

#[derive(Args)]
pub struct ReplayArgs {
    #[command(subcommand)]
    command: Option<ReplayCommand>,
    /// Look this far back: a length of time, or a date
    #[arg(long, global = true, default_value = "30d", value_parser = clock::parse_since)]
    since: Time,
    /// Read a file from `hermes sessions export`, and not the profile's history
    #[arg(long, global = true, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Replay only this cron job's runs
    #[arg(long = "job", value_name = "ID")]
    only_job: Option<String>,
}

#[derive(Subcommand)]
enum ReplayCommand {
    /// Grant a cron job what its past runs would have had to ask for
    Grant {
        /// The cron job's id
        job: String,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
}

pub fn run(args: ReplayArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let job = args
        .command
        .as_ref()
        .map(|ReplayCommand::Grant { job, .. }| job)
        .or(args.only_job.as_ref())
        .map(String::as_str);
    let report = match &args.export {
        Some(file) => replay::run(core, History::of_export(file, args.since)?, job)?,
        None if !core.profile.history_path().exists() => Report::default(),
        None => replay::run(core, History::of_profile(&core.profile, args.since)?, job)?,
    };
    match &args.command {
        Some(ReplayCommand::Grant { job, yes }) => grant(&report, job, *yes, core, invocation),
        None => invocation.show(&report, || render(&report, invocation)),
    }
}

fn grant(report: &Report, job: &str, yes: bool, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let asks: Vec<&Stop> = report.stops.iter().filter(|stop| stop.verdict == Verdict::Ask).collect();
    if asks.is_empty() {
        return invocation
            .show(&asks, || format!("In {}, that job had nothing to ask for.", count(report.sessions, "run")));
    }
    let listed =
        asks.iter().map(|stop| format!("{} ({})", stop.rule, one_line(&stop.scope))).collect::<Vec<_>>().join(", ");
    confirmed(yes, &format!("grant the cron job {job}: {listed}"))?;
    Journal::open(&core.profile.journal_path())?.decide(|transaction| {
        asks.iter().try_for_each(|stop| {
            let grant = Grant {
                id: String::new(),
                profile: core.profile.name().to_owned(),
                guard: Some(GuardName::Continuum),
                rule: stop.rule.clone(),
                scope: stop.scope.clone(),
                act: stop.act.clone(),
                terms: Terms::AsShown,
                session: None,
                job: Some(job.to_owned()),
                at: core.now,
            };
            grants::insert(transaction, &grant)
        })
    })?;
    invocation.show(&asks, || format!("Granted: {listed}. `{}` lists the grants in force.", invocation.spell("grants")))
}

fn render(report: &Report, invocation: &Invocation) -> String {
    let (calls, sessions) = (count(report.calls, "call"), count(report.sessions, "session"));
    let mut parts = vec![format!("Of {calls} in {sessions}, {} would have been stopped.", report.stopped)];
    for stops in report.stops.chunk_by(|left, right| left.job == right.job) {
        let heading = match (&stops[0].job, &stops[0].job_name) {
            (Some(job), Some(name)) => format!("Cron job {job} ({name})"),
            (Some(job), None) => format!("Cron job {job}"),
            (None, _) => "Other sessions".to_owned(),
        };
        let mut sorted: Vec<&Stop> = stops.iter().collect();
        sorted.sort_by_key(|stop| std::cmp::Reverse((stop.verdict, stop.times)));
        let row = |stop: &&Stop| {
            let (scope, example) = (shorten(&stop.scope, 40).into_owned(), shorten(&stop.example, 80).into_owned());
            [stop.times.to_string(), stop.verdict.to_string(), stop.rule.clone(), scope, example]
        };
        let mut lines = vec![
            paint(STRONG, &heading),
            Table::of(["times", "verdict", "rule", "scope", "latest"], sorted.iter().take(SHOWN).map(row)),
        ];
        lines.extend((stops.len() > SHOWN).then(|| format!("…and {} more; --json has them all", stops.len() - SHOWN)));
        if let Some(job) = stops[0].job.as_ref().filter(|_| stops.iter().any(|stop| stop.verdict == Verdict::Ask)) {
            lines.push(format!(
                "To let it run unattended: {}",
                one_line(&invocation.spell(&format!("replay grant {job} --yes")))
            ));
        }
        parts.push(lines.join("\n"));
    }
    if report.stopped > 0 {
        parts.push(
            "Old calls are judged by their text alone, so a live hook, which sees the disk, stops fewer.".to_owned(),
        );
    }
    parts.extend(report.warning.clone());
    parts.join("\n\n")
}
