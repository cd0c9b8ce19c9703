//! Python, read from its syntax tree by following it with holes for what only running could tell.

mod arguments;
mod builtins;
mod calls;
mod decorated;
mod definitions;
mod expressions;
mod files;
mod library;
mod loops;
mod methods;
mod outside;
mod paths;
mod patterns;
mod statements;

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::evaluator::{Dialect, Evaluator, Invocation, Parameter, Value};
use super::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use super::locate::Reach;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Doubt, Language, syntax};

type Python<'r, 'a> = Evaluator<'r, 'a, PythonDialect>;

#[derive(Default)]
struct PythonDialect {
    /// The folders that the code has added to `sys.path`.
    search_path: Vec<String>,
    /// The working directory at the last `yield`, which is where the body of a `with` runs.
    yielded_in: Option<String>,
    /// What click's decorators have declared for the next command.
    parameters: Vec<Parameter>,
}

impl Dialect for PythonDialect {
    const NOTHING: &'static str = "None";
    const ENVIRONMENT: &'static str = "os.environ";

    fn members(python: &mut Python<'_, '_>, object: &Value) -> Option<Vec<Value>> {
        python.members(object)
    }

    fn item_of(python: &mut Python<'_, '_>, object: &Value, key: &Value) -> Option<Value> {
        python.special(object, "__getitem__", [key.clone()])
    }

    fn store_in(python: &mut Python<'_, '_>, object: &Value, key: Value, value: Value) {
        python.special(object, "__setitem__", [key, value]);
    }
}

impl Reader<'_> {
    /// Reads the code of a tool call.
    pub(super) fn code(&mut self, step: usize, text: &str, directories: Vec<PathBuf>) {
        for directory in &directories {
            let state = State::starting_in(directory.to_string_lossy().into_owned());
            self.under(step, Language::Python, |reader| {
                reader.at(&(0..text.len()));
                let step = reader.begin(&["python".to_owned()], &state.directory, 0);
                let arguments = vec!["script.py".to_owned()];
                reader.python(step, text, Invocation { file: None, arguments, state, input: Stream::default() })
            });
        }
    }

    /// Reads code that `step` runs, and returns what it prints.
    pub(super) fn python(&mut self, step: usize, text: &str, invocation: Invocation) -> Stream {
        let file = invocation.file.as_ref().map_or(ANYTHING.to_string(), |file| file.to_string_lossy().into_owned());
        let mut python = Python::new(self, step, invocation);
        python.scope().set("__name__", Value::text("__main__"));
        python.scope().set("__file__", Value::text(file));
        python.source(text);
        python.finish()
    }
}

impl Python<'_, '_> {
    /// Follows a piece of source in the current scope. Returns the value of a lone expression.
    fn source(&mut self, text: &str) -> Value {
        let text = text.replace(UNSURE, "");
        let (module, has_errors) = match syntax::parse(&tree_sitter_python::LANGUAGE.into(), &text) {
            Ok(parsed) => parsed,
            Err(why) => {
                self.reader.cannot_parse(self.step, why, &text, &self.directory());
                return Value::unknown();
            }
        };
        let mut value = Value::unknown();
        if self.reader.descend() {
            match module.children.as_slice() {
                [only] if only.kind == "expression_statement" && only.children.len() == 1 => {
                    value = self.evaluate(&only.children[0])
                }
                _ => drop(self.block(&module)),
            }
            self.reader.ascend();
        }
        if has_errors {
            // Code that the shell pasted something into parses only if that something was inside a string.
            let (doubt, directory) =
                (if has_holes(&text) { Doubt::Dynamic } else { Doubt::Unparsed }, self.directory());
            self.reader.give_up(self.step, doubt, &text, &directory);
            let pasted: BTreeSet<char> = text.chars().filter(|character| is_hole(*character)).collect();
            let pasted = String::from_iter(pasted);
            self.reader.needs_whole(&pasted);
            let names = self.reader.places(&pasted, &directory, Reach::Target);
            self.reader.doubt(self.step, doubt, names);
        }
        value
    }
}
