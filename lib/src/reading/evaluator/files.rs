//! What code does to files.

use super::{Dialect, Evaluator, Value};
use crate::base::secrets;
use crate::reading::holes::{has_holes, is_hole};
use crate::reading::locate::{Reach, join};
use crate::reading::stream::Stream;
use crate::reading::{Cargo, ENVIRONMENT, Effect, Place, Resource, Target, Verb, paths};

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// Reads a library call as the command that does the same to these paths.
    pub fn like(&mut self, command: &str, paths: &[Value]) {
        let (first, second) =
            (self.words(&paths[0]), paths.get(1).map_or(vec![String::new()], |path| self.words(path)));
        for (one, other) in first.iter().flat_map(|one| second.iter().map(move |other| (one, other))) {
            let given = [one, other].into_iter().filter(|path| !path.is_empty()).cloned();
            let words: Vec<String> = command.split(' ').chain(["--"]).map(str::to_owned).chain(given).collect();
            self.reader.as_if(self.step, &words, &self.invocation.state);
        }
    }

    pub fn write(&mut self, path: &Value, content: &Stream, appends: bool) {
        for word in self.words(path) {
            match appends {
                true => self.reader.append(self.step, &word, &self.invocation.state.directory, content),
                false => self.reader.write(self.step, &word, &self.invocation.state.directory, Reach::Target, content),
            }
        }
    }

    /// Adds to an open file, which for `-` is standard output.
    pub fn write_to(&mut self, path: &Value, content: Stream) {
        if path.known_text() == Some("-") { self.printed.push(content) } else { self.write(path, &content, true) }
    }

    pub fn content(&mut self, path: &Value) -> Value {
        if path.known_text() == Some("-") {
            return Value::Content(self.invocation.input.clone());
        }
        let contents = self
            .words(path)
            .iter()
            .map(|word| self.reader.read(self.step, word, &self.invocation.state.directory, Reach::Target))
            .collect();
        Value::Content(Stream::concat(contents))
    }

    /// A script on disk that reads a `.env` file and shows no secret only loads it, as `source` does.
    pub(super) fn mark_loaded_settings(&mut self) {
        let is_stored = self.invocation.file.as_ref().is_some_and(|file| !self.reader.written.contains_key(file));
        let is_secret = |cargo: &Cargo| match cargo {
            Cargo::File(path) => paths::is_env_file(path),
            Cargo::Variable(name) => secrets::is_secret_name(name),
            other => *other == Cargo::Environment,
        };
        let mut shown = self.printed.iter().flat_map(|stream| &stream.carries).chain(&self.reader.reading.shown);
        if !is_stored || shown.any(is_secret) {
            return;
        }
        let effects = &mut self.reader.reading.steps[self.step].effects[self.first_effect..];
        if effects.iter().any(|effect| effect.verb.writes() && effect.carries.iter().any(is_secret)) {
            return;
        }
        for effect in effects.iter_mut().filter(|effect| effect.verb == Verb::Read) {
            effect.manner.is_loading = matches!(effect.place(), Some(Place::Exact(path)) if paths::is_env_file(path));
        }
    }

    /// Notes that values go to standard error or a log, and so may show in the call's result.
    pub fn show(&mut self, values: &[Value]) {
        let cargo = self.cargo(values);
        self.reader.reading.shown.extend(cargo);
    }

    /// Notes the secrets of the environment that are printed whole.
    pub fn note_printed(&mut self, values: &[Value]) {
        for value in values {
            let names: Vec<String> = match value {
                Value::Name(name) if &**name == D::ENVIRONMENT => vec![ENVIRONMENT.to_owned()],
                Value::Text(text) => self
                    .reader
                    .holes
                    .within(text)
                    .filter_map(|hole| hole.variable.clone())
                    .filter(|name| secrets::is_secret_name(name))
                    .collect(),
                _ => Vec::new(),
            };
            for name in names {
                let secret = Target::resource(Resource::Secret, name);
                self.reader.add(self.step, Effect::new(Verb::Read, secret));
            }
        }
    }

    pub fn change_directory(&mut self, folder: &Value) {
        let word = self.string(folder);
        let full = if word.starts_with(is_hole) { word } else { join(&self.directory(), &word) };
        self.invocation.state.directory = if has_holes(&full) {
            full
        } else {
            self.reader.world.resolve(full.as_ref(), true).to_string_lossy().into_owned()
        };
        let entered = self.reader.path(".", &self.invocation.state.directory).map(|path| paths::tidy(&path));
        self.reader.reading.steps[self.step].directories.extend(entered);
    }
}
