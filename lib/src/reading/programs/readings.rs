//! After an option that is not known, the next word may be its value or an operand. Both readings count.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::args::Args;
use super::parser::{Guess, Parser};
use super::run::Run;
use crate::reading::holes::{UNSURE, has_unknown_part, is_hole};
use crate::reading::stream::{Stream, join_lines, lines};
use crate::reading::world::Planned;
use crate::reading::{Cargo, Doubt, Effect, Kind, Place, Target, Verb};

impl Run<'_, '_> {
    /// Does what the program's entry says, for each way to take its words apart.
    pub fn in_every_reading(mut self) -> Stream {
        if self.args.doubts.is_empty() || self.entry.is_verbatim {
            return self.by_table();
        }
        let (state, input, written) = (self.state.clone(), self.input.clone(), self.reader.written.clone());
        let (missing, first) = (self.missing_operands(), self.effect_count());
        let (others, temporaries) = (self.other_readings(), self.reader.temporaries);
        let (mut printed, mut made, mut contents) = (vec![self.by_table()], Vec::new(), Vec::new());
        for (guess, args) in others {
            if !self.reader.work_on(64 + self.words.len() + written.len()) {
                break;
            }
            made.push(self.take_back(&missing, first));
            contents.push(std::mem::replace(&mut self.reader.written, written.clone()));
            (self.state, self.input, self.content) = (state.clone(), input.clone(), input.clone());
            (self.guess, self.args) = (guess, args);
            let given_out = std::mem::replace(&mut self.reader.temporaries, temporaries);
            printed.push(self.read_again());
            self.reader.temporaries = self.reader.temporaries.max(given_out);
        }
        // Where the readings differ on what is made, the likeliest comes last and stands.
        for (path, what) in made.into_iter().rev().flatten() {
            self.reader.world.plan(&path, what);
        }
        for earlier in contents.into_iter().rev() {
            self.merge_contents(earlier, &written);
        }
        either(printed)
    }

    fn other_readings(&self) -> Vec<(Guess, Args)> {
        let mut pending: Vec<Guess> = self.guess.next(&self.args).collect();
        let mut readings = Vec::new();
        while let Some(guess) = pending.pop() {
            let args = Parser::new(self.entry, self.words).guessing(guess).parse();
            pending.extend(guess.next(&args));
            readings.push((guess, args));
        }
        readings
    }

    /// A less likely reading, of which only what is new is kept.
    fn read_again(&mut self) -> Stream {
        let (opaque, count) = (self.reader.reading.steps[self.step].opaque.clone(), self.effect_count());
        // Names would multiply with the doubts, so only the two readings at the ends give them.
        let gives_names = self.guess.turns_all(&self.args);
        let printed = self.by_table();
        let step = &mut self.reader.reading.steps[self.step];
        let mut added = step.effects.split_off(count);
        let known: HashSet<&Effect> = step.effects.iter().collect();
        added.retain(|effect| !known.contains(effect));
        added.retain(|effect| {
            effect.place().is_some() || !step.effects.iter().any(|known| tells(known, effect, gives_names))
        });
        step.effects.extend(added);
        // That a guess leads to no known subcommand or script speaks against the guess.
        if step.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::UnknownProgram) {
            step.opaque = opaque;
        }
        printed
    }

    fn missing_operands(&self) -> Vec<PathBuf> {
        let paths = self.args.operands.iter().filter_map(|word| self.reader.path(word, &self.state.directory));
        let resolved = paths.map(|path| self.reader.world.resolve(&path, false));
        resolved.filter(|path| self.reader.world.kind(path) == Kind::Missing).collect()
    }

    /// Takes back the files that the readings so far have made, so that the next finds the disk as the first did.
    fn take_back(&mut self, missing: &[PathBuf], first: usize) -> Vec<(PathBuf, Planned)> {
        let world = self.reader.world;
        let created = self.effects_since(first).iter().filter(|effect| effect.verb == Verb::Create);
        let mut paths: Vec<PathBuf> = missing.to_vec();
        for place in created.filter_map(Effect::place) {
            if let Place::Exact(path) | Place::Tree(path) = place {
                paths.push(path.clone());
            }
        }
        // Folders go after what is in them, since planning a file makes its folder.
        paths.sort_unstable_by(|one, other| other.cmp(one));
        let mut made = Vec::new();
        for path in paths {
            let what = match world.kind(&path) {
                Kind::File => Planned::File,
                Kind::Directory => Planned::Directory,
                Kind::Link => Planned::Link(world.resolve(&path, true)),
                _ => continue,
            };
            world.plan(&path, Planned::Gone);
            made.push((path, what));
        }
        made
    }

    /// Joins what a likelier reading wrote into files with what the later ones did.
    fn merge_contents(&mut self, likelier: BTreeMap<PathBuf, Stream>, before: &BTreeMap<PathBuf, Stream>) {
        for (path, content) in likelier {
            let is_new = |content: &Stream| !before.get(&path).is_some_and(|old| old.is_same(content));
            if is_new(&content) {
                let other = self.reader.written.remove(&path).filter(is_new);
                self.reader.written.insert(path, either([content].into_iter().chain(other).collect()));
            }
        }
    }
}

/// Whether a known effect already says what another would.
fn tells(known: &Effect, other: &Effect, names_count: bool) -> bool {
    let covers = |known: &str, name: &str| {
        let mut words = known.split_whitespace();
        !names_count || name.split_whitespace().all(|word| words.any(|known| known == word))
    };
    let is_same_target = match (&known.target, &other.target) {
        (Target::Resource { kind, name }, Target::Resource { kind: other_kind, name: other_name }) => {
            kind == other_kind && covers(name, other_name)
        }
        (Target::Recipient { channel, address }, Target::Recipient { channel: other, address: other_address }) => {
            channel == other && covers(address, other_address)
        }
        (one, other) => one == other,
    };
    let is_carried = |cargo: &Cargo| matches!(cargo, Cargo::Message(_)) || known.carries.contains(cargo);
    known.verb == other.verb && is_same_target && other.carries.iter().all(is_carried)
}

/// The first stream, with whatever lines only the others have.
fn either(mut streams: Vec<Stream>) -> Stream {
    streams.retain(Stream::is_present);
    if streams.len() <= 1 {
        return streams.pop().unwrap_or_default();
    }
    let cargo: Vec<Cargo> = streams.iter().flat_map(|stream| stream.carries.clone()).collect();
    let joined = Stream::lazy(move |reader| {
        let text = reader.text_of(&streams[0]);
        let is_open = has_unknown_part(&text);
        let mut seen: HashSet<String> = lines(&text.replace(UNSURE, "")).map(str::to_owned).collect();
        let mut more = Vec::new();
        for stream in &streams[1..] {
            for line in lines(&reader.text_of(stream).replace(UNSURE, "")) {
                // One unknown line stands for any number of them.
                let says_nothing = line.is_empty() || (is_open && line.chars().all(is_hole));
                if !says_nothing && seen.insert(line.to_owned()) {
                    more.push(line.to_owned());
                }
            }
        }
        if more.is_empty() {
            text.to_string()
        } else {
            format!("{UNSURE}{}{}", join_lines(lines(&text)), join_lines(more))
        }
    });
    joined.carrying(cargo)
}
