//! What is done with texts and containers in any language.

use super::{Dialect, Evaluator, Value};
use crate::base::secrets;
use crate::reading::holes::{UNSURE, has_holes, is_hole};
use crate::reading::locate::join;
use crate::reading::{Cargo, limits};

/// Whether a text with holes cannot be a known one, as `cmd_…` cannot be `main`.
fn differ_at_start(known: &Value, partly_known: &Value) -> bool {
    let (Some(known), Value::Text(text)) = (known.known_text(), partly_known) else { return false };
    !known.starts_with(text.split(is_hole).next().unwrap_or_default())
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    pub fn concatenate(&mut self, left: &Value, right: &Value) -> Value {
        let text = self.string(left) + &self.string(right);
        Value::text(self.reader.afford(text))
    }

    /// Whether a list's item may stand for several. One of the script's own arguments is taken for one word.
    pub fn may_be_several(&self, item: &Value) -> bool {
        let is_given = |text: &str| self.invocation.arguments.iter().any(|given| given == text);
        item.is_unknown() && !matches!(item, Value::Text(text) if is_given(text))
    }

    /// The items as one text, unless that would be too long.
    pub fn join_items(&mut self, iterable: &Value, separator: &str) -> Option<String> {
        let items = self.items(iterable);
        let mut text = if items.iter().any(Value::is_unsure_mark) { UNSURE.to_string() } else { String::new() };
        for (index, item) in items.iter().filter(|item| !item.is_unsure_mark()).enumerate() {
            text += if index > 0 { separator } else { "" };
            text += &self.string(item);
            (text.len() <= limits::VALUE).then_some(())?;
        }
        Some(text)
    }

    /// Applies `work` to each pair of two values' alternatives.
    pub fn combine(
        &mut self,
        left: &Value,
        right: &Value,
        mut work: impl FnMut(&mut Self, &Value, &Value) -> Value,
    ) -> Value {
        self.each(left, |code, left| code.each(right, |code, right| work(code, left, right)))
    }

    /// A path from a folder. One that is absolute stays as it is.
    pub fn joined(&mut self, left: &Value, right: &Value) -> String {
        let (left, right) = (self.string(left), self.string(right));
        let joined = if left.is_empty() { right } else { join(&left, &right) };
        self.reader.afford(joined)
    }

    pub fn contains(&mut self, container: &Value, wanted: &Value) -> Option<bool> {
        if matches!(container, Value::Text(_) | Value::Content(_)) {
            let text = self.string(container);
            return Some(text.contains(wanted.known_text()?)).filter(|_| !has_holes(&text));
        }
        let items = self.items(container);
        let answers: Vec<Option<bool>> =
            items.iter().filter(|item| !item.is_unsure_mark()).map(|item| item.equals(wanted)).collect();
        match answers.contains(&Some(true)) {
            true => (!items.iter().any(Value::is_unsure_mark)).then_some(true),
            false => (!answers.contains(&None)).then_some(false),
        }
    }

    /// `object[key]`, or `None` if there is surely no such item.
    pub fn item(&mut self, object: &Value, key: &Value) -> Option<Value> {
        let candidates: Vec<Value> = match (object, key) {
            (Value::Name(name), _) if &**name == D::ENVIRONMENT => return Some(self.environment_variable(key, None)),
            (Value::List(items), Value::Int(index))
                if !items.borrow().iter().any(Value::is_unsure_mark)
                    && !items.borrow().iter().all(Value::is_unknown) =>
            {
                let length = items.borrow().len() as i64;
                return items
                    .borrow()
                    .get(usize::try_from(if *index < 0 { length + index } else { *index }).ok()?)
                    .cloned();
            }
            (Value::Object(_), _) if let Some(value) = D::item_of(self, object, key) => {
                vec![value]
            }
            (Value::List(_), _) => self.items(object),
            (Value::Dict(pairs), _) => {
                self.reader.work_on(pairs.borrow().len()).then_some(())?;
                pairs
                    .borrow()
                    .iter()
                    .filter(|(known, _)| known.equals(key) != Some(false) && !differ_at_start(known, key))
                    .map(|(_, value)| value.clone())
                    .collect()
            }
            _ if object.is_unknown() => vec![object.clone()],
            _ => vec![self.derived(std::slice::from_ref(object))],
        };
        (!candidates.is_empty()).then(|| self.one_of(candidates))
    }

    /// `object[key] = value`.
    pub fn store(&mut self, object: &Value, key: Value, value: Value) {
        if object.add_to_mail(Some(key.clone()), value.clone()) {
            return;
        }
        match object {
            Value::Name(name) if &**name == D::ENVIRONMENT => {
                let (name, value) = (self.string(&key), self.string(&value));
                self.invocation.state.set(&name, vec![value]);
            }
            Value::Dict(pairs) if self.reader.work_on(pairs.borrow().len()) => {
                let mut pairs = pairs.borrow_mut();
                pairs.retain(|(known, _)| self.is_uncertain || known.equals(&key) != Some(true));
                pairs.push((key, value));
                if self.is_uncertain && !pairs.iter().any(|(known, _)| known.is_unsure_mark()) {
                    pairs.push((Value::hole(UNSURE), Value::hole(UNSURE)));
                }
            }
            Value::List(items) => items.borrow_mut().extend([value, Value::hole(UNSURE)]),
            Value::Object(_) => D::store_in(self, object, key, value),
            _ => {}
        }
    }

    pub fn map_items(&mut self, iterable: &Value, mut work: impl FnMut(&mut Self, Value) -> Value) -> Value {
        let items = self.items(iterable);
        let mark = items.iter().any(Value::is_unknown).then(|| Value::hole(UNSURE));
        Value::list(
            items
                .into_iter()
                .map(|item| if item.is_unsure_mark() { item } else { work(self, item) })
                .chain(mark)
                .collect::<Vec<_>>(),
        )
    }

    pub fn some_of(&mut self, iterable: &Value) -> Value {
        Value::list(self.items(iterable).into_iter().chain([Value::hole(UNSURE)]))
    }

    /// Whether a value is an environment variable that nothing here has set, so that its default counts.
    pub fn is_unset(&self, value: &Value) -> bool {
        let Value::Text(text) = value else { return false };
        let is_variable = |cargo: &[Cargo]| {
            matches!(cargo, [Cargo::Variable(name)]
            if !secrets::is_secret_name(name) && self.invocation.state.get(name).is_none())
        };
        value.is_unknown()
            && self.reader.holes.within(text).all(|hole| hole.near.is_empty() && is_variable(&hole.carries))
    }

    pub fn environment_variable(&mut self, name: &Value, default: Option<Value>) -> Value {
        let name = self.string(name);
        match (self.reader.known_variable(&self.invocation.state, &name), default) {
            (Some(values), _) => Value::text(values.concat()),
            (None, Some(default)) if default.truth() == Some(true) && !secrets::is_secret_name(&name) => default,
            (None, _) => Value::hole(self.reader.holes.make(crate::reading::holes::Hole::of_variable(&name))),
        }
    }
}
