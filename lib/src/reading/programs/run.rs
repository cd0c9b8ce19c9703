//! One run of a program, with the means to say what it does.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;

use super::args::Args;
use super::exclusions::Exclusions;
use super::parser::{Guess, Parser};
use super::table::{Program, Role};
use crate::base::text;
use crate::reading::holes::{self, Hole};
use crate::reading::locate::{Reach, join};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::{Cargo, Doubt, Effect, Kind, Manner, Place, Resource, Target, Verb, paths};

pub struct Run<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub step: usize,
    pub name: &'r str,
    /// The arguments as they were given.
    pub words: &'r [String],
    pub args: Args,
    pub entry: &'r Program,
    pub state: State,
    pub input: Stream,
    /// The content of the operands that it read, or its input if it had none.
    pub content: Stream,
    /// How this reading settles the doubts about its options.
    pub guess: Guess,
    /// What its readings have started so far, if it has several.
    started: HashSet<String>,
}

impl<'r, 'a> Run<'r, 'a> {
    pub fn new(
        reader: &'r mut Reader<'a>,
        step: usize,
        name: &'r str,
        words: &'r [String],
        entry: &'r Program,
        state: &State,
        input: Stream,
    ) -> Self {
        let (args, state, content) = (Parser::new(entry, words).parse(), state.clone(), input.clone());
        let (guess, started) = Default::default();
        Self { reader, step, name, words, args, entry, state, content, input, guess, started }
    }

    /// Does what the program's entry says.
    pub(super) fn by_table(&mut self) -> Stream {
        let (entry, args) = (self.entry, self.args.clone());
        if args.operands.is_empty() && args.options.len() == 1 && args.has("--help --version") {
            return Stream::of(holes::ANYTHING);
        }
        let own = if entry.options_first { &args.before_subcommand() } else { &args };
        own.values(entry.directory).for_each(|folder| self.enter(folder));
        let inputs: Vec<Stream> = args.values(entry.inputs).map(|file| self.read(file)).collect();
        let role = match () {
            () if args.is_dry_run && entry.role != Role::Nothing => Role::ReadTree,
            () if args.has(entry.switch.0) => entry.switch.1,
            () => entry.role,
        };
        let given = args.from(if args.has(entry.leading.1) { 0 } else { entry.leading.0 });
        let here = [".".to_owned()];
        let operands = if given.is_empty() && entry.defaults_here && !self.input.is_present() { &here } else { given };
        let started = self.apply(role, operands);
        let printed = match entry.handler {
            Some(handler) => handler(self),
            None => started.unwrap_or_else(|| self.unknown_output()),
        };
        let told = if entry.consults_catalogue { None } else { self.consult(self.name, &args.operands) };
        let printed = told.and_then(|(_, secret)| secret).unwrap_or(printed);
        let printed = printed.carrying(inputs.into_iter().flat_map(|input| input.carries));
        args.values(entry.outputs).filter(|file| *file != "-").for_each(|file| self.write(file, &printed));
        if !args.is_dry_run {
            args.values(entry.folders).for_each(|folder| self.write_into(folder));
        }
        printed
    }

    /// Gives operands a role. Returns what is printed if they are a command.
    pub fn apply(&mut self, role: Role, operands: &[String]) -> Option<Stream> {
        let (verb, reach) = match role {
            Role::Nothing => return None,
            Role::Command => return Some(self.start(operands)),
            Role::Project => return Some(self.project_code(operands)),
            Role::Read | Role::ReadTree => {
                let reach = if role == Role::Read { Reach::Target } else { Reach::TargetTree };
                let contents = operands.iter().map(|word| self.read_as(word, reach)).collect();
                self.content = if operands.is_empty() { self.input.clone() } else { Stream::concat(contents) };
                return None;
            }
            Role::Write | Role::Format(_) | Role::MakeFolder => {
                operands.iter().for_each(|word| self.produce(role, word));
                return None;
            }
            Role::List => (Verb::List, Reach::Target),
            Role::Edit => (Verb::Modify, Reach::Target),
            Role::EditTree => (Verb::Modify, Reach::TargetTree),
            Role::Remove => (Verb::Delete, Reach::Entry),
            Role::RemoveTree => (Verb::Delete, Reach::Tree),
        };
        operands.iter().for_each(|word| self.touch(verb, word, reach));
        None
    }

    fn produce(&mut self, role: Role, word: &str) {
        match role {
            Role::MakeFolder => self.reader.make_folder(self.step, word, &self.state.directory),
            Role::Format(extensions) if self.is_folder(word) => {
                for extension in extensions.split(' ') {
                    let files = self.reader.holes.matching(&format!("**/*.{extension}"));
                    self.touch(Verb::Modify, &format!("{}/{files}", word.trim_end_matches("/...")), Reach::Target);
                }
            }
            Role::Format(_) => self.touch(Verb::Modify, word, Reach::Target),
            _ => {
                let content = self.unknown_output();
                self.write(word, &content);
            }
        }
    }

    /// Changes the directory that the program works in.
    pub fn enter(&mut self, folder: &str) {
        let full = join(&self.state.directory, &self.reader.with_home(folder));
        if holes::has_holes(&full) {
            self.state.directory = if folder.starts_with(holes::is_hole) { folder.to_owned() } else { full };
            return;
        }
        let path = self.reader.world.resolve(full.as_ref(), true);
        self.state.directory = path.to_string_lossy().into_owned();
        self.reader.reading.steps[self.step].directories = vec![path];
    }

    pub fn kind(&self, word: &str) -> Kind {
        self.reader.kind_of(word, &self.state.directory)
    }

    /// Whether a word names a folder. Where the disk cannot say, its spelling has to.
    pub fn is_folder(&self, word: &str) -> bool {
        let looks_like_one = word.ends_with(['/', '.']) || word.ends_with("/...");
        looks_like_one || self.kind(word) == Kind::Directory
    }

    pub fn touch(&mut self, verb: Verb, word: &str, reach: Reach) {
        self.reader.touch(self.step, verb, word, &self.state.directory, reach);
    }

    pub fn read(&mut self, word: &str) -> Stream {
        self.read_as(word, Reach::Target)
    }

    pub fn read_as(&mut self, word: &str, reach: Reach) -> Stream {
        match word {
            "-" | "/dev/stdin" => self.input.clone(),
            _ => self.reader.read(self.step, word, &self.state.directory, reach),
        }
    }

    /// Words for what is left of a folder after exclusions are applied to its top. They know it as `known_as`.
    pub fn without(&self, word: &str, known_as: &str, excluded: &Exclusions) -> Vec<String> {
        if excluded.is_empty() {
            return vec![word.to_owned()];
        }
        self.reader.all_but(word, &self.state.directory, |path, kind| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            excluded.covers(&format!("{known_as}/{name}"), kind == Kind::Directory)
        })
    }

    pub fn write(&mut self, word: &str, content: &Stream) {
        match self.is_folder(word) {
            true => self.write_into(word),
            false => self.reader.write(self.step, word, &self.state.directory, Reach::Target, content),
        }
    }

    /// Writes files whose names are not known into a folder.
    pub fn write_into(&mut self, folder: &str) {
        let something = self.something_in(folder);
        self.touch(Verb::Create, &something, Reach::Target);
    }

    /// A word for an unnamed thing in a folder. It reaches a zone that the folder is in, and none beside it.
    pub fn something_in(&mut self, folder: &str) -> String {
        format!("{folder}/{}", self.reader.holes.new_name())
    }

    pub fn effect(&mut self, verb: Verb, target: Target, carries: Vec<Cargo>) {
        let manner = Manner { credential: self.credential_role(), ..Manner::default() };
        self.reader.add(self.step, Effect::new(verb, target).carrying(carries).in_manner(manner));
    }

    pub fn effect_count(&self) -> usize {
        self.reader.reading.steps[self.step].effects.len()
    }

    /// The effects that were added since there were so many.
    pub fn effects_since(&mut self, count: usize) -> &mut [Effect] {
        &mut self.reader.reading.steps[self.step].effects[count..]
    }

    pub fn affect(&mut self, verb: Verb, kind: Resource, name: &str) {
        self.effect(verb, Target::resource(kind, name), Vec::new());
    }

    /// What the program's arguments, files and input carry.
    pub fn cargo(&self) -> Vec<Cargo> {
        let in_words = self.words.iter().flat_map(|word| self.reader.holes.cargo(word));
        Stream::default().carrying(in_words.chain(self.content.carries.clone())).carries
    }

    /// Sends a message made of `parts` and the content that was read.
    pub fn send(&mut self, target: Target, parts: &[&str]) {
        let content = self.content.clone();
        let body = self.reader.text_of(&content);
        let is_known = !holes::has_holes(&body) && !parts.iter().any(|part| holes::has_holes(part));
        let digest = text::fingerprint(
            parts.iter().map(|part| part.trim()).chain([body.trim()]).filter(|part| !part.is_empty()),
        );
        let carries = self.cargo().into_iter().chain(is_known.then_some(Cargo::Message(digest))).collect();
        self.effect(Verb::Send, target, carries);
    }

    /// Starts another command with this one's input.
    pub fn start(&mut self, words: &[String]) -> Stream {
        if !words.first().is_some_and(|word| self.may_start(word)) || self.is_repeat(words) {
            return Stream::default();
        }
        self.reader.start(self.step, words, &self.state, self.input.clone())
    }

    pub(super) fn may_start(&self, program: &str) -> bool {
        self.guess == Guess::default() || self.is_program(program)
    }

    /// Whether a word is known to name a program. Under a guess, any other is just an argument.
    fn is_program(&self, word: &str) -> bool {
        let world = self.reader.world;
        let file = self.reader.path(word, &self.state.directory).filter(|_| word.contains('/'));
        let file = file.map(|path| world.resolve(&path, true)).filter(|path| world.kind(path) == Kind::File);
        let is_script = file.is_some_and(|file| world.metadata(&file).is_none_or(|it| it.mode() & 0o111 != 0));
        let name = super::program_name(word);
        is_script || super::lookup(&name).is_some() || !self.reader.program_entries(&name).is_empty()
    }

    /// Whether a likelier reading has started the same.
    pub(super) fn is_repeat<S: AsRef<str>>(&mut self, words: &[S]) -> bool {
        if self.args.doubts.is_empty() {
            return false;
        }
        let key = text::fingerprint(words.iter().map(S::as_ref).chain([self.state.directory.as_str()]));
        !self.started.insert(key) && self.guess != Guess::default()
    }

    /// Hands text to a new shell, with arguments from `$0` on.
    pub fn shell(&mut self, text: &str, arguments: &[String]) -> Stream {
        if self.is_repeat(&[text, &arguments.join("\0")]) {
            return Stream::default();
        }
        let cargo = self.reader.holes.cargo(text);
        self.reader.runs_code(self.step, cargo);
        let arguments = if arguments.is_empty() { vec!["sh".to_owned()] } else { arguments.to_vec() };
        self.reader.shell_script(self.step, text, self.state.child(arguments), self.input.clone())
    }

    /// A command line for a shell, from words that are to stay words.
    pub fn quoted(words: &[String]) -> String {
        words.iter().map(|word| format!(" '{}'", word.replace('\'', r"'\''"))).collect()
    }

    /// Output of which nothing is known but what it was made from.
    pub fn unknown_output(&mut self) -> Stream {
        let effects = &self.reader.reading.steps[self.step].effects;
        let seen: Vec<Place> = effects.iter().rev().take(256).filter_map(Effect::place).cloned().collect();
        let unread = (effects.len() > 256).then_some(crate::reading::Limit::List);
        let (content, directory, cargo) = (self.content.clone(), self.state.directory.clone(), self.cargo());
        let carries = cargo.clone();
        let made = Stream::lazy(move |reader| {
            let text = reader.text_of(&content);
            let from_text = reader.derived(&[&text], &directory);
            let from_text = reader.holes.get(from_text).cloned().unwrap_or_default();
            let near = [seen.clone(), from_text.near].concat();
            format!(
                "{}\n",
                reader.holes.make(Hole {
                    near,
                    carries: carries.clone(),
                    unread: unread.or(from_text.unread),
                    ..from_text
                })
            )
        });
        made.carrying(cargo)
    }

    /// Gives up on the program: all that is known is what its arguments name.
    pub fn opaque(&mut self, doubt: Doubt) -> Stream {
        let mut names: Vec<Place> =
            self.words.iter().flat_map(|word| self.reader.named_by(word, &self.state.directory)).collect();
        // A program that is piped a list of paths may well act on them.
        if self.input.is_present() && doubt != Doubt::ProjectCode {
            let text = self.reader.text_of(&self.input);
            let listed = crate::reading::stream::lines(&text).filter(|line| !line.contains(' ') && line.contains('/'));
            names.extend(listed.flat_map(|line| self.reader.places(line, &self.state.directory, Reach::Target)));
        }
        let carries =
            names.iter().filter_map(Place::path).filter(|path| crate::base::secrets::is_credential_path(path));
        let carries: Vec<Cargo> = carries.map(|path| Cargo::File(path.to_owned())).collect();
        self.reader.doubt(self.step, doubt, names);
        self.unknown_output().carrying(carries)
    }

    /// A build or test tool. The sources that it is pointed at are read, and what the project's code does is not known.
    pub fn project_code(&mut self, sources: &[String]) -> Stream {
        let existing = sources
            .iter()
            .map(|word| word.split("::").next().unwrap_or_default())
            .filter(|word| self.kind(word) != Kind::Missing);
        let existing: Vec<String> =
            existing.filter(|word| paths::tidy(word.as_ref()).iter().next().is_some()).map(str::to_owned).collect();
        existing.iter().for_each(|word| self.touch(Verb::Read, word, Reach::Target));
        let values = self.args.options.iter().filter_map(|given| given.value.as_deref());
        let names = values.flat_map(|value| self.reader.named_by(value, &self.state.directory)).collect();
        self.reader.doubt(self.step, Doubt::ProjectCode, names);
        self.unknown_output()
    }
}
