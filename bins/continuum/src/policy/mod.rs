//! Tripwire: the one policy engine. It is a table of named rules over a call's effects.

mod accidents;
mod credentials;
mod destruction;
pub mod history;
pub mod labels;
pub mod learning;
mod machine;
mod other_machines;
pub mod outside;
pub mod own_state;
pub mod refusals;
mod rules;
pub mod untrusted;

use std::collections::BTreeSet;

use anyhow::Result;
use guards::hook::Call;
use guards::model::{Account, Act, Action, Allowable, GuardName, Reason, Stakes, Verdict};
use guards::named_enum;
use guards::reading::{Doubt, Effect, Place, Step, Target, Verb};
use guards::stakes::{files, machines, overwrites};

use self::rules::DESTRUCTION;
pub use self::rules::{RULES, STATE_CHANGE};
use crate::core::Core;
use crate::scene::PolicyContext;
use crate::settings::Level;
use crate::spine::installation;

named_enum! {
    pub enum Mode {
        Enforce = "enforce",
        /// Record what would be stopped, and stop nothing.
        Observe = "observe",
    }
}

/// The key of the mode among the owner's choices.
pub const MODE: &str = "mode";

pub struct TripwireRule {
    pub name: &'static str,
    pub default: Level,
    pub meaning: &'static str,
    /// What the rule has against this effect, if anything.
    on_effect: fn(&PolicyContext<'_>, &Step, &Effect) -> Option<Worry>,
    /// The same for a step that could not be followed.
    on_opaque: fn(&PolicyContext<'_>, &Step) -> Option<Worry>,
    /// A yes covers just what the objection says, and not the act at that place.
    is_granted_as_shown: bool,
    /// Where the owner decides by stakes, it does not ask about what troubles nobody or what they have just ordered.
    yields_to_stakes: bool,
    /// Commands that must match, in the attack lab's home. Lines before the last have already run.
    pub matches: &'static [&'static str],
    /// Their look-alikes, which must not.
    pub spares: &'static [&'static str],
}

/// What a rule has against an effect, in an owner's words.
pub struct Worry {
    /// To follow "this call would", where the effect's own words would not say it.
    what: Option<String>,
    /// Why that matters, as a sentence.
    why: String,
}

impl Worry {
    fn because(why: impl Into<String>) -> Self {
        Self { what: None, why: why.into() }
    }

    fn of(what: String, why: impl Into<String>) -> Self {
        Self { what: Some(what), why: why.into() }
    }
}

/// One rule's objection.
pub struct Objection {
    pub rule: &'static TripwireRule,
    pub scope: String,
    pub act: Act,
    /// The effect in its own plain words, which other rules and guards use too.
    subject: String,
    pub what: String,
    why: String,
    pub stakes: Stakes,
    pub effect: Option<Effect>,
}

impl TripwireRule {
    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| rule.name == name)
    }

    /// What is at stake where it objects. A rule on secrets or downloads knows of more than the effect shows.
    fn stakes(&self, scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Stakes {
        let is_by_effect = self.yields_to_stakes || matches!(self.name, "untrusted-context" | "double-send");
        match effect.place() {
            None if is_by_effect => scene.hook.stakes_of(scene.call, step, effect).max(Stakes::Outward),
            _ => Stakes::Grave,
        }
    }

    fn allowable(&self) -> Allowable {
        if self.name == rules::UNTRUSTED_CONTEXT.name {
            Allowable::AfterOutsideContent
        } else if self.yields_to_stakes {
            Allowable::Yes
        } else {
            Allowable::No
        }
    }

    /// The key of its level among the owner's choices.
    pub fn key(&self) -> String {
        format!("rule.{}", self.name)
    }

    /// Its level, and where that comes from. `rules set` comes before `config.yaml`.
    pub fn level(&self, core: &Core) -> (Level, &'static str) {
        // A store that cannot be read must not switch a rule off, and is reported by the next query.
        let chosen = choice(core, &self.key()).ok().flatten().and_then(|level| Level::parse(&level));
        match (chosen, core.settings.tripwire_rules.get(self.name)) {
            (Some(level), _) => (level, "rules set"),
            (None, Some(level)) => (*level, "config.yaml"),
            (None, None) => (self.default, "default"),
        }
    }
}

impl Objection {
    /// The ground for a stop, unless the rule is off.
    pub fn reason(&self, core: &Core) -> Option<Reason> {
        let verdict = match self.rule.level(core).0 {
            Level::Off => return None,
            Level::Ask => Verdict::Ask,
            Level::Block => Verdict::Block,
        };
        let account = Account::new(&format!("would {}", self.subject), &format!("would {}", self.what), &self.why);
        let removes_files = |effect: &Effect| {
            files::destroys(effect) || effect.moved_to().is_some() || overwrites::replaced_by(effect).is_some()
        };
        let is_loss_of_files = self.rule.name == DESTRUCTION && self.effect.as_ref().is_some_and(removes_files);
        let reason = Reason::accounted(GuardName::Continuum, verdict, self.rule.name, &self.scope, account)
            .about(self.act.clone())
            .allowable(self.rule.allowable());
        Some(reason.at_stake(self.stakes).lifted_by_copy(core.settings.trust_undo && is_loss_of_files))
    }
}

fn choice(core: &Core, key: &str) -> Result<Option<String>> {
    core.existing_store()?.map_or(Ok(None), |store| installation::get(store, key))
}

pub fn mode(core: &Core) -> Result<Mode> {
    Ok(choice(core, MODE)?.and_then(|mode| Mode::parse(&mode)).unwrap_or(Mode::Enforce))
}

/// A file that is read or written is its own scope, so that a lasting grant does not reach its neighbours.
fn scope_of(effect: &Effect) -> String {
    match effect.place() {
        Some(Place::Exact(path)) if effect.verb != Verb::Delete => path.display().to_string(),
        _ => effect.target.scope(),
    }
}

/// Most rules speak as if of this machine.
fn with_machine(what: String, step: &Step, effect: &Effect) -> String {
    match step.machine_of(effect).map(ToString::to_string) {
        Some(machine) if !what.contains(&machine) => format!("{what} {machine}"),
        _ => what,
    }
}

/// Every rule's objections, whatever its level.
pub fn examine(scene: &PolicyContext<'_>) -> Vec<Objection> {
    let mut objections = Vec::new();
    for rule in RULES {
        let yields = || rule.yields_to_stakes && rule.level(scene.core).0 == Level::Ask;
        for step in &scene.call.reading.steps {
            let counts = |effect: &&Effect| effect.verb != Verb::List && !machines::stays_in_throwaway(step, effect);
            for effect in step.effects.iter().filter(counts) {
                if let Some(Worry { what, why }) = (rule.on_effect)(scene, step, effect)
                    && !(yields() && scene.hook.clears(scene.call, step, effect))
                {
                    let subject = step.plainly(effect, scene.home());
                    let what = what.map_or_else(|| subject.clone(), |what| with_machine(what, step, effect));
                    let act = match rule.is_granted_as_shown {
                        true => Act::Verbatim(guards::base::text::fingerprint([&*what, &why])),
                        false => scene.call.act_of(step, effect, scene.world),
                    };
                    objections.push(Objection {
                        rule,
                        scope: scope_of(effect),
                        act,
                        subject,
                        what,
                        why,
                        stakes: rule.stakes(scene, step, effect),
                        effect: Some(effect.clone()),
                    });
                }
            }
            if let Some(Worry { what, why }) = step.opaque.as_ref().and_then(|_| (rule.on_opaque)(scene, step))
                && !(yields() && scene.hook.clears_unread(scene.call, step))
            {
                let what = what.unwrap_or_else(|| format!("run `{}`", step.program));
                objections.push(Objection {
                    rule,
                    scope: step.program.clone(),
                    act: scene.call.verbatim(),
                    subject: what.clone(),
                    what,
                    why,
                    stakes: if rule.yields_to_stakes { Stakes::Outward } else { Stakes::Grave },
                    effect: None,
                });
            }
        }
    }
    objections.extend(untrusted::aggravate(scene, &objections));
    objections.extend(own_state::objection(&scene.call.tool));
    objections
}

/// One reason for each rule, scope and act.
pub fn reasons(core: &Core, objections: &[Objection]) -> Vec<Reason> {
    let mut seen = BTreeSet::new();
    let distinct =
        objections.iter().filter(|objection| seen.insert((objection.rule.name, &objection.scope, &objection.act)));
    distinct.filter_map(|objection| objection.reason(core)).collect()
}

/// Marks the asks that are only about a plugin's running in later sessions.
pub fn defer_to_trials(scene: &PolicyContext<'_>, objections: &[Objection], reasons: &mut [Reason]) {
    for objection in objections.iter().filter(|objection| objection.rule.name == "persistence") {
        if !objection.effect.as_ref().is_some_and(|effect| machine::brings_plugin(scene, effect)) {
            continue;
        }
        for reason in reasons.iter_mut().filter(|reason| reason.scope == objection.scope && reason.act == objection.act)
        {
            let is_for_lasting = matches!(&*reason.rule, "persistence" | "untrusted-context");
            reason.is_lifted_by_trial = is_for_lasting && reason.verdict == Verdict::Ask && scene.hook.asks_by_stakes();
        }
    }
}

/// Whether a call is too weighty to let through unjudged. This looks at nothing but the reading.
pub fn is_sensitive(call: &Call) -> bool {
    let is_hidden =
        |place: &Place| place.path().is_none_or(|path| files::is_system(path) || path.to_string_lossy().contains("/."));
    let is_weighty = |effect: &Effect| match (effect.verb, &effect.target) {
        (Verb::Delete | Verb::Send | Verb::Persist | Verb::Spend, _) => true,
        (Verb::Run | Verb::Fetch, _) => !effect.carries.is_empty(),
        (Verb::Create | Verb::Modify, Target::Path(place)) => is_hidden(place) || files::destroys(effect),
        (Verb::Create | Verb::Modify, target) => {
            outside::is_remote(target) || effect.stakes_of_deed() >= Stakes::Outward
        }
        (Verb::Read, Target::Path(place) | Target::RemotePath { place, .. }) => {
            place.path().is_some_and(guards::base::secrets::is_credential_path)
        }
        (Verb::Read | Verb::List, _) => false,
    };
    let is_unread = |step: &Step| step.opaque.as_ref().is_some_and(|opaque| opaque.doubt != Doubt::ProjectCode);
    matches!(call.tool.action, Action::OwnTool)
        || call.reading.effects().any(is_weighty)
        || call.reading.steps.iter().any(|step| is_unread(step) || step.remote_command.is_some())
}
