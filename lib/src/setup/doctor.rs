//! Checks that a guard is really in force in a profile. Each problem comes with its fix.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::plan::{Receipt, known_hermes};
use super::{access, alerts};
use crate::base::clock::{DAY, HOUR, Time};
use crate::base::store::{self, Health, Schema};
use crate::base::text;
use crate::hook::{Check, CheckStatus, Hook, Lineup, Member, Observation, drill, failures, pause};
use crate::host::hermes::installation::alert_job::{self, AlertJob};
use crate::host::hermes::installation::bridge::{self, Age};
use crate::host::hermes::installation::entries::{self, Entry};
use crate::host::hermes::installation::{consent, has_shared_hook, is_set_up};
use crate::host::hermes::program::Hermes;
use crate::host::hermes::{BRIDGE, Config, HERMES, Profile, catalogue, config, controls, switches, tools, yaml};
use crate::model::{GuardName, Program};
use crate::reading::catalogue::examples;
use crate::{journal, undo};

const SHARED_SETTINGS: [&str; 3] = ["alerts", "owners", "undo"];

/// One guard's check-up.
#[derive(Serialize)]
pub struct Report {
    pub guard: GuardName,
    pub profile: String,
    pub in_force: bool,
    /// The owner took it out of the shared entry.
    pub switched_off: bool,
    pub checks: Vec<Check>,
}

impl Report {
    pub fn problems(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.status == CheckStatus::Problem)
    }
}

/// Whether to fire a call through Hermes' own dispatch, which takes seconds.
#[derive(Clone, Copy)]
pub enum Drill<'a> {
    Skip,
    /// With the `hermes` program that the owner named, if any.
    Run(Option<&'a Path>),
}

pub fn examine(lineup: Lineup, profile: &Profile, drill: Drill<'_>, now: Time) -> Vec<Report> {
    let (program, off) = (lineup.program(), switches::switched_off(profile));
    let undo = lineup.keeps().then(|| undo_check(profile));
    let (alerts, shared) = (alerts_check(profile, now), shared_settings_check(profile));
    let mut answers = None;
    let mut reports = Vec::new();
    for member in lineup.members() {
        let guard = member.name;
        let (mut checks, is_wired) = examine_at_rest(member, program, profile, now);
        checks.extend(undo.iter().chain(&alerts).chain(&shared).cloned());
        // A guard whose store is damaged sits the drill out, and that store is what to mend.
        let has_sound_store = !checks.iter().any(|check| check.name == "store" && check.status == CheckStatus::Problem);
        if let (true, Drill::Run(hermes)) = (is_wired && has_sound_store, drill) {
            checks.push(drill_check(guard, answers.get_or_insert_with(|| fire_drill(profile, hermes))));
        }
        let in_force = checks.iter().all(|check| check.status != CheckStatus::Problem);
        let switched_off = !is_wired && off.contains(&guard);
        reports.push(Report { guard, profile: profile.name().to_owned(), in_force, switched_off, checks });
    }
    reports
}

/// The checks that start nothing, and whether Hermes would start the guard. `asker` is the program that fixes name.
fn examine_at_rest(member: &Member, asker: Program, profile: &Profile, now: Time) -> (Vec<Check>, bool) {
    let guard = member.name;
    let set_up = format!("Run `{asker}{} setup`.", profile.flag());
    let mut checks = Vec::new();
    let mut is_wired = false;
    match config::document(profile) {
        Err(error) => checks.push(Check::failed("settings", &error)),
        Ok(document) => {
            (checks, is_wired) = wiring(guard, profile, &document, &set_up);
            checks.extend(original_plugin(guard, &Config::from_document(&document)));
            checks.extend(spelling(guard, member.setting_keys, &document));
            checks.extend((member.checks)(profile));
        }
    }
    checks.extend(access::require_usable_files(profile).err().map(|error| Check::failed("files", &error)));
    checks.extend(catalogue_check(profile));
    checks.push(store_check("store", guard, profile, &(member.store_path)(profile), member.schema));
    checks.push(store_check("journal", guard, profile, &profile.journal_path(), &journal::SCHEMA));
    if let Some(until) = pause::until(profile, guard, now) {
        checks.push(Check::problem(
            "pause",
            format!("paused until {until}"),
            format!("Run `{guard}{} pause --off`.", profile.flag()),
        ));
    }
    if let Some(observation) = Observation::at(profile, now) {
        let fix = format!("It ends by itself, or with `{asker}{} setup --observe off`.", profile.flag());
        checks.push(Check::warning("observation", observation.describe(), fix));
    }
    if std::env::var_os("HERMES_SAFE_MODE").is_some_and(|value| value == "1" || value == "true") {
        checks.push(Check::problem("safe mode", "HERMES_SAFE_MODE is set, so Hermes loads no hooks", "Unset it."));
    }
    checks.extend([recent_failures(guard, profile, now), other_profiles(guard, profile)]);
    (checks, is_wired)
}

/// The checks of all that stands between Hermes and the guard, and whether Hermes would start it.
fn wiring(guard: GuardName, profile: &Profile, document: &Value, set_up: &str) -> (Vec<Check>, bool) {
    let (program, found) = entries::serving(document, profile, guard);
    let (mut checks, mut is_wired) = (vec![hook_entries(guard, &found, set_up)], false);
    checks.extend(wired_twice(guard, program, document, set_up));
    if !found.is_empty() {
        checks.push(consent_check(profile, document, &found, set_up));
        checks.push(access::binary_check(program, &found, profile, set_up));
        is_wired = checks.iter().all(|check| check.status != CheckStatus::Problem);
        checks.push(bridge_check(guard, profile, document, set_up));
    }
    checks.extend(runtime_check(profile, document));
    (checks, is_wired)
}

/// Why a guard that the owner has set up in a profile is not in force there, as far as its files tell.
pub fn outage(guard: GuardName, profile: &Profile) -> Option<Check> {
    let is_expected = Receipt::load(profile).guards.contains(&guard);
    let document = match config::document(profile) {
        Ok(document) => document,
        Err(error) => return is_expected.then(|| Check::failed("settings", &error)),
    };
    if !is_expected && entries::serving(&document, profile, guard).1.is_empty() {
        return None;
    }
    let set_up = format!("Run `{}{} setup`.", Program::FrontDoor, profile.flag());
    wiring(guard, profile, &document, &set_up).0.into_iter().find(|check| check.status == CheckStatus::Problem)
}

/// Never a problem: the guards are in force without alerts.
fn alerts_check(profile: &Profile, now: Time) -> Option<Check> {
    let again = format!("Run `{}{} setup --notify`.", Program::FrontDoor, profile.flag());
    let has_script = alert_job::script_path(profile).exists();
    let Some(job) = AlertJob::of(profile) else {
        return has_script.then(|| Check::warning("alerts", "their job has been removed", again));
    };
    Some(match &job.delivery_error {
        _ if !job.is_enabled || !has_script => Check::warning("alerts", "their job is paused or has no script", again),
        Some(error) => {
            let detail = format!("the last one did not arrive: {}", text::excerpt(error, 200));
            Check::warning("alerts", detail, "Choose a home channel with /sethome in a chat. It is then sent again.")
        }
        None if job.is_overdue(now) => {
            Check::warning("alerts", "Hermes is not running its jobs", "Start its gateway: `hermes gateway start`.")
        }
        None if job.destination == alert_job::EVERY_HOME_CHANNEL => Check::ok("alerts", "they go to your home channel"),
        None => Check::ok("alerts", format!("they go to {}", text::excerpt(&job.destination, 80))),
    })
}

/// A warning about the settings that are no one guard's, and that are ignored.
fn shared_settings_check(profile: &Profile) -> Option<Check> {
    let document = config::document(profile).ok()?;
    let keys = config::shared_settings(&document).as_object()?.keys();
    let unknown = keys.filter(|key| !SHARED_SETTINGS.contains(&key.as_str()));
    let mut slips: Vec<String> = unknown.map(|key| format!("`{}` is not known.", text::excerpt(key, 40))).collect();
    slips.extend(alerts::Settings::of(profile).slips);
    let fix = format!("Mend plugins.entries.{BRIDGE}.settings in config.yaml. Until then the defaults hold.");
    (!slips.is_empty()).then(|| Check::warning("shared settings", text::excerpt(&slips.join(" "), 400), fix))
}

/// Whether the owner's entries, if there are any, are sound and do what their examples say.
fn catalogue_check(profile: &Profile) -> Option<Check> {
    let file = Some(catalogue::path(profile)).filter(|file| file.exists())?;
    let fix = format!("Mend {}.", file.display());
    let entries = match catalogue::read(&file) {
        Ok(entries) => entries,
        Err(error) => {
            return Some(Check::warning("catalogue", format!("{error:#}; its last good form is in force"), fix));
        }
    };
    let failures = |entry| examples::failures(entry, &HERMES, profile.home(), tools::shell);
    Some(match entries.iter().flat_map(failures).collect::<Vec<_>>().join("; ") {
        wrong if wrong.is_empty() => Check::ok("catalogue", format!("{} of your own", entries.len())),
        wrong => Check::warning("catalogue", wrong, fix),
    })
}

/// Never a problem: without undo the guards ask about a loss, and are in force.
fn undo_check(profile: &Profile) -> Check {
    let shelf = Hook::for_undo(profile).shelf();
    let usage = match shelf.usage() {
        Ok(usage) => usage,
        Err(error) => return Check { status: CheckStatus::Warning, ..Check::failed("undo", &error) },
    };
    if !shelf.settings.slips.is_empty() {
        let slips: Vec<String> = shelf.settings.slips.iter().map(|slip| text::excerpt(slip, 200)).collect();
        let defaults = if slips.len() == 1 { "its default is" } else { "their defaults are" };
        let detail = format!("{}, so {defaults} in force", slips.join("; "));
        return Check::warning("undo", detail, format!("Mend {}.", undo::Settings::PLACE));
    }
    if usage.enabled && config::document(profile).is_ok() && !has_shared_hook(profile) {
        let fix = format!("Run `hermes-guards{} setup`.", profile.flag());
        return Check::warning("undo", "nothing is kept, since only the shared hook keeps", fix);
    }
    Check::ok("undo", usage.describe())
}

fn hook_entries(guard: GuardName, found: &[Entry], set_up: &str) -> Check {
    let mut listeners = entries::listeners(Program::Guard(guard));
    listeners.retain(|listener| !found.iter().any(|entry| listener.is_served_by(entry)));
    let missing: Vec<&str> = listeners.iter().map(|listener| listener.event).collect();
    match missing.len() {
        0 => Check::ok("hook entries", text::count(found.len(), "event")),
        _ if found.is_empty() => Check::problem("hook entries", "its hook entries are not in config.yaml", set_up),
        _ => {
            Check::problem("hook entries", format!("config.yaml has no full entry for {}", missing.join(", ")), set_up)
        }
    }
}

/// A guard that is asked twice about each call uses up a grant the first time, and asks again the second.
fn wired_twice(guard: GuardName, serving: Program, document: &Value, set_up: &str) -> Option<Check> {
    (serving == Program::FrontDoor && !entries::of(document, Program::Guard(guard)).is_empty()).then(|| {
        Check::warning("hook entries", format!("{guard} has entries of its own beside the shared one"), set_up)
    })
}

fn consent_check(profile: &Profile, document: &Value, found: &[Entry], set_up: &str) -> Check {
    if yaml::as_bool(&document["hooks_auto_accept"]) == Some(true) {
        return Check::ok("consent", "Hermes accepts every hook");
    }
    match consent::missing(profile, found) {
        Ok(missing) if missing.is_empty() => Check::ok("consent", "given for every entry"),
        Ok(missing) => {
            Check::problem("consent", format!("Hermes will skip {} without a word", missing.join(", ")), set_up)
        }
        Err(error) => Check::failed("consent", &error),
    }
}

fn bridge_check(guard: GuardName, profile: &Profile, document: &Value, set_up: &str) -> Check {
    let lost = "no slash commands or model tools, and no guard in Hermes 0.19's TUI and Desktop";
    match (profile.bridge_dir().exists(), Config::from_document(document).has_bridge(profile)) {
        (_, true) => match bridge::age(profile, guard) {
            Age::Current => Check::ok("bridge", "installed and enabled"),
            Age::Earlier => Check::warning("bridge", "it works, but is an earlier release's", set_up),
            Age::Unfit => Check::problem("bridge", "it is out of date, or has been changed", set_up),
        },
        _ if Receipt::load(profile).bridge => Check::problem("bridge", format!("missing or disabled: {lost}"), set_up),
        _ => Check::warning("bridge", format!("not in use: {lost}"), set_up),
    }
}

/// The problem with a profile whose runtime fires no tool hooks, so that no guard is in force however it is set up.
pub fn hookless_runtime(profile: &Profile) -> Option<Check> {
    runtime_check(profile, &config::document(profile).ok()?)
}

fn runtime_check(profile: &Profile, document: &Value) -> Option<Check> {
    let key = text::excerpt(&controls::codex_setting(document)?, 200);
    let detail = format!(
        "`{key}` is `{}`: Codex then runs commands and edits files by itself, and Hermes calls no hook",
        controls::CODEX_RUNTIME
    );
    let fix = match key.as_str() {
        controls::RUNTIME_KEY => format!("Run `hermes{} config set {key} auto`, and restart Hermes.", profile.flag()),
        _ => format!("Remove `{key}` from config.yaml, and restart Hermes."),
    };
    Some(Check::problem("runtime", detail, fix))
}

/// A warning about settings that are ignored, because their key or the guard's ID is misspelt.
fn spelling(guard: GuardName, known: Option<&[&str]>, document: &Value) -> Option<Check> {
    let (id, entries) = (guard.spec().plugin_id, &document["plugins"]["entries"]);
    let keys = |value: &Value| value.as_object().into_iter().flat_map(|keys| keys.keys().cloned()).collect::<Vec<_>>();
    let mut ignored = keys(entries);
    ignored.retain(|other| other == guard.as_str() || text::is_slip_of(other, id));
    let is_unknown = |key: &String| known.is_some_and(|known| key != "owners" && !known.contains(&key.as_str()));
    ignored.extend(keys(&entries[id]["settings"]).into_iter().filter(is_unknown));
    (!ignored.is_empty()).then(|| {
        let detail = format!("not known, and so ignored: {}", text::excerpt(&ignored.join(", "), 200));
        Check::warning(
            "spelling",
            detail,
            format!("Check the spelling under plugins.entries.{id}.settings in config.yaml."),
        )
    })
}

/// A warning if the Python plugin that this guard replaces is enabled too.
pub(crate) fn original_plugin(guard: GuardName, config: &Config) -> Option<Check> {
    let plugin = guard.spec().plugin_id;
    config.enabled_plugins.iter().any(|name| name == plugin).then(|| {
        let detail =
            format!("the Python plugin {plugin} is enabled too, so both will decide, and their commands clash");
        Check::warning("original plugin", detail, format!("Run `hermes plugins disable {plugin}`."))
    })
}

fn store_check(name: &'static str, guard: GuardName, profile: &Profile, path: &Path, schema: &Schema) -> Check {
    match store::health(path, schema) {
        Health::Unused => Check::ok(name, "nothing stored yet"),
        Health::Sound => Check::ok(name, "sound"),
        Health::Unavailable(error) => Check::failed(name, &error),
        Health::Damaged(detail) => {
            let outcome = match std::fs::metadata(store::backup_of(path)).and_then(|backup| backup.modified()) {
                Ok(made) => format!("go back to the backup of {}", Time::from(made)),
                Err(_) => "start again, since there is no backup".to_owned(),
            };
            Check::problem(
                name,
                detail,
                format!("Run `{guard}{} restore` to {outcome}. The damaged file is kept.", profile.flag()),
            )
        }
    }
}

fn recent_failures(guard: GuardName, profile: &Profile, now: Time) -> Check {
    let recent: Vec<_> =
        failures::since(profile, now - 7 * DAY).into_iter().filter(|failure| failure.guard == guard).collect();
    let Some(last) = recent.last() else { return Check::ok("hook failures", "none in the last 7 days") };
    let detail = format!(
        "{} in 7 days; the last was {}: {}",
        text::count(recent.len(), "failure"),
        last.at.relative(now),
        last.cause
    );
    let fix = match now.since(last.at) < HOUR {
        true => "If no other check names the cause, please report it.",
        false => "Nothing to do if it has not happened again.",
    };
    Check::warning("hook failures", detail, fix)
}

/// The owner's other profiles in which this guard is not in force.
pub fn unguarded_profiles(guard: GuardName, profile: &Profile) -> Vec<String> {
    let others = profile.all().into_iter().filter(|other| other != profile && !is_set_up(guard, other));
    others.map(|other| other.name().to_owned()).collect()
}

fn other_profiles(guard: GuardName, profile: &Profile) -> Check {
    match unguarded_profiles(guard, profile).as_slice() {
        [] => match profile.all().iter().find(|other| *other != profile && hookless_runtime(other).is_some()) {
            Some(other) => Check::warning(
                "other profiles",
                format!("unguarded: {}, whose runtime calls no hook", other.name()),
                format!("Run `{guard} -p {} doctor`.", other.name()),
            ),
            None => Check::ok("other profiles", "none is left unguarded"),
        },
        names => {
            let has_all = GuardName::ALL.iter().all(|other| is_set_up(*other, profile));
            let program = if has_all && has_shared_hook(profile) { Program::FrontDoor } else { Program::Guard(guard) };
            let all = if has_all && program != Program::FrontDoor { " --all" } else { "" };
            let fix = format!("Run `{program} setup{all} --all-profiles`.");
            Check::warning("other profiles", format!("unguarded: {}", names.join(", ")), fix)
        }
    }
}

/// What Hermes made of the hooks' answers to a drill, or the check that says why there was none.
fn fire_drill(profile: &Profile, named: Option<&Path>) -> Result<Vec<String>, Check> {
    let known = known_hermes(profile);
    let failed = |error: anyhow::Error| Check::failed("drill", &error);
    let hermes = Hermes::find(named.or(known.as_deref())).map_err(failed)?;
    let missing = || Check::warning("drill", "not run: there is no `hermes` on PATH", "Name it with --hermes.");
    hermes.ok_or_else(missing)?.fire_hooks(profile, &json!({ "command": "true", drill::MARK: true })).map_err(failed)
}

fn drill_check(guard: GuardName, answers: &Result<Vec<String>, Check>) -> Check {
    match answers {
        Ok(answers) if answers.iter().any(|parsed| parsed.contains(&drill::message(guard))) => {
            Check::ok("drill", "Hermes ran the hook and took its block")
        }
        Ok(_) => {
            let fix = "Run `hermes hooks test pre_tool_call` to see why.";
            Check::problem("drill", "Hermes got no block from the hook", fix)
        }
        Err(check) => check.clone(),
    }
}
