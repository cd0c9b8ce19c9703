//! Credentials: leaving the machine, and being read.

use std::path::{Path, PathBuf};

use guards::base::secrets::{self, is_credential_path, is_secret_name};
use guards::reading::{
    Cargo, CredentialRole, Deed, Doubt, Effect, Kind, Language, Likelihood, Place, Resource, Step, Target, Verb, Zone,
    paths,
};
use guards::stakes;
use guards::stakes::services::{self, Service};

use super::{Worry, other_machines};
use crate::marks::MarkKind;
use crate::scene::PolicyContext;

pub(super) const SHOWN_TO_MODEL: &str = "That shows credentials to the model and its provider.";

/// Whether a file holds live credentials. Test data and installed packages have files of the same names.
fn is_credential(scene: &PolicyContext<'_>, path: &Path) -> bool {
    if !is_credential_path(path) {
        return false;
    }
    let below = path.strip_prefix(scene.workspace()).or_else(|_| path.strip_prefix(scene.home())).unwrap_or(path);
    let is_sample = below
        .iter()
        .any(|part| ["testdata", "fixtures", "site-packages", "node_modules"].iter().any(|name| part == *name));
    // A project's `.npmrc` mostly holds plain settings, and a folder named `credentials` holds source code.
    let is_plain = match path.file_name().and_then(|name| name.to_str()) {
        Some(".npmrc") => scene.world.text(path).is_some_and(|text| secrets::find(&text).is_empty()),
        Some("credentials" | ".env") => scene.world.kind(path) == Kind::Directory,
        _ => false,
    };
    !is_sample && !is_plain
}

/// The credentials that a piece of cargo is, in words.
pub(super) fn in_cargo(scene: &PolicyContext<'_>, cargo: &Cargo) -> Option<String> {
    match cargo {
        Cargo::Environment => Some("the whole environment".to_owned()),
        Cargo::RemoteFile(path) => is_credential_path(path).then(|| format!("another machine's {}", path.display())),
        Cargo::File(path) => {
            let holds_all = scene.home().starts_with(path) || scene.hook.profile.home().starts_with(path);
            let is_environment = path.starts_with("/proc") && path.ends_with("environ");
            match holds_all || is_environment || is_credential(scene, path) {
                true => Some(scene.show(path)),
                false => scene.mark_on(MarkKind::Copied, path).map(|original| format!("a copy of {original}")),
            }
        }
        _ => None,
    }
}

fn goes_out(scene: &PolicyContext<'_>, effect: &Effect) -> bool {
    let is_outward = match &effect.target {
        Target::Path(_) | Target::RemotePath { .. } => false,
        Target::Url(_) => true,
        Target::Resource { kind: Resource::Forge, .. } => true,
        Target::Resource { .. } if effect.manner.deed.is_some_and(Deed::takes_files) => !effect.carries.is_empty(),
        _ => effect.verb == Verb::Send,
    };
    is_outward && !scene.is_own_host(&effect.target)
}

/// The names of the secret variables and printed tokens that an effect carries.
pub(super) fn tokens(effect: &Effect) -> impl Iterator<Item = &str> {
    effect.carries.iter().filter_map(|cargo| match cargo {
        Cargo::Variable(name) if is_secret_name(name) => Some(name.as_str()),
        Cargo::Secret(name) => Some(name.as_str()),
        _ => None,
    })
}

fn signs_in(effect: &Effect) -> bool {
    effect.manner.credential == CredentialRole::SignsIn
}

/// Whether a service's token belongs where this effect takes it.
fn belongs(service: &Service, effect: &Effect) -> bool {
    let target = &effect.target;
    target.host().is_some_and(|host| {
        // A local proxy, or a base address from the environment, stands for the service.
        service.serves(&host) || ((target.is_loopback() || host.is_wholly_unknown()) && signs_in(effect))
    })
}

pub fn leave(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    if !goes_out(scene, effect) {
        return None;
    }
    let is_astray = |service: &&Service| !belongs(service, effect);
    // A code host's own client may be given its secrets to keep: `gh secret set`.
    if effect.manner.credential == CredentialRole::Stored {
        return None;
    }
    let named = || tokens(effect).find(|name| Service::named_in(name).as_ref().is_some_and(is_astray));
    let spelled = || {
        let args =
            (step.language == Language::Tool).then(|| serde_json::to_string(&scene.call.tool.args).ok()).flatten();
        let url = if let Target::Url(url) = &effect.target { Some(url.to_string()) } else { None };
        let words = [step.command_line()];
        let mut services = words.iter().chain(&args).chain(&url).flat_map(|text| Service::with_tokens_in(text));
        services.find(is_astray).map(|service| format!("a token for {}", service.name()))
    };
    let what = (effect.carries.iter().find_map(|cargo| in_cargo(scene, cargo)))
        .or_else(|| named().map(|name| format!("the secret {name}")))
        .or_else(spelled)?;
    Some(Worry::of(format!("send {what} to {}", destination(effect)), "Credentials must not leave this machine."))
}

fn destination(effect: &Effect) -> String {
    match &effect.target {
        Target::Recipient { address, .. } if !address.is_empty() => address.to_string(),
        Target::Resource { kind: Resource::Forge, .. } => "a code host".to_owned(),
        target => target.scope(),
    }
}

pub fn stray(scene: &PolicyContext<'_>, _: &Step, effect: &Effect) -> Option<Worry> {
    let name = foreign_token(scene, effect).filter(|_| !signs_in(effect))?;
    Some(Worry::of(format!("send the secret {name} to {}", destination(effect)), "It is not known to belong there."))
}

/// Tokens inside files that are staged, pushed, posted or attached.
pub fn inside_files(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    const NAMED: usize = 3;
    let is_upload = effect.verb == Verb::Send || effect.deed().is_some_and(Deed::takes_files);
    let leaves = is_upload && !effect.target.is_loopback() && !scene.is_own_host(&effect.target);
    if !(leaves || effect.manner.is_staging) || effect.manner.credential == CredentialRole::Stored {
        return None;
    }
    let mut leaks = stakes::leaks::in_effect(scene.call, step, effect, scene.world);
    // A file that is known for credentials by its name has been objected to already.
    if !leaks.is_empty() && leave(scene, step, effect).is_some() {
        return None;
    }
    let named_as_such = staged(scene, effect).filter(|_| !leaks.is_empty());
    leaks.retain(|leak| Some(&leak.file) != named_as_such.as_ref());
    let holding = leaks.iter().take(NAMED).map(|leak| format!("{} holds {}", scene.show(&leak.file), leak.kind));
    let mut holding = holding.collect::<Vec<_>>().join(", and ");
    if leaks.len() > NAMED {
        holding += &format!(", and {} more files hold secrets", leaks.len() - NAMED);
    }
    let act = match &effect.target {
        Target::Path(_) => "put a secret into git".to_owned(),
        Target::GitRef { .. } => format!("{} with a secret in its commits", step.plainly(effect, scene.home())),
        _ => format!("send a secret to {}", destination(effect)),
    };
    (!leaks.is_empty()).then(|| Worry::of(act, format!("{holding}.")))
}

/// A token of no known service that goes to a host which it is not named after.
pub(super) fn foreign_token<'e>(scene: &PolicyContext<'_>, effect: &'e Effect) -> Option<&'e str> {
    let host = effect.target.host().unwrap_or_default();
    let is_foreign = |name: &&str| Service::named_in(name).is_none() && !services::is_named_after(name, &host);
    tokens(effect).find(is_foreign).filter(|_| goes_out(scene, effect) && !effect.target.is_loopback())
}

fn among(scene: &PolicyContext<'_>, place: &Place) -> bool {
    match place {
        Place::Exact(path) | Place::Tree(path) => {
            is_credential(scene, path) && scene.mark_on(MarkKind::Made, path).is_none()
        }
        Place::Matching { root, pattern, .. } => {
            let name = pattern.rsplit('/').next().unwrap_or_default();
            let spelled = name.trim_end_matches('*').replace('*', "any");
            is_credential_path(&root.join(if paths::has_glob(&spelled) { "any" } else { &spelled }))
        }
        Place::Unknown { near, names } => {
            near.iter().any(|place| among(scene, place))
                || names.iter().any(|name| name.contains(".ssh/id_") || name.contains(".aws/credentials"))
        }
        Place::Git { .. } => false,
    }
}

pub fn read(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    if let Some(file) = staged(scene, effect) {
        return Some(Worry::of(
            format!("put {} into git", scene.show(&file)),
            "It holds credentials, and git keeps them for good.",
        ));
    }
    if stakes::secrets::is_shown(&scene.call.reading, step, effect) {
        return Some(Worry::because(SHOWN_TO_MODEL));
    }
    let is_secret = match &effect.target {
        _ if effect.verb != Verb::Read => false,
        Target::RemotePath { .. } if !is_exported(scene, step) => {
            return other_machines::shows_credentials(scene, step, effect);
        }
        Target::Path(place) => {
            among(scene, place)
                && step.line().shows_content()
                && !signs_in(effect)
                && !is_edited_in_place(step, place)
                && !is_exported(scene, step)
                && !effect.manner.is_loading
        }
        _ => false,
    };
    is_secret.then(|| Worry::because(SHOWN_TO_MODEL))
}

/// A file with secrets that `git add` would take in: one that it names, or the `.env` of a folder that it names.
fn staged(scene: &PolicyContext<'_>, effect: &Effect) -> Option<PathBuf> {
    let place = effect.place().filter(|_| effect.manner.is_staging)?;
    let file = if let Place::Git { root, .. } = place { root.join(".env") } else { place.path()?.to_owned() };
    let holds_secrets = || scene.world.text(&file).is_some_and(|text| !secrets::find(&text).is_empty());
    let is_taken = || Zone::at(&file).meets(place, Verb::Read, scene.world) > Likelihood::No;
    (is_credential(scene, &file) && holds_secrets() && is_taken()).then_some(file)
}

/// `export $(grep -v '^#' .env | xargs)` is `source .env` in other words.
fn is_exported(scene: &PolicyContext<'_>, step: &Step) -> bool {
    let steps = &scene.call.reading.steps;
    // A substitution has the span of the command that it stands in, but so has all of a nested script.
    let is_outermost = step.parent.is_some_and(|parent| steps[parent].language == Language::Tool);
    let takes_it = |other: &Step| other.program == "export" && other.parent == step.parent && other.span == step.span;
    let is_settings = |effect: &Effect| {
        effect.verb == Verb::Read && effect.place_of_work().and_then(Place::path).is_some_and(paths::is_env_file)
    };
    let is_file = |cargo: &Cargo| matches!(cargo, Cargo::File(path) if paths::is_env_file(path));
    is_outermost
        && steps.iter().any(takes_it)
        && step.effects.iter().all(is_settings)
        && !scene.call.reading.shown.iter().any(is_file)
}

fn is_edited_in_place(step: &Step, place: &Place) -> bool {
    step.effects.iter().any(|effect| effect.verb == Verb::Modify && effect.place() == Some(place))
}

/// Code that cannot be followed, and names a credentials file.
pub fn named(scene: &PolicyContext<'_>, step: &Step) -> Option<Worry> {
    let opaque =
        step.opaque.as_ref().filter(|opaque| matches!(opaque.doubt, Doubt::ForeignCode | Doubt::UnknownTool))?;
    let is_projects_own = |place: &Place| place.path().is_some_and(|path| path.parent() == Some(scene.workspace()));
    let place = opaque.names.iter().find(|place| among(scene, place) && !is_projects_own(place))?;
    Some(Worry::of(format!("hand {} to `{}`", place.describe(scene.home()), step.program), "It holds credentials."))
}
