//! A trial from end to end: preflight, static scan, sandbox, verdict.

mod fake_home;
mod merging;
pub mod plan;
mod runs;
mod sought_files;
mod staging;
mod supplies;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use guards::host::hermes::Profile;

pub use self::runs::Observed;
use self::staging::Staging;
pub use self::supplies::Supplies;
use crate::canary::{Canary, Searcher};
use crate::evidence::{Gift, Refusal};
use crate::judge::coverage::Reach;
use crate::judge::rules::FindingCode;
use crate::judge::{self, Tally};
use crate::plugin::requirements::Requirements;
use crate::plugin::scan::Scan;
use crate::plugin::{Layout, Plugin, Source};
use crate::report::{Mode, Report, install_step, next_steps};
use crate::runtime;

pub const DEFAULT_SECONDS: f64 = 30.0;
pub const SECONDS_LIMIT: f64 = 400.0;
const MISSING_NAMED: usize = 5;

pub struct Options {
    pub mode: Mode,
    pub timeout: Duration,
    pub supplies: Supplies,
}

/// A timeout in seconds, if it is within the limits.
pub fn timeout(seconds: f64) -> Result<Duration, String> {
    let is_within = (1.0..=SECONDS_LIMIT).contains(&seconds);
    is_within.then(|| Duration::from_secs_f64(seconds)).ok_or(format!("it must be 1 to {SECONDS_LIMIT} seconds"))
}

/// A trial under way.
#[derive(Default)]
struct Trial {
    tally: Tally,
    canaries: Vec<Canary>,
    /// How to supply the libraries that were missing.
    install: Option<String>,
}

/// Whatever keeps a plugin from being tried makes the report inconclusive, and is no error.
pub fn run(source: &Source, options: &Options, profile: &Profile) -> Result<Report> {
    let started = Instant::now();
    let mut report = Report::blank(source.path(), options.mode);
    let mut trial = Trial::default();
    match Plugin::read(source) {
        Err(error) => trial.tally.find(FindingCode::PreflightRefused, format!("it was not tried: {error:#}")),
        Ok(plugin) => trial.examine(source, &plugin, options, profile, &mut report)?,
    }
    let supplied: Vec<&str> = options.supplies.secrets().into_iter().map(|(_, value)| value).collect();
    let mut report = report.conclude(trial.tally, &trial.canaries, &supplied, started.elapsed())?;
    report.fix = next_steps::of(&report, trial.install.as_deref());
    Ok(report)
}

impl Trial {
    fn examine(
        &mut self,
        source: &Source,
        plugin: &Plugin,
        options: &Options,
        profile: &Profile,
        report: &mut Report,
    ) -> Result<()> {
        let tally = &mut self.tally;
        report.describe(plugin);
        let mut scan = Scan::default();
        scan.add(&plugin.contents, !matches!(plugin.layout, Layout::Folder));
        judge::weigh_source(tally, plugin, &scan);
        if options.mode == Mode::Static {
            tally.find(FindingCode::StaticOnly, "nothing was run, because only the static scan was asked for");
            return Ok(());
        }
        let mut runtime = match runtime::find(profile) {
            Ok(runtime) => runtime,
            Err(error) => {
                refuse(tally, Refusal::Hermes(error.to_string()));
                return Ok(());
            }
        };
        runtime.site_packages.extend_from_slice(&options.supplies.libraries);
        let staging = Staging::new(source, plugin, &runtime, profile, options)?;
        match runs::observe(source, plugin, &staging, &mut scan, options)? {
            Ok(observed) => {
                judge::weigh_runs(tally, &plugin.manifest, &scan, &observed, options);
                let Observed { evidence, forced, canaries, .. } = observed;
                let searcher = Searcher::new(&canaries);
                let missing: BTreeSet<&str> =
                    evidence.planted(Gift::Library).filter(|name| searcher.redact(name) == *name).collect();
                let missing: Vec<&str> = missing.into_iter().take(MISSING_NAMED).collect();
                self.install = install_step::of(&runtime, &missing, &Requirements::of(plugin));
                report.coverage.code =
                    (!evidence.reached.is_empty()).then(|| Reach::of(&scan, &evidence, forced.as_ref()));
                report.attach(evidence);
                self.canaries = canaries;
            }
            Err(refusal) => refuse(tally, refusal),
        }
        Ok(())
    }
}

fn refuse(tally: &mut Tally, refusal: Refusal) {
    let (code, lack, why) = match refusal {
        Refusal::Sandbox(why) => (FindingCode::SandboxUnavailable, "a sandbox", why),
        Refusal::Hermes(why) => (FindingCode::HermesUnavailable, "Hermes", why),
    };
    tally.find(code, format!("nothing was run, for want of {lack}: {why}"));
}
