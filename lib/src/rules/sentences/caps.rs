//! Limits: "never send more than ten emails a day", "at most 3 deploys per week".

use super::actions::ANY_FORM;
use super::clauses::Clause;
use super::negation::negation;
use super::things::Setting;
use super::tokens::{Cursor, Token};
use crate::rules::Constraint;

const NUMBERS: &str = "one two three four five six seven eight nine ten";

/// Past a count.
fn count(start: Cursor<'_>) -> Option<(usize, Cursor<'_>)> {
    let in_words = |words: &str| words.split(' ').position(|word| word == start.word()).map(|at| at + 1);
    let count = start.word().parse().ok().or(in_words(NUMBERS)).or(in_words("once twice"))?;
    (count > 0).then(|| (count, start.next().skip("times")))
}

impl Setting<'_> {
    /// The count and its span are taken out, and what is left is read as if it were forbidden.
    pub fn capped<'a>(&self, start: Cursor<'a>, body: Cursor<'a>, order: Cursor<'a>) -> Option<Clause<'a>> {
        const CAPS: &str =
            "at most|up to|max|maximum|a maximum of|maximum of|a max of|no more than|only|limit yourself to";
        let (cap, (count, counted)) = body
            .rest_of_clause()
            .find_map(|place| Some((place, count(place.eat(CAPS).or(place.eat("more than"))?)?)))?;
        let (per, span) = counted.rest_of_clause().find_map(|place| {
            Some((place, place.eat("a|an|per|each|every|in a|in one|in an")?)).filter(|it| it.1.sees(SPANS))
        })?;
        const SPANS: &str = "minute|hour|day|week|month";
        let verb = if cap.sees("more than") { negation(start, body)?.1 } else { order.skip("you can|you may|only") };
        let verb = if verb.at > cap.at { cap } else { verb };
        let tokens = start.tokens;
        let rest: Vec<Token> = [&tokens[verb.at..cap.at], &tokens[counted.at..per.at]].concat();
        let setting = Setting { is_written: true, earlier: &[], ..*self };
        let forms = if verb.at < cap.at { &ANY_FORM[..1] } else { ANY_FORM };
        let (constraints, end) = setting.actions(Cursor::new(&rest), forms)?;
        let is_counted = |it: &Constraint| !matches!(it, Constraint::Path { .. });
        (end.token().is_none() && constraints.iter().all(is_counted)).then(|| Clause {
            asks: span.next().sees("without|unless"),
            max: Some(format!("{count}/{}", span.word())),
            ..Clause::blocking((constraints, span.next()))
        })
    }
}
