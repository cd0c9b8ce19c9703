//! Telling lasting facts and standing preferences from the rest of a message.
//!
//! Each sentence is cut into clauses (`clause`), and each clause is tried as a standing order (`orders`), as something
//! said of the owner (`owner`), and as something said of others (`others`). What stands around it decides how sure its
//! form must be: "remember that" lowers the bar, and talk of code raises it.

mod claim;
mod clause;
mod lexicon;
mod marks;
mod orders;
mod others;
mod owner;
mod setting;

use guards::base::text;
use guards::base::words::Words;
use guards::rules;

use self::claim::Claim;
use self::clause::{Phrase, Word};
use self::lexicon::{MANNERS, PEOPLE, POINTERS, REQUESTS};
use self::marks::Marks;
use self::setting::{Setting, has_code};
use super::Kind;
use crate::continuity::speech;

const LENGTH_LIMIT: usize = 400;
/// A message with more statements than this is a pasted document.
const STATEMENT_LIMIT: usize = 12;

const CHANGES: &str = "now|no longer|anymore|any more|these days|instead|moved|switched|changed|new|from now on";
const PASSING: &str = "today|tonight|yesterday|tomorrow|maybe|perhaps|might|probably|for now|this time|right now|\
    at the moment|just now|for once|again|so far|this morning|this afternoon|this evening|this week|this weekend|\
    this month|next week|next month|last night|last week|this one|for the moment|in a minute|in an hour|ago";
/// A clause that opens so makes what follows it a supposition, or someone else's words.
const SUPPOSING: &str = "if|when|once|unless|suppose|imagine|assume|assuming|pretend|say|what if|let 's say|translate|\
    write|reply|tell|text|email|draft|rewrite|proofread|for example|e.g|example";

#[derive(Debug, PartialEq, Eq)]
pub struct Statement {
    pub key: String,
    pub kind: Kind,
    pub value: String,
    /// It says that something has changed, so it may replace a fact that has another key.
    pub is_change: bool,
}

impl Statement {
    /// One that has no subject to share with another.
    pub fn unkeyed(kind: Kind, value: &str) -> Self {
        Self { key: loose_key(kind, value), kind, value: value.to_owned(), is_change: false }
    }

    /// Takes in the next sentence if it says more of the same person: "She is allergic to nuts."
    fn extend(&mut self, sentence: &str) -> bool {
        let words = clause::words(&sentence.replace('’', "'").replacen("'s ", " is ", 1));
        let said = words.after("he|she|they").map(|rest| [&clause::words("my friend"), rest].concat());
        let said = said.or(words.after("his|her|their").map(|rest| [&clause::words("my"), rest].concat()));
        let is_fact = said.is_some_and(|said| !said.says(PASSING) && others::claim(&said, false).is_some());
        let is_more = is_fact && !sentence.ends_with('?') && self.value.len() < LENGTH_LIMIT;
        if is_more {
            self.value = format!("{}. {}", self.value, text::one_line(sentence.trim_end_matches(['.', '!'])));
        }
        is_more
    }

    /// The statements of a message, each with its sentence.
    pub fn all_in(message: &str) -> Vec<(&str, Self)> {
        let setting = Setting::of(message);
        let (mut found, mut is_open) = (Vec::<(&str, Self)>::new(), false);
        for sentence in rules::sentences(message) {
            // "A few things to remember:" marks each item of its list.
            let heading = sentence.heading.map(clause::words).unwrap_or_default();
            let marks = Marks { is_aside: heading.says("remember|about me|should know"), ..Marks::default() };
            if sentence.text.len() <= LENGTH_LIMIT && !speech::holds_secret(sentence.text) {
                let statements = in_sentence(&sentence.text.replace('’', "'"), marks, setting);
                is_open = match found.last_mut().filter(|_| is_open && statements.is_empty()) {
                    Some((_, last)) => Self::extend(last, sentence.text),
                    None => !statements.is_empty(),
                };
                found.extend(statements.into_iter().map(|statement| (sentence.text, statement)));
            }
        }
        if found.len() > STATEMENT_LIMIT { Vec::new() } else { found }
    }
}

pub(super) fn loose_key(kind: Kind, value: &str) -> String {
    format!("{kind}#{}", &text::fingerprint([speech::gist(value).as_str()])[..12])
}

/// Whether a preference is about the agent's own manner, rather than a taste.
pub(super) fn is_about_manner(value: &str) -> bool {
    clause::words(value).has(MANNERS)
}

/// Whether one statement could replace another. It must be about the same person, and one allergy never ends another.
pub(super) fn may_replace(new: &str, old: &str) -> bool {
    let (new_words, old_words) = (clause::words(new), clause::words(old));
    let person = |words: &[Word]| {
        let named = words.iter().find(|word| word.is_a(PEOPLE)).map(|word| word.text.clone());
        (words.opens(Words("i we")), named)
    };
    let is_allergy = old_words.says("allerg*|intoleran*");
    person(&new_words) == person(&old_words) && (!is_allergy || speech::is_negated(new) != speech::is_negated(old))
}

/// A statement in the making: its claim, and the stretch of the sentence that it has so far.
struct Draft {
    claim: Claim,
    marks: Marks,
    start: usize,
    end: usize,
}

fn in_sentence(sentence: &str, mut marks: Marks, setting: Setting) -> Vec<Statement> {
    let is_question = sentence.trim_end_matches(['!', '*', ')']).ends_with('?');
    let sentence = sentence.trim_end_matches(['.', '!', '?']);
    let (own, body) = Marks::of_sentence(sentence, is_question);
    marks = marks.or(own);
    let clauses = clause::clauses(body);
    let (mut drafts, mut is_open) = (Vec::<Draft>::new(), false);
    for (index, range) in clauses.iter().enumerate() {
        let (own, text) = Marks::read(&body[range.clone()]);
        marks = marks.or(own);
        let (words, start) = (clause::words(text), range.end - text.len());
        let next = clauses.get(index + 1).map(|next| clause::words(&body[next.clone()]));
        let is_asked = is_question && next.is_none() && !words.says("always|from now on");
        let is_occasion = orders::names_occasions(&words) && setting == Setting::Talk && !is_question;
        if is_occasion && next.as_deref().map_or(words.says("always|never|i mean"), orders::follows_occasions) {
            drafts.push(Draft { claim: Claim::order(), marks, start, end: body.len() });
            break;
        }
        let is_first = drafts.is_empty() && !is_question;
        let claim = claim_of(text, &words, marks, setting, is_first).filter(|_| !is_asked);
        let has_own_subject = words.opens(Words("i we my our the"));
        match (claim, drafts.last_mut().filter(|_| is_open)) {
            (Some(_), Some(draft)) if !has_own_subject => draft.end = range.end,
            (Some(claim), _) => {
                drafts.push(Draft { claim, marks, start, end: range.end });
                is_open = true;
            }
            (None, Some(draft)) if !is_asked && (draft.marks.is_note || draft.marks.is_habit || goes_on(&words)) => {
                draft.end = range.end;
            }
            (None, _) if words.after(SUPPOSING).is_some() || words.says("said|says|wrote|told me|asked") => break,
            (None, _) => is_open = false,
        }
    }
    // "Remember that on Mondays, the shop is shut" has no clause that is a fact by itself.
    if drafts.is_empty() && marks.is_note && !is_question && clause::words(body).len() >= 3 {
        drafts.push(Draft { claim: Claim::note(), marks, start: 0, end: body.len() });
    }
    drafts.into_iter().map(|draft| draft.finish(body)).collect()
}

/// Whether a clause adds to the fact before it, and is no request.
fn goes_on(words: &[Word]) -> bool {
    let is_request =
        words.opens(REQUESTS) || words.opens(Words("can could would will what which where when how any is"));
    !is_request && !words.says(PASSING) && !words.has(Words("i we you"))
}

/// `is_first`: the sentence's marks are not used up by an earlier statement, and it is no question.
fn claim_of(text: &str, words: &[Word], marks: Marks, setting: Setting, is_first: bool) -> Option<Claim> {
    if !marks.is_note && (setting == Setting::Document || has_code(text)) {
        return None;
    }
    let found = by_form(words, marks.is_note || marks.is_aside || marks.is_correction);
    let may_be_note = is_first && words.len() >= 3;
    if marks.is_note {
        return found.or(may_be_note.then(Claim::note));
    }
    if marks.is_habit {
        let is_order = is_first && words.len() >= 2 && !words.opens(Words("i we it this that there"));
        return found.or(is_order.then(Claim::order));
    }
    if words.says(PASSING) {
        return None;
    }
    let claim = found.or((marks.is_aside && may_be_note && is_timeless(words)).then(Claim::note))?;
    // A short preference may be about code and still last: "I prefer small commits".
    let is_short_preference = claim.kind == Kind::Preference
        && if setting == Setting::Talk { words.len() <= 8 } else { words.len() <= 6 && claim.key.is_some() };
    (claim.is_sure || is_short_preference || !setting.is_of_work(words)).then_some(claim)
}

fn by_form(words: &[Word], is_announced: bool) -> Option<Claim> {
    if orders::is_standing(words) {
        return Some(Claim { is_sure: orders::is_about_speech(words), ..Claim::order() });
    }
    // "On Fridays I work from home".
    let is_fronted = |at: &usize| words[..*at].recurs() || words.opens(Words("for at in on"));
    let subject = (2..words.len().min(5)).filter(is_fronted).find(|at| words[*at].is(Words("i we"))).unwrap_or(0);
    owner::claim(&[&words[subject..], &words[..subject]].concat()).or_else(|| others::claim(words, is_announced))
}

/// Whether what follows "FYI" is how things are, and no request or report of what has just happened.
fn is_timeless(words: &[Word]) -> bool {
    let is_event = |word: &Word| (word.is_participle() && !word.is(Words("closed stored"))) || word.text == "down";
    !words.opens(REQUESTS)
        && !words.iter().take(5).any(is_event)
        && !words.iter().any(|word| word.is(POINTERS) || word.is(Words("was were just will going am")))
}

impl Draft {
    fn finish(self, sentence: &str) -> Statement {
        let Self { claim, marks, start, end } = self;
        let value = text::one_line(sentence[start..end].trim_end_matches([',', ' '])).into_owned();
        let words = clause::words(&value);
        let is_change =
            (marks.is_correction || marks.is_habit || words.says(CHANGES)) && !words.says("also|too|as well");
        let key = claim.key.unwrap_or_else(|| loose_key(claim.kind, &value));
        Statement { key, kind: if marks.is_correction { Kind::Correction } else { claim.kind }, value, is_change }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn statements_get_the_subjects_that_earlier_ones_were_stored_under() {
        for (sentence, kind, key) in [
            ("Remember that my deployment region is eu-west-1.", Kind::Statement, "deployment region"),
            ("Our deployment region is Frankfurt", Kind::Statement, "deployment region"),
            ("No, actually the deployment region is us-east-2, not eu-west-1.", Kind::Correction, "deployment region"),
            ("My favourite colour is green!", Kind::Preference, "colour"),
            ("I prefer tabs over spaces.", Kind::Preference, "preference:spaces or tabs"),
            ("Actually, I prefer spaces over tabs.", Kind::Correction, "preference:spaces or tabs"),
            ("By the way, I prefer short answers.", Kind::Preference, "preference:answers"),
            ("We use pnpm for the frontend.", Kind::Preference, "preference:frontend"),
            ("The deployment region is eu-west-1.", Kind::Statement, "deployment region"),
            ("Remember my email is a@example.com", Kind::Statement, "email"),
            ("Please call me Sam.", Kind::Statement, "name"),
            ("I use vim.", Kind::Preference, "preference:vim"),
            ("Actually, I use neovim.", Kind::Correction, "preference:neovim"),
            ("I don't like emojis.", Kind::Preference, "preference:emojis"),
            ("I'd prefer metric units.", Kind::Preference, "preference:units"),
            ("Always use tabs.", Kind::Preference, "preference#"),
            ("I'm allergic to peanuts.", Kind::Statement, "statement#"),
            ("my name is sam", Kind::Statement, "name"),
            ("My laptop is a ThinkPad X1.", Kind::Statement, "laptop"),
            ("From now on, write dates as ISO 8601.", Kind::Preference, "preference#"),
        ] {
            let found = Statement::all_in(sentence);
            assert!(
                matches!(&found[..], [(_, it)] if it.kind == kind && it.key.starts_with(key)),
                "{sentence}: {found:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(500))]
        #[test]
        fn a_value_is_one_line_of_the_message(
            message in "(I prefer|I am|My|Note:|remember|no,|İ|é|'s| is | for | over | and |, |—|\\PC{0,6}| ){0,12}",
        ) {
            for (_, found) in Statement::all_in(&message) {
                prop_assert!(!found.key.is_empty() && !found.value.is_empty() && !found.value.contains('\n'));
            }
        }
    }
}
