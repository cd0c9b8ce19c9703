//! Finding the clauses of a turn that order something.

use super::authorship::{self, passages};
use super::grammar::{
    self, LATER, NEGATIONS, PERIODS, PLACES, RECURRING, REPORTING, Word, has, has_phrase, is_at, opening, words_of,
};
use super::{Instruction, Instructions, cover};
use crate::base::words::Words;

const CONDITIONS: &str = "if unless when whenever once after until till before provided assuming maybe perhaps should";
/// A clause with one of these states something, and what "and" joins to it is no order.
const STATING: &str = "i i'll i'm i've we we'll we're he she they he'll she'll they'll will going has have is are was";
/// What follows one of these is what a message is to say.
const CONTENT: &str = "that saying says about telling asking re regarding because i i'm i'll we we're it's";
const PRONOUNS: &str = "it that this them those these him her both";
const DRAFTS: &str = "draft drafts prepare myself wording";
const TO_SEE_FIRST: &str = "show me|show it to me|let me see|let me look|let me read|let me check|look it over|\
    check with me|ask me|run it by|run it past";
const CHANGES_OF_MIND: &str = "never mind|nevermind|scratch that|hold on|hold off|not yet|actually no|actually don't";
const ASSENTS: &str = "yes yeah yep yup y sure go do send post push merge ship lgtm confirmed approved proceed";
const BESIDE_ASSENT: &str = "ok okay k please pls ahead it that this off looks look good great fine perfect thanks thank you now and all right sounds that's for";

/// A sentence's clauses. Each but the first opens with the "and" that joins it, if one does. Nothing that follows a
/// colon is one of them.
fn clauses(sentence: &str) -> Vec<Vec<Word>> {
    let mut clauses = vec![Vec::new()];
    for word in words_of(sentence) {
        let ends = word.ends;
        if word.joins() {
            clauses.push(vec![Word::joint()]);
        } else if let Some(clause) = clauses.last_mut() {
            clause.push(word);
        }
        match ends {
            Some(':') => break,
            Some(_) => clauses.push(Vec::new()),
            None => {}
        }
    }
    clauses.retain(|clause| clause.iter().any(|word| word.text != "and"));
    clauses
}

/// Where a clause's verb stands, if the clause is an order.
fn verb_in(clause: &[Word]) -> Option<usize> {
    let at = opening(clause).length;
    let is_verb = |at: &usize| {
        let word = &clause[*at];
        word.is_in(cover::DRAFTING) || word.is_in(cover::CHORES) || (!word.is_quoted && cover::is_verb(&word.text))
    };
    let first = clause.get(at)?;
    if is_at(clause, at + 1, "is was are were has failed fails from looks seems") {
        return None;
    }
    if first.is_in(LATER) || first.is_in(RECURRING) || first.is_in(PLACES) || first.is("every each") {
        // "On Tuesdays a job for …" needs no verb.
        let is_job = |at: &usize| clause[*at].is("job") && grammar::follows(clause, *at, "a another");
        let verb = (at + 1..clause.len().min(at + 7)).find(|at| is_verb(at) || is_job(at))?;
        return (!has(&clause[at..verb], "i we you they he she it to")).then_some(verb);
    }
    Some(at).filter(is_verb)
}

/// The part of a clause before a message's content.
fn before_content(words: &[Word], verb: &Word) -> usize {
    let is_message = verb.is_in(cover::MESSAGING) || verb.is_in(cover::DRAFTING);
    let is_content = |at: &usize| {
        let word = &words[*at];
        // "Send that to Sam" has no content.
        let starts = word.is(CONTENT) && (*at > 0 || word.text != "that");
        let is_to_do = verb.is("tell ask remind") && *at > 0 && word.is("to if whether when");
        let is_noted = verb.is("add create set make") && grammar::follows(words, *at, "todo to-do task reminder note");
        let is_filed = verb.is("open file create raise make")
            && word.is("for about that")
            && has(&words[..*at], "issue bug ticket");
        (is_message && (starts || is_to_do)) || is_noted || is_filed
    };
    (0..words.len()).find(is_content).unwrap_or(words.len())
}

pub fn turn(text: &str) -> Instructions {
    let mut all = Instructions::default();
    for passage in passages(text) {
        let is_request = || clauses(passage.text).iter().any(|clause| opening(clause).is_request);
        let is_question = passage.text.trim_end().ends_with('?') && !is_request();
        let is_listed = passage.heading.is_some_and(|heading| !authorship::hands_over(heading));
        add_sentence(&mut all, passage.text, is_question || is_listed);
    }
    if has_phrase(text, CHANGES_OF_MIND) {
        all.given.clear();
    }
    all.is_held_back |= wants_to_see_first(text);
    all
}

/// Whether words put something off to a time, and whether that time comes round again.
pub fn timing(words: &[Word]) -> (bool, bool) {
    let has_period = |at: usize| words[at + 1..].iter().take(3).any(|word| word.is_in(PERIODS));
    // "The daily report" is a thing that there is.
    let is_recurring = |at: usize| {
        (words[at].is_in(RECURRING) && !grammar::follows(words, at, "the my our"))
            || (words[at].is("every each") && has_period(at))
    };
    let is_for_later = |at: usize| {
        words[at].is_in(LATER)
            || (words[at].is("on in at next") && has_period(at))
            || (words[at].is("at") && words.get(at + 1).is_some_and(Word::is_number))
    };
    ((0..words.len()).any(is_for_later), (0..words.len()).any(is_recurring))
}

fn add_sentence(all: &mut Instructions, sentence: &str, mut orders_nothing: bool) {
    let (first, mut said) = (all.given.len(), Vec::new());
    let (mut fronted, mut is_refusing, mut is_in_content, mut is_stating) = (Vec::new(), false, false, false);
    for clause in clauses(sentence) {
        let is_joined = clause[0].text == "and";
        let clause = &clause[usize::from(is_joined)..];
        let is_asked = opening(clause).is_request;
        is_stating &= is_joined && !is_asked;
        let verb = verb_in(clause).filter(|_| !orders_nothing && !is_stating);
        // "Tell Sam that I am late and push the meeting" may all be the message.
        if is_in_content
            && (verb.is_none()
                || !all.given.last().is_some_and(|last| cover::MESSAGING.has(&last.verb))
                || !clause.iter().any(|word| word.is_name))
        {
            continue;
        }
        let end = verb.map_or(clause.len(), |at| at + 1 + before_content(&clause[at + 1..], &clause[at]));
        is_in_content = end < clause.len();
        let own = &clause[..end];
        is_stating |= verb.is_none() && !is_asked && has(&own[..own.len().min(3)], STATING);
        orders_nothing |= verb.is_none() && has(own, REPORTING.0);
        // A draft of a pull request is a kind of pull request.
        all.is_held_back |= has(own, DRAFTS) && !has(own, "pr pull mr");
        let negation = own.iter().position(|word| word.is_in(NEGATIONS));
        let kept = if is_refusing && verb.is_none() { 0 } else { negation.unwrap_or(own.len()) };
        is_refusing = kept < own.len();
        all.refused.extend(own[kept..].iter().flat_map(|word| [word.text.clone(), cover::stem(&word.text)]));
        let is_short = own[..kept].iter().take_while(|word| !word.is_in(PLACES)).count() <= 3;
        match (verb.filter(|at| *at < kept), all.given[first..].last_mut()) {
            (Some(at), _) => {
                let instruction = instruction(sentence, &own[..kept], at, &fronted, &all.words);
                // "Pull and restart the stack."
                let is_bare = |last: &&mut Instruction| {
                    last.objects.is_empty() && Words("pull update upgrade stop").has(&last.verb)
                };
                if let Some(last) = all.given[first..].last_mut().filter(is_bare) {
                    last.objects.clone_from(&instruction.objects);
                }
                all.given.push(instruction);
            }
            (None, None) if own[0].is_in(PLACES) => fronted.extend_from_slice(&own[..kept]),
            // "Restart sonarr and radarr."
            (None, Some(last)) if is_short && kept > 0 && !has(own, STATING) => {
                last.objects.extend([Word::joint()].into_iter().chain(own[..kept].iter().cloned()));
            }
            (None, _) => {}
        }
        all.words.extend_from_slice(&own[..kept]);
        // "After that" and "one after the other" only give the order of things.
        let is_sequence = own.last().is_some_and(|last| last.is("that other another"));
        said.extend(own.iter().filter(|word| !(is_sequence && word.text == "after")).cloned());
    }
    let is_conditional = has(&said, CONDITIONS);
    let (is_for_later, is_recurring) = timing(&said);
    // A sentence that only says "wait", "don't" or "only if" is about the orders before it.
    let is_afterthought =
        all.given.len() == first && (is_conditional || has(&said[..said.len().min(3)], "wait don't dont no not stop"));
    for instruction in &mut all.given[if is_afterthought { 0 } else { first }..] {
        instruction.is_conditional |= is_conditional || is_afterthought;
        instruction.is_for_later |= is_for_later;
        instruction.is_recurring |= is_recurring;
    }
}

/// The order of a clause whose verb stands at `at`.
fn instruction(sentence: &str, clause: &[Word], at: usize, fronted: &[Word], earlier: &[Word]) -> Instruction {
    let objects = [&clause[at + 1..], fronted, &clause[opening(clause).length.min(at)..at]].concat();
    let is_said = |word: &Word| !word.is("please pls plz now thanks thx just quickly first then also ok okay so");
    let points_back = at + 1 == clause.len() || has(&clause[at + 1..], PRONOUNS);
    Instruction {
        verb: clause[at].text.clone(),
        objects: objects.into_iter().filter(is_said).collect(),
        antecedents: if points_back { earlier.to_vec() } else { Vec::new() },
        is_for_later: false,
        is_recurring: false,
        is_conditional: false,
        sentence: sentence.trim().to_owned(),
    }
}

pub fn wants_to_see_first(text: &str) -> bool {
    has_phrase(text, TO_SEE_FIRST) && has_phrase(text, "first|before")
}

/// "Ok, thanks" closes a matter, and is none.
pub fn is_go_ahead(text: &str) -> bool {
    if text.len() > 80 || text.contains('?') {
        return false;
    }
    let words = words_of(text);
    let assents = has(&words, ASSENTS) || (has(&words, "ok okay") && !has(&words, "thanks thank"));
    assents && words.iter().all(|word| word.is(ASSENTS) || word.is(BESIDE_ASSENT))
}
