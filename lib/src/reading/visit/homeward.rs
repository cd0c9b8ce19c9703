//! Putting what was found on another machine in the terms of the machine around it.

use std::path::{Path, PathBuf};

use super::{HOME, Site, WORKING_FOLDER};
use crate::reading::holes::has_holes;
use crate::reading::locate::Reach;
use crate::reading::mounts::{self, Mount, MountSource};
use crate::reading::reader::Reader;
use crate::reading::{Cargo, Effect, Kind, Machine, Opaque, Place, Target, Verb, Wording};

pub(super) struct Homeward<'v> {
    pub site: &'v Site,
    /// Cargo from outside, whose paths are in the outer terms already.
    pub brought: &'v [Cargo],
}

impl Homeward<'_> {
    /// Carries a step's effects and doubts out.
    pub fn carry_findings(&self, outer: &mut Reader<'_>, step: usize) {
        for effect in std::mem::take(&mut outer.reading.steps[step].effects) {
            for effect in self.effects(outer, effect) {
                // Others have been counted already, and leave this disk as it is.
                if effect.place().is_some() {
                    outer.add(step, effect);
                } else {
                    outer.reading.steps[step].effects.push(effect);
                }
            }
        }
        if let Some(opaque) = outer.reading.steps[step].opaque.take() {
            let opaque = self.opaque(outer, opaque);
            outer.reading.steps[step].opaque = Some(opaque);
        }
    }

    pub fn carry_directories(&self, outer: &mut Reader<'_>, step: usize) {
        let mut directories = Vec::new();
        for directory in &outer.reading.steps[step].directories {
            let is_read_only = mounts::holding(&self.site.mounts, directory).is_some_and(|(it, _)| it.is_read_only);
            match self.file_outside(outer, directory) {
                Some(_) if is_read_only => {}
                Some(outside) => directories.push(outside),
                // With a disk to ask, policies would take this machine's folder of that name for it.
                None if self.is_held_by_text(outer, directory) && outer.world.on_disk(directory).is_none() => {
                    directories.push(directory.clone());
                }
                None => {}
            }
        }
        outer.reading.steps[step].directories = directories;
    }

    fn is_held_by_text(&self, outer: &Reader<'_>, path: &Path) -> bool {
        self.site.machine.answers_to_rules_on(path, outer.world.home())
    }

    fn effects(&self, outer: &Reader<'_>, effect: Effect) -> Vec<Effect> {
        let carries = self.cargo(outer, &effect.carries);
        let Target::Path(place) = &effect.target else { return vec![Effect { carries, ..effect }] };
        let mut effects = Vec::new();
        for target in self.targets(outer, place, effect.verb.writes()) {
            let mut carried = Effect { target, carries: carries.clone(), ..effect.clone() };
            if let Target::Path(place) = &carried.target {
                // What is moved out of a mount is gone from this machine.
                if effect.moved_to().is_some_and(|new| self.file_outside(outer, new).is_none()) {
                    carried.carries.retain(|cargo| !matches!(cargo, Cargo::MovedTo(_)));
                }
                let is_new = matches!(place, Place::Exact(path) if outer.world.kind(path) == Kind::Missing);
                if carried.verb == Verb::Modify && is_new && !outer.has_added {
                    carried.verb = Verb::Create;
                }
            }
            effects.push(carried);
        }
        effects
    }

    /// What a place comes to: its own part, and its part of each mount below it.
    fn targets(&self, outer: &Reader<'_>, place: &Place, writes: bool) -> Vec<Target> {
        let Some(path) = place.path() else { return self.unknown_targets(outer, place, writes) };
        let mut targets = match mounts::holding(&self.site.mounts, path) {
            Some((mount, _)) => self.in_mount(outer, mount, place, writes),
            None => vec![remote(self.site.machine.clone(), place)],
        };
        for mount in &self.site.mounts {
            if let Some(part) = mount.part_of(place) {
                targets.extend(self.in_mount(outer, mount, &part, writes));
            }
        }
        targets
    }

    /// A path built at run time may lie in any mount, unless it is known to come from somewhere else.
    fn unknown_targets(&self, outer: &Reader<'_>, place: &Place, writes: bool) -> Vec<Target> {
        let Place::Unknown { near, names } = place else { return Vec::new() };
        let mut targets = vec![remote(self.site.machine.clone(), place)];
        let outside = self.places_outside(outer, near, writes);
        let is_open = |mount: &Mount| mount.folder().is_some() && !(writes && mount.is_read_only);
        let is_from_anywhere = near.iter().all(|place| matches!(place, Place::Exact(_)));
        if !outside.is_empty() || (is_from_anywhere && self.site.mounts.iter().any(is_open)) {
            targets.push(Target::Path(Place::Unknown { near: outside, names: names.clone() }));
        }
        targets
    }

    fn in_mount(&self, outer: &Reader<'_>, mount: &Mount, place: &Place, writes: bool) -> Vec<Target> {
        let rest = place.path().and_then(|path| path.strip_prefix(&mount.at).ok()).unwrap_or(Path::new(""));
        match &mount.source {
            _ if writes && mount.is_read_only => Vec::new(),
            MountSource::Scratch => vec![remote(self.site.machine.clone(), place)],
            MountSource::Volume(volume) => {
                let mut machine = self.site.machine.clone();
                if let Machine::Container { name, is_throwaway, .. } = &mut machine {
                    (*name, *is_throwaway) = (Wording::new(&format!("{} (volume {volume})", name.marked())), false);
                }
                vec![remote(machine, place)]
            }
            MountSource::Folder(folder) if has_holes(folder) => {
                let word = mounts::below(Path::new(folder), rest);
                let reach = if matches!(place, Place::Exact(_)) { Reach::Entry } else { Reach::Tree };
                // A text that starts with a hole is taken to be absolute.
                outer.places(&word.to_string_lossy(), "/", reach).into_iter().map(Target::Path).collect()
            }
            MountSource::Folder(folder) => {
                let folder = outer.world.resolve(Path::new(folder), true);
                vec![Target::Path(place.rooted_at(mounts::below(&folder, rest)))]
            }
        }
    }

    fn places_outside(&self, outer: &Reader<'_>, places: &[Place], writes: bool) -> Vec<Place> {
        let targets = places.iter().flat_map(|place| self.targets(outer, place, writes));
        targets.filter_map(|target| if let Target::Path(place) = target { Some(place) } else { None }).collect()
    }

    fn opaque(&self, outer: &Reader<'_>, opaque: Opaque) -> Opaque {
        let (mut names, mut may_write) = (self.places_outside(outer, &opaque.names, true), opaque.may_write);
        if names.is_empty() && self.site.machine.host().is_none() {
            // What it names through read-only mounts it can still read.
            names = self.places_outside(outer, &opaque.names, false);
            may_write &= names.iter().all(|place| place.path().is_none());
        }
        for place in &opaque.names {
            let is_own = |path: &Path| mounts::holding(&self.site.mounts, path).is_none();
            let is_held = match place.path() {
                Some(path) => is_own(path) && self.is_held_by_text(outer, path),
                None => self.site.machine.is_terminal(),
            };
            if is_held {
                names.push(place.clone());
            }
        }
        Opaque { names, may_write, ..opaque }
    }

    fn file_outside(&self, outer: &Reader<'_>, path: &Path) -> Option<PathBuf> {
        let (mount, rest) = mounts::holding(&self.site.mounts, path)?;
        Some(mounts::below(&outer.real_path(mount.folder()?, "/")?, rest))
    }

    pub fn cargo(&self, outer: &Reader<'_>, carries: &[Cargo]) -> Vec<Cargo> {
        let carry = |cargo: &Cargo| match cargo {
            Cargo::File(_) if self.brought.contains(cargo) => cargo.clone(),
            Cargo::File(path) => match self.file_outside(outer, path) {
                Some(outside) => Cargo::File(outside),
                None if self.is_held_by_text(outer, path) => cargo.clone(),
                None => Cargo::RemoteFile(as_named(path)),
            },
            Cargo::MovedTo(path) => Cargo::MovedTo(self.file_outside(outer, path).unwrap_or_else(|| as_named(path))),
            _ => cargo.clone(),
        };
        carries.iter().map(carry).collect()
    }
}

fn remote(machine: Machine, place: &Place) -> Target {
    let place = place.path().map_or_else(|| place.clone(), |path| place.rooted_at(as_named(path)));
    Target::RemotePath { machine, place }
}

/// A path without what stands in for the folders that are not known.
fn as_named(path: &Path) -> PathBuf {
    for (stand_in, name) in [(HOME, "~"), (WORKING_FOLDER, ".")] {
        if let Ok(rest) = path.strip_prefix(stand_in) {
            return mounts::below(Path::new(name), rest);
        }
    }
    path.to_owned()
}
