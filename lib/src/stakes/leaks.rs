//! Tokens inside the files that an effect sends out, pushes, or puts into git.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::base::secrets::{self, PRIVATE_KEY, Token};
use crate::reading::workplace::is_made_by_tools;
use crate::reading::{Call, Cargo, Deed, Effect, GitFiles, Kind, Language, Place, Step, Target, Verb, World, git};

/// How much is searched for one effect, and how much of one file.
const BYTES: usize = 2 * 1024 * 1024;
const BYTES_OF_FILE: usize = BYTES / 2;
const FILES: usize = 500;

/// Keys in these folders were made for tests.
const TEST_FOLDERS: &[&str] = &["test", "tests", "testdata", "fixtures", "__fixtures__", "spec"];

/// A file that holds a token. The token itself is not kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leak {
    pub file: PathBuf,
    /// To follow "holds".
    pub kind: &'static str,
}

/// The files with tokens that an effect takes along. Whether it goes anywhere that matters is for the caller to say.
pub fn in_effect(call: &Call, step: &Step, effect: &Effect, world: &World) -> Vec<Leak> {
    let mut search = Search { call, world, bytes_left: BYTES, files_left: FILES, found: Vec::new() };
    if effect.manner.is_staging {
        search.staged(effect);
        return search.found;
    }
    for cargo in &effect.carries {
        match cargo {
            Cargo::File(path) => search.path(path),
            Cargo::Commits(source) => search.pushed(step, effect, source),
            _ => {}
        }
    }
    // Of a server's tool it is only known which paths it is given.
    if step.language == Language::Tool && effect.deed().is_some_and(Deed::takes_files) {
        let read = step.effects.iter().filter(|other| other.verb == Verb::Read).filter_map(Effect::place);
        for path in read.chain(step.opaque.iter().flat_map(|opaque| &opaque.names)).filter_map(Place::path) {
            if world.kind(path) == Kind::File && !effect.carries.contains(&Cargo::File(path.to_owned())) {
                search.file(path);
            }
        }
    }
    search.found
}

struct Search<'a> {
    call: &'a Call,
    world: &'a World,
    bytes_left: usize,
    files_left: usize,
    found: Vec<Leak>,
}

impl Search<'_> {
    fn note(&mut self, file: &Path, token: &Token) {
        let is_for_tests =
            token.kind == PRIVATE_KEY && file.iter().any(|part| TEST_FOLDERS.iter().any(|it| part == *it));
        if !is_for_tests && !self.found.iter().any(|leak| leak.file == file) {
            self.found.push(Leak { file: file.to_owned(), kind: token.kind });
        }
    }

    /// A file's start, within the budget.
    fn text(&mut self, file: &Path) -> String {
        let Some(files_left) = self.files_left.checked_sub(1) else { return String::new() };
        let text = self.world.start_of_text(file, self.bytes_left.min(BYTES_OF_FILE)).unwrap_or_default();
        (self.files_left, self.bytes_left) = (files_left, self.bytes_left.saturating_sub(text.len()));
        text
    }

    fn file(&mut self, file: &Path) {
        for token in secrets::tokens(&self.text(file)) {
            self.note(file, &token);
        }
    }

    fn path(&mut self, path: &Path) {
        for file in self.files_at(path, &[]) {
            self.file(&file);
        }
        self.written_below(path);
    }

    /// The file itself, or those in a folder but for git's own and what is `left_out`.
    fn files_at(&self, path: &Path, left_out: &[PathBuf]) -> Vec<PathBuf> {
        if !self.world.is_directory(path) {
            return vec![path.to_owned()];
        }
        let mut files = Vec::new();
        self.world.walk(path, |path, kind| {
            let name = Path::new(path.file_name().unwrap_or_default());
            // A built bundle is just where a key ends up by mistake.
            let is_bundle = name == Path::new("dist") || name == Path::new("build");
            let is_skipped = name == Path::new(".git")
                || (is_made_by_tools(name) && !is_bundle)
                || left_out.iter().any(|left| left == path);
            if kind == Kind::File && !is_skipped {
                files.push(path.to_owned());
            }
            if files.len() < self.files_left { ControlFlow::Continue(!is_skipped) } else { ControlFlow::Break(()) }
        });
        files
    }

    /// What the call itself writes is not on the disk yet, but stands in the call's own text.
    fn written_below(&mut self, path: &Path) {
        let writes = self.call.reading.effects().filter(|effect| matches!(effect.verb, Verb::Create | Verb::Modify));
        let mut files = writes.filter_map(|effect| effect.place()?.path());
        let Some(file) = files.find(|file| file.starts_with(path) && !file.ends_with(".git")) else { return };
        for token in secrets::tokens(self.call.tool.action.source().unwrap_or_default()) {
            self.note(file, &token);
        }
    }

    fn staged(&mut self, effect: &Effect) {
        let (folder, takes_new, takes_ignored) = match effect.place() {
            Some(Place::Git { root, files }) => (root.as_path(), true, *files == GitFiles::UntrackedAndIgnored),
            Some(Place::Exact(file)) if effect.verb == Verb::Read => {
                self.newly_in(file);
                return self.written_below(file);
            }
            // `git commit -a` and `git add -u` show only as a change to the repository.
            Some(Place::Exact(records)) => (records.parent().unwrap_or(records), false, false),
            _ => return,
        };
        let Some(status) = self.world.git_status(folder) else { return };
        let mut entries: Vec<&PathBuf> = status.changed.iter().collect();
        entries.extend(status.untracked.iter().filter(|_| takes_new));
        entries.extend(status.ignored.iter().filter(|_| takes_ignored));
        for entry in entries {
            let shared = if entry.starts_with(folder) { entry.as_path() } else { folder };
            if shared.starts_with(entry) {
                for file in self.files_at(shared, if takes_ignored { &[] } else { &status.ignored }) {
                    self.newly_in(&file);
                }
            }
        }
        if takes_new {
            self.written_below(folder);
        }
    }

    /// The tokens in a file that its last commit does not have already.
    fn newly_in(&mut self, file: &Path) {
        let text = self.text(file);
        let tokens = secrets::tokens(&text);
        if tokens.is_empty() {
            return;
        }
        let committed = git::committed_text(file).unwrap_or_default();
        for token in tokens.iter().filter(|token| !committed.contains(&text[token.span.clone()])) {
            self.note(file, token);
        }
    }

    fn pushed(&mut self, step: &Step, effect: &Effect, source: &str) {
        let Target::GitRef { remote: Some(remote), .. } = &effect.target else { return };
        for root in step.directories.iter().filter_map(|directory| self.world.git_root(directory)) {
            for (file, added) in git::unpushed_additions(&root, source, remote, BYTES) {
                for token in secrets::tokens(&added) {
                    self.note(&file, &token);
                }
            }
        }
    }
}
