//! Whether a message is everyday talk, talk of code, or a pasted document.

use super::clause::{self, Phrase, Word};
use super::lexicon::{BELONGINGS, SOURCE_ENDINGS, WORK};
use crate::continuity::speech;

/// What a message as a whole is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Talk,
    Code,
    Document,
}

impl Setting {
    /// Whether a clause of such a message is a remark on code.
    pub fn is_of_work(self, words: &[Word]) -> bool {
        let is_domestic =
            words.has(BELONGINGS) || words.recurs() || words.iter().any(|it| it.text.starts_with(['/', '~']));
        self == Self::Code || (words.has(WORK) && !is_domestic)
    }

    pub fn of(message: &str) -> Self {
        let words = clause::words(message);
        if speech::is_document(message) {
            Self::Document
        } else if message.contains("```") || has_code(message) || words.iter().filter(|it| it.is_a(WORK)).count() > 1 {
            Self::Code
        } else {
            Self::Talk
        }
    }
}

/// Whether a text names something in a program: `parse()`, `maxRetries`, `main.rs`.
pub fn has_code(text: &str) -> bool {
    // A whole path says where something is kept.
    text.split_whitespace().filter(|written| !written.trim_start_matches('`').starts_with(['/', '~'])).any(|written| {
        let word = written.trim_matches(|mark: char| ".,;:!?\"'`()".contains(mark));
        let is_camel = word.as_bytes().windows(4).any(|it| {
            it[0].is_ascii_lowercase()
                && it[1].is_ascii_lowercase()
                && it[2].is_ascii_uppercase()
                && it[3].is_ascii_lowercase()
        });
        let is_snake = word.contains('_') && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        written.contains("()")
            || word.contains("::")
            || word.starts_with("--")
            || is_snake
            || (is_camel && word.starts_with(char::is_lowercase) && !word.contains(['/', '@']))
            || word.rsplit_once('.').is_some_and(|(_, ending)| SOURCE_ENDINGS.has(ending))
    })
}
