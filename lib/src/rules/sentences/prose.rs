//! The owner's own sentences in a message, without pasted code, logs and quotations.

use super::{stance, tokens};
use crate::base::words::{Phrases, has_phrase, plain};

pub struct Sentence<'a> {
    pub text: &'a str,
    /// For an item in a list, the line that introduces the list.
    pub heading: Option<&'a str>,
}

pub fn sentences(message: &str) -> Vec<Sentence<'_>> {
    let mut found = Vec::new();
    let (mut is_fenced, mut heading) = (false, None);
    // What follows "the log says:" is pasted up to the next empty line; what follows a log line, while it is indented.
    let (mut quoted_lines, mut follows_paste) = (None::<usize>, false);
    for line in message.lines() {
        let text = line.trim();
        if text.starts_with("```") || text.starts_with("~~~") || text == "\"\"\"" {
            is_fenced ^= text.matches("```").count() < 2;
            quoted_lines = None;
        } else if text.is_empty() {
            quoted_lines = quoted_lines.filter(|count| *count == 0);
        } else if let Some(count) = quoted_lines.as_mut().filter(|_| !is_fenced) {
            *count += 1;
        } else if !is_fenced {
            let item = list_item(text);
            let is_indented = line.starts_with("    ") || line.starts_with('\t');
            follows_paste = is_pasted(item.unwrap_or(text)) || (is_indented && (follows_paste || item.is_none()));
            if follows_paste {
                // What follows a shell's prompt is its output.
                quoted_lines = text.starts_with("$ ").then_some(1);
                continue;
            }
            let own = split(item.unwrap_or(text), text.split(' ').any(|word| word == "1."));
            found.extend(own.iter().map(|text| Sentence { text, heading: heading.filter(|_| item.is_some()) }));
            let opening = own.last().copied().filter(|last| last.trim_end_matches('*').ends_with(':'));
            if opening.is_some_and(|opening| stance::introduces_quotation(&tokens::split(opening))) {
                quoted_lines = Some(0);
            }
            heading = opening.or(heading.filter(|_| item.is_some()));
        }
    }
    found
}

/// A chat message without the plan or document that was pasted into it, and with wrapped lines made whole again.
///
/// Such a text starts at the first of its headings. A part of it that is headed as rules is the owner's own.
pub fn without_documents(message: &str) -> String {
    const WRAPPED_AT: usize = 60;
    let is_heading = |line: &&str| line.trim_start_matches('#').starts_with(' ') && line.starts_with('#');
    let opening = plain(message.lines().next().unwrap_or_default());
    let is_plan = has_phrase(&opening, "following plan|this plan|plan below|session is being continued");
    let is_document = is_plan || message.lines().filter(is_heading).count() > 1;
    let (mut kept, mut is_own, mut last_length) = (String::new(), true, 0);
    for line in message.lines() {
        if is_document && is_heading(&line) {
            is_own =
                !is_plan && has_phrase(&plain(line), "my rules|ground rules|house rules|rules for you|standing orders");
        }
        if is_own {
            let is_wrapped = last_length > WRAPPED_AT && kept.ends_with(char::is_alphabetic);
            let goes_on = line.starts_with(char::is_lowercase)
                && !has_phrase(line.split(' ').next().unwrap_or_default(), "never|don't|dont|no|always|also");
            kept.push(if is_wrapped && goes_on { ' ' } else { '\n' });
            kept.push_str(line);
        }
        is_own &= !is_plan;
        last_length = line.len();
    }
    kept
}

fn list_item(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once(' ')?;
    let is_marker = matches!(marker, "-" | "*" | "•" | "–" | "·")
        || is_numbering(marker)
        || matches!(marker.as_bytes(), [b'1'..=b'9']);
    is_marker.then(|| rest.trim_start().trim_start_matches("[ ] "))
}

/// "1.", "2)", "(3)" or "b)".
pub fn is_numbering(word: &str) -> bool {
    let is_number = |text: &str| (1..3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_suffix('.').is_some_and(is_number)
        || word.trim_start_matches('(').strip_suffix(')').is_some_and(|label| is_number(label) || label.len() == 1)
}

fn is_pasted(line: &str) -> bool {
    const OPENINGS: &[&str] = &[
        ">",
        "#",
        "//",
        "/*",
        "*/",
        "<",
        "$ ",
        "% ",
        "-- ",
        "; ",
        "@@",
        "+",
        "|",
        "{",
        "}",
        "\"\"\"",
        "Traceback",
        "npm ERR",
        "npm WARN",
    ];
    const LABELS: Phrases<'_> = Phrases(
        "error|err|warning|warn|fatal|hint|remote|info|debug|trace|notice|panic|failed|usage|help|todo|fixme|subject|\
         from|assistant|user|system|bot|q|stderr|stdout|description|message|msg|comment|deprecated",
    );
    const LEVELS: Phrases<'_> = Phrases("ERROR|WARN|INFO|DEBUG|FATAL|TRACE|FAILED|PASSED|CRITICAL");
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let is_label = first.strip_suffix(':').is_some_and(|label| {
        let is_program = super::lexicon::is_program(label) && words.next().is_some_and(|next| next != "never");
        LABELS.has(&label.to_lowercase())
            || ["Error", "Exception", "Warning"].iter().any(|ending| label.ends_with(ending))
            || label.contains(['[', '(', ':'])
            || is_program
    });
    let is_stamp = |word: &str| {
        word.bytes().filter(u8::is_ascii_digit).count() >= 6
            && word.matches([':', '-']).count() >= 2
            && !word.contains('/')
    };
    let is_level = |word: &str| LEVELS.has(word.trim_matches(|character: char| !character.is_alphabetic()));
    let is_code = line.ends_with(['{', '}']) || line.ends_with(");") || line.contains(" = \"") || line.contains("(\"");
    let is_tagged = first.starts_with('[') && line.contains(']');
    let is_commit = first == "commit"
        && line.split(' ').nth(1).is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let is_hash = first.len() >= 7 && first.bytes().all(|byte| byte.is_ascii_hexdigit());
    OPENINGS.iter().any(|opening| line.starts_with(opening))
        || line.split_whitespace().take(3).any(|word| is_stamp(word) || is_level(word))
        || line.split_once(": ").is_some_and(|(label, _)| label.len() < 20 && label.ends_with(" error"))
        || [is_label, is_code, is_tagged, is_commit, is_hash].contains(&true)
}

/// A line's sentences. A stop inside quotation marks, or one that is an argument as in `git add .`, ends none.
/// Unless the line counts from "1.", a number with a stop is a sentence's last word: "I get up at 6."
fn split(line: &str, is_counted: bool) -> Vec<&str> {
    const SHORTENED: Phrases<'_> = Phrases("e.g.|i.e.|etc.|vs.|mr.|mrs.|dr.|p.s.|n.b.");
    let pieces = tokens::pieces(line);
    let (mut sentences, mut start) = (Vec::new(), None);
    for (index, (at, piece)) in pieces.iter().enumerate() {
        let next = pieces.get(index + 1).map(|(_, next)| *next);
        if start.is_none() && is_numbering(piece) {
            continue;
        }
        let from = *start.get_or_insert(*at);
        let is_before_capital = next.is_some_and(|next| next.starts_with(char::is_uppercase));
        let has_ended = match piece.trim_end_matches(['*', ')', '_']) {
            "." | ".." => is_before_capital,
            word if word.ends_with("...") || SHORTENED.has(&word.to_lowercase()) => false,
            word if word.ends_with(['"', '”']) => {
                is_before_capital && word.trim_end_matches(['"', '”']).ends_with(['.', '!', '?'])
            }
            word => word.ends_with(['.', '!', '?']),
        };
        if has_ended || next.is_none_or(|next| is_numbering(next) && (is_counted || !next.ends_with('.'))) {
            sentences.push(&line[from..at + piece.len()]);
            start = None;
        }
    }
    sentences
}
