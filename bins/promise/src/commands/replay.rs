//! `replay`: what rules would have stopped in Hermes' own history.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::{self, DAY, Time};
use guards::base::problem::problem;
use guards::base::store::Store;
use guards::base::text;
use guards::cli::output::{self, STRONG, paint};
use guards::cli::{Invocation, Table};
use guards::hook::{EventKind, Hook};
use guards::host::hermes::history::{EntryKind, History, PastSession};
use guards::host::hermes::{Profile, user_home};
use guards::model::GuardName;
use serde::Serialize;

use crate::book::{self, Change};
use crate::history::{self, Event};
use crate::rule::{Rule, RuleId, State};
use crate::{hook, limit, order};

#[derive(clap::Args)]
pub struct Args {
    /// Only this rule, in whatever state [default: all active and waiting ones]
    rule: Option<RuleId>,
    /// How far back to look, such as 7d or 2026-01-31 [default: 30d, or all of an export]
    #[arg(long, value_name = "TIME", value_parser = clock::parse_since)]
    since: Option<Time>,
    /// Read this file from `hermes sessions export`, and not the profile's history
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
    /// List this many of each rule's latest stops
    #[arg(long, short = 'n', value_name = "COUNT", default_value_t = 10)]
    limit: usize,
}

#[derive(Serialize)]
struct Report {
    sessions: usize,
    calls: usize,
    rules: Vec<Tally>,
}

#[derive(Serialize)]
struct Tally {
    rule: Rule,
    would_stop: usize,
    latest: Vec<Stopped>,
}

#[derive(Serialize)]
struct Stopped {
    at: Time,
    session: String,
    what: String,
    effect: String,
}

struct Replay<'a> {
    /// The chosen rules, all active, in the order of the report's.
    scratch: Store,
    profile: &'a Profile,
    since: Time,
    limit: usize,
    report: Report,
}

impl Replay<'_> {
    fn session(&mut self, session: &PastSession) -> Result<()> {
        let mut hook = Hook::replaying(session, GuardName::Promise, self.profile.clone());
        self.report.sessions += 1;
        for entry in &session.entries {
            hook.now = entry.at;
            match &entry.kind {
                EntryKind::Turn(turn) => order::note_turn(&self.scratch, &hook, turn)?,
                EntryKind::Reply(_) => {}
                EntryKind::Call(tool, result) => {
                    if entry.at >= self.since {
                        self.report.calls += 1;
                        for (rule, breach) in hook::breaches(&self.scratch, &hook, &hook.read(tool))? {
                            let (what, effect) = (
                                history::describe_call(&tool.tool, &tool.summary()),
                                text::excerpt(&breach.effect, 200),
                            );
                            self.count(
                                rule.id,
                                Stopped { at: entry.at, session: session.heading.id.clone(), what, effect },
                            );
                        }
                    }
                    hook.advance(EventKind::AfterCall(tool.clone(), result.clone().unwrap_or_default()))?;
                    if let Some(finished) = hook.finished().filter(|_| result.is_some()) {
                        order::note_call(&self.scratch, &hook, &finished)?;
                        limit::note_call(&self.scratch, &hook, &finished)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, scratch_id: RuleId, stopped: Stopped) {
        let tally = &mut self.report.rules[scratch_id.0 as usize - 1];
        tally.would_stop += 1;
        tally.latest.insert(tally.latest.partition_point(|other| other.at <= stopped.at), stopped);
        if tally.latest.len() > self.limit {
            tally.latest.remove(0);
        }
    }
}

fn chosen(id: Option<RuleId>, profile: &Profile) -> Result<Vec<Rule>> {
    let store = book::peek(profile)?;
    let mut rules = id.map_or_else(|| book::all(&store), |id| Ok(vec![book::enforceable(&store, id)?]))?;
    rules.retain(|rule| id.is_some() || matches!(rule.state, State::Active | State::Waiting));
    if rules.is_empty() {
        return Err(problem("there is no active or waiting rule to replay", "Say one in chat, or use `promise add`."));
    }
    Ok(rules)
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let rules = chosen(args.rule, &invocation.profile)?;
    let since = args.since.unwrap_or(if args.session.is_some() { Time(0) } else { invocation.now - 30 * DAY });
    let report = guards::reading::limits::on_deep_stack(|| -> Result<Report> {
        let mut history = match &args.session {
            Some(file) => History::of_export(file, since)?,
            None => History::of_profile(&invocation.profile, since)?,
        };
        let scratch = Store::in_memory(book::SCHEMA)?;
        let change = Change { store: &scratch, by: "", now: invocation.now };
        rules.iter().try_for_each(|rule| change.insert(&rule.terms, State::Active, Event::Added).map(drop))?;
        let rules = rules.into_iter().map(|rule| Tally { rule, would_stop: 0, latest: Vec::new() }).collect();
        let report = Report { sessions: 0, calls: 0, rules };
        let mut replay = Replay { scratch, profile: &invocation.profile, since, limit: args.limit, report };
        let bar = output::progress(history.progress().1, "Replaying");
        while let Some(session) = history.next() {
            replay.session(&session?)?;
            bar.set_position(history.progress().0);
        }
        bar.finish_and_clear();
        history.warning().into_iter().for_each(output::complain);
        Ok(replay.report)
    })??;
    invocation.show(&report, || render(&report, invocation.now))
}

fn render(report: &Report, now: Time) -> String {
    let (calls, sessions) = (text::count(report.calls, "call"), text::count(report.sessions, "session"));
    let mut paragraphs = vec![format!("Replayed {calls} in {sessions}, judged by their text alone.")];
    for Tally { rule, would_stop, latest } in &report.rules {
        let heading = format!("{} ({}) {}", rule.id, rule.state, rule.terms.describe(&user_home()));
        let mut paragraph =
            format!("{}: it would have stopped {}.", paint(STRONG, &heading), text::count(*would_stop, "call"));
        if !latest.is_empty() {
            let row = |stop: &Stopped| {
                // An export may give no times.
                let when = if stop.at.0 == 0 { "unknown".to_owned() } else { stop.at.relative(now) };
                [when, text::shorten(&stop.what, 70).into_owned(), stop.effect.clone()]
            };
            paragraph += &format!("\n{}", Table::of(["when", "call", "because it"], latest.iter().map(row)));
        }
        paragraphs.push(paragraph);
    }
    paragraphs.join("\n\n")
}
