//! `digest`: what all guards did in all profiles. It is silent when nothing happened, so it suits a cron job.

mod render;

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use self::render::Reader;
use crate::base::clock::{self, Time};
use crate::base::text::count;
use crate::cli::{Caller, Invocation, output};
use crate::hook::{Hook, Lineup, Member, Observation, failures, pause, queue};
use crate::host::hermes::{Profile, last_good, turns};
use crate::journal::notices::{self, Notice};
use crate::journal::requests::{self, Request};
use crate::journal::{Journal, activity};
use crate::model::{GuardName, Program};
use crate::undo::Change;

/// The most lines under one heading, in a terminal and on a phone.
const SHOWN: usize = 15;
const SHOWN_IN_CHAT: usize = 4;

#[derive(Args)]
pub struct DigestArgs {
    /// How far back to look: a length of time, or a date
    #[arg(long, default_value = "1d", value_parser = clock::parse_since)]
    since: Time,
}

#[derive(Serialize)]
struct Digest {
    since: Time,
    alarms: Vec<String>,
    waiting: Vec<Request>,
    notices: Vec<Notice>,
    /// The losses of files that the owner had not been told of.
    losses: Vec<String>,
    ran: Ran,
    /// What undo can take back, newest first.
    changes: Vec<Undoable>,
}

#[derive(Default, Serialize)]
struct Ran {
    chats: usize,
    /// Each job and card by name, with its number of runs.
    unattended: Vec<(String, usize)>,
}

#[derive(Serialize)]
struct Undoable {
    id: String,
    what: String,
}

impl Digest {
    /// Whether the guards have done anything, or anything waits. Ordinary work alone is no news.
    fn has_news(&self) -> bool {
        !(self.alarms.is_empty() && self.waiting.is_empty() && self.notices.is_empty() && self.losses.is_empty())
    }
}

/// The warnings of this binary's guards, for all profiles.
pub(super) fn alarms(lineup: Lineup, profile: &Profile, since: Time) -> Vec<String> {
    lineup.members().iter().flat_map(|member| alarms_of_member(member, profile, since)).collect()
}

fn alarms_of_member(member: &Member, profile: &Profile, since: Time) -> Vec<String> {
    let mut all = Vec::new();
    for profile in profile.all() {
        let mut alarms = match (member.alarms)(&profile, since) {
            Ok(alarms) => alarms.into_iter().map(|alarm| alarm.text).collect(),
            Err(error) => vec![format!("{error:#}")],
        };
        let config = last_good::in_force(&profile, &[member.settings_test()], false).unwrap_or_default();
        // The whole file's fault is told once, and not for each guard.
        if let Some(slip) = config.slip(member.name).filter(|_| config.unreadable.is_none()) {
            alarms.push(last_good::notice(slip));
        }
        all.extend(alarms.into_iter().map(|alarm| format!("{} ({}): {alarm}", member.name, profile.name())));
    }
    all
}

fn alarms_of(guard: GuardName, profile: &Profile, since: Time) -> Option<Vec<String>> {
    let mut command = Command::new(crate::base::files::beside_this_program(guard.as_str())?);
    command.args(["alarms", &since.to_string()]).env("HERMES_HOME", profile.home()).stdin(Stdio::null());
    serde_json::from_slice(&command.output().ok()?.stdout).ok()
}

/// Guards that are paused or whose hooks have been failing, and settings that cannot be read.
fn troubles(profile: &Profile, since: Time, now: Time) -> Vec<String> {
    let mut failed: BTreeMap<GuardName, (usize, String)> = BTreeMap::new();
    for failure in failures::since(profile, since) {
        let entry = failed.entry(failure.guard).or_default();
        *entry = (entry.0 + 1, failure.cause);
    }
    let name = profile.name();
    let failed = (failed.into_iter()).map(|(guard, (times, cause))| {
        format!("{guard} ({name}): its hook failed {}; last: {cause}", count(times, "time"))
    });
    let paused = (GuardName::ALL.iter())
        .filter_map(|guard| Some(format!("{guard} ({name}): paused until {}", pause::until(profile, *guard, now)?)));
    let unreadable = last_good::in_force(profile, &[], false).ok().and_then(|config| config.unreadable);
    failed
        .chain(paused)
        .chain(observation(profile, since, now))
        .chain(unreadable.map(|cause| format!("{name}: {}", last_good::notice(&cause))))
        .collect()
}

/// An observation that is under way, or has ended in the time that the digest covers.
fn observation(profile: &Profile, since: Time, now: Time) -> Option<String> {
    let state = match Observation::at(profile, now) {
        Some(running) => running.describe(),
        None => {
            let ended = Observation::latest(profile).filter(|latest| (since..=now).contains(&latest.until))?;
            format!("observing ended {}, and the guards ask as usual", ended.until.relative(now))
        }
    };
    Some(format!("{}: {state}; `hermes-guards{} replay` proposes allowances", profile.name(), profile.flag()))
}

fn ran(journal: &Journal, any: &Profile, since: Time) -> Result<Ran> {
    let mut ran = Ran::default();
    for session in activity::since(journal, since)? {
        let profile = any.sibling_or_self(&session.profile);
        let job = turns::job_of(&session.session).map(|job| queue::job_name(&profile, job));
        let Some(name) = job.or_else(|| session.card.map(|card| queue::card_name(any, &card))) else {
            ran.chats += 1;
            continue;
        };
        match ran.unattended.iter_mut().find(|(known, _)| *known == name) {
            Some((_, runs)) => *runs += 1,
            None => ran.unattended.push((name, 1)),
        }
    }
    Ok(ran)
}

/// Who a digest is made for.
struct Audience {
    /// The owner will read it, and need not be told of its losses again.
    is_owner: bool,
    /// The front door as they would type it.
    front_door: String,
    most: usize,
}

fn add_files(digest: &mut Digest, profile: &Profile, audience: &Audience) {
    let hook = Hook::for_undo(profile);
    let (shelf, workplace) = (hook.shelf(), hook.workplace());
    // `doctor` tells of a store that cannot be read.
    let news = shelf.news_for_owner(&workplace).unwrap_or_default();
    for told in news.iter().take(audience.most).filter(|_| audience.is_owner) {
        shelf.mark_told(told.id);
    }
    let undo = format!("{}{} undo", audience.front_door, profile.flag());
    digest.losses.extend(news.iter().map(|news| news.for_owner(&undo)));
    let ids = shelf.ids().into_iter().rev().filter(|id| news.iter().all(|told| told.id != *id));
    let changes = ids.filter_map(|id| shelf.look_at(id, &workplace).ok().flatten());
    for change in changes.take_while(|change| change.source.at >= digest.since).filter(Change::can_be_undone) {
        let id = format!("{}{}", change.id, profile.flag());
        digest.changes.push(Undoable { id, what: change.describe(hook.world.home()) });
    }
}

fn gather(invocation: &Invocation, since: Time, audience: &Audience) -> Digest {
    let profile = &invocation.profile;
    let mut alarms: Vec<String> = profile.all().iter().flat_map(|each| troubles(each, since, invocation.now)).collect();
    let members = invocation.lineup.members();
    alarms.extend(self::alarms(invocation.lineup, profile, since));
    let others = GuardName::ALL.iter().filter(|guard| members.iter().all(|member| member.name != **guard));
    alarms.extend(others.filter_map(|guard| alarms_of(*guard, profile, since)).flatten());
    let recorded = Journal::open_existing(&profile.journal_path()).and_then(|journal| {
        let Some(journal) = journal else { return Ok(Default::default()) };
        let waiting = queue::waiting(&journal, profile)?;
        let listed = if audience.is_owner { waiting.len().min(audience.most) } else { 0 };
        requests::mark_listed(&journal, &waiting[..listed])?;
        Ok((waiting, notices::since(&journal, since)?, ran(&journal, profile, since)?))
    });
    // A scheduled digest is how the owner hears of a damaged journal, so that is news and not an error.
    let (waiting, notices, ran) = recorded.unwrap_or_else(|error| {
        alarms.push(format!("{error:#}"));
        Default::default()
    });
    let mut digest = Digest { since, alarms, waiting, notices, ran, losses: Vec::new(), changes: Vec::new() };
    for each in profile.all() {
        add_files(&mut digest, &each, audience);
    }
    digest
}

pub(super) fn run(args: &DigestArgs, invocation: &Invocation) -> Result<ExitCode> {
    let (program, is_slash) = (Program::FrontDoor, invocation.caller.is_slash());
    let audience = Audience {
        is_owner: invocation.caller != Caller::Agent,
        front_door: if is_slash { program.slash_command() } else { program.to_string() },
        most: if output::is_for_chat() { SHOWN_IN_CHAT } else { SHOWN },
    };
    let digest = gather(invocation, args.since, &audience);
    // What is not read in a terminal is on its way to a chat or a mailbox.
    if !invocation.json && !std::io::stdout().is_terminal() {
        output::speak_to_chat();
    }
    let Invocation { profile, now, .. } = invocation;
    let reader = Reader { profile, command: invocation.command(), most: audience.most, now: *now };
    invocation.show(&digest, || if digest.has_news() { reader.render(&digest) } else { String::new() })
}

/// The digest for the owner's home channel, unless nothing at all has happened.
pub fn morning(invocation: &Invocation, since: Time) -> Option<String> {
    let command = Program::FrontDoor.slash_command();
    let digest =
        gather(invocation, since, &Audience { is_owner: true, front_door: command.clone(), most: SHOWN_IN_CHAT });
    let has_run = digest.ran.chats > 0 || !digest.ran.unattended.is_empty();
    let reader = Reader { profile: &invocation.profile, command, most: SHOWN_IN_CHAT, now: invocation.now };
    (has_run || !digest.notices.is_empty() || !digest.losses.is_empty())
        .then(|| format!("Since {}:\n\n{}", since.relative(invocation.now), reader.render(&digest)))
}
