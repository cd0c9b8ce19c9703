//! `open`, `os` and `shutil`: what they do to files.

use super::Python;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, Handle, HandleKind, Value};
use crate::reading::globs::Globbing;
use crate::reading::holes::{ANYTHING, UNSURE, has_holes};
use crate::reading::locate::{Reach, base_name, join};
use crate::reading::stream::Stream;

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

pub fn is_effectful(function: &str) -> bool {
    COMMANDS.iter().any(|(functions, ..)| Words(functions).has(function))
}

impl Python<'_, '_> {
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
            (HandleKind::File, "writerow" | "writerows") => {
                let row = self.derived(&[first]);
                let line = self.concatenate(&row, &Value::text("\n"));
                return self.file_method(handle, "write", &Arguments::of([line]));
            }
            (HandleKind::File, "write" | "writelines") => {
                let pieces = if name == "write" { vec![first] } else { self.items(&first) };
                let content = Stream::concat(pieces.iter().map(|piece| self.stream(piece)).collect());
                self.write_to(path, content);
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
        let (mut source, destination) = (arguments.get(0, SOURCE), arguments.get(1, DESTINATION));
        match arguments.keyword("dir_fd src_dir_fd") {
            Some(Value::Handle(folder)) => source = Value::text(self.joined(&folder.name, &source)),
            Some(Value::None) | None => {}
            Some(folder) => source = self.derived(&[folder.clone(), source]),
        }
        if let Some(copy) = arguments.keyword("copy_function") {
            self.call(copy, &Arguments::of([source.clone(), destination.clone()]));
        }
        if let Some((_, command, count)) = COMMANDS.iter().find(|(functions, ..)| Words(functions).has(function)) {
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
                self.change_directory(&source);
                Value::None
            }
            "os.listdir" => {
                let entries = self.glob(&folder, "*", true);
                self.map_items(&entries, |python, entry| Value::text(base_name(&python.string(&entry))))
            }
            "os.scandir" => self.glob(&folder, "*", true),
            "glob.glob" | "glob.iglob" => self.each(&arguments.get(0, "pathname"), |python, pattern| {
                let has = |option| arguments.keyword(option).is_some();
                let how = Globbing { recursive: has("recursive"), hidden: has("include_hidden"), ignore_case: false };
                let (pattern, root) =
                    (python.string(pattern), arguments.keyword("root_dir").map(|root| python.string(root)));
                let found = python.reader.glob(
                    &pattern,
                    &root.map_or(python.directory(), |root| join(&python.directory(), &root)),
                    how,
                );
                Value::list(found.iter().map(Value::text).chain([Value::hole(UNSURE)]))
            }),
            "os.fwalk" => {
                let rows = self.walk(&folder, false);
                self.map_items(&rows, |python, row| {
                    let parts = python.items(&row);
                    let descriptor = Value::handle(HandleKind::File, parts.first().cloned().unwrap_or_default());
                    Value::list(parts.into_iter().chain([descriptor]))
                })
            }
            "os.walk" => {
                let follows_links = arguments.get(3, "followlinks").truth() != Some(false);
                self.each(&folder, |python, folder| python.walk(folder, follows_links))
            }
            _ => return None,
        })
    }
}
