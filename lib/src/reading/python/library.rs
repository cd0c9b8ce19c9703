//! Library functions by their dotted names: the standard library's, and what can be guessed of the rest.

use std::rc::Rc;

use base64::Engine;

use super::{Python, builtins};
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, HandleKind, Scope, Value};
use crate::reading::holes::{ANYTHING, UNSURE};
use crate::reading::locate::{Reach, join};
use crate::reading::stream::Stream;
use crate::reading::{Doubt, Verb, globs};

/// Standard modules whose functions, apart from those named here, neither change nor send anything.
const HARMLESS: Words<'_> = Words(
    "abc argparse array ast asyncio atexit base64 binascii bisect builtins calendar cmath codecs collections colorsys \
     concurrent configparser contextlib copy csv dataclasses datetime decimal difflib dis enum errno filecmp fileinput \
     fnmatch fractions functools gc getpass glob gzip bz2 lzma hashlib heapq hmac html importlib inspect io ipaddress \
     itertools json keyword locale logging math mimetypes multiprocessing numbers operator os pathlib pickle platform \
     pprint pwd grp queue random re runpy secrets shlex shutil signal socket sqlite3 stat statistics string struct \
     subprocess sys sysconfig tarfile tempfile textwrap threading time timeit tokenize tomllib traceback types typing \
     unicodedata urllib http smtplib email uuid warnings weakref xml zipfile zlib zoneinfo __future__",
);

/// What writes its arguments to standard error or a log, or prints them in a way of its own.
const SHOWING: Words<'_> = Words("logging pprint warnings sys sys.stderr rich");

pub fn is_standard(name: &str) -> bool {
    HARMLESS.has(name.split('.').next().unwrap_or_default())
}

impl Python<'_, '_> {
    pub(super) fn library_attribute(&mut self, name: &str) -> Value {
        match name {
            "sys.argv" => Value::list(self.invocation.arguments.iter().map(Value::text)),
            "sys.stdin" | "sys.stdout" => Value::handle(HandleKind::File, Value::text("-")),
            "sys.executable" => Value::text("python"),
            "os.sep" | "os.path.sep" => Value::text("/"),
            "os.curdir" => Value::text("."),
            "os.pardir" => Value::text(".."),
            _ => Value::Name(name.into()),
        }
    }

    pub(super) fn library(&mut self, name: &str, arguments: &Arguments) -> Value {
        let name = name.strip_prefix("builtins.").unwrap_or(name);
        if builtins::is_builtin(name) {
            return self.builtin(name, arguments);
        }
        if let Some(value) = self
            .file_function(name, arguments)
            .or_else(|| self.outside(name, arguments))
            .or_else(|| self.standard(name, arguments))
            .or_else(|| self.command_library(name, arguments))
        {
            return value;
        }
        let (module, function) = name.rsplit_once('.').unwrap_or(("", name));
        if SHOWING.has(module) {
            self.show(&arguments.all());
        }
        match module {
            "os.path" | "posixpath" => {
                self.each(&arguments.first(), |python, path| python.path_function(function, path, arguments))
            }
            "pathlib.Path" | "str" => self.method(&arguments.first(), function, &arguments.rest()),
            "re" => self.regex(function, arguments),
            _ if is_standard(name) => {
                let all = arguments.all();
                let sources: Vec<Value> =
                    all.iter().filter(|value| !matches!(value, Value::Name(_))).cloned().collect();
                all.iter().for_each(|argument| self.call_back(argument, &sources));
                if Words("time datetime random uuid").has(name.split('.').next().unwrap_or_default()) {
                    Value::number()
                } else {
                    self.derived(&all)
                }
            }
            _ => {
                self.library_called(name, arguments);
                self.foreign(function, arguments)
            }
        }
    }

    fn standard(&mut self, name: &str, arguments: &Arguments) -> Option<Value> {
        let (first, second) = (arguments.get(0, ""), arguments.get(1, ""));
        Some(match name {
            "pathlib.Path" | "pathlib.PurePath" | "pathlib.PosixPath" | "pathlib.WindowsPath" => {
                let parts =
                    if arguments.positional.is_empty() { Arguments::of([Value::text(".")]) } else { arguments.clone() };
                let joined = self.library("os.path.join", &parts);
                self.each(&joined, |python, text| Value::path(python.string(text)))
            }
            "pathlib.Path.home" => Value::path(self.reader.with_home("~")),
            "pathlib.Path.cwd" => Value::path(self.directory()),
            _ if name == self.reader.situation.host.library.home_function => {
                let variable = Value::text(self.reader.situation.host.controls.home_variable);
                let home = self.environment_variable(&variable, None);
                Value::path(self.string(&home))
            }
            "os.getcwd" => Value::text(self.directory()),
            "os.fspath" | "os.fsdecode" | "os.fsencode" | "textwrap.dedent" | "copy.copy" | "copy.deepcopy"
            | "contextlib.closing" | "io.StringIO" | "io.BytesIO" | "tqdm.tqdm" => first,
            "os.getenv" | "os.environ.get" | "os.environ.pop" => {
                self.environment_variable(&first, Some(arguments.get(1, "default")))
            }
            "os.environ.copy" | "os.environ.items" => Value::Name("os.environ".into()),
            "os.stat" | "os.lstat" => self.path_method(&first, "stat", arguments)?,
            "shlex.quote" => Value::text(format!("'{}'", self.string(&first).replace('\'', r"'\''"))),
            "shlex.split" => Value::list(shlex::split(&self.string(&first))?.iter().map(Value::text)),
            "fnmatch.fnmatch" | "fnmatch.fnmatchcase" => {
                Value::maybe(first.known_text().zip(second.known_text()).map(|(name, glob)| globs::matches(glob, name)))
            }
            "fnmatch.filter" => self.map_items(&first, |_, item| match item.known_text().zip(second.known_text()) {
                Some((name, glob)) if !globs::matches(glob, name) => Value::hole(UNSURE),
                _ => item,
            }),
            "itertools.chain" => {
                Value::list(arguments.positional.iter().flat_map(|part| self.items(part)).collect::<Vec<_>>())
            }
            "collections.deque" => Value::list(self.items(&first)),
            "random.choice" => self.item(&first, &Value::number())?,
            "random.sample" | "random.choices" | "itertools.islice" => self.some_of(&first),
            "heapq.nsmallest" | "heapq.nlargest" => self.some_of(&second),
            "types.SimpleNamespace" | "argparse.Namespace" => {
                Value::object(arguments.keywords.iter().map(|(name, value)| (name.as_str(), value.clone())))
            }
            "collections.namedtuple" => {
                let fields = match second.known_text() {
                    Some(names) => Value::list(names.replace(',', " ").split_whitespace().map(Value::text)),
                    None => second,
                };
                let class = Scope::default();
                class.set("__fields__", fields);
                Value::Class(class)
            }
            "dataclasses.field" => match arguments.keyword("default_factory") {
                Some(factory) => self.call(factory, &Arguments::default()),
                None => arguments.keyword("default")?.clone(),
            },
            "sys.path.insert" | "sys.path.append" if self.dialect.search_path.len() < 16 => {
                let folder = self.string(arguments.positional.last()?);
                self.dialect.search_path.push(join(&self.directory(), &folder));
                Value::None
            }
            "collections.defaultdict" => {
                Value::dict(vec![(Value::unknown(), self.call(&first, &Arguments::default()))])
            }
            "functools.partial" => {
                Value::Partial(Rc::new(Some(arguments.positional.clone()).filter(|parts| !parts.is_empty())?))
            }
            "atexit.register" | "asyncio.to_thread" => self.call(&first, &arguments.rest()),
            "threading.Thread" | "multiprocessing.Process" | "threading.Timer" => {
                let given = Arguments::of(self.items(&arguments.get(2, "args")));
                self.call(&arguments.get(1, "target function"), &given);
                Value::unknown()
            }
            "base64.b64decode" => Value::text(String::from_utf8_lossy(
                &base64::engine::general_purpose::STANDARD.decode(first.known_text()?).ok()?,
            )),
            "json.load" | "json.loads" => {
                let content = if let Value::Handle(file) = &first { self.content(&file.name) } else { first };
                serde_json::from_str(&self.string(&content))
                    .map_or_else(|_| self.derived(&[content]), |document| Value::from_json(&document))
            }
            "json.dump" | "pickle.dump" | "shutil.copyfileobj" => {
                let content =
                    if let Value::Handle(file) = &first { self.content(&file.name) } else { self.derived(&[first]) };
                self.method(&second, "write", &Arguments::of([content]))
            }
            "csv.DictReader" if arguments.all().len() == 1 => {
                let text = if let Value::Text(_) = first { Value::list(self.lines(&first, false)) } else { first };
                let lines: Vec<Value> = self.items(&text);
                let lines: Vec<&str> = lines.iter().map(Value::known_text).collect::<Option<_>>()?;
                let (header, rows) = lines.split_first().filter(|_| !lines.iter().any(|line| line.contains('"')))?;
                let cells = |line: &str| line.trim_end().split(',').map(Value::text).collect::<Vec<_>>();
                Value::list(rows.iter().map(|row| Value::dict(cells(header).into_iter().zip(cells(row)).collect())))
            }
            "csv.writer" | "csv.DictWriter" => first,
            "functools.reduce" => {
                let mut items = arguments.positional.get(2).cloned().into_iter().chain(self.items(&second));
                let start = items.next()?;
                items
                    .filter(|item| !item.is_unsure_mark())
                    .fold(start, |sum, item| self.call(&first, &Arguments::of([sum, item])))
            }
            "operator.truediv" => self.library("pathlib.Path", arguments),
            "operator.methodcaller" => Value::Partial(Rc::new(vec![Value::Name("operator.call_method".into()), first])),
            "operator.call_method" => self.method(&second, first.known_text()?, &Arguments::default()),
            "dataclasses.replace" => {
                let Value::Object(members) = &first else { return None };
                let copy = Scope::default();
                copy.replace(members.snapshot());
                arguments.keywords.iter().for_each(|(name, value)| copy.set(name, value.clone()));
                Value::Object(copy)
            }
            "logging.config.dictConfig" => {
                let handlers = self.item(&first, &Value::text("handlers"))?;
                for name in self.items(&handlers) {
                    let file =
                        self.item(&handlers, &name).and_then(|handler| self.item(&handler, &Value::text("filename")));
                    self.write(&file.unwrap_or_default(), &Stream::of(ANYTHING), true);
                }
                Value::None
            }
            "csv.reader" => self.map_items(&first, |python, line| {
                Value::list(python.string(&line).trim_end().split(',').map(Value::text).collect::<Vec<_>>())
            }),
            "argparse.ArgumentParser" => self.new_parser(None, Vec::new(), arguments),
            "importlib.import_module" => self.module(first.known_text().unwrap_or("…")),
            "importlib.util.spec_from_file_location" => {
                self.module_at(self.reader.path(second.known_text()?, &self.directory())?, "")?
            }
            "importlib.util.module_from_spec" => first,
            "runpy.run_path" | "runpy.run_module" => {
                let words = ["python".to_owned()]
                    .into_iter()
                    .chain(name.ends_with("module").then(|| "-m".to_owned()))
                    .chain([self.string(&first)]);
                let words: Vec<String> = words.chain(self.invocation.arguments.iter().skip(1).cloned()).collect();
                Value::Content(self.reader.start(self.step, &words, &self.invocation.state, Stream::default()))
            }
            _ if name.starts_with("tempfile.") => self.temporary(name, arguments),
            _ if name.starts_with("logging.") && (name.ends_with("FileHandler") || name.ends_with("basicConfig"))
                || Words("shelve.open dbm.open").has(name) =>
            {
                self.write(&arguments.get(0, "filename"), &Stream::of(ANYTHING), true);
                Value::unknown()
            }
            "fileinput.input" | "fileinput.FileInput" => {
                let files = if let Value::List(_) = arguments.first() {
                    self.items(&arguments.first())
                } else {
                    vec![arguments.first()]
                };
                let (files, edits) = (self.one_of(files), arguments.get(1, "inplace").truth() != Some(false));
                let content = self.content(&files);
                if edits {
                    self.write(&files, &Stream::of(ANYTHING), false);
                }
                content
            }
            _ => return None,
        })
    }

    fn temporary(&mut self, function: &str, arguments: &Arguments) -> Value {
        let folder = arguments.keyword("dir").map_or("/tmp".to_owned(), |folder| self.string(folder));
        if function.ends_with("gettempdir") {
            return Value::text(folder);
        }
        let path = format!("{folder}/tmp{}", self.reader.holes.matching("????????"));
        self.reader.touch(self.step, Verb::Create, &path, &self.invocation.state.directory, Reach::Entry);
        let path = Value::text(path);
        match function.rsplit('.').next() {
            Some("mkdtemp" | "mktemp") => path,
            Some("mkstemp") => Value::list([Value::Int(3), path]),
            Some("TemporaryDirectory") => Value::object([("name", path.clone()), ("entered", path)]),
            _ => Value::handle(HandleKind::File, path),
        }
    }

    /// A function of `re`. Whether a known text matches is worked out, since that often chooses the files.
    pub(super) fn regex(&mut self, function: &str, arguments: &Arguments) -> Value {
        let (pattern, subject) = (arguments.get(0, ""), arguments.get(1, ""));
        if function == "compile" && arguments.all().len() == 1 {
            return Value::handle(HandleKind::Regex, pattern);
        }
        let anchored = match (function, pattern.known_text()) {
            ("search", Some(pattern)) => Some(pattern.to_owned()),
            ("match" | "fullmatch", Some(pattern)) => Some(format!("^(?:{pattern})")),
            _ => None,
        };
        let name =
            subject.known_text().filter(|text| text.is_ascii() && text.len() < 256 && arguments.all().len() == 2);
        let compiled = anchored
            .filter(|_| name.is_some() && (0..20).all(|_| self.reader.work()))
            .and_then(|pattern| crate::reading::programs::regex(&pattern, true, false));
        match compiled.zip(name) {
            Some((regex, name)) if !regex.is_match(name.as_bytes()) => Value::None,
            _ => self.derived(&arguments.rest().all()),
        }
    }

    /// A function from a library that is not known. Its name is the only clue to what it does with a path.
    pub(super) fn foreign(&mut self, function: &str, arguments: &Arguments) -> Value {
        let lowered = function.to_lowercase();
        let starts = |words: &str| words.split(' ').any(|word| lowered.starts_with(word));
        let all = arguments.all();
        all.iter().for_each(|argument| self.call_back(argument, &all));
        let ((paths, is_cut), directory) = (self.paths_among(&all), self.directory());
        let opens_to_write =
            starts("open file") && self.words(&arguments.get(1, "mode")).concat().contains(['w', 'a', '+']);
        let mut names = Vec::new();
        if opens_to_write || starts("save to_ write imwrite imsave export dump") {
            let content = Stream::of(ANYTHING).carrying(self.cargo(&all));
            let first = arguments.first();
            let is_text = matches!(first, Value::Text(_) | Value::Path(_) | Value::OneOf(_));
            if is_text && (!starts("write") || self.may_be_path(&first)) {
                self.write(&first, &content, false);
            }
        } else if starts("read load open imread parse from_ safe_load get list is_ has_ find search count")
            || lowered.ends_with("reader")
        {
            paths.iter().for_each(|path| drop(self.content(path)));
        } else if !Words(
            "append add join format startswith endswith print debug info warning error echo update set_title text",
        )
        .has(&lowered)
        {
            if is_cut && !paths.is_empty() {
                self.reader.cut_short(crate::reading::Limit::List);
            }
            for path in &paths {
                let word = self.string(path);
                names.extend(self.reader.places(&self.reader.with_home(&word), &directory, Reach::Target));
            }
        }
        self.reader.doubt(self.step, Doubt::ForeignCode, names);
        self.derived(&all)
    }
}
