//! What git's ignore files leave out. They are read only when a command depends on them.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::reading::reader::Reader;
use crate::reading::{Kind, limits};

/// The ignore files that a program obeys, and how far it looks.
pub struct Ignores<'i> {
    /// The folder that it is pointed at. That this one is ignored makes no difference.
    pub start: &'i Path,
    /// The files of its own, which outrank git's and need no repository. The weightier come later.
    pub own_files: &'i [&'i str],
}

impl Ignores<'_> {
    /// The highest folder on the way from the start to a path that is ignored, or else the path if it is.
    pub fn cover(&self, reader: &Reader<'_>, path: &Path) -> Option<PathBuf> {
        let root = reader.world.git_root(path.parent()?);
        let top = root.as_deref().filter(|root| self.start.starts_with(root)).unwrap_or(self.start);
        let mut way: Vec<&Path> = path.ancestors().take_while(|part| part.starts_with(top)).collect();
        way.reverse();
        // By rank, and within a rank from the top down, so that the last that speaks decides.
        let mut rules: Vec<(usize, Gitignore)> = Vec::new();
        for pair in way.windows(2).take(limits::DEPTH) {
            let (folder, entry) = (pair[0], pair[1]);
            let is_in_repository = root.as_ref().is_some_and(|root| folder.starts_with(root));
            let gits = [".git/info/exclude", ".gitignore"].map(|name| is_in_repository.then_some(name));
            for (rank, name) in gits.into_iter().chain(self.own_files.iter().copied().map(Some)).enumerate() {
                rules.extend(name.and_then(|name| rules_in(reader, folder, name)).map(|rules| (rank, rules)));
            }
            rules.sort_by_key(|(rank, _)| *rank);
            let is_folder = reader.world.kind(entry) == Kind::Directory;
            let mut verdicts = rules.iter().rev().map(|(_, rules)| rules.matched(entry, is_folder));
            let is_ignored = verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore());
            if is_ignored && !self.start.starts_with(entry) {
                return Some(entry.to_owned());
            }
        }
        None
    }
}

fn rules_in(reader: &Reader<'_>, folder: &Path, name: &str) -> Option<Gitignore> {
    let text = reader.world.text(&folder.join(name))?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in text.lines() {
        // Git too passes over a line that is no glob.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
