//! `argparse`.

use std::collections::BTreeMap;

use super::Python;
use crate::reading::Kind;
use crate::reading::evaluator::{Arguments, Called, Command, Parameter, Takes, Value};

/// What an option or argument is kept under: its first long flag, or else its first word.
pub fn name_for(spellings: &[String]) -> String {
    let spelled = spellings.iter().find(|flag| flag.starts_with("--")).or(spellings.first());
    spelled.map(|flag| flag.trim_start_matches('-').replace('-', "_")).unwrap_or_default()
}

impl Python<'_, '_> {
    pub(super) fn texts(&mut self, list: &Value) -> Vec<String> {
        let items = self.items(list);
        items.iter().filter(|item| !item.is_unsure_mark()).map(|item| self.string(item)).collect()
    }

    /// `ArgumentParser(…)`, or `add_parser(…)` under these names.
    pub(super) fn new_parser(&mut self, parent: Option<usize>, names: Vec<String>, arguments: &Arguments) -> Value {
        let mut command = Command { names, ..Command::default() };
        for inherited in self.items(&arguments.keyword("parents").cloned().unwrap_or_default()) {
            if let Some(inherited) = self.command_of(&inherited) {
                command.parameters.extend(self.commands[inherited].parameters.clone());
                command.presets.extend(self.commands[inherited].presets.clone());
            }
        }
        self.reader.work_on(8 * command.parameters.len());
        self.add_command(parent, command)
    }

    pub(super) fn parser_method(&mut self, parser: &Value, name: &str, arguments: &Arguments) -> Option<Value> {
        let command = self.command_of(parser)?;
        match name {
            "add_argument" => {
                let parameter = self.argument(arguments);
                self.commands[command].parameters.push(parameter);
            }
            "add_subparsers" => {
                let dest = arguments.keyword("dest").and_then(Value::known_text);
                self.commands[command].chosen_in = dest.map(str::to_owned);
            }
            "add_parser" => {
                let mut names = self.texts(&arguments.keyword("aliases").cloned().unwrap_or_default());
                names.extend(self.words(&arguments.get(0, "name")));
                return Some(self.new_parser(Some(command), names, arguments));
            }
            "set_defaults" => self.commands[command].presets.extend(arguments.keywords.iter().cloned()),
            "parse_args" | "parse_known_args" | "parse_intermixed_args" => {
                let words = self.given_words(&arguments.get(0, "args"));
                let called = self.parse_command_line(command, &words);
                let values = self.namespace(&called);
                let namespace = Value::object(values.iter().map(|(name, value)| (name.as_str(), value.clone())));
                return Some(if name == "parse_known_args" {
                    Value::list([namespace, Value::unknown()])
                } else {
                    namespace
                });
            }
            _ => return self.decorated_method(parser, command, name, arguments).or(Some(parser.clone())),
        }
        Some(parser.clone())
    }

    fn argument(&mut self, arguments: &Arguments) -> Parameter {
        let spellings = self.texts(&Value::list(arguments.positional.clone()));
        let setting = |name| arguments.keyword(name).cloned().unwrap_or_default();
        let (action, count) = (setting("action"), setting("nargs"));
        let (takes, default) = match (action.known_text(), &count) {
            (Some("store_true"), _) => (Takes::Nothing(Value::Bool(true)), Value::Bool(false)),
            (Some("store_false"), _) => (Takes::Nothing(Value::Bool(false)), Value::Bool(true)),
            (Some("store_const"), _) => (Takes::Nothing(setting("const")), Value::None),
            (Some("count" | "append_const"), _) | (_, Value::Int(0)) => (Takes::Nothing(Value::unknown()), Value::None),
            (Some("append"), Value::None) => (Takes::Repeated, Value::None),
            (None, _) if matches!(action, Value::Name(_)) => (Takes::Switch, Value::None),
            (_, Value::Int(count)) => (Takes::List(*count as usize), Value::None),
            (_, Value::None) => (Takes::One, Value::None),
            _ if count.known_text() == Some("?") => (Takes::One, Value::None),
            _ => (Takes::List(usize::MAX), Value::None),
        };
        Parameter {
            name: setting("dest").known_text().map_or_else(|| name_for(&spellings), str::to_owned),
            flags: spellings.into_iter().filter(|flag| flag.starts_with('-')).collect(),
            takes,
            default: arguments.keyword("default").cloned().unwrap_or(default),
            convert: arguments.keyword("type").cloned(),
        }
    }

    /// The words in a list, or else the script's own. `@FILE` stands for the lines of a file.
    pub(super) fn given_words(&mut self, list: &Value) -> Vec<String> {
        let given = match list {
            Value::None => self.invocation.arguments.iter().skip(1).cloned().collect(),
            _ => self.texts(list),
        };
        let mut words = Vec::new();
        for word in given {
            match word.strip_prefix('@').filter(|file| self.reader.kind_of(file, &self.directory()) == Kind::File) {
                Some(file) => {
                    let content = self.content(&Value::text(file));
                    let listed = self.string(&content);
                    words.extend(self.reader.list_of(listed.lines(), &self.invocation.state.directory));
                }
                None => words.push(word),
            }
        }
        words
    }

    pub(super) fn converted(&mut self, parameter: &Parameter, value: &Value) -> Value {
        match (&parameter.convert, value) {
            (Some(convert), Value::Text(_)) => self.call(convert, &Arguments::of([value.clone()])),
            (Some(convert), Value::List(_)) => self.map_call(&Arguments::of([convert.clone(), value.clone()])),
            _ => value.clone(),
        }
    }

    /// The values of a command and of its subcommand. Of several that may be called, each name has all their values.
    fn namespace(&mut self, called: &Called) -> BTreeMap<String, Value> {
        let command = self.commands[called.command].clone();
        let mut values = BTreeMap::new();
        if called.wants_help {
            return values;
        }
        let is_given = |(parameter, value): &&(Parameter, Value)| !value.is_same(&parameter.default);
        // Of several options with one name, the first one's default counts.
        for (parameter, value) in called.values.iter().rev() {
            values.insert(parameter.name.clone(), self.converted(parameter, value));
        }
        values.extend(command.presets.iter().cloned());
        for (parameter, value) in called.values.iter().filter(is_given) {
            values.insert(parameter.name.clone(), self.converted(parameter, value));
        }
        // A flag that gives the default's own value cannot be told from its absence.
        for (parameter, value) in &called.values {
            if command.presets.iter().any(|(name, _)| *name == parameter.name)
                && matches!(&parameter.takes, Takes::Nothing(set) if set.is_same(value))
            {
                values.insert(parameter.name.clone(), value.clone());
            }
        }
        if let Some(name) = command.chosen_in {
            let chosen = called.chosen.as_ref().filter(|_| !called.inner.iter().any(|inner| inner.wants_help));
            values.insert(name, chosen.map(Value::text).unwrap_or_default());
        }
        let mut inner_values: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for inner in &called.inner {
            for (name, value) in self.namespace(inner) {
                inner_values.entry(name).or_default().push(value);
            }
        }
        for (name, alternatives) in inner_values {
            let outer = values.remove(&name).filter(|_| alternatives.len() < called.inner.len());
            values.insert(name, self.one_of(alternatives.into_iter().chain(outer)));
        }
        values
    }
}
