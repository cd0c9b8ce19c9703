//! Running an entry's examples, for the tests and for `doctor`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Entry;
use crate::model::ToolCall;
use crate::reading::{Deed, Host, Reading, Situation, World, read};

/// A sentence for each example that is not read as it says. `shell` makes a call of a command.
pub fn failures(entry: &Entry, host: &'static Host, profile: &Path, shell: fn(&str) -> ToolCall) -> Vec<String> {
    // Nothing is there, so that no example depends on the disk.
    let home = PathBuf::from("/nonexistent");
    let (directories, exports) = ([home.clone()], BTreeMap::new());
    let situation =
        Situation { host, profile, directories: &directories, start: &home, exports: &exports, terminal: None };
    let mut failures = Vec::new();
    for (example, expected) in &entry.examples {
        let call = match example.split_once(' ').map(|(tool, args)| (tool, serde_json::from_str(args))) {
            _ if entry.tools.is_empty() => shell(example),
            Some((tool, Ok(args))) => (host.library.call)(tool, args),
            _ => shell(example),
        };
        let found = gravest(&read(&call, &situation, &World::live(home.clone())));
        if found.max(Deed::Work) != (*expected).max(Deed::Work) {
            failures.push(format!("the example `{example}` is read as {found}, not as {expected}"));
        }
    }
    failures
}

fn gravest(reading: &Reading) -> Deed {
    reading.effects().filter_map(|effect| effect.deed()).max().unwrap_or(Deed::Look)
}
