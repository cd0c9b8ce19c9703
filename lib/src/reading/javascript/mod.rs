//! JavaScript and TypeScript, read from a syntax tree by following it with holes for what only running could tell.
//!
//! A promise is kept as its value, and `null` as `undefined`. An object literal or a `Map` is a dictionary, and a
//! `Set` a list. A folder's entry, its `Stats` and a `file:` address are all the path that they describe.

mod arguments;
mod arrays;
mod classes;
mod expressions;
mod files;
mod functions;
mod globals;
mod loops;
mod members;
mod modules;
mod names;
mod objects;
mod operators;
mod processes;
mod requests;
mod statements;
mod strings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regex::bytes::Regex;

pub use self::modules::ENDINGS;
use super::evaluator::{Dialect, Evaluator, Invocation, Value};
use super::holes::UNSURE;
use super::reader::Reader;
use super::stream::Stream;
use super::{Doubt, Place, syntax};

/// The bytes of a script and its modules that are followed. More is a bundle or an application, and slow to parse.
const SOURCE: usize = 96 * 1024;

type JavaScript<'r, 'a> = Evaluator<'r, 'a, JavaScriptDialect>;

#[derive(Default)]
struct JavaScriptDialect {
    /// `process.argv`, which the code may change.
    argv: Value,
    /// The script's own `module`.
    main: Value,
    /// commander's `program`.
    program: Value,
    /// commander has been told of something that is not followed.
    has_unread_commands: bool,
    bytes_parsed: usize,
    expressions: usize,
    /// Set while following code that may run more often than it is followed, so that counting means nothing.
    is_repeating: bool,
    /// How many `try` blocks stand around the code being followed.
    attempts: usize,
    /// Functions that run when the script's own statements are done.
    timers: Vec<functions::Timer>,
    /// Code that really runs later, such as a callback, has been followed at once.
    has_run_ahead: bool,
    /// The script has surely ended.
    has_exited: bool,
    /// The code has made a `null`, so an absent value may not be `undefined`.
    has_null: bool,
    /// The constants of the blocks around the code being followed, within its function.
    constants: Vec<String>,
    regexes: BTreeMap<String, Option<Regex>>,
    /// Something was not followed.
    has_gaps: bool,
}

impl Dialect for JavaScriptDialect {
    const NOTHING: &'static str = "undefined";
    const ENVIRONMENT: &'static str = "process.env";

    fn item_of(script: &mut JavaScript<'_, '_>, object: &Value, key: &Value) -> Option<Value> {
        if key.known_text().is_none() {
            script.note_gap();
        }
        Some(script.property(object, key.known_text()?))
    }

    fn store_in(script: &mut JavaScript<'_, '_>, object: &Value, key: Value, value: Value) {
        script.set_property(object, key, value);
    }
}

/// What the runtime is told to do around the code.
#[derive(Default)]
pub struct Options {
    /// Modules to load first.
    pub preloads: Vec<String>,
    /// Files of environment variables.
    pub settings: Vec<String>,
    /// The value of the last expression is printed.
    pub prints: bool,
}

impl Reader<'_> {
    /// Reads code that `step` runs. Returns what it prints, unless some of it was not followed.
    pub(super) fn javascript(
        &mut self,
        step: usize,
        text: &str,
        invocation: Invocation,
        options: &Options,
    ) -> Option<Stream> {
        let (first_effect, is_file) = (self.reading.steps[step].effects.len(), invocation.file.is_some());
        let directory = PathBuf::from(&invocation.state.directory);
        let followed = self.within_half_the_work(|reader| {
            let mut script = JavaScript::new(reader, step, invocation);
            script.run_main(text, options);
            let has_gaps = script.dialect.has_gaps;
            let printed = script.finish();
            (!has_gaps).then_some(printed)
        });
        let printed = followed.flatten();
        if printed.is_none() && is_file {
            self.doubt_vague_writes(step, first_effect, &directory);
        }
        printed
    }

    /// In a script with gaps, a path that is not known mostly comes from a gap, and so says nothing of what is at
    /// stake. What it may name is kept, as it is for all code that is not followed.
    fn doubt_vague_writes(&mut self, step: usize, first_effect: usize, directory: &Path) {
        let mut names = Vec::new();
        for effect in self.reading.steps[step].effects.split_off(first_effect) {
            match effect.place().filter(|_| effect.verb.writes()) {
                Some(place @ Place::Unknown { .. }) => names.push(place.clone()),
                Some(Place::Matching { root, pattern, .. }) if root == directory && pattern == "*" => {}
                _ => self.reading.steps[step].effects.push(effect),
            }
        }
        if !names.is_empty() {
            self.doubt(step, Doubt::ForeignCode, names);
        }
    }
}

impl JavaScript<'_, '_> {
    fn run_main(&mut self, text: &str, options: &Options) {
        let file = self.invocation.file.clone();
        let mut argv = vec![Value::text("node")];
        match (&file, self.invocation.arguments.first()) {
            (Some(file), _) => argv.push(Value::text(file.to_string_lossy())),
            (None, Some(dash)) if dash == "-" => argv.push(Value::text(dash)),
            _ => {}
        }
        argv.extend(self.invocation.arguments.iter().skip(1).map(Value::text));
        self.dialect.argv = Value::list(argv);
        self.dialect.main = self.begin_module(file.as_deref());
        for file in &options.settings {
            self.load_settings(file);
        }
        for name in &options.preloads {
            self.require(&Value::text(name));
        }
        let value = self.source(text);
        if options.prints {
            self.print(&[value]);
        }
        self.dialect.has_exited = false;
        self.run_timers();
    }

    /// Follows a piece of source in the current scope. Returns the value of its last expression.
    fn source(&mut self, text: &str) -> Value {
        self.dialect.bytes_parsed += text.len();
        // Three bytes of minified code take as long to parse as a statement does to follow.
        if self.dialect.bytes_parsed > SOURCE || !self.reader.work_on(20 * text.len()) {
            return self.note_gap();
        }
        // TypeScript's grammar takes all of JavaScript but JSX.
        let grammar = tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into();
        let Ok((program, has_errors)) = syntax::parse(&grammar, &text.replace(UNSURE, "")) else {
            return self.note_gap();
        };
        self.dialect.has_gaps |= has_errors;
        if !self.reader.descend() {
            return Value::unknown();
        }
        let value = self.program(&program);
        self.reader.ascend();
        value
    }

    /// Notes that something is not followed, and returns what it comes to.
    fn note_gap(&mut self) -> Value {
        self.dialect.has_gaps = true;
        Value::unknown()
    }

    /// Follows code that may run any number of times.
    fn repeatedly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_repeating = std::mem::replace(&mut self.dialect.is_repeating, true);
        let value = self.perhaps(work);
        self.dialect.is_repeating = was_repeating;
        value
    }
}
