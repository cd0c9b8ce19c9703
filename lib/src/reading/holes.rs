//! Holes: the parts of a text that are only known at run time.
//!
//! A hole is one private-use character inside an ordinary string, so it survives joining, splitting and being run as
//! code. The character is an index into a table that says where the unknown text came from.

use super::{Cargo, Place};

const FIRST: u32 = 0xF_0000;
const CAPACITY: usize = 0xFFFD;

/// How many places or names one hole remembers.
const MEMORY: usize = 4096;

/// The hole that stands for no text. It marks a list that may have fewer lines than it shows, or another order.
pub const UNSURE: char = '\u{F0000}';

/// A hole of which nothing is known.
pub const ANYTHING: char = '\u{F0001}';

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
    /// It stands for a variable that is probably not set at all.
    pub may_be_empty: bool,
}

pub fn is_hole(character: char) -> bool {
    (FIRST..FIRST + CAPACITY as u32).contains(&u32::from(character))
}

pub fn has_holes(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_hole)
}

/// The text for people, with `…` for each hole.
pub fn shown(text: &str) -> String {
    if has_holes(text) { text.replace(UNSURE, "").replace(is_hole, "…") } else { text.to_owned() }
}

pub struct Holes(Vec<Hole>);

impl Default for Holes {
    fn default() -> Self {
        Self(vec![Hole::default(), Hole::default(), Hole { glob: Some("*[0-9]*".to_owned()), ..Hole::default() }])
    }
}

impl Holes {
    pub fn make(&mut self, mut hole: Hole) -> char {
        hole.near.truncate(MEMORY);
        hole.names.truncate(MEMORY);
        hole.carries.dedup();
        hole.carries.truncate(MEMORY);
        let character = char::from_u32(FIRST + self.0.len() as u32).filter(|character| is_hole(*character));
        self.0.extend(character.map(|_| hole));
        character.unwrap_or(ANYTHING)
    }

    pub fn matching(&mut self, glob: &str) -> char {
        self.make(Hole { glob: Some(glob.to_owned()), ..Hole::default() })
    }

    pub fn carrying(&mut self, cargo: Cargo) -> char {
        self.make(Hole { carries: vec![cargo], ..Hole::default() })
    }

    pub fn get(&self, character: char) -> Option<&Hole> {
        is_hole(character).then(|| self.0.get((u32::from(character) - FIRST) as usize).unwrap_or(&self.0[1]))
    }

    pub fn within<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Hole> {
        text.chars().take(if text.is_ascii() { 0 } else { usize::MAX }).filter_map(|character| self.get(character))
    }

    /// What the holes in a text carry.
    pub fn cargo(&self, text: &str) -> Vec<Cargo> {
        self.within(text).flat_map(|hole| hole.carries.iter().cloned()).take(MEMORY).collect()
    }
}
