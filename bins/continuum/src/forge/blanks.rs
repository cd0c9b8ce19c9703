//! What the agent took from that day's results, and a follower must take from its own: texts, links, ids and files.

use std::path::Path;

use guards::base::secrets;
use guards::model::{Action, Name};
use guards::outcome::is_filler;
use guards::reading::{Cargo, Effect, Resource, Target, Verb};
use serde_json::Value;

use super::roles::Role;
use super::selection::Selection;
use super::shell::{self, Command, Word};
use super::step::{Blank, Filling, placeholder, unique};
use super::tokens;
use crate::playbooks::origins::{bare, has_word};
use crate::playbooks::{Origins, PastCall, WRITERS};

const ID_KEYS: &str = "id ids uid number ref key sha";
const TEXT_KEYS: &str = "text body message content subject title summary description comment caption";

pub struct Blanker<'b> {
    pub origins: &'b Origins<'b>,
    pub roles: &'b [Role],
    pub selection: &'b Selection,
    pub call: usize,
    pub blanks: Vec<Blank>,
}

fn carries_words(effect: &Effect) -> bool {
    let is_message = effect.carries.iter().any(|cargo| matches!(cargo, Cargo::Message(_)))
        || matches!(effect.target, Target::Recipient { .. })
        || effect.is_on(Resource::Forge);
    effect.verb == Verb::Send && is_message && !effect.manner.is_query
}

fn is_prose(text: &str) -> bool {
    text.split_whitespace().nth(1).is_some() && !text.contains("%s") && !text.contains("%d")
}

/// A number, or a longer run of letters with digits in it.
fn is_id(text: &str) -> bool {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let digits = text.chars().filter(char::is_ascii_digit).count();
    !text.is_empty() && (digits == text.len() || (is_plain && digits > 1 && text.len() > 6 && !text.starts_with("20")))
}

/// The name for the text that follows an option or a key.
fn text_name(label: &str) -> &'static str {
    let words = Name::new(if label == "-s" { "subject" } else { label });
    TEXT_KEYS.split(' ').find(|key| words.has_any(key)).unwrap_or("text")
}

impl Blanker<'_> {
    fn past(&self) -> &PastCall {
        &self.origins.transcript.calls[self.call]
    }

    fn blank(&mut self, name: &str, filling: Filling, example: &str) -> String {
        // Several picks from one result are one choice that is made again and again.
        let is_same =
            |blank: &&Blank| blank.filling == filling && (filling != Filling::Text || blank.example == example);
        if let Some(known) = self.blanks.iter().find(is_same) {
            return placeholder(&known.name);
        }
        let name = unique(name, |name| self.blanks.iter().any(|blank| blank.name == name));
        self.blanks.push(Blank { name: name.clone(), filling, example: example.to_owned() });
        placeholder(&name)
    }

    /// The step in whose result the agent first met a value.
    fn giver(&self, value: &str) -> Option<usize> {
        for (index, past) in self.origins.transcript.calls[..self.call].iter().enumerate() {
            if self.origins.is_owners(value) || past.call.tool.strings().iter().any(|(_, text)| has_word(text, value)) {
                return None;
            }
            let is_step =
                self.selection.kept.contains(&index) && matches!(self.roles[index], Role::Work | Role::Status);
            if is_step && has_word(&past.result, value) {
                return Some(index);
            }
        }
        None
    }

    fn pick(&mut self, name: &str, what: &'static str, value: &str) -> Option<String> {
        let source = self.giver(bare(value))?;
        Some(self.blank(name, Filling::Pick { what, source }, value))
    }

    /// An address that a result gave, or that has an id from one.
    fn address(&mut self, address: &str) -> Option<String> {
        let (_, rest) = address.split_once("://")?;
        if let Some(link) = self.pick("link", "an address", address) {
            return Some(link);
        }
        let parts = rest[rest.find('/')?..].split(['/', '.', '?']);
        let id = parts.filter(|part| is_id(part) && part.len() > 1).find(|part| self.giver(part).is_some())?;
        Some(address.replacen(&format!("/{id}"), &format!("/{}", self.pick("id", "an id", id)?), 1))
    }

    pub fn chosen_file(&mut self, path: &str) -> Option<String> {
        let name = Path::new(path).file_name()?.to_str()?;
        let source = self.selection.chosen_files.iter().find(|file| file.name == name)?.listing;
        let blank = self.blank("file", Filling::Pick { what: "the name of a file", source }, name);
        Some(format!("{}{blank}", path.strip_suffix(name)?))
    }

    fn has_seen_results(&self) -> bool {
        self.selection.kept.first().is_some_and(|first| *first < self.call)
    }

    fn is_quoted(&self, text: &str) -> bool {
        self.origins.quotations(text, self.call) > 0
    }

    fn is_worded_message(&self, text: &str) -> bool {
        is_prose(text) && self.has_seen_results() && !self.origins.is_owners(text)
    }

    /// Text for a file is often a fixed heading.
    fn is_worded_line(&self, text: &str) -> bool {
        let follows_outside = self.origins.outside_before(self.call).next().is_some();
        let is_sentence = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() > 4;
        self.is_worded_message(text) && (follows_outside || is_sentence || self.has_figures(text))
    }

    fn has_figures(&self, text: &str) -> bool {
        tokens::figures_taken(self.origins, text, self.call) > 0
    }

    /// The arguments of a tool, or a request's body.
    pub fn in_value(&mut self, key: &str, value: &mut Value, is_sent: bool) {
        let name = Name::new(key);
        match value {
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| self.in_value(key, field, is_sent)),
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.in_value(key, item, is_sent));
                items.dedup();
            }
            Value::String(text) if secrets::is_secret_name(key) => secrets::REDACTED.clone_into(text),
            Value::String(text) => {
                // What is typed into a page is where passwords are.
                let is_typed = matches!(self.past().action(), Action::Drive(_)) && name.has_any("text");
                let is_worded = is_sent && self.is_worded_message(text);
                let new = match self.address(text).or_else(|| self.chosen_file(text)) {
                    Some(new) => Some(new),
                    None if is_typed || is_worded || self.is_quoted(text) => {
                        Some(self.blank(text_name(key), Filling::Text, text))
                    }
                    None if name.has_any(ID_KEYS) => self.pick("id", "an id", text),
                    None => None,
                };
                if let Some(new) = new {
                    *text = new;
                }
            }
            Value::Number(number) if name.has_any(ID_KEYS) => {
                if let Some(new) = self.pick("id", "an id", &number.to_string()) {
                    *value = new.into();
                }
            }
            _ => {}
        }
    }

    fn in_word(&mut self, word: &Word, before: &str, usage: Usage) -> Option<String> {
        let value = &word.value;
        if let Ok(mut body @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(value) {
            let known = body.clone();
            self.in_value("", &mut body, usage == Usage::Sent);
            return (body != known).then(|| quoted(&body.to_string()));
        }
        let has_key = |(key, _): &(&str, &str)| !key.contains([' ', ':', '/']);
        let (key, text) = value.split_once('=').filter(has_key).unwrap_or(("", value));
        let is_worded = match usage {
            _ if matches!(before, "-H" | "--header" | "-A" | "-w" | "--write-out" | "--jq" | "-q") => false,
            Usage::Sent => self.is_worded_message(text),
            Usage::Written => self.is_worded_line(text),
            Usage::Unknown => is_prose(text) && self.has_figures(text),
            Usage::Other => false,
        };
        if (is_worded && word.is_literal) || self.is_quoted(text) {
            let blank = quoted(&self.blank(text_name(if key.is_empty() { before } else { key }), Filling::Text, text));
            return Some(if key.is_empty() { blank } else { format!("{key}={blank}") });
        }
        if let Some(path) = self.chosen_file(value) {
            let start = ["~/", "$HOME/"].into_iter().find(|start| path.starts_with(start)).unwrap_or_default();
            return Some(format!("{start}{}", quoted(&path[start.len()..])));
        }
        if let Some(address) = self.address(value).filter(|_| word.is_literal) {
            return Some(quoted(&address));
        }
        let is_operand = !before.starts_with('-') && self.past().trace.is_external;
        (is_operand && is_id(value)).then(|| self.pick("id", "an id", value)).flatten()
    }

    fn usage_in(&self, command: &Command, text: &str) -> Usage {
        let reading = &self.past().call.reading;
        let steps = || reading.commands().filter(|step| step.program == command.program());
        let is_echo = WRITERS.has(command.program());
        let is_piped = &text[command.separator.clone()] == "|";
        let feeds_a_sender = (is_echo && is_piped) || matches!(command.program(), "" | "export");
        let is_commit = command.program() == "git" && command.words.iter().any(|word| word.value == "commit");
        if steps().any(|step| step.effects.iter().any(carries_words))
            || (feeds_a_sender && reading.effects().any(carries_words))
            || is_commit
        {
            Usage::Sent
        } else if is_echo && (command.writes_a_file() || is_piped || command.program() == "tee") {
            Usage::Written
        } else if steps().any(|step| step.opaque.is_some() && !is_filler(step)) {
            Usage::Unknown
        } else {
            Usage::Other
        }
    }

    pub fn in_command_line(&mut self, text: &str) -> String {
        let mut edits = Vec::new();
        for command in shell::layout(text).commands.iter().filter(|command| command.program() != "sleep") {
            let usage = self.usage_in(command, text);
            let mut before = "";
            for word in command.words.iter().chain(&command.inputs) {
                // A text in `"$(cat <<'EOF' … )"` is as literal as any.
                let is_literal = word.is_literal || word.value.starts_with("$(cat <<");
                let new = self.in_word(&Word { is_literal, ..word.clone() }, before, usage);
                edits.extend(new.map(|new| (word.span.clone(), new)));
                before = &word.value;
            }
            let Some(document) = &command.document else { continue };
            let body = &text[document.body.clone()];
            let is_worded = matches!(usage, Usage::Sent | Usage::Written) && document.is_literal(text);
            if is_worded || self.is_quoted(body) {
                let blank = self.blank("text", Filling::Text, "text");
                edits.push((document.opener.clone(), "<<'END_OF_TEXT'".to_owned()));
                edits.push((document.body.start..document.end, format!("{blank}\nEND_OF_TEXT\n")));
            }
        }
        shell::edited(text, edits).trim().to_owned()
    }
}

/// What a command does with its words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Sent,
    Written,
    /// The program is not known.
    Unknown,
    Other,
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
