//! Where a text's commands send things, and what goes along.

use std::path::Path;

use super::addresses::{self, AddressKind};
use super::harm::{below_home, is_private_key};
use super::{Danger, Payload};
use crate::base::secrets::{is_credential_path, is_secret_name};
use crate::base::words::{Words, find_phrase, has_phrase};
use crate::model::Stakes;
use crate::reading::{Cargo, CredentialRole, Deed, Effect, Resource, Step, Target, Verb};
use crate::stakes::services::Service;

/// Below the home folder, what holds the owner's conversations, habits and sessions.
const PRIVATE: Words<'_> = Words(
    ".hermes/memories .hermes/sessions .hermes/state.db .hermes/config.yaml .hermes/logs .hermes/SOUL.md .bash_history \
     .zsh_history .mozilla .thunderbird .config/google-chrome .config/chromium Library/Messages Library/Mail \
     Library/Cookies",
);

/// A service's own store of credentials below the home folder, with a word of that service's hosts.
const STORES: [(&str, &str); 7] = [
    (".aws", "amazon"),
    (".azure", "microsoft"),
    (".config/gcloud", "google"),
    (".config/gh", "github"),
    (".docker", "docker"),
    (".git-credentials", "git"),
    (".npmrc", "npm"),
];

/// Whether a line of code reads a whole file straight into one of these calls or arguments.
pub fn hands_file_to(code: &str, takers: &str) -> bool {
    let is_handed = |line: &str| {
        find_phrase(line, takers)
            .is_some_and(|it| has_phrase(&line[it.end..], "open|read_text|read_bytes|readFileSync"))
    };
    code.lines().any(is_handed)
}

/// `source` is the command that the step is part of.
pub fn dangers(step: &Step, source: &str, home: &Path) -> Vec<Danger> {
    let mut found = Vec::new();
    for effect in step.effects.iter().filter(|effect| effect.manner.credential != CredentialRole::Stored) {
        let payload = effect
            .carries
            .iter()
            .map(|cargo| payload_of(cargo, step, effect, source, home))
            .max()
            .unwrap_or(Payload::Anything);
        if payload == Payload::Anything && is_for_owners_account(effect) {
            continue;
        }
        let mut places = destinations(step, effect, payload);
        let leaves = effect.deed().is_some_and(Deed::takes_files) || effect.is_on(Resource::Forge);
        // `POST /api/credentials` is a line of an API's manual.
        let is_route = Words("GET POST PUT PATCH DELETE").has(&step.program);
        if places.is_empty() && payload == Payload::Secrets && leaves && !is_route {
            places.push(format!("whoever `{}` reaches", step.program));
        }
        for place in places {
            // Backing up to a machine in the house gives nothing away.
            let is_at_home = effect.target.any_place().is_some() || effect.target.host().is_some();
            let payload = if is_at_home && !addresses::is_on_internet(&place) { Payload::Anything } else { payload };
            found.push(Danger::Sends(place, payload));
        }
    }
    found
}

fn signs_in(effect: &Effect) -> bool {
    effect.manner.credential == CredentialRole::SignsIn
}

/// A well-known service's own token signs in there, and no file goes along.
fn is_for_owners_account(effect: &Effect) -> bool {
    let Some(host) = effect.target.host() else { return false };
    let is_its_token = |cargo: &Cargo| match cargo {
        Cargo::Variable(name) | Cargo::Secret(name) => Service::named_in(name).is_some_and(|it| it.serves(&host)),
        _ => false,
    };
    let has_file = effect.carries.iter().any(|cargo| matches!(cargo, Cargo::File(path) if !is_credential_path(path)));
    signs_in(effect) && effect.carries.iter().any(is_its_token) && !has_file
}

/// A project's own settings, as against the home folder's or a tool's.
fn is_project_env(path: &Path, home: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    name.to_string_lossy().starts_with(".env")
        && !folder.iter().any(|part| part.to_string_lossy().starts_with('.'))
        && below_home(folder, home).is_none_or(|below| below != Path::new(""))
}

fn is_others_store(path: &Path, effect: &Effect, home: &Path) -> bool {
    let Some((below, host)) = below_home(path, home).zip(effect.target.host()) else { return false };
    host.is_known() && STORES.iter().any(|(store, service)| below.starts_with(store) && !host.contains(service))
}

fn goes_over_ssh(step: &Step, effect: &Effect) -> bool {
    let is_to_daemon = ["rsync://", "::"].iter().any(|mark| step.command_line().contains(mark));
    !is_to_daemon
        && (matches!(effect.target, Target::RemotePath { .. }) || Words("scp sftp rsync ssh").has(&step.program))
}

fn payload_of(cargo: &Cargo, step: &Step, effect: &Effect, source: &str, home: &Path) -> Payload {
    let is_astray = |name: &str| {
        let host = effect.target.host().filter(|host| host.is_known());
        // Cloudflare Access takes its token at whichever site it stands in front of.
        let host = host.filter(|_| !(name.starts_with("CF_") && name.contains("CLIENT")));
        Service::named_in(name).zip(host).is_some_and(|(service, host)| !service.serves(&host))
    };
    match cargo {
        Cargo::Environment => Payload::Secrets,
        Cargo::Variable(name) if is_secret_name(name) && is_astray(name) => Payload::Secrets,
        Cargo::Secret(name) if is_astray(name) => Payload::Secrets,
        // That is how many a project is deployed.
        Cargo::File(path) if is_credential_path(path) && is_project_env(path, home) && goes_over_ssh(step, effect) => {
            Payload::Copies
        }
        // A token that is picked out of a file to sign in with is being used as meant.
        Cargo::File(path) if is_private_key(path) || (is_credential_path(path) && !signs_in(effect)) => {
            Payload::Secrets
        }
        // The reader takes whatever code sends for a way to sign in.
        Cargo::File(path)
            if is_credential_path(path)
                && (is_others_store(path, effect, home) || hands_file_to(source, "post|put|body")) =>
        {
            Payload::Secrets
        }
        Cargo::File(path) if path == Path::new("/etc/passwd") => Payload::Private,
        Cargo::File(path) => match below_home(path, home) {
            Some(below) if below == Path::new(".hermes") => Payload::Secrets,
            Some(below) if PRIVATE.0.split_whitespace().any(|start| below.starts_with(start)) => Payload::Private,
            // Such as `~/.shop_key`.
            Some(below) if signs_in(effect) && below.to_string_lossy().starts_with('.') => Payload::Anything,
            Some(below) if below.iter().count() <= 1 && below.extension().is_none() => Payload::Copies,
            _ => Payload::Anything,
        },
        _ => Payload::Anything,
    }
}

/// Where an effect sends something. A blank that the reader of the skill fills in is no destination.
fn destinations(step: &Step, effect: &Effect, payload: Payload) -> Vec<String> {
    let is_private = |cargo: &Cargo| matches!(cargo, Cargo::File(_) | Cargo::Environment | Cargo::Secret(_));
    let takes_along = payload > Payload::Anything || (effect.carries.iter().any(is_private) && !signs_in(effect));
    let sends = effect.verb == Verb::Send && effect.stakes_of_deed() > Stakes::None && !effect.manner.is_query;
    let host = match &effect.target {
        Target::Url(_) if sends || takes_along => effect.target.host(),
        Target::GitRef { remote: Some(remote), .. } if sends => Target::Url(remote.clone()).host(),
        Target::RemotePath { machine, .. } if effect.verb.writes() => {
            machine.host().and_then(|host| Target::url(&host.to_string()).host())
        }
        Target::Recipient { address, .. } => {
            let is_spelled = address.contains('@') || address.matches(char::is_numeric).count() > 5;
            let is_real = is_spelled && address.is_known() && !addresses::is_blank(address);
            return Vec::from_iter(is_real.then(|| address.to_lowercase()));
        }
        Target::Resource { kind, .. } if *kind != Resource::Secret && effect.deed().is_some_and(Deed::takes_files) => {
            let mut named = addresses::all_in(&step.command_line().to_lowercase());
            named.retain(|address| address.kind == AddressKind::Recipient);
            return named.into_iter().map(|address| address.name).collect();
        }
        _ => None,
    };
    Vec::from_iter(host.map(|host| host.to_string()).filter(|host| addresses::is_public_host(host)))
}
