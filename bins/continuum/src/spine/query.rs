//! Reading the spine. Every filter but the search for text is served by an index or by the order of the rows.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use rusqlite::types::Value as Sql;
use rusqlite::{Connection, Row, params_from_iter};
use serde::Serialize;
use serde_json::Value;

use super::{EventType, System, first_seq};

/// An event is stamped before it waits for the store's lock, so its `seq` can be this much later than its time.
const SLACK_MS: i64 = 60_000;

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub system: System,
    pub at: Time,
    pub session: String,
    pub summary: String,
    pub details: Value,
    /// Rises with every event.
    pub seq: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Any of these; all types if it is empty.
    pub types: Vec<EventType>,
    pub session: Option<String>,
    pub since: Option<Time>,
    pub until: Option<Time>,
    /// Only events with a higher `seq`.
    pub after: Option<i64>,
    /// Text in the summary, type or session, in any case.
    pub search: Option<String>,
}

impl Filter {
    pub fn of(types: impl IntoIterator<Item = EventType>) -> Self {
        Self { types: types.into_iter().collect(), ..Self::default() }
    }

    pub fn in_session(self, id: &str) -> Self {
        Self { session: Some(id.to_owned()), ..self }
    }

    fn condition(&self) -> (String, Vec<Sql>) {
        let (mut terms, mut values) = (vec!["1".to_owned()], Vec::new());
        let mut add = |term: &str, value: Sql| {
            values.push(value);
            terms.push(term.replace('?', &format!("?{}", values.len())));
        };
        self.session.iter().for_each(|session| add("session = ?", session.clone().into()));
        self.after.iter().for_each(|seq| add("seq > ?", (*seq).into()));
        if let Some(since) = self.since {
            add("seq >= ?", first_seq(since).into());
            add("at >= ?", since.0.into());
        }
        if let Some(until) = self.until {
            add("seq < ?", first_seq(Time(until.0.saturating_add(SLACK_MS))).into());
            add("at < ?", until.0.into());
        }
        if let Some(search) = &self.search {
            add("instr(lower(summary || ' ' || type || ' ' || session), ?)", search.to_ascii_lowercase().into());
        }
        if !self.types.is_empty() {
            let names: Vec<String> = self.types.iter().map(|kind| format!("'{kind}'")).collect();
            terms.push(format!("type IN ({})", names.join(", ")));
            // SQLite uses a partial index only if the query repeats its condition. A session's is the narrower one.
            if self.session.is_none() && !self.types.contains(&EventType::CallRan) {
                terms.push(format!("type <> '{}'", EventType::CallRan));
            }
        }
        (terms.join(" AND "), values)
    }
}

const COLUMNS: &str = "seq, id, at, type, session, summary, details";

fn read_event(row: &Row<'_>) -> rusqlite::Result<Event> {
    let kind: String = row.get("type")?;
    Ok(Event {
        id: row.get("id")?,
        system: EventType::parse(&kind).map_or(System::Continuum, EventType::system),
        kind,
        at: row.get("at")?,
        session: row.get("session")?,
        summary: row.get("summary")?,
        details: row.get("details")?,
        seq: row.get("seq")?,
    })
}

/// The newest `limit` events that pass a filter, newest first.
pub fn select(connection: &Connection, filter: &Filter, limit: u32) -> Result<Vec<Event>> {
    let (condition, values) = filter.condition();
    let sql = format!("SELECT {COLUMNS} FROM events WHERE {condition} ORDER BY seq DESC LIMIT {limit}");
    connection.rows(&sql, params_from_iter(values), read_event)
}

/// How many events pass a filter, counting no further than `limit`.
pub fn count(connection: &Connection, filter: &Filter, limit: u32) -> Result<u32> {
    let (condition, values) = filter.condition();
    let sql = format!("SELECT count(*) FROM (SELECT 1 FROM events WHERE {condition} LIMIT {limit})");
    Ok(connection.query_row(&sql, params_from_iter(values), |row| row.get(0))?)
}
