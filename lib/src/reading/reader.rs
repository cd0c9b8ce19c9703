//! The reading under construction, shared by the readers of tools and of every language.

use std::path::Path;

use super::{Doubt, Effect, Kind, Language, Opaque, Place, Reading, Situation, Step, Target, Verb, World};

pub(super) struct Reader<'a> {
    pub situation: &'a Situation<'a>,
    pub world: &'a World,
    pub reading: Reading,
}

impl<'a> Reader<'a> {
    pub fn new(situation: &'a Situation<'a>, world: &'a World) -> Self {
        Self { situation, world, reading: Reading { exports: situation.exports.clone(), ..Reading::default() } }
    }

    pub fn finish(self) -> Reading {
        self.world.end_reading();
        self.reading
    }

    pub fn begin_tool(&mut self, tool: &str) -> usize {
        self.reading.steps.push(Step {
            program: tool.to_owned(),
            args: Vec::new(),
            language: Language::Tool,
            directories: Vec::new(),
            parent: None,
            after: Vec::new(),
            masked: false,
            has_input: false,
            span: 0..0,
            effects: Vec::new(),
            opaque: None,
        });
        self.reading.steps.len() - 1
    }

    pub fn add(&mut self, step: usize, effect: Effect) {
        self.reading.steps[step].effects.push(effect);
    }

    pub fn doubt(&mut self, step: usize, doubt: Doubt, names: Vec<Place>) {
        self.reading.steps[step].opaque = Some(Opaque { doubt, names, may_write: true });
    }

    /// Writing to a file creates it or modifies it.
    pub fn write_effect(&self, path: &Path) -> Effect {
        let path = self.world.resolve(path, true);
        let verb = if self.world.kind(&path) == Kind::Missing { Verb::Create } else { Verb::Modify };
        Effect::new(verb, Target::Path(Place::Exact(path)))
    }

    pub fn command(&mut self, step: usize, _text: &str, _directories: Vec<std::path::PathBuf>) {
        self.doubt(step, Doubt::Unparsed, Vec::new());
    }

    pub fn code(&mut self, step: usize, _text: &str, _directories: Vec<std::path::PathBuf>) {
        self.doubt(step, Doubt::Unparsed, Vec::new());
    }
}
