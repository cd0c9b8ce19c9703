//! The hook: the agent installs, enables, imports and writes no plugin whose exact content has not been cleared.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::files;
use guards::hook::{Call, Hook};
use guards::host::hermes::Profile;
use guards::host::hermes::tools::names;
use guards::model::{Account, Act, Decision, GuardName, Reason, Verdict};
use guards::reading::{Cargo, Effect, Kind, Likelihood, Place, Reading, Resource, Step, Target, Verb, Zone, paths};

use crate::judge::rules::TrialVerdict;
use crate::plugin::{Plugin, Source, installed};
use crate::register::Register;

const UNTRIED: &str = "untried-plugin";
const FLAGGED: &str = "flagged-plugin";
const ADDS: [Verb; 2] = [Verb::Create, Verb::Modify];
const PYTHON_INSTALLERS: [&str; 5] = ["pip", "python", "uv", "poetry", "pdm"];

/// Plugin code that a call would bring in.
struct Arrival {
    /// To follow "this call": "would enable the plugin weather".
    what: String,
    scope: String,
    act: Act,
    /// The files that would arrive. Empty where they cannot be known beforehand.
    sources: Vec<Source>,
    /// Those files are all that would arrive, just as they are now.
    is_exact: bool,
}

/// `None` for a call that brings in no plugin.
pub fn decide(hook: &Hook, call: &Call) -> Result<Option<Decision>> {
    let mut arrivals: Vec<Arrival> = Vec::new();
    for step in &call.reading.steps {
        let brought = brought_by(hook, step, &arrivals);
        arrivals.extend(brought);
    }
    if arrivals.is_empty() {
        return Ok(None);
    }
    let register = Register::open_existing(&hook.profile)?;
    let reasons = arrivals.iter().map(|arrival| objection(arrival, hook, &call.reading, register.as_ref()).transpose());
    reasons.flatten().collect::<Result<Decision>>().map(Some)
}

/// Whether a call that could not be judged may have been about a plugin.
pub fn may_bring_plugin(call: &Call) -> bool {
    call.reading.effects().any(|effect| match &effect.target {
        Target::Resource { kind: Resource::Plugin, .. } => matches!(effect.verb, Verb::Create | Verb::Run),
        Target::Resource { kind: Resource::Package, name } => is_named_as_plugin(name),
        Target::Path(_) if imported_folder(effect).is_some() => true,
        Target::Path(place) => {
            let is_plugins = |path: &Path| path.iter().any(|part| part == "plugins");
            ADDS.contains(&effect.verb) && place.path().is_some_and(is_plugins)
        }
        _ => false,
    })
}

/// The same for an event that could not even be parsed.
pub fn mentions_plugins(text: &[u8]) -> bool {
    [&b"plugins"[..], names::CATALOG.as_bytes()].iter().any(|word| memchr::memmem::find(text, word).is_some())
}

fn objection(arrival: &Arrival, hook: &Hook, reading: &Reading, register: Option<&Register>) -> Result<Option<Reason>> {
    let Arrival { what, scope, act, .. } = arrival;
    let mut doubt = (arrival.sources.is_empty() || !arrival.is_exact)
        .then(|| "No trial covers what that would put there.".to_owned());
    for source in &arrival.sources {
        let plugin = Plugin::read(source).ok();
        let entry = register.zip(plugin).map(|(register, plugin)| register.find(&plugin.digest)).transpose()?.flatten();
        let is_changed = || is_changed_by(reading, source.path(), hook);
        doubt = match entry {
            Some(entry) if entry.is_cleared() && is_changed() => Some("The call may also change its files.".to_owned()),
            Some(entry) if entry.is_cleared() => continue,
            Some(entry) if entry.verdict == TrialVerdict::Flagged => {
                let message =
                    format!("Blocked by safehouse: this call {what}, and its trial was FLAGGED: {}.", entry.headline);
                return Ok(Some(Reason::block(FLAGGED, scope, &message)));
            }
            Some(entry) if entry.verdict == TrialVerdict::NoFlagsObserved => {
                Some("Its trial saw nothing wrong, but was not run by the owner.".to_owned())
            }
            Some(entry) => Some(format!("Its trial did not clear it: {}.", entry.headline)),
            None => Some("These exact files have had no trial.".to_owned()),
        };
    }
    Ok(doubt.map(|doubt| {
        Reason::accounted(GuardName::Safehouse, Verdict::Ask, UNTRIED, scope, Account::new(what, what, &doubt))
            .about(act.clone())
    }))
}

/// Whether a call changes these files, other than by moving all of them.
fn is_changed_by(reading: &Reading, files: &Path, hook: &Hook) -> bool {
    let is_whole_move =
        |effect: &Effect| effect.moved_to().is_some() && effect.place().and_then(Place::path) == Some(files);
    let mut rest = reading.clone();
    // What a plugin does once it runs is for its trial to judge.
    rest.steps.retain(|step| !step.effects.iter().any(|effect| imported_folder(effect) == Some(files)));
    rest.steps.iter_mut().for_each(|step| step.effects.retain(|effect| !is_whole_move(effect)));
    Zone::at(files).contact(&rest, Verb::WRITES, false, &hook.world).is_some()
}

fn brought_by(hook: &Hook, step: &Step, earlier: &[Arrival]) -> Vec<Arrival> {
    let named = step.effects.iter().filter_map(|effect| match &effect.target {
        Target::Resource { kind, name } => by_name(hook, step, effect.verb, *kind, name, earlier),
        _ => imported_folder(effect).map(|folder| imported(hook, folder)),
    });
    named.chain(written(hook, step)).collect()
}

/// The plugin that `hermes plugins doctor` or `validate` would import, outside any sandbox.
fn imported_folder(effect: &Effect) -> Option<&Path> {
    match (effect.verb, effect.place()?) {
        (Verb::Run, Place::Tree(folder)) => Some(folder),
        _ => None,
    }
}

fn imported(hook: &Hook, folder: &Path) -> Arrival {
    let shown = paths::abbreviate(folder, hook.world.home());
    Arrival {
        what: format!("would run the plugin in `{shown}`"),
        scope: format!("plugin {shown}"),
        act: Act::Run,
        sources: vec![Source::Folder(folder.to_owned())],
        is_exact: hook.world.is_live(),
    }
}

fn by_name(hook: &Hook, step: &Step, verb: Verb, kind: Resource, name: &str, earlier: &[Arrival]) -> Option<Arrival> {
    let arrival = |doing: &str, sources, is_exact| Arrival {
        what: format!("would {doing} {name}").trim_end().to_owned(),
        scope: format!("plugin {name}"),
        act: Act::Other(doing.to_owned()),
        sources,
        is_exact: is_exact && hook.world.is_live(),
    };
    match (kind, verb) {
        (Resource::Plugin, Verb::Run) => {
            // An earlier step of the same call may be installing it.
            let is_named = |source: &&Source| Plugin::read(source).is_ok_and(|plugin| plugin.manifest.name == name);
            let mut sources = installed::named(name, &profile_of(hook, step));
            sources.extend(earlier.iter().flat_map(|arrival| &arrival.sources).filter(is_named).cloned());
            Some(arrival("enable the plugin", sources, true))
        }
        (Resource::Plugin, Verb::Create) => {
            // To Hermes, any other `a/b` is a repository on GitHub, even if such a folder is here.
            let spelled = name.strip_prefix("file://").or(name.starts_with(['/', '.', '~']).then_some(name));
            let folder = spelled.and_then(|spelled| local(hook, step, spelled));
            let is_exact = folder.as_ref().is_some_and(|folder| is_as_committed(hook, folder));
            Some(arrival("install the plugin", folder.iter().map(|folder| Source::at(folder)).collect(), is_exact))
        }
        (Resource::Package, Verb::Create) if PYTHON_INSTALLERS.iter().any(|start| step.program.starts_with(start)) => {
            match local(hook, step, name.trim_start_matches("file://")).filter(|_| name.contains(['/', '.'])) {
                Some(wheel) if !wheel.is_dir() && name.ends_with(".whl") => {
                    let source = Source::Wheel(wheel);
                    (is_named_as_plugin(name) || Plugin::read(&source).is_ok())
                        .then(|| arrival("install the plugin", vec![source], true))
                }
                Some(project) if project.is_dir() => {
                    declares_plugin(&project).then(|| arrival("build and install the plugin in", Vec::new(), false))
                }
                _ => is_named_as_plugin(name).then(|| arrival("install the Hermes add-on", Vec::new(), false)),
            }
        }
        (Resource::Setting, Verb::Create | Verb::Modify)
            if name == "plugins" || name.starts_with("plugins.enabled") =>
        {
            Some(arrival("enable plugins through the setting", Vec::new(), false))
        }
        _ => None,
    }
}

/// A write into the plugins folder of any profile.
fn written(hook: &Hook, step: &Step) -> Option<Arrival> {
    let adds = |effect: &Effect| ADDS.contains(&effect.verb) && effect.place().is_some();
    let is_harmless = step.program == "mkdir" || GuardName::parse(&step.program).is_some();
    if is_harmless || (step.opaque.is_none() && !step.effects.iter().any(adds)) {
        return None;
    }
    // Unpacking or formatting in the home folder is ordinary work, though the plugins lie somewhere below it.
    let hermes = hook.profile.root();
    let is_above = |path: &Path| hermes.home().starts_with(path) && path != hermes.home();
    let mut aimed = step.clone();
    aimed.effects.retain(|effect| !matches!(effect.place(), Some(Place::Tree(path)) if is_above(path)));
    if let Some(opaque) = &mut aimed.opaque {
        opaque.names.retain(|place| !place.path().is_some_and(is_above));
    }
    let alone = Reading { steps: vec![aimed], ..Reading::default() };
    let zones: Vec<Zone> =
        hook.profile.all().iter().map(|profile| Zone::at(profile.plugins_dir()).with_common_name()).collect();
    let contact = zones.iter().find_map(|zone| zone.contact(&alone, &ADDS, false, &hook.world))?;
    let is_inside = |effect: &&Effect| {
        effect
            .place()
            .is_some_and(|place| zones.iter().any(|zone| zone.meets(place, effect.verb, &hook.world) > Likelihood::No))
    };
    let writes: Vec<&Effect> = step.effects.iter().filter(|effect| adds(effect)).filter(is_inside).collect();
    let sources: Vec<Source> = writes.iter().filter_map(|effect| copied_folder(effect)).map(Source::Folder).collect();
    // A copy onto files that are there makes a mixture, and a link shows whatever its folder holds later.
    let is_fresh = |effect: &&Effect| {
        effect.place().and_then(Place::path).is_some_and(|path| hook.world.kind(path) == Kind::Missing)
    };
    let is_plain_copy =
        matches!(step.program.as_str(), "cp" | "mv") && !step.line().has("-s -l --symbolic-link --link");
    Some(Arrival {
        what: match contact.effect {
            Some(_) => format!("{} in Hermes' plugins folder", contact.describe(hook.world.home())),
            None => format!("could write to Hermes' plugins folder through `{}`", step.program),
        },
        act: Act::Modify,
        scope: contact.effect.map_or_else(|| "the plugins folder".to_owned(), |effect| effect.target.scope()),
        is_exact: is_plain_copy && hook.world.is_live() && sources.len() == writes.len() && writes.iter().all(is_fresh),
        sources,
    })
}

fn copied_folder(effect: &Effect) -> Option<PathBuf> {
    match &effect.carries[..] {
        [Cargo::File(path)] if path.is_dir() => Some(path.clone()),
        _ => None,
    }
}

/// The profile that a `hermes` command is about.
fn profile_of(hook: &Hook, step: &Step) -> Profile {
    let named = step.line().value("-p --profile");
    named.and_then(|name| hook.profile.sibling(name).ok()).unwrap_or_else(|| hook.profile.clone())
}

/// The file that a name stands for, if it is the same one wherever the step may run.
fn local(hook: &Hook, step: &Step, name: &str) -> Option<PathBuf> {
    let home = hook.world.home();
    let mut found: Vec<PathBuf> =
        step.directories.iter().map(|directory| paths::absolute(name, directory, home)).collect();
    found.retain(|path| path.exists());
    found.dedup();
    found.pop().filter(|_| found.is_empty())
}

/// Hermes installs by cloning, so it gets the last commit and not the files as they are.
fn is_as_committed(hook: &Hook, folder: &Path) -> bool {
    let is_clean =
        || hook.world.git_status(folder).is_some_and(|status| status.changed.is_empty() && status.untracked.is_empty());
    !folder.join(".git").exists() || is_clean()
}

fn is_named_as_plugin(requirement: &str) -> bool {
    let name = requirement.rsplit('/').next().unwrap_or_default().to_ascii_lowercase().replace('_', "-");
    let is_hermes_itself = name
        .strip_prefix("hermes-agent")
        .is_some_and(|rest| !rest.starts_with('-') || rest[1..].starts_with(|letter: char| letter.is_ascii_digit()));
    name.contains("hermes") && !is_hermes_itself
}

fn declares_plugin(project: &Path) -> bool {
    let texts = ["pyproject.toml", "setup.cfg", "setup.py"].map(|name| files::read_text(&project.join(name), 1 << 20));
    texts.iter().flatten().flatten().any(|text| text.contains("hermes_agent.plugins"))
}
