//! What following code takes in any language: values with holes, branches, loops, and what is done outside.
//!
//! A language adds its syntax and its libraries, as methods of the [`Evaluator`] of its own [`Dialect`].

mod branches;
mod calls;
mod clients;
mod command_lines;
mod files;
mod listings;
mod loops;
mod operations;
mod outside;
mod paths;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

pub use self::branches::Ending;
pub use self::calls::Arguments;
pub use self::command_lines::{Called, Command, Parameter, Takes};
pub use self::loops::BLIND_TURNS;
pub use self::paths::stem_and_suffix;
pub use self::value::{Binding, Function, Handle, HandleKind, Scope, Value};
use super::holes::UNSURE;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Place, Target, Verb, limits};

/// How an interpreter was started.
pub struct Invocation {
    pub file: Option<PathBuf>,
    /// The script, then its arguments.
    pub arguments: Vec<String>,
    pub state: State,
    pub input: Stream,
}

/// What only one language keeps track of, and where it differs in what is shared.
pub trait Dialect: Default {
    /// The absent value, as text.
    const NOTHING: &'static str;
    /// The dotted name of the environment variables.
    const ENVIRONMENT: &'static str;

    /// What a loop over one of the code's own objects goes through.
    fn members(_: &mut Evaluator<'_, '_, Self>, _object: &Value) -> Option<Vec<Value>> {
        None
    }

    /// `object[key]` for one of the code's own objects.
    fn item_of(code: &mut Evaluator<'_, '_, Self>, object: &Value, key: &Value) -> Option<Value>;

    /// `object[key] = value` for the same.
    fn store_in(code: &mut Evaluator<'_, '_, Self>, object: &Value, key: Value, value: Value);
}

pub struct Evaluator<'r, 'a, D> {
    pub reader: &'r mut Reader<'a>,
    /// The step that all effects belong to.
    pub step: usize,
    pub invocation: Invocation,
    pub dialect: D,
    /// The module's names first, and the running function's last.
    pub scopes: Vec<Scope>,
    /// What the running function may return.
    pub returned: Vec<Value>,
    /// Set while following code that may not run.
    pub is_uncertain: bool,
    /// The project's own modules that have been read.
    pub modules: BTreeMap<PathBuf, Value>,
    /// What the code has declared to a library that takes command lines apart.
    pub commands: Vec<Command>,
    pub printed: Vec<Stream>,
    /// The functions being followed, by the address of their code.
    calling: Vec<usize>,
    /// The settings that a function has loaded, by its address, the directory and the number of files written by then.
    loaded: BTreeMap<(usize, String, usize), Value>,
    /// For each row of a walk, the lists of folders on the way down to it, each with the name taken there.
    ways_down: Vec<(Value, Vec<(Value, String)>)>,
    /// The database files that the code has attached to a connection.
    attached: Vec<String>,
    /// The libraries in use that the catalogue knows as a service's client.
    clients: Vec<String>,
    /// The strings that the code has spelled out or been given.
    mentioned: BTreeSet<String>,
    /// How many effects the step had before the code began.
    first_effect: usize,
}

impl<'r, 'a, D: Dialect> Evaluator<'r, 'a, D> {
    pub fn new(reader: &'r mut Reader<'a>, step: usize, invocation: Invocation) -> Self {
        Self {
            first_effect: reader.reading.steps[step].effects.len(),
            mentioned: invocation.arguments.iter().skip(1).cloned().collect(),
            reader,
            step,
            invocation,
            dialect: D::default(),
            scopes: vec![Scope::default()],
            returned: Vec::new(),
            is_uncertain: false,
            modules: BTreeMap::new(),
            commands: Vec::new(),
            printed: Vec::new(),
            calling: Vec::new(),
            loaded: BTreeMap::new(),
            ways_down: Vec::new(),
            attached: Vec::new(),
            clients: Vec::new(),
        }
    }

    /// Returns what the code printed.
    pub fn finish(mut self) -> Stream {
        self.widen_unknown_writes();
        self.mark_loaded_settings();
        Stream::concat([vec![Stream::of(UNSURE)], self.printed].concat())
    }

    /// A path that was lost on its way through the code could be any that the code mentions.
    fn widen_unknown_writes(&mut self) {
        let steps = self.reader.reading.steps.iter().enumerate().skip(self.step);
        let effects = steps.flat_map(|(step, own)| own.effects.iter().enumerate().map(move |effect| (step, effect)));
        let lost = effects.filter(|(step, (index, _))| *step != self.step || *index >= self.first_effect);
        let mut lost: Vec<(usize, usize, Verb)> = lost
            .filter(|(_, (_, effect))| effect.verb.writes() && matches!(effect.place(), Some(Place::Unknown { .. })))
            .map(|(step, (index, effect))| (step, index, effect.verb))
            .collect();
        if lost.is_empty() {
            return;
        }
        let text: Vec<&str> = self.mentioned.iter().map(String::as_str).collect();
        let mentions = self.reader.mentions(&text.join("\n"), &self.directory());
        // One effect of each kind is enough to carry them.
        lost.sort_by_key(|(.., verb)| verb.as_str());
        lost.dedup_by_key(|(.., verb)| *verb);
        for (step, index, _) in lost {
            if let Target::Path(Place::Unknown { near, .. }) =
                &mut self.reader.reading.steps[step].effects[index].target
            {
                near.extend(mentions.iter().cloned());
            }
        }
    }

    pub fn mention(&mut self, text: &str) {
        if text.len() < limits::PATH / 4 {
            self.mentioned.insert(text.to_owned());
        }
    }

    pub fn directory(&self) -> String {
        self.invocation.state.directory.clone()
    }

    pub fn scope(&self) -> Scope {
        self.scopes.last().cloned().unwrap_or_default()
    }

    pub fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.reader.descend_into_expression() {
            return None;
        }
        let value = work(self);
        self.reader.ascend_from_expression();
        Some(value)
    }

    /// A value that nothing else holds was just built, which is work.
    pub fn pay_for(&mut self, value: &Value) -> bool {
        self.reader.work_on(match value {
            Value::Text(text) | Value::Path(text) if Rc::strong_count(text) == 1 => text.len() / 4,
            Value::List(items) if Rc::strong_count(items) == 1 => items.borrow().len(),
            Value::Dict(pairs) if Rc::strong_count(pairs) == 1 => pairs.borrow().len(),
            _ => 0,
        })
    }
}
