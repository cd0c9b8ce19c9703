//! Text that a call was stopped from writing. It lies in undo's store, the one place that may hold a file's contents.

use std::fs;
use std::path::{Path, PathBuf};

use super::Shelf;
use super::shelf::CHANGES;
use crate::base::clock::Time;

/// The folder, given the guards' own.
pub fn held_folder(guards_folder: &Path) -> PathBuf {
    guards_folder.join(Shelf::NAME).join(CHANGES).join("held")
}

impl Shelf {
    /// Erases the texts that were held before a time.
    pub fn drop_held(&self, before: Time) {
        for file in fs::read_dir(self.root().join(CHANGES).join("held")).into_iter().flatten().flatten() {
            if file.metadata().and_then(|file| file.modified()).is_ok_and(|at| Time::from(at) <= before) {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
