//! Libraries that are a service's client. Their code is not read, so the verbs in their methods tell what they do.

use serde_json::Value as Json;

use super::{Arguments, Dialect, Evaluator, Value};
use crate::base::words::Words;
use crate::reading::catalogue::{self, Defaults, Line, Phrase};
use crate::reading::holes::UNKNOWN;
use crate::reading::{Deed, Effect, Method, Resource, Target, Verb, programs, recipients};

/// On an object of unknown make, each of these may as well be a list's, a file's or a table's.
const COMMONPLACE: Words<'_> = Words(
    "add append apply clear close copy drop drop_duplicates flush format insert merge open push put remove replace \
     reset rotate run save set start stop truncate unlink update write setdefault startsWith replaceAll",
);
const UNMISTAKABLE: [&str; 6] = ["door", "garage", "disarm", "payment", "payout", "send_sms"];
const RUNNING_SQL: Words<'_> = Words("query execute exec sql raw unsafe text exec_driver_sql");

/// A call's keywords, or its one dictionary. An argument that goes by its position may mean anything.
fn fields_of(arguments: &Arguments) -> Option<Json> {
    match (&arguments.positional[..], &arguments.keywords[..]) {
        ([fields @ Value::Dict(_)], []) => as_json(fields, 0),
        ([], keywords) => keywords.iter().map(|(name, value)| Some((name.clone(), as_json(value, 1)?))).collect(),
        _ => None,
    }
}

fn as_json(value: &Value, depth: usize) -> Option<Json> {
    match value {
        _ if depth > 3 => None,
        Value::None => Some(Json::Null),
        Value::Bool(truth) => Some((*truth).into()),
        Value::Int(number) => Some((*number).into()),
        Value::List(items) if items.borrow().len() <= 16 => {
            items.borrow().iter().map(|item| as_json(item, depth + 1)).collect()
        }
        Value::Dict(pairs) if pairs.borrow().len() <= 16 => {
            let field =
                |(key, inner): &(Value, Value)| Some((key.known_text()?.to_owned(), as_json(inner, depth + 1)?));
            pairs.borrow().iter().map(field).collect()
        }
        _ => Some(value.known_text().unwrap_or(UNKNOWN).into()),
    }
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// Notes a call of a library's function, by its whole name with dots.
    pub fn library_called(&mut self, name: &str, arguments: &Arguments) {
        let mut parts = name.split('.');
        let library = parts.next().unwrap_or_default();
        if self.reader.library_entries(library).is_empty() {
            return;
        }
        if !self.clients.iter().any(|known| known == library) {
            self.clients.push(library.to_owned());
        }
        // A class's name says what is made, and not what is done.
        let words: Vec<&str> = parts.collect();
        if words.last().is_some_and(|last| last.starts_with(char::is_lowercase)) {
            self.client_call(library, &words, arguments, true);
        }
    }

    /// Notes a call of a method on an object that one of the clients in use may have made.
    pub fn method_called(&mut self, method: &str, arguments: &Arguments) {
        // Whatever the library, these leave no doubt.
        let said = Phrase::of(&[method])
            .filter(|_| self.clients.is_empty() && UNMISTAKABLE.iter().any(|it| method.to_lowercase().contains(it)));
        if said.is_some() {
            self.client_call("code", &[method], arguments, true);
        }
        for library in self.clients.clone() {
            self.client_call(&library, &[method], arguments, !COMMONPLACE.has(method));
        }
    }

    fn client_call(&mut self, library: &str, words: &[&str], arguments: &Arguments, takes_verbs: bool) {
        let entries = self.reader.library_entries(library);
        let (method, first) = (words.last().copied().unwrap_or_default(), arguments.positional.first());
        if RUNNING_SQL.has(method)
            && let Some(sql @ Value::Text(_)) = first
        {
            let sql = self.string(sql);
            let changes =
                programs::sql_effects(&sql).into_iter().filter(|effect| !effect.target.scope().ends_with("rows"));
            return changes.for_each(|effect| self.reader.add(self.step, effect));
        }
        let texts = arguments.positional.iter().filter_map(Value::known_text).take(4);
        let keywords: Vec<String> = arguments.keywords.iter().map(|(name, _)| format!("--{name}")).collect();
        let options = keywords.iter().map(|name| (name.as_str(), None)).collect();
        let line = Line { words: [method].into_iter().chain(texts).collect(), options, is_request: false };
        let by_verb = || Phrase::of(words)?.beside(library).label(Defaults::of_service(&entries, Deed::Work));
        let found = catalogue::find_row(&entries, &line);
        if let Some((found, host)) = found.as_ref().and_then(|it| Some((it, it.entry.hosts.split_whitespace().next()?)))
        {
            let mut request = Effect::new(Verb::Send, Target::url(&format!("https://{host}/")));
            request.manner.method = Some(Method::Post);
            found.label.mark(&mut request.manner, 1);
            return self.reader.add(self.step, request);
        }
        let label = found.map(|found| found.label);
        let Some(label) = label.or_else(|| takes_verbs.then(by_verb)?).filter(|label| label.deed > Deed::Work) else {
            return;
        };
        let is_addressed = label.kind == Resource::Item && matches!(label.deed, Deed::SendMail | Deed::SendMessage);
        if let Some(addresses) = is_addressed.then(|| recipients::named_in(&fields_of(arguments)?)).flatten() {
            for address in addresses {
                let channel = if label.deed == Deed::SendMail { "mail" } else { library };
                let carries = self.cargo(&arguments.all());
                let mut effect = Effect::new(label.verb, Target::recipient(channel, &address)).carrying(carries);
                label.mark(&mut effect.manner, 1);
                effect.manner.is_fully_addressed = true;
                self.reader.add(self.step, effect);
            }
            return;
        }
        let target = match label.kind {
            Resource::Item if label.deed.is_message() => Target::recipient(library, UNKNOWN),
            kind => Target::resource(kind, format!("{library} {}", words.join("."))),
        };
        let mut effect = Effect::new(label.verb, target);
        label.mark(&mut effect.manner, 1);
        self.reader.add(self.step, effect);
    }
}
