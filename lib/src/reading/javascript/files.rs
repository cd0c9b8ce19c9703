//! What `fs`, `path`, Bun, Deno and common helpers do with files.

use super::JavaScript;
use super::arrays::nth;
use super::functions::is_function;
use super::operators::truth;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, HandleKind, Value, stem_and_suffix};
use crate::reading::globs::{self, Globbing};
use crate::reading::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::stream::Stream;
use crate::reading::{Kind, Verb, paths};

/// Functions that do what a command does: the command, and how many of the arguments are its paths.
const COMMANDS: &[(&str, &str, usize)] = &[
    ("fs.unlink fs.rm fs.rmdir Deno.remove", "rm", 1),
    ("fs.remove", "rm -r", 1),
    ("fs.mkdir fs.mkdirp fs.mkdirs fs.ensureDir Deno.mkdir mkdirp mkdirp.mkdirp", "mkdir", 1),
    ("fs.chmod fs.chown fs.lchown fs.utimes fs.lutimes Deno.chmod Deno.chown Deno.utime", "chmod --reference=", 1),
    ("fs.truncate fs.ftruncate Deno.truncate", "truncate", 1),
    ("fs.ensureFile fs.createFile", "touch", 1),
    ("fs.rename fs.move Deno.rename", "mv -T", 2),
    ("fs.copyFile Deno.copyFile", "cp -T", 2),
    ("fs.cp fs.copy", "cp -rT", 2),
    ("fs.symlink fs.ensureSymlink Deno.symlink", "ln -sT", 2),
    ("fs.link fs.ensureLink Deno.link", "ln -T", 2),
];

/// Functions that delete whatever some paths or globs name.
const SWEEPERS: Words<'_> = Words("rimraf rimraf.rimraf del del.delete del.deleteAsync");

/// What such a function costs, in items to copy: as much as 16 statements.
const FILE_FUNCTION: usize = 16 * 64;

pub fn is_effectful(function: &str) -> bool {
    let plain = function.strip_suffix("Sync").unwrap_or(function);
    SWEEPERS.has(plain) || COMMANDS.iter().any(|(functions, ..)| Words(functions).has(plain))
}

/// A path without `.`, `..` and doubled slashes, as far as its text tells.
fn normalized(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(last) if part == ".." && *last != ".." && !has_holes(last) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    match (path.starts_with('/'), parts.is_empty()) {
        (false, true) => ".".to_owned(),
        (is_absolute, _) => format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/")),
    }
}

impl JavaScript<'_, '_> {
    fn is_set(&mut self, options: &Value, name: &str) -> bool {
        truth(&self.option(options, name)) != Some(false)
    }

    /// A function that works on files, by its name without `Sync`.
    pub(super) fn file_function(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let given = &arguments[..arguments.len() - usize::from(arguments.last().is_some_and(is_function))];
        let result = self.change_files(name, given).or_else(|| self.look_at_files(name, given))?;
        self.reader.work_on(FILE_FUNCTION);
        Some(self.answer(arguments, result))
    }

    fn change_files(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (path, second) = (nth(arguments, 0), nth(arguments, 1));
        if let Some((_, command, count)) = COMMANDS.iter().find(|(functions, ..)| Words(functions).has(name)) {
            // `rm` refuses a folder without `recursive`, but code that aims it at one means to delete that.
            let is_folder = |path: &str| self.reader.kind_of(path, &self.directory()) == Kind::Directory;
            let is_aimed = name == "fs.rm" && !self.is_uncertain && path.known_text().is_some_and(is_folder);
            let is_recursive =
                is_aimed || (*command == "rm" && name != "fs.unlink" && self.is_set(&second, "recursive"));
            self.like(if is_recursive { "rm -r" } else { command }, &[path, second][..*count]);
            return Some(Value::None);
        }
        match name {
            _ if SWEEPERS.has(name) => {
                let found = self.find_by_globs(&path, &second);
                for path in self.items(&found).iter().filter(|path| !path.is_unsure_mark()) {
                    self.like("rm -r", std::slice::from_ref(path));
                }
            }
            "fs.emptyDir" | "fs.emptydir" => {
                let name = self.reader.holes.matching("*");
                let inside =
                    self.each(&path, |script, folder| Value::text(format!("{}/{name}", script.string(folder))));
                self.like("rm -r", &[inside]);
            }
            "fs.writeFile" | "fs.outputFile" | "fs.appendFile" | "fs.write" | "Deno.writeFile"
            | "Deno.writeTextFile" | "Bun.write" => {
                let (content, options) = (self.bytes(&second), nth(arguments, 2));
                let flag = self.option(&options, "flag");
                let appends = name == "fs.appendFile"
                    || flag.known_text().is_some_and(|flag| flag.starts_with('a'))
                    || truth(&self.option(&options, "append")) == Some(true);
                match path {
                    Value::Int(1) => self.printed.push(content),
                    Value::Handle(file) if name != "Bun.write" => self.write_to(&file.name, content),
                    _ => self.write(&path, &content, appends),
                }
            }
            "fs.writeJson" | "fs.writeJSON" | "fs.outputJson" | "fs.outputJSON" => {
                let text = self.object_function("JSON.stringify", &[second])?;
                return self.change_files("fs.writeFile", &[path, text]);
            }
            "fs.createWriteStream" | "Deno.create" => {
                let flags = self.option(&second, "flags");
                return Some(self.open(path, flags.known_text().unwrap_or("w")));
            }
            "fs.open" if matches!(second, Value::None) => return Some(self.open(path, "r")),
            "fs.open" if matches!(&second, Value::Name(flag) if flag.ends_with("O_RDONLY")) => {
                return Some(self.open(path, "r"));
            }
            "fs.readFile" if let Some(flags) = self.option(&second, "flag").known_text() => {
                self.open(path.clone(), flags);
                return Some(self.content(&path));
            }
            "fs.open" => return Some(self.open(path, second.known_text().unwrap_or("a"))),
            "Deno.open" => {
                let writes = ["write", "append", "create"].iter().any(|option| self.is_set(&second, option));
                let flags = if self.is_set(&second, "truncate") {
                    "w"
                } else if writes {
                    "a"
                } else {
                    "r"
                };
                return Some(self.open(path, flags));
            }
            "fs.mkdtemp" | "Deno.makeTempDir" | "Deno.makeTempFile" => {
                let start = if name == "fs.mkdtemp" { self.string(&path) } else { "/tmp/".to_owned() };
                let made = format!("{start}{}", self.reader.holes.matching("??????"));
                self.reader.touch(self.step, Verb::Create, &made, &self.invocation.state.directory, Reach::Entry);
                return Some(Value::text(made));
            }
            "stream.pipeline" => {
                let (last, sources) = arguments.split_last()?;
                let flow = if let [only] = sources { only.clone() } else { self.derived(sources) };
                self.method(last, "write", &[flow]);
            }
            _ => return None,
        }
        Some(Value::None)
    }

    fn look_at_files(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (path, options) = (nth(arguments, 0), nth(arguments, 1));
        Some(match name {
            "fs.readFile" | "fs.createReadStream" | "fs.read" | "Deno.readFile" | "Deno.readTextFile" => {
                let is_input = matches!(path, Value::Int(0)) || path.known_text() == Some("/dev/stdin");
                if is_input { Value::Content(self.invocation.input.clone()) } else { self.content(&path) }
            }
            "fs.readJson" | "fs.readJSON" => {
                let content = self.content(&path);
                self.parse_json(&content)
            }
            "Bun.file" => Value::handle(HandleKind::File, path),
            "fs.exists" | "fs.pathExists" => self.ask_path("exists", &path),
            "fs.stat" | "fs.lstat" | "Deno.stat" | "Deno.lstat" => {
                self.each(&path, |script, path| Value::path(script.string(path)))
            }
            "fs.realpath" | "fs.readlink" | "Deno.realPath" | "Deno.readLink" => self.ask_path("realpath", &path),
            "fs.access" | "fs.statfs" => Value::unknown(),
            "fs.readdir" | "fs.opendir" | "Deno.readDir" => {
                let pattern = if self.is_set(&options, "recursive") { "**/*" } else { "*" };
                let gives_names = name == "fs.readdir" && !self.is_set(&options, "withFileTypes");
                self.each(&path, |script, folder| {
                    let entries = script.glob(folder, pattern, true);
                    if gives_names { script.names_within(folder, &entries) } else { entries }
                })
            }
            "fs.glob" | "glob" | "glob.glob" | "glob.globby" | "glob.async" => self.find_by_globs(&path, &options),
            "Bun.Glob" => {
                let scan = Value::Partial(vec![Value::Name("glob".into()), path].into());
                Value::object([("scan", scan.clone()), ("scanSync", scan)])
            }
            _ => return None,
        })
    }

    fn ask_path(&mut self, function: &str, path: &Value) -> Value {
        self.each(path, |script, path| script.path_function(function, path, &Arguments::default()))
    }

    /// Entries as `readdir` gives them: from their folder.
    fn names_within(&mut self, folder: &Value, entries: &Value) -> Value {
        let start = format!("{}/", self.string(folder).trim_end_matches('/'));
        self.map_items(entries, |script, entry| {
            let path = script.string(&entry);
            let inner = path.strip_prefix(&start).or_else(|| path.strip_prefix(start.trim_start_matches("./")));
            Value::text(inner.unwrap_or_else(|| base_name(&path)))
        })
    }

    /// The paths that one or several globs match. What they leave out with `!` is kept.
    fn find_by_globs(&mut self, patterns: &Value, options: &Value) -> Value {
        let root = if options.known_text().is_some() { options.clone() } else { self.option(options, "cwd") };
        let root = self.words(&root).first().map_or(self.directory(), |root| join(&self.directory(), root));
        let how = Globbing { recursive: true, hidden: self.is_set(options, "dot"), ignore_case: false };
        let is_absolute = truth(&self.option(options, "absolute")) == Some(true);
        let mut found = vec![Value::hole(UNSURE)];
        for alternative in patterns.alternatives() {
            let listed = if let Value::List(_) = alternative { self.items(&alternative) } else { vec![alternative] };
            for pattern in listed.iter().filter(|pattern| !pattern.is_unsure_mark()) {
                let pattern = self.string(pattern);
                // The choices in braces are not spelled out.
                let pattern = match pattern.split_once('{').zip(pattern.rsplit_once('}')) {
                    Some(((before, _), (_, after))) => format!("{}*{after}", before.trim_end_matches('*')),
                    None => pattern,
                };
                let paths =
                    if globs::is_pattern(&pattern) { self.reader.glob(&pattern, &root, how) } else { vec![pattern] };
                for path in paths.into_iter().filter(|path| !path.starts_with('!')) {
                    found.push(Value::text(if is_absolute { join(&root, &path) } else { path }));
                }
            }
        }
        Value::list(found)
    }

    fn open(&mut self, path: Value, flags: &str) -> Value {
        if flags.contains(['w', 'a', '+']) {
            self.write(&path, &Stream::of(""), !flags.contains('w'));
        } else {
            self.content(&path);
        }
        Value::handle(HandleKind::File, path)
    }

    /// A value as something to write or send. A file stands for what it holds.
    pub(super) fn bytes(&mut self, value: &Value) -> Stream {
        match value {
            Value::Handle(file) if file.kind == HandleKind::File => {
                let content = self.content(&file.name);
                self.stream(&content)
            }
            _ => self.stream(value),
        }
    }

    /// The methods of an open file, a stream into one, and Bun's files.
    pub(super) fn file_method(&mut self, file: &Value, path: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        match name.strip_suffix("Sync").unwrap_or(name) {
            "write" | "writeFile" | "appendFile" | "end" => {
                if let Some(data) = arguments.first().filter(|data| !is_function(data)) {
                    let content = self.bytes(data);
                    self.write_to(path, content);
                }
                self.answer(arguments, Value::None);
            }
            "writer" | "truncate" | "createWriteStream" => self.write(path, &Stream::of(ANYTHING), true),
            "delete" | "unlink" => self.like("rm", std::slice::from_ref(path)),
            "text" | "bytes" | "arrayBuffer" | "stream" | "read" | "readFile" | "readLines" | "createReadStream" => {
                return Some(self.content(path));
            }
            "json" => return self.look_at_files("fs.readJson", std::slice::from_ref(path)),
            "exists" => return Some(self.ask_path("exists", path)),
            "stat" => return Some(Value::path(self.string(path))),
            _ => return None,
        }
        Some(file.clone())
    }

    /// The methods of what is being read: a file, a program's output or a response.
    pub(super) fn stream_method(&mut self, content: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        Some(match (name, first.known_text()) {
            ("pipe" | "pipeTo", _) if matches!(first, Value::Handle(_)) => {
                self.method(&first, "write", std::slice::from_ref(content));
                first
            }
            // Through a filter, such as one that compresses.
            ("pipe", _) => Value::Content(Stream::of(ANYTHING).carrying(self.cargo(std::slice::from_ref(content)))),
            ("on" | "once", Some(event)) => {
                self.dialect.has_run_ahead = true;
                let given = match event {
                    "data" => vec![content.clone()],
                    "line" => self.lines(content, false),
                    _ => vec![Value::unknown()],
                };
                self.repeatedly(|script| script.method(&Value::list(given), "forEach", &[second]));
                content.clone()
            }
            ("text" | "arrayBuffer" | "bytes" | "blob" | "quiet" | "nothrow" | "setEncoding", _) => content.clone(),
            ("json", _) => self.parse_json(content),
            ("lines", _) => Value::list(self.lines(content, false)),
            _ => return None,
        })
    }

    pub(super) fn entry_property(&mut self, entry: &Value, name: &str) -> Value {
        match name {
            "name" => self.ask_path("basename", entry),
            "path" | "parentPath" => Value::text(folder_name(&self.string(entry))),
            "pathname" | "href" => Value::text(self.string(entry)),
            "size" => self.ask_path("getsize", entry),
            // In Deno these are no methods.
            _ => self.entry_method(entry, name).unwrap_or_else(Value::number),
        }
    }

    pub(super) fn entry_method(&mut self, entry: &Value, name: &str) -> Option<Value> {
        let function = match name {
            "isFile" => "isfile",
            "isDirectory" => "isdir",
            "isSymbolicLink" | "isSymlink" => "islink",
            _ => return None,
        };
        Some(self.ask_path(function, entry))
    }

    /// The functions of `path`, and those that turn addresses into paths.
    pub(super) fn path_library(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (path, second) = (nth(arguments, 0), nth(arguments, 1));
        Some(match name {
            "path.join" | "path.resolve" | "path.normalize" => self.join_paths(arguments, name == "path.resolve"),
            "path.dirname" => self.each(&path, |script, path| Value::text(folder_name(&script.string(path)))),
            "path.basename" | "path.extname" | "path.parse" => self.each(&path, |script, path| {
                let base = script.ask_path("basename", path);
                let own = script.string(&base);
                let (stem, suffix) = stem_and_suffix(&own);
                let suffix = if own.ends_with(is_hole) { Value::unknown() } else { Value::text(suffix) };
                match (name, second.known_text()) {
                    ("path.extname", _) => suffix,
                    ("path.basename", Some(ending)) => Value::text(own.strip_suffix(ending).unwrap_or(&own)),
                    ("path.basename", None) => base,
                    _ => {
                        let folder = script.ask_path("dirname", path);
                        Value::object([("dir", folder), ("base", base), ("name", Value::text(stem)), ("ext", suffix)])
                    }
                }
            }),
            "path.relative" => self.combine(&path, &second, |script, from, to| {
                script.path_function("relpath", to, &Arguments::of([to.clone(), from.clone()]))
            }),
            "path.format" => {
                let [folder, base, stem, suffix] = ["dir", "base", "name", "ext"].map(|part| self.option(&path, part));
                let name = match (base, suffix) {
                    (Value::None, Value::None) => stem,
                    (Value::None, suffix) => self.combine(&stem, &suffix, Self::join_texts),
                    (base, _) => base,
                };
                if let Value::None = folder { name } else { self.join_paths(&[folder, name], false) }
            }
            "path.isAbsolute" => Value::maybe(path.known_text().map(|path| path.starts_with('/'))),
            "url.fileURLToPath" | "path.fromFileUrl" | "Bun.fileURLToPath" => {
                self.each(&path, |script, address| Value::text(script.string(address).trim_start_matches("file://")))
            }
            "url.pathToFileURL" => {
                let full = self.join_paths(&[path], true);
                let address = self.concatenate(&Value::text("file://"), &full);
                Value::object([("href", address), ("pathname", full)])
            }
            "URL" => {
                let (address, base) = (self.text(&path), self.text(&second));
                let file = match base.strip_prefix("file://") {
                    Some(base) if base.ends_with('/') => join(base, &address),
                    Some(base) => join(folder_name(base), &address),
                    None => address.strip_prefix("file://")?.to_owned(),
                };
                Value::path(paths::tidy(file.as_ref()).to_string_lossy())
            }
            _ => return None,
        })
    }

    /// `path.join`, or `path.resolve`, which starts afresh at each absolute part.
    fn join_paths(&mut self, parts: &[Value], resolves: bool) -> Value {
        let mut path = Value::text(if resolves { self.directory() } else { String::new() });
        for part in parts.iter().filter(|part| !part.is_unsure_mark()) {
            path = self.combine(&path, part, |script, left, right| {
                let (left, right) = (script.string(left), script.string(right));
                let starts_afresh = left.is_empty() || (resolves && right.starts_with('/'));
                let joined = if starts_afresh { right } else { format!("{left}/{right}") };
                Value::text(script.reader.afford(normalized(&joined)))
            });
        }
        path
    }
}
