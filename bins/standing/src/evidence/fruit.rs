//! What has come of a card's calls that succeeded: notes only, or changed code, an act, a message.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::words::Words;
use guards::hook::Hook;
use guards::model::{Action, Name};
use guards::outcome;
use guards::reading::{Deed, Effect, Language, Resource, Step, Target, Verb};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::edits::Edit;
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
const BROWSING: Words<'_> = Words("git ls tree cat head tail less");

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
pub struct Harvest(pub BTreeSet<Fruit>);

impl Note for Harvest {
    const KIND: &'static str = "harvest";
    fn key(&self) -> String {
        String::new()
    }
}

/// When the chore that the card orders, or a look at what it asks about, was seen to succeed.
#[derive(Serialize, Deserialize)]
pub struct ChoreDone(pub Time);

impl Note for ChoreDone {
    const KIND: &'static str = "chore";
    fn key(&self) -> String {
        String::new()
    }
}

/// What one effect or step of a call has come to.
pub struct Yield {
    fruit: Fruit,
    /// The file that it wrote or deleted, which may be only a note of the worker's own.
    file: Option<PathBuf>,
    /// The step's words, if it is known to have succeeded.
    words: Vec<String>,
    /// Installing dependencies is work only where that is the card's chore.
    is_preparation: bool,
}

pub fn of(hook: &Hook, ended: &Ended<'_>) -> Vec<Yield> {
    let (call, mut found) = (ended.call, Vec::new());
    for (index, step) in work::acting_steps(call) {
        if ended.state(index, Topic::Change) == Some(State::Failed) {
            continue;
        }
        let is_preparation = work::is_preparation(&call.reading, index);
        let mut words = words_of(ended, index);
        let mut fruits: Vec<_> = step.effects.iter().filter_map(|effect| fruit_of(hook, step, effect)).collect();
        if fruits.is_empty() && is_preparation {
            fruits.push((Fruit::Act, None));
        }
        let only_looks = outcome::only_looks(step)
            || step.deed.is_some_and(Deed::only_looks)
            || step.line().operands().take(2).any(|word| LOOKING.has(word));
        if fruits.is_empty() && step.opaque.is_some() && !only_looks {
            fruits.push((Fruit::Act, None));
        }
        // Handing the work on, or saving it, is not doing it.
        let hands_on = |effect: &Effect| matches!(effect.target, Target::Resource { kind: Resource::Card, .. });
        if step.effects.iter().any(hands_on) || (step.program == "git" && !is_preparation) {
            words.clear();
        }
        fruits.dedup();
        found.extend(fruits.into_iter().map(|(fruit, file)| Yield {
            fruit,
            file,
            words: std::mem::take(&mut words),
            is_preparation,
        }));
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

/// The words of a call's steps that asked a program, a machine or a service, and got an answer.
pub fn inquiry(ended: &Ended<'_>) -> Vec<String> {
    let call = ended.call;
    if call.tool.action.card().is_some() || matches!(call.tool.action, Action::Todo) {
        return Vec::new();
    }
    let inquires = |step: &Step| {
        let writes = step.effects.iter().any(|effect| effect.verb.writes() && effect.place().is_some());
        let is_only_frame = step.language == Language::Tool && call.tool.action.runs_code();
        !writes && !is_only_frame && !outcome::is_filler(step) && !BROWSING.has(&step.program)
    };
    let steps = call.reading.steps.iter().enumerate().filter(|(_, step)| inquires(step));
    steps.flat_map(|(index, _)| words_of(ended, index)).take(WORDS_COMPARED).collect()
}

fn fruit_of(hook: &Hook, step: &Step, effect: &Effect) -> Option<(Fruit, Option<PathBuf>)> {
    let workplace = hook.workplace();
    let is_bookkeeping = matches!(effect.target, Target::Resource { kind: Resource::Todo | Resource::Agent, .. });
    if is_bookkeeping || !work::is_lasting(effect, &workplace) || effect.verb == Verb::Run {
        return None;
    }
    if effect.deed().is_some_and(|deed| matches!(deed, Deed::SendMail | Deed::SendMessage)) {
        return Some((Fruit::Message, None));
    }
    let Some(place) = effect.place_of_work().filter(|_| effect.verb.writes()) else { return Some((Fruit::Act, None)) };
    let file = place.path().map(PathBuf::from);
    let is_typed = effect.verb != Verb::Delete && (step.language != Language::Shell || work::types_text(step));
    let is_in_project = file.as_ref().is_some_and(|file| hook.world.git_root(file).is_some());
    let is_code = matches!(Edit::of(step, effect, &workplace), Some((Edit::Code, _)));
    Some(match (is_code && (is_typed || is_in_project), is_typed) {
        (true, _) => (Fruit::Code, None),
        (false, true) => (Fruit::Revision, file),
        (false, false) => (Fruit::Act, file.filter(|_| effect.verb == Verb::Delete)),
    })
}

pub fn gather(
    connection: &Connection,
    hook: &Hook,
    worker: &WorkerKey,
    yields: Vec<Yield>,
    inquiry: &[String],
) -> Result<()> {
    let card = worker.whole_card();
    let mut harvest: Harvest = card.note(connection, "")?.unwrap_or_default();
    let known = harvest.0.len();
    // No proof can open a note in the owner's vault.
    let is_beyond_proof = |it: &Yield| {
        it.fruit == Fruit::Revision && it.file.as_ref().is_some_and(|file| !file.starts_with(hook.session.workspace()))
    };
    let may_be_chore = yields.iter().any(|it| matches!(it.fruit, Fruit::Act | Fruit::Message) || is_beyond_proof(it));
    let may_close = may_be_chore || !inquiry.is_empty();
    let errand = if may_close { Errand::of_worker(hook, connection, worker)? } else { Errand::Unknown };
    let is_filed = |it: &Yield| is_beyond_proof(it) && errand.wanted().is_some_and(|wanted| wanted.is_about(&it.words));
    if errand.is_answered_by(inquiry) || yields.iter().any(is_filed) {
        worker.keep(connection, &ChoreDone(hook.now), hook.now)?;
    }
    for Yield { fruit, file, words, is_preparation } in yields {
        if file.map(|file| work::is_new(connection, worker, &file)).transpose()? == Some(true) {
            continue;
        }
        let is_chore = errand.wanted().is_some_and(|wanted| wanted.is_carried_out_by(fruit, &words));
        if is_chore {
            worker.keep(connection, &ChoreDone(hook.now), hook.now)?;
        }
        if is_chore || !is_preparation {
            harvest.0.insert(fruit);
        }
    }
    if harvest.0.len() > known { card.keep(connection, &harvest, hook.now) } else { Ok(()) }
}
