//! Loops. One is followed turn by turn while that is cheap, and otherwise with a few wider items for the rest.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use super::reader::Reader;
use super::tally::Turn;
use super::{Times, holes, limits};

/// The work that following a loop turn by turn may take. Widening a count loses little, so that is done sooner.
const FOR_NAMES: usize = 10_000;
const FOR_NUMBERS: usize = 500;

/// The same inside a loop that has been widened, or once the call has used up half of its work.
const IN_HASTE: usize = 50;

/// The work of a whole nest of loops, past which the third and those deeper get a single turn, or the fourth and deeper.
const FOR_A_NEST: usize = 2 * FOR_NAMES;
const FOR_A_DEEP_NEST: usize = FOR_NAMES / 10;

/// How far a loop has got. It counts as running for as long as its [`Pace`] lives.
pub struct Progress {
    began: usize,
    is_widened: Cell<bool>,
    turn: Cell<Turn>,
}

/// Tells a loop when to widen what it has left.
pub struct Pace {
    progress: Rc<Progress>,
    allowance: usize,
    turns: usize,
    /// The turns that widening took away, which the next one stands for too.
    merged: usize,
    /// A range of numbers has had its one turn, and any further one repeats it.
    is_counted: bool,
    /// The rest is to get one turn, with one item that stands for them all.
    pub is_rushed: bool,
}

impl Pace {
    /// Call before each turn, with the number of turns that are known to be left. It says yes once at most.
    pub fn is_time_to_widen(&mut self, reader: &Reader<'_>, turns_left: usize) -> bool {
        let spent = reader.budget.work_done() - self.progress.began;
        let expected = spent + spent * turns_left / self.turns.max(1);
        self.turns += 1;
        let is_too_dear = self.is_rushed || expected > self.allowance || turns_left > limits::EXPANSION;
        is_too_dear && !self.progress.is_widened.replace(true)
    }

    /// Notes that so many turns were made into so many.
    pub fn note_widening(&mut self, before: usize, after: usize) {
        self.merged = before.saturating_sub(after);
    }

    /// Begins a turn for an item, which is empty if nothing is known of it or of how many there are.
    pub fn begin_turn(&mut self, reader: &mut Reader<'_>, item: &str) {
        let range = reader.holes.within(item).find_map(|hole| hole.numbers);
        let weight = match range {
            _ if self.is_widened() => Times::exactly(1 + std::mem::take(&mut self.merged) as u32),
            Some(count) => Times::exactly(if std::mem::replace(&mut self.is_counted, true) { 0 } else { count }),
            None if item.chars().all(holes::is_hole) => Times::OPEN,
            None => Times::exactly(1),
        };
        reader.turns_begun += 1;
        self.progress.turn.set(Turn { number: reader.turns_begun, weight });
    }

    /// For a loop that turns out to go through numbers.
    pub fn note_counting(&mut self) {
        self.allowance = self.allowance.min(FOR_NUMBERS);
    }

    pub fn is_widened(&self) -> bool {
        self.progress.is_widened.get()
    }
}

/// A loop over words.
pub struct Turns {
    pub pace: Pace,
    left: VecDeque<String>,
    directory: String,
}

impl Turns {
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Option<String> {
        reader.keep_pace(&mut self.pace, &mut self.left, &self.directory);
        self.left.pop_front().inspect(|item| self.pace.begin_turn(reader, item))
    }
}

pub fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

impl Reader<'_> {
    /// Begins a loop.
    pub fn pace(&mut self, is_counting: bool) -> Pace {
        self.loops.retain(|running| running.strong_count() > 0);
        let outer: Vec<Rc<Progress>> = self.loops.iter().filter_map(Weak::upgrade).collect();
        let began = self.budget.work_done();
        let is_in_haste = began > limits::WORK / 2 || outer.iter().any(|outer| outer.is_widened.get());
        let allowance = match (is_in_haste, is_counting) {
            (true, _) => IN_HASTE,
            (false, true) => FOR_NUMBERS,
            (false, false) => FOR_NAMES,
        };
        let is_rushed = match outer.as_slice() {
            [] | [_] => false,
            [outermost, _] => began - outermost.began > FOR_A_NEST,
            [outermost, ..] => began - outermost.began > FOR_A_DEEP_NEST,
        };
        let progress = Rc::new(Progress {
            began,
            is_widened: Cell::new(false),
            turn: Cell::new(Turn { number: 0, weight: Times::default() }),
        });
        self.loops.push(Rc::downgrade(&progress));
        Pace { progress, allowance, turns: 0, merged: 0, is_counted: false, is_rushed }
    }

    /// The turn that is being read, if that is inside a loop.
    pub fn current_turn(&self) -> Option<Turn> {
        let turns = self.loops.iter().filter_map(Weak::upgrade).map(|running| running.turn.get());
        turns.reduce(|outer, inner| Turn {
            number: outer.number.max(inner.number),
            weight: outer.weight.by(inner.weight),
        })
    }

    pub fn turns(&mut self, items: Vec<String>, directory: &str) -> Turns {
        let pace = self.pace(items.iter().all(|item| is_number(item)));
        Turns { pace, left: items.into(), directory: directory.to_owned() }
    }

    /// Widens the words that a loop has left, if it is time to.
    pub fn keep_pace(&mut self, pace: &mut Pace, left: &mut VecDeque<String>, directory: &str) {
        if left.len() < 2 || !pace.is_time_to_widen(self, left.len()) {
            return;
        }
        let mut wider = self.widen(left.make_contiguous(), directory);
        if pace.is_rushed && wider.len() > 1 {
            wider = vec![self.any_of(&wider, directory)];
        } else if !pace.is_rushed && wider.len() < left.len() {
            // One more turn shows what a turn does to the next.
            wider.extend(wider.last().cloned());
        }
        pace.note_widening(left.len(), wider.len());
        *left = wider.into();
    }
}
