//! Which sentences of a message are the owner's own, and how they are laid out.

use super::grammar::{has, opening};
use super::messages;
use super::spelling::words_of;
use crate::rules::sentences;

/// What follows an order to do one of these is the text to work on.
const ON_TEXT: &str = "translate proofread rewrite rephrase reword correct spellcheck shorten";
const POINTERS: &str = "this these following below got received says said wrote writes reads fyi from";
/// All that a line may say which hands the agent a list. A "to-do list" is the owner's own.
const HANDING_OVER: &str = "a of for me you please pls can could do these the following some few couple two three \
    four 2 3 4 more quick things thing jobs errands chores tasks favour favor favours favors hi hey ok okay morning hermes now urgent \
    one last other another also and oh so right today";
/// It stands in for a reservation beside pasted text, where the owner's words may not be kept.
const HELD_BACK: &str = "Show me first.";

/// What lies between a sentence and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Space,
    Line,
    /// An empty line, or text that is not the owner's.
    Paragraph,
}

pub struct Passage<'a> {
    pub text: &'a str,
    pub gap: Gap,
    /// For an item in a list, the line that introduces the list.
    pub heading: Option<&'a str>,
    /// Where it ends in the message.
    end: usize,
}

pub fn passages(message: &str) -> Vec<Passage<'_>> {
    let (mut found, mut end) = (Vec::new(), 0);
    for sentence in sentences(message) {
        let start = sentence.text.as_ptr().addr() - message.as_ptr().addr();
        let gap = match message[end..start].matches('\n').count() {
            _ if found.is_empty() => Gap::Space,
            0 => Gap::Space,
            1 => Gap::Line,
            _ => Gap::Paragraph,
        };
        // A line of a pasted chat may run on into the next.
        let above = message[end..start].rsplit('\n').nth(1).filter(|_| gap != Gap::Line);
        if above.is_some_and(|line| line.starts_with(|it: char| it == '[' || it.is_ascii_digit())) {
            break;
        }
        end = start + sentence.text.len();
        // "Two things: restart …" goes on as a sentence of its own.
        let text = match sentence.text.split_once(": ") {
            Some((heading, rest)) if hands_over(heading) => rest,
            _ => sentence.text,
        };
        found.push(Passage { text, gap, heading: sentence.heading, end });
    }
    found
}

/// Whether a line gives what follows to the agent to do.
pub fn hands_over(heading: &str) -> bool {
    let words = words_of(heading);
    words.iter().all(|word| word.is(HANDING_OVER))
        && has(&words, "you please pls do things thing jobs errands favours favors urgent quick")
}

/// The owner's own sentences of a message. They end where it points at something that follows.
pub fn own_words(message: &str) -> String {
    let is_header = |line: &str| {
        let line = line.trim().to_lowercase();
        line.starts_with("from:") || line.ends_with("wrote:") || line.starts_with("--") || line.contains("forwarded")
    };
    let length = message.split_inclusive('\n').take_while(|line| !is_header(line)).map(str::len).sum();
    let (mut kept, mut end) = (String::new(), 0);
    for passage in passages(&message[..length]) {
        let text = passage.text;
        kept += match passage.gap {
            Gap::Space if kept.is_empty() => "",
            Gap::Space => " ",
            Gap::Line => "\n",
            Gap::Paragraph => "\n\n",
        };
        kept += if passage.heading.is_some() && passage.gap != Gap::Space { "- " } else { "" };
        kept += text;
        end = passage.end;
        let ends_line = message[end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let opens = text.contains([':', '?']) || (ends_line && !text.ends_with(['.', '!']));
        let words = words_of(text);
        // "Could you mail Sam the bill from March?" points at nothing.
        let is_request =
            opening(&words).is_request && !text.contains(':') && !has(&words, "this these following below");
        if (opens && has(&words, POINTERS) && !hands_over(text) && !is_request) || has(&words, ON_TEXT) {
            break;
        }
    }
    let last_line = message.trim_end().rsplit_once('\n').map(|(_, line)| line);
    let is_apart = !message[end..].trim().is_empty() || kept.contains("\n\n");
    // An opening line may be the owner's though it looks pasted.
    let first_line =
        message.trim_start().lines().next().filter(|line| !line.contains(kept.lines().next().unwrap_or_default()));
    if first_line.into_iter().chain(last_line.filter(|_| is_apart)).any(messages::takes_back) {
        format!("{HELD_BACK} {kept}")
    } else {
        kept
    }
}
