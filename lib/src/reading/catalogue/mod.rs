//! The catalogue: what programs, web services and tools do beyond local files. It is data, in `lib/catalogue/`.
//!
//! `build.rs` indexes it, and an entry is parsed only when a call needs it. `docs/catalogue.md` gives the format.

mod arguments;
mod entry;
pub mod examples;
mod pattern;
mod requests;
mod verbs;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use memchr::memmem;

pub(super) use self::arguments::Arguments;
pub use self::entry::{Entry, Label};
pub(super) use self::pattern::Line;
pub(super) use self::requests::is_query;
pub use self::verbs::is_verb;
pub(super) use self::verbs::{Defaults, Phrase};
use super::reader::Reader;

/// A line of JSON for each entry.
const ENTRIES: &str = include_str!(concat!(env!("OUT_DIR"), "/entries"));
/// Each index has a line for each name, with where in `ENTRIES` its entry starts.
const PROGRAMS: &str = include_str!(concat!(env!("OUT_DIR"), "/programs"));
const HOSTS: &str = include_str!(concat!(env!("OUT_DIR"), "/hosts"));
const LIBRARIES: &str = include_str!(concat!(env!("OUT_DIR"), "/libraries"));
const TOOLS: &str = include_str!(concat!(env!("OUT_DIR"), "/tools"));

fn entry_at(start: &str) -> Option<&'static Entry> {
    static PARSED: Mutex<BTreeMap<usize, &Entry>> = Mutex::new(BTreeMap::new());
    let (start, mut parsed) = (start.parse().ok()?, PARSED.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some(entry) = parsed.get(&start) {
        return Some(entry);
    }
    let entry: Entry = serde_json::from_str(ENTRIES[start..].lines().next()?).ok()?;
    Some(parsed.entry(start).or_insert(Box::leak(Box::new(entry))))
}

fn indexed(index: &'static str, name: &str) -> Vec<&'static Entry> {
    let key = format!("\n{name} ");
    let starts = memmem::find_iter(index.as_bytes(), &key).filter_map(|at| index[at + key.len()..].lines().next());
    starts.filter_map(entry_at).collect()
}

/// Every built-in entry, or what is wrong with it.
pub fn built_in() -> impl Iterator<Item = anyhow::Result<Entry>> {
    ENTRIES.lines().map(|line| serde_json::from_str(line).map_err(|error| anyhow::anyhow!("{error}, in {line}")))
}

impl Reader<'_> {
    fn own_entries(&self) -> &'static [Entry] {
        self.own_catalogue.get_or_init(|| (self.situation.host.catalogue)(self.situation.profile))
    }

    /// The entries for a program or script, the owner's first.
    pub(super) fn program_entries(&self, name: &str) -> Vec<&'static Entry> {
        let own = self.own_entries().iter().filter(|entry| entry.programs.split_whitespace().any(|own| own == name));
        own.chain(indexed(PROGRAMS, name)).collect()
    }

    pub(super) fn library_entries(&self, name: &str) -> Vec<&'static Entry> {
        let own = self.own_entries().iter().filter(|entry| entry.libraries.split_whitespace().any(|own| own == name));
        own.chain(indexed(LIBRARIES, name)).collect()
    }

    /// Those for the host itself, then for each domain above it, then for any host.
    fn host_entries(&self, host: &str) -> Vec<&'static Entry> {
        let above = std::iter::successors(Some(host), |host| Some(host.split_once('.')?.1));
        let domains: Vec<&str> = above.take(16).chain(["*"]).collect();
        let is_for_host = |entry: &&Entry| entry.hosts.split_whitespace().any(|own| domains.contains(&own));
        let own = self.own_entries().iter().filter(is_for_host);
        own.chain(domains.iter().flat_map(|domain| indexed(HOSTS, domain))).collect()
    }

    pub(super) fn tool_entries(&self, tool: &str) -> Vec<&'static Entry> {
        let tool = tool.to_lowercase();
        let is_for_tool = |entry: &&Entry| entry.tools.split_whitespace().any(|glob| pattern::fits(glob, &tool));
        let lines = TOOLS.lines().filter_map(|line| line.split_once(' '));
        let built_in = lines.filter(|(glob, _)| pattern::fits(glob, &tool)).filter_map(|(_, start)| entry_at(start));
        self.own_entries().iter().filter(is_for_tool).chain(built_in).collect()
    }
}

/// The first row of these entries that fits a line.
pub(super) fn find_row(entries: &[&'static Entry], line: &Line<'_>) -> Option<Found> {
    for entry in entries {
        for (label, pattern) in entry.rows() {
            if let Some(length) = pattern::matches(pattern, line) {
                return Some(Found { entry, label, length });
            }
        }
    }
    None
}

pub(super) struct Found {
    pub entry: &'static Entry,
    pub label: Label,
    /// How many words its pattern took. The rest name what is acted on.
    pub length: usize,
}
