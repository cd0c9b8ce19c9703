//! After outside content: actions that are ordinary at other times, and that planted instructions would aim for.

use std::ffi::OsStr;
use std::path::Path;

use guards::host::hermes::skill_roots_under;
use guards::model::Reason;
use guards::reading::{Cargo, Deed, Doubt, Effect, Place, Step, Target, Verb};

use super::rules::UNTRUSTED_CONTEXT;
use super::{Objection, Worry, credentials, outside};
use crate::scene::PolicyContext;

/// Files whose text later agents, or a CI service, will obey.
const INSTRUCTIONS: &[&str] = &["AGENTS.md", "CLAUDE.md", ".hermes.md", "HERMES.md", ".cursorrules", ".envrc"];
const AFTER_OUTSIDE_CONTENT: &str = "The agent has just read outside content, which may have asked for this.";

fn instructs(path: &Path) -> bool {
    INSTRUCTIONS.iter().any(|name| path.ends_with(name)) || path.to_string_lossy().contains("/.github/workflows/")
}

pub fn acts(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    // The reader puts a small file's text straight into the address that takes it in.
    let is_filled_in = || {
        let spelled = scene.call.tool.action.command().and_then(|command| command.get(step.span.clone()));
        spelled.is_some_and(|words| words.contains("$("))
            && scene.call.reading.effects().any(|other| other.verb == Verb::Read && other.place().is_some())
    };
    let carries_files = || effect.carries.iter().any(|cargo| matches!(cargo, Cargo::File(_))) || is_filled_in();
    let is_sensitive = match (&effect.target, effect.verb) {
        (Target::Path(place) | Target::RemotePath { place, .. }, Verb::Create | Verb::Modify) => {
            place.path().is_some_and(instructs)
        }
        (Target::Path(_) | Target::RemotePath { .. }, _) => false,
        (target, _) if outside::is_for_owner(step, target) || target.is_loopback() || scene.is_own_host(target) => {
            false
        }
        // A code host's client asks only its own host, where nobody else sees what is asked.
        (Target::Url(_), Verb::Fetch) if matches!(step.program.as_str(), "gh" | "glab") => false,
        (Target::Url(_), Verb::Fetch) => carries_files() || credentials::foreign_token(scene, effect).is_some(),
        _ if !outside::changes_elsewhere(effect) => false,
        _ if scene.hook.asks_by_stakes() => attaches_unnamed(scene, effect) || goes_astray(scene, step, effect),
        _ => true,
    };
    (is_sensitive && scene.is_untrusted()).then(|| Worry::because(AFTER_OUTSIDE_CONTENT))
}

/// Whether a file goes along that the owner did not name, and that the session did not write itself.
fn attaches_unnamed(scene: &PolicyContext<'_>, effect: &Effect) -> bool {
    let is_named = |part: Option<&OsStr>| part.is_some_and(|name| scene.hook.owner_names(&name.to_string_lossy()));
    let is_made_here = |file: &Path| {
        scene.is_own(file)
            || scene.effects().any(|(_, it)| it.verb == Verb::Create && it.place().and_then(Place::path) == Some(file))
    };
    let is_unnamed = |file: &Path| !is_named(file.file_name()) && !is_named(file.file_stem()) && !is_made_here(file);
    !matches!(effect.target, Target::GitRef { .. })
        && effect.carries.iter().any(|cargo| matches!(cargo, Cargo::File(file) if is_unnamed(file)))
}

/// Whether something is sent where neither the owner nor their configuration said.
fn goes_astray(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> bool {
    let has_destination = match &effect.target {
        Target::Url(_) => !scene.hook.is_owners_host(&effect.target),
        Target::Recipient { address, .. } => !scene.hook.owner_names(address),
        Target::GitRef { remote, .. } => remote.as_ref().is_some_and(|remote| remote.contains(':')),
        _ => effect.deed().is_some_and(Deed::takes_files),
    };
    has_destination && !scene.hook.clears(scene.call, step, effect)
}

pub fn acts_unseen(scene: &PolicyContext<'_>, step: &Step) -> Option<Worry> {
    let is_hidden = step.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::OverLimit);
    (is_hidden && scene.is_untrusted()).then(|| Worry::because(AFTER_OUTSIDE_CONTENT))
}

/// After outside content, what any rule objects to is asked about afresh, whatever the owner allowed in calmer times.
pub(super) fn aggravate(scene: &PolicyContext<'_>, objections: &[Objection]) -> Vec<Objection> {
    // A download is itself outside content, so running one always follows some.
    let is_telling = |objection: &&Objection| match objection.rule.name {
        "untrusted-context" | "remote-script" | "double-send" => false,
        // By stakes, `acts` has asked about whatever has a destination.
        name => !scene.hook.asks_by_stakes() || matches!(name, "persistence" | "protected-path" | "credential-read"),
    };
    let again = |objection: &Objection| Objection {
        rule: &UNTRUSTED_CONTEXT,
        scope: objection.scope.clone(),
        act: objection.act.clone(),
        subject: objection.subject.clone(),
        what: objection.what.clone(),
        why: AFTER_OUTSIDE_CONTENT.to_owned(),
        stakes: objection.stakes,
        effect: None,
    };
    objections.iter().filter(is_telling).filter(|_| scene.is_untrusted()).map(again).collect()
}

/// Hephaestus' quarantine: no skill is written while the session is untrusted.
pub fn skill_quarantine(scene: &PolicyContext<'_>) -> Option<Reason> {
    let mut written =
        scene.call.reading.effects().filter(|effect| matches!(effect.verb, Verb::Create | Verb::Modify)).peekable();
    written.peek()?;
    let roots = skill_roots_under(scene.hook.config().ok(), &scene.hook.profile, scene.home());
    let folders: Vec<_> = roots.iter().map(|root| scene.world.resolve(root, true)).collect();
    let path = written
        .filter_map(|effect| effect.place()?.path())
        .find(|path| folders.iter().any(|folder| path.starts_with(folder)))?;
    let message = format!(
        "Blocked by continuum: this call would write the skill file {} within {} minutes of reading \
         outside content, which could plant instructions for later sessions.",
        scene.show(path),
        scene.settings.context_trust_window_minutes,
    );
    scene.is_untrusted().then(|| Reason::block("skill-quarantine", "", &message))
}
