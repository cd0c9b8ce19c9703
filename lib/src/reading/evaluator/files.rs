//! What code does to files.

use super::{Dialect, Evaluator, Value};
use crate::reading::holes::{has_holes, is_hole};
use crate::reading::locate::{Reach, join};
use crate::reading::paths;
use crate::reading::stream::Stream;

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
