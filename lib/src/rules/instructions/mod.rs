//! What the owner's own words order in a turn, and whether that covers an outward act.
//!
//! A wrong yes is a sent mail and doubt is one question, so whatever is unclear covers nothing.

mod cover;
mod listings;
mod messages;
mod parse;
mod recipients;
mod subject;
#[cfg(test)]
mod tests;

pub use self::listings::{Alias, Source, aliases_in};
pub use self::parse::{is_go_ahead, own_words};
pub use self::subject::Subject;
use crate::base::words::Words;

/// One word of the owner's.
#[derive(Clone, Debug)]
struct Word {
    /// In lower case, without the punctuation around it.
    text: String,
    /// It has a capital, or a `#` or `@`, where that is not just the start of a sentence.
    is_name: bool,
    /// It stands in a quotation of several words.
    is_quoted: bool,
}

impl Word {
    /// It keeps two names from being taken for one.
    fn joint() -> Self {
        Self { text: "and".to_owned(), is_name: false, is_quoted: false }
    }
}

/// A clause that tells the agent to do something.
#[derive(Clone, Debug)]
struct Instruction {
    verb: String,
    /// What follows the verb, up to where the content of a message begins. A place that stands in front is among it.
    objects: Vec<Word>,
    /// The words that its "it" or "that" may stand for.
    antecedents: Vec<Word>,
    /// Whom it is for, if it is an order to send something.
    recipients: Vec<Word>,
    /// It is a bare "send it", which has its recipients from an order to draft an answer.
    is_inherited: bool,
    /// It is for "tomorrow" or "at six", and not for now.
    is_for_later: bool,
    /// It is for "every Sunday".
    is_recurring: bool,
    /// It holds only "if", "when" or "after" something.
    is_conditional: bool,
    /// The sentence, for the record.
    sentence: String,
}

#[derive(Debug, Default)]
pub struct Instructions {
    given: Vec<Instruction>,
    /// The words of clauses that say what not to do, or whom to leave out.
    refused: Vec<String>,
    /// The owner wants a draft, or will send it themselves.
    is_held_back: bool,
    /// All the other words of the turn.
    words: Vec<Word>,
}

impl Instructions {
    /// Those of a turn. `before` is the owner's turn before it, which counts only after a plain go-ahead.
    pub fn of(turn: &str, before: &str) -> Self {
        let mut own = parse::turn(turn);
        if !parse::is_go_ahead(turn) {
            return own;
        }
        let earlier = parse::turn(before);
        for instruction in &mut own.given {
            instruction.antecedents.extend(earlier.given.iter().flat_map(|given| given.objects.clone()));
            if let Some(drafted) = earlier.given.iter().rfind(|given| !given.recipients.is_empty()) {
                instruction.recipients.clone_from(&drafted.recipients);
                instruction.is_inherited =
                    drafted.objects.iter().any(|word| Words("reply answer response").has(&word.text));
            }
        }
        // "Yes" answers a condition such as "ask me first". Only a verb of sending lifts "just draft it".
        if own.given.is_empty() {
            own.is_held_back = earlier.is_held_back && !parse::wants_to_see_first(before);
            own.refused = earlier.refused;
            own.given = earlier.given.into_iter().map(|given| Instruction { is_conditional: false, ..given }).collect();
        }
        own.words.extend(earlier.words);
        own
    }

    #[cfg(test)]
    fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Whether the owner has said that no message is to go out yet.
    pub fn holds_messages_back(&self) -> bool {
        self.is_held_back || self.refused.iter().any(|word| cover::MESSAGING.has(word))
    }

    /// Whether the turn has this word, outside what it refuses.
    pub fn mention(&self, name: &str) -> bool {
        cover::has_name(self.words.iter(), name)
    }
}
