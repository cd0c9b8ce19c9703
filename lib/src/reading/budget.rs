//! What one call may cost to read, and the record of the limits that it met.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::holes::ANYTHING;
use super::limits::{self, Limit};
use super::reader::Reader;

/// Expressions nest more deeply than commands do, one level for each operator.
const EXPRESSION_DEPTH: usize = 5 * limits::DEPTH;

/// The bytes that long texts leave for the words of the commands after them.
const FOR_SHORT_TEXTS: usize = limits::TEXT;

pub struct Budget {
    depth: usize,
    expression_depth: usize,
    work_done: usize,
    /// Where work stops for the statement being read.
    work_ceiling: usize,
    text_left: usize,
    met: RefCell<BTreeSet<Limit>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            depth: 0,
            expression_depth: 0,
            work_done: 0,
            work_ceiling: limits::WORK,
            text_left: limits::BUILT_TEXT,
            met: RefCell::default(),
        }
    }
}

impl Budget {
    pub fn work_done(&self) -> usize {
        self.work_done
    }

    pub fn into_limits_met(self) -> Vec<Limit> {
        self.met.into_inner().into_iter().collect()
    }

    /// Keeps a share of the work back from one statement, so that it cannot starve those after it. Returns what
    /// [`Self::release`] needs.
    pub fn hold_back(&mut self) -> usize {
        let ceiling = self.work_ceiling;
        self.work_ceiling -= (ceiling - self.work_done) / 8;
        ceiling
    }

    pub fn release(&mut self, ceiling: usize) {
        self.work_ceiling = ceiling;
    }
}

impl Reader<'_> {
    /// Notes that something was left out because of a limit, and that nothing stands for it.
    pub fn cut_short(&self, limit: Limit) {
        self.budget.met.borrow_mut().insert(limit);
    }

    /// Takes one unit of work from the budget, if any is left.
    pub fn work(&mut self) -> bool {
        self.take_work(1)
    }

    /// Takes the work of copying or searching so many items.
    pub fn work_on(&mut self, items: usize) -> bool {
        self.take_work(items / 64)
    }

    fn take_work(&mut self, units: usize) -> bool {
        let left = self.budget.work_ceiling - self.budget.work_done;
        self.budget.work_done += units.min(left);
        if units > left {
            self.cut_short(Limit::Work);
        }
        units <= left
    }

    /// Does `work` for which the caller has a cheaper way. If it meets a limit, or goes on into the second half of
    /// the call's work, its result is dropped and the limit is not recorded.
    pub fn within_half_the_work<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (ceiling, met) = (self.budget.work_ceiling, self.budget.met.take());
        self.budget.work_ceiling = ceiling.min(limits::WORK / 2).max(self.budget.work_done);
        let value = work(self);
        self.budget.work_ceiling = ceiling;
        self.budget.met.replace(met).is_empty().then_some(value)
    }

    /// Text that the call built, or a hole once it has built too much.
    pub fn afford(&mut self, text: String) -> String {
        let kept_back = if text.len() > limits::PATH { FOR_SHORT_TEXTS } else { 0 };
        if text.len() > limits::VALUE || text.len() + kept_back > self.budget.text_left {
            self.cut_short(Limit::BuiltText);
            // Building it took time all the same.
            self.work_on(text.len() / 16);
            return ANYTHING.to_string();
        }
        self.budget.text_left -= text.len();
        text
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
        if self.budget.depth == limits::DEPTH {
            self.cut_short(Limit::Depth);
            return false;
        }
        self.budget.depth += 1;
        true
    }

    pub fn ascend(&mut self) {
        self.budget.depth -= 1;
    }

    /// The same for expressions, counted across all the code and functions being followed.
    pub fn descend_into_expression(&mut self) -> bool {
        if self.budget.expression_depth == EXPRESSION_DEPTH {
            self.cut_short(Limit::Depth);
            return false;
        }
        self.budget.expression_depth += 1;
        true
    }

    pub fn ascend_from_expression(&mut self) {
        self.budget.expression_depth -= 1;
    }
}
