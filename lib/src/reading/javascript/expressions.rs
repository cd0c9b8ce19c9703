//! Expressions and literals.

use std::rc::Rc;

use super::JavaScript;
use super::operators::truth;
use crate::reading::evaluator::{HandleKind, Value};
use crate::reading::holes::UNSURE;
use crate::reading::programs;
use crate::reading::syntax::Node;

/// So many count as one unit of work, since a single statement can be of any length.
const EXPRESSIONS_IN_A_STATEMENT: usize = 8;

/// What an escape sequence stands for.
fn unescaped(sequence: &str) -> String {
    match sequence.chars().nth(1) {
        Some('n' | 't' | 'r' | 'x' | 'u' | '0'..='7') => programs::unescape(&sequence.replace(['{', '}'], "")),
        Some('\n' | '\r') | None => String::new(),
        Some(other) => other.to_string(),
    }
}

impl JavaScript<'_, '_> {
    pub(super) fn evaluate(&mut self, node: &Rc<Node>) -> Value {
        self.dialect.expressions += 1;
        if self.dialect.expressions.is_multiple_of(EXPRESSIONS_IN_A_STATEMENT) && !self.reader.work() {
            return Value::unknown();
        }
        self.deeper(|script| script.expression(node)).filter(|value| self.pay_for(value)).unwrap_or_else(Value::unknown)
    }

    pub(super) fn field(&mut self, node: &Node, name: &str) -> Value {
        node.field(name).map(|child| self.evaluate(child)).unwrap_or_default()
    }

    fn expression(&mut self, node: &Rc<Node>) -> Value {
        match node.kind.as_str() {
            "identifier" | "shorthand_property_identifier" => {
                self.variable(node.text()).unwrap_or_else(|| self.global(node.text()))
            }
            "this" => self.variable("this").unwrap_or_else(Value::unknown),
            "true" | "false" => Value::Bool(node.kind == "true"),
            "null" | "undefined" => {
                self.dialect.has_null |= node.kind == "null";
                Value::None
            }
            "await_expression" => {
                let value = node.children.first().map(|inner| self.evaluate(inner)).unwrap_or_default();
                // A function's caller goes on meanwhile.
                self.dialect.has_run_ahead |= self.scopes.len() > 1;
                value
            }
            "number" => node.text().replace('_', "").parse().map_or_else(|_| Value::number(), Value::Int),
            "string" | "template_string" => self.text_literal(node, |_, value| value.clone()),
            "regex" => Value::handle(HandleKind::Regex, Value::text(node.text())),
            "array" => Value::list(self.spread(&node.children)),
            "object" => self.object_literal(node),
            "meta_property" | "import" => Value::Name(node.text().into()),
            "member_expression" | "subscript_expression" => {
                let (object, key) = (self.field(node, "object"), self.member_key(node));
                self.member(&object, &key)
            }
            "call_expression" => self.call_node(node),
            "new_expression" => self.new_node(node),
            "arrow_function" | "function_expression" | "generator_function" => self.function(node),
            "class" => self.class(node),
            "assignment_expression" => {
                let value = self.field(node, "right");
                if let Some(target) = node.field("left") {
                    self.assign(target, value.clone());
                }
                value
            }
            "binary_expression" | "augmented_assignment_expression" => self.operation(node),
            "unary_expression" => self.unary(node),
            "update_expression" => self.update(node),
            "ternary_expression" => self.ternary(node),
            "yield_expression" => self.yielding(node),
            "expression_statement"
            | "parenthesized_expression"
            | "spread_element"
            | "template_substitution"
            | "computed_property_name"
            | "as_expression"
            | "satisfies_expression"
            | "non_null_expression"
            | "instantiation_expression" => node.children.first().map(|inner| self.evaluate(inner)).unwrap_or_default(),
            "sequence_expression" => self.spread(&node.children).pop().unwrap_or_default(),
            "type_assertion" => node.children.last().map(|inner| self.evaluate(inner)).unwrap_or_default(),
            _ => {
                self.spread(&node.children);
                self.note_gap()
            }
        }
    }

    /// The values of a list of expressions, with `...items` spread out.
    pub(super) fn spread(&mut self, nodes: &[Rc<Node>]) -> Vec<Value> {
        let mut values = Vec::new();
        for node in nodes {
            let value = self.evaluate(node);
            if node.kind == "spread_element" { values.extend(self.elements(&value)) } else { values.push(value) }
        }
        values
    }

    /// A string or a template. `insert` says what each substituted value becomes.
    pub(super) fn text_literal(&mut self, node: &Node, insert: fn(&mut Self, &Value) -> Value) -> Value {
        let mut text = Value::text("");
        for part in &node.children {
            let piece = match part.kind.as_str() {
                "string_fragment" => {
                    // Messages name paths without meaning to use them.
                    if part.text().matches(' ').count() < 3 {
                        self.mention(part.text());
                    }
                    Value::text(part.text())
                }
                "escape_sequence" => Value::text(unescaped(part.text())),
                _ => {
                    let value = self.evaluate(part);
                    self.each(&value, insert)
                }
            };
            text = self.combine(&text, &piece, Self::join_texts);
        }
        text
    }

    fn ternary(&mut self, node: &Node) -> Value {
        match truth(&self.field(node, "condition")) {
            Some(holds) => self.field(node, if holds { "consequence" } else { "alternative" }),
            None => {
                let mut both = Vec::new();
                self.uncertainly(|script| both.push(script.field(node, "consequence")));
                self.uncertainly(|script| both.push(script.field(node, "alternative")));
                self.one_of(both)
            }
        }
    }

    fn yielding(&mut self, node: &Node) -> Value {
        let value = node.children.first().map(|value| self.evaluate(value)).unwrap_or_default();
        let delegates = node.text().trim_start_matches("yield").trim_start().starts_with('*');
        let yielded = if delegates { self.elements(&value) } else { vec![value] };
        self.returned.push(Value::list(yielded.into_iter().chain([Value::hole(UNSURE)])));
        // Whatever is sent in.
        Value::unknown()
    }
}
