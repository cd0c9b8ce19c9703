//! Which facts Hermes' own memory already gives the model, so that neither it nor the owner hears them twice.

use anyhow::Result;
use guards::base::words::Words;
use guards::host::hermes::memories;

use crate::continuity::forms::{self, Texts};
use crate::continuity::speech;
use crate::core::Core;

/// Hermes words a fact its own way: "User prefers …" for "I like …".
const WORDING: Words<'_> =
    Words("prefer like love really usually name named called call keep kept stored live reply answer respond never");
/// Words that set one thing against another, so that their order matters.
const CONTRASTS: Words<'_> = Words("over than instead");

pub struct HermesMemory {
    sentences: Vec<String>,
    index: Option<Texts>,
}

impl HermesMemory {
    pub fn read(core: &Core) -> Result<Self> {
        let entries = memories::entries(&core.profile);
        let lines = entries.iter().flat_map(|entry| entry.split(['\n', ';']));
        let sentences: Vec<String> = lines.flat_map(|line| line.split(". ")).map(str::to_owned).collect();
        let index = (!sentences.is_empty()).then(|| Texts::new(sentences.iter().map(String::as_str))).transpose()?;
        Ok(Self { sentences, index })
    }

    /// Whether one of its sentences has every word of a fact, in the same sense. In doubt it has not.
    pub fn holds(&self, fact: &str) -> Result<bool> {
        let mut words = forms::key_words(fact);
        words.retain(|word| !WORDING.has(word));
        let Some(index) = self.index.as_ref().filter(|_| !words.is_empty()) else { return Ok(false) };
        let agrees = |sentence: &str| {
            speech::is_negated(sentence) == speech::is_negated(fact)
                && contrast(fact).is_none_or(|rejected| contrast(sentence) == Some(rejected))
        };
        let mut shared = index.shared(&words)?.into_iter().zip(&self.sentences);
        Ok(shared.any(|(shared, sentence)| shared == words.len() && agrees(sentence)))
    }
}

/// "Spaces", in "tabs over spaces".
fn contrast(text: &str) -> Option<String> {
    speech::words(text).skip_while(|word| !CONTRASTS.has(word)).find(|word| !CONTRASTS.has(word) && word != "of")
}
