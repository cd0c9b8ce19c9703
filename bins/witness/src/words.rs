//! Words, and the short hashes that stand for them wherever something is stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use guards::base::words::Words;
pub use guards::base::words::{find_phrase, has_phrase, plain};

/// Enough to tell whether two texts share a word, and too little to recover a long one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Word(u32);

pub type WordSet = BTreeSet<Word>;

/// Words that say nothing about a subject.
const COMMON: Words<'_> = Words(
    "a an the and or but if then than so to of in on at for from with by as is are was were be been it its it's this \
     that that's these those i i'm me my we our us you your they them he she do does did not no don't can could would \
     should will please now just all any some every each anything everything ever always only never also how what when \
     where why which who there here up out into onto about again ok okay thanks thank yes get make use run save skill \
     skills remember down write new next time way work works have has had let's want need like one good great",
);

impl Word {
    /// Case, quotes, a leading `./` and closing punctuation make no difference.
    pub fn of(text: &str) -> Self {
        let bare = text.trim_matches(|letter| "`'\"()*,;:!?".contains(letter)).trim_start_matches("./");
        let bare = bare.trim_end_matches(['/', '.']);
        // FNV-1a.
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
        Self(bare.bytes().fold(0x811c_9dc5, mix))
    }
}

pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .map(|word| word.trim_matches('\''))
        .filter(|word| !word.is_empty())
}

pub fn is_common(word: &str) -> bool {
    COMMON.has(word)
}

/// A word without its inflection, roughly: "deploys", "deployed" and "deploying" are all "deploy".
pub fn stem(word: &str) -> &str {
    let cut = |ending: &&str| word.strip_suffix(ending).filter(|rest| rest.len() >= 3 && !word.ends_with("ss"));
    ["ing", "ed", "es", "e", "s"].iter().find_map(cut).unwrap_or(word)
}

/// The stems of the words in plain text that carry its subject.
pub fn subject(text: &str) -> impl Iterator<Item = Word> {
    split(text).filter(|word| word.len() > 1 && !is_common(word)).map(|word| Word::of(stem(word)))
}

/// The pieces of a text that could be a command's arguments.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || "=`\"'".contains(letter)).filter(|token| !token.is_empty())
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}
