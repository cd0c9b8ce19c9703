//! The clauses before and after an order to send a message, and what they make of it.

use super::{QUESTIONS, Reader, SAYING, Sentence, points};
use crate::rules::instructions::grammar::{
    self, DETERMINERS, NEGATIONS, PLACES, REPORTING, SUBJECTS, Word, has, is_at, is_time,
};
use crate::rules::instructions::messages::addressees::Addressee;
use crate::rules::instructions::messages::order::{self, Kind, MESSAGES};
use crate::rules::instructions::messages::reservations::{DOUBTS, Mode, POINTING_BACK};
use crate::rules::instructions::parse;

/// A remark with one of these says how the message is to be.
const STYLE: &str = "polite short brief friendly formal casual firm nice warm professional tone subject title attach \
    attached attaching sign urgent asap today thank cheers ta call fancy overthink rush emojis mention";
/// After one of these, what looks like an order is something to be written down, built or imagined.
const EMBEDDING: &str = "remind reminder todo to-do task tasks list checklist script function workflow automation rule \
    skill template example pretend imagine suppose simulate hypothetically roleplay practise practice idea self \
    usually always normally sometimes remember teach";
const LOOKING_UP: &str = "look find check see work figure get fetch search";

fn is_statement(body: &[Word]) -> bool {
    (!order::opens_a_clause(&body[0]) && grammar::states(body))
        || body.get(1).is_some_and(|second| second.is_finite() || second.is("from"))
}

/// Whether a clause after "text Sam," can be what Sam is to hear.
fn is_news(body: &[Word]) -> bool {
    let is_refusal = body[0].is_in(NEGATIONS) && !body[0].is("can't cant won't");
    let is_aside = is_refusal || body[0].is(DOUBTS) || body[0].is(SAYING);
    let is_about_something = body[0].is("it it's its") && !has(body, DOUBTS) && !has(body, "ready send sent time");
    body.len() > 1 && !is_aside && (is_about_something || !has(body, POINTING_BACK)) && !has(body, STYLE)
}

impl Reader {
    /// "Not Kim" and "don't tell Kim" take nothing back from an order for Sam.
    fn leaves_out(&mut self, body: &[Word]) -> bool {
        let name = (1..body.len().min(4)).find(|at| body[*at].is_name && !is_time(body, *at));
        let Some(name) = name.filter(|_| body[0].is("not don't dont no")) else { return false };
        let is_plain = body[name..].iter().all(|word| word.is_name || word.is("on in it this one though please"));
        self.left_out.extend(body[name..].iter().filter(|word| word.is_name).map(|word| word.text.clone()));
        is_plain && !has(&body[..name], "if until till before unless yet")
    }

    /// "…, their address is orders@example.com" is the last addressee's, unless that has a name which is not in it.
    fn gives_the_address(&mut self, body: &[Word]) -> bool {
        let [.., kind, is, address] = body else { return false };
        let is_given = (body.len() == 3 || (body.len() == 4 && body[0].is("his her their")))
            && kind.is("address email mail")
            && is.is("is")
            && address.text.contains('@')
            && self.mode == Mode::Order;
        let Some([named]) = self.orders.last_mut().map(|last| &mut last.addressees[..]) else { return false };
        let is_theirs = is_given && (!named.words[0].is_name || address.text.contains(&named.words[0].text));
        if is_theirs {
            *named = Addressee::called(std::slice::from_ref(address));
        }
        is_theirs
    }

    /// A clause before the first order.
    pub(super) fn lead_up(&mut self, clause: &[Word], body: &[Word], sentence: &mut Sentence) {
        let (first, is_statement) = (&body[0], is_statement(body));
        if self.leaves_out(body) || (body.len() == 1 && first.is("no nope")) {
            return;
        }
        let is_chore = !is_statement && order::opens_a_clause(first);
        self.referents.note(body);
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
        let is_unknown =
            body.len() == 1 && !is_chore && !is_time(body, 0) && !first.text.contains(['@', '/']) && !first.is_key();
        let is_labelled = body[body.len() - 1].ends == Some(':');
        // "Add milk to the list" and "remind me to call Kim" have said what they are about.
        let is_complete = (first.is("add put") && !is_at(body, 1, "to on these this") && has(body, "to on"))
            || (first.is("remind") && (2..body.len().saturating_sub(1)).any(|at| body[at].is("to about")));
        let is_embedding = has(body, EMBEDDING) && !is_looking_up && !is_complete;
        sentence.is_embedded |= first.is("remind");
        self.is_closed |= is_unknown || is_labelled || is_embedding || (points(body) && !is_chore);
        self.is_drafting |= first.is("draft") || (is_chore && has(body, "draft"));
        // "I'm at work until 7" is news, and "until I say so" a condition.
        let is_timed = first.is("when after until before")
            || (!is_statement && !is_looking_up && has(body, "when after until before"));
        let is_conditional = is_timed || has(body, "if unless once provided assuming whenever");
        let refuses = (first.is_in(NEGATIONS) && !first.is("can't cant won't haven't didn't"))
            || first.is("wait hold maybe perhaps")
            || has(body, "myself yet");
        self.reservations.is_held |= is_conditional || refuses;
        let opens_with_time = is_time(body, 0) || (first.is_in(PLACES) || first.is("this next every each"));
        let has_time = (0..body.len()).any(|at| is_time(body, at));
        let is_put_off = opens_with_time
            || has(body, "plan")
            || (is_chore
                && !is_looking_up
                && !first.is("create add set book put remind turn move")
                && parse::timing(body).0);
        self.reservations.is_for_later |= has_time && is_put_off && (!is_statement || has(body, "plan"));
        let is_switching = body.len() <= 3 && body[body.len() - 1].is("on off");
        self.has_ordered = (is_chore || is_switching)
            && !points(body)
            && !first.is("summarise summarize read review explain save note");
    }

    /// A clause after an order.
    pub(super) fn follow(&mut self, clause: &[Word], body: &[Word], sentence: &mut Sentence) {
        let (first, awaits_content) = (&body[0], std::mem::take(&mut sentence.awaits_content));
        // "…, to say that …" goes on with the message, and so does "…, could he come?".
        let is_purpose = first.is("saying asking") || (first.is("to") && is_at(body, 1, SAYING));
        let is_theirs = first.is("can could would will does is are has have") && is_at(body, 1, "he she they");
        sentence.asks_something |= is_theirs && self.mode == Mode::Content;
        let is_send_it = first.is("send post") && body[1..].iter().all(|word| word.is("it that off now please"));
        if is_send_it && self.mode != Mode::Dictation {
            self.is_drafting = false;
        } else if (self.mode != Mode::Dictation && self.leaves_out(body)) || self.gives_the_address(body) {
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
        } else if is_purpose || (first.is(SAYING) && !is_at(body, 1, "me")) {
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
            || body.iter().any(Word::is_number);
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
