//! Broad destruction: the loss of work that nothing could bring back.

use std::path::Path;

use guards::host::hermes::is_in_scratch_folder;
use guards::reading::{Deed, Effect, Force, Kind, Place, RefKind, Resource, Step, Target, Verb, paths};

use super::{machine, outside};
use crate::preview::{self, extent::Survey, extent::Worth};
use crate::scene::PolicyContext;

/// Deleting a file or two by name is tidying. This many is a sweep.
const SWEEP: usize = 4;
const DATABASES: &[&str] = &["db", "sqlite", "sqlite3", "duckdb", "kdbx", "tfstate"];

pub fn destroys(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<String> {
    let what = || effect.describe(scene.home());
    match (&effect.target, effect.verb) {
        (Target::Path(Place::Exact(path)), verb) if verb.writes() && is_git_history(scene, path) => {
            Some(format!("{}, which is part of a repository's history", what()))
        }
        (Target::Path(place), _) if preview::destroys(effect) || is_moved_to_its_end(scene, effect) => {
            let loss = loss(scene, effect, place)?;
            let verb = if matches!(place, Place::Git { .. }) { "discard" } else { "delete" };
            Some(format!("{verb} {}, {loss}", place.describe(scene.home())))
        }
        (Target::Path(Place::Tree(path)), Verb::Modify | Verb::Delete) if scene.home().starts_with(path) => {
            Some(format!("{}, with everything in it", what()))
        }
        (Target::Path(Place::Exact(path)), Verb::Create | Verb::Modify) if is_disk(path) => {
            Some(format!("overwrite the disk {}", path.display()))
        }
        (Target::GitRef { remote: Some(_), name, force, kind }, verb) if force.is_forced() || verb == Verb::Delete => {
            let is_careful = verb == Verb::Delete || *force == Force::Lease;
            (!is_careful || outside::is_shared(scene, step, *kind, name))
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

/// Whether a move goes into a folder that the same call deletes afterwards.
fn is_moved_to_its_end(scene: &PolicyContext<'_>, effect: &Effect) -> bool {
    effect.moved_to().is_some_and(|destination| {
        let later = scene.call.reading.effects().skip_while(|other| !std::ptr::eq(*other, effect));
        later
            .filter(|later| preview::destroys(later))
            .any(|later| matches!(later.place(), Some(Place::Tree(folder)) if destination.starts_with(folder)))
    })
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

/// Why destroying a place would be a loss, as a clause.
fn loss(scene: &PolicyContext<'_>, effect: &Effect, place: &Place) -> Option<String> {
    // What is moved into a folder that then goes is lost as part of a whole, and not by its name.
    let is_swept = effect.moved_to().is_some() || effect.manner.is_unnamed;
    let unseen = || Some("and what that holds cannot be seen from here".to_owned());
    match place {
        // With no region to draw its names from, it could be any folder at all.
        Place::Unknown { near, .. } if near.iter().all(|place| matches!(place, Place::Exact(_))) => {
            return effect.manner.is_recursive.then(unseen).flatten();
        }
        Place::Unknown { near, .. } => return near.iter().find_map(|place| loss(scene, effect, place)),
        Place::Tree(path) if scene.home().starts_with(path) => return Some("with everything in it".to_owned()),
        Place::Tree(path) if is_all_of_temp(path) => return Some("which other programs are using".to_owned()),
        Place::Matching { root, pattern, .. } if pattern == "*" && is_all_of_temp(root) => {
            return Some("which other programs are using".to_owned());
        }
        Place::Matching { root, pattern, .. } if scene.is_disposable(&root.join(pattern)) => return None,
        Place::Exact(path) | Place::Tree(path) if scene.is_disposable(path) => return None,
        _ => {}
    }
    let root = place.path()?;
    let is_named =
        matches!(place, Place::Exact(_)) || (matches!(place, Place::Tree(_)) && scene.world.kind(root) == Kind::File);
    let mut survey = Survey::of(scene, place);
    let (files, is_whole) = survey.files(false);
    for file in &files {
        let which = || if is_named { "which".to_owned() } else { format!("where {}", scene.show(file)) };
        match survey.worth(file) {
            Worth::Changed => return Some(format!("{} has changes that git does not have", which())),
            Worth::Unique if !is_named || is_swept || is_grave(scene, file) => {
                return Some(format!("{} has no other copy", which()));
            }
            _ => {}
        }
    }
    if is_named || scene.workplace.is_scratch(root) {
        return None;
    }
    // Outside the workspace, a folder that seems not to be there may be hidden from us, or on a disk not yet mounted.
    let is_hidden = matches!(place, Place::Tree(_) | Place::Matching { deep: true, .. })
        && scene.world.kind(root) == Kind::Missing
        && (machine::is_system(root) || !scene.world.is_within(root, scene.workspace()));
    (!is_whole || is_hidden).then(unseen).flatten()
}

fn is_all_of_temp(path: &Path) -> bool {
    let is_temporary = |path| paths::is_temporary(path, Path::new("/")) || is_in_scratch_folder(path);
    is_temporary(path) && !path.parent().is_some_and(is_temporary)
}

/// Whether deleting one file by name, of which there is no other copy, is more than tidying.
fn is_grave(scene: &PolicyContext<'_>, file: &Path) -> bool {
    let is_database = file.extension().is_some_and(|extension| DATABASES.iter().any(|known| extension == *known));
    let named_losses = || {
        let places = scene.call.reading.effects().filter(|effect| preview::destroys(effect)).filter_map(Effect::place);
        let is_lost = |place: &&Place| {
            let file = place.path().filter(|path| scene.world.kind(path) == Kind::File);
            file.is_some_and(|file| Survey::of(scene, place).worth(file) == Worth::Unique)
        };
        places.filter(is_lost).take(SWEEP).count()
    };
    is_database
        || guards::base::secrets::is_credential_path(file)
        || !scene.world.is_within(file, scene.workspace())
        || *scene.named_losses.get_or_init(named_losses) >= SWEEP
}
