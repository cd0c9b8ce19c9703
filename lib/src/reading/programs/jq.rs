//! `jq`: what a plain path such as `.albums[].folder` picks out of known JSON.

use serde_json::Value;

use super::run::Run;
use crate::reading::limits;
use crate::reading::stream::{Stream, join_lines};

fn pick<'v>(filter: &str, document: &'v Value) -> Option<Vec<&'v Value>> {
    let filter = Some(filter).filter(|filter| filter.starts_with('.') && !filter.contains(".."))?.replace('[', ".[");
    let parts: Vec<&str> = filter.split('.').filter(|part| !part.is_empty()).collect();
    (parts.len() <= limits::DEPTH).then_some(())?;
    parts.into_iter().try_fold(vec![document], |values, part| {
        let step = |value: &'v Value| match (part.strip_prefix('[').and_then(|index| index.strip_suffix(']')), value) {
            (Some(""), Value::Array(items)) => Some(items.iter().collect()),
            (Some(""), Value::Object(pairs)) => Some(pairs.values().collect()),
            (Some(index), _) => Some(vec![value.get(index.parse::<usize>().ok()?)?]),
            (None, _) => Some(vec![value.get(part)?]),
        };
        Some(values.into_iter().map(step).collect::<Option<Vec<Vec<&Value>>>>()?.concat())
    })
}

pub fn jq(run: &mut Run<'_, '_>) -> Stream {
    let (filter, unknown) = (run.args.operand(0).to_owned(), run.unknown_output());
    if !run.args.has("-r --raw-output") || run.args.options.len() > 1 {
        return unknown;
    }
    run.content.map(move |reader, text| {
        let document: Option<Value> = serde_json::from_str(text).ok();
        let picked = document.as_ref().and_then(|document| pick(&filter, document));
        match picked.and_then(|values| values.into_iter().map(Value::as_str).collect::<Option<Vec<&str>>>()) {
            Some(texts) => join_lines(texts),
            None => reader.text_of(&unknown).to_string(),
        }
    })
}
