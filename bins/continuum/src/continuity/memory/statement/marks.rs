//! The words around a statement that say what it is: "remember that", "FYI", "from now on", "actually".

use super::clause::{self, Phrase};
use super::lexicon::{MANNER_VERBS, MANNERS};
use crate::continuity::speech::after;

/// These ask for whatever follows to be kept.
const NOTES: &str = "remember that|remember this:|remember:|please remember|for future reference|don't forget that|\
    do not forget that|make a note that|take note that|save this:|memorize|memorise|note to self|correction|\
    to correct that";
/// These also open remarks on the work at hand.
const ASIDES: &str = "note that|note:|keep in mind that|keep in mind|bear in mind that|bear in mind|for the record|fyi|\
    just fyi|just so you know|so you know|for your information|for reference|for context|heads up|you should know that|\
    you should know|good to know|in case it matters|in case you need it|don't forget|remember,|reminder:|nb";
const LEAD_INS: &str = "please|pls|also|and|but|oh|ah|ok|okay|hi|hey|hello|btw|by the way|so|well|yeah|yes|yep|thanks|\
    right|anyway|ps|p.s.|one more thing|another thing|plus|just|since|as|given that|given|because";
const CORRECTIONS: &str = "actually|correction|no,|nope|wait|sorry|scratch that|that's wrong|that is wrong|\
    to correct that|update:|change of plan";
const HABITS: &str = "from now on|going forward|in future|in the future|from here on|from today on|by default|\
    as a rule|in general|henceforth";

/// What the opening of a sentence says of the rest.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub is_note: bool,
    pub is_aside: bool,
    pub is_habit: bool,
    pub is_correction: bool,
}

impl Marks {
    /// The marks that a sentence opens or closes with, and what follows the opening ones.
    pub fn of_sentence(sentence: &str, is_question: bool) -> (Self, &str) {
        let (mut marks, body) = Self::read(sentence);
        let words = clause::words(body);
        marks.is_habit |= words.opens(MANNER_VERBS) && words.says("from now on|going forward|in future");
        // "Distances in km, always".
        marks.is_habit |= words.text().ends_with(" always") && words.has(MANNERS) && !is_question;
        marks.is_note |= words.says("for future reference") || words.text().ends_with("remember that");
        marks.is_aside |= words.says("fyi|just so you know|for the record|keep that in mind");
        (marks, body)
    }

    /// The marks that a text opens with, and what follows them.
    pub fn read(mut text: &str) -> (Self, &str) {
        let mut marks = Self::default();
        loop {
            text = text.trim_start_matches(['*', ' ', '-', '–', '—', ',']);
            marks.is_correction |= after(text, CORRECTIONS).is_some();
            // "Remember to run the tests" is about the task, and "Remember when…" is talk.
            let bare_note = after(text, "remember").filter(|_| !text.get(8..).is_some_and(|it| it.starts_with(',')));
            let bare_note = bare_note.and_then(|rest| {
                let lasting = after(rest, "to").filter(|order| after(order, "always|never").is_some());
                lasting.or(after(rest, "to|when|what|how|why|where|this|last|me").is_none().then_some(rest))
            });
            text = if let Some(rest) = after(text, NOTES).or(bare_note) {
                marks.is_note = true;
                rest
            } else if let Some(rest) = after(text, ASIDES).filter(|rest| after(rest, "to").is_none()) {
                marks.is_aside = true;
                rest
            } else if let Some(rest) = after(text, HABITS) {
                marks.is_habit = true;
                rest
            } else if let Some(rest) = after(text, CORRECTIONS).or(after(text, LEAD_INS)) {
                rest
            } else {
                return (marks, text);
            };
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            is_note: self.is_note || other.is_note,
            is_aside: self.is_aside || other.is_aside,
            is_habit: self.is_habit || other.is_habit,
            is_correction: self.is_correction || other.is_correction,
        }
    }
}
