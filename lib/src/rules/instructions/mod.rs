//! What the owner's own words order in a turn, and whether that covers an outward act.
//!
//! A wrong yes is a sent mail and doubt is one question, so whatever is unclear covers nothing.

mod authorship;
mod cover;
mod gist;
mod grammar;
mod idioms;
mod listings;
mod messages;
mod parse;
mod spelling;
mod subject;
#[cfg(test)]
mod tests;
mod verbs;

use std::cell::OnceCell;

pub use self::authorship::own_words;
use self::grammar::Word;
pub use self::listings::{Alias, Source, aliases_in};
pub use self::messages::Sent;
pub use self::parse::is_go_ahead;
pub use self::subject::Subject;

/// A clause that tells the agent to do something. Orders to send a message are read more strictly, in [`messages`].
#[derive(Clone, Debug)]
struct Instruction {
    verb: String,
    /// What follows the verb, up to where the content of a message begins. A place that stands in front is among it.
    objects: Vec<Word>,
    /// The words that its "it" or "that" may stand for.
    antecedents: Vec<Word>,
    /// It is for "tomorrow" or "at six", and not for now.
    is_for_later: bool,
    /// It is for "every Sunday".
    is_recurring: bool,
    /// It holds only "if", "when" or "after" something.
    is_conditional: bool,
    /// The sentence, for the record.
    sentence: String,
}

impl Instruction {
    /// Whether it is about an "it" or "another" of which its own turn has said nothing.
    fn points_further_back(&self) -> bool {
        let names_nothing = self.objects.is_empty() || grammar::has(&self.objects[..1], "it that this them another");
        names_nothing && self.antecedents.iter().all(parse::is_chatter)
    }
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
    turn: String,
    /// The owner's turn before it, which says what "it" and "him" may be.
    before: String,
    /// This one is a plain go-ahead, so the orders of that one count.
    is_go_ahead: bool,
    /// Few calls are messages, so these are read when one is.
    messages: OnceCell<Vec<messages::Order>>,
    /// The messages that have gone out since the words were said.
    sent: Vec<Sent>,
}

impl Instructions {
    /// Those of a turn. The orders of the owner's turn `before` it count only after a plain go-ahead.
    pub fn of(turn: &str, before: &str) -> Self {
        let is_go_ahead = parse::is_go_ahead(turn);
        let mut own = Self { turn: turn.to_owned(), before: before.to_owned(), is_go_ahead, ..parse::turn(turn) };
        if !is_go_ahead && !own.given.iter().any(Instruction::points_further_back) {
            return own;
        }
        let earlier = parse::turn(before);
        for instruction in own.given.iter_mut().filter(|given| given.points_further_back()) {
            instruction.antecedents.extend(earlier.words.iter().cloned());
            instruction.is_recurring |=
                grammar::has(&instruction.objects, "another") && earlier.given.iter().any(|given| given.is_recurring);
        }
        own.words.extend(earlier.words);
        // "Yes" answers "ask me first", and no other condition. Only a verb of sending lifts "just draft it".
        if own.given.is_empty() {
            let is_answered = parse::wants_to_see_first(before) || grammar::has_phrase(turn, "go ahead|do it|proceed");
            own.is_held_back = earlier.is_held_back && !parse::wants_to_see_first(before);
            own.refused = earlier.refused;
            own.given = earlier.given;
            own.given.iter_mut().for_each(|given| given.is_conditional &= !is_answered);
        }
        own
    }

    /// The first `old` aliases are from before the last two turns. A mail among them is no longer the one at hand,
    /// unless the owner is agreeing to an answer to it.
    pub fn put_away_old_mail(&self, aliases: &mut [Alias], old: usize) {
        let has_newer = aliases[old..].iter().any(|alias| alias.source == Source::Mail);
        for alias in aliases[..old].iter_mut().filter(|alias| alias.source == Source::Mail) {
            if has_newer || !self.is_go_ahead {
                alias.source = Source::Envelope;
            }
        }
    }

    /// With the messages that went out in the turn, and in the one before it. An order is good for one.
    pub fn having_sent(mut self, in_turn: Vec<Sent>, before: Vec<Sent>) -> Self {
        self.sent = in_turn;
        self.sent.extend(before.into_iter().filter(|_| self.is_go_ahead));
        self
    }

    fn messages(&self) -> &[messages::Order] {
        let read = if self.is_go_ahead { messages::confirmed } else { messages::ordered };
        self.messages.get_or_init(|| read(&self.turn, &self.before))
    }

    #[cfg(fuzzing)]
    pub fn count_messages(&self) -> usize {
        self.messages().len()
    }

    /// Whether the owner has said that no message is to go out yet.
    pub fn holds_messages_back(&self) -> bool {
        self.is_held_back || self.refused.iter().any(|word| verbs::MESSAGING.has(word))
    }

    /// Whether the turn has this word, outside what it refuses.
    pub fn mention(&self, name: &str) -> bool {
        cover::has_name(self.words.iter(), name)
    }
}
