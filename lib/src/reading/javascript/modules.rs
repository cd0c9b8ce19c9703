//! `require`, `import` and `export`.

use std::path::{Path, PathBuf};

use super::JavaScript;
use super::globals::is_known_library;
use super::names::declared_by;
use crate::base::words::Words;
use crate::reading::evaluator::{Scope, Value};
use crate::reading::locate::join;
use crate::reading::syntax::Node;
use crate::reading::{Kind, paths};

/// What a runtime tries after the name of a script or module.
pub const ENDINGS: [&str; 8] = ["", ".js", ".ts", ".mjs", ".cjs", ".json", "/index.js", "/index.ts"];

/// Modules that are read as another, whose functions they have.
const ALIASES: &[(&str, &str)] = &[
    ("fs/promises fs-extra fs-extra/esm graceful-fs jsr:@std/fs @std/fs", "fs"),
    ("path/posix pathe jsr:@std/path @std/path", "path"),
    ("https", "http"),
    ("node-fetch cross-fetch", "fetch"),
    ("fast-glob globby tinyglobby", "glob"),
    ("bun zx execa", "Bun"),
    ("bun:sqlite better-sqlite3", "sqlite"),
    ("stream/promises", "stream"),
    ("readline/promises", "readline"),
    ("assert/strict", "assert"),
    ("form-data", "FormData"),
];

impl JavaScript<'_, '_> {
    /// Gives the current scope what a module starts with, and returns its `module`.
    pub(super) fn begin_module(&mut self, file: Option<&Path>) -> Value {
        let (scope, exports) = (self.scope(), Value::dict(Vec::new()));
        let module = Value::dict(vec![(Value::text("exports"), exports.clone())]);
        let file = file.map(paths::tidy);
        let folder = file.as_deref().and_then(Path::parent).map(|folder| folder.to_string_lossy().into_owned());
        scope.set("__dirname", Value::text(folder.unwrap_or_else(|| self.directory())));
        scope.set("__filename", file.as_ref().map_or_else(Value::unknown, |file| Value::text(file.to_string_lossy())));
        scope.set("exports", exports);
        scope.set("module", module.clone());
        self.modules.extend(file.map(|file| (file, module.clone())));
        module
    }

    /// A library by its name, or one of the project's own modules, which is read as loading would run it.
    pub(super) fn require(&mut self, specifier: &Value) -> Value {
        let spelled = self.string(specifier);
        let name =
            ["node:", "file://", "npm:"].iter().find_map(|start| spelled.strip_prefix(start)).unwrap_or(&spelled);
        if name.starts_with(['.', '/']) {
            return self.find_module(name).and_then(|path| self.load(path)).unwrap_or_else(|| self.note_gap());
        }
        if name == "dotenv/config" {
            self.load_settings(".env");
        }
        let name = ALIASES.iter().find(|(names, _)| Words(names).has(name)).map_or(name, |(_, known)| known);
        self.dialect.has_gaps |= !is_known_library(name);
        Value::Name(name.into())
    }

    fn find_module(&mut self, name: &str) -> Option<PathBuf> {
        let folder = self.variable("__dirname")?;
        let stem = join(&self.string(&folder), name);
        // TypeScript names a module by what it would be compiled to.
        let source = stem.strip_suffix("js").map(|start| format!("{start}ts"));
        let spellings = ENDINGS.iter().map(|ending| format!("{stem}{ending}")).chain(source);
        let mut paths = spellings.filter_map(|file| self.reader.real_path(&file, "/"));
        paths.find(|path| self.reader.world.kind(path) == Kind::File)
    }

    fn load(&mut self, path: PathBuf) -> Option<Value> {
        if path.extension().is_some_and(|ending| ending == "json") {
            let content = self.content(&Value::text(path.to_string_lossy()));
            return Some(self.parse_json(&content));
        }
        if !self.modules.contains_key(&path) {
            let text = self.reader.source_at(&path)?;
            let outer = std::mem::replace(&mut self.scopes, vec![Scope::default()]);
            self.begin_module(Some(&path));
            self.source(&text);
            self.scopes = outer;
        }
        let module = self.modules.get(&path)?.clone();
        Some(self.property(&module, "exports"))
    }

    /// Sets the variables of a `.env` file that are not set yet.
    pub(super) fn load_settings(&mut self, file: &str) {
        let Some(path) = self.reader.path(file, &self.directory()) else { return };
        let Some(text) = self.reader.source_at(&path) else { return };
        for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
            let name = name.trim().trim_start_matches("export ");
            if self.reader.known_variable(&self.invocation.state, name).is_none() && self.reader.work() {
                let value = self.reader.with_home(value.trim().trim_matches(['"', '\'']));
                self.reader.assign(&mut self.invocation.state, name, vec![value]);
            }
        }
    }

    pub(super) fn import(&mut self, node: &Node) {
        if node.text().starts_with("import type ") {
            return;
        }
        let clause = node.child("import_require_clause");
        let source = self.field(clause.map_or(node, |clause| clause), "source");
        let module = self.require(&source);
        for part in clause.or(node.child("import_clause")).iter().flat_map(|clause| &clause.children) {
            match part.kind.as_str() {
                "identifier" => self.scope().set(part.text(), self.exported(&module, "default")),
                "namespace_import" => self.declare(part, module.clone()),
                "named_imports" => {
                    for (name, alias) in specifiers(part) {
                        self.scope().set(alias, self.exported(&module, name));
                    }
                }
                _ => {}
            }
        }
    }

    fn exported(&mut self, module: &Value, name: &str) -> Value {
        if name == "default" {
            return self.own_property(module, name).unwrap_or_else(|| module.clone());
        }
        match self.property(module, name) {
            // It may be a type, or come from a module that is still being loaded.
            Value::None => Value::unknown(),
            value => value,
        }
    }

    pub(super) fn export(&mut self, node: &Node) {
        let source = node.field("source").map(|source| self.evaluate(source)).map(|source| self.require(&source));
        let mut exported: Vec<(&str, Value)> = Vec::new();
        if let Some(declaration) = node.field("declaration") {
            self.statement(declaration);
            let mut names = Vec::new();
            declared_by(declaration, &mut names);
            let is_default = node.text().starts_with("export default");
            for name in names {
                exported.extend(self.variable(name).map(|value| (if is_default { "default" } else { name }, value)));
            }
        } else if let Some(value) = node.field("value") {
            let value = self.evaluate(value);
            // Bun and Deno serve a script's default export.
            let handler = self.option(&value, "fetch");
            self.call_back(&[handler], &[]);
            exported.push(("default", value));
        }
        for (name, alias) in node.child("export_clause").into_iter().flat_map(|clause| specifiers(clause)) {
            let value = source.as_ref().map(|module| self.exported(module, name)).or_else(|| self.variable(name));
            exported.extend(value.map(|value| (alias, value)));
        }
        let exports = self.scopes[0].get("exports").unwrap_or_default();
        match (source, node.child("namespace_export").and_then(|all| all.children.first())) {
            (Some(module), Some(name)) => exported.push((name.text(), module)),
            (Some(module), None) if node.child("export_clause").is_none() => {
                self.object_function("Object.assign", &[exports.clone(), module]);
            }
            _ => {}
        }
        for (name, value) in exported {
            self.set_property(&exports, Value::text(name), value);
        }
    }
}

/// Each name in `{ a, b as c }`, with the name that it gets.
fn specifiers(list: &Node) -> impl Iterator<Item = (&str, &str)> {
    list.children.iter().filter_map(|specifier| {
        let name = specifier.field("name")?;
        Some((name.text(), specifier.field("alias").unwrap_or(name).text()))
    })
}
