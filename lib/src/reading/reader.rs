//! The reading under construction, shared by the readers of tools and of every language.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use super::budget::Budget;
use super::catalogue::Entry;
use super::holes::{self, Holes};
use super::limits::Unreadable;
use super::loops::Progress;
use super::stream::Stream;
use super::tally::Tally;
use super::{
    Cargo, Deed, Doubt, Effect, Language, Limit, Machine, Opaque, Place, Reading, Situation, Step, Verb, World,
};

/// Where the steps that are being added belong.
#[derive(Clone)]
pub struct Frame {
    pub parent: Option<usize>,
    pub language: Language,
    pub span: Range<usize>,
    /// The text being read is the call's own, so positions in it are worth recording.
    pub is_outermost: bool,
    /// The steps that must have succeeded to get here.
    pub after: Vec<usize>,
}

pub struct Reader<'a> {
    pub situation: &'a Situation<'a>,
    pub world: &'a World,
    pub reading: Reading,
    pub frame: Frame,
    /// The machine whose paths and disk this reader sees.
    pub machine: Machine,
    pub holes: Holes,
    /// What the call itself has put into files.
    pub written: BTreeMap<PathBuf, Stream>,
    /// The same on other machines.
    pub written_elsewhere: Vec<(Machine, PathBuf, Stream)>,
    /// On another machine: what was taken as a script or as statements, and so is no data that is left there.
    pub obeyed: Vec<Cargo>,
    /// The call may have made files that the world doesn't show, or removed some that it does.
    pub has_added: bool,
    pub has_removed: bool,
    /// How many names `mktemp` has given out.
    pub temporaries: usize,
    /// The scripts being read, so that one that runs itself is not followed round.
    pub running: Vec<PathBuf>,
    pub budget: Budget,
    /// The loops being followed, the outermost first.
    pub loops: Vec<Weak<Progress>>,
    /// The owner's entries, once a program has been looked up.
    pub own_catalogue: OnceCell<&'static [Entry]>,
    /// The steps that run a script of which the catalogue says that it does no more than this.
    pub vouched: HashMap<usize, Deed>,
    /// The body of each step's latest request.
    pub bodies: HashMap<usize, String>,
    /// How many turns all loops have begun.
    pub turns_begun: usize,
    tally: Tally,
    /// Steps by what makes them the same, since a loop or several possible directories bring one round again.
    known: HashMap<(Option<usize>, usize, Vec<String>), usize>,
}

impl<'a> Reader<'a> {
    pub fn new(situation: &'a Situation<'a>, world: &'a World) -> Self {
        Self {
            situation,
            world,
            reading: Reading { exports: situation.exports.clone(), ..Reading::default() },
            frame: Frame { parent: None, language: Language::Tool, span: 0..0, is_outermost: true, after: Vec::new() },
            holes: Holes::default(),
            machine: Machine::This,
            written: BTreeMap::new(),
            written_elsewhere: Vec::new(),
            obeyed: Vec::new(),
            has_added: false,
            has_removed: false,
            temporaries: 0,
            running: Vec::new(),
            budget: Budget::default(),
            loops: Vec::new(),
            own_catalogue: OnceCell::new(),
            vouched: HashMap::new(),
            bodies: HashMap::new(),
            turns_begun: 0,
            tally: Tally::default(),
            known: HashMap::new(),
        }
    }

    /// Trades all that belongs to the call as a whole with the reader of another machine.
    pub fn trade_places(&mut self, other: &mut Reader<'_>) {
        std::mem::swap(&mut self.reading, &mut other.reading);
        std::mem::swap(&mut self.frame, &mut other.frame);
        std::mem::swap(&mut self.holes, &mut other.holes);
        std::mem::swap(&mut self.budget, &mut other.budget);
        std::mem::swap(&mut self.loops, &mut other.loops);
        std::mem::swap(&mut self.turns_begun, &mut other.turns_begun);
        std::mem::swap(&mut self.running, &mut other.running);
        std::mem::swap(&mut self.own_catalogue, &mut other.own_catalogue);
        std::mem::swap(&mut self.vouched, &mut other.vouched);
        std::mem::swap(&mut self.bodies, &mut other.bodies);
    }

    /// Writes into the reading how often this reader's steps and effects come about.
    pub fn close_tally(&mut self) {
        std::mem::take(&mut self.tally).write_into(&mut self.reading);
    }

    pub fn finish(mut self) -> Reading {
        self.world.end_reading();
        self.label_requests();
        self.merge_scripts_messages();
        for step in self.reading.steps.iter_mut().filter(|step| step.effects.len() > 1) {
            let mut seen = HashSet::new();
            step.effects.retain(|effect| seen.insert(effect.clone()));
        }
        self.close_tally();
        if self.holes.is_full() {
            self.cut_short(Limit::Work);
        }
        self.reading.unread = self.budget.into_limits_met();
        if let Some(call) = self.reading.steps.first_mut().filter(|_| !self.reading.unread.is_empty()) {
            call.opaque.get_or_insert(Opaque { doubt: Doubt::OverLimit, names: Vec::new(), may_write: true });
        }
        self.reading
    }

    /// Does `work` with the steps that it adds as children of `parent`.
    pub fn under<T: Default>(&mut self, parent: usize, language: Language, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_outermost = self.frame.is_outermost && self.reading.steps[parent].language == Language::Tool;
        let inner =
            Frame { parent: Some(parent), language, span: self.frame.span.clone(), is_outermost, after: Vec::new() };
        let outer = std::mem::replace(&mut self.frame, inner);
        let value = self.nested(work);
        self.frame = outer;
        value.unwrap_or_default()
    }

    /// Notes where in the call's own text the next steps stand.
    pub fn at(&mut self, span: &Range<usize>) {
        if self.frame.is_outermost {
            self.frame.span = span.clone();
        }
    }

    pub fn begin_tool(&mut self, tool: &str) -> usize {
        let step = self.push_step(&[tool.to_owned()]);
        self.reading.steps[step].language = Language::Tool;
        self.count(step, None);
        step
    }

    /// The step for a program and its arguments. `site` tells apart the places in a text that have the same words.
    pub fn begin(&mut self, words: &[String], directory: &str, site: usize) -> usize {
        if let Some(program) = words.first() {
            self.needs_whole(program);
        }
        let key = (self.frame.parent, site, words.to_vec());
        let step = self.known.get(&key).copied().unwrap_or_else(|| {
            let step = self.push_step(words);
            self.known.insert(key, step);
            step
        });
        self.count(step, None);
        let directories = &mut self.reading.steps[step].directories;
        if !holes::has_holes(directory) && !directories.iter().any(|known| known.as_os_str() == directory) {
            directories.push(directory.into());
        }
        step
    }

    fn push_step(&mut self, words: &[String]) -> usize {
        let program = words.first().map(|word| holes::shown(word)).unwrap_or_default();
        self.reading.steps.push(Step {
            machine: self.machine.clone(),
            parent: self.frame.parent,
            after: self.frame.after.clone(),
            masked: self.frame.parent.is_some_and(|parent| self.reading.steps[parent].masked),
            span: self.frame.span.clone(),
            ..Step::new(program, words.get(1..).unwrap_or_default(), self.frame.language)
        });
        self.reading.steps.len() - 1
    }

    /// Marks the steps from `first` on as ones whose failure would not show.
    pub fn mask_from(&mut self, first: usize) {
        self.reading.steps[first..].iter_mut().for_each(|step| step.masked = true);
    }

    pub fn add(&mut self, step: usize, effect: Effect) {
        self.has_removed |= effect.verb == Verb::Delete;
        self.has_added |= effect.verb == Verb::Create;
        if effect.place().is_none() {
            self.count(step, Some(&effect));
        }
        self.reading.steps[step].effects.push(effect);
    }

    fn count(&mut self, step: usize, effect: Option<&Effect>) {
        if let Some(turn) = self.current_turn() {
            self.tally.note(step, effect, turn);
        }
    }

    pub fn doubt(&mut self, step: usize, doubt: Doubt, names: Vec<Place>) {
        self.opaque(step, Opaque { doubt, names, may_write: true });
    }

    pub fn opaque(&mut self, step: usize, more: Opaque) {
        self.has_added |= more.may_write;
        self.has_removed |= more.may_write;
        match &mut self.reading.steps[step].opaque {
            Some(opaque) => {
                opaque.doubt = opaque.doubt.max(more.doubt);
                opaque.may_write |= more.may_write;
                opaque.names.extend(more.names);
            }
            none => *none = Some(more),
        }
    }

    /// Notes that a text is run as code, for which a hole that stands for what was left out will not do.
    pub fn needs_whole(&self, code: &str) {
        for hole in self.holes.within(code) {
            if let Some(limit) = hole.unread.or(hole.is_widened.then_some(Limit::Work)) {
                self.cut_short(limit);
            }
        }
    }

    /// The text of statements, edits or a script that a program is to follow. A part too large to read may hold any.
    pub fn orders_in(&mut self, stream: &Stream) -> Rc<str> {
        let text = self.text_of(stream);
        if !self.machine.is_this() {
            self.obeyed.extend(stream.carries.iter().cloned());
        }
        self.holes.within(&text).filter_map(|hole| hole.unread).for_each(|limit| self.cut_short(limit));
        text
    }

    /// Leaves a text unread that has no syntax tree.
    pub fn cannot_parse(&mut self, step: usize, why: Unreadable, text: &str, directory: &str) {
        match why {
            Unreadable::Garbled => self.give_up(step, Doubt::Unparsed, text, directory),
            Unreadable::Past(limit) => self.cut_short(limit),
        }
    }

    /// Leaves a text unread: all that is known of it is what it mentions, and where it runs.
    pub fn give_up(&mut self, step: usize, doubt: Doubt, text: &str, directory: &str) {
        let names = self.mentions(text, directory);
        self.doubt(step, doubt, names);
        if !holes::has_holes(directory) {
            self.reading.steps[step].directories.push(directory.into());
        }
    }
}
