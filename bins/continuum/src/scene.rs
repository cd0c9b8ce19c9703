//! One call in its setting: all that Tripwire and Moirai consult about it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use guards::base::clock::MINUTE;
use guards::hook::{Call, Hook};
use guards::reading::{Effect, Step, Target, Workplace, World, paths};
use guards::stakes::files::FileStakes;
use guards::stakes::services::is_in_domain;

use crate::core::Core;
use crate::marks::{MarkKind, Marks};
use crate::settings::Settings;

pub struct PolicyContext<'a> {
    pub hook: &'a Hook,
    pub call: &'a Call,
    pub core: &'a Core,
    pub settings: &'a Settings,
    pub world: &'a World,
    pub workplace: Workplace<'a>,
    pub marks: Marks<'a>,
    pub files: FileStakes<'a>,
    is_untrusted: OnceCell<bool>,
    /// Whether the session made each folder that was asked about. Thousands of files can share one.
    own_folders: RefCell<HashMap<PathBuf, bool>>,
}

impl<'a> PolicyContext<'a> {
    pub fn new(core: &'a Core, hook: &'a Hook, call: &'a Call) -> Self {
        Self {
            hook,
            call,
            core,
            settings: &core.settings,
            world: &hook.world,
            workplace: hook.workplace(),
            marks: Marks::new(core.existing_store()),
            files: FileStakes::new(call, hook.workplace()),
            is_untrusted: OnceCell::new(),
            own_folders: RefCell::default(),
        }
    }

    pub fn home(&self) -> &Path {
        self.world.home()
    }

    pub fn show(&self, path: &Path) -> String {
        paths::abbreviate(path, self.home())
    }

    pub fn workspace(&self) -> &Path {
        self.workplace.workspace()
    }

    /// Whether a path's name alone says that it can go.
    pub fn is_disposable(&self, path: &Path) -> bool {
        self.workplace.disposable(path).is_some()
    }

    /// Every effect, with its step.
    pub fn effects(&self) -> impl Iterator<Item = (&Step, &Effect)> {
        self.call.reading.step_effects()
    }

    /// Whether the session took in outside content within the trust window. If that cannot be told, it did.
    pub fn is_untrusted(&self) -> bool {
        *self.is_untrusted.get_or_init(|| {
            let window = self.settings.context_trust_window_minutes * MINUTE;
            self.hook.last_untrusted_at().map_or(true, |at| at.is_some_and(|at| self.hook.now.since(at) < window))
        })
    }

    /// The value of the session's mark on a file.
    pub fn mark_on(&self, mark: MarkKind, path: &Path) -> Option<String> {
        self.marks.get(&self.hook.session.id, mark, &path.to_string_lossy()).map(|(value, _)| value)
    }

    /// Whether the session itself made a file.
    pub fn is_own(&self, file: &Path) -> bool {
        let is_made_whole = |path: &Path| self.mark_on(MarkKind::MadeWhole, path).is_some();
        let mut folders = self.own_folders.borrow_mut();
        let folder = folders.entry(file.parent().unwrap_or(file).to_owned());
        *folder.or_insert_with_key(|folder| folder.ancestors().any(is_made_whole))
            || self.mark_on(MarkKind::Made, file).is_some()
            || is_made_whole(file)
    }

    /// Whether the owner lists a target's host as their own.
    pub fn is_own_host(&self, target: &Target) -> bool {
        let hosts = &self.settings.tripwire_trusted_hosts;
        target.host().is_some_and(|host| hosts.iter().any(|own| is_in_domain(&host, own)))
    }
}
