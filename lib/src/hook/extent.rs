//! What each ask is about: its stakes, and the allowances or exact targets that a lasting yes would have to name.
//!
//! It is worked out here for both guards, so that one allowance answers either. A call that nobody asks about is spared it.

use std::collections::{BTreeMap, BTreeSet};

use super::panel::Opinion;
use super::{Call, Hook};
use crate::base::text;
use crate::host::hermes::own_hosts;
use crate::model::{Act, Allowable, Allowance, GuardName, Reason, Stakes, Verdict};
use crate::reading::{Effect, Place, Step, World};
use crate::rules::allowances::{self, Places};

/// The effects of a call under the scope and act by which a reason names them. One reason stands for all of its key.
type Named<'c> = BTreeMap<(String, Act), Vec<(&'c Step, &'c Effect)>>;

pub(super) fn work_out(hook: &Hook, call: &Call, opinions: &mut [Opinion]) {
    let mut asks: Vec<&mut Reason> = Vec::new();
    for opinion in opinions {
        if matches!(opinion.member.name, GuardName::Standing | GuardName::Continuum) {
            asks.extend(opinion.decision.reasons.iter_mut().filter(|reason| reason.verdict == Verdict::Ask));
        }
    }
    if asks.is_empty() {
        return;
    }
    // A replay judges by text alone, but its proposals must name the remotes and hosts that there are now.
    let present = (!hook.world.is_live()).then(|| World::live(hook.world.home().to_owned()));
    let world = present.as_ref().unwrap_or(&hook.world);
    let hosts = present.as_ref().map(own_hosts::all);
    let hosts = hosts.as_deref().unwrap_or_else(|| hook.aliases());
    let (places, named) = (Places { call, world, hosts }, name_effects(hook, call));
    for ask in asks {
        if let Some(effects) = named.get(&(ask.scope.clone(), ask.act.clone())) {
            describe(ask, effects, hook, &places);
        }
    }
}

fn name_effects<'c>(hook: &Hook, call: &'c Call) -> Named<'c> {
    let mut named = Named::new();
    for step in &call.reading.steps {
        for effect in &step.effects {
            let act = call.act_of(step, effect, &hook.world);
            let mut scopes = BTreeSet::from([effect.target.scope()]);
            if let Some(Place::Exact(file)) = effect.place() {
                scopes.insert(file.display().to_string());
            }
            for scope in scopes {
                let key = (text::excerpt(&scope, Reason::SCOPE_LIMIT), act.clone());
                named.entry(key).or_default().push((step, effect));
            }
        }
    }
    named
}

fn describe(ask: &mut Reason, effects: &[(&Step, &Effect)], hook: &Hook, places: &Places<'_>) {
    let mut needed = BTreeSet::new();
    for (step, effect) in effects {
        let stakes = hook.stakes_of(places.call, step, effect);
        ask.stakes = ask.stakes.max(stakes);
        needed.insert(places.allowance(step, effect, stakes).and_then(|allowance| fitting(allowance, ask.allowable)));
    }
    if ask.stakes == Stakes::Grave {
        let targets: Option<BTreeSet<String>> =
            effects.iter().map(|(step, effect)| allowances::exact_target(step, effect)).collect();
        ask.extent.targets = Vec::from_iter(targets.unwrap_or_default());
    } else {
        ask.extent.allowances = needed.into_iter().collect::<Option<_>>().unwrap_or_default();
    }
}

fn fitting(allowance: Allowance, allowable: Allowable) -> Option<Allowance> {
    match allowable {
        Allowable::No => None,
        Allowable::Yes => Some(allowance),
        // Then the question may be which file goes, and not where to.
        Allowable::AfterOutsideContent if allowance.with_files => None,
        Allowable::AfterOutsideContent => Some(Allowance { after_outside_content: true, ..allowance }),
    }
}
