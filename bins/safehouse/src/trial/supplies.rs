//! What the owner gives a plugin for its trial: variables, settings and libraries.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use guards::base::files::children;
use guards::base::problem::usage;
use guards::base::{files, secrets, yaml};
use serde_json::{Map, Value};

use super::fake_home::may_be_set;

const CONFIG_LIMIT: u64 = 4 << 20;
const DEPTH_LIMIT: usize = 16;

#[derive(Default)]
pub struct Supplies {
    /// A variable without a value gets a made-up one.
    pub variables: Vec<(String, Option<String>)>,
    pub settings: Map<String, Value>,
    pub libraries: Vec<PathBuf>,
}

impl Supplies {
    /// Reads the values of `--env`, `--config` and `--deps`. No error repeats a value, which may be a secret.
    pub fn read(variables: &[String], settings: &[String], libraries: &[PathBuf]) -> Result<Self> {
        let mut supplies = Self::default();
        for text in variables {
            supplies.variables.push(variable(text)?);
        }
        for text in settings {
            let hint = "Give --config a YAML file, or a setting such as plugins.weather.city=Lisbon.";
            let more = setting(text).map_err(|error| usage(format!("--config cannot be used: {error}"), hint))?;
            merge(&mut supplies.settings, more);
        }
        for folder in libraries {
            if !children(folder).iter().any(|path| path.extension().is_some_and(|ending| ending == "dist-info")) {
                let hint = "Give --deps a folder that `pip install --target` has filled.";
                return Err(usage(format!("{} holds no installed package", folder.display()), hint));
            }
            supplies.libraries.push(folder.canonicalize()?);
        }
        Ok(supplies)
    }

    /// The values that may be real secrets, with their labels.
    pub fn secrets(&self) -> Vec<(String, &str)> {
        let mut found = Vec::new();
        for (name, value) in &self.variables {
            if let Some(value) = value.as_deref().filter(|_| secrets::is_secret_name(name)) {
                found.push((format!("env:{name}"), value));
            }
        }
        let mut pending: Vec<(String, &Value)> = self.settings.iter().map(|(key, item)| (key.clone(), item)).collect();
        while let Some((path, value)) = pending.pop() {
            match value {
                Value::Object(fields) => {
                    pending.extend(fields.iter().map(|(key, item)| (format!("{path}.{key}"), item)))
                }
                Value::Array(items) => pending.extend(items.iter().map(|item| (path.clone(), item))),
                Value::String(text) if path.rsplit('.').next().is_some_and(secrets::is_secret_name) => {
                    found.push((format!("setting:{path}"), text));
                }
                _ => {}
            }
        }
        found
    }
}

fn variable(text: &str) -> Result<(String, Option<String>)> {
    let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
    if !may_be_set(name) || value.is_some_and(|value| value.contains(char::is_control)) {
        return Err(usage(
            "--env takes NAME or NAME=VALUE on one line, and no variable that steers the shell, Python or Hermes' home",
            "For example: --env WEATHER_CITY=Lisbon --env WEATHER_API_KEY",
        ));
    }
    Ok((name.to_owned(), value.map(str::to_owned)))
}

fn setting(text: &str) -> Result<Map<String, Value>> {
    let document = match text.split_once('=').filter(|_| !Path::new(text).is_file()) {
        Some((path, value)) => {
            let keys: Vec<&str> = path.split('.').collect();
            ensure!(!keys.contains(&""), "a part of the setting's name is empty");
            ensure!(keys.len() <= DEPTH_LIMIT, "the setting's name has more than {DEPTH_LIMIT} parts");
            let value = yaml::parse_loosely(value).unwrap_or_else(|_| value.into());
            keys.into_iter().rfold(value, |inner, key| Value::from_iter([(key, inner)]))
        }
        None => {
            let source = files::decode(&files::read_limited(Path::new(text), CONFIG_LIMIT)?)?;
            yaml::parse_loosely(&source).unwrap_or_default()
        }
    };
    match document {
        Value::Object(settings) => Ok(settings),
        _ => anyhow::bail!("the file is not a YAML mapping"),
    }
}

/// Lays `more` over the settings, section by section.
pub fn merge(settings: &mut Map<String, Value>, more: Map<String, Value>) {
    for (key, value) in more {
        match (settings.get_mut(&key), value) {
            (Some(Value::Object(section)), Value::Object(inner)) => merge(section, inner),
            (_, value) => drop(settings.insert(key, value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(128))]

        #[test]
        fn a_setting_lands_at_its_path(keys in prop::collection::vec("[a-z]{1,4}", 1..5), number: u16) {
            let settings = Value::Object(setting(&format!("{}={number}", keys.join("."))).unwrap());
            prop_assert_eq!(settings.pointer(&format!("/{}", keys.join("/"))), Some(&Value::from(number)));
        }
    }
}
