//! What keeps an order from holding here and now: a condition, a negation, a later time, a wish to see it first.

use crate::rules::instructions::grammar::{
    DETERMINERS, NEGATIONS, PLACES, SUBJECTS, Word, follows, has, has_phrase, is_at, is_time, opening,
};
use crate::rules::instructions::spelling::words_of;

/// These hold every message of a turn back, wherever they stand outside quotation marks.
pub const HOLDING_BACK: &str = "don't send|dont send|do not send|don't post|dont post|do not post|not send it|\
    don't actually|dont actually|without sending|before sending|before you send|before posting|before you post|\
    before it goes|show me|show it to me|let me see|let me look|let me read|let me check|let me review|let me approve|\
    look it over|check with me|ask me first|ask me before|run it by|run it past|see it first|read it first|\
    just draft|draft only|just a draft|only a draft|as a draft|in drafts|to drafts|my drafts|never mind|nevermind|\
    scratch that|forget it|forget that|cancel that|hold off|hold on|not yet|actually no|actually don't|actually dont|\
    second thought*|just kidding|my go|my ok|my say";
pub const CONDITIONS: &str =
    "if unless once provided providing assuming supposing whenever when after upon until till before pending";
/// Outside what a message is to say, each of these leaves it in doubt.
pub const DOUBTS: &str = "draft drafts drafted myself wording preview approve approval review wait hold pause stop cancel \
    scrap forget ignore disregard maybe perhaps possibly probably should might would could or only first yet jk nvm \
    kidding joking lol hypothetically pretend unsent while whilst during";
/// A clause with one of these may be about the message.
pub const POINTING_BACK: &str = "it it's that that's this them above anything mail email message text reply draft one";
const SENDING: &str = "send sending sent post posting schedule deliver goes";
/// A time beside one of these is the occasion's: "about the meeting on Friday".
const OCCASIONS: &str = "meeting appointment lunch dinner breakfast drinks party call lesson class booking delivery \
    viewing match practice training session interview trip visit standup cab taxi table room slot court ticket tickets reservation \
    pickup collection haircut checkup flight train lift shift";
/// After "to", these begin what the message is for, and any time that follows belongs to that.
const PURPOSES: &str = "say ask cancel book reschedule move order request see check let";
const REDIRECTING: &str = "send forward email mail text message whatsapp dm post tell";

/// How far the reading of an order and of what follows it has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Order,
    /// What the message is to say.
    Content,
    /// The same, word for word after a colon.
    Dictation,
}

#[derive(Debug, Default)]
pub struct Reservations {
    pub is_held: bool,
    pub is_for_later: bool,
}

/// Whether a condition is put at this word. "Ask if …", "out until Monday" and "I'll call when I land" put none.
fn is_condition(words: &[Word], at: usize, mode: Mode) -> bool {
    let (word, before) = (&words[at], &words[..at]);
    let is_asked = word.is("if when")
        && (has(&before[at.saturating_sub(4)..], "ask asking asks")
            || follows(words, at, "know see check wondering that"));
    let is_span = word.is("until till")
        || (word.is("after before")
            && (is_time(words, at + 1)
                || is_at(words, at + 1, "lunch dinner work school")
                || words[at + 1..].iter().take(2).any(Word::is_number)
                || (has(before, "i'll we'll will to") && is_at(words, at + 1, DETERMINERS.0))));
    let is_promised = is_at(words, at + 1, "i i'm im we he he's she she's they they're you you're")
        && ((word.is("when") && has(before, "i'll ill we'll will to")) || (word.is("if") && has(before, "to")));
    // Word for word, only a clause of its own can be meant for the agent.
    let is_dictated = mode == Mode::Dictation && at > 0;
    // "On Kim's go."
    let is_signal = word.is("go go-ahead ok okay say say-so signal word nod confirmation")
        && at > 1
        && words[at - 2].is("on with")
        && words[at - 1].text.ends_with("'s");
    is_signal || (word.is(CONDITIONS) && !is_asked && !(mode != Mode::Order && (is_span || is_promised || is_dictated)))
}

/// Whether "at" brings in a time or a place that is not understood: "at half-time", "Sam at work".
fn is_unplaced(words: &[Word], at: usize) -> bool {
    let is_spelled_out = words.get(at + 1).is_some_and(|next| next.text.contains(['.', '/', '@']));
    // In "tell Sam meet at the station", no thing is sent.
    let is_said = is_at(words, at + 1, DETERMINERS.0) && !has(&words[..at], DETERMINERS.0);
    words[at].is("at")
        && !is_spelled_out
        && !is_said
        && !is_of_an_occasion(words, at)
        && !has(&words[..at], "about re regarding from of for to")
}

/// Whether the owner corrects what they have just ordered. Which part is left of it cannot be told.
pub fn corrects(words: &[Word]) -> bool {
    (0..words.len()).any(|at| {
        let (word, rest) = (&words[at], &words[at + 1..]);
        let starts_clause = at == 0 || words[at - 1].ends.is_some();
        let is_only_names = !rest.is_empty() && rest.iter().all(|it| it.is_name || it.is("to"));
        let redirects = has(&words[..at], "it that") && follows(words, at.saturating_sub(1), "to");
        let is_another_order =
            is_at(rest, 0, REDIRECTING) && !is_at(rest, 1, "me him her them") && !has(rest, "too also well");
        (word.is("i") && is_at(rest, 0, "mean meant") && !is_at(rest, 1, "it"))
            || (word.is("make") && is_at(rest, 0, "that"))
            || (word.is("wrong") && is_at(rest, 0, "person address number chat group channel name"))
            || (word.is("instead") && !is_at(rest, 0, "of") && (redirects || has(&words[..at.min(2)], REDIRECTING)))
            || (word.is("actually sorry no rather") && is_another_order)
            || (starts_clause && (word.is("oops whoops correction") || (word.is("sorry no actually") && is_only_names)))
    })
}

/// Whether a clause is no more than "cancel", "ignore that" or "save it for now".
fn withdraws(body: &[Word]) -> bool {
    let is_bare = body.iter().skip(1).all(|word| word.is("it that this the all above last message one for now please"));
    let is_shelved = is_at(body, 0, "save keep") && has(body, "now");
    let is_verdict = body.len() <= 3 && has(body, "bad terrible stupid") && has(body, "idea");
    is_verdict
        || is_bare
            && (is_shelved || is_at(body, 0, "cancel abort ignore disregard delete discard undo skip park shelve"))
}

/// Whether a time says when to send, and not which thing: "the Monday report", "the agenda for tomorrow".
fn is_sending_time(words: &[Word], at: usize) -> bool {
    // In "the agenda tomorrow", the article has had its noun.
    let has_noun = words.get(at + 1).is_some_and(|next| {
        !is_time(words, at + 1) && !next.is_number() && !next.is_in(PLACES) && !next.is("please thanks first")
    });
    let is_qualified = has_noun || follows(words, at, "next coming following");
    let has_article =
        follows(words, at, "the a an") || (is_qualified && follows(words, at.saturating_sub(1), "the a an"));
    let is_topic =
        has(&words[at.saturating_sub(2)..at], "for of from last about re good") && !follows(words, at, "me us");
    let is_of_a_thing = (has_article || is_topic) && !has(&words[at.saturating_sub(3)..at], "in on at");
    let is_subject = words.get(at + 1).is_some_and(Word::is_finite);
    let is_a_limit = follows(words, at, "to by till until");
    is_time(words, at) && !is_of_a_thing && !is_subject && !is_a_limit && !is_of_an_occasion(words, at)
}

fn is_of_an_occasion(words: &[Word], at: usize) -> bool {
    let Some(occasion) = words[..at].iter().rposition(|word| word.is(OCCASIONS)) else { return false };
    let is_topic = occasion == 0 || has(&words[..occasion], "about re regarding for");
    let is_detail = |between: usize| {
        let word = &words[between];
        word.is("on at this next for to two three four five six") || word.is_number() || is_time(words, between)
    };
    is_topic && (occasion + 1..at).all(is_detail)
}

/// Whether a line that ends a message, after some pasted text, may be a reservation about sending that text.
pub fn takes_back(line: &str) -> bool {
    let words = words_of(line);
    let is_timed = has(&words, SENDING) && ((0..words.len()).any(|at| is_time(&words, at)) || has(&words, CONDITIONS));
    has_phrase(line, HOLDING_BACK) || is_timed || is_at(&words, 0, "only but once unless wait not")
}

impl Reservations {
    /// Goes through words that belong to an order, and says whether they end in its content.
    pub fn scan(&mut self, words: &[Word], mut mode: Mode) -> Mode {
        // In "the file that I made", a clause says which thing is sent, and nothing that is to be said.
        let (mut has_thing, mut is_relative) = (false, false);
        for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.is_quoted) {
            self.is_held |= is_condition(words, at, mode);
            if mode != Mode::Order {
                continue;
            }
            let is_conjunction = word.is("that")
                && at + 2 < words.len()
                && !is_sending_time(words, at + 1)
                && !is_sending_time(words, at + 2);
            let opens_clause = word.is_in(SUBJECTS) || is_conjunction;
            let is_noun = follows(words, at, "the my our this latest")
                || (word.is("review") && at > 1 && words[at - 2].is("the my our"));
            // "Dinner's at 7."
            let has_verb = word.is_finite()
                || (word.text.ends_with("'s") && is_at(words, at + 1, "at in on off a the not ready been"));
            is_relative |= opens_clause && has_thing;
            has_thing |= word.is("the my our") && !follows(words, at, "on in at");
            if word.is("saying asking telling confirming explaining letting requesting thanking wishing")
                || (word.is(PURPOSES) && at == 1 && words[0].is("to"))
                || (!is_relative && (opens_clause || (has_verb && !is_noun)))
            {
                mode = Mode::Content;
            } else {
                let is_numbering = word.is("no") && words.get(at + 1).is_some_and(Word::is_number);
                self.is_held |= (word.is_in(NEGATIONS) && !is_numbering)
                    || (word.is(DOUBTS) && !is_noun && !follows(words, at, "to"));
                self.is_for_later |= is_sending_time(words, at) || is_unplaced(words, at);
            }
        }
        mode
    }

    /// A further clause of what the message is to say, unless it turns to the message itself.
    pub fn scan_content(&mut self, clause: &[Word], mode: Mode) {
        let body = &clause[opening(clause).length..];
        let Some(first) = body.first() else { return };
        let has_subject = first.is_in(SUBJECTS) || first.is_in(DETERMINERS) || first.is_name;
        let is_refusal = has(body, NEGATIONS.0)
            && !has(body, "rush worries problem hurry")
            && !(body.len() == 2 && first.is("no") && body[1].text.ends_with('s') && !body[1].is_name)
            && (body.len() <= 2 || has(body, SENDING) || (!has_subject && has(body, POINTING_BACK)));
        self.is_held |= is_refusal
            || withdraws(body)
            || (clause[0].is("but") && !has_subject && mode == Mode::Content)
            || first.is("wait hold stop scrap or only maybe")
            || has(body, "myself wording preview approve approval jk nvm kidding joking yet")
            || (has(body, "draft first") && has(body, POINTING_BACK));
        let has_time = (0..body.len()).any(|at| is_time(body, at));
        let is_only_a_time = (0..body.len().min(3)).any(|at| is_time(body, at))
            && (first.is("at on in next this first") || is_time(body, 0))
            && !body.iter().any(Word::is_finite)
            // "The 21st, 7pm" goes on with a date.
            && !(first.is_number() && body.len() == 1);
        self.is_for_later |= (has_time && !first.is("that") && (has(body, SENDING) || first.is("do")))
            || (is_only_a_time && mode == Mode::Content);
        self.scan(body, Mode::Content);
    }

    /// A clause that is the owner's own to the agent, so that every word in it counts.
    pub fn scan_remark(&mut self, body: &[Word]) {
        let is_doubt =
            |at: usize| body[at].is_in(NEGATIONS) || body[at].is(DOUBTS) || is_condition(body, at, Mode::Order);
        let is_their_own_job = (has(body, "i i'll i'd i'm let") && has(body, POINTING_BACK))
            || (has(body, "i'll i'd want let") && has(body, "do tell say confirm see read check look"));
        // "Don't overthink it" is about its tone, and "he hasn't got it" about its addressee.
        let is_about_tone = has(body, "mention overthink formal fancy rude emoji emojis rush hurry long signature");
        let is_about_them = is_at(body, 0, "he she they") && !has(body, "want need should must know supposed");
        let is_harmless = |at: &usize| body[*at].is_in(NEGATIONS) && (is_about_tone || is_about_them);
        self.is_held |=
            (0..body.len()).filter(|at| !is_harmless(at)).any(is_doubt) || is_their_own_job || withdraws(body);
        // "Dinner is at 7" is news, and "tomorrow is fine" is not.
        let news = body.iter().position(|word| word.is_finite() || word.is_in(SUBJECTS));
        let said = news.filter(|_| !has(body, SENDING) && !has(body, "it go")).unwrap_or(body.len());
        self.is_for_later |= (0..said).any(|at| is_time(body, at));
    }
}
