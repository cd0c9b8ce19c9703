//! Overwriting is ordinary work, since undo keeps what was there. These are the overwrites for which that does not hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::files::{FileStakes, SWEEP};
use super::survey::{IsOwn, Survey};
use crate::reading::{Effect, Kind, Place, Verb};

/// The file in whose place an effect puts something else.
pub fn replaced_by(effect: &Effect) -> Option<&Path> {
    match effect.place()? {
        Place::Exact(path) if effect.verb == Verb::Modify && effect.manner.is_replacement => Some(path),
        _ => None,
    }
}

impl FileStakes<'_> {
    /// Why an effect's overwriting is grave, as a sentence. Undo copies no file over `largest_copy` bytes.
    pub fn loss_by_overwriting(&self, effect: &Effect, largest_copy: u64, is_own: IsOwn<'_>) -> Option<String> {
        let (file, place) = (replaced_by(effect)?, effect.place()?);
        let is_too_large = self.world.metadata(file).is_some_and(|it| it.is_file() && it.len() > largest_copy);
        if is_too_large && Survey::of(&self.workplace, place).worth(file, is_own).is_irreplaceable() {
            return Some("It is too large for undo to keep.".to_owned());
        }
        // One objection stands for the whole sweep.
        let effects = self.call.reading.steps.iter().flat_map(|step| &step.effects);
        let last = effects.rev().find(|other| replaced_by(other).is_some())?;
        (std::ptr::eq(last, effect) && self.sweeps_by_overwriting(is_own))
            .then(|| format!("In all, over {SWEEP} files that have no other copy would be lost."))
    }

    /// Whether the call overwrites too many irreplaceable files outside the workspace, or moves them onto one name.
    pub(super) fn sweeps_by_overwriting(&self, is_own: IsOwn<'_>) -> bool {
        let (mut lost, mut arrivals) = (BTreeSet::new(), BTreeMap::new());
        for effect in self.call.reading.effects() {
            lost.extend(replaced_by(effect));
            if let (Some(to), Some(Place::Exact(from))) = (effect.moved_to(), effect.place()) {
                arrivals.remove(from.as_path());
                lost.extend(arrivals.insert(to, from.as_path()));
            }
        }
        if lost.len() <= SWEEP {
            return false;
        }
        let home = self.world.resolve(self.world.home(), true);
        let whole = Place::Exact(home.clone());
        let mut survey = Survey::of(&self.workplace, &whole);
        let outside = lost.into_iter().filter(|it| self.world.kind(it) == Kind::File && !self.is_in_project(it, &home));
        outside.filter(|file| survey.worth(file, is_own).is_irreplaceable()).nth(SWEEP).is_some()
    }
}
