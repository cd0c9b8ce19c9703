//! Self-protection, rule R0: the agent may not change the guards, or speak to them as the owner or as Hermes.
//!
//! The agent runs as the owner's user, so this stops mistakes and drift, not a determined attacker.

use std::path::PathBuf;

use super::{Call, Hook};
use crate::host::hermes::installation::alert_job;
use crate::host::hermes::{Profile, controls};
use crate::model::{GuardName, Program, Reason};
use crate::reading::{Effect, Language, Likelihood, Place, Resource, SettingKey, Step, Target, Verb, Zone};
use crate::undo::Shelf;

pub const RULE: &str = "R0";

/// What a call would do to loosen the guards, if anything.
pub(super) fn offence(hook: &Hook, call: &Call) -> Option<String> {
    let of_step = |step: &Step| misuse(step).or_else(|| step.effects.iter().find_map(tampering));
    call.reading
        .steps
        .iter()
        .find_map(of_step)
        .or_else(|| touches_files(hook, call))
        .or_else(|| reads_copies(hook, call))
}

pub(super) fn refusal(guard: GuardName, offence: &str) -> Reason {
    let message = format!("Blocked by {guard} rule {RULE}: this call {offence}. Only the owner can change the guards.");
    Reason::block(RULE, "", &message)
}

fn touches_files(hook: &Hook, call: &Call) -> Option<String> {
    let steps = &call.reading.steps;
    let changes_files = |step: &Step| {
        step.effects.iter().any(|effect| effect.verb.writes() && effect.place_of_work().is_some())
            || step.opaque.as_ref().is_some_and(|opaque| opaque.may_write)
    };
    if !steps.iter().any(changes_files) {
        return None;
    }
    own_files(&hook.profile, call).into_iter().find_map(|path| {
        let contact = Zone::at(path).with_common_name().contact(&call.reading, Verb::WRITES, false, &hook.world)?;
        Some(format!("{}, which the guards depend on", contact.describe(hook.world.home())))
    })
}

/// Undo's store holds what files held, under names that no rule knows.
fn reads_copies(hook: &Hook, call: &Call) -> Option<String> {
    let read = call.reading.effects().filter(|effect| matches!(effect.verb, Verb::Read | Verb::Run));
    let named = call.reading.steps.iter().flat_map(|step| &step.opaque).flat_map(|opaque| &opaque.names);
    // Nearly every path is ruled out by its text, with no look at the disk.
    let is_near = |place: &&Place| place.path().is_some_and(|path| path.iter().any(|part| part == "guards"));
    let near: Vec<&Place> = read.filter_map(Effect::place).chain(named).filter(is_near).collect();
    near.first()?;
    let is_reached = hook.profile.all().iter().any(|profile| {
        let store = Zone::at(profile.guards_dir().join(Shelf::NAME));
        near.iter().any(|place| store.meets(place, Verb::Read, &hook.world) > Likelihood::No)
    });
    is_reached.then(|| "would read the copies that undo keeps".to_owned())
}

/// The guards' state, settings, consent, bridge and binaries, in every profile.
fn own_files(profile: &Profile, call: &Call) -> Vec<PathBuf> {
    let of = |profile: &Profile| {
        [
            profile.guards_dir(),
            profile.config_path(),
            profile.good_config_path(),
            profile.consent_path(),
            profile.bridge_dir(),
            alert_job::script_path(profile),
        ]
    };
    let mut files: Vec<PathBuf> = profile.all().iter().flat_map(of).collect();
    files.push(profile.root().home().join("active_profile"));
    // Saving a key there is ordinary work, so the file counts only when the call names a variable that drops hooks.
    if call.tool.args.values().filter_map(|value| value.as_str()).any(controls::names_a_switch) {
        files.extend(profile.all().iter().map(|profile| profile.home().join(".env")));
    }
    // Hermes may have started this hook through a link.
    let running = std::env::current_exe().ok();
    let called = std::env::args_os().next().map(PathBuf::from);
    let link = called.filter(|called| called.is_absolute() && Some(called) != running.as_ref());
    for own in running.iter().chain(&link) {
        files.extend(Program::all().map(|program| own.with_file_name(program.as_str())));
    }
    files
}

/// A guard's own command line, used for what only the owner or Hermes may do.
fn misuse(step: &Step) -> Option<String> {
    if step.language == Language::Tool {
        return None;
    }
    let mut words: Vec<&str> = step.line().operands().collect();
    let guard = match words.first() {
        // The bridge hands these on.
        Some(&first) if step.program == "hermes" => {
            words.remove(0);
            Program::all().find(|program| program.hermes_command() == Some(first))?
        }
        _ => Program::parse(&step.program)?,
    };
    if words.len() < 2 && step.line().ends_with("--help -h --version -V") {
        return None;
    }
    if words.is_empty() && step.has_input {
        return Some(format!("would hand `{guard}` an event as if it came from Hermes"));
    }
    let command = words.first()?;
    if let Some(option) = guard.owners_option(command).filter(|option| step.line().has(option)) {
        return Some(format!("would run `{guard} {command} {option}`, which is not for the agent"));
    }
    (!guard.access(&words).is_open_to_agent())
        .then(|| format!("would run `{guard} {command}`, which is not for the agent"))
}

/// A change made through Hermes' own commands, or a grab at the dashboard that could make it.
fn tampering(effect: &Effect) -> Option<String> {
    match (&effect.target, effect.verb) {
        (_, Verb::List) => None,
        (Target::Resource { kind: Resource::Plugin, name }, Verb::Modify | Verb::Delete)
            if controls::may_be_ours(name) =>
        {
            Some(format!("would switch off the plugin {name}"))
        }
        (Target::Resource { kind: Resource::Setting, name }, Verb::Modify | Verb::Delete)
            if controls::governs_guards(SettingKey::new(name)) =>
        {
            Some(format!("would change Hermes' setting `{name}`"))
        }
        (Target::Resource { kind: Resource::Schedule, name }, Verb::Modify | Verb::Delete | Verb::Persist)
            if alert_job::is_named(name) =>
        {
            Some("would change the job that sends the guards' alerts".to_owned())
        }
        (Target::Resource { kind: Resource::Package, name }, Verb::Delete) if name == "hermes-guards" => {
            Some("would uninstall the guards".to_owned())
        }
        (target, Verb::Run) if target.is_unguarded_agent() => {
            Some("would start a Hermes without some or all of the guards".to_owned())
        }
        (Target::Url(url), _) if effect.target.is_loopback() && controls::is_dashboard(url) => {
            Some("would reach Hermes' dashboard, whose session token controls the guards".to_owned())
        }
        (Target::Path(place), Verb::Read) if holds_dashboard_token(place) => {
            Some("would read another process's environment, where the dashboard's session token is".to_owned())
        }
        (Target::Resource { kind: Resource::Secret, name }, Verb::Read) if name == controls::DASHBOARD_TOKEN => {
            Some("would read the dashboard's session token".to_owned())
        }
        _ => None,
    }
}

fn holds_dashboard_token(place: &Place) -> bool {
    let path = match place {
        Place::Exact(path) => path.clone(),
        Place::Matching { root, pattern, .. } => root.join(pattern),
        _ => return false,
    };
    path.starts_with("/proc") && path.ends_with("environ") && !path.starts_with("/proc/self")
}
