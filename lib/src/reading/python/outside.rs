//! Reaching outside the interpreter: other programs, the network, databases and the host's tools.

use serde_json::Map;

use super::Python;
use super::calls::Arguments;
use super::value::{Handle, HandleKind, Value};
use crate::base::text;
use crate::base::words::Words;
use crate::model::Action;
use crate::model::action::Patch;
use crate::reading::holes::{ANYTHING, UNKNOWN, has_holes};
use crate::reading::locate::join;
use crate::reading::programs;
use crate::reading::stream::Stream;
use crate::reading::{Cargo, CredentialRole, Effect, Language, Manner, Method, Target, Verb, Wording};

const STARTERS: Words<'_> =
    Words("subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen");
const SHELLS: Words<'_> =
    Words("os.system os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell");

impl Python<'_, '_> {
    pub(super) fn outside(&mut self, name: &str, arguments: &Arguments) -> Option<Value> {
        let (module, function) = name.rsplit_once('.')?;
        let first = arguments.first();
        let is_client = Words("requests httpx aiohttp urllib3").has(module.split('.').next()?);
        Some(match (module, function) {
            _ if STARTERS.has(name) || SHELLS.has(name) => {
                let uses_shell =
                    SHELLS.has(name) || arguments.keyword("shell").is_some_and(|shell| shell.truth() != Some(false));
                self.each(&arguments.get(0, "args cmd command"), |python, command| {
                    python.start(command, uses_shell, arguments)
                })
            }
            ("asyncio", "create_subprocess_exec") => {
                self.start(&Value::list(arguments.positional.clone()), false, arguments)
            }
            ("os", _)
                if function.starts_with("exec")
                    || function.starts_with("spawn")
                    || function.starts_with("posix_spawn") =>
            {
                let given = &arguments.positional
                    [(1 + usize::from(function.starts_with("spawn"))).min(arguments.positional.len())..];
                let words =
                    if let [list @ Value::List(_), ..] = given { list.clone() } else { Value::list(given.to_vec()) };
                self.start(&words, false, arguments)
            }
            ("os", "kill" | "killpg") => {
                self.reader
                    .add(self.step, Effect::new(Verb::Delete, Target::resource(crate::reading::Resource::Process, "")));
                Value::None
            }
            _ if module == self.reader.situation.host.library.module => self.host_tool(function, arguments),
            (_, "Session" | "Client" | "AsyncClient" | "ClientSession" | "PoolManager") if is_client => {
                Value::Name("requests".into())
            }
            (_, "request" | "stream") if is_client => self.request(&self.method_name(&first), &arguments.rest()),
            (_, "get" | "head" | "post" | "put" | "patch" | "delete") if is_client => self.request(function, arguments),
            ("urllib.request", "Request") => Value::object([
                ("url", first),
                ("data", arguments.get(1, "data")),
                ("method", arguments.get(9, "method")),
                ("headers", arguments.get(2, "headers")),
            ]),
            ("urllib.request", "urlopen" | "urlretrieve") => {
                let part = |name: &str| {
                    if let Value::Object(request) = &first {
                        request.get(name).unwrap_or_default()
                    } else {
                        Value::None
                    }
                };
                let url = Some(part("url")).filter(|url| !matches!(url, Value::None)).unwrap_or(first.clone());
                let body = [part("data"), arguments.get(1, "data")]
                    .into_iter()
                    .find(|body| function == "urlopen" && !matches!(body, Value::None));
                let method = part("method")
                    .known_text()
                    .map_or(if body.is_some() { "post" } else { "get" }.to_owned(), str::to_lowercase);
                let response = self.request(&method, &Arguments::of([url, body.unwrap_or_default(), part("headers")]));
                if function == "urlretrieve" {
                    let content = self.stream(&response);
                    self.write(&arguments.get(1, "filename"), &content, false);
                }
                response
            }
            ("http.client" | "ftplib", _) | ("socket", "create_connection") => {
                Value::handle(HandleKind::Connection, self.host(&first))
            }
            ("smtplib", _) => Value::handle(HandleKind::Connection, Value::text("mail")),
            ("socket", "socket") => Value::handle(HandleKind::Connection, Value::unknown()),
            ("sqlite3" | "duckdb", "connect") => {
                let path = self.each(&first, |python, path| Value::text(programs::database_path(&python.string(path))));
                if path.known_text().is_none_or(programs::is_database_file) {
                    self.content(&path);
                }
                Value::handle(HandleKind::Database, path)
            }
            ("psycopg" | "psycopg2" | "pymysql" | "mysql.connector", "connect") => {
                Value::handle(HandleKind::Database, Value::None)
            }
            _ => return None,
        })
    }

    fn method_name(&self, value: &Value) -> String {
        value.known_text().unwrap_or("post").to_lowercase()
    }

    fn host(&mut self, address: &Value) -> Value {
        if let Value::List(_) = address {
            self.items(address).first().cloned().unwrap_or_default()
        } else {
            address.clone()
        }
    }

    fn start(&mut self, command: &Value, uses_shell: bool, arguments: &Arguments) -> Value {
        let mut state = self.invocation.state.child(vec!["sh".to_owned()]);
        if let Some(Value::Dict(variables)) = arguments.keyword("env") {
            let variables = variables.borrow().clone();
            variables.iter().for_each(|(name, value)| state.set(&self.string(name), vec![self.string(value)]));
        }
        let items = if let Value::List(_) = command { self.items(command) } else { vec![command.clone()] };
        let words: Vec<String> =
            items.iter().filter(|item| !item.is_unsure_mark()).map(|item| self.string(item)).collect();
        let input = match (arguments.keyword("input"), arguments.keyword("stdin")) {
            (Some(input), _) | (_, Some(input @ Value::Content(_))) => self.stream(input),
            (_, Some(Value::Handle(file))) => {
                let content = self.content(&file.name);
                self.stream(&content)
            }
            // What goes down a pipe is written later.
            (_, Some(Value::Name(name))) if name.ends_with("PIPE") => Stream::of(ANYTHING),
            _ => Stream::default(),
        };
        let folders = arguments.keyword("cwd").map(|folder| self.words(folder)).filter(|folders| !folders.is_empty());
        let first = self.reader.reading.steps.len();
        let mut printed = Vec::new();
        for folder in folders.unwrap_or_else(|| vec![".".to_owned()]) {
            let full = if folder.starts_with(crate::reading::holes::is_hole) {
                folder
            } else {
                join(&self.directory(), &folder)
            };
            state.directory = if has_holes(&full) {
                full
            } else {
                crate::reading::paths::tidy(full.as_ref()).to_string_lossy().into_owned()
            };
            printed.push(match words.first().filter(|_| uses_shell) {
                Some(text) => self.reader.shell_script(self.step, text, state.clone(), input.clone()),
                None => self.reader.start(self.step, &words, &state, input.clone()),
            });
        }
        // Python carries on after a command fails, unless told to check.
        if arguments.keyword("check").is_none() || self.is_uncertain {
            self.reader.mask_from(first);
        }
        let printed = Value::Content(Stream::concat(printed));
        if let Some(file @ Value::Handle(_)) = arguments.keyword("stdout") {
            self.method(file, "write", &Arguments::of([printed.clone()]));
        }
        printed
    }

    fn request(&mut self, method: &str, arguments: &Arguments) -> Value {
        let mut given = arguments.all();
        let mut leaves = Vec::new();
        // An open file among the arguments is sent whole.
        for value in &given {
            match value {
                Value::Handle(file) => leaves.push(self.content(&file.name)),
                Value::Dict(files) if arguments.keyword("files").is_some() => {
                    let files: Vec<Value> = files.borrow().iter().map(|(_, file)| file.clone()).collect();
                    files
                        .iter()
                        .filter(|file| matches!(file, Value::Handle(_)))
                        .for_each(|file| leaves.push(self.method(file, "read", &Arguments::default())));
                }
                _ => {}
            }
        }
        given.extend(leaves);
        let mut carries = self.cargo(&given);
        let method = Method::named(method);
        let verb = if method.only_reads() { Verb::Fetch } else { Verb::Send };
        let mut parts = Vec::new();
        given.iter().skip(1).for_each(|value| value.leaves(&mut parts));
        let body: Option<Vec<&str>> = parts.iter().map(Value::known_text).collect();
        let is_query = body.as_ref().is_some_and(|body| Manner::is_graphql_query(&body.concat()));
        carries.extend(body.filter(|_| verb == Verb::Send).map(|body| Cargo::Message(text::fingerprint(body))));
        let urls = self.words(&arguments.get(0, "url"));
        // Code builds its headers in too many ways to tell them from its data.
        let manner =
            Manner { method: Some(method), is_query, credential: CredentialRole::SignsIn, ..Manner::default() };
        for url in &urls {
            let effect = Effect::new(verb, Target::url(url)).carrying(carries.clone()).in_manner(manner);
            self.reader.add(self.step, effect);
        }
        let download = Cargo::Download(Wording::new(&urls.concat()));
        Value::Content(Stream::of(self.reader.holes.carrying(download.clone())).carrying([download]))
    }

    pub(super) fn connection_method(&mut self, handle: &Handle, name: &str, arguments: &Arguments) -> Value {
        match (handle.kind, name) {
            (HandleKind::Database, "cursor") => return Value::handle(HandleKind::Database, handle.name.clone()),
            (HandleKind::Database, "execute" | "executemany" | "executescript") => {
                let sql = self.string(&arguments.first());
                self.attached.extend(programs::sql_attachments(&sql));
                let mut written: Vec<Value> = programs::sql_outputs(&sql).into_iter().map(Value::text).collect();
                let is_stored = handle.name.known_text().is_none_or(programs::is_database_file);
                let effects = programs::sql_effects(&sql);
                if !effects.is_empty() && (is_stored || !self.attached.is_empty()) {
                    written.extend(self.attached.iter().map(Value::text).chain(is_stored.then(|| handle.name.clone())));
                    effects.into_iter().for_each(|effect| self.reader.add(self.step, effect));
                }
                written.iter().for_each(|file| self.write(file, &Stream::of(ANYTHING), true));
            }
            (HandleKind::Connection, "sendmail" | "send_message") => {
                let address =
                    self.words(&arguments.get(1, "to_addrs")).first().map_or(UNKNOWN, String::as_str).to_owned();
                let carries = self.cargo(&arguments.all());
                let recipient = Target::recipient("mail", &address);
                self.reader.add(self.step, Effect::new(Verb::Send, recipient).carrying(carries));
            }
            (HandleKind::Connection, "request") => {
                return self
                    .request(&self.method_name(&arguments.first()), &arguments.rest().after(handle.name.clone()));
            }
            (HandleKind::Connection, "send" | "sendall" | "sendto" | "storbinary") => {
                return self.request("post", &arguments.after(handle.name.clone()));
            }
            _ => {}
        }
        self.derived(std::slice::from_ref(&handle.name))
    }

    /// The hooks see these calls again as they happen, but stopping the code whole leaves nothing half done.
    fn host_tool(&mut self, tool: &str, arguments: &Arguments) -> Value {
        let library = &self.reader.situation.host.library;
        let positional = (library.parameters)(tool).iter().copied().zip(&arguments.positional);
        let given = positional.chain(arguments.keywords.iter().map(|(name, value)| (name.as_str(), value)));
        let (mut args, mut unsure) = (Map::new(), Vec::new());
        for (name, value) in given.filter(|(_, value)| !matches!(value, Value::None)) {
            let text = self.string(value);
            if has_holes(&text) {
                unsure.push((text.clone(), value));
            }
            args.insert(name.to_owned(), text.into());
        }
        let call = (library.call)(tool, args.into());
        // The shell's reader follows holes, but the file tools' takes a path as it stands.
        if let Action::Write { path: Some(path), .. } | Action::Patch(Patch { path: Some(path), .. }) = &call.action
            && let Some((_, value)) = unsure.iter().find(|(text, _)| text == path)
        {
            self.write(value, &Stream::of(ANYTHING), false);
            return Value::unknown();
        }
        let first = self.reader.reading.steps.len();
        self.reader.under(self.step, Language::Tool, |reader| reader.one_call(&call));
        self.reader.mask_from(first);
        self.derived(&arguments.all())
    }
}
