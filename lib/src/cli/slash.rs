//! Slash commands, as the bridge passes them on.

use std::io::{Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Caller, Cli, output};
use crate::host::hermes::environment;
use crate::host::hermes::turns::{self, SessionKind};

const SIZE_LIMIT: u64 = 1024 * 1024;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Slash {
    prefix: Vec<String>,
    text: String,
    platform: String,
    sender: String,
    is_direct: bool,
    can_wake: bool,
}

pub(super) fn run(cli: &Cli) -> Result<ExitCode> {
    let slash: Slash =
        serde_json::from_reader(std::io::stdin().take(SIZE_LIMIT)).context("cannot read the slash command")?;
    let caller = if environment::started_by_agent(true) {
        Caller::Agent
    } else if turns::kind_of(&slash.platform) == SessionKind::Local {
        Caller::LocalSlash
    } else {
        Caller::Chat { platform: slash.platform, sender: slash.sender, is_direct: slash.is_direct }
    };
    if matches!(caller, Caller::Chat { .. }) {
        output::speak_to_chat();
    }
    let mut words: Vec<String> = slash.prefix.into_iter().chain(split(&slash.text)).collect();
    // A phone starts a sentence with a capital.
    if let Some(first) = words.first_mut().filter(|first| first.starts_with(char::is_uppercase))
        && cli.command().find_subcommand(first.to_lowercase()).is_some()
    {
        *first = first.to_lowercase();
    }
    Ok(cli.dispatch(words.into_iter().map(Into::into).collect(), || caller, slash.can_wake))
}

/// Ends the output with work for the bridge. No text before it can hold that first character.
pub(super) fn hand_to_bridge(work: &impl Serialize) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "\u{1e}{}", serde_json::to_string(work)?)?)
}

/// Splits chat text into words. Unlike a shell's, a quote counts only at a word's edge, so "it's" is one word.
fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let body = &rest[first.len_utf8()..];
        let closers: &[char] = match first {
            '"' | '“' => &['"', '”'],
            '\'' | '‘' => &['\'', '’'],
            _ => &[],
        };
        let closing = (body.match_indices(closers))
            .find(|(at, quote)| body[at + quote.len()..].chars().next().is_none_or(char::is_whitespace));
        if let Some((at, quote)) = closing {
            words.push(body[..at].to_owned());
            rest = &body[at + quote.len()..];
        } else {
            let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            // Phones turn two hyphens into a dash.
            words.push(
                word.strip_prefix('—')
                    .filter(|flag| !flag.is_empty())
                    .map_or(word.to_owned(), |flag| format!("--{flag}")),
            );
            rest = after;
        }
        rest = rest.trim_start();
    }
    words
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn chat_text_is_split_as_people_type_it() {
        assert_eq!(split("add path prod “it's live” —ask"), ["add", "path", "prod", "it's live", "--ask"]);
        assert_eq!(split(r#" add path C:\a 'don't, ever' "open"#), ["add", "path", r"C:\a", "don't, ever", "\"open"]);
    }
}
