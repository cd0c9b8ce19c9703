//! From a call's reading to the parts of the disk that it may change, and how.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::git::{self, Pointer, PointerKind};
use super::guesses;
use crate::base::words::Words;
use crate::base::{files, text};
use crate::model::action::Shell;
use crate::model::{Action, Stakes};
use crate::reading::{
    Call, Effect, GitFiles, Kind, Language, Place, RefKind, Resource, Step, Target, Verb, Workplace, World,
};
use crate::stakes::region::{Reach, Region};

/// These take a name away and never write to the file, and do not mind that it has another name. `gzip` does mind.
const UNLINKERS: Words<'_> = Words("rm rmdir unlink mv find git rsync rimraf rename");
const SHREDDERS: Words<'_> = Words("shred srm wipe");
const BACKUP_MAKERS: Words<'_> = Words("cp mv ln install");
const NOT_FILES: [&str; 3] = ["/dev", "/proc", "/sys"];

/// What may happen to a file. Of several, the last one here decides how it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// It gets a name that nothing has, and the call does nothing else there.
    Renamed,
    /// Its name is taken away, or given to another file.
    Unlinked,
    /// A step that could not be followed names it.
    Named,
    Written,
    Shredded,
}

#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub region: Region,
    pub touch: Touch,
    pub may_create: bool,
    pub is_discard: bool,
    /// Though only a guess, it is likely enough that the change is not wholly kept without it.
    pub is_needed: bool,
    pub destination: Option<PathBuf>,
}

impl Spot {
    pub fn new(region: Region, touch: Touch) -> Self {
        Self { region, touch, may_create: false, is_discard: false, is_needed: false, destination: None }
    }
}

/// All that a call may change.
#[derive(Default)]
pub struct Targets {
    pub(super) spots: Vec<Spot>,
    pub(super) pointers: Vec<Pointer>,
    pub(super) acts: Vec<String>,
    pub(super) gaps: Vec<String>,
    /// It changes files that could not be named.
    pub(super) has_unnamed: bool,
    pub(super) is_in_doubt: bool,
    guessed: HashSet<Region>,
}

impl Targets {
    pub fn of(call: &Call, workplace: &Workplace<'_>) -> Self {
        let (world, mut targets) = (workplace.world, Self::default());
        for (index, step) in call.reading.steps.iter().enumerate() {
            targets.add_sequels(step, &call.reading.steps[index + 1..], world);
            for effect in &step.effects {
                match &effect.target {
                    Target::Path(place) if effect.verb.writes() => targets.add_place(step, effect, place, world),
                    Target::Path(_) => {}
                    Target::GitRef { remote: None, kind, .. } if effect.verb.writes() => {
                        targets.add_ref(step, effect, *kind, world);
                    }
                    _ if is_act(effect) => targets.acts.push(text::excerpt(&step.plainly(effect, world.home()), 200)),
                    _ => {}
                }
            }
            targets.add_doubt(step, world);
        }
        // A server that names its folder runs for long, and all that others change there would be taken for its work.
        if is_in_background(call) {
            targets.spots.retain(|spot| spot.touch != Touch::Named);
        }
        targets.is_in_doubt = !call.reading.unread.is_empty() || !world.is_live();
        targets.spots.retain_mut(|spot| {
            let root = &mut spot.region.root;
            // Of a container's world, only the mounted folders are on this disk, and the reader names them as they are here.
            let stored = world.on_disk(root).filter(|stored| world.is_live() || **stored == **root);
            let stored = stored.filter(|_| !is_beside_the_point(root, workplace)).map(Cow::into_owned);
            stored.map(|stored| *root = stored).is_some()
        });
        targets.follow_moves_to_shredder();
        targets.single_out_renames(world);
        for list in [&mut targets.acts, &mut targets.gaps] {
            const LISTED: usize = 20;
            let mut seen = BTreeSet::new();
            list.retain(|line| seen.len() < LISTED && seen.insert(line.clone()));
        }
        targets
    }

    pub fn is_empty(&self) -> bool {
        self.spots.is_empty() && self.pointers.is_empty() && self.acts.is_empty() && !self.has_unnamed
    }

    fn add_place(&mut self, step: &Step, effect: &Effect, place: &Place, world: &World) {
        // This is how the reader says that git changes its own records, or brings back what it has.
        if step.program == "git" && effect.verb == Verb::Modify && is_folder_itself(place, world) {
            return;
        }
        let mut regions = Vec::new();
        let is_seen = place.path().is_some_and(|path| world.kind(path) != Kind::Unknown);
        if !Region::gather(place, world, &mut regions) || !is_seen {
            self.has_unnamed = true;
            self.gaps.push(text::excerpt(&format!("`{}` may {}", step.program, effect.describe(world.home())), 200));
        }
        if place.path().is_none() {
            // The single paths near a name that is built at run time are only what it was built from.
            regions.retain(|region| region.reach != Reach::Entry);
            self.add_guesses(step, place, world);
        }
        let is_discard = matches!(place, Place::Git { files: GitFiles::Changed, .. });
        match place {
            // The call itself makes the repository, or points git at one elsewhere, so any file may be meant.
            Place::Git { root, .. } if world.git_root(root).is_none() => regions.push(Region::tree(root)),
            Place::Git { root, files: GitFiles::Changed | GitFiles::Stashed } => {
                self.add_checkout(step, root, world, &mut regions);
            }
            _ => {}
        }
        // Even across file systems, `mv` takes away the file that is in its way, and does not write into it.
        let unlinks = (effect.verb == Verb::Delete || step.program == "mv")
            && (UNLINKERS.has(&step.program) || matches!(step.language, Language::Python | Language::Tool));
        let touch = match unlinks {
            _ if SHREDDERS.has(&step.program) => Touch::Shredded,
            true if place.path().is_some() => Touch::Unlinked,
            _ => Touch::Written,
        };
        for region in regions {
            let destination = effect.moved_to().map(Path::to_owned);
            // A compressor leaves a new file beside each that it deletes.
            let may_create = effect.verb != Verb::Delete || !unlinks;
            self.spots.push(Spot { may_create, is_discard, destination, ..Spot::new(region, touch) });
        }
        if let Some(backup) = backup_made(step, effect, world) {
            self.spots.push(Spot { may_create: true, ..Spot::new(Region::entry(&backup), Touch::Written) });
        }
    }

    /// A file that the call renames and then shreds is not kept under its old name either.
    fn follow_moves_to_shredder(&mut self) {
        let shredded = self.spots.iter().filter(|spot| spot.touch == Touch::Shredded);
        let shredded: BTreeSet<PathBuf> = shredded.map(|spot| spot.region.root.clone()).collect();
        for spot in &mut self.spots {
            if spot.destination.as_ref().is_some_and(|destination| shredded.contains(destination)) {
                spot.touch = Touch::Shredded;
            }
        }
    }

    /// Besides the edited files, git overwrites their staged versions, and what differs in a revision that it is given.
    fn add_checkout(&mut self, step: &Step, root: &Path, world: &World, regions: &mut Vec<Region>) {
        let Some(repository) = world.git_root(root) else { return };
        let line = step.line();
        let word = line.value("-s --source").unwrap_or(line.operand(1));
        let may_be_revision = line.operand(0) != "stash" && !matches!(word, "" | "." | "HEAD");
        if let Some(files) = may_be_revision.then(|| git::files_differing_from(&repository, word)).flatten() {
            regions.extend(files.iter().filter(|file| file.starts_with(root)).map(|file| Region::entry(file)));
            let branch = world.git_branch(root).map(|name| BTreeSet::from([format!("refs/heads/{name}")]));
            self.pointers.extend(git::note(&repository, PointerKind::Ref, Some(branch.unwrap_or_default())));
            self.pointers.extend(git::note(&repository, PointerKind::Head, None));
        }
        let unwatched = git::files_assumed_unchanged(&repository).into_iter();
        let unwatched = unwatched.filter(|file| file.starts_with(root) && world.kind(file) == Kind::File);
        regions.extend(unwatched.map(|file| Region::entry(&file)));
        let names = regions.iter().filter_map(|region| region.root.strip_prefix(&repository).ok()?.to_str());
        let names: BTreeSet<String> = names.map(str::to_owned).collect();
        if !names.is_empty() {
            self.pointers.extend(git::note(&repository, PointerKind::Staged, Some(names)));
        }
    }

    fn add_ref(&mut self, step: &Step, effect: &Effect, kind: RefKind, world: &World) {
        let kind = match kind {
            RefKind::Stash | RefKind::AllStashes => PointerKind::Stash,
            RefKind::Reflog => return self.acts.push(effect.describe(world.home())),
            _ => PointerKind::Ref,
        };
        self.add_pointers(step, kind, world);
    }

    pub(super) fn add_pointers(&mut self, step: &Step, kind: PointerKind, world: &World) {
        for folder in step.directories.iter().filter(|_| world.is_live()) {
            let Some(repository) = world.git_root(&world.resolve(folder, true)) else { continue };
            if !self.pointers.iter().any(|noted| noted.kind == kind && noted.repository == repository) {
                self.pointers.extend(git::note(&repository, kind, None));
            }
        }
    }

    fn add_doubt(&mut self, step: &Step, world: &World) {
        let Some(opaque) = step.opaque.as_ref().filter(|opaque| opaque.may_write) else { return };
        for place in &opaque.names {
            self.add_guesses(step, place, world);
        }
        self.gaps.push(format!(
            "`{}` may change more than it names: {}",
            text::excerpt(&step.program, 80),
            opaque.doubt
        ));
    }

    fn add_guesses(&mut self, step: &Step, place: &Place, world: &World) {
        let mut regions = Vec::new();
        guesses::gather(place, step.directories.first().map(PathBuf::as_path), world, &mut regions);
        for region in regions {
            if self.guessed.insert(region.clone()) {
                self.spots.push(Spot { may_create: true, ..Spot::new(region, Touch::Named) });
            }
        }
    }

    /// A folder that only gets a new name needs no copy, however much it holds.
    fn single_out_renames(&mut self, world: &World) {
        if self.spots.iter().all(|spot| spot.destination.is_none()) {
            return;
        }
        let mut uses: BTreeMap<PathBuf, Use> = BTreeMap::new();
        for spot in &self.spots {
            let found = uses.entry(spot.region.root.clone()).or_default();
            found.times += 1;
            found.reaches_below |= spot.region.reach != Reach::Entry;
        }
        let mut destinations = BTreeSet::new();
        for spot in self.spots.iter_mut().filter(|spot| !matches!(spot.region.reach, Reach::Matching { .. })) {
            let Some(destination) = &spot.destination else { continue };
            let is_free = world.kind(destination) == Kind::Missing && is_alone(destination, &uses);
            if is_free && spot.touch == Touch::Unlinked && is_alone(&spot.region.root, &uses) {
                (spot.touch, spot.region.reach) = (Touch::Renamed, Reach::Entry);
                destinations.insert(destination.clone());
            }
        }
        for spot in self.spots.iter_mut().filter(|spot| destinations.contains(&spot.region.root)) {
            spot.region.reach = Reach::Entry;
        }
    }
}

#[derive(Default)]
struct Use {
    times: usize,
    reaches_below: bool,
}

/// Whether exactly one spot is at a path, and no other is below it or takes it in.
fn is_alone(path: &Path, uses: &BTreeMap<PathBuf, Use>) -> bool {
    let next = uses.range::<Path, _>((Bound::Excluded(path), Bound::Unbounded)).next();
    uses.get(path).is_some_and(|found| found.times == 1)
        && next.is_none_or(|(other, _)| !other.starts_with(path))
        && !path.ancestors().skip(1).any(|above| uses.get(above).is_some_and(|found| found.reaches_below))
}

/// Whether a call's work goes on after it has returned.
pub fn is_in_background(call: &Call) -> bool {
    call.reading.leaves_work_running || matches!(call.tool.action, Action::Shell(Shell { is_background: true, .. }))
}

/// The name to which `cp -b` and its like move the file that is in their way, whatever has that name now.
fn backup_made(step: &Step, effect: &Effect, world: &World) -> Option<PathBuf> {
    if !BACKUP_MAKERS.has(&step.program) || effect.verb == Verb::Delete {
        return None;
    }
    let line = step.line();
    let file = effect.place()?.path().filter(|path| matches!(world.kind(path), Kind::File | Kind::Link))?;
    line.has("-b --backup -S --suffix").then(|| files::with_suffix(file, line.value("-S --suffix").unwrap_or("~")))
}

fn is_folder_itself(place: &Place, world: &World) -> bool {
    matches!(place, Place::Exact(path) if path.ends_with(".git") || world.kind(path) == Kind::Directory)
}

fn is_beside_the_point(path: &Path, workplace: &Workplace<'_>) -> bool {
    workplace.is_scratch(path) || (NOT_FILES.iter().any(|top| path.starts_with(top)) && !path.starts_with("/dev/shm"))
}

/// Whether an effect changes something other than a file that the owner would want to find listed.
fn is_act(effect: &Effect) -> bool {
    let is_passing = matches!(effect.target, Target::Resource { kind: Resource::Todo | Resource::Screen, .. });
    let is_change = effect.verb != Verb::Read && effect.stakes_of_deed() > Stakes::None;
    is_change && !is_passing && !effect.manner.is_query && !effect.target.is_loopback()
}
