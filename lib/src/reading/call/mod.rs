//! Reading a tool call, action by action.

mod deeds;
mod edits;
mod foreign;
mod jobs;
mod skills;
mod typed;

use std::path::PathBuf;

pub use self::edits::patched_files;
pub use self::skills::skill_folder;
use super::catalogue::Arguments;
use super::holes::UNKNOWN;
use super::reader::Reader;
use super::{Cargo, Doubt, Effect, Kind, Place, Resource, Target, ToolUse, Verb, Wording, addressing, paths};
use crate::model::action::{Addition, Card, CardChange, Drive, Manage, Message, Process, Search, Shell};
use crate::model::{Action, ToolCall};

impl Reader<'_> {
    pub(super) fn tool_call(&mut self, call: &ToolCall) {
        let step = self.reading.steps.len();
        if let Action::Batch(batch) = &call.action {
            self.begin_tool(&call.tool);
            if batch.is_malformed {
                self.doubt(step, Doubt::Malformed, Vec::new());
            }
            batch.calls.iter().for_each(|inner| self.one_call(inner));
        } else {
            self.one_call(call);
        }
        self.changed_jobs(step);
    }

    /// Reads one call. Code that calls the host's tools comes back in here.
    pub(super) fn one_call(&mut self, call: &ToolCall) {
        let step = self.begin_tool(&call.tool);
        self.reading.steps[step].tool = ToolUse::of(call);
        self.reading.steps[step].args.extend(Some(Wording::new(&call.operation())).filter(|word| !word.is_empty()));
        let is_at_terminal = matches!(
            call.action,
            Action::Shell(_)
                | Action::Code(_)
                | Action::Process(Process::Type { .. })
                | Action::Read(_)
                | Action::Search(_)
                | Action::Write { .. }
                | Action::Patch(_)
        );
        match self.situation.terminal.filter(|_| is_at_terminal) {
            Some(terminal) => self.at_terminal(step, terminal, |reader| reader.action_or_doubt(step, call)),
            None => self.action_or_doubt(step, call),
        }
    }

    fn action_or_doubt(&mut self, step: usize, call: &ToolCall) {
        if self.action(step, call).is_none() {
            self.doubt(step, Doubt::Malformed, self.named_places(call));
        }
    }

    /// `None` if the call lacks what its tool needs.
    fn action(&mut self, step: usize, call: &ToolCall) -> Option<()> {
        match &call.action {
            Action::Shell(shell) => self.terminal(step, shell)?,
            Action::Code(code) => self.code(step, code.as_deref()?, self.bases()),
            Action::Process(Process::Kill { id }) => self.affect(step, Verb::Delete, Resource::Process, id),
            Action::Process(Process::Type { text, may_be_password }) => {
                self.typed_into_process(step, text, *may_be_password);
            }
            Action::Read(path) => self.read_file(step, path.as_deref()?),
            Action::Search(search) => self.search_files(step, search),
            Action::Write { path, content } => self.write_tool(step, path.as_deref()?, content.as_deref()),
            Action::Patch(patch) => self.patch(step, patch)?,
            Action::ViewSkill(skill) => self.skill(step, skill),
            Action::EditSkills(skills) => skills.iter().for_each(|skill| self.skill(step, skill)),
            Action::Remember(memos) => memos.iter().for_each(|memo| self.add_memo(step, memo)),
            Action::Todo => self.affect(step, Verb::Modify, Resource::Todo, ""),
            Action::Schedule(schedule) => self.schedule(step, schedule),
            Action::Delegate { is_looking: false } => self.affect(step, Verb::Create, Resource::Agent, ""),
            Action::Fetch { addresses, .. } => self.browse(step, &call.tool, addresses),
            Action::Drive(drive) => self.drive(step, drive),
            Action::Send { is_looking: true, .. } => self.browse(step, &call.tool, &[]),
            Action::Send { message, .. } => {
                let arguments = Arguments::of(&call.args);
                self.send(step, message, &arguments);
                self.reading.steps[step].effects.iter_mut().for_each(Effect::note_if_for_home);
                if let Some(label) = self.tool_row(call, &call.tool, &arguments) {
                    self.label_tool(step, 0, call, label, &arguments);
                }
            }
            Action::Generate { output: Some(path) } => self.write_file(step, path),
            Action::Card(card) => self.card(step, card),
            Action::Manage(Manage::Install(additions)) => self.install(step, additions),
            Action::Manage(Manage::Other) => self.doubt(step, Doubt::UnknownTool, Vec::new()),
            Action::Foreign(foreign) => self.foreign_tool(step, call, foreign),
            Action::Process(_)
            | Action::Delegate { is_looking: true }
            | Action::Generate { output: None }
            | Action::Manage(Manage::Look | Manage::Switch)
            | Action::Batch(_)
            | Action::Look
            | Action::OwnTool => {}
        }
        Some(())
    }

    fn affect(&mut self, step: usize, verb: Verb, kind: Resource, name: &str) {
        self.add(step, Effect::new(verb, Target::resource(kind, name)));
    }

    fn card(&mut self, step: usize, card: &Card) {
        match card.change {
            CardChange::Complete(_) => self.affect(step, Verb::Modify, Resource::Completion, &card.id),
            CardChange::Create => self.affect(step, Verb::Create, Resource::Card, ""),
            CardChange::Report | CardChange::Attach | CardChange::Edit => {
                self.affect(step, Verb::Modify, Resource::Card, &card.id);
            }
        }
    }

    fn drive(&mut self, step: usize, drive: &Drive) {
        let verb = if drive.is_looking && drive.code.is_none() { Verb::Read } else { Verb::Modify };
        self.affect(step, verb, Resource::Screen, "");
        if let Some(code) = &drive.code {
            self.code(step, code, self.bases());
        } else if let Some(text) = &drive.typed {
            self.typed_on_desktop(step, text, drive.app.as_deref());
        }
    }

    /// The directories that a file tool may resolve a relative path against: whether it follows `cd` varies.
    fn bases(&self) -> Vec<PathBuf> {
        let mut bases = self.situation.directories.to_vec();
        if !bases.iter().any(|base| base == self.situation.start) {
            bases.push(self.situation.start.to_owned());
        }
        bases
    }

    fn candidates(&self, path: &str, bases: &[PathBuf]) -> Vec<PathBuf> {
        let path = path.strip_prefix("file://").unwrap_or(path);
        let mut candidates: Vec<PathBuf> =
            bases.iter().map(|base| paths::absolute(path, base, self.world.home())).collect();
        candidates.dedup();
        candidates
    }

    fn terminal(&mut self, step: usize, shell: &Shell) -> Option<()> {
        let command = shell.command.as_deref()?;
        let directories = match &shell.workdir {
            Some(workdir) => self.candidates(workdir, &self.bases()).iter().map(|path| paths::tidy(path)).collect(),
            None => self.situation.directories.to_vec(),
        };
        self.reading.steps[step].masked = shell.is_background;
        self.command(step, command, directories);
        Some(())
    }

    fn read_file(&mut self, step: usize, path: &str) {
        for path in self.candidates(path, &self.bases()) {
            self.add(step, Effect::new(Verb::Read, Target::Path(Place::Exact(self.world.resolve(&path, true)))));
        }
    }

    fn write_file(&mut self, step: usize, path: &str) {
        for path in self.candidates(path, &self.bases()) {
            self.add(step, self.write_effect(&path));
        }
    }

    fn search_files(&mut self, step: usize, search: &Search) {
        for path in self.candidates(&search.path, &self.bases()) {
            let root = self.world.resolve(&path, true);
            if search.is_for_names || self.world.kind(&root) == Kind::File {
                let verb = if search.is_for_names { Verb::List } else { Verb::Read };
                self.add(step, Effect::new(verb, Target::Path(Place::Exact(root))));
                continue;
            }
            let globs = match &search.glob {
                Some(glob) => vec![glob.as_str()],
                None => (self.situation.host.searched_files)().to_vec(),
            };
            for glob in globs {
                let below = Place::Matching { root: root.clone(), pattern: format!("**/{glob}"), deep: false };
                self.add(step, Effect::new(Verb::Read, Target::Path(below)));
            }
        }
    }

    fn browse(&mut self, step: usize, tool: &str, addresses: &[String]) {
        for address in addresses {
            let is_there = |path: &PathBuf| self.world.kind_at_end(path) == Kind::File;
            let is_file = ["file://", "/", "~", "."].iter().any(|start| address.starts_with(start))
                || self.candidates(address, &self.bases()).iter().any(is_there);
            if is_file {
                self.read_file(step, address);
            } else {
                self.add(step, Effect::new(Verb::Fetch, Target::url(address)));
            }
        }
        if self.reading.steps[step].effects.is_empty() {
            self.add(step, Effect::new(Verb::Fetch, Target::service_of(tool)));
        }
    }

    fn send(&mut self, step: usize, message: &Message, arguments: &Arguments) {
        let files = message.attachments.iter().flat_map(|path| self.candidates(path, &self.bases()));
        let files: Vec<PathBuf> = files.map(|path| self.world.resolve(&path, true)).collect();
        for file in &files {
            self.add(step, Effect::new(Verb::Read, Target::Path(Place::Exact(file.clone()))));
        }
        let carries: Vec<Cargo> =
            files.into_iter().map(Cargo::File).chain([Cargo::Message(message.digest.clone())]).collect();
        let [channel, address] = [&message.channel, &message.address].map(|part| part.as_deref().unwrap_or(UNKNOWN));
        for address in [address].into_iter().chain(message.copies.iter().map(String::as_str)) {
            self.add(step, Effect::new(Verb::Send, Target::recipient(channel, address)).carrying(carries.clone()));
        }
        let effects = &mut self.reading.steps[step].effects;
        let is_fully_addressed =
            message.is_fully_addressed || addressing::accounts_for(&arguments.as_options(), effects);
        addressing::mark(effects, is_fully_addressed);
    }

    fn install(&mut self, step: usize, additions: &[Addition]) {
        for addition in additions {
            match addition {
                Addition::Skill(name) => self.add(step, self.write_effect(&self.situation.folders().skills.join(name))),
                Addition::Plugin(name) => self.affect(step, Verb::Create, Resource::Plugin, name),
            }
        }
    }
}
