//! The reading under construction, shared by the readers of tools and of every language.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use super::holes::{self, ANYTHING, Holes};
use super::stream::Stream;
use super::{Doubt, Effect, Language, Opaque, Place, Reading, Situation, Step, Verb, World, limits};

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
    pub holes: Holes,
    /// What the call itself has put into files.
    pub written: BTreeMap<PathBuf, Stream>,
    /// The call may have made files that the world doesn't show, or removed some that it does.
    pub has_added: bool,
    pub has_removed: bool,
    /// How many names `mktemp` has given out.
    pub temporaries: usize,
    /// The scripts being read, so that one that runs itself is not followed round.
    pub running: Vec<PathBuf>,
    /// A limit was reached, and something was skipped.
    pub is_cut_short: bool,
    /// Steps by what makes them the same, since a loop or several possible directories bring one round again.
    known: HashMap<(Option<usize>, usize, Vec<String>), usize>,
    depth: usize,
    work_left: usize,
    text_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(situation: &'a Situation<'a>, world: &'a World) -> Self {
        Self {
            situation,
            world,
            reading: Reading { exports: situation.exports.clone(), ..Reading::default() },
            frame: Frame { parent: None, language: Language::Tool, span: 0..0, is_outermost: true, after: Vec::new() },
            holes: Holes::default(),
            written: BTreeMap::new(),
            has_added: false,
            has_removed: false,
            temporaries: 0,
            running: Vec::new(),
            is_cut_short: false,
            known: HashMap::new(),
            depth: 0,
            work_left: limits::WORK,
            text_left: limits::BUILT_TEXT,
        }
    }

    pub fn finish(mut self) -> Reading {
        self.world.end_reading();
        for step in self.reading.steps.iter_mut().filter(|step| step.effects.len() > 1) {
            let mut seen = HashSet::new();
            step.effects.retain(|effect| seen.insert(effect.clone()));
        }
        self.reading
    }

    /// Takes one unit of work from the budget, if any is left.
    pub fn work(&mut self) -> bool {
        self.is_cut_short |= self.work_left == 0;
        self.work_left.checked_sub(1).map(|left| self.work_left = left).is_some()
    }

    /// Takes the work of copying or searching so many items.
    pub fn work_on(&mut self, items: usize) -> bool {
        (0..items / 64).all(|_| self.work())
    }

    /// Text that the call built, or a hole once it has built too much.
    pub fn afford(&mut self, text: String) -> String {
        match self.text_left.checked_sub(text.len()).filter(|_| text.len() <= 2 * limits::TEXT) {
            Some(left) => {
                self.text_left = left;
                text
            }
            None => {
                (self.is_cut_short, self.work_left) = (true, 0);
                ANYTHING.to_string()
            }
        }
    }

    /// Does `work` one level deeper, unless that is too deep.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.descend() {
            return None;
        }
        let value = work(self);
        self.ascend();
        Some(value)
    }

    pub fn descend(&mut self) -> bool {
        let has_room = self.depth < limits::DEPTH;
        self.depth += usize::from(has_room);
        self.is_cut_short |= !has_room;
        has_room
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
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
        step
    }

    /// The step for a program and its arguments. `site` tells apart the places in a text that have the same words.
    pub fn begin(&mut self, words: &[String], directory: &str, site: usize) -> usize {
        let key = (self.frame.parent, site, words.to_vec());
        let step = self.known.get(&key).copied().unwrap_or_else(|| {
            let step = self.push_step(words);
            self.known.insert(key, step);
            step
        });
        let directories = &mut self.reading.steps[step].directories;
        if !holes::has_holes(directory) && !directories.iter().any(|known| known.as_os_str() == directory) {
            directories.push(directory.into());
        }
        step
    }

    fn push_step(&mut self, words: &[String]) -> usize {
        let mut shown = words.iter().map(|word| holes::shown(word));
        self.reading.steps.push(Step {
            parent: self.frame.parent,
            after: self.frame.after.clone(),
            masked: self.frame.parent.is_some_and(|parent| self.reading.steps[parent].masked),
            span: self.frame.span.clone(),
            ..Step::new(shown.next().unwrap_or_default(), shown.collect(), self.frame.language)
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
        self.reading.steps[step].effects.push(effect);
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

    /// Reads a call's own text in each directory that it may start in. Whatever a limit cuts off is covered by what
    /// the text mentions.
    pub fn outermost(&mut self, step: usize, text: &str, directories: &[PathBuf], read: impl FnOnce(&mut Self)) {
        read(self);
        if std::mem::take(&mut self.is_cut_short) {
            for directory in directories {
                self.give_up(step, Doubt::OverLimit, text, &directory.to_string_lossy());
            }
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
