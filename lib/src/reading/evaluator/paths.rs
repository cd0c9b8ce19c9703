//! Paths as text. The functions have the names that they have in Python's `os.path`.

use std::path::Path;

use super::{Arguments, Dialect, Evaluator, Value};
use crate::reading::holes::{ANYTHING, has_holes, is_hole};
use crate::reading::locate::{base_name, folder_name, join};
use crate::reading::{Kind, paths};

pub fn stem_and_suffix(name: &str) -> (&str, &str) {
    name.split_at(
        name.rfind('.')
            .filter(|dot| *dot > 0 && !name[*dot..].contains('/') && !name[..*dot].ends_with('/'))
            .unwrap_or(name.len()),
    )
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// The functions of `os.path`, on one alternative of their first argument.
    pub fn path_function(&mut self, name: &str, path: &Value, arguments: &Arguments) -> Value {
        let (word, directory, world) = (self.string(path), self.directory(), self.reader.world);
        let real = self.reader.path(&word, &directory);
        let absolute = if word.starts_with(is_hole) { word.clone() } else { join(&directory, &word) };
        let has_added = self.reader.has_added;
        let is_missing_settings =
            |path: &Path| paths::is_env_file(path) && !has_added && world.kind_at_end(path) == Kind::Missing;
        Value::text(match name {
            "join" => {
                let extend = |joined: Value, part: &Value| {
                    self.combine(&joined, part, |code, left, right| Value::text(code.joined(left, right)))
                };
                return arguments.rest().positional.iter().fold(Value::text(word), extend);
            }
            "expanduser" if word.starts_with('~') => self.reader.with_home(&word),
            "expanduser" | "normcase" | "fspath" => word,
            "expandvars" => self.expand_variables(&word),
            "abspath" | "normpath" if has_holes(&absolute) => absolute,
            "abspath" => paths::tidy(Path::new(&absolute)).to_string_lossy().into_owned(),
            "normpath" => word.trim_end_matches('/').to_owned(),
            "realpath" => real.map_or(absolute, |path| world.resolve(&path, true).to_string_lossy().into_owned()),
            "dirname" if !word.contains('/') && !has_holes(&word) => String::new(),
            "dirname" => folder_name(&word).to_owned(),
            "basename" => base_name(&word).replace(
                |part| self.reader.holes.get(part).is_some_and(|hole| hole.glob.is_none()),
                &ANYTHING.to_string(),
            ),
            "split" => return Value::list([folder_name(&word), base_name(&word)].map(Value::text)),
            "splitext" if !word.ends_with(is_hole) => {
                return Value::list(<[&str; 2]>::from(stem_and_suffix(&word)).map(Value::text));
            }
            "splitext" => return Value::list([Value::text(word), Value::unknown()]),
            "relpath" => {
                let base = join(&directory, &self.words(&arguments.get(1, "start")).concat());
                let relative = paths::tidy(Path::new(&absolute))
                    .strip_prefix(paths::tidy(Path::new(&base)))
                    .map(|rest| rest.to_string_lossy().into_owned());
                relative.unwrap_or_else(|_| ANYTHING.to_string())
            }
            // Scripts look for their settings in several places. What is not there holds no secret.
            "exists" | "isfile" if real.as_deref().is_some_and(is_missing_settings) => return Value::Bool(false),
            "exists" | "lexists" | "isfile" | "isdir" | "islink" => {
                let operator = [("isfile", "-f"), ("isdir", "-d"), ("islink", "-L")]
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map_or("-e", |(_, operator)| operator);
                return Value::maybe(self.reader.file_test(operator, &word, &directory));
            }
            "getsize" => {
                return real
                    .and_then(|path| world.metadata(&world.resolve(&path, true)))
                    .map_or_else(Value::number, |file| Value::Int(file.len() as i64));
            }
            _ => return Value::number(),
        })
    }

    pub fn may_be_path(&self, value: &Value) -> bool {
        match value {
            Value::Path(_) => true,
            Value::Text(text) if text.len() < 1024 && !text.contains('\n') && !value.is_unknown() => {
                text.contains('/') || has_holes(text) || self.reader.kind_of(text, &self.directory()) != Kind::Missing
            }
            _ => false,
        }
    }

    /// What may be paths in the arguments of an unknown function, and whether there was too much to look through.
    pub fn paths_among(&self, arguments: &[Value]) -> (Vec<Value>, bool) {
        let given: Vec<Value> = arguments.iter().filter(|value| !matches!(value, Value::Handle(_))).cloned().collect();
        let (mut leaves, is_cut) = Value::all_leaves(&given);
        leaves.retain(|leaf| self.may_be_path(leaf));
        (leaves, is_cut)
    }

    fn expand_variables(&mut self, text: &str) -> String {
        let mut parts = text.split('$');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| {
            let part = part.strip_prefix('{').unwrap_or(part);
            let (name, rest) = part
                .split_at(part.find(|next: char| !next.is_ascii_alphanumeric() && next != '_').unwrap_or(part.len()));
            text + &self.reader.variable(&self.invocation.state, name).concat() + rest.strip_prefix('}').unwrap_or(rest)
        })
    }
}
