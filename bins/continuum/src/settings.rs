//! The settings under `plugins.entries.hermes-continuum.settings`: typed, and clamped to safe bounds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use guards::host::hermes::{Config, Profile, config, last_good, yaml};
use guards::model::GuardName;
use guards::named_enum;
use serde::Serialize;
use serde_json::{Value, json};

named_enum! {
    /// Where a setting's value came from.
    pub enum Origin {
        Default = "default",
        Config = "config.yaml",
        /// The owner's value was out of bounds, and the nearest bound stands in.
        Clamped = "clamped",
        /// The owner's value was of the wrong type, and the default stands in.
        Invalid = "invalid",
    }
}

named_enum! {
    /// What a Tripwire rule does when it matches.
    pub enum Level {
        Off = "off",
        Ask = "ask",
        Block = "block",
    }
}

/// One setting, for `config` and `doctor`.
#[derive(Debug, Serialize)]
pub struct Entry {
    pub key: &'static str,
    pub value: Value,
    pub default: Value,
    pub source: Origin,
    pub range: Option<String>,
    pub meaning: &'static str,
}

/// A type that a setting can have.
trait Setting: Sized {
    fn parse(typed: &Value) -> Option<Self>;
}

impl Setting for bool {
    fn parse(typed: &Value) -> Option<Self> {
        yaml::as_bool(typed).or(typed.as_u64().filter(|number| *number < 2).map(|number| number == 1))
    }
}

impl Setting for f64 {
    fn parse(typed: &Value) -> Option<Self> {
        let spelled = || typed.as_str()?.trim().replace('_', "").parse().ok();
        typed.as_f64().or_else(spelled).filter(|number: &f64| number.is_finite())
    }
}

impl Setting for u32 {
    fn parse(typed: &Value) -> Option<Self> {
        // The cast saturates, and the bounds do the rest.
        f64::parse(typed).map(|number| number as u32)
    }
}

impl Setting for String {
    fn parse(typed: &Value) -> Option<Self> {
        typed.as_str().map(|text| text.trim().to_owned())
    }
}

/// A list, or names with commas between them.
impl Setting for Vec<String> {
    fn parse(typed: &Value) -> Option<Self> {
        let names = (typed.is_string() || typed.is_array()).then(|| config::names(typed))?;
        let parts = names.iter().flat_map(|name| name.split(',')).map(str::trim);
        Some(parts.filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }
}

/// An entry with no valid level is left out, so that one slip does not undo the others. `doctor` names it.
impl Setting for BTreeMap<String, Level> {
    fn parse(typed: &Value) -> Option<Self> {
        let level = |value: &Value| match yaml::as_bool(value) {
            Some(false) => Some(Level::Off),
            _ => Level::parse(&value.as_str()?.trim().to_ascii_lowercase()),
        };
        let entries = typed.as_object()?.iter();
        Some(entries.filter_map(|(rule, value)| Some((rule.replace('_', "-"), level(value)?))).collect())
    }
}

fn resolve<T: Setting>(typed: &Value, default: T) -> (T, Origin) {
    match T::parse(typed) {
        Some(value) => (value, Origin::Config),
        None if typed.is_null() => (default, Origin::Default),
        None => (default, Origin::Invalid),
    }
}

fn clamp<T: PartialOrd + Copy>((value, origin): (T, Origin), bounds: RangeInclusive<T>) -> (T, Origin) {
    match value {
        _ if value < *bounds.start() => (*bounds.start(), Origin::Clamped),
        _ if value > *bounds.end() => (*bounds.end(), Origin::Clamped),
        _ => (value, origin),
    }
}

macro_rules! settings {
    ($(#[doc = $meaning:literal] $key:ident: $type:ty = $default:expr $(, $low:literal..=$high:literal)?;)+) => {
        #[derive(Clone, Debug)]
        pub struct Settings {
            $(#[doc = $meaning] pub $key: $type),+
        }

        impl Settings {
            /// Never fails: a wrong value gives way to the nearest bound or the default.
            pub fn read(typed: &Value) -> Self {
                Self {$($key: {
                    let found = resolve::<$type>(&typed[stringify!($key)], $default);
                    $(let found = clamp(found, $low..=$high);)?
                    found.0
                }),+}
            }

            pub fn explain(typed: &Value) -> Vec<Entry> {
                vec![$({
                    let default: $type = $default;
                    let found = resolve(&typed[stringify!($key)], default.clone());
                    $(let found = clamp(found, $low..=$high);)?
                    Entry {
                        key: stringify!($key),
                        value: json!(found.0),
                        default: json!(default),
                        source: found.1,
                        range: None$(.or(Some(format!("{} to {}", $low, $high))))?,
                        meaning: $meaning.trim(),
                    }
                }),+]
            }
        }
    };
}

settings! {
    /// The most facts that one recall returns
    recall_limit: u32 = 5, 1..=10;
    /// Days for which episodes and events are kept
    episode_retention_days: u32 = 30, 1..=3650;
    /// Minutes for which outside content makes a session untrusted
    context_trust_window_minutes: u32 = 30, 1..=1440;
    /// Judge calls by Tripwire's rules
    enable_tripwire: bool = true;
    /// Rules by name, each set to block, ask or off
    tripwire_rules: BTreeMap<String, Level> = BTreeMap::new();
    /// Your own hosts, which may be sent data and credentials and may serve scripts
    tripwire_trusted_hosts: Vec<String> = Vec::new();
    /// Record sensitive calls that were let through
    tripwire_audit_allowed: bool = true;
    /// Label results that came from outside
    enable_source_labels: bool = true;
    /// Capture your explicit statements as candidate memories
    enable_memory_capture: bool = true;
    /// Episodes that one dream goes through
    dream_episode_limit: u32 = 100, 1..=500;
    /// Folder for checkpoints
    checkpoint_dir: String = String::new();
    /// Take fingerprints of the environment, and compare them
    enable_kairos: bool = true;
    /// Folder to fingerprint
    kairos_scope: String = String::new();
    /// Files in one snapshot
    kairos_max_files: u32 = 200, 1..=2000;
    /// The largest file that is hashed
    kairos_max_file_bytes: u32 = 2_097_152, 4096..=33_554_432;
    /// Programs whose presence is observed
    kairos_required_tools: Vec<String> = Vec::new();
    /// Keep evidence receipts, and hold changes to protected work
    enable_aletheia: bool = true;
    /// Keep charters, and check calls against them
    enable_telos: bool = true;
    /// Characters of a charter that the model is given
    telos_context_chars: u32 = 900, 300..=3000;
    /// Calls without progress before a drift advisory
    telos_drift_after_actions: u32 = 8, 3..=100;
    /// Let a loss of files run unasked if undo has wholly kept them
    trust_undo: bool = false;
    /// Ask only about what reaches others or cannot be taken back
    by_stakes: bool = false;
    /// With by_stakes, let an outward act run that your own words have just ordered
    trust_instructions: bool = true;
    /// Preview what a call would touch
    enable_moirai: bool = true;
    /// Effects listed in one preview
    moirai_max_items: u32 = 50, 1..=500;
    /// Cut loops of repeated failures or results
    enable_metis: bool = true;
    /// Identical failures that open a circuit
    metis_failure_threshold: u32 = 3, 2..=20;
    /// Identical results of a call that succeeds, with nothing new between them, that open a circuit
    metis_repeat_threshold: u32 = 5, 2..=1000;
    /// Minutes within which failures are counted
    metis_window_minutes: u32 = 30, 1..=1440;
    /// Minutes for which a circuit stays open
    metis_circuit_minutes: u32 = 30, 1..=1440;
    /// Distil sessions, forge skills and enforce leases
    enable_hephaestus: bool = true;
    /// Folder for forged artifacts
    hephaestus_artifact_dir: String = String::new();
    /// The least share of successful steps in a trace that may be forged
    hephaestus_min_confidence: f64 = 0.5, 0.0..=1.0;
    /// Calls of a session that one distillation reads
    hephaestus_max_trace_events: u32 = 5000, 100..=10_000;
    /// Steps in one forged skill
    hephaestus_max_steps: u32 = 80, 1..=200;
    /// Minutes that a lease lasts, unless it is bound to a cron job
    hephaestus_lease_minutes: u32 = 1440, 5..=43_200;
    /// Days that a lease may last at most
    hephaestus_max_lease_days: u32 = 30, 1..=365;
    /// Hold bound cron jobs to their leases
    hephaestus_cron_enforce: bool = true;
    /// Block writes to skills while a session is untrusted
    hephaestus_quarantine_untrusted_skill_writes: bool = true;
    /// Characters of recalled memory that the model is given
    max_recall_chars: u32 = 1800, 400..=6000;
    /// Characters kept of one episode
    max_episode_excerpt_chars: u32 = 600, 120..=2000;
    /// The largest checkpoint
    checkpoint_max_bytes: u32 = 33_554_432, 1_048_576..=134_217_728;
}

impl Settings {
    /// Fails on a value that cannot be read at all. One that is only out of bounds has a meaning.
    pub fn test(typed: &Value) -> anyhow::Result<()> {
        if typed.is_null() {
            return Ok(());
        }
        anyhow::ensure!(typed.is_object(), "continuum's `settings` is not a mapping");
        if let Some(entry) = Self::explain(typed).iter().find(|entry| entry.source == Origin::Invalid) {
            anyhow::bail!("continuum's `{}` is of the wrong type", entry.key);
        }
        let written = typed["tripwire_rules"].as_object().map_or(0, serde_json::Map::len);
        let understood = Self::read(typed).tripwire_rules.len();
        anyhow::ensure!(written == understood, "continuum's `tripwire_rules` must each be block, ask or off");
        Ok(())
    }
}

/// The config that the hook goes by: after a slip, with continuum's last good settings.
pub fn in_force(profile: &Profile) -> anyhow::Result<Config> {
    last_good::in_force(profile, &[(GuardName::Continuum, |typed, _| Settings::test(typed))], false)
}

impl Default for Settings {
    fn default() -> Self {
        Self::read(&Value::Null)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_value() -> impl Strategy<Value = Value> {
        let plain = prop_oneof![
            any::<i64>().prop_map(Value::from),
            any::<f64>().prop_map(Value::from),
            any::<bool>().prop_map(Value::from),
            "nan|inf|-?[0-9_.e]{0,12}|\\PC{0,8}".prop_map(Value::from),
        ];
        plain.prop_flat_map(|value| prop_oneof![Just(json!([value])), Just(json!({"key": value})), Just(value)])
    }

    proptest! {
        #![proptest_config(guards::seeded!(256))]
        #[test]
        fn whatever_is_typed_the_bounds_hold(value in any_value()) {
            let typed = Settings::explain(&Value::Null).iter().map(|entry| (entry.key, value.clone())).collect();
            let settings = Settings::read(&typed);
            prop_assert!((2..=20).contains(&settings.metis_failure_threshold));
            prop_assert!((0.0..=1.0).contains(&settings.hephaestus_min_confidence));
        }
    }
}
