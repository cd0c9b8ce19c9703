//! The forms that an order to send a message can have. Each has one place for its addressees, and a name that stands
//! anywhere else is none.

use std::ops::Range;

use super::addressees::{self, Addressee};
use super::medium::{self, Service};
use crate::rules::instructions::grammar::{DETERMINERS, SUBJECTS, Word, clause_end, follows, has, is_at};
use crate::rules::instructions::verbs;

/// "Tell Sam …".
const ADDRESSING: &str =
    "tell ask remind notify ping wish thank congratulate invite let call ring phone nudge chase inform contact warn";
/// "Text Sam …", or "text the code to Sam".
const SENDING: &str = "email e-mail mail text sms message msg dm whatsapp slack signal telegram imessage";
/// "Send Sam the plan", or "send the plan to Sam".
pub const HANDING: &str = "send forward fwd shoot drop pop fire";
const POSTING: &str = "post announce publish tweet toot share";
const REPLYING: &str = "reply respond answer";
const ARRANGING: &str = "schedule book arrange set create add put";
pub const DRAFTING: &str = "draft write compose prepare word";
pub const MESSAGES: &str = "email e-mail mail text sms message msg dm note line reply";
pub const COPYING: &str = "cc bcc cc'ing ccing copying";
/// After "to", these begin what the addressee is to do or hear.
const INFINITIVES: &str = "say ask let confirm check see come bring pick arrange find get go make wish apologise \
    apologize chase request know meet join reschedule order";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Message,
    Reply,
    Comment,
    Invitation,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub verb: Word,
    pub kind: Kind,
    pub addressees: Vec<Addressee>,
    /// What it says of the mail that it answers.
    pub answered: Option<Addressee>,
    /// The issues that it is to go under.
    pub items: Vec<Addressee>,
    /// `owner/name`, if it gives one for them.
    pub repository: Option<String>,
    pub service: Option<&'static Service>,
    /// Only a scheduled job can carry it out.
    pub is_for_later: bool,
    /// For the record.
    pub sentence: String,
}

/// Whether a word is a verb that some order begins with.
pub fn opens_a_clause(word: &Word) -> bool {
    let lists = [ADDRESSING, SENDING, HANDING, DRAFTING, COPYING, INFINITIVES, verbs::CHORES.0];
    lists.iter().any(|list| word.is(list)) || (verbs::is_verb(&word.text) && verbs::can_order(&word.text))
}

type Found = (Vec<Addressee>, Range<usize>);

/// How far the words from the second on can be the thing that is sent.
fn thing_end(words: &[Word]) -> usize {
    let is_past_it = |at: &usize| {
        let word = &words[*at];
        let goes_on =
            is_at(words, at + 1, DETERMINERS.0) || words.get(at + 1).is_some_and(|next| next.text.contains('.'));
        let is_content = word.is_in(SUBJECTS)
            || word.is("saying asking telling because")
            || (word.is("that") && *at > 1)
            || (word.is("about re regarding") && words[0].is(SENDING))
            || (word.is_finite() && !follows(words, *at, DETERMINERS.0));
        words[at - 1].ends.is_some() || (word.joins() && !goes_on) || is_content
    };
    (1..words.len()).find(is_past_it).unwrap_or(words.len())
}

/// Those after the first of some prepositions. In "forward my reply to Sam to Kim", that is Kim.
fn after(words: &[Word], prepositions: &str) -> Option<Found> {
    let is_infinitive = |at: usize| {
        let is_verb = words.get(at + 1).is_some_and(|next| !next.is_name && opens_a_clause(next))
            && medium::service_named(&words[at + 1]).is_none_or(|_| words[at + 1].is("email mail text dm"));
        let has_object = words.get(at + 1).is_some_and(|next| !next.is_name && !next.is_in(DETERMINERS))
            && is_at(words, at + 2, "a an the my our me us");
        words[at].is("to") && (is_verb || has_object)
    };
    let is_service = |at: usize| addressees::phrase(words, at + 1).is_some_and(|(named, _)| named.is_service());
    let all = (1..thing_end(words)).filter(|at| words[*at].is(prepositions) && !is_infinitive(*at) && !is_service(*at));
    let places: Vec<usize> = all.collect();
    let is_the_things = |at: &usize| *at > 1 && follows(words, *at, "reply answer response letter link invitation");
    let at = match places[..] {
        [only] => only,
        [first, ..] if first == 1 => first,
        [first, second] if is_the_things(&first) => second,
        _ => return None,
    };
    addressees::list(words, at + 1)
}

/// "Text Sam …", or "text the code to Sam".
fn direct_or_after_to(words: &[Word]) -> Option<Found> {
    let is_a_person = words.get(1).is_some_and(|first| first.is_name || first.text.starts_with('+'));
    // In "send off the form", that word belongs to the verb.
    let can_be_one = |first: &Word| !first.is("off out") && (!first.text.contains('.') || first.text.contains('@'));
    let direct = addressees::list(words, 1).filter(|_| can_be_one(&words[1]));
    let Some((_, taken)) = &direct else { return after(words, "to") };
    // Once a thing follows the name, a "to" belongs to that thing: "send Sam the letter to Kim".
    let has_thing = is_at(words, taken.end, DETERMINERS.0);
    let leads_on = (taken.end..thing_end(words)).any(|at| words[at].is("to"));
    let to =
        after(words, "to").filter(|_| !has_thing && (is_at(words, 1, "the my our") || is_at(words, taken.end, "to")));
    let is_complete = !words[0].is(HANDING) || is_a_person || has_thing || (taken.end < words.len() && !leads_on);
    to.or(direct.filter(|_| is_complete))
}

/// "In #team" or "on the family chat", at this very word.
fn chat_at(words: &[Word], at: usize) -> Option<Found> {
    let found = addressees::list(words, at + 1).filter(|_| is_at(words, at, "in on"))?;
    found.0.iter().all(Addressee::is_group).then_some(found)
}

/// "Tell everyone in #team", "ask in the family chat".
fn everyone_in(words: &[Word]) -> Option<Found> {
    let at = (1..4).find(|at| !is_at(words, *at, "everyone everybody them know"))?;
    chat_at(words, at)
}

fn is_invitation(words: &[Word]) -> bool {
    let head = &words[..thing_end(words)];
    let has_address = head.windows(2).any(|pair| pair[0].is("with") && pair[1].text.contains('@'));
    let is_meeting =
        words[0].is("schedule book arrange set") && has(head, "meeting call 1:1 sync catch-up catchup interview");
    // An entry in the owner's calendar invites nobody.
    has(words, "invite invitation attendee attendees guest guests")
        || (!has(words, "calendar") && (is_meeting || has_address))
}

/// Whom the verb that these words begin with is for. An empty list stands for an order that needs to name nobody.
fn addressed(words: &[Word]) -> Option<(Kind, Found)> {
    let (verb, nobody) = (&words[0], || (Vec::new(), 1..1));
    let head = &words[..thing_end(words)];
    if verb.is("comment") || (verb.is("post add drop") && has(head, "comment")) {
        // Without an issue it has to go on with its content: "comment out the line" is no such order.
        let noun = head.iter().position(|word| word.is("comment"))?;
        let is_bare = words[noun].ends.is_some()
            || words.get(noun + 1).is_none_or(|next| next.is_quoted || next.is("that saying asking with"))
            || (is_at(words, noun + 1, "on") && is_at(words, noun + 2, "it"));
        let bare = is_bare.then(|| (Vec::new(), noun + 1..noun + 1));
        return Some((Kind::Comment, bare.or_else(|| after(words, "on")).or_else(|| after(words, "to"))?));
    }
    let is_item = |(items, _): &Found| items.iter().all(|it| it.words.iter().any(|word| word.is_key()));
    let is_remark = (verb.is("post add drop") && has(head, "note"))
        || (verb.is("post say note tell ask thank let") && !has(head, "about to") && !words.get(1)?.is_name);
    if let Some(items) = after(words, "on").filter(is_item).filter(|_| is_remark) {
        return Some((Kind::Comment, items));
    }
    // "Add to OPS-77: …".
    if verb.is("add put note")
        && is_at(words, 1, "to on")
        && words.get(2).is_some_and(|key| key.is_key() && key.is_name)
    {
        return Some((Kind::Comment, addressees::list(words, 2)?));
    }
    if verb.is("request") && is_at(words, 1, "changes") {
        return Some((Kind::Comment, after(words, "on to")?));
    }
    if verb.is("approve") || (verb.is("close") && has(&words[..clause_end(words, 0)], "comment note")) {
        return Some((Kind::Comment, addressees::list(words, 1).or_else(|| is_at(words, 1, "it").then(nobody))?));
    }
    if verb.is(REPLYING) {
        let start = (1..4).find(|at| !is_at(words, *at, "back to")).unwrap_or(1);
        let start = if is_at(words, 1, "yes no") && is_at(words, 2, "to") { 3 } else { start };
        let is_named = verb.ends.is_none()
            && (follows(words, start, "to") || verb.is("answer"))
            && !is_at(words, start, "say confirm accept decline ask thank");
        return Some((Kind::Reply, addressees::list(words, start).filter(|_| is_named).unwrap_or_else(nobody)));
    }
    if verb.is(ARRANGING) {
        let guests = after(words, "with").or_else(|| addressees::list(words, 1).filter(|_| verb.is("add")));
        return Some((Kind::Invitation, guests.filter(|_| is_invitation(words))?));
    }
    let found = if verb.is("update give") {
        addressees::list(words, 1).filter(|(all, _)| {
            all.iter().all(|it| {
                it.words[0].text.starts_with('#') && !it.words[0].text.ends_with(|it: char| it.is_ascii_digit())
            })
        })?
    } else if verb.is("say") {
        chat_at(words, 1)
            .or_else(|| (2..head.len()).find_map(|at| chat_at(words, at)).filter(|_| !has(head, "what how")))?
    } else if verb.is(POSTING) {
        let is_public = !verb.is("share") && medium::service_in(head).is_some();
        let in_front = after(&words[..clause_end(words, 0)], "in on").filter(|(_, taken)| taken.start == 2);
        let with = || after(words, "with").filter(|_| verb.is("share"));
        in_front
            .or_else(|| after(words, "to"))
            .or_else(with)
            .or_else(|| after(words, "in on"))
            .or(is_public.then(nobody))?
    } else if verb.is(ADDRESSING) {
        let found = addressees::list(words, 1).or_else(|| everyone_in(words))?;
        if verb.is("let") && !has(&words[..clause_end(words, found.1.end - 1)], "know") {
            return None;
        }
        found
    } else if verb.is(DRAFTING) {
        after(words, "to")
            .or_else(|| after(words, "for").filter(|_| has(head, MESSAGES) || has(head, "answer response")))
            .or_else(|| addressees::list(words, 1).filter(|_| words[1].is_name))?
    } else if verb.is(SENDING) || (verb.is(HANDING) && (!verb.is("shoot drop pop fire") || has(head, MESSAGES))) {
        // "Message to Sam: …" is a heading, and "send Sam £20" a payment.
        let is_money = |at: usize| words[at].text.starts_with(['£', '$', '€']) && !has(&words[..at], DETERMINERS.0);
        if (verb.is(SENDING) && is_at(words, 1, "to from") && !has(words, "saying asking"))
            || (verb.is(HANDING) && (1..head.len()).any(is_money))
        {
            return None;
        }
        direct_or_after_to(words)
            .or_else(|| (2..head.len()).find_map(|at| chat_at(words, at)).filter(|_| has(head, "a an")))?
    } else {
        return None;
    };
    // "Tell Sam in #team" goes to the channel.
    let next = found.1.end + usize::from(is_at(words, found.1.end, "know"));
    let found = chat_at(words, next).filter(|_| words[found.1.end - 1].ends.is_none()).unwrap_or(found);
    let is_answer = verb.is(DRAFTING) && has(head, "reply answer response");
    let is_invite = verb.is("invite")
        || (verb.is("send") && has(&words[..clause_end(words, found.1.end - 1)], "invite invitation"));
    Some((
        if is_answer {
            Kind::Reply
        } else if is_invite {
            Kind::Invitation
        } else {
            Kind::Message
        },
        found,
    ))
}

/// What an order to answer says of the mail.
fn answered(words: &[Word]) -> Option<Addressee> {
    let verb = words.iter().position(|word| word.is(REPLYING) || word.is("response"))?;
    let at = verb + 1 + usize::from(is_at(words, verb + 1, "back just"));
    match words.get(at).filter(|_| words[at - 1].ends.is_none()) {
        // "Reply to say that …".
        Some(next) if next.is("to") && is_at(words, at + 1, "say confirm accept decline ask thank") => Some(Addressee::default()),
        Some(next) if next.is("to") => Addressee::answered(words, at + 1),
        None => Some(Addressee::default()),
        Some(next) if next.is("yes no ok") && is_at(words, at + 1, "to") && words[at].ends.is_none() => {
            Addressee::answered(words, at + 2)
        }
        Some(next) if next.is_quoted || next.is_in(SUBJECTS) || next.is("that saying and with yes no ok please thanks sure sounds asking confirming accepting declining politely") => {
            Some(Addressee::default())
        }
        // "Answer my question" is for the owner.
        Some(next) if words[verb].is("answer") && !next.is("my") => Addressee::answered(words, at),
        Some(_) => None,
    }
}

/// The repository that words name as `owner/name`.
pub fn repository_in(words: &[Word]) -> Option<String> {
    (0..words.len()).find_map(|at| {
        let name = words[at].text.split('#').next()?;
        let is_placed = follows(words, at, "in on at") || words[at].text.contains('#');
        (is_placed && name.matches('/').count() == 1 && !name.starts_with(['~', '.', '/'])).then(|| name.to_owned())
    })
}

/// The order that these words begin with, and where its addressees stand in them.
pub fn read(words: &[Word], sentence: &str) -> Option<(Order, Range<usize>)> {
    let verb =
        words.first().filter(|verb| verb.ends.is_none() || verb.is(REPLYING) || verb.is("tweet toot comment"))?;
    if words.get(1).is_some_and(|next| verb.ends.is_none() && (next.is_finite() || next.is("me us myself"))) {
        return None;
    }
    let is_bare_draft = verb.is(DRAFTING) && has(&words[..thing_end(words)], "reply answer response");
    let (kind, (mut addressees, taken)) =
        addressed(words).or_else(|| is_bare_draft.then(|| (Kind::Reply, (Vec::new(), 1..1))))?;
    // Somebody else's words: "send your address to …".
    if has(&words[..taken.start], "your") {
        return None;
    }
    let rest = &words[taken.end - 1..];
    let head = &words[..taken.end - 1 + thing_end(rest)];
    let items = match kind {
        Kind::Comment => std::mem::take(&mut addressees),
        Kind::Reply => after(words, "on").map_or_else(|| addressees.clone(), |(items, _)| items),
        _ => Vec::new(),
    };
    if let Some(copy) = (taken.end..head.len()).find(|at| words[*at].is(COPYING)) {
        addressees.extend(addressees::list(words, copy + 1).map(|(copied, _)| copied).unwrap_or_default());
    }
    let order = Order {
        verb: verb.clone(),
        kind,
        addressees,
        answered: (kind == Kind::Reply).then(|| answered(words)).flatten(),
        items,
        repository: repository_in(head),
        service: medium::service_in(head),
        is_for_later: false,
        sentence: sentence.trim().to_owned(),
    };
    Some((order, taken))
}
