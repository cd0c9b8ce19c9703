//! Reaching outside the interpreter: other programs, the network and databases.

use super::value::Pairs;
use super::{Arguments, Dialect, Evaluator, Handle, HandleKind, Value};
use crate::base::text;
use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, UNKNOWN, has_holes};
use crate::reading::locate::join;
use crate::reading::programs;
use crate::reading::stream::Stream;
use crate::reading::{Cargo, CredentialRole, Effect, Manner, Method, Target, Verb, Wording, catalogue};

/// The first key of the dictionary that stands for a mail which code puts together. The others are its headers.
const MAIL_BODY: &str = "its body";

impl Value {
    pub fn mail(body: Self) -> Self {
        Self::dict(vec![(Self::text(MAIL_BODY), body)])
    }

    /// Adds a header or a part, if this is a mail. A header that is set twice is there twice.
    pub fn add_to_mail(&self, header: Option<Self>, value: Self) -> bool {
        let Some(parts) = self.mail_parts() else { return false };
        parts.borrow_mut().push((header.unwrap_or_else(|| Self::text(MAIL_BODY)), value));
        true
    }

    fn mail_parts(&self) -> Option<&Pairs> {
        let Self::Dict(pairs) = self else { return None };
        pairs.borrow().first().is_some_and(|(key, _)| key.known_text() == Some(MAIL_BODY)).then_some(pairs)
    }
}

/// The values of a mail's headers that name recipients, or may.
fn mail_recipients(mail: &Value) -> Value {
    let recipient = |(header, value): &(Value, Value)| match header.known_text().map(str::to_lowercase) {
        Some(name) => Words("to cc bcc").has(name.trim_start_matches("resent-")).then(|| value.clone()),
        None => Some(Value::unknown()),
    };
    mail.mail_parts().map_or(Value::None, |parts| Value::list(parts.borrow().iter().filter_map(recipient)))
}

/// A request's body, if it is given as a dictionary whose keys are known and no query adds to them.
fn json_of_fields(arguments: &Arguments) -> Option<String> {
    let (Value::Dict(pairs), None) = (arguments.keyword("json data")?, arguments.keyword("params")) else {
        return None;
    };
    let mut fields = serde_json::Map::new();
    for (key, value) in pairs.borrow().iter() {
        fields.insert(key.known_text()?.to_owned(), value.known_text().unwrap_or(UNKNOWN).into());
    }
    serde_json::to_string(&fields).ok()
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    pub fn start(&mut self, command: &Value, uses_shell: bool, arguments: &Arguments) -> Value {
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
        // Code carries on after a command fails, unless told to check.
        if arguments.keyword("check").is_none() || self.is_uncertain {
            self.reader.mask_from(first);
        }
        let printed = Value::Content(Stream::concat(printed));
        if let Some(Value::Handle(file)) = arguments.keyword("stdout") {
            let content = self.stream(&printed);
            self.write_to(&file.name, content);
        }
        printed
    }

    pub fn request(&mut self, method: &str, arguments: &Arguments) -> Value {
        let mut given = arguments.all();
        let mut leaves = Vec::new();
        // An open file among the arguments is sent whole.
        for value in &given {
            match value {
                Value::Handle(file) => leaves.push(self.content(&file.name)),
                Value::Dict(files) if arguments.keyword("files").is_some() => {
                    let files: Vec<Value> = files.borrow().iter().map(|(_, file)| file.clone()).collect();
                    for file in files {
                        if let Value::Handle(file) = file {
                            leaves.push(self.content(&file.name));
                        }
                    }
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
        // A token in a header is not known, and the query beside it may well be.
        let known: String = parts.iter().filter_map(Value::known_text).collect();
        let is_query = (body.is_some() || known.contains('{')) && catalogue::is_query(&known);
        carries.extend(body.filter(|_| verb == Verb::Send).map(|body| Cargo::Message(text::fingerprint(body))));
        let urls = self.words(&arguments.get(0, "url"));
        // The fields of a step's second request would be taken for its first one's.
        let fields = json_of_fields(arguments).unwrap_or_default();
        self.reader.bodies.entry(self.step).and_modify(String::clear).or_insert(fields);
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

    pub fn method_name(&self, value: &Value) -> String {
        value.known_text().unwrap_or("post").to_lowercase()
    }

    pub fn open_database(&mut self, name: &Value) -> Value {
        let path = self.each(name, |code, name| Value::text(programs::database_path(&code.string(name))));
        if path.known_text().is_none_or(programs::is_database_file) {
            self.content(&path);
        }
        Value::handle(HandleKind::Database, path)
    }

    pub fn connection_method(&mut self, handle: &Handle, name: &str, arguments: &Arguments) -> Value {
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
                let given = arguments.get(if name == "sendmail" { 1 } else { 2 }, "to_addrs");
                let given = if let Value::None = given { mail_recipients(&arguments.first()) } else { given };
                let all = if let Value::List(_) = given { self.items(&given) } else { vec![given] };
                let mut addresses: Vec<String> = all.iter().flat_map(|one| self.words(one)).collect();
                addresses.extend(addresses.is_empty().then(|| UNKNOWN.to_owned()));
                let carries = self.cargo(&arguments.all());
                for address in addresses.iter().flat_map(|list| list.split(',')) {
                    let manner = Manner { is_fully_addressed: true, ..Manner::default() };
                    let effect = Effect::new(Verb::Send, Target::recipient("mail", address.trim())).in_manner(manner);
                    self.reader.add(self.step, effect.carrying(carries.clone()));
                }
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
}
