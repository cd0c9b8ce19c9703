//! The rows of a listing, be it JSON, a table, labelled fields or plain lines.

use serde_json::{Map, Value};

use crate::base::words::Words;
use crate::model::Name;

const DEPTH: usize = 8;
/// An object under one of these is a part of its row.
const PARTS: &str = "name names profile email emails phone phones from sender";
/// An object with one of these is a row, and what else it holds is not listed.
const TITLES: &str = "name names title summary subject from content command topic";
/// What follows one of these labels is anyone's text, to the end of its line.
const FREE_TEXT: Words<'_> = Words("subject body text snippet preview message topic purpose description about notes");
const HEADERS: Words<'_> = Words("from to cc date reply-to");
/// The first words of labels that have two.
const QUALIFIERS: Words<'_> =
    Words("chat channel group user profile thread message last first given family display phone");

/// Values under their keys. A plain line is one value without a key.
#[derive(Debug, Default)]
pub struct Record(pub Vec<(Name, String)>);

impl Record {
    pub fn under<'r>(&'r self, fits: impl Fn(&Name) -> bool + 'r) -> impl Iterator<Item = &'r str> {
        self.0.iter().filter(move |(key, _)| !key.0.is_empty() && fits(key)).map(|(_, value)| value.as_str())
    }

    /// The value under exactly one of these keys.
    pub fn field(&self, keys: &'static str) -> Option<&str> {
        self.under(move |key| Words(keys).has(&key.0.concat())).next()
    }

    pub fn plain_line(&self) -> Option<&str> {
        self.0.first().filter(|(key, _)| key.0.is_empty()).map(|(_, line)| line.as_str())
    }
}

pub fn records(result: &str) -> Vec<Record> {
    let mut found = Vec::new();
    add_text(result, &mut found, 0);
    found.retain(|record| !record.0.is_empty());
    found
}

fn as_json(text: &str) -> Option<Value> {
    text.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(text).ok())?
}

fn add_text(text: &str, found: &mut Vec<Record>, depth: usize) {
    if let Some(value) = as_json(text) {
        return add_value(&value, found, depth);
    }
    let (mut columns, mut open) = (Vec::new(), Record::default());
    for line in text.lines().map(str::trim) {
        let fields = labelled(line);
        let repeats = fields.iter().any(|(key, _)| open.0.iter().any(|(other, _)| other.0 == key.0));
        if fields.is_empty() || repeats {
            found.push(std::mem::take(&mut open));
        }
        let cells = cells(line);
        if let Some(value) = as_json(line) {
            add_value(&value, found, depth + 1);
        } else if !fields.is_empty() {
            open.0.extend(fields);
        } else if is_heading(&cells) {
            columns = cells;
        } else if !line.contains(char::is_alphanumeric) {
        } else if cells.len() == columns.len() {
            found
                .push(Record(columns.iter().zip(cells).map(|(key, cell)| (Name::new(key), cell.to_owned())).collect()));
        } else {
            found.push(Record(vec![(Name(Vec::new()), line.to_owned())]));
        }
    }
    found.push(open);
}

fn cells(line: &str) -> Vec<&str> {
    match line.contains(['|', '│']) {
        true => line.trim_matches(['|', '│']).split(['|', '│']).map(str::trim).collect(),
        false => {
            line.split('\t').flat_map(|part| part.split("  ")).map(str::trim).filter(|it| !it.is_empty()).collect()
        }
    }
}

fn is_heading(cells: &[&str]) -> bool {
    let is_word = |cell: &&str| cell.chars().all(|it| it.is_alphabetic() || " -_".contains(it));
    cells.len() > 1 && cells.iter().all(is_word) && cells.iter().any(|cell| Name::new(cell).has_any(TITLES))
}

/// The fields of "Chat ID: 7, Name: Sam Ash". There are none unless the line starts with a label.
fn labelled(line: &str) -> Vec<(Name, String)> {
    let words: Vec<&str> = line.trim_start_matches(['-', '*', '•']).split_whitespace().collect();
    let label = |at: usize| {
        let word = words.get(at)?.strip_suffix(':')?;
        word.chars().all(|it| it.is_alphabetic() || "-_".contains(it)).then(|| word.to_lowercase())
    };
    let (mut fields, mut at, mut takes_rest) = (Vec::<(Name, String)>::new(), 0, false);
    while at < words.len() {
        // In "Name: Ash Family Active: true", the word before a state belongs to the name.
        let is_qualified = QUALIFIERS.has(&words[at].to_lowercase())
            && label(at + 1).is_some_and(|key| !Words("active blocked members admins").has(&key));
        match (label(at + usize::from(is_qualified)).filter(|_| !takes_rest), fields.last_mut()) {
            (Some(key), _) => {
                takes_rest = FREE_TEXT.has(&key) || HEADERS.has(&key);
                fields.push((Name::new(&words[at..=at + usize::from(is_qualified)].join(" ")), String::new()));
                at += usize::from(is_qualified);
            }
            (None, Some((_, value))) => *value = format!("{value} {}", words[at]),
            (None, None) => return Vec::new(),
        }
        at += 1;
    }
    fields.iter_mut().for_each(|(_, value)| *value = value.trim_matches([' ', ',', '|']).to_owned());
    fields
}

fn add_value(value: &Value, found: &mut Vec<Record>, depth: usize) {
    match value {
        _ if depth > DEPTH => {}
        Value::Array(items) => items.iter().for_each(|item| add_value(item, found, depth + 1)),
        Value::Object(map) if map.keys().any(|key| Name::new(key).has_any(TITLES)) => {
            let mut record = Record::default();
            add_fields(map, "", &mut record, depth);
            found.push(record);
        }
        Value::Object(map) => {
            for (key, inner) in map {
                match inner {
                    // A tool's result wraps what the program printed.
                    Value::String(text) if depth == 0 && Words("output result targets").has(key) => {
                        add_text(text, found, 1)
                    }
                    _ => add_value(inner, found, depth + 1),
                }
            }
        }
        _ => {}
    }
}

/// A row's own fields, and those in its `names` or `emailAddresses`.
fn add_fields(map: &Map<String, Value>, outer: &str, record: &mut Record, depth: usize) {
    for (key, value) in map {
        let path = format!("{outer} {key}");
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match value {
                Value::Object(inner) if depth < DEPTH && Name::new(key).has_any(PARTS) => {
                    add_fields(inner, &path, record, depth + 1);
                }
                Value::String(text) => record.0.push((Name::new(&path), text.clone())),
                Value::Number(_) | Value::Bool(_) => record.0.push((Name::new(&path), value.to_string())),
                _ => {}
            }
        }
    }
}
