//! Installing guards into a profile, and taking them out again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{access, starters};
use crate::base::clock::Time;
use crate::base::files;
use crate::base::problem::problem;
use crate::host::hermes::installation::alert_job::{self, AlertJob};
use crate::host::hermes::installation::document::{edit_list, lookup, slot, unset};
use crate::host::hermes::installation::entries::{self, Entry};
use crate::host::hermes::installation::{bridge, consent, edit, is_set_up};
use crate::host::hermes::program::Hermes;
use crate::host::hermes::schedule::Schedule;
use crate::host::hermes::{BRIDGE, Config, Profile, config, runtime, switches};
use crate::model::{AskMode, GuardName, Program};

/// What to do, to however many profiles.
pub(crate) struct Order {
    pub guards: Vec<GuardName>,
    /// Where Hermes is to find each binary that is installed. A removal names none.
    pub binaries: BTreeMap<Program, PathBuf>,
    pub layout: Layout,
    pub remove: bool,
    pub ask: AskMode,
    pub hermes: Option<PathBuf>,
    pub bridge: bool,
    /// It only adds to a setup, so what the owner left out of that stays out.
    pub is_adjustment: bool,
    pub starters: Starters,
    pub all_profiles: bool,
    /// What becomes of the job that sends alerts, and the one profile that is to have it.
    pub alerts: Option<(Profile, Alerts)>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Alerts {
    Off,
    /// To this destination of Hermes'.
    To(String),
}

/// Which starter settings are to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Starters {
    /// None, now or at a later `setup`.
    Never,
    /// Those of a guard that is new to the profile. An upgrade loosens nothing.
    AtFirst,
    /// Every one that the profile lacks.
    Update,
}

/// The starter settings that a profile lacked.
#[derive(Default)]
pub(crate) struct Lacking {
    pub written: Vec<Written>,
    /// Left for the owner to take with `--update-starters`.
    pub offered: Vec<Written>,
}

/// How the ordered guards are to be reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Through one entry for each event, which runs `hermes-guards`.
    Shared,
    /// Each through entries of its own.
    Separate,
    /// Through the shared entry if the profile has one.
    AsItIs,
}

/// What `setup` did to a profile, so that `--remove` takes back that and no more.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Receipt {
    pub hermes: Option<PathBuf>,
    pub bridge: bool,
    /// Those that ought to be in force.
    pub guards: BTreeSet<GuardName>,
    strict: bool,
    starters: Vec<Written>,
}

/// A starter setting that was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Written {
    pub guard: GuardName,
    pub keys: Vec<String>,
    pub value: Value,
}

impl Written {
    fn path(&self) -> Vec<&str> {
        let prefix = ["plugins", "entries", self.guard.spec().plugin_id, "settings"];
        prefix.into_iter().chain(self.keys.iter().map(String::as_str)).collect()
    }
}

impl Receipt {
    fn path(profile: &Profile) -> PathBuf {
        profile.guards_dir().join("setup.json")
    }

    pub fn load(profile: &Profile) -> Self {
        std::fs::read(Self::path(profile))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }
}

/// The changes for one profile, worked out and checked but not yet made.
pub(crate) struct Plan {
    pub profile: Profile,
    pub starters: Lacking,
    /// The configuration as it will be.
    pub config: Config,
    /// Where alerts will go, if anywhere.
    pub alerts_to: Option<String>,
    changes_alert_job: bool,
    has_entries: bool,
    source: String,
    /// In the order of writing, with `None` for a removal. A crash between two must leave no hook that Hermes skips.
    writes: Vec<(PathBuf, Option<String>)>,
}

/// The `hermes` that the last `setup` probed, if it is still there, or else the installer's.
pub fn known_hermes(profile: &Profile) -> Option<PathBuf> {
    let remembered = |profile: &Profile| Receipt::load(profile).hermes.filter(|path| files::is_executable(path));
    remembered(profile).or_else(|| remembered(&profile.root())).or_else(|| runtime::installers_launcher(profile))
}

/// Whether none of the owner's profiles will start a guard once these plans are carried out.
pub(crate) fn leaves_no_entries(plans: &[Plan], profile: &Profile) -> bool {
    profile.all().iter().all(|profile| match plans.iter().find(|plan| plan.profile == *profile) {
        Some(plan) => !plan.has_entries,
        None => config::document(profile).is_ok_and(|document| !entries::has_any(&document)),
    })
}

/// How to deliver asks through this Hermes. Only one that is known to honour `approve` is sent any.
pub(crate) fn ask_mode(hermes: &Hermes, profile: &Profile) -> Result<AskMode> {
    Ok(if hermes.honours_approve(profile)? { AskMode::Prompt } else { AskMode::Block })
}

impl Plan {
    pub fn new(profile: &Profile, order: &Order) -> Result<Self> {
        access::require_usable_files(profile)?;
        let source = config::read(profile)?;
        let before = config::parse(profile, &source)?;
        let mut document = before.clone();
        let mut receipt = Receipt::load(profile);
        let (shared, starters) = wire(&mut document, profile, order)
            .and_then(|shared| Ok((shared, revise(&mut document, &mut receipt, profile, order)?)))
            .with_context(|| format!("cannot change {}", profile.config_path().display()))?;
        let rewritten = edit::rewrite(&source, &before, &document);
        // The edit is made on the text, to keep the owner's comments; parsing it proves that nothing else changed.
        let rewritten = rewritten
            .filter(|text| config::parse(profile, text).is_ok_and(|after| after == document))
            .ok_or_else(|| {
                problem(
                    format!("cannot change {} without disturbing the rest of it", profile.config_path().display()),
                    "Write its `hooks` and `plugins` sections once each, in block style and without anchors, and try \
                 again. Nothing was changed.",
                )
            })?;

        let with_entries = Program::all().map(|program| (program, entries::of(&document, program)));
        let in_place: BTreeMap<Program, Vec<Entry>> = with_entries.filter(|(_, found)| !found.is_empty()).collect();
        let mut ordered: Vec<Program> = order.guards.iter().map(|guard| Program::Guard(*guard)).collect();
        if shared.is_empty() || order.guards.iter().any(|guard| shared.contains(guard)) {
            ordered.push(Program::FrontDoor);
        }
        let consent = (profile.consent_path(), consent::revised(profile, &ordered, &in_place)?);
        let bridge = bridge::files(profile, Some(&in_place).filter(|_| receipt.bridge), &shared, &order.binaries);
        let kept = (receipt != Receipt::default()).then(|| serde_json::to_string_pretty(&receipt)).transpose()?;
        let mut writes = vec![(Receipt::path(profile), kept), consent];
        writes.extend(bridge);
        writes.push((switches::path(profile), switches::text(&shared)));
        let job = AlertJob::of(profile);
        let alerts_to = alerts_to(job.as_ref(), profile, order).filter(|_| !in_place.is_empty());
        let is_woken = job.as_ref().is_some_and(|job| !job.is_enabled) && order.alerts.is_some();
        let changes_alert_job = is_woken || alerts_to != job.map(|job| job.destination);
        match (&alerts_to, order.binaries.get(&Program::FrontDoor)) {
            (None, _) => writes.push((alert_job::script_path(profile), None)),
            (_, Some(program)) => {
                writes.push((alert_job::script_path(profile), Some(alert_job::script(profile, program)?)))
            }
            (_, None) => {}
        }
        if changes_alert_job {
            Schedule::load(profile)?;
        }
        if rewritten != source {
            writes.push((profile.config_path(), Some(rewritten)));
        }
        if order.remove {
            writes.reverse();
        }
        writes.retain(|(path, text)| std::fs::read_to_string(path).ok() != *text);
        Ok(Self {
            profile: profile.clone(),
            starters,
            config: Config::from_document(&document),
            alerts_to,
            changes_alert_job,
            has_entries: !in_place.is_empty(),
            source,
            writes,
        })
    }

    /// The files that change.
    pub fn changed(&self) -> Vec<PathBuf> {
        let jobs = self.changes_alert_job.then(|| self.profile.cron_jobs_path());
        self.writes.iter().map(|(path, _)| path.clone()).chain(jobs).collect()
    }

    /// Makes the changes, and returns where the old `config.yaml` is kept if it was replaced.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        let profile = &self.profile;
        if self.changed().is_empty() {
            return Ok(None);
        }
        files::create_private_dir(&profile.guards_dir())?;
        // Hermes takes the same lock when it records consent.
        let lock =
            File::options().append(true).create(true).open(files::with_suffix(&profile.consent_path(), ".lock"))?;
        lock.lock()?;
        if config::read(profile)? != self.source {
            return Err(problem(
                "config.yaml changed while setup was running",
                "Run setup again. Nothing was changed.",
            ));
        }
        let mut backup = None;
        if !self.source.is_empty() && self.changed().contains(&profile.config_path()) {
            let stamp = Time::now().0;
            let path = backup.insert(profile.home().join(format!("config.yaml.guards-{stamp}.bak")));
            files::write_atomic(path, std::fs::read(profile.config_path())?)?;
        }
        for (path, text) in &self.writes {
            match text {
                Some(text) => files::write_atomic(path, text)?,
                None => files::remove_if_present(path)?,
            }
        }
        if self.changes_alert_job {
            alert_job::set(profile, self.alerts_to.as_deref(), Time::now())?;
        }
        bridge::tidy(profile);
        Ok(backup)
    }
}

/// A `setup` that says nothing of alerts leaves them as they are.
fn alerts_to(job: Option<&AlertJob>, profile: &Profile, order: &Order) -> Option<String> {
    match order.alerts.as_ref().filter(|(chosen, _)| chosen == profile) {
        Some((_, Alerts::To(destination))) => Some(destination.clone()),
        Some((_, Alerts::Off)) => None,
        None => job.map(|job| job.destination.clone()),
    }
}

/// Changes the hook entries as ordered, and returns the guards that the shared entry then answers for.
fn wire(document: &mut Value, profile: &Profile, order: &Order) -> Result<Vec<GuardName>> {
    let mut shared = entries::shared_guards(document, profile);
    let wants_shared = order.layout == Layout::Shared || (order.layout == Layout::AsItIs && !shared.is_empty());
    let front_door = order.binaries.get(&Program::FrontDoor).filter(|_| wants_shared);
    for guard in &order.guards {
        let program = Program::Guard(*guard);
        let own = match order.binaries.get(&program).filter(|_| front_door.is_none()) {
            Some(binary) => entries::wanted(program, binary, order.ask)?,
            None => Vec::new(),
        };
        entries::replace(document, program, &own)?;
        shared.retain(|other| other != guard);
        shared.extend(front_door.map(|_| *guard));
    }
    if let Some(binary) = front_door {
        entries::replace(document, Program::FrontDoor, &entries::wanted(Program::FrontDoor, binary, order.ask)?)?;
    } else if shared.is_empty() {
        entries::replace(document, Program::FrontDoor, &[])?;
    }
    Ok(shared)
}

/// Changes the other settings as ordered.
fn revise(document: &mut Value, receipt: &mut Receipt, profile: &Profile, order: &Order) -> Result<Lacking> {
    if !order.remove && order.starters != Starters::AtFirst {
        receipt.strict = order.starters == Starters::Never;
    }
    let was_bridgeless = !receipt.guards.is_empty() && !receipt.bridge;
    let mut lacking = Lacking::default();
    for guard in &order.guards {
        if order.remove {
            receipt.guards.remove(guard);
            for written in receipt.starters.extract_if(.., |written| written.guard == *guard) {
                if *lookup(document, &written.path()) == written.value {
                    unset(document, &written.path());
                }
            }
            continue;
        }
        receipt.guards.insert(*guard);
        let starters = if receipt.strict { Vec::new() } else { starters::of(*guard, profile, order.all_profiles) };
        let may_loosen = order.starters == Starters::Update || !is_set_up(*guard, profile);
        for starter in starters {
            let written = Written { guard: *guard, keys: starter.keys, value: starter.value };
            // An owner who chose a level for unlisted profiles has chosen this one's too.
            let has_level =
                written.keys[0] == "seed" && !lookup(document, &written.path()[..4])["default_level"].is_null();
            if !lookup(document, &written.path()).is_null() || has_level {
                continue;
            }
            if may_loosen || !starter.loosens {
                *slot(document, &written.path())? = written.value.clone();
                lacking.written.push(written);
            } else {
                lacking.offered.push(written);
            }
        }
    }
    receipt.starters.extend(lacking.written.iter().cloned());

    if order.remove && !entries::has_any(document) {
        *receipt = Receipt::default();
    } else if !order.remove {
        receipt.bridge = order.bridge && !(order.is_adjustment && was_bridgeless);
        receipt.hermes = order.hermes.clone().or(receipt.hermes.take());
    }
    set_membership(document, &["plugins", "enabled"], receipt.bridge)?;
    if receipt.bridge {
        set_membership(document, &["plugins", "disabled"], false)?;
    }
    // Later versions of Hermes let a plugin wake a chat, as `allow` does, only with this.
    let may_wake = ["plugins", "entries", BRIDGE, "allow_gateway_injection"];
    if receipt.bridge && order.ask == AskMode::Prompt && lookup(document, &may_wake).is_null() {
        *slot(document, &may_wake)? = json!(true);
    } else if !receipt.bridge && *lookup(document, &may_wake) == true {
        unset(document, &may_wake);
    }
    Ok(lacking)
}

/// Puts the bridge on a list of plugins, or takes it off.
fn set_membership(document: &mut Value, path: &[&str], wanted: bool) -> Result<()> {
    let is_listed = lookup(document, path).as_array().is_some_and(|names| names.iter().any(|name| name == BRIDGE));
    if is_listed != wanted {
        edit_list(document, path, |names| match wanted {
            true => names.push(json!(BRIDGE)),
            false => names.retain(|name| name != BRIDGE),
        })?;
    }
    Ok(())
}
