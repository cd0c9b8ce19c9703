//! Python, read from its syntax tree by following it with holes for what only running could tell.

mod arguments;
mod builtins;
mod calls;
mod definitions;
mod expressions;
mod files;
mod library;
mod listings;
mod loops;
mod methods;
mod outside;
mod paths;
mod statements;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use self::value::{Scope, Value};
use super::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use super::locate::Reach;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Doubt, Language, Place, Target, Verb, limits, syntax};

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
    /// The folders that the code has added to `sys.path`.
    search_path: Vec<String>,
    /// The database files that the code has attached to a connection.
    attached: Vec<String>,
    /// The working directory at the last `yield`, which is where the body of a `with` runs.
    yielded_in: Option<String>,
    /// The strings that the code has spelled out or been given.
    mentioned: BTreeSet<String>,
    printed: Vec<Stream>,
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
        let globals = Scope::default();
        globals.set("__name__", Value::text("__main__"));
        let file = invocation.file.as_ref().map_or(ANYTHING.to_string(), |file| file.to_string_lossy().into_owned());
        globals.set("__file__", Value::text(file));
        let (returned, modules, calling, ways_down, printed) = Default::default();
        let (scopes, mentioned) = (vec![globals], invocation.arguments.iter().skip(1).cloned().collect());
        let first_effect = self.reading.steps[step].effects.len();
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
            search_path: Vec::new(),
            attached: Vec::new(),
            yielded_in: None,
            mentioned,
            printed,
        };
        python.source(text);
        python.widen_unknown_writes(first_effect);
        Stream::concat([vec![Stream::of(UNSURE)], python.printed].concat())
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

    /// A path that was lost on its way through the code could be any that the code mentions.
    fn widen_unknown_writes(&mut self, first_effect: usize) {
        let steps = self.reader.reading.steps.iter().enumerate().skip(self.step);
        let effects = steps.flat_map(|(step, own)| own.effects.iter().enumerate().map(move |effect| (step, effect)));
        let lost = effects.filter(|(step, (index, _))| *step != self.step || *index >= first_effect);
        let mut lost: Vec<(usize, usize, Verb)> = lost
            .filter(|(_, (_, effect))| effect.verb.writes() && matches!(effect.place(), Some(Place::Unknown { .. })))
            .map(|(step, (index, effect))| (step, index, effect.verb))
            .collect();
        if lost.is_empty() {
            return;
        }
        let text: Vec<&str> = self.mentioned.iter().map(String::as_str).collect();
        let mentions = self.reader.mentions(&text.join("\n"), &self.directory());
        // One effect of each kind is enough to carry them.
        lost.sort_by_key(|(.., verb)| verb.as_str());
        lost.dedup_by_key(|(.., verb)| *verb);
        for (step, index, _) in lost {
            if let Target::Path(Place::Unknown { near, .. }) =
                &mut self.reader.reading.steps[step].effects[index].target
            {
                near.extend(mentions.iter().cloned());
            }
        }
    }

    fn mention(&mut self, text: &str) {
        if text.len() < limits::PATH / 4 {
            self.mentioned.insert(text.to_owned());
        }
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
