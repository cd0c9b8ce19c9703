//! The scripts of Hermes' cron jobs and webhooks, which run with no hook to see them.

use std::path::Path;

use serde_json::Value;

use crate::model::action::Job;

/// The keys under which a job names a script, in `cron/jobs.json` or in the arguments of the cron tool.
const SCRIPT_KEYS: [&str; 3] = ["script", "monitor", "monitor_script"];

/// A stored job, or what a call of the cron tool says of one.
pub fn from_fields(fields: &Value) -> Job {
    let text = |key: &str| fields[key].as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    Job {
        id: text("id").or_else(|| text("job_id")).unwrap_or_default(),
        name: text("name").unwrap_or_default(),
        scripts: SCRIPT_KEYS.into_iter().filter_map(text).filter(|script| !is_address(script)).collect(),
        workdir: text("workdir"),
        is_paused: fields["enabled"] == false,
        is_once: fields["repeat"] == 1 || text("schedule").is_some_and(|schedule| is_once(&schedule)),
        recipients: recipients(&text("deliver").unwrap_or_default()),
    }
}

/// A delay such as `30m` or `in 2h`, or a date, runs once. `every 2h` and cron's five fields go on.
fn is_once(schedule: &str) -> bool {
    let time = schedule.trim_start_matches("in ");
    time.starts_with(|first: char| first.is_ascii_digit()) && time.split_whitespace().count() < 5
}

/// Whether a schedule is just `30m` or `2 hours`. Hermes 0.19 runs that once, and 0.22 again and again.
pub fn is_bare_delay(schedule: &str) -> bool {
    let unit = schedule.trim().trim_start_matches(|it: char| it.is_ascii_digit());
    let is_unit = unit.trim().chars().all(char::is_alphabetic) && !unit.is_empty();
    is_unit && unit.len() < schedule.trim().len()
}

/// A platform without a chat means the owner's home channel there.
fn recipients(deliver: &str) -> Vec<(String, String)> {
    let chats = deliver.split(',').filter_map(|target| target.trim().split_once(':'));
    chats.map(|(platform, chat)| (platform.to_owned(), chat.to_owned())).collect()
}

/// The id of the job that the cron tool's result reports as made.
pub fn id_in(result: &str) -> Option<String> {
    Some(serde_json::from_str::<Value>(result).ok()?["job_id"].as_str()?.to_owned())
}

/// A monitor may be a page to fetch.
fn is_address(monitor: &str) -> bool {
    monitor.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}

/// The jobs in the text of one of those files: a list of them, or a mapping from their names.
pub fn parse(text: &str) -> Vec<Job> {
    let document: Value = serde_json::from_str(text).unwrap_or_default();
    match document.get("jobs").unwrap_or(&document) {
        Value::Array(jobs) => jobs.iter().map(from_fields).collect(),
        Value::Object(named) => named.iter().map(|(id, job)| Job { id: id.clone(), ..from_fields(job) }).collect(),
        _ => Vec::new(),
    }
}

/// Hermes goes by a script's ending, and not by its `#!` line.
pub fn interpreter(script: &Path) -> &'static str {
    let ending = script.extension().unwrap_or_default();
    if ending.eq_ignore_ascii_case("sh") || ending.eq_ignore_ascii_case("bash") { "bash" } else { "python3" }
}
