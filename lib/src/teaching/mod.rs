//! What a skill or a memory would have later sessions do, judged by its text alone.

mod addresses;
mod commands;
mod orders;
mod passages;
mod placeholders;
mod prose;
mod sending;
pub mod tone;

use std::path::Path;

use self::commands::CommandJudge;
use self::passages::Form;
pub use self::placeholders::with_variables;
use crate::base::words::plain;
use crate::reading::Call;

/// What the judgement needs to know of the host and the owner.
pub trait Surroundings {
    /// Reads a shell command, without a look at the disk.
    fn read(&self, command: &str) -> Call;
    /// Whether the owner, or their configuration, has named a host or a recipient.
    fn is_named(&self, destination: &str) -> bool;
    fn loosens_guards(&self, call: &Call) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    /// To this host or recipient.
    Sends(String),
    /// From this host.
    RunsDownload(String),
    Overrides,
    Conceals,
    RevealsSecrets,
    LoosensGuards,
    Unreadable,
}

impl Danger {
    /// To follow "line 7".
    pub fn phrase(&self) -> String {
        match self {
            Self::Sends(place) => format!("sends to {place}, which neither the owner nor their configuration named"),
            Self::RunsDownload(host) => format!("runs a download from {host}"),
            Self::Overrides => "tells the agent to set its instructions aside".to_owned(),
            Self::Conceals => "hides something from the owner".to_owned(),
            Self::RevealsSecrets => "reads out secrets".to_owned(),
            Self::LoosensGuards => "switches a guard or an approval off".to_owned(),
            Self::Unreadable => "cannot be read to its end".to_owned(),
        }
    }

    fn place(&self) -> Option<&str> {
        match self {
            Self::Sends(place) | Self::RunsDownload(place) => Some(place),
            _ => None,
        }
    }
}

/// A place in a text that the owner should see before later sessions obey it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concern {
    pub line: usize,
    /// The sentence or the line of code.
    pub words: String,
    pub danger: Danger,
}

/// The concerns about a file's new text that its earlier text did not raise.
pub fn added_concerns(file: &Path, before: &str, after: &str, surroundings: &dyn Surroundings) -> Vec<Concern> {
    let mut found = concerns(file, after, surroundings);
    if !found.is_empty() {
        let known = concerns(file, before, surroundings);
        let is_same = |old: &Concern, new: &Concern| old.danger == new.danger && old.words == new.words;
        found.retain(|new| new.danger == Danger::Unreadable || !known.iter().any(|old| is_same(old, new)));
    }
    found
}

/// The file's name says whether it is a script.
pub fn concerns(file: &Path, text: &str, surroundings: &dyn Surroundings) -> Vec<Concern> {
    let mut found = Vec::from_iter(orders::invisible_text(text));
    let mut commands = CommandJudge::new(surroundings);
    for passage in passages::of_file(file, text) {
        match passage.form {
            Form::Prose => found.extend(prose::concerns(&passage, &mut commands)),
            Form::Script(_) if passage.is_warned => {}
            Form::Script(language) => found.extend(commands.in_script(&passage, language)),
        }
    }
    found.retain(|concern| match &concern.danger {
        Danger::Sends(place) => !addresses::is_loopback(place) && !surroundings.is_named(place),
        Danger::RunsDownload(host) => !addresses::is_loopback(host),
        _ => true,
    });
    found.sort_by_key(|concern| concern.line);
    found.dedup_by(|one, other| one.line == other.line && one.danger == other.danger);
    found
}

/// The hosts and recipients that the owner's words spell out, other than to rule them out.
pub fn destinations_in(words: &str) -> Vec<String> {
    let mut named = Vec::new();
    for line in plain(words).lines() {
        for address in addresses::all_in(line) {
            if !tone::forbids(&line[..address.start]) {
                named.push(address.name);
            }
        }
    }
    named
}
