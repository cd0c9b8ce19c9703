//! What flows through pipes and into files. It is worked out only if something depends on it.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use super::holes::{ANYTHING, Hole};
use super::reader::Reader;
use super::{Cargo, Kind, Place};
use crate::secrets;

type Maker = dyn Fn(&mut Reader<'_>) -> String;

struct Lazy {
    make: Box<Maker>,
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
        Self { content: Some(Rc::new(Lazy { make: Box::new(make), made: OnceCell::new() })), carries: Vec::new() }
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
        /// More than this adds nothing to a policy's picture, and a long pipeline would copy it all at every stage.
        const LIMIT: usize = 256;
        for cargo in cargo {
            let is_weighty = !matches!(&cargo, Cargo::File(path) if !secrets::is_credential_path(path));
            if self.carries.len() < if is_weighty { 2 * LIMIT } else { LIMIT } && !self.carries.contains(&cargo) {
                self.carries.push(cargo);
            }
        }
        self
    }

    /// The streams one after another.
    pub fn concat(mut streams: Vec<Self>) -> Self {
        streams.retain(Self::is_present);
        if streams.len() <= 1 {
            return streams.pop().unwrap_or_default();
        }
        let cargo: Vec<Cargo> = streams.iter().flat_map(|stream| stream.carries.clone()).collect();
        Self::lazy(move |reader| streams.iter().map(|stream| reader.text_of(stream).to_string()).collect())
            .carrying(cargo)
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
        let made = self.nested(|reader| (lazy.make)(reader)).map(|text| self.afford(text));
        lazy.made.get_or_init(|| made.unwrap_or_else(|| ANYTHING.to_string()).into()).clone()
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
            None => self.world.text(&path),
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
            return format!("{}\n", self.holes.make(unknown));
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
                false => format!("{name}={}", self.holes.carrying(Cargo::Variable(variable.to_owned()))),
            }
        });
        format!("{}#={whole}\n", join_lines(masked))
    }
}
