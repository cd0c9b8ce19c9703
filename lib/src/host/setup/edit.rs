//! Changing YAML text so that it holds a new value, touching only the lines that must change.
//!
//! This follows indentation and is no parser: the caller parses the result to prove it right.

use serde_json::{Map, Value, json};

use crate::host::yaml;

/// The text of `before`, changed to hold `after`. Both are mappings.
pub(super) fn rewrite(source: &str, before: &Value, after: &Value) -> Option<String> {
    if before == after {
        return Some(source.to_owned());
    }
    let mut lines: Vec<&str> = source.lines().collect();
    let first = lines.iter().position(|line| is_content(line));
    // A document in flow style has no lines of its own to keep.
    let edited = if let Some(first) = first.filter(|first| lines[*first].trim_start().starts_with(['{', '~'])) {
        [owned(&lines[..first]), rendered(after, 0)?].concat()
    } else {
        let end = lines.iter().rposition(|line| line.trim_end() == "...").unwrap_or(lines.len());
        let tail = lines.split_off(end);
        [mapping(&lines, before.as_object()?, after.as_object()?, true)?, owned(&tail)].concat()
    };
    let ending = if source.contains("\r\n") { "\r\n" } else { "\n" };
    Some(edited.into_iter().map(|line| line + ending).collect())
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

fn rendered(value: &Value, depth: usize) -> Option<Vec<String>> {
    Some(yaml::render(value).ok()?.lines().map(|line| format!("{:depth$}{line}", "")).collect())
}

/// One key or list item: its own lines, and the comments and blank lines that follow them.
struct Block<'a> {
    own: &'a [&'a str],
    following: &'a [&'a str],
}

/// Splits lines into those before the first block, and the blocks that start at the first block's indent.
fn blocks<'a>(lines: &'a [&'a str], of_items: bool) -> (&'a [&'a str], usize, Vec<Block<'a>>) {
    let depth = lines.iter().find(|line| is_content(line)).map_or(0, |line| indent(line));
    let opens = |line: &str| is_content(line) && indent(line) == depth && is_item(line) == of_items;
    let starts: Vec<usize> = (0..lines.len()).filter(|index| opens(lines[*index])).chain([lines.len()]).collect();
    let block = |bounds: &[usize]| {
        let all = &lines[bounds[0]..bounds[1]];
        let (own, following) = all.split_at(all.iter().rposition(|line| is_content(line)).map_or(0, |last| last + 1));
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
        _ => return Some([comments(lines), rendered(&json!({ name: new }), indent(lines[0]))?].concat()),
    };
    Some([owned(&lines[..1]), inner].concat())
}

fn sequence(lines: &[&str], before: &[Value], after: &[Value]) -> Option<Vec<String>> {
    let (leading, depth, blocks) = blocks(lines, true);
    if blocks.len() != before.len() {
        return None;
    }
    let mut edited = owned(leading);
    let mut wanted = after;
    for (block, old) in blocks.iter().zip(before) {
        if let Some(position) = wanted.iter().position(|new| new == old) {
            if position > 0 {
                edited.extend(rendered(&json!(wanted[..position]), depth)?);
            }
            wanted = &wanted[position + 1..];
            edited.extend(owned(block.own));
        } else {
            edited.extend(comments(block.own));
        }
        edited.extend(owned(block.following));
    }
    if !wanted.is_empty() {
        edited.extend(rendered(&json!(wanted), depth)?);
    }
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
        assert_eq!(changed("{\"z\": 1}", add), "z: 1\nhooks:\n  a:\n  - x\n");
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
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn any_document_can_be_turned_into_any_other(before in documents(), after in documents()) {
            changed(&yaml::render(&before).unwrap(), |value| *value = after);
        }
    }
}
