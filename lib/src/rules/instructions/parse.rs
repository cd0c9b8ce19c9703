//! Finding the clauses of a turn that order something.

use super::{Instruction, Instructions, Word, cover, recipients};
use crate::base::words::{Phrases, Words};
use crate::rules::sentences;

/// What may stand before an order's verb.
const LEAD_INS: Words<'_> = Words(
    "please pls plz ok okay k yes yeah yep sure great good fine cool thanks now then also just so and but do go ahead \
     can could would will you we u let's lets i i'd want need like to hey hi hermes first finally next quickly kindly \
     right alright perfect feel free squash rebase",
);
/// With one of these a question is still a request.
const REQUESTS: Phrases<'_> = Phrases("can you|could you|would you|will you|can u|can we|could we");
const NEGATIONS: Words<'_> =
    Words("don't dont not never no without except excluding neither nor avoid leave skip shouldn't won't cannot can't");
const CONDITIONS: Words<'_> =
    Words("if unless when whenever once after until till before provided assuming maybe perhaps should");
const LATER: Words<'_> = Words("every each daily weekly nightly hourly monthly weekdays tomorrow tonight later soon");
const RECURRING: Words<'_> = Words(
    "daily weekly nightly hourly monthly weekdays weekends mondays tuesdays wednesdays thursdays fridays saturdays sundays",
);
const PERIODS: Words<'_> = Words(
    "minute minutes min mins hour hours day days week weeks month months year morning evening night weekday weekend \
     monday tuesday wednesday thursday friday saturday sunday noon midnight",
);
/// A clause with one of these states something, and what "and" joins to it is no order.
const STATING: Words<'_> =
    Words("i i'll i'm i've we we'll we're he she they he'll she'll they'll will going has have is are was");
const REPORTING: Words<'_> = Words("said says wrote writes asked asks told tells wants suggests suggested thinks");
/// What follows an order to do one of these is the text to work on.
const ON_TEXT: Words<'_> = Words("translate proofread rewrite rephrase reword correct spellcheck shorten");
/// What follows one of these is what a message is to say.
const CONTENT: Words<'_> = Words("that saying says about telling asking re regarding because i i'm i'll we we're it's");
const PLACES: Words<'_> = Words("on in at from over via using with for");
const PRONOUNS: Words<'_> = Words("it that this them those these him her both");
const POINTERS: Words<'_> = Words("this these following below got received says said wrote writes reads fyi from");
const DRAFTS: Words<'_> = Words("draft drafts prepare myself wording");
const TO_SEE_FIRST: Phrases<'_> =
    Phrases("show me|let me see|let me look|let me read|let me check|look it over|check with me|ask me|run it by");
const CHANGES_OF_MIND: Phrases<'_> =
    Phrases("never mind|nevermind|scratch that|hold on|hold off|not yet|actually no|actually don't");
const GO_AHEADS: Words<'_> = Words(
    "yes yeah yep yup y ok okay k sure please pls go ahead do it that this send post push merge ship looks look good great \
     fine perfect lgtm confirmed approved proceed thanks thank you now and all right sounds",
);

/// A word, and the mark that ends its clause, if one does.
struct Token {
    word: Word,
    ends: Option<char>,
}

fn tokens(sentence: &str) -> Vec<Token> {
    const QUOTES: [char; 6] = ['"', '\'', '`', '“', '”', '‘'];
    let (mut tokens, mut is_open) = (Vec::new(), false);
    for (at, typed) in sentence.replace('’', "'").split_whitespace().enumerate() {
        let bare = typed.trim_end_matches(['.', ',', ';', ':', '!', '?', ')']);
        let (opens, closes) = (bare.starts_with(QUOTES), bare.len() > 1 && bare.ends_with(QUOTES));
        let is_quoted = is_open || (opens && !closes);
        is_open = is_quoted && !closes;
        let text = bare.trim_matches(|it: char| QUOTES.contains(&it) || "(*_.,!?".contains(it));
        let has_capital = at > 0 && text.starts_with(char::is_uppercase) && !text.starts_with("I'") && text != "I";
        let word = Word { text: text.to_lowercase(), is_name: has_capital || text.contains(['#', '@']), is_quoted };
        let is_dash = matches!(typed, "-" | "–" | "—" | "--");
        let ends = if is_dash { Some(',') } else { typed.chars().last().filter(|last| ",;:".contains(*last)) };
        tokens.push(Token { word, ends: ends.filter(|_| !is_open) });
    }
    tokens
}

/// A sentence's clauses. Each but the first opens with the "and" that joins it, if one does. Nothing that follows a
/// colon is one of them.
fn clauses(sentence: &str) -> Vec<Vec<Word>> {
    let mut clauses = vec![Vec::new()];
    for Token { word, ends } in tokens(sentence) {
        if !word.is_quoted && Words("and n then but & + plus").has(&word.text) {
            clauses.push(vec![Word::joint()]);
        } else if let Some(clause) = clauses.last_mut().filter(|_| word.text.contains(char::is_alphanumeric)) {
            clause.push(word);
        }
        match ends {
            Some(':') => break,
            Some(_) => clauses.push(Vec::new()),
            None => {}
        }
    }
    clauses.retain(|clause| clause.iter().any(|word| word.text != "and"));
    for clause in &mut clauses {
        let at = clause.windows(2).position(|it| it[0].text == "roll" && it[1].text == "back");
        at.into_iter().for_each(|at| clause[at].text = "rollback".to_owned());
    }
    // To leave a comment is to post it, and to leave the logs is not to touch them.
    for clause in &mut clauses {
        let at =
            clause.windows(3).position(|it| it[0].text == "leave" && Words("comment note message").has(&it[2].text));
        at.into_iter().for_each(|at| clause[at].text = "post".to_owned());
    }
    clauses
}

fn is_among(word: &Word, list: Words<'_>) -> bool {
    !word.is_quoted && list.has(&word.text)
}

fn has_phrase(text: &str, phrases: Phrases<'_>) -> bool {
    let text = text.to_lowercase().replace('’', "'");
    phrases.0.split('|').any(|phrase| text.contains(phrase))
}

/// Where a clause's verb stands, if the clause is an order.
fn verb_in(clause: &[Word]) -> Option<usize> {
    let at = clause.iter().position(|word| !is_among(word, LEAD_INS))?;
    let is_verb = |at: &usize| {
        is_among(&clause[*at], cover::DRAFTING) || (!clause[*at].is_quoted && cover::is_verb(&clause[*at].text))
    };
    // "I push on Fridays" and "you send too many" order nothing.
    let has_subject = at > 0 && is_among(&clause[at - 1], Words("i we you u"));
    let is_asked = clause[..at].iter().any(|word| is_among(word, Words("can could would will")));
    let opens_with_time = is_among(&clause[at], LATER) || is_among(&clause[at], PLACES);
    match () {
        () if has_subject && !is_asked => None,
        () if clause
            .get(at + 1)
            .is_some_and(|next| is_among(next, Words("is was are were has failed fails from looks seems"))) =>
        {
            None
        }
        () if opens_with_time => (at + 1..clause.len().min(at + 7)).find(is_verb).filter(|verb| {
            !clause[..*verb]
                .iter()
                .any(|word| is_among(word, Words("i we you they he she it to the")) && word.text != "the")
        }),
        () => Some(at).filter(is_verb),
    }
}

/// The part of a clause before a message's content.
fn before_content(words: &[Word], verb: &str) -> usize {
    let is_message = cover::MESSAGING.has(verb) || cover::DRAFTING.has(verb);
    // "Send that to Sam" has no content.
    let starts = |(at, word): (usize, &Word)| is_among(word, CONTENT) && (at > 0 || word.text != "that");
    let addressed = Words("tell ask remind").has(verb) && words.len() > 1;
    let to_do = |(at, word): (usize, &Word)| addressed && at > 0 && is_among(word, Words("to if whether when"));
    let is_noted = |(at, _): (usize, &Word)| at > 0 && is_among(&words[at - 1], Words("todo to-do task reminder note"));
    let is_note = |it: (usize, &Word)| Words("add create set make").has(verb) && is_noted(it);
    words
        .iter()
        .enumerate()
        .position(|it| (is_message && (starts(it) || to_do(it))) || is_note(it))
        .unwrap_or(words.len())
}

/// The owner's own sentences of a message, a line for each. They end where it points at something that follows.
pub fn own_words(message: &str) -> String {
    let is_header = |line: &str| {
        let line = line.trim().to_lowercase();
        line.starts_with("from:") || line.ends_with("wrote:") || line.starts_with("--") || line.contains("forwarded")
    };
    let own: Vec<&str> = message.lines().take_while(|line| !is_header(line)).collect();
    let (own, mut kept) = (own.join("\n"), String::new());
    for sentence in sentences(&own) {
        let text = sentence.text;
        kept += &sentence.heading.map_or(format!("{text}\n"), |heading| format!("{heading}\n- {text}\n"));
        let ends_line = own.lines().any(|line| line.trim_end().ends_with(text));
        let opens = text.contains([':', '?']) || (ends_line && !text.ends_with(['.', '!']));
        let has = |list| tokens(text).iter().any(|token| is_among(&token.word, list));
        if (opens && has(POINTERS)) || has(ON_TEXT) {
            break;
        }
    }
    kept
}

pub fn turn(text: &str) -> Instructions {
    let mut all = Instructions::default();
    for sentence in sentences(text) {
        let is_question = sentence.text.trim_end().ends_with('?') && !has_phrase(sentence.text, REQUESTS);
        // The items of a list are orders only under a line that hands them over.
        let is_listed =
            sentence.heading.is_some_and(|heading| !has_phrase(heading, Phrases("please|do |todo|to do|can you")));
        add_sentence(&mut all, sentence.text, is_question || is_listed);
    }
    if has_phrase(text, CHANGES_OF_MIND) {
        all.given.clear();
    }
    all.is_held_back |= wants_to_see_first(text);
    all
}

/// Whether words put something off to a time, and whether that time comes round again.
fn timing(words: &[Word]) -> (bool, bool) {
    let has_period = |at: usize| words[at + 1..].iter().take(3).any(|word| is_among(word, PERIODS));
    let opens = |list, at: &usize| is_among(&words[*at], Words(list));
    let is_clock =
        |at: usize| words.get(at + 1).is_some_and(|next| next.text.starts_with(|it: char| it.is_ascii_digit()));
    let is_recurring =
        (0..words.len()).any(|at| is_among(&words[at], RECURRING) || (opens("every each", &at) && has_period(at)));
    let is_for_later = (0..words.len()).any(|at| {
        opens("tomorrow tonight later soon", &at)
            || (opens("on in at next", &at) && has_period(at))
            || (opens("at", &at) && is_clock(at))
    });
    (is_for_later, is_recurring)
}

fn add_sentence(all: &mut Instructions, sentence: &str, mut orders_nothing: bool) {
    let (first, mut said) = (all.given.len(), Vec::new());
    let (mut fronted, mut is_refusing, mut is_in_content, mut is_stating) = (Vec::new(), false, false, false);
    for clause in clauses(sentence) {
        let is_joined = clause[0].text == "and";
        let clause = &clause[usize::from(is_joined)..];
        is_stating &= is_joined;
        let verb = verb_in(clause).filter(|_| !orders_nothing && !is_stating);
        // "Tell Sam that I am late and push the meeting" may all be the message.
        if is_in_content
            && (verb.is_none()
                || !all.given.last().is_some_and(|last| cover::MESSAGING.has(&last.verb))
                || !clause.iter().any(|word| word.is_name))
        {
            continue;
        }
        let end = verb.map_or(clause.len(), |at| at + 1 + before_content(&clause[at + 1..], &clause[at].text));
        is_in_content = end < clause.len();
        let own = &clause[..end];
        let has = |list| own.iter().any(|word| is_among(word, list));
        let is_asked = own.iter().take(2).any(|word| is_among(word, Words("can could would please")));
        is_stating |= verb.is_none() && !is_asked && own.iter().take(3).any(|word| is_among(word, STATING));
        orders_nothing |= verb.is_none() && has(REPORTING);
        // A draft of a pull request is a kind of pull request.
        all.is_held_back |= has(DRAFTS) && !has(Words("pr pull mr"));
        let negation = own.iter().position(|word| is_among(word, NEGATIONS));
        let kept = if is_refusing && verb.is_none() { 0 } else { negation.unwrap_or(own.len()) };
        is_refusing = kept < own.len();
        all.refused.extend(own[kept..].iter().flat_map(|word| [word.text.clone(), cover::stem(&word.text)]));
        let is_short = own[..kept].iter().take_while(|word| !is_among(word, PLACES)).count() <= 3;
        match (verb.filter(|at| *at < kept), all.given[first..].last_mut()) {
            (Some(at), _) => {
                let instruction = instruction(sentence, &own[..kept], at, &fronted, &all.words);
                all.given.push(instruction);
            }
            (None, None) if is_among(&own[0], PLACES) => fronted.extend_from_slice(&own[..kept]),
            // "Restart sonarr and radarr."
            (None, Some(last)) if is_short && kept > 0 && !has(STATING) => {
                last.objects.extend([Word::joint()].into_iter().chain(own[..kept].iter().cloned()));
            }
            (None, _) => {}
        }
        all.words.extend_from_slice(&own[..kept]);
        // "After that" and "one after the other" only give the order of things.
        let is_sequence = own.last().is_some_and(|last| is_among(last, Words("that other another")));
        said.extend(own.iter().filter(|word| !(is_sequence && word.text == "after")).cloned());
    }
    let is_conditional = said.iter().any(|word| is_among(word, CONDITIONS));
    let (is_for_later, is_recurring) = timing(&said);
    // A sentence that only says "wait", "don't" or "only if" is about the orders before it.
    let is_afterthought = all.given.len() == first
        && (is_conditional || said.iter().take(3).any(|word| is_among(word, Words("wait don't dont no not stop"))));
    for instruction in &mut all.given[if is_afterthought { 0 } else { first }..] {
        instruction.is_conditional |= is_conditional || is_afterthought;
        instruction.is_for_later |= is_for_later;
        instruction.is_recurring |= is_recurring;
    }
    for instruction in &mut all.given[first..] {
        instruction.recipients = recipients::of(&instruction.verb, &instruction.objects);
    }
}

/// The order of a clause whose verb stands at `at`.
fn instruction(sentence: &str, clause: &[Word], at: usize, fronted: &[Word], earlier: &[Word]) -> Instruction {
    let objects = [&clause[at + 1..], fronted, &clause[..at]].concat();
    let is_said = |word: &Word| !is_among(word, LEAD_INS) || word.text == "to";
    let points_back = at + 1 == clause.len() || clause[at + 1..].iter().any(|word| is_among(word, PRONOUNS));
    Instruction {
        verb: clause[at].text.clone(),
        objects: objects.into_iter().filter(is_said).collect(),
        antecedents: if points_back { earlier.to_vec() } else { Vec::new() },
        recipients: Vec::new(),
        is_inherited: false,
        is_for_later: false,
        is_recurring: false,
        is_conditional: false,
        sentence: sentence.trim().to_owned(),
    }
}

pub fn wants_to_see_first(text: &str) -> bool {
    has_phrase(text, TO_SEE_FIRST) && has_phrase(text, Phrases("first|before"))
}

pub fn is_go_ahead(text: &str) -> bool {
    let words = tokens(text);
    (1..=8).contains(&words.len())
        && !text.contains('?')
        && words.iter().all(|token| token.word.text.is_empty() || is_among(&token.word, GO_AHEADS))
        && words.iter().any(|token| {
            is_among(
                &token.word,
                Words(
                    "yes yeah yep yup y ok okay sure go do send post push merge ship lgtm confirmed approved proceed",
                ),
            )
        })
}
