//! The workspace: where a change counts as local.

use std::path::{Path, PathBuf};

use guards::reading::{Disposable, Effect, Place, Workplace, World};

use crate::settings::{Settings, WorkspaceSetting};

/// The workspace of a session that was given `session_folder`, as the owner or Hermes spelled it.
pub fn folder(settings: &Settings, session_folder: Option<PathBuf>) -> Option<PathBuf> {
    match settings.workspace.as_ref()? {
        WorkspaceSetting::Session => session_folder,
        WorkspaceSetting::Folder(folder) => Some(folder.clone()),
    }
}

pub struct Workspace<'a> {
    /// With links followed, as the reader's paths are.
    root: Option<PathBuf>,
    settings: &'a Settings,
    world: &'a World,
    workplace: Workplace<'a>,
}

impl<'a> Workspace<'a> {
    pub fn new(settings: &'a Settings, session_folder: PathBuf, world: &'a World) -> Self {
        let root = folder(settings, Some(session_folder.clone())).map(|root| world.resolve(&root, true));
        let workplace = Workplace::new(world, root.clone().unwrap_or(session_folder));
        Self { root, settings, world, workplace }
    }

    pub fn is_scratch(&self, path: &Path) -> bool {
        self.settings.workspace_temp && self.workplace.is_scratch(path)
    }

    /// Unlike scratch space, this holds for the folders around a workspace too.
    fn is_temporary(&self, path: &Path) -> bool {
        self.settings.workspace_temp && self.world.is_temporary(path)
    }

    pub fn may_write(&self, path: &Path) -> bool {
        self.root.as_ref().is_some_and(|root| self.world.is_within(path, root)) || self.is_temporary(path)
    }

    /// Whether what is in this folder may be deleted as local work. A home folder is too wide for that, and a gateway
    /// starts there, so then only the git work trees below it count.
    pub fn may_tidy(&self, folder: &Path) -> bool {
        let home = self.world.resolve(self.world.home(), true);
        let is_inside = self.root.as_ref().is_some_and(|root| {
            self.world.is_within(folder, root)
                && (!self.world.is_within(&home, root) || self.is_in_project(folder, &home))
        });
        // The setting names this one cache, and an upgrade loosens nothing.
        let is_cache = self.settings.workspace_temp
            && self.world.is_within(folder, &home.join(".cache"))
            && self.workplace.disposable(folder) == Some(Disposable::Cache);
        self.settings.workspace_scrub && (is_inside || is_cache || self.is_temporary(folder))
    }

    /// Hidden folders such as `~/.oh-my-zsh` and `~/.password-store` are often work trees, and no projects.
    fn is_in_project(&self, folder: &Path, home: &Path) -> bool {
        let is_visible = folder.strip_prefix(home).is_ok_and(|below| !below.to_string_lossy().starts_with('.'));
        is_visible && self.world.git_root(folder).is_some_and(|root| !home.starts_with(root))
    }

    /// Whether a delete or a move begins and ends in the workspace.
    pub fn keeps_inside(&self, removal: &Effect) -> bool {
        removal.place_of_work().is_some_and(|place| self.may_remove(place))
            && removal.moved_to().is_none_or(|destination| self.may_write(destination))
    }

    fn may_remove(&self, place: &Place) -> bool {
        match place {
            // Neither the workspace itself nor a repository's history is something to tidy away.
            Place::Exact(path) | Place::Tree(path) => {
                let is_history = path.ends_with(".git") && !self.is_scratch(path);
                let holds_workspace = self.root.as_ref().is_some_and(|root| self.world.is_within(root, path));
                !is_history && !holds_workspace && path.parent().is_some_and(|folder| self.may_tidy(folder))
            }
            Place::Matching { root, .. } | Place::Git { root, .. } => self.may_tidy(root),
            Place::Unknown { .. } => false,
        }
    }
}
