//! `status` and `overview`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::count;
use guards::cli::output::{STRONG, paint};
use guards::cli::{Invocation, Table};
use guards::journal::Journal;
use guards::journal::requests::Request;
use serde::Serialize;

use super::timeline;
use crate::core::Core;
use crate::spine::{self, Event, EventType, Filter};
use crate::status::{Part, QUICK_COUNT, Status};

const SHOWN: u32 = 5;

#[derive(Serialize)]
struct Overview {
    #[serde(flatten)]
    status: Status,
    recent_events: Vec<Event>,
    recent_stops: Vec<Event>,
    waiting: Vec<Request>,
}

fn render(status: &Status) -> String {
    let row = |part: &Part| {
        let off = if part.enabled { "" } else { "(off) " };
        [part.system.to_string(), part.role.to_owned(), format!("{off}{}", part.describe())]
    };
    let heading = format!("Continuum {} is {} in the profile {}", status.version, status.stance(), status.profile);
    let table = Table::of(["system", "role", "counts"], status.systems.iter().map(row));
    format!("{} ({})\n\n{table}", paint(STRONG, &heading), status.installation)
}

pub fn status(core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let status = Status::of(core, u32::MAX)?;
    invocation.show(&status, || render(&status))
}

pub fn overview(core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let overview = Overview {
        status: Status::of(core, QUICK_COUNT)?,
        recent_events: spine::select(core.store()?, &Filter::default(), SHOWN)?,
        recent_stops: spine::select(core.store()?, &Filter::of(EventType::STOPS), SHOWN)?,
        waiting: Journal::open_existing(&core.profile.journal_path())?
            .map_or(Ok(Vec::new()), |journal| guards::hook::queue::waiting(&journal, &core.profile))?,
    };
    invocation.show(&overview, || {
        let mut parts = vec![render(&overview.status)];
        for (heading, events) in [("Latest stops", &overview.recent_stops), ("Latest events", &overview.recent_events)]
        {
            parts.extend(
                (!events.is_empty())
                    .then(|| format!("{}\n{}", paint(STRONG, heading), timeline::table(events, core.now))),
            );
        }
        if overview.recent_events.is_empty() {
            parts.push(format!("Nothing has been recorded yet. `{}` checks the setup.", invocation.spell("doctor")));
        }
        if !overview.waiting.is_empty() {
            parts.push(format!(
                "Waiting for you: {}. See `{}`.",
                count(overview.waiting.len(), "request"),
                invocation.spell("requests")
            ));
        }
        parts.join("\n\n")
    })
}
