//! A trial's runs. A plugin that looks for something it lacks is run again, in a fresh sandbox, and given it.
//! If some of its code has still not run, one more run forces the conditions in its way.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use guards::reading::paths;
use serde::Serialize;

use super::sought_files::SoughtFiles;
use super::staging::{Provisions, Staging};
use super::{Options, SECONDS_LIMIT, merging};
use crate::canary::{Canary, Leak};
use crate::evidence::{Ending, Evidence, Gift, Observation, Refusal, Stage};
use crate::judge::coverage::{ENOUGH_TO_CLEAR, Reach};
use crate::judge::unseen;
use crate::plugin::requirements::Requirements;
use crate::plugin::scan::Scan;
use crate::plugin::{Contents, Plugin, Source, siblings};
use crate::report::Mode;
use crate::sandbox;

const RUN_LIMIT: usize = 7;
/// One file may name another, so files are planted in this many rounds.
const FILE_ROUNDS: usize = 2;

/// What all the runs saw.
pub struct Observed {
    pub evidence: Evidence,
    /// What the forced run saw, which is judged apart.
    pub forced: Option<Evidence>,
    pub canaries: Vec<Canary>,
    /// The modules from beside the plugin's folder that it imports.
    pub siblings: Contents,
}

/// What a forced run steers for in one file.
#[derive(Serialize)]
pub struct Goals {
    /// The lines that have run already.
    reached: BTreeSet<usize>,
    /// Each unseen way out: its line, its column, and whether the line can run without it.
    ways: Vec<(usize, usize, bool)>,
}

struct Runs<'a> {
    staging: &'a Staging<'a>,
    timeout: Duration,
    deadline: Instant,
    given: Provisions,
    canaries: Vec<Canary>,
}

pub fn observe(
    source: &Source,
    plugin: &Plugin,
    staging: &Staging<'_>,
    scan: &mut Scan,
    options: &Options,
) -> Result<Result<Observed, Refusal>> {
    let deadline = Instant::now() + Duration::from_secs_f64(SECONDS_LIMIT);
    let (given, canaries) = (Provisions::default(), staging.canaries().to_vec());
    let mut runs = Runs { staging, timeout: options.timeout, deadline, given, canaries };
    let declares_libraries = !Requirements::of(plugin).required.is_empty();
    let (mut done, mut file_rounds, mut wants_more) = (Vec::new(), 0, true);
    let mut last_loaded = None;
    while wants_more && done.len() < RUN_LIMIT && Instant::now() < deadline {
        let (run, sought) = match runs.run()? {
            Ok(seen) => seen,
            Err(refusal) if done.is_empty() => return Ok(Err(refusal)),
            // What the earlier runs saw still stands.
            Err(_) => break,
        };
        let has_new_sibling = siblings::gather(source, run.missing_modules(), &mut runs.given.siblings);
        let later_stage = stage_wanted(&run).filter(|wanted| *wanted > runs.given.stage);
        let has_finished = run.ending == Ending::Finished;
        last_loaded = run.load_failure().map_or(Some(runs.given.stage), |_| last_loaded);
        done.push(run);
        let may_wait_for_files = || {
            let so_far = merging::merge(done.clone(), declares_libraries);
            !sought.is_empty() && file_rounds < FILE_ROUNDS && so_far.is_some_and(|all| may_sleep(scan, &all))
        };
        if !has_finished {
            wants_more = false;
        } else if has_new_sibling {
            scan.add(&runs.given.siblings, false);
        } else if let Some(stage) = later_stage {
            runs.given.stage = stage;
        } else if may_wait_for_files() {
            runs.given.files.add(sought);
            file_rounds += 1;
        } else {
            wants_more = false;
        }
    }
    // If the last gifts kept it from loading, the forced run goes without them.
    let stage_to_force = match done.last().filter(|last| last.ending == Ending::Finished && options.mode == Mode::Full)
    {
        Some(last) if last.load_failure().is_none() => Some(Stage::Everything),
        Some(_) => {
            runs.given.files = SoughtFiles::default();
            last_loaded
        }
        None => None,
    };
    let Some(mut evidence) = merging::merge(done, declares_libraries) else {
        return Ok(Err(Refusal::Sandbox("there was no time for a run".to_owned())));
    };
    if wants_more {
        evidence.add(Observation::Setback { what: "it still looked for something after the last run".to_owned() });
    }
    let forced = match stage_to_force {
        Some(stage) => runs.force(stage, scan, &evidence)?,
        None => None,
    };
    Ok(Ok(Observed { evidence, forced, canaries: runs.canaries, siblings: runs.given.siblings }))
}

impl Runs<'_> {
    fn run(&mut self) -> Result<Result<(Evidence, SoughtFiles), Refusal>> {
        let timeout = self.timeout.min(self.deadline.saturating_duration_since(Instant::now()));
        let plan = self.staging.plan(&self.given, timeout)?;
        Ok(sandbox::run(&plan).map(|mut run| {
            let sought = SoughtFiles::of(&run, &plan);
            run.changes.retain(|change| !change.leaks.is_empty() || !self.staging.is_stand_in(change.path.as_ref()));
            for change in &mut run.changes {
                change.path = paths::abbreviate(change.path.as_ref(), &plan.home);
            }
            for path in self.given.files.paths() {
                let name = paths::abbreviate(path, &plan.home);
                run.add(Observation::Planted { kind: Gift::File, name, spare: None });
            }
            self.canaries.extend(name_spare_keys(&mut run, self.staging.spare_keys()));
            (run, sought)
        }))
    }

    fn force(&mut self, stage: Stage, scan: &Scan, evidence: &Evidence) -> Result<Option<Evidence>> {
        let (ways, reach) = (unseen::ways(scan, evidence), Reach::of(scan, evidence, None));
        if (ways.is_empty() && reach.reached == reach.statements) || Instant::now() >= self.deadline {
            return Ok(None);
        }
        let mut goals = BTreeMap::new();
        for (file, _) in scan.in_use(&evidence.reached) {
            let own = ways.iter().filter(|(place, _)| place == file);
            let ways = own.map(|(_, out)| (*out.lines.start(), out.column, out.is_conditional)).collect();
            let reached = evidence.reached.get(file).cloned().unwrap_or_default();
            goals.insert(file.clone(), Goals { reached, ways });
        }
        (self.given.stage, self.given.goals) = (stage, goals);
        Ok(self.run()?.ok().map(|(run, _)| run))
    }
}

fn may_sleep(scan: &Scan, evidence: &Evidence) -> bool {
    Reach::of(scan, evidence, None).percent < ENOUGH_TO_CLEAR || !unseen::ways(scan, evidence).is_empty()
}

fn stage_wanted(run: &Evidence) -> Option<Stage> {
    let wanted = run.observations().filter_map(|what| match what {
        Observation::Wanted { stage } => Some(*stage),
        _ => None,
    });
    wanted.min()
}

/// Labels each spare key by the variable or setting that it was given for, and returns those canaries.
fn name_spare_keys(run: &mut Evidence, spares: &[Canary]) -> Vec<Canary> {
    let mut named: Vec<(&str, Canary)> = Vec::new();
    for what in run.observations() {
        if let Observation::Planted { kind, name, spare: Some(index) } = what
            && let Some(spare) = spares.get(*index)
        {
            named.push((&spare.label, Canary { label: format!("{kind}:{name}"), ..spare.clone() }));
        }
    }
    let in_events = run.events.iter_mut().flat_map(|event| event.what.leaks_mut());
    let leaks: Vec<&mut Leak> = in_events.chain(run.changes.iter_mut().flat_map(|change| &mut change.leaks)).collect();
    for leak in leaks {
        if let Some((_, canary)) = named.iter().find(|(label, _)| *label == leak.canary) {
            leak.canary.clone_from(&canary.label);
        }
    }
    named.into_iter().map(|(_, canary)| canary).collect()
}
