//! How often a step or an effect comes about, counting the turns of the loops around it.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::{Effect, Reading};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Times {
    /// What is known of it.
    pub count: u32,
    /// A loop of unknown length may make it more.
    pub is_open: bool,
}

impl Default for Times {
    fn default() -> Self {
        Self::exactly(1)
    }
}

impl Times {
    pub const OPEN: Self = Self { count: 1, is_open: true };

    pub const fn exactly(count: u32) -> Self {
        Self { count, is_open: false }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { count: self.count.saturating_add(other.count), is_open: self.is_open || other.is_open }
    }

    pub(super) fn by(self, other: Self) -> Self {
        Self { count: self.count.saturating_mul(other.count), is_open: self.is_open || other.is_open }
    }
}

/// A number, or null where it is not known.
impl Serialize for Times {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (!self.is_open).then_some(self.count).serialize(serializer)
    }
}

/// One turn of the innermost loop, and how many real ones it stands for in all.
#[derive(Clone, Copy)]
pub struct Turn {
    pub number: usize,
    pub weight: Times,
}

/// What came about inside loops. One turn may bring a thing round again, for another directory or branch.
#[derive(Default)]
pub struct Tally(HashMap<(usize, Option<Effect>), Turn>);

impl Tally {
    /// Notes a step, or one of its effects.
    pub fn note(&mut self, step: usize, effect: Option<&Effect>, turn: Turn) {
        let total = self.0.entry((step, effect.cloned())).or_insert(turn);
        if total.number != turn.number {
            *total = Turn { number: turn.number, weight: total.weight.plus(turn.weight) };
        }
    }

    pub fn write_into(self, reading: &mut Reading) {
        for ((step, effect), total) in self.0 {
            let step = &mut reading.steps[step];
            match effect {
                None => step.times = total.weight,
                // An effect may have been given its manner since.
                Some(noted) => {
                    let is_it = |it: &&mut Effect| {
                        (it.verb, &it.target, &it.carries) == (noted.verb, &noted.target, &noted.carries)
                    };
                    step.effects.iter_mut().filter(is_it).for_each(|effect| effect.manner.times = total.weight);
                }
            }
        }
    }
}
