//! Limits: rules that allow so much in a span of time, across all sessions.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use guards::base::clock::{DAY, HOUR, MINUTE, Time};
use guards::base::store::{Rows, Store};
use guards::hook::{Finished, Hook, Status};
use guards::named_enum;
use guards::reading::Times;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::book;
use crate::hook::{index, is_in};
use crate::rule::{RuleId, State};

named_enum! {
    /// The time before now in which uses count.
    pub enum Span {
        Minute = "minute",
        Hour = "hour",
        Day = "day",
        Week = "week",
        Month = "month",
    }
}

impl Span {
    fn length(self) -> Duration {
        match self {
            Self::Minute => MINUTE,
            Self::Hour => HOUR,
            Self::Day => DAY,
            Self::Week => 7 * DAY,
            Self::Month => 30 * DAY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Limit {
    pub count: u32,
    pub span: Span,
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (count, span) = text.split_once('/').unwrap_or_default();
        let count = count.trim().parse().ok().filter(|count| *count > 0);
        let limit = count.zip(Span::parse(&span.trim().to_lowercase())).map(|(count, span)| Self { count, span });
        limit.ok_or_else(|| {
            "a limit is written like 10/day: a number from 1 up, per minute, hour, day, week or month".into()
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.count, self.span)
    }
}

impl TryFrom<String> for Limit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Limit> for String {
    fn from(limit: Limit) -> Self {
        limit.to_string()
    }
}

impl ToSql for Limit {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        self.to_string().to_sql(column)
    }
}

impl FromSql for Limit {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
    }
}

/// How a call stands against a limit.
pub enum Standing {
    Within,
    /// With what to say of it, to follow "this call".
    Over(String),
    /// It is within the limit unless a loop runs long.
    Unsure,
}

impl Limit {
    pub fn used(self, store: &Connection, rule: RuleId, now: Time) -> Result<u32> {
        let sql = "SELECT coalesce(sum(count), 0) FROM uses WHERE rule = ?1 AND at > ?2";
        let sum = store.first(sql, params![rule, now - self.span.length()], |row| row.get::<_, i64>(0))?;
        Ok(sum.unwrap_or(0).try_into().unwrap_or(u32::MAX))
    }

    pub fn standing(self, used: u32, times: Times) -> Standing {
        if used.saturating_add(times.count) > self.count {
            let again = if times.count > 1 { format!(" ({} times in all)", times.count) } else { String::new() };
            return Standing::Over(format!("{again}, and the last {} has had {used} already", self.span));
        }
        if times.is_open { Standing::Unsure } else { Standing::Within }
    }
}

/// Counts a call that ran against each limit that it comes under.
pub fn note_call(store: &Store, hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    if finished.result.status == Status::Blocked {
        return Ok(());
    }
    for rule in book::in_state(store, State::Active)? {
        let Some((constraint, _)) = rule.terms.constraint.as_ref().zip(rule.terms.max) else { continue };
        let indexed = index(hook, &hook.review(finished).0);
        let count = indexed.times(constraint).count;
        if count > 0 && is_in(rule.terms.project.as_deref(), constraint, hook, &indexed) {
            store.write(|store| {
                store.execute(
                    "INSERT INTO uses (rule, at, count) VALUES (?1, ?2, ?3)",
                    params![rule.id, hook.now, count],
                )?;
                store.execute(
                    "DELETE FROM uses WHERE rule = ?1 AND at < ?2",
                    params![rule.id, hook.now - Span::Month.length()],
                )?;
                Ok(())
            })?;
        }
    }
    Ok(())
}
