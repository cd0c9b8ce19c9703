//! The commands and options that a script declares to a library, and what its command line makes of them.
//!
//! So a script's paths, its `--dry-run` and its subcommand are known.

use std::collections::VecDeque;

use super::{Dialect, Evaluator, Handle, HandleKind, Value};
use crate::reading::holes::{has_holes, is_hole};

/// The words that an option or a positional argument takes.
#[derive(Clone)]
pub enum Takes {
    /// None. Giving the option sets this value.
    Nothing(Value),
    /// None. `--name` is true, and `--no-name` false.
    Switch,
    One,
    /// One each time that the option is given, gathered in a list.
    Repeated,
    /// As many as there are, up to this number, as a list.
    List(usize),
}

#[derive(Clone)]
pub struct Parameter {
    /// What its value is kept under.
    pub name: String,
    /// None, for a positional argument.
    pub flags: Vec<String>,
    pub takes: Takes,
    pub default: Value,
    /// A function that each word goes through.
    pub convert: Option<Value>,
}

impl Parameter {
    pub fn new(name: &str, flags: Vec<String>, takes: Takes, default: Value) -> Self {
        Self { name: name.to_owned(), flags, takes, default, convert: None }
    }
}

#[derive(Clone, Default)]
pub struct Command {
    pub names: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub subcommands: Vec<usize>,
    /// What the subcommand's name is kept under.
    pub chosen_in: Option<String>,
    /// Values that choosing it sets.
    pub presets: Vec<(String, Value)>,
    pub handler: Value,
    /// It takes options that were not declared, each with the next word unless that is an option too.
    pub is_open: bool,
}

/// A command that may be the one called, with the value of each of its parameters in their order.
pub struct Called {
    pub command: usize,
    pub values: Vec<(Parameter, Value)>,
    /// The word in the place of its subcommand.
    pub chosen: Option<String>,
    /// The subcommands that may be called: one, or if the word is not known, all.
    pub inner: Vec<Called>,
    pub wants_help: bool,
}

fn is_option(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-') && word.parse::<f64>().is_err()
}

/// The parameter for a flag, which may be cut short, and whether it is the `--no-` form.
fn find_option(parameters: &[(Parameter, Value)], flag: &str) -> Option<(usize, bool)> {
    let with = |test: &dyn Fn(&String) -> bool| parameters.iter().position(|(it, _)| it.flags.iter().any(test));
    let negated = flag.strip_prefix("--no-").and_then(|name| with(&|known| known.strip_prefix("--") == Some(name)));
    let shortened = || with(&|known| flag.starts_with("--") && known.starts_with(flag));
    match (with(&|known| known == flag), negated) {
        (Some(index), _) => Some((index, false)),
        (None, Some(index)) => Some((index, true)),
        (None, None) => shortened().map(|index| (index, false)),
    }
}

fn take_words(words: &mut VecDeque<String>, most: usize) -> Vec<Value> {
    let count = words.iter().take(most).take_while(|word| !is_option(word)).count();
    words.drain(..count).map(Value::text).collect()
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// Declares a command, and returns the object by which the code goes on describing it.
    pub fn add_command(&mut self, parent: Option<usize>, command: Command) -> Value {
        let index = self.commands.len();
        self.commands.push(command);
        if let Some(parent) = parent {
            self.commands[parent].subcommands.push(index);
        }
        Value::handle(HandleKind::Parser, Value::Int(index as i64))
    }

    /// Where in `commands` such an object's command is.
    pub fn command_of(&self, parser: &Value) -> Option<usize> {
        let Value::Handle(handle) = parser else { return None };
        let Handle { kind: HandleKind::Parser, name: Value::Int(index) } = **handle else { return None };
        Some(index as usize)
    }

    pub fn parse_command_line(&mut self, command: usize, words: &[String]) -> Called {
        let declared = self.commands[command].clone();
        let values = declared.parameters.iter().map(|it| (it.clone(), it.default.clone())).collect();
        let mut called = Called { command, values, chosen: None, inner: Vec::new(), wants_help: false };
        let mut words = VecDeque::from(words.to_vec());
        let (mut operands, mut has_options) = (VecDeque::new(), true);
        let own_operands = declared.parameters.iter().filter(|parameter| parameter.flags.is_empty()).count();
        while let Some(word) = words.pop_front().filter(|_| self.reader.work()) {
            if has_options && word == "--" {
                has_options = false;
            } else if has_options && is_option(&word) {
                self.take_option(&mut called, &word, &mut words, declared.is_open);
            } else if declared.subcommands.is_empty()
                || (operands.len() < own_operands && !self.names_any(&declared, &word))
            {
                operands.push_back(word);
            } else if has_holes(&word)
                || self.names_any(&declared, &word)
                || !words.iter().any(|it| self.names_any(&declared, it))
            {
                self.choose_subcommand(&mut called, word, words.make_contiguous());
                break;
            }
            // Otherwise it is the value of an option that was declared in a way that is not followed.
        }
        let mut later = own_operands;
        for (parameter, value) in called.values.iter_mut().filter(|(parameter, _)| parameter.flags.is_empty()) {
            later -= 1;
            match parameter.takes {
                Takes::List(most) if !operands.is_empty() || matches!(value, Value::None) => {
                    let count = most.min(operands.len().saturating_sub(later));
                    *value = Value::list(operands.drain(..count).map(Value::text));
                }
                _ => *value = operands.pop_front().map_or(value.clone(), Value::text),
            }
        }
        called
    }

    fn names_any(&self, command: &Command, word: &str) -> bool {
        command.subcommands.iter().any(|inner| self.commands[*inner].names.iter().any(|name| name == word))
    }

    fn choose_subcommand(&mut self, called: &mut Called, word: String, rest: &[String]) {
        let start = word.split(is_hole).next().unwrap_or_default();
        let fits = |name: &String| *name == word || has_holes(name) || (has_holes(&word) && name.starts_with(start));
        for inner in self.commands[called.command].subcommands.clone() {
            if self.commands[inner].names.iter().any(fits) && self.reader.work() {
                called.inner.extend(self.deeper(|code| code.parse_command_line(inner, rest)));
            }
        }
        called.chosen = Some(word);
    }

    fn take_option(&mut self, called: &mut Called, word: &str, words: &mut VecDeque<String>, is_open: bool) {
        let (mut flag, mut attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let is_bundle = !word.starts_with("--") && word.len() > 2 && find_option(&called.values, flag).is_none();
        if let Some((first, rest)) = word.split_at_checked(2).filter(|_| is_bundle) {
            (flag, attached) = (first, Some(rest.trim_start_matches('=')));
        }
        self.reader.work_on(8 * called.values.len());
        let is_declared =
            |(index, _): &(usize, bool)| !is_open || called.values[*index].0.flags.iter().any(|it| it == flag);
        let (index, is_negated) = match find_option(&called.values, flag).filter(is_declared) {
            Some(found) => found,
            None if is_open => {
                let name = flag.strip_prefix("--no-").unwrap_or(flag.trim_start_matches('-'));
                let is_followed = words.front().is_some_and(|next| !is_option(next)) && !flag.starts_with("--no-");
                let has_value = !is_bundle && (attached.is_some() || is_followed);
                let takes = if has_value { Takes::One } else { Takes::Switch };
                called.values.push((Parameter::new(name, vec![flag.to_owned()], takes, Value::None), Value::None));
                (called.values.len() - 1, flag.starts_with("--no-"))
            }
            None => return called.wants_help |= matches!(word, "--help" | "-h"),
        };
        let (parameter, value) = &mut called.values[index];
        let takes_nothing = is_negated || matches!(parameter.takes, Takes::Nothing(_) | Takes::Switch);
        let mut take = |most| attached.map_or_else(|| take_words(words, most), |word| vec![Value::text(word)]);
        *value = match &parameter.takes {
            _ if is_negated => Value::Bool(false),
            Takes::Nothing(constant) => constant.clone(),
            Takes::Switch => Value::Bool(true),
            Takes::One => take(1).pop().unwrap_or_else(Value::unknown),
            Takes::List(most) => Value::list(take(*most)),
            Takes::Repeated => Value::list([self.items(value), take(1)].concat()),
        };
        if let Some(rest) = attached.filter(|_| is_bundle && takes_nothing) {
            words.push_front(format!("-{rest}"));
        }
    }
}
