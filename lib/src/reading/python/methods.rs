//! Methods of strings, lists and dictionaries, and of objects that are not known.

use super::Python;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, HandleKind, Value};
use crate::reading::holes::{UNSURE, has_holes};

impl Python<'_, '_> {
    pub(super) fn method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Value {
        let (header, part) = match name {
            "add_header" | "replace_header" | "__setitem__" => (Some(arguments.first()), arguments.get(1, "")),
            _ => (None, arguments.first()),
        };
        if (header.is_some() || Words("set_content add_attachment add_alternative attach").has(name))
            && object.add_to_mail(header, part)
        {
            return Value::None;
        }
        let known = match object {
            Value::OneOf(_) => Some(self.each(object, |python, object| python.method(object, name, arguments))),
            Value::List(_) | Value::Dict(_) => self.container_method(object, name, arguments),
            Value::Path(_) => self.path_method(object, name, arguments),
            Value::Handle(handle) => match handle.kind {
                HandleKind::File | HandleKind::Archive => self.file_method(handle, name, arguments),
                HandleKind::Database | HandleKind::Connection => Some(self.connection_method(handle, name, arguments)),
                HandleKind::Parser => self.parser_method(object, name, arguments),
                HandleKind::Regex => Some(self.regex(name, &arguments.after(handle.name.clone()))),
            },
            Value::Name(module) => Some(self.library(&format!("{module}.{name}"), arguments)),
            // An attribute that was not known, such as `entry.file` in `entry.file.unlink()`.
            Value::Method(inner, _) => {
                let unknown = self.derived(std::slice::from_ref(inner));
                Some(self.method(&unknown, name, arguments))
            }
            // `replace` with one argument moves a path, and with two changes a string.
            _ if object.is_unknown() && !(name == "replace" && arguments.positional.len() > 1) => {
                self.path_method(object, name, arguments).or_else(|| self.text_method(object, name, arguments))
            }
            _ => self.text_method(object, name, arguments),
        };
        known.unwrap_or_else(|| self.unknown_method(object, name, arguments))
    }

    fn unknown_method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Value {
        match name {
            "map" | "imap" | "imap_unordered" if !arguments.positional.is_empty() => self.map_call(arguments),
            "debug" | "info" | "warning" | "error" | "critical" | "exception" if !arguments.positional.is_empty() => {
                self.show(&arguments.all());
                Value::None
            }
            "enter_context" => arguments.first(),
            "submit" | "apply_async" => self.call(&arguments.first(), &arguments.rest()),
            "strftime" | "isoformat" | "timestamp" | "hexdigest" => Value::number(),
            // A document, such as an XML tree, that saves itself under a name.
            "write" if object.is_unknown() && is_path_like(&arguments.first()) => self.foreign(name, arguments),
            // Only an object from a library that is not known can do something unforeseen with its arguments.
            _ if object.is_unknown() && self.reader.reading.steps[self.step].opaque.is_some() => {
                self.method_called(name, arguments);
                let result = self.foreign(name, arguments);
                self.derived(&[object.clone(), result])
            }
            _ => {
                let sources = arguments.after(object.clone()).all();
                arguments.all().iter().for_each(|argument| self.call_back(argument, &sources));
                self.derived(&sources)
            }
        }
    }

    fn container_method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Option<Value> {
        let (first, second) = (arguments.get(0, ""), arguments.get(1, ""));
        match (object, name) {
            (Value::List(items), "append" | "add" | "insert" | "extend" | "update" | "appendleft") => {
                let added = if Words("extend update").has(name) {
                    self.items(&first)
                } else {
                    arguments.positional.last().cloned().into_iter().collect()
                };
                let needs_mark = self.is_uncertain && !items.borrow().iter().rev().take(64).any(Value::is_unsure_mark);
                items.borrow_mut().extend(added.into_iter().chain(needs_mark.then(|| Value::hole(UNSURE))));
            }
            (Value::List(items), "remove" | "discard") if !self.is_uncertain => {
                items.borrow_mut().retain(|item| item.equals(&first) != Some(true))
            }
            (Value::List(items), "pop") if matches!(first, Value::Int(0)) && self.has_sure_start(object) => {
                return Some(items.borrow_mut().remove(0));
            }
            (Value::List(items), "clear") if !self.is_uncertain => items.borrow_mut().clear(),
            (Value::List(items), "sort" | "reverse" | "remove" | "discard" | "clear" | "pop" | "popleft") => {
                items.borrow_mut().push(Value::hole(UNSURE));
                return self.item(object, &Value::number());
            }
            (_, "copy" | "union" | "difference" | "intersection") => {
                return Some(
                    self.one_of([object.clone(), first].into_iter().filter(|value| !matches!(value, Value::None))),
                );
            }
            (Value::Dict(pairs), "items") => {
                let row = |(key, value): &(Value, Value)| {
                    if key.is_unsure_mark() { key.clone() } else { Value::list([key.clone(), value.clone()]) }
                };
                return Some(Value::list(pairs.borrow().iter().map(row)));
            }
            (Value::Dict(_), "keys") => return Some(Value::list(self.items(object))),
            (Value::Dict(pairs), "values") => {
                return Some(Value::list(pairs.borrow().iter().map(|(_, value)| value.clone())));
            }
            (Value::Dict(pairs), "get" | "pop" | "setdefault") => {
                let is_there = pairs.borrow().iter().any(|(key, _)| key.equals(&first) == Some(true));
                let found = self.item(object, &first);
                if name == "setdefault" && !is_there {
                    self.store(object, first, second.clone());
                }
                return Some(self.one_of(found.into_iter().chain((!is_there).then_some(second))));
            }
            (Value::Dict(pairs), "update") => {
                let Value::Dict(more) = self.builtin("dict", arguments) else { return None };
                let more = more.borrow().clone();
                self.reader.work_on(more.len()).then(|| pairs.borrow_mut().extend(more))?;
            }
            _ => return None,
        }
        Some(Value::None)
    }

    /// Whether this surely runs, on a list whose first item is known.
    fn has_sure_start(&self, list: &Value) -> bool {
        let Value::List(items) = list else { return false };
        let items = items.borrow();
        !self.is_uncertain
            && items.first().is_some_and(|first| !first.is_unknown())
            && !items.iter().any(Value::is_unsure_mark)
    }

    fn text_method(&mut self, object: &Value, name: &str, arguments: &Arguments) -> Option<Value> {
        const NAMES: Words<'_> = Words(
            "strip lstrip rstrip lower upper casefold replace format join split rsplit splitlines startswith endswith \
             removeprefix removesuffix partition rpartition",
        );
        if Words("encode decode read").has(name) {
            return Some(object.clone());
        }
        let text = NAMES.has(name).then(|| self.string(object))?;
        let (first, second) = (arguments.get(0, ""), arguments.get(1, ""));
        let is_trimmed =
            |character: char| first.known_text().map_or(character.is_whitespace(), |set| set.contains(character));
        let changed = match (name, first.known_text()) {
            ("strip", _) => text.trim_matches(is_trimmed).to_owned(),
            ("lstrip", _) => text.trim_start_matches(is_trimmed).to_owned(),
            ("rstrip", _) => text.trim_end_matches(is_trimmed).to_owned(),
            ("lower" | "casefold", _) => text.to_lowercase(),
            ("upper", _) => text.to_uppercase(),
            ("removeprefix", Some(prefix)) => text.strip_prefix(prefix).unwrap_or(&text).to_owned(),
            ("removesuffix", Some(suffix)) => text.strip_suffix(suffix).unwrap_or(&text).to_owned(),
            ("replace", Some(old)) if !old.is_empty() => {
                let new = self.string(&second);
                (text.matches(old).count().saturating_mul(new.len()) <= crate::reading::limits::TEXT)
                    .then(|| text.replace(old, &new))?
            }
            ("format", _) => self.format(&text, arguments),
            ("join", _) => self.join_items(&first, &text)?,
            ("splitlines", _) | ("split", Some("\n")) => return Some(Value::list(self.lines(object, false))),
            ("startswith" | "endswith", _) => {
                let options = if let Value::List(_) = first { self.items(&first) } else { vec![first] };
                let fits = |option: &Value| {
                    Some(if name == "startswith" {
                        text.starts_with(option.known_text()?)
                    } else {
                        text.ends_with(option.known_text()?)
                    })
                };
                let answers: Option<Vec<bool>> = options.iter().map(fits).collect();
                return Some(Value::maybe(
                    answers.map(|answers| answers.contains(&true)).filter(|holds| *holds || !has_holes(&text)),
                ));
            }
            (_, separator) if !object.is_unknown() => {
                let parts = split(&text, name, separator, &arguments.get(1, "maxsplit"))?;
                let kept = self.reader.list_of(parts.iter().copied(), &self.invocation.state.directory);
                let mark = (kept.len() != parts.len()).then(|| Value::hole(UNSURE));
                return Some(Value::list(kept.iter().map(Value::text).chain(mark)));
            }
            _ => return None,
        };
        Some(Value::text(self.reader.afford(changed)))
    }

    /// `template.format(…)`.
    fn format(&mut self, template: &str, arguments: &Arguments) -> String {
        let (mut text, mut rest, mut next) = (String::new(), template, 0);
        while let Some((before, (field, after))) =
            rest.split_once('{').and_then(|(before, inner)| Some((before, inner.split_once('}')?)))
        {
            let name = field.split([':', '!']).next().unwrap_or_default();
            let position = if name.is_empty() { next } else { name.parse().unwrap_or(usize::MAX) };
            next += usize::from(name.is_empty());
            let value = arguments
                .keyword(name)
                .or(arguments.positional.get(position))
                .cloned()
                .unwrap_or_else(|| self.derived(&arguments.all()));
            text = text + before + &self.string(&value);
            rest = if text.len() > crate::reading::limits::VALUE { "" } else { after };
        }
        text + rest
    }
}

fn is_path_like(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.contains('/') && !text.contains(['\n', '<']),
        _ => matches!(value, Value::Path(_)),
    }
}

fn split<'t>(text: &'t str, method: &str, separator: Option<&'t str>, limit: &Value) -> Option<Vec<&'t str>> {
    let most = if let Value::Int(limit @ 0..) = limit { *limit as usize + 1 } else { usize::MAX };
    Some(match (method, separator.filter(|separator| !separator.is_empty())) {
        ("split", Some(separator)) => text.splitn(most, separator).collect(),
        ("rsplit", Some(separator)) => text.rsplitn(most, separator).collect::<Vec<_>>().into_iter().rev().collect(),
        ("split" | "rsplit", None) => text.split_whitespace().collect(),
        ("partition", Some(separator)) => {
            text.split_once(separator).map_or(vec![text, "", ""], |(head, tail)| vec![head, separator, tail])
        }
        ("rpartition", Some(separator)) => {
            text.rsplit_once(separator).map_or(vec!["", "", text], |(head, tail)| vec![head, separator, tail])
        }
        _ => return None,
    })
}
