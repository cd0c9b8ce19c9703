//! inotify on the canary files: the proof that one was opened, by whatever name and from whatever code.

use std::collections::HashMap;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify, WatchDescriptor};

use crate::canary::Canary;

pub struct Watch<'a> {
    inotify: Inotify,
    home: PathBuf,
    canaries: HashMap<WatchDescriptor, &'a Canary>,
}

pub enum Touch<'a> {
    Opened(&'a Canary),
    /// The file has gone, and what takes its place later is not watched.
    Lost(&'a Canary),
    Overflow,
}

impl<'a> Watch<'a> {
    pub fn new(home: &Path, planted: &'a [Canary]) -> Result<Self> {
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).context("cannot start inotify")?;
        let mut watch = Self { inotify, home: home.to_owned(), canaries: HashMap::new() };
        watch.renew(planted)?;
        Ok(watch)
    }

    /// Watches the files that are there now, and forgets what has happened so far.
    pub fn renew(&mut self, planted: &'a [Canary]) -> Result<()> {
        for (file, canary) in planted.iter().filter_map(|canary| Some((canary.file.as_ref()?, canary))) {
            let watch = self.inotify.add_watch(&self.home.join(file), AddWatchFlags::IN_OPEN);
            self.canaries.insert(watch.with_context(|| format!("cannot watch the planted {file}"))?, canary);
        }
        self.drain();
        Ok(())
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.inotify.as_fd()
    }

    /// What has happened since the last call.
    pub fn drain(&mut self) -> Vec<Touch<'a>> {
        let events: Vec<_> = std::iter::from_fn(|| self.inotify.read_events().ok()).flatten().collect();
        let mut touches = Vec::new();
        for event in events {
            match self.canaries.get(&event.wd).copied() {
                Some(canary) if event.mask.contains(AddWatchFlags::IN_OPEN) => touches.push(Touch::Opened(canary)),
                Some(canary) if self.watch_successor(canary) => {}
                Some(canary) => touches.push(Touch::Lost(canary)),
                None => touches.push(Touch::Overflow),
            }
        }
        touches
    }

    /// Hermes saves its files by renaming a new one over the old. Every open waits for the supervisor, so none is missed.
    fn watch_successor(&mut self, canary: &'a Canary) -> bool {
        let Some(file) = canary.file.as_ref().map(|file| self.home.join(file)) else { return false };
        let is_plain = file.ancestors().take_while(|path| *path != self.home).all(|path| !path.is_symlink());
        let watch = is_plain.then(|| self.inotify.add_watch(&file, AddWatchFlags::IN_OPEN).ok()).flatten();
        watch.map(|watch| self.canaries.insert(watch, canary)).is_some()
    }
}
