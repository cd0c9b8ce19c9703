//! Python's built-in functions.

use super::Python;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, Value};
use crate::reading::holes::UNSURE;
use crate::reading::stream::Stream;

const NAMES: Words<'_> = Words(
    "abs all any ascii bin bool bytearray bytes callable chr compile complex dict dir divmod enumerate eval exec exit \
     filter float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len \
     list locals map max memoryview min next object oct open ord pow print property quit range repr reversed round set \
     setattr slice sorted str sum super tuple type vars zip __import__",
);

pub fn is_builtin(name: &str) -> bool {
    NAMES.has(name)
        || ["Error", "Exception", "Warning", "Exit", "Interrupt", "StopIteration"]
            .iter()
            .any(|ending| name.ends_with(ending) && !name.contains('.'))
}

impl Python<'_, '_> {
    pub(super) fn builtin(&mut self, name: &str, arguments: &Arguments) -> Value {
        let (first, second) = (arguments.get(0, ""), arguments.get(1, ""));
        let mark = Value::hole(UNSURE);
        match name {
            "open" => self.open(arguments),
            "print" => self.print(arguments),
            "str" | "bytes" | "compile" if !arguments.positional.is_empty() => match first {
                Value::Content(_) => first,
                _ => self.each(&first, |python, value| Value::text(python.string(value))),
            },
            "repr" => Value::text(format!("'{}'", self.string(&first))),
            "bool" => Value::maybe(first.truth()),
            "chr" => match first {
                Value::Int(code) => u32::try_from(code)
                    .ok()
                    .and_then(char::from_u32)
                    .map_or_else(Value::unknown, |character| Value::text(character.to_string())),
                _ => Value::unknown(),
            },
            "len" => match &first {
                Value::List(items) if first.truth().is_some() => Value::Int(items.borrow().len() as i64),
                _ => Value::number(),
            },
            "int" | "float" | "sum" | "round" | "abs" | "ord" | "hash" | "id" => Value::number(),
            "list" | "tuple" | "set" | "frozenset" | "iter" => Value::list(self.items(&first)),
            "sorted" | "reversed" | "min" | "max" | "next" => {
                let items = if name.starts_with('m') && arguments.positional.len() > 1 {
                    arguments.positional.clone()
                } else {
                    self.items(&first)
                };
                arguments.keyword("key").into_iter().for_each(|key| self.call_back(key, &items));
                match name {
                    "sorted" | "reversed" => {
                        Value::list(items.iter().cloned().chain((items.len() > 1).then_some(mark)))
                    }
                    _ => self.one_of(items.into_iter().chain((name == "next").then_some(second))),
                }
            }
            "range" => match arguments.positional[..] {
                [Value::Int(end)] if end <= 100 => Value::list((0..end).map(Value::Int)),
                [Value::Int(start), Value::Int(end)] if end.saturating_sub(start) <= 100 => {
                    Value::list((start..end).map(Value::Int))
                }
                [Value::Int(end)] => Value::list([Value::hole(self.reader.holes.numbers(end))]),
                [Value::Int(start), Value::Int(end)] => {
                    Value::list([Value::hole(self.reader.holes.numbers(end.saturating_sub(start)))])
                }
                _ => Value::list([Value::number()]),
            },
            "enumerate" => self.map_items(&first, |_, item| Value::list([Value::number(), item])),
            "zip" => self.zip(&arguments.positional),
            "map" => self.map_call(arguments),
            "filter" => self.map_items(&second, |python, item| {
                let verdict = if matches!(first, Value::None) {
                    item.clone()
                } else {
                    python.call(&first, &Arguments::of([item.clone()]))
                };
                if verdict.truth() == Some(false) { Value::hole(UNSURE) } else { item }
            }),
            "any" | "all" => {
                let truths: Option<Vec<bool>> = self.items(&first).iter().map(Value::truth).collect();
                Value::maybe(
                    truths.map(|truths| if name == "any" { truths.contains(&true) } else { !truths.contains(&false) }),
                )
            }
            "dict" => self.dict(arguments),
            "getattr" => match second.known_text() {
                Some(attribute) => self.each(&first, |python, object| python.attribute(object, attribute)),
                None => self.any_attribute(&first, &second),
            },
            "globals" | "locals" | "vars" => {
                let names = match &first {
                    Value::Object(members) => members.clone(),
                    Value::None if name == "globals" => self.scopes[0].clone(),
                    Value::None => self.scope(),
                    _ => return self.derived(&[first]),
                };
                Value::dict(names.snapshot().into_iter().map(|(name, value)| (Value::text(name), value)).collect())
            }
            "__import__" => first
                .known_text()
                .map_or_else(|| Value::Name("…".into()), |name| self.module(name.split('.').next().unwrap_or(name))),
            "exec" | "eval" => self.each(&first, |python, code| {
                let (text, cargo) = (python.string(code), python.cargo(std::slice::from_ref(code)));
                python.reader.runs_code(python.step, cargo);
                python.source(&text)
            }),
            "super" => self.superclass(),
            "input" => Value::Content(self.invocation.input.clone()),
            _ => self.derived(&arguments.all()),
        }
    }

    fn print(&mut self, arguments: &Arguments) -> Value {
        self.note_printed(&arguments.positional);
        let mut parts: Vec<Stream> = Vec::new();
        for value in &arguments.positional {
            parts.extend((!parts.is_empty()).then(|| Stream::of(" ")).into_iter().chain([self.stream(value)]));
        }
        let line = Stream::concat([parts, vec![Stream::of("\n")]].concat());
        match arguments.keyword("file") {
            Some(Value::Name(name)) if &**name == "sys.stderr" => self.show(&arguments.positional),
            Some(file) => drop(self.method(file, "write", &Arguments::of([Value::Content(line)]))),
            None => self.printed.push(line),
        }
        Value::None
    }

    /// `map(function, iterable, …)`, and the same in thread and process pools.
    pub(super) fn map_call(&mut self, arguments: &Arguments) -> Value {
        let rows = self.zip(&arguments.rest().positional);
        self.map_items(&rows, |python, row| {
            let row = Arguments::of(python.items(&row));
            python.call(&arguments.get(0, ""), &row)
        })
    }

    fn zip(&mut self, iterables: &[Value]) -> Value {
        let columns: Vec<Vec<Value>> = iterables.iter().map(|iterable| self.items(iterable)).collect();
        let is_exact = |column: &Vec<Value>| !column.iter().any(|item| item.is_unsure_mark() || item.is_unknown());
        if columns.len() == 1 {
            return Value::list(
                columns.concat().into_iter().map(|item| if item.is_unsure_mark() { item } else { Value::list([item]) }),
            );
        }
        if !columns.iter().all(is_exact) {
            let row: Vec<Value> = columns.into_iter().map(|column| self.one_of(column)).collect();
            return Value::list([Value::list(row), Value::hole(UNSURE)]);
        }
        let length = columns.iter().map(Vec::len).min().unwrap_or(0);
        Value::list((0..length).map(|index| Value::list(columns.iter().map(|column| column[index].clone()))))
    }

    fn dict(&mut self, arguments: &Arguments) -> Value {
        let mut pairs = match arguments.get(0, "") {
            Value::Dict(pairs) => pairs.borrow().clone(),
            Value::Name(name) => return Value::Name(name),
            source => {
                let pair = |item: Value| match self.items(&item).as_slice() {
                    [key, value] => (key.clone(), value.clone()),
                    _ => (Value::unknown(), item),
                };
                let items = if let Value::List(items) = &source {
                    items.borrow().clone()
                } else {
                    arguments.positional.clone()
                };
                items.into_iter().filter(|item| !item.is_unsure_mark()).map(pair).collect()
            }
        };
        pairs.extend(arguments.keywords.iter().map(|(name, value)| (Value::text(name), value.clone())));
        Value::dict(pairs)
    }
}
