//! What differs between two fingerprints, and how much it matters.

use std::cmp::Reverse;
use std::path::PathBuf;

use guards::base::text;
use guards::cli::output::show_path;
use guards::named_enum;
use serde::Serialize;

use super::Snapshot;
use super::files::Files;
use super::fingerprint::{Fingerprint, Git};

named_enum! {
    pub enum Level {
        /// Nothing that was observed has changed.
        Green = "GREEN",
        /// Something changed, or part of the workspace could not be observed.
        Amber = "AMBER",
        /// The ground itself has moved: the scope, the system, a required tool or a precondition.
        Red = "RED",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub level: Level,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    pub level: Level,
    pub snapshot: String,
    pub scope: PathBuf,
    /// The gravest first.
    pub changes: Vec<Change>,
    /// What was not observed, and so may or may not have changed.
    pub unverified: Vec<String>,
    pub staled_receipts: Vec<String>,
}

impl Diff {
    pub fn between(baseline: &Snapshot, now: &Fingerprint) -> Self {
        let before = &baseline.fingerprint;
        let at = |level| move |reason: String| Change { level, reason: text::one_line(&reason).into_owned() };
        let mut changes: Vec<Change> = upheavals(before, now).into_iter().map(at(Level::Red)).collect();
        let mut unverified = Vec::new();
        if now.scope_exists {
            changes.extend(changes_in_scope(before, now).into_iter().map(at(Level::Amber)));
            unverified = now.files.gaps();
            unverified.extend(before.files.gaps().into_iter().filter(|gap| !now.files.gaps().contains(gap)));
        }
        changes.extend(shifts(before, now).into_iter().map(at(Level::Amber)));
        changes.sort_by_key(|change| Reverse(change.level));
        let least = if unverified.is_empty() { Level::Green } else { Level::Amber };
        if now.files.sensitive > 0 {
            unverified.push(format!("{} with a sensitive name", text::count(now.files.sensitive, "file")));
        }
        if now.work_tree.is_some() {
            unverified.push("the files that git ignores".to_owned());
        }
        unverified.push("build output, processes, remote services and all outside the scope".to_owned());
        Self {
            level: changes.first().map_or(least, |change| change.level),
            snapshot: baseline.id.clone(),
            scope: now.scope.clone(),
            changes,
            unverified,
            staled_receipts: Vec::new(),
        }
    }

    /// The changes and the gaps as a list, with at most `limit` of each.
    pub fn lines(&self, limit: usize) -> Vec<String> {
        let mut lines: Vec<_> = self.changes.iter().take(limit).map(|change| format!("- {}", change.reason)).collect();
        if self.changes.len() > limit {
            lines.push(format!("- and {} more", self.changes.len() - limit));
        }
        lines.extend(self.unverified.iter().take(limit).map(|gap| format!("- unverified: {}", text::one_line(gap))));
        lines
    }
}

fn upheavals(before: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    let mut found = Vec::new();
    if !now.scope_exists {
        found.push(format!("the folder {} is missing", show_path(&now.scope)));
    } else if now.scope != before.scope {
        found.push(format!("the scope was {}, and is {}", show_path(&before.scope), show_path(&now.scope)));
    }
    if now.system != before.system {
        found.push(format!("the system was {}, and is {}", before.system, now.system));
    }
    let lost = now.tools.iter().filter(|(tool, is_there)| !**is_there && before.tools.get(*tool) != Some(&false));
    found.extend(lost.map(|(tool, _)| format!("the required tool {tool} is missing")));
    let unmet = now.preconditions.iter().filter(|(_, holds)| !**holds);
    found.extend(unmet.map(|(condition, _)| format!("the precondition {condition} does not hold")));
    found
}

fn shifts(before: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    let mut found = Vec::new();
    found.extend(Git::shift(before.git.as_ref(), now.git.as_ref()).filter(|_| now.scope_exists));
    let gained = now.tools.iter().filter(|(tool, is_there)| **is_there && before.tools.get(*tool) == Some(&false));
    found.extend(gained.map(|(tool, _)| format!("the tool {tool} has appeared")));
    if now.installation != before.installation {
        found.push("this is another installation, as is usual after an import".to_owned());
    }
    found
}

fn changes_in_scope(before: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    let mut found = match (&before.work_tree, &now.work_tree) {
        (Some(old), Some(new)) => new.changes_since(old, &now.scope),
        (Some(_), None) => {
            return vec!["git no longer answers for this folder, so any file may have changed".to_owned()];
        }
        (None, _) => Vec::new(),
    };
    let further: Vec<_> =
        file_changes(&before.files, &now.files).into_iter().filter(|it| !found.contains(it)).collect();
    found.extend(further);
    found
}

fn file_changes(before: &Files, now: &Files) -> Vec<String> {
    let mut found = Vec::new();
    for (name, old) in &before.listed {
        match now.listed.get(name) {
            Some(new) if new.size != old.size || (new.digest.is_some() && old.digest.is_some() && new != old) => {
                found.push(format!("{name} was changed"));
            }
            // The files of the snapshot are listed first, so only a lower cap can crowd one out.
            None if now.unlisted == 0 || now.listed.len() >= before.listed.len() => {
                found.push(format!("{name} was removed"))
            }
            _ => {}
        }
    }
    if before.unlisted == 0 {
        found.extend(
            now.listed.keys().filter(|name| !before.listed.contains_key(*name)).map(|name| format!("{name} was added")),
        );
    }
    if now.unlisted_digest != before.unlisted_digest && now.listed.keys().eq(before.listed.keys()) {
        found.push("files past kairos_max_files were added, removed or resized".to_owned());
    }
    if found.is_empty() && before.unhashed_digest.is_some() && now.unhashed_digest != before.unhashed_digest {
        found.push("files that were too many or too large to hash were written to".to_owned());
    }
    found
}
