//! A refusal sticks to the effect: what the owner denied stays denied for the session, however it is spelled.

use anyhow::Result;
use guards::base::{secrets, text};
use guards::journal::requests;
use guards::model::Reason;
use guards::reading::{Cargo, Effect, Likelihood, Place, RefKind, Target, Verb, Zone};
use guards::stakes::files;
use guards::stakes::survey::Survey;
use serde::{Deserialize, Serialize};

use super::outside;
use crate::marks::{MarkKind, NewMark};
use crate::scene::PolicyContext;

const KEPT: usize = 200;

/// An effect, without its spelling.
#[derive(PartialEq, Serialize, Deserialize)]
struct Print {
    verb: Verb,
    object: Object,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Object {
    Path(String),
    Glob(String),
    /// A digest of a host, a recipient or a resource.
    Other(String),
}

/// Verbs that come to the same thing have one name.
fn verb_of(effect: &Effect) -> Verb {
    match effect.verb {
        _ if files::destroys(effect) => Verb::Delete,
        Verb::Create => Verb::Modify,
        verb => verb,
    }
}

/// The places that an effect has. Git's stand for the files concerned, not for the whole work tree.
fn places(scene: &PolicyContext<'_>, place: &Place) -> Vec<Place> {
    match place {
        Place::Git { files: guards::reading::GitFiles::Stashed, .. } => Vec::new(),
        Place::Git { .. } => Survey::of(&scene.workplace, place).files(false).0.into_iter().map(Place::Exact).collect(),
        Place::Unknown { near, .. } => near.clone(),
        _ => vec![place.clone()],
    }
}

/// What is done other than to a file: code run from a host, or an act on a host, a recipient or a resource.
fn other(scene: &PolicyContext<'_>, effect: &Effect) -> Option<Print> {
    let ran = effect.place().and_then(Place::path).map(|path| Cargo::File(path.to_owned()));
    let source = (effect.verb == Verb::Run)
        .then(|| effect.carries.iter().chain(&ran).find_map(|cargo| outside::origin(scene, cargo)));
    let name = match (source.flatten(), &effect.target) {
        (Some(url), _) => Target::url(&url).scope(),
        (None, Target::Path(_)) => return None,
        (None, Target::GitRef { remote, name, kind: RefKind::Branch | RefKind::Tag, .. }) => {
            format!("{:?} {name}", remote.as_deref())
        }
        (None, Target::GitRef { remote: None, kind: RefKind::Stash | RefKind::AllStashes, .. }) => "None stash".into(),
        (None, Target::GitRef { remote, kind, .. }) => format!("{:?} {kind}", remote.as_deref()),
        (None, target) => target.scope(),
    };
    Some(Print { verb: verb_of(effect), object: Object::Other(text::fingerprint([&*name.to_lowercase()])) })
}

fn prints(scene: &PolicyContext<'_>, effect: &Effect) -> Vec<Print> {
    let of_place = |place: Place| {
        let clean = |path: &std::path::Path| secrets::redact(&path.to_string_lossy()).into_owned();
        let object = match &place {
            Place::Matching { root, pattern, .. } => Object::Glob(clean(&root.join(pattern))),
            place => Object::Path(clean(place.path()?)),
        };
        Some(Print { verb: verb_of(effect), object })
    };
    match (other(scene, effect), effect.place()) {
        (None, Some(place)) => places(scene, place).into_iter().filter_map(of_place).collect(),
        (print, _) => print.into_iter().collect(),
    }
}

/// The mark that keeps a stopped call's effects, in case the owner denies it.
pub fn mark<'e>(scene: &PolicyContext<'_>, effects: impl Iterator<Item = &'e Effect>) -> Result<NewMark> {
    let prints: Vec<Print> = effects.flat_map(|effect| prints(scene, effect)).take(KEPT).collect();
    let tool = &scene.call.tool;
    Ok(NewMark::new(
        &scene.hook.session.id,
        MarkKind::Stopped,
        &subject(&tool.tool, &tool.summary()),
        &serde_json::to_string(&prints)?,
    ))
}

/// What another guard is taken to have objected to: the gravest kind of effect that the call has.
pub fn gravest<'s>(scene: &'s PolicyContext<'_>) -> impl Iterator<Item = &'s Effect> {
    let gravity = |effect: &Effect| match verb_of(effect) {
        Verb::Delete | Verb::Send | Verb::Persist | Verb::Spend => 2,
        Verb::Modify => 1,
        _ => 0,
    };
    let worst = scene.call.reading.effects().map(gravity).max().filter(|worst| *worst > 0);
    scene.call.reading.effects().filter(move |effect| Some(gravity(effect)) == worst)
}

fn subject(tool: &str, summary: &str) -> String {
    format!("{tool} {summary}")
}

fn repeats(scene: &PolicyContext<'_>, denied: &Print, effect: &Effect) -> bool {
    let zone = match &denied.object {
        _ if denied.verb != verb_of(effect) => return false,
        Object::Other(_) => return other(scene, effect).as_ref() == Some(denied),
        Object::Path(path) => Zone::at(path),
        Object::Glob(glob) => Zone::parse(glob),
    };
    // A search through a whole project is not a second try at one file in it.
    let is_aimed =
        |place: &Place| denied.verb != Verb::Read || place.path().is_some_and(|path| zone.contains(path, scene.world));
    let places = effect.place().map(|place| places(scene, place)).unwrap_or_default();
    places.iter().any(|place| is_aimed(place) && zone.meets(place, effect.verb, scene.world) > Likelihood::No)
}

pub fn reason(scene: &PolicyContext<'_>) -> Result<Option<Reason>> {
    if scene.effects().next().is_none() {
        return Ok(None);
    }
    let Some(journal) = scene.hook.existing_journal()? else { return Ok(None) };
    for request in requests::denied_in(journal, &scene.hook.session.id)? {
        let kept = scene.marks.get(&scene.hook.session.id, MarkKind::Stopped, &subject(&request.tool, &request.what));
        let denied: Vec<Print> = kept.map_or(Ok(Vec::new()), |(prints, _)| serde_json::from_str(&prints))?;
        if let Some((step, effect)) =
            scene.effects().find(|(_, effect)| denied.iter().any(|print| repeats(scene, print, effect)))
        {
            let message = format!(
                "Blocked by continuum: this call would {}, which the owner denied in request {}.",
                step.plainly(effect, scene.home()),
                request.id,
            );
            return Ok(Some(Reason::block("denied-effect", "", &message)));
        }
    }
    Ok(None)
}
