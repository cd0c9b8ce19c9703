//! Brace expansion: `{a,b}` and `{1..3}`.

use super::tree::{Part, Word};
use crate::reading::limits;

/// A longer word is not expanded, since every alternative copies it.
const LONGEST: usize = 4096;

/// One character of unquoted text, or any other part of the word.
#[derive(Clone, Copy)]
enum Token<'w> {
    Character(char),
    Part(&'w Part),
}

impl Token<'_> {
    fn is(self, wanted: char) -> bool {
        matches!(self, Self::Character(character) if character == wanted)
    }
}

/// The words that a word's braces give, or `None` if there would be too many. Where ranges would give too many, each
/// becomes an unknown number.
pub fn expand(word: &Word) -> Option<Vec<Word>> {
    expand_ranges_below(limits::EXPANSION / 2, word).or_else(|| expand_ranges_below(0, word))
}

fn expand_ranges_below(longest: usize, word: &Word) -> Option<Vec<Word>> {
    let mut tokens = Vec::new();
    for part in word {
        match part {
            Part::Bare(text) => tokens.extend(text.chars().map(Token::Character)),
            other => tokens.push(Token::Part(other)),
        }
    }
    if tokens.len() > LONGEST {
        return first_group(&tokens, 0).is_none().then(|| vec![word.clone()]);
    }
    let (mut pending, mut done) = (vec![tokens], Vec::new());
    while let Some(tokens) = pending.pop() {
        match first_group(&tokens, longest) {
            Some((open, close, alternatives)) => {
                pending.extend(
                    alternatives.iter().rev().map(|middle| [&tokens[..open], middle, &tokens[close + 1..]].concat()),
                );
            }
            None => done.push(assemble(&tokens)),
        }
        if pending.len() + done.len() > limits::EXPANSION {
            return None;
        }
    }
    Some(done)
}

fn assemble(tokens: &[Token<'_>]) -> Word {
    let mut word = Vec::new();
    for token in tokens {
        match (token, word.last_mut()) {
            (Token::Character(character), Some(Part::Bare(text))) => text.push(*character),
            (Token::Character(character), _) => word.push(Part::Bare(character.to_string())),
            (Token::Part(part), _) => word.push((*part).clone()),
        }
    }
    word
}

/// Where the first group to close opens and closes, and its alternatives.
fn first_group<'w>(tokens: &[Token<'w>], longest: usize) -> Option<(usize, usize, Vec<Vec<Token<'w>>>)> {
    let mut opened = Vec::new();
    for (close, token) in tokens.iter().enumerate() {
        if token.is('{') {
            opened.push(close);
        } else if let Some(open) = opened.pop_if(|_| token.is('}')) {
            let inner = &tokens[open + 1..close];
            if inner.iter().any(|token| token.is(',')) {
                return Some((open, close, inner.split(|token| token.is(',')).map(<[_]>::to_vec).collect()));
            }
            let text: Option<String> = inner
                .iter()
                .take(64)
                .map(|token| if let Token::Character(character) = token { Some(*character) } else { None })
                .collect();
            if let Some(items) = text.as_deref().and_then(|text| range(text, longest)) {
                return Some((
                    open,
                    close,
                    items.iter().map(|item| item.chars().map(Token::Character).collect()).collect(),
                ));
            }
        }
    }
    None
}

fn range(text: &str, longest: usize) -> Option<Vec<String>> {
    let mut bounds = text.split("..");
    let (first, last) = (bounds.next()?, bounds.next()?);
    let stride = bounds.next().map_or(Some(1), |stride| stride.parse::<i64>().ok())?.unsigned_abs().max(1) as usize;
    if let ([from], [to]) = (first.as_bytes(), last.as_bytes())
        && from.is_ascii_alphabetic()
        && to.is_ascii_alphabetic()
    {
        return Some(
            (*from.min(to)..=*from.max(to)).step_by(stride).map(|letter| char::from(letter).to_string()).collect(),
        );
    }
    let (from, to) = (first.parse::<i64>().ok()?, last.parse::<i64>().ok()?);
    if from.abs_diff(to) / stride as u64 >= longest as u64 {
        return Some(vec![crate::reading::holes::NUMBER.to_string()]);
    }
    let is_padded = [first, last].iter().any(|bound| bound.len() > 1 && bound.starts_with('0'));
    let width = if is_padded { first.len().max(last.len()) } else { 0 };
    let numbers: Vec<i64> =
        if from <= to { (from..=to).step_by(stride).collect() } else { (to..=from).rev().step_by(stride).collect() };
    Some(numbers.iter().map(|number| format!("{number:0width$}")).collect())
}
