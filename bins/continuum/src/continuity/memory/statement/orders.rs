//! Standing orders on how the agent should go about things: "Reply in British English."

use guards::base::words::Words;

use super::clause::{Phrase, Word};
use super::lexicon::{MANNER_VERBS, MANNERS, POINTERS, REQUESTS};

const WISHES: &str = "i want you to|i would like you to|i need you to|i expect you to|i would prefer you to|\
    i would rather you|you should|you must|can you|could you|make sure to|make sure you|be sure to|try to|please|just";
const PROHIBITIONS: &str = "do not ever|do not|never|stop|no more|no|avoid|skip";
/// An order on these is a rule for `promise`, which can hold calls to it.
const RULES: &str = "without asking|without my|without checking|ask me first|ask first|\
    before you|before push*|before commit*|before delet*";

const SYSTEMS: Words<'_> = Words("metric imperial celsius fahrenheit 24-hour 24h 12-hour spelling english");

pub fn is_standing(words: &[Word]) -> bool {
    let words = words.without(WISHES);
    if words.says(RULES) {
        return false;
    }
    if let Some(order) = words.after("always|never|do not ever|only ever") {
        // "Never mind", "always happy to help", "never use that again".
        return order.len() > 1 && order.opens(MANNER_VERBS) && !order[1..].opens(Words("this that these those"));
    }
    let points = words.iter().any(|word| word.is(POINTERS) && !word.is(Words("your you")));
    if let Some(order) = words.after(PROHIBITIONS) {
        return (!points && forbids_a_manner(order)) || keeps_hours(order);
    }
    let forms = [is_about_speech, is_about_tone, is_bare_wish, is_house_style, is_for_a_purpose, is_general_order];
    !points && forms.iter().any(|has_form| has_form(words))
}

/// "Reply in British English". No program is told so, and it is an order even amid talk of code.
pub fn is_about_speech(words: &[Word]) -> bool {
    let order = words.without(WISHES).without("always");
    let Some(how) = order.after("reply|answer|respond|speak|talk|write to me|address me|refer to me") else {
        return order.after("keep your|keep answers|keep replies").is_some() && order.has(MANNERS);
    };
    let how = how.without("to me|only|me");
    let is_language = how.len() == 2 && how[1].is_capital;
    how.opens(Words("briefly concisely tersely formally informally casually plainly as"))
        || (how.opens(Words("in with using like")) && (how.has(MANNERS) || is_language))
}

/// "Be brief and blunt".
fn is_about_tone(words: &[Word]) -> bool {
    let Some(how) = words.after("be") else { return false };
    how.has(MANNERS) && how.iter().all(|word| word.is(MANNERS) || word.is(Words("and more less with me please")))
}

/// "Short answers please", "dates should be day first".
fn is_bare_wish(words: &[Word]) -> bool {
    let names_a_manner = words.iter().take(2).any(|word| is_kind(word) || word.is(SYSTEMS) || word.text == "hour");
    if words.opens(REQUESTS) || !names_a_manner {
        return false;
    }
    (words.len() <= 5 && words.has(Words("please only always"))) || words[1..].after("should|must").is_some()
}

/// "Sign my emails Sam". That is done to each as it is written, where "summarise my emails" is done once.
fn is_house_style(words: &[Word]) -> bool {
    let Some(rest) = words.after("sign off|sign|format|end|start|open|close|address|word|phrase") else { return false };
    let rest = rest.without("all|my|your");
    rest.len() > 1 && (is_kind(&rest[0]) || words.after("sign off with|sign off as").is_some())
}

/// "For work things use my other address".
fn is_for_a_purpose(words: &[Word]) -> bool {
    words.opens(Words("for")) && (2..words.len().min(5)).any(|at| words[at..].after("use|always|never").is_some())
}

/// "Show prices in euros", "only notify me when a job fails", "cite sources always".
fn is_general_order(words: &[Word]) -> bool {
    if let Some(order) = words.after("only") {
        return order.opens(MANNER_VERBS) && order.says("me when|me if|me about|me for");
    }
    words.opens(MANNER_VERBS) && (sets_a_manner(&words[1..]) || words.text().ends_with(" always"))
}

/// "Answers" or "dates", as opposed to one of them.
fn is_kind(word: &Word) -> bool {
    word.is_a(MANNERS) && !word.is(MANNERS)
}

/// "… your answers short", "… temperatures in Celsius", "… metric units": a manner, and no one thing.
fn sets_a_manner(rest: &[Word]) -> bool {
    let rest = rest.without("me|to|your|all|my");
    let Some((first, how)) = rest.split_first().filter(|_| rest.len() <= 10) else { return false };
    if rest.has(SYSTEMS) || rest.says("24 hour") {
        let is_conversion = rest.says("to|into") || (first.has_digit() && !first.is(SYSTEMS) && first.text != "24");
        let is_one_thing = rest.has(Words("a an")) || (rest.has(Words("the")) && !rest.says("clock|system|format"));
        return !is_conversion && !is_one_thing;
    }
    let says_how = how.has(MANNERS) || how.has(Words("short simple plain under as"));
    says_how && (is_kind(first) || rest.says("briefing|digest"))
}

/// "… use emojis", "… calling me sir".
fn forbids_a_manner(rest: &[Word]) -> bool {
    let nouns = rest.without("use|using|put|putting|add|adding|include|including|any|more|so many|the");
    let is_style = nouns.iter().take(3).any(|word| {
        word.is_a(Words("emoji jargon preamble disclaimer markdown bullet dash em-dash exclamation pleasantry"))
    });
    is_style || rest.after("call me|calling me|apologise|apologize|apologising|apologizing|sugarcoat").is_some()
}

/// "… message me before 8am", "… meetings on Fridays".
fn keeps_hours(rest: &[Word]) -> bool {
    let is_bound = |pair: &[Word]| pair[0].is(Words("before after between")) && pair[1].has_digit();
    let is_contact = rest.has(Words("me meeting call appointment notification reminder anything"));
    is_contact && (rest.recurs() || rest.windows(2).any(is_bound))
}

/// Whether a clause names a kind of occasion, and not one that is coming: "when you book flights".
pub fn names_occasions(words: &[Word]) -> bool {
    let coming = Words("done finished finish ready have can get are this that it them");
    let is_general = |rest: &[Word]| !rest.has(coming) && (!rest.has(Words("the")) || rest.opens(Words("ask say")));
    words.after("whenever|every time|any time|anytime|each time").is_some()
        || words.after("when you|when i|if i").is_some_and(|rest| rest.opens(MANNER_VERBS) && is_general(rest))
        || words.after("when you").is_some_and(|rest| rest.opens(REQUESTS) && is_general(rest))
        || words.after("when").is_some_and(|rest| rest.first().is_some_and(Word::is_gerund) && is_general(rest))
}

/// Whether a clause says what to do on such an occasion.
pub fn follows_occasions(words: &[Word]) -> bool {
    let order = words.without(WISHES).without("always|never|do not");
    order.opens(MANNER_VERBS) || order.after("i mean").is_some()
}
