//! Calls and attributes: of the code's own functions and classes, and handing the rest on.

use std::rc::Rc;

use super::Python;
use crate::reading::evaluator::{Arguments, Binding, Ending, Function, Scope, Value};
use crate::reading::holes::is_hole;
use crate::reading::syntax::Node;

fn class_of(object: &Value) -> Option<Scope> {
    let Value::Object(members) = object else { return None };
    if let Value::Class(class) = members.get("__class__")? { Some(class) } else { None }
}

/// Stands for the keywords that `**options` may give.
const ANY_KEYWORD: &str = "any keyword";

impl Python<'_, '_> {
    pub(super) fn call_node(&mut self, node: &Node) -> Value {
        let Some((callee, given)) = node.field("function").zip(node.field("arguments")) else {
            return Value::unknown();
        };
        let callee = self.evaluate(callee);
        let mut arguments = Arguments::default();
        for argument in if given.kind == "generator_expression" { std::slice::from_ref(given) } else { &given.children }
        {
            match (argument.kind.as_str(), argument.field("name").zip(argument.field("value"))) {
                ("keyword_argument", Some((name, value))) => {
                    arguments.keywords.push((name.text().to_owned(), self.evaluate(value)))
                }
                ("dictionary_splat", _) => {
                    let Value::Dict(pairs) = self.evaluate(argument) else {
                        arguments.keywords.push((ANY_KEYWORD.to_owned(), Value::unknown()));
                        continue;
                    };
                    let named = |(name, value): &(Value, Value)| {
                        (name.known_text().unwrap_or(ANY_KEYWORD).to_owned(), value.clone())
                    };
                    arguments.keywords.extend(pairs.borrow().iter().map(named));
                }
                _ => arguments.positional.extend(self.spread(std::slice::from_ref(argument))),
            }
        }
        self.call(&callee, &arguments)
    }

    pub(super) fn call(&mut self, callee: &Value, arguments: &Arguments) -> Value {
        if !self.reader.work() {
            return Value::unknown();
        }
        let called = self.deeper(|python| match callee {
            Value::OneOf(_) => python.each(callee, |python, callee| python.call(callee, arguments)),
            Value::Function(function) => python.enter(function, arguments),
            Value::Class(members) => python.construct(members, arguments),
            Value::Object(_) => {
                let method = python.attribute(callee, "__call__");
                python.call(&method, arguments)
            }
            Value::Handle(_) => python.call_command(callee, arguments),
            Value::Name(name) => python.library(name, arguments),
            Value::Method(object, name) => python.method(object, name, arguments),
            Value::Partial(parts) => {
                let all = Arguments {
                    positional: [&parts[1..], &arguments.positional].concat(),
                    keywords: arguments.keywords.clone(),
                };
                python.call(&parts[0], &all)
            }
            _ => python.foreign("", arguments),
        });
        called.unwrap_or_else(Value::unknown)
    }

    /// Follows a function that a library was given, and may call with anything made from `sources`.
    pub(super) fn call_back(&mut self, callee: &Value, sources: &[Value]) {
        if let Some(command) = self.command_of(callee) {
            let handler = self.commands[command].handler.clone();
            return self.call_back(&handler, sources);
        }
        let is_ours = matches!(callee, Value::Function(_) | Value::Partial(_));
        if is_ours || matches!(callee, Value::Name(name) if super::files::is_effectful(name)) {
            let unknown = self.derived(sources);
            self.perhaps(|python| python.call(callee, &Arguments::of((!sources.is_empty()).then_some(unknown))));
        }
    }

    fn enter(&mut self, function: &Function, arguments: &Arguments) -> Value {
        self.inside(function, arguments, |python, arguments| python.run_function(function, arguments))
    }

    fn run_function(&mut self, function: &Function, arguments: &Arguments) {
        let locals = self.scope();
        if let Some(object @ Value::Object(_)) = arguments.positional.first() {
            locals.set("__self__", object.clone());
        }
        let mut positional = arguments.positional.iter().cloned();
        for parameter in function.node.field("parameters").iter().flat_map(|parameters| &parameters.children) {
            let declared = parameter.text().split([':', '=']).next().unwrap_or_default().trim();
            let name = declared.trim_start_matches('*');
            let value = match declared.len() - name.len() {
                _ if name.is_empty() || name == "/" => continue,
                2 => Value::dict(
                    arguments.keywords.iter().map(|(name, value)| (Value::text(name), value.clone())).collect(),
                ),
                1 => Value::list(positional.by_ref()),
                _ => arguments
                    .keyword(name)
                    .cloned()
                    .or_else(|| positional.next())
                    .or_else(|| function.defaults.get(name).cloned())
                    .unwrap_or_else(Value::unknown),
            };
            locals.set(name, value);
        }
        let Some(body) = function.node.field("body") else { return self.returned.push(Value::None) };
        if function.node.kind == "lambda" {
            let value = self.evaluate(body);
            self.returned.push(value);
        } else if self.block(body) == Ending::Onward && !body.text().contains("yield") {
            self.returned.push(Value::None);
        }
    }

    fn construct(&mut self, class: &Scope, arguments: &Arguments) -> Value {
        let members = Scope::default();
        members.set("__class__", Value::Class(class.clone()));
        let instance = Value::Object(members.clone());
        if class.get("__init__").is_none() {
            let fields = self.items(&class.get("__fields__").unwrap_or_default());
            fields
                .iter()
                .filter_map(Value::known_text)
                .zip(&arguments.positional)
                .for_each(|(name, value)| members.set(name, value.clone()));
            arguments.keywords.iter().for_each(|(name, value)| members.set(name, value.clone()));
        }
        // Python itself calls these, at a time that is not followed.
        for name in ["__init__", "__post_init__", "__enter__", "__exit__", "__del__"] {
            let given = if name == "__init__" { arguments } else { &Arguments::default() };
            class.get(name).into_iter().for_each(|method| drop(self.call(&method, &given.after(instance.clone()))));
        }
        instance
    }

    /// Calls a method such as `__iter__`, if the object's class has it.
    pub(super) fn special(
        &mut self,
        object: &Value,
        name: &str,
        given: impl IntoIterator<Item = Value>,
    ) -> Option<Value> {
        let method = class_of(object)?.get(name)?;
        Some(self.call(&method, &Arguments::of(given).after(object.clone())))
    }

    /// What a loop over one of the code's own objects goes through: what it yields, or a named tuple's fields.
    pub(super) fn members(&mut self, object: &Value) -> Option<Vec<Value>> {
        if let Some(yielded) = self.special(object, "__iter__", []).filter(|it| matches!(it, Value::List(_))) {
            return Some(self.items(&yielded));
        }
        let fields = self.items(&class_of(object)?.get("__fields__")?);
        let values = fields.iter().filter_map(Value::known_text).map(|name| self.attribute(object, name));
        Some(values.collect::<Vec<_>>()).filter(|values| !values.is_empty())
    }

    /// An attribute whose name is not wholly known: any of the object's that begins as the name does.
    pub(super) fn any_attribute(&mut self, object: &Value, name: &Value) -> Value {
        let (Value::Object(members) | Value::Class(members)) = object else { return Value::Name("…".into()) };
        let spelled = self.string(name);
        let start = spelled.split(is_hole).next().unwrap_or_default();
        let names = members.snapshot().into_keys().chain(class_of(object).unwrap_or_default().snapshot().into_keys());
        let mut found = Vec::new();
        for name in names.filter(|name| name.starts_with(start) && !name.starts_with("__")) {
            found.push(self.attribute(object, &name));
        }
        self.one_of(found)
    }

    pub(super) fn attribute(&mut self, object: &Value, name: &str) -> Value {
        match object {
            Value::Name(module) => self.library_attribute(&format!("{module}.{name}")),
            Value::Object(members) | Value::Class(members) => {
                let class = members.get("__class__").unwrap_or_else(|| object.clone());
                let shared = if let Value::Class(class) = &class { class.get(name) } else { None };
                let is_instance = matches!(object, Value::Object(_));
                match (members.get(name).filter(|_| is_instance), shared) {
                    (Some(value), _) => value,
                    (_, Some(Value::Function(function))) => {
                        let method = Value::Function(function.clone());
                        match (function.binding, is_instance) {
                            (Binding::Class, _) => Value::Partial(Rc::new(vec![method, class])),
                            (Binding::Instance, true) => Value::Partial(Rc::new(vec![method, object.clone()])),
                            (Binding::Property, true) => self.call(&method, &Arguments::of([object.clone()])),
                            _ => method,
                        }
                    }
                    (_, Some(value)) => value,
                    _ => Value::Method(Rc::new(self.derived(std::slice::from_ref(object))), name.into()),
                }
            }
            Value::Function(function) if name == "__name__" => {
                function.node.field("name").map_or_else(Value::unknown, |name| Value::text(name.text()))
            }
            // A member of an enumeration is kept as its value.
            Value::Text(_) | Value::Path(_) if name == "value" => object.clone(),
            _ => {
                self.path_attribute(object, name).unwrap_or_else(|| Value::Method(Rc::new(object.clone()), name.into()))
            }
        }
    }
}
