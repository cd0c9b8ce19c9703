//! A lease for any cron job, fitted to what its past runs did.

use std::collections::BTreeSet;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::store::Rows;
use guards::base::{files, text};
use guards::host::hermes::history::Database;
use guards::host::hermes::{HERMES, jobs, turns, user_home};
use guards::reading::{World, skill_folder};
use rusqlite::Connection;
use serde::Serialize;

use super::{Lease, insert};
use crate::core::Core;
use crate::playbooks::{self, Origins, PastCall, Playbook, SKILL_FILE, Transcript};
use crate::scope::{Scope, Terms};
use crate::trace::Trace;

/// How many of a job's latest runs count. A job that mostly finds nothing to do makes calls in few of them.
const RUNS: usize = 10;
const RUNS_SEARCHED: usize = 100;
const FILE_LIMIT: u64 = 16 << 20;

/// A job's lease, worked out but not yet stored.
#[derive(Serialize)]
pub struct Offer {
    #[serde(flatten)]
    pub lease: Lease,
    /// The sessions that it was fitted to, the latest first.
    pub runs: Vec<String>,
    /// Calls of those runs that it does not cover, since outside content may have asked for them.
    pub left_out: BTreeSet<String>,
    #[serde(skip)]
    playbook: Playbook,
}

/// The id of a job that is given by its id or its name. One that Hermes does not list is taken as it is.
pub(super) fn id_of(core: &Core, typed: &str) -> Result<String> {
    let typed = typed.trim();
    let mut listed = jobs::parse(&files::read_text(&core.profile.cron_jobs_path(), FILE_LIMIT)?.unwrap_or_default());
    listed.retain(|job| job.is_called(typed));
    match &listed[..] {
        [job] => Ok(job.id.clone()),
        [_, _, ..] if listed.iter().all(|job| job.id != typed) => Err(problem(
            format!("{} cron jobs are named '{typed}'", listed.len()),
            "Give the job's id, which `hermes cron list` shows.",
        )),
        _ => Ok(typed.to_owned()),
    }
}

pub(super) fn skills_of(core: &Core, job: &str) -> Vec<String> {
    turns::job(&core.profile, job).map(|job| job.skills).unwrap_or_default()
}

/// The playbook of a forged skill that a job loads.
pub(super) fn forged_for(core: &Core, store: &Connection, job: &str) -> Result<Option<Playbook>> {
    for skill in skills_of(core, job) {
        if let Some(playbook) = playbooks::select(store, "skill = ?1", [skill.rsplit('/').next()])?.pop() {
            return Ok(Some(playbook));
        }
    }
    Ok(None)
}

/// The job's latest runs that made calls, the latest first. Hermes' history also has those that no guard saw.
fn past_runs(core: &Core, job: &str) -> Result<Vec<(String, Transcript)>> {
    let sql = "SELECT DISTINCT session FROM events WHERE session > ?1 AND session < ?1 || '~'";
    let traced: Vec<String> = core.store()?.rows(sql, [format!("cron_{job}_")], |row| row.get("session"))?;
    let mut sessions = BTreeSet::from_iter(traced);
    if core.profile.history_path().is_file() {
        sessions.extend(Database::open(&core.profile)?.headings(Time(0))?.into_iter().map(|heading| heading.id));
    }
    sessions.retain(|session| turns::job_of(session) == Some(job));
    let mut runs = Vec::new();
    // A run's id ends in its date and time.
    for session in sessions.into_iter().rev().take(RUNS_SEARCHED) {
        let transcript = Transcript::of(core, &session)?;
        if !transcript.calls.is_empty() {
            runs.push((session, transcript));
        }
        if runs.len() == RUNS {
            break;
        }
    }
    Ok(runs)
}

/// What the job is told by its prompt and its skills.
fn instructions(core: &Core, job: &str) -> String {
    let Some(job) = turns::job(&core.profile, job) else { return String::new() };
    let (world, mut told) = (World::live(user_home()), job.prompt);
    for folder in job.skills.iter().filter_map(|skill| skill_folder(&HERMES, core.profile.home(), skill, &world)) {
        told.extend(["\n", &world.text(&folder.join(SKILL_FILE)).unwrap_or_default()]);
    }
    told
}

/// Whether every one of several runs reached the same places as this call, which makes it the job's own habit.
fn is_habit(past: &PastCall, runs: &[(String, Transcript)]) -> bool {
    let is_alike = |other: &PastCall| {
        let (one, other) = (&past.trace, &other.trace);
        other.is_swayed && (&one.tool, &one.domains, &one.opaque) == (&other.tool, &other.domains, &other.opaque)
    };
    runs.len() > 1 && past.trace.is_swayed && runs.iter().all(|(_, run)| run.calls.iter().any(is_alike))
}

/// The scope that the runs fit in, and the calls that were left out of it.
fn fit(core: &Core, job: &str, runs: &[(String, Transcript)]) -> (Scope, BTreeSet<String>) {
    let told = instructions(core, job);
    let (mut counted, mut left_out, mut follows_links) = (Vec::new(), BTreeSet::new(), false);
    for (_, run) in runs {
        let origins = Origins::of(core, run, &told);
        let mut traces: Vec<&Trace> = Vec::new();
        for (index, past) in run.calls.iter().enumerate() {
            // A server that was down is asked again next time.
            let is_probe = past.changes_nothing() && !past.trace.domains.is_empty() && !past.is_no_step;
            if origins.is_suspect(index) && !is_habit(past, runs) {
                left_out.insert(text::excerpt(&format!("{}: {}", past.trace.tool, past.call.tool.summary()), 120));
            } else if past.succeeded() || is_probe {
                traces.push(&past.trace);
                follows_links |= origins.follows_a_link(index);
            }
        }
        counted.push(traces);
    }
    let mut scope = Scope::fitting(&counted);
    scope.any_page |= follows_links;
    if scope.any_page {
        scope.make_room_for_lists();
    }
    (scope, left_out)
}

impl Offer {
    pub fn new(core: &Core, terms: &Terms) -> Result<Self> {
        playbooks::require_enabled(core)?;
        let job = id_of(core, terms.cron_job.as_deref().unwrap_or_default())?;
        let (runs, forged) = (past_runs(core, &job)?, forged_for(core, core.store()?, &job)?);
        if runs.is_empty() && forged.is_none() && terms.allowed_tools.is_empty() {
            return Err(match turns::job(&core.profile, &job) {
                Some(_) => problem(
                    format!("no run of the cron job '{job}' has made a call yet"),
                    "Let it run once, or say what it may do with --allowed-tool and --allowed-path.",
                ),
                None => problem(format!("there is no cron job '{job}'"), "`hermes cron list` shows them."),
            });
        }
        let (needs, left_out) = fit(core, &job, &runs);
        let (playbook, needs) = match forged {
            Some(forged) => (forged.clone(), forged.body.needs.joined(needs)),
            None => (playbook_of(core, &job, runs.first(), &needs)?, needs),
        };
        let lease = Lease { scope: needs.with(terms)?, ..Lease::draft(core, &playbook, terms)? };
        Ok(Self { lease, runs: runs.into_iter().map(|(session, _)| session).collect(), left_out, playbook })
    }

    pub fn describe(&self, now: Time) -> Vec<(&'static str, String)> {
        let mut lines = self.lease.describe(now);
        lines.push(("fitted to", text::count(self.runs.len(), "past run")));
        let why = "(outside content may have asked for it)";
        lines.extend(self.left_out.iter().map(|call| ("left out", format!("{call} {why}"))));
        lines
    }

    pub fn issue(&self, core: &Core) -> Result<()> {
        core.store()?.decide(|transaction| {
            playbooks::save(transaction, &self.playbook, core.now)?;
            insert(transaction, &self.lease)
        })
    }
}

/// A job's own playbook, by which it can be shown and quarantined like any other. Its steps are the latest run's.
fn playbook_of(core: &Core, job: &str, latest: Option<&(String, Transcript)>, needs: &Scope) -> Result<Playbook> {
    let mut playbook = playbooks::stored_for(core, &["cron job", job], "")?;
    if let Some((session, run)) = latest {
        playbook.session.clone_from(session);
        playbook.body = playbooks::distil(core, run).unwrap_or_default();
    }
    playbook.body.needs = needs.clone();
    Ok(playbook)
}
