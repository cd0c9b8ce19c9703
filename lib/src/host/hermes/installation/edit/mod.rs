//! Changing YAML text so that it holds a new value, touching only the lines that must change.
//!
//! This follows indentation and is no parser: the caller parses the result to prove it right. That parser reads
//! YAML 1.2, and Hermes reads 1.1, where `off` is false and `22:00` is a number. So the proof holds for Hermes only
//! because the owner's values are never written anew, and ours are quoted wherever the two differ.

mod flow;

use std::ops::Range;

use serde_json::{Map, Value, json};

use crate::host::hermes::yaml;

/// The text of `before`, changed to hold `after`. Both are mappings.
pub(crate) fn rewrite(source: &str, before: &Value, after: &Value) -> Option<String> {
    if before == after {
        return Some(source.to_owned());
    }
    let closed = with_final_newline(source);
    let mut lines: Vec<&str> = closed.lines().collect();
    let first = lines.iter().position(|line| is_content(line));
    let edited = if let Some(first) = first.filter(|first| lines[*first].trim_start().starts_with(['{', '~'])) {
        let body = match is_empty(before) {
            true => [comments(&lines[first..]), rendered(after, 0)?].concat(),
            false => vec![flow::rewrite(&lines[first..].join("\n"), before, after)?],
        };
        [owned(&lines[..first]), body].concat()
    } else {
        let end = lines.iter().rposition(|line| line.trim_end() == "...").unwrap_or(lines.len());
        let tail = lines.split_off(end);
        [mapping(&lines, before.as_object()?, after.as_object()?, true)?, owned(&tail)].concat()
    };
    let ending = if source.contains("\r\n") { "\r\n" } else { "\n" };
    Some(edited.into_iter().map(|line| line.replace('\n', ending) + ending).collect())
}

/// A block scalar at the very end would gain the newline that is added after it, unless its header strips that.
fn with_final_newline(source: &str) -> String {
    if source.ends_with('\n') {
        return source.to_owned();
    }
    let (value, closed) = (yaml::parse_loosely(source).ok(), format!("{source}\n"));
    let lines: Vec<&str> = closed.split_inclusive('\n').collect();
    let stripping = lines.iter().enumerate().rev().filter_map(|(index, line)| {
        let header = scalar_header(line)?;
        let changed = format!("{}-", line[header.clone()].replace('+', ""));
        let line = [&line[..header.start], &changed, &line[header.end..]].concat();
        Some([lines[..index].concat(), line, lines[index + 1..].concat()].concat())
    });
    // The scalar's own lines may look like headers too.
    let mut candidates = std::iter::once(closed.clone()).chain(stripping.take(32));
    candidates.find(|text| yaml::parse_loosely(text).ok() == value).unwrap_or_else(|| closed.clone())
}

/// Where a line has the `|` or `>`, with its indicators, that opens a block scalar.
fn scalar_header(line: &str) -> Option<Range<usize>> {
    let code = line.split(" #").next()?.trim_end();
    let (before, word) = code.rsplit_once(' ')?;
    let is_header = word.strip_prefix(['|', '>'])?.chars().all(|mark| mark.is_ascii_digit() || "+-".contains(mark));
    is_header.then(|| before.len() + 1..code.len())
}

fn is_empty(value: &Value) -> bool {
    value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty)
}

/// Whether YAML 1.1 may take a bare word for something other than text: a number, a time, a date, a yes or a no.
fn is_ambiguous(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || "+-.=<".contains(first))
        || matches!(word.to_ascii_lowercase().as_str(), "yes" | "no" | "on" | "off")
}

/// Whether a value means the same to Hermes however it was spelled.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::String(word) => !is_ambiguous(word),
        Value::Number(_) => false,
        Value::Array(items) => items.iter().all(is_plain),
        Value::Object(map) => map.iter().all(|(key, inner)| !is_ambiguous(key) && is_plain(inner)),
        Value::Bool(_) | Value::Null => true,
    }
}

/// Whether a changed value may be written anew as a whole, as it must be where it was an alias.
fn may_be_respelled(old: &Value, new: &Value) -> bool {
    let keeps_parts = (old.is_object() && new.is_object()) || (old.is_array() && new.is_array());
    !keeps_parts || is_plain(old)
}

/// For each item of a list as it will be, which item it is now, if it is not new.
fn origins(before: &[Value], after: &[Value]) -> Vec<Option<usize>> {
    let mut origins = Vec::new();
    for item in after {
        origins.push((0..before.len()).find(|index| before[*index] == *item && !origins.contains(&Some(*index))));
    }
    origins
}

fn is_content(line: &str) -> bool {
    let text = line.trim();
    !(text.is_empty() || text.starts_with('#') || line.starts_with("---") || line.starts_with('%'))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_item(line: &str) -> bool {
    line.trim() == "-" || line.trim_start().starts_with("- ")
}

fn owned(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|line| (*line).to_owned()).collect()
}

/// A value in block style.
fn rendered(value: &Value, depth: usize) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    match value {
        Value::Object(map) if !map.is_empty() => {
            for (key, inner) in map {
                let key = format!("{:depth$}{}:", "", scalar(&json!(key))?);
                if (inner.is_object() || inner.is_array()) && !is_empty(inner) {
                    lines.push(key);
                    lines.extend(rendered(inner, if inner.is_object() { depth + 2 } else { depth })?);
                } else {
                    lines.push(format!("{key} {}", scalar(inner)?));
                }
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                let mut own = rendered(item, depth + 2)?;
                own[0].replace_range(depth..=depth, "-");
                lines.extend(own);
            }
        }
        _ => lines.push(format!("{:depth$}{}", "", scalar(value)?)),
    }
    Some(lines)
}

/// A value on one line, which both versions of YAML read alike.
fn scalar(value: &Value) -> Option<String> {
    let text = yaml::render(value).ok()?.trim_end().to_owned();
    let needs_quotes = text.contains('\n') || value.as_str().is_some_and(is_ambiguous);
    Some(if needs_quotes { value.to_string() } else { text })
}

/// One key or list item: its own lines, and the comments and blank lines that follow them.
struct Block<'a> {
    own: &'a [&'a str],
    following: &'a [&'a str],
}

/// Splits lines into those before the first block, and the blocks that start at the first block's indent.
fn blocks<'a>(lines: &'a [&'a str], of_items: bool) -> (&'a [&'a str], usize, Vec<Block<'a>>) {
    let depth = lines.iter().find(|line| is_content(line)).map_or(0, |line| indent(line));
    let closes_flow = |line: &str| line.trim_start().starts_with([']', '}']);
    let opens =
        |line: &str| is_content(line) && indent(line) == depth && is_item(line) == of_items && !closes_flow(line);
    let starts: Vec<usize> = (0..lines.len()).filter(|index| opens(lines[*index])).chain([lines.len()]).collect();
    let block = |bounds: &[usize]| {
        let all = &lines[bounds[0]..bounds[1]];
        // In a block scalar, what looks like a comment is text, and after `|+` so is an empty line.
        let header = all.iter().rev().find_map(|line| Some(&line[scalar_header(line)?]));
        let is_text = |line: &str| match line.trim() {
            "" => header.is_some_and(|header| header.contains('+')),
            _ => header.is_some() && indent(line) > depth,
        };
        let length = all.iter().rposition(|line| is_content(line) || is_text(line)).map_or(0, |last| last + 1);
        let (own, following) = all.split_at(length);
        Block { own, following }
    };
    (&lines[..starts[0]], depth, starts.windows(2).map(block).collect())
}

/// A key's name, and what follows its colon.
fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(": ").or_else(|| Some((line.trim_end().strip_suffix(':')?, "")))?;
    Some((key.trim().trim_matches(['"', '\'']), rest.trim()))
}

/// The comments in lines that are going, so that nothing the owner wrote is lost.
fn comments(lines: &[&str]) -> Vec<String> {
    let comment = |line: &&str| match line.find(" #").filter(|at| !line[*at..].contains(['"', '\''])) {
        _ if line.trim_start().starts_with('#') => Some((*line).to_owned()),
        Some(at) => Some(format!("{:depth$}{}", "", &line[at + 1..], depth = indent(line))),
        None => None,
    };
    lines.iter().filter_map(comment).collect()
}

fn mapping(
    lines: &[&str],
    before: &Map<String, Value>,
    after: &Map<String, Value>,
    is_top: bool,
) -> Option<Vec<String>> {
    let (leading, depth, blocks) = blocks(lines, false);
    let keys: Vec<Option<(&str, &str)>> = blocks.iter().map(|block| key_of(block.own[0])).collect();
    let mut edited = owned(leading);
    for (index, block) in blocks.iter().enumerate() {
        let name = keys[index].map(|(name, _)| name);
        // Of a repeated key, Hermes reads the last.
        let is_last = !keys[index + 1..].iter().flatten().any(|(later, _)| Some(*later) == name);
        match keys[index].map(|(name, rest)| (name, rest, before.get(name), after.get(name))) {
            Some((_, _, Some(_), None)) => edited.extend(comments(block.own)),
            Some((name, rest, Some(old), Some(new))) if old != new && is_last => {
                edited.extend(entry(block.own, name, rest, old, new)?);
            }
            _ => edited.extend(owned(block.own)),
        }
        edited.extend(owned(block.following));
    }
    // Comments at the end of a nested mapping mostly introduce what comes next, so new keys go before them.
    let at = edited.len() - if is_top { 0 } else { blocks.last().map_or(0, |block| block.following.len()) };
    let added: Map<String, Value> = after
        .iter()
        .filter(|(key, _)| !before.contains_key(*key))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    if !added.is_empty() {
        edited.splice(at..at, rendered(&Value::Object(added), depth)?);
    }
    Some(edited)
}

/// The lines of a key whose value changes.
fn entry(lines: &[&str], name: &str, rest: &str, old: &Value, new: &Value) -> Option<Vec<String>> {
    let is_block = (rest.is_empty() || rest.starts_with(['#', '&'])) && lines.len() > 1;
    let body = &lines[1..];
    let is_flow =
        body.iter().find(|line| is_content(line)).is_some_and(|line| line.trim_start().starts_with(['[', '{']));
    let inner = match (old, new) {
        (Value::Object(old), Value::Object(new)) if is_block && !is_flow => mapping(body, old, new, false)?,
        (Value::Array(old), Value::Array(new)) if is_block && !is_flow => sequence(body, old, new)?,
        _ => return in_flow_style(lines, old, new).or_else(|| replaced(lines, name, old, new)),
    };
    Some([owned(&lines[..1]), inner].concat())
}

/// An empty collection has no style worth keeping, so it is not changed here.
fn in_flow_style(lines: &[&str], old: &Value, new: &Value) -> Option<Vec<String>> {
    let text = lines.join("\n");
    let (key, value) = text.split_once(':').filter(|_| !is_empty(old))?;
    Some(vec![format!("{key}:{}", flow::rewrite(value, old, new)?)])
}

fn replaced(lines: &[&str], name: &str, old: &Value, new: &Value) -> Option<Vec<String>> {
    let anew = rendered(&json!({ name: new }), indent(lines[0])).filter(|_| may_be_respelled(old, new))?;
    Some([comments(lines), anew].concat())
}

fn sequence(lines: &[&str], before: &[Value], after: &[Value]) -> Option<Vec<String>> {
    let (leading, depth, blocks) = blocks(lines, true);
    if blocks.len() != before.len() {
        return None;
    }
    let mut edited = owned(leading);
    let origins = origins(before, after);
    let mut gone = (0..blocks.len()).filter(|index| !origins.contains(&Some(*index))).peekable();
    let remains = |index: usize| [comments(blocks[index].own), owned(blocks[index].following)].concat();
    for (origin, item) in origins.iter().zip(after) {
        let Some(origin) = *origin else {
            edited.extend(rendered(&json!([item]), depth)?);
            continue;
        };
        while let Some(index) = gone.next_if(|index| *index < origin) {
            edited.extend(remains(index));
        }
        edited.extend([owned(blocks[origin].own), owned(blocks[origin].following)].concat());
    }
    edited.extend(gone.flat_map(remains));
    Some(edited)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn changed(source: &str, change: impl FnOnce(&mut Value)) -> String {
        let before = Some(yaml::parse_loosely(source).unwrap()).filter(Value::is_object).unwrap_or(json!({}));
        let mut after = before.clone();
        change(&mut after);
        let text = rewrite(source, &before, &after).unwrap();
        assert_eq!(yaml::parse_loosely(&text).unwrap(), after, "{text}");
        text
    }

    #[test]
    fn comments_order_and_indentation_stay() {
        let source = "# mine\nhooks:  # all of them\n    a:\n        - command: x  # keep\n\n# next\nz: 1\n";
        let text = changed(source, |value| {
            value["hooks"]["a"].as_array_mut().unwrap().push(json!({"command": "y"}));
            value["hooks"]["b"] = json!([1]);
        });
        let expected = "# mine\nhooks:  # all of them\n    a:\n        - command: x  # keep\n        - command: y\n    b:\n    - 1\n\n# next\nz: 1\n";
        assert_eq!(text, expected);
    }

    #[test]
    fn flow_style_and_windows_line_ends_are_handled() {
        let add = |value: &mut Value| value["hooks"]["a"] = json!(["x"]);
        assert_eq!(changed("hooks: {}  # none\r\nz: 1\r\n", add), "# none\r\nhooks:\r\n  a:\r\n  - x\r\nz: 1\r\n");
        assert_eq!(changed("{\"z\": 1}", add), "{\"z\": 1, \"hooks\": {\"a\":[\"x\"]}}\n");
        let spread = "hooks: {  # mine\r\n  a: [ 'it''s, [', it's ],  # both\r\n  b: 22:00,\r\n}\r\nz: 1\r\n";
        let push = |value: &mut Value| value["hooks"]["a"].as_array_mut().unwrap().push(json!("x"));
        assert_eq!(changed(spread, push), spread.replace("it's ]", "it's, \"x\" ]"));
        assert_eq!(changed("---\nhooks:\n...\n", add), "---\nhooks:\n  a:\n  - x\n...\n");
    }

    fn documents() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![any::<i8>().prop_map(Value::from), "[a-c #:-]{0,4}".prop_map(Value::from)];
        let map = |inner| prop::collection::btree_map("[a-c]", inner, 1..4).prop_map(|map| json!(map));
        map(leaf
            .prop_recursive(3, 16, 3, move |inner| {
                prop_oneof![prop::collection::vec(inner.clone(), 1..3).prop_map(Value::from), map(inner)]
            })
            .boxed())
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(256))]
        #[test]
        fn any_document_can_be_turned_into_any_other(before in documents(), after in documents()) {
            changed(&yaml::render(&before).unwrap(), |value| *value = after);
        }

        #[test]
        fn so_can_one_in_flow_style(before in documents(), after in documents()) {
            let sections = before.as_object().unwrap().iter().map(|(key, value)| format!("{key}: {value}\n"));
            for source in [before.to_string(), format!("{before:#}"), sections.collect()] {
                changed(&source, |value| *value = after.clone());
            }
        }

        #[test]
        fn no_text_makes_the_flow_editor_panic(text in r#"[\[{][\[\]{},:#&!'"\\aé \n]{0,24}"#) {
            if let Ok(before) = yaml::parse_loosely(&text) {
                let _ = flow::rewrite(&text, &before, &json!({"a": 1}));
                let _ = flow::rewrite(&text, &before, &json!([]));
            }
        }
    }
}
