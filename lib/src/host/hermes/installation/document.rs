//! Changing the parsed `config.yaml` by paths of keys.

use anyhow::Result;
use serde_json::Value;

use crate::base::problem::problem;

pub(crate) fn lookup<'a>(document: &'a Value, path: &[&str]) -> &'a Value {
    path.iter().fold(document, |value, key| &value[*key])
}

/// The value at a path, with the mappings on the way created.
pub(crate) fn slot<'a>(document: &'a mut Value, path: &[&str]) -> Result<&'a mut Value> {
    let mut value = document;
    for (depth, key) in path.iter().enumerate() {
        if !(value.is_object() || value.is_null()) {
            return Err(problem(format!("`{}` is not a mapping", path[..depth].join(".")), "Mend it and try again."));
        }
        value = &mut value[*key];
    }
    Ok(value)
}

pub(crate) fn edit_list(document: &mut Value, path: &[&str], change: impl FnOnce(&mut Vec<Value>)) -> Result<()> {
    let value = slot(document, path)?;
    let mut items = match value.take() {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        _ => return Err(problem(format!("`{}` is not a list", path.join(".")), "Mend it and try again.")),
    };
    change(&mut items);
    if items.is_empty() {
        unset(document, path);
    } else {
        *value = Value::Array(items);
    }
    Ok(())
}

/// Removes the value at a path, and the mappings that this leaves empty.
pub(crate) fn unset(value: &mut Value, path: &[&str]) {
    let (Some(map), Some((key, rest))) = (value.as_object_mut(), path.split_first()) else { return };
    if let Some(inner) = map.get_mut(*key) {
        unset(inner, rest);
        if rest.is_empty() || inner.as_object().is_some_and(|inner| inner.is_empty()) {
            map.shift_remove(*key);
        }
    }
}
