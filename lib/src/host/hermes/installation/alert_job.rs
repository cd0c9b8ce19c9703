//! The cron job that carries alerts to the owner. It needs no model, and its script speaks up even without our binary.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::base::clock::{MINUTE, Time};
use crate::host::hermes::Profile;
use crate::host::hermes::schedule::{self, Schedule};

const ID: &str = "guards-alerts";
const NAME: &str = "Hermes Guards";
const SCRIPT: &str = "hermes-guards-alerts.sh";
const EVERY_MINUTES: u32 = 2;

/// Hermes' word for the home channel of every platform that has one.
pub const EVERY_HOME_CHANNEL: &str = "all";

/// The job as Hermes last left it.
pub struct AlertJob {
    pub is_enabled: bool,
    pub destination: String,
    /// Why the last message did not arrive.
    pub delivery_error: Option<String>,
    due_at: Option<Time>,
}

impl AlertJob {
    pub fn of(profile: &Profile) -> Option<Self> {
        let schedule = Schedule::load(profile).ok()??;
        let job = schedule.job(ID)?;
        Some(Self {
            is_enabled: schedule::is_enabled(job),
            destination: job["deliver"].as_str().unwrap_or_default().to_owned(),
            delivery_error: job["last_delivery_error"].as_str().map(str::to_owned),
            due_at: serde_json::from_value(job["next_run_at"].clone()).ok(),
        })
    }

    /// Whether the last message failed for want of a home channel, so that nobody got it.
    pub fn had_nowhere_to_deliver(&self) -> bool {
        self.delivery_error.as_ref().is_some_and(|error| error.starts_with("no delivery target"))
    }

    /// Whether nothing is running Hermes' jobs.
    pub fn is_overdue(&self, now: Time) -> bool {
        self.due_at.is_some_and(|due| now.since(due) > 10 * MINUTE)
    }
}

/// Whether this is what Hermes' commands and tools would find the job by.
pub fn is_named(name: &str) -> bool {
    name == ID || name.eq_ignore_ascii_case(NAME)
}

pub fn script_path(profile: &Profile) -> PathBuf {
    profile.home().join("scripts").join(SCRIPT)
}

pub(crate) fn script(profile: &Profile, program: &Path) -> Result<String> {
    let quoted = |path: &Path| {
        let word = path.to_str().and_then(|path| shlex::try_quote(path).ok());
        word.map(String::from).with_context(|| format!("{} is not text", path.display()))
    };
    let (program, home) = (quoted(program)?, quoted(profile.home())?);
    let filled = include_str!("alerts.sh").split("@HOME@").map(|part| part.replace("@PROGRAM@", &program));
    Ok(filled.collect::<Vec<_>>().join(&home))
}

/// Makes the job, or points it at a destination and wakes it. With none, it is removed.
pub(crate) fn set(profile: &Profile, destination: Option<&str>, now: Time) -> Result<()> {
    Schedule::edit(profile, |jobs| {
        jobs.retain(|job| job["id"] != ID);
        jobs.extend(destination.map(|destination| record(destination, now)));
    })
}

fn record(destination: &str, now: Time) -> Value {
    let (every, now) = (format!("every {EVERY_MINUTES}m"), schedule::stamp(now));
    json!({
        "id": ID,
        "name": NAME,
        "prompt": "",
        "skills": [],
        "script": SCRIPT,
        "no_agent": true,
        "schedule": {"kind": "interval", "minutes": EVERY_MINUTES, "display": every},
        "schedule_display": every,
        "repeat": {"times": null, "completed": 0},
        "enabled": true,
        "state": "scheduled",
        "created_at": now,
        "next_run_at": now,
        "last_run_at": null,
        "deliver": destination,
        "origin": null,
    })
}
