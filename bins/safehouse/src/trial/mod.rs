//! A trial from end to end: preflight, static scan, sandbox, verdict.

mod fake_home;
pub mod plan;
mod staging;

use std::time::{Duration, Instant};

use anyhow::Result;
use guards::host::hermes::Profile;

use crate::canary::Canary;
use crate::evidence::{Evidence, Refusal};
use crate::judge::rules::FindingCode;
use crate::judge::{self, Tally};
use crate::plugin::scan::Scan;
use crate::plugin::{Layout, Plugin, Source};
use crate::report::{Mode, Report};
use crate::runtime::{self, Runtime};
use crate::sandbox;

pub const DEFAULT_SECONDS: f64 = 30.0;
pub const SECONDS_LIMIT: f64 = 400.0;

#[derive(Clone, Copy)]
pub struct Options {
    pub mode: Mode,
    pub timeout: Duration,
}

/// A timeout in seconds, if it is within the limits.
pub fn timeout(seconds: f64) -> Result<Duration, String> {
    let is_within = (1.0..=SECONDS_LIMIT).contains(&seconds);
    is_within.then(|| Duration::from_secs_f64(seconds)).ok_or(format!("it must be 1 to {SECONDS_LIMIT} seconds"))
}

/// Whatever keeps a plugin from being tried makes the report inconclusive, and is no error.
pub fn run(source: &Source, options: Options, profile: &Profile) -> Result<Report> {
    let started = Instant::now();
    let mut report = Report::blank(source.path(), options.mode);
    let mut tally = Tally::default();
    let mut canaries = Vec::new();
    match Plugin::read(source) {
        Err(error) => tally.find(FindingCode::PreflightRefused, format!("it was not tried: {error:#}")),
        Ok(plugin) => {
            report.describe(&plugin);
            let scan = Scan::of(&plugin.contents, !matches!(plugin.layout, Layout::Folder));
            judge::weigh_source(&mut tally, &plugin, &scan);
            if options.mode == Mode::Static {
                tally.find(FindingCode::StaticOnly, "nothing was run, because only the static scan was asked for");
            } else {
                match observe(&plugin, options, profile, &mut canaries)? {
                    Ok(evidence) => {
                        judge::weigh_evidence(&mut tally, &plugin.manifest, &scan, &canaries, &evidence, options);
                        report.attach(evidence);
                    }
                    Err(Refusal::Sandbox(why)) => {
                        tally.find(
                            FindingCode::SandboxUnavailable,
                            format!("nothing was run, for want of a sandbox: {why}"),
                        );
                        report.fix = Some(sandbox::FIX.to_owned());
                    }
                    Err(Refusal::Hermes(why)) => {
                        tally.find(
                            FindingCode::HermesUnavailable,
                            format!("nothing was run, for want of Hermes: {why}"),
                        );
                        report.fix = Some(runtime::FIX.to_owned());
                    }
                }
            }
        }
    }
    report.conclude(tally, &canaries, started.elapsed())
}

fn observe(
    plugin: &Plugin,
    options: Options,
    profile: &Profile,
    canaries: &mut Vec<Canary>,
) -> Result<Result<Evidence, Refusal>> {
    let runtime = match Runtime::find(profile) {
        Ok(runtime) => runtime,
        Err(error) => return Ok(Err(Refusal::Hermes(error.to_string()))),
    };
    let plan = staging::plan(plugin, &runtime, profile, options)?;
    canaries.clone_from(&plan.canaries);
    let mut evidence = sandbox::run(&plan);
    if let Ok(evidence) = &mut evidence {
        for change in &mut evidence.changes {
            change.path = guards::reading::paths::abbreviate(change.path.as_ref(), &plan.home);
        }
    }
    Ok(evidence)
}
