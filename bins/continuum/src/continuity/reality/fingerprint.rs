//! One observation of a workspace and the machine around it.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::{files, text};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::precondition;
use crate::continuity::locate;
use crate::core::Core;

/// What to observe.
#[derive(Debug, Default)]
pub struct Request {
    pub scope: PathBuf,
    /// Files and folders that are listed before any other.
    pub paths: Vec<String>,
    pub tools: Vec<String>,
    pub preconditions: Vec<String>,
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
    pub files: Files,
}

impl Fingerprint {
    pub fn take(core: &Core, request: &Request, installation: String) -> Result<Self> {
        let scope = &request.scope;
        let git = Git::of(scope);
        let branch = git.as_ref().and_then(|git| git.branch.as_deref());
        let check = |condition: &String| Ok((condition.clone(), precondition::holds(condition, scope, branch)?));
        let tools = request.tools.iter().chain(&core.settings.kairos_required_tools);
        Ok(Self {
            scope: scope.clone(),
            scope_exists: scope.is_dir(),
            installation,
            system: format!("{OS} {ARCH}"),
            tools: tools.map(|tool| (tool.clone(), files::find_on_path(tool).is_some())).collect(),
            preconditions: request.preconditions.iter().map(check).collect::<Result<_>>()?,
            files: Files::observe(core, scope, &request.paths),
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
    let Files { listed, unlisted_digest, .. } = Files::observe(core, scope, &[]);
    text::fingerprint([OS, ARCH, &serde_json::json!(listed).to_string(), &unlisted_digest])
}

impl Git {
    /// Read from the repository's files, so that git need not be installed and none of its hooks can run.
    fn of(scope: &Path) -> Option<Self> {
        let read = |path: PathBuf| Some(files::read_text(&path, 16 << 20).ok()??.trim().to_owned());
        let root = scope.ancestors().find(|folder| folder.join(".git").exists())?;
        // In a linked work tree `.git` is a file, and the branches are kept in the main one.
        let linked = read(root.join(".git")).and_then(|link| Some(root.join(link.strip_prefix("gitdir: ")?)));
        let own = linked.unwrap_or_else(|| root.join(".git"));
        let shared = own.join(read(own.join("commondir")).unwrap_or_default());
        let head = read(own.join("HEAD"))?;
        let is_hash = |commit: &String| commit.len() <= 64 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
        let Some(reference) = head.strip_prefix("ref: ") else {
            return Some(Self { branch: None, commit: Some(head).filter(is_hash) });
        };
        let packed = || {
            let lines = read(shared.join("packed-refs"))?;
            lines.lines().find_map(|line| Some(line.strip_suffix(reference)?.strip_suffix(' ')?.to_owned()))
        };
        Some(Self {
            branch: Some(text::excerpt(reference.trim_start_matches("refs/heads/"), 200)),
            commit: read(shared.join(reference)).or_else(packed).filter(is_hash),
        })
    }

    pub fn describe(git: Option<&Self>) -> String {
        let Some(Self { branch, commit }) = git else { return "no repository".to_owned() };
        let commit = commit.as_deref().map_or("no commit", |commit| commit.get(..10).unwrap_or(commit));
        format!("{} at {commit}", branch.as_deref().unwrap_or("a detached head"))
    }
}
