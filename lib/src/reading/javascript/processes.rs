//! Starting other programs: `child_process`, Bun, Deno, execa and zx.

use std::rc::Rc;

use super::JavaScript;
use super::arrays::nth;
use super::operators::truth;
use crate::base::words::Words;
use crate::reading::evaluator::{Arguments, Value};
use crate::reading::syntax::Node;
use crate::reading::{Effect, Resource, Target, Verb};

/// Functions that are given a command line.
const SHELLS: Words<'_> = Words("child_process.exec Bun.execaCommand Bun.$");

/// Functions that are given a program and a list of its arguments.
const STARTERS: Words<'_> = Words("child_process.execFile child_process.spawn Bun Bun.execa");

impl JavaScript<'_, '_> {
    pub(super) fn process_function(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let plain = name.strip_suffix("Sync").unwrap_or(name);
        let (first, second) = (nth(arguments, 0), nth(arguments, 1));
        let options = arguments.iter().find(|value| matches!(value, Value::Dict(_))).cloned().unwrap_or_default();
        let listed = if matches!(second, Value::Dict(_) | Value::Function(_)) { Value::None } else { second };
        // Only these throw when the program fails.
        let checks = Words("child_process.execSync child_process.execFileSync").has(name) && self.dialect.attempts == 0;
        let printed = match plain {
            // `$({ cwd })` is a tag with options.
            "Bun.$" if matches!(first, Value::Dict(_)) && arguments.len() == 1 => {
                return Some(Value::Partial(Rc::new(vec![Value::Name(name.into()), first])));
            }
            "Bun.$" => self.run_command(arguments.last()?, true, &options, false),
            _ if SHELLS.has(plain) => self.run_command(&first, true, &options, checks),
            _ if STARTERS.has(plain) => self.run_program(&first, &listed, &options, checks),
            "child_process.fork" => {
                let words = Value::list([first].into_iter().chain(self.elements(&listed)));
                self.run_program(&Value::text("node"), &words, &options, false)
            }
            "Bun.spawn" | "Deno.run" => {
                let words = if let Value::Dict(_) = first { self.option(&first, "cmd") } else { first };
                self.run_command(&words, false, &options, false)
            }
            "Deno.Command" => {
                let listed = self.option(&options, "args");
                let run = [Value::Name("child_process.spawn".into()), first, listed, options];
                let run = Value::Partial(Rc::new(run.to_vec()));
                return Some(Value::object(["output", "outputSync", "spawn"].map(|method| (method, run.clone()))));
            }
            "process.kill" | "Deno.kill" => {
                // Signal 0 only asks whether the process is there.
                if !matches!(listed, Value::Int(0)) {
                    self.reader.add(self.step, Effect::new(Verb::Delete, Target::resource(Resource::Process, "")));
                }
                return Some(Value::None);
            }
            _ => return None,
        };
        Some(self.answer(arguments, printed))
    }

    fn run_program(&mut self, program: &Value, listed: &Value, options: &Value, checks: bool) -> Value {
        let uses_shell = truth(&self.option(options, "shell")) != Some(false);
        self.combine(program, listed, |script, program, listed| {
            let words = Value::list([program.clone()].into_iter().chain(script.elements(listed)));
            match script.join_items(&words, " ").filter(|_| uses_shell) {
                Some(line) => script.run_command(&Value::text(line), true, options, checks),
                None => script.run_command(&words, false, options, checks),
            }
        })
    }

    fn run_command(&mut self, command: &Value, uses_shell: bool, options: &Value, checks: bool) -> Value {
        let mut settings = Arguments::default();
        for name in ["cwd", "env", "input"] {
            match self.option(options, name) {
                Value::None => {}
                value => settings.keywords.push((name.to_owned(), value)),
            }
        }
        settings.keywords.extend(checks.then(|| ("check".to_owned(), Value::Bool(true))));
        self.each(command, |script, command| script.start(command, uses_shell, &settings))
    }

    /// A template with a function before it. `$` runs it, with each value as one word.
    pub(super) fn tagged(&mut self, tag: &Value, template: &Node) -> Value {
        let function = if let Value::Partial(parts) = tag { &parts[0] } else { tag };
        match function {
            Value::Name(name) if Words("Bun.$ Bun.execa Bun.execaSync").has(name) => {
                let line = self.text_literal(template, Self::shell_words);
                let options = if let Value::Partial(parts) = tag { nth(parts, 1) } else { Value::None };
                self.run_command(&line, true, &options, false)
            }
            Value::Name(name) if &**name == "String.raw" => self.text_literal(template, |_, value| value.clone()),
            _ => {
                let text = self.text_literal(template, |_, value| value.clone());
                if matches!(tag, Value::Name(name) if name.ends_with("sql")) {
                    let effects = crate::reading::programs::sql_effects(&self.string(&text));
                    effects.into_iter().for_each(|effect| self.reader.add(self.step, effect));
                }
                self.dialect.has_gaps |= !matches!(tag, Value::Name(_));
                self.call(tag, &[Value::list([text])])
            }
        }
    }

    fn shell_words(&mut self, value: &Value) -> Value {
        let words = if let Value::List(_) = value { self.items(value) } else { vec![value.clone()] };
        let mut quoted = Vec::new();
        for word in words.iter().filter(|word| !word.is_unsure_mark()) {
            let text = if let Value::Handle(file) = word { self.string(&file.name) } else { self.text(word) };
            quoted.push(format!("'{}'", text.trim_end_matches('\n').replace('\'', r"'\''")));
        }
        Value::text(quoted.join(" "))
    }

    /// Bun's ``$`…`.cwd(folder)`` names the folder after the command.
    pub(super) fn started_in(&mut self, folder: &Rc<Node>, command: &Rc<Node>) -> Value {
        let (before, folder) = (self.directory(), self.evaluate(folder));
        self.change_directory(&folder);
        let printed = self.evaluate(command);
        self.invocation.state.directory = before;
        printed
    }
}
