//! `os.path` and `pathlib`.

use std::path::Path;

use super::Python;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, Value, stem_and_suffix};
use crate::reading::globs;
use crate::reading::holes::{has_holes, is_hole};
use crate::reading::locate::{base_name, folder_name, join};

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

impl Python<'_, '_> {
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
