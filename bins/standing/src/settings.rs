//! The owner's settings, checked. An error names the setting and never its value.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use guards::base::problem::problem;
use guards::host::hermes::last_good::{self, SettingsTest};
use guards::host::hermes::{Config, Profile, user_home, yaml};
use guards::model::GuardName;
use guards::reading::paths;
use serde_json::Value;
use url::Url;

use crate::level::{Category, Level};
use crate::proof::{Target, command, http};

pub const PLACE: &str = "plugins.entries.hermes-standing.settings in config.yaml";

pub const KEYS: &[&str] = &[
    "seed",
    "default_level",
    "levels",
    "workspace",
    "workspace_scrub",
    "workspace_temp",
    "read_only_shell",
    "trust_undo",
    "by_stakes",
    "trust_instructions",
    "proof_of_work",
    "claims_need_evidence",
    "forgive_slips",
    "manage_cards",
    "promote_after",
    "max_auto_level",
    "require_proof_on_complete",
    "exempt_profiles",
    "required_proofs",
    "file_proof_roots",
    "http_proof_targets",
    "command_allowlist",
    "proof_timeout",
    "proof_ttl_minutes",
    "card_line",
    "db_path",
    "owners",
];

#[derive(Debug, PartialEq)]
pub enum WorkspaceSetting {
    /// The folder that each session was given.
    Session,
    Folder(PathBuf),
}

/// A proof that every card of this profile needs.
#[derive(Debug)]
pub struct RequiredProof {
    pub target: Target,
    /// Without one, the worker chooses what to expect.
    pub expect: Option<String>,
}

/// The settings as they apply to one profile.
#[derive(Debug)]
pub struct Settings {
    pub actor: String,
    pub seed: BTreeMap<String, Level>,
    pub default_level: Level,
    levels: BTreeMap<Level, Vec<Category>>,
    pub workspace: Option<WorkspaceSetting>,
    pub workspace_scrub: bool,
    pub workspace_temp: bool,
    pub read_only_shell: bool,
    pub trust_undo: bool,
    pub proof_of_work: bool,
    pub claims_need_evidence: bool,
    pub forgive_slips: bool,
    pub manage_cards: bool,
    pub promote_after: u32,
    pub max_auto_level: Level,
    /// Proof is required, and this profile is not exempt.
    pub needs_proof: bool,
    pub required_proofs: Vec<RequiredProof>,
    pub file_proof_roots: Vec<PathBuf>,
    pub http_proof_targets: Vec<Url>,
    pub command_allowlist: Vec<Vec<String>>,
    pub proof_timeout: Duration,
    pub proof_ttl: Option<Duration>,
    pub card_line: bool,
    pub ledger_path: PathBuf,
    /// Whether the owner has written any setting.
    pub is_configured: bool,
}

impl Settings {
    pub fn load(profile: &Profile) -> Result<Self> {
        Self::of(&Config::load(profile)?, profile)
    }

    /// Those that the hook goes by: the last good ones, while the owner's have a slip.
    pub fn in_force(profile: &Profile) -> Result<Self> {
        let test: SettingsTest = (GuardName::Standing, |typed, profile| Self::parse(typed, profile).map(drop));
        Self::of(&last_good::in_force(profile, &[test], false)?, profile)
    }

    pub fn of(config: &Config, profile: &Profile) -> Result<Self> {
        Self::parse(config.settings(GuardName::Standing), profile)
    }

    pub fn parse(raw: &Value, profile: &Profile) -> Result<Self> {
        const LEVEL: &str = "L0, L1 or L2";
        if !(raw.is_object() || raw.is_null()) {
            return Err(invalid("settings", "a mapping"));
        }
        let flag =
            |key, default| Ok::<_, anyhow::Error>(field(raw, key, "true or false", yaml::as_bool)?.unwrap_or(default));
        // The shared hook reads these two.
        flag("by_stakes", false).and(flag("trust_instructions", true))?;
        let exempt = field(raw, "exempt_profiles", "a list of profile names", |value| list(value, name))?;
        let is_exempt = exempt.is_some_and(|names| names.iter().any(|name| name == profile.name()));
        let ttl = field(raw, "proof_ttl_minutes", "a number of minutes, or 0 for no limit", |value| {
            Duration::try_from_secs_f64(number::<f64>(value)? * 60.0).ok()
        })?;
        Ok(Self {
            actor: profile.name().to_owned(),
            seed: field(raw, "seed", "a mapping from profile names to L0, L1 or L2", seeds)?.unwrap_or_default(),
            default_level: field(raw, "default_level", LEVEL, level_below_trusted)?.unwrap_or(Level::Draft),
            levels: field(raw, "levels", "a mapping from levels to lists of categories, with '*' for L3 only", levels)?
                .unwrap_or_default(),
            workspace: field(raw, "workspace", "an absolute folder, or `session`", workspace)?,
            workspace_scrub: flag("workspace_scrub", false)?,
            workspace_temp: flag("workspace_temp", false)?,
            read_only_shell: flag("read_only_shell", false)?,
            trust_undo: flag("trust_undo", false)?,
            proof_of_work: flag("proof_of_work", false)?,
            claims_need_evidence: flag("claims_need_evidence", false)?,
            forgive_slips: flag("forgive_slips", false)?,
            manage_cards: flag("manage_cards", false)?,
            promote_after: field(raw, "promote_after", "a whole number from 1 up", |value| {
                number::<u32>(value).filter(|passes| *passes > 0)
            })?
            .unwrap_or(10),
            max_auto_level: field(raw, "max_auto_level", LEVEL, level_below_trusted)?.unwrap_or(Level::Draft),
            needs_proof: flag("require_proof_on_complete", true)? && !is_exempt,
            required_proofs: field(
                raw,
                "required_proofs",
                "a list of proofs with a kind, a target and optionally an expect, or such lists by profile name",
                |value| required_proofs(value, profile.name()),
            )?
            .unwrap_or_default(),
            file_proof_roots: field(raw, "file_proof_roots", "a list of absolute paths", |value| list(value, path))?
                .unwrap_or_default(),
            http_proof_targets: field(
                raw,
                "http_proof_targets",
                "a list of http or https URLs without credentials, fragments or dot segments",
                |value| list(value, |entry| http::parse(entry.as_str()?)),
            )?
            .unwrap_or_default(),
            command_allowlist: field(
                raw,
                "command_allowlist",
                "a list of commands, each a string or a list",
                |value| list(value, command::words),
            )?
            .unwrap_or_default(),
            proof_timeout: field(raw, "proof_timeout", "a number of seconds from 1 to 20", |value| {
                number::<f64>(value).filter(|seconds| (1.0..=20.0).contains(seconds)).map(Duration::from_secs_f64)
            })?
            .unwrap_or(Duration::from_secs(10)),
            proof_ttl: ttl.filter(|ttl| !ttl.is_zero()),
            card_line: flag("card_line", true)?,
            ledger_path: field(raw, "db_path", "an absolute path", path)?
                .unwrap_or_else(|| profile.store_path(GuardName::Standing)),
            is_configured: !raw.is_null(),
        })
    }

    /// The level that a profile gets when the ledger first meets it.
    pub fn starting_level(&self, name: &str) -> Level {
        self.seed.get(name).copied().unwrap_or(self.default_level)
    }

    /// Whether a worker's edits and successes are noted, and not only its failures.
    pub fn keeps_evidence(&self) -> bool {
        self.proof_of_work || self.claims_need_evidence
    }

    pub fn categories(&self, level: Level) -> &[Category] {
        self.levels.get(&level).filter(|_| level != Level::Trusted).map_or(level.default_categories(), Vec::as_slice)
    }

    pub fn allows(&self, level: Level, category: Category) -> bool {
        self.categories(level).contains(&category)
    }

    /// The lowest level that allows all of these.
    pub fn level_for(&self, categories: &[Category]) -> Level {
        let suffices = |level: &Level| categories.iter().all(|category| self.allows(*level, *category));
        Level::ALL.iter().copied().find(suffices).unwrap_or(Level::Trusted)
    }
}

fn invalid(key: &str, shape: &str) -> anyhow::Error {
    problem(format!("standing's `{key}` must be {shape}"), format!("Mend it under {PLACE}."))
}

/// One setting. Null and the empty string leave it at its default.
fn field<T>(raw: &Value, key: &str, shape: &str, read: impl FnOnce(&Value) -> Option<T>) -> Result<Option<T>> {
    match &raw[key] {
        value if value.is_null() || value == "" => Ok(None),
        value => read(value).map(Some).ok_or_else(|| invalid(key, shape)),
    }
}

/// A number, in quotes or not.
fn number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    match value {
        Value::Number(number) => number.to_string().parse().ok(),
        Value::String(text) => text.trim().replace('_', "").parse().ok(),
        _ => None,
    }
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(read).collect()
}

/// Text that YAML may have taken for a number.
pub fn name(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_i64().map(|number| number.to_string()))
}

fn level_below_trusted(value: &Value) -> Option<Level> {
    Level::read(&name(value)?).filter(|level| *level < Level::Trusted)
}

fn seeds(value: &Value) -> Option<BTreeMap<String, Level>> {
    value.as_object()?.iter().map(|(name, level)| Some((name.clone(), level_below_trusted(level)?))).collect()
}

fn levels(value: &Value) -> Option<BTreeMap<Level, Vec<Category>>> {
    let entry = |(level, names): (&String, &Value)| {
        let level = Level::read(level)?;
        let names = names.as_array()?.iter().filter(|name| level != Level::Trusted || *name != "*");
        Some((level, names.map(|name| Category::parse(&name.as_str()?.to_ascii_lowercase())).collect::<Option<_>>()?))
    };
    value.as_object()?.iter().map(entry).collect()
}

fn path(value: &Value) -> Option<PathBuf> {
    let text = value.as_str().filter(|text| !text.contains('\0'))?;
    Some(paths::absolute(text, Path::new(""), &user_home()))
        .filter(|path| path.is_absolute())
        .map(|path| paths::tidy(&path))
}

fn workspace(value: &Value) -> Option<WorkspaceSetting> {
    let is_session = value.as_str()?.trim().eq_ignore_ascii_case("session");
    if is_session { Some(WorkspaceSetting::Session) } else { path(value).map(WorkspaceSetting::Folder) }
}

fn required_proofs(value: &Value, actor: &str) -> Option<Vec<RequiredProof>> {
    let proof = |entry: &Value| {
        let is_known = |key: &String| matches!(key.as_str(), "kind" | "target" | "expect");
        let expect = match &entry["expect"] {
            Value::Null => None,
            expect => Some(name(expect).filter(|expect| !expect.trim().is_empty())?),
        };
        let target = Target::read(&entry["kind"], &entry["target"])?;
        entry.as_object()?.keys().all(is_known).then_some(RequiredProof { target, expect })
    };
    let Some(by_profile) = value.as_object() else { return list(value, proof) };
    let lists: Option<BTreeMap<&str, _>> =
        by_profile.iter().map(|(name, proofs)| Some((name.as_str(), list(proofs, proof)?))).collect();
    Some(lists?.remove(actor).unwrap_or_default())
}
