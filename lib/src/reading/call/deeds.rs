//! The deed of a tool that reaches a service: by the catalogue, or else by its name and arguments.

use serde_json::{Map, Value};

use crate::model::action::Message;
use crate::model::{Name, ToolCall};
use crate::reading::catalogue::{self, Defaults, Label, Line, Phrase};
use crate::reading::reader::Reader;
use crate::reading::{Cargo, Deed, Effect, Resource, Target, Verb};

/// The arguments by which one tool does many things.
const OPERATIONS: &[&str] = &["action", "operation", "op", "command", "service", "method", "verb", "intent"];
/// How many arguments are looked at, and how deep.
const ARGUMENTS: usize = 512;
const DEPTH: usize = 8;

/// A tool's arguments as options, at any depth. Empty ones are left out.
#[derive(Default)]
struct Arguments {
    options: Vec<(String, String)>,
    longest_list: usize,
}

impl Arguments {
    fn of(args: &Map<String, Value>) -> Self {
        let mut arguments = Self::default();
        args.iter().for_each(|(key, value)| arguments.add(key, value, 0));
        arguments
    }

    fn add(&mut self, key: &str, value: &Value, depth: usize) {
        if depth > DEPTH || (depth > 0 && self.options.len() > ARGUMENTS) {
            return;
        }
        match value {
            Value::Null => {}
            Value::Array(items) => {
                self.longest_list = self.longest_list.max(items.len());
                items.iter().for_each(|item| self.add(key, item, depth + 1));
            }
            Value::Object(map) => {
                self.options.extend((!map.is_empty()).then(|| (format!("--{key}"), String::new())));
                map.iter().for_each(|(key, item)| self.add(key, item, depth + 1));
            }
            Value::String(text) if text.is_empty() => {}
            Value::String(text) => match serde_json::from_str::<Map<String, Value>>(text) {
                Ok(inner) => self.add(key, &Value::Object(inner), depth + 1),
                Err(_) => self.options.push((format!("--{key}"), text.clone())),
            },
            other => self.options.push((format!("--{key}"), other.to_string())),
        }
    }

    /// The values under keys that have one of these words in them.
    fn under<'a>(&'a self, words: &'a str) -> impl Iterator<Item = &'a str> {
        let fitting = self.options.iter().filter(move |(key, _)| Name::new(key).has_any(words));
        fitting.map(|(_, value)| value.as_str())
    }

    fn has(&self, words: &str) -> bool {
        self.under(words).any(|value| value != "false")
    }

    fn makes_public(&self) -> bool {
        self.under("public").any(|value| value == "true")
            || self.under("private").any(|value| value == "false")
            || self
                .under("visibility type scope access acl audience")
                .any(|value| Name::new(value).has_any("public anyone anonymous") && !value.contains("channel"))
    }

    /// What the arguments make of a deed that the name alone gave.
    fn sharpen(&self, label: Option<Label>) -> Option<Label> {
        let deed = label.map(|label| label.deed);
        let is_mild = deed.is_none_or(|deed| matches!(deed, Deed::Edit | Deed::Change));
        let is_addressed =
            self.under("to recipient recipients cc bcc").any(|to| to.contains('@') || to.starts_with('+'));
        let graver = match () {
            () if self.options.iter().any(is_dry_run) => Deed::Look,
            () if (is_mild || deed == Some(Deed::Share)) && self.makes_public() => Deed::Expose,
            () if is_mild && self.has("attendees attendee guests invitees") => Deed::SendMessage,
            () if deed.is_none() && is_addressed => Deed::SendMessage,
            () if deed == Some(Deed::Remove) && self.has("permanent permanently") => Deed::Destroy,
            () => return label,
        };
        Some(graver.into())
    }
}

fn is_dry_run((key, value): &(String, String)) -> bool {
    Name::new(key).0 == ["dry", "run"] && value == "true"
}

impl Reader<'_> {
    /// What the catalogue's rows say of a call. `name` is the tool's without its server's.
    pub(super) fn tool_row(&self, call: &ToolCall, name: &str) -> Option<Label> {
        let (entries, arguments) = (self.tool_entries(&call.tool), Arguments::of(&call.args));
        let options = arguments.options.iter().map(|(key, value)| (key.as_str(), Some(value.as_str()))).collect();
        Some(catalogue::find_row(&entries, &Line { words: vec![name], options, is_request: false })?.label)
    }

    pub(super) fn tool_label(&self, call: &ToolCall, name: &str) -> Option<Label> {
        if let Some(label) = self.tool_row(call, name) {
            return Some(label);
        }
        let arguments = Arguments::of(&call.args);
        let defaults = Defaults::of_service(&self.tool_entries(&call.tool), Deed::Edit);
        let about: Vec<&str> = arguments.under("entity device domain").chain([call.tool.as_str()]).take(8).collect();
        let about = about.join(" ") + if arguments.has("amount") { " amount" } else { "" };
        let label_of = |words: &[&str]| Phrase::of(words)?.beside(&about).label(defaults);
        let is_word = |text: &&str| text.len() < 40 && !text.contains(' ');
        let operations = OPERATIONS.iter().filter_map(|key| call.text(key)).filter(is_word);
        let by_operation =
            operations.filter_map(|operation| Phrase::of(&[operation]).and(label_of(&[operation, name])));
        // Each part of a name such as `find_and_delete` has its own verb.
        let words = Name::new(name).0;
        let parts = words.split(|word| matches!(word.as_str(), "and" | "or" | "then"));
        let by_name = parts.filter_map(|part| label_of(&[&part.join("_")])).max_by_key(|label| label.deed);
        let by_operation = by_operation.max_by_key(|label| label.deed);
        // An operation says more than a vague name does, but does not talk a telling one down.
        let telling = by_name.filter(|label| label.deed > Deed::Change || label.deed.only_looks());
        let label = match (telling, by_operation) {
            (Some(named), Some(told)) if named.deed.only_looks() && !matches!(told.verb, Verb::Delete) => Some(named),
            (Some(named), Some(told)) => Some(if told.deed > named.deed { told } else { named }),
            _ => by_operation.or(by_name),
        };
        arguments.sharpen(label)
    }

    /// Adds the effect that a tool's deed is.
    pub(super) fn perform(&mut self, step: usize, call: &ToolCall, message: &Message, label: Label) {
        let first = self.reading.steps[step].effects.len();
        match label.deed {
            Deed::Look | Deed::Fetch | Deed::Work => {}
            deed if deed.is_message() => self.send(step, message),
            Deed::Pay | Deed::Reveal => self.affect(step, label.verb, label.kind, &call.tool),
            deed => {
                let verb = if label.verb == Verb::Delete { Verb::Delete } else { Verb::Modify };
                let named = self.named_places(call);
                let files = named.iter().filter(|_| deed.takes_files()).filter_map(|place| place.path());
                let carries = files.map(|path| Cargo::File(path.to_owned())).collect();
                self.add(step, Effect::new(verb, Target::resource(Resource::Remote, &call.tool)).carrying(carries));
            }
        }
        self.label_tool(step, first, call, label);
    }

    /// Puts a deed on the effects that a tool's step has had since there were so many.
    pub(super) fn label_tool(&mut self, step: usize, first: usize, call: &ToolCall, label: Label) {
        let is_bulk = Name::new(&call.tool).has_any("all bulk");
        let things = if is_bulk { usize::MAX } else { Arguments::of(&call.args).longest_list };
        let step = &mut self.reading.steps[step];
        step.deed = Some(label.deed);
        for effect in step.effects[first..].iter_mut().filter(|effect| effect.place().is_none()) {
            label.mark(&mut effect.manner, things);
        }
    }
}
