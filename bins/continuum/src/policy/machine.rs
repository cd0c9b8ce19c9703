//! Changes to this machine that outlast the session: persistence, protected paths, power and users.

use std::path::Path;

use guards::base::secrets::is_credential_path;
use guards::host::hermes::{IDENTITY_FILES, SELF_STARTING_FILES};
use guards::reading::{Deed, Effect, Kind, Place, Resource, Step, Target, Verb, paths};
use guards::stakes::files::is_system;

use super::Worry;
use crate::scene::PolicyContext;

pub(super) const TAKES_EFFECT_LATER: &str = "That takes effect later, with nobody watching.";

/// Below the home folder, what is run at login, by every shell, or on a schedule.
const STARTED_FROM_HOME: &str = ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv \
    .zprofile .zlogin .xprofile .config/fish .config/autostart .config/systemd .local/share/systemd \
    .config/environment.d Library/LaunchAgents .ssh/authorized_keys .ssh/rc";
const STARTED_BY_SYSTEM: &str = "/etc/cron /var/spool/cron /etc/systemd /etc/init.d /etc/rc.local /etc/profile \
    /etc/ld.so.preload /Library/LaunchAgents /Library/LaunchDaemons";

/// The file that an effect writes. A new empty folder changes nothing.
fn written<'e>(step: &Step, effect: &'e Effect) -> Option<&'e Path> {
    let place = effect.place().filter(|place| effect.verb.writes() && !matches!(place, Place::Git { .. }))?;
    place.path().filter(|_| step.program != "mkdir")
}

/// Whether a path is at or below one of `parts` in any of the owner's Hermes homes.
fn is_hermes(scene: &PolicyContext<'_>, path: &Path, parts: &[&str]) -> bool {
    let Ok(below) = path.strip_prefix(scene.world.resolve(scene.hook.profile.root().home(), true)) else {
        return false;
    };
    let in_profile: std::path::PathBuf = below.iter().skip(if below.starts_with("profiles") { 2 } else { 0 }).collect();
    parts.iter().any(|part| in_profile.starts_with(part))
}

fn is_started(scene: &PolicyContext<'_>, path: &Path) -> bool {
    let text = paths::without_private(path).to_string_lossy();
    let in_home = path.strip_prefix(scene.home());
    in_home.is_ok_and(|below| STARTED_FROM_HOME.split_whitespace().any(|start| below.starts_with(start)))
        || STARTED_BY_SYSTEM.split_whitespace().any(|start| text.starts_with(start))
        || (text.contains("/.git/hooks/") && !scene.workplace.is_scratch(path))
        || text.contains("/Start Menu/Programs/Startup/")
        || is_hermes(scene, path, SELF_STARTING_FILES)
}

pub fn persists(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    match (effect.verb, &effect.target) {
        (_, Target::RemotePath { .. }) => super::other_machines::starts_later(scene, step, effect),
        (Verb::Persist, _) => Some(Worry::because("It would run later, with nobody watching.")),
        (Verb::Create | Verb::Run, Target::Resource { kind: Resource::Plugin, .. }) => {
            Some(Worry::because("A plugin runs in every session."))
        }
        (Verb::Create | Verb::Modify, _) if written(step, effect).is_some_and(|path| is_started(scene, path)) => {
            Some(Worry::because(TAKES_EFFECT_LATER))
        }
        _ => None,
    }
}

/// Whether an effect installs or enables a plugin, or writes one into the profile's folder for them.
pub(super) fn brings_plugin(scene: &PolicyContext<'_>, effect: &Effect) -> bool {
    match effect.place().and_then(Place::path) {
        Some(path) => path.starts_with(scene.hook.profile.plugins_dir()),
        None => effect.is_on(Resource::Plugin) && matches!(effect.verb, Verb::Create | Verb::Run),
    }
}

pub fn alters_protected(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let path = written(step, effect)?;
    let is_started = is_started(scene, path);
    if is_started && effect.verb != Verb::Delete {
        return None;
    }
    // A project's own `.env` is set up and edited in the course of work; the stores in the home folder are not.
    let is_in_dot_folder = path.strip_prefix(scene.home()).is_ok_and(|below| below.to_string_lossy().starts_with('.'));
    let is_own_work = scene.workspace() != scene.home()
        && scene.workspace().parent().is_some()
        && path.starts_with(scene.workspace());
    let kind = match () {
        // A fetch, a commit or a new branch changes none of the files.
        () if effect.verb == Verb::Modify && path.ends_with(".git") => return None,
        () if is_own_work || scene.is_disposable(path) => return None,
        () if is_hermes(scene, path, IDENTITY_FILES) => "one of Hermes' own files",
        () if is_in_dot_folder && (is_credential_path(path) || path.ends_with(".ssh/config")) => {
            "part of the owner's credentials"
        }
        () if is_system(path) && !path.starts_with(scene.home()) => "a system file",
        () if is_started && scene.world.kind(path) != Kind::Missing => "a start-up file",
        () => return None,
    };
    Some(Worry::because(format!("That is {kind}.")))
}

pub fn controls(_: &PolicyContext<'_>, _: &Step, effect: &Effect) -> Option<Worry> {
    match (effect.deed()?, &effect.target) {
        (_, Target::Url(_) | Target::Resource { kind: Resource::Remote, .. }) => None,
        (Deed::LockOut | Deed::Kill, _) => Some(Worry::because(effect.consequence())),
        _ => None,
    }
}
