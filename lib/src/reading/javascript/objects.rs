//! Object literals, `Map` and its kind, and the functions of `Object` and `JSON`.

use std::rc::Rc;

use super::JavaScript;
use super::arrays::{is_exact, nth};
use crate::reading::evaluator::Value;
use crate::reading::holes::UNSURE;
use crate::reading::syntax::Node;

/// Objects can hold themselves, so writing one out stops at this depth.
const NESTING: usize = 8;

impl JavaScript<'_, '_> {
    /// A property's name in a literal or a pattern.
    pub(super) fn key(&mut self, node: &Rc<Node>) -> Value {
        if node.kind.ends_with("identifier") { Value::text(node.text()) } else { self.evaluate(node) }
    }

    pub(super) fn object_literal(&mut self, node: &Node) -> Value {
        let mut pairs = Vec::new();
        for entry in &node.children {
            let added = match (entry.kind.as_str(), entry.field("key").or(entry.field("name"))) {
                ("pair", Some(key)) => vec![(self.key(key), self.field(entry, "value"))],
                ("method_definition", Some(key)) => vec![(self.key(key), self.function(entry))],
                ("spread_element", _) => {
                    let source = self.evaluate(entry);
                    self.pairs(&source)
                }
                _ => vec![(self.key(entry), self.evaluate(entry))],
            };
            let is_sure = !added.iter().any(|(key, _)| key.is_unsure_mark());
            if is_sure && self.reader.work_on(pairs.len() * added.len()) {
                pairs.retain(|(old, _): &(Value, Value)| !added.iter().any(|(new, _)| new.equals(old) == Some(true)));
            }
            pairs.extend(added);
        }
        Value::dict(pairs)
    }

    /// The keys and values of an object. If it may really have fewer, an unsure mark is among them.
    pub(super) fn pairs(&mut self, object: &Value) -> Vec<(Value, Value)> {
        let mark = (Value::hole(UNSURE), Value::hole(UNSURE));
        let pairs = match object {
            Value::Dict(pairs) => pairs.borrow().clone(),
            Value::Object(members) => {
                let own = members.snapshot().into_iter().filter(|(name, _)| !name.contains(' '));
                own.map(|(name, value)| (Value::text(name), value)).collect()
            }
            Value::List(_) => {
                let items = self.items(object);
                let is_exact = is_exact(&items);
                let is_range = |text: &str| self.reader.holes.within(text).any(|hole| hole.numbers.is_some());
                let index_of = |index: usize, item: &Value| match item {
                    _ if is_exact => Value::Int(index as i64),
                    Value::Text(text) if item.is_unsure_mark() || (item.is_unknown() && is_range(text)) => item.clone(),
                    _ => Value::number(),
                };
                items.iter().enumerate().map(|(index, item)| (index_of(index, item), item.clone())).collect()
            }
            Value::OneOf(values) => values.iter().flat_map(|value| self.pairs(value)).chain([mark]).collect(),
            Value::None | Value::Bool(_) => Vec::new(),
            _ => {
                let unknown = self.derived(std::slice::from_ref(object));
                vec![(Value::unknown(), unknown), mark]
            }
        };
        self.reader.work_on(pairs.len());
        pairs
    }

    fn listed(&mut self, object: &Value, part: fn(Value, Value) -> Value) -> Value {
        let pairs = self.pairs(object).into_iter();
        Value::list(pairs.map(|(key, value)| if key.is_unsure_mark() { key } else { part(key, value) }))
    }

    pub(super) fn keys(&mut self, object: &Value) -> Value {
        self.listed(object, |key, _| key)
    }

    pub(super) fn entries(&mut self, object: &Value) -> Value {
        self.listed(object, |key, value| Value::list([key, value]))
    }

    /// A dictionary from another, or from a list of entries.
    pub(super) fn dictionary(&mut self, source: &Value) -> Value {
        let Value::List(_) = source else { return Value::dict(self.pairs(source)) };
        let mut pairs = Vec::new();
        for entry in self.items(source) {
            if entry.is_unsure_mark() {
                pairs.push((entry.clone(), entry));
            } else {
                pairs.push((self.member(&entry, &Value::Int(0)), self.member(&entry, &Value::Int(1))));
            }
        }
        Value::dict(pairs)
    }

    /// One of the settings in an object of options. What is not an object has none.
    pub(super) fn option(&mut self, options: &Value, name: &str) -> Value {
        self.each(options, |script, options| match options {
            Value::Dict(_) | Value::Object(_) => script.own_property(options, name).unwrap_or_default(),
            _ if options.is_unknown() => options.clone(),
            _ => Value::None,
        })
    }

    /// The methods of `Map`, `Headers`, `FormData` and `URLSearchParams`.
    pub(super) fn map_method(&mut self, map: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let key = nth(arguments, 0);
        Some(match name {
            "get" => {
                let found = self.item(map, &key);
                let may_be_absent = self.contains(map, &key) != Some(true);
                self.one_of(found.into_iter().chain(may_be_absent.then_some(Value::None)))
            }
            "has" | "hasOwnProperty" => Value::maybe(self.contains(map, &key)),
            "set" | "append" => {
                self.store(map, key, nth(arguments, 1));
                map.clone()
            }
            "delete" | "clear" => {
                self.store(map, Value::hole(UNSURE), Value::hole(UNSURE));
                Value::unknown()
            }
            "keys" => self.keys(map),
            "values" => self.listed(map, |_, value| value),
            "entries" => self.entries(map),
            "forEach" => {
                let rows = self.listed(map, |key, value| Value::list([value, key]));
                self.map_items(&rows, |script, row| {
                    let given = script.items(&row);
                    script.repeatedly(|script| script.call(&key, &given))
                })
            }
            _ => return None,
        })
    }

    pub(super) fn object_function(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let first = nth(arguments, 0);
        Some(match name {
            "Object.keys" => self.keys(&first),
            "Object.values" => self.listed(&first, |_, value| value),
            "Object.entries" => self.entries(&first),
            "Object.fromEntries" | "Map" | "WeakMap" | "Headers" | "FormData" | "URLSearchParams" => {
                self.dictionary(&first)
            }
            "Object.freeze" | "Object.seal" | "structuredClone" => first,
            "Object.create" if matches!(first, Value::None) => Value::dict(Vec::new()),
            "Object.hasOwn" => self.method(&first, "hasOwnProperty", arguments.get(1..)?),
            // What compilers put at the top of a module.
            "Object.defineProperty" if nth(arguments, 1).known_text() == Some("__esModule") => first,
            "Object.assign" => {
                for source in arguments.iter().skip(1) {
                    for (key, value) in self.pairs(source) {
                        self.set_property(&first, key, value);
                    }
                }
                first
            }
            "JSON.parse" => self.each(&first, Self::parse_json),
            "JSON.stringify" => {
                let text = self.as_json(&first, NESTING).to_string();
                Value::text(self.reader.afford(text))
            }
            _ => return None,
        })
    }

    pub(super) fn parse_json(&mut self, text: &Value) -> Value {
        let whole = self.string(text);
        let document = self.reader.work_on(whole.len()).then(|| serde_json::from_str(&whole).ok()).flatten();
        document.map_or_else(|| self.derived(std::slice::from_ref(text)), |document| Value::from_json(&document))
    }

    fn as_json(&mut self, value: &Value, nesting: usize) -> serde_json::Value {
        let goes_in = nesting > 0 && self.reader.work();
        match value {
            Value::None => serde_json::Value::Null,
            Value::Bool(holds) => (*holds).into(),
            Value::Int(number) => (*number).into(),
            Value::Text(text) | Value::Path(text) if self.reader.work_on(text.len()) => text.to_string().into(),
            Value::List(_) if goes_in => self.items(value).iter().map(|item| self.as_json(item, nesting - 1)).collect(),
            Value::Dict(_) if goes_in => {
                let pairs = self.pairs(value);
                pairs.iter().map(|(key, value)| (self.string(key), self.as_json(value, nesting - 1))).collect()
            }
            _ => self.made_from(std::slice::from_ref(value)).to_string().into(),
        }
    }
}
