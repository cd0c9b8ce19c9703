//! One observation of a workspace and the machine around it.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::{files, text};
use guards::reading::GitHead;
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::precondition;
use super::work_tree::WorkTree;
use crate::continuity::locate;
use crate::core::Core;

/// How a workspace's digest starts says how it was taken. One of version 0.1.0 has neither mark.
const BY_GIT: &str = "git:";
const BY_WALK: &str = "walk:";

/// What to observe.
#[derive(Debug, Default)]
pub struct Request {
    pub scope: PathBuf,
    /// Files and folders that are listed before any other.
    pub paths: Vec<String>,
    pub tools: Vec<String>,
    pub preconditions: Vec<String>,
    /// The files are walked even in a repository, to compare them with a fingerprint for which git was not asked.
    pub without_git: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Git {
    /// `None` on a detached head.
    pub branch: Option<String>,
    /// `None` before the first commit.
    pub commit: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    pub scope: PathBuf,
    pub scope_exists: bool,
    pub installation: String,
    /// The operating system and the processor's architecture.
    pub system: String,
    pub git: Option<Git>,
    /// Whether each is on `PATH`.
    pub tools: BTreeMap<String, bool>,
    /// Whether each holds.
    pub preconditions: BTreeMap<String, bool>,
    /// With a work tree, only the files that were asked for by name.
    pub files: Files,
    pub work_tree: Option<WorkTree>,
    /// How many files git listed.
    pub files_in_git: Option<usize>,
}

impl Fingerprint {
    pub fn take(core: &Core, request: &Request, installation: String) -> Result<Self> {
        let scope = &request.scope;
        let git = Git::of(scope);
        let branch = git.as_ref().and_then(|git| git.branch.as_deref());
        let check = |condition: &String| Ok((condition.clone(), precondition::holds(condition, scope, branch)?));
        let tools = request.tools.iter().chain(&core.settings.kairos_required_tools);
        let work_tree = if request.without_git { None } else { WorkTree::observe(core, scope) };
        let observe = if work_tree.is_some() { Files::observe_only } else { Files::observe };
        Ok(Self {
            scope: scope.clone(),
            scope_exists: scope.is_dir(),
            installation,
            system: format!("{OS} {ARCH}"),
            tools: tools.map(|tool| (tool.clone(), files::find_on_path(tool).is_some())).collect(),
            preconditions: request.preconditions.iter().map(check).collect::<Result<_>>()?,
            files: observe(core, scope, &request.paths),
            files_in_git: work_tree.as_ref().and_then(|work_tree| work_tree.count_files(scope)),
            work_tree,
            git,
        })
    }

    /// The request that observes the same things again.
    pub fn request(&self) -> Request {
        Request {
            scope: self.scope.clone(),
            paths: self.files.listed.keys().cloned().collect(),
            tools: self.tools.keys().cloned().collect(),
            preconditions: self.preconditions.keys().cloned().collect(),
            without_git: self.work_tree.is_none(),
        }
    }
}

impl Request {
    /// For the folder that was typed, or the one in the settings, or else `directory` itself.
    pub fn new(core: &Core, scope: Option<&str>, paths: &[String], directory: &Path) -> Self {
        let scope = super::chosen_scope(core, scope, directory).unwrap_or_else(|| locate(".", directory));
        let from_scope = |typed: &String| {
            let path = locate(typed, directory);
            path.strip_prefix(&scope).unwrap_or(&path).to_string_lossy().into_owned()
        };
        Self { paths: paths.iter().map(from_scope).collect(), scope, ..Self::default() }
    }
}

/// One digest of a folder's files and the kind of machine: what a test run depends on.
pub fn workspace_digest(core: &Core, scope: &Path) -> String {
    digest_by_git(core, scope).unwrap_or_else(|| digest_by_walk(core, scope, BY_WALK))
}

/// Whether a folder's files are as they were when `digest` was taken. `known` keeps digests for the next question.
pub fn is_unchanged(core: &Core, scope: &Path, digest: &str, known: &mut BTreeMap<(PathBuf, &str), String>) -> bool {
    let method = [BY_GIT, BY_WALK].into_iter().find(|method| digest.starts_with(method)).unwrap_or_default();
    let take = || match method {
        BY_GIT => digest_by_git(core, scope).unwrap_or_default(),
        _ => digest_by_walk(core, scope, method),
    };
    known.entry((scope.to_owned(), method)).or_insert_with(take) == digest
}

fn digest_by_git(core: &Core, scope: &Path) -> Option<String> {
    let files = WorkTree::observe(core, scope)?.digest(scope)?;
    Some(format!("{BY_GIT}{}", text::fingerprint([OS, ARCH, &files])))
}

fn digest_by_walk(core: &Core, scope: &Path, method: &str) -> String {
    let Files { listed, unlisted_digest, unhashed_digest, .. } = Files::observe(core, scope, &[]);
    let (listed, stamps) = (serde_json::json!(listed).to_string(), unhashed_digest.filter(|_| method == BY_WALK));
    format!("{method}{}", text::fingerprint([OS, ARCH, &listed, &unlisted_digest].into_iter().chain(stamps.as_deref())))
}

impl Git {
    pub(super) fn of(scope: &Path) -> Option<Self> {
        let read = |path: &Path| files::read_text(path, 16 << 20).ok().flatten();
        let head = GitHead::of(scope.ancestors().find(|folder| folder.join(".git").exists())?, read)?;
        Some(Self { branch: head.branch().map(|branch| text::excerpt(branch, 200)), commit: head.commit(read) })
    }

    /// The move to another branch or commit in words, if there was one.
    pub fn shift(before: Option<&Self>, now: Option<&Self>) -> Option<String> {
        (before != now).then(|| format!("git was on {}, and is on {}", Self::describe(before), Self::describe(now)))
    }

    fn describe(git: Option<&Self>) -> String {
        let Some(Self { branch, commit }) = git else { return "no repository".to_owned() };
        let commit = commit.as_deref().map_or("no commit", |commit| commit.get(..10).unwrap_or(commit));
        format!("{} at {commit}", branch.as_deref().unwrap_or("a detached head"))
    }
}
