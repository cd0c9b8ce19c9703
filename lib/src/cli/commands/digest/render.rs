//! The digest in words.

use super::{Digest, Ran};
use crate::base::clock::Time;
use crate::base::text::{count, one_line, shorten};
use crate::cli::output::{self, STRONG};
use crate::hook::queue;
use crate::host::hermes::Profile;
use crate::journal::notices::{Notice, NoticeKind};
use crate::model::{GuardName, chat};

/// For whom a digest is worded.
pub(super) struct Reader<'a> {
    pub profile: &'a Profile,
    /// The program as they would type it.
    pub command: String,
    /// The most lines under one heading. `--json` has them all.
    pub most: usize,
    pub now: Time,
}

impl Reader<'_> {
    pub(super) fn render(&self, digest: &Digest) -> String {
        let waiting = queue::tell_all(&digest.waiting, self.most, &self.command, self.profile, self.now);
        let can_undo = digest.changes.iter().map(|change| format!("{} {}", change.id, one_line(&change.what)));
        let events = digest.notices.iter().filter(|notice| notice.kind == NoticeKind::Event);
        let paragraphs = [
            self.section("Needs your attention", digest.alarms.iter().map(|alarm| one_line(alarm).into_owned())),
            waiting.map(|waiting| format!("{}\n{waiting}", output::paint(STRONG, "Waiting for you"))),
            self.section("Ran", ran(&digest.ran)),
            self.section("Files", digest.losses.iter().map(|loss| one_line(loss).into_owned())),
            self.section("Can be undone", can_undo),
            self.section("Changes", events.map(|event| self.line(&[event], &one_line(&shorten(&event.text, 200))))),
            self.section("Blocked", self.stops(digest, NoticeKind::Blocked)),
            self.section("Asked", self.stops(digest, NoticeKind::Asked)),
            self.section("Let through while paused or observing", self.stops(digest, NoticeKind::Observed)),
        ];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    fn section(&self, heading: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
        let mut lines: Vec<String> = items.into_iter().map(|item| format!("- {item}")).collect();
        if lines.len() > self.most {
            let more = lines.drain(self.most..).count();
            lines.push(format!("…and {more} more"));
        }
        (!lines.is_empty()).then(|| format!("{}\n{}", output::paint(STRONG, heading), lines.join("\n")))
    }

    /// One line for each call, however many guards objected. What still waits has been told already.
    fn stops(&self, digest: &Digest, kind: NoticeKind) -> Vec<String> {
        let is_waiting = |notice: &Notice| digest.waiting.iter().any(|request| Some(request.id) == notice.request);
        let mut calls: Vec<(&str, Vec<&Notice>)> = Vec::new();
        for notice in digest.notices.iter().filter(|notice| notice.kind == kind && !is_waiting(notice)) {
            let call = notice.call.as_deref().filter(|call| !call.is_empty()).unwrap_or(&notice.text);
            match calls.iter_mut().find(|(known, others)| *known == call && others[0].profile == notice.profile) {
                Some((_, others)) => others.push(notice),
                None => calls.push((call, vec![notice])),
            }
        }
        calls.iter().map(|(call, notices)| self.line(notices, &chat::code(&shorten(call, 100)))).collect()
    }

    fn line(&self, notices: &[&Notice], text: &str) -> String {
        let mut guards: Vec<String> = notices.iter().map(|notice| guard_of(notice)).collect();
        guards.sort();
        guards.dedup();
        let latest = notices[0];
        let profile =
            if latest.profile == "default" { String::new() } else { format!(" ({})", one_line(&latest.profile)) };
        let repeats = if latest.times > 1 { format!(" ×{}", latest.times) } else { String::new() };
        format!("{}{profile}, {}: {text}{repeats}", guards.join(" and "), latest.at.relative(self.now))
    }
}

/// The owner knows their own rules by number.
fn guard_of(notice: &Notice) -> String {
    match notice.rule.as_ref().filter(|rule| notice.guard == GuardName::Promise && rule.starts_with('R')) {
        Some(rule) => format!("promise {rule}"),
        None => notice.guard.to_string(),
    }
}

fn ran(ran: &Ran) -> Vec<String> {
    let repeated = |(name, runs): &(String, usize)| if *runs > 1 { format!("{name} ×{runs}") } else { name.clone() };
    let chats = (ran.chats > 0).then(|| count(ran.chats, "chat"));
    chats.into_iter().chain(ran.unattended.iter().map(repeated)).collect()
}
