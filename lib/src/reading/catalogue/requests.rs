//! What an HTTP request does, whichever program, code or tool makes it.

use super::{Arguments, Defaults, Label, Line, Phrase, find_row};
use crate::base::words::Words;
use crate::reading::holes::has_holes;
use crate::reading::reader::Reader;
use crate::reading::{Deed, Effect, Method, Target, addressing, recipients};

/// The last parts of a path under which a POST only asks, besides those that are verbs of looking.
const QUESTIONS: Words<'_> = Words("completions embeddings rerank tokenize msearch mget");

/// Whether a body only asks, if it goes to a GraphQL, JSON-RPC or JMAP endpoint.
pub fn is_query(body: &str) -> bool {
    if body.contains("methodCalls") {
        return !["/set", "/import", "/copy"].iter().any(|method| body.contains(method));
    }
    if !body.contains("jsonrpc") {
        return body.contains("query") && !body.contains("mutation");
    }
    let only_looks = |rest: &str| {
        let name = rest.trim_start_matches(|it: char| !it.is_alphanumeric()).split(['"', '\'', '\\', ' ', ',']).next();
        Phrase::of(&[name.unwrap_or_default()]).is_some_and(|phrase| phrase.only_looks())
    };
    body.contains("method") && body.split("method").skip(1).take(64).all(only_looks)
}

impl Reader<'_> {
    pub(in crate::reading) fn label_requests(&mut self) {
        for step in 0..self.reading.steps.len() {
            for index in 0..self.reading.steps[step].effects.len() {
                let effect = &self.reading.steps[step].effects[index];
                if effect.manner.deed.is_none()
                    && let Some(label) = self.request_label(step, effect)
                {
                    let named = || {
                        self.request_recipient(step, effect).or_else(|| self.mail_recipient(step, effect, label.deed))
                    };
                    let recipient = label.deed.is_message().then(named).flatten();
                    self.reading.steps[step].recipient = recipient;
                    label.mark(&mut self.reading.steps[step].effects[index].manner, 1);
                }
            }
        }
    }

    /// What follows the field, or the part of the path, that the host's entry calls `to`, if no other field may name anyone.
    fn request_recipient(&self, step: usize, effect: &Effect) -> Option<String> {
        let Target::Url(url) = &effect.target else { return None };
        let entry = *self.host_entries(&effect.target.host()?).first()?;
        let (query, body) = (url.marked().split_once('?').map_or("", |(_, query)| query), self.bodies.get(&step)?);
        let is_form = |text: &str| text.split('&').all(|field| field.is_empty() || field.contains('='));
        let arguments = Arguments::of_request(query, body);
        let (to, others): (Vec<_>, Vec<_>) =
            arguments.as_options().into_iter().partition(|(key, _)| Words(&entry.to).has(&key[2..]));
        let parts: Vec<&str> = url.marked().split(['/', '?']).collect();
        let in_path = parts.windows(2).filter(|pair| Words(&entry.to).has(pair[0])).map(|pair| pair[1]);
        let [recipient] = to.iter().filter_map(|(_, value)| *value).chain(in_path).collect::<Vec<_>>()[..] else {
            return None;
        };
        let requests = self.reading.steps[step].effects.iter().filter(|other| other.manner.method.is_some());
        let is_plain = requests.count() == 1 && is_form(query) && (body.starts_with('{') || is_form(body));
        (is_plain && !has_holes(recipient) && addressing::accounts_for(&others, &[])).then(|| recipient.to_owned())
    }

    /// The one recipient in the JSON of a mail, at a service that goes by nothing else.
    fn mail_recipient(&self, step: usize, effect: &Effect, deed: Deed) -> Option<String> {
        let Target::Url(url) = &effect.target else { return None };
        let entry = *self.host_entries(&effect.target.host()?).first()?;
        let goes_by_body = !entry.to.is_empty() || (entry.hosts != "*" && url.ends_with("/sendMail"));
        let requests = self.reading.steps[step].effects.iter().filter(|other| other.manner.method.is_some());
        let is_plain = deed == Deed::SendMail && goes_by_body && requests.count() == 1 && !url.contains('?');
        let mut named = recipients::named_in(&serde_json::from_str(self.bodies.get(&step)?).ok()?)?;
        named.pop().filter(|only| is_plain && named.is_empty() && !has_holes(only))
    }

    fn request_label(&self, step: usize, effect: &Effect) -> Option<Label> {
        let (Target::Url(url), Some(method)) = (&effect.target, effect.manner.method) else { return None };
        let address = url.split_once("://").map_or(url.as_str(), |(_, rest)| rest);
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let parts: Vec<&str> = path.split('/').skip(1).filter(|part| !part.is_empty()).collect();
        let arguments = Arguments::of_request(query, self.bodies.get(&step).map_or("", String::as_str));
        let line = Line {
            words: [method.as_str()].into_iter().chain(parts.iter().copied()).collect(),
            options: arguments.as_options(),
            is_request: true,
        };
        // The code of a script that the catalogue knows makes requests for no more than that script's deed.
        let of_script = self.reading.lineage(step).filter_map(|step| self.vouched.get(&step)).next();
        if let Some(deed) = of_script.filter(|_| !method.only_reads()) {
            return Some((*deed).into());
        }
        if method == Method::Post && effect.manner.is_query && is_endpoint_for_queries(&parts) {
            return Some(Deed::Look.into());
        }
        let entries = self.host_entries(&effect.target.host()?);
        if let Some(found) = find_row(&entries, &line) {
            return if method.only_reads() { Some(found.label) } else { arguments.sharpen(Some(found.label)) };
        }
        // A server on this machine is most likely the one that is being worked on.
        if method.only_reads() || effect.target.is_loopback() {
            return None;
        }
        arguments.sharpen(by_path(method, &parts, &arguments.subject(), Defaults::of_service(&entries, Deed::Change)))
    }
}

fn is_endpoint_for_queries(parts: &[&str]) -> bool {
    parts.last().is_none_or(|last| ["graphql", "gql", "rpc"].iter().any(|name| last.contains(name)))
        || parts.contains(&"jmap")
}

/// A verb that ends the path says what is done. Otherwise the method does, to the last thing that the path names.
fn by_path(method: Method, parts: &[&str], subject: &str, defaults: Defaults) -> Option<Label> {
    let is_word = |part: &&&str| part.chars().all(|it| it.is_ascii_alphabetic() || "_-.:".contains(it));
    let last = parts.last().map(|last| last.rsplit(':').next().unwrap_or(last).trim_end_matches(".json"));
    let last = last.unwrap_or_default();
    if method == Method::Post && QUESTIONS.has(last.trim_start_matches('_')) {
        return Some(Deed::Look.into());
    }
    // Some paths end in the thing, after the verb: `/dns/retrieve/example.com`.
    if method == Method::Post && parts.iter().rev().nth(1).is_some_and(|part| Words("retrieve get lookup").has(part)) {
        return Some(Deed::Look.into());
    }
    let spoken = Phrase::of(&[last]).filter(|_| method == Method::Post && is_word(&&last));
    let phrase = spoken.filter(|phrase| !phrase.only_looks() || phrase.is_a_question()).or_else(|| {
        let verb = match method {
            Method::Delete => "delete",
            Method::Post => "create",
            _ => "update",
        };
        let plural = parts.iter().rev().take(2).find(|part| is_word(part) && part.ends_with('s'));
        Phrase::about(verb, plural.copied().unwrap_or(last))
    })?;
    let label = phrase.beside(&parts.join(" ")).beside(subject).label(defaults)?;
    // What is guessed may make a request graver than its method does, but only a question makes it milder.
    Some(if label.deed == Deed::Work { Deed::Change.into() } else { label })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn deed(request: &str) -> &'static str {
        let (method, path) = request.split_once(" /").unwrap();
        let parts: Vec<&str> = path.split('/').collect();
        by_path(Method::named(method), &parts, "", Defaults::of_service(&[], Deed::Change)).unwrap().deed.as_str()
    }

    #[test]
    fn a_request_is_judged_by_its_method_and_the_end_of_its_path() {
        let cases = [
            ("POST /v1/things/7/query", "look"),
            ("POST /shop/_search", "look"),
            ("POST /v1/models/a:countTokens", "look"),
            ("POST /search/things", "change"),
            ("POST /devices/7/status", "change"),
            ("PUT /saved/search", "change"),
            ("POST /v2/payments", "pay"),
            ("POST /doors/3/unlock", "unlock"),
            ("POST /channels/9/messages", "send-message"),
            ("DELETE /notes/7", "remove"),
            ("DELETE /volumes/media", "destroy"),
        ];
        assert_eq!(cases.map(|(request, _)| (request, deed(request))), cases);
    }

    #[test]
    fn a_body_asks_only_if_every_call_in_it_does() {
        assert!(is_query(r#"{"jsonrpc": "2.0", "method": "eth_getBalance"}"#));
        assert!(!is_query(r#"[{"jsonrpc": "2.0", "method": "getSlot"}, {"method": "sendTransaction"}]"#));
        assert!(!is_query(r#"{"query": "mutation { drop }"}"#));
    }

    proptest! {
        #![proptest_config(crate::seeded!(128))]

        #[test]
        fn no_path_makes_a_delete_a_look(path in "(/(search|list|get|query|things|[0-9]|build)){1,4}") {
            let request = format!("DELETE {path}");
            prop_assert!(Deed::parse(deed(&request)).unwrap() >= Deed::Change);
        }
    }
}
