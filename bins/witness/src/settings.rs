//! The settings under `plugins.entries.hermes-witness.settings`.

use anyhow::Result;
use guards::base::problem::problem;
use guards::host::hermes::{Config, yaml};
use guards::model::GuardName;
use guards::named_enum;

named_enum! {
    #[derive(Default)]
    pub enum Mode {
        /// Only label skills
        Observe = "observe",
        /// Move what grades D to quarantine
        #[default]
        Gate = "gate",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub mode: Option<Mode>,
    /// Whether a skill that git tracks may be moved too.
    pub quarantine_tracked: bool,
}

impl Settings {
    pub fn read(config: &Config) -> Result<Self> {
        Self::parse(config.settings(GuardName::Witness))
    }

    pub fn parse(settings: &serde_json::Value) -> Result<Self> {
        let given = |key: &str| Some(&settings[key]).filter(|value| !value.is_null());
        let wrong = |key: &str, allowed: &str| {
            let hint = format!("Set it to {allowed} in config.yaml.");
            problem(format!("the setting `{key}` is {}", settings[key]), hint)
        };
        let mode = given("mode").map(|mode| mode.as_str().and_then(|mode| Mode::parse(&mode.trim().to_lowercase())));
        let tracked = given("quarantine_tracked").map_or(Some(false), yaml::as_bool);
        Ok(Self {
            mode: mode.map(|mode| mode.ok_or_else(|| wrong("mode", "`gate` or `observe`"))).transpose()?,
            quarantine_tracked: tracked.ok_or_else(|| wrong("quarantine_tracked", "true or false"))?,
        })
    }
}
