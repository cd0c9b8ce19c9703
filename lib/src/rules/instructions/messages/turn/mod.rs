//! Accounting for a whole turn. An order counts only if all before it leads up to it, and all after it is its content,
//! another order, or a remark that takes nothing back.

mod surroundings;

use super::addressees::{self, Addressee};
use super::complement;
use super::order::{self, COPYING, DRAFTING, Kind, MESSAGES, Order};
use super::referents::Referents;
use super::reservations::{HOLDING_BACK, Mode, Reservations, corrects};
use crate::rules::instructions::authorship::{self, Gap, Passage};
use crate::rules::instructions::grammar::{self, Word, clause_end, has, is_at, is_time, opening};
use crate::rules::instructions::{parse, spelling};

/// "… and say that …" goes on with the message.
const SAYING: &str =
    "say saying tell telling ask asking mention explain thank apologise apologize let wish remind subject";
const POINTERS: &str = "this these following below here here's above";
const QUESTIONS: &str =
    "what what's whats when when's where where's who who's why how how's which is are was did does do should shall";

#[derive(Default)]
struct Reader {
    orders: Vec<Order>,
    reservations: Reservations,
    /// The owner wants something written, and has not said to send it.
    is_drafting: bool,
    /// What follows may be someone else's words.
    is_closed: bool,
    /// The same for what came before.
    is_disowned: bool,
    /// The words of clauses that tell of what somebody said or sent.
    reports: Vec<Word>,
    referents: Referents,
    /// Whom the owner wants left out.
    left_out: Vec<String>,
    mode: Mode,
    /// Whether anything but a greeting has been said, and whether the last thing was something for the agent to do.
    has_begun: bool,
    has_ordered: bool,
}

/// What the clauses of one sentence have come to.
#[derive(Default)]
struct Sentence {
    /// Its first order is this one of the turn's.
    first: usize,
    is_requested: bool,
    /// The last clause states something, so what "and" joins to it is no order.
    is_stating: bool,
    /// What follows is inside of something else: "remind me to call Kim and mail Sam".
    is_embedded: bool,
    /// The content tells of what will be done, and "and mail Kim" may belong to that.
    is_foretelling: bool,
    /// The last order has said whom to send to and nothing more.
    awaits_content: bool,
    asks_something: bool,
}

/// The orders of a turn that hold as they stand.
pub fn ordered(text: &str, before: &str) -> Vec<Order> {
    let reader = Reader::of(text, before);
    if reader.reservations.is_held || reader.is_drafting { Vec::new() } else { reader.orders }
}

/// Those of the turn before a go-ahead. "Send it" lifts what held one message back, and "yes" only "show me first".
pub fn confirmed(go_ahead: &str, before: &str) -> Vec<Order> {
    let reader = Reader::of(before, "");
    let is_seen = parse::wants_to_see_first(before) && !grammar::has_phrase(before, "if|unless|once|myself");
    let is_free = !reader.is_drafting && (!reader.reservations.is_held || is_seen);
    let is_released = grammar::has_phrase(go_ahead, "send|post|fire") && reader.orders.len() == 1;
    if is_free || is_released { reader.orders } else { Vec::new() }
}

/// "Many thanks, Alistair".
fn is_sign_off(words: &[Word]) -> bool {
    let polite =
        words.iter().take_while(|word| word.is("thanks cheers kind best warm regards wishes yours sincerely")).count();
    polite > 0 && words.len() <= polite + 1 && words[polite..].iter().all(|word| word.is_name)
}

/// Drops "no need to show me first", and "let me know when it's sent". Neither holds anything back.
fn without_waivers(mut words: Vec<Word>) -> Vec<Word> {
    let mut at = 0;
    while at < words.len() {
        let end = clause_end(&words, at);
        let body = &words[at + opening(&words[at..end]).length..end];
        let is_waiver =
            is_at(body, 0, "no") && is_at(body, 1, "need") && is_at(body, 3, "show check ask run confirm reply");
        let is_receipt = is_at(body, 0, "let tell ping")
            && is_at(body, 1, "me")
            && has(body, "when once if")
            && has(body, "sent done gone replies reply answers");
        if is_waiver || is_receipt {
            words.drain(at..end);
        } else {
            at = end;
        }
    }
    words
}

/// Whether words point at a text: "got this", and not "this morning".
fn points(body: &[Word]) -> bool {
    let is_praised =
        |at: usize| is_at(body, at + 1, "is looks") && is_at(body, at + 2, "good great fine perfect right");
    (0..body.len()).any(|at| body[at].is(POINTERS) && !is_time(body, at + 1) && !is_praised(at))
}

impl Reader {
    fn of(text: &str, before: &str) -> Self {
        let mut reader = Self { referents: Referents::after(before), ..Self::default() };
        for passage in authorship::passages(text) {
            reader.read_sentence(&passage);
        }
        // "Thank Kim. She wrote last night" answers that mail.
        if let [order] = &mut reader.orders[..]
            && let [named] = &order.addressees[..]
            && has(&reader.reports, "emailed mailed wrote")
            && reader.reports.iter().any(|word| word.is("he she") || word.text == named.words[0].text)
        {
            order.answered.get_or_insert_with(|| named.clone());
        }
        let is_left_out = |named: &Addressee| named.words.iter().any(|word| reader.left_out.contains(&word.text));
        let is_contradicted = reader.orders.iter().any(|order| order.addressees.iter().any(is_left_out));
        if reader.is_disowned || is_contradicted {
            reader.orders.clear();
        }
        reader
    }

    fn read_sentence(&mut self, passage: &Passage<'_>) {
        let words = without_waivers(spelling::words_of(passage.text));
        let unquoted: Vec<&str> = words.iter().filter(|word| !word.is_quoted).map(|word| word.text.as_str()).collect();
        self.reservations.is_held |= grammar::has_phrase(&unquoted.join(" "), HOLDING_BACK);
        // What is ticked off has been done.
        self.reservations.is_held |= passage.text.contains(['✅', '✓', '✔', '☑']);
        if words.is_empty()
            || is_sign_off(&words)
            || (words.len() > 1 || passage.text.ends_with(':')) && authorship::hands_over(passage.text)
        {
            return;
        }
        self.begin(passage, &words);
        let mut sentence = Sentence { first: self.orders.len(), ..Sentence::default() };
        let mut at = 0;
        while at < words.len() {
            at = self.read_clause(&words, at, &mut sentence, passage.text);
        }
        let has_order = self.orders.len() > sentence.first;
        if let Some(order) = self.orders.first() {
            let verb = words.iter().position(|word| word.text == order.verb.text).filter(|_| sentence.first == 0);
            self.is_disowned |= corrects(&words[verb.map_or(0, |at| at + 1)..]);
        }
        let is_their_question =
            sentence.asks_something || self.mode == Mode::Dictation || words[words.len() - 1].is_quoted;
        if passage.text.contains('?') && !sentence.is_requested && !is_their_question {
            self.orders.truncate(sentence.first);
            self.question(&words[opening(&words).length..]);
        }
        // A time that stands by itself is for every order.
        let is_for_later = std::mem::take(&mut self.reservations.is_for_later);
        for order in &mut self.orders[if has_order { sentence.first } else { 0 }..] {
            order.is_for_later |= is_for_later;
        }
        self.reservations.is_for_later = is_for_later && self.orders.is_empty();
        self.is_closed |= passage.text.ends_with(':') || (!has_order && points(&words) && self.orders.is_empty());
    }

    /// Pasted text starts on a line of its own, so a further line has to go on with a list of orders.
    fn begin(&mut self, passage: &Passage<'_>, words: &[Word]) {
        let is_handed_over = passage.heading.is_some_and(authorship::hands_over);
        let goes_on = passage.gap == Gap::Line || words[0].is("also and then oh");
        if passage.gap != Gap::Space && self.has_begun && !is_handed_over {
            self.is_closed |= !(self.has_ordered && goes_on);
        }
        let is_dictated = self.mode == Mode::Dictation && (passage.gap == Gap::Space || self.is_closed);
        self.mode = if is_dictated { Mode::Dictation } else { Mode::Order };
    }

    /// A question is harmless where it is about something else.
    fn question(&mut self, body: &[Word]) {
        let is_elsewhere =
            is_at(body, 0, QUESTIONS) && !has(body, "it that this above should shall think mean you real");
        self.is_disowned |= !is_elsewhere && !self.orders.is_empty();
        self.is_closed |= points(body) || has(body, "should shall scam spam phishing legit");
    }

    /// Reads the clause that starts at a word, and returns where the next does.
    fn read_clause(&mut self, words: &[Word], at: usize, sentence: &mut Sentence, text: &str) -> usize {
        let end = clause_end(words, at);
        let (clause, lead) = (&words[at..end], opening(&words[at..end]));
        sentence.is_requested |= lead.is_request && (self.mode == Mode::Order || lead.length == clause.len());
        let (start, body) = (at + lead.length, &clause[lead.length..]);
        if body.is_empty() {
            // An exclamation may be about what is pasted below it.
            self.has_begun |= has(clause, "ugh oof hm hmm damn nice well aw aww ooh wow yay phew argh");
            return end;
        }
        self.has_begun = true;
        if let Some(end) = self.read_copies(words, start, sentence) {
            return end;
        }
        let verb = start + Self::fronted(body);
        if let Some(end) = self.read_gapped(words, start, sentence) {
            return end;
        }
        // After an order, "him" is its addressee.
        let said = &words[verb..];
        let resolved = if self.orders.is_empty() { Referents::resolve(said) } else { said.into() };
        if self.may_order(words, at, verb, sentence)
            && let Some((mut order, taken)) = order::read(&resolved, text)
            && !self.goes_on_saying(&order, sentence)
        {
            self.referents.complete(&mut order, said);
            self.reservations.is_for_later |= (0..verb - start).any(|at| is_time(body, at));
            return verb + self.take(order, said, taken, sentence);
        }
        if self.orders.is_empty() {
            self.lead_up(clause, body, sentence);
        } else {
            self.follow(clause, body, sentence);
        }
        end
    }

    /// "Mail Sam the plan and Kim the budget" leaves out a second verb. Returns where that order ends.
    fn read_gapped(&mut self, words: &[Word], at: usize, sentence: &mut Sentence) -> Option<usize> {
        let is_open = self.mode == Mode::Order && self.orders.len() > sentence.first && !self.is_closed;
        let last = self.orders.last().filter(|last| is_open && last.kind == Kind::Message)?;
        let clause = &words[at..clause_end(words, at)];
        if !(grammar::follows(words, at, "and") && words[at].is_name && is_at(clause, 1, "the my"))
            || grammar::states(clause)
        {
            return None;
        }
        let whole = [std::slice::from_ref(&last.verb), clause].concat();
        let (mut order, taken) = order::read(&whole, &last.sentence)?;
        order.service = order.service.or(last.service);
        Some(at + self.take(order, &whole, taken, sentence) - 1)
    }

    /// How many words give a time or a means before the verb: "every Monday post …", "use Python to mail …".
    fn fronted(body: &[Word]) -> usize {
        if body.len() > 3 && body[0].is("use") && body[2].is("to") {
            return 3;
        }
        let is_fronted =
            |at: &usize| is_time(body, *at) || body[*at].is("on at in every each next this") || body[*at].is_number();
        let length = (0..body.len()).take_while(is_fronted).count();
        if length < body.len() && (0..length).any(|at| is_time(body, at)) { length } else { 0 }
    }

    fn may_order(&self, words: &[Word], at: usize, verb: usize, sentence: &Sentence) -> bool {
        let (is_joined, is_requested) = (words[at].joins(), opening(&words[at..]).is_request);
        let clause = &words[verb..clause_end(words, verb)];
        let is_apart = match self.mode {
            Mode::Order => !(sentence.is_embedded || (sentence.is_stating && is_joined)) || is_requested,
            Mode::Content => {
                has(&words[at..verb], "and then also") && (!sentence.is_foretelling || has(clause, "same too"))
            }
            Mode::Dictation => at == 0 && clause.last().is_some_and(|last| last.ends == Some(':')),
        };
        is_apart && !self.is_closed
    }

    /// "Mail Sam and ask about Kim" has one addressee, and so has "… and thank the kids for me".
    fn goes_on_saying(&self, order: &Order, sentence: &Sentence) -> bool {
        order.verb.is(SAYING) && sentence.awaits_content && order.addressees.iter().all(|it| !it.words[0].is_name)
    }

    /// Takes an order whose words start with its verb, and returns how many belong to its clause.
    fn take(&mut self, order: Order, words: &[Word], taken: std::ops::Range<usize>, sentence: &mut Sentence) -> usize {
        let end = clause_end(words, taken.end - 1);
        let (thing, rest) = (&words[1..taken.start], &words[taken.end..end]);
        let was_for_later = self.reservations.is_for_later;
        self.reservations.scan(thing, Mode::Order);
        // "Ask Sam if …" and "tell Sam to …" go straight on with the content.
        let is_asking = order.verb.is("ask") && is_at(rest, 0, "if whether when what where how why who which for");
        let is_telling = order.verb.is("ask tell remind") && is_at(rest, 0, "to not");
        let is_yes_or_no = is_at(rest, 0, "no")
            && (order.kind == Kind::Reply
                || is_at(rest, 1, "thanks problem worries")
                || (order.verb.is("tell") && rest.len() == 1));
        // "Text Sam can't make it", "tell Sam not coming".
        let is_excuse = is_at(rest, 0, "not") && rest.get(1).is_some_and(|next| next.text.ends_with("ing"))
            || is_at(rest, 0, "can't cant won't wont");
        let is_carried = complement::fits(&order, thing, rest);
        self.mode = match is_asking || is_yes_or_no || is_excuse {
            _ if is_telling => self.reservations.scan(rest, Mode::Content),
            true => self.reservations.scan(&rest[1..], Mode::Content),
            false => self.reservations.scan(rest, Mode::Order),
        };
        if order.kind == Kind::Invitation {
            self.reservations.is_for_later = was_for_later || has(rest, "later");
        }
        sentence.asks_something |= order.verb.is("ask") || has(rest, "asking");
        sentence.is_foretelling = has(rest, "to i'll we'll he'll she'll they'll will can could should must please");
        sentence.awaits_content =
            self.mode == Mode::Order && rest.iter().all(|word| word.is(MESSAGES) || !word.is("the my our"));
        sentence.is_stating = false;
        // "Draft a note and send it to Sam."
        self.is_drafting =
            order.verb.is(DRAFTING) || (self.is_drafting && !(self.orders.is_empty() && has(thing, "it")));
        // After a report, an order may be the one that is reported.
        let is_reporter = |named: &Addressee| self.reports.iter().any(|word| word.text == named.words[0].text);
        let passes_it_on =
            order.verb.is("tell let") && rest.iter().all(|word| word.is("know please")) && !has(&self.reports, "to");
        let is_own = order.answered.is_some()
            || order.kind == Kind::Reply
            || order.addressees.iter().any(is_reporter)
            || is_at(thing, 0, "it that")
            || passes_it_on;
        if is_carried && (self.reports.is_empty() || is_own) {
            self.orders.push(order);
        }
        self.has_ordered = true;
        if words[end - 1].ends != Some(':') {
            return end;
        }
        self.mode = Mode::Dictation;
        if end < words.len() { clause_end(words, end) } else { end }
    }

    /// "…, cc Kim" adds to the last order. Returns where that ends.
    fn read_copies(&mut self, words: &[Word], at: usize, sentence: &Sentence) -> Option<usize> {
        let is_copy = words[at].is(COPYING) || (words[at].is("copy loop") && is_at(words, at + 1, "in"));
        let is_the_owners = self.mode == Mode::Order || (self.mode == Mode::Content && !sentence.is_foretelling);
        let last = self.orders.last_mut().filter(|_| is_copy && is_the_owners && !self.is_closed)?;
        let (copied, taken) = addressees::list(words, at + 1 + usize::from(is_at(words, at + 1, "in")))?;
        last.addressees.extend(copied);
        let end = clause_end(words, taken.end - 1);
        self.mode = self.reservations.scan(&words[taken.end..end], self.mode);
        if words[end - 1].ends == Some(':') {
            self.mode = Mode::Dictation;
        }
        Some(end)
    }
}
