//! Strings and regular expressions.

use regex::bytes::Regex;

use super::JavaScript;
use super::arrays::{nth, sliced};
use super::functions::is_function;
use crate::reading::evaluator::{HandleKind, Value};
use crate::reading::holes::{UNSURE, has_holes};
use crate::reading::{limits, programs};

/// The work of compiling a regular expression.
const COMPILING: usize = 100;

/// Only names and short lines are matched. What else a pattern is used on is data.
const LONGEST_SUBJECT: usize = 512;

impl JavaScript<'_, '_> {
    /// `String(value)`.
    pub(super) fn text(&mut self, value: &Value) -> String {
        match value {
            Value::Bool(holds) => holds.to_string(),
            Value::List(_) if let Some(joined) = self.join_items(value, ",") => joined,
            Value::Object(members) if let Some(address) = members.get("href") => {
                let query = members.get("searchParams").filter(|query| query.truth() != Some(false));
                let query = query.map(|query| format!("?{}", self.made_from(&[query])));
                self.string(&address) + &query.unwrap_or_default()
            }
            _ => self.string(value),
        }
    }

    pub(super) fn join_texts(&mut self, left: &Value, right: &Value) -> Value {
        let text = self.text(left) + &self.text(right);
        Value::text(self.reader.afford(text))
    }

    pub(super) fn string_method(&mut self, string: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        if matches!(name, "toString" | "valueOf" | "normalize") && !matches!(string, Value::Int(_)) {
            return Some(string.clone());
        }
        let text = self.string(string);
        self.reader.work_on(text.len() / 4).then_some(())?;
        let is_known = !has_holes(&text);
        let found = |holds: bool| Some(Value::maybe((holds || is_known).then_some(holds)));
        let changed = match name {
            "toString" => text,
            "trim" => text.trim().to_owned(),
            "trimStart" => text.trim_start().to_owned(),
            "trimEnd" => text.trim_end().to_owned(),
            "toLowerCase" => text.to_lowercase(),
            "toUpperCase" => text.to_uppercase(),
            "startsWith" if arguments.len() == 1 => return found(text.starts_with(first.known_text()?)),
            "endsWith" if arguments.len() == 1 => return found(text.ends_with(first.known_text()?)),
            "includes" if arguments.len() == 1 => return found(text.contains(first.known_text()?)),
            "indexOf" | "lastIndexOf" if is_known && text.is_ascii() && arguments.len() == 1 => {
                let wanted = first.known_text()?;
                let index = if name == "indexOf" { text.find(wanted) } else { text.rfind(wanted) };
                return Some(Value::Int(index.map_or(-1, |index| index as i64)));
            }
            "slice" | "substring" if is_known && text.is_ascii() => {
                text[sliced(text.len(), &first, &second)?].to_owned()
            }
            "padStart" if is_known => {
                let Value::Int(width @ 0..256) = first else { return None };
                let fill = second.known_text().unwrap_or(" ").chars().cycle();
                fill.take((width as usize).saturating_sub(text.len())).collect::<String>() + &text
            }
            "concat" if !string.is_unknown() => arguments.iter().fold(text, |text, part| text + &self.text(part)),
            "replace" | "replaceAll" if !is_function(&second) => self.replaced(&text, name, &first, &second)?,
            "split" if !string.is_unknown() => return self.split(&text, &first),
            "match" => return self.regex_method(&first, "exec", std::slice::from_ref(string)),
            _ => return None,
        };
        Some(Value::text(self.reader.afford(changed)))
    }

    fn replaced(&mut self, text: &str, method: &str, pattern: &Value, new: &Value) -> Option<String> {
        let new = self.text(new);
        (text.len().saturating_mul(new.len()) <= limits::VALUE).then_some(())?;
        if let Some(old) = pattern.known_text() {
            return Some(text.replacen(old, &new, if method == "replace" { 1 } else { usize::MAX }));
        }
        let (regex, flags) = self.regex(pattern).filter(|_| text.is_ascii() && text.len() <= LONGEST_SUBJECT)?;
        // `$1x` is a group and a letter here, but one name to the crate.
        let new = (1..10)
            .fold(new.replace("$&", "${0}"), |new, group| new.replace(&format!("${group}"), &format!("${{{group}}}")));
        let changed = regex.replacen(text.as_bytes(), usize::from(!flags.contains('g')), new.as_bytes());
        String::from_utf8(changed.into_owned()).ok()
    }

    fn split(&mut self, text: &str, separator: &Value) -> Option<Value> {
        let plain = text.replace(UNSURE, "");
        let parts: Vec<String> = match separator.known_text() {
            Some("") => return None,
            Some(separator) => plain.split(separator).map(str::to_owned).collect(),
            None => {
                let (regex, _) = self.regex(separator)?;
                regex.split(plain.as_bytes()).map(|part| String::from_utf8_lossy(part).into_owned()).collect()
            }
        };
        let count = parts.len();
        let kept = self.reader.list_of(parts, &self.invocation.state.directory);
        let is_unsure = kept.len() != count || has_holes(text);
        Some(Value::list(kept.iter().map(Value::text).chain(is_unsure.then(|| Value::hole(UNSURE)))))
    }

    /// A literal's expression and flags, if the crate's dialect has all that it uses.
    fn regex(&mut self, literal: &Value) -> Option<(Regex, String)> {
        let Value::Handle(handle) = literal else { return None };
        let spelled = handle.name.known_text().filter(|_| handle.kind == HandleKind::Regex)?;
        let (pattern, flags) = spelled.strip_prefix('/')?.rsplit_once('/')?;
        if !self.dialect.regexes.contains_key(spelled) {
            (0..COMPILING).all(|_| self.reader.work()).then_some(())?;
            let compiled = programs::regex(&pattern.replace(r"\/", "/"), true, flags.contains('i'));
            self.dialect.regexes.insert(spelled.to_owned(), compiled);
        }
        Some((self.dialect.regexes.get(spelled)?.clone()?, flags.to_owned()))
    }

    /// Whether a known text matches is worked out, since that often chooses the files.
    pub(super) fn regex_method(&mut self, literal: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let subject = arguments.first().filter(|_| matches!(name, "test" | "exec"))?;
        Some(self.each(subject, |script, subject| {
            let text = subject.known_text().filter(|text| text.is_ascii() && text.len() <= LONGEST_SUBJECT);
            let Some((text, (regex, flags))) = text.and_then(|text| Some((text, script.regex(literal)?))) else {
                return script.derived(std::slice::from_ref(subject));
            };
            let text_of = |found: regex::bytes::Match<'_>| Value::text(String::from_utf8_lossy(found.as_bytes()));
            match regex.captures(text.as_bytes()) {
                groups if name == "test" => Value::Bool(groups.is_some()),
                None => Value::None,
                Some(_) if flags.contains('g') => script.derived(std::slice::from_ref(subject)),
                Some(groups) => Value::list(groups.iter().map(|group| group.map(text_of).unwrap_or_default())),
            }
        }))
    }
}
