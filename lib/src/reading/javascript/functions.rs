//! Functions of the code's own, and calls of anything.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::JavaScript;
use super::arrays::is_exact;
use crate::reading::evaluator::{Arguments, Binding, Ending, Function, Scope, Value};
use crate::reading::holes::UNSURE;
use crate::reading::syntax::Node;

/// How deeply functions are looked for in the options that a library is given.
const NESTING: usize = 3;

/// The most arguments that a library is taken to give a function.
const GIVEN: usize = 4;

pub struct Timer {
    pub function: Value,
    pub arguments: Vec<Value>,
    pub repeats: bool,
}

pub fn is_function(value: &Value) -> bool {
    matches!(value, Value::Function(_) | Value::Partial(_) | Value::Method(..))
}

impl JavaScript<'_, '_> {
    pub(super) fn function(&mut self, node: &Rc<Node>) -> Value {
        let name = node.field("name").filter(|_| node.kind == "method_definition");
        let modifiers = name.map_or("", |name| node.slice(node.span.start..name.span.start));
        let binding = match modifiers.split_whitespace().last() {
            _ if node.kind == "arrow_function" => Binding::Nothing,
            Some("get") => Binding::Property,
            _ => Binding::Instance,
        };
        let scopes = self.captured_scopes();
        Value::Function(Rc::new(Function { node: node.clone(), defaults: BTreeMap::new(), scopes, binding }))
    }

    /// A function with its `this` fixed.
    pub(super) fn bound(&mut self, callee: &Value, this: &Value) -> Value {
        let Value::Function(function) = callee else { return callee.clone() };
        if function.binding == Binding::Nothing {
            return callee.clone();
        }
        let own = Scope::default();
        own.set("this", this.clone());
        let (node, scopes) = (function.node.clone(), [&function.scopes[..], &[own]].concat());
        Value::Function(Rc::new(Function { node, defaults: BTreeMap::new(), scopes, binding: Binding::Nothing }))
    }

    pub(super) fn call_node(&mut self, node: &Node) -> Value {
        let Some((callee, given)) = node.field("function").zip(node.field("arguments")) else { return self.note_gap() };
        if given.kind == "template_string" {
            let tag = self.evaluate(callee);
            return self.tagged(&tag, given);
        }
        let Some(object) = callee.field("object") else {
            let function = if callee.kind == "super" { self.inherited("constructor") } else { self.evaluate(callee) };
            let arguments = self.spread(&given.children);
            return self.call(&function, &arguments);
        };
        let key = self.member_key(callee);
        if object.kind == "super" {
            let (method, arguments) =
                (self.inherited(key.known_text().unwrap_or_default()), self.spread(&given.children));
            return self.call(&method, &arguments);
        }
        if let (Some("cwd"), Some(folder), "call_expression") =
            (key.known_text(), given.children.first(), &*object.kind)
        {
            return self.started_in(folder, object);
        }
        let (object, arguments) = (self.evaluate(object), self.spread(&given.children));
        self.combine(&object, &key, |script, object, key| match key.known_text() {
            Some(name) => script.method(object, name, &arguments),
            None => {
                let function = script.member(object, key);
                script.call(&function, &arguments)
            }
        })
    }

    pub(super) fn call(&mut self, callee: &Value, arguments: &[Value]) -> Value {
        if !self.reader.work() {
            return Value::unknown();
        }
        let called = self.deeper(|script| match callee {
            Value::OneOf(_) => script.each(callee, |script, callee| script.call(callee, arguments)),
            Value::Function(function) => {
                let arguments = Arguments::of(arguments.to_vec());
                let constants = std::mem::take(&mut script.dialect.constants);
                let value = script
                    .inside(function, &arguments, |script, given| script.run_function(function, &given.positional));
                script.dialect.constants = constants;
                value
            }
            Value::Name(name) => script.library(name, arguments),
            Value::Method(object, name) => script.method(object, name, arguments),
            Value::Partial(parts) => script.call(&parts[0], &[&parts[1..], arguments].concat()),
            Value::Handle(_) => script.method(callee, "request", arguments),
            Value::None => Value::None,
            _ => script.foreign(arguments),
        });
        called.unwrap_or_else(Value::unknown)
    }

    fn run_function(&mut self, function: &Rc<Function>, arguments: &[Value]) {
        let node = &function.node;
        if node.kind != "arrow_function" {
            self.scope().set("arguments", Value::list(arguments.to_vec()));
        }
        if let Some(name) = node.field("name").filter(|_| node.kind == "function_expression") {
            self.scope().set(name.text(), Value::Function(function.clone()));
        }
        let listed = node.field("parameters").into_iter().flat_map(|parameters| &parameters.children);
        for (index, parameter) in node.field("parameter").into_iter().chain(listed).enumerate() {
            self.give(parameter, index, arguments);
        }
        let Some(body) = node.field("body") else { return };
        if body.kind != "statement_block" {
            let value = self.evaluate(body);
            self.returned.push(value);
        } else if self.body(&body.children) == Ending::Onward && !body.text().contains("yield") {
            self.returned.push(Value::None);
        }
    }

    fn give(&mut self, parameter: &Rc<Node>, index: usize, arguments: &[Value]) {
        let pattern = parameter.field("pattern").unwrap_or(parameter);
        // Spreading a list of unknown length leaves the positions after it open.
        let is_placed = is_exact(arguments);
        let value = match (pattern.kind == "rest_pattern", is_placed) {
            (true, _) => Value::list(arguments.iter().skip(if is_placed { index } else { 0 }).cloned()),
            (false, true) => arguments.get(index).cloned().unwrap_or_default(),
            (false, false) => self.one_of(arguments.iter().cloned().chain([Value::None, Value::hole(UNSURE)])),
        };
        let value = self.or_default(value, parameter.field("value"));
        // TypeScript's `constructor(private root: string)`.
        let is_property =
            parameter.child("accessibility_modifier").is_some() || parameter.text().starts_with("readonly ");
        if let (true, Some(this)) = (is_property, self.variable("this")) {
            self.set_property(&this, Value::text(pattern.text()), value.clone());
        }
        self.declare(pattern, value);
    }

    /// Follows the functions among values that a library was given, and may call with anything made from `sources`.
    pub(super) fn call_back(&mut self, values: &[Value], sources: &[Value]) {
        let mut functions = Vec::new();
        self.find_functions(values, NESTING, &mut functions);
        if functions.is_empty() {
            return;
        }
        let given = vec![self.derived(sources); GIVEN];
        for function in functions {
            self.repeatedly(|script| script.call(&function, &given));
        }
    }

    fn find_functions(&mut self, values: &[Value], nesting: usize, found: &mut Vec<Value>) {
        if !self.reader.work_on(8 * values.len()) {
            return;
        }
        for value in values {
            let inner = match value {
                Value::Dict(pairs) if nesting > 0 => pairs.borrow().iter().map(|(_, value)| value.clone()).collect(),
                Value::List(items) if nesting > 0 => items.borrow().clone(),
                Value::OneOf(values) => values.to_vec(),
                Value::Name(name) if super::files::is_effectful(name) => {
                    found.push(value.clone());
                    continue;
                }
                _ => {
                    found.extend(is_function(value).then(|| value.clone()));
                    continue;
                }
            };
            if self.reader.work() {
                self.find_functions(&inner, nesting.saturating_sub(1), found);
            }
        }
    }

    /// Node's own functions take a last argument, which they call with an error and the result.
    pub(super) fn answer(&mut self, arguments: &[Value], result: Value) -> Value {
        if let Some(callback) = arguments.last().filter(|last| is_function(last)) {
            self.dialect.has_run_ahead = true;
            self.call(callback, &[Value::unknown(), result.clone(), Value::unknown()]);
        }
        result
    }

    pub(super) fn run_timers(&mut self) {
        // A timer that sets itself again has shown all that it does after a few rounds.
        for _ in 0..NESTING {
            for timer in std::mem::take(&mut self.dialect.timers) {
                let mut pace = timer.repeats.then(|| self.reader.pace(true));
                if let Some(pace) = &mut pace {
                    pace.begin_turn(self.reader, "");
                }
                self.repeatedly(|script| script.call(&timer.function, &timer.arguments));
            }
        }
        self.dialect.has_gaps |= !self.dialect.timers.is_empty();
    }
}
