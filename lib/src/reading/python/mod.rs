//! Python, read from its syntax tree by following it with holes for what only running could tell.

mod arguments;
mod builtins;
mod calls;
mod expressions;
mod files;
mod library;
mod methods;
mod outside;
mod statements;
mod value;

use std::collections::BTreeMap;
use std::path::PathBuf;

use self::value::{Scope, Value};
use super::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Doubt, Language, syntax};

/// How Python was started.
pub struct Invocation {
    pub file: Option<PathBuf>,
    /// `sys.argv`.
    pub arguments: Vec<String>,
    pub state: State,
    pub input: Stream,
}

struct Python<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The step that all effects belong to.
    step: usize,
    invocation: Invocation,
    /// The module's names first, and the running function's last.
    scopes: Vec<Scope>,
    /// What the running function may return.
    returned: Vec<Value>,
    /// Set while following code that may not run.
    is_uncertain: bool,
    /// The project's own modules that have been read.
    modules: BTreeMap<PathBuf, Value>,
    /// The functions being followed, by the address of their code.
    calling: Vec<usize>,
    /// For each row of `os.walk`, the lists of folders on the way down to it, each with the name taken there.
    ways_down: Vec<(Value, Vec<(Value, String)>)>,
    depth: usize,
    printed: Vec<Stream>,
}

impl Reader<'_> {
    /// Reads the code of a tool call.
    pub(super) fn code(&mut self, step: usize, text: &str, directories: Vec<PathBuf>) {
        self.outermost(step, text, &directories, |reader| {
            for directory in &directories {
                let state = State::starting_in(directory.to_string_lossy().into_owned());
                reader.under(step, Language::Python, |reader| {
                    reader.at(&(0..text.len()));
                    let step = reader.begin(&["python".to_owned()], &state.directory, 0);
                    let arguments = vec!["script.py".to_owned()];
                    reader.python(step, text, Invocation { file: None, arguments, state, input: Stream::default() })
                });
            }
        });
    }

    /// Reads code that `step` runs, and returns what it prints.
    pub(super) fn python(&mut self, step: usize, text: &str, invocation: Invocation) -> Stream {
        let globals = Scope::default();
        globals.set("__name__", Value::text("__main__"));
        let file = invocation.file.as_ref().map_or(ANYTHING.to_string(), |file| file.to_string_lossy().into_owned());
        globals.set("__file__", Value::text(file));
        let (returned, modules, calling, ways_down, printed) = Default::default();
        let scopes = vec![globals];
        let mut python = Python {
            reader: self,
            step,
            invocation,
            scopes,
            returned,
            is_uncertain: false,
            modules,
            calling,
            ways_down,
            depth: 0,
            printed,
        };
        python.source(text);
        Stream::concat([vec![Stream::of(UNSURE)], python.printed].concat())
    }
}

impl Python<'_, '_> {
    /// Follows a piece of source in the current scope. Returns the value of a lone expression.
    fn source(&mut self, text: &str) -> Value {
        let text = text.replace(UNSURE, "");
        // Code that the shell pasted something into parses only if that something was inside a string.
        let parsed = syntax::parse(&tree_sitter_python::LANGUAGE.into(), &text);
        let doubt = match &parsed {
            Err(doubt) => Some(*doubt),
            Ok((_, true)) if has_holes(&text) => Some(Doubt::Dynamic),
            Ok((_, has_errors)) => has_errors.then_some(Doubt::Unparsed),
        };
        let was_cut_short = std::mem::take(&mut self.reader.is_cut_short);
        let mut value = Value::unknown();
        if let Ok((module, _)) =
            parsed.as_ref().map_err(|_| ()).and_then(|parsed| self.reader.descend().then_some(parsed).ok_or(()))
        {
            match module.children.as_slice() {
                [only] if only.kind == "expression_statement" && only.children.len() == 1 => {
                    value = self.evaluate(&only.children[0])
                }
                _ => drop(self.block(module)),
            }
            self.reader.ascend();
        }
        if let Some(doubt) = doubt.or(self.reader.is_cut_short.then_some(Doubt::OverLimit)) {
            let directory = self.directory();
            self.reader.give_up(self.step, doubt, &text, &directory);
            let pasted: String = text.chars().filter(|character| is_hole(*character)).take(16).collect();
            let names = self.reader.places(&pasted, &directory, super::locate::Reach::Target);
            self.reader.doubt(self.step, doubt, names);
        }
        self.reader.is_cut_short |= was_cut_short;
        value
    }

    fn directory(&self) -> String {
        self.invocation.state.directory.clone()
    }

    /// Follows code that may or may not run.
    fn perhaps<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_uncertain = std::mem::replace(&mut self.is_uncertain, true);
        let value = work(self);
        self.is_uncertain = was_uncertain;
        value
    }
}
