//! What git can lose besides files: a branch, a tag, a stash, or what was staged.
//!
//! Only object ids are noted, so keeping writes nothing in the repository. Git keeps the objects until it prunes them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::base::raw_path;
use crate::named_enum;
use crate::reading::ask_git;

named_enum! {
    pub enum PointerKind {
        /// A branch or a tag. Its value is an object id.
        Ref = "ref",
        /// Its name is its commit, and its value is its message.
        Stash = "stash",
        /// Its name is a path, and its value has a line for each of that path's entries in the index.
        Staged = "staged",
        /// What is checked out. Its value is a branch's full name, or a commit.
        Head = "head",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pointer {
    #[serde(with = "raw_path")]
    pub repository: PathBuf,
    pub(super) kind: PointerKind,
    pub(super) name: String,
    pub(super) before: Option<String>,
    pub(super) after: Option<String>,
}

/// By name, the place in git's list and the value.
type Values = BTreeMap<String, (usize, String)>;

fn read(repository: &Path, kind: PointerKind) -> Option<Values> {
    let (args, end): (&[&str], char) = match kind {
        PointerKind::Ref => (&["for-each-ref", "--format=%(objectname)%09%(refname)", "refs/heads", "refs/tags"], '\n'),
        PointerKind::Stash => (&["stash", "list", "--format=%gs%x09%H"], '\n'),
        PointerKind::Staged => (&["-c", "core.fsmonitor=false", "ls-files", "--stage", "-z"], '\0'),
        PointerKind::Head => {
            let branch = ask_git(repository, &["symbolic-ref", "-q", "HEAD"]).filter(|name| !name.is_empty());
            let head = branch.or_else(|| ask_git(repository, &["rev-parse", "HEAD"]))?;
            return Some(Values::from([("HEAD".to_owned(), (0, head.trim().to_owned()))]));
        }
    };
    let mut values = Values::new();
    for (value, name) in ask_git(repository, args)?.split(end).filter_map(|line| line.split_once('\t')) {
        let place = values.len();
        let (_, known) = values.entry(name.to_owned()).or_insert((place, String::new()));
        *known = if known.is_empty() { value.to_owned() } else { format!("{known}\n{value}") };
    }
    Some(values)
}

/// Notes how the pointers with these names stand, or without names all of that kind.
pub(super) fn note(repository: &Path, kind: PointerKind, names: Option<BTreeSet<String>>) -> Vec<Pointer> {
    let Some(values) = read(repository, kind) else { return Vec::new() };
    let mut pointers = Vec::new();
    let mut names: Vec<String> = names.map_or_else(|| values.keys().cloned().collect(), Vec::from_iter);
    names.sort_by_key(|name| values.get(name).map(|(place, _)| *place));
    for name in names {
        let before = values.get(&name).map(|(_, value)| value.clone());
        pointers.push(Pointer { repository: repository.to_owned(), kind, name, before, after: None });
    }
    pointers
}

/// The pointers' values now. Each repository is asked once for each kind.
#[derive(Default)]
pub(super) struct Repositories(BTreeMap<(PathBuf, PointerKind), Option<Values>>);

impl Repositories {
    /// `None` if the repository cannot be asked.
    pub fn value_of(&mut self, pointer: &Pointer) -> Option<Option<String>> {
        let key = (pointer.repository.clone(), pointer.kind);
        let values = self.0.entry(key).or_insert_with(|| read(&pointer.repository, pointer.kind));
        Some(values.as_ref()?.get(&pointer.name).map(|(_, value)| value.clone()))
    }
}

/// The files that differ between what is checked out and a revision, if the word is one.
pub(super) fn files_differing_from(repository: &Path, revision: &str) -> Option<Vec<PathBuf>> {
    let tree = format!("{revision}^{{tree}}");
    let names = ask_git(repository, &["diff-tree", "-r", "-z", "--name-only", "--end-of-options", "HEAD", &tree, "--"]);
    Some(names?.split_terminator('\0').map(|name| repository.join(name)).collect())
}

/// The files whose edits git is told to overlook, so that its status does not list them.
pub(super) fn files_assumed_unchanged(repository: &Path) -> Vec<PathBuf> {
    let listed = ask_git(repository, &["-c", "core.fsmonitor=false", "ls-files", "-v", "-z"]).unwrap_or_default();
    let tagged = listed.split('\0').filter_map(|entry| entry.split_once(' '));
    tagged.filter(|(tag, _)| matches!(*tag, "h" | "s" | "S")).map(|(_, name)| repository.join(name)).collect()
}

pub(super) fn tracks_files_in(folder: &Path) -> bool {
    ask_git(folder, &["-c", "core.fsmonitor=false", "ls-files", "-z"]).is_some_and(|names| !names.is_empty())
}

/// For each file, whether the repository has its very content.
pub(super) fn has_contents(repository: &Path, files: &[PathBuf]) -> Option<Vec<bool>> {
    let mut args = vec!["hash-object", "--no-filters", "--"];
    args.extend(files.iter().map(|file| file.to_str()).collect::<Option<Vec<_>>>()?);
    let answers = tell(repository, &["cat-file", "--batch-check"], &ask_git(repository, &args)?).ok()?;
    Some(answers.lines().map(|answer| !answer.ends_with("missing")).collect())
}

/// Runs git with a little input and none of the repository's hooks. The error is git's complaint.
fn tell(repository: &Path, args: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new("git");
    command.arg("-C").arg(repository).args(["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]).args(args);
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    let mut run = || {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
        child.wait_with_output()
    };
    let output = run().map_err(|error| format!("cannot run git: {error}"))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

impl Pointer {
    /// "the branch old", "a stash", "the staged src/app.py".
    pub fn describe(&self) -> String {
        match (self.kind, self.name.strip_prefix("refs/tags/")) {
            (PointerKind::Ref, Some(tag)) => format!("the tag {tag}"),
            (PointerKind::Ref, None) => format!("the branch {}", self.name.trim_start_matches("refs/heads/")),
            (PointerKind::Stash, _) => format!("the stash {}", self.name.get(..8).unwrap_or_default()),
            (PointerKind::Staged, _) => format!("the staged version of {}", self.name),
            (PointerKind::Head, _) => "which branch is checked out".to_owned(),
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.after.is_none()
    }

    /// Gives it the value that it had before.
    pub(super) fn put_back(&self) -> Result<(), String> {
        let git = |args: &[&str], input: &str| tell(&self.repository, args, input);
        let name = self.name.as_str();
        match (self.kind, self.before.as_deref()) {
            (PointerKind::Ref, Some(id)) => git(&["update-ref", "-m", "undo", name, id], ""),
            (PointerKind::Ref, None) => git(&["update-ref", "-d", name], ""),
            (PointerKind::Head, Some(branch)) if branch.starts_with("refs/") => {
                git(&["symbolic-ref", name, branch], "")
            }
            (PointerKind::Head, id) => git(&["update-ref", "--no-deref", name, id.unwrap_or_default()], ""),
            (PointerKind::Stash, Some(message)) => git(&["stash", "store", "-m", message, name], ""),
            (PointerKind::Stash, None) => {
                let listed = git(&["stash", "list", "--format=%H"], "")?;
                let index = listed.lines().position(|id| id == name).ok_or("the stash is gone")?;
                git(&["stash", "drop", &format!("stash@{{{index}}}")], "")
            }
            (PointerKind::Staged, staged) => {
                let mut entries = String::new();
                for entry in staged.unwrap_or_default().lines() {
                    // An index that names a pruned object would break later commands. A submodule's is not ours.
                    let id = entry.split(' ').nth(1).filter(|_| !entry.starts_with("160000"));
                    if id.is_some_and(|id| git(&["cat-file", "-e", id], "").is_err()) {
                        return Err("git has pruned it".to_owned());
                    }
                    entries += &format!("{entry}\t{name}\0");
                }
                git(&["update-index", "--force-remove", "--", name], "")?;
                git(&["update-index", "-z", "--index-info"], &entries)
            }
        }
        .map(drop)
    }
}
