//! The parts of a profile's `config.yaml` that the guards read.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::backend::Backend;
use super::home::BRIDGE;
use super::{Profile, yaml};
use crate::base::problem::problem;
use crate::base::{cache, files, text};
use crate::model::GuardName;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Config {
    /// Each guard's `settings`, as the owner typed them.
    pub(super) settings: BTreeMap<GuardName, Value>,
    /// Each guard's `owners`, if it has any.
    pub(super) owners: BTreeMap<GuardName, Vec<String>>,
    /// Undo's settings, as the owner typed them.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub undo: Value,
    pub enabled_plugins: Vec<String>,
    /// `skills.external_dirs`, unexpanded.
    pub external_skill_dirs: Vec<String>,
    /// `skills.create_dir`, unexpanded: where Hermes 0.22 puts new skills.
    pub new_skill_dir: Option<String>,
    /// `skills.inline_shell`: showing a skill runs the commands in its text.
    pub runs_inline_shell: bool,
    /// Hermes answers every approval with yes.
    pub approvals_off: bool,
    /// `approvals.timeout`: after so many seconds a prompt counts as refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt_seconds: Option<u64>,
    /// Where the terminal runs, unless that is this machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backend: Option<Backend>,
    /// Why these are the last good settings, and not those in the file.
    #[serde(skip)]
    pub unreadable: Option<String>,
    /// The same for one guard's settings.
    #[serde(skip)]
    pub(super) slips: BTreeMap<GuardName, String>,
}

/// A list of names, or one name standing for a list of one.
pub fn names(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(names).collect(),
        Value::String(name) => vec![name.clone()],
        Value::Number(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}

/// The text of the profile's `config.yaml`; empty if it has none.
pub(crate) fn read(profile: &Profile) -> Result<String> {
    Ok(files::read_text(&profile.config_path(), yaml::SIZE_LIMIT)?.unwrap_or_default())
}

/// The whole document, which is always a mapping.
pub(crate) fn parse(profile: &Profile, source: &str) -> Result<Value> {
    let document = yaml::parse_loosely(source).and_then(|document| match document {
        Value::Null => Ok(Value::Object(Map::new())),
        Value::Object(_) => Ok(document),
        _ => anyhow::bail!("its top level is not a mapping"),
    });
    // The parser quotes what it stumbled over, and this file can hold keys.
    (document.map_err(|error| problem(text::excerpt(&error.to_string(), 200), "Mend the file and try again.")))
        .with_context(|| format!("{} is not valid YAML", profile.config_path().display()))
}

/// The whole of the profile's `config.yaml`, for what no hook needs.
pub fn document(profile: &Profile) -> Result<Value> {
    parse(profile, &read(profile)?)
}

/// The settings of what concerns the whole toolkit.
pub fn shared_settings(document: &Value) -> &Value {
    &document["plugins"]["entries"][BRIDGE]["settings"]
}

/// The name of the time zone that Hermes is told to go by.
pub fn time_zone(document: &Value) -> Option<String> {
    let configured = || document["timezone"].as_str().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
    super::environment::variable("HERMES_TIMEZONE").or_else(configured)
}

/// Whether Hermes gives this process's agent the tools that complete a card.
pub fn offers_cards(profile: &Profile) -> bool {
    let has_toolset = |document: Value| {
        let of_platforms = document["platform_toolsets"].as_object().into_iter().flat_map(Map::values);
        of_platforms.chain([&document["toolsets"]]).flat_map(names).any(|name| name == "kanban")
    };
    super::environment::is_worker() || document(profile).is_ok_and(has_toolset)
}

impl Config {
    pub fn load(profile: &Profile) -> Result<Self> {
        let (file, identity) = (profile.guards_dir().join("settings.cache"), cache::identity(&profile.config_path()));
        cache::through(&file, identity, || Ok(Self::from_document(&document(profile)?)))
    }

    pub(crate) fn from_document(document: &Value) -> Self {
        let plugins = &document["plugins"];
        let disabled = names(&plugins["disabled"]);
        let settings_of = |guard: &GuardName| (*guard, plugins["entries"][guard.spec().plugin_id]["settings"].clone());
        let settings: BTreeMap<GuardName, Value> =
            GuardName::ALL.iter().map(settings_of).filter(|(_, settings)| !settings.is_null()).collect();
        let owners_of = |guard: &GuardName| {
            let own = settings.get(guard).map(|settings| names(&settings["owners"])).filter(|own| !own.is_empty());
            (*guard, own.unwrap_or_else(|| names(&shared_settings(document)["owners"])))
        };
        Self {
            owners: GuardName::ALL.iter().map(owners_of).filter(|(_, owners)| !owners.is_empty()).collect(),
            settings,
            undo: shared_settings(document)["undo"].clone(),
            unreadable: None,
            slips: BTreeMap::new(),
            enabled_plugins: names(&plugins["enabled"]).into_iter().filter(|name| !disabled.contains(name)).collect(),
            external_skill_dirs: names(&document["skills"]["external_dirs"]),
            new_skill_dir: names(&document["skills"]["create_dir"]).into_iter().find(|name| !name.trim().is_empty()),
            runs_inline_shell: yaml::as_bool(&document["skills"]["inline_shell"]) == Some(true),
            backend: Backend::from_settings(&document["terminal"]),
            prompt_seconds: document["approvals"]["timeout"].as_u64(),
            approvals_off: yaml::as_bool(&document["approvals"]["mode"]) == Some(false),
        }
    }

    /// The guard's settings, unchecked: null if there are none, and indexing a missing key gives null.
    pub fn settings(&self, guard: GuardName) -> &Value {
        self.settings.get(&guard).unwrap_or(&Value::Null)
    }

    /// What is wrong with the guard's settings, if the last good ones stand in for them.
    pub fn slip(&self, guard: GuardName) -> Option<&str> {
        self.unreadable.as_ref().or(self.slips.get(&guard)).map(String::as_str)
    }

    /// Whether a chat's sender is among the guard's `owners`, or else the other guards'. `None` if nobody is listed.
    pub fn is_listed_owner(&self, guard: GuardName, platform: &str, sender: &str) -> Option<bool> {
        let owners =
            self.owners.get(&guard).cloned().unwrap_or_else(|| self.owners.values().flatten().cloned().collect());
        let is_sender = |owner: &String| owner == sender || *owner == format!("{platform}:{sender}");
        (!owners.is_empty()).then(|| !sender.is_empty() && owners.iter().any(is_sender))
    }

    /// Whether Hermes loads the bridge, so that text can be shown to the owner under a reply.
    pub fn has_bridge(&self, profile: &Profile) -> bool {
        self.enabled_plugins.iter().any(|name| name == BRIDGE) && profile.bridge_dir().join("__init__.py").is_file()
    }
}
