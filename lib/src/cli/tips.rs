//! What to try after a mistyped subcommand.

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error};

/// Words that owners bring from other programs, and what they are here.
const ELSEWHERE: &[(&str, &str)] = &[("install", "setup"), ("init", "setup"), ("uninstall", "setup --remove")];

/// Takes the subcommands that are only for Hermes out of clap's suggestions, and adds our own.
pub(super) fn mend(error: &mut Error, command: &Command) {
    let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidSubcommand) else { return };
    let ours = ELSEWHERE.iter().find(|(word, _)| word == typed).map(|(_, meant)| vec![(*meant).to_owned()]);
    let mut similar = match error.remove(ContextKind::SuggestedSubcommand) {
        Some(ContextValue::Strings(names)) => names,
        _ => Vec::new(),
    };
    similar.retain(|name| !command.find_subcommand(name).is_some_and(Command::is_hide_set));
    let tips = ours.unwrap_or(similar);
    if !tips.is_empty() {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(tips));
    }
}
