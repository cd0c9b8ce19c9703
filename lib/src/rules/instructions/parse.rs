//! Finding the clauses of a turn that order something.

use super::authorship::{self, passages};
use super::grammar::{
    self, LATER, NEGATIONS, PERIODS, PLACES, RECURRING, REPORTING, Word, has, has_phrase, is_at, opening, states,
};
use super::spelling::words_of;
use super::verbs::{self, DRAFTING, MESSAGING};
use super::{Instruction, Instructions};
use crate::base::words::Words;

const CONDITIONS: &str = "if unless when whenever once after until till before provided assuming maybe perhaps should";
/// A clause with one of these states something, and what "and" joins to it is no order.
const STATING: &str = "i i'll i'm i've we we'll we're he she they he'll she'll they'll will going has have is are was";
/// What follows one of these is what a message is to say.
const CONTENT: &str = "that saying says about telling asking re regarding because i i'm i'll we we're it's";
const PRONOUNS: &str = "it that this them those these him her both his their its";
const DRAFTS: &str = "draft drafts prepare myself wording";
const TO_SEE_FIRST: &str = "show me|show it to me|let me see|let me look|let me read|let me check|look it over|\
    check with me|ask me|run it by|run it past";
const CHANGES_OF_MIND: &str = "never mind|nevermind|scratch that|hold on|hold off|not yet|actually no|actually don't";
const ASSENTS: &str = "yes yeah yep yup y sure go do send post push merge ship lgtm confirmed confirm approved proceed \
    absolutely definitely fire";
const PRAISE: &str = "good great fine perfect lovely";
const BESIDE_ASSENT: &str = "ok okay k please ahead it that this off out away on looks look thanks thank you now and all right \
    sounds that's thats it's its is as for to him her them then just cool nice one cheers ta works";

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
    let is_verb = |at: &usize| !clause[*at].is_quoted && verbs::can_order(&clause[*at].text);
    let first = clause.get(at)?;
    if is_at(clause, at + 1, "is was are were has failed fails from looks seems keeps went didn't") {
        return None;
    }
    if first.is_in(LATER) || first.is_in(RECURRING) || first.is_in(PLACES) || first.is("every each") {
        let verb = (at + 1..clause.len().min(at + 8)).find(is_verb)?;
        return (!has(&clause[at..verb], "i we you they he she it to")).then_some(verb);
    }
    // Any word can be a verb before "it" or "the", though it only covers a command that has that very word.
    let is_closed_class =
        [CONDITIONS, NEGATIONS.0, "do wait hold only during about except what why how all of to like"];
    let looks_like_one = is_at(clause, at + 1, "it them the that this my")
        && !first.is_quoted
        && !states(clause)
        && !is_closed_class.iter().any(|list| first.is(list));
    (is_verb(&at) || looks_like_one).then_some(at)
}

/// Whether a clause that opens a turn's orders may be one with a verb that is in no list: "vacuum logs on the nas".
fn has_form_of_order(clause: &[Word]) -> bool {
    let [verb, rest @ ..] = &clause[opening(clause).length..] else { return false };
    let lists = [CONDITIONS, NEGATIONS.0, PLACES.0, grammar::DETERMINERS.0, "what why how where which who any only"];
    let is_placed = has(rest, "on onto to") || !verbs::Way::of_order(&verb.text).is_empty();
    let is_plain = !states(clause) && !has(clause, REPORTING.0) && timing(clause) == (false, false);
    is_placed && is_plain && !verb.is_quoted && !rest.is_empty() && !lists.iter().any(|list| verb.is(list))
}

/// The part of a clause before a message's content.
fn before_content(words: &[Word], verb: &Word) -> usize {
    let is_message = verb.is_in(MESSAGING) || verb.is_in(DRAFTING);
    let is_content = |at: &usize| {
        let word = &words[*at];
        // "Send that to Sam" has no content.
        let starts = word.is(CONTENT) && (*at > 0 || word.text != "that");
        let is_to_do = verb.is("tell ask remind") && *at > 0 && word.is("to if whether when");
        let is_noted = verb.is("add create set make") && grammar::follows(words, *at, "todo to-do task reminder note");
        let is_filed = verb.is("open file create raise make")
            && word.is("for about that saying titled called")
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
    if wants_to_see_first(text) {
        all.is_held_back = true;
        all.given.iter_mut().for_each(|given| given.is_conditional = true);
    }
    all
}

/// Whether words put something off to a time, and whether that time comes round again.
pub fn timing(words: &[Word]) -> (bool, bool) {
    let has_period = |at: usize| words[at + 1..].iter().take(3).any(|word| word.is_in(PERIODS));
    // "The daily report" is a thing that there is.
    let is_recurring = |at: usize| {
        (words[at].is_in(RECURRING) && !grammar::follows(words, at, "the my our"))
            || (words[at].is("every each") && has_period(at))
            || (words[at].is("once twice") && is_at(words, at + 1, "a per") && has_period(at))
    };
    let is_for_later = |at: usize| {
        words[at].is_in(LATER)
            || (words[at].is("on in at next") && has_period(at))
            || (words[at].is("at") && words.get(at + 1).is_some_and(Word::is_number))
    };
    ((0..words.len()).any(is_for_later), (0..words.len()).any(is_recurring))
}

/// What the clauses of one sentence have come to.
#[derive(Default)]
struct Sentence {
    /// The place that stands before the first verb: "on the nas, …".
    fronted: Vec<Word>,
    /// The words that may put a condition or a time on its orders.
    said: Vec<Word>,
    is_refusing: bool,
    /// The last clause states something, so what "and" joins to it is no order.
    is_stating: bool,
    /// The content of a message or note has begun.
    content: Option<Vec<Word>>,
}

/// Whether a clause goes on with some content. "Tell Sam to wait and restart the router" is all for Sam.
fn is_more_content(content: &[Word], clause: &[Word], is_joined: bool, last: Option<&Instruction>) -> bool {
    let is_message = last.is_some_and(|last| MESSAGING.has(&last.verb));
    let foretells = has(content, "to i'll we'll he'll she'll they'll will can could should must please");
    let is_apart = clause.iter().any(|word| word.is_name) || (is_joined && !foretells);
    !(is_message && is_apart && verb_in(clause).is_some())
}

/// Where a clause begins to say what is not to be done. "Plex won't start" only says what is wrong.
fn refusal_in(clause: &[Word], has_verb: bool) -> Option<usize> {
    let negation = clause.iter().position(|word| word.is_in(NEGATIONS))?;
    let is_news = !has_verb && negation > 0 && states(clause) && !has(clause, "you want need should must except");
    (!is_news).then_some(negation)
}

/// Whether what follows a clause may be what somebody else ordered. "The log says the disk is full" has said it all.
fn reports_an_order(clause: &[Word]) -> bool {
    let Some(verb) = clause.iter().position(|word| word.is_in(REPORTING)) else { return false };
    let is_of_a_person = verb > 0 && (clause[verb - 1].has_capital || clause[verb - 1].is("he she they boss"));
    let said = &clause[verb + 1..];
    is_of_a_person || said.is_empty() || has(said, "to me us please") || verb_in(said).is_some()
}

fn puts_a_condition(words: &[Word]) -> bool {
    (0..words.len()).any(|at| {
        // "After that" only gives the order of things, and what is done now is done "before the film".
        let is_sequence =
            words[at].is("after") && (is_at(words, at + 1, "that another") || is_at(words, at + 2, "other"));
        let is_deadline = words[at].is("before") && is_at(words, at + 1, "the my our");
        let is_count = words[at].is("once") && is_at(words, at + 1, "a per more") && !is_at(words, at + 2, "pr");
        words[at].is(CONDITIONS) && !is_sequence && !is_deadline && !is_count
    })
}

/// Whether words without a verb ask for a recurring job: "daily at 7, the weather", "I'd like a weekly digest".
fn wishes_for_a_job(words: &[Word]) -> bool {
    let body = &words[opening(words).length..];
    let is_wish = is_at(body, 0, "i i'd") && is_at(body, 1, "want need like") && is_at(body, 2, "a an the you");
    let rest = if is_wish { &body[3..] } else { body };
    let is_a_thing = is_at(rest, 0, "the my our") || has(rest, "runs why what how") || has(rest, NEGATIONS.0);
    timing(rest).1 && rest.len() > 1 && !states(rest) && !is_a_thing
}

fn add_sentence(all: &mut Instructions, text: &str, mut orders_nothing: bool) {
    let (first, mut sentence) = (all.given.len(), Sentence::default());
    for clause in clauses(text) {
        let is_joined = clause[0].text == "and";
        let clause = &clause[usize::from(is_joined)..];
        if let Some(content) = &mut sentence.content
            && is_more_content(content, clause, is_joined, all.given.last())
        {
            content.extend_from_slice(clause);
            continue;
        }
        let is_asked = opening(clause).is_request;
        sentence.is_stating &= is_joined && !is_asked;
        let unlisted = || (all.given.is_empty() && has_form_of_order(clause)).then(|| opening(clause).length);
        let verb = verb_in(clause).or_else(unlisted).filter(|_| !orders_nothing && !sentence.is_stating);
        let end = verb.map_or(clause.len(), |at| at + 1 + before_content(&clause[at + 1..], &clause[at]));
        let own = &clause[..end];
        sentence.content = (end < clause.len()).then(|| clause[end..].to_vec());
        sentence.is_stating |= verb.is_none() && !is_asked && has(&own[..own.len().min(3)], STATING);
        orders_nothing |= verb.is_none() && reports_an_order(own);
        sentence.add_clause(all, first, own, verb, text);
    }
    if all.given.len() == first && !orders_nothing && wishes_for_a_job(&words_of(text)) {
        let wish = [&[Word::plain("schedule")], &words_of(text)[..]].concat();
        sentence.said.clone_from(&wish);
        all.given.push(instruction(text, &wish, 0, &[], &[]));
    }
    let said = &sentence.said;
    let (is_conditional, (is_for_later, is_recurring)) = (puts_a_condition(said), timing(said));
    // A sentence that only says "wait", "don't" or "only if" is about the orders before it.
    let is_afterthought =
        all.given.len() == first && (is_conditional || has(&said[..said.len().min(3)], "wait don't dont no not stop"));
    for instruction in &mut all.given[if is_afterthought { 0 } else { first }..] {
        instruction.is_conditional |= is_conditional || is_afterthought;
        instruction.is_for_later |= is_for_later;
        instruction.is_recurring |= is_recurring;
    }
}

impl Sentence {
    /// `own` is a clause without any content, and `first` the sentence's first order among the turn's.
    fn add_clause(&mut self, all: &mut Instructions, first: usize, own: &[Word], verb: Option<usize>, text: &str) {
        // A draft of a pull request is a kind of pull request.
        all.is_held_back |= has(own, DRAFTS) && !has(own, "pr mr");
        let refusal = refusal_in(own, verb.is_some());
        let kept = if self.is_refusing && verb.is_none() { 0 } else { refusal.unwrap_or(own.len()) };
        self.is_refusing = kept < own.len();
        all.refused.extend(own[kept..].iter().flat_map(|word| [word.text.clone(), verbs::stem(&word.text)]));
        let is_short = own[..kept].iter().take_while(|word| !word.is_in(PLACES)).count() <= 3;
        // "It crashed at 6, after the update" is why, and not when.
        let is_background = verb.is_none()
            && all.given.is_empty()
            && states(own)
            && !is_at(own, opening(own).length, CONDITIONS)
            && !has(own, "if unless once maybe perhaps plan tomorrow tonight later");
        match (verb.filter(|at| *at < kept), all.given[first..].last_mut()) {
            (Some(at), last) => {
                let instruction = instruction(text, &own[..kept], at, &self.fronted, &all.words);
                // "Pull and restart the stack."
                let is_bare = |last: &&mut Instruction| {
                    last.objects.is_empty() && Words("pull update upgrade stop rebuild").has(&last.verb)
                };
                if let Some(last) = last.filter(is_bare) {
                    last.objects.clone_from(&instruction.objects);
                }
                all.given.push(instruction);
            }
            (None, None) if own[0].is_in(PLACES) => self.fronted.extend_from_slice(&own[..kept]),
            // "Restart sonarr and radarr."
            (None, Some(last)) if is_short && kept > 0 && !states(own) => {
                last.objects.extend([Word::joint()].into_iter().chain(own[..kept].iter().cloned()));
            }
            (None, _) => {}
        }
        all.words.extend_from_slice(&own[..kept]);
        if !is_background {
            self.said.extend_from_slice(own);
        }
    }
}

/// The order of a clause whose verb stands at `at`.
fn instruction(sentence: &str, clause: &[Word], at: usize, fronted: &[Word], earlier: &[Word]) -> Instruction {
    let objects = [&clause[at + 1..], fronted, &clause[opening(clause).length.min(at)..at]].concat();
    let is_said = |word: &Word| !word.is("please pls plz now thanks thx just quickly first then also ok okay so");
    let points_back = at + 1 == clause.len() || has(&clause[at + 1..], PRONOUNS) || is_at(clause, at + 1, "on");
    Instruction {
        verb: verb_meant(&clause[at..]).to_owned(),
        objects: objects.into_iter().filter(is_said).collect(),
        antecedents: if points_back { [&[Word::joint()], earlier].concat() } else { Vec::new() },
        is_for_later: false,
        is_recurring: false,
        is_conditional: false,
        sentence: sentence.trim().to_owned(),
    }
}

/// "Turn it off" is "stop it", and "mark it closed" is "close it".
fn verb_meant(order: &[Word]) -> &str {
    let verb = order[0].text.as_str();
    let ends_with = |particles| is_at(order, 1, particles) || order[order.len() - 1].is(particles);
    let is_set_on = (1..order.len()).any(|at| order[at].is("up on") && is_at(order, at + 1, "on again"));
    match verb {
        "take" if has(order, "snapshot") => "snapshot",
        "take" | "make" if has(order, "backup") => "backup",
        "back" if has(order, "up") => "backup",
        "push" | "put" if has(order, "live") => "ship",
        "apply" | "install" if has(order, "updates upgrades patches") => "upgrade",
        "set" if is_at(order, 1, "up") && has(order, "on") => "install",
        "drop" if order.get(1).is_some_and(|it| it.text.contains('.')) && has(order, "in into onto") => "put",
        "start" | "trigger" if is_at(order, 1, "a an") && order.get(2).is_some_and(|it| verbs::is_verb(&it.text)) => {
            &order[2].text
        }
        _ if verbs::is_phrasal(verb) && has(order, "out") && has(order, "of") => "stop",
        "roll" if has(order, "back") => "rollback",
        "mark" if has(order, "done closed resolved fixed complete completed") => "close",
        _ if verbs::is_phrasal(verb) && has(order, "off down") => "stop",
        _ if verbs::is_phrasal(verb) && (ends_with("up on") || is_set_on) => "start",
        _ => verb,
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
    let approves = has(&words, "ok okay k") || (has(&words, PRAISE) && has(&words, "looks look sounds that's thats"));
    let is_question = is_at(&words, 0, "is") || (is_at(&words, 0, "do") && is_at(&words, 1, "you"));
    let assents = !is_question && (has(&words, ASSENTS) || (approves && !has(&words, "thanks thank cheers ta")));
    assents && words.iter().all(is_chatter)
}

/// Whether a word only agrees or is polite, and names nothing.
pub fn is_chatter(word: &Word) -> bool {
    word.is(ASSENTS) || word.is(PRAISE) || word.is(BESIDE_ASSENT)
}
