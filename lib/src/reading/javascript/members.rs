//! Properties and methods of any value, each handed to the module for its type.

use std::rc::Rc;

use super::JavaScript;
use super::arrays::is_exact;
use super::classes::CLASS;
use super::functions::is_function;
use crate::base::words::Words;
use crate::reading::evaluator::{Binding, HandleKind, Value};
use crate::reading::holes::has_holes;
use crate::reading::syntax::Node;

/// Methods of the language's own types and of Node's streams, which do no more than call what they are given.
const HARMLESS: Words<'_> = Words(
    "abort add addEventListener addListener append arrayBuffer at blob bytes charAt charCodeAt clear close codePointAt \
     compare concat copy decode delete destroy digest emit encode end endsWith entries equals every exec fill filter \
     find findIndex findLast findLastIndex flat flatMap flush forEach format get getAll getReader has hasOwnProperty \
     includes indexOf join json keys lastIndexOf localeCompare map match matchAll next normalize nothrow off on once \
     padEnd padStart pause pop push question quiet read reduce reduceRight ref repeat replace replaceAll resume reverse \
     search set setEncoding setTimeout shift slice some sort splice split startsWith subarray substr substring test text \
     trim trimEnd trimStart unref unshift update valueOf values write",
);

/// `toFixed`, `getTime`, `setHours`, `isFile` and their kind only convert or ask.
fn is_harmless(method: &str) -> bool {
    const STARTS: Words<'_> = Words(
        "toString toFixed toPrecision toLocale toISO toUTC toDate toTime toJSON toLower toUpper toSorted toReversed \
         getTime getDate getDay getFull getMonth getHours getMinutes getSeconds getUTC setDate setHours setMonth \
         isFile isDirectory isSymbolic readUInt readInt",
    );
    HARMLESS.has(method) || STARTS.0.split_whitespace().any(|start| method.starts_with(start))
}

impl JavaScript<'_, '_> {
    /// The name in `object.name`, or the value in `object[key]`.
    pub(super) fn member_key(&mut self, node: &Node) -> Value {
        node.field("property").map_or_else(|| self.field(node, "index"), |name| Value::text(name.text()))
    }

    pub(super) fn member(&mut self, object: &Value, key: &Value) -> Value {
        self.combine(object, key, |script, object, key| match (object, key.known_text()) {
            (Value::List(_), Some(index)) if let Ok(index) = index.parse() => {
                script.item(object, &Value::Int(index)).unwrap_or_default()
            }
            (_, Some(name)) => script.property(object, name),
            (Value::Name(name), None) if &**name != "process.env" => script.note_gap(),
            (Value::None, None) => Value::None,
            (Value::List(_), None) if matches!(key, Value::Int(..0)) => Value::None,
            _ => script.item(object, key).unwrap_or_default(),
        })
    }

    pub(super) fn property(&mut self, object: &Value, name: &str) -> Value {
        match (object, name) {
            (Value::None, _) => Value::None,
            (Value::Name(owner), _) => self.library_property(owner, name),
            (Value::List(items), "length" | "size") if is_exact(&items.borrow()) => {
                Value::Int(items.borrow().len() as i64)
            }
            (Value::Text(text), "length") if !has_holes(text) => Value::Int(text.encode_utf16().count() as i64),
            (Value::Dict(_) | Value::Object(_) | Value::Class(_), _) => match self.own_property(object, name) {
                Some(getter) if matches!(&getter, Value::Function(it) if it.binding == Binding::Property) => {
                    let getter = self.bound(&getter, object);
                    self.call(&getter, &[])
                }
                Some(value) => value,
                None if matches!(object, Value::Dict(_)) && name != "size" => Value::None,
                None => self.derived(std::slice::from_ref(object)),
            },
            (Value::Handle(handle), _) if handle.kind == HandleKind::Parser => self.commander_property(object, name),
            (Value::Path(_), _) => self.entry_property(object, name),
            (_, "length" | "size" | "status" | "ok" | "exitCode" | "code" | "pid") => Value::number(),
            // What is typed into a running program is not followed.
            (Value::Content(_), "stdin") => self.note_gap(),
            (Value::Content(_), "stdout" | "body" | "readable") | (Value::Handle(_), "fd" | "writable") => {
                object.clone()
            }
            (Value::Handle(file), "name" | "path") => file.name.clone(),
            (Value::List(_), _) if is_harmless(name) => Value::Method(Rc::new(object.clone()), name.into()),
            _ if object.is_unknown() => object.clone(),
            _ => self.derived(std::slice::from_ref(object)),
        }
    }

    /// A property that the code has given to an object, or to its class.
    pub(super) fn own_property(&mut self, object: &Value, name: &str) -> Option<Value> {
        match object {
            Value::Dict(_) => self.item(object, &Value::text(name)),
            Value::Object(members) | Value::Class(members) => {
                members.get(name).or_else(|| match members.get(CLASS)? {
                    Value::Class(class) => class.get(name),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    pub(super) fn set_property(&mut self, object: &Value, key: Value, value: Value) {
        match (object, key.known_text()) {
            (Value::Object(members) | Value::Class(members), Some(name)) => {
                let old = members.get(name).filter(|_| self.is_uncertain);
                members.set(name, self.one_of(old.into_iter().chain([value])));
            }
            (Value::Name(name), Some("argv")) if &**name == "process" => self.dialect.argv = value,
            (Value::Name(name), _) if &**name == "globalThis" => {
                let name = self.string(&key);
                self.scopes[0].set(&name, value);
            }
            (Value::Dict(_) | Value::List(_), _) => self.store(object, key, value),
            (Value::Name(name), _) if &**name == "process.env" => self.store(object, key, value),
            // A socket calls its `onmessage`.
            (_, Some(name)) if name.starts_with("on") => self.call_back(&[value], std::slice::from_ref(object)),
            _ => {}
        }
    }

    pub(super) fn method(&mut self, object: &Value, name: &str, arguments: &[Value]) -> Value {
        if let Value::OneOf(_) = object {
            return self.each(object, |script, object| script.method(object, name, arguments));
        }
        let own = self.own_property(object, name);
        // A key that is not known may be any, so it does not hide the methods of a `Map`.
        if let Some(own) = own.filter(|own| !is_harmless(name) || own.alternatives().iter().any(is_callable)) {
            let function = self.each(&own, |script, function| script.bound(function, object));
            return self.call(&function, arguments);
        }
        let known = self.promise_method(object, name, arguments).or_else(|| match object {
            Value::Name(owner) => self.function_method(object, name, arguments).or_else(|| {
                let function = self.library_property(owner, name);
                Some(self.call(&function, arguments))
            }),
            Value::List(_) => self.array_method(object, name, arguments),
            Value::Dict(_) => self.map_method(object, name, arguments),
            Value::Object(_) if name == "toString" => Some(Value::text(self.text(object))),
            Value::Path(_) => self.entry_method(object, name).or_else(|| self.string_method(object, name, arguments)),
            Value::Handle(handle) => match handle.kind {
                HandleKind::Regex => self.regex_method(object, name, arguments),
                HandleKind::Parser => self.commander_method(object, name, arguments),
                HandleKind::Connection => self.client_method(object, &handle.name, name, arguments),
                HandleKind::Database => self.database_method(handle, name, arguments),
                _ => self.file_method(object, &handle.name, name, arguments),
            },
            Value::Content(_) => {
                self.stream_method(object, name, arguments).or_else(|| self.string_method(object, name, arguments))
            }
            _ if is_function(object) => self.function_method(object, name, arguments),
            Value::Text(_) | Value::Int(_) => self.string_method(object, name, arguments),
            _ => None,
        });
        known.unwrap_or_else(|| self.unknown_method(object, name, arguments))
    }

    fn promise_method(&mut self, promise: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, others) = arguments.split_first()?;
        match name {
            "then" => {
                self.dialect.has_run_ahead = true;
                self.call_back(others, &[]);
                Some(self.call(first, std::slice::from_ref(promise)))
            }
            "catch" => {
                let fallback = self.perhaps(|script| script.call(first, &[Value::unknown()]));
                Some(self.one_of([promise.clone(), fallback]))
            }
            "finally" => {
                self.call(first, &[]);
                Some(promise.clone())
            }
            _ => None,
        }
    }

    fn function_method(&mut self, function: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let (this, given) = arguments.split_first().filter(|_| Words("call apply bind").has(name))?;
        let function = self.bound(function, this);
        Some(match name {
            "call" => self.call(&function, given),
            "apply" => {
                let given = given.first().map(|list| self.elements(list)).unwrap_or_default();
                self.call(&function, &given)
            }
            _ => Value::Partial(Rc::new([&[function], given].concat())),
        })
    }

    fn unknown_method(&mut self, object: &Value, name: &str, arguments: &[Value]) -> Value {
        // Once an unknown library is in play, a value that is not known may be one of its objects.
        let may_be_foreign = object.is_unknown() && self.dialect.has_gaps;
        if may_be_foreign {
            self.method_called(name, &crate::reading::evaluator::Arguments::of(arguments.to_vec()));
        }
        let sources = [std::slice::from_ref(object), arguments].concat();
        if matches!(object, Value::None) || (is_harmless(name) && !may_be_foreign) {
            self.call_back(arguments, &sources);
        } else {
            self.note_foreign(arguments, &sources);
        }
        if let Value::None = object {
            return Value::None;
        }
        if name.starts_with("get") && name.len() > 3 && is_harmless(name) {
            return Value::number();
        }
        self.derived(&sources)
    }
}

fn is_callable(value: &Value) -> bool {
    is_function(value) || matches!(value, Value::Name(_))
}
