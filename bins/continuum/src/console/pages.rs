//! What each view lists.

use std::collections::BTreeSet;

use anyhow::Result;
use guards::base::clock::{HOUR, Time};
use guards::base::text::count;
use guards::cli::output::show_path;
use guards::journal::Journal;
use guards::journal::requests::Request;
use ratatui::style::Color;
use serde_json::Value;

use crate::continuity::memory::{self, Status as FactStatus};
use crate::continuity::{checkpoint, resume};
use crate::core::Core;
use crate::playbooks;
use crate::spine::{self, Event, EventType, Filter, System};
use crate::status::Status;
use crate::{lease, loops};

/// The most rows of one kind. A search reaches further back.
const LISTED: u32 = 200;
/// The chart has a bar for each of this many hours, and counts no further than `BAR_LIMIT` in one.
pub const HOURS: u32 = 24;
pub const BAR_LIMIT: u32 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Overview,
    Systems,
    Forge,
    Timeline,
    Memory,
    Security,
    Requests,
}

/// What a row stands for, which decides its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Event,
    System,
    Circuit,
    Session,
    Playbook,
    Lease,
    Fact,
    Checkpoint,
    Brief,
    Request,
}

pub struct Row {
    pub kind: Kind,
    pub id: String,
    pub cells: [String; 3],
    pub colour: Color,
    pub detail: Vec<String>,
}

impl View {
    pub const ALL: [Self; 7] =
        [Self::Overview, Self::Systems, Self::Forge, Self::Timeline, Self::Memory, Self::Security, Self::Requests];

    /// Its name, and that name for a narrow tab.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Overview => ("Overview", "Overview"),
            Self::Systems => ("Nine Systems", "Systems"),
            Self::Forge => ("Forge", "Forge"),
            Self::Timeline => ("Timeline", "Timeline"),
            Self::Memory => ("Memory", "Memory"),
            Self::Security => ("Security & Checkpoints", "Security"),
            Self::Requests => ("Requests", "Requests"),
        }
    }

    /// What `f` goes through, after "all".
    pub fn filters(self) -> Vec<&'static str> {
        match self {
            Self::Forge => vec!["playbooks", "leases", "sessions"],
            Self::Timeline => System::ALL.iter().map(|system| system.as_str()).collect(),
            Self::Memory => vec!["candidate", "confirmed", "rejected", "superseded"],
            Self::Security => vec!["decisions", "checkpoints"],
            Self::Overview | Self::Systems | Self::Requests => Vec::new(),
        }
    }

    pub fn rows(self, core: &Core, status: &Status, filter: Option<&str>, search: &str) -> Result<Vec<Row>> {
        let shows = |part: &str| filter.is_none_or(|chosen| chosen == part);
        let events = |types: Vec<EventType>| -> Result<Vec<Row>> {
            let filter =
                Filter { types, search: Some(search.to_owned()).filter(|text| !text.is_empty()), ..Filter::default() };
            Ok(spine::select(core.store()?, &filter, LISTED)?.iter().map(|event| event_row(event, core.now)).collect())
        };
        let mut rows = match self {
            Self::Overview => events(Vec::new())?,
            Self::Timeline => events(filter.and_then(System::parse).map(types_of).unwrap_or_default())?,
            Self::Systems => systems(core, status)?,
            Self::Forge => forge(core, shows)?,
            Self::Memory => facts(core, filter.and_then(FactStatus::parse), search)?,
            Self::Requests => waiting(core)?.iter().map(|request| request_row(request, core.now)).collect(),
            Self::Security => {
                let mut rows = if shows("checkpoints") { checkpoints(core)? } else { Vec::new() };
                if shows("decisions") {
                    let others = [EventType::Allowed, EventType::LabRan];
                    rows.extend(events(EventType::STOPS.into_iter().chain(others).collect())?);
                }
                rows
            }
        };
        let wanted = search.to_lowercase();
        rows.retain(|row| row.cells.iter().chain(&row.detail).any(|text| text.to_lowercase().contains(&wanted)));
        Ok(rows)
    }
}

fn types_of(system: System) -> Vec<EventType> {
    EventType::ALL.iter().copied().filter(|kind| kind.system() == system).collect()
}

/// The colour of a state or an event type, by the word in it that tells.
fn colour_of(state: &str) -> Color {
    let has = |words: &[&str]| words.iter().any(|word| state.contains(word));
    match () {
        () if has(&["blocked", "violated", "open", "revoked", "expired"]) || state == "quarantined" => Color::Red,
        () if has(&["requested", "security_observed", "candidate", "pending", "counting"]) => Color::Yellow,
        () if has(&["active", "confirmed", "forged"]) => Color::Green,
        () => Color::Reset,
    }
}

fn row(kind: Kind, id: &str, cells: [String; 3], detail: Vec<String>) -> Row {
    Row { kind, id: id.to_owned(), colour: colour_of(&cells[1]), cells, detail }
}

fn event_row(event: &Event, now: Time) -> Row {
    let mut detail = vec![event.summary.clone(), format!("{} · {} · {}", event.kind, event.at, event.session)];
    let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut fields: Vec<_> = event.details.as_object().into_iter().flatten().collect();
    fields.sort_by_key(|(name, _)| *name != "reasons");
    for (name, value) in fields {
        let values = value.as_array().map_or_else(|| vec![spelled(value)], |items| items.iter().map(spelled).collect());
        detail.push(format!("{name}: {}", values.join(" ")));
    }
    row(Kind::Event, &event.id, [event.at.relative(now), event.kind.clone(), event.summary.clone()], detail)
}

fn systems(core: &Core, status: &Status) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for part in &status.systems {
        // Continuum's own events are every call, which the Timeline is for.
        let types = types_of(part.system).into_iter().filter(|kind| *kind != EventType::CallRan);
        let latest = spine::select(core.store()?, &Filter::of(types), 5)?;
        let mut detail = vec![format!("{}: {}", part.role, part.describe())];
        detail.extend(
            latest.iter().map(|event| format!("{} · {} · {}", event.at.relative(core.now), event.kind, event.summary)),
        );
        let role = if part.enabled { part.role.to_owned() } else { format!("{} (off)", part.role) };
        rows.push(row(Kind::System, part.system.as_str(), [part.system.to_string(), role, part.describe()], detail));
    }
    for circuit in loops::list(core, LISTED)? {
        let failures = format!("{} in the session {}", count(circuit.failures as usize, "failure"), circuit.session);
        let cells = ["circuit".to_owned(), circuit.state.to_string(), circuit.what.clone()];
        rows.push(row(Kind::Circuit, &circuit.id, cells, vec![circuit.what, circuit.error, failures]));
    }
    Ok(rows)
}

fn forge(core: &Core, shows: impl Fn(&str) -> bool) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for playbook in playbooks::list(core)?.iter().filter(|_| shows("playbooks")) {
        let what = format!("{} {}", playbook.id, playbook.skill.as_deref().unwrap_or_default());
        rows.push(row(
            Kind::Playbook,
            &playbook.id,
            ["playbook".to_owned(), playbook.state().to_string(), what],
            playbook.describe(),
        ));
    }
    for lease in lease::list(core)?.iter().filter(|_| shows("leases")) {
        let what =
            format!("{} {}", lease.playbook, lease.job.as_ref().map(|job| format!("job {job}")).unwrap_or_default());
        let terms = lease.describe(core.now).into_iter().map(|(name, value)| format!("{name}: {value}"));
        let detail = [lease.id.clone()].into_iter().chain(terms).collect();
        rows.push(row(Kind::Lease, &lease.id, ["lease".to_owned(), lease.state.to_string(), what], detail));
    }
    let calls = spine::select(core.store()?, &Filter::of([EventType::CallRan]), 10 * LISTED)?;
    let mut seen = BTreeSet::new();
    for last in calls.iter().filter(|call| shows("sessions") && seen.insert(&call.session)) {
        let own = calls.iter().filter(|call| call.session == last.session).map(|call| call.summary.clone());
        let detail = ["Its latest calls:".to_owned()].into_iter().chain(own.take(50)).collect();
        rows.push(row(
            Kind::Session,
            &last.session,
            ["session".to_owned(), last.at.relative(core.now), last.session.clone()],
            detail,
        ));
    }
    Ok(rows)
}

fn facts(core: &Core, status: Option<FactStatus>, search: &str) -> Result<Vec<Row>> {
    let mut facts = memory::list(core, status, if search.is_empty() { LISTED } else { 100 * LISTED })?;
    facts.sort_by_key(|fact| fact.status != FactStatus::Candidate);
    let of = |fact: memory::Fact| {
        let mut detail = vec![
            fact.value.clone(),
            format!("{} · {} · version {} · from {}", fact.id, fact.kind, fact.version, fact.source),
        ];
        detail.extend(fact.contradicts.map(|other| format!("It contradicts {other}.")));
        detail.extend(fact.superseded_by.map(|other| format!("It was superseded by {other}.")));
        detail.extend(fact.reverify.then(|| "Its evidence went stale, so check it again.".to_owned()));
        row(Kind::Fact, &fact.id, [fact.changed_at.relative(core.now), fact.status.to_string(), fact.value], detail)
    };
    Ok(facts.into_iter().map(of).collect())
}

fn checkpoints(core: &Core) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    if let Some(brief) = resume::latest(core)? {
        let cells = [brief.at.relative(core.now), format!("resume brief, {}", brief.status), brief.id.clone()];
        rows.push(row(Kind::Brief, &brief.id, cells, brief.text.lines().map(str::to_owned).collect()));
    }
    for entry in checkpoint::list(core)? {
        let cells = [entry.at.relative(core.now), format!("checkpoint {}", entry.direction), show_path(&entry.path)];
        let detail =
            vec![show_path(&entry.path), format!("{} · {}", entry.id, count(entry.records as usize, "record"))];
        rows.push(row(Kind::Checkpoint, &entry.path.to_string_lossy(), cells, detail));
    }
    Ok(rows)
}

pub fn waiting(core: &Core) -> Result<Vec<Request>> {
    Journal::open_existing(&core.profile.journal_path())?
        .map_or(Ok(Vec::new()), |journal| guards::hook::queue::waiting(&journal, &core.profile))
}

fn request_row(request: &Request, now: Time) -> Row {
    let what = format!("{}: {}", request.tool, request.what);
    let job = request.job.as_ref().map(|job| format!(", cron job {job}")).unwrap_or_default();
    let place = format!("In {}, profile {}{job}", show_path(&request.directory), request.profile);
    let rule = request.grounds.first().map_or("", |ground| &ground.rule);
    let detail = [what.clone()].into_iter().chain(request.reasons.iter().cloned()).chain([place]).collect();
    let cells = [request.at.relative(now), format!("{} {rule}", request.id), what];
    Row { colour: Color::Yellow, ..row(Kind::Request, &request.id.to_string(), cells, detail) }
}

/// The calls that ran and those that were stopped, hour by hour up to now.
pub fn activity(core: &Core) -> Result<[Vec<u64>; 2]> {
    let series = |types: &[EventType]| -> Result<Vec<u64>> {
        let bar = |back: u32| {
            let until = (back > 0).then(|| core.now - back * HOUR);
            let filter =
                Filter { since: Some(core.now - (back + 1) * HOUR), until, ..Filter::of(types.iter().copied()) };
            Ok(spine::count(core.store()?, &filter, BAR_LIMIT)?.into())
        };
        (0..HOURS).rev().map(bar).collect()
    };
    Ok([series(&[EventType::CallRan])?, series(&EventType::STOPS)?])
}
