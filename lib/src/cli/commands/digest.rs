//! `digest`: what all guards did in all profiles. It is silent when nothing happened, so it suits a cron job.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::base::clock::{self, Time};
use crate::base::text::{count, one_line, shorten};
use crate::cli::output::{self, STRONG};
use crate::cli::{Caller, Invocation};
use crate::hook::{Hook, Lineup, Member, Observation, failures, pause};
use crate::host::hermes::{Profile, last_good};
use crate::journal::Journal;
use crate::journal::notices::{self, Notice, NoticeKind};
use crate::journal::requests::{self, Request};
use crate::model::{GuardName, Program, chat};

/// The most lines under one heading. `--json` has them all.
const SHOWN: usize = 15;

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
}

/// The warnings of this binary's guards, for all profiles.
pub(super) fn alarms(lineup: Lineup, profile: &Profile, since: Time) -> Vec<String> {
    lineup.members().iter().flat_map(|member| alarms_of_member(member, profile, since)).collect()
}

fn alarms_of_member(member: &Member, profile: &Profile, since: Time) -> Vec<String> {
    let mut all = Vec::new();
    for profile in profile.all() {
        let mut alarms = (member.alarms)(&profile, since).unwrap_or_else(|error| vec![format!("{error:#}")]);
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

fn losses(profile: &Profile, invocation: &Invocation) -> Vec<String> {
    let hook = Hook::for_undo(profile);
    let (shelf, program) = (hook.shelf(), Program::FrontDoor);
    let command = if invocation.caller.is_slash() { program.slash_command() } else { program.to_string() };
    // `doctor` tells of a store that cannot be read.
    let news = shelf.news_for_owner(&hook.workplace()).unwrap_or_default();
    for told in news.iter().take(SHOWN).filter(|_| invocation.caller != Caller::Agent) {
        shelf.mark_told(told.id);
    }
    news.iter().map(|news| news.for_owner(&format!("{command}{} undo", profile.flag()))).collect()
}

pub(super) fn run(args: &DigestArgs, invocation: &Invocation) -> Result<ExitCode> {
    let (profile, since) = (&invocation.profile, args.since);
    let mut alarms: Vec<String> = profile.all().iter().flat_map(|each| troubles(each, since, invocation.now)).collect();
    let members = invocation.lineup.members();
    alarms.extend(self::alarms(invocation.lineup, profile, since));
    let others = GuardName::ALL.iter().filter(|guard| members.iter().all(|member| member.name != **guard));
    alarms.extend(others.filter_map(|guard| alarms_of(*guard, profile, since)).flatten());
    let recorded = Journal::open_existing(&profile.journal_path()).and_then(|journal| match journal {
        Some(journal) => Ok((requests::waiting(&journal)?, notices::since(&journal, since)?)),
        None => Ok(Default::default()),
    });
    // A scheduled digest is how the owner hears of a damaged journal, so that is news and not an error.
    let (waiting, notices) = recorded.unwrap_or_else(|error| {
        alarms.push(format!("{error:#}"));
        Default::default()
    });
    let losses = profile.all().iter().flat_map(|each| losses(each, invocation)).collect();
    let digest = Digest { since, alarms, waiting, notices, losses };
    // What is not read in a terminal is on its way to a chat or a mailbox.
    if !invocation.json && !std::io::stdout().is_terminal() {
        output::speak_to_chat();
    }
    invocation.show(&digest, || render(&digest, invocation))
}

fn render(digest: &Digest, invocation: &Invocation) -> String {
    let of_kind = |kind: NoticeKind| -> Vec<String> {
        let line = |notice: &Notice| {
            let repeats = if notice.times > 1 { format!(" ×{}", notice.times) } else { String::new() };
            let (when, text) = (notice.at.relative(invocation.now), shorten(&notice.text, 200));
            let text = if kind == NoticeKind::Event { one_line(&text).into_owned() } else { chat::code(&text) };
            format!("- {} ({}), {when}: {text}{repeats}", notice.guard, one_line(&notice.profile))
        };
        digest.notices.iter().filter(|notice| notice.kind == kind).map(line).collect()
    };
    let waiting = digest.waiting.iter().map(|request| super::requests::describe(request, invocation.now));
    let answer = format!("Waiting for you (`{}`)", invocation.spell("allow ID"));
    let sections = [
        ("Needs your attention", digest.alarms.iter().map(|alarm| format!("- {}", one_line(alarm))).collect()),
        (&answer, waiting.collect()),
        ("Files", digest.losses.iter().map(|loss| format!("- {}", one_line(loss))).collect()),
        ("Changes", of_kind(NoticeKind::Event)),
        ("Blocked", of_kind(NoticeKind::Blocked)),
        ("Asked", of_kind(NoticeKind::Asked)),
        ("Let through while paused or observing", of_kind(NoticeKind::Observed)),
    ];
    let paragraph = |(heading, mut lines): (&str, Vec<String>)| {
        if lines.len() > SHOWN {
            let more = lines.drain(SHOWN..).count();
            lines.push(format!("…and {more} more"));
        }
        (!lines.is_empty()).then(|| format!("{}\n{}", output::paint(STRONG, heading), lines.join("\n")))
    };
    sections.into_iter().filter_map(paragraph).collect::<Vec<_>>().join("\n\n")
}
