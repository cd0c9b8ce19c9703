//! From words to places on the disk, and the effects on them.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::holes::{self, Hole, MEMORY, UNSURE, has_holes, is_hole};
use super::reader::Reader;
use super::stream::{self, Stream};
use super::world::Planned;
use super::{Cargo, Effect, Kind, Limit, Manner, Place, Resource, Target, Verb, limits, paths};

/// Where the files of `<(…)` and `>(…)` are.
pub const PIPES: &str = "/dev/fd/";

/// How much of what a path names an operation takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The entry itself, even if it is a link.
    Entry,
    /// What it leads to.
    Target,
    /// The entry, and all below it if it is a folder.
    Tree,
    /// What it leads to, and all below that.
    TargetTree,
}

/// A path from a directory, as text that may have holes.
pub fn join(directory: &str, word: &str) -> String {
    match paths::from_drive(word) {
        Some(on_drive) if Path::new("/mnt").join(&on_drive[1..2]).is_dir() => format!("/mnt{on_drive}"),
        Some(on_drive) => on_drive,
        None if word.starts_with('/') => word.to_owned(),
        None => format!("{}/{word}", directory.trim_end_matches('/')),
    }
}

pub fn base_name(word: &str) -> &str {
    word.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

pub fn folder_name(word: &str) -> &str {
    match word.trim_end_matches('/').rsplit_once('/') {
        Some(("", _)) => "/",
        Some((folder, _)) => folder,
        None if has_holes(word) => word,
        None => ".",
    }
}

/// The devices that writing to or reading from changes nothing.
fn is_harmless_device(path: &Path) -> bool {
    const NAMES: &[&str] =
        &["null", "zero", "random", "urandom", "stdin", "stdout", "stderr", "tty", "fd", "pts", "full"];
    path.strip_prefix("/dev")
        .is_ok_and(|rest| rest.iter().next().is_some_and(|name| NAMES.iter().any(|known| name == *known)))
}

/// As many of the paths as a hole can remember. It is marked if there are more.
fn within_memory<'p>(hole: &mut Hole, mut paths: impl Iterator<Item = &'p str>) -> Vec<&'p str> {
    let kept = paths.by_ref().take(MEMORY).collect();
    if paths.next().is_some() {
        hole.unread = Some(Limit::List);
    }
    kept
}

impl Reader<'_> {
    /// The path that a word names, if all of it is known.
    pub fn path(&self, word: &str, directory: &str) -> Option<PathBuf> {
        Some(join(directory, word))
            .filter(|full| !word.is_empty() && full.len() <= limits::PATH && !has_holes(full))
            .map(PathBuf::from)
    }

    /// The same, with every link followed.
    pub fn real_path(&self, word: &str, directory: &str) -> Option<PathBuf> {
        self.path(word, directory).map(|path| self.world.resolve(&path, true))
    }

    pub fn kind_of(&self, word: &str, directory: &str) -> Kind {
        self.path(word, directory).map_or(Kind::Unknown, |path| self.world.kind_at_end(&path))
    }

    /// `test -e`, `-f`, `-d` or `-L`, if the answer can be told.
    pub fn file_test(&self, operator: &str, word: &str, directory: &str) -> Option<bool> {
        let wanted: &[Kind] = match operator {
            "-e" => &[Kind::File, Kind::Directory, Kind::Special],
            "-f" => &[Kind::File],
            "-d" => &[Kind::Directory],
            "-L" | "-h" => &[Kind::Link],
            _ => return None,
        };
        match self.world.kind(&self.world.resolve(&self.path(word, directory)?, wanted != [Kind::Link])) {
            // A glob that matched nothing.
            Kind::Missing if operator == "-d" && word.ends_with('*') => Some(false),
            // Pointing at a protected path is not harmless just because nothing is there yet.
            Kind::Unknown | Kind::Missing => None,
            // What the disk shows holds only until the call itself starts changing it.
            kind if wanted.contains(&kind) => (!self.has_removed && !self.has_added).then_some(true),
            _ => Some(false),
        }
    }

    /// The places that a word may name. A list that was pasted into one word gives a place for each line.
    pub fn places(&self, word: &str, directory: &str, reach: Reach) -> Vec<Place> {
        let mut places = Vec::new();
        for (index, line) in stream::lines(word).enumerate() {
            if index == limits::WORDS {
                self.cut_short(Limit::List);
                break;
            }
            let line = line.replace(UNSURE, "");
            // `rm -rf "$UNSET/"*` is how whole disks get deleted.
            let without_unset =
                line.replace(|character| self.holes.get(character).is_some_and(|hole| hole.may_be_empty), "");
            let variants = [Some(&line), Some(&without_unset).filter(|text| **text != line)];
            places.extend(
                variants
                    .into_iter()
                    .flatten()
                    .filter(|text| !text.is_empty())
                    .filter_map(|text| self.place(text, directory, reach)),
            );
        }
        places
    }

    fn place(&self, word: &str, directory: &str, reach: Reach) -> Option<Place> {
        let full = join(directory, word);
        if full.len() > limits::PATH {
            return Some(Place::Unknown { near: Vec::new(), names: vec![holes::shown(&full)] });
        }
        let deep = matches!(reach, Reach::Tree | Reach::TargetTree);
        let Some(first_hole) = full.find(is_hole) else {
            let follow =
                matches!(reach, Reach::Target | Reach::TargetTree) || full.ends_with('/') || full.ends_with("/.");
            let path = Some(self.world.resolve(Path::new(&full), follow)).filter(|path| !is_harmless_device(path))?;
            let has_below = deep && !matches!(self.world.kind(&path), Kind::File | Kind::Link);
            return Some(if has_below { Place::Tree(path) } else { Place::Exact(path) });
        };
        let (root, rest) = full.split_at(full[..first_hole].rfind('/').map_or(0, |slash| slash + 1));
        let is_wide_open =
            rest.chars().next().and_then(|first| self.holes.get(first)).is_some_and(|hole| hole.glob.is_none());
        if root.is_empty() || (is_wide_open && paths::tidy(Path::new(root)) == Path::new(directory)) {
            let mut hole = self.made_from(&[rest]);
            if reach != Reach::Target {
                self.acts_on(rest);
            }
            hole.near.extend((!root.is_empty()).then(|| Place::Exact(self.world.resolve(Path::new(root), true))));
            // A name's literal tail is under an unknown folder, so only its holes say where it is.
            hole.near.retain(|place| {
                rest.chars().count() == 1 || !matches!(place, Place::Tree(_)) || rest.ends_with(is_hole)
            });
            return Some(Place::Unknown { near: hole.near, names: hole.names });
        }
        let part = |character: char| match self.holes.get(character) {
            Some(hole) => hole.glob.clone().unwrap_or_else(|| "*".to_owned()),
            None => glob::Pattern::escape(character.encode_utf8(&mut [0; 4])),
        };
        let pattern: String = rest.trim_end_matches('/').chars().map(part).collect();
        let root = self.world.resolve(Path::new(root), true);
        Some(Place::Matching { root, pattern: paths::tidy(Path::new(&pattern)).to_string_lossy().into_owned(), deep })
    }

    /// A hole's memory of the texts that it was made from.
    fn made_from(&self, texts: &[&str]) -> Hole {
        let (mut made, mut seen) = (Hole::default(), HashSet::new());
        for text in texts {
            if made.near.len().max(made.names.len()).max(made.carries.len()) > 4 * MEMORY {
                made.unread = Some(Limit::List);
                break;
            }
            for hole in self.holes.within(text).filter(|hole| seen.insert(std::ptr::from_ref(*hole))) {
                made.is_widened |= hole.is_widened;
                made.unread = made.unread.or(hole.unread);
                if made.near.len().max(made.names.len()) > 4 * MEMORY {
                    made.unread = Some(Limit::List);
                    break;
                }
                made.near.extend(hole.near.iter().cloned());
                made.names.extend(hole.names.iter().cloned());
            }
            made.names.extend(
                text.split(is_hole).filter(|piece| !piece.is_empty() && !piece.contains('\n')).map(str::to_owned),
            );
            made.carries.extend(self.holes.cargo(text));
        }
        made
    }

    /// A hole for text that is made from other texts in some way that is not followed.
    pub fn derived(&mut self, texts: &[&str], directory: &str) -> char {
        let mut hole = self.made_from(texts);
        let tokens = texts.iter().flat_map(|text| stream::lines(text).chain(text.split(is_separator)));
        let is_path = |token: &&str| token.contains('/') && !token.contains("://") && !token.starts_with(is_hole);
        let paths: BTreeSet<&str> = tokens.filter(is_path).collect();
        for path in within_memory(&mut hole, paths.into_iter()) {
            hole.near.extend(self.places(&self.with_home(path), directory, Reach::Entry));
        }
        self.charged(hole)
    }

    /// Notes that what a word names is changed, for which a hole that has forgotten some of its places will not do.
    fn acts_on(&self, word: &str) {
        if let Some(limit) = word.chars().next().and_then(|first| self.holes.get(first)?.unread) {
            self.cut_short(limit);
        }
    }

    /// Holes are made from holes, so what each remembers counts as work.
    fn charged(&mut self, hole: Hole) -> char {
        let places = hole.near.iter().filter_map(Place::path).map(|path| path.as_os_str().len());
        let bytes: usize = places.chain(hole.names.iter().map(String::len)).sum();
        if self.work_on(bytes / 4) { self.holes.make(hole) } else { holes::ANYTHING }
    }

    /// A hole for a text that is one of several.
    pub fn either(&mut self, texts: &[&str], directory: &str) -> char {
        let mut hole = self.made_from(texts);
        let known = texts.iter().filter(|text| !text.starts_with(is_hole));
        for line in within_memory(&mut hole, known.flat_map(|text| stream::lines(text))) {
            hole.near.extend(self.places(line, directory, Reach::Tree));
        }
        self.charged(hole)
    }

    /// The text with a leading `~` or `$HOME` spelled out.
    pub fn with_home(&self, text: &str) -> String {
        match ["~", "$HOME", "${HOME}"].iter().find_map(|prefix| text.strip_prefix(prefix)) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{}{rest}", self.world.home().display()),
            _ => text.to_owned(),
        }
    }

    /// The places that an argument of an unknown program may name: itself, or what follows `=`, `:`, `@` or a flag.
    pub fn named_by(&self, word: &str, directory: &str) -> Vec<Place> {
        if word.len() > limits::PATH || (word.contains("://") && !word.starts_with("file:")) {
            return Vec::new();
        }
        let values = word.split(['=', ':', '@', ',']).skip(usize::from(!word.contains(',')));
        let attached =
            word.strip_prefix('-').and_then(|flag| flag.get(1..)).filter(|value| value.starts_with(['/', '~', '.']));
        let candidates = Some(word).filter(|word| !word.starts_with('-')).into_iter().chain(values).chain(attached);
        candidates.flat_map(|candidate| self.places(&self.with_home(candidate), directory, Reach::Target)).collect()
    }

    /// Whatever a text that cannot be followed might be naming.
    pub fn mentions(&self, text: &str, directory: &str) -> Vec<Place> {
        let text = text.replace("${HOME}", "~");
        let tokens: BTreeSet<&str> =
            text.split(is_separator).filter(|token| !token.is_empty() && token.len() < limits::PATH).collect();
        // The names cover whatever is left out here.
        let is_worth_a_look = |token: &&&str| token.contains(['/', '\\']) || tokens.len() < limits::EXPANSION;
        let paths = tokens.iter().filter(is_worth_a_look).take(limits::EXPANSION);
        let mut places: Vec<Place> = paths
            .flat_map(|path| self.places(&self.with_home(&path.replace('\\', "/")), directory, Reach::Target))
            .collect();
        places.push(Place::Unknown { near: Vec::new(), names: tokens.into_iter().map(holes::shown).collect() });
        places
    }

    pub fn touch(&mut self, step: usize, verb: Verb, word: &str, directory: &str, reach: Reach) {
        if verb.writes() {
            self.acts_on(word);
        }
        for place in self.places(word, directory, reach) {
            if let (Verb::Delete, Place::Exact(path)) = (verb, &place)
                && self.world.kind(path) == Kind::Link
            {
                self.world.plan(path, Planned::Gone);
            }
            let is_recursive = verb == Verb::Delete && matches!(reach, Reach::Tree | Reach::TargetTree);
            self.add(
                step,
                Effect::new(verb, Target::Path(place)).in_manner(Manner { is_recursive, ..Manner::default() }),
            );
        }
    }

    /// Writing to a file creates it or modifies it.
    pub fn write_effect(&self, path: &Path) -> Effect {
        self.writing(Place::Exact(self.world.resolve(path, true)))
    }

    fn writing(&self, place: Place) -> Effect {
        match &place {
            Place::Exact(path) if path.starts_with("/dev") && !path.starts_with("/dev/shm") => {
                Effect::new(Verb::Modify, Target::resource(Resource::Device, path.to_string_lossy()))
            }
            Place::Exact(path) | Place::Tree(path) if self.world.kind(path) == Kind::Missing => {
                Effect::new(Verb::Create, Target::Path(place))
            }
            _ => Effect::new(Verb::Modify, Target::Path(place)),
        }
    }

    /// Writes `content` to what a word names, and remembers it for whatever reads or runs the file later.
    pub fn write(&mut self, step: usize, word: &str, directory: &str, reach: Reach, content: &Stream) {
        self.write_in_manner(step, word, directory, reach, content, Manner::default());
    }

    /// The same, where it is known that nothing is left of what was there.
    pub fn replace(&mut self, step: usize, word: &str, directory: &str, reach: Reach, content: &Stream) {
        let manner = Manner { is_replacement: true, ..Manner::default() };
        self.write_in_manner(step, word, directory, reach, content, manner);
    }

    fn write_in_manner(
        &mut self,
        step: usize,
        word: &str,
        directory: &str,
        reach: Reach,
        content: &Stream,
        manner: Manner,
    ) {
        self.acts_on(word);
        if word.starts_with(PIPES) {
            self.written.insert(word.into(), content.clone());
        }
        if word != "/dev/null" && is_harmless_device(Path::new(word)) {
            self.reading.shown.extend(content.carries.iter().cloned());
        }
        for place in self.places(word, directory, reach) {
            let effect = Effect { carries: content.carries.clone(), manner, ..self.writing(place.clone()) };
            self.add(step, effect);
            match place {
                Place::Exact(path) if self.world.kind(&path) != Kind::Directory => {
                    self.world.plan(&path, Planned::File);
                    self.written.insert(path, content.clone());
                }
                Place::Tree(path) => self.world.plan(&path, Planned::Directory),
                _ => {}
            }
        }
    }

    /// Adds `content` to the end of a file.
    pub fn append(&mut self, step: usize, word: &str, directory: &str, content: &Stream) {
        let existing = self.path(word, directory).filter(|path| self.world.kind_at_end(path) != Kind::Missing);
        let mut before = existing.as_ref().map(|path| self.content_of(path)).unwrap_or_default();
        before.carries.retain(|cargo| !matches!(cargo, Cargo::File(path) if Some(path) == existing.as_ref()));
        self.write(step, word, directory, Reach::Target, &Stream::concat(vec![before, content.clone()]));
    }

    /// Creates a folder, unless it is there already.
    pub fn make_folder(&mut self, step: usize, word: &str, directory: &str) {
        for place in self.places(word, directory, Reach::Target) {
            if let Place::Exact(path) = &place {
                if self.world.kind(path) == Kind::Directory {
                    continue;
                }
                self.world.plan(path, Planned::Directory);
            }
            self.add(step, Effect::new(Verb::Create, Target::Path(place)));
        }
    }

    /// Reads what a word names, and returns its content.
    pub fn read(&mut self, step: usize, word: &str, directory: &str, reach: Reach) -> Stream {
        if word.starts_with(PIPES) {
            return self.written.get(Path::new(word)).cloned().unwrap_or_default();
        }
        let places = self.places(word, directory, reach);
        let content = |place: &Place| match place {
            Place::Exact(path) => self.content_of(path),
            _ => {
                let hole = Hole { near: vec![place.clone()], carries: self.cargo_at(place), ..Hole::default() };
                let cargo = hole.carries.clone();
                Stream::lazy(move |reader| format!("{}\n", reader.holes.make(hole.clone()))).carrying(cargo)
            }
        };
        let content = Stream::concat(places.iter().map(content).collect());
        places.into_iter().for_each(|place| self.add(step, Effect::new(Verb::Read, Target::Path(place))));
        if content.is_present() { content } else { Stream::of("") }
    }

    /// Words for all in a folder but the entries that are left out. If there are none, or it cannot be told, the word.
    pub fn all_but(&self, word: &str, directory: &str, is_left_out: impl Fn(&Path, Kind) -> bool) -> Vec<String> {
        const ENTRIES: usize = 200;
        let parts = || {
            let folder = self.world.resolve(&self.path(word, directory)?, true);
            let entries = self.world.list(&folder).filter(|entries| entries.len() <= ENTRIES && !self.has_added)?;
            let kept = entries.iter().filter(|(name, kind)| !is_left_out(&folder.join(name), *kind));
            let words: Option<Vec<String>> =
                kept.map(|(name, _)| Some(format!("{}/{}", word.trim_end_matches('/'), name.to_str()?))).collect();
            words.filter(|words| words.len() < entries.len())
        };
        parts().unwrap_or_else(|| vec![word.to_owned()])
    }

    /// What goes along when a place is read whole.
    fn cargo_at(&self, place: &Place) -> Vec<Cargo> {
        match place {
            Place::Unknown { near, .. } => {
                let files = near.iter().filter_map(Place::path).map(|path| Cargo::File(path.to_owned()));
                Stream::default().carrying(files).carries
            }
            Place::Matching { root, pattern, .. } => vec![Cargo::File(root.join(pattern))],
            _ => {
                let Some(root) = place.path() else { return Vec::new() };
                let below = self.written.range(root.to_owned()..).take_while(|(path, _)| path.starts_with(root));
                below.flat_map(|(_, content)| content.carries.clone()).chain([Cargo::File(root.to_owned())]).collect()
            }
        }
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || "\0\"'`;|&<>(){}[],=:".contains(character)
}
