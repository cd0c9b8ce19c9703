//! Reaching outside the interpreter: the libraries for programs, the network, databases and the host's tools.

use serde_json::Map;

use super::Python;
use crate::base::words::Words;
use crate::model::Action;
use crate::model::action::Patch;
use crate::reading::evaluator::{Arguments, HandleKind, Value};
use crate::reading::holes::{ANYTHING, has_holes};
use crate::reading::stream::Stream;
use crate::reading::{Effect, Language, Target, Verb};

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
            (_, "EmailMessage" | "MIMEText" | "MIMEMultipart") if name.starts_with("email.") => {
                Value::mail(self.derived(&arguments.all()))
            }
            ("socket", "socket") => Value::handle(HandleKind::Connection, Value::unknown()),
            ("sqlite3" | "duckdb", "connect") => self.open_database(&first),
            ("psycopg" | "psycopg2" | "pymysql" | "mysql.connector", "connect") => {
                Value::handle(HandleKind::Database, Value::None)
            }
            _ => return None,
        })
    }

    fn host(&mut self, address: &Value) -> Value {
        if let Value::List(_) = address {
            self.items(address).first().cloned().unwrap_or_default()
        } else {
            address.clone()
        }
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
