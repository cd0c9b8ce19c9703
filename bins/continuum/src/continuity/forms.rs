//! The forms of a word. FTS5's Porter stemmer joins most of them, and these tables join those that it keeps apart.

use anyhow::Result;
use guards::base::store::Rows;
use guards::base::words::Words;
use rusqlite::Connection;

use super::speech;

const STOP_WORDS: Words<'_> = Words(
    "a about after all also always am an and any anything are as at be been before being but by can could d did didn do \
     does doesn don each every for from get go goes going got had has have he her here hi him his how i if in into is \
     isn it its just let ll m make me my need no not now of off ok on one only or our out over please re s she should \
     so some something t tell than thanks that the their them then there these they this to too up us use ve very want \
     was we were what when where which who why will with would yes you your",
);

/// The longest first. "Allergic" and "allergy" have the stems `allerg` and `allergi`.
const ENDINGS: [&str; 22] = [
    "ations", "ation", "ments", "ment", "ings", "ists", "ians", "ary", "ery", "ers", "ian", "ics", "ies", "ing", "ist",
    "al", "ed", "er", "ic", "ly", "s", "y",
];
const DERIVATIONS: [&str; 10] = ["", "y", "ic", "er", "ery", "ary", "ly", "ment", "ist", "ation"];
/// A shorter root makes other words: "car" and "carer".
const SHORTEST_ROOT: usize = 4;

/// Forms that no ending explains, with `|` between the families.
const FAMILIES: &str = "born birth birthday bday|buy bought|pay paid payment|fly flew flown flight|run ran runner|\
    drive drove driven driver|eat ate eaten|drink drank drunk|write wrote written writer|teach taught|keep kept|\
    sell sold sale|send sent|speak spoke spoken|sleep slept|swim swam swimmer|wake woke|build built|meet met|ride rode|\
    grow grew grown|take took taken|leave left|feed fed|child children kid|person people|wife wives|tooth teeth|\
    foot feet|shelf shelves|midwife midwives|knife knives|loaf loaves|scarf scarves|calf calves|\
    man men|woman women|mouse mice|dentist dental|medicine medication medical meds|subscribe subscription|\
    prescribe prescription|marry married marriage|mum mom mother|dad father|photo photograph photography|\
    email mail|bike bicycle|vet veterinary|store storage|bake baker bakery|tax taxation|day daily|\
    colour color|favourite favorite|doctor dr gp|backup backed";

/// The words of a text that say what it is about, each once.
pub fn key_words(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for word in speech::words(text).filter(|word| !STOP_WORDS.has(word)) {
        if !found.contains(&word) {
            found.push(word);
        }
    }
    found
}

/// The word itself and its relatives, each quoted so that none is taken for FTS5's syntax. Some are not words at all.
pub fn of(word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    let singular = word.strip_suffix('s').unwrap_or(word);
    let family = FAMILIES.split('|').find(|family| Words(family).has(word) || Words(family).has(singular));
    forms.extend(family.unwrap_or_default().split(' ').map(str::to_owned));
    let mut roots = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
    let root = roots.find(|root| root.len() >= SHORTEST_ROOT).unwrap_or(word);
    if root.len() >= SHORTEST_ROOT && root.bytes().all(|byte| byte.is_ascii_lowercase()) {
        forms.extend(DERIVATIONS.iter().map(|ending| format!("{root}{ending}")));
    }
    let mut quoted = Vec::new();
    for form in forms.iter().filter(|form| !form.is_empty()).map(|form| format!("\"{form}\"")) {
        if !quoted.contains(&form) {
            quoted.push(form);
        }
    }
    quoted
}

/// A few texts, to be searched by the forms of their words.
pub struct Texts {
    index: Connection,
    count: usize,
}

impl Texts {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let (index, mut count) = (Connection::open_in_memory()?, 0);
        index.execute("CREATE VIRTUAL TABLE texts USING fts5(words, tokenize='porter unicode61')", [])?;
        for text in texts {
            index.execute("INSERT INTO texts (rowid, words) VALUES (?1, ?2)", (count as i64, text))?;
            count += 1;
        }
        Ok(Self { index, count })
    }

    /// For each text in order, how many of these words it holds in any form.
    pub fn shared(&self, words: &[String]) -> Result<Vec<usize>> {
        let mut shared = vec![0; self.count];
        for word in words {
            let query = of(word).join(" OR ");
            for row in self.index.rows("SELECT rowid FROM texts(?1)", [query], |row| row.get::<_, u32>("rowid"))? {
                shared[row as usize] += 1;
            }
        }
        Ok(shared)
    }
}

/// How many of these words a text holds in any form.
pub fn shared(text: &str, words: &[String]) -> Result<usize> {
    Ok(Texts::new([text])?.shared(words)?.iter().sum())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(100))]
        #[test]
        fn a_text_holds_its_own_words_whatever_they_are(text in "(NEAR\\(|\"|\\*|OR|é|ing |[a-z]{1,9}| |[ -~]){0,12}") {
            let words = key_words(&text);
            prop_assert_eq!(shared(&text, &words).unwrap(), words.len());
        }
    }
}
