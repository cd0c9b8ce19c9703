//! A trial's runs. A plugin that looks for something it lacks is run again, in a fresh sandbox, and given it.

use std::time::{Duration, Instant};

use anyhow::Result;
use guards::host::hermes::Profile;
use guards::reading::paths;

use super::staging::Staging;
use super::{Options, SECONDS_LIMIT, merging};
use crate::canary::{Canary, Leak};
use crate::evidence::{Ending, Evidence, Observation, Refusal, Stage};
use crate::plugin::{Contents, Plugin, Source, siblings};
use crate::runtime::Runtime;
use crate::sandbox;

const RUN_LIMIT: usize = 5;

/// What all the runs saw.
pub struct Observed {
    pub evidence: Evidence,
    pub canaries: Vec<Canary>,
    /// The modules from beside the plugin's folder that it imports.
    pub siblings: Contents,
}

pub fn observe(
    source: &Source,
    plugin: &Plugin,
    runtime: &Runtime,
    profile: &Profile,
    options: &Options,
) -> Result<Result<Observed, Refusal>> {
    let staging = Staging::new(source, plugin, runtime, profile, options)?;
    let deadline = Instant::now() + Duration::from_secs_f64(SECONDS_LIMIT);
    let (mut canaries, mut siblings) = (staging.canaries().to_vec(), Contents::default());
    let mut runs = Vec::new();
    let mut next = Some(Stage::AsItIs);
    while let Some(stage) = next.filter(|_| runs.len() < RUN_LIMIT && Instant::now() < deadline) {
        let plan = staging.plan(stage, &siblings, options.timeout.min(deadline - Instant::now()))?;
        let mut run = match sandbox::run(&plan) {
            Ok(run) => run,
            Err(refusal) if runs.is_empty() => return Ok(Err(refusal)),
            // What the earlier runs saw still stands.
            Err(_) => break,
        };
        run.changes.retain(|change| !change.leaks.is_empty() || !staging.is_stand_in(change.path.as_ref()));
        for change in &mut run.changes {
            change.path = paths::abbreviate(change.path.as_ref(), &plan.home);
        }
        canaries.extend(name_spare_keys(&mut run, staging.spare_keys()));
        let has_new_sibling = siblings::gather(source, run.missing_modules(), &mut siblings);
        next = if has_new_sibling { Some(stage) } else { stage_wanted(&run).filter(|wanted| *wanted > stage) };
        next = next.filter(|_| run.ending == Ending::Finished);
        runs.push(run);
    }
    let Some(mut evidence) = merging::merge(runs) else {
        return Ok(Err(Refusal::Sandbox("there was no time for a run".to_owned())));
    };
    if next.is_some() {
        evidence.add(Observation::Setback { what: "it still looked for something after the last run".to_owned() });
    }
    Ok(Ok(Observed { evidence, canaries, siblings }))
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
