//! Parameter expansion: `$name`, `${name:-default}`, `${name%suffix}` and their kin.

use super::state::keys_of;
use super::tree::{Operation, Parameter};
use super::{Shell, State};
use crate::reading::globs;
use crate::reading::holes::{Hole, NUMBER, has_holes, is_hole};

/// Patterns are tried at every position, so a longer value is not worked out.
const LONGEST: usize = 1024;

/// A replacement tries its pattern between every two positions.
const MOST_TRIES: usize = 256 * 256;

impl Shell<'_, '_> {
    pub(super) fn parameter(&mut self, parameter: &Parameter, state: &mut State) -> Vec<String> {
        let index = parameter.index.as_ref().map(|index| self.text(index, state));
        let known = self.lookup(&parameter.name, index.as_deref(), state);
        let is_set = known.as_ref().is_some_and(|values| values.iter().any(|value| !value.is_empty()));
        let values = |shell: &mut Self, state: &State| {
            known.clone().unwrap_or_else(|| shell.reader.variable(state, &parameter.name))
        };
        match &parameter.operation {
            Operation::Value => values(self, state),
            Operation::Required if !is_set => {
                vec![self.reader.holes.make(Hole::of_variable(&parameter.name)).to_string()]
            }
            Operation::Required => values(self, state),
            Operation::Length => vec![match known.filter(|values| !values.iter().any(|value| has_holes(value))) {
                Some(values) if matches!(index.as_deref().unwrap_or(&parameter.name), "@" | "*") => {
                    values.len().to_string()
                }
                Some(values) => values.concat().chars().count().to_string(),
                None => NUMBER.to_string(),
            }],
            Operation::Indirect if index.is_some() => {
                state.get(&keys_of(&parameter.name)).map_or_else(|| vec![NUMBER.to_string()], <[_]>::to_vec)
            }
            Operation::Indirect => {
                let name = values(self, state).concat();
                self.lookup(&name, None, state).unwrap_or_else(|| self.reader.variable(state, &name))
            }
            Operation::Default { .. } if is_set => values(self, state),
            Operation::Default { word, assigns } => {
                let default = self.text(word, state);
                if *assigns {
                    state.set(&parameter.name, vec![default.clone()]);
                }
                // `${TOKEN:-}` is how careful scripts spell `$TOKEN`.
                if known.is_none() && (default.is_empty() || crate::base::secrets::is_secret_name(&parameter.name)) {
                    values(self, state)
                } else {
                    vec![default]
                }
            }
            Operation::Alternative(word) if is_set || known.is_none() => vec![self.text(word, state)],
            Operation::Alternative(_) => Vec::new(),
            Operation::Slice { offset, length } if index.is_some() || matches!(&*parameter.name, "@" | "*") => {
                let values = if index.is_some() { values(self, state) } else { state.arguments.to_vec() };
                slice(&values, *offset, *length).to_vec()
            }
            operation => values(self, state).iter().map(|value| self.transform(value, operation, state)).collect(),
        }
    }

    /// A parameter's values, or `None` if it comes from an environment that is not known.
    fn lookup(&mut self, name: &str, index: Option<&str>, state: &State) -> Option<Vec<String>> {
        let name = state.referent(name);
        let positional = &state.arguments[1..];
        let values = match name {
            "@" => return Some(positional.to_vec()),
            "*" => return Some(vec![positional.join(" ")]),
            "_" => vec![state.last_argument.0.clone()],
            "#" if positional.iter().any(|value| has_holes(value)) => vec![NUMBER.to_string()],
            "#" => vec![positional.len().to_string()],
            "BASH_SOURCE" if state.get(name).is_none() => state.arguments[..1].to_vec(),
            _ => match name.parse::<usize>() {
                Ok(position) => vec![state.arguments.get(position).cloned().unwrap_or_default()],
                Err(_) => self.reader.known_variable(state, name)?,
            },
        };
        let index = index.unwrap_or("0");
        let keys = state.get(&keys_of(name)).filter(|keys| keys.len() == values.len());
        if let Some(at) = keys.and_then(|keys| keys.iter().rposition(|key| key == index && !has_holes(key))) {
            return Some(vec![values[at].clone()]);
        }
        let position = state.text(index).unwrap_or(index).parse::<i64>();
        Some(match (index, position) {
            ("*", _) => vec![values.join(" ")],
            (_, Ok(position)) => vec![slice(&values, position, Some(1)).concat()],
            // Under a key that is not followed, it may be any of them.
            ("@", _) => values,
            _ => vec![values.join("\n")],
        })
    }

    fn transform(&mut self, value: &str, operation: &Operation, state: &mut State) -> String {
        let is_plain = !has_holes(value) && value.len() <= LONGEST;
        let changed = match operation {
            Operation::Case { is_upper, all } => {
                let (head, tail) = value.split_at(if *all { value.len() } else { value.ceil_char_boundary(1) });
                Some(if *is_upper { head.to_uppercase() } else { head.to_lowercase() } + tail)
            }
            Operation::Slice { offset, length } if is_plain => {
                Some(slice(&value.chars().collect::<Vec<_>>(), *offset, *length).iter().collect())
            }
            Operation::Strip { pattern, from_end, longest } => {
                let pattern = self.pattern(pattern, state);
                // What is cut off a path's end leaves it in the same folder, whatever its holes hold.
                let is_followed = !has_holes(&pattern)
                    && (is_plain || (value.len() <= LONGEST && (*from_end || !value.starts_with(is_hole))));
                is_followed.then(|| strip(value, &pattern, *from_end, *longest).to_owned())
            }
            Operation::Replace { pattern, with, all } => {
                let (pattern, with) = (self.pattern(pattern, state), self.text(with, state));
                let tries = if globs::is_pattern(&pattern) { value.len().pow(2) } else { 0 };
                (tries <= MOST_TRIES
                    && value.len() <= LONGEST
                    && with.len() <= LONGEST
                    && !has_holes(&pattern)
                    && self.reader.work_on(tries))
                .then(|| replace(value, &pattern, &with, *all))
            }
            Operation::Other(word) => {
                self.text(word, state);
                None
            }
            _ => None,
        };
        changed.unwrap_or_else(|| self.reader.either(&[value], &state.directory).to_string())
    }
}

/// `${value:offset:length}`, where negative numbers count from the end.
fn slice<T>(items: &[T], offset: i64, length: Option<i64>) -> &[T] {
    let from_end = |number: i64| items.len().saturating_sub(number.unsigned_abs() as usize);
    let start = if offset < 0 { from_end(offset) } else { items.len().min(offset as usize) };
    let end = match length {
        Some(length) if length < 0 => from_end(length),
        Some(length) => items.len().min(start.saturating_add(length as usize)),
        None => items.len(),
    };
    &items[start..end.max(start)]
}

fn boundaries(text: &str) -> Vec<usize> {
    text.char_indices().map(|(at, _)| at).chain([text.len()]).collect()
}

fn strip<'v>(value: &'v str, pattern: &str, from_end: bool, longest: bool) -> &'v str {
    let fits = globs::matcher(pattern, true);
    let mut cuts = boundaries(value);
    if from_end != longest {
        cuts.reverse();
    }
    let kept = cuts.into_iter().map(|cut| value.split_at(cut)).find_map(|(head, tail)| match from_end {
        true => fits(tail).then_some(head),
        false => fits(head).then_some(tail),
    });
    kept.unwrap_or(value)
}

fn replace(value: &str, pattern: &str, with: &str, all: bool) -> String {
    if let Some(anchored) = pattern.strip_prefix(['#', '%']) {
        let (from_end, rest) = (pattern.starts_with('%'), strip(value, anchored, pattern.starts_with('%'), true));
        return match rest.len() < value.len() || anchored.is_empty() {
            true if from_end => format!("{rest}{with}"),
            true => format!("{with}{rest}"),
            false => value.to_owned(),
        };
    }
    if !globs::is_pattern(pattern) {
        return if pattern.is_empty() {
            value.to_owned()
        } else {
            value.replacen(pattern, with, if all { usize::MAX } else { 1 })
        };
    }
    let (fits, cuts) = (globs::matcher(pattern, true), boundaries(value));
    let (mut replaced, mut copied) = (String::new(), 0);
    for start in cuts.iter().copied() {
        let end = cuts
            .iter()
            .rev()
            .copied()
            .take_while(|end| *end > start)
            .find(|end| start >= copied && fits(&value[start..*end]));
        if let Some(end) = end.filter(|_| all || copied == 0) {
            replaced = replaced + &value[copied..start] + with;
            copied = end;
        }
    }
    replaced + &value[copied..]
}
