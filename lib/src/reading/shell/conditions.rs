//! `test`, `[` and `[[`: true, false, or `None` where only running would tell.

use super::tree::Word;
use super::{Shell, State};
use crate::reading::globs;
use crate::reading::holes::{NUMBER, UNSURE, has_holes, is_hole};

impl Shell<'_, '_> {
    pub(super) fn plain_test(&self, words: &[String], state: &State) -> Option<bool> {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let negations = words.iter().take(words.len().saturating_sub(1)).take_while(|word| **word == "!").count();
        let holds = match words[negations..] {
            [] => Some(false),
            [text] => self.unary("-n", text, state),
            [operator, text] => self.unary(operator, text, state),
            [left, operator, right] => compare(left, operator, right),
            _ => None,
        };
        holds.map(|holds| holds != (negations % 2 == 1))
    }

    pub(super) fn extended_test(&mut self, words: &[Word], state: &mut State) -> Option<bool> {
        let mut texts: Vec<String> = words.iter().take(2).map(|word| self.text(word, state)).collect();
        let Some(right) = words.get(2) else { return self.plain_test(&texts, state) };
        if !matches!(texts[1].as_str(), "==" | "=" | "!=") {
            texts.push(self.text(right, state));
            return self.plain_test(&texts, state);
        }
        let pattern = self.pattern(right, state);
        (!has_holes(&texts[0]) && !has_holes(&pattern))
            .then(|| globs::matches(&pattern, &texts[0]) == (texts[1] != "!="))
    }

    fn unary(&self, operator: &str, text: &str, state: &State) -> Option<bool> {
        let is_filled = match text.contains(UNSURE) {
            true => None,
            false if text.contains(|character| !is_hole(character)) => Some(true),
            false => text.is_empty().then_some(false),
        };
        match operator {
            "-n" => is_filled,
            "-z" => is_filled.map(|is_filled| !is_filled),
            _ => self.reader.file_test(operator, text, &state.directory),
        }
    }

    /// An expression, and its value if it is a simple one. The variables that it may assign become unknown numbers.
    pub(super) fn arithmetic(&mut self, word: &Word, state: &mut State) -> (String, Option<i64>) {
        let expression = self.text(word, state);
        self.forget_numbers(&expression, state);
        let value = value_of(&expression, state);
        (expression, value)
    }

    pub(super) fn forget_numbers(&mut self, expression: &str, state: &mut State) {
        let compared =
            ["==", "!=", "<=", ">="].iter().fold(expression.to_owned(), |text, operator| text.replace(operator, " "));
        if !["=", "++", "--"].iter().any(|operator| compared.contains(operator)) {
            return;
        }
        let names = expression.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        names
            .filter(|name| name.starts_with(|first: char| !first.is_ascii_digit()))
            .for_each(|name| state.set(name, vec![NUMBER.to_string()]));
    }
}

/// The value of one known number or variable, negated or not, or of two with an operator between them.
fn value_of(expression: &str, state: &State) -> Option<i64> {
    type Operation = fn(i64, i64) -> Option<i64>;
    const OPERATORS: &[(&str, Operation)] = &[
        ("==", |left, right| Some((left == right).into())),
        ("!=", |left, right| Some((left != right).into())),
        ("<=", |left, right| Some((left <= right).into())),
        (">=", |left, right| Some((left >= right).into())),
        ("<", |left, right| Some((left < right).into())),
        (">", |left, right| Some((left > right).into())),
        ("-", i64::checked_sub),
    ];
    // A leading zero means octal, and a sign may be half of `--`.
    let number = |text: &str| text.parse::<u32>().ok().filter(|number| number.to_string() == text).map(i64::from);
    let operand = |text: &str| number(text.trim()).or_else(|| number(state.text(text.trim())?));
    let binary = |(sign, operation): &(&str, Operation)| {
        let (left, right) = expression.split_once(sign)?;
        operation(operand(left)?, operand(right)?)
    };
    let negated = || Some(i64::from(operand(expression.trim().strip_prefix('!')?)? == 0));
    operand(expression).or_else(negated).or_else(|| OPERATORS.iter().find_map(binary))
}

fn compare(left: &str, operator: &str, right: &str) -> Option<bool> {
    if has_holes(left) || has_holes(right) {
        return None;
    }
    let order = || Some(left.trim().parse::<i64>().ok()?.cmp(&right.trim().parse().ok()?));
    match operator {
        "=" | "==" => Some(left == right),
        "!=" => Some(left != right),
        "-eq" => order().map(|order| order.is_eq()),
        "-ne" => order().map(|order| order.is_ne()),
        "-lt" => order().map(|order| order.is_lt()),
        "-le" => order().map(|order| order.is_le()),
        "-gt" => order().map(|order| order.is_gt()),
        "-ge" => order().map(|order| order.is_ge()),
        _ => None,
    }
}
