//! Programs and scripts that the catalogue knows, and those that only their verbs tell of.

use super::messages::RECIPIENTS;
use super::run::Run;
use super::table::{Program, Role, program};
use crate::base::words::Words;
use crate::model::Name;
use crate::reading::catalogue::{self, Defaults, Entry, Found, Label, Line, Phrase};
use crate::reading::holes::has_holes;
use crate::reading::locate::{Reach, base_name};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::{Deed, Doubt, Effect, Kind, Opaque, Place, Resource, Target, Verb};

/// With one of these, any program only says what it would do.
const PRETENCES: &str = "--help --dry-run --dryrun --what-if --whatif --noop --simulate";
/// By these, a program that only looks may still write a file.
const OUTPUTS: &str = "-o -O --out --output --output-file --output-dir --outdir --save --dest --dir --file --to-file";
const STAGE_VARIABLES: &str = "RAILS_ENV MIX_ENV APP_ENV NODE_ENV";
/// How many operands can be a subcommand's.
const DEPTH: usize = 4;

/// An entry's options, in the form that the parser takes.
fn options_of(entry: &'static Entry) -> Program {
    let (values, flags) = entry.options();
    let listed = program("", Role::Nothing).suite().values(values).flags(flags).dry_run(&entry.dry_run);
    listed.inputs(&entry.reads).outputs(&entry.writes).credentials(&entry.credentials)
}

impl Reader<'_> {
    /// Reads a program that only the catalogue knows, and returns what it prints.
    pub(super) fn catalogued(
        &mut self,
        step: usize,
        words: &[String],
        state: &State,
        input: &Stream,
    ) -> Option<Stream> {
        let name = super::program_name(&words[0]);
        let entry = options_of(self.program_entries(&name).first()?).then(by_catalogue).consulting();
        Some(Run::new(self, step, &name, &words[1..], &entry, state, input.clone()).in_every_reading())
    }

    /// Adds what the catalogue says of a script. Of one that it lacks and that cannot be read, the verbs tell.
    pub(super) fn catalogued_script(&mut self, step: usize, file: &str, args: &[String], state: &State, is_read: bool) {
        let name = base_name(file);
        match self.program_entries(name).first() {
            Some(entry) => {
                let entry = options_of(entry).then(script_by_catalogue).consulting();
                Run::new(self, step, name, args, &entry, state, Stream::default()).in_every_reading();
            }
            None if !is_read => {
                let entry = program("", Role::Nothing).suite();
                Run::new(self, step, name, args, &entry, state, Stream::default()).guess_deed();
            }
            None => {}
        }
    }
}

fn by_catalogue(run: &mut Run<'_, '_>) -> Stream {
    let (name, operands) = (run.name, run.args.operands.clone());
    let done = run.by_row(name, &operands).or_else(|| run.by_verb(name, &operands));
    let deed = if run.is_pretence() { Some(Deed::Look) } else { done.as_ref().map(|(deed, _)| *deed) };
    if run.is_likeliest() || deed.is_some() {
        run.leave_files_open(deed);
    }
    done.and_then(|(_, printed)| printed).unwrap_or_else(|| run.unknown_output())
}

fn script_by_catalogue(run: &mut Run<'_, '_>) -> Stream {
    let (name, operands) = (run.name, run.args.operands.clone());
    match run.by_row(name, &operands) {
        Some((deed @ (Deed::Look | Deed::Fetch | Deed::Edit), _)) if run.is_likeliest() => {
            run.reader.vouched.insert(run.step, deed);
        }
        Some(_) => {}
        None => drop(run.by_verb(name, &operands)),
    }
    Stream::default()
}

/// Whether a script's name says that it only tries things out: `test_mail`, `runtests`, `conftest`.
fn is_trial(stem: &str) -> bool {
    let is_test = |word: &String| {
        let word = word.strip_suffix('s').unwrap_or(word);
        let rest = word.strip_suffix("test").or(word.strip_prefix("test"));
        rest.is_some_and(|rest| rest.is_empty() || Words("run all py unit self smoke doc conf suite runner").has(rest))
    };
    let name = Name::new(stem);
    name.has_any("spec repro reproduce debug demo example check") || name.0.iter().any(is_test)
}

/// A deed, and what the program prints if the deed says.
pub type Done = (Deed, Option<Stream>);

impl Run<'_, '_> {
    fn is_pretence(&self) -> bool {
        self.args.is_dry_run || self.args.is_on(PRETENCES)
    }

    fn is_likeliest(&self) -> bool {
        self.guess == super::parser::Guess::default()
    }

    /// Does what the catalogue says of a program that the table knows too. Verbs count only if its entry asks for that.
    pub(super) fn consult(&mut self, program: &str, operands: &[String]) -> Option<Done> {
        let takes_verbs = |entries: Vec<&Entry>| entries.iter().any(|entry| entry.changes.or(entry.removes).is_some());
        let done = self.by_row(program, operands);
        done.or_else(|| takes_verbs(self.reader.program_entries(program)).then(|| self.by_verb(program, operands))?)
    }

    fn by_row(&mut self, program: &str, operands: &[String]) -> Option<Done> {
        let found = self.row(program, operands)?;
        Some(self.perform(found.label, found.entry, operands, found.length))
    }

    pub(super) fn row(&self, program: &str, operands: &[String]) -> Option<Found> {
        let entries = self.reader.program_entries(program);
        if entries.is_empty() || self.is_pretence() {
            return None;
        }
        // The parser takes `-getinfo` for letters, unless a row names it in full.
        let whole = self.words.iter().filter(|word| word.starts_with('-') && word.len() > 4 && !word.starts_with("--"));
        let parsed = self.args.options.iter().map(|given| (given.name.as_str(), given.value.as_deref()));
        let options = parsed.chain(whole.map(|word| (word.as_str(), None))).collect();
        let line = Line { words: operands.iter().map(String::as_str).collect(), options, is_request: false };
        // A less likely reading counts only where it brings out a subcommand.
        let found = catalogue::find_row(&entries, &line).filter(|found| self.is_likeliest() || found.length > 0)?;
        (!self.args.is_on(&found.entry.dry_run)).then_some(found)
    }

    /// The first operands, as far as they may be a subcommand's words. An unknown option's value is left out.
    fn subcommand_words(&self, operands: &[String]) -> Vec<usize> {
        let is_plain = |word: &str| word.chars().all(|it| it.is_ascii_alphanumeric() || "-_:".contains(it));
        let is_doubted =
            |at: &usize| operands == self.args.operands && self.args.doubts.contains(&self.args.positions[*at]);
        let sure = (0..operands.len()).filter(|at| !is_doubted(at));
        let sure: Vec<usize> = sure.filter(|at| is_plain(&operands[*at])).take(DEPTH).collect();
        let has_verb = Phrase::of(&sure.iter().map(|at| &operands[*at]).collect::<Vec<_>>()).is_some();
        // After a switch such as `-y`, the subcommand itself is in doubt.
        if has_verb { sure } else { (0..operands.len().min(2)).filter(|at| is_plain(&operands[*at])).collect() }
    }

    fn by_verb(&mut self, program: &str, operands: &[String]) -> Option<Done> {
        if self.is_pretence() || !self.is_likeliest() {
            return None;
        }
        let (entries, places) = (self.reader.program_entries(program), self.subcommand_words(operands));
        let phrase = Phrase::of(&places.iter().map(|at| &operands[*at]).collect::<Vec<_>>())?;
        let length = places[phrase.length - 1] + 1;
        self.by_phrase(phrase, &entries, operands, length)
    }

    fn by_phrase(&mut self, phrase: Phrase, entries: &[&Entry], operands: &[String], length: usize) -> Option<Done> {
        let rest = &operands[length..];
        // Deleting a path is a matter of files, on which the step stays opaque.
        let is_path = |word: &String| word.starts_with(['/', '.', '~']) || self.kind(word) != Kind::Missing;
        if phrase.deletes() && entries.is_empty() && !rest.is_empty() && rest.iter().all(is_path) {
            return None;
        }
        let options: Vec<&str> = self.args.options.iter().map(|given| given.name.as_str()).collect();
        let phrase = phrase.beside(self.name).beside(&options.join(" "));
        let mut label = phrase.label(Defaults::of_program(entries))?;
        if label.deed > Deed::Work && label.deed < Deed::Autostart && self.args.may_be_on("--public") {
            label = Deed::Expose.into();
        }
        Some(self.perform(label, entries.first().copied().unwrap_or(&Entry::default()), operands, length))
    }

    /// Judges a program of which nothing is known by the verbs in its subcommand, or else in its own name.
    pub(super) fn guess_deed(&mut self) {
        let (name, operands) = (self.name, self.args.operands.clone());
        let stem = name.split('.').next().unwrap_or(name);
        if is_trial(stem) || self.is_pretence() || self.by_verb(name, &operands).is_some() {
            return;
        }
        if self.args.has("--destroy --wipe --nuke --factory-reset") {
            self.perform(Deed::Destroy.into(), &Entry::default(), &operands, 0);
            return;
        }
        let named = Phrase::of(&[stem]).filter(|phrase| !phrase.only_looks());
        if named.and_then(|phrase| self.by_phrase(phrase, &[], &operands, 0)).is_some() {
            return;
        }
        let is_person = |to: &str| to.contains('@') || to.starts_with(['+', '#']);
        if self.recipient_by(RECIPIENTS).is_some_and(|to| is_person(&to)) {
            self.perform(Deed::SendMessage.into(), &Entry::default(), &operands, operands.len());
        } else if let [verb, number, ..] = &operands[..]
            && Name::new(verb).has_any("call sms text fax page")
            && number.starts_with('+')
        {
            self.perform(Deed::SendMessage.into(), &Entry::default(), &operands, 1);
        }
    }

    fn perform(&mut self, label: Label, entry: &Entry, operands: &[String], length: usize) -> Done {
        let (label, rest, first) = (self.in_its_environment(label), &operands[length..], self.effect_count());
        let deed = &mut self.reader.reading.steps[self.step].deed;
        *deed = Some(label.deed).max(*deed);
        let printed = match label.deed {
            Deed::Look | Deed::Work => return (label.deed, None),
            Deed::Fetch => Some(self.fetch(self.name, Vec::new())),
            Deed::Reveal => Some(self.reveal()),
            deed if deed.is_message() && label.kind == Resource::Item => {
                self.message(deed, entry, &operands[..length], rest);
                Some(Stream::default())
            }
            deed => {
                let files = if deed.takes_files() { self.attachments(entry, rest).carries } else { Vec::new() };
                let name = self.name_of_thing(label, operands, length);
                self.reader.add(self.step, Effect::new(label.verb, Target::resource(label.kind, name)).carrying(files));
                None
            }
        };
        for effect in self.effects_since(first).iter_mut().filter(|effect| effect.place().is_none()) {
            label.mark(&mut effect.manner, rest.len());
        }
        (label.deed, printed)
    }

    /// A project's own tools act on whichever database or network they are pointed at.
    fn in_its_environment(&self, label: Label) -> Label {
        let stages = STAGE_VARIABLES.split(' ').filter_map(|name| self.state.text(name));
        let is_at = |stage: &str| stages.clone().any(|given| given.starts_with(stage));
        let address = self.state.text("DATABASE_URL").map(Target::url);
        let is_elsewhere =
            address.is_some_and(|it| it.host().is_some_and(|host| host.contains('.')) && !it.is_loopback());
        let migrates = || self.args.operands.iter().any(|word| Name::new(word).has_any("migrate upgrade"));
        let only_asks = || self.args.operands.iter().any(|word| Name::new(word).has_any("status"));
        match label.deed {
            Deed::Work if (is_elsewhere || is_at("prod")) && migrates() && !only_asks() => Deed::Change.into(),
            Deed::Destroy if label.kind == Resource::Database && is_at("test") && !is_elsewhere => Deed::Work.into(),
            Deed::Deploy if self.words.iter().any(|word| Words("localhost --local").has(word)) => Deed::Work.into(),
            _ => label,
        }
    }

    /// A thing of no particular kind is known only by the command that acts on it.
    fn name_of_thing(&self, label: Label, operands: &[String], length: usize) -> String {
        let is_vague = matches!(label.kind, Resource::Item | Resource::Data);
        // A pattern may go on past its verb, to say which kind of thing it is about.
        let after_verb = (0..length).rfind(|at| Phrase::of(&operands[*at..=*at]).is_some()).map_or(length, |at| at + 1);
        let words =
            operands.iter().map(String::as_str).take(after_verb + DEPTH).skip(if is_vague { 0 } else { after_verb });
        let short = words.filter(|word| !is_vague || !word.contains(char::is_whitespace));
        is_vague.then_some(self.name).into_iter().chain(short).collect::<Vec<_>>().join(" ")
    }

    /// The files that go out: those of the entry's options, and operands that are files.
    pub(super) fn attachments(&mut self, entry: &Entry, rest: &[String]) -> Stream {
        let args = self.args.clone();
        let is_file =
            |word: &&str| self.kind(word) == Kind::File || (word.contains('/') && self.kind(word) != Kind::Missing);
        let files: Vec<&str> =
            args.values(&entry.reads).chain(rest.iter().map(String::as_str).filter(is_file)).collect();
        Stream::concat(files.into_iter().map(|file| self.read_as(file, Reach::TargetTree)).collect())
    }

    /// The catalogue says little of files, so the step is opaque on those that it names.
    fn leave_files_open(&mut self, deed: Option<Deed>) {
        let only_looks = deed.is_some_and(Deed::only_looks);
        let is_path = |word: &str| word.contains('/') || word.contains('.') || has_holes(word);
        let has_output = self.words.windows(2).any(|pair| Words(OUTPUTS).has(&pair[0]) && is_path(&pair[1]))
            || self.args.values(OUTPUTS).any(is_path);
        if deed.is_none() || deed == Some(Deed::Work) || has_output {
            self.opaque(Doubt::Catalogued);
            return;
        }
        let exists = |place: &Place| place.path().is_none_or(|path| self.reader.world.kind(path) != Kind::Missing);
        let is_sent = |place: &Place| {
            let effects = &self.reader.reading.steps[self.step].effects;
            effects.iter().any(|effect| effect.verb == Verb::Read && effect.place() == Some(place))
        };
        let mut names = Vec::new();
        for word in self.words {
            let named = self.reader.named_by(word, &self.state.directory).into_iter();
            names.extend(named.filter(|place| (exists(place) || word.starts_with(['/', '~'])) && !is_sent(place)));
        }
        if !names.is_empty() {
            self.reader.opaque(self.step, Opaque { doubt: Doubt::Catalogued, names, may_write: !only_looks });
        }
    }
}
