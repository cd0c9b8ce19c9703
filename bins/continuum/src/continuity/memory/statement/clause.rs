//! A sentence in clauses, and a clause in plain words.

use std::ops::Range;

use guards::base::words::{Words, has_phrase};

use super::lexicon::{DAYS, MONTHS};

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case and without the punctuation around it. "I'm" is two words, and so is "Sam's".
    pub text: String,
    pub is_capital: bool,
    /// A bare number that tells the time, as in "at 6".
    is_hour: bool,
}

/// What joins two clauses. The last two do so only before a new subject or request.
const JOINS: [&str; 12] =
    [", ", "; ", ": ", " - ", " – ", " — ", "—", " because ", " since ", " but ", " so ", " and "];
const OPENERS: Words<'_> = Words(
    "i i'm im i've we we're my our please can could would don't dont never always remind find book add check make \
     put keep tell show give send use no what",
);

/// Where each clause of a sentence lies in it.
pub fn clauses(sentence: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, _) in sentence.char_indices() {
        let Some(join) = JOINS.iter().find(|join| at > start && sentence[at..].starts_with(**join)) else { continue };
        let next = sentence[at + join.len()..].split(' ').next().unwrap_or_default().to_lowercase();
        // "My wife and I".
        let is_pair =
            *join == " and " && sentence[start..at].split_whitespace().count() <= 1 + usize::from(next == "i");
        if !is_pair && (!matches!(*join, " and " | " so ") || OPENERS.has(&next)) {
            found.push(start..at);
            start = at + join.len();
        }
    }
    found.push(start..sentence.len());
    found
}

pub fn words(clause: &str) -> Vec<Word> {
    const ENDINGS: [(&str, &str); 6] =
        [("n't", "not"), ("'m", "am"), ("'ve", "have"), ("'re", "are"), ("'d", "would"), ("'ll", "will")];
    let mut found: Vec<Word> = Vec::new();
    for written in clause.split_whitespace() {
        let written = written.trim_matches(|mark: char| ".,;:!?()[]\"“”'`*".contains(mark));
        let text = written.to_lowercase();
        let contracted = ENDINGS.iter().find_map(|(ending, word)| Some((text.strip_suffix(ending)?, *word)));
        let (first, second) = match (text.as_str(), contracted, text.strip_suffix("'s")) {
            ("can't" | "cant" | "cannot", ..) => ("can", "not"),
            ("won't" | "wont", ..) => ("will", "not"),
            ("im", ..) => ("i", "am"),
            ("ive", ..) => ("i", "have"),
            ("dont" | "doesnt" | "isnt" | "arent" | "didnt", ..) => (&text[..text.len() - 2], "not"),
            (_, Some(pair), _) => pair,
            (_, _, Some(owner)) => (owner, "'s"),
            _ => (text.as_str(), ""),
        };
        let is_capital = written.starts_with(char::is_uppercase) && first != "i";
        let is_hour = first.parse::<u8>().is_ok_and(|hour| hour <= 12)
            && found.last().is_some_and(|before| before.is(Words("at by before after until till around")));
        found.extend((!first.is_empty()).then(|| Word { text: first.to_owned(), is_capital, is_hour }));
        found.extend((!second.is_empty()).then(|| Word { text: second.to_owned(), is_capital: false, is_hour: false }));
    }
    found
}

impl Word {
    pub fn is(&self, list: Words<'_>) -> bool {
        list.has(&self.text)
    }

    /// In the list as it is, or without the `s` of a plural or a verb.
    pub fn is_a(&self, list: Words<'_>) -> bool {
        let stems = [self.text.strip_suffix('s'), self.text.strip_suffix("es")];
        self.is(list)
            || stems.into_iter().flatten().any(|stem| list.has(stem))
            || self.text.strip_suffix("ies").is_some_and(|stem| list.has(&format!("{stem}y")))
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|character: char| character.is_ascii_digit())
    }

    /// A path, a host, a mail address or a long number.
    pub fn is_address(&self) -> bool {
        let digits = self.text.bytes().filter(u8::is_ascii_digit).count();
        self.text.starts_with(['/', '~', '#', '+']) || self.text.contains('@') || digits >= 5 || {
            self.text.contains(['.', '/']) && self.text.len() > 5
        }
    }

    /// A name, a number or an address.
    pub fn is_particular(&self) -> bool {
        self.is_capital || self.has_digit() || self.is_address()
    }

    /// A day, a month or a time of day.
    pub fn is_time(&self) -> bool {
        let is_clock = self.text.starts_with(|it: char| it.is_ascii_digit())
            && (self.text.contains(':')
                || ["am", "pm", "st", "nd", "rd", "th"].iter().any(|it| self.text.ends_with(it)));
        is_clock || self.is_hour || self.is_a(DAYS) || self.is(MONTHS) || self.is(Words("noon midnight"))
    }

    /// "Broken", "finished".
    pub fn is_participle(&self) -> bool {
        let irregular = Words(
            "been gone done got seen made put run sent set had left lost found taken given written broken forgotten \
             told said read bought paid come fed",
        );
        self.is(irregular) || (self.text.len() > 4 && self.text.ends_with("ed") && !self.text.ends_with("eed"))
    }

    pub fn is_gerund(&self) -> bool {
        !self.is_capital && self.text.len() > 4 && self.text.ends_with("ing")
    }
}

/// Questions about a row of words. Phrases have `|` between them.
pub trait Phrase {
    /// What follows the first of the phrases that it opens with.
    fn after(&self, phrases: &str) -> Option<&[Word]>;
    /// Without any of these phrases at its start.
    fn without(&self, phrases: &str) -> &[Word];
    fn opens(&self, list: Words<'_>) -> bool;
    fn has(&self, list: Words<'_>) -> bool;
    fn says(&self, phrases: &str) -> bool;
    fn text(&self) -> String;
    /// Whether it says that something happens again and again.
    fn recurs(&self) -> bool;
}

impl Phrase for [Word] {
    fn after(&self, phrases: &str) -> Option<&[Word]> {
        phrases.split('|').find_map(|phrase| {
            let (head, rest) = self.split_at_checked(phrase.split(' ').count())?;
            head.iter().map(|word| word.text.as_str()).eq(phrase.split(' ')).then_some(rest)
        })
    }

    fn without(&self, phrases: &str) -> &[Word] {
        std::iter::successors(Some(self), |words| words.after(phrases)).last().unwrap_or(self)
    }

    fn opens(&self, list: Words<'_>) -> bool {
        self.first().is_some_and(|word| word.is(list))
    }

    fn has(&self, list: Words<'_>) -> bool {
        self.iter().any(|word| word.is_a(list))
    }

    fn says(&self, phrases: &str) -> bool {
        has_phrase(&self.text(), phrases)
    }

    fn text(&self) -> String {
        self.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn recurs(&self) -> bool {
        const PERIODS: Words<'_> = Words(
            "day night morning afternoon evening lunchtime weekday weeknight weekend week fortnight month quarter year \
             term spring summer autumn fall winter hour",
        );
        let is_period = |word: &Word| word.is_a(PERIODS) || word.is_a(DAYS) || word.is(MONTHS);
        let mut counted = (0..self.len()).filter(|at| self[*at].is(Words("every each per")));
        let is_plural = |word: &Word| {
            word.text.strip_suffix('s').is_some_and(|one| {
                DAYS.has(one) || Words("weekday weeknight weekend morning afternoon evening night").has(one)
            })
        };
        counted.any(|at| self[at + 1..].iter().take(3).any(is_period))
            || self.iter().any(is_plural)
            || self.says(
                "daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually|of the month|a day|a week|a month|\
                 a year|at the weekend|at night|overnight|most days|monday to|monday through|mon-fri|in the morning|\
                 in the evening|in winter|in summer",
            )
    }
}
