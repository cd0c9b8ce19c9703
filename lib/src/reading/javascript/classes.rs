//! Classes, enumerations and `new`.
//!
//! What a class needs besides its members is kept under names that no code can spell.

use std::rc::Rc;

use super::JavaScript;
use crate::reading::evaluator::{Arguments, Scope, Value};
use crate::reading::syntax::Node;

pub const CLASS: &str = "its class";
const BASE: &str = "its base";
/// The bodies of a class and its bases, as functions that set the fields.
const BODIES: &str = "its bodies";

fn is_static(member: &Node) -> bool {
    member.text().split_whitespace().take(3).any(|word| word == "static")
}

impl JavaScript<'_, '_> {
    pub(super) fn class(&mut self, node: &Node) -> Value {
        let Some(body) = node.field("body") else { return self.note_gap() };
        let extended = node.child("class_heritage").and_then(|heritage| heritage.child("extends_clause"));
        let base = extended.map(|clause| self.field(clause, "value")).unwrap_or_default();
        let (members, around) = (Scope::default(), Scope::default());
        if let Value::Class(base) = &base {
            let inherited = base.snapshot();
            self.reader.work_on(inherited.len());
            members.replace(inherited);
        }
        // A library's class may call any of the methods.
        self.dialect.has_gaps |=
            matches!(&base, Value::Name(name) if !name.ends_with("Error") && !name.starts_with("events"));
        let class = Value::Class(members.clone());
        around.set(BASE, base);
        around.set("this", class.clone());
        around.set(node.field("name").map_or("", |name| name.text()), class.clone());
        self.scopes.push(around);
        let mut bodies = self.items(&members.get(BODIES).unwrap_or_default());
        bodies.push(self.function(body));
        members.set(BODIES, Value::list(bodies));
        for member in &body.children {
            self.define_member(&members, member);
        }
        self.scopes.pop();
        class
    }

    fn define_member(&mut self, members: &Scope, member: &Rc<Node>) {
        let name = member.field("name").map_or("", |name| name.text());
        let is_setter = member.text().starts_with("set ");
        match member.kind.as_str() {
            _ if is_setter || name.starts_with('[') || member.kind == "decorator" => drop(self.note_gap()),
            "method_definition" => members.set(name, self.function(member)),
            "public_field_definition" if is_static(member) => members.set(name, self.field(member, "value")),
            "class_static_block" => drop(self.part(member, "body")),
            _ => {}
        }
    }

    /// `super.name`, bound to the running method's object.
    pub(super) fn inherited(&mut self, name: &str) -> Value {
        let (Some(Value::Class(base)), Some(this)) = (self.variable(BASE), self.variable("this")) else {
            return Value::None;
        };
        self.bound(&base.get(name).unwrap_or_default(), &this)
    }

    pub(super) fn enumeration(&mut self, node: &Node) -> Value {
        let mut pairs = Vec::new();
        for member in node.field("body").iter().flat_map(|body| &body.children) {
            let value = member.field("value").map_or_else(Value::number, |value| self.evaluate(value));
            pairs.push((self.key(member.field("name").unwrap_or(member)), value));
        }
        Value::dict(pairs)
    }

    pub(super) fn new_node(&mut self, node: &Node) -> Value {
        let constructor = self.field(node, "constructor");
        let arguments = node.field("arguments").map(|given| self.spread(&given.children)).unwrap_or_default();
        self.each(&constructor, |script, constructor| match constructor {
            Value::Class(class) => script.construct(class, &arguments),
            Value::Function(_) => {
                let instance = Value::Object(Scope::default());
                let function = script.bound(constructor, &instance);
                script.call(&function, &arguments);
                instance
            }
            _ => script.call(constructor, &arguments),
        })
    }

    fn construct(&mut self, class: &Scope, arguments: &[Value]) -> Value {
        let members = Scope::default();
        members.set(CLASS, Value::Class(class.clone()));
        let instance = Value::Object(members.clone());
        for body in self.items(&class.get(BODIES).unwrap_or_default()) {
            let Value::Function(body) = self.bound(&body, &instance) else { continue };
            self.inside(&body, &Arguments::default(), |script, _| {
                for field in &body.node.children {
                    let is_own = field.kind == "public_field_definition" && !is_static(field);
                    if let (true, Some(name)) = (is_own && script.reader.work(), field.field("name")) {
                        members.set(name.text(), script.field(field, "value"));
                    }
                }
            });
        }
        let constructor = self.bound(&class.get("constructor").unwrap_or_default(), &instance);
        self.call(&constructor, arguments);
        instance
    }
}
