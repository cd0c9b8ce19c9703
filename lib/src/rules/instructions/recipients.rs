//! Whom an order to send something is for. A name that stands anywhere else in it is no recipient.

use super::Word;
use crate::base::words::Words;

/// After one of these, a name can stand without "to": "text Sam". The article of "tell the team" belongs to it.
const ADDRESSING: Words<'_> = Words(
    "email e-mail mail text sms message msg dm tell ping notify let invite call ask remind wish thank congratulate",
);
/// After these it is the start of what is sent: "send Sam the plan", "send the plan".
const HANDING: Words<'_> = Words("send forward fwd shoot write slack whatsapp answer");
const ARTICLES: Words<'_> = Words("the my our");
/// The start of something other than a recipient.
const BREAKS: Words<'_> = Words(
    "a an the my our your his her their this that these those some it them from of about for with on in at to by via \
     instead re know",
);
const LEADING_TO: Words<'_> = Words("to cc bcc");

/// The words at the start, as far as they can be names. After an address, only "and" leads to more.
fn names(words: &[Word], takes_article: bool) -> Vec<Word> {
    let skipped = usize::from(takes_article && words.first().is_some_and(|word| ARTICLES.has(&word.text)));
    let mut names: Vec<Word> = Vec::new();
    for word in &words[skipped..] {
        let follows_address = names.last().is_some_and(|last| last.text.contains(['@', '#'])) && word.text != "and";
        let is_person = names.is_empty() && Words("her him them").has(&word.text);
        if word.is_quoted || word.text.ends_with("'s") || follows_address || (BREAKS.has(&word.text) && !is_person) {
            break;
        }
        names.push(word.clone());
    }
    names
}

/// `objects` are the words after the verb. Nobody is named where it is all for the owner: "send me …".
pub fn of(verb: &str, objects: &[Word]) -> Vec<Word> {
    let is_addressing = ADDRESSING.has(verb);
    let mut found = if is_addressing || HANDING.has(verb) { names(objects, is_addressing) } else { Vec::new() };
    if found.first().is_some_and(|first| Words("me us myself").has(&first.text)) {
        return Vec::new();
    }
    // "Send plan.pdf to Sam": what stands before a "to" is what is sent.
    if !is_addressing && objects.get(found.len()).is_some_and(|next| next.text == "to") {
        found.clear();
    }
    for (at, word) in objects.iter().enumerate().filter(|(_, word)| !word.is_quoted) {
        let rest = &objects[at + 1..];
        let is_chat = Words("in on").has(&word.text)
            && (verb == "post" || rest.first().is_some_and(|it| it.text.starts_with('#')));
        let is_guest = word.text == "with" && Words("schedule book create add set").has(verb);
        if LEADING_TO.has(&word.text) || is_chat || is_guest {
            found.push(Word::joint());
            found.extend(names(rest, true));
        }
    }
    found
}
