//! What programs do to their arguments: a table of data, by family, with handlers for what a table cannot say.

mod archives;
mod args;
mod awk;
mod catalogued;
mod clouds;
mod code_hosts;
mod command_line;
mod containers;
mod copying;
mod credentials;
mod databases;
mod editors;
mod exclusions;
mod files;
mod filters;
mod find;
mod foreign;
mod git;
mod git_options;
mod hermes;
mod ignores;
mod interpreters;
mod javascript;
mod jq;
mod machines;
mod make;
mod messages;
mod network;
mod options;
mod packages;
mod parser;
mod printers;
mod processes;
mod project;
mod readers;
mod readings;
mod run;
mod search;
mod sed;
mod services;
mod sql;
mod table;
mod wrappers;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::command_line::{CommandLine, is_interpreter, plain_name};
pub use self::databases::{database_path, is_database_file, sql_attachments, sql_outputs};
pub use self::foreign::deleted_in_home;
#[cfg(test)]
pub use self::machines::examples as entrance_examples;
pub use self::printers::{printf, unescape};
use self::run::Run;
pub use self::search::regex;
pub use self::sql::sql_effects;
use self::table::Program;
use super::holes::{UNSURE, has_holes};
use super::locate::{PIPES, Reach, base_name};
use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Cargo, Doubt, Effect, Kind, Language, Place, Target, Verb};
use crate::base::words::Words;

/// The name of the [`super::Resource::Secret`] that stands for all environment variables.
pub const ENVIRONMENT: &str = "environment";

/// Where a project puts the programs that it builds.
const BUILD_FOLDERS: &str = "target dist build out";

const FAMILIES: &[&[Program]] = &[
    readers::PROGRAMS,
    printers::PROGRAMS,
    filters::PROGRAMS,
    search::PROGRAMS,
    files::PROGRAMS,
    copying::PROGRAMS,
    git::PROGRAMS,
    find::PROGRAMS,
    sed::PROGRAMS,
    awk::PROGRAMS,
    editors::PROGRAMS,
    interpreters::PROGRAMS,
    javascript::PROGRAMS,
    foreign::PROGRAMS,
    wrappers::PROGRAMS,
    project::PROGRAMS,
    packages::PROGRAMS,
    make::PROGRAMS,
    archives::PROGRAMS,
    network::PROGRAMS,
    machines::PROGRAMS,
    databases::PROGRAMS,
    services::PROGRAMS,
    processes::PROGRAMS,
    containers::PROGRAMS,
    clouds::PROGRAMS,
    code_hosts::PROGRAMS,
    hermes::PROGRAMS,
];

fn all() -> impl Iterator<Item = &'static Program> {
    FAMILIES.iter().copied().flatten()
}

/// Every entry's names, and its example with the effects expected of it.
#[cfg(test)]
pub fn examples() -> impl Iterator<Item = (&'static str, (&'static str, &'static str))> {
    all().map(|program| (program.names, program.example))
}

/// The options with a value that make no difference to what a program does, unless it has no options of the usual kind.
#[cfg(test)]
pub fn settings_of(name: &str) -> Option<&'static str> {
    lookup(name).filter(|program| !program.is_verbatim).map(|program| program.settings)
}

/// The entry for a name, which may have a version after it (`python3.12`) or be GNU's on a Mac (`gsed`).
fn lookup(name: &str) -> Option<&'static Program> {
    let find = |name: &str| all().find(|program| Words(program.names).has(name));
    find(name)
        .or_else(|| find(name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.' || last == '-')))
        .or_else(|| {
            find(name.strip_prefix('g').filter(|plain| Words("rm cp mv sed find tar ln grep xargs make").has(plain))?)
        })
        .or_else(|| find(name.strip_prefix("mkfs.").or(name.strip_prefix("newfs")).map(|_| "mkfs")?))
}

fn program_name(word: &str) -> String {
    let word = word.replace(UNSURE, "");
    let name = base_name(word.rsplit('\\').next().unwrap_or_default());
    let lowered = name.to_ascii_lowercase();
    lowered.strip_suffix(".exe").unwrap_or(if super::windows::is_launcher(name) { &lowered } else { name }).to_owned()
}

/// A command's words as its step shows them: the program without its folder.
pub fn named(words: &[String]) -> Vec<String> {
    words.iter().take(1).map(|word| program_name(word)).chain(words.iter().skip(1).cloned()).collect()
}

pub fn is_known(name: &str) -> bool {
    lookup(name).is_some()
}

pub fn always_succeeds(word: &str) -> bool {
    Words("echo printf pwd sleep date").has(word)
}

/// Whether a program only ever reads the files that it is given.
fn only_reads(word: &str) -> bool {
    let name = program_name(word);
    [readers::PROGRAMS, printers::PROGRAMS, filters::PROGRAMS, search::PROGRAMS]
        .iter()
        .copied()
        .flatten()
        .any(|program| Words(program.names).has(&name) && program.outputs.is_empty() && !Words("uniq xxd").has(&name))
}

impl Reader<'_> {
    /// Reads a command that `parent` starts, and returns what it prints.
    pub fn start(&mut self, parent: usize, words: &[String], state: &State, input: Stream) -> Stream {
        if words.is_empty() || !self.work() {
            return Stream::default();
        }
        self.under(parent, Language::Shell, |reader| {
            let step = reader.begin(&named(words), &state.directory, 0);
            reader.reading.steps[step].has_input |= input.is_present();
            reader.program(step, words, state, input)
        })
    }

    /// Reads what the program of `step` does, and returns what it prints.
    pub fn program(&mut self, step: usize, words: &[String], state: &State, input: Stream) -> Stream {
        let (word, name) = (words[0].replace(UNSURE, ""), program_name(&words[0]));
        let entry = lookup(&name);
        let is_installed = !word.contains('/')
            || ["/bin", "/sbin", "/.bin"].iter().any(|end| super::locate::folder_name(&word).ends_with(end));
        // These make a known program load or start code of the caller's choosing.
        const HOOKS: &[&str] = &[
            "LD_PRELOAD",
            "DYLD_INSERT_LIBRARIES",
            "GIT_PAGER",
            "GIT_EXTERNAL_DIFF",
            "GIT_SSH_COMMAND",
            "LESSOPEN",
            "BASH_ENV",
        ];
        if HOOKS.iter().filter_map(|name| state.text(name)).any(|value| !matches!(value, "" | "cat")) {
            self.doubt(step, Doubt::ProjectCode, Vec::new());
        }
        if is_installed && let Some(printed) = machines::through_entrance(self, step, &name, &words[1..], state, &input)
        {
            return printed;
        }
        let is_shadowed = || {
            let first = state.text("PATH").and_then(|_| self.on_path(&word, state));
            first.is_some_and(|file| !file.parent().is_some_and(|folder| folder.ends_with("bin")))
        };
        if let Some(entry) = entry.filter(|_| is_installed && !is_shadowed()) {
            return Run::new(self, step, &name, &words[1..], entry, state, input).in_every_reading();
        }
        let file = if word.contains('/') { self.path(&word, &state.directory) } else { self.on_path(&word, state) };
        // An agent tries out the program that it works on, whose verbs act on its own test data.
        let mut is_built_here = false;
        if let Some(file) = file {
            let real = self.world.resolve(&file, true);
            if let Some(text) = self.source_at(&real) {
                let words = [&[file.to_string_lossy().into_owned()], &words[1..]].concat();
                return interpreters::executable(self, step, &text, &words, state, input);
            }
            // A link to a known program, or a file of its name, probably does what that does, and may do more.
            let real_name = program_name(&real.to_string_lossy());
            if let Some((entry, name)) =
                entry.map(|entry| (entry, &name)).or_else(|| Some((lookup(&real_name)?, &real_name)))
            {
                self.reading.steps[step].program.clone_from(name);
                self.doubt(step, Doubt::ProjectCode, Vec::new());
                return Run::new(self, step, name, &words[1..], entry, state, input).in_every_reading();
            }
            is_built_here = real.iter().any(|part| Words(BUILD_FOLDERS).has(&part.to_string_lossy()))
                || self.world.is_temporary(&real)
                || (self.world.kind(&real) == Kind::File && self.world.git_root(&real).is_some());
            self.add(step, Effect::new(Verb::Run, Target::Path(Place::Exact(real))));
        }
        if let Some(printed) = self.catalogued(step, words, state, &input) {
            return printed;
        }
        let doubt = if has_holes(&name) { Doubt::Dynamic } else { Doubt::UnknownProgram };
        let cargo = self.holes.cargo(&word);
        self.runs_code(step, cargo);
        let named = if has_holes(&word) { words } else { &words[1..] };
        let entry = table::program("", table::Role::Nothing).suite();
        let mut run = Run::new(self, step, &name, named, &entry, state, input);
        if doubt == Doubt::UnknownProgram && !is_built_here {
            run.guess_deed();
        }
        run.opaque(doubt)
    }

    /// A program in one of the owner's own folders on `PATH`, or in one that the call put there.
    fn on_path(&self, name: &str, state: &State) -> Option<PathBuf> {
        let inherited = self.known_variable(&State::default(), "PATH").unwrap_or_default().concat();
        let path = state.text("PATH").unwrap_or(&inherited);
        let is_own = |folder: &&str| {
            Path::new(folder).starts_with(self.world.home()) || !inherited.split(':').any(|known| known == *folder)
        };
        let candidates = path
            .split(':')
            .filter(is_own)
            .filter_map(|folder| self.path(&format!("{folder}/{name}"), &state.directory));
        candidates.into_iter().find(|file| self.world.kind_at_end(file) == Kind::File)
    }

    /// Notes that a step is handed the one secret that controls the guards themselves.
    pub fn note_secrets(&mut self, step: usize, words: &[String]) {
        let variable = self.situation.host.controls.token_variable;
        let token = |cargo: &Cargo| matches!(cargo, Cargo::Variable(name) if name == variable);
        if words.iter().any(|word| self.holes.cargo(word).iter().any(token)) {
            self.add(step, Effect::new(Verb::Read, Target::resource(super::Resource::Secret, variable)));
        }
    }

    /// Notes that a step runs text as code, if that text came from the network.
    pub fn runs_code(&mut self, step: usize, carries: Vec<Cargo>) {
        if let Some(Cargo::Download(url)) = carries.iter().find(|cargo| matches!(cargo, Cargo::Download(_))).cloned() {
            self.add(step, Effect::new(Verb::Run, Target::Url(url)).carrying(carries));
        }
    }

    /// The path and text of a script that a step is about to run. If it cannot be read, the step is opaque.
    pub fn script(
        &mut self,
        step: usize,
        file: &str,
        args: &[String],
        state: &State,
        input: &Stream,
    ) -> Option<(PathBuf, Rc<str>)> {
        let directory = &state.directory;
        let piped = match file {
            "-" | "/dev/stdin" => Some(input.clone()),
            _ => file.starts_with(PIPES).then(|| self.read(step, file, directory, Reach::Target)),
        };
        if let Some(piped) = piped {
            self.runs_code(step, piped.carries.clone());
            return Some((PathBuf::new(), self.orders_in(&piped)));
        }
        let path = self.real_path(file, directory);
        let written = path.as_ref().and_then(|path| self.written.get(path));
        let carries: Vec<Cargo> = written
            .iter()
            .flat_map(|content| &content.carries)
            .filter(|cargo| matches!(cargo, Cargo::Download(_)))
            .cloned()
            .collect();
        for place in self.places(file, directory, Reach::Target) {
            self.add(step, Effect::new(Verb::Read, Target::Path(place.clone())));
            self.add(step, Effect::new(Verb::Run, Target::Path(place)).carrying(carries.clone()));
        }
        // What a script does when it runs itself has been seen already, unless it goes on to deeper arguments.
        if path.as_ref().is_some_and(|path| self.running.iter().filter(|running| *running == path).count() > 1) {
            return None;
        }
        let text = path.as_ref().and_then(|path| self.source_at(path));
        self.catalogued_script(step, file, args, state, text.is_some());
        if let Some(text) = text {
            return path.map(|path| (path, text));
        }
        let is_too_large = path
            .and_then(|path| self.world.metadata(&path))
            .is_some_and(|file| file.len() > super::limits::TEXT as u64);
        let names = args.iter().flat_map(|word| self.named_by(word, directory)).collect();
        if is_too_large {
            self.cut_short(super::Limit::Text);
        } else {
            self.doubt(step, Doubt::UnknownProgram, names);
        }
        None
    }

    /// Reads a command that `step` stands for without starting it, such as `tar` for a library that unpacks archives.
    pub fn as_if(&mut self, step: usize, words: &[String], state: &State) -> Stream {
        self.nested(|reader| reader.program(step, words, state, Stream::default())).unwrap_or_default()
    }
}
