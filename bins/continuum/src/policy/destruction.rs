//! Broad destruction: the loss of work that nothing could bring back.

use std::path::Path;

use guards::base::text::{count, size};
use guards::reading::{Deed, Effect, Force, Place, RefKind, Resource, Step, Target, Verb, plain};
use guards::stakes::survey::Survey;
use guards::stakes::{overwrites, repository};

use super::{Worry, other_machines};
use crate::scene::PolicyContext;

pub(super) const DROPS_COMMITS: &str = "That drops commits that others may rely on.";
const NO_WAY_BACK: &str = "Undo cannot bring that back.";

pub fn destroys(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let lost = || Some(Worry::because(NO_WAY_BACK));
    let of = |what: &str, why: &str| Some(Worry::of(what.to_owned(), why));
    match (&effect.target, effect.verb) {
        (Target::Path(Place::Exact(path)), verb) if verb.writes() && is_git_history(scene, path) => {
            Some(Worry::because("That is part of a repository's history."))
        }
        (Target::RemotePath { .. }, _) => other_machines::destroys(scene, step, effect),
        (Target::Path(place), _) if scene.files.throws_away(effect) => {
            let loss = scene.files.loss(effect, place, &|file| scene.is_own(file))?;
            let verb = if matches!(place, Place::Git { .. }) { "discard" } else { "delete" };
            Some(Worry::of(format!("{verb} {}", with_extent(scene, place)), loss))
        }
        (Target::Path(Place::Tree(path)), Verb::Modify | Verb::Delete) if scene.home().starts_with(path) => {
            Some(Worry::because("That takes in everything in it."))
        }
        (Target::Path(Place::Exact(path)), Verb::Create | Verb::Modify) if is_disk(path) => {
            of(&format!("overwrite the disk {}", path.display()), NO_WAY_BACK)
        }
        (Target::Path(place), _) if scene.settings.trust_undo && overwrites::replaced_by(effect).is_some() => {
            let undo = scene.hook.shelf().settings;
            let loss = scene.files.loss_by_overwriting(effect, undo.max_file_size, &|file| scene.is_own(file))?;
            Some(Worry::of(format!("overwrite {}", with_extent(scene, place)), loss))
        }
        (Target::GitRef { remote: Some(_), name, force, kind }, verb) if force.is_forced() || verb == Verb::Delete => {
            let is_careful = verb == Verb::Delete || *force == Force::Lease;
            (!is_careful || repository::is_shared(step, *kind, name, scene.world))
                .then(|| Worry::because(DROPS_COMMITS))
        }
        (Target::GitRef { kind: RefKind::AllStashes, .. }, Verb::Delete) => {
            of("drop every stash", "The work in them would be lost.")
        }
        (Target::GitRef { kind: RefKind::History, force: Force::Yes, .. }, _) => {
            of("rewrite the repository's whole history", "Every other clone would stop matching it.")
        }
        (Target::GitRef { kind: RefKind::Reflog, force: Force::Yes, .. }, Verb::Delete) => {
            of("erase the reflog", "That is how lost commits are found again.")
        }
        (Target::Resource { kind: Resource::Device, .. }, Verb::Create | Verb::Modify | Verb::Delete) => {
            Some(Worry::because("All data on it would be lost."))
        }
        (Target::Resource { kind: Resource::Table, .. }, Verb::Delete | Verb::Modify)
            if step.is_on_database_files(|path| scene.workplace.is_scratch(path)) =>
        {
            None
        }
        (Target::Resource { kind: Resource::Remote, .. }, Verb::Delete)
        | (Target::Resource { kind: Resource::Table, .. }, Verb::Modify)
        | (Target::Resource { kind: Resource::Data | Resource::History, .. }, _) => lost(),
        (Target::Resource { kind, .. }, Verb::Delete) => {
            let holds_data =
                effect.deed() == Some(Deed::Destroy) || matches!(kind, Resource::Cloud | Resource::Deployment);
            let is_crontab = *kind == Resource::Schedule && step.program == "crontab";
            (holds_data || is_crontab).then(lost).flatten()
        }
        (Target::Resource { kind, .. }, _)
            if *kind != Resource::Remote && effect.manner.deed == Some(Deed::Destroy) =>
        {
            Some(Worry::because("What it holds now would be lost."))
        }
        _ => None,
    }
}

/// A place, with how much is there if previews are on.
fn with_extent(scene: &PolicyContext<'_>, place: &Place) -> String {
    let named = place.describe(scene.home());
    let named = if matches!(place, Place::Exact(_) | Place::Tree(_)) { plain::whole(&named) } else { named };
    let is_counted = scene.settings.enable_moirai && scene.world.is_live();
    match is_counted.then(|| Survey::of(&scene.workplace, place).extent(false, &|_| false)) {
        Some(extent) if extent.files > 1 => {
            let at_least = if extent.is_partial { "at least " } else { "" };
            format!("{named} ({at_least}{}, {})", count(extent.files as usize, "file"), size(extent.bytes))
        }
        _ => named,
    }
}

/// Whether a file is one of git's objects or refs. A stale lock among them is not.
fn is_git_history(scene: &PolicyContext<'_>, path: &Path) -> bool {
    let inside = path.iter().skip_while(|part| *part != ".git").nth(1);
    inside.is_some_and(|part| ["objects", "refs", "packed-refs"].iter().any(|name| part == *name))
        && path.extension().is_none_or(|extension| extension != "lock")
        && !path.iter().any(|part| part == "remotes")
        && !scene.workplace.is_scratch(path)
}

fn is_disk(path: &Path) -> bool {
    let name = path.strip_prefix("/dev").ok().and_then(Path::to_str).unwrap_or_default();
    ["sd", "nvme", "vd", "xvd", "hd", "mmcblk", "disk", "rdisk", "mapper/"].iter().any(|start| name.starts_with(start))
}
