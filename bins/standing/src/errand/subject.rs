//! What a card is about, so that a call about something else is not taken for its work.

use guards::base::words::Words;
use guards::model::Name;
use serde::{Deserialize, Serialize};

use crate::particulars::mark;

/// The most words that are kept.
const LIMIT: usize = 32;

pub const OBJECTS: Words<'_> = Words("the a an my our his her their this that these those it them me us all to up out");
pub const ENDS_OF_OBJECT: Words<'_> = Words("to for in into of on at from with about by so that when which as");
/// They do not tell one card's subject from another's.
const COMMON: Words<'_> = Words(
    "and all any are but can new not now off old one two you your has have was will please today tomorrow tonight \
     home file files folder com example task card job",
);

/// Hashes of the stems of its words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Subject(Vec<String>);

impl Subject {
    pub fn of(text: &str, is_verb: impl Fn(&str) -> bool) -> Self {
        let is_telling = |word: &&String| {
            word.len() > 2 && !is_verb(word) && ![OBJECTS, ENDS_OF_OBJECT, COMMON].iter().any(|list| list.has(word))
        };
        // "Pi-hole" is `pihole` to a shell.
        let joined = text.split_whitespace().filter(|word| word.contains('-')).map(|word| word.replace('-', ""));
        let words: Vec<String> = Name::new(text).0.into_iter().chain(joined).collect();
        Self(words.iter().filter(is_telling).take(LIMIT).map(|word| mark_of_stem(word)).collect())
    }

    pub fn is_in(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.0.contains(&mark_of_stem(word)))
    }
}

/// "Invoices" and "invoice" have the same.
fn mark_of_stem(word: &str) -> String {
    mark(&word.trim_end_matches('s').chars().take(5).collect::<String>())
}
