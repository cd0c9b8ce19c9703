//! The store: trails, graded versions, later uses, notes for the model, and the ledger.

pub mod ledger;
pub mod notes;
pub mod trails;
pub mod versions;

use std::ops::Deref;

use anyhow::Result;
use guards::base::store::{Rows, Schema, Store};
use guards::host::hermes::Profile;
use guards::model::GuardName;

use crate::settings::{Mode, Settings};
use crate::vault::Vault;

pub const SCHEMA: Schema = Schema { migrations: &[include_str!("schema.sql")] };

pub struct Records {
    store: Store,
    pub vault: Vault,
}

impl Deref for Records {
    type Target = Store;
    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Records {
    pub fn open(profile: &Profile) -> Result<Self> {
        Ok(Self { store: Store::open(&profile.store_path(GuardName::Witness), &SCHEMA)?, vault: Vault::of(profile) })
    }

    /// For reading: a profile without a store has empty records, and is left without one.
    pub fn existing(profile: &Profile) -> Result<Self> {
        let store = Store::open_existing(&profile.store_path(GuardName::Witness), &SCHEMA)?;
        Ok(Self { store: store.map_or_else(|| Store::in_memory(&SCHEMA), Ok)?, vault: Vault::of(profile) })
    }

    /// The mode that `witness mode` chose, unless the setting has been changed since.
    pub fn mode(&self, settings: &Settings) -> Result<Mode> {
        let chosen =
            self.first("SELECT mode FROM mode WHERE configured IS ?1", [settings.mode], |row| row.get("mode"))?;
        Ok(chosen.or(settings.mode).unwrap_or_default())
    }
}
