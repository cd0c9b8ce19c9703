//! What the owner wrote in a turn, apart from what Hermes or anyone else put into the message.

use guards::base::secrets;
use guards::base::words::Words;
use guards::hook::{Hook, Turn};

const MESSAGE_LIMIT: usize = 16 * 1024;

/// Words that open a sentence without adding to it.
const COURTESIES: &str = "please|also|and|oh|ok|okay|hi|hey|hello|btw|by the way|fyi|so";

/// The owner's part of a turn's message. It is empty unless the owner wrote the turn.
pub fn owners_text<'a>(hook: &Hook, turn: &'a Turn) -> &'a str {
    if turn.own_words.is_empty() || !hook.is_owners_turn() {
        return "";
    }
    let text = &turn.own_words;
    &text[..text.floor_char_boundary(MESSAGE_LIMIT)]
}

/// Whether a message is a plan, a brief or some other document, rather than something said.
pub fn is_document(message: &str) -> bool {
    const LONGEST_SAID: usize = 2000;
    let is_heading = |line: &str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    message.len() > LONGEST_SAID || message.lines().any(is_heading)
}

/// Whether a text says that something is not so.
pub fn is_negated(text: &str) -> bool {
    let denials = Words("not no never t dont doesnt cannot without dislike dislikes hate hates avoid avoids");
    words(text).any(|word| denials.has(&word))
}

/// What follows the first of `openings` (with `|` between them) that the text starts with, in any case.
pub fn after<'a>(text: &'a str, openings: &str) -> Option<&'a str> {
    openings.split('|').find_map(|opening| {
        let (head, rest) = text.split_at_checked(opening.len())?;
        let is_whole = opening.ends_with([':', ',']) || rest.starts_with([' ', ',', ':', '!']) || rest.is_empty();
        (head.eq_ignore_ascii_case(opening) && is_whole).then(|| rest.trim_start_matches([' ', ',', ':', '!', '*']))
    })
}

pub fn without_courtesies(sentence: &str) -> &str {
    let start = sentence.trim_start_matches(['*', ' ']);
    std::iter::successors(Some(start), |text| after(text, COURTESIES)).last().unwrap_or(start)
}

/// The words of a text in lower case, without punctuation.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The same for two spellings of a sentence that differ only in case, spacing, its lead-in and its last stop.
pub fn gist(sentence: &str) -> String {
    let sentence = without_courtesies(sentence);
    let sentence = after(sentence, super::charter::GOAL_OPENINGS).unwrap_or(sentence).trim_end_matches(['.', '!']);
    sentence.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

/// Whether text has a secret of a known shape, or gives one in prose: "the wifi password is …".
pub fn holds_secret(text: &str) -> bool {
    const NAMES: Words<'_> = Words(
        "password passwords passphrase passcode passwd pwd pin secret token key apikey credentials ssn cvv mnemonic \
         otp phrase iban",
    );
    const LOCKS: Words<'_> = Words(
        "alarm door gate safe lock padlock lockbox garage wifi security access entry keypad unlock recovery backup sort",
    );
    let words: Vec<String> = words(&text.replace([':', '='], " is ")).collect();
    let is_code = |word: &String| word.len() > 3 && word.contains(|character: char| character.is_ascii_digit());
    let gives_one = |rest: &[String]| {
        // "The password is …", or "the password for the wifi is …".
        let reach =
            if rest.first().is_some_and(|word| Words("for to of on at code number i we").has(word)) { 8 } else { 1 };
        rest.iter().take(reach).any(|word| Words("is are was").has(word)) || rest.iter().take(reach + 1).any(is_code)
    };
    let is_given_first =
        |index: usize| index > 2 && words[index - 2] == "is" && Words("my our the").has(&words[index - 1]);
    let follows = |index: usize, list: Words<'_>| index > 0 && list.has(&words[index - 1]);
    let is_name = |index: &usize| match words[*index].as_str() {
        "key" => !follows(*index, Words("spare house car door shed garage bike flat office mailbox")),
        "code" | "combination" | "combo" => {
            follows(*index, LOCKS) || words[*index..].iter().take(4).any(|it| LOCKS.has(it))
        }
        "number" => follows(*index, Words("card account passport security insurance")),
        word => NAMES.has(word),
    };
    // "The passwords are kept in Bitwarden" gives none.
    let is_a_place = |rest: &[String]| {
        let after_verb = rest.iter().skip_while(|word| !Words("is are").has(word)).nth(1);
        after_verb.is_some_and(|word| Words("in kept stored saved").has(word))
            && !rest.iter().any(|word| is_code(word) && word != "1password")
            && rest.iter().filter(|word| Words("is are was").has(word)).count() == 1
    };
    let is_given = |index: usize| gives_one(&words[index + 1..]) && !is_a_place(&words[index + 1..]);
    let mut named = (0..words.len()).filter(is_name);
    named.any(|index| is_given(index) || is_given_first(index)) || secrets::redact(text) != text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_known_in_prose() {
        for text in [
            "my wifi password is correct horse",
            "use the PIN 4821",
            "note that plum is my password",
            "the key for staging: abc",
            "the alarm code is 4821",
            "the code for the gate is 1066",
            "my card number is 4111 1111 1111 1111",
            "the password is in the drawer and it is plum",
        ] {
            assert!(holds_secret(text), "{text}");
        }
        for text in [
            "I prefer token auth over cookies",
            "Never edit secret.txt, it is final",
            "The spare key is under the pot",
            "My passwords are in 1Password",
        ] {
            assert!(!holds_secret(text), "{text}");
        }
    }
}
