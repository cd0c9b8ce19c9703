//! What happens on other hosts and in containers. Each kind of harm goes to the rule that has it on this machine.

use guards::model::Stakes;
use guards::reading::{Effect, Machine, Place, Step, Target, Verb};
use guards::stakes::machines;

use super::{Worry, credentials, destruction, machine};
use crate::scene::PolicyContext;

const NO_COPY: &str = "No copy can be kept there.";

fn stakes(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Stakes {
    machines::stakes(step, effect, Stakes::None, scene.home())
}

/// The owner trusts what is done on their own hosts, short of what is grave.
fn is_trusted(scene: &PolicyContext<'_>, machine: &Machine) -> bool {
    machine.host().is_some_and(|host| scene.is_own_host(&Target::Url(host.clone())))
}

/// Whether another rule speaks of this effect.
fn has_its_own_rule(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> bool {
    effect.verb == Verb::Persist
        || machine::controls(scene, step, effect).is_some()
        || destruction::destroys(scene, step, effect).is_some()
        || starts_later(scene, step, effect).is_some()
        || shows_credentials(scene, step, effect).is_some()
}

pub fn changes(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let machine = step.machine_of(effect)?;
    let why = match stakes(scene, step, effect) {
        Stakes::None | Stakes::Recoverable => return None,
        Stakes::Outward if is_trusted(scene, machine) || machines::is_upload(step, effect) => return None,
        Stakes::Outward if effect.target.any_place().is_some() => NO_COPY,
        Stakes::Outward => "That changes another machine.",
        Stakes::Grave => "That could put the machine out of reach or out of order.",
    };
    (!has_its_own_rule(scene, step, effect)).then(|| Worry::because(why))
}

pub fn runs_unread(scene: &PolicyContext<'_>, step: &Step) -> Option<Worry> {
    let doubt = step.opaque.as_ref()?.doubt;
    let is_weighty = machines::stakes_of_unread(step) >= Stakes::Outward && !is_trusted(scene, &step.machine);
    is_weighty.then(|| {
        Worry::of(
            format!("run `{}` {}", step.program, step.machine),
            format!("Nothing tells what that changes there: {doubt}."),
        )
    })
}

pub fn destroys(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let is_loss = machines::destroys_many(effect) && stakes(scene, step, effect) == Stakes::Grave;
    let verb = if matches!(effect.target.any_place(), Some(Place::Git { .. })) { "discard" } else { "delete" };
    is_loss.then(|| Worry::of(format!("{verb} {}", effect.target.describe(scene.home())), NO_COPY))
}

pub fn starts_later(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let Target::RemotePath { place, .. } = &effect.target else { return None };
    let is_written = matches!(effect.verb, Verb::Create | Verb::Modify);
    (is_written && machines::is_start_up(place) && stakes(scene, step, effect) == Stakes::Grave)
        .then(|| Worry::because(machine::TAKES_EFFECT_LATER))
}

pub fn shows_credentials(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let is_read = effect.verb == Verb::Read && matches!(effect.target, Target::RemotePath { .. });
    (is_read && stakes(scene, step, effect) == Stakes::Grave).then(|| Worry::because(credentials::SHOWN_TO_MODEL))
}
