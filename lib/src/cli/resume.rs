//! After a yes, getting the work to go on: a chat's agent tries again, a job runs again, a card is released.

use anyhow::Result;
use serde::Serialize;

use crate::base::clock::{MINUTE, Time};
use crate::base::text::{excerpt, one_line};
use crate::hook::queue;
use crate::host::hermes::program::Hermes;
use crate::host::hermes::{Config, Profile, boards, chats, schedule, turns};
use crate::journal::requests::{Request, RequestState};
use crate::model::chat;
use crate::setup;

const BY_HAND_IN_CHAT: &str = "Tell the agent in that chat to try again.";

/// A message that the bridge is to put into a chat's session.
#[derive(Serialize)]
pub(crate) struct Wake {
    session: String,
    /// Hermes' key for the chat.
    key: String,
    message: String,
    /// What the owner is told if that worked, and if not.
    done: &'static str,
    otherwise: String,
}

/// Which sessions the caller can wake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Nothing,
    Local,
    Gateway,
}

#[derive(Default)]
pub(crate) struct Resumed {
    /// What goes on now, or else how the owner gets it to.
    pub sentences: Vec<String>,
    pub wakes: Vec<Wake>,
}

/// The same for a caller with no bridge behind it, in words.
pub fn after_yes(request: &Request, profile: &Profile, now: Time) -> String {
    all(std::slice::from_ref(request), profile, Reach::Nothing, now).sentences.join(" ")
}

/// Resumes each job, card and chat once, however many of its requests were allowed.
pub(crate) fn all(allowed: &[Request], any: &Profile, reach: Reach, now: Time) -> Resumed {
    let mut resumed = Resumed::default();
    let mut retried: Vec<&Request> = Vec::new();
    for request in allowed.iter().filter(|request| request.state == RequestState::Allowed) {
        if request.is_blocked {
            resumed.sentences.push(format!("{} cannot run until the block on it is lifted too.", request.id));
        } else if queue::held(request, any).has_call() {
            let is_at_once = reach != Reach::Nothing && request.profile == any.name();
            resumed.sentences.extend((!is_at_once).then(|| saving(request, any)));
        } else {
            retried.push(request);
        }
    }
    let work = |request: &Request| request.job.clone().or(request.card.clone()).unwrap_or(request.session.clone());
    retried.sort_by_key(|request| work(request));
    for group in retried.chunk_by(|one, other| work(one) == work(other)) {
        let (request, profile) = (group[0], queue::profile_of(group[0], any));
        let outcome = match (&request.job, &request.card) {
            (Some(job), _) => run_job(job, request, &profile, now),
            (_, Some(card)) => release_card(card, group, &profile),
            _ => match wake(group, &profile, reach).filter(|_| profile == *any) {
                Some(wake) => {
                    resumed.wakes.push(wake);
                    continue;
                }
                None if chats::open_chat(&profile, &request.session).is_some() => Ok(BY_HAND_IN_CHAT.to_owned()),
                None => Ok(request.how_to_rerun()),
            },
        };
        let failed = |error| format!("It could not be resumed ({error:#}). {}", request.how_to_rerun());
        resumed.sentences.push(one_line(&outcome.unwrap_or_else(failed)).into_owned());
    }
    resumed
}

fn saving(request: &Request, any: &Profile) -> String {
    let profile = queue::profile_of(request, any);
    if Config::load(&profile).is_ok_and(|config| config.has_bridge(&profile)) {
        return "Hermes saves it at its next reply.".to_owned();
    }
    format!("Without the bridge nothing can save it for you; `hermes-guards why {}` shows the text.", request.id)
}

fn run_job(job: &str, request: &Request, profile: &Profile, now: Time) -> Result<String> {
    let name = queue::job_name(profile, job);
    // The end of a run puts the job's next time back.
    if now.since(request.at) < 15 * MINUTE && chats::is_under_way(profile, &request.session) {
        return Ok(format!(
            "This run of {name} has not ended. If it ends without trying again, send the same yes again."
        ));
    }
    Ok(if schedule::run_again(profile, job, now)? {
        format!("Hermes runs {name} again within a minute.")
    } else {
        request.how_to_rerun()
    })
}

fn release_card(id: &str, group: &[&Request], profile: &Profile) -> Result<String> {
    let (name, by_hand) = (queue::card_name(profile, id), || group[0].how_to_rerun());
    let Some(card) = boards::card(profile, id) else { return Ok(by_hand()) };
    if card.is_running() {
        return Ok(format!("A worker is still on {name}. If it blocks the card, send the same yes again."));
    }
    if !card.is_blocked() {
        return Ok(format!("It passes when a worker next takes {name}."));
    }
    let Some(hermes) = Hermes::find(setup::known_hermes(profile).as_deref())? else { return Ok(by_hand()) };
    hermes.unblock(profile, &card, &go_ahead(group))?;
    Ok(format!("Released {name}; a worker takes it up again."))
}

fn wake(group: &[&Request], profile: &Profile, reach: Reach) -> Option<Wake> {
    let session = group[0].session.clone();
    let (key, otherwise) = match (reach, chats::open_chat(profile, &session)) {
        (Reach::Gateway, Some(key)) => (key, BY_HAND_IN_CHAT.to_owned()),
        (Reach::Local, None) => (session.clone(), chat::inert(&group[0].how_to_rerun())),
        _ => return None,
    };
    let message = format!("{} {}", turns::RESUMING, go_ahead(group));
    Some(Wake { session, key, message, done: "The agent goes on.", otherwise })
}

/// What the agent is told.
fn go_ahead(group: &[&Request]) -> String {
    let call = |it: &&Request| format!("request {} ({} {})", it.id, excerpt(&it.tool, 80), chat::code(&it.what));
    let calls: Vec<String> = group.iter().map(call).collect();
    chat::inert(&format!("The owner allowed {}. Make the very same call again, and go on.", calls.join(", and ")))
}
