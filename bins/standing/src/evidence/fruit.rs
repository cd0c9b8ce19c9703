//! What has come of a card's calls that succeeded: notes only, or changed code, an act, a message.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::words::Words;
use guards::hook::Hook;
use guards::host::hermes::tools::names::serves_the_conversation;
use guards::model::{Action, Name};
use guards::outcome;
use guards::reading::{Deed, Effect, Language, Resource, Step, Target, Verb};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::commands;
use super::edits::{self, Edit};
use super::endings::Ended;
use super::run::State;
use crate::errand::Errand;
use crate::topic::Topic;
use crate::work;
use crate::worker::{Note, WorkerKey};

/// The most words of a step that are held against a card's subject.
const WORDS_COMPARED: usize = 400;

/// After one of these, a program that is not known is taken to change nothing.
const LOOKING: Words<'_> = Words("status list ls show get info version help logs");
/// Any worker runs these to find its way about.
const BROWSING: Words<'_> = Words("git ls tree cat head tail less grep rg sed awk wc find fd");
/// A worker starts, stops and installs these on its way to other work.
const MACHINERY: [Resource; 13] = {
    use Resource::*;
    [Table, Rows, Database, Volume, Container, Image, Cloud, Deployment, Package, Service, Process, Forge, Screen]
};

/// A new document is none of these: any worker can write one about anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fruit {
    /// A document that was there before has been changed.
    Revision,
    /// Code or configuration has been written.
    Code,
    /// Files have been moved, copied or deleted, something has been done to a service or a device, or a program has run
    /// that may have done anything.
    Act,
    Message,
}

/// The fruits of a whole card.
#[derive(Default, Serialize, Deserialize)]
pub struct Harvest(BTreeSet<Fruit>);

impl Harvest {
    pub fn has_any(&self, fruits: &[Fruit]) -> bool {
        fruits.iter().any(|fruit| self.0.contains(fruit))
    }
}

impl Note for Harvest {
    const KIND: &'static str = "harvest";
}

/// When the worker last had an answer about what the card names.
#[derive(Serialize, Deserialize)]
pub struct Looked(pub Time);

impl Note for Looked {
    const KIND: &'static str = "looked";
}

/// When the chore that the card orders was seen to succeed.
#[derive(Serialize, Deserialize)]
pub struct ChoreDone {
    pub at: Time,
    /// Another act has failed since, so it may be done only in part.
    pub is_in_doubt: bool,
}

impl Note for ChoreDone {
    const KIND: &'static str = "chore";
}

/// What one step of a call has come to.
pub struct Yield {
    pub fruit: Fruit,
    /// It acts on a mailbox, a calendar, a device or their kind, and not on files or on what code runs on.
    pub is_at_service: bool,
    /// The step's words, if it is known to have succeeded.
    pub words: Vec<String>,
    /// The file that it wrote or deleted, which may be only a note of the worker's own.
    file: Option<PathBuf>,
    /// Installing dependencies is work only where that is the card's chore.
    pub is_preparation: bool,
}

impl Yield {
    fn new(fruit: Fruit, file: Option<PathBuf>) -> Self {
        Self { fruit, is_at_service: false, words: Vec::new(), file, is_preparation: false }
    }
}

/// What a call has come to.
#[derive(Default)]
pub struct Crop {
    yields: Vec<Yield>,
    /// The words of the steps that asked a program, a machine or a service, and got an answer.
    inquiry: Vec<String>,
    /// An answer often names what the call knew only by a number.
    printed: Vec<String>,
    /// One of its acts has failed.
    has_failed: bool,
}

impl Crop {
    pub fn of(hook: &Hook, ended: &Ended<'_>) -> Self {
        let acting = if work::is_on_the_side(ended.call) { Vec::new() } else { work::acting_steps(ended.call) };
        let (failed, done): (Vec<_>, Vec<_>) =
            acting.into_iter().partition(|(index, _)| ended.state(*index, Topic::Change) == Some(State::Failed));
        let yields: Vec<Yield> =
            done.into_iter().flat_map(|(index, step)| yields_of(hook, ended, index, step)).collect();
        let mut printed = if yields.is_empty() { Vec::new() } else { Name::new(&ended.printed).0 };
        printed.truncate(WORDS_COMPARED);
        Self { yields, inquiry: inquiry(hook, ended), printed, has_failed: !failed.is_empty() }
    }

    pub fn is_empty(&self) -> bool {
        self.yields.is_empty() && self.inquiry.is_empty() && !self.has_failed
    }

    /// Most calls only look at something that the card does not name.
    pub fn bears_on(&self, errand: &Errand) -> bool {
        !self.yields.is_empty() || self.has_failed || errand.is_answered_by(&self.inquiry)
    }

    pub fn gather(self, connection: &Connection, hook: &Hook, worker: &WorkerKey, errand: &Errand) -> Result<()> {
        let card = worker.whole_card();
        let mut harvest: Harvest = card.note(connection, "")?.unwrap_or_default();
        let known = harvest.0.len();
        if errand.is_answered_by(&self.inquiry) {
            worker.keep(connection, &Looked(hook.now), hook.now)?;
        }
        for step in &self.yields {
            let is_own_note = step.file.as_ref().map(|file| work::is_new(connection, worker, file)).transpose()?;
            // No proof can open a note in the owner's vault.
            let is_beyond_proof = step.fruit == Fruit::Revision
                && step.file.as_ref().is_some_and(|file| !file.starts_with(hook.session.workspace()));
            let is_chore = errand.wanted().is_some_and(|wanted| match &wanted.chore {
                Some(chore) if is_beyond_proof => {
                    (wanted.speaks_of_paper || is_own_note == Some(false)) && chore.subject.is_in(&step.words)
                }
                Some(chore) => is_own_note != Some(true) && chore.is_done_by(step, &self.printed),
                None => false,
            });
            if is_chore {
                worker.keep(connection, &ChoreDone { at: hook.now, is_in_doubt: false }, hook.now)?;
            } else if step.fruit == Fruit::Code {
                worker.forget(connection, |_: &ChoreDone| true)?;
            }
            if is_own_note != Some(true) && (is_chore || !step.is_preparation) {
                harvest.0.insert(step.fruit);
            }
        }
        if self.has_failed
            && let Some(done) = worker.note::<ChoreDone>(connection, "")?
        {
            worker.keep(connection, &ChoreDone { is_in_doubt: true, ..done }, hook.now)?;
        }
        if harvest.0.len() > known { card.keep(connection, &harvest, hook.now) } else { Ok(()) }
    }
}

fn yields_of(hook: &Hook, ended: &Ended<'_>, index: usize, step: &Step) -> Vec<Yield> {
    let is_preparation = work::is_preparation(&ended.call.reading, index);
    let mut found: Vec<Yield> = step.effects.iter().filter_map(|effect| yield_of(hook, step, effect)).collect();
    let only_looks = outcome::only_looks(step)
        || step.deed.is_some_and(Deed::only_looks)
        || step.line().operands().take(2).any(|word| LOOKING.has(word));
    if work::is_spent_rewrite(&ended.call.reading, index) {
        found.push(Yield::new(Fruit::Code, None));
    }
    if found.is_empty() && (is_preparation || (step.opaque.is_some() && !only_looks)) {
        let sends = commands::bearings(ended.call, index).iter().any(|it| it.topic == Topic::Message);
        found.push(Yield::new(if sends { Fruit::Message } else { Fruit::Act }, None));
    }
    found.dedup_by(|one, other| (one.fruit, &one.file) == (other.fruit, &other.file));
    found.iter_mut().for_each(|it| it.is_preparation = is_preparation);
    // Handing the work on, or saving it, is not doing it.
    let hands_on = |effect: &Effect| matches!(effect.target, Target::Resource { kind: Resource::Card, .. });
    let is_aside = step.effects.iter().any(hands_on) || (step.program == "git" && !is_preparation);
    if let Some(first) = found.first_mut().filter(|_| !is_aside) {
        first.words = words_of(ended, index);
    }
    found
}

/// A step's words, if it is known to have succeeded.
fn words_of(ended: &Ended<'_>, index: usize) -> Vec<String> {
    let (tool, step) = (&ended.call.tool, &ended.call.reading.steps[index]);
    let mut words = match (ended.state(index, Topic::Change), step.language) {
        (Some(State::Passed), Language::Shell) if !step.has_input => Name::new(&step.command_line()).0,
        (Some(State::Passed), _) => {
            let strings = tool.strings().into_iter().map(|(_, text)| text);
            strings.chain([&*tool.tool]).flat_map(|text| Name::new(text).0).collect()
        }
        _ => Vec::new(),
    };
    words.truncate(WORDS_COMPARED);
    words
}

fn inquiry(hook: &Hook, ended: &Ended<'_>) -> Vec<String> {
    let call = ended.call;
    let is_of_the_session = matches!(call.tool.action, Action::Todo) || serves_the_conversation(&call.tool.tool);
    if call.tool.action.card().is_some() || is_of_the_session {
        return Vec::new();
    }
    let inquires = |step: &Step| {
        let acts = step.effects.iter().any(|effect| effect.verb.writes() || yield_of(hook, step, effect).is_some());
        let is_only_frame = step.language == Language::Tool && call.tool.action.runs_code();
        !acts && !is_only_frame && !outcome::is_filler(step) && !BROWSING.has(&step.program)
    };
    let steps = call.reading.steps.iter().enumerate().filter(|(_, step)| inquires(step));
    steps.flat_map(|(index, _)| words_of(ended, index)).take(WORDS_COMPARED).collect()
}

fn yield_of(hook: &Hook, step: &Step, effect: &Effect) -> Option<Yield> {
    let workplace = hook.workplace();
    let is_bookkeeping = matches!(effect.target, Target::Resource { kind: Resource::Todo | Resource::Agent, .. });
    // A script is judged by its own steps.
    let runs_script = effect.verb == Verb::Run && !matches!(effect.target, Target::Resource { .. });
    if is_bookkeeping || runs_script || !work::is_lasting(effect, &workplace) {
        return None;
    }
    if effect.deed().is_some_and(|deed| matches!(deed, Deed::SendMail | Deed::SendMessage)) {
        return Some(Yield::new(Fruit::Message, None));
    }
    let Some(place) = effect.place_of_work().filter(|_| effect.verb.writes()) else {
        let is_at_service = match effect.target {
            Target::Resource { kind, .. } => !MACHINERY.contains(&kind),
            _ => step.language == Language::Tool,
        };
        return Some(Yield { is_at_service, ..Yield::new(Fruit::Act, None) });
    };
    let file = place.path().map(PathBuf::from);
    let is_typed = effect.verb != Verb::Delete && (step.language != Language::Shell || work::types_text(step));
    let is_in_project = file.as_ref().is_some_and(|file| hook.world.git_root(file).is_some());
    // A workflow or a `.gitignore` outdates no test, and is no note either.
    let is_code = Edit::of(step, effect, &workplace)
        .is_some_and(|(edit, _)| edit == Edit::Code || !file.as_deref().is_some_and(edits::is_prose));
    Some(match (is_code && (is_typed || is_in_project), is_typed) {
        (true, _) => Yield::new(Fruit::Code, None),
        (false, true) => Yield::new(Fruit::Revision, file),
        (false, false) => Yield::new(Fruit::Act, file.filter(|_| effect.verb == Verb::Delete)),
    })
}
