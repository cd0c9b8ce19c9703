//! Who is behind a turn. Hermes has no field for it, so it is told from ids and opening words.

use std::path::PathBuf;

use super::Profile;
use super::schedule::Schedule;
use crate::model::Turn;
pub use crate::model::{Author, SessionKind};

/// `hermes hooks test` and `hermes hooks doctor` really run the hooks, under this session.
pub const TEST_SESSION: &str = "test-session";

/// How our own message that resumes work begins, so that it is never taken for the owner's.
pub const RESUMING: &str = "[Hermes Guards]";

const OPENINGS: &[(&str, Author)] = &[
    (RESUMING, Author::Hermes),
    ("[IMPORTANT: The user has invoked", Author::Skill),
    ("[IMPORTANT: You are running as a scheduled", Author::Cron),
    ("Review the conversation above", Author::Review),
    ("[ASYNC DELEGATION", Author::Hermes),
    ("[IMPORTANT:", Author::Hermes),
    ("[Continuing toward", Author::Hermes),
    ("[System note:", Author::Hermes),
    ("[SYSTEM:", Author::Hermes),
    ("[System:", Author::Hermes),
    ("[CONTEXT COMPACTION", Author::Hermes),
];

/// The kind of session that a `platform` (or the `source` in Hermes' history) stands for.
pub fn kind_of(platform: &str) -> SessionKind {
    match platform {
        "" | "cli" | "tui" | "desktop" | "local" | "acp" | "oneshot" | "subagent" => SessionKind::Local,
        "cron" => SessionKind::Cron,
        "kanban" => SessionKind::Worker,
        _ if platform.contains("webhook") || platform.starts_with("api") => SessionKind::Service,
        _ => SessionKind::Chat,
    }
}

pub fn author_of(platform: &str, message: &str) -> Author {
    let message = message.trim_start();
    match (platform, kind_of(platform)) {
        ("subagent", _) => Author::Agent,
        (_, SessionKind::Cron) => Author::Cron,
        (_, SessionKind::Service) => Author::Hermes,
        _ if card_in(message).is_some() => Author::Dispatcher,
        _ => OPENINGS.iter().find(|(opening, _)| message.starts_with(opening)).map_or(Author::Person, |found| found.1),
    }
}

pub fn turn(message: String, platform: String, sender: String, is_first: bool) -> Turn {
    let author = author_of(&platform, &message);
    let own_words = if author == Author::Person { without_attachments(&message) } else { "" }.to_owned();
    Turn { message, own_words, author, platform, sender, is_first }
}

/// Hermes puts a channel's backlog, quoted replies and descriptions of media before the message, and files after it.
fn without_attachments(message: &str) -> &str {
    let text = message.split("--- Attached Context ---").next().unwrap_or_default();
    let text = text.rsplit("[New message]\n").next().unwrap_or_default().trim_start();
    match text {
        // Nothing marks where such a document ends.
        _ if text.contains("[The user sent a text document") => "",
        _ if text.starts_with("[Replying to") || text.starts_with("[The user sent") => {
            text.rsplit_once("]\n\n").map_or("", |(_, own)| own)
        }
        _ => text,
    }
}

/// The card that a worker's first message names.
pub fn card_in(message: &str) -> Option<&str> {
    message.trim_start().strip_prefix("work kanban task ")?.split_whitespace().next()
}

/// The skill that a `/skill` command's message loads.
pub fn skill_in(message: &str) -> Option<&str> {
    message.trim_start().strip_prefix("[IMPORTANT: The user has invoked")?.lines().next()?.split('"').nth(1)
}

/// The cron job of a session named `cron_<job>_<date>_<time>`.
pub fn job_of(session_id: &str) -> Option<&str> {
    session_id.strip_prefix("cron_")?.rsplitn(3, '_').nth(2)
}

/// Whether a task id is a subagent's.
pub fn is_subagent_task(task_id: &str) -> bool {
    task_id.starts_with("sa-")
}

/// What the guards need to know of a cron job.
#[derive(Clone, Debug)]
pub struct Job {
    pub name: Option<String>,
    pub prompt: String,
    pub workdir: Option<PathBuf>,
    pub skills: Vec<String>,
}

pub fn job(profile: &Profile, id: &str) -> Option<Job> {
    let schedule = Schedule::load(profile).ok()??;
    let job = schedule.job(id)?;
    Some(Job {
        name: job["name"].as_str().map(str::to_owned),
        prompt: job["prompt"].as_str().unwrap_or_default().to_owned(),
        workdir: job["workdir"].as_str().map(PathBuf::from).filter(|folder| folder.is_absolute()),
        skills: super::config::names(&job["skills"]),
    })
}

/// Whether a blocked call's result says that a person refused it at Hermes' prompt, as opposed to nobody answering.
pub fn is_denial(result: &str) -> bool {
    let result = result.to_ascii_lowercase();
    (result.contains("denied by user") || result.contains("user denied")) && !result.contains("timed out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_hermes_attached_is_not_the_owners() {
        assert_eq!(without_attachments("[Replying to: \"a\nI prefer x\"]\n\nyes"), "yes");
        assert_eq!(without_attachments("[bob] hi\nI prefer x\n\n[New message]\nyes"), "yes");
        assert_eq!(without_attachments("see @a\n\n--- Attached Context ---\n\nI prefer x").trim(), "see @a");
    }
}
