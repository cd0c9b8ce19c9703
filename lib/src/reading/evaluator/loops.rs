//! The turns of a loop, and the widening of what a long one goes through.

use std::collections::VecDeque;

use super::value::Value;
use super::{Dialect, Evaluator};
use crate::reading::holes::UNSURE;
use crate::reading::loops::Pace;

/// A `while` is followed until its condition is known to fail, for so many turns at most.
pub const BLIND_TURNS: usize = 3;

/// The longest lists that are taken for rows, and widened column by column.
const COLUMNS: usize = 8;

/// How far into lists of lists widening goes.
const NESTING: usize = 3;

pub struct Turns {
    pace: Pace,
    left: VecDeque<Value>,
    /// The rows of `os.walk` differ too much in cost for one to tell of the rest.
    is_walk: bool,
    /// The loop may really have other turns than these.
    pub is_unsure: bool,
}

impl Turns {
    /// An item that is not known stands for any number of them, so it gets a second turn.
    pub fn repeat_unknown_end(&mut self) {
        let is_open = |last: &&Value| match last {
            Value::List(row) => row.borrow().last().is_some_and(Value::is_unknown),
            other => other.is_unknown(),
        };
        let again = self.left.back().filter(is_open).filter(|_| !self.pace.is_rushed).cloned();
        self.left.extend(again);
    }

    pub fn next<D: Dialect>(&mut self, code: &mut Evaluator<'_, '_, D>) -> Option<Value> {
        let foreseen = if self.is_walk { 0 } else { self.left.len() };
        if self.left.len() > 1 && self.pace.is_time_to_widen(code.reader, foreseen) {
            let left: Vec<Value> = self.left.drain(..).filter(|item| !code.is_pruned(item)).collect();
            let mut wider = code.widen(&left, NESTING);
            if self.pace.is_rushed && wider.len() > 1 {
                wider = vec![code.one_of(wider)];
            } else if !self.pace.is_rushed && wider.len() < left.len() {
                // One more turn shows what a turn does to the next.
                wider.extend(wider.last().cloned());
            }
            self.is_unsure |= wider.len() != left.len();
            self.pace.note_widening(left.len(), wider.len());
            self.left = wider.into();
        }
        let item = self.left.pop_front()?;
        let last = if let Value::List(row) = &item { row.borrow().last().cloned() } else { None };
        let told = match last.as_ref().unwrap_or(&item) {
            Value::Text(text) | Value::Path(text) if !text.is_empty() => text.to_string(),
            // A `while` takes its turns with no item.
            Value::None if self.is_unsure => String::new(),
            other if other.is_unknown() => String::new(),
            _ => "item".to_owned(),
        };
        self.pace.begin_turn(code.reader, &told);
        Some(item)
    }
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    pub fn turns(&mut self, iterable: &Value) -> Turns {
        let items = self.items(iterable);
        let is_unsure = items.iter().any(|item| item.is_unsure_mark() || item.is_unknown());
        let left: VecDeque<Value> = items.into_iter().filter(|item| !item.is_unsure_mark()).collect();
        let is_walk = left.front().is_some_and(|first| self.ways_down.iter().any(|(row, _)| row.is_same(first)));
        let pace = self.reader.pace(left.iter().all(|item| matches!(item, Value::Int(_) | Value::None)));
        Turns { pace, left, is_walk, is_unsure }
    }

    /// A few values that between them stand for all of these.
    fn widen(&mut self, values: &[Value], nesting: usize) -> Vec<Value> {
        let (mut texts, mut paths, mut lists, mut wider) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for value in values.iter().filter(|value| !value.is_unsure_mark()) {
            match value {
                Value::Text(text) => texts.push(text.to_string()),
                Value::Path(path) => paths.push(path.to_string()),
                Value::List(items) if nesting > 0 => lists.push(items.borrow().clone()),
                Value::Int(_) | Value::None => {}
                _ => wider.push(value.clone()),
            }
        }
        wider.extend(values.iter().any(|value| matches!(value, Value::Int(_))).then(Value::number));
        wider.extend(values.iter().find(|value| matches!(value, Value::None)).cloned());
        let directory = self.directory();
        wider.extend(self.reader.widen(&texts, &directory).iter().map(Value::text));
        wider.extend(self.reader.widen(&paths, &directory).iter().map(Value::path));
        // Few rows are kept apart, since what is in one belongs together.
        if lists.len() > 2 * COLUMNS {
            wider.push(self.widen_lists(&lists, nesting - 1));
        } else {
            wider.extend(values.iter().filter(|value| nesting > 0 && matches!(value, Value::List(_))).cloned());
        }
        wider
    }

    /// One list that stands for any of these.
    fn widen_lists(&mut self, lists: &[Vec<Value>], nesting: usize) -> Value {
        let length = lists[0].len();
        let is_row = |list: &Vec<Value>| list.len() == length && !list.iter().any(Value::is_unsure_mark);
        if !self.reader.work_on(lists.iter().map(Vec::len).sum()) {
            return Value::unknown();
        }
        if length > COLUMNS || !lists.iter().all(is_row) {
            return Value::list(self.widen(&lists.concat(), nesting).into_iter().chain([Value::hole(UNSURE)]));
        }
        let mut row = Vec::new();
        for index in 0..length {
            let column: Vec<Value> = lists.iter().map(|list| list[index].clone()).collect();
            let wider = self.widen(&column, nesting);
            row.push(self.one_of(wider));
        }
        Value::list(row)
    }
}
