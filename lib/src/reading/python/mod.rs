//! Python.

use std::path::PathBuf;

use super::Doubt;
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;

#[allow(dead_code)]
pub struct Invocation {
    pub file: Option<PathBuf>,
    pub arguments: Vec<String>,
    pub state: State,
    pub input: Stream,
}

impl Reader<'_> {
    pub(super) fn code(&mut self, step: usize, text: &str, directories: Vec<PathBuf>) {
        directories
            .iter()
            .for_each(|directory| self.give_up(step, Doubt::ForeignCode, text, &directory.to_string_lossy()));
    }

    pub(super) fn python(&mut self, step: usize, text: &str, invocation: Invocation) -> Stream {
        self.give_up(step, Doubt::ForeignCode, text, &invocation.state.directory);
        Stream::default()
    }
}
