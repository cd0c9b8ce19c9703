//! Operators, and what counts as true or equal.

use super::JavaScript;
use crate::reading::evaluator::{Ending, Value};
use crate::reading::holes::NUMBER;
use crate::reading::syntax::Node;

pub fn truth(value: &Value) -> Option<bool> {
    match value {
        Value::List(_) | Value::Dict(_) => Some(true),
        Value::OneOf(values) => values.iter().map(truth).reduce(|one, other| one.filter(|_| one == other)).flatten(),
        _ => value.truth(),
    }
}

pub fn are_equal(one: &Value, other: &Value) -> Option<bool> {
    match (one, other) {
        (Value::Dict(_), Value::Dict(_)) => Some(one.is_same(other)),
        _ => one.equals(other),
    }
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Int(_)) || matches!(value, Value::Text(text) if text.chars().eq([NUMBER]))
}

fn type_of(value: &Value) -> Value {
    match value {
        Value::Bool(_) => Value::text("boolean"),
        Value::Int(_) => Value::text("number"),
        Value::Text(_) if !value.is_unknown() => Value::text("string"),
        Value::Function(_) | Value::Class(_) => Value::text("function"),
        Value::List(_) | Value::Dict(_) | Value::Object(_) => Value::text("object"),
        // `None` is both `undefined` and `null`, whose type is "object".
        _ => Value::unknown(),
    }
}

impl JavaScript<'_, '_> {
    /// Follows an expression that may or may not be reached.
    pub(super) fn uncertainly(&mut self, work: impl FnOnce(&mut Self)) {
        self.optionally(|script| {
            work(script);
            Ending::Onward
        });
    }

    /// `left op right`, and `left op= right`.
    pub(super) fn operation(&mut self, node: &Node) -> Value {
        let target = node.field("left").filter(|_| node.kind == "augmented_assignment_expression");
        // Comments may stand on either side of the operator.
        let gap = node.operator(0);
        let is_operator =
            |word: &&str| word.chars().all(|it| "+-*%&|?=!<>^".contains(it)) || ["in", "/"].contains(word);
        let spelled = gap.split(' ').find(is_operator).unwrap_or_default();
        let operator = if target.is_some() { spelled.trim_end_matches('=') } else { spelled };
        let left = self.field(node, "left");
        let value = if ["&&", "||", "??"].contains(&operator) {
            self.logic(node, left, operator)
        } else if operator.len() == 3
            && matches!(left, Value::None)
            && self.dialect.has_null
            && node.text().ends_with("undefined")
        {
            Value::unknown()
        } else {
            let right = self.field(node, "right");
            self.combine(&left, &right, |script, left, right| script.binary(left, operator, right))
        };
        if let Some(target) = target {
            self.assign(target, value.clone());
        }
        value
    }

    fn binary(&mut self, left: &Value, operator: &str, right: &Value) -> Value {
        let counts = !self.dialect.is_repeating;
        match (left, operator, right) {
            (_, "==" | "===", _) => Value::maybe(are_equal(left, right)),
            (_, "!=" | "!==", _) => Value::maybe(are_equal(left, right).map(|holds| !holds)),
            (_, "in", Value::Dict(_)) => Value::maybe(self.contains(right, left)),
            (Value::Int(left), "<", Value::Int(right)) | (Value::Int(right), ">", Value::Int(left)) => {
                Value::Bool(left < right)
            }
            (Value::Int(left), "<=", Value::Int(right)) | (Value::Int(right), ">=", Value::Int(left)) => {
                Value::Bool(left <= right)
            }
            (Value::Int(left), "+", Value::Int(right)) if counts => Value::Int(left.saturating_add(*right)),
            (Value::Int(left), "-", Value::Int(right)) if counts => Value::Int(left.saturating_sub(*right)),
            (_, "+", _) if is_number(left) && is_number(right) => Value::number(),
            (Value::Int(_), "+", other) | (other, "+", Value::Int(_)) if other.is_unknown() => {
                self.derived(std::slice::from_ref(other))
            }
            (_, "+", _) => self.join_texts(left, right),
            _ => Value::number(),
        }
    }

    fn logic(&mut self, node: &Node, left: Value, operator: &str) -> Value {
        // Whether an alternative of the left side is the result, if that can be told.
        let decides = |value: &Value| match operator {
            "??" => value.equals(&Value::None).map(|is_absent| !is_absent),
            _ => truth(value).map(|holds| holds == (operator == "||")),
        };
        let mut results = left.alternatives();
        if results.iter().all(|value| decides(value) == Some(true)) {
            return left;
        }
        results.retain(|value| decides(value) != Some(false));
        if results.is_empty() {
            return self.field(node, "right");
        }
        let mut right = Value::None;
        self.uncertainly(|script| right = script.field(node, "right"));
        match (operator, &right) {
            ("&&", Value::Bool(false)) | ("||", Value::Bool(true)) => right,
            ("||" | "??", _) if right.known_text().is_some_and(|text| !text.is_empty()) && self.is_unset(&left) => {
                right
            }
            _ => self.one_of(results.into_iter().chain([right])),
        }
    }

    pub(super) fn unary(&mut self, node: &Node) -> Value {
        let Some(argument) = node.field("argument") else { return Value::unknown() };
        let value = self.evaluate(argument);
        match (node.slice(node.span.start..argument.span.start).trim(), &value) {
            ("!", _) => Value::maybe(truth(&value).map(|holds| !holds)),
            ("-", Value::Int(number)) => Value::Int(number.saturating_neg()),
            ("typeof", _) => self.each(&value, |_, value| type_of(value)),
            ("void", _) => Value::None,
            ("delete", _) => {
                if argument.field("object").is_some() {
                    self.assign(argument, Value::None);
                }
                Value::Bool(true)
            }
            _ => Value::number(),
        }
    }

    /// `++` and `--`.
    pub(super) fn update(&mut self, node: &Node) -> Value {
        let Some(target) = node.field("argument") else { return Value::unknown() };
        let is_prefix = node.span.start < target.span.start;
        let goes_up = if is_prefix { node.text().starts_with('+') } else { node.text().ends_with('+') };
        let old = self.evaluate(target);
        let new = match old {
            Value::Int(_) => self.binary(&old, if goes_up { "+" } else { "-" }, &Value::Int(1)),
            _ => Value::number(),
        };
        self.assign(target, new.clone());
        if is_prefix { new } else { old }
    }
}
