//! Changing a collection in YAML's flow style, or JSON, so that every part that stays keeps its spelling.

use serde_json::{Map, Value};

use super::{may_be_respelled, origins};
use crate::host::hermes::yaml;

/// The text between two commas, with the space and comments before it.
struct Entry<'t> {
    lead: &'t str,
    text: &'t str,
    /// Where in the text a key ends.
    colon: Option<usize>,
    /// Space and comments between it and its comma.
    trail: &'t str,
}

struct Collection<'t> {
    /// Up to and with the opening bracket.
    opening: &'t str,
    entries: Vec<Entry<'t>>,
    /// All that follows the last entry.
    closing: &'t str,
}

/// Where the next thing is that is neither space nor a comment.
fn skip_space(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start_matches([' ', '\t', '\n']);
        let is_spaced = at == 0 || rest.len() < text.len() - at;
        at = text.len() - rest.len();
        if !(is_spaced && rest.starts_with('#')) {
            return at;
        }
        at += rest.find('\n').unwrap_or(rest.len());
    }
}

/// Where a value starts, after any anchors and tags.
fn skip_properties(text: &str, at: usize) -> usize {
    let mut at = skip_space(text, at);
    while text[at..].starts_with(['&', '!']) {
        let length = text[at..].find([' ', '\t', '\n', ',', ']', '}']).unwrap_or(text.len() - at);
        at = skip_space(text, at + length);
    }
    at
}

/// The length of the quoted string that a text starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        match (bytes[0], *bytes.get(at)?) {
            (b'"', b'\\') => at += 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 2,
            (quote, byte) if quote == byte => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Splits a text that starts with a collection.
fn split(text: &str) -> Option<Collection<'_>> {
    let bracket = Some(skip_properties(text, 0)).filter(|at| text[*at..].starts_with(['[', '{']))?;
    let (mut entries, mut lead, mut last_end) = (Vec::new(), bracket + 1, bracket + 1);
    let (mut end, mut depth, mut colon, mut is_in_word) = (lead, 0, None, false);
    loop {
        let at = if is_in_word { skip_space(text, end) } else { skip_properties(text, end) };
        let next = text[at..].chars().next()?;
        if depth == 0 && matches!(next, ',' | ']' | '}') {
            let start = skip_space(text, lead);
            if start < end {
                let (colon, trail) = (colon.take().map(|colon: usize| colon - start), &text[end..at]);
                entries.push(Entry { lead: &text[lead..start], text: &text[start..end], colon, trail });
                last_end = end;
            }
            if next != ',' {
                if let Some(last) = entries.last_mut() {
                    last.trail = "";
                }
                return Some(Collection { opening: &text[..=bracket], entries, closing: &text[last_end..] });
            }
            (lead, end, is_in_word) = (at + 1, at + 1, false);
            continue;
        }
        end = at + next.len_utf8();
        is_in_word = match next {
            '"' | '\'' if !is_in_word => {
                end = at + quoted_length(&text[at..])?;
                false
            }
            ':' if !is_in_word || text[end..].starts_with([' ', '\t', '\n', ',', '[', ']', '{', '}']) => {
                colon = colon.or((depth == 0).then_some(at));
                false
            }
            '[' | '{' | ']' | '}' | ',' => {
                depth += i32::from(matches!(next, '[' | '{')) - i32::from(matches!(next, ']' | '}'));
                false
            }
            _ => true,
        };
    }
}

/// A text that starts with the collection `before`, changed to hold `after`. What is new is written as JSON.
pub fn rewrite(text: &str, before: &Value, after: &Value) -> Option<String> {
    let collection = split(text)?;
    let parts = match (before, after) {
        (Value::Object(before), Value::Object(after)) => mapping(&collection.entries, before, after)?,
        (Value::Array(before), Value::Array(after)) if before.len() == collection.entries.len() => {
            let kept = |index: usize| (Some(index), collection.entries[index].text.to_owned());
            let items = origins(before, after).into_iter().zip(after);
            items.map(|(origin, item)| origin.map_or_else(|| (None, item.to_string()), kept)).collect()
        }
        _ => return None,
    };
    Some(collection.holding(&parts))
}

/// The text of each entry as it will be, with the entry that it comes from.
type Parts = Vec<(Option<usize>, String)>;

fn mapping(entries: &[Entry<'_>], before: &Map<String, Value>, after: &Map<String, Value>) -> Option<Parts> {
    let name_of = |entry: &Entry<'_>| yaml::parse::<String>(entry.key()).unwrap_or_default();
    let names: Vec<String> = entries.iter().map(name_of).collect();
    let mut parts = Vec::new();
    for (index, (entry, name)) in entries.iter().zip(&names).enumerate() {
        let text = match (before.get(name), after.get(name)) {
            (Some(_), None) => continue,
            // Of a repeated key, Hermes reads the last.
            (Some(old), Some(new)) if old != new && !names[index + 1..].contains(name) => {
                let value = entry.colon.map_or("", |colon| &entry.text[colon + 1..]);
                let value =
                    rewrite(value, old, new).or_else(|| may_be_respelled(old, new).then(|| format!(" {new}")))?;
                format!("{}:{value}", entry.key())
            }
            _ => entry.text.to_owned(),
        };
        parts.push((Some(index), text));
    }
    for (key, value) in after.iter().filter(|(key, _)| !before.contains_key(*key)) {
        parts.push((None, format!("{}: {value}", Value::from(key.as_str()))));
    }
    Some(parts)
}

impl Entry<'_> {
    fn key(&self) -> &str {
        &self.text[..self.colon.unwrap_or(self.text.len())]
    }
}

impl Collection<'_> {
    fn holding(&self, parts: &Parts) -> String {
        let indent = self.entries.last().and_then(|last| last.lead.rfind('\n').map(|at| &last.lead[at..]));
        let mut text = self.opening.to_owned();
        // The comments around entries that go are the owner's.
        for (index, entry) in self.entries.iter().enumerate() {
            if parts.iter().all(|(origin, _)| *origin != Some(index)) {
                text.extend([entry.lead, entry.trail].into_iter().filter(|space| space.contains('#')));
            }
        }
        for (position, (origin, part)) in parts.iter().enumerate() {
            let new_lead = indent.unwrap_or(if position == 0 { "" } else { " " });
            let entry = origin.map(|index| &self.entries[index]);
            let (lead, trail) = entry.map_or((new_lead, ""), |entry| (entry.lead, entry.trail));
            text.extend([if position == 0 { "" } else { "," }, lead, part, trail]);
        }
        // A comma may follow the last entry, but only if there is one.
        let comma = Some(skip_space(self.closing, 0)).filter(|at| self.closing[*at..].starts_with(','));
        match comma.filter(|_| parts.is_empty()) {
            Some(at) => text + &self.closing[..at] + &self.closing[at + 1..],
            None => text + self.closing,
        }
    }
}
