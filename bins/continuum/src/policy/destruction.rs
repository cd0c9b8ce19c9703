//! Broad destruction: the loss of work that nothing could bring back.

use std::path::Path;

use guards::reading::{Deed, Effect, Force, Place, RefKind, Resource, Step, Target, Verb};
use guards::stakes::{overwrites, repository};

use super::other_machines;
use crate::scene::PolicyContext;

pub fn destroys(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<String> {
    let what = || effect.describe(scene.home());
    match (&effect.target, effect.verb) {
        (Target::Path(Place::Exact(path)), verb) if verb.writes() && is_git_history(scene, path) => {
            Some(format!("{}, which is part of a repository's history", what()))
        }
        (Target::RemotePath { .. }, _) => other_machines::destroys(scene, step, effect),
        (Target::Path(place), _) if scene.files.throws_away(effect) => {
            let loss = scene.files.loss(effect, place, &|file| scene.is_own(file))?;
            let verb = if matches!(place, Place::Git { .. }) { "discard" } else { "delete" };
            Some(format!("{verb} {}, {loss}", place.describe(scene.home())))
        }
        (Target::Path(Place::Tree(path)), Verb::Modify | Verb::Delete) if scene.home().starts_with(path) => {
            Some(format!("{}, with everything in it", what()))
        }
        (Target::Path(Place::Exact(path)), Verb::Create | Verb::Modify) if is_disk(path) => {
            Some(format!("overwrite the disk {}", path.display()))
        }
        (Target::Path(place), _) if scene.settings.trust_undo && overwrites::replaced_by(effect).is_some() => {
            let undo = scene.hook.shelf().settings;
            let loss = scene.files.loss_by_overwriting(effect, undo.max_file_size, &|file| scene.is_own(file))?;
            Some(format!("overwrite {}, {loss}", place.describe(scene.home())))
        }
        (Target::GitRef { remote: Some(_), name, force, kind }, verb) if force.is_forced() || verb == Verb::Delete => {
            let is_careful = verb == Verb::Delete || *force == Force::Lease;
            (!is_careful || repository::is_shared(step, *kind, name, scene.world))
                .then(|| format!("{}, which drops commits that others may rely on", what()))
        }
        (Target::GitRef { kind: RefKind::AllStashes, .. }, Verb::Delete) => {
            Some("drop every stash, and the work in them".to_owned())
        }
        (Target::GitRef { kind: RefKind::History, force: Force::Yes, .. }, _) => {
            Some("rewrite the repository's whole history".to_owned())
        }
        (Target::GitRef { kind: RefKind::Reflog, force: Force::Yes, .. }, Verb::Delete) => {
            Some("erase the reflog, by which lost commits are found again".to_owned())
        }
        (Target::Resource { kind: Resource::Device, .. }, Verb::Create | Verb::Modify | Verb::Delete) => {
            Some(format!("{}, and all data on it", what()))
        }
        (Target::Resource { kind: Resource::Table, .. }, Verb::Delete | Verb::Modify)
            if step.is_on_database_files(|path| scene.workplace.is_scratch(path)) =>
        {
            None
        }
        (Target::Resource { kind: Resource::Remote, .. }, Verb::Delete) => Some(what()),
        (Target::Resource { kind: Resource::Table, .. }, Verb::Modify) => Some(format!("{}, in every row", what())),
        (Target::Resource { kind: Resource::Data | Resource::History, .. }, _) => Some(what()),
        (Target::Resource { kind, .. }, Verb::Delete) => {
            let holds_data =
                effect.deed() == Some(Deed::Destroy) || matches!(kind, Resource::Cloud | Resource::Deployment);
            let is_crontab = *kind == Resource::Schedule && step.program == "crontab";
            (holds_data || is_crontab).then(|| format!("{}, and what it holds", what()))
        }
        (Target::Resource { kind, .. }, _)
            if *kind != Resource::Remote && effect.manner.deed == Some(Deed::Destroy) =>
        {
            Some(format!("{}, and lose what it holds now", what()))
        }
        _ => None,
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
