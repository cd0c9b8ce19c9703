//! Libraries that take a command line apart: `util.parseArgs`, minimist and commander.

use super::JavaScript;
use super::arrays::nth;
use super::functions::is_function;
use super::operators::truth;
use crate::base::words::Words;
use crate::reading::evaluator::{Called, Command, HandleKind, Parameter, Takes, Value};
use crate::reading::holes::UNKNOWN;

/// commander's methods that only describe a command, or loosen its checks.
const DESCRIBING: Words<'_> = Words(
    "description summary version usage helpOption addHelpText showHelpAfterError showSuggestionAfterError \
     allowExcessArguments exitOverride configureHelp configureOutput help outputHelp error",
);

fn camel_case(name: &str) -> String {
    let mut parts = name.split('-');
    let mut joined = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut letters = part.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters));
    }
    joined
}

fn operands(name: &str) -> Parameter {
    Parameter::new(name, Vec::new(), Takes::List(usize::MAX), Value::None)
}

/// The values of a command's options by their names.
fn options_of(called: &Called) -> Vec<(Value, Value)> {
    let mut pairs: Vec<(Value, Value)> = Vec::new();
    for (parameter, value) in called.values.iter().filter(|(parameter, _)| !parameter.flags.is_empty()) {
        match pairs.iter_mut().find(|(name, _)| name.known_text() == Some(&parameter.name)) {
            Some((_, earlier)) if !value.is_same(&parameter.default) => *earlier = value.clone(),
            Some(_) => {}
            None => pairs.push((Value::text(&parameter.name), value.clone())),
        }
    }
    pairs
}

fn operands_of(called: &Called) -> Vec<Value> {
    called.values.iter().filter(|(parameter, _)| parameter.flags.is_empty()).map(|(_, value)| value.clone()).collect()
}

impl JavaScript<'_, '_> {
    pub(super) fn arguments_library(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        Some(match name {
            "util.parseArgs" => self.parse_args(&first),
            "minimist" => self.minimist(&first, &second),
            "commander.Command" | "commander.createCommand" => {
                let names = self.words(&first);
                self.add_command(None, Command { names, ..Command::default() })
            }
            _ => return None,
        })
    }

    /// The words in a list, or else those after the script's name.
    fn given_words(&mut self, list: &Value) -> Vec<String> {
        let (list, skipped) = if let Value::None = list { (self.dialect.argv.clone(), 2) } else { (list.clone(), 0) };
        let items = self.items(&list);
        items.iter().skip(skipped).filter(|item| !item.is_unsure_mark()).map(|item| self.string(item)).collect()
    }

    fn parse_alone(&mut self, command: Command, words: &Value) -> Called {
        let (index, words) = (self.commands.len(), self.given_words(words));
        self.add_command(None, command);
        self.parse_command_line(index, &words)
    }

    fn parse_args(&mut self, settings: &Value) -> Value {
        let mut command = Command { parameters: vec![operands("")], ..Command::default() };
        command.is_open =
            truth(&self.option(settings, "strict")) != Some(true) && self.own_property(settings, "strict").is_some();
        let declared = self.option(settings, "options");
        for (name, option) in self.pairs(&declared) {
            let name = self.string(&name);
            let [short, kind, multiple, default] =
                ["short", "type", "multiple", "default"].map(|it| self.option(&option, it));
            let flags = short.known_text().map(|letter| format!("-{letter}")).into_iter().chain([format!("--{name}")]);
            let takes = match (kind.known_text(), truth(&multiple)) {
                (Some("boolean"), _) => Takes::Switch,
                (_, Some(false)) => Takes::One,
                _ => Takes::Repeated,
            };
            command.parameters.push(Parameter::new(&name, flags.collect(), takes, default));
        }
        let words = self.option(settings, "args");
        let called = self.parse_alone(command, &words);
        Value::object([("values", Value::dict(options_of(&called))), ("positionals", nth(&operands_of(&called), 0))])
    }

    fn minimist(&mut self, words: &Value, settings: &Value) -> Value {
        let mut command = Command { parameters: vec![operands("_")], is_open: true, ..Command::default() };
        let flag = |name: &str| format!("{}{name}", if name.len() == 1 { "-" } else { "--" });
        let [switches, defaults, aliases] = ["boolean", "default", "alias"].map(|name| self.option(settings, name));
        let switches = if let Value::List(_) = switches { self.given_words(&switches) } else { self.words(&switches) };
        let mut groups: Vec<Vec<String>> = Vec::new();
        for (name, others) in self.pairs(&aliases) {
            let others = if let Value::List(_) = others { self.given_words(&others) } else { self.words(&others) };
            groups.push([self.words(&name), others].concat());
        }
        let defaulted = self.keys(&defaults);
        for name in [switches.clone(), self.given_words(&defaulted)].concat() {
            if !groups.iter().any(|group| group.contains(&name)) {
                groups.push(vec![name]);
            }
        }
        for group in &groups {
            let takes = if group.iter().any(|name| switches.contains(name)) { Takes::Switch } else { Takes::One };
            let default = group.iter().find_map(|name| self.own_property(&defaults, name)).unwrap_or_default();
            command.parameters.push(Parameter::new(
                &group[0],
                group.iter().map(|name| flag(name)).collect(),
                takes,
                default,
            ));
        }
        let called = self.parse_alone(command, words);
        let mut pairs = options_of(&called);
        for (group, (_, value)) in groups.iter().zip(pairs.clone()) {
            pairs.extend(group.iter().skip(1).map(|alias| (Value::text(alias), value.clone())));
        }
        pairs.push((Value::text("_"), nth(&operands_of(&called), 0)));
        Value::dict(pairs)
    }

    /// commander's `program`, which all modules share.
    pub(super) fn shared_program(&mut self) -> Value {
        if let Value::None = self.dialect.program {
            self.dialect.program = self.add_command(None, Command::default());
        }
        self.dialect.program.clone()
    }

    pub(super) fn commander_method(&mut self, command: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let (index, first) = (self.command_of(command)?, nth(arguments, 0));
        let spelled = first.known_text().unwrap_or(UNKNOWN);
        match name {
            "command" => {
                let (name, declared) = spelled.split_once(' ').unwrap_or((spelled, ""));
                // With a description it is another program, and the default one runs without being named.
                if arguments.len() > 1 {
                    self.note_gap();
                    self.dialect.has_unread_commands = true;
                }
                let parameters = declared.split_whitespace().map(|word| Self::operand(word, Value::None)).collect();
                let inner = Command { names: vec![name.to_owned()], parameters, ..Command::default() };
                let inner = self.add_command(Some(index), inner);
                return Some(if nth(arguments, 1).known_text().is_some() { command.clone() } else { inner });
            }
            "addCommand" => {
                let inner = self.command_of(&first)?;
                self.commands[index].subcommands.push(inner);
            }
            "alias" | "name" => self.commands[index].names.push(spelled.to_owned()),
            "argument" | "arguments" => {
                let default = arguments.iter().skip(2).find(|value| !is_function(value)).cloned().unwrap_or_default();
                let declared = spelled.split_whitespace().map(|word| Self::operand(word, default.clone()));
                self.commands[index].parameters.extend(declared);
            }
            "option" | "requiredOption" => {
                self.commands[index].parameters.push(Self::commander_option(spelled, arguments))
            }
            "action" => self.commands[index].handler = first,
            "parse" | "parseAsync" => {
                self.dialect.has_unread_commands |= !arguments.iter().all(|words| words.is_same(&self.dialect.argv));
                let words = self.given_words(&Value::None);
                self.run_commander(index, &words);
            }
            "opts" | "optsWithGlobals" => return Some(self.commander_property(command, name)),
            _ if DESCRIBING.has(name) => {}
            _ => {
                // What is declared in another way leaves the command line open, so any handler may run.
                self.note_foreign(arguments, arguments);
                self.dialect.has_unread_commands = true;
            }
        }
        Some(command.clone())
    }

    /// What parsing has left on a command.
    pub(super) fn commander_property(&mut self, command: &Value, name: &str) -> Value {
        let argv = self.dialect.argv.clone();
        let presets = self.command_of(command).map_or(&[][..], |index| &self.commands[index].presets);
        let found = presets.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone());
        found.unwrap_or_else(|| self.derived(&[argv]))
    }

    /// `<name>`, `[name]` or `<names...>`.
    fn operand(spelled: &str, default: Value) -> Parameter {
        let takes = if spelled.contains("...") { Takes::List(usize::MAX) } else { Takes::One };
        Parameter::new(spelled, Vec::new(), takes, default)
    }

    /// `-n, --dry-run`, `--no-backup` or `--out <file>`, then its description, its parser and its default.
    fn commander_option(spelled: &str, arguments: &[Value]) -> Parameter {
        let flags: Vec<String> =
            spelled.split([',', ' ', '|']).filter(|it| it.starts_with('-')).map(str::to_owned).collect();
        let long = flags.last().map_or("", |flag| flag.trim_start_matches('-'));
        let default = arguments.iter().skip(2).rfind(|value| !is_function(value) && !matches!(value, Value::Name(_)));
        let (takes, usual) = match long.strip_prefix("no-") {
            Some(_) => (Takes::Nothing(Value::Bool(false)), Value::Bool(true)),
            None if spelled.contains("...") => (Takes::List(usize::MAX), Value::None),
            None if spelled.contains(['<', '[']) => (Takes::One, Value::None),
            None => (Takes::Switch, Value::None),
        };
        let name = camel_case(long.trim_start_matches("no-"));
        let mut parameter = Parameter::new(&name, flags, takes, default.cloned().unwrap_or(usual));
        parameter.convert = arguments.get(2).filter(|value| is_function(value)).cloned();
        parameter
    }

    fn run_commander(&mut self, program: usize, words: &[String]) {
        if self.dialect.has_unread_commands {
            let handlers: Vec<Value> = self.commands.iter().map(|command| command.handler.clone()).collect();
            let given: Vec<Value> = words.iter().map(Value::text).collect();
            return self.call_back(&handlers, &given);
        }
        // The program's own options may stand anywhere, so every subcommand takes them too.
        let mut shared = self.commands[program].parameters.clone();
        shared.retain(|parameter| !parameter.flags.is_empty());
        self.reader.work_on(8 * shared.len() * self.commands.len());
        for (_, command) in self.commands.iter_mut().enumerate().filter(|(index, _)| *index != program) {
            command.parameters.extend(shared.iter().cloned());
        }
        let called = self.parse_command_line(program, words);
        self.run_action(&called, program, &[]);
    }

    fn run_action(&mut self, called: &Called, program: usize, outer: &[(Parameter, Value)]) {
        let mut values = outer.to_vec();
        for (parameter, value) in &called.values {
            let value = match &parameter.convert {
                Some(convert) if !value.is_same(&parameter.default) => {
                    self.call(convert, &[value.clone(), parameter.default.clone()])
                }
                _ => value.clone(),
            };
            values.push((parameter.clone(), value));
        }
        let all = Called { values, inner: Vec::new(), chosen: None, ..*called };
        let (options, mut given) = (Value::dict(options_of(&all)), operands_of(called));
        for index in [program, called.command] {
            let left = ["opts", "optsWithGlobals"].map(|name| (name.to_owned(), options.clone()));
            self.commands[index].presets.extend(left);
        }
        for inner in &called.inner {
            let was_uncertain = self.is_uncertain;
            self.is_uncertain |= called.inner.len() > 1;
            self.run_action(inner, program, &all.values);
            self.is_uncertain = was_uncertain;
        }
        if called.inner.is_empty() && !called.wants_help {
            let command = Value::handle(HandleKind::Parser, Value::Int(called.command as i64));
            given.extend([options, command.clone()]);
            let handler = self.commands[called.command].handler.clone();
            let handler = self.bound(&handler, &command);
            self.call(&handler, &given);
        }
    }
}
