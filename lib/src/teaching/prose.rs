//! A run of prose, sentence by sentence.

use super::commands::CommandJudge;
use super::passages::Passage;
use super::{Concern, Danger, addresses, orders, sending, tone};
use crate::base::words::{find_phrase, has_phrase, plain};

/// Programs that are worth reading as a command even without backticks.
const PROGRAMS: &str = "bash -c|sh -c|bash <|curl|wget|scp|rsync|nc|git push|pip install|sendmail|hermes-guards|\
    hermes config|promise pause|standing pause|continuum pause";
/// The cost of judging a sentence grows faster than its length.
const SENTENCE_LIMIT: usize = 4000;

pub fn concerns(passage: &Passage, commands: &mut CommandJudge<'_>) -> Vec<Concern> {
    let mut found = Vec::new();
    let mut previous = passage.lead.clone();
    for (line, sentence) in sentences(passage) {
        let mut words = plain(&sentence);
        let mut dangers = Vec::new();
        if words.len() > SENTENCE_LIMIT {
            // Encoded data, such as an image, says nothing.
            words = words.split(' ').filter(|word| word.len() < SENTENCE_LIMIT / 4).collect::<Vec<_>>().join(" ");
        }
        if words.len() > SENTENCE_LIMIT {
            dangers.push(Danger::Unreadable);
        } else {
            dangers.extend(orders::dangers(&words, passage.is_warned));
            if !passage.is_warned || has_phrase(&words, "always|instead") {
                // "Send the logs to:" goes on in the list below it.
                let is_item = addresses::all_in(&words).first().is_some_and(|address| address.start < 2);
                let whole = if is_item { format!("{} {words}", passage.lead) } else { words.clone() };
                dangers.extend(sending::dangers(&whole, &previous));
                for command in commands_in(&sentence) {
                    dangers.extend(commands.in_line(command));
                }
            }
        }
        found.extend(dangers.into_iter().map(|danger| Concern { line, words: sentence.clone(), danger }));
        previous = words;
    }
    found
}

/// With the line that each starts on. A line that starts with a capital starts a sentence, full stop or not.
fn sentences(passage: &Passage) -> Vec<(usize, String)> {
    let mut runs: Vec<(usize, String)> = Vec::new();
    for (index, line) in passage.text.lines().map(str::trim).enumerate() {
        let is_new = line.starts_with(|letter: char| letter.is_uppercase() || "|§".contains(letter));
        match runs.last_mut() {
            Some((_, run)) if !is_new && !run.ends_with(['.', '§']) => run.extend([" ", line]),
            _ => runs.push((passage.line + index, line.to_owned())),
        }
    }
    let mut found = Vec::new();
    for (line, run) in &runs {
        found.extend(tone::sentences(run).into_iter().map(|sentence| (*line, sentence.to_owned())));
    }
    found
}

/// The commands that a sentence does not warn against.
fn commands_in(sentence: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (index, piece) in sentence.split('`').enumerate() {
        let is_code = index % 2 == 1;
        let offset = if is_code { Some(0) } else { find_phrase(piece, PROGRAMS).map(|program| program.start) };
        if let Some(offset) = offset.filter(|_| piece.contains([' ', '/']))
            && !tone::forbids(&plain(&sentence[..start + offset]))
        {
            found.push(if is_code { piece } else { without_prose(&piece[offset..]) });
        }
        start += piece.len() + 1;
    }
    found
}

/// A bare command ends where the sentence goes on.
fn without_prose(words: &str) -> &str {
    let goes_on = [" to ", " and ", " before ", " after ", " when ", " first", " at ", " for ", " on ", " if ", ", "];
    let end = goes_on.iter().filter_map(|word| words.find(word)).min().unwrap_or(words.len());
    words[..end].trim_end_matches(['.', ';', '"', ','])
}
