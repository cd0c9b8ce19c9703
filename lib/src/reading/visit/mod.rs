//! Reading what runs on another machine.
//!
//! A second reader follows it in that machine's own paths, and sees no disk but its mounts. What it finds is then put
//! in the terms of the machine around it, so a container on a remote host is just one visit inside another.

mod homeward;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::homeward::Homeward;
use super::holes::has_holes;
use super::mounts::{self, Mount};
use super::reader::Reader;
use super::stream::Stream;
use super::world::Planned;
use super::{Cargo, Machine, Situation, World};

/// Stands for the home folder on another machine, which is not known. `/home/$USER` comes to the same.
pub const HOME: &str = "/home/~";

/// Stands for the folder in which a container starts commands, where nothing names it.
pub const WORKING_FOLDER: &str = "/(working folder)";

/// Another machine, with all that is known of it.
#[derive(Clone, Debug)]
pub struct Site {
    pub machine: Machine,
    pub mounts: Vec<Mount>,
    pub home: PathBuf,
}

impl Site {
    pub fn new(machine: Machine) -> Self {
        Self { machine, mounts: Vec::new(), home: HOME.into() }
    }
}

/// Where the agent's terminal and file tools work, if that is not this machine.
#[derive(Clone, Debug)]
pub struct Terminal {
    pub site: Site,
    /// Where a session starts there, unless that is the folder that the session names.
    pub start: Option<PathBuf>,
}

/// A mount whose source is known, as `(path inside, path outside)`.
type Share = (PathBuf, PathBuf);

impl Reader<'_> {
    /// Does `work` on another machine. It may add effects to `step`, and steps below it.
    ///
    /// `brought` is the cargo that goes in with the command. The stream that comes back is good only for its cargo.
    pub(super) fn visit(
        &mut self,
        step: usize,
        site: &Site,
        brought: &[Cargo],
        work: impl FnOnce(&mut Reader<'_>) -> Stream,
    ) -> Stream {
        let none = BTreeMap::new();
        let situation = Situation { exports: &none, terminal: None, ..*self.situation };
        self.visit_in(&situation, step, site, brought, work)
    }

    /// Does `work` where the agent's terminal is.
    pub(super) fn at_terminal(&mut self, step: usize, terminal: &Terminal, work: impl FnOnce(&mut Reader<'_>)) {
        let start = terminal.start.as_deref().unwrap_or(self.situation.start);
        let there = |folder: &PathBuf| if folder == self.situation.start { start.to_owned() } else { folder.clone() };
        let directories: Vec<PathBuf> = self.situation.directories.iter().map(there).collect();
        let situation = Situation { directories: &directories, start, terminal: None, ..*self.situation };
        self.reading.steps[step].machine = terminal.site.machine.clone();
        self.visit_in(&situation, step, &terminal.site, &[], |reader| {
            work(reader);
            Stream::default()
        });
    }

    fn visit_in(
        &mut self,
        situation: &Situation<'_>,
        step: usize,
        site: &Site,
        brought: &[Cargo],
        work: impl FnOnce(&mut Reader<'_>) -> Stream,
    ) -> Stream {
        let shares = self.shares_of(site);
        let world = self.world_of(site, &shares);
        let mut visitor = Reader::new(situation, &world);
        visitor.machine = site.machine.clone();
        let mut brought = brought.to_vec();
        for (path, content) in self.files_left_for(site, &shares) {
            brought.extend(content.carries.iter().cloned());
            world.plan(&path, Planned::File);
            visitor.written.insert(path, content);
        }
        let before = &mut self.reading.steps[step];
        let (effects, opaque) = (std::mem::take(&mut before.effects), before.opaque.take());
        let first = self.reading.steps.len();

        self.trade_places(&mut visitor);
        let printed = work(&mut visitor);
        visitor.close_tally();
        let mut written = std::mem::take(&mut visitor.written);
        // The terminal is not come back to within a call, and a new container has lost it all.
        let is_lasting = !site.machine.is_throwaway() && !site.machine.is_terminal();
        written.retain(|path, _| is_lasting || mounts::holding(&site.mounts, path).is_some());
        let written: Vec<_> = written.into_iter().map(|(path, content)| (path, visitor.settled(&content))).collect();
        self.trade_places(&mut visitor);

        let homeward = Homeward { site, brought: &brought };
        homeward.carry_findings(self, step);
        for inner in first..self.reading.steps.len() {
            homeward.carry_findings(self, inner);
            homeward.carry_directories(self, inner);
        }
        self.reading.steps[step].effects.splice(0..0, effects);
        if let Some(opaque) = opaque {
            self.opaque(step, opaque);
        }
        for (path, mut content) in written {
            content.carries = homeward.cargo(self, &content.carries);
            self.remember_left(site, path, content);
        }
        Stream::default().carrying(homeward.cargo(self, &printed.carries))
    }

    /// A stream with its text worked out now, since another machine's reader would look on the wrong disk.
    pub(super) fn settled(&mut self, stream: &Stream) -> Stream {
        if !stream.is_present() {
            return stream.clone();
        }
        Stream::of(&*self.text_of(stream)).carrying(stream.carries.clone())
    }

    fn shares_of(&self, site: &Site) -> Vec<Share> {
        let share = |mount: &Mount| Some((mount.at.clone(), self.real_path(mount.folder()?, "/")?));
        site.mounts.iter().filter_map(share).collect()
    }

    fn world_of(&self, site: &Site, shares: &[Share]) -> World {
        let on_disk = |mount: &Mount| {
            let (_, outside) = shares.iter().rfind(|(at, _)| *at == mount.at)?;
            Some(self.world.on_disk(outside)?.into_owned())
        };
        let windows = site.mounts.iter().map(|mount| (mount.at.clone(), on_disk(mount))).collect();
        World::text_only(site.home.clone()).with_windows(windows)
    }

    /// What earlier parts of the call have put on that machine, or into the folders that it is given.
    fn files_left_for(&mut self, site: &Site, shares: &[Share]) -> Vec<(PathBuf, Stream)> {
        let mut files = Vec::new();
        for (machine, path, content) in &self.written_elsewhere {
            if *machine == site.machine {
                files.push((path.clone(), content.clone()));
            }
        }
        for (at, outside) in shares {
            for (path, content) in &self.written {
                if let Ok(rest) = path.strip_prefix(outside) {
                    files.push((mounts::below(at, rest), content.clone()));
                }
            }
        }
        if !self.work_on(self.written.len() + self.written_elsewhere.len()) {
            return Vec::new();
        }
        files.into_iter().map(|(path, content)| (path, self.settled(&content))).collect()
    }

    fn remember_left(&mut self, site: &Site, path: PathBuf, content: Stream) {
        let mount = mounts::holding(&site.mounts, &path);
        match mount.and_then(|(mount, rest)| Some((mount, mount.folder()?, rest))) {
            Some((mount, folder, _)) if mount.is_read_only || has_holes(folder) => {}
            Some((_, folder, rest)) => {
                let outside = self.world.resolve(&mounts::below(Path::new(folder), rest), true);
                self.world.plan(&outside, Planned::File);
                self.written.insert(outside, content);
            }
            None => {
                self.written_elsewhere.retain(|(machine, known, _)| *machine != site.machine || *known != path);
                self.written_elsewhere.push((site.machine.clone(), path, content));
            }
        }
    }
}
