//! From a sentence as it was typed or dictated to plain words.

use super::grammar::{Word, is_at, opening};
use super::idioms;
use super::verbs::MESSAGING;
use crate::base::words::Words;

const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '‘', '«', '»'];
/// Short forms and signs, each after the word that it stands for.
const SHORT_FORMS: &[&str] = &[
    "and & + n",
    "is =",
    "yes 👍 👌 yea",
    "please pls plz plse pleas pleaes",
    "you u",
    "text txt",
    "send snd sned sedn",
    "tell tel tlel",
    "about abt",
    "with w/ w",
    "tomorrow tmrw tmr tmw tomoz tomorow tommorow tommorrow 2moro",
    "tonight tonite",
    "push psuh puhs",
];
const HESITATIONS: Words<'_> = Words("um umm uh uhh er erm");
/// One slip of the finger in these is still taken for them, unless it makes one of [`NO_SLIPS`].
const OFTEN_MISTYPED: &str =
    "email message forward whatsapp reply restart deploy comment invite merge install delete update upgrade reboot";
const NO_SLIPS: Words<'_> = Words("emil mail rely replay mere emerge deplete");
const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub fn words_of(sentence: &str) -> Vec<Word> {
    let mut words = split(sentence);
    let mut at = 0;
    while at < words.len() {
        join_spoken_address(&mut words, at);
        join_spoken_number(&mut words, at);
        mend_slip(&mut words, at);
        at += 1;
    }
    idioms::settle(&mut words);
    words
}

fn in_full(text: &str) -> &str {
    let is_it = |forms: &&&str| Words(forms).has(text);
    SHORT_FORMS.iter().find(is_it).and_then(|forms| forms.split(' ').next()).unwrap_or(text)
}

fn split(sentence: &str) -> Vec<Word> {
    let spaced = sentence.replace('’', "'").replace(['—', '…'], " - ").replace("... ", " - ");
    let (mut words, mut is_open) = (Vec::<Word>::new(), false);
    for typed in spaced.split_whitespace() {
        let bare = typed.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':', '!', '?', ')']);
        let opens = bare.starts_with(QUOTES) && !is_open;
        let closes = bare.ends_with(QUOTES) && (is_open || bare.chars().nth(1).is_some());
        let spelled = bare.trim_matches(|it: char| QUOTES.contains(&it) || "*_.,!?".contains(it));
        let lower = spelled.to_lowercase();
        let text = in_full(&lower);
        // The brackets of "(555) 010 0100" and "my CV (docs/cv.pdf)" set nothing apart.
        let is_aside = !text.contains(|it: char| it.is_ascii_digit() || "/.@".contains(it));
        let is_mark = !text.contains(char::is_alphanumeric) || text == "comma";
        if let Some(last) = words.last_mut().filter(|_| !is_open && (is_mark || (is_aside && typed.starts_with('(')))) {
            last.ends.get_or_insert(if typed.ends_with(':') { ':' } else { ',' });
        }
        let is_quoted = is_open || (opens && !closes);
        is_open = is_quoted && !closes;
        // "Email, um, Sam".
        if let Some(verb) = words.last_mut().filter(|last| HESITATIONS.has(text) && last.is_in(MESSAGING)) {
            verb.ends = None;
        }
        if is_mark || HESITATIONS.has(text) {
            continue;
        }
        let has_capital = spelled.starts_with(char::is_uppercase) && !spelled.starts_with("I'") && spelled != "I";
        let ends = match typed.chars().last() {
            Some(':') => Some(':'),
            Some(',' | ';') => Some(','),
            Some(')') if is_aside => Some(','),
            _ => None,
        };
        let is_name = (has_capital && !words.is_empty()) || text.contains(['#', '@']);
        // "Sam (sam@example.com)" is "Sam <sam@example.com>".
        let text = if typed.starts_with('(') && text.contains('@') { format!("<{text}>") } else { text.to_owned() };
        words.push(Word { text, is_name, has_capital, is_quoted, ends: ends.filter(|_| !is_open) });
    }
    words
}

/// Makes one word of those from `at` to `end`.
fn fuse(words: &mut Vec<Word>, at: usize, end: usize, text: String) {
    words[at] = Word { is_name: text.contains(['#', '@']), text, ends: words[end - 1].ends, ..words[at].clone() };
    words.drain(at + 1..end);
}

/// "sam dot ash at example dot com", and "hashtag general".
fn join_spoken_address(words: &mut Vec<Word>, at: usize) {
    if words[at].is("hashtag hash") && at + 1 < words.len() {
        return fuse(words, at, at + 2, format!("#{}", words[at + 1].text));
    }
    let (mut address, mut end) = (words[at].text.clone(), at + 1);
    while end + 1 < words.len() && words[end - 1].ends.is_none() {
        let mark = match words[end].text.as_str() {
            "dot" => '.',
            "underscore" => '_',
            "dash" | "hyphen" => '-',
            // In "Sam at sam at example dot com", only the second is the address's.
            "at" if !address.contains('@') && !is_at(words, end + 2, "at") => '@',
            _ => break,
        };
        address = format!("{address}{mark}{}", words[end + 1].text);
        end += 2;
    }
    let is_spoken = end > at + 3 && words[end - 2].is("dot");
    if is_spoken && address.matches('@').count() == 1 {
        fuse(words, at, end, address);
    }
}

/// "Issue number forty two" is "issue 42".
fn join_spoken_number(words: &mut Vec<Word>, at: usize) {
    if !words[at].is("issue pr request mr ticket vm container") || words[at].ends.is_some() {
        return;
    }
    if is_at(words, at + 1, "number") && at + 2 < words.len() {
        words.remove(at + 1);
    }
    let place = |list: &str, offset: usize| {
        let word = words.get(at + offset).filter(|_| words[at + offset - 1].ends.is_none())?;
        list.split_whitespace().position(|number| word.text == number)
    };
    let (number, length) = match (place(TENS, 1), place(UNITS, 1), place(UNITS, 2)) {
        (Some(tens), _, Some(units @ 1..10)) => (20 + tens * 10 + units, 2),
        (Some(tens), ..) => (20 + tens * 10, 1),
        (None, Some(units), None) if place(TENS, 2).is_none() => (units, 1),
        _ => return,
    };
    if !is_at(words, at + 1 + length, "hundred thousand") {
        fuse(words, at + 1, at + 1 + length, number.to_string());
    }
}

/// A verb that opens a clause may lack a letter, have one too many, or have two the wrong way round. One wrong letter
/// too often makes another word, and so does one more at the end.
fn mend_slip(words: &mut [Word], at: usize) {
    let typed = &words[at].text;
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let is_meant = |verb: &&str| {
        verb.get(..1) == typed.get(..1)
            && !typed.starts_with(verb)
            && strsim::osa_distance(typed, verb) == 1
            && (typed.len() != verb.len() || sorted(typed) == sorted(verb))
    };
    let Some(verb) = OFTEN_MISTYPED.split(' ').find(is_meant).filter(|_| !NO_SLIPS.has(typed)) else { return };
    if opens_clause(words, at) && !words[at].is_name {
        words[at].text = verb.to_owned();
    }
}

/// Whether nothing but a greeting or a request stands before a word in its clause.
pub fn opens_clause(words: &[Word], at: usize) -> bool {
    let start = (1..=at).rfind(|start| words[start - 1].ends.is_some() || words[*start].joins()).unwrap_or(0);
    start + opening(&words[start..at]).length == at
}
