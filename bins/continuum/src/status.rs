//! The figures that `status`, `overview`, the model's tool and the Console show.

use anyhow::Result;
use guards::base::clock::Time;
use guards::hook::pause;
use guards::model::GuardName;
use guards::setup::doctor;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::continuity::reality;
use crate::core::{Core, SCHEMA};
use crate::loops;
use crate::policy::{self, Mode};
use crate::settings::Settings;
use crate::spine::{self, EventType, Filter, System, installation};

/// A count, or a word such as the latest reality level.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    pub system: System,
    /// A JSON key, such as `candidate_facts`. No two figures share one.
    pub name: &'static str,
    pub value: Value,
}

impl Figure {
    pub fn new(system: System, name: &'static str, value: impl Serialize) -> Self {
        Self { system, name, value: json!(value) }
    }

    /// The number of rows in `source`: a table, with a fixed condition if need be.
    pub fn rows(system: System, name: &'static str, connection: &Connection, source: &str) -> Result<Self> {
        let rows: i64 = connection.query_row(&format!("SELECT count(*) FROM {source}"), [], |row| row.get(0))?;
        Ok(Self::new(system, name, rows))
    }
}

/// Events are counted up to this many where an answer must come at once.
pub const QUICK_COUNT: u32 = 100_000;

#[derive(Serialize)]
pub struct Status {
    pub version: &'static str,
    pub profile: String,
    pub installation: String,
    pub schema: usize,
    pub mode: Mode,
    pub paused_until: Option<Time>,
    /// The profile's runtime calls no hook, so nothing is stopped in any mode.
    pub hookless: bool,
    pub systems: Vec<Part>,
}

/// One of the nine systems.
#[derive(Serialize)]
pub struct Part {
    pub system: System,
    pub role: &'static str,
    pub enabled: bool,
    pub figures: Map<String, Value>,
}

impl Part {
    /// "playbooks 1, active leases 3".
    pub fn describe(&self) -> String {
        let figure = |(name, value): (&String, &Value)| {
            let value = if value.is_null() { "none".to_owned() } else { value.to_string() };
            format!("{} {}", name.replace('_', " "), value.trim_matches('"'))
        };
        self.figures.iter().map(figure).collect::<Vec<_>>().join(", ")
    }
}

fn role_and_switch(system: System, settings: &Settings) -> (&'static str, bool) {
    match system {
        System::Continuum => ("events and checkpoints", true),
        System::Oneiros => ("reviewed memory", settings.enable_memory_capture),
        System::Tripwire => ("security policy", settings.enable_tripwire),
        System::Kairos => ("the environment", settings.enable_kairos),
        System::Aletheia => ("evidence", settings.enable_aletheia),
        System::Telos => ("goals", settings.enable_telos),
        System::Moirai => ("previews", settings.enable_moirai),
        System::Metis => ("loops", settings.enable_metis),
        System::Hephaestus => ("skills and leases", settings.enable_hephaestus),
    }
}

fn continuity_figures(connection: &Connection) -> Result<Vec<Figure>> {
    const COUNTS: &[(System, &str, &str)] = &[
        (System::Continuum, "checkpoints", "local_checkpoints"),
        (System::Continuum, "pending_briefs", "local_briefs WHERE status = 'pending'"),
        (System::Oneiros, "confirmed_facts", "facts WHERE status = 'confirmed'"),
        (System::Oneiros, "candidate_facts", "facts WHERE status = 'candidate'"),
        (System::Oneiros, "undreamed_episodes", "episodes WHERE NOT dreamed"),
        (System::Kairos, "snapshots", "snapshots"),
        (System::Aletheia, "current_receipts", "receipts WHERE status = 'current'"),
        (System::Aletheia, "stale_receipts", "receipts WHERE status = 'stale'"),
        (System::Aletheia, "protected_paths", "protections WHERE active"),
        (System::Telos, "active_charters", "charters WHERE status = 'active'"),
    ];
    let counts = COUNTS.iter().map(|(system, name, source)| Figure::rows(*system, name, connection, source));
    let mut figures = counts.collect::<Result<Vec<_>>>()?;
    figures.push(Figure::new(System::Kairos, "reality", reality::latest_level(connection)?));
    Ok(figures)
}

impl Status {
    /// Events are counted up to `limit`.
    pub fn of(core: &Core, limit: u32) -> Result<Self> {
        let store = core.store()?;
        let events = |system, name, types: &[EventType]| -> Result<Figure> {
            let count = spine::count(store, &Filter::of(types.iter().copied()), limit)?;
            Ok(if count == limit {
                Figure::new(system, name, format!("{limit}+"))
            } else {
                Figure::new(system, name, count)
            })
        };
        let now = core.now.0;
        let mut figures = vec![
            events(System::Continuum, "events", &[])?,
            events(System::Tripwire, "blocked", &[EventType::Blocked])?,
            events(System::Tripwire, "asked", &[EventType::Asked])?,
            events(System::Tripwire, "outside_sources", &[EventType::SourceObserved])?,
            events(System::Moirai, "previews", &[EventType::Previewed])?,
            Figure::rows(
                System::Metis,
                "open_circuits",
                store,
                &format!("{} WHERE closed IS NULL AND open_until > {now}", loops::all_circuits()),
            )?,
            events(System::Metis, "loops_cut", &[EventType::CircuitOpened])?,
            Figure::rows(System::Hephaestus, "playbooks", store, "playbooks")?,
            Figure::rows(System::Hephaestus, "forged", store, "playbooks WHERE skill IS NOT NULL")?,
            Figure::rows(
                System::Hephaestus,
                "active_leases",
                store,
                &format!("leases WHERE revoked IS NULL AND expires_at > {now}"),
            )?,
        ];
        figures.extend(continuity_figures(store)?);
        let part = |system: &System| {
            let (role, enabled) = role_and_switch(*system, &core.settings);
            let own = figures.iter().filter(|figure| figure.system == *system);
            Part {
                system: *system,
                role,
                enabled,
                figures: own.map(|figure| (figure.name.to_owned(), figure.value.clone())).collect(),
            }
        };
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            profile: core.profile.name().to_owned(),
            installation: installation::id(store)?,
            schema: SCHEMA.migrations.len(),
            mode: policy::mode(core)?,
            paused_until: pause::until(&core.profile, GuardName::Continuum, core.now),
            hookless: doctor::hookless_runtime(&core.profile).is_some(),
            systems: System::ALL.iter().map(part).collect(),
        })
    }

    /// Whether it stops anything, in a few words.
    pub fn stance(&self) -> String {
        match (self.paused_until, self.mode) {
            _ if self.hookless => "not in force".to_owned(),
            (Some(until), _) => format!("paused until {until}"),
            (None, Mode::Observe) => "only observing".to_owned(),
            (None, Mode::Enforce) => "enforcing".to_owned(),
        }
    }
}
