//! `os.path` and `pathlib`.

use std::path::Path;

use super::Python;
use super::calls::Arguments;
use super::value::Value;
use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, has_holes, is_hole};
use crate::reading::locate::{base_name, folder_name, join};
use crate::reading::{globs, paths};

/// Methods of paths, and the functions that do the same.
const METHODS: &[(&str, &str)] = &[
    ("unlink rmdir", "os.remove"),
    ("mkdir", "os.mkdir"),
    ("chmod lchmod", "os.chmod"),
    ("rename replace", "os.rename"),
    ("move move_into", "shutil.move"),
    ("copy_into", "shutil.copy"),
    ("open", "io.open"),
    ("exists", "os.path.exists"),
    ("is_file", "os.path.isfile"),
    ("is_dir", "os.path.isdir"),
    ("is_symlink", "os.path.islink"),
    ("walk", "os.walk"),
];

fn stem_and_suffix(name: &str) -> (&str, &str) {
    name.split_at(
        name.rfind('.')
            .filter(|dot| *dot > 0 && !name[*dot..].contains('/') && !name[..*dot].ends_with('/'))
            .unwrap_or(name.len()),
    )
}

impl Python<'_, '_> {
    /// The functions of `os.path`, on one alternative of their first argument.
    pub(super) fn path_function(&mut self, name: &str, path: &Value, arguments: &Arguments) -> Value {
        let (word, directory, world) = (self.string(path), self.directory(), self.reader.world);
        let real = self.reader.path(&word, &directory);
        let absolute = if word.starts_with(is_hole) { word.clone() } else { join(&directory, &word) };
        Value::text(match name {
            "join" => {
                let extend = |joined: Value, part: &Value| {
                    self.combine(&joined, part, |python, left, right| Value::text(python.joined(left, right)))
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

    pub(super) fn path_attribute(&mut self, object: &Value, name: &str) -> Option<Value> {
        match (object, name) {
            (Value::Handle(handle), "name") => return Some(handle.name.clone()),
            (Value::Handle(_) | Value::Content(_), "buffer" | "text" | "content" | "stdout") => {
                return Some(object.clone());
            }
            _ if matches!(object, Value::Path(_)) || object.is_unknown() => {}
            _ => return None,
        }
        let word = self.string(object);
        let base = self.path_function("basename", object, &Arguments::default());
        let own = self.string(&base);
        Some(match name {
            "path" => Value::text(word),
            "name" => base,
            "suffix" if own.ends_with(is_hole) => Value::unknown(),
            "stem" => Value::text(stem_and_suffix(&own).0),
            "suffix" => Value::text(stem_and_suffix(&own).1),
            "parent" => Value::path(folder_name(&word)),
            "parents" if !has_holes(&word) => {
                Value::list(Path::new(&word).ancestors().skip(1).map(|folder| Value::path(folder.to_string_lossy())))
            }
            "parts" if !has_holes(&word) => {
                Value::list(Path::new(&word).iter().map(|part| Value::text(part.to_string_lossy())))
            }
            _ => return None,
        })
    }

    pub(super) fn path_method(&mut self, path: &Value, name: &str, arguments: &Arguments) -> Option<Value> {
        if let Some((_, function)) = METHODS.iter().find(|(methods, _)| Words(methods).has(name)) {
            let mut arguments = arguments.after(path.clone());
            arguments.keywords.retain(|(keyword, _)| Words("mode target").has(keyword));
            return Some(self.library(function, &arguments));
        }
        let first = arguments.first();
        let through = |python: &mut Self, function: &str| {
            let text = python.path_function(function, path, &arguments.after(path.clone()));
            python.each(&text, |python, text| Value::path(python.string(text)))
        };
        Some(match name {
            "expanduser" => through(self, "expanduser"),
            "resolve" | "readlink" => through(self, "realpath"),
            "absolute" => through(self, "abspath"),
            "joinpath" => through(self, "join"),
            "relative_to" => through(self, "relpath"),
            "as_posix" | "__str__" => Value::text(self.string(path)),
            "with_name" | "with_suffix" | "with_stem" => {
                let (word, new) = (self.string(path), self.string(&first));
                let (stem, suffix) = stem_and_suffix(base_name(&word));
                let parts = if name == "with_suffix" {
                    [stem, new.as_str()]
                } else {
                    [new.as_str(), if name == "with_stem" { suffix } else { "" }]
                };
                Value::path(join(folder_name(&word), &parts.concat()))
            }
            "is_relative_to" => {
                let both = path.known_text().zip(first.known_text());
                Value::maybe(both.map(|(path, folder)| Path::new(path).starts_with(folder)))
            }
            "match" => {
                let both = path.known_text().zip(first.known_text().filter(|glob| !glob.contains('/')));
                Value::maybe(both.map(|(path, glob)| globs::matches(glob, base_name(path))))
            }
            "read_text" | "read_bytes" => self.content(path),
            "write_text" | "write_bytes" => {
                let content = self.stream(&first);
                self.write(path, &content, false);
                Value::None
            }
            "touch" | "symlink_to" | "hardlink_to" => {
                let command = [("symlink_to", "ln -sT"), ("hardlink_to", "ln -T")]
                    .into_iter()
                    .find(|(method, _)| *method == name);
                match command {
                    Some((_, command)) => self.like(command, &[first, path.clone()]),
                    None => self.like("touch", std::slice::from_ref(path)),
                }
                Value::None
            }
            "iterdir" => self.glob(path, "*", true),
            "glob" | "rglob" => self.each(&first, |python, pattern| {
                let pattern = python.string(pattern);
                python.glob(path, &if name == "rglob" { format!("**/{pattern}") } else { pattern }, true)
            }),
            "stat" | "lstat" => Value::object([
                ("st_size", self.path_function("getsize", path, arguments)),
                ("st_mtime", Value::number()),
            ]),
            _ => return None,
        })
    }
}
