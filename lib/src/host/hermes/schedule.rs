//! Hermes' list of cron jobs, and the few changes that the owner has us make to it.

use std::fs::File;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::Profile;
use crate::base::clock::Time;
use crate::base::files;
use crate::base::problem::problem;

const SIZE_LIMIT: u64 = 16 << 20;

/// A profile's jobs as Hermes stores them, with the fields that we do not know.
pub struct Schedule {
    document: Value,
}

impl Schedule {
    /// `None` if the profile has never had a job.
    pub fn load(profile: &Profile) -> Result<Option<Self>> {
        let path = profile.cron_jobs_path();
        let Some(text) = files::read_text(&path, SIZE_LIMIT)? else { return Ok(None) };
        let document = match serde_json::from_str(&text) {
            Ok(Value::Array(jobs)) => json!({ "jobs": jobs }),
            Ok(document @ Value::Object(_)) if document["jobs"].is_array() => document,
            _ => {
                let hint = "Run `hermes cron list`, which mends or explains it, and try again.";
                return Err(problem(format!("{} is not a list of jobs", path.display()), hint));
            }
        };
        Ok(Some(Self { document }))
    }

    pub fn job(&self, id: &str) -> Option<&Value> {
        self.document["jobs"].as_array()?.iter().find(|job| job["id"] == id)
    }

    /// Changes the jobs under the lock that Hermes takes.
    pub(crate) fn edit<T>(profile: &Profile, change: impl FnOnce(&mut Vec<Value>) -> T) -> Result<T> {
        let path = profile.cron_jobs_path();
        let lock_path = path.with_file_name(".jobs.lock");
        files::create_private_dir(path.parent().unwrap_or(profile.home()))?;
        let lock = File::options().append(true).create(true).open(&lock_path);
        let lock = lock.with_context(|| format!("cannot open {}", lock_path.display()))?;
        lock.lock()?;
        let before = Self::load(profile)?.map_or_else(|| json!({ "jobs": [] }), |schedule| schedule.document);
        let (mut after, mut jobs) = (before.clone(), before["jobs"].as_array().cloned().unwrap_or_default());
        let outcome = change(&mut jobs);
        after["jobs"] = Value::Array(jobs);
        if after != before {
            files::write_atomic(&path, format!("{after:#}"))?;
        }
        Ok(outcome)
    }
}

/// A time as Hermes writes it.
pub(super) fn stamp(time: Time) -> String {
    time.to_string().replace('Z', "+00:00")
}

pub fn is_enabled(job: &Value) -> bool {
    job["enabled"] != false
}

/// Has a job run at the scheduler's next tick. False if it is gone, paused or over.
pub fn run_again(profile: &Profile, id: &str, now: Time) -> Result<bool> {
    if Schedule::load(profile)?.is_none() {
        return Ok(false);
    }
    Schedule::edit(profile, |jobs| {
        let Some(job) = jobs.iter_mut().find(|job| job["id"] == id && is_enabled(job)) else { return false };
        // Without the second, Hermes 0.22 takes a time that its schedule does not have for a mistake.
        (job["next_run_at"], job["manual_run_at"]) = (json!(stamp(now)), json!(stamp(now)));
        true
    })
}
