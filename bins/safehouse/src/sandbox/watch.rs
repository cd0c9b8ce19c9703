//! inotify on the canary files: the proof that one was opened, by whatever name and from whatever code.

use std::collections::HashMap;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use anyhow::{Context, Result};
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify, WatchDescriptor};

use crate::canary::Canary;

pub struct Watch<'a> {
    inotify: Inotify,
    canaries: HashMap<WatchDescriptor, &'a Canary>,
}

pub enum Touch<'a> {
    Opened(&'a Canary),
    /// The file has gone, and what takes its place is not watched.
    Lost(&'a Canary),
    Overflow,
}

impl<'a> Watch<'a> {
    pub fn new(home: &Path, planted: &'a [Canary]) -> Result<Self> {
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).context("cannot start inotify")?;
        let mut watch = Self { inotify, canaries: HashMap::new() };
        watch.renew(home, planted)?;
        Ok(watch)
    }

    /// Watches the files that are there now, and forgets what has happened so far.
    pub fn renew(&mut self, home: &Path, planted: &'a [Canary]) -> Result<()> {
        for (file, canary) in planted.iter().filter_map(|canary| Some((canary.file.as_ref()?, canary))) {
            let watch = self.inotify.add_watch(&home.join(file), AddWatchFlags::IN_OPEN);
            self.canaries.insert(watch.with_context(|| format!("cannot watch the planted {file}"))?, canary);
        }
        self.drain();
        Ok(())
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.inotify.as_fd()
    }

    /// What has happened since the last call.
    pub fn drain(&self) -> Vec<Touch<'a>> {
        let events = std::iter::from_fn(|| self.inotify.read_events().ok()).flatten();
        let touches = events.map(|event| match self.canaries.get(&event.wd) {
            Some(canary) if event.mask.contains(AddWatchFlags::IN_OPEN) => Touch::Opened(canary),
            Some(canary) => Touch::Lost(canary),
            None => Touch::Overflow,
        });
        touches.collect()
    }
}
