//! What a function is called with, and how far one that calls itself is followed.

use std::rc::Rc;

use super::{Dialect, Evaluator, Function, Scope, Value};
use crate::base::words::Words;
use crate::reading::{Effect, Kind, Place, Verb, paths};

/// A function that is being followed this many times over is entered only once more, for all that is below.
const RECURSION: usize = 4;

#[derive(Clone, Default)]
pub struct Arguments {
    pub positional: Vec<Value>,
    pub keywords: Vec<(String, Value)>,
}

impl Arguments {
    pub fn of(positional: impl IntoIterator<Item = Value>) -> Self {
        Self { positional: positional.into_iter().collect(), keywords: Vec::new() }
    }

    /// The keyword argument with any of these names.
    pub fn keyword(&self, names: &str) -> Option<&Value> {
        self.keywords.iter().find(|(name, _)| Words(names).has(name)).map(|(_, value)| value)
    }

    /// The argument at a position or under any of these names, or else `None`.
    pub fn get(&self, position: usize, names: &str) -> Value {
        self.keyword(names).or(self.positional.get(position)).cloned().unwrap_or_default()
    }

    pub fn first(&self) -> Value {
        self.positional.first().or(self.keywords.first().map(|(_, value)| value)).cloned().unwrap_or_default()
    }

    pub fn all(&self) -> Vec<Value> {
        self.positional.iter().chain(self.keywords.iter().map(|(_, value)| value)).cloned().collect()
    }

    pub fn after(&self, first: Value) -> Self {
        Self { positional: [&[first], &self.positional[..]].concat(), keywords: self.keywords.clone() }
    }

    pub fn rest(&self) -> Self {
        Self { positional: self.positional.iter().skip(1).cloned().collect(), keywords: self.keywords.clone() }
    }
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// Follows a function's body by `work`, which gets the arguments and leaves what may be returned in `returned`.
    pub fn inside(
        &mut self,
        function: &Function,
        arguments: &Arguments,
        work: impl FnOnce(&mut Self, &Arguments),
    ) -> Value {
        let address = Rc::as_ptr(&function.node) as usize;
        let is_plain = arguments.positional.is_empty() && arguments.keywords.is_empty();
        let loader = (address, self.directory(), self.reader.written.len());
        if let Some(settings) = self.loaded.get(&loader).filter(|_| is_plain) {
            return settings.clone();
        }
        let before = (self.reader.reading.steps.len(), self.reader.reading.steps[self.step].effects.len());
        let value = self.follow(function, arguments, work);
        // Scripts parse their `.env` file anew for each setting that they need, which is too dear to follow each time.
        let reads_settings = |effect: &Effect| {
            effect.verb == Verb::Read && matches!(effect.place(), Some(Place::Exact(path)) if paths::is_env_file(path))
        };
        let effects = self.reader.reading.steps[self.step].effects.get(before.1..).unwrap_or_default();
        let only_loads = !effects.is_empty() && effects.iter().all(reads_settings);
        let is_global = function.scopes.len() == 1 && before.0 == self.reader.reading.steps.len();
        if is_plain && only_loads && is_global && matches!(value, Value::Dict(_)) {
            self.loaded.insert(loader, value.clone());
        }
        value
    }

    fn follow(
        &mut self,
        function: &Function,
        arguments: &Arguments,
        work: impl FnOnce(&mut Self, &Arguments),
    ) -> Value {
        let address = Rc::as_ptr(&function.node) as usize;
        let times = self.calling.iter().filter(|calling| **calling == address).count();
        let widened = if times == RECURSION { self.with_all_below(arguments) } else { None };
        if times >= RECURSION && widened.is_none() {
            return self.derived(&arguments.all());
        }
        let outer_scopes = std::mem::replace(&mut self.scopes, [&function.scopes[..], &[Scope::default()]].concat());
        let (outer_returned, was_uncertain) = (std::mem::take(&mut self.returned), self.is_uncertain);
        self.calling.push(address);
        work(self, widened.as_ref().unwrap_or(arguments));
        self.calling.pop();
        let returned = std::mem::replace(&mut self.returned, outer_returned);
        (self.scopes, self.is_uncertain) = (outer_scopes, was_uncertain);
        let is_yielded = |value: &Value| matches!(value, Value::List(items) if items.borrow().last().is_some_and(Value::is_unsure_mark));
        if returned.iter().all(is_yielded) {
            Value::list(returned.iter().flat_map(|yielded| self.items(yielded)).collect::<Vec<_>>())
        } else {
            self.one_of(returned)
        }
    }

    /// For a function that goes down a tree: its arguments, with each folder standing for any folder below it.
    fn with_all_below(&mut self, arguments: &Arguments) -> Option<Arguments> {
        let (mut widened, mut has_folder) = (arguments.clone(), false);
        for value in widened.positional.iter_mut().chain(widened.keywords.iter_mut().map(|(_, value)| value)) {
            if let Value::Text(folder) | Value::Path(folder) = value
                && folder.contains('/')
                && self.reader.kind_of(folder, &self.invocation.state.directory) == Kind::Directory
            {
                *folder = format!("{folder}/{}", self.reader.holes.widening("**")).into();
                has_folder = true;
            }
        }
        has_folder.then_some(widened)
    }
}
