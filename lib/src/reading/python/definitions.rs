//! Where names come from: functions, classes and imports.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Python;
use super::decorated::is_command_decorator;
use crate::reading::evaluator::{Arguments, Binding, Function, Scope, Value};
use crate::reading::syntax::Node;
use crate::reading::{Doubt, Kind};

/// The most modules of the project's own that one call follows, and the largest of them. The others count as
/// the project's code, which is not read.
const MODULES: usize = 8;
const MODULE_SIZE: u64 = 64 * 1024;

/// Decorators that do not call their function.
const INERT: &[&str] = &["staticmethod", "classmethod", "property", "cache", "wraps", "contextmanager", "abstract"];

impl Python<'_, '_> {
    pub(super) fn function(&mut self, node: &Rc<Node>, binding: Binding) -> Value {
        let parameters = node.field("parameters").map_or(&[][..], |parameters| &parameters.children);
        let default = |parameter: &Rc<Node>| {
            Some((parameter.field("name")?.text().to_owned(), self.evaluate(parameter.field("value")?)))
        };
        let defaults = parameters.iter().filter_map(default).collect();
        Value::Function(Rc::new(Function { node: node.clone(), defaults, scopes: self.scopes.clone(), binding }))
    }

    pub(super) fn define(&mut self, outer: &Rc<Node>) {
        let node = outer.field("definition").unwrap_or(outer);
        let name = node.field("name").map_or("", |name| name.text());
        if node.kind != "function_definition" {
            let class = self.class(node);
            return self.scope().set(name, class);
        }
        let decorators: Vec<&str> =
            outer.children.iter().filter(|child| child.kind == "decorator").map(|child| child.text()).collect();
        let has = |word| decorators.iter().any(|decorator| decorator.contains(word));
        let bindings =
            [("staticmethod", Binding::Nothing), ("classmethod", Binding::Class), ("property", Binding::Property)];
        let binding = bindings.into_iter().find(|(word, _)| has(*word)).map_or(Binding::Instance, |(_, found)| found);
        let mut function = self.function(node, binding);
        let active = outer.children.iter().rev().filter(|child| child.kind == "decorator");
        for decorator in active.filter(|decorator| !INERT.iter().any(|inert| decorator.text().contains(inert))) {
            let own = decorator.children.first().map(|inner| self.evaluate(inner));
            if let Some(own) = own.as_ref().filter(|own| is_command_decorator(own)) {
                let decorated = self.call(own, &Arguments::of([function.clone()]));
                function = if decorated.is_unknown() { function } else { decorated };
                continue;
            }
            let own = own.filter(|own| matches!(own, Value::Function(_)));
            match own.map(|own| self.call(&own, &Arguments::of([function.clone()]))) {
                // One that only files the function away has been followed in doing so.
                Some(wrapper @ Value::Function(_)) => function = wrapper,
                // A framework calls what it is given, at some time and with something.
                _ => self.call_back(&function, &[]),
            }
        }
        if !has(".setter") {
            self.scope().set(name, function);
        }
    }

    fn class(&mut self, node: &Node) -> Value {
        let (members, inherited) = (Scope::default(), Scope::default());
        let bases = node.field("superclasses");
        for base in bases.iter().flat_map(|bases| bases.children.iter().rev()) {
            if let Value::Class(base) = self.evaluate(base) {
                base.snapshot().into_iter().for_each(|(name, value)| inherited.set(&name, value));
            }
        }
        members.replace(inherited.snapshot());
        let mut fields = self.items(&members.get("__fields__").unwrap_or_default());
        members.set("__base__", Value::Class(inherited));
        self.scopes.push(members.clone());
        self.body(node);
        self.scopes.pop();
        // The annotated names are a dataclass's fields, in order.
        let statements = node.child("block").into_iter().flat_map(|block| &block.children);
        let annotated =
            statements.filter_map(|statement| statement.children.first().filter(|it| it.field("type").is_some()));
        fields.extend(annotated.filter_map(|field| field.field("left")).map(|name| Value::text(name.text())));
        members.set("__fields__", Value::list(fields));
        let inherits = |word| bases.is_some_and(|bases| bases.text().contains(word));
        if let (true, Some(run)) = (inherits("Thread") || inherits("Process"), members.get("run")) {
            members.set("start", run);
        }
        let class = Value::Class(members.clone());
        if inherits("TestCase") {
            let instance = self.call(&class, &Arguments::default());
            let mut methods: Vec<String> = members.snapshot().into_keys().collect();
            methods.retain(|name| ["setUp", "test", "tearDown"].iter().any(|start| name.starts_with(start)));
            methods.sort_by_key(|name| name.starts_with("tearDown"));
            for name in methods {
                let method = self.attribute(&instance, &name);
                self.perhaps(|python| python.call(&method, &Arguments::default()));
            }
        }
        class
    }

    /// `super()`: the base class's methods, bound to the running method's object.
    pub(super) fn superclass(&mut self) -> Value {
        let find = |name| self.scopes.iter().rev().find_map(|scope| scope.get(name));
        let (Some(Value::Class(base)), Some(object)) = (find("__base__"), find("__self__")) else {
            return Value::unknown();
        };
        let bound = Scope::default();
        for (name, method) in base.snapshot() {
            bound.set(&name, Value::Partial(Rc::new(vec![method, object.clone()])));
        }
        Value::Object(bound)
    }

    pub(super) fn import(&mut self, node: &Node) {
        let from = node.field("module_name").map(|module| self.module(module.text()));
        if let (Some(module), Some(_)) = (&from, node.child("wildcard_import")) {
            match module {
                Value::Object(members) => {
                    members.snapshot().into_iter().for_each(|(name, value)| self.scope().set(&name, value))
                }
                _ => {
                    let stars = self.scopes[0].get("*").map(|stars| stars.alternatives()).unwrap_or_default();
                    self.scopes[0].set("*", Value::OneOf(Rc::new([stars, vec![module.clone()]].concat())));
                }
            }
        }
        for imported in node.children.iter().filter(|child| child.is_field("name")) {
            let name = imported.field("name").unwrap_or(imported).text();
            let alias = imported.field("alias").map(|alias| alias.text());
            let top = name.split('.').next().unwrap_or(name);
            let (bound, value) = match (&from, alias) {
                (Some(Value::Name(package)), _) => (alias.unwrap_or(name), self.module(&format!("{package}.{name}"))),
                (Some(module), _) => (alias.unwrap_or(name), self.attribute(module, name)),
                (None, Some(alias)) => (alias, self.module(name)),
                (None, None) if top == name => (name, self.module(name)),
                (None, None) => (top, (self.module(name), Value::Name(top.into())).1),
            };
            self.scope().set(bound, value);
        }
    }

    /// A library by its name, or one of the project's own modules, which is read as importing would run it.
    pub(super) fn module(&mut self, name: &str) -> Value {
        let library = Value::Name(name.into());
        let folder =
            self.invocation.file.as_deref().and_then(Path::parent).map(|folder| folder.to_string_lossy().into_owned());
        let file = format!("{}.py", name.trim_start_matches('.').replace('.', "/"));
        let folders = self.dialect.search_path.iter().cloned().chain(folder).chain([self.directory()]);
        let candidates = folders.filter(|_| !super::library::is_standard(name));
        let found: Option<PathBuf> = candidates
            .filter_map(|folder| self.reader.path(&file, &folder))
            .find(|path| self.reader.world.kind_at_end(path) == Kind::File);
        found.and_then(|path| self.module_at(path, name)).unwrap_or(library)
    }

    pub(super) fn module_at(&mut self, path: PathBuf, name: &str) -> Option<Value> {
        if let Some(known) = self.modules.get(&path) {
            return Some(known.clone());
        }
        let is_large = self.reader.world.metadata(&path).is_some_and(|file| file.len() > MODULE_SIZE);
        if is_large || self.modules.len() >= MODULES {
            self.reader.doubt(self.step, Doubt::ProjectCode, Vec::new());
            return None;
        }
        let text = self.reader.source_at(&path)?;
        let globals = Scope::default();
        globals.set("__name__", Value::text(name));
        globals.set("__file__", Value::text(path.to_string_lossy()));
        self.modules.insert(path, Value::Object(globals.clone()));
        let outer = std::mem::replace(&mut self.scopes, vec![globals.clone()]);
        self.source(&text);
        self.scopes = outer;
        Some(Value::Object(globals))
    }
}
