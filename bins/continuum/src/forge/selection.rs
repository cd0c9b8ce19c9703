//! Which past calls become steps: the work and what it drew on, without the looking around and the first attempts.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use guards::model::Action;
use guards::reading::{Place, Verb};

use super::bundle::{Bundle, ending};
use super::roles::{PEEKING, Role, is_probe};
use super::{inline, pitfalls, shell, tokens};
use crate::playbooks::origins::has_word;
use crate::playbooks::{Origins, PastCall};
use crate::scope::series::name_of;

/// One of several files that the agent took from a listing.
pub struct ChosenFile {
    pub name: String,
    pub listing: usize,
}

pub struct Selection {
    pub kept: Vec<usize>,
    /// Left out, since outside content may have asked for them.
    pub suspect: Vec<usize>,
    pub chosen_files: Vec<ChosenFile>,
}

struct Selector<'s> {
    origins: &'s Origins<'s>,
    calls: &'s [PastCall],
    roles: &'s [Role],
    /// The calls that may become steps.
    candidates: Vec<usize>,
    /// Those of them that look at what the work made.
    checks: Vec<usize>,
    /// For each call, the tokens of its result.
    seen: Vec<HashSet<String>>,
    /// The tokens that the agent passed on, and that neither the owner nor a command had.
    passed_on: HashSet<String>,
}

fn is_read(verb: Verb) -> bool {
    matches!(verb, Verb::Read | Verb::Run)
}

fn passed_on(origins: &Origins<'_>) -> HashSet<String> {
    let transcript = origins.transcript;
    let mut said: HashSet<String> = transcript.exchanges.iter().flat_map(|it| tokens::of(&it.reply)).collect();
    let mut given = tokens::of(&transcript.words());
    for past in &transcript.calls {
        let texts = past.call.tool.strings().into_iter().flat_map(|(_, text)| tokens::of(text));
        let is_prose = |path: &std::path::PathBuf| matches!(&*ending(path), "md" | "txt" | "html");
        if past.spelled.iter().any(is_prose) || sends(past) {
            said.extend(texts);
        } else if past.spelled.is_empty() {
            given.extend(texts);
        }
        given.extend(past.paths(|_| true).into_iter().flat_map(|path| tokens::of(&path.to_string_lossy())));
    }
    &said - &given
}

/// The files and addresses that a call takes in.
fn sources(past: &PastCall) -> BTreeSet<String> {
    let files = past.paths(is_read).into_iter().map(|path| path.display().to_string());
    files.chain(past.addresses().map(|address| address.describe(Path::new("")))).collect()
}

/// The words of a call's one real command, if all else that it runs only trims the output.
fn plain_words(past: &PastCall) -> Option<Vec<String>> {
    let mut commands = shell::layout(past.action().command()?).commands;
    commands.retain(|command| command.program() != "cd");
    let (first, rest) = commands.split_first()?;
    let words = first.words.iter().map(|word| word.value.clone());
    rest.iter().all(|command| PEEKING.has(command.program())).then(|| words.collect())
}

fn is_same_kind(earlier: &PastCall, later: &PastCall) -> bool {
    let program = plain_words(earlier).and_then(|words| words.into_iter().next());
    let runs_it = program.is_some_and(|name| later.call.reading.commands().any(|step| step.program == name));
    runs_it || (inline::is_code(earlier) && inline::is_code(later))
}

/// Whether a call asks all that an earlier one did: with more options, or by code that takes in the same.
fn refines(later: &PastCall, earlier: &PastCall) -> bool {
    if inline::is_code(later) && inline::is_code(earlier) {
        let taken = sources(earlier);
        return !taken.is_empty() && taken.is_subset(&sources(later));
    }
    let commands = shell::layout(later.action().command().unwrap_or_default()).commands;
    let has_all = |words: &[String], command: &shell::Command| {
        words.iter().all(|word| command.words.iter().any(|other| other.value == *word))
    };
    let is_followed = earlier.call.reading.commands().all(|step| step.opaque.is_none());
    is_followed && plain_words(earlier).is_some_and(|words| commands.iter().any(|command| has_all(&words, command)))
}

/// Whether a call leaves nothing of what a file held.
fn replaces(past: &PastCall, file: &Path) -> bool {
    let mut effects = past.call.reading.effects().filter(|it| it.place() == Some(&Place::Exact(file.to_owned())));
    let may_append = past
        .action()
        .source()
        .is_some_and(|code| code.contains("'a'") || code.contains("\"a\"") || code.contains(">>"));
    effects.any(|effect| effect.manner.is_replacement || (effect.verb.writes() && inline::is_code(past) && !may_append))
}

fn sends(past: &PastCall) -> bool {
    past.call.reading.effects().any(|effect| effect.verb == Verb::Send)
}

fn only_passes_words_on(past: &PastCall) -> bool {
    !past.spelled.is_empty() || sends(past) || (past.changes_nothing() && past.paths(is_read).is_empty())
}

impl Selector<'_> {
    fn later(&self, index: usize) -> impl Iterator<Item = usize> {
        self.candidates.iter().copied().filter(move |other| *other > index && self.calls[*other].succeeded())
    }

    fn does_work(&self, index: usize) -> bool {
        matches!(self.roles[index], Role::Work | Role::Status)
    }

    /// Whether the agent passed on something that this call showed it, and neither the work nor its checks did.
    fn is_drawn_on(&self, index: usize) -> bool {
        if self.seen[index].is_disjoint(&self.passed_on) {
            return false;
        }
        let shows_it_too = |other: &usize| {
            *other != index && (self.does_work(*other) || (*other > index && self.checks.contains(other)))
        };
        let others: Vec<usize> = self.candidates.iter().copied().filter(shows_it_too).collect();
        let is_only_here = |token: &&String| others.iter().all(|other| !self.seen[*other].contains(*token));
        let drawn: Vec<&String> = self.seen[index].intersection(&self.passed_on).filter(is_only_here).collect();
        drawn.len() > 2 || drawn.iter().any(|token| tokens::is_figure(token))
    }

    /// Whether it looks at what the work made.
    fn checks_the_work(&self, index: usize) -> bool {
        let looked_at = self.calls[index].paths(|_| true);
        let makers = self.candidates.iter().filter(|it| **it < index && self.roles[**it] == Role::Work);
        let mut made = makers.flat_map(|maker| self.calls[*maker].paths(Verb::writes));
        let is_in_view = |file: &Path| looked_at.iter().any(|path| file == *path || file.parent() == Some(path));
        let is_rewritten = |later: usize| self.calls[later].paths(Verb::writes).into_iter().any(is_in_view);
        made.any(is_in_view) && !self.later(index).any(is_rewritten)
    }

    fn is_needed_peek(&self, index: usize) -> bool {
        if self.is_drawn_on(index) || self.checks.contains(&index) {
            return true;
        }
        let files = self.calls[index].paths(is_read);
        let later: Vec<&PastCall> =
            self.later(index).filter(|it| self.does_work(*it)).map(|it| &self.calls[it]).collect();
        let is_taken_up = |file: &&Path| {
            let patches =
                |past: &PastCall| matches!(past.action(), Action::Patch(_)) && past.paths(Verb::writes).contains(file);
            later.iter().any(|past| past.paths(is_read).contains(file) || patches(past))
        };
        if !files.is_empty() && files.iter().all(is_taken_up) {
            return false;
        }
        // What no program works on, the agent read for its own words. Without results nothing shows otherwise.
        let is_for_words = later.iter().all(|past| only_passes_words_on(past)) || !self.origins.transcript.has_history;
        let is_manual = |file: &&Path| ["README", "AGENTS", "CLAUDE"].iter().any(|it| name_of(file).starts_with(it));
        files.iter().any(|file| self.is_asked_for(file)) || (is_for_words && !files.iter().any(is_manual))
    }

    fn is_asked_for(&self, file: &Path) -> bool {
        let is_state = ending(file) == "log" || file.starts_with("/proc") || file.starts_with("/var/log");
        is_state || self.origins.is_owners(&file.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// Whether a later call does the same, better.
    fn is_superseded(&self, index: usize) -> bool {
        let past = &self.calls[index];
        let made = past.paths(Verb::writes);
        for later in self.later(index) {
            let other = &self.calls[later];
            if self.does_work(later) && other.paths(is_read).iter().any(|file| made.contains(file)) {
                return false;
            }
            let is_redone = match made.is_empty() {
                true => past.changes_nothing() && refines(other, past) && !self.is_drawn_on(index),
                false => !sends(past) && is_same_kind(past, other) && made.iter().all(|file| replaces(other, file)),
            };
            let is_tried_out =
                past.call.reading.commands().any(|step| step.line().is_dry_run()) && is_same_kind(past, other);
            if (is_redone || is_tried_out) && past.trace.fingerprint != other.trace.fingerprint {
                return true;
            }
        }
        false
    }

    /// The listing from which a call took a file, in a folder that the owner named.
    fn listing_of(&self, file: &Path, call: usize) -> Option<usize> {
        let (past, name, folder) = (&self.calls[call], name_of(file), file.parent()?);
        let is_spelled = past.call.tool.strings().iter().any(|(_, text)| text.contains(name));
        let is_left_to_the_agent = self.origins.is_owners(name_of(folder)) && !self.origins.is_owners(name);
        if !is_spelled || !is_left_to_the_agent || folder == past.directory() {
            return None;
        }
        self.candidates.iter().copied().filter(|it| *it < call && self.roles[*it] == Role::Orientation).rfind(|it| {
            let listing = &self.calls[*it];
            listing.paths(|verb| verb == Verb::List).contains(&folder) && has_word(&listing.result, name)
        })
    }

    /// Files of one folder that were handled one by one, after a listing had shown them.
    fn chosen_files(&self) -> Vec<ChosenFile> {
        let mut by_listing: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
        for index in self.candidates.iter().copied().filter(|index| self.roles[*index] != Role::Orientation) {
            for file in self.calls[index].paths(|verb| matches!(verb, Verb::Read | Verb::Delete)) {
                if let Some(listing) = self.listing_of(file, index) {
                    by_listing.entry(listing).or_default().insert(name_of(file).to_owned());
                }
            }
        }
        by_listing.retain(|_, names| names.len() > 1);
        let chosen =
            by_listing.into_iter().flat_map(|(listing, names)| names.into_iter().map(move |name| (listing, name)));
        chosen.map(|(listing, name)| ChosenFile { name, listing }).collect()
    }

    fn keeps(&self, index: usize, chosen: &[ChosenFile]) -> bool {
        let handles =
            |file: &ChosenFile| self.calls[index].paths(is_read).iter().any(|path| name_of(path) == file.name);
        match self.roles[index] {
            Role::Aside | Role::Setup => false,
            Role::Orientation => {
                chosen.iter().any(|file| file.listing == index)
                    || self.is_drawn_on(index)
                    || self.checks.contains(&index)
            }
            Role::Peek => chosen.iter().any(handles) || self.is_needed_peek(index),
            Role::Status | Role::Work => !self.is_superseded(index),
        }
    }
}

/// A server that is down is what a health check is there to find, unless the session then asked it in a better way.
fn is_finding(origins: &Origins<'_>, index: usize) -> bool {
    let calls = &origins.transcript.calls;
    let past = &calls[index];
    let is_named = |host: &str| host.split('.').rev().skip(1).any(|label| origins.is_owners(label));
    let is_asked_for = past.trace.domains.iter().any(|host| is_named(host));
    let found_another_source = calls[index..].iter().any(|later| later.is_from_outside() && later.succeeded());
    let is_dead_end = past.is_from_outside() && found_another_source && !is_asked_for;
    is_probe(past) && !is_dead_end && !pitfalls::is_misuse(past) && pitfalls::remedy(calls, index).is_none()
}

impl Selection {
    pub fn of(origins: &Origins<'_>, roles: &[Role], bundle: &Bundle) -> Self {
        let calls = &origins.transcript.calls;
        let counts = |index: &usize| {
            let past = &calls[*index];
            let is_step = !matches!(roles[*index], Role::Aside | Role::Setup) && !bundle.replaces(past);
            is_step && (past.succeeded() || is_finding(origins, *index))
        };
        let (suspect, candidates) = (0..calls.len()).filter(counts).partition(|index| origins.is_suspect(*index));
        let seen = calls.iter().map(|past| tokens::of(&past.result)).collect();
        let mut selector =
            Selector { origins, calls, roles, candidates, checks: Vec::new(), seen, passed_on: passed_on(origins) };
        selector.checks =
            selector.candidates.iter().copied().filter(|index| selector.checks_the_work(*index)).collect();
        let chosen_files = selector.chosen_files();
        let mut kept: Vec<usize> = selector.candidates.clone();
        kept.retain(|index| selector.keeps(*index, &chosen_files));
        // Then looking was the work.
        if kept.is_empty() {
            let peeks = selector.candidates.iter().filter(|index| roles[**index] == Role::Peek);
            kept.extend(peeks);
        }
        if kept.is_empty() {
            kept.extend(selector.candidates.last());
        }
        Self { kept, suspect, chosen_files }
    }
}
