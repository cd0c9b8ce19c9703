//! A rule: the owner's words, what they forbid, and where it stands.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use guards::base::clock::Time;
use guards::base::text;
use guards::named_enum;
use guards::reading::paths;
use guards::rules::{Constraint, RuleKind, within_project};
use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Serialize, Serializer};

use crate::limit::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub i64);

impl RuleId {
    /// Self-protection, which is always on and is not stored.
    pub const PROTECTION: Self = Self(0);
}

impl fmt::Display for RuleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "R{}", self.0)
    }
}

impl FromStr for RuleId {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.strip_prefix(['R', 'r']).unwrap_or(text).parse::<u32>();
        number.map(|number| Self(number.into())).map_err(|_| "a rule is named like R3".to_owned())
    }
}

impl Serialize for RuleId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl ToSql for RuleId {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        self.0.to_sql(column)
    }
}

impl FromSql for RuleId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        i64::column_result(value).map(Self)
    }
}

named_enum! {
    #[derive(Default)]
    pub enum State {
        /// Found in chat or in a file of instructions, and not enforced until the owner confirms it.
        Waiting = "waiting",
        #[default]
        Active = "active",
        Revoked = "revoked",
        /// An order that maps to no exact rule.
        Noted = "noted",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Mode {
        #[default]
        Block = "block",
        Ask = "ask",
    }
}

/// What a rule says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// `None` if it cannot be enforced.
    pub constraint: Option<Constraint>,
    pub mode: Mode,
    /// What cannot be followed is stopped too.
    pub strict: bool,
    /// The owner's sentence or reason. May be empty.
    pub words: String,
    /// So much is allowed before the rule objects.
    pub max: Option<Limit>,
    /// The folder of the one project that it holds in.
    pub project: Option<PathBuf>,
    /// If it cannot be enforced, the words after `promise add` that would come nearest.
    pub nearest: Option<String>,
}

impl Terms {
    /// The rule for one project only, if one is given. A path in that project says as much by itself.
    pub fn within(mut self, project: Option<&Path>) -> Self {
        let Some(project) = project else { return self };
        if let Some(Constraint::Path { target, .. }) = &mut self.constraint
            && let Some(inside) = within_project(target, project)
        {
            *target = inside;
        } else if self.constraint.is_some() {
            self.project = Some(project.to_owned());
        }
        self
    }

    /// "blocks changing ~/Photos".
    pub fn describe(&self, home: &Path) -> String {
        let Some(constraint) = &self.constraint else { return "not enforceable".to_owned() };
        let verb = match (self.mode, constraint.kind()) {
            (Mode::Block, _) => "blocks",
            (Mode::Ask, RuleKind::Order) => "asks about",
            (Mode::Ask, _) => "asks before",
        };
        let often =
            self.max.map(|max| format!(" more than {} per {}", text::count(max.count as usize, "time"), max.span));
        let strict = if self.strict { " (strict)" } else { "" };
        let project =
            self.project.as_ref().map(|folder| format!(", in the project {}", paths::abbreviate(folder, home)));
        format!(
            "{verb} {}{}{}{strict}",
            constraint.describe(home),
            often.unwrap_or_default(),
            project.unwrap_or_default()
        )
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub id: RuleId,
    pub state: State,
    pub terms: Terms,
    pub added_at: Time,
    pub stops: i64,
    pub last_stop: Option<Stop>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub at: Time,
    pub what: String,
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let constraint = self.terms.constraint.as_ref();
        serde_json::json!({
            "id": self.id,
            "state": self.state,
            "kind": constraint.map(Constraint::kind),
            "target": constraint.map(Constraint::target).unwrap_or_default(),
            "forbids": constraint.map(Constraint::forbids),
            "mode": self.terms.mode,
            "strict": self.terms.strict,
            "max": self.terms.max,
            "project": self.terms.project.as_deref().map(Path::to_string_lossy),
            "words": self.terms.words,
            "nearest": self.terms.nearest.as_ref().map(|words| format!("promise add {words}")),
            "added_at": self.added_at,
            "stops": self.stops,
            "last_stop": self.last_stop,
        })
        .serialize(serializer)
    }
}
