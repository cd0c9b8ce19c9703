//! Arrays and sets.

use super::JavaScript;
use super::operators::truth;
use crate::reading::evaluator::{Ending, Value};
use crate::reading::holes::UNSURE;

/// Whether these are surely the items, in this order.
pub fn is_exact(items: &[Value]) -> bool {
    !items.iter().any(Value::is_unsure_mark)
}

pub fn nth(arguments: &[Value], index: usize) -> Value {
    arguments.get(index).cloned().unwrap_or_default()
}

/// What `slice(start, end)` takes of so many items, if its bounds are known.
pub fn sliced(length: usize, start: &Value, end: &Value) -> Option<std::ops::Range<usize>> {
    let index = |bound: &Value, default: usize| match bound {
        Value::None => Some(default),
        Value::Int(back @ ..0) => Some(length.saturating_sub(back.unsigned_abs() as usize)),
        Value::Int(index) => Some(length.min(*index as usize)),
        _ => None,
    };
    let start = index(start, 0)?;
    Some(start..index(end, length)?.max(start))
}

impl JavaScript<'_, '_> {
    /// What a loop over a value goes through. Only an array's own items can be known for sure.
    pub(super) fn elements(&mut self, value: &Value) -> Vec<Value> {
        let listed = if let Value::Dict(_) = value { self.entries(value) } else { value.clone() };
        let mut items = self.items(&listed);
        let is_whole = matches!(&listed, Value::List(all) if all.borrow().len() == items.len());
        if !is_whole && !matches!(value, Value::None) {
            items.push(Value::hole(UNSURE));
        }
        items
    }

    pub(super) fn array_method(&mut self, array: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        if let Some(value) = self.change_array(array, name, arguments) {
            return Some(value);
        }
        let first = nth(arguments, 0);
        Some(match name {
            "forEach" | "map" | "flatMap" | "filter" | "find" | "findLast" | "findIndex" | "some" | "every" => {
                self.visit(array, name, &first)
            }
            "reduce" | "reduceRight" => {
                let mut sum = arguments.get(1).cloned();
                self.go_through(array, |script, item, index| {
                    let Some(before) = sum.replace(item.clone()) else { return Ending::Onward };
                    let after = script.call(&first, &[before.clone(), item, index]);
                    sum = Some(if script.dialect.is_repeating { script.one_of([before, after]) } else { after });
                    Ending::Onward
                });
                sum.unwrap_or_default()
            }
            "includes" | "has" => self.each(&first, |script, wanted| Value::maybe(script.contains(array, wanted))),
            "indexOf" => self.index_of(array, &first),
            "at" => self.item(array, &first).unwrap_or_default(),
            "slice" => {
                let items = self.elements(array);
                match sliced(items.len(), &first, &nth(arguments, 1)).filter(|_| is_exact(&items)) {
                    Some(range) => Value::list(items[range].to_vec()),
                    None => self.some_of(array),
                }
            }
            "concat" => self.flattened([std::slice::from_ref(array), arguments].concat()),
            "flat" => {
                let items = self.elements(array);
                self.flattened(items)
            }
            "toSorted" | "toReversed" => self.some_of(array),
            "values" => array.clone(),
            "keys" => self.keys(array),
            "entries" => self.entries(array),
            "join" => {
                let separator = if arguments.is_empty() { ",".to_owned() } else { self.string(&first) };
                let text = self.join_items(array, &separator)?;
                Value::text(self.reader.afford(text))
            }
            _ => return None,
        })
    }

    fn change_array(&mut self, array: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let Value::List(items) = array else { return None };
        let is_marked = items.borrow().iter().rev().take(64).any(Value::is_unsure_mark);
        let mark = (!is_marked).then(|| Value::hole(UNSURE));
        if matches!(name, "push" | "add") {
            items.borrow_mut().extend(arguments.iter().cloned().chain(mark.filter(|_| self.is_uncertain)));
            return Some(if name == "add" { array.clone() } else { Value::number() });
        }
        let length = items.borrow().len();
        let is_sure = self.reader.work_on(length) && !self.is_uncertain && is_exact(&items.borrow());
        Some(match (name, arguments) {
            ("pop", _) if is_sure => items.borrow_mut().pop().unwrap_or_default(),
            ("shift", _) if is_sure => items.borrow_mut().drain(..length.min(1)).next().unwrap_or_default(),
            ("unshift", _) if is_sure => Value::list(items.borrow_mut().splice(..0, arguments.to_vec())),
            ("splice", [Value::Int(start @ 0..), Value::Int(count @ 0..), added @ ..]) if is_sure => {
                let start = length.min(*start as usize);
                let end = length.min(start.saturating_add(*count as usize));
                Value::list(items.borrow_mut().splice(start..end, added.to_vec()))
            }
            ("pop" | "shift", _) => {
                items.borrow_mut().extend(mark);
                let items = self.items(array);
                self.one_of(items)
            }
            ("unshift" | "splice" | "fill", _) => {
                let added = arguments.iter().skip(if name == "splice" { 2 } else { 0 }).cloned();
                items.borrow_mut().extend(added.chain(mark));
                array.clone()
            }
            ("sort" | "reverse" | "delete" | "clear", _) => {
                self.call_back(arguments, &[]);
                items.borrow_mut().extend(mark);
                array.clone()
            }
            _ => return None,
        })
    }

    /// The methods that call a function with each item.
    fn visit(&mut self, array: &Value, name: &str, function: &Value) -> Value {
        let mut answers = Vec::new();
        let (_, is_exact) = self.go_through(array, |script, item, index| {
            let answer = script.call(function, &[item.clone(), index.clone(), array.clone()]);
            let settles = match name {
                "find" | "findIndex" | "some" => truth(&answer) == Some(true),
                "every" => truth(&answer) == Some(false),
                _ => false,
            };
            answers.push((if name == "findIndex" { index } else { item }, answer));
            if settles { Ending::Break } else { Ending::Onward }
        });
        let truths: Vec<Option<bool>> = answers.iter().map(|(_, answer)| truth(answer)).collect();
        let is_sure = is_exact && !truths.contains(&None);
        let kept = answers.iter().filter(|(_, answer)| truth(answer) != Some(false)).map(|(item, _)| item.clone());
        let mapped = answers.iter().map(|(_, answer)| answer.clone()).chain((!is_exact).then(|| Value::hole(UNSURE)));
        match name {
            "map" => Value::list(mapped),
            "flatMap" => self.flattened(mapped.collect()),
            "filter" => Value::list(kept.chain((!is_sure).then(|| Value::hole(UNSURE)))),
            "find" | "findLast" | "findIndex" => {
                let nothing = if name == "findIndex" { Value::Int(-1) } else { Value::None };
                self.one_of(kept.chain((!is_exact || !truths.contains(&Some(true))).then_some(nothing)))
            }
            "some" => Value::maybe(is_sure.then(|| truths.contains(&Some(true)))),
            "every" => Value::maybe(is_sure.then(|| !truths.contains(&Some(false)))),
            _ => Value::None,
        }
    }

    fn index_of(&mut self, array: &Value, wanted: &Value) -> Value {
        let items = self.elements(array);
        for (index, item) in items.iter().enumerate() {
            match item.equals(wanted) {
                Some(false) => {}
                Some(true) if is_exact(&items) => return Value::Int(index as i64),
                _ => return Value::number(),
            }
        }
        Value::Int(-1)
    }

    fn flattened(&mut self, parts: Vec<Value>) -> Value {
        let mut items = Vec::new();
        for part in parts {
            for alternative in part.alternatives() {
                match alternative {
                    Value::List(_) => items.extend(self.elements(&alternative)),
                    single => items.push(single),
                }
            }
            let is_open = matches!(part, Value::OneOf(_)) || (part.is_unknown() && !part.is_unsure_mark());
            items.extend(is_open.then(|| Value::hole(UNSURE)));
        }
        Value::list(items)
    }
}
