//! Making other people's text safe and short enough to show or store.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use crate::base::secrets;

/// Control characters, and the invisible ones that reorder or break a line.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, keep: impl Fn(char) -> bool) -> Cow<'_, str> {
    let needs_escape = |character| is_unsafe(character) && !keep(character);
    if !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if needs_escape(character) {
            let _ = write!(escaped, "{}", character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

/// The text on one line, with control characters spelled out.
pub fn one_line(text: &str) -> Cow<'_, str> {
    escape(text, |_| false)
}

/// The text with control characters spelled out, except line breaks and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |character| matches!(character, '\n' | '\t'))
}

/// Whether a stretch of a text has no ASCII letter, digit or underscore on either side.
pub fn is_whole_word(text: &str, span: &Range<usize>) -> bool {
    let is_edge = |at: usize| text.as_bytes().get(at).is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    is_edge(span.start.wrapping_sub(1)) && is_edge(span.end)
}

/// At most `limit` characters, ending in an ellipsis if any were cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().take(limit.saturating_sub(1)).chain(['…']).collect())
}

/// One short line without secrets: the form in which an agent's text may be stored or shown.
pub fn excerpt(text: &str, limit: usize) -> String {
    // Redact well past the cut, so that the cut cannot halve a secret and hide it from the patterns.
    let window = shorten(text.trim(), limit.saturating_add(4096));
    shorten(&one_line(&secrets::redact(&window)), limit).into_owned()
}

/// Whether a word differs from another by a typing slip or two.
pub fn is_slip_of(word: &str, meant: &str) -> bool {
    (1..=2).contains(&strsim::osa_distance(word, meant))
}

/// "1 rule", "2 rules".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "812 B", "1.5 MB".
pub fn size(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

/// A short, stable digest of several fields, for keys and fingerprints.
pub fn fingerprint<'a>(fields: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = blake3::Hasher::new();
    for field in fields {
        hasher.update(&(field.len() as u64).to_le_bytes()).update(field.as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(one_line("a\x1b[2J\nb\u{202e}"), "a\\u{1b}[2J\\nb\\u{202e}");
        assert_eq!(printable("a\r\nb"), "a\\r\nb");
    }

    #[test]
    fn a_cut_never_shows_half_a_secret() {
        let text = format!("echo ghp_{}", "a1B2".repeat(9));
        assert!(!excerpt(&text, 16).contains("a1B2"));
    }

    #[test]
    fn fingerprints_keep_fields_apart() {
        assert_ne!(fingerprint(["ab", "c"]), fingerprint(["a", "bc"]));
    }
}
