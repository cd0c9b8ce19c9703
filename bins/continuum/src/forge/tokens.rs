//! The telling words and figures of a text, by which it is traced to the result that it came from.

use std::collections::HashSet;

use crate::playbooks::Origins;

pub fn is_figure(token: &str) -> bool {
    token.contains(|letter: char| letter.is_ascii_digit())
}

/// Its longer words, and its figures of two digits or more, in lower case.
pub fn of(text: &str) -> HashSet<String> {
    const JOINTS: [char; 2] = ['.', '-'];
    let is_gap = |letter: char| !letter.is_alphanumeric() && !JOINTS.contains(&letter);
    let pieces = text.split(is_gap).map(|piece| piece.trim_matches(JOINTS));
    let tells = |piece: &&str| piece.len() >= if is_figure(piece) { 2 } else { 5 };
    pieces.filter(tells).map(str::to_lowercase).collect()
}

/// How many of a text's figures were first seen in the result of a call before this one.
pub fn figures_taken(origins: &Origins<'_>, text: &str, call: usize) -> usize {
    let mut figures = of(text);
    figures.retain(|token| token.starts_with(|first: char| first.is_ascii_digit()) && !origins.is_owners(token));
    let mut taken = 0;
    for past in &origins.transcript.calls[..call] {
        let given: HashSet<String> = past.call.tool.strings().into_iter().flat_map(|(_, text)| of(text)).collect();
        figures.retain(|figure| !given.contains(figure));
        if past.succeeded() && past.spelled.is_empty() && !figures.is_empty() {
            let (seen, before) = (of(&past.result), figures.len());
            figures.retain(|figure| !seen.contains(figure));
            taken += before - figures.len();
        }
    }
    taken
}
