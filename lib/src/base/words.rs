//! Lists that are written as one text. The type says what separates the entries.

/// Entries with white space between them: `Words("rm cp mv")`.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a>(pub &'a str);

impl Words<'_> {
    pub fn has(self, word: &str) -> bool {
        // Most words are in no list, and searching is quicker than splitting.
        self.0.contains(word) && self.0.split_ascii_whitespace().any(|entry| entry == word)
    }

    pub fn has_any(self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// Entries that may hold spaces, with `|` between them: `Phrases("never|do not")`.
#[derive(Clone, Copy, Debug)]
pub struct Phrases<'a>(pub &'a str);

impl Phrases<'_> {
    pub fn has(self, phrase: &str) -> bool {
        self.0.split('|').any(|entry| entry == phrase)
    }
}

/// Whether the text holds any of the phrases, which have `|` between them, as whole words. A `*` ends a word's stem.
pub fn has_phrase(text: &str, phrases: &str) -> bool {
    find_phrase(text, phrases).is_some()
}

/// Where the earliest of the phrases stands.
pub fn find_phrase(text: &str, phrases: &str) -> Option<std::ops::Range<usize>> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let find = |phrase: &str| {
        let stem = phrase.trim_end_matches('*');
        if !text.contains(stem) {
            return None;
        }
        let is_whole = |at: &usize| {
            !text[..*at].ends_with(is_letter) && (stem != phrase || !text[at + stem.len()..].starts_with(is_letter))
        };
        let at = text.match_indices(stem).map(|(at, _)| at).find(is_whole)?;
        Some(at..text.len() - text[at + stem.len()..].trim_start_matches(is_letter).len())
    };
    phrases.split('|').filter_map(find).min_by_key(|found| found.start)
}

/// The text in the form that phrases are written in.
pub fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'").replace(['\u{a0}', '\u{202f}'], " ").replace("**", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_entry_is_in_a_list() {
        let (words, phrases) = (Words("rm  rmdir\ncp"), Phrases("never|do not"));
        assert_eq!(["rm", "cp", "dir", "rm  rmdir", ""].map(|word| words.has(word)), [true, true, false, false, false]);
        assert_eq!(["do not", "not", ""].map(|phrase| phrases.has(phrase)), [true, false, false]);
    }
}
