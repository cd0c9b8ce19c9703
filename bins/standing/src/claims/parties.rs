//! Whom and what a statement names: "emailed Ana", "pushed to main", "merged #12", "released 1.4.0".

use guards::base::words::Words;

use super::clauses::Clause;
use super::lexicon::{self, AUXILIARIES, DATES, POSSESSIVE, VERBS};
use crate::particulars::{Medium, Particular, versions_in};
use crate::topic::Topic;

/// They have a capital, and no address is named after them.
const NO_NAMES: Words<'_> = Words("i mum mom dad grandma grandpa hr it qa support finance signal teams outlook");
const TITLES: Words<'_> = Words("dr mr mrs ms prof");

pub fn of(topic: Topic, clause: &Clause) -> Vec<Particular> {
    let exact = |word: &str| Particular::Exact(word.to_owned());
    let words = || clause.words.iter().map(String::as_str);
    match topic {
        Topic::Message => addressees(clause),
        Topic::Push => {
            let goal = words().skip_while(|word| *word != "to").skip(1).find(|it| !Words("the origin").has(it));
            let branch = goal.map(|goal| goal.trim_start_matches("origin/"));
            Vec::from_iter(branch.filter(|branch| Words("main master").has(branch)).map(exact))
        }
        Topic::Merge => {
            let own = words().take_while(|word| !Words("for fixing closing").has(word));
            own.filter(|word| word.starts_with('#')).take(1).map(exact).collect()
        }
        Topic::Release => {
            let own = words().take_while(|word| !Words("for with from").has(word));
            own.flat_map(versions_in).take(1).map(exact).collect()
        }
        _ => Vec::new(),
    }
}

/// What follows "about" is the message's subject, and not its means.
pub fn medium(clause: &Clause) -> Option<Medium> {
    let main = clause.words.split(|word| Words("for about with regarding from").has(word)).next()?;
    let means = clause.words.iter().rposition(|word| Words("on via by").has(word));
    means.and_then(|at| Medium::named_in(clause.words.get(at + 1..at + 2)?)).or_else(|| Medium::named_in(main))
}

pub fn addressees(clause: &Clause) -> Vec<Particular> {
    let is_sending = |word: &String| VERBS.iter().any(|verb| verb.topic == Topic::Message && verb.past.has(word));
    let Some(verb) = clause.words.iter().position(is_sending) else { return Vec::new() };
    let rest = (verb + 1..clause.words.len()).take_while(|at| !Words("for about regarding").has(clause.word(*at)));
    // "Bob at robert@example.com" is known by the address.
    if let Some(address) =
        rest.clone().find(|at| clause.word(*at).contains('@')).and_then(|at| addressee_at(clause, at))
    {
        return vec![address];
    }
    let led_to = rest.filter(|at| clause.word(*at) == "to").find_map(|at| addressee_at(clause, at + 1));
    // "Ana has been notified", and not "PDF has been sent".
    let is_passive = AUXILIARIES.has(clause.word(verb.wrapping_sub(1)))
        && Words("emailed texted messaged notified informed").has(clause.word(verb));
    let subject = || addressee_at(clause, 0).filter(|_| is_passive);
    Vec::from_iter(led_to.or_else(|| addressee_at(clause, verb + 1)).or_else(subject))
}

/// The address, or the name with nothing that it describes, that starts at a place.
pub fn addressee_at(clause: &Clause, at: usize) -> Option<Particular> {
    let word = clause.word(at);
    let is_channel = word.strip_prefix('#').is_some_and(|name| name.starts_with(char::is_alphabetic));
    if is_channel || (word.contains('@') && !lexicon::is_version(word)) {
        return Some(Particular::Exact(word.to_owned()));
    }
    let name: Vec<String> = clause.words.get(at..)?.iter().take_while(|it| is_name(clause, it)).cloned().collect();
    let next = clause.word(at + name.len());
    let is_head = next.is_empty() || (lexicon::is_grammar(next) && next != POSSESSIVE) || next == "know";
    let name: Vec<String> = name.into_iter().filter(|word| !TITLES.has(word)).collect();
    (is_head && !name.is_empty()).then_some(Particular::Name(name))
}

fn is_name(clause: &Clause, word: &String) -> bool {
    clause.capitalised.contains(word)
        && !(lexicon::is_grammar(word) || lexicon::is_known(word) || lexicon::is_past(word))
        && !(NO_NAMES.has(word) || DATES.has(word) || lexicon::PRONOUNS.has(word))
        && Medium::named_in(std::slice::from_ref(word)).is_none()
}
