//! A change in plain words.

use std::path::Path;

use super::change::{Change, Entry, FileChange};
use super::git::PointerKind;
use crate::base::secrets;
use crate::base::text::count;
use crate::model::chat;
use crate::reading::paths::abbreviate;

fn show(path: &Path, home: &Path) -> String {
    chat::code(&secrets::redact(&abbreviate(path, home)))
}

/// "`~/a.txt`", or "3 files in `~/notes`". Folders count only where there is nothing else.
pub(super) fn name_all(entries: &[&Entry], home: &Path) -> String {
    let files: Vec<&Entry> = entries.iter().copied().filter(|entry| !entry.is_folder()).collect();
    let (named, noun) = if files.is_empty() { (entries, "folder") } else { (files.as_slice(), "file") };
    match named {
        [] => String::new(),
        [only] => show(&only.path, home),
        [first, ..] => {
            let holds_all = |folder: &&Path| named.iter().all(|entry| entry.path.starts_with(folder));
            let folder = first.path.ancestors().skip(1).find(holds_all).unwrap_or(Path::new("/"));
            format!("{} in {}", count(named.len(), noun), show(folder, home))
        }
    }
}

impl Change {
    /// "deleted 5 files in `~/notes`; moved `~/notes/plan.md` to `~/notes/Sorted`".
    pub fn describe(&self, home: &Path) -> String {
        let has_files = self.entries.iter().any(|entry| !entry.is_folder());
        let mut parts = Vec::new();
        for change in [FileChange::Deleted, FileChange::Modified, FileChange::Moved, FileChange::Created] {
            let is_told = |entry: &&Entry| !has_files || !entry.is_folder() || change == FileChange::Moved;
            let entries: Vec<&Entry> =
                self.entries.iter().filter(|entry| entry.change() == change).filter(is_told).collect();
            match entries.as_slice() {
                [] => {}
                [only] if let Some(to) = only.moved_to() => {
                    parts.push(format!("moved {} to {}", name_all(&entries, home), show(to, home)));
                }
                _ => parts.push(format!("{change} {}", name_all(&entries, home))),
            }
        }
        let (staged, others): (Vec<_>, Vec<_>) =
            self.pointers.iter().partition(|pointer| pointer.kind == PointerKind::Staged);
        for pointer in others {
            parts.push(format!("{} {}", if pointer.is_deleted() { "deleted" } else { "set" }, pointer.describe()));
        }
        if !staged.is_empty() {
            parts.push(format!("changed what is staged of {}", count(staged.len(), "file")));
        }
        parts.extend(self.acts.iter().map(|act| format!("set out to {act}")));
        if parts.is_empty() && self.has_unnamed {
            parts.push("may have changed files that could not be named beforehand".to_owned());
        }
        parts.join("; ")
    }
}
