//! What `doctor` checks for this guard alone.

use guards::hook::Check;
use guards::host::hermes::{Profile, user_home};

use crate::ledger::Ledger;
use crate::proof::{self, Site, command};
use crate::settings::{PLACE, Settings, WorkspaceSetting};

pub fn all(profile: &Profile) -> Vec<Check> {
    match Settings::load(profile) {
        Ok(settings) => {
            let mut checks =
                vec![Check::ok("settings", "valid"), level(&settings, profile), proofs(&settings, profile)];
            checks.extend(workspace(&settings).into_iter().chain(allowlist(&settings)));
            checks
        }
        Err(error) => {
            let levels = match Settings::in_force(profile) {
                Ok(_) => "only the levels hold, by the last good settings",
                Err(_) => "no level is enforced",
            };
            vec![Check::failed("settings", &error.context(format!("{levels}, and no card can be done")))]
        }
    }
}

fn level(settings: &Settings, profile: &Profile) -> Check {
    let name = &settings.actor;
    match Ledger::peek(settings) {
        Ok(actor) if settings.seed.get(name).is_some_and(|seed| actor.level < *seed) => Check::warning(
            "level",
            format!("{name} is at {}, below its seed; a seed never changes an existing record", actor.level),
            format!("See why with `standing{0} log`, and change it with `standing{0} set`.", profile.flag()),
        ),
        Ok(actor) => Check::ok("level", format!("{name} is at {} ({})", actor.level, actor.level.title())),
        Err(error) => Check::failed("level", &error),
    }
}

fn proofs(settings: &Settings, profile: &Profile) -> Check {
    if !settings.needs_proof {
        return Check::ok("proofs", "not required of this profile");
    }
    // Each card has a folder of its own. Any root will do to stand for it, or else a made-up one.
    let card_folder = settings.file_proof_roots.first().cloned().unwrap_or_else(|| user_home().join("card"));
    match proof::dead_end(&Site::new(settings, profile, Some(card_folder.clone()), &card_folder)) {
        Some(why) => Check::problem(
            "proofs",
            format!("no card can ever be marked done: {why}"),
            format!(
                "Set `workspace: session`, `file_proof_roots`, `http_proof_targets` or `command_allowlist` under {PLACE}."
            ),
        ),
        None => {
            let kinds: Vec<&str> = proof::open_kinds(settings).into_iter().map(proof::Kind::as_str).collect();
            let seen = settings.proof_of_work.then_some("tests and checks that are seen to pass");
            Check::ok("proofs", kinds.into_iter().chain(seen).collect::<Vec<_>>().join(", "))
        }
    }
}

fn workspace(settings: &Settings) -> Option<Check> {
    let Some(WorkspaceSetting::Folder(folder)) = &settings.workspace else { return None };
    (!folder.is_dir())
        .then(|| Check::warning("workspace", "it is not a folder", format!("Create it, or mend it under {PLACE}.")))
}

fn allowlist(settings: &Settings) -> Option<Check> {
    settings.command_allowlist.iter().zip(1..).find_map(|(words, entry)| {
        let (fault, remedy) = if !command::is_plain(words) {
            (
                "has shell operators, wildcards, a `~` or control characters, so it can never run",
                "Put the command in a script, and list the script's absolute path.",
            )
        } else if command::is_missing(&words[0]) {
            ("names a program that proofs cannot find", "Install it, or list it by its absolute path.")
        } else {
            return None;
        };
        Some(Check::warning("command_allowlist", format!("entry {entry} {fault}"), remedy))
    })
}
