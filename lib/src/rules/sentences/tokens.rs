//! A sentence as normalised words, and a cursor to parse them with.

use super::lexicon;
use crate::base::words::Phrases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Word,
    /// In backticks or quotation marks.
    Quoted,
    /// Punctuation.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// As it was typed, without quotation marks.
    pub raw: String,
    /// In lower case, spelled out and with typos mended. Empty for quoted text.
    pub word: String,
    pub shape: Shape,
}

const BRACKETS: [char; 3] = ['(', '*', '_'];

/// Where the quotation that `text` opens with ends: the offsets of its closing mark and of what follows that.
fn closing_quote(text: &str) -> Option<(usize, usize)> {
    /// Looking further would make a line of stray quotation marks slow.
    const REACH: usize = 600;
    let opener = text.chars().next()?;
    let closers: &[char] = match opener {
        '`' => &['`'],
        '"' | '“' => &['"', '”'],
        '\'' | '‘' => &['\'', '’'],
        '«' => &['»'],
        _ => return None,
    };
    let marks = text[..text.floor_char_boundary(REACH)].match_indices(closers).filter(|(at, _)| *at > 0);
    marks.map(|(at, mark)| (at, at + mark.len())).find(|(_, after)| !text[*after..].starts_with(char::is_alphanumeric))
}

/// The text's words with their offsets. A quotation is one word, spaces and all.
pub fn pieces(text: &str) -> Vec<(usize, &str)> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let inner = rest.trim_start_matches(BRACKETS);
        let quoted = closing_quote(inner).map_or(0, |(_, after)| rest.len() - inner.len() + after);
        let end = rest[quoted..].find(char::is_whitespace).map_or(rest.len(), |at| quoted + at);
        pieces.push((text.len() - rest.len(), &rest[..end]));
        rest = rest[end..].trim_start();
    }
    pieces
}

pub fn split(sentence: &str) -> Vec<Token> {
    let spaced = sentence.replace(['—', '–', '…'], " - ").replace("... ", " - ");
    let mut tokens = Vec::new();
    pieces(&spaced).into_iter().for_each(|(_, piece)| push_piece(piece, &mut tokens));
    // In formal English, "I should like" is "I would like".
    for at in 2..tokens.len() {
        if tokens[at - 2].word == "i"
            && tokens[at - 1].word == "should"
            && Phrases("like|be|prefer").has(&tokens[at].word)
        {
            tokens[at - 1].word = "would".to_owned();
        }
    }
    // The comma in "never, ever" ends no clause.
    if let Some(at) = tokens.windows(3).position(|three| three.iter().map(|it| &it.word).eq(["never", ",", "ever"])) {
        tokens.remove(at + 1);
    }
    tokens
}

/// Turns what the agent says of itself into what is said to it: "I never post" into "you never post".
pub fn address_the_speaker(tokens: &mut [Token]) {
    for token in tokens {
        match token.word.as_str() {
            "i" => token.word = "you".to_owned(),
            "am" => token.word = "are".to_owned(),
            _ => {}
        }
    }
}

fn push_marks(marks: &str, tokens: &mut Vec<Token>) {
    for mark in marks.chars().filter(|mark| !matches!(mark, '*' | '_' | '"' | '”')) {
        let word = match mark {
            ':' | '?' | ';' | ',' | '(' => mark.to_string(),
            _ => "-".to_owned(),
        };
        tokens.push(Token { raw: mark.to_string(), word, shape: Shape::Mark });
    }
}

fn push_piece(piece: &str, tokens: &mut Vec<Token>) {
    let inner = piece.trim_start_matches(BRACKETS);
    if let Some((closer, after)) = closing_quote(inner) {
        push_marks(&piece[..piece.len() - inner.len()], tokens);
        let raw = inner[..closer].chars().skip(1).collect::<String>().trim().to_owned();
        tokens.push(Token { raw, word: String::new(), shape: Shape::Quoted });
        return push_marks(&inner[after..], tokens);
    }
    let opened = piece.trim_start_matches('(');
    push_marks(&piece[..piece.len() - opened.len()], tokens);
    let is_trailing = |mark: char| ",;:!?.)\"”".contains(mark) || !(mark.is_ascii() || mark.is_alphanumeric());
    let unbolded =
        if opened.contains("**/") || opened.contains("/**") { opened.to_owned() } else { opened.replace("**", "") };
    let word = match unbolded.trim_end_matches(is_trailing) {
        "" if unbolded.starts_with('.') => ".",
        "-" | "--" | "->" | "=>" => "",
        word => word,
    };
    let stressed = ["*", "__", "_"].iter().find_map(|mark| word.strip_prefix(mark)?.strip_suffix(mark));
    let stressed = stressed.filter(|bare| {
        Phrases("never|not|no|ever|always|don't|do").has(&bare.to_lowercase()) || !word.starts_with("__")
    });
    let raw =
        stressed.filter(|word| word.chars().all(|letter| letter.is_alphabetic() || letter == '\'')).unwrap_or(word);
    let spelled = lexicon::normalise(raw);
    let words =
        spelled.split_whitespace().map(|word| Token { raw: raw.to_owned(), word: word.to_owned(), shape: Shape::Word });
    tokens.extend(words);
    push_marks(&unbolded[word.len()..], tokens);
}

/// A place in a sentence. Phrase lists are alternatives between `|`, each of one or more words.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0 }
    }

    pub fn token(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn word(&self) -> &'a str {
        self.token().map_or("", |token| &token.word)
    }

    pub fn next(self) -> Self {
        Self { at: (self.at + 1).min(self.tokens.len()), ..self }
    }

    pub fn back(self) -> Option<Self> {
        Some(Self { at: self.at.checked_sub(1)?, ..self })
    }

    /// Past the longest of the phrases that stands here.
    pub fn eat(self, phrases: &str) -> Option<Self> {
        let first = Some(self.word()).filter(|word| !word.is_empty())?;
        let follow = |phrase: &str| phrase.split(' ').try_fold(self, |at, word| (at.word() == word).then(|| at.next()));
        phrases.split('|').filter(|phrase| phrase.starts_with(first)).filter_map(follow).max_by_key(|end| end.at)
    }

    pub fn sees(self, phrases: &str) -> bool {
        self.eat(phrases).is_some()
    }

    /// Past any number of phrases from any of the lists.
    pub fn skip_all(self, lists: &[&str]) -> Self {
        let step = |at: &Self| lists.iter().filter_map(|list| at.eat(list)).max_by_key(|end| end.at);
        std::iter::successors(Some(self), step).last().unwrap_or(self)
    }

    pub fn skip(self, phrases: &str) -> Self {
        self.skip_all(&[phrases])
    }

    /// This place and every later one.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        (self.at..self.tokens.len()).map(move |at| Self { at, ..self })
    }

    /// The places from here up to `end`.
    pub fn up_to(self, end: Self) -> impl Iterator<Item = Self> {
        self.onwards().take_while(move |place| place.at < end.at)
    }

    /// The places before this one, from the sentence's start.
    pub fn before(self) -> impl Iterator<Item = Self> {
        Self::new(self.tokens).up_to(self)
    }

    /// The places from here to the end of the clause.
    pub fn rest_of_clause(self) -> impl Iterator<Item = Self> {
        self.onwards().take_while(|place| !place.ends_clause())
    }

    pub fn is_mark(&self) -> bool {
        self.token().is_some_and(|token| token.shape == Shape::Mark)
    }

    pub fn ends_clause(&self) -> bool {
        self.token().is_none() || self.is_mark() || self.sees(lexicon::CONJUNCTIONS)
    }

    pub fn starts_clause(&self) -> bool {
        let Some(before) = self.back() else { return !self.is_mark() };
        // Chat is often typed without punctuation, so an order also starts after a word that cannot be its subject.
        let is_no_subject = before.sees(lexicon::ASIDES) || before.word().contains(['/', '.']);
        let is_run_on = match self.eat("you") {
            Some(verb) => verb.sees("must|should|may|are|need to|have to") && !before.sees(lexicon::EMBEDDING),
            None => is_no_subject && (self.sees("do not") || (before.sees(lexicon::ASIDES) && !before.sees("no"))),
        };
        !self.is_mark() && (before.ends_clause() || is_run_on)
    }

    /// Whether one of the phrases stands anywhere in the sentence.
    pub fn sentence_has(self, phrases: &str) -> bool {
        Self::new(self.tokens).onwards().any(|place| place.sees(phrases))
    }
}
