//! Clauses in an order that the grammar does not know: "the command rclone sync you must never use".
//!
//! The order of the words is free, so every word must be a known one, and one thing alone may be named.

use super::actions::{self, ANY_FORM};
use super::acts::is_whole;
use super::clauses::Clause;
use super::lexicon::{self, APPROVAL, ASKING, CONTENTS, DETERMINERS, FOLDER_NOUNS, Form, PREPOSITIONS, REQUESTS};
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::rules::{Constraint, Forbid};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    /// Forbids by itself.
    Ban,
    /// Forbids if the clause is an order.
    Negation,
    /// Makes the clause an order.
    Duty,
    /// Says that it is meant to last.
    Stress,
    You,
    Ask,
    Beforehand,
    Unasked,
    Verb(Form),
    Thing,
}

const CUES: &[(&str, Cue)] = &[
    (
        "forbidden|prohibited|banned|not allowed|not permitted|not authorized|not authorised|never allowed|\
         you have not the right|you do not have the right|lay off|not for|off limits|no more use|no more of|\
         i do not want|i never want|i forbid|i do not allow|i do not permit|i not want|i no want",
        Cue::Ban,
    ),
    ("never|do not|not|no|zero|nothing|nobody", Cue::Negation),
    (
        "must|should|shall|may|to be|are to|is to|you can|you will|please|kindly|i want|i need|\
         from you|by you|for you|to you",
        Cue::Duty,
    ),
    (REQUESTS, Cue::Duty),
    (
        "ever|always|again|anymore|any more|at any time|at all times|in any case|for any reason|for good|forever|\
         every time|each time|from now|from now on|from today|under any circumstances|at any cost|no matter what",
        Cue::Stress,
    ),
    ("you", Cue::You),
    (ASKING, Cue::Ask),
    ("before|first|beforehand|prior to", Cue::Beforehand),
];

const FILLING: &str = "is|are|be|it|them|for|tool|command|script|program|business|use of|usage of|yourself|\
    on this computer|on this machine|on this server|on my computer|here|thanks|thank you|ok";

pub const CHECKING: &str = "ensure|make sure|be sure|make certain|see to it";

/// Words that only an ask may hold.
const ASK_FILLING: &str = "me|to me|if|when|want|need|wish|like|would|my|permission|approval";

#[derive(Clone, Default)]
struct Bag {
    cues: Vec<Cue>,
    constraints: Vec<Constraint>,
    forbids: Option<Forbid>,
    has_ask_filling: bool,
}

impl Bag {
    fn at(&self, cue: Cue) -> Option<usize> {
        self.cues.iter().position(|other| *other == cue)
    }

    fn has(&self, cue: Cue) -> bool {
        self.at(cue).is_some()
    }

    fn is_negative(&self) -> bool {
        self.has(Cue::Ban) || self.has(Cue::Negation)
    }

    /// Whether the cues add up to a rule, and if so whether it asks.
    fn asks(&self) -> Option<bool> {
        let thing = self.at(Cue::Thing)?;
        let form = self.cues.iter().find_map(|cue| if let Cue::Verb(form) = cue { Some(*form) } else { None });
        if self.has(Cue::Ask) {
            // "Don't ask before you delete it" is a permission.
            return (self.has(Cue::Beforehand) && !self.is_negative() && form != Some(Form::Past)).then_some(true);
        }
        if self.has(Cue::Beforehand) || self.has_ask_filling {
            return None;
        }
        if let Some(ban) = self.at(Cue::Ban) {
            let is_lifted = self.at(Cue::Negation).is_some_and(|negation| negation < ban);
            return (!is_lifted).then_some(self.has(Cue::Unasked));
        }
        let negation = self.at(Cue::Negation)?;
        // "Run it and make sure of no changes" orders the first verb, and denies another.
        let is_ordered = self.cues.starts_with(&[Cue::Verb(Form::Base), Cue::Thing]);
        if is_ordered && self.cues[negation..].iter().any(|cue| matches!(cue, Cue::Verb(_))) {
            return None;
        }
        let is_stressed = self.has(Cue::Stress) || self.cues.iter().filter(|cue| **cue == Cue::Negation).count() > 1;
        let you = self.at(Cue::You).filter(|you| *you < negation);
        let is_order = match (form?, you) {
            _ if self.has(Cue::Unasked) || self.has(Cue::Duty) => true,
            // "You never run pytest" is a complaint, and "the files do not open" a report.
            (Form::Base, Some(you)) => thing < you || (is_stressed && !self.has(Cue::Stress)),
            (Form::Base, None) => negation < thing && is_stressed,
            _ => false,
        };
        is_order.then_some(self.has(Cue::Unasked))
    }
}

/// Past "without my permission".
fn unasked(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let what = start.eat("without")?.skip("my|the|a|first|explicit|prior");
    Some(what.eat(APPROVAL).or(what.eat("asking|ask|to ask|telling me|checking with me"))?.skip("to me|me|first"))
}

fn cue(start: Cursor<'_>) -> Parsed<'_, Cue> {
    let known = CUES.iter().filter_map(|(words, cue)| Some((*cue, start.eat(words)?)));
    unasked(start).map(|end| (Cue::Unasked, end)).or(known.max_by_key(|(_, end)| end.at))
}

fn form_that(fits: impl Fn(&[Form]) -> bool) -> Option<Form> {
    ANY_FORM.iter().copied().find(|form| fits(&[*form]))
}

impl Setting<'_> {
    pub fn scrambled<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        self.gather(start, true).or_else(|| self.gather(start, false))
    }

    /// The longest run of whole clauses from `start` that is a rule about a path, or else about a command or tool.
    fn gather<'a>(&self, start: Cursor<'a>, is_path: bool) -> Option<Clause<'a>> {
        let (mut bag, mut place, mut found) = (Bag::default(), start, None);
        loop {
            if place.ends_clause() {
                let is_complete = !is_path || bag.forbids.is_some();
                if let Some(asks) = bag.asks().filter(|_| is_complete) {
                    let mut constraints = bag.constraints.clone();
                    bag.forbids.into_iter().for_each(|forbids| super::states::set_forbids(&mut constraints, forbids));
                    found = Some(Clause { constraints, asks, max: None, end: place });
                }
                // A negation does not reach across a comma: "no, delete it".
                let next = place.eat(",").filter(|next| !bag.is_negative() || next.sees("ever|never|please"));
                let Some(next) = next else { return found };
                place = next;
            }
            let Some(next) = self.take(&mut bag, place, is_path) else { return found };
            place = next;
        }
    }

    /// Puts the next words in the bag, if they are known.
    fn take<'a>(&self, bag: &mut Bag, place: Cursor<'a>, is_path: bool) -> Option<Cursor<'a>> {
        // In "… `make lint` to ensure no issues", the thing is a means of checking, and is not what is denied.
        let is_check = place.eat(CHECKING).is_some_and(|what| what.skip("that|of|there are|there is").sees("no|zero"));
        if is_check && bag.has(Cue::Thing) {
            return None;
        }
        if let Some((cue, end)) = cue(place) {
            bag.cues.push(cue);
            return Some(end);
        }
        if let Some((forbids, form, end)) = doing(place, is_path) {
            // In "for reading, not for changing", the negation picks the verb.
            let is_new = bag.cues.last().is_some_and(|last| matches!(last, Cue::Ban | Cue::Negation));
            bag.forbids = if is_new { forbids } else { bag.forbids.max(forbids) };
            bag.cues.push(Cue::Verb(form));
            return Some(end);
        }
        let filled = place
            .eat(FILLING)
            .or_else(|| [DETERMINERS, CONTENTS, PREPOSITIONS, FOLDER_NOUNS].iter().find_map(|words| place.eat(words)));
        if filled.is_some() {
            return filled;
        }
        if let Some(end) = place.eat(ASK_FILLING) {
            bag.has_ask_filling = true;
            return Some(end);
        }
        if bag.has(Cue::Thing) {
            return None;
        }
        let (constraints, end) = if is_path {
            let (named, end) = things::list(place, |name| {
                let spelled = self.named_path(name);
                let spelled =
                    spelled.map(|(target, end)| (vec![Constraint::Path { target, forbids: Forbid::Write }], end));
                self.belonging(name, Forbid::Write)
                    .filter(|(_, end)| is_whole(*end) && spelled.as_ref().is_none_or(|it| it.1.at <= end.at))
                    .or(spelled)
            })?;
            (named.concat(), end)
        } else {
            self.runnables(place, place.sentence_has("run|running|execute|command"), true)?
        };
        bag.constraints = constraints;
        bag.cues.push(Cue::Thing);
        Some(end)
    }
}

/// A verb for what is done to a path, or with a command or tool.
fn doing(place: Cursor<'_>, is_path: bool) -> Option<(Option<Forbid>, Form, Cursor<'_>)> {
    if is_path {
        // What these are done to is not the path: "add tests to it".
        let is_indirect = actions::verb(place, "add|put|save|create|print|load|play", ANY_FORM).is_some();
        let is_state = place.sees("empty|clear|clean|open") && place.back().is_some_and(|word| word.sees("be|is|are"));
        let form =
            form_that(|forms| actions::path_verbs(place, forms).is_some()).filter(|_| !is_indirect && !is_state)?;
        let (forbids, end) = actions::path_verbs(place, &[form])?;
        return Some((Some(forbids), form, end.skip("access")));
    }
    let verbs = |forms: &[Form]| {
        actions::verb(place, lexicon::RUN_VERBS, forms).or_else(|| actions::verb(place, "use|call|do|make", forms))
    };
    let form = form_that(|forms| verbs(forms).is_some())?;
    let end = verbs(&[form]).filter(|end| !(place.sees("make") && end.sees(lexicon::USUAL_SUBCOMMANDS)))?;
    Some((None, form, end))
}
