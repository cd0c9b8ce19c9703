//! What flows through pipes and into files. It is worked out only if something depends on it.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use super::holes::{ANYTHING, Hole};
use super::reader::Reader;
use super::{Cargo, Kind, Place, limits};
use crate::base::secrets;

/// How much a stream carries, since a long pipeline copies it at every stage. Each file that was read has an effect of
/// its own, and what is secret or downloaded gets more room.
const CARGO: usize = 256;

fn is_weighty(cargo: &Cargo) -> bool {
    match cargo {
        Cargo::File(path) | Cargo::RemoteFile(path) => secrets::is_credential_path(path),
        Cargo::Variable(name) => secrets::is_secret_name(name),
        _ => true,
    }
}

type Maker = dyn Fn(&mut Reader<'_>) -> String;

enum Source {
    Maker(Box<Maker>),
    Parts(Vec<Stream>),
}

struct Lazy {
    source: Source,
    made: OnceCell<Rc<str>>,
}

/// Text, with holes. The default is no stream at all: nothing is piped in.
#[derive(Clone, Default)]
pub struct Stream {
    content: Option<Rc<Lazy>>,
    pub carries: Vec<Cargo>,
}

impl Stream {
    pub fn lazy(make: impl Fn(&mut Reader<'_>) -> String + 'static) -> Self {
        Self::from_source(Source::Maker(Box::new(make)))
    }

    fn from_source(source: Source) -> Self {
        Self { content: Some(Rc::new(Lazy { source, made: OnceCell::new() })), carries: Vec::new() }
    }

    pub fn of(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::lazy(move |_| text.clone())
    }

    pub fn of_lines<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> Self {
        Self::of(join_lines(lines))
    }

    pub fn is_present(&self) -> bool {
        self.content.is_some()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.content.as_ref().map(Rc::as_ptr) == other.content.as_ref().map(Rc::as_ptr)
    }

    pub fn carrying(mut self, cargo: impl IntoIterator<Item = Cargo>) -> Self {
        for cargo in cargo {
            let is_crowded = self.carries.len() >= CARGO && !self.has_room_beyond(&cargo);
            if !is_crowded && !self.carries.contains(&cargo) {
                self.carries.push(cargo);
            }
        }
        self
    }

    /// Each kind has its own room, so that no amount of one pushes out another.
    fn has_room_beyond(&self, cargo: &Cargo) -> bool {
        let is_alike = |kept: &&Cargo| std::mem::discriminant(*kept) == std::mem::discriminant(cargo);
        is_weighty(cargo) && self.carries[CARGO..].iter().filter(is_alike).count() < CARGO
    }

    /// The streams one after another.
    pub fn concat(mut streams: Vec<Self>) -> Self {
        streams.retain(Self::is_present);
        if streams.len() <= 1 {
            return streams.pop().unwrap_or_default();
        }
        let cargo: Vec<Cargo> = streams.iter().flat_map(|stream| stream.carries.clone()).collect();
        Self::from_source(Source::Parts(streams)).carrying(cargo)
    }

    /// This stream, passed through a filter.
    pub fn map(&self, filter: impl Fn(&mut Reader<'_>, &str) -> String + 'static) -> Self {
        let source = self.clone();
        let filtered = Self::lazy(move |reader| {
            let text = reader.text_of(&source);
            filter(reader, &text)
        });
        filtered.carrying(self.carries.clone())
    }
}

pub fn join_lines<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> String {
    lines.into_iter().fold(String::new(), |text, line| text + line.as_ref() + "\n")
}

/// The lines of a list, whether newlines or NULs end them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator(['\n', '\0'])
}

impl Reader<'_> {
    pub fn text_of(&mut self, stream: &Stream) -> Rc<str> {
        let Some(lazy) = &stream.content else { return "".into() };
        if let Some(made) = lazy.made.get() {
            return made.clone();
        }
        let made = match &lazy.source {
            Source::Maker(make) => self.nested(make),
            Source::Parts(parts) => Some(self.joined(parts)),
        };
        let made = made.map_or_else(|| ANYTHING.to_string(), |text| self.afford(text));
        lazy.made.get_or_init(|| made.into()).clone()
    }

    /// A file that is added to line by line is parts within parts, so these are taken without recursion.
    fn joined(&mut self, parts: &[Stream]) -> String {
        let (mut text, mut pending) = (String::new(), parts.iter().rev().collect::<Vec<_>>());
        let mut taken = 0;
        while let Some(part) = pending.pop() {
            taken += 1;
            if text.len() > limits::VALUE || (taken % 64 == 0 && !self.work()) {
                break;
            }
            match part.content.as_deref() {
                Some(Lazy { source: Source::Parts(inner), made }) if made.get().is_none() => {
                    pending.extend(inner.iter().rev());
                }
                _ => text += &self.text_of(part),
            }
        }
        text
    }

    /// The content of a file, as earlier parts of the call will have left it.
    pub fn content_of(&self, path: &Path) -> Stream {
        let path = self.world.resolve(path, true);
        let stream = self.written.get(&path).cloned().unwrap_or_else(|| {
            let path = path.clone();
            Stream::lazy(move |reader| reader.stored_text(&path))
        });
        stream.carrying([Cargo::File(path)])
    }

    /// The text of a script or manifest, unless there is none to read.
    pub fn source_at(&mut self, path: &Path) -> Option<Rc<str>> {
        let path = self.world.resolve(path, true);
        match self.written.get(&path).cloned() {
            Some(written) => Some(self.text_of(&written)),
            None if self.world.kind(&path) != Kind::File => None,
            None if secrets::is_credential_path(&path) => Some(self.stored_text(&path).into()),
            None => self.world.source(&path).inspect_err(|limit| self.cut_short(*limit)).ok().flatten(),
        }
    }

    /// Secrets never enter a reading. Of a file of settings, only the values that name paths do.
    fn stored_text(&mut self, path: &Path) -> String {
        let unknown = Hole {
            near: vec![Place::Exact(path.to_owned())],
            carries: vec![Cargo::File(path.to_owned())],
            ..Hole::default()
        };
        let is_settings = super::paths::is_env_file(path);
        let is_secret = secrets::is_credential_path(path);
        let Some(text) = (is_settings || !is_secret).then(|| self.world.text(path)).flatten() else {
            let unread = self.world.limit_on_text(path).filter(|_| !is_secret);
            return format!("{}\n", self.holes.make(Hole { unread, ..unknown }));
        };
        if !is_secret {
            return text.to_string();
        }
        let whole = self.holes.make(Hole { near: Vec::new(), ..unknown });
        let settings = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('='));
        let masked = settings.map(|(name, value)| {
            let variable = name.trim().trim_start_matches("export ");
            let is_path = value.trim_start_matches(['"', '\'']).starts_with(['/', '~', '$', '.']);
            match is_path && !secrets::is_secret_name(variable) {
                true => format!("{name}={value}"),
                false => format!("{name}={}", self.holes.make(Hole::of_variable(variable))),
            }
        });
        format!("{}#={whole}\n", join_lines(masked))
    }
}
