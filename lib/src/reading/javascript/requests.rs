//! The network and databases: `fetch`, `http`, axios and its kind, nodemailer and SQLite.

use super::JavaScript;
use super::arrays::nth;
use super::functions::is_function;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, Handle, HandleKind, Value};

/// Libraries with a function for each method.
const CLIENTS: Words<'_> = Words("axios got ky");

/// The options that hold what a request sends.
const SENT: [&str; 8] = ["body", "data", "json", "form", "params", "searchParams", "headers", "auth"];

impl JavaScript<'_, '_> {
    pub(super) fn network_function(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        let (library, function) = name.split_once('.').unwrap_or((name, "request"));
        match (library, function) {
            ("fetch", "request") => Some(self.send(&[first, second], None)),
            ("Request", "request") => Some(self.merged_options(&[first, second])),
            ("URL", "request") => {
                let address = self.text(&first);
                let is_relative = !address.contains("://") && !matches!(second, Value::None);
                let base = if is_relative { self.text(&second) } else { String::new() };
                let whole = Value::text(base.trim_end_matches(if address.starts_with('/') { "/" } else { "" }));
                let href = self.concatenate(&whole, &Value::text(address));
                Some(Value::object([("href", href), ("searchParams", Value::dict(Vec::new()))]))
            }
            ("http", "request" | "get") => Some(self.open_request(arguments)),
            ("nodemailer", "createTransport") => Some(Value::handle(HandleKind::Connection, Value::text("mail"))),
            ("sqlite", "request" | "Database") => Some(self.open_database(&first)),
            _ if CLIENTS.has(library) => self.client_method(&Value::None, &Value::None, function, arguments),
            _ => None,
        }
    }

    /// One object of options from several, of which the later count. An address among them becomes its `url`.
    fn merged_options(&mut self, parts: &[Value]) -> Value {
        let merged = Value::dict(Vec::new());
        let was_uncertain = std::mem::replace(&mut self.is_uncertain, false);
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| !is_function(part)) {
            match part {
                Value::None => {}
                Value::Dict(_) => drop(self.object_function("Object.assign", &[merged.clone(), part.clone()])),
                _ if index == 0 => {
                    let address = self.each(part, |script, address| Value::text(script.text(address)));
                    self.store(&merged, Value::text("url"), address);
                }
                _ => {
                    for name in SENT.into_iter().chain(["method"]) {
                        let value = self.option(part, name);
                        self.store(&merged, Value::text(name), value);
                    }
                }
            }
        }
        self.is_uncertain = was_uncertain;
        merged
    }

    /// An option that is given under its very name, and not by spreading something unknown.
    pub(super) fn named_option(&mut self, options: &Value, names: &str) -> Value {
        let Value::Dict(pairs) = options else { return Value::None };
        let is_named = |(key, _): &&(Value, Value)| key.known_text().is_some_and(|key| Words(names).has(key));
        let values: Vec<Value> = pairs.borrow().iter().filter(is_named).map(|(_, value)| value.clone()).collect();
        if values.is_empty() { Value::None } else { self.one_of(values) }
    }

    fn send(&mut self, parts: &[Value], method: Option<&str>) -> Value {
        let options = &self.merged_options(parts);
        let (base, address) = (self.named_option(options, "baseURL prefixUrl"), self.named_option(options, "url"));
        let address = self.combine(&base, &address, |script, base, address| match (base, script.text(address)) {
            (Value::None, address) => Value::text(address),
            (_, address) if address.contains("://") => Value::text(address),
            (base, address) => {
                Value::text(format!("{}/{}", script.text(base).trim_end_matches('/'), address.trim_start_matches('/')))
            }
        });
        let mut given = vec![address];
        for name in SENT {
            given.push(self.option(options, name));
        }
        let method = method.map_or_else(|| self.option(options, "method"), Value::text);
        self.each(&method, |script, method| {
            let method = if let Value::None = method { "get".to_owned() } else { script.method_name(method) };
            script.request(&method, &Arguments::of(given.clone()))
        })
    }

    /// `http.request`. Its body counts when that is written.
    fn open_request(&mut self, arguments: &[Value]) -> Value {
        let options = self.merged_options(arguments);
        if let Value::None = self.named_option(&options, "url") {
            let [host, port, path] = ["hostname host", "port", "path"].map(|names| self.named_option(&options, names));
            let host = self.words(&host).pop().unwrap_or_else(|| "localhost".to_owned());
            let port = if let Value::Int(port) = port { format!(":{port}") } else { String::new() };
            let address = format!("https://{host}{port}{}", self.words(&path).pop().unwrap_or_default());
            self.store(&options, Value::text("url"), Value::text(address));
        }
        let response = self.send(std::slice::from_ref(&options), None);
        if let Some(callback) = arguments.last().filter(|last| is_function(last)) {
            self.dialect.has_run_ahead = true;
            self.call(callback, &[response]);
        }
        Value::handle(HandleKind::Connection, options)
    }

    /// A method of a client that has these default options, or of a request that has been opened.
    pub(super) fn client_method(
        &mut self,
        client: &Value,
        defaults: &Value,
        name: &str,
        arguments: &[Value],
    ) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        Some(match name {
            "create" | "extend" => {
                Value::handle(HandleKind::Connection, self.merged_options(&[defaults.clone(), first]))
            }
            "request" => self.send(&[first, defaults.clone(), second], None),
            "get" | "head" | "delete" => self.send(&[first, defaults.clone(), second], Some(name)),
            "post" | "put" | "patch" => {
                let body = Value::dict(vec![(Value::text("data"), second)]);
                self.send(&[first, defaults.clone(), nth(arguments, 2), body], Some(name))
            }
            "write" | "end" if !arguments.is_empty() && !is_function(&first) => {
                let body = Value::dict(vec![(Value::text("body"), first)]);
                self.send(&[defaults.clone(), body], None);
                client.clone()
            }
            "on" | "once" => {
                self.call_back(arguments, &[]);
                client.clone()
            }
            "sendMail" => {
                let fields = ["to", "cc", "bcc", "envelope"].map(|field| self.option(&first, field));
                let mut recipients = Vec::new();
                for field in fields.into_iter().filter(|field| !matches!(field, Value::None)) {
                    recipients.extend(if let Value::List(_) = field { self.items(&field) } else { vec![field] });
                }
                let recipient = Value::list(recipients);
                let server = Handle { kind: HandleKind::Connection, name: defaults.clone() };
                let sent = self.connection_method(&server, "sendmail", &Arguments::of([first, recipient]));
                self.answer(arguments, sent)
            }
            _ => return None,
        })
    }

    pub(super) fn database_method(&mut self, database: &Handle, name: &str, arguments: &[Value]) -> Option<Value> {
        match name {
            "exec" | "run" | "prepare" | "query" if !arguments.is_empty() => {
                self.connection_method(database, "execute", &Arguments::of([nth(arguments, 0)]));
                // A statement, which has been counted as run.
                let rows = Value::Name("Symbol".into());
                Some(Value::object(["run", "all", "get", "iterate", "values"].map(|method| (method, rows.clone()))))
            }
            "transaction" => Some(nth(arguments, 0)),
            _ => None,
        }
    }
}
