//! The one place where YAML is parsed or written.

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The most YAML that is read from one file.
pub const SIZE_LIMIT: u64 = 4 * 1024 * 1024;

/// The parser takes quadratic time over brackets nested deeper than any real file's.
const BRACKET_LIMIT: usize = 1000;

/// Reads YAML into a type. An error names the line.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut depth = 0usize;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        anyhow::ensure!(depth <= BRACKET_LIMIT, "brackets are nested more than {BRACKET_LIMIT} deep");
    }
    Ok(serde_yaml::from_str(text.trim_start_matches('\u{feff}'))?)
}

/// Reads YAML as Hermes does: a repeated key takes its last value, and `<<` merges.
pub fn parse_loosely(text: &str) -> Result<Value> {
    let mut value = parse(text)?;
    merge(&mut value);
    Ok(value)
}

fn merge(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(merge),
        Value::Object(map) => {
            map.values_mut().for_each(merge);
            let bases = match map.shift_remove("<<") {
                Some(Value::Array(bases)) => bases,
                base => base.into_iter().collect(),
            };
            for (key, inherited) in bases.iter().filter_map(Value::as_object).flatten() {
                map.entry(key).or_insert_with(|| inherited.clone());
            }
        }
        _ => {}
    }
}

/// A value as block YAML, quoted wherever it needs to be.
pub fn render(value: &impl Serialize) -> Result<String> {
    serde_yaml::to_string(value).context("cannot write YAML")
}

/// A yes-or-no setting, in any spelling that Hermes' YAML 1.1 reads as one.
pub fn as_bool(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::String(word) => match word.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        },
        _ => None,
    }
}
