//! The stakes of changes to this machine's files: what is a loss, and which losses no copy makes harmless.

use std::cell::OnceCell;
use std::path::Path;

use super::survey::{IsOwn, Survey, Worth};
use crate::base::secrets::is_credential_path;
use crate::base::words::Words;
use crate::model::Stakes;
use crate::reading::{Call, Effect, GitFiles, Kind, Place, Verb, Workplace, World, paths, plain};

/// Deleting a file or two by name is tidying. This many is not.
const MORE_THAN_TIDYING: usize = 4;

/// More irreplaceable files than this, deleted outside the workspace in one session, are a sweep.
pub const SWEEP: usize = 20;

const DATABASES: Words<'_> = Words("db sqlite sqlite3 duckdb kdbx tfstate");
const OTHER_USERS: Words<'_> = Words("sudo doas pkexec su runuser");
const SYSTEM: Words<'_> = Words(
    "/etc /boot /bin /sbin /lib /lib64 /usr /sys /proc/sys /proc/sysrq-trigger /var/lib /var/db /System /Library",
);

/// Whether a path belongs to the operating system.
pub fn is_system(path: &Path) -> bool {
    let path = paths::without_private(path);
    // Containers keep their applications in `/usr/src` and `/usr/local/src`.
    SYSTEM.0.split(' ').any(|folder| path.starts_with(folder))
        && !path.starts_with("/usr/src")
        && !path.starts_with("/usr/local/src")
}

fn is_database(file: &Path) -> bool {
    file.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| DATABASES.has(ending))
}

/// Whether an effect throws away what files held.
pub fn destroys(effect: &Effect) -> bool {
    match effect.place() {
        Some(Place::Git { files, .. }) => effect.verb.writes() && *files != GitFiles::Stashed,
        Some(_) => effect.verb == Verb::Delete && effect.moved_to().is_none_or(|path| path.starts_with("/dev")),
        None => false,
    }
}

/// Whether a delete takes only a file that the call itself writes and that is not there before, as a save by renaming does.
pub fn is_passing(call: &Call, delete: &Effect, world: &World) -> bool {
    let Some(place) = delete.place() else { return false };
    let is_new = match place {
        Place::Exact(path) => world.is_live() && world.kind(path) == Kind::Missing,
        // The name that a library picks for a temporary file.
        Place::Matching { pattern, .. } => pattern.contains("????????") && !pattern.contains('*'),
        // One save may have two names: the usual one, and one below a folder from the environment.
        Place::Unknown { .. } => {
            let step = call.reading.steps.iter().find(|step| step.effects.iter().any(|it| std::ptr::eq(it, delete)));
            let is_known_twin = |other: &Effect| {
                other.moved_to().is_some()
                    && matches!(other.place(), Some(Place::Exact(_)))
                    && is_passing(call, other, world)
            };
            delete.moved_to().is_some() && step.is_some_and(|step| step.effects.iter().any(is_known_twin))
        }
        Place::Tree(_) | Place::Git { .. } => false,
    };
    let is_it = |other: &Place| other.describe(world.home()) == place.describe(world.home());
    let is_written =
        |effect: &Effect| matches!(effect.verb, Verb::Create | Verb::Modify) && effect.place().is_some_and(is_it);
    let is_moved_there = |effect: &Effect| matches!(place, Place::Exact(path) if effect.moved_to() == Some(path));
    is_new && call.reading.effects().any(is_written) && !call.reading.effects().any(is_moved_there)
}

/// One call's changes to files, as seen from the session's workspace.
pub struct FileStakes<'a> {
    pub(super) call: &'a Call,
    pub(super) world: &'a World,
    pub(super) workplace: Workplace<'a>,
    /// How many of the files that the call deletes by name nothing could bring back.
    named_losses: OnceCell<usize>,
}

/// What would still be at stake if undo kept every file that a call changes.
pub struct WithCopies {
    pub stakes: Stakes,
    /// The irreplaceable files that it deletes outside the workspace. They count towards [`SWEEP`].
    pub swept: usize,
}

impl<'a> FileStakes<'a> {
    pub fn new(call: &'a Call, workplace: Workplace<'a>) -> Self {
        Self { call, world: workplace.world, workplace, named_losses: OnceCell::new() }
    }

    /// Whether an effect throws files away, by itself or by moving them into a folder that the call then deletes.
    pub fn throws_away(&self, effect: &Effect) -> bool {
        let Some(destination) = effect.moved_to().filter(|_| !destroys(effect)) else { return destroys(effect) };
        let later = self.call.reading.effects().skip_while(|other| !std::ptr::eq(*other, effect));
        later
            .filter(|later| destroys(later))
            .any(|later| matches!(later.place(), Some(Place::Tree(folder)) if destination.starts_with(folder)))
    }

    /// Why throwing a place away would be a loss, as a sentence.
    pub fn loss(&self, effect: &Effect, place: &Place, is_own: IsOwn<'_>) -> Option<String> {
        let (world, workplace) = (self.world, &self.workplace);
        // What is moved into a folder that then goes is lost as part of a whole, and not by its name.
        let is_swept = effect.moved_to().is_some() || effect.manner.is_unnamed;
        let unseen = || Some("What that holds cannot be seen from here.".to_owned());
        match place {
            // With no region to draw its names from, it could be any folder at all.
            Place::Unknown { near, .. } if near.iter().all(|place| matches!(place, Place::Exact(_))) => {
                return effect.manner.is_recursive.then(unseen).flatten();
            }
            Place::Unknown { near, .. } => return near.iter().find_map(|place| self.loss(effect, place, is_own)),
            Place::Tree(path) if world.home().starts_with(path) => {
                return Some("Everything in it would go.".to_owned());
            }
            _ if self.is_all_of_temp(place) => return Some("Other programs are using it.".to_owned()),
            Place::Matching { root, pattern, .. } if workplace.disposable(&root.join(pattern)).is_some() => {
                return None;
            }
            Place::Exact(path) | Place::Tree(path) if workplace.disposable(path).is_some() => return None,
            _ => {}
        }
        let root = place.path()?;
        let is_named =
            matches!(place, Place::Exact(_)) || (matches!(place, Place::Tree(_)) && world.kind(root) == Kind::File);
        let mut survey = Survey::of(workplace, place);
        let (files, is_whole) = survey.files(false);
        for file in &files {
            let which = || match is_named {
                true => "It".to_owned(),
                false => plain::whole(&paths::abbreviate(file, world.home())),
            };
            match survey.worth(file, is_own) {
                Worth::Changed => return Some(format!("{} has changes that git does not have.", which())),
                Worth::Unique if !is_named || is_swept || self.is_more_than_tidying(file, is_own) => {
                    return Some(format!("{} has no other copy.", which()));
                }
                _ => {}
            }
        }
        if is_named || workplace.is_scratch(root) {
            return None;
        }
        (!is_whole || self.may_be_hidden(place)).then(unseen).flatten()
    }

    /// Outside the workspace, a folder that seems not to be there may be hidden from us, or on a disk not yet mounted.
    fn may_be_hidden(&self, place: &Place) -> bool {
        let (Place::Tree(root) | Place::Matching { root, deep: true, .. }) = place else { return false };
        self.world.kind(root) == Kind::Missing
            && (is_system(root) || !self.world.is_within(root, self.workplace.workspace()))
    }

    fn is_all_of_temp(&self, place: &Place) -> bool {
        let path = match place {
            Place::Tree(path) => path,
            Place::Matching { root, pattern, .. } if pattern == "*" => root,
            _ => return false,
        };
        let is_temporary = |path| paths::is_temporary(path, Path::new("/")) || self.world.is_host_scratch(path);
        is_temporary(path) && !path.parent().is_some_and(is_temporary)
    }

    /// Whether deleting one file by name, of which there is no other copy, is more than tidying.
    fn is_more_than_tidying(&self, file: &Path, is_own: IsOwn<'_>) -> bool {
        let count_named_losses = || {
            let places = self.call.reading.effects().filter(|effect| destroys(effect)).filter_map(Effect::place);
            let is_lost = |place: &&Place| {
                let file = place.path().filter(|path| self.world.kind(path) == Kind::File);
                file.is_some_and(|file| Survey::of(&self.workplace, place).worth(file, is_own) == Worth::Unique)
            };
            places.filter(is_lost).take(MORE_THAN_TIDYING).count()
        };
        is_database(file)
            || is_credential_path(file)
            || !self.world.is_within(file, self.workplace.workspace())
            || *self.named_losses.get_or_init(count_named_losses) >= MORE_THAN_TIDYING
    }

    /// The stakes of the call's changes to files, if all of them can be undone.
    pub fn with_copies(&self) -> WithCopies {
        let (home, mut swept) = (self.world.resolve(self.world.home(), true), 0);
        // Undo runs as the owner, who may not be able to write where another user can.
        if self.call.reading.commands().any(|step| OTHER_USERS.has(&step.program)) {
            return WithCopies { stakes: Stakes::Grave, swept };
        }
        if self.sweeps_by_overwriting(&|_| false) {
            return WithCopies { stakes: Stakes::Grave, swept };
        }
        for effect in self.call.reading.effects().filter(|effect| effect.verb.writes()) {
            let Some(place) = effect.place() else { continue };
            // This is how the reader says that git adds to its own records.
            if effect.verb == Verb::Modify && matches!(place, Place::Exact(path) if path.ends_with(".git")) {
                continue;
            }
            let found = match place.path() {
                Some(path) if self.is_set_apart(path, &home) => None,
                Some(_) if self.throws_away(effect) || effect.moved_to().is_some_and(|to| self.can_go(to)) => {
                    self.swept_by(effect, place, &home)
                }
                Some(path) if matches!(place, Place::Tree(_)) && self.is_mainstay(path, &home) => None,
                Some(_) => Some(0),
                None => None,
            };
            match found {
                Some(files) => swept += files,
                None => return WithCopies { stakes: Stakes::Grave, swept },
            }
        }
        WithCopies { stakes: if swept > SWEEP { Stakes::Grave } else { Stakes::Recoverable }, swept }
    }

    /// How many files an effect adds to a sweep, or `None` if it is grave by itself.
    fn swept_by(&self, effect: &Effect, place: &Place, home: &Path) -> Option<usize> {
        let root = place.path()?;
        let is_whole_folder = matches!(place, Place::Tree(_)) && self.world.kind(root) == Kind::Directory;
        let is_mainstay = matches!(place, Place::Tree(_) | Place::Exact(_)) && self.is_mainstay(root, home);
        let is_unseen = self.may_be_hidden(place) && effect.manner.is_recursive && !self.workplace.is_scratch(root);
        if is_mainstay || is_unseen || self.is_all_of_temp(place) {
            return None;
        }
        let mut survey = Survey::of(&self.workplace, place);
        let (files, is_whole) = survey.files(false);
        let mut swept = 0;
        for file in &files {
            if !survey.worth(file, &|_| false).is_irreplaceable() {
                continue;
            }
            let is_top_level = is_whole_folder && root.parent() == Some(home);
            if is_top_level || is_database(file) || self.is_set_apart(file, home) {
                return None;
            }
            swept += usize::from(!self.is_in_project(file, home));
            if swept > SWEEP {
                return None;
            }
        }
        is_whole.then_some(swept)
    }

    fn can_go(&self, path: &Path) -> bool {
        self.workplace.is_scratch(path) || self.workplace.disposable(path).is_some()
    }

    /// Whether the home or the workspace goes with a path.
    fn is_mainstay(&self, path: &Path, home: &Path) -> bool {
        home.starts_with(path) || self.world.is_within(self.workplace.workspace(), path)
    }

    /// Whether a change to a path acts at once, so that putting the file back later may be too late. Start-up files and
    /// programs' settings lie in the home's hidden entries.
    fn is_set_apart(&self, path: &Path, home: &Path) -> bool {
        let is_hidden = path
            .strip_prefix(home)
            .is_ok_and(|below| below.as_os_str().as_encoded_bytes().starts_with(b".") || below.starts_with("Library"));
        let is_work = || {
            let workspace = self.workplace.workspace();
            !home.starts_with(workspace) && self.world.is_within(path, workspace)
        };
        let is_kernels = (path.starts_with("/dev") || path.starts_with("/proc")) && !self.workplace.is_scratch(path);
        let is_history =
            path.iter().any(|part| part == ".git") && path.extension().is_none_or(|ending| ending != "lock");
        is_credential_path(path)
            || is_system(path)
            || is_kernels
            || is_history
            || (is_hidden && !is_work() && !self.can_go(path))
    }

    /// A home is too wide to count as a workspace, and a gateway starts there. Then only git's work trees do.
    pub(super) fn is_in_project(&self, file: &Path, home: &Path) -> bool {
        let workspace = self.workplace.workspace();
        let is_in_work_tree =
            || file.parent().and_then(|folder| self.world.git_root(folder)).is_some_and(|root| !home.starts_with(root));
        self.world.is_within(file, workspace) && (!home.starts_with(workspace) || is_in_work_tree())
    }
}
