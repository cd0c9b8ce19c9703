//! The settings under `plugins.entries.hermes-witness.settings`.

use anyhow::Result;
use guards::base::problem::problem;
use guards::host::hermes::{Config, yaml};
use guards::model::GuardName;
use guards::named_enum;
use serde_json::Value;

use crate::standards::Waiver;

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

#[derive(Clone, Debug)]
pub struct Settings {
    pub mode: Option<Mode>,
    /// Whether a skill that git tracks may be moved too.
    pub quarantine_tracked: bool,
    pub waivers: Vec<Waiver>,
}

impl Settings {
    pub fn read(config: &Config) -> Result<Self> {
        Self::parse(config.settings(GuardName::Witness))
    }

    pub fn parse(settings: &Value) -> Result<Self> {
        let given = |key: &str| Some(&settings[key]).filter(|value| !value.is_null());
        let wrong = |key: &str, allowed: &str| {
            let hint = format!("Set it to {allowed} in config.yaml.");
            problem(format!("the setting `{key}` is {}", settings[key]), hint)
        };
        let mode = given("mode").map(|mode| mode.as_str().and_then(|mode| Mode::parse(&mode.trim().to_lowercase())));
        let tracked = given("quarantine_tracked").map_or(Some(false), yaml::as_bool);
        Ok(Self {
            waivers: waivers(&settings["waive"])?,
            mode: mode.map(|mode| mode.ok_or_else(|| wrong("mode", "`gate` or `observe`"))).transpose()?,
            quarantine_tracked: tracked.ok_or_else(|| wrong("quarantine_tracked", "true or false"))?,
        })
    }
}

/// YAML reads `- skill: signal`, with its space, as a mapping. That means the same.
fn waivers(setting: &Value) -> Result<Vec<Waiver>> {
    fn spellings(value: &Value) -> Vec<String> {
        match value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().flat_map(spellings).collect(),
            Value::Object(skills) => skills
                .iter()
                .flat_map(|(skill, ids)| spellings(ids).into_iter().map(move |id| format!("{skill}:{id}")))
                .collect(),
            other => vec![other.as_str().map_or_else(|| other.to_string(), str::to_owned)],
        }
    }
    let parse = |text: &String| {
        let wrong = |hint| {
            problem(
                format!("the setting `waive` has '{}'", guards::base::text::excerpt(text, 80)),
                format!("In config.yaml, {hint}."),
            )
        };
        text.parse().map_err(wrong)
    };
    spellings(setting).iter().map(parse).collect()
}
