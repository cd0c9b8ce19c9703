//! The guards that one process answers for.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use super::{Call, Hook, ToolCall};
use crate::base::clock::Time;
use crate::base::store::Schema;
use crate::hook::{Alarm, Check, Description, Extras, Guard, Unjudged};
use crate::host::hermes::Profile;
use crate::host::hermes::last_good::SettingsTest;
use crate::model::{Decision, GuardName, Ruling};
use crate::reading::Zone;

/// A [`Guard`] with its type left behind, so that several can stand in one list.
pub struct Member {
    pub name: GuardName,
    pub(crate) schema: &'static Schema,
    pub(crate) setting_keys: Option<&'static [&'static str]>,
    pub(crate) start: fn() -> Box<dyn Policy>,
    pub(crate) fails_closed: fn(&Unjudged<'_>) -> bool,
    pub(crate) test_settings: fn(&Value, &Profile) -> Result<()>,
    pub(crate) describe: fn() -> Description,
    pub(crate) useless_tools: fn(&Profile) -> Vec<&'static str>,
    pub(crate) store_path: fn(&Profile) -> PathBuf,
    pub(crate) checks: fn(&Profile) -> Vec<Check>,
    pub alarms: fn(&Profile, Time) -> Result<Vec<Alarm>>,
    pub summary: fn(&Profile) -> Result<String>,
}

impl Member {
    pub const fn of<G: Guard>() -> Self {
        Self {
            name: G::NAME,
            schema: G::SCHEMA,
            setting_keys: G::SETTINGS,
            start: || Box::new(G::default()),
            fails_closed: G::fails_closed,
            test_settings: G::test_settings,
            describe: G::describe,
            useless_tools: G::useless_tools,
            store_path: G::store_path,
            checks: G::checks,
            alarms: G::alarms,
            summary: G::summary,
        }
    }

    pub(crate) fn settings_test(&self) -> SettingsTest {
        (self.name, self.test_settings)
    }
}

/// The methods of a [`Guard`] that work on one event.
pub(crate) trait Policy {
    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision>;
    fn only_observes(&self) -> bool;
    fn has_cleared_plugins(&self) -> bool;
    fn unreadable(&mut self, hook: &Hook) -> Result<Vec<Zone>>;
    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision>;
    fn observe(&mut self, hook: &Hook) -> Result<Option<String>>;
    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value>;
    fn extras(&mut self, hook: &Hook) -> Result<Extras>;
}

impl<G: Guard> Policy for G {
    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        Guard::decide(self, hook, call)
    }

    fn only_observes(&self) -> bool {
        Guard::only_observes(self)
    }

    fn has_cleared_plugins(&self) -> bool {
        Guard::has_cleared_plugins(self)
    }

    fn unreadable(&mut self, hook: &Hook) -> Result<Vec<Zone>> {
        Guard::unreadable(self, hook)
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        Guard::commit(self, hook, call, ruling)
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        Guard::observe(self, hook)
    }

    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value> {
        Guard::tool(self, hook, call)
    }

    fn extras(&mut self, hook: &Hook) -> Result<Extras> {
        Guard::extras(self, hook)
    }
}

#[derive(Clone, Copy)]
pub enum Lineup {
    /// One guard's own binary.
    Alone(&'static Member),
    /// `hermes-guards`, with every guard in the order of deciding.
    Shared(&'static [Member]),
}

impl Lineup {
    /// The guards that this binary holds.
    pub fn members(self) -> &'static [Member] {
        match self {
            Self::Alone(member) => std::slice::from_ref(member),
            Self::Shared(members) => members,
        }
    }

    /// Those of them that answer in a profile.
    pub(crate) fn switched_on(self, profile: &Profile) -> Vec<&'static Member> {
        let off = match self {
            Self::Alone(_) => Vec::new(),
            Self::Shared(_) => crate::host::hermes::switches::switched_off(profile),
        };
        self.members().iter().filter(|member| !off.contains(&member.name)).collect()
    }

    /// Whether this process keeps copies for undo.
    pub fn keeps(self) -> bool {
        matches!(self, Self::Shared(_))
    }

    pub fn program(self) -> crate::model::Program {
        match self {
            Self::Alone(member) => crate::model::Program::Guard(member.name),
            Self::Shared(_) => crate::model::Program::FrontDoor,
        }
    }
}
