//! What every system works with: the profile, its settings, and the one store.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::{Schema, Store};
use guards::hook::Hook;
use guards::host::hermes::{Profile, user_home};
use guards::model::GuardName;
use guards::reading::paths;

use crate::settings::{self, Settings};

pub const SCHEMA: Schema = Schema {
    migrations: &[
        concat!(
            include_str!("spine/schema.sql"),
            include_str!("loops/schema.sql"),
            include_str!("playbooks/schema.sql"),
            include_str!("lease/schema.sql"),
            include_str!("continuity/schema.sql")
        ),
        concat!(include_str!("loops/repeats.sql"), include_str!("continuity/schema-2.sql")),
    ],
};

pub struct Core {
    pub profile: Profile,
    pub settings: Settings,
    pub now: Time,
    /// The store lives in memory, so nothing lasts: a replay, a lab case, or Hermes testing its hooks.
    is_scratch: bool,
    store: OnceCell<Store>,
}

impl Core {
    pub fn open(profile: &Profile) -> Result<Self> {
        let settings = Settings::read(settings::in_force(profile)?.settings(GuardName::Continuum));
        Ok(Self { profile: profile.clone(), settings, now: Time::now(), is_scratch: false, store: OnceCell::new() })
    }

    /// With a `config.yaml` that cannot be read, the defaults hold, and the pipeline blocks what is sensitive.
    pub fn for_hook(hook: &Hook) -> Self {
        let typed = hook.config().map(|config| config.settings(GuardName::Continuum));
        let settings = typed.map(Settings::read).unwrap_or_default();
        Self { now: hook.now, is_scratch: hook.is_rehearsal, ..Self::scratch(&hook.profile, settings) }
    }

    pub fn scratch(profile: &Profile, settings: Settings) -> Self {
        Self { profile: profile.clone(), settings, now: Time::now(), is_scratch: true, store: OnceCell::new() }
    }

    /// The folder that holds every playbook's artifacts.
    pub fn artifact_root(&self) -> PathBuf {
        match self.settings.hephaestus_artifact_dir.as_str() {
            "" => self.profile.guards_dir().join("forged"),
            folder => paths::absolute(folder, self.profile.home(), &user_home()),
        }
    }

    /// The store, opened on first use and created if need be.
    pub fn store(&self) -> Result<&Store> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let store = match self.is_scratch {
            true => Store::in_memory(&SCHEMA)?,
            false => Store::open(&self.profile.store_path(GuardName::Continuum), &SCHEMA)?,
        };
        Ok(self.store.get_or_init(|| store))
    }

    /// The store only if it is there, for callers that write nothing.
    pub fn existing_store(&self) -> Result<Option<&Store>> {
        let exists = self.store.get().is_some()
            || (!self.is_scratch && self.profile.store_path(GuardName::Continuum).try_exists()?);
        exists.then(|| self.store()).transpose()
    }
}
