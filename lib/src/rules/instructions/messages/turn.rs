//! Accounting for a whole turn. An order counts only if all before it leads up to it, and all after it is its content,
//! another order, or a remark that takes nothing back.

use std::borrow::Cow;

use super::addressees::{self, Addressee};
use super::order::{self, COPYING, DRAFTING, Kind, MESSAGES, Order};
use super::reservations::{DOUBTS, HOLDING_BACK, Mode, POINTING_BACK, Reservations, corrects};
use crate::rules::instructions::authorship::{self, Gap, Passage};
use crate::rules::instructions::grammar::{
    self, DETERMINERS, NEGATIONS, PLACES, REPORTING, SUBJECTS, Word, clause_end, has, is_at, is_time, opening,
};
use crate::rules::instructions::parse;

/// "… and say that …" goes on with the message.
const SAYING: &str =
    "say saying tell telling ask asking mention explain thank apologise apologize let wish remind subject";
/// A remark with one of these says how the message is to be.
const STYLE: &str = "polite short brief friendly formal casual firm nice warm professional tone subject title attach \
    attached attaching sign urgent asap today thank cheers ta call";
/// After one of these, what looks like an order is something to be written down, built or imagined.
const EMBEDDING: &str = "remind reminder todo to-do task tasks list checklist script function workflow automation rule \
    skill template example pretend imagine suppose simulate hypothetically roleplay practise practice idea self \
    usually always normally sometimes remember teach";
const POINTERS: &str = "this these following below here here's above";
const QUESTIONS: &str =
    "what what's whats when when's where where's who who's why how how's which is are was did does do should shall";
const LOOKING_UP: &str = "look find check see work figure get fetch search";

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
    /// The names and addresses before the first order.
    mentioned: Vec<Word>,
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
pub fn ordered(text: &str) -> Vec<Order> {
    let reader = Reader::of(text);
    if reader.reservations.is_held || reader.is_drafting { Vec::new() } else { reader.orders }
}

/// Those of the turn before a go-ahead. "Send it" lifts what held one message back, and "yes" only "show me first".
pub fn confirmed(before: &str, go_ahead: &str) -> Vec<Order> {
    let reader = Reader::of(before);
    let is_seen = parse::wants_to_see_first(before) && !grammar::has_phrase(before, "if|unless|once|myself");
    let is_free = !reader.is_drafting && (!reader.reservations.is_held || is_seen);
    let is_released = grammar::has_phrase(go_ahead, "send|post") && reader.orders.len() == 1;
    if is_free || is_released { reader.orders } else { Vec::new() }
}

fn is_statement(body: &[Word]) -> bool {
    let has_contraction = body.iter().take(2).any(|word| word.text.ends_with("'s"));
    !order::opens_a_clause(&body[0])
        && (has_contraction || body.iter().any(|word| word.is_finite() || word.is_in(SUBJECTS)))
        || body.get(1).is_some_and(|second| second.is_finite() || second.is("from"))
}

/// Drops "no need to show me first", and "let me know when it's sent". Neither holds anything back.
fn without_waivers(mut words: Vec<Word>) -> Vec<Word> {
    let mut at = 0;
    while at < words.len() {
        let end = clause_end(&words, at);
        let body = &words[at + opening(&words[at..end]).length..end];
        let is_waiver = is_at(body, 0, "no") && is_at(body, 1, "need") && is_at(body, 3, "show check ask run confirm");
        let is_receipt =
            is_at(body, 0, "let") && is_at(body, 1, "me") && is_at(body, 3, "when once") && has(body, "sent done gone");
        if is_waiver || is_receipt {
            words.drain(at..end);
        } else {
            at = end;
        }
    }
    words
}

/// Whether a clause after "text Sam," can be what Sam is to hear.
fn is_news(body: &[Word]) -> bool {
    let is_aside = body[0].is_in(NEGATIONS) || body[0].is(DOUBTS) || body[0].is(SAYING);
    body.len() > 1 && !is_aside && !has(body, POINTING_BACK) && !has(body, STYLE)
}

/// Whether words point at a text: "got this", and not "this morning".
fn points(body: &[Word]) -> bool {
    let is_praised =
        |at: usize| is_at(body, at + 1, "is looks") && is_at(body, at + 2, "good great fine perfect right");
    (0..body.len()).any(|at| body[at].is(POINTERS) && !is_time(body, at + 1) && !is_praised(at))
}

impl Reader {
    fn of(text: &str) -> Self {
        let mut reader = Self::default();
        for passage in authorship::passages(text) {
            reader.read_sentence(&passage);
        }
        let is_left_out = |named: &Addressee| named.words.iter().any(|word| reader.left_out.contains(&word.text));
        let is_contradicted = reader.orders.iter().any(|order| order.addressees.iter().any(is_left_out));
        if reader.is_disowned || is_contradicted {
            reader.orders.clear();
        }
        reader
    }

    fn read_sentence(&mut self, passage: &Passage<'_>) {
        let words = without_waivers(grammar::words_of(passage.text));
        let unquoted: Vec<&str> = words.iter().filter(|word| !word.is_quoted).map(|word| word.text.as_str()).collect();
        self.reservations.is_held |= grammar::has_phrase(&unquoted.join(" "), HOLDING_BACK);
        // What is ticked off has been done.
        self.reservations.is_held |= passage.text.contains(['✅', '✓', '✔', '☑']);
        if words.is_empty() || (passage.text.ends_with(':') && authorship::hands_over(passage.text)) {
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
        sentence.is_requested |= lead.is_request && self.mode == Mode::Order;
        let (start, body) = (at + lead.length, &clause[lead.length..]);
        if body.is_empty() {
            return end;
        }
        self.has_begun = true;
        if let Some(end) = self.read_copies(words, start, sentence) {
            return end;
        }
        let fronted = Self::fronted(body);
        if self.may_order(words, at, start + fronted, sentence)
            && let Some((order, taken)) = order::read(&self.with_antecedent(&words[start + fronted..]), text)
            && !self.goes_on_saying(&order, sentence)
        {
            self.reservations.is_for_later |= (0..fronted).any(|at| is_time(body, at));
            let rest = &words[start + fronted..];
            return start + fronted + self.take(order, rest, taken, sentence);
        }
        if self.orders.is_empty() {
            self.lead_up(clause, body, sentence);
        } else {
            self.follow(clause, body, sentence);
        }
        end
    }

    /// "Him" is the one address that has been mentioned, where nobody else has.
    fn with_antecedent<'w>(&self, words: &'w [Word]) -> Cow<'w, [Word]> {
        let is_person = |at: &usize| words[*at].is("him her") || (words[*at].is("them") && !has(&words[*at..], "to"));
        let pronoun = (1..clause_end(words, 0)).find(|at| is_person(at) && (*at == 1 || words[at - 1].is("to")));
        let mut words = Cow::Borrowed(words);
        if let (Some(at), [address]) = (pronoun.filter(|_| self.orders.is_empty()), &self.mentioned[..])
            && address.text.contains('@')
        {
            words.to_mut()[at].text.clone_from(&address.text);
        }
        words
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
        let is_yes_or_no = order.kind == Kind::Reply && is_at(rest, 0, "no");
        self.mode = match is_asking || is_telling || is_yes_or_no {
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
        let is_own =
            order.kind == Kind::Reply || order.addressees.iter().any(is_reporter) || is_at(thing, 0, "it that");
        if self.reports.is_empty() || is_own {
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

    /// "Not Kim" and "don't tell Kim" take nothing back from an order for Sam.
    fn leaves_out(&mut self, body: &[Word]) -> bool {
        let name = (1..body.len().min(4)).find(|at| body[*at].is_name && !is_time(body, *at));
        let Some(name) = name.filter(|_| body[0].is("not don't dont no")) else { return false };
        let is_plain = body[name..].iter().all(|word| word.is_name || word.is("on in it this one though please"));
        self.left_out.extend(body[name..].iter().filter(|word| word.is_name).map(|word| word.text.clone()));
        is_plain && !has(&body[..name], "if until till before unless yet")
    }

    /// A clause before the first order.
    fn lead_up(&mut self, clause: &[Word], body: &[Word], sentence: &mut Sentence) {
        let (first, is_statement) = (&body[0], is_statement(body));
        if self.leaves_out(body) || (body.len() == 1 && first.is("no nope")) {
            return;
        }
        let is_chore = !is_statement && order::opens_a_clause(first);
        self.mentioned.extend(body.iter().filter(|word| word.is_name).cloned());
        let is_looking_up = is_chore && first.is(LOOKING_UP);
        let is_about_a_message = !is_chore && has(body, MESSAGES) && !first.is("anything any");
        if has(body, REPORTING.0) || first.is("from") || is_about_a_message {
            self.reports.extend_from_slice(body);
        }
        let is_infinitive = |at: usize| {
            body[at].is("to") && at + 2 < body.len() && !body[at + 1].is_name && !body[at + 1].is_in(DETERMINERS)
        };
        let is_plan = has(body, "i'll we'll will") && body.iter().skip(1).any(order::opens_a_clause);
        sentence.is_embedded |=
            is_plan || first.is(QUESTIONS) || has(body, "how") || (0..body.len()).any(is_infinitive);
        sentence.is_stating = is_statement || (sentence.is_stating && clause[0].joins());
        // A lone word may be anything: another person's name, a heading.
        let is_unknown = body.len() == 1 && !is_chore && !is_time(body, 0);
        let is_labelled = body[body.len() - 1].ends == Some(':');
        let is_embedding = has(body, EMBEDDING) && !is_looking_up;
        self.is_closed |= is_unknown || is_labelled || is_embedding || (points(body) && !is_chore);
        self.is_drafting |= first.is("draft") || (is_chore && has(body, "draft"));
        let is_conditional = has(body, "if unless once provided assuming whenever after until before")
            || (has(body, "when") && !is_looking_up);
        let refuses = first.is_in(NEGATIONS) || first.is("wait hold maybe perhaps") || has(body, "myself yet");
        self.reservations.is_held |= is_conditional || refuses;
        let opens_with_time = is_time(body, 0) || (first.is_in(PLACES) || first.is("this next every each"));
        let has_time = (0..body.len()).any(|at| is_time(body, at));
        let is_put_off = opens_with_time
            || has(body, "plan")
            || (is_chore && !is_looking_up && !first.is("create add set book put") && parse::timing(body).0);
        self.reservations.is_for_later |= has_time && is_put_off && (!is_statement || has(body, "plan"));
        self.has_ordered = is_chore && !points(body) && !first.is("summarise summarize read review explain save note");
    }

    /// A clause after an order.
    fn follow(&mut self, clause: &[Word], body: &[Word], sentence: &mut Sentence) {
        let (first, awaits_content) = (&body[0], std::mem::take(&mut sentence.awaits_content));
        let is_send_it = first.is("send post") && body[1..].iter().all(|word| word.is("it that off now please"));
        if is_send_it && self.mode != Mode::Dictation {
            self.is_drafting = false;
        } else if self.mode != Mode::Dictation && self.leaves_out(body) {
        } else if self.mode != Mode::Order {
            let was_for_later = self.reservations.is_for_later;
            self.reservations.scan_content(clause, self.mode);
            self.keep_time_of_invitation(was_for_later, body);
        } else if awaits_content && !clause[0].joins() && is_news(body) {
            self.mode = Mode::Content;
            let was_for_later = self.reservations.is_for_later;
            self.reservations.scan_content(clause, self.mode);
            self.keep_time_of_invitation(was_for_later, body);
            sentence.is_foretelling = has(body, "to i'll we'll will can could should");
        } else if first.is(SAYING) && !is_at(body, 1, "me") {
            sentence.asks_something |= first.is("ask asking");
            sentence.is_foretelling = has(body, "to i'll we'll will can could should");
            self.mode = self.reservations.scan(body, Mode::Content);
        } else if first.is(QUESTIONS) && !first.is("do when") {
            self.question(body);
        } else {
            self.remark(clause, body, awaits_content, sentence);
        }
        if body[body.len() - 1].ends == Some(':') {
            self.mode = Mode::Dictation;
        }
    }

    fn remark(&mut self, clause: &[Word], body: &[Word], awaits_content: bool, sentence: &mut Sentence) {
        let is_statement = is_statement(body);
        let is_chore = !is_statement && order::opens_a_clause(&body[0]);
        let is_for_owner = is_at(body, 1, "me") && body[0].is("let tell remind ping");
        sentence.is_stating = is_statement;
        sentence.is_embedded |= is_for_owner || has(body, EMBEDDING);
        self.has_ordered = is_chore;
        if is_chore
            && body.len() > 1
            && !has(body, "first before")
            && (is_for_owner || !has(body, POINTING_BACK))
            && !body[0].is("send post draft write")
        {
            return;
        }
        // "Bob sent me that."
        let is_report =
            has(body, REPORTING.0) || has(body, "got from") || (is_statement && body[0].is("that that's this"));
        self.is_disowned |= is_report && (points(body) || has(body, POINTING_BACK) || has(body, "what"));
        if has(body, REPORTING.0) {
            self.reports.extend_from_slice(body);
        }
        // "Kim has to sign it off", of a message for Sam.
        let mut addressees = self.orders.iter().flat_map(|order| &order.addressees).flat_map(|it| &it.words);
        let is_of_another =
            !body[0].is_in(SUBJECTS) && !body[0].is("it") && !addressees.any(|word| word.text == body[0].text);
        let is_due =
            has(body, "must") || body.windows(2).any(|it| it[0].is("has have needs need wants") && it[1].is("to"));
        self.reservations.is_held |= is_of_another && is_due && has(body, POINTING_BACK);
        let was_for_later = self.reservations.is_for_later;
        self.reservations.scan_remark(body);
        let is_invitation = self.keep_time_of_invitation(was_for_later, body);
        let is_known = is_statement
            || is_chore
            || awaits_content
            || is_invitation
            || clause[0].is("and")
            || has(body, STYLE)
            || body[0].is_number();
        self.reservations.is_held |= !is_known && !self.reservations.is_for_later;
        if awaits_content && !is_invitation && !has(body, STYLE) {
            self.mode = Mode::Content;
        }
    }

    /// The times in an invitation are the event's. Returns whether the last order is one.
    fn keep_time_of_invitation(&mut self, was_for_later: bool, body: &[Word]) -> bool {
        let is_invitation = self.orders.last().is_some_and(|last| last.kind == Kind::Invitation);
        if is_invitation && !has(body, "send later") {
            self.reservations.is_for_later = was_for_later;
        }
        is_invitation
    }
}
