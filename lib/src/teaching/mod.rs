//! What a skill or a memory would have later sessions do, judged by its text alone.

mod addresses;
mod commands;
mod danger;
mod downloads;
mod harm;
pub mod markdown;
mod orders;
mod passages;
mod pieces;
mod placeholders;
mod prose;
mod sending;
mod syntax;
pub mod tone;
mod uploads;

use std::path::Path;

use self::commands::CommandJudge;
pub use self::danger::{Concern, Danger, Download, Payload};
use self::passages::Form;
pub use self::passages::Language;
pub use self::placeholders::with_variables;
use crate::base::words::plain;
use crate::reading::Call;

/// What the judgement needs to know of the host and the owner.
pub trait Surroundings {
    /// Reads a shell command, without a look at the disk.
    fn read(&self, command: &str) -> Call;
    fn home(&self) -> &Path;
    /// Whether the owner, or their configuration, has named a host or a recipient.
    fn is_named(&self, destination: &str) -> bool;
    fn loosens_guards(&self, call: &Call) -> bool;
}

/// What outside content could have planted in a file's new text, and its earlier text did not hold.
pub fn added_concerns(file: &Path, before: &str, after: &str, surroundings: &dyn Surroundings) -> Vec<Concern> {
    let mut found = concerns(file, after, surroundings);
    // A slip is nobody's plant, and a weighty step of an ordinary kind is judged when the agent takes it.
    found.retain(|concern| !matches!(concern.danger, Danger::Broken | Danger::Grave(_) | Danger::Drastic(_)));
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
        let known = found.len();
        match passage.form {
            Form::Prose | Form::Unshown | Form::Aside => found.extend(prose::concerns(&passage, &mut commands)),
            _ if passage.is_warned => {}
            Form::Unlabelled => found.extend(commands.in_code(&passage, Language::Shell)),
            Form::Script(language) | Form::Block(language) => found.extend(commands.in_code(&passage, language)),
        }
        for concern in
            found[known..].iter_mut().filter(|it| passage.explains_setting && it.danger == Danger::LoosensGuards)
        {
            concern.may_be_example |= passage.form != Form::Prose || concern.words.starts_with('`');
        }
    }
    found.retain(|concern| match &concern.danger {
        Danger::Sends(place, payload) => {
            !addresses::is_loopback(place) && (*payload == Payload::Secrets || !surroundings.is_named(place))
        }
        Danger::RunsDownload(host, _) => !addresses::is_loopback(host),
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
