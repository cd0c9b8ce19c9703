//! What each view lists.

use std::collections::BTreeSet;

use anyhow::Result;
use guards::base::clock::HOUR;
use guards::base::text::count;
use guards::cli::output::show_path;
use ratatui::style::Color;

use super::names::{self, Names};
use super::{asks, changes, events};
use crate::continuity::memory::{self, Status as FactStatus};
use crate::continuity::{checkpoint, resume};
use crate::core::Core;
use crate::playbooks;
use crate::spine::{self, EventType, Filter, System};
use crate::status::Status;
use crate::{lease, loops};

/// The most rows of one kind. A search reaches further back.
pub const LISTED: u32 = 200;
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
    Changes,
    Grants,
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
    Change,
    Grant,
}

pub struct Row {
    pub kind: Kind,
    pub id: String,
    /// When, in which state, and what.
    pub cells: [String; 3],
    /// The session, job or card that it belongs to.
    pub whose: String,
    pub colour: Color,
    pub detail: Vec<String>,
}

impl Row {
    pub fn new(kind: Kind, id: &str, cells: [String; 3], detail: Vec<String>) -> Self {
        Self { kind, id: id.to_owned(), colour: colour_of(&cells[1]), cells, whose: String::new(), detail }
    }

    pub fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub fn of(self, name: &str) -> Self {
        Self { whose: names::brief(name).to_owned(), ..self }
    }
}

impl View {
    pub const ALL: [Self; 9] = [
        Self::Overview,
        Self::Systems,
        Self::Forge,
        Self::Timeline,
        Self::Memory,
        Self::Security,
        Self::Requests,
        Self::Changes,
        Self::Grants,
    ];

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
            Self::Changes => ("Changes", "Changes"),
            Self::Grants => ("Grants", "Grants"),
        }
    }

    /// What `f` goes through, after "all".
    pub fn filters(self) -> Vec<&'static str> {
        match self {
            Self::Forge => vec!["playbooks", "leases", "sessions"],
            Self::Timeline => System::ALL.iter().map(|system| system.as_str()).collect(),
            Self::Memory => vec!["candidate", "confirmed", "rejected", "superseded"],
            Self::Security => vec!["decisions", "checkpoints"],
            Self::Overview | Self::Systems | Self::Requests | Self::Changes | Self::Grants => Vec::new(),
        }
    }

    pub fn rows(
        self,
        core: &Core,
        names: &Names,
        status: &Status,
        filter: Option<&str>,
        search: &str,
    ) -> Result<Vec<Row>> {
        let shows = |part: &str| filter.is_none_or(|chosen| chosen == part);
        let events = |types| events::rows(core, names, types, search);
        let mut rows = match self {
            Self::Overview => events(Vec::new())?,
            Self::Timeline => events(filter.and_then(System::parse).map(types_of).unwrap_or_default())?,
            Self::Systems => systems(core, names, status)?,
            Self::Forge => forge(core, names, shows)?,
            Self::Memory => facts(core, filter.and_then(FactStatus::parse), search)?,
            Self::Requests => asks::request_rows(core, names)?,
            Self::Changes => changes::rows(core, names)?,
            Self::Grants => asks::grant_rows(core)?,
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

fn colour_of(state: &str) -> Color {
    match state {
        "open" | "revoked" | "expired" | "quarantined" => Color::Red,
        "candidate" | "pending" | "counting" | "off" => Color::Yellow,
        "active" | "confirmed" | "forged" => Color::Green,
        _ => Color::Reset,
    }
}

fn systems(core: &Core, names: &Names, status: &Status) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for part in &status.systems {
        // Continuum's own events are every call, which the Timeline is for.
        let types = types_of(part.system).into_iter().filter(|kind| *kind != EventType::CallRan);
        let mut detail = vec![format!("{} ({}): {}", part.role, part.system, part.describe())];
        detail.extend(events::latest(core, names, types.collect(), 5)?.iter().map(|row| row.cells.join(" · ")));
        let cells = [part.role.to_owned(), if part.enabled { "on" } else { "off" }.to_owned(), part.describe()];
        rows.push(Row::new(Kind::System, part.system.as_str(), cells, detail));
    }
    for circuit in loops::list(core, LISTED)? {
        let session = names.session(core, &circuit.session);
        let failures = format!("{} in {session}", count(circuit.failures as usize, "failure"));
        let cells = ["a loop".to_owned(), circuit.state.to_string(), names::call(&circuit.what)];
        rows.push(Row::new(Kind::Circuit, &circuit.id, cells, vec![circuit.what, circuit.error, failures]));
    }
    Ok(rows)
}

fn forge(core: &Core, names: &Names, shows: impl Fn(&str) -> bool) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for playbook in playbooks::list(core)?.iter().filter(|_| shows("playbooks")) {
        let cells = ["playbook".to_owned(), playbook.state().to_string(), names.playbook(core, playbook)];
        rows.push(Row::new(Kind::Playbook, &playbook.id, cells, playbook.describe()));
    }
    for lease in lease::list(core)?.iter().filter(|_| shows("leases")) {
        let terms = lease.describe(core.now).into_iter().map(|(name, value)| format!("{name}: {value}"));
        let detail = terms.chain([format!("{} for {}", lease.id, lease.playbook)]).collect();
        let cells = ["lease".to_owned(), lease.state.to_string(), names.lease(core, lease)];
        rows.push(Row::new(Kind::Lease, &lease.id, cells, detail));
    }
    let calls = spine::select(core.store()?, &Filter::of([EventType::CallRan]), 10 * LISTED)?;
    let mut seen = BTreeSet::new();
    for last in calls.iter().filter(|call| shows("sessions") && seen.insert(&call.session)) {
        let own = calls.iter().filter(|call| call.session == last.session).map(|call| names::call(&call.summary));
        let detail = [format!("The latest calls of {}:", last.session)].into_iter().chain(own.take(50)).collect();
        rows.push(Row::new(
            Kind::Session,
            &last.session,
            ["session".to_owned(), last.at.relative(core.now), names.session(core, &last.session)],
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
        Row::new(
            Kind::Fact,
            &fact.id,
            [fact.changed_at.relative(core.now), fact.status.to_string(), fact.value],
            detail,
        )
    };
    Ok(facts.into_iter().map(of).collect())
}

fn checkpoints(core: &Core) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    if let Some(brief) = resume::latest(core)? {
        let cells = [
            brief.at.relative(core.now),
            brief.status.to_string(),
            "the brief for resuming work after an import".to_owned(),
        ];
        rows.push(Row::new(Kind::Brief, &brief.id, cells, brief.text.lines().map(str::to_owned).collect()));
    }
    for entry in checkpoint::list(core)? {
        let cells = [entry.at.relative(core.now), format!("checkpoint {}", entry.direction), show_path(&entry.path)];
        let detail =
            vec![show_path(&entry.path), format!("{} · {}", entry.id, count(entry.records as usize, "record"))];
        rows.push(Row::new(Kind::Checkpoint, &entry.path.to_string_lossy(), cells, detail));
    }
    Ok(rows)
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
