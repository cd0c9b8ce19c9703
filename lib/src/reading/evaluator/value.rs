//! What an expression may come to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Dialect, Evaluator};
use crate::reading::holes::{ANYTHING, Hole, MEMORY, NUMBER, UNSURE, has_holes, is_hole};
use crate::reading::stream::Stream;
use crate::reading::syntax::Node;
use crate::reading::{Cargo, Limit, Place, limits};

/// A value with more alternatives than this becomes a hole that remembers them.
const ALTERNATIVES: usize = 32;

/// Containers can hold themselves, so looking inside them stops at this depth.
const NESTING: usize = 4;

#[derive(Clone, Default)]
pub struct Scope(Rc<RefCell<BTreeMap<String, Value>>>);

impl Scope {
    pub fn get(&self, name: &str) -> Option<Value> {
        self.0.borrow().get(name).cloned()
    }

    pub fn set(&self, name: &str, value: Value) {
        self.0.borrow_mut().insert(name.to_owned(), value);
    }

    pub fn remove(&self, name: &str) {
        self.0.borrow_mut().remove(name);
    }

    pub fn snapshot(&self) -> BTreeMap<String, Value> {
        self.0.borrow().clone()
    }

    pub fn replace(&self, names: BTreeMap<String, Value>) -> BTreeMap<String, Value> {
        self.0.replace(names)
    }
}

pub struct Function {
    /// A definition or a lambda.
    pub node: Rc<Node>,
    pub defaults: BTreeMap<String, Value>,
    pub scopes: Vec<Scope>,
    pub binding: Binding,
}

/// What a function is given first when it is a method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Instance,
    Class,
    Nothing,
    /// The instance, as soon as the attribute is looked at.
    Property,
}

/// An open file, archive, database or other library object that is worth following.
pub struct Handle {
    pub kind: HandleKind,
    /// Its path or address.
    pub name: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HandleKind {
    File,
    Archive,
    Database,
    /// A socket, or an HTTP or mail connection.
    Connection,
    /// A command that the code declares. Its name is its place among the evaluator's.
    Parser,
    /// A compiled regular expression.
    Regex,
}

pub type Pairs = Rc<RefCell<Vec<(Value, Value)>>>;

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    /// A string, which may have holes. One that is a single hole stands for a value of any type.
    Text(Rc<str>),
    Path(Rc<str>),
    /// Text that is not read until something depends on it.
    Content(Stream),
    /// Also a tuple, set or iterator. One that may really hold fewer items has an unsure mark among them.
    List(Rc<RefCell<Vec<Value>>>),
    Dict(Pairs),
    /// Something from a library, by its dotted name.
    Name(Rc<str>),
    /// A method with its object, or a function with its first arguments.
    Method(Rc<Value>, Rc<str>),
    Partial(Rc<Vec<Value>>),
    Function(Rc<Function>),
    Class(Scope),
    /// An instance, a module or a namespace.
    Object(Scope),
    Handle(Rc<Handle>),
    OneOf(Rc<Vec<Value>>),
}

impl Value {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Text(text.as_ref().into())
    }

    pub fn path(text: impl AsRef<str>) -> Self {
        Self::Path(text.as_ref().into())
    }

    pub fn hole(hole: char) -> Self {
        Self::text(hole.to_string())
    }

    pub fn unknown() -> Self {
        Self::hole(ANYTHING)
    }

    pub fn number() -> Self {
        Self::hole(NUMBER)
    }

    pub fn maybe(holds: Option<bool>) -> Self {
        holds.map_or_else(Self::unknown, Self::Bool)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(RefCell::new(items.into_iter().collect())))
    }

    pub fn dict(pairs: Vec<(Self, Self)>) -> Self {
        Self::Dict(Rc::new(RefCell::new(pairs)))
    }

    pub fn handle(kind: HandleKind, name: Self) -> Self {
        Self::Handle(Rc::new(Handle { kind, name }))
    }

    pub fn object<'n>(attributes: impl IntoIterator<Item = (&'n str, Self)>) -> Self {
        let scope = Scope::default();
        attributes.into_iter().for_each(|(name, value)| scope.set(name, value));
        Self::Object(scope)
    }

    pub fn from_json(value: &serde_json::Value) -> Value {
        match value {
            serde_json::Value::Null => Value::None,
            serde_json::Value::Bool(holds) => Value::Bool(*holds),
            serde_json::Value::Number(number) => number.as_i64().map_or_else(Value::number, Value::Int),
            serde_json::Value::String(text) => Value::text(text),
            serde_json::Value::Array(items) => Value::list(items.iter().map(Self::from_json)),
            serde_json::Value::Object(pairs) => {
                Value::dict(pairs.iter().map(|(key, value)| (Value::text(key), Self::from_json(value))).collect())
            }
        }
    }

    pub fn is_unsure_mark(&self) -> bool {
        matches!(self, Self::Text(text) if text.chars().eq([UNSURE]))
    }

    /// Whether not even its type is known.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Text(text) if text.chars().count() == 1 && has_holes(text))
    }

    /// The text of a string or path that has no holes.
    pub fn known_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Path(text) if !has_holes(text) => Some(text),
            _ => None,
        }
    }

    pub fn alternatives(&self) -> Vec<Self> {
        if let Self::OneOf(values) = self { values.to_vec() } else { vec![self.clone()] }
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::None => Some(false),
            Self::Bool(holds) => Some(*holds),
            Self::Int(number) => Some(*number != 0),
            Self::Text(text) if has_holes(text) => (!text.chars().all(is_hole)).then_some(true),
            Self::Text(text) => Some(!text.is_empty()),
            Self::List(items) => (!items.borrow().iter().any(|item| item.is_unsure_mark() || item.is_unknown()))
                .then(|| !items.borrow().is_empty()),
            Self::Dict(pairs) => pairs.borrow().is_empty().then_some(false),
            Self::Content(_) | Self::Name(_) | Self::Method(..) => None,
            Self::OneOf(values) => {
                values.iter().map(Self::truth).reduce(|one, other| one.filter(|_| one == other)).flatten()
            }
            _ => Some(true),
        }
    }

    /// Whether two values are equal, if that can be told.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::None, Self::None) => Some(true),
            (Self::Bool(one), Self::Bool(other)) => Some(one == other),
            (Self::Int(one), Self::Int(other)) => Some(one == other),
            (Self::Text(_), Self::Text(_)) | (Self::Path(_), Self::Path(_)) => {
                Some(self.known_text()? == other.known_text()?)
            }
            (Self::None, known) | (known, Self::None) => (!known.is_unknown()
                && !matches!(known, Self::OneOf(_) | Self::Name(_) | Self::Method(..)))
            .then_some(false),
            _ => None,
        }
    }

    /// Whether two values are one and the same, known or not.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(one), Self::Text(other))
            | (Self::Path(one), Self::Path(other))
            | (Self::Name(one), Self::Name(other)) => one == other,
            (Self::List(one), Self::List(other)) => Rc::ptr_eq(one, other),
            (Self::Dict(one), Self::Dict(other)) => Rc::ptr_eq(one, other),
            (Self::Function(one), Self::Function(other)) => Rc::ptr_eq(one, other),
            (Self::Handle(one), Self::Handle(other)) => Rc::ptr_eq(one, other),
            (Self::OneOf(one), Self::OneOf(other)) | (Self::Partial(one), Self::Partial(other)) => {
                Rc::ptr_eq(one, other)
            }
            (Self::Method(one, _), Self::Method(other, _)) => Rc::ptr_eq(one, other),
            (Self::Class(one), Self::Class(other)) | (Self::Object(one), Self::Object(other)) => {
                Rc::ptr_eq(&one.0, &other.0)
            }
            (Self::Content(one), Self::Content(other)) => one.is_same(other),
            _ => self.equals(other) == Some(true),
        }
    }

    /// The first few thousand strings, paths and contents inside a value.
    pub fn leaves(&self, found: &mut Vec<Self>) {
        self.gather(0, &mut (8 * MEMORY), found);
    }

    /// The same for several values, and whether there were more.
    pub fn all_leaves(values: &[Self]) -> (Vec<Self>, bool) {
        let (mut found, mut visits_left) = (Vec::new(), 8 * MEMORY);
        for value in values {
            value.gather(0, &mut visits_left, &mut found);
        }
        let is_cut = found.len() > MEMORY || visits_left == 0;
        (found, is_cut)
    }

    fn gather(&self, depth: usize, visits_left: &mut usize, found: &mut Vec<Self>) {
        if depth > NESTING || found.len() > MEMORY || *visits_left == 0 {
            return;
        }
        *visits_left -= 1;
        let mut inside = |value: &Self| value.gather(depth + 1, visits_left, found);
        match self {
            Self::List(items) => items.borrow().iter().for_each(inside),
            Self::OneOf(values) => values.iter().for_each(inside),
            Self::Dict(pairs) => pairs.borrow().iter().for_each(|(_, value)| inside(value)),
            Self::Object(scope) => scope.0.borrow().values().for_each(inside),
            Self::Handle(handle) => inside(&handle.name),
            Self::Method(object, _) => inside(object),
            Self::Text(_) | Self::Path(_) | Self::Content(_) | Self::Name(_) => found.push(self.clone()),
            _ => {}
        }
    }
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// A value that is any one of several.
    pub fn one_of(&mut self, values: impl IntoIterator<Item = Value>) -> Value {
        let all: Vec<Value> =
            values.into_iter().flat_map(|value| value.alternatives()).filter(|value| !value.is_unsure_mark()).collect();
        let mut distinct: Vec<Value> = Vec::new();
        for value in &all {
            if distinct.len() > ALTERNATIVES {
                let (leaves, is_cut) = Value::all_leaves(&all);
                let texts: Vec<String> = leaves.iter().map(|leaf| self.string(leaf)).collect();
                let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
                let either = self.reader.either(&texts, &self.invocation.state.directory);
                let rest = Value::hole(self.marked(either, is_cut));
                return self.with_functions(rest, &all);
            }
            if !distinct.iter().any(|kept| kept.is_same(value)) {
                distinct.push(value.clone());
            }
        }
        if distinct.len() > 1 { Value::OneOf(Rc::new(distinct)) } else { distinct.pop().unwrap_or_else(Value::unknown) }
    }

    /// A hole cannot be called, so the functions among too many alternatives are kept beside it.
    fn with_functions(&mut self, hole: Value, all: &[Value]) -> Value {
        let mut kept: Vec<Value> = Vec::new();
        for value in all.iter().filter(|value| matches!(value, Value::Function(_) | Value::Partial(_))) {
            if self.reader.work_on(kept.len()) && !kept.iter().any(|other| other.is_same(value)) {
                kept.push(value.clone());
            }
        }
        if kept.is_empty() {
            return hole;
        }
        kept.push(hole);
        Value::OneOf(Rc::new(kept))
    }

    /// Applies `work` to each alternative of a value.
    pub fn each(&mut self, value: &Value, mut work: impl FnMut(&mut Self, &Value) -> Value) -> Value {
        let Value::OneOf(values) = value else { return work(self, value) };
        let results: Vec<Value> = values
            .iter()
            .map(|value| if self.reader.work() { self.perhaps(|code| work(code, value)) } else { Value::unknown() })
            .collect();
        self.one_of(results)
    }

    /// A value as text.
    pub fn string(&mut self, value: &Value) -> String {
        match value {
            Value::Text(text) | Value::Path(text) => text.to_string(),
            Value::Content(stream) => self.reader.text_of(stream).to_string(),
            Value::Int(number) => number.to_string(),
            Value::None => D::NOTHING.to_owned(),
            Value::OneOf(values) => {
                let texts: Vec<String> = values.iter().map(|value| self.string(value)).collect();
                self.reader
                    .either(&texts.iter().map(String::as_str).collect::<Vec<_>>(), &self.invocation.state.directory)
                    .to_string()
            }
            _ => self.made_from(std::slice::from_ref(value)).to_string(),
        }
    }

    /// The words that a value may be, as a path or an argument.
    pub fn words(&mut self, value: &Value) -> Vec<String> {
        let word = |value: &Value| match value {
            Value::None | Value::Int(_) | Value::Bool(_) => None,
            Value::Handle(handle) => Some(self.string(&handle.name)),
            _ => Some(self.string(value)),
        };
        value.alternatives().iter().filter_map(word).collect()
    }

    /// A hole for something that is made from these values in a way that is not followed.
    pub fn made_from(&mut self, values: &[Value]) -> char {
        /// A longer text is data, and not searched for paths.
        const LONGEST: usize = 2048;
        let (leaves, is_cut) = Value::all_leaves(values);
        let (mut texts, mut carries) = (Vec::new(), Vec::new());
        for leaf in &leaves {
            match leaf {
                Value::Text(text) | Value::Path(text) => texts.push(&text[..text.floor_char_boundary(LONGEST)]),
                Value::Content(stream) => carries.extend(stream.carries.iter().cloned()),
                Value::Name(name) if &**name == D::ENVIRONMENT => carries.push(Cargo::Environment),
                _ => {}
            }
        }
        if texts.is_empty() && carries.is_empty() {
            return self.marked(ANYTHING, is_cut);
        }
        let from_texts = self.reader.derived(&texts, &self.invocation.state.directory);
        let from_texts = self.marked(from_texts, is_cut);
        if carries.is_empty() {
            return from_texts;
        }
        let mut hole: Hole = self.reader.holes.get(from_texts).cloned().unwrap_or_default();
        hole.near.extend(
            carries.iter().filter_map(|cargo| {
                if let Cargo::File(path) = cargo { Some(Place::Exact(path.clone())) } else { None }
            }),
        );
        hole.carries.extend(carries);
        self.reader.holes.make(hole)
    }

    /// The hole, marked if it was made from only a part of what it stands for.
    fn marked(&mut self, hole: char, is_cut: bool) -> char {
        if !is_cut {
            return hole;
        }
        let known = self.reader.holes.get(hole).cloned().unwrap_or_default();
        self.reader.holes.make(Hole { unread: Some(Limit::List), ..known })
    }

    pub fn derived(&mut self, values: &[Value]) -> Value {
        Value::hole(self.made_from(values))
    }

    /// What goes along with these values when they are sent or written.
    pub fn cargo(&mut self, values: &[Value]) -> Vec<Cargo> {
        let hole = self.made_from(values);
        Stream::default().carrying(self.reader.holes.cargo(&hole.to_string())).carries
    }

    /// A value as something to write or print.
    pub fn stream(&mut self, value: &Value) -> Stream {
        if let Value::Content(stream) = value {
            return stream.clone();
        }
        let text = self.string(value);
        let cargo = self.reader.holes.cargo(&text);
        Stream::of(text).carrying(cargo)
    }

    /// What a loop over a value goes through, unsure marks included.
    pub fn items(&mut self, value: &Value) -> Vec<Value> {
        let items = match value {
            Value::List(items) => items.borrow().clone(),
            Value::Dict(pairs) => pairs.borrow().iter().map(|(key, _)| key.clone()).collect(),
            Value::OneOf(values) => {
                values.iter().flat_map(|value| self.items(value)).chain([Value::hole(UNSURE)]).collect()
            }
            Value::Handle(handle) if handle.kind == HandleKind::File => {
                let content = self.content(&handle.name);
                self.lines(&content, true)
            }
            Value::Content(_) => self.lines(value, true),
            Value::None => Vec::new(),
            Value::Object(_) if let Some(members) = D::members(self, value) => members,
            _ if value.is_unknown() => vec![value.clone()],
            _ => vec![self.derived(std::slice::from_ref(value))],
        };
        if self.reader.work_on(items.len()) && items.len() <= 4 * limits::EXPANSION {
            items
        } else {
            vec![self.one_of(items)]
        }
    }

    pub fn lines(&mut self, value: &Value, keeps_ends: bool) -> Vec<Value> {
        let text = self.string(value);
        let plain = text.replace(UNSURE, "");
        let mark = text.contains(UNSURE).then(|| Value::hole(UNSURE));
        if plain.lines().nth(limits::EXPANSION).is_some() {
            let wider = self.reader.list_of(plain.lines(), &self.invocation.state.directory);
            return wider.iter().map(Value::text).chain([Value::hole(UNSURE)]).collect();
        }
        let line = |line: &str| {
            Value::text(if keeps_ends && !has_holes(line) { format!("{line}\n") } else { line.to_owned() })
        };
        plain.lines().map(line).chain(mark).collect()
    }
}
