//! click and typer, whose commands are decorated functions.

use std::rc::Rc;

use super::Python;
use super::arguments::name_for;
use crate::reading::evaluator::{Arguments, Called, Command, Function, HandleKind, Parameter, Takes, Value};
use crate::reading::holes::UNKNOWN;

/// What `click.option(…)` returns. The option is noted by then, so it leaves its function as it is.
const PARAMETER: &str = "click.parameter";

fn function_in(handler: &Value) -> Option<&Rc<Function>> {
    match handler {
        Value::Function(function) => Some(function),
        Value::Partial(parts) => function_in(&parts[0]),
        _ => None,
    }
}

pub fn is_command_decorator(decorator: &Value) -> bool {
    matches!(decorator, Value::Handle(handle) if handle.kind == HandleKind::Parser)
        || matches!(decorator, Value::Name(name) if name.starts_with("click."))
}

impl Python<'_, '_> {
    pub(super) fn command_library(&mut self, name: &str, arguments: &Arguments) -> Option<Value> {
        let first = arguments.get(0, "");
        Some(match name {
            "click.command" | "click.group" | "click.Group" => self.declare_command(None, arguments),
            "typer.Typer" => self.add_command(None, Command::default()),
            "typer.run" => {
                let command = self.add_command(None, Command::default());
                self.call_command(&command, &Arguments::of([first]));
                self.call_command(&command, &Arguments::default())
            }
            "click.option" | "click.argument" => {
                let parameter = self.click_parameter(arguments);
                self.dialect.parameters.push(parameter);
                Value::Name(PARAMETER.into())
            }
            _ if name.starts_with("click.") && name.ends_with("_option") => Value::Name(PARAMETER.into()),
            PARAMETER => first,
            "click.pass_context" | "click.pass_obj" => Value::Partial(Rc::new(vec![first, Value::unknown()])),
            "typer.Option" | "typer.Argument" => match arguments.keyword("default").cloned().unwrap_or(first) {
                flag if flag.known_text().is_some_and(|flag| flag.starts_with('-')) => Value::None,
                default => default,
            },
            "click.echo" | "click.secho" | "typer.echo" | "typer.secho" => {
                self.builtin("print", &Arguments::of([first]))
            }
            "click.Path" | "click.Choice" => Value::None,
            _ => return None,
        })
    }

    /// `@command` or `@command("name")`.
    fn declare_command(&mut self, parent: Option<usize>, arguments: &Arguments) -> Value {
        let name = arguments.get(0, "name");
        let names = if let Value::Text(name) = &name { vec![name.to_string()] } else { Vec::new() };
        let command = self.add_command(parent, Command { names, ..Command::default() });
        if function_in(&name).is_some() { self.call_command(&command, arguments) } else { command }
    }

    pub(super) fn decorated_method(
        &mut self,
        group: &Value,
        index: usize,
        name: &str,
        arguments: &Arguments,
    ) -> Option<Value> {
        Some(match name {
            "command" | "group" => self.declare_command(Some(index), arguments),
            "add_command" | "add_typer" => {
                let inner = self.command_of(&arguments.first())?;
                let mut names = self.words(&arguments.get(1, "name"));
                if names.is_empty() && self.commands[inner].names.is_empty() {
                    names.push(UNKNOWN.to_owned());
                }
                self.commands[inner].names.extend(names);
                self.commands[index].subcommands.push(inner);
                Value::None
            }
            "main" => self.call_command(group, arguments),
            _ => return None,
        })
    }

    fn click_parameter(&mut self, arguments: &Arguments) -> Parameter {
        let spellings = self.texts(&Value::list(arguments.positional.clone()));
        let is_set = |name| arguments.keyword(name).is_some_and(|value| value.truth() != Some(false));
        let is_switch = spellings.iter().any(|flag| flag.contains('/'));
        let (flags, own): (Vec<String>, Vec<String>) = spellings
            .iter()
            .map(|flag| flag.split('/').next().unwrap_or_default().trim().to_owned())
            .partition(|flag| flag.starts_with('-'));
        let default = arguments.keyword("default").cloned().unwrap_or_default();
        let takes = match arguments.keyword("nargs") {
            _ if is_switch => Takes::Switch,
            _ if is_set("is_flag") => Takes::Nothing(Value::maybe(default.truth().map(|holds| !holds))),
            _ if is_set("count flag_value") => Takes::Nothing(Value::unknown()),
            _ if is_set("multiple") => Takes::Repeated,
            Some(Value::Int(count)) if *count != 1 => Takes::List(usize::try_from(*count).unwrap_or(usize::MAX)),
            _ => Takes::One,
        };
        // A value may also come from the environment, or be asked for.
        let default = if is_set("envvar prompt callback") { self.one_of([default, Value::unknown()]) } else { default };
        Parameter::new(&name_for(if own.is_empty() { &flags } else { &own }).to_lowercase(), flags, takes, default)
    }

    /// typer takes a command's parameters from its function's.
    fn typer_parameters(function: &Function) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        for node in function.node.field("parameters").iter().flat_map(|parameters| &parameters.children) {
            let (text, annotation) = (node.text(), node.field("type").map_or("", |annotation| annotation.text()));
            let name = text.split([':', '=']).next().unwrap_or_default().trim();
            let default = function.defaults.get(name).cloned();
            let is_option = text.contains("Option(") || (default.is_some() && !text.contains("Argument("));
            let spelled = text.split(['"', '\'', '/']).filter(|part| part.starts_with('-') && !part.contains(' '));
            let flags = spelled.map(str::to_owned).chain([format!("--{}", name.replace('_', "-"))]);
            let takes = match (annotation.to_lowercase().contains("list["), is_option) {
                _ if annotation.contains("Context") => continue,
                _ if annotation.contains("bool") => Takes::Switch,
                (true, true) => Takes::Repeated,
                (true, false) => Takes::List(usize::MAX),
                (false, _) => Takes::One,
            };
            let mut parameter =
                Parameter::new(name, flags.filter(|_| is_option).collect(), takes, default.unwrap_or_default());
            parameter.convert = annotation.contains("Path").then(|| Value::Name("pathlib.Path".into()));
            parameters.push(parameter);
        }
        parameters
    }

    /// Given a function, a command takes it for its own. Otherwise it runs.
    pub(super) fn call_command(&mut self, command: &Value, arguments: &Arguments) -> Value {
        let Some(index) = self.command_of(command) else { return self.foreign("", arguments) };
        let handler = arguments.get(0, "");
        let Some(function) = function_in(&handler) else {
            // A typer app with a single command is that command.
            let index = match (&self.commands[index].subcommands[..], &self.commands[index].handler) {
                ([only], Value::None) if self.commands[*only].subcommands.is_empty() => *only,
                _ => index,
            };
            let words = self.given_words(&arguments.get(0, "args"));
            let called = self.parse_command_line(index, &words);
            self.run_command(&called);
            return Value::None;
        };
        // Decorators apply from the bottom up.
        let mut parameters: Vec<Parameter> = self.dialect.parameters.drain(..).rev().collect();
        if parameters.is_empty() && matches!(handler, Value::Function(_)) {
            parameters = Self::typer_parameters(function);
        }
        let own = function.node.field("name").map_or("", |name| name.text());
        let declared = &mut self.commands[index];
        if declared.names.is_empty() {
            let dashed = own.to_lowercase().replace('_', "-");
            let short = dashed.trim_end_matches("-command").trim_end_matches("-cmd").trim_end_matches("-group");
            declared.names = vec![own.to_owned(), short.to_owned(), dashed.clone()];
            // A decorator of the code's own may have taken the name of the function that it wraps.
            declared.names.extend((function.scopes.len() > 1).then(|| UNKNOWN.to_owned()));
        }
        (declared.parameters, declared.handler) = (parameters, handler);
        command.clone()
    }

    fn run_command(&mut self, called: &Called) {
        if called.wants_help {
            return;
        }
        let mut arguments = Arguments::default();
        for (parameter, value) in &called.values {
            arguments.keywords.push((parameter.name.clone(), self.converted(parameter, value)));
        }
        let handler = self.commands[called.command].handler.clone();
        if function_in(&handler).is_some() {
            self.call(&handler, &arguments);
        }
        match called.inner.as_slice() {
            [only] => self.run_command(only),
            several => several.iter().for_each(|inner| self.perhaps(|python| python.run_command(inner))),
        }
    }
}
