//! What the policy would have stopped in Hermes' own history.

use std::collections::BTreeMap;

use anyhow::Result;
use guards::base::text;
use guards::cli::output;
use guards::hook::Hook;
use guards::host::hermes::history::{EntryKind, History, PastSession};
use guards::host::hermes::turns;
use guards::model::{Act, GuardName, Verdict};
use serde::Serialize;

use crate::core::Core;
use crate::rehearsal::{self, Rehearsal};
use crate::settings::Settings;

#[derive(Default, Serialize)]
pub struct Report {
    pub sessions: usize,
    pub calls: usize,
    pub stopped: usize,
    /// Those of cron jobs first, job by job.
    pub stops: Vec<Stop>,
    pub warning: Option<String>,
}

/// The calls that one rule would have stopped within one scope.
#[derive(Serialize)]
pub struct Stop {
    pub job: Option<String>,
    pub job_name: Option<String>,
    pub verdict: Verdict,
    pub rule: String,
    pub scope: String,
    pub act: Act,
    pub times: usize,
    /// The latest such call, and its session.
    pub example: String,
    pub session: String,
}

/// In the order in which stops are listed.
type Key = (bool, Option<String>, String, String, Act);

pub fn run(core: &Core, mut history: History, job: Option<&str>) -> Result<Report> {
    let settings = Settings { enable_moirai: false, ..rehearsal::owners_settings(core) };
    let (mut report, mut stops) = (Report::default(), BTreeMap::new());
    let bar = output::progress(history.progress().1, "Replaying");
    while let Some(session) = history.next().transpose()? {
        if job.is_none_or(|job| turns::job_of(&session.heading.id) == Some(job)) {
            replay(core, &settings, &session, &mut report, &mut stops)?;
        }
        bar.set_position(history.progress().0);
    }
    bar.finish_and_clear();
    Ok(Report { stops: stops.into_values().collect(), warning: history.warning().map(str::to_owned), ..report })
}

fn replay(
    core: &Core,
    settings: &Settings,
    session: &PastSession,
    report: &mut Report,
    stops: &mut BTreeMap<Key, Stop>,
) -> Result<()> {
    let mut rehearsal =
        Rehearsal::new(Hook::replaying(session, GuardName::Continuum, core.profile.clone()), settings.clone());
    let job = rehearsal.hook.session.job.clone();
    let job_name =
        job.as_ref().and_then(|job| turns::job(&core.profile, job)?.name).map(|name| text::excerpt(&name, 80));
    report.sessions += 1;
    for entry in &session.entries {
        rehearsal.hook.now = entry.at;
        let (tool, result) = match &entry.kind {
            EntryKind::Call(tool, result) => (tool, result),
            EntryKind::Turn(turn) => {
                rehearsal.turn(turn)?;
                continue;
            }
            EntryKind::Reply(_) => continue,
        };
        let decision = rehearsal.judge(tool)?;
        let verdict = decision.verdict();
        report.calls += 1;
        report.stopped += usize::from(verdict > Verdict::Pass);
        for reason in decision.reasons.into_iter().filter(|reason| reason.verdict == verdict) {
            let key = (job.is_none(), job.clone(), reason.rule.clone(), reason.scope.clone(), reason.act.clone());
            let stop = Stop {
                job: job.clone(),
                job_name: job_name.clone(),
                verdict,
                rule: reason.rule,
                scope: reason.scope,
                act: reason.act,
                times: stops.get(&key).map_or(1, |earlier| earlier.times + 1),
                example: format!("{}: {}", tool.tool, tool.summary()),
                session: session.heading.id.clone(),
            };
            stops.insert(key, stop);
        }
        result.iter().try_for_each(|result| rehearsal.finish(tool, result))?;
    }
    Ok(())
}
