//! Points in time and lengths of time, as every guard stores, reads and shows them.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(60 * 60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Milliseconds since 1970. An integer in SQLite, and RFC 3339 in UTC everywhere else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

impl Time {
    pub fn now() -> Self {
        SystemTime::now().into()
    }

    /// How long after `earlier` this is; zero if the clock was set back in between.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(u64::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(0))
    }

    /// "4m ago", "in 2h" or "just now", for tables.
    pub fn relative(self, now: Self) -> String {
        match self.0.saturating_sub(now.0) {
            -999..=999 => "just now".to_owned(),
            ..-999 => format!("{} ago", brief(now.since(self))),
            _ => format!("in {}", brief(self.since(now))),
        }
    }

    fn timestamp(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or(jiff::Timestamp::MAX)
    }
}

fn millis(span: Duration) -> i64 {
    i64::try_from(span.as_millis()).unwrap_or(i64::MAX)
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).map_or(0, millis))
    }
}

impl Add<Duration> for Time {
    type Output = Self;
    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(millis(span)))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;
    fn sub(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(millis(span)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.0}", self.timestamp())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:.3}", self.timestamp()))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stamp: jiff::Timestamp = String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)?;
        Ok(Self(stamp.as_millisecond()))
    }
}

impl ToSql for Time {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        self.0.to_sql(column)
    }
}

impl FromSql for Time {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        i64::column_result(value).map(Self)
    }
}

/// A length of time in its largest unit, to the nearest: "45s", "4m", "2h", "3d".
pub fn brief(span: Duration) -> String {
    match span.as_secs() {
        seconds @ ..60 => format!("{seconds}s"),
        seconds @ ..3570 => format!("{}m", (seconds + 30) / 60),
        seconds @ ..172_800 => format!("{}h", (seconds + 1800) / 3600),
        seconds => format!("{}d", seconds.saturating_add(43_200) / 86_400),
    }
}

/// Reads "90s", "15m", "1h30m", "2 days" and the like. A clap value parser.
pub fn parse_span(text: &str) -> Result<Duration, String> {
    let wrong = || format!("'{text}' is not a length of time; write it like 30m, 2h or 7d");
    let span: jiff::Span = text.trim().parse().map_err(|_| wrong())?;
    let length = span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).map_err(|_| wrong())?;
    Duration::try_from(length).ok().filter(|length| !length.is_zero()).ok_or_else(wrong)
}

/// Reads a point in time: a length of time back from now ("1d"), a date, or RFC 3339. A clap value parser.
pub fn parse_since(text: &str) -> Result<Time, String> {
    let stamp = |text: &str| text.parse().ok().map(|stamp: jiff::Timestamp| Time(stamp.as_millisecond()));
    (parse_span(text).ok().map(|span| Time::now() - span))
        .or_else(|| stamp(text))
        .or_else(|| stamp(&format!("{text}T00:00:00Z")))
        .ok_or_else(|| format!("'{text}' is not a time; write it like 2h, 7d or 2026-01-31"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_read_and_shown() {
        assert_eq!(parse_span("1h30m"), Ok(90 * MINUTE));
        assert_eq!(parse_span("2 days"), Ok(2 * DAY));
        assert_eq!(parse_span("1w"), Ok(7 * DAY));
        for wrong in ["", "5", "-1h", "0s", "soon"] {
            assert!(parse_span(wrong).is_err(), "{wrong}");
        }
        assert_eq!((Time(0) + HOUR).relative(Time(5)), "in 1h");
        assert_eq!(Time(0).relative(Time(0) + 4 * MINUTE), "4m ago");
    }

    #[test]
    fn times_survive_json() {
        let time = Time(1_798_168_359_051);
        assert_eq!(serde_json::from_value::<Time>(serde_json::json!(time)).unwrap(), time);
        assert_eq!(parse_since("1970-01-02"), Ok(Time(0) + DAY));
    }
}
