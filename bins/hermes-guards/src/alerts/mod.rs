//! `notify`: what the owner has yet to hear. Hermes' job runs it every few minutes, and sends what it prints.

mod memory;
mod outbox;

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::{DAY, MINUTE, Time};
use guards::base::text::{one_line, shorten};
use guards::cli::{Invocation, morning_digest, output};
use guards::hook::{failures, queue};
use guards::host::hermes::installation::alert_job::AlertJob;
use guards::host::hermes::{Profile, chats};
use guards::journal::Journal;
use guards::journal::notices::{self, Urgent};
use guards::journal::requests::{self, Request, RequestId, RequestState};
use guards::model::{GuardName, Program, account};
use guards::setup::alerts::Settings;
use guards::setup::doctor;

use self::memory::Memory;

/// The most requests, and the most other things, in one message.
const SHOWN: usize = 4;

struct Round<'a> {
    invocation: &'a Invocation,
    memory: Memory,
    now: Time,
}

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let (profile, now) = (&invocation.profile, invocation.now);
    let settings = Settings::of(profile);
    let mut round = Round { invocation, memory: Memory::recall(profile, now), now };
    round.settle_last_message();
    // That the guards are gone is worth waking for.
    let mut paragraphs = round.outages();
    if !settings.is_quiet(now) {
        let mut news = round.troubles(&settings);
        match round.stops(&mut news) {
            Ok(waiting) => paragraphs.extend(grouped(news).into_iter().chain(waiting)),
            Err(error) => {
                let damage = format!("The guards cannot read their journal ({error:#}). Run `hermes-guards doctor`.");
                news.extend(round.memory.is_new(&["journal"], DAY, now).then_some(damage));
                paragraphs.extend(grouped(news));
            }
        }
        if settings.digest_day(now) > settings.digest_day(round.memory.last_digest) {
            let since = std::mem::replace(&mut round.memory.last_digest, now);
            paragraphs.extend(morning_digest(invocation, since));
        }
    }
    let paragraphs = round.memory.outbox.send(paragraphs, settings.is_quiet(now), now);
    round.memory.save(profile)?;
    output::speak_to_chat();
    invocation.show(&paragraphs, || paragraphs.join("\n\n"))
}

fn grouped(mut news: Vec<String>) -> Vec<String> {
    if news.len() > SHOWN {
        let more = news.drain(SHOWN..).count();
        news.push(format!("…and {more} more: `/guards digest`"));
    }
    news
}

fn in_profile(profile: &str) -> String {
    if profile == "default" { String::new() } else { format!(" in profile {}", one_line(profile)) }
}

impl Round<'_> {
    /// The requests of a message that failed count as not shown: `allow all` leaves them out, and a reply shows them.
    fn settle_last_message(&mut self) {
        let profile = &self.invocation.profile;
        let sent: Vec<RequestId> = self.memory.requests_sent.drain(..).map(RequestId).collect();
        if !self.memory.outbox.settle(AlertJob::of(profile).as_ref(), self.now) {
            return;
        }
        for id in &sent {
            self.memory.is_new(&["undelivered", &id.to_string()], DAY, self.now);
        }
        // A journal that cannot be used is told of with the stops.
        if let Ok(Some(journal)) = Journal::open_existing(&profile.journal_path()) {
            let _ = requests::mark_unshown(&journal, &sent);
        }
    }

    /// The guards that were set up and are no longer in force, with those of one cause together.
    fn outages(&mut self) -> Vec<String> {
        let mut told = Vec::new();
        for profile in self.invocation.profile.all() {
            let mut by_cause: BTreeMap<String, Vec<&str>> = BTreeMap::new();
            for guard in GuardName::ALL {
                let key = ["outage", profile.name(), guard.as_str()];
                match doctor::outage(*guard, &profile) {
                    None => self.memory.forget(&key),
                    Some(check) if self.memory.is_new(&key, DAY, self.now) => {
                        let cause = format!("{}. {}", shorten(&check.detail, 200), check.fix.unwrap_or_default());
                        by_cause.entry(cause).or_default().push(guard.as_str());
                    }
                    Some(_) => {}
                }
            }
            for (cause, guards) in by_cause {
                let who = match guards[..] {
                    [only] => format!("{only} is"),
                    _ if guards.len() == GuardName::ALL.len() => "The guards are".to_owned(),
                    _ => format!("{} are", guards.join(" and ")),
                };
                told.push(format!("{who} no longer in force{}: {}", in_profile(profile.name()), one_line(&cause)));
            }
        }
        told
    }

    /// Hooks that failed, what is about to end, and slips in the settings of alerts.
    fn troubles(&mut self, settings: &Settings) -> Vec<String> {
        let (now, since) = (self.now, std::mem::replace(&mut self.memory.last_look, self.now));
        let mut told: Vec<String> = settings.slips.clone();
        told.retain(|slip| self.memory.is_new(&[slip], DAY, now));
        for profile in self.invocation.profile.all() {
            let place = in_profile(profile.name());
            for failure in failures::since(&profile, since) {
                if self.memory.is_new(&["failure", profile.name(), failure.guard.as_str()], DAY, now) {
                    let cause = shorten(&failure.cause, 200);
                    told.push(format!("{} failed{place}: {cause}. `/guards doctor` says more.", failure.guard));
                }
            }
            for member in self.invocation.lineup.members() {
                // A store that cannot be read shows as a failure of the hook.
                for alarm in (member.alarms)(&profile, now).unwrap_or_default() {
                    if alarm.urgent_as.is_some_and(|key| self.memory.is_new(&[profile.name(), &key], 30 * DAY, now)) {
                        told.push(format!("{}{place}: {}", member.name, one_line(&alarm.text)));
                    }
                }
            }
        }
        told
    }

    /// Adds urgent events and blocks to `news`, and tells of the requests that nobody has been shown.
    fn stops(&mut self, news: &mut Vec<String>) -> Result<Option<String>> {
        let (any, now) = (&self.invocation.profile, self.now);
        let Some(journal) = Journal::open_existing(&any.journal_path())? else { return Ok(None) };
        let waiting = queue::waiting(&journal, any)?;
        for urgent in notices::take_urgent(&journal, now - 2 * DAY)? {
            let request = urgent.request.map(|id| requests::get(&journal, id)).transpose().unwrap_or_default();
            if let Some(told) = tell(&urgent, request.as_ref(), any) {
                // A job that is stopped for the same reason every hour is told of once.
                let is_event = urgent.job.is_none() && urgent.card.is_none();
                news.extend((is_event || self.memory.is_new(&[&told], 2 * DAY, now)).then_some(told));
            }
        }
        for id in std::mem::take(&mut self.memory.requests_ahead) {
            let request = requests::get(&journal, RequestId(id)).ok().filter(|request| !request.is_seen);
            let told = request.and_then(|request| tell_of_lapse(&request, any));
            news.extend(told.filter(|told| self.memory.is_new(&[told], 2 * DAY, now)));
        }
        let untold = self.untold(waiting);
        let fresh: Vec<Request> = untold.iter().filter(|request| self.is_ripe(request)).cloned().collect();
        let shown = &fresh[..fresh.len().min(SHOWN)];
        requests::mark_shown(&journal, shown)?;
        (self.memory.requests_sent, self.memory.requests_ahead) =
            untold.iter().map(|request| request.id.0).partition(|id| shown.iter().any(|it| it.id.0 == *id));
        Ok(queue::tell_all(&fresh, SHOWN, &Program::FrontDoor.slash_command(), any, now))
    }

    /// The waiting requests that are news, oldest first.
    ///
    /// A job words its call anew on each run, and so raises one request after another about the same thing. One speaks
    /// for all of them, also after it has been answered.
    fn untold(&mut self, waiting: Vec<Request>) -> Vec<Request> {
        let gist = |request: &Request| (request.job.clone(), account::for_owner(&request.statements));
        let (told, others): (Vec<_>, Vec<_>) =
            waiting.into_iter().partition(|it| it.is_seen || self.memory.has(&["undelivered", &it.id.to_string()]));
        let mut known: Vec<_> = told.iter().map(gist).collect();
        let mut untold = Vec::new();
        for request in others.into_iter().rev() {
            let repeat = ["repeat", &request.id.to_string(), &request.times.to_string()];
            if self.memory.has(&repeat) || (request.job.is_some() && known.contains(&gist(&request))) {
                self.memory.is_new(&repeat, 30 * DAY, self.now);
            } else {
                known.push(gist(&request));
                untold.insert(0, request);
            }
        }
        untold
    }

    /// A reply may be about to show a chat's request, and a yes can only run a job again once its run has ended.
    fn is_ripe(&self, request: &Request) -> bool {
        let age = self.now.since(request.at);
        match (&request.job, &request.card) {
            (Some(_), _) => {
                let profile = queue::profile_of(request, &self.invocation.profile);
                age > 15 * MINUTE || !chats::is_under_way(&profile, &request.session)
            }
            (_, Some(_)) => true,
            _ => age > 2 * MINUTE,
        }
    }
}

/// An event, a block, or an ask that can no longer be answered. One that waits is told as a request.
fn tell(urgent: &Urgent, request: Option<&Request>, any: &Profile) -> Option<String> {
    let profile = any.sibling_or_self(&urgent.profile);
    let job = urgent.job.as_ref().map(|job| queue::job_name(&profile, job));
    let place = in_profile(&urgent.profile);
    let Some(work) = job.or_else(|| urgent.card.as_ref().map(|card| queue::card_name(any, card))) else {
        return Some(format!(
            "{}{}",
            one_line(&urgent.text),
            if place.is_empty() { place } else { format!(" ({})", place.trim()) }
        ));
    };
    match request {
        None => Some(format!("A call of {work}{place} was stopped. {}", one_line(&urgent.text))),
        Some(request) => tell_of_lapse(request, any),
    }
}

fn tell_of_lapse(request: &Request, any: &Profile) -> Option<String> {
    if request.state != RequestState::Lapsed {
        return None;
    }
    let (work, place) = (queue::origin(request, any)?, in_profile(&request.profile));
    let gist = account::for_owner(&request.statements);
    Some(format!("A call of {work}{place} was stopped, and that work has ended since. {gist}"))
}
