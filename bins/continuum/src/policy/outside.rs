//! Effects beyond this machine, and code that comes from there.

use guards::host::hermes::tools::names;
use guards::model::Stakes;
use guards::reading::{Cargo, Deed, Effect, Resource, Step, Target, Verb};
use guards::stakes::repository;

use super::destruction::DROPS_COMMITS;
use super::{Worry, other_machines};
use crate::marks::MarkKind;
use crate::scene::PolicyContext;

/// Whether a target is kept by someone else.
pub(super) fn is_remote(target: &Target) -> bool {
    match target {
        Target::Path(_) => false,
        Target::RemotePath { machine, .. } => machine.is_another_host(),
        Target::Url(_) => !target.is_loopback(),
        Target::GitRef { remote, .. } => remote.is_some(),
        Target::Recipient { .. } => true,
        Target::Resource { kind, .. } => {
            matches!(kind, Resource::Forge | Resource::Cloud | Resource::Deployment | Resource::Payment)
        }
    }
}

/// Whether an effect changes something beyond this machine.
pub fn changes_elsewhere(effect: &Effect) -> bool {
    let (deed, stakes) = (effect.manner.deed, effect.stakes_of_deed());
    let is_at_a_service = matches!(effect.target, Target::Url(_)) || effect.is_on(Resource::Remote);
    match effect.verb {
        _ if deed.is_some() && stakes == Stakes::None => false,
        _ if deed == Some(Deed::Reveal) && effect.verb != Verb::Send => false,
        // A server on this machine may be the house's, and not the one that is being worked on.
        _ if deed.is_some() && effect.target.is_loopback() => stakes == Stakes::Grave,
        _ if deed.is_some_and(|deed| is_at_a_service || !deed.may_be_local()) && stakes >= Stakes::Outward => true,
        Verb::Spend => true,
        Verb::Send => !effect.target.is_loopback(),
        Verb::Create | Verb::Modify | Verb::Delete => is_remote(&effect.target),
        Verb::Run => matches!(effect.target, Target::Resource { .. }) && is_remote(&effect.target),
        Verb::List | Verb::Read | Verb::Fetch | Verb::Persist => false,
    }
}

/// A message to the owner's home channel, or the owner's own music and reactions.
pub fn is_for_owner(step: &Step, target: &Target) -> bool {
    let Target::Recipient { channel, address } = target else { return false };
    (address.is_empty() && matches!(step.program.as_str(), "hermes" | names::SEND_MESSAGE))
        || names::reaches_only_the_owner(channel)
}

pub fn acts(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    // Pushes, and the deleting of what holds data, have rules of their own.
    let is_ruled_elsewhere = match &effect.target {
        Target::RemotePath { .. } | Target::GitRef { .. } => true,
        Target::Resource { kind: Resource::Cloud | Resource::Deployment, .. } => effect.verb == Verb::Delete,
        Target::Resource { kind: Resource::Remote, .. } => effect.verb == Verb::Delete,
        _ if effect.manner.deed.is_some() && effect.stakes_of_deed() == Stakes::Grave => false,
        target => is_for_owner(step, target) || scene.is_own_host(target),
    };
    let why =
        || Some(effect.consequence()).filter(|why| !why.is_empty()).unwrap_or("That reaches beyond this machine.");
    (changes_elsewhere(effect) && !is_ruled_elsewhere)
        .then(|| Worry::because(why()))
        .or_else(|| other_machines::changes(scene, step, effect))
}

pub fn pushes_shared(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let Target::GitRef { remote: Some(remote), name, kind, force } = &effect.target else { return None };
    let is_elsewhere = remote.contains(':') && !scene.is_own_host(&Target::Url(remote.clone()));
    (effect.verb == Verb::Send && (is_elsewhere || repository::is_shared(step, *kind, name, scene.world)))
        .then(|| Worry::because(if force.is_forced() { DROPS_COMMITS } else { "Others will take it up from there." }))
}

pub fn runs_download(scene: &PolicyContext<'_>, _: &Step, effect: &Effect) -> Option<Worry> {
    if effect.verb != Verb::Run {
        return None;
    }
    let url = effect.carries.iter().find_map(|cargo| origin(scene, cargo));
    let url = url.or_else(|| scene.mark_on(MarkKind::Downloaded, effect.place_of_work()?.path()?))?;
    Some(Worry::of(format!("run code from {url}"), "Nobody has read it, and it could do anything here."))
}

/// The outside address that a piece of cargo came from, in this call or an earlier one.
pub(super) fn origin(scene: &PolicyContext<'_>, cargo: &Cargo) -> Option<String> {
    match cargo {
        Cargo::Download(url) => (!scene.is_own_host(&Target::Url(url.clone()))).then(|| url.to_string()),
        Cargo::File(path) => scene.mark_on(MarkKind::Downloaded, path),
        _ => None,
    }
}
