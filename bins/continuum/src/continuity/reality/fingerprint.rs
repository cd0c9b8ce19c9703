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
    fn of(scope: &Path) -> Option<Self> {
        let read = |path: &Path| files::read_text(path, 16 << 20).ok().flatten();
        let head = GitHead::of(scope.ancestors().find(|folder| folder.join(".git").exists())?, read)?;
        Some(Self { branch: head.branch().map(|branch| text::excerpt(branch, 200)), commit: head.commit(read) })
    }

    pub fn describe(git: Option<&Self>) -> String {
        let Some(Self { branch, commit }) = git else { return "no repository".to_owned() };
        let commit = commit.as_deref().map_or("no commit", |commit| commit.get(..10).unwrap_or(commit));
        format!("{} at {commit}", branch.as_deref().unwrap_or("a detached head"))
    }
}
