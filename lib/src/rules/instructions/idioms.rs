//! Gives a phrase the plain words that it means, and an order its plain form: the verb first, in a clause of its own.

use super::grammar::{
    DETERMINERS, FINITE, NEGATIONS, REPORTING, SUBJECTS, Word, clause_end, follows, has, is_at, opening, states,
};
use super::spelling::opens_clause;
use super::verbs::{self, MESSAGING};

/// `PHRASE, PHRASE = MEANING`. In a phrase, `/` stands between choices, `^` where it has to open a clause, and `$`
/// where it has to end one.
const PHRASES: &str = "
    when/whenever/if you get/have a/the chance/sec/second/minute/min/moment, when/whenever/if you can $ = please
    if you don't/dont/wouldn't mind, if possible $, ^ if you could/would, ^ do me a favour/favor = please
    ^ don't/dont forget to, ^ do not forget to, ^ would/do you mind = please
    ^ before i forget, ^ i'd appreciate it if you could/would, ^ it'd be great/good/lovely if you could = please
    ^ it would be great/good/lovely if you could, ^ i would appreciate it if you could/would = please
    thanks a lot/bunch/million $, thanks so/very much $, thanks in advance $ = thanks
    ^ get a message/note to, ^ get word to = contact
    ^ chase up = chase
    ^ resend/re-send = send
    as soon/long as, so long as = once
    by the time = when
    in case, on condition, subject to, depending on = if
    ^ hit up, write to, reach out to, follow up with, get in touch with, check in with, ^ confirm/check with = contact
    apologise/apologize to, say thanks/hi/hello/sorry/goodnight to, say thank you to, say happy birthday to = contact
    get back to = reply to
    write back, ^ rsvp = reply
    ^ leave a comment = post a comment
    ^ leave a note = post a note
    ^ leave/put/drop a message in = post a message in
    ^ leave/put/drop a message on = post a message on
    put together, ^ prep = compose
    roll back = rollback
    ^ roll out = deploy
    ^ back up = backup
    ^ kick off = trigger
    get rid of = delete
    ^ call off = cancel
    ^ power cycle = restart
    ^ turn down the invite/invitation = decline the invitation
    pull/merge request = pr
    thank you $, thank you very/so much $, many thanks, that would be great/lovely/good $, that'd be great/lovely/good $ = thanks
    will/would/can/could you $, pretty please = please
    ^ heads-up/fyi to, ^ heads up to = notify
    off it goes = send it
    straight/right away = now
";

const GOVERNING: &str = "to will would can could should might must may gonna wanna gotta ill id do does did if when why how \
    what who usually always often sometimes better rather me us say saying or just plan idea job task list";
const ENDING_NEWS: &str = "again now so done finished fixed sorted ready late lol already anyway down broken";
/// An order may be put as a command line: "helm upgrade grafana".
const PROGRAMS: &str = "git gh docker compose kubectl helm systemctl apt apt-get fly terraform qm pct zfs sudo rollout";

pub fn settle(words: &mut Vec<Word>) {
    let mut at = 0;
    while at < words.len() {
        set_request_apart(words, at);
        set_order_apart(words, at);
        set_order_after_news_apart(words, at);
        if !replace_phrase(words, at) {
            replace_word(words, at);
        }
        if opens_clause(words, at) {
            put_verb_first(words, at);
            drop_fillers(words, at);
        }
        at += 1;
    }
}

/// Dictation has no commas: "I'm late can you tell Sam".
fn set_request_apart(words: &mut [Word], at: usize) {
    let is_request = words[at].is("can could") && is_at(words, at + 1, "you");
    if (is_request || words[at].is("please")) && !opens_clause(words, at) {
        let has_verb = words[at + 1..].iter().take(3).any(|word| !word.is_quoted && verbs::is_verb(&word.text));
        let reports = |verb: usize| words[verb].is_in(REPORTING) && !is_at(words, verb + 1, "for about");
        let may_be_quoting = (0..at).any(|verb| words[verb].is_in(MESSAGING) || reports(verb));
        if has_verb && !may_be_quoting && !has(&words[..at], "say saying write draft how why what when where") {
            words[at - 1].ends.get_or_insert(',');
        }
    }
}

/// Nor has it full stops: "I'm stuck in traffic text Sam", "plex is down restart it".
fn set_order_apart(words: &mut [Word], at: usize) {
    let is_verb = words[at].is("tell text message email whatsapp send forward let ask restart reboot get");
    let has_object = words.get(at + 1).is_some_and(|next| next.is_name || next.is("it that"))
        || (words[at].is("restart reboot") && is_at(words, at + 1, "the"));
    if !is_verb || !has_object || opens_clause(words, at) {
        return;
    }
    let before = &words[..at];
    let is_bound = follows(words, at, SUBJECTS.0)
        || before[at - 1].is_finite() && !before[at - 1].text.ends_with("ed")
        || has(&before[at.saturating_sub(2)..], DETERMINERS.0);
    if states(before) && !before.iter().any(governs) && !is_bound {
        words[at - 1].ends = Some(',');
    }
}

/// After such a word, a verb belongs to what stands before it, or is a noun.
fn governs(word: &Word) -> bool {
    let is_contracted = word.text.ends_with("'ll") || word.text.ends_with("'d");
    let lists = [GOVERNING, NEGATIONS.0, REPORTING.0, MESSAGING.0];
    is_contracted || word.ends.is_some() || word.joins() || lists.iter().any(|list| word.is(list))
}

/// Some words end a piece of news, so that a verb after them starts afresh: "the boiler's fixed let sam know".
fn set_order_after_news_apart(words: &mut [Word], at: usize) {
    let is_verb = words[at].is("tell text message msg email whatsapp send forward let ask drop restart reboot bounce");
    if !is_verb || at < 2 || at + 1 == words.len() || opens_clause(words, at) {
        return;
    }
    let before = &words[..at];
    let body = &before[opening(before).length..];
    let is_news = (states(body) || is_at(before, at - 2, "running all")) && !is_at(body, 0, FINITE.0);
    let has_ended = follows(words, at, ENDING_NEWS)
        && !has(&before[at - 2..], DETERMINERS.0)
        && !before[at - 2].is("i we you they he she");
    if is_news && has_ended && !before.iter().any(governs) {
        words[at - 1 - usize::from(follows(words, at, "so"))].ends = Some(',');
    }
}

/// "Email please Sam", "please email to Sam", "explain to Sam that …".
fn drop_fillers(words: &mut Vec<Word>, at: usize) {
    let is_person = |at: usize| words.get(at).is_some_and(|it| it.is_name && !it.is_quoted);
    if words[at].ends.is_some() {
        return;
    }
    let is_filler = is_at(words, at + 1, "please just quickly like") && words[at + 1].ends.is_none();
    let is_needless_to =
        is_at(words, at + 1, "to") && words[at].is("email text message") && follows(words, at, "please");
    if is_person(at + 2) && (words[at].is_in(MESSAGING) && is_filler || is_needless_to) {
        words.remove(at + 1);
    } else if words[at].is("explain mention confirm") && is_at(words, at + 1, "to") && is_person(at + 2) {
        words.splice(at..at + 2, [Word::plain("tell")]);
    } else if words[at].is("alert advise update") && is_person(at + 1) && is_at(words, at + 2, "that") {
        words[at] = Word::plain("tell");
    } else if words[at].is("ping") && is_at(words, at + 1, "a an") && is_at(words, at + 2, "email message text note") {
        words[at] = Word::plain("send");
    }
}

/// How many words a phrase takes, if it stands at this one.
fn length_of(phrase: &str, words: &[Word], at: usize) -> Option<usize> {
    let mut end = at;
    for part in phrase.split_whitespace() {
        let fits = match part {
            "^" => true,
            "$" => end == words.len() || words[end - 1].ends.is_some() || words[end].joins(),
            choices => {
                let word = words.get(end).filter(|_| end == at || words[end - 1].ends.is_none())?;
                end += 1;
                !word.is_quoted && choices.split('/').any(|choice| choice == word.text)
            }
        };
        if !fits {
            return None;
        }
    }
    // "Check with me" is no order to contact anyone, and "would you mind if …" none at all.
    let is_placed = !phrase.contains('^') || opens_clause(words, at);
    (is_placed && !is_at(words, end, "me if")).then_some(end - at)
}

fn replace_phrase(words: &mut Vec<Word>, at: usize) -> bool {
    let rows = PHRASES.lines().filter(|row| row.contains(&words[at].text)).filter_map(|row| row.split_once(" = "));
    let mut phrases = rows.flat_map(|(phrases, meaning)| phrases.split(',').map(move |phrase| (phrase, meaning)));
    let Some((length, meaning)) = phrases.find_map(|(phrase, meaning)| Some((length_of(phrase, words, at)?, meaning)))
    else {
        return false;
    };
    let mut meant: Vec<Word> = meaning.split(' ').map(Word::plain).collect();
    if let Some(last) = meant.last_mut() {
        last.ends = words[at + length - 1].ends;
    }
    // "Would you mind emailing Sam".
    if words[at + length - 1].is("mind")
        && let Some(verb) = words.get_mut(at + length).filter(|verb| verb.text.ends_with("ing"))
    {
        verb.text = verbs::stem(&verb.text);
    }
    words.splice(at..at + length, meant);
    true
}

/// A word that means another because of what comes later.
fn replace_word(words: &mut Vec<Word>, at: usize) {
    let is_next = |offset, list| is_at(words, at + offset, list);
    let has_subject_at =
        |offset: usize| words.get(at + offset).is_some_and(|it| it.is_name || it.is_in(SUBJECTS) || it.is("it the my"));
    let is_person_at = |offset: usize| words.get(at + offset).is_some_and(|it| it.is_name || it.is("him her them"));
    let is_verb_next = words.get(at + 1).is_some_and(|next| verbs::is_verb(&next.text) || next.is(PROGRAMS));
    let goes_on = |particles, next| {
        (at + 1..clause_end(words, at)).any(|on| words[on].is(particles) && is_at(words, on + 1, next))
    };
    let meant = match words[at].text.as_str() {
        _ if words[at].is_quoted => return,
        "pass" if goes_on("on along", "to") => "forward",
        "give" if goes_on("a", "kick restart reboot bounce") => "restart",
        "give" if goes_on("a", "call ring") => "call",
        "give" if goes_on("a", "heads heads-up nudge shout") => "notify",
        // To write somebody that something is so is to tell them, and to write them a mail is not.
        "write" if is_person_at(1) && is_next(2, "that saying back") => "contact",
        "ill"
            if !follows(words, at, "i'm im am is are was feel feeling off")
                && at + 2 < words.len()
                && words[at].ends.is_none() =>
        {
            "i'll"
        }
        "on" | "at"
            if follows(words, at, "it this that")
                && words.get(at + 1).is_some_and(|it| it.text.contains('@'))
                && at > 1
                && words[at - 2].is("send") =>
        {
            "to"
        }
        // "Please inform to Sam".
        "tell" | "inform" | "say" if is_next(1, "to") && is_person_at(2) => {
            words.remove(at + 1);
            "tell"
        }
        _ if words[at].is(PROGRAMS) && is_verb_next && opens_clause(words, at) => "just",
        // "Try restarting it".
        "try" if opens_clause(words, at) && is_next(1, "restarting rebooting reloading bouncing redeploying") => {
            words[at + 1].text = verbs::stem(&words[at + 1].text);
            "just"
        }
        "do" if is_verb_next => "just",
        "the" if is_next(1, "moment minute second instant day") && has_subject_at(2) => "once",
        "next" | "each" | "every" | "any" if is_next(1, "time") && has_subject_at(2) => "when",
        "so" if is_next(1, "can could would please") => "then",
        _ => return,
    };
    words[at].text = meant.to_owned();
}

/// "Get 12 merged", "I want plex restarted", "do a quick restart of plex", and "in #team, say …".
fn put_verb_first(words: &mut Vec<Word>, at: usize) {
    if words[at].is("in on") {
        let is_verb = |verb: &usize| words[*verb].is("say post comment reply announce") && !follows(words, *verb, "to");
        let verb = (at + 2..words.len().min(at + 6)).find(is_verb);
        let is_a_place = |verb: &usize| !states(&words[at..*verb]) && !has(&words[at..*verb], "don't not");
        if let Some(verb) = verb.filter(is_a_place) {
            // "On ENG-4 leave a comment".
            let lead = if follows(words, verb, "a") && follows(words, verb - 1, "leave add put drop") { 2 } else { 0 };
            words.drain(verb - lead..verb);
            let verb = verb - lead;
            words[verb - 1].ends = words[verb].ends.take();
            words[at..=verb].rotate_right(1);
        }
        return;
    }
    if words[at].is("do perform") && is_at(words, at + 1, "a an") {
        let is_act = |act: &usize| verbs::is_verb(&words[*act].text) && !is_at(words, act + 1, "restart");
        let act =
            (at + 2..clause_end(words, at).min(at + 4)).find(is_act).filter(|act| !follows(words, *act, "dry test"));
        words.drain(at..act.unwrap_or(at));
        return;
    }
    let lead = match words[at].text.as_str() {
        "get" => 1,
        "i" | "i'd" if is_at(words, at + 1, "want need like") => 2,
        _ => return,
    };
    // In "get the merged branches", it only describes a thing.
    let is_done = |done: &usize| {
        let is_last =
            done + 1 == clause_end(words, at) || is_at(words, done + 1, "to on in into with over off out please now");
        is_last && !follows(words, *done, "a an the my our") && verbs::of_participle(&words[*done].text).is_some()
    };
    let Some(done) = (at + lead + 1..clause_end(words, at).min(at + lead + 6)).find(is_done) else { return };
    let thing = &words[at + lead..done];
    // "I need the mail sent to Sam" may ask for one that has gone.
    let is_wanted = !words[done].is("sent") || is_at(thing, 0, "a an it this that");
    if is_wanted
        && !states(thing)
        && !has(&thing[1..], "to that which")
        && !has(thing, "me to all")
        && let Some(verb) = verbs::of_participle(&words[done].text)
    {
        words[done - 1].ends = words[done].ends;
        words.remove(done);
        words.splice(at..at + lead, [Word::plain(&verb)]);
    }
}
