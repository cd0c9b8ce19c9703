//! Hermes' own record against the spine: calls that no hook saw.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use guards::base::clock::{DAY, Time};
use guards::base::files;
use guards::base::store::Rows;
use guards::base::text::{count, excerpt};
use guards::hook::{Status, ToolCall, ToolResult};
use guards::host::hermes::history::Database;
use guards::host::hermes::yaml;
use guards::model::Action;

use crate::core::Core;
use crate::spine::{self, Filter};

const NAMED: usize = 10;

/// What Hermes answers by itself, before any hook is asked.
const NEVER_DISPATCHED: &[&str] = &[
    "does not exist",
    "Unknown tool",
    "Invalid JSON",
    "Tool execution cancelled",
    "Tool execution skipped",
    "Skipped:",
];

#[derive(Default)]
pub struct Coverage {
    /// Sessions, and how many of their calls went unseen.
    gaps: Vec<(String, usize)>,
    /// The very latest call went unseen too.
    pub is_ongoing: bool,
}

impl Coverage {
    pub fn complaint(&self) -> Option<String> {
        let named = self
            .gaps
            .iter()
            .rev()
            .take(NAMED)
            .map(|(id, calls)| format!("{} ({})", excerpt(id, 80), count(*calls, "call")));
        let more = if self.gaps.len() > NAMED { ", and more" } else { "" };
        let sessions = count(self.gaps.len(), "session");
        (!self.gaps.is_empty()).then(|| {
            format!("unguarded calls, which no hook saw, in {sessions}: {}{more}", named.collect::<Vec<_>>().join(", "))
        })
    }
}

/// Since when calls should have been seen. `None` if Continuum is not in use in this profile.
fn guarded_since(core: &Core, since: Time) -> Result<Option<Time>> {
    let path = core.profile.config_path();
    let document = yaml::parse_loosely(&files::read_text(&path, yaml::SIZE_LIMIT)?.unwrap_or_default())?;
    let is_set_up = document["hooks"]["pre_tool_call"].to_string().contains("continuum");
    let set_up_at =
        std::fs::metadata(&path).and_then(|metadata| metadata.modified()).ok().filter(|_| is_set_up).map(Time::from);
    let Some(store) = core.existing_store()? else { return Ok(set_up_at) };
    let edge = |order: &str| {
        let sql = format!("SELECT at FROM events WHERE +session <> '' ORDER BY seq {order} LIMIT 1");
        store.first(&sql, [], |row| row.get::<_, Time>("at"))
    };
    let is_in_use = is_set_up || edge("DESC")?.is_some_and(|last| last >= since);
    Ok(edge("ASC")?.into_iter().chain(set_up_at).min().filter(|_| is_in_use))
}

fn reaches_hooks(call: &ToolCall, result: &ToolResult) -> bool {
    let opening = guards::base::text::shorten(&result.text, 200);
    let is_hermes_own =
        !opening.starts_with("{\"output\"") && NEVER_DISPATCHED.iter().any(|phrase| opening.contains(phrase));
    result.status != Status::Blocked && !is_hermes_own && !matches!(call.action, Action::Look | Action::Batch(_))
}

/// The ids and fingerprints of the calls that the spine has for a session.
fn seen_in(core: &Core, session: &str, since: Time) -> Result<Vec<String>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    let filter = Filter { since: Some(since - DAY), ..Filter::default() }.in_session(session);
    let events = spine::select(store, &filter, u32::MAX)?;
    let keys = events.iter().flat_map(|event| ["call_id", "fingerprint"].map(|key| event.details[key].as_str()));
    Ok(keys.flatten().filter(|key| !key.is_empty()).map(str::to_owned).collect())
}

pub fn of(core: &Core, since: Time) -> Result<Coverage> {
    let mut coverage = Coverage::default();
    let start = if core.profile.history_path().is_file() { guarded_since(core, since)? } else { None };
    let Some(start) = start else { return Ok(coverage) };
    let since = since.max(start).max(core.now - core.settings.episode_retention_days * DAY);
    let database = Database::open(&core.profile)?;
    let headings = database.headings(since)?;
    let parents: BTreeMap<String, String> =
        headings.iter().filter_map(|heading| Some((heading.id.clone(), heading.parent.clone()?))).collect();
    let mut latest = Time::default();
    for heading in headings {
        let session = database.session(heading)?;
        // A subagent's calls are recorded under its parent.
        let family = std::iter::successors(Some(&session.heading.id), |id| parents.get(*id)).take(16);
        let seen: HashSet<String> =
            family.map(|id| seen_in(core, id, since)).collect::<Result<Vec<_>>>()?.concat().into_iter().collect();
        let mut unseen = 0;
        for (at, call, result) in session.calls() {
            if at >= since && result.is_some_and(|result| reaches_hooks(call, result)) {
                let is_seen = seen.contains(&excerpt(&call.id, 600)) || seen.contains(&call.fingerprint()[..16]);
                unseen += usize::from(!is_seen);
                if at >= latest {
                    (latest, coverage.is_ongoing) = (at, !is_seen);
                }
            }
        }
        coverage.gaps.extend((unseen > 0).then_some((session.heading.id, unseen)));
    }
    Ok(coverage)
}
