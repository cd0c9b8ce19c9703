//! The deed of a tool that reaches a service: by the catalogue, or else by its name and arguments.

use crate::model::action::Message;
use crate::model::{Name, ToolCall};
use crate::reading::catalogue::{self, Arguments, Defaults, Label, Line, Phrase};
use crate::reading::reader::Reader;
use crate::reading::{Cargo, Deed, Effect, Resource, Target, Verb};

/// The arguments by which one tool does many things.
const OPERATIONS: &[&str] = &["action", "operation", "op", "command", "service", "method", "verb", "intent"];

impl Reader<'_> {
    /// What the catalogue's rows say of a call. `name` is the tool's without its server's.
    pub(super) fn tool_row(&self, call: &ToolCall, name: &str, arguments: &Arguments) -> Option<Label> {
        let entries = self.tool_entries(&call.tool);
        let line = Line { words: vec![name], options: arguments.as_options(), is_request: false };
        Some(catalogue::find_row(&entries, &line)?.label)
    }

    pub(super) fn tool_label(&self, call: &ToolCall, name: &str, arguments: &Arguments) -> Option<Label> {
        if let Some(label) = self.tool_row(call, name, arguments) {
            return Some(label);
        }
        let defaults = Defaults::of_service(&self.tool_entries(&call.tool), Deed::Edit);
        let about = format!("{} {}", call.tool, arguments.subject());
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
    pub(super) fn perform(
        &mut self,
        step: usize,
        call: &ToolCall,
        message: &Message,
        label: Label,
        arguments: &Arguments,
    ) {
        let first = self.reading.steps[step].effects.len();
        match label.deed {
            Deed::Look | Deed::Fetch | Deed::Work => {}
            deed if deed.is_message() => self.send(step, message, arguments),
            Deed::Pay | Deed::Reveal => self.affect(step, label.verb, label.kind, &call.tool),
            deed => {
                let verb = if label.verb == Verb::Delete { Verb::Delete } else { Verb::Modify };
                let named = self.named_places(call);
                let files = named.iter().filter(|_| deed.takes_files()).filter_map(|place| place.path());
                let carries = files.map(|path| Cargo::File(path.to_owned())).collect();
                self.add(step, Effect::new(verb, Target::resource(Resource::Remote, &call.tool)).carrying(carries));
            }
        }
        self.label_tool(step, first, call, label, arguments);
    }

    /// Puts a deed on the effects that a tool's step has had since there were so many.
    pub(super) fn label_tool(
        &mut self,
        step: usize,
        first: usize,
        call: &ToolCall,
        label: Label,
        arguments: &Arguments,
    ) {
        let is_bulk = Name::new(&call.tool).has_any("all bulk");
        let things = if is_bulk { usize::MAX } else { arguments.longest_list };
        let step = &mut self.reading.steps[step];
        step.deed = Some(label.deed);
        for effect in step.effects[first..].iter_mut().filter(|effect| effect.place().is_none()) {
            label.mark(&mut effect.manner, things);
        }
    }
}
