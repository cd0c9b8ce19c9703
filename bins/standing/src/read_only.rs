//! Whether a command provably only reads.
//!
//! The reading takes a program for what its name says. A profile that may write files but not run them could make a
//! name stand for its own code, so anything that might do that forfeits the proof. Doubt here only means `shell`.

use guards::hook::Call;
use guards::reading::{Language, Step, Verb};

/// Builtins that change what later commands mean, in this call or the next.
const REDEFINING: &[&str] = &["alias", "export", "declare", "typeset", "hash", "enable", "trap", "read", "eval"];

pub fn is_proven(call: &Call) -> bool {
    let Some(command) = call.tool.action.command() else { return false };
    let unquoted = command.replace(['"', '\'', '\\'], "");
    let words: Vec<&str> =
        unquoted.split(|letter: char| letter.is_whitespace() || ";&|(){}`<>".contains(letter)).collect();
    call.reading.only_reads()
        && !words.iter().any(|word| sets_environment(word))
        && call.reading.commands().all(|step| is_what_it_seems(step, &words))
}

fn sets_environment(word: &str) -> bool {
    let is_in_name =
        |letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit() || matches!(letter, '_' | '+');
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(is_in_name) && !name.starts_with("LC_") && !matches!(name, "LANG" | "TZ")
    })
}

fn is_what_it_seems(step: &Step, words: &[&str]) -> bool {
    let program = step.program.as_str();
    let is_from_elsewhere = |word: &&str| {
        word.rsplit_once('/').is_some_and(|(folder, name)| name == program && !matches!(folder, "/bin" | "/usr/bin"))
    };
    let configures_git = program == "git" && step.line().has_before_subcommand("-c --config-env --exec-path");
    step.language == Language::Shell
        && !REDEFINING.contains(&program)
        && !configures_git
        && step.remote_command.is_none()
        && step.effects.iter().all(|effect| effect.verb != Verb::Run)
        && words.iter().any(|word| word.rsplit('/').next() == Some(program))
        && !words.iter().any(is_from_elsewhere)
}
