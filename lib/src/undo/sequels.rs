//! What a step destroys only because of an earlier step of the same call, which the disk does not show yet.

use std::path::{Path, PathBuf};

use super::git::{self, PointerKind};
use super::targets::{Spot, Targets, Touch};
use crate::base::words::Words;
use crate::reading::{Effect, GitFiles, Kind, Place, RefKind, Step, Target, Verb, World, paths};
use crate::stakes::region::{Reach, Region};

const COPIERS: Words<'_> = Words("cp mv rsync ditto install");

impl Targets {
    /// Call this before the step's own targets are added. `later` are the steps after it.
    pub(super) fn add_sequels(&mut self, step: &Step, later: &[Step], world: &World) {
        if COPIERS.has(&step.program) {
            self.add_unforeseen_copies(step, world);
        }
        if step.program != "git" {
            return;
        }
        let is_discarded_later = later.iter().flat_map(|step| &step.effects).any(discards);
        let is_stash = step.line().operand(0) == "stash";
        for effect in &step.effects {
            let Some(place) = effect.place() else { continue };
            // Git lets an untracked file be until it is staged or stashed.
            let is_taken_in = effect.verb == Verb::Read
                && ((is_stash && matches!(place, Place::Git { .. }))
                    || (effect.manner.is_staging && is_discarded_later));
            if is_taken_in {
                self.add_whole(place, world);
            }
            if let Place::Git { root, files: GitFiles::Untracked } = place
                && (is_taken_in || effect.verb == Verb::Delete)
                && self.spots.iter().any(changes_what_is_ignored)
            {
                self.add_whole(&Place::Git { root: root.clone(), files: GitFiles::Ignored }, world);
            }
        }
        if is_stash && is_discarded_later && Words("pop branch").has(step.line().operand(1)) {
            self.add_pointers(step, PointerKind::Stash, world);
        }
        if step.line().operand(0) == "rm" {
            self.add_index_entries(step, world);
        }
    }

    fn add_whole(&mut self, place: &Place, world: &World) {
        let mut regions = Vec::new();
        Region::gather(place, world, &mut regions);
        self.spots.extend(regions.into_iter().map(|region| Spot::new(region, Touch::Unlinked)));
    }

    /// `git rm` takes its files out of the index too.
    fn add_index_entries(&mut self, step: &Step, world: &World) {
        let removed = step.effects.iter().filter(|effect| effect.verb == Verb::Delete);
        let removed: Vec<&Path> = removed.filter_map(|effect| effect.place()?.path()).collect();
        let Some(repository) = removed.first().and_then(|path| world.git_root(path)).filter(|_| world.is_live()) else {
            return;
        };
        let mut staged = git::note(&repository, PointerKind::Staged, None);
        staged.retain(|pointer| removed.iter().any(|path| repository.join(&pointer.name).starts_with(path)));
        self.pointers.extend(staged);
    }

    /// Any name may come out of a folder that the call has just filled, so any file where they go may be replaced.
    fn add_unforeseen_copies(&mut self, step: &Step, world: &World) {
        let (line, Some(directory)) = (step.line(), step.directories.first()) else { return };
        let locate = |word: &str| world.resolve(&paths::absolute(word, directory, world.home()), true);
        let operands = (0..).map(|index| line.operand(index));
        let mut sources: Vec<&str> = operands.take_while(|word| !word.is_empty()).collect();
        let Some(target) = line.value("-t --target-directory").or_else(|| sources.pop()).map(locate) else { return };
        let filled = self.spots.iter().filter(|spot| spot.may_create && spot.touch != Touch::Named);
        let filled: Vec<PathBuf> =
            filled.filter(|spot| spot.region.reach == Reach::Tree).map(|spot| spot.region.root.clone()).collect();
        if filled.is_empty() {
            return;
        }
        for word in sources {
            let source = locate(word);
            let is_contents = word.contains(['*', '?', '[', '…'])
                || word.ends_with("/.")
                || (step.program == "rsync" && word.ends_with('/'))
                || (step.program != "rsync" && line.has("-T --no-target-directory"));
            let folder = if is_contents { target.clone() } else { target.join(source.file_name().unwrap_or_default()) };
            if filled.iter().any(|made| source.starts_with(made)) && world.kind(&folder) == Kind::Directory {
                let spot = Spot::new(Region::tree(&folder), Touch::Named);
                self.spots.push(Spot { may_create: true, is_needed: true, ..spot });
            }
        }
    }
}

/// Whether git throws away uncommitted work, in the work tree or in a stash.
fn discards(effect: &Effect) -> bool {
    match &effect.target {
        Target::Path(Place::Git { files, .. }) => effect.verb.writes() && *files != GitFiles::Stashed,
        Target::GitRef { kind: RefKind::Stash | RefKind::AllStashes, .. } => effect.verb == Verb::Delete,
        _ => false,
    }
}

fn changes_what_is_ignored(spot: &Spot) -> bool {
    let root = &spot.region.root;
    match spot.region.reach {
        Reach::Matching { .. } => spot.region.sieve().takes(&root.join(".gitignore")),
        _ => root.ends_with(".gitignore") || root.ends_with("info/exclude"),
    }
}
