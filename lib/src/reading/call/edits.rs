//! Tools that write and patch files: which files they change, and what those then hold.

use std::path::Path;

use crate::model::action::Patch;
use crate::reading::holes::{ANYTHING, UNSURE};
use crate::reading::reader::Reader;
use crate::reading::stream::{Stream, join_lines};
use crate::reading::world::Planned;
use crate::reading::{Cargo, Effect, Kind, Place, Target, Verb, paths};

/// The most comparisons of lines that are spent on finding one piece of a patch.
const COMPARISONS: usize = 10_000_000;

/// A change that a multi-file patch announces in a header.
enum Header<'a> {
    Add(&'a str),
    Update(&'a str),
    Delete(&'a str),
    Move(&'a str, &'a str),
}

fn header(line: &str) -> Option<Header<'_>> {
    let (action, path) = line.trim_start().strip_prefix("***")?.split_once(':')?;
    let path = path.trim();
    match action.split_whitespace().collect::<Vec<_>>()[..] {
        ["Add", "File"] => Some(Header::Add(path)),
        ["Update", "File"] | ["Move", "to"] => Some(Header::Update(path)),
        ["Delete", "File"] => Some(Header::Delete(path)),
        ["Move", "File"] => path.split_once("->").map(|(from, to)| Header::Move(from.trim(), to.trim())),
        _ => None,
    }
}

/// One piece of a file, and what takes its place.
#[derive(Clone, Default)]
struct Replacement {
    old: String,
    new: String,
    is_everywhere: bool,
}

/// Each header of a multi-file patch, with the hunks below it.
fn sections(patch: &str) -> Vec<(Header<'_>, Vec<Replacement>)> {
    let mut sections = Vec::new();
    for line in patch.lines() {
        if let Some(header) = header(line) {
            sections.push((header, vec![Replacement::default()]));
            continue;
        }
        let Some((_, hunks)) = sections.last_mut().filter(|_| !line.starts_with("***")) else { continue };
        if line.starts_with("@@") {
            hunks.push(Replacement::default());
        } else if let Some(hunk) = hunks.last_mut() {
            let text = line.strip_prefix(['+', '-', ' ']).unwrap_or(line);
            if !line.starts_with('+') {
                hunk.old.extend([text, "\n"]);
            }
            if !line.starts_with('-') {
                hunk.new.extend([text, "\n"]);
            }
        }
    }
    sections
}

/// The files that a patch names.
pub fn patched_files(patch: &Patch) -> Vec<&str> {
    let headers = patch.multi_file.as_deref().unwrap_or_default().lines().filter_map(header);
    let in_headers = headers.flat_map(|header| match header {
        Header::Add(path) | Header::Update(path) | Header::Delete(path) => vec![path],
        Header::Move(from, to) => vec![from, to],
    });
    patch.path.as_deref().into_iter().chain(in_headers).collect()
}

impl Replacement {
    /// Hermes also takes near matches. Where it may, the result is unsure, but has the new lines in it.
    fn apply(&self, text: &str) -> String {
        if self.old == self.new {
            return text.to_owned();
        }
        let count = if self.old.is_empty() { 0 } else { text.matches(&self.old).count() };
        let grown = count.saturating_mul(self.new.len());
        match count {
            0 => self.by_lines(text),
            1 => Some(text.replacen(&self.old, &self.new, 1)),
            _ if self.is_everywhere && grown <= crate::reading::limits::TEXT => {
                Some(text.replace(&self.old, &self.new))
            }
            _ => None,
        }
        // They stand at both ends: before any `exit`, and after the names that they may use.
        .unwrap_or_else(|| format!("{UNSURE}{new}\n{text}\n{new}\n", new = self.new))
    }

    /// The replacement, if just one run of lines differs from the old text in nothing but the space around them.
    fn by_lines(&self, text: &str) -> Option<String> {
        let (lines, wanted): (Vec<&str>, Vec<&str>) = (text.lines().collect(), self.old.lines().collect());
        if wanted.is_empty() || lines.len().saturating_mul(wanted.len()) > COMPARISONS {
            return None;
        }
        let fits = |run: &[&str]| run.iter().zip(&wanted).all(|(line, old)| line.trim() == old.trim());
        let starts: Vec<usize> =
            lines.windows(wanted.len()).enumerate().filter(|(_, run)| fits(run)).map(|(at, _)| at).collect();
        let [start] = starts[..] else { return None };
        let (before, after) = (&lines[..start], &lines[start + wanted.len()..]);
        Some(join_lines(before.iter().copied().chain(self.new.lines()).chain(after.iter().copied())))
    }
}

impl Reader<'_> {
    pub(super) fn write_tool(&mut self, step: usize, path: &str, content: Option<&str>) {
        let content = content.map_or_else(|| Stream::of(ANYTHING), Stream::of);
        for path in self.candidates(path, &self.bases()) {
            self.put(step, &path, content.clone());
        }
    }

    pub(super) fn patch(&mut self, step: usize, patch: &Patch) -> Option<()> {
        if let Some(path) = &patch.path {
            let (old, new) = (patch.old.clone(), patch.new.clone());
            self.update(step, path, &[Replacement { old, new, is_everywhere: patch.is_everywhere }]);
        }
        for (header, hunks) in sections(patch.multi_file.as_deref().unwrap_or_default()) {
            match header {
                Header::Update(path) => self.update(step, path, &hunks),
                Header::Add(path) => {
                    let content = Stream::of(hunks.into_iter().map(|hunk| hunk.new).collect::<String>());
                    for path in self.candidates(path, &self.bases()) {
                        self.put(step, &path, content.clone());
                    }
                }
                Header::Delete(path) => self.remove(step, path, None),
                Header::Move(from, to) => self.remove(step, from, Some(to)),
            }
        }
        (!self.reading.steps[step].effects.is_empty()).then_some(())
    }

    /// What a file holds after one replacement.
    pub(super) fn patched(&self, path: &Path, patch: &Patch) -> Stream {
        let piece = Replacement { old: patch.old.clone(), new: patch.new.clone(), is_everywhere: patch.is_everywhere };
        self.content_of(path).map(move |reader, text| reader.afford(piece.apply(text)))
    }

    fn update(&mut self, step: usize, path: &str, hunks: &[Replacement]) {
        for path in self.candidates(path, &self.bases()) {
            let hunks = hunks.to_vec();
            let content = self.content_of(&path).map(move |reader, text| {
                let mut text = text.to_owned();
                for hunk in &hunks {
                    if !reader.work_on(text.len() / 64) {
                        return ANYTHING.to_string();
                    }
                    text = reader.afford(hunk.apply(&text));
                }
                text
            });
            self.put(step, &path, content);
        }
    }

    fn remove(&mut self, step: usize, path: &str, destination: Option<&str>) {
        for base in self.bases() {
            let locate = |path| self.world.resolve(&paths::absolute(path, &base, self.world.home()), false);
            let (path, destination) = (locate(path), destination.map(locate));
            let content = self.content_of(&path);
            let place = if self.world.kind(&path) == Kind::Directory { Place::Tree(path) } else { Place::Exact(path) };
            let carries = destination.clone().map(Cargo::MovedTo).into_iter().collect();
            self.add(step, Effect::new(Verb::Delete, Target::Path(place)).carrying(carries));
            if let Some(destination) = destination {
                self.put(step, &destination, content);
            }
        }
    }

    /// Writes a file, and remembers its content for whatever runs it later.
    fn put(&mut self, step: usize, path: &Path, content: Stream) {
        self.add(step, self.write_effect(path));
        let path = self.world.resolve(path, true);
        if self.world.kind(&path) != Kind::Directory {
            self.world.plan(&path, Planned::File);
            self.written.insert(path, content);
        }
    }
}
