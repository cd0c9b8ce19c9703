//! `open`, `os`, `shutil`, `glob` and `pathlib`: what they do to files, and the paths that they give.

use std::ops::ControlFlow;
use std::path::Path;

use super::Python;
use super::calls::Arguments;
use super::value::{Handle, HandleKind, Value};
use crate::reading::globs::Globbing;
use crate::reading::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::programs::lists;
use crate::reading::stream::Stream;
use crate::reading::{Answer, Kind, Verb, limits, paths};

const SOURCE: &str = "src path name file filename top root_dir";
const DESTINATION: &str = "dst target";

/// Functions that do what a command does: the command, and how many of the arguments are its paths.
const COMMANDS: &[(&str, &str, usize)] = &[
    ("os.remove os.unlink os.rmdir os.removedirs", "rm", 1),
    ("shutil.rmtree send2trash.send2trash", "rm -r", 1),
    ("os.mkdir os.makedirs", "mkdir", 1),
    ("os.chmod os.chown os.lchown os.utime os.setxattr shutil.chown", "chmod --reference=", 1),
    ("os.truncate os.mkfifo os.mknod", "truncate", 1),
    ("os.rename os.replace os.renames", "mv -T", 2),
    ("shutil.move", "mv", 2),
    ("shutil.copy shutil.copy2", "cp", 2),
    ("shutil.copyfile shutil.copymode shutil.copystat", "cp -T", 2),
    ("shutil.copytree distutils.dir_util.copy_tree", "cp -rT", 2),
    ("os.symlink", "ln -sT", 2),
    ("os.link", "ln -T", 2),
];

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

pub fn is_effectful(function: &str) -> bool {
    COMMANDS.iter().any(|(functions, ..)| lists(functions, function))
}

fn stem_and_suffix(name: &str) -> (&str, &str) {
    name.split_at(
        name.rfind('.')
            .filter(|dot| *dot > 0 && !name[*dot..].contains('/') && !name[..*dot].ends_with('/'))
            .unwrap_or(name.len()),
    )
}

impl Python<'_, '_> {
    /// Reads a library call as the command that does the same to these paths.
    pub(super) fn like(&mut self, command: &str, paths: &[Value]) {
        let (first, second) =
            (self.words(&paths[0]), paths.get(1).map_or(vec![String::new()], |path| self.words(path)));
        for (one, other) in first.iter().flat_map(|one| second.iter().map(move |other| (one, other))) {
            let given = [one, other].into_iter().filter(|path| !path.is_empty()).cloned();
            let words: Vec<String> = command.split(' ').chain(["--"]).map(str::to_owned).chain(given).collect();
            self.reader.as_if(self.step, &words, &self.invocation.state);
        }
    }

    pub(super) fn write(&mut self, path: &Value, content: &Stream, appends: bool) {
        for word in self.words(path) {
            match appends {
                true => self.reader.append(self.step, &word, &self.invocation.state.directory, content),
                false => self.reader.write(self.step, &word, &self.invocation.state.directory, Reach::Target, content),
            }
        }
    }

    pub(super) fn content(&mut self, path: &Value) -> Value {
        if path.known_text() == Some("-") {
            return Value::Content(self.invocation.input.clone());
        }
        let contents = self
            .words(path)
            .iter()
            .map(|word| self.reader.read(self.step, word, &self.invocation.state.directory, Reach::Target))
            .collect();
        Value::Content(Stream::concat(contents))
    }

    pub(super) fn open(&mut self, arguments: &Arguments) -> Value {
        let (path, mode) = (arguments.get(0, SOURCE), arguments.get(1, "mode"));
        let modes = self.words(&mode).concat();
        let letters = modes.split([':', '|']).next().unwrap_or_default();
        match () {
            () if letters.contains(['w', 'x']) => self.write(&path, &Stream::of(""), false),
            () if letters.contains(['a', '+']) || has_holes(letters) => self.write(&path, &Stream::of(""), true),
            () => drop(self.content(&path)),
        }
        Value::handle(HandleKind::File, path)
    }

    pub(super) fn file_method(&mut self, handle: &Handle, name: &str, arguments: &Arguments) -> Option<Value> {
        let (path, first) = (&handle.name, arguments.first());
        match (handle.kind, name) {
            (HandleKind::Archive, "extractall" | "extract") => {
                let folder = arguments.get(usize::from(name == "extract"), "path");
                self.unpack(path, &folder);
            }
            (HandleKind::Archive, "add" | "write") => {
                let members = self.words(&first);
                let read = members
                    .iter()
                    .map(|word| self.reader.read(self.step, word, &self.invocation.state.directory, Reach::TargetTree))
                    .collect();
                self.write(path, &Stream::of(ANYTHING).carrying(Stream::concat(read).carries), true);
            }
            (HandleKind::File, "read" | "readline") => return Some(self.content(path)),
            (HandleKind::File, "readlines") => {
                let content = self.content(path);
                return Some(Value::list(self.lines(&content, true)));
            }
            (HandleKind::File, "write" | "writelines") => {
                let pieces = if name == "write" { vec![first] } else { self.items(&first) };
                let content = Stream::concat(pieces.iter().map(|piece| self.stream(piece)).collect());
                if path.known_text() == Some("-") {
                    self.printed.push(content)
                } else {
                    self.write(path, &content, true)
                }
            }
            _ => return None,
        }
        Some(Value::None)
    }

    pub(super) fn unpack(&mut self, archive: &Value, folder: &Value) {
        let folder = if matches!(folder, Value::None) { vec![".".to_owned()] } else { self.words(folder) };
        for (archive, folder) in
            self.words(archive).iter().flat_map(|archive| folder.iter().map(move |folder| (archive, folder)))
        {
            self.reader.as_if(
                self.step,
                &["tar", "-xf", archive, "-C", folder].map(str::to_owned),
                &self.invocation.state,
            );
        }
    }

    /// The functions of `os`, `shutil` and `glob` that change or list files.
    pub(super) fn file_function(&mut self, function: &str, arguments: &Arguments) -> Option<Value> {
        let (source, destination) = (arguments.get(0, SOURCE), arguments.get(1, DESTINATION));
        if let Some((_, command, count)) = COMMANDS.iter().find(|(functions, ..)| lists(functions, function)) {
            self.like(command, &[source, destination.clone()][..*count]);
            return Some(destination);
        }
        let folder = if matches!(source, Value::None) { Value::text(".") } else { source.clone() };
        Some(match function {
            "io.open" | "codecs.open" | "gzip.open" | "bz2.open" | "lzma.open" | "gzip.GzipFile" | "io.FileIO" => {
                self.open(arguments)
            }
            "zipfile.ZipFile" | "tarfile.open" | "tarfile.TarFile" => {
                self.open(arguments);
                Value::handle(HandleKind::Archive, source)
            }
            "os.open" => {
                let reads = matches!(&destination, Value::Name(flag) if &**flag == "os.O_RDONLY");
                self.open(&Arguments::of([source, Value::text(if reads { "r" } else { "a" })]))
            }
            "shutil.make_archive" => {
                let ending = match self.string(&arguments.get(1, "format")).as_str() {
                    "gztar" => ".tar.gz".to_owned(),
                    format => format!(".{format}"),
                };
                let archive = self.concatenate(&arguments.get(0, "base_name"), &Value::text(ending));
                self.file_method(
                    &Handle { kind: HandleKind::Archive, name: archive.clone() },
                    "add",
                    &Arguments::of([arguments.get(2, "root_dir")]),
                );
                archive
            }
            "shutil.unpack_archive" => {
                self.unpack(&source, &arguments.get(1, "extract_dir"));
                Value::None
            }
            "os.chdir" | "contextlib.chdir" => {
                let word = self.string(&source);
                let full = if word.starts_with(is_hole) { word } else { join(&self.directory(), &word) };
                self.invocation.state.directory = if has_holes(&full) {
                    full
                } else {
                    self.reader.world.resolve(full.as_ref(), true).to_string_lossy().into_owned()
                };
                let entered = self.reader.path(".", &self.invocation.state.directory).map(|path| paths::tidy(&path));
                self.reader.reading.steps[self.step].directories.extend(entered);
                Value::None
            }
            "os.listdir" => {
                let entries = self.glob(&folder, "*", true);
                self.map_items(&entries, |python, entry| Value::text(base_name(&python.string(&entry))))
            }
            "os.scandir" => self.glob(&folder, "*", true),
            "glob.glob" | "glob.iglob" => self.each(&arguments.get(0, "pathname"), |python, pattern| {
                let how = Globbing { recursive: arguments.keyword("recursive").is_some(), ..Globbing::default() };
                let (pattern, root) =
                    (python.string(pattern), arguments.keyword("root_dir").map(|root| python.string(root)));
                let found = python.reader.glob(
                    &pattern,
                    &root.map_or(python.directory(), |root| join(&python.directory(), &root)),
                    how,
                );
                Value::list(found.iter().map(Value::text).chain([Value::hole(UNSURE)]))
            }),
            "os.walk" => self.each(&folder, |python, folder| python.walk(folder)),
            _ => return None,
        })
    }

    /// The paths below a folder that match a pattern. The order of a listing is never sure.
    fn glob(&mut self, folder: &Value, pattern: &str, hidden: bool) -> Value {
        self.each(folder, |python, folder| {
            let (folder, directory) = (python.string(folder), python.directory());
            python.reader.touch(python.step, Verb::List, &folder, &directory, Reach::Target);
            let how = Globbing { hidden, recursive: true, ignore_case: false };
            let mut found = python.reader.glob(
                &format!("{}/{pattern}", glob::Pattern::escape(folder.trim_end_matches('/'))),
                &directory,
                how,
            );
            // Finding nothing now does not make it harmless to point at a protected folder.
            if found.is_empty() {
                found.push(format!("{folder}/{}", python.reader.holes.matching("…")));
            }
            Value::list(
                found
                    .iter()
                    .map(|path| Value::path(path.strip_prefix("./").unwrap_or(path)))
                    .chain([Value::hole(UNSURE)]),
            )
        })
    }

    /// `os.walk`. The way down to each row is remembered, since the code may prune a list of folders on it.
    fn walk(&mut self, top: &Value) -> Value {
        let (word, directory, world) = (self.string(top), self.directory(), self.reader.world);
        self.reader.touch(self.step, Verb::List, &word, &directory, Reach::Target);
        let wrap = |text: String| if matches!(top, Value::Path(_)) { Value::path(text) } else { Value::text(text) };
        let row = |folder: String| (wrap(folder), Value::list([]), Value::list([]));
        let root = self.reader.path(&word, &directory).map(|path| world.resolve(&path, true));
        let mut rows = std::collections::BTreeMap::from([(std::path::PathBuf::new(), row(word.clone()))]);
        let mut count = 0;
        let walked = root.as_ref().map(|root| {
            world.walk(root, |path, kind| {
                let relative = path.strip_prefix(root).unwrap_or(path);
                if let Some((_, Value::List(folders), Value::List(files))) =
                    relative.parent().and_then(|parent| rows.get(parent))
                {
                    let list = if kind == Kind::Directory || (kind == Kind::Link && world.is_directory(path)) {
                        folders
                    } else {
                        files
                    };
                    list.borrow_mut().push(Value::text(base_name(&path.to_string_lossy())));
                }
                rows.extend(
                    (kind == Kind::Directory)
                        .then(|| (relative.to_owned(), row(join(&word, &relative.to_string_lossy())))),
                );
                count += 1;
                if count > limits::EXPANSION { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
            })
        });
        if walked != Some(Answer::No) || count == 0 {
            let (below, name) = (self.reader.holes.matching("**"), self.reader.holes.matching("*"));
            let names = || Value::list([Value::hole(name)]);
            return Value::list([
                Value::list([wrap(format!("{word}/{below}")), names(), names()]),
                Value::hole(UNSURE),
            ]);
        }
        let mut listed = Vec::new();
        for (relative, (folder, folders, files)) in &rows {
            let row = Value::list([folder.clone(), folders.clone(), files.clone()]);
            let ways = relative.ancestors().filter_map(|path| {
                Some((rows.get(path.parent()?)?.1.clone(), base_name(&path.to_string_lossy()).to_owned()))
            });
            self.ways_down.push((row.clone(), ways.collect()));
            listed.push(row);
        }
        Value::list(listed)
    }

    /// Whether a row of `os.walk` is below a folder that the code has taken off its parent's list.
    pub(super) fn is_pruned(&self, item: &Value) -> bool {
        let is_gone = |(folders, name): &(Value, String)| matches!(folders, Value::List(folders) if !folders.borrow().iter().any(|kept| kept.known_text().is_none_or(|kept| kept == name) && !kept.is_unsure_mark()));
        matches!(item, Value::List(_))
            && self.ways_down.iter().any(|(row, ways)| row.is_same(item) && ways.iter().any(is_gone))
    }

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
        if let Some((_, function)) = METHODS.iter().find(|(methods, _)| lists(methods, name)) {
            let mut arguments = arguments.after(path.clone());
            arguments.keywords.retain(|(keyword, _)| lists("mode target", keyword));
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
