//! What a clause comes to, and under which subject it is filed.

use guards::base::words::Words;

use super::Kind;
use super::clause::{Phrase, Word};

pub struct Claim {
    /// `None` if it has no subject to share with another.
    pub key: Option<String>,
    pub kind: Kind,
    /// Its form is that of a fact even amid talk of code.
    pub is_sure: bool,
}

impl Claim {
    pub fn loose() -> Self {
        Self { key: None, kind: Kind::Statement, is_sure: false }
    }

    pub fn about(key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..Self::loose() }
    }

    pub fn order() -> Self {
        Self { kind: Kind::Preference, ..Self::loose() }
    }

    pub fn note() -> Self {
        Self { kind: Kind::Note, ..Self::loose() }
    }

    /// The claim of a clause that says when something happens. Its subject is all else that the clause says.
    pub fn timed(words: &[Word]) -> Option<Self> {
        let small = Words("on at in the of and to every each is are now from by due");
        let rest: Vec<Word> =
            words.iter().filter(|it| !it.is_time() && !it.has_digit() && !it.is(small)).cloned().collect();
        (words.iter().any(Word::is_time) && rest.len() > 1).then(|| Self::about(&format!("{}#when", rest.text())))
    }

    pub fn sure(self) -> Self {
        Self { is_sure: true, ..self }
    }
}
