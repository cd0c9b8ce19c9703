//! Code that may or may not run.

use std::collections::BTreeMap;

use super::{Dialect, Evaluator, Value};

/// How a statement surely ends. One that only may leave early counts as going on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Onward,
    Continue,
    Break,
    Return,
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// Follows code that may or may not run.
    pub fn perhaps<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_uncertain = std::mem::replace(&mut self.is_uncertain, true);
        let value = work(self);
        self.is_uncertain = was_uncertain;
        value
    }

    /// Follows two ways of which one is taken, and leaves each name with the values that it has on either.
    pub fn either_way(
        &mut self,
        one: impl FnOnce(&mut Self) -> Ending,
        other: impl FnOnce(&mut Self) -> Ending,
    ) -> Ending {
        let (scope, before) = (self.scope(), self.scope().snapshot());
        self.reader.work_on(4 * before.len());
        let first = self.perhaps(one);
        let after_first = scope.replace(before);
        let second = self.perhaps(other);
        let mut merged: BTreeMap<String, Value> = scope.snapshot();
        for (name, value) in after_first.into_iter().filter(|_| first != Ending::Return) {
            let value = match merged.remove(&name) {
                Some(kept) if second != Ending::Return && !kept.is_same(&value) => self.one_of([kept, value]),
                _ => value,
            };
            merged.insert(name, value);
        }
        scope.replace(merged);
        // What follows a branch that may have left is itself uncertain.
        self.is_uncertain |= first != second;
        first.min(second)
    }

    pub fn optionally(&mut self, work: impl FnOnce(&mut Self) -> Ending) {
        self.either_way(work, |_| Ending::Onward);
    }
}
