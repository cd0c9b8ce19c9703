//! Reading a call away from its session: in a given folder, and with files that need not be on the disk.

use std::path::{Path, PathBuf};

use guards::hook::{Call, Hook, ToolCall};
use guards::host::hermes::{tools, user_home};
use guards::model::action::Batch;
use guards::model::{Action, GuardName};
use guards::reading::{Reading, World};

use crate::core::Core;

/// A file and the text that it is taken to hold.
pub type Supposed = (PathBuf, String);

pub struct Desk {
    pub hook: Hook,
}

/// The reader remembers what a call writes, so one that starts by writing the files is read with their texts.
fn after_writing(files: &[Supposed], tool: &ToolCall) -> ToolCall {
    let mut whole = tool.clone();
    if !files.is_empty() {
        let mut calls = Vec::new();
        for (path, text) in files {
            let mut write = tools::write(path);
            write.action = Action::Write { path: Some(path.display().to_string()), content: Some(text.clone()) };
            calls.push(write);
        }
        calls.push(tool.clone());
        whole.action = Action::Batch(Batch { calls, is_malformed: false });
    }
    whole
}

impl Desk {
    pub fn new(core: &Core) -> Self {
        Self { hook: Hook::trial(GuardName::Continuum, core.profile.clone(), user_home()) }
    }

    /// It knows of a file only what the calls spell out.
    pub fn without_disk(core: &Core) -> Self {
        let mut desk = Self::new(core);
        desk.hook.world = World::text_only(user_home());
        desk
    }

    fn stand_in(&mut self, directory: &Path) {
        self.hook.world.reset();
        self.hook.session.start = directory.to_owned();
        self.hook.session.directories = vec![directory.to_owned()];
    }

    pub fn read(&mut self, tool: &ToolCall, directory: &Path, files: &[Supposed]) -> Call {
        self.stand_in(directory);
        let mut reading = self.hook.read(&after_writing(files, tool)).reading;
        for step in reading.steps.iter_mut().skip(1).take(files.len()) {
            step.effects.clear();
            step.program.clone_from(&tool.tool);
        }
        Call { tool: tool.clone(), reading }
    }

    /// What a file holds after a call, if that is wholly known.
    pub fn text_after(
        &mut self,
        tool: &ToolCall,
        directory: &Path,
        file: &Path,
        before: Option<&str>,
    ) -> Option<String> {
        self.stand_in(directory);
        let files = Vec::from_iter(before.map(|text| (file.to_owned(), text.to_owned())));
        let call = Call { tool: after_writing(&files, tool), reading: Reading::default() };
        self.hook.contents_after(&call, &[file]).pop().flatten()
    }
}
