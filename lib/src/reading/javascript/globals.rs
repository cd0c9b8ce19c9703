//! Libraries by their dotted names: the language's and the runtimes' own, and what can be said of the rest.

use std::rc::Rc;

use base64::Engine;

use super::JavaScript;
use super::arrays::nth;
use super::functions::Timer;
use super::operators::truth;
use crate::base::words::Words;
use crate::reading::Doubt;
use crate::reading::evaluator::{HandleKind, Scope, Value};
use crate::reading::holes::{NUMBER, UNSURE, has_holes};
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;

/// Globals and modules whose functions, apart from those that are read, neither change nor send anything.
const HARMLESS: Words<'_> = Words(
    "AbortController AbortSignal Array ArrayBuffer BigInt Blob Boolean Buffer DataView Date Error File Float32Array \
     Float64Array Infinity Int32Array Intl JSON Math NaN Number Promise RangeError RegExp Response Set String Symbol \
     SyntaxError TextDecoder TextEncoder TypeError URL Uint8Array Uint32Array WeakSet assert atob btoa buffer \
     clearImmediate clearInterval clearTimeout console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent \
     events isFinite isNaN os parseFloat parseInt path perf_hooks performance querystring readline stream \
     string_decoder timers timers/promises tty url util zlib \
     chalk picocolors kleur colors ora semver yaml js-yaml zod dayjs date-fns uuid dotenv dotenv/config \
     tsx tsx/cjs tsx/esm ts-node/register ts-node/esm",
);

/// Those of which only some functions are known.
const FOLLOWED: Words<'_> = Words(
    "Bun Deno FormData Function Headers Map Object Request URLSearchParams WeakMap axios buffer child_process commander del eval \
     fetch fs glob globalThis got http ky minimist mkdirp module nodemailer process queueMicrotask require rimraf setImmediate \
     setInterval setTimeout sqlite structuredClone",
);

/// Functions of the runtimes that only ask or set up.
const QUERIES: Words<'_> = Words(
    "process.exit process.uptime process.hrtime process.hrtime.bigint process.memoryUsage process.cpuUsage \
     process.getuid process.getgid process.umask process.emitWarning process.stderr.write require.resolve Deno.exit \
     Bun.sleep Bun.nanoseconds Bun.which Bun.hash Bun.inspect Object.is Object.getOwnPropertyNames Object.groupBy \
     Object.prototype.hasOwnProperty Object.prototype.toString fs.close fs.fstat fs.fsync http.Agent",
);

fn root_of(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

pub fn is_known_library(name: &str) -> bool {
    HARMLESS.has(name) || FOLLOWED.has(name)
}

impl JavaScript<'_, '_> {
    /// A name that the code has not declared. With `-e`, Node's modules are such names too.
    pub(super) fn global(&mut self, name: &str) -> Value {
        match name {
            "undefined" => Value::None,
            "global" => Value::Name("globalThis".into()),
            _ if is_known_library(name) => Value::Name(name.into()),
            _ if has_holes(name) => {
                self.note_gap();
                self.derived(&[Value::text(name)])
            }
            _ => self.note_gap(),
        }
    }

    pub(super) fn library_property(&mut self, owner: &str, name: &str) -> Value {
        let own = |script: &Self, name| script.scopes[0].get(name).unwrap_or_default();
        match (owner, name) {
            ("process.env", "get" | "set" | "has" | "toObject") => Value::Name(format!("{owner}.{name}").into()),
            ("process.env", _) => self.environment_variable(&Value::text(name), None),
            ("globalThis", _) => self.scopes[0].get(name).unwrap_or_else(|| self.global(name)),
            (_, "promises" | "default" | "posix" | "sync" | "native") => Value::Name(owner.into()),
            ("process" | "Bun" | "Deno" | "import.meta", "env") => Value::Name("process.env".into()),
            ("process" | "Bun", "argv") => self.dialect.argv.clone(),
            ("Deno", "args") => Value::list(self.invocation.arguments.iter().skip(1).map(Value::text)),
            ("process" | "Bun" | "Deno", "stdin") => Value::Content(self.invocation.input.clone()),
            ("process" | "Bun" | "Deno", "stdout") => Value::handle(HandleKind::File, Value::text("-")),
            ("process", "execPath") => Value::text("node"),
            ("commander", "program") => self.shared_program(),
            ("process", "pid") => Value::number(),
            ("path", "sep") => Value::text("/"),
            ("os", "EOL") => Value::text("\n"),
            ("require", "main") => self.dialect.main.clone(),
            ("import.meta", "main") => Value::Bool(own(self, "module").is_same(&self.dialect.main)),
            ("import.meta", "dirname" | "dir") => own(self, "__dirname"),
            ("import.meta", "filename" | "path") => own(self, "__filename"),
            ("import.meta", "url") => self.concatenate(&Value::text("file://"), &own(self, "__filename")),
            ("url" | "buffer" | "timers", "URL" | "URLSearchParams" | "Buffer" | "setTimeout" | "setInterval")
            | ("Bun", "fs" | "path" | "os" | "glob" | "fetch") => Value::Name(name.into()),
            _ => Value::Name(format!("{owner}.{name}").into()),
        }
    }

    pub(super) fn library(&mut self, name: &str, arguments: &[Value]) -> Value {
        let plain = name.strip_suffix("Sync").unwrap_or(name);
        let known = self
            .file_function(plain, arguments)
            .or_else(|| self.path_library(plain, arguments))
            .or_else(|| self.process_function(name, arguments))
            .or_else(|| self.network_function(plain, arguments))
            .or_else(|| self.object_function(plain, arguments))
            .or_else(|| self.arguments_library(plain, arguments))
            .or_else(|| self.standard(plain, arguments));
        if let Some(value) = known {
            return value;
        }
        if !HARMLESS.has(root_of(plain)) && !QUERIES.has(plain) {
            self.library_called(name, &crate::reading::evaluator::Arguments::of(arguments.to_vec()));
            return self.foreign(arguments);
        }
        self.call_back(arguments, arguments);
        if Words("Date Math performance").has(root_of(plain)) { Value::number() } else { self.derived(arguments) }
    }

    fn standard(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        Some(match name {
            "require" | "import" => self.each(&first, Self::require),
            "module.createRequire" => Value::Name("require".into()),
            "console.log" | "console.info" | "console.dir" | "console.table" => self.print(arguments),
            "console.error" | "console.warn" | "process.stderr.write" => {
                self.show(arguments);
                Value::None
            }
            "process.cwd" | "Deno.cwd" => Value::text(self.directory()),
            "process.chdir" | "Deno.chdir" | "Bun.cd" | "Bun.$.cwd" => {
                self.change_directory(&first);
                Value::None
            }
            "process.env.get" => self.environment_variable(&first, None),
            "process.env.set" => {
                self.store(&Value::Name("process.env".into()), first, second);
                Value::None
            }
            "process.env.has" => Value::unknown(),
            "process.env.toObject" => Value::Name("process.env".into()),
            "dotenv.config" | "process.loadEnvFile" => {
                let file = if name == "dotenv.config" { self.option(&first, "path") } else { first };
                self.load_settings(file.known_text().unwrap_or(".env"));
                Value::unknown()
            }
            "os.homedir" => self.environment_variable(&Value::text("HOME"), None),
            "os.tmpdir" => self.environment_variable(&Value::text("TMPDIR"), Some(Value::text("/tmp"))),
            "os.userInfo" => {
                let [home, user] = ["HOME", "USER"].map(|name| self.environment_variable(&Value::text(name), None));
                Value::object([("homedir", home), ("username", user)])
            }
            "util.promisify" | "Promise.resolve" | "Promise.all" | "stream.Readable.from" | "Response" => first,
            "Promise.allSettled" => {
                self.map_items(&first, |_, value| Value::object([("value", value), ("status", Value::unknown())]))
            }
            "readline.createInterface" => self.option(&first, "input"),
            "Promise" => self.promise(&first),
            "setTimeout" | "setInterval" | "setImmediate" | "queueMicrotask" | "process.nextTick" => {
                let given = arguments.iter().skip(if matches!(name, "setTimeout" | "setInterval") { 2 } else { 1 });
                let (arguments, repeats) = (given.cloned().collect(), name == "setInterval");
                self.dialect.timers.push(Timer { function: first, arguments, repeats });
                Value::number()
            }
            "process.on" | "process.once" => {
                self.dialect.timers.push(Timer { function: second, arguments: vec![Value::unknown()], repeats: false });
                Value::None
            }
            "String" | "encodeURI" | "encodeURIComponent" | "decodeURI" | "decodeURIComponent" => {
                self.each(&first, |script, value| Value::text(script.text(value)))
            }
            "Number" | "parseInt" | "parseFloat" => match first {
                Value::Int(_) => first,
                _ => first.known_text().and_then(|text| text.parse().ok()).map_or_else(Value::number, Value::Int),
            },
            "Boolean" => Value::maybe(truth(&first)),
            "Set" | "Array.from" | "Array.fromAsync" => {
                let items = match self.named_option(&first, "length") {
                    Value::None => Value::list(self.elements(&first)),
                    length => self.counting_to(&length),
                };
                if arguments.len() > 1 { self.method(&items, "map", &[second]) } else { items }
            }
            "Array" if matches!(arguments, [Value::Int(_)]) => self.counting_to(&first),
            "Array.isArray" if matches!(first, Value::List(_)) => Value::Bool(true),
            "Array.isArray" if first.known_text().is_some() => Value::Bool(false),
            "RegExp" => {
                let (pattern, flags) = (first.known_text()?, second.known_text().unwrap_or_default());
                Value::handle(HandleKind::Regex, Value::text(format!("/{pattern}/{flags}")))
            }
            "Buffer.from" | "atob" if name == "atob" || second.known_text() == Some("base64") => {
                let bytes = base64::engine::general_purpose::STANDARD.decode(first.known_text()?).ok()?;
                Value::text(String::from_utf8_lossy(&bytes))
            }
            "Buffer.from" if second.known_text().is_none_or(|encoding| encoding.starts_with("utf")) => match first {
                Value::Text(_) | Value::Content(_) => first,
                _ => return None,
            },
            "eval" => self.each(&first, Self::evaluate_text),
            "Function" => {
                let (body, parameters) = arguments.split_last()?;
                let parameters = self.text(&Value::list(parameters.to_vec()));
                let code = format!("(function ({parameters}) {{{}\n}})", self.string(body));
                let outer = std::mem::replace(&mut self.scopes, vec![Scope::default()]);
                let function = self.evaluate_text(&Value::text(code));
                self.scopes = outer;
                function
            }
            _ => return None,
        })
    }

    /// An array of some length, whose one item stands for each index.
    fn counting_to(&mut self, length: &Value) -> Value {
        let index = if let Value::Int(length) = length { self.reader.holes.numbers(*length) } else { NUMBER };
        Value::list([Value::hole(index), Value::hole(UNSURE)])
    }

    fn evaluate_text(&mut self, code: &Value) -> Value {
        let (text, cargo) = (self.string(code), self.cargo(std::slice::from_ref(code)));
        self.reader.runs_code(self.step, cargo);
        self.source(&text)
    }

    /// `new Promise(executor)`, as whatever it is resolved with.
    fn promise(&mut self, executor: &Value) -> Value {
        let results = Value::list([]);
        let settle = |list: &Value| Value::Method(Rc::new(list.clone()), "push".into());
        let others = std::mem::take(&mut self.dialect.timers);
        self.call(executor, &[settle(&results), settle(&Value::list([]))]);
        self.run_timers();
        self.dialect.timers = others;
        let results = self.items(&results);
        self.one_of(results)
    }

    pub(super) fn print(&mut self, values: &[Value]) -> Value {
        self.note_printed(values);
        let mut parts = Vec::new();
        for value in values {
            parts.extend((!parts.is_empty()).then(|| Stream::of(" ")));
            parts.push(self.stream(value));
        }
        parts.push(Stream::of("\n"));
        self.printed.push(Stream::concat(parts));
        Value::None
    }

    /// A call of something that is not known.
    pub(super) fn foreign(&mut self, arguments: &[Value]) -> Value {
        self.note_foreign(arguments, arguments);
        self.derived(arguments)
    }

    /// Unknown code may do anything to the paths that it is given, and call the functions.
    pub(super) fn note_foreign(&mut self, arguments: &[Value], sources: &[Value]) {
        self.note_gap();
        self.call_back(arguments, sources);
        let (directory, mut names) = (self.directory(), Vec::new());
        for path in self.paths_among(arguments).0 {
            let word = self.string(&path);
            names.extend(self.reader.places(&self.reader.with_home(&word), &directory, Reach::Target));
        }
        if !names.is_empty() {
            self.reader.doubt(self.step, Doubt::ForeignCode, names);
        }
    }
}
