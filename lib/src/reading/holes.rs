//! Holes: the parts of a text that are only known at run time.
//!
//! A hole is one private-use character inside an ordinary string, so it survives joining, splitting and being run as
//! code. The character is an index into a table that says where the unknown text came from.

use std::collections::{HashMap, HashSet};

use super::stream::Stream;
use super::{Cargo, Limit, Place, limits};

const FIRST: u32 = 0xF_0000;
const CAPACITY: usize = 0xFFFD;

/// How many places or names one hole remembers.
pub const MEMORY: usize = 2 * limits::EXPANSION;

/// The hole that stands for no text. It marks a list that may have fewer lines than it shows, or another order.
pub const UNSURE: char = '\u{F0000}';

/// A hole of which nothing is known.
pub const ANYTHING: char = '\u{F0001}';

/// The same as a text.
pub const UNKNOWN: &str = "\u{F0001}";

/// Digits that change from run to run: a date, a process id, a counter.
pub const NUMBER: char = '\u{F0002}';

#[derive(Clone, Debug, Default)]
pub struct Hole {
    /// The glob that its text matches, if that much is known.
    pub glob: Option<String>,
    /// The files that its text was made from, or may name.
    pub near: Vec<Place>,
    /// Other text that it was made from.
    pub names: Vec<String>,
    pub carries: Vec<Cargo>,
    /// It stands for each of so many numbers, too many to follow.
    pub numbers: Option<u32>,
    /// The variable of the environment whose whole value it is.
    pub variable: Option<String>,
    /// It stands for a variable that is probably not set at all.
    pub may_be_empty: bool,
    /// It stands for many texts that were known, but too many to follow one by one.
    pub is_widened: bool,
    /// A limit kept it from remembering all that it was made from, so it may name any path.
    pub unread: Option<Limit>,
}

pub fn is_hole(character: char) -> bool {
    (FIRST..FIRST + CAPACITY as u32).contains(&u32::from(character))
}

pub fn has_holes(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_hole)
}

/// Whether part of a text is not known, as against the whole being known but perhaps absent.
pub fn has_unknown_part(text: &str) -> bool {
    has_holes(&text.replace(UNSURE, ""))
}

/// The text for people, with `…` for each hole.
pub fn shown(text: &str) -> String {
    if has_holes(text) { text.replace(UNSURE, "").replace(is_hole, "…") } else { text.to_owned() }
}

pub struct Holes {
    table: Vec<Hole>,
    /// Those that are only a glob, by it and by whether they are widened. A loop asks for the same ones again.
    globs: HashMap<(String, bool), char>,
}

impl Default for Holes {
    fn default() -> Self {
        let number = Hole { glob: Some("*[0-9]*".to_owned()), ..Hole::default() };
        Self { table: vec![Hole::default(), Hole::default(), number], globs: HashMap::new() }
    }
}

fn without_repeats<T: Clone + Eq + std::hash::Hash>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.clone()));
    }
}

/// Whether a place that is not known was made from others of its kind, so many times over.
fn nests(place: &Place, levels: usize) -> bool {
    matches!(place, Place::Unknown { near, .. } if levels == 0 || near.iter().any(|inner| nests(inner, levels - 1)))
}

impl Hole {
    /// Makes one place of all those that are not known. In a loop that reads and writes such a place, each would
    /// otherwise hold all the earlier ones, and double with every step.
    fn flatten(&mut self) {
        let (mut left, known): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.near).into_iter().partition(|place| nests(place, 0));
        self.near = known;
        let (mut all_near, mut all_names, mut is_anywhere) = (Vec::new(), Vec::new(), false);
        while let Some(place) = left.pop() {
            let Place::Unknown { near, names } = place else {
                all_near.push(place);
                continue;
            };
            is_anywhere |= near.is_empty();
            left.extend(near);
            all_names.extend(names);
        }
        without_repeats(&mut all_near);
        without_repeats(&mut all_names);
        if all_near.len().max(all_names.len()) > MEMORY {
            self.unread = Some(Limit::List);
            all_near.truncate(MEMORY);
            all_names.truncate(MEMORY);
        }
        self.near.push(Place::Unknown { near: all_near, names: all_names });
        self.near.extend(is_anywhere.then(|| Place::Unknown { near: Vec::new(), names: Vec::new() }));
    }

    pub fn of_variable(name: &str) -> Self {
        Self { variable: Some(name.to_owned()), carries: vec![Cargo::Variable(name.to_owned())], ..Self::default() }
    }
}

impl Holes {
    pub fn make(&mut self, mut hole: Hole) -> char {
        if hole.near.iter().any(|place| nests(place, 2)) {
            hole.flatten();
        }
        without_repeats(&mut hole.near);
        without_repeats(&mut hole.names);
        without_repeats(&mut hole.carries);
        if hole.near.len().max(hole.names.len()).max(hole.carries.len()) > MEMORY {
            hole.unread = Some(Limit::List);
            hole.near.truncate(MEMORY);
            hole.names.truncate(MEMORY);
            hole.carries = Stream::default().carrying(hole.carries).carries;
        }
        let character = char::from_u32(FIRST + self.table.len() as u32).filter(|character| is_hole(*character));
        self.table.extend(character.map(|_| hole));
        character.unwrap_or(ANYTHING)
    }

    /// Whether new holes can no longer remember anything.
    pub fn is_full(&self) -> bool {
        self.table.len() == CAPACITY
    }

    pub fn matching(&mut self, glob: &str) -> char {
        self.glob(glob, false)
    }

    pub fn widening(&mut self, glob: &str) -> char {
        self.glob(glob, true)
    }

    fn glob(&mut self, glob: &str, is_widened: bool) -> char {
        let key = (glob.to_owned(), is_widened);
        if let Some(known) = self.globs.get(&key) {
            return *known;
        }
        let made = self.make(Hole { glob: Some(glob.to_owned()), is_widened, ..Hole::default() });
        self.globs.insert(key, made);
        made
    }

    /// A hole for the name of a file that is yet to be made. Its glob is for display, and is not meant to match.
    pub fn new_name(&mut self) -> char {
        self.matching("…")
    }

    /// Like [`NUMBER`], for the items of a range whose length is known.
    pub fn numbers(&mut self, count: i64) -> char {
        let like = self.get(NUMBER).cloned().unwrap_or_default();
        self.make(Hole { numbers: Some(count.try_into().unwrap_or(u32::MAX)), ..like })
    }

    pub fn carrying(&mut self, cargo: Cargo) -> char {
        self.make(Hole { carries: vec![cargo], ..Hole::default() })
    }

    pub fn get(&self, character: char) -> Option<&Hole> {
        is_hole(character).then(|| self.table.get((u32::from(character) - FIRST) as usize).unwrap_or(&self.table[1]))
    }

    /// The distinct holes in a text.
    pub fn within<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Hole> {
        let mut seen = HashSet::new();
        let searched = if text.is_ascii() { "" } else { text };
        searched.chars().filter(move |it| is_hole(*it) && seen.insert(*it)).filter_map(|hole| self.get(hole))
    }

    /// What the holes in a text carry.
    pub fn cargo(&self, text: &str) -> Vec<Cargo> {
        Stream::default().carrying(self.within(text).flat_map(|hole| hole.carries.iter().cloned())).carries
    }
}
