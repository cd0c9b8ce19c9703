//! `match`.

use std::rc::Rc;

use super::Python;
use crate::reading::evaluator::{Ending, Value};
use crate::reading::syntax::Node;

/// Whether all of some things hold, if that can be told.
fn all(answers: &[Option<bool>]) -> Option<bool> {
    if answers.contains(&Some(false)) { Some(false) } else { (!answers.contains(&None)).then_some(true) }
}

impl Python<'_, '_> {
    pub(super) fn choose_case(&mut self, node: &Node) -> Ending {
        let subjects: Vec<Rc<Node>> = node.children.iter().filter(|child| child.is_field("subject")).cloned().collect();
        let mut values = self.spread(&subjects);
        let subject = if values.len() == 1 { values.remove(0) } else { Value::list(values) };
        self.try_cases(&subject, node.child("block").map_or(&[], |block| &block.children))
    }

    fn try_cases(&mut self, subject: &Value, cases: &[Rc<Node>]) -> Ending {
        for (index, case) in cases.iter().enumerate() {
            let patterns: Vec<Rc<Node>> =
                case.children.iter().filter(|it| it.kind == "case_pattern").cloned().collect();
            let mut fits = match patterns.as_slice() {
                [only] => self.fits(only, subject),
                several => self.fits_sequence(several, subject),
            };
            if let Some(guard) = case.field("guard").filter(|_| fits != Some(false)) {
                fits = all(&[fits, self.evaluate(guard).truth()]);
            }
            match fits {
                Some(true) => return self.body(case),
                Some(false) => {}
                None => {
                    let rest = |python: &mut Self| {
                        python.deeper(|python| python.try_cases(subject, &cases[index + 1..])).unwrap_or(Ending::Onward)
                    };
                    return self.either_way(|python| python.body(case), rest);
                }
            }
        }
        Ending::Onward
    }

    /// Whether a value fits a pattern, if that can be told. The names in the pattern are set either way.
    fn fits(&mut self, pattern: &Rc<Node>, value: &Value) -> Option<bool> {
        match (pattern.kind.as_str(), pattern.children.as_slice()) {
            ("case_pattern", []) => Some(true),
            ("case_pattern", [inner]) if !pattern.text().starts_with('-') => self.fits(inner, value),
            ("as_pattern", [inner, name]) => {
                self.set_name(name.text(), value.clone());
                self.fits(inner, value)
            }
            ("dotted_name" | "splat_pattern", [name]) => {
                self.set_name(name.text(), value.clone());
                Some(true)
            }
            ("splat_pattern", []) => Some(true),
            ("string" | "integer" | "true" | "false" | "none", _) => self.evaluate(pattern).equals(value),
            ("union_pattern", options) => {
                let misses: Vec<_> = options.iter().map(|option| self.fits(option, value).map(|fits| !fits)).collect();
                all(&misses).map(|misses| !misses).filter(|fits| *fits || !pattern.text().ends_with('_'))
            }
            ("list_pattern" | "tuple_pattern", parts) if parts.len() != 1 || pattern.kind == "list_pattern" => {
                self.fits_sequence(parts, value)
            }
            ("dotted_name", _) => None,
            (_, parts) => {
                let inside = self.derived(std::slice::from_ref(value));
                for part in parts.iter().skip(usize::from(pattern.kind == "class_pattern")) {
                    self.fits(part, &inside);
                }
                None
            }
        }
    }

    fn fits_sequence(&mut self, parts: &[Rc<Node>], value: &Value) -> Option<bool> {
        let star = parts.iter().position(|part| part.child("splat_pattern").is_some());
        let (pieces, mut answers) = match self.unpacked(value, parts.len(), star) {
            Some(pieces) => (pieces, Vec::new()),
            None if matches!(value, Value::List(_)) && value.truth().is_some() => return Some(false),
            None => {
                let items = self.items(value);
                (vec![self.one_of(items); parts.len()], vec![None])
            }
        };
        for (part, piece) in parts.iter().zip(&pieces) {
            answers.push(self.fits(part, piece));
        }
        all(&answers)
    }

    /// A list's items for so many targets, of which one may have a star, if they are in known places and fit.
    pub(super) fn unpacked(&mut self, list: &Value, targets: usize, star: Option<usize>) -> Option<Vec<Value>> {
        let mut items = matches!(list, Value::List(_)).then(|| self.items(list))?;
        let Some(star) = star else {
            return (items.len() == targets && !items.iter().any(Value::is_unsure_mark)).then_some(items);
        };
        let end = (items.len() + 1).checked_sub(targets)? + star;
        // An item that is not known may stand for several, which only the star can take.
        let is_placed = !items.iter().any(Value::is_unsure_mark)
            && !items[..star].iter().chain(&items[end..]).any(|item| self.may_be_several(item));
        let starred = Value::list(items.drain(star..end));
        items.insert(star, starred);
        is_placed.then_some(items)
    }
}
