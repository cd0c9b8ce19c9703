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
