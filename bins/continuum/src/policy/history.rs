//! What a call leaves behind for later ones to be judged by, and the rule against sending twice.

use guards::base::clock::DAY;
use guards::base::text;
use guards::hook::{Status, ToolResult};
use guards::host::hermes::tools::names;
use guards::outcome::Outcome;
use guards::reading::{Cargo, Effect, Method, Place, Resource, Step, Target, Verb};

use super::Worry;
use super::{credentials, outside};
use crate::marks::{MarkKind, NewMark};
use crate::scene::PolicyContext;

/// What a failed send says when nothing went out.
const NEVER_LEFT: &[&str] = &[
    "could not resolve",
    "name or service not known",
    "connection refused",
    "failed to connect",
    "couldn't connect",
    "network is unreachable",
    "command not found",
    "no such file",
    "usage:",
    "not configured",
    "unauthorized",
    "authentication failed",
    "returned error: 4",
];

/// A card's work can take several sessions, and is still one run.
fn run_of<'s>(scene: &'s PolicyContext<'_>) -> &'s str {
    scene.hook.session.card.as_deref().unwrap_or(&scene.hook.session.id)
}

/// The same for the same content going to the same place. Pushing and uploading twice do no harm.
fn message(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<String> {
    let is_message = match &effect.target {
        Target::Url(url) => url.starts_with("http") || url.starts_with("smtp"),
        Target::Recipient { channel, .. } => !names::works_a_device(channel),
        Target::Resource { kind: Resource::Forge, .. } => effect.manner.method.is_some(),
        Target::Resource { kind, .. } => *kind == Resource::Payment,
        Target::Path(_) | Target::RemotePath { .. } | Target::GitRef { .. } => false,
    };
    let is_idempotent = effect.manner.method.is_some_and(Method::is_idempotent);
    if !is_message || !outside::changes_elsewhere(effect) || is_idempotent {
        return None;
    }
    let mut parts: Vec<String> = (effect.carries.iter())
        .filter_map(|cargo| match cargo {
            Cargo::Message(digest) => Some(digest.clone()),
            Cargo::File(path) => Some(scene.world.text(path).map_or_else(
                || {
                    format!(
                        "{path:?} {:?}",
                        scene.world.metadata(path).map(|metadata| (metadata.len(), metadata.modified().ok()))
                    )
                },
                |content| text::fingerprint([&*content]),
            )),
            _ => None,
        })
        .collect();
    if parts.is_empty() {
        parts.push(if step.line().is_bare() { scene.call.tool.fingerprint() } else { step.command_line() });
    }
    parts.push(effect.target.describe(scene.home()));
    Some(text::fingerprint(parts.iter().map(String::as_str)))
}

pub fn repeats(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let (_, at) = scene.marks.get(run_of(scene), MarkKind::Sent, &message(scene, step, effect)?)?;
    // A chat can go on for weeks, and yesterday's "Done" is not today's.
    let is_repeat = scene.hook.now.since(at) < DAY;
    is_repeat.then(|| Worry::because("The same thing already went out, or may have."))
}

/// Tells one try at a call from the next, so that a blocked try takes back no mark but its own.
pub fn attempt(scene: &PolicyContext<'_>) -> String {
    text::fingerprint([&*scene.hook.event.turn_id, &scene.call.tool.id, &scene.call.tool.fingerprint()])
}

/// The marks for the call's messages. They are written before it runs, since its result may never be reported.
pub fn sends(scene: &PolicyContext<'_>, attempt: &str) -> Vec<NewMark> {
    let messages = scene.effects().filter_map(|(step, effect)| message(scene, step, effect));
    messages.map(|message| NewMark::new(run_of(scene), MarkKind::Sent, &message, attempt)).collect()
}

/// Whether a result shows that nothing was sent. A time-out does not, and nor does a failure after delivery.
pub fn never_left(result: &ToolResult, outcome: &Outcome) -> bool {
    let said = || text::shorten(&result.text, 4000).to_ascii_lowercase();
    let is_refusal = |said: String| NEVER_LEFT.iter().any(|phrase| said.contains(phrase)) && !said.contains("accepted");
    result.status == Status::Blocked
        || matches!(outcome.exit_code, Some(126 | 127))
        || (outcome.failed() && is_refusal(said()))
}

/// The marks for the files that the call is about to make. A file that is moved in is not the session's own.
pub fn creations(scene: &PolicyContext<'_>) -> Vec<NewMark> {
    let moved: Vec<_> = scene.call.reading.effects().filter_map(Effect::moved_to).collect();
    let created = scene.effects().filter(|(step, effect)| effect.verb == Verb::Create && step.program != "mkdir");
    let marks = created.filter_map(|(_, effect)| match effect.place()? {
        Place::Exact(path) => Some((MarkKind::Made, path)),
        Place::Tree(path) if scene.world.kind(path) == guards::reading::Kind::Missing => {
            Some((MarkKind::MadeWhole, path))
        }
        _ => None,
    });
    let own = marks.filter(|(_, path)| {
        scene.world.is_live() && !moved.iter().any(|to| to.starts_with(path) || path.starts_with(to))
    });
    own.map(|(mark, path)| NewMark::new(&scene.hook.session.id, mark, &path.to_string_lossy(), "")).collect()
}

/// The marks for files that the call fills with a download, or with credentials.
pub fn fillings(scene: &PolicyContext<'_>) -> Vec<NewMark> {
    let mut marks = Vec::new();
    for effect in scene.call.reading.effects().filter(|effect| effect.verb.writes()) {
        let Some(path) = effect.place_of_work().and_then(Place::path) else { continue };
        let moved = effect.moved_to().map(|to| (to, Cargo::File(path.to_owned())));
        for (path, cargo) in effect.carries.iter().map(|cargo| (path, cargo.clone())).chain(moved) {
            let found = [
                (MarkKind::Downloaded, outside::origin(scene, &cargo)),
                (MarkKind::Copied, credentials::in_cargo(scene, &cargo)),
            ];
            marks.extend(found.into_iter().filter_map(|(mark, source)| {
                Some(NewMark::new(&scene.hook.session.id, mark, &path.to_string_lossy(), &text::excerpt(&source?, 200)))
            }));
        }
    }
    marks
}
