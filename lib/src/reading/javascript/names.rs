//! Variables: declaring, assigning and destructuring them.

use std::rc::Rc;

use super::JavaScript;
use super::arrays::is_exact;
use crate::reading::evaluator::{Scope, Value};
use crate::reading::syntax::Node;

/// Marks a scope of values that a function has kept from the scope before it. No code can spell this name.
const COPIES: &str = "its copies";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Declares,
    Assigns,
}

/// Collects the names that a declaration or a pattern brings in.
pub fn declared_by<'n>(node: &'n Node, names: &mut Vec<&'n str>) {
    match node.kind.as_str() {
        "identifier" | "type_identifier" | "shorthand_property_identifier_pattern" => names.push(node.text()),
        _ => match ["name", "left", "value"].iter().find_map(|field| node.field(field)) {
            Some(inner) => declared_by(inner, names),
            None => node.children.iter().for_each(|inner| declared_by(inner, names)),
        },
    }
}

impl JavaScript<'_, '_> {
    pub(super) fn variable(&self, name: &str) -> Option<Value> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    /// Follows a block that declares these names. A block has no scope of its own, so what they hid is put back.
    pub(super) fn shadowing<T>(&mut self, names: &[&str], work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scope();
        let mut hidden = Vec::new();
        for name in names.iter().filter(|name| self.variable(name).is_some()) {
            hidden.push((name, scope.get(name)));
        }
        let value = work(self);
        for (name, before) in hidden {
            match before {
                Some(before) => scope.set(name, before),
                None => scope.remove(name),
            }
        }
        value
    }

    /// The same for names that are new each time round, so that a function made meanwhile keeps their values.
    pub(super) fn with_constants<T>(&mut self, names: &[&str], work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.dialect.constants.len();
        self.dialect.constants.extend(names.iter().map(|name| (*name).to_owned()));
        let value = self.shadowing(names, |script| {
            let value = work(script);
            names.iter().for_each(|name| script.scope().remove(name));
            value
        });
        self.dialect.constants.truncate(outer);
        value
    }

    /// The scopes that a function made here sees.
    pub(super) fn captured_scopes(&mut self) -> Vec<Scope> {
        let (scope, kept) = (self.scope(), Scope::default());
        if self.dialect.constants.is_empty() || !self.reader.work_on(4 * self.dialect.constants.len()) {
            return self.scopes.clone();
        }
        for name in &self.dialect.constants {
            if let Some(value) = scope.get(name) {
                kept.set(name, value);
            }
        }
        kept.set(COPIES, Value::None);
        [&self.scopes[..], &[kept]].concat()
    }

    pub(super) fn declare_variables(&mut self, node: &Node) {
        for declarator in &node.children {
            let Some(name) = declarator.field("name") else { continue };
            let is_repeated = node.kind == "variable_declaration" && self.scope().get(name.text()).is_some();
            if declarator.field("value").is_some() || !is_repeated {
                let value = self.field(declarator, "value");
                self.declare(name, value);
            }
        }
    }

    pub(super) fn declare(&mut self, target: &Rc<Node>, value: Value) {
        self.bind(target, value, Setting::Declares);
    }

    pub(super) fn assign(&mut self, target: &Rc<Node>, value: Value) {
        // What was followed too early has not seen this value.
        let is_late = self.dialect.has_run_ahead && self.scopes.len() == 1 && !self.is_uncertain;
        let is_own = !["module.", "exports.", "process."].iter().any(|start| target.text().starts_with(start));
        self.dialect.has_gaps |= is_late && is_own;
        self.bind(target, value, Setting::Assigns);
    }

    fn bind(&mut self, target: &Rc<Node>, value: Value, setting: Setting) {
        match target.kind.as_str() {
            "identifier" | "shorthand_property_identifier_pattern" => match setting {
                Setting::Declares => self.scope().set(target.text(), value),
                Setting::Assigns => self.set_variable(target.text(), value),
            },
            "member_expression" | "subscript_expression" => {
                let (object, key) = (self.field(target, "object"), self.member_key(target));
                self.each(&object, |script, object| {
                    script.set_property(object, key.clone(), value.clone());
                    Value::None
                });
            }
            "assignment_pattern" | "object_assignment_pattern" => {
                let value = self.or_default(value, target.field("right"));
                if let Some(inner) = target.field("left") {
                    self.bind(inner, value, setting);
                }
            }
            "object_pattern" => self.bind_properties(target, &value, setting),
            "array_pattern" => self.bind_items(target, &value, setting),
            _ => {
                if let Some(inner) = target.children.first() {
                    self.bind(inner, value, setting);
                }
            }
        }
    }

    /// A value, with a default where it is or may be absent.
    pub(super) fn or_default(&mut self, value: Value, default: Option<&Rc<Node>>) -> Value {
        let Some(default) = default else { return value };
        self.each(&value, |script, value| match value {
            Value::None => script.evaluate(default),
            _ if value.is_unknown() => {
                let default = script.perhaps(|script| script.evaluate(default));
                script.one_of([value.clone(), default])
            }
            _ => value.clone(),
        })
    }

    fn bind_properties(&mut self, pattern: &Node, object: &Value, setting: Setting) {
        for part in &pattern.children {
            let key = match (part.kind.as_str(), part.field("key")) {
                ("rest_pattern", _) => {
                    self.bind(part, object.clone(), setting);
                    continue;
                }
                (_, Some(key)) => self.key(key),
                _ => Value::text(part.field("left").unwrap_or(part).text()),
            };
            let value = self.member(object, &key);
            self.bind(part.field("value").unwrap_or(part), value, setting);
        }
    }

    fn bind_items(&mut self, pattern: &Node, array: &Value, setting: Setting) {
        let (mut index, mut end) = (0, pattern.span.start);
        for part in &pattern.children {
            // `[, , third]` skips items.
            index += pattern.slice(end..part.span.start).matches(',').count();
            end = part.span.end;
            let value = self.each(array, |script, array| {
                let items = script.elements(array);
                match (part.kind == "rest_pattern", is_exact(&items)) {
                    (true, true) => Value::list(items.into_iter().skip(index)),
                    (true, false) => Value::list(items),
                    (false, true) => items.get(index).cloned().unwrap_or_default(),
                    (false, false) => script.one_of(items),
                }
            });
            self.bind(part, value, setting);
        }
    }

    /// Branches are merged only in the running function's scope. Further out, a variable keeps its old value too.
    fn set_variable(&mut self, name: &str, value: Value) {
        let depth = self.scopes.iter().rposition(|scope| scope.get(name).is_some()).unwrap_or(0);
        let scope = self.scopes[depth].clone();
        let is_outer = depth + 1 < self.scopes.len();
        let old = scope.get(name).filter(|_| is_outer && (self.is_uncertain || self.dialect.attempts > 0));
        let value = self.one_of(old.into_iter().chain([value]));
        // `const next = () => args[++i]` moves the loop on.
        if scope.get(COPIES).is_some() && self.scopes[depth - 1].get(name).is_some() {
            self.scopes[depth - 1].set(name, value.clone());
        }
        scope.set(name, value);
    }
}
