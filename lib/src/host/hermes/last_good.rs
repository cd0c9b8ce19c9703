//! The last settings that could be read. They stay in force while `config.yaml`, or one guard's part of it, has a slip.

use anyhow::Result;
use serde_json::Value;

use super::{Config, Profile};
use crate::base::{files, secrets};
use crate::model::GuardName;

/// A guard's test of its own settings, as the owner typed them.
pub type SettingsTest = (GuardName, fn(&Value, &Profile) -> Result<()>);

fn recall(profile: &Profile) -> Option<Config> {
    serde_json::from_slice(&std::fs::read(profile.good_config_path()).ok()?).ok()
}

/// The settings to judge by. It fails only if `config.yaml` cannot be read and never could.
///
/// A guard whose settings are wrong, and never were right, gets them as they are.
pub fn in_force(profile: &Profile, tests: &[SettingsTest], may_remember: bool) -> Result<Config> {
    let good = recall(profile);
    let mut config = match (Config::load(profile), &good) {
        (Ok(config), _) => config,
        (Err(error), Some(good)) => return Ok(Config { unreadable: Some(format!("{error:#}")), ..good.clone() }),
        (Err(error), None) => return Err(error),
    };
    for (guard, test) in tests {
        let typed = config.settings(*guard);
        if let Some(earlier) = good.as_ref().map(|good| good.settings(*guard)).filter(|earlier| *earlier != typed)
            && let Err(error) = test(typed, profile)
            && test(earlier, profile).is_ok()
        {
            config.settings.insert(*guard, earlier.clone());
            config.slips.insert(*guard, format!("{error:#}"));
        }
    }
    if may_remember {
        remember(profile, &config, good.as_ref(), tests);
    }
    Ok(config)
}

/// What the owner is told of a slip.
pub fn notice(slip: &str) -> String {
    format!("The last good settings stay in force, because {slip}")
}

fn remember(profile: &Profile, config: &Config, good: Option<&Config>, tests: &[SettingsTest]) {
    let mut kept = Config { slips: Default::default(), ..config.clone() };
    // The settings of a guard that is not in this process may be wrong, so its own hook keeps them up to date.
    for guard in GuardName::ALL.iter().filter(|guard| tests.iter().all(|(tested, _)| tested != *guard)) {
        if let Some(good) = good {
            kept.settings.insert(*guard, good.settings(*guard).clone());
        }
    }
    kept.settings.retain(|_, settings| !settings.is_null());
    if good == Some(&kept) {
        return;
    }
    kept.settings.values_mut().for_each(secrets::redact_strings);
    if let Some(bytes) = serde_json::to_vec(&kept).ok().filter(|_| good != Some(&kept)) {
        // Without room for it the older copy stays.
        let _ = files::write_atomic(&profile.good_config_path(), bytes);
    }
}
