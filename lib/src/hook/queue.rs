//! The queue of requests as the owner sees it: without those that have lapsed, and with sessions, jobs and cards by name.

use anyhow::Result;

use crate::base::clock::{MINUTE, Time};
use crate::base::text;
use crate::host::hermes::schedule::Schedule;
use crate::host::hermes::{Profile, boards, chats, turns};
use crate::journal::Journal;
use crate::journal::requests::{self, Request, RequestState};
use crate::model::{account, chat};
use crate::undo::{Held, HeldCall};

/// The profile in which a request was raised. `any` is one of the same owner's.
pub fn profile_of(request: &Request, any: &Profile) -> Profile {
    any.sibling_or_self(&request.profile)
}

pub fn held(request: &Request, any: &Profile) -> Held {
    Held::of(&profile_of(request, any).guards_dir(), &request.id.to_string())
}

/// Whether a request's job has been removed, or its card finished. What cannot be looked up has not.
fn has_lapsed(request: &Request, any: &Profile) -> bool {
    let is_over = match (&request.job, &request.card) {
        (Some(job), _) => matches!(Schedule::load(&profile_of(request, any)), Ok(Some(it)) if it.job(job).is_none()),
        (_, Some(card)) => boards::card(any, card).is_some_and(|card| card.is_finished()),
        _ => false,
    };
    is_over && !held(request, any).has_call()
}

/// The requests that wait for the owner, oldest first. Those that have lapsed are closed.
pub fn waiting(journal: &Journal, profile: &Profile) -> Result<Vec<Request>> {
    without_lapsed(requests::waiting(journal)?, journal, profile)
}

pub(crate) fn without_lapsed(mut all: Vec<Request>, journal: &Journal, profile: &Profile) -> Result<Vec<Request>> {
    let lapsed: Vec<_> = all.extract_if(.., |request| has_lapsed(request, profile)).map(|it| it.id).collect();
    requests::lapse(journal, &lapsed)?;
    Ok(all)
}

/// The held calls of a profile that the owner has said yes to. Their requests are closed.
pub(crate) fn take_allowed_calls(journal: &Journal, profile: &Profile) -> Result<Vec<HeldCall>> {
    let mut calls = Vec::new();
    for name in Held::requests(&profile.guards_dir()) {
        let Some(request) = name.parse().ok().and_then(|id| requests::get(journal, id).ok()) else { continue };
        if request.state == RequestState::Allowed && !request.is_blocked {
            calls.extend(held(&request, profile).take_call());
            journal.write(|transaction| requests::close(transaction, request.id))?;
        }
    }
    Ok(calls)
}

fn quoted(name: &str) -> String {
    format!("“{}”", text::excerpt(name, 40))
}

/// "the job “Backup”", or its id if it has no name any more.
pub fn job_name(profile: &Profile, job: &str) -> String {
    let name = turns::job(profile, job).and_then(|job| job.name);
    name.map_or_else(|| format!("the job {}", text::one_line(job)), |name| format!("the job {}", quoted(&name)))
}

pub fn card_name(profile: &Profile, card: &str) -> String {
    let title = boards::card(profile, card).map(|card| quoted(&card.title));
    format!("the card {}", title.unwrap_or_else(|| text::one_line(card).into_owned()))
}

/// A session by its job or card, or else by its title or its start.
pub fn session_name(profile: &Profile, session: &str) -> String {
    let job = turns::job_of(session);
    if let Some(job) = job.filter(|job| turns::job(profile, job).is_some()) {
        return job_name(profile, job);
    }
    let card = || Journal::open_existing(&profile.journal_path()).ok()??.session(session).ok()??.card;
    if let Some(card) = card().and_then(|card| boards::card(profile, &card)) {
        return format!("the card {}", quoted(&card.title));
    }
    match (chats::title(profile, session), chats::start_of(session)) {
        (Some(title), _) => format!("the session {}", quoted(&title)),
        (None, Some(start)) => format!("the {start} session"),
        (None, None) if job.is_some() => "a removed job".to_owned(),
        (None, None) => "an untitled session".to_owned(),
    }
}

/// The job or card that raised a request, by name.
pub fn origin(request: &Request, any: &Profile) -> Option<String> {
    let job = request.job.as_ref().map(|job| job_name(&profile_of(request, any), job));
    job.or_else(|| request.card.as_ref().map(|card| card_name(any, card)))
}

/// A request for a phone's screen: where it comes from, what would happen, why that matters, and the call itself.
pub fn tell(request: &Request, any: &Profile, now: Time) -> String {
    let mut about = Vec::from_iter(origin(request, any));
    about.extend((request.profile != "default").then(|| format!("profile {}", text::one_line(&request.profile))));
    about.extend((now.since(request.at) > MINUTE).then(|| request.at.relative(now)));
    let about = if about.is_empty() { String::new() } else { format!(" ({})", about.join(", ")) };
    let state = if request.state == RequestState::Waiting { " waits for you" } else { "" };
    let gist = account::for_owner(&request.statements);
    let mut lines = vec![format!("Request {}{state}{about}. {gist}", request.id)];
    lines.extend((!gist.contains(&request.what)).then(|| chat::code(&text::shorten(&request.what, 100))));
    lines.join("\n")
}

/// How to answer these requests. `command` is the program as the reader would type it.
pub fn how_to_answer(shown: &[Request], command: &str) -> Option<String> {
    let id = shown.first()?.id;
    let mut sentences = vec![format!("Answer `{command} allow {id}` or `{command} deny {id}`.")];
    if shown.iter().filter(|request| !request.is_grave).count() > 1 {
        let but = if shown.iter().any(|request| request.is_grave) { " but the grave ones" } else { "" };
        sentences.push(format!("`{command} allow all` covers these{but}."));
    }
    let allow = format!("{command} allow");
    if let Some(offer) = shown.iter().find_map(|request| request.offer(&allow)) {
        sentences.push(offer);
    } else if shown[0].job.is_some() {
        sentences.push("Add `--job` for its later runs too.".to_owned());
    }
    Some(sentences.join(" "))
}

/// The first few requests, and how to answer.
pub fn tell_all(all: &[Request], most: usize, command: &str, any: &Profile, now: Time) -> Option<String> {
    let shown = &all[..all.len().min(most)];
    let mut paragraphs: Vec<String> = shown.iter().map(|request| tell(request, any, now)).collect();
    if all.len() > most {
        paragraphs.push(format!("…and {} more: `{command} requests`", all.len() - most));
    }
    paragraphs.push(how_to_answer(shown, command)?);
    Some(paragraphs.join(if all.len() == 1 { "\n" } else { "\n\n" }))
}
