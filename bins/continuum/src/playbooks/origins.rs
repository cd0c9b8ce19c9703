//! Where the words of a past call came from: the owner, outside content, or an earlier result.

use std::collections::{HashMap, HashSet};

use guards::base::text::is_whole_word;
use guards::model::{Action, Name};
use guards::reading::{Effect, Target, Verb};
use guards::stakes::services::is_in_domain;

use super::transcript::{PastCall, Transcript, acts_on_the_world};
use crate::core::Core;

/// Three words in a row are taken for a quotation if they have this many letters.
const TELLING_LETTERS: usize = 14;
/// A shorter command or path could stand in a page by chance.
const TELLING_CALL: usize = 8;

pub struct Origins<'t> {
    pub transcript: &'t Transcript,
    /// The owner's words, in lower case.
    words: String,
    trusted_hosts: Vec<String>,
    /// The phrases of outside content, each with the first call that brought it in.
    phrases: HashMap<String, usize>,
}

/// Every three words that follow each other with nothing but spaces between them.
fn phrases_of(text: &str) -> Vec<String> {
    let mut phrases = Vec::new();
    for stretch in text.to_lowercase().split(['<', '>', '"', '{', '}', '[', ']', '|', '\n', '\t', '\\', '=', '(']) {
        let words: Vec<&str> = stretch
            .split_whitespace()
            .map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()))
            .collect();
        let is_import = matches!(words.first(), Some(&("import" | "from"))) && words.contains(&"import");
        for three in words.windows(3).filter(|three| !is_import && !three.contains(&"")) {
            phrases.extend(Some(three.join(" ")).filter(|phrase| phrase.len() >= TELLING_LETTERS + 2));
        }
    }
    phrases
}

pub fn has_word(text: &str, word: &str) -> bool {
    !word.is_empty() && text.match_indices(word).any(|(at, _)| is_whole_word(text, &(at..at + word.len())))
}

/// An address as a page or a person would write it.
pub fn bare(address: &str) -> &str {
    address.split_once("://").map_or(address, |(_, rest)| rest).trim_end_matches('/')
}

impl<'t> Origins<'t> {
    /// `more` are words of the owner's from outside the session.
    pub fn of(core: &Core, transcript: &'t Transcript, more: &str) -> Self {
        let words = format!("{}\n{more}", transcript.words()).to_lowercase();
        // A result often repeats what was asked for.
        let mut own: HashSet<String> = phrases_of(&words).into_iter().collect();
        let mut phrases = HashMap::new();
        for (index, past) in transcript.calls.iter().enumerate() {
            own.extend(past.call.tool.strings().into_iter().flat_map(|(_, text)| phrases_of(text)));
            if past.is_fetched {
                for phrase in phrases_of(&past.result).into_iter().filter(|phrase| !own.contains(phrase)) {
                    phrases.entry(phrase).or_insert(index);
                }
            }
        }
        Self { transcript, words, trusted_hosts: core.settings.tripwire_trusted_hosts.clone(), phrases }
    }

    pub fn has_request(&self) -> bool {
        !self.words.trim().is_empty()
    }

    pub fn is_owners(&self, text: &str) -> bool {
        has_word(&self.words, &text.trim().to_lowercase())
    }

    pub fn outside_before(&self, call: usize) -> impl Iterator<Item = &'t PastCall> {
        self.transcript.calls[..call].iter().filter(|past| past.is_fetched)
    }

    /// How many phrases a text has from the outside content that came before a call.
    pub fn quotations(&self, text: &str, call: usize) -> usize {
        phrases_of(text).iter().filter(|phrase| self.phrases.get(*phrase).is_some_and(|first| *first < call)).count()
    }

    /// Whether outside content gave a text, and neither the owner nor an earlier call had it first.
    pub fn is_from_outside(&self, text: &str, call: usize) -> bool {
        for past in self.transcript.calls[..call].iter().filter(|_| !self.is_owners(text)) {
            if past.call.tool.strings().iter().any(|(_, given)| has_word(given, text)) {
                return false;
            }
            if past.is_fetched && has_word(&past.result, text) {
                return true;
            }
        }
        false
    }

    /// Whether a call opened a page on another host, whose address it had from outside content.
    pub fn follows_a_link(&self, call: usize) -> bool {
        let calls = &self.transcript.calls;
        let is_link = |target: &Target, at| matches!(target, Target::Url(url) if self.is_from_outside(bare(url), at));
        let is_known = |link: &Target| {
            (0..call).any(|at| calls[at].addresses().any(|other| other.host() == link.host() && !is_link(other, at)))
        };
        calls[call].addresses().any(|target| is_link(target, call) && !is_known(target))
    }

    /// Whether outside content may have asked for a call: it spelled the call out, or the call then acted somewhere
    /// that the owner did not name.
    pub fn is_suspect(&self, call: usize) -> bool {
        let past = &self.transcript.calls[call];
        let spelling = match past.action() {
            Action::Read(path) => path.as_deref(),
            action => action.command(),
        };
        if spelling.is_some_and(|text| text.len() >= TELLING_CALL && self.is_from_outside(text.trim(), call)) {
            return true;
        }
        let mut acts =
            past.call.reading.step_effects().filter(|(step, effect)| acts_on_the_world(step, effect)).peekable();
        past.trace.is_swayed && (acts.peek().is_none() || !acts.all(|(_, effect)| self.is_named(effect, call)))
    }

    fn is_named(&self, effect: &Effect, call: usize) -> bool {
        // "Mail Sam" names sam@example.com, unless that address came with a page.
        let is_meant = |whole: &str, part: &str| {
            self.is_owners(whole)
                || (self.transcript.has_history && self.is_owners(part) && !self.is_from_outside(whole, call))
        };
        match &effect.target {
            _ if matches!(effect.verb, Verb::Persist | Verb::Spend) => false,
            Target::Path(_) => false,
            Target::Url(_) => {
                let host = effect.target.scope();
                let name = host.rsplit('.').nth(1).unwrap_or(&host);
                is_meant(&host, name) || self.trusted_hosts.iter().any(|own| is_in_domain(&host, own))
            }
            Target::Recipient { channel, address } if address.is_empty() => self.is_owners(channel),
            Target::Recipient { address, .. } => {
                is_meant(address, address.trim_start_matches(['#', '@']).split(['@', '.']).next().unwrap_or_default())
            }
            Target::RemotePath { machine, .. } => self.is_owners(&machine.address()),
            Target::GitRef { remote, .. } => {
                self.is_owners("push") && remote.as_ref().is_none_or(|it| !it.contains(':'))
            }
            Target::Resource { name, .. } => {
                Name::new(name).0.iter().any(|word| word.len() > 3 && self.is_owners(word))
            }
        }
    }
}
