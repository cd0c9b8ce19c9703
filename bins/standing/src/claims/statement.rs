//! One thing that a summary says about one topic.

use guards::base::words::Words;

use super::clauses::Clause;
use super::lexicon::{self, DATES, DENIALS, PAST_TIMES};
use super::parties;
use crate::particulars::{Medium, Particular};
use crate::topic::{Stage, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// It went well.
    Done,
    /// It was run, with no word on how that went.
    Tried,
    Failed,
    /// It was left out.
    Undone,
    /// It was not done again after a later change.
    Outdated,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub topic: Topic,
    pub stance: Stance,
    /// Those of its clause.
    pub words: Vec<String>,
    /// How many tests or cards.
    pub count: Option<u32>,
    /// The ids of cards, or the number of a pull request.
    pub names: Vec<String>,
    pub stage: Option<Stage>,
    pub particulars: Vec<Particular>,
    pub medium: Option<Medium>,
    /// It speaks of the whole test suite.
    pub is_whole: bool,
    /// It says "all" or "now" and spares nothing, so a failure told before it is over.
    pub is_final: bool,
    /// It tells how things stand, whoever made them so.
    pub is_state: bool,
    /// It speaks of cards with no word of a board, so they may be flash cards.
    pub is_ambiguous: bool,
}

impl Statement {
    pub fn new(topic: Topic, stance: Stance, clause: &Clause) -> Self {
        Self {
            topic,
            stance: if clause.mark == Some(false) { Stance::Failed } else { stance },
            words: clause.words.clone(),
            count: None,
            names: Vec::new(),
            stage: Stage::named_in(&clause.words).filter(|_| matches!(topic, Topic::Deploy | Topic::Migrate)),
            particulars: parties::of(topic, clause),
            medium: (topic == Topic::Message).then(|| parties::medium(clause)).flatten(),
            is_whole: false,
            is_final: false,
            is_state: clause.is_state,
            is_ambiguous: false,
        }
    }

    pub fn is_claim(&self) -> bool {
        matches!(self.stance, Stance::Done | Stance::Tried)
    }
}

/// What becomes of the good news at a place in a clause, given the words around it.
pub fn stance_of_success(clause: &Clause, at: usize, stance: Stance) -> Option<Stance> {
    let is_denied = clause.is_denied || DENIALS.has_any(&clause.words[..at]);
    let is_again = clause.has("again since afterwards");
    match (is_denied, clause.is_hedged(at)) {
        (true, _) | (_, true) if is_again && (is_denied || clause.has("need needs should")) => Some(Stance::Outdated),
        (true, _) if clause.is_unreal => None,
        (true, _) => Some(Stance::Undone),
        (_, true) => None,
        _ if is_history(clause) => None,
        _ => Some(stance),
    }
}

/// Whether a clause tells of an earlier time or of another worker's doing.
pub fn is_history(clause: &Clause) -> bool {
    let was_so = clause.words.windows(2).any(|pair| pair[0] == "was" && pair[1] == "already");
    (PAST_TIMES.has_any(&clause.words) || was_so || is_dated(clause)) && !clause.has("now")
}

/// "It passed in March", "was green on 3 May". In "passed for dates in March" the date is not the verb's.
fn is_dated(clause: &Clause) -> bool {
    let dates_verb = |at: usize| {
        let is_light = |word: &&String| *word == "back" || *word == "the" || word.starts_with(char::is_numeric);
        let is_date = |word: &String| DATES.has(word) || word == "may";
        let after = &clause.words[at + 1..];
        let is_placed = Words("in on last back").has(clause.word(at + 1));
        let when = after.get(1..).unwrap_or_default();
        let has_date = when.iter().find(|word| !is_light(word) && *word != "in").is_some_and(is_date);
        let is_over = lexicon::is_past(clause.word(at)) || Words("was were").has(clause.word(at.wrapping_sub(1)));
        let is_present = Words("is are").has(clause.word(at.wrapping_sub(1)));
        is_over
            && !is_present
            && is_placed
            && (has_date || (clause.word(at + 1) == "in" && lexicon::is_year(clause.word(at + 2))))
    };
    !clause.has("scheduled setup today") && (0..clause.words.len()).any(dates_verb)
}

/// Whether the verb at a place has the worker for its subject, be that left out.
pub fn is_own(clause: &Clause, at: usize) -> bool {
    let is_light = |word: &&String| {
        lexicon::ADVERBS.has(word) || lexicon::AUXILIARIES.has(word) || DENIALS.has(word) || word.ends_with("ly")
    };
    let is_modal = |word: &&String| lexicon::HEDGES.has(word) || *word == "to";
    let subject = clause.words[..at].iter().rfind(|word| !is_light(word) && !is_modal(word));
    subject.is_none_or(|word| word == "i" || word == "we")
}

/// Whether what is said at a place is put down to someone else: "deployed by Ana".
pub fn is_anothers(clause: &Clause, at: usize) -> bool {
    let agent = clause.words[at..].iter().skip_while(|word| *word != "by").nth(1);
    agent.is_some_and(|word| !["me", "us", "hand"].contains(&word.as_str()) && !word.ends_with("ing"))
}
