//! The one shape of an ask or a block: who stops the call, what it would do, and why that matters.

use serde::{Deserialize, Serialize};

use super::{GuardName, Verdict, chat};
use crate::base::text;

/// More deeds or reasons than this would bury the first.
const SHOWN: usize = 3;

/// A reason in parts, so that several about one effect say nothing twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// The effect in its own words, which are the same for every reason about it. Another `what` is a better one.
    subject: String,
    /// To follow "this call": "would delete ~/a.txt".
    what: String,
    /// Whole sentences.
    why: String,
    /// Sentences that the guard always says. Such a reason is general, and gives way to one about the same effect.
    preamble: String,
}

impl Account {
    pub fn new(subject: &str, what: &str, why: &str) -> Self {
        let [subject, what, why] = [(subject, 200), (what, 200), (why, 700)].map(|(it, most)| text::excerpt(it, most));
        Self { subject, what, why, preamble: String::new() }
    }

    pub fn after(self, preamble: &str) -> Self {
        Self { preamble: text::excerpt(preamble, 200), ..self }
    }

    /// The message of a reason that stands alone.
    pub(super) fn message(&self, guard: GuardName, verdict: Verdict) -> String {
        let Self { what, why, preamble, .. } = self;
        let message = match preamble.as_str() {
            "" => format!("{} by {guard}: this call {what}. {why}", stopped(verdict)),
            _ => format!("{preamble} This call {what}. {why}"),
        };
        message.trim_end().to_owned()
    }
}

fn stopped(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Block { "Blocked" } else { "Held" }
}

/// What one guard has said against a call.
#[derive(Clone, Debug)]
pub struct Statement {
    pub guard: GuardName,
    pub message: String,
    pub account: Option<Account>,
}

/// All that was said against a call, with each thing once.
#[derive(Default)]
struct Gist<'a> {
    guards: Vec<&'a str>,
    whats: Vec<&'a str>,
    whys: Vec<&'a str>,
    preamble: Option<&'a str>,
    /// The messages that came whole.
    others: Vec<&'a str>,
}

fn add<'a>(list: &mut Vec<&'a str>, item: &'a str) {
    if !item.is_empty() && !list.contains(&item) {
        list.push(item);
    }
}

impl<'a> Gist<'a> {
    fn of(statements: &'a [Statement]) -> Self {
        let mut gist = Self::default();
        let accounts: Vec<&Account> = statements.iter().filter_map(|statement| statement.account.as_ref()).collect();
        for statement in statements {
            let Some(account) = &statement.account else {
                add(&mut gist.others, &statement.message);
                continue;
            };
            add(&mut gist.guards, statement.guard.as_str());
            let is_general = !account.preamble.is_empty();
            let specific =
                || accounts.iter().filter(|other| other.subject == account.subject && other.preamble.is_empty());
            if account.what != account.subject || specific().all(|other| other.what == other.subject) {
                add(&mut gist.whats, &account.what);
            }
            if !is_general || specific().next().is_none() {
                add(&mut gist.whys, &account.why);
            }
            gist.preamble = gist.preamble.or(is_general.then_some(&account.preamble));
        }
        gist
    }

    /// The sentences, of which the first opens with `opening`.
    fn sentences(&self, opening: &str) -> Vec<String> {
        let mut sentences = Vec::new();
        if !self.whats.is_empty() {
            let mut deeds: Vec<String> = self.whats.iter().take(SHOWN).map(|what| chat::inert(what)).collect();
            if self.whats.len() > SHOWN {
                deeds.push(format!("would do {}", text::count(self.whats.len() - SHOWN, "more such thing")));
            }
            sentences.push(format!("{opening} {}.", deeds.join(", and ")));
        }
        // Each is made inert by itself, so that a stray backtick in one does not unpair the next one's.
        sentences.extend(self.whys.iter().take(SHOWN).map(|why| chat::inert(why)));
        sentences.extend(self.others.iter().take(SHOWN).map(|message| chat::inert(message)));
        if self.others.len() > SHOWN {
            sentences.push(format!("It has {}.", text::count(self.others.len() - SHOWN, "more such reason")));
        }
        sentences
    }

    /// The preamble, if its guard is the only one with an account.
    fn lone_preamble(&self) -> Option<&str> {
        self.preamble.filter(|_| self.guards.len() == 1)
    }
}

/// What the host is told, for the model or for its own prompt.
pub fn for_host(statements: &[Statement], verdict: Verdict) -> String {
    if let [only] = statements {
        return chat::inert(&only.message);
    }
    let gist = Gist::of(statements);
    if let Some(preamble) = gist.lone_preamble() {
        return gist.sentences(&format!("{} This call", chat::inert(preamble))).join(" ");
    }
    let mut sentences = gist.sentences(&format!("{} by {}: this call", stopped(verdict), gist.guards.join(" and ")));
    sentences.extend(gist.preamble.map(chat::inert));
    sentences.join(" ")
}

/// The same for the owner's lists and alerts, which have said already that the call was stopped.
pub fn for_owner(statements: &[Statement]) -> String {
    let gist = Gist::of(statements);
    let mut sentences = gist.sentences("The agent");
    sentences.extend(gist.lone_preamble().map(chat::inert));
    sentences.join(" ")
}
