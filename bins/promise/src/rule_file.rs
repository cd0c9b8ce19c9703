//! Rules as a YAML file that owners edit, keep and carry to other profiles.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use guards::host::hermes::{user_home, yaml};
use guards::reading::paths;
use guards::rules::{ActKind, Constraint, Forbid};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::draft;
use crate::limit::Limit;
use crate::rule::{Mode, Rule, State, Terms};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "`rules:` and a list below it")]
pub struct RuleFile<Entry> {
    pub rules: Vec<Entry>,
}

/// A rule as it is written. What is left out has its default.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbid: Option<Forbid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    then: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    act: Option<ActKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<Limit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

impl Written {
    /// `None` for a rule that cannot be enforced.
    pub fn of(rule: &Rule) -> Option<Self> {
        let common = Self {
            mode: Some(rule.terms.mode).filter(|mode| *mode != Mode::default()),
            max: rule.terms.max,
            project: rule.terms.project.as_ref().map(|folder| paths::abbreviate(folder, &user_home()).into()),
            strict: rule.terms.strict.then_some(Value::Bool(true)),
            state: Some(rule.state).filter(|state| *state != State::default()),
            why: Some(rule.terms.words.clone()).filter(|words| !words.is_empty()),
            ..Self::default()
        };
        Some(match rule.terms.constraint.clone()? {
            Constraint::Path { target, forbids } => Self {
                path: Some(paths::abbreviate(Path::new(&target), &user_home())),
                forbid: Some(forbids),
                ..common
            },
            Constraint::Command(words) => Self { command: Some(words), ..common },
            Constraint::Tool(glob) => Self { tool: Some(glob), ..common },
            Constraint::Order { first, then } => Self { first: Some(first), then: Some(then), ..common },
            Constraint::Act { kind, place } => Self { act: Some(kind), place, ..common },
        })
    }

    fn check(self) -> Result<Checked> {
        let constraint = match (&self.path, &self.command, &self.tool, &self.first, &self.then) {
            _ if self.place.is_some() && self.act.is_none() => bail!("`place` goes only with `act`"),
            (None, None, None, None, None)
                if self.forbid.is_none()
                    && let Some(kind) = self.act =>
            {
                draft::act(kind, self.place.as_deref())?
            }
            _ if self.act.is_some() => bail!("`act` goes with none of `path`, `forbid`, `command`, `tool` and `first`"),
            (Some(path), None, None, None, None) => {
                draft::path(path, self.forbid.unwrap_or_default(), &std::env::current_dir()?)?
            }
            (None, ..) if self.forbid.is_some() => bail!("`forbid` goes only with `path`"),
            (None, Some(command), None, None, None) => draft::command(command)?,
            (None, None, Some(tool), None, None) => draft::tool(tool)?,
            (None, None, None, Some(first), Some(then)) => draft::order(first, then)?,
            _ => bail!("a rule needs exactly one of `path`, `command`, `tool`, `act`, or `first` with `then`"),
        };
        let Some(strict) = self.strict.as_ref().map_or(Some(false), yaml::as_bool) else {
            bail!("`strict` is true or false")
        };
        if self.state == Some(State::Noted) {
            bail!("`state` is active, waiting or revoked");
        }
        let words = draft::words(&self.why.unwrap_or_default())?;
        let max = draft::limit(self.max, &constraint)?;
        let project = self.project.map(|folder| draft::project(&folder, &std::env::current_dir()?)).transpose()?;
        let mode = self.mode.unwrap_or_default();
        let terms = Terms { constraint: Some(constraint), mode, strict, words, max, ..Terms::default() };
        Ok(Checked { terms: terms.within(project.as_deref()), state: self.state.unwrap_or_default() })
    }
}

/// A rule that was read and found sound.
pub struct Checked {
    pub terms: Terms,
    pub state: State,
}

// Checked while the parser is still inside the entry, so that an error names the entry's line.
impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entry;
        impl<'de> Visitor<'de> for Entry {
            type Value = Checked;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a rule such as `path: ~/Photos`")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Checked, A::Error> {
                Written::deserialize(MapAccessDeserializer::new(map))?.check().map_err(de::Error::custom)
            }
        }
        deserializer.deserialize_map(Entry)
    }
}

pub fn parse(text: &str) -> Result<Vec<Checked>> {
    Ok(yaml::parse::<RuleFile<Checked>>(text)?.rules)
}
