//! Expressions.

use std::rc::Rc;

use super::Python;
use crate::reading::evaluator::{Binding, Scope, Value};
use crate::reading::holes::UNSURE;
use crate::reading::programs;
use crate::reading::syntax::Node;

impl Python<'_, '_> {
    pub(super) fn evaluate(&mut self, node: &Rc<Node>) -> Value {
        self.deeper(|python| python.expression(node)).filter(|value| self.pay_for(value)).unwrap_or_else(Value::unknown)
    }

    fn field(&mut self, node: &Node, name: &str) -> Value {
        node.field(name).map(|child| self.evaluate(child)).unwrap_or_default()
    }

    fn expression(&mut self, node: &Rc<Node>) -> Value {
        match node.kind.as_str() {
            "identifier" => self.lookup(node.text()),
            "true" | "false" => Value::Bool(node.kind == "true"),
            "none" => Value::None,
            "integer" | "float" | "unary_operator" if node.children.iter().all(|child| child.kind == "integer") => {
                node.text().parse().map_or_else(|_| Value::number(), Value::Int)
            }
            "string" | "concatenated_string" => self.string_literal(node),
            "list" | "tuple" | "set" | "expression_list" => Value::list(self.spread(&node.children)),
            "dictionary" => self.dictionary(node),
            "list_comprehension" | "set_comprehension" | "generator_expression" | "dictionary_comprehension" => {
                self.comprehension(node)
            }
            "attribute" => {
                let object = self.field(node, "object");
                self.each(&object, |python, object| {
                    python.attribute(object, node.field("attribute").map_or("", |name| name.text()))
                })
            }
            "subscript" => self.subscript(node),
            "call" => self.call_node(node),
            "lambda" => self.function(node, Binding::Instance),
            "binary_operator" | "augmented_assignment" => self.operation(node),
            "not_operator" => Value::maybe(self.field(node, "argument").truth().map(|holds| !holds)),
            "boolean_operator" => self.logic(node),
            "comparison_operator" => self.comparison(node),
            "conditional_expression" => self.conditional(node),
            "assignment" | "named_expression" | "as_pattern" => self.binding(node),
            "yield" => {
                self.dialect.yielded_in = Some(self.directory());
                let values = self.spread(&node.children);
                let yielded = if node.text().starts_with("yield from") {
                    values.iter().flat_map(|value| self.items(value)).collect()
                } else {
                    values
                };
                self.returned.push(Value::list(yielded.into_iter().chain([Value::hole(UNSURE)])));
                // Whatever is sent in.
                Value::unknown()
            }
            _ => match self.spread(&node.children).as_slice() {
                [only] if node.kind != "unary_operator" => only.clone(),
                _ => Value::unknown(),
            },
        }
    }

    fn binding(&mut self, node: &Node) -> Value {
        let (target, value) = match node.kind.as_str() {
            "assignment" => (node.field("left"), node.field("right")),
            "named_expression" => (node.field("name"), node.field("value")),
            _ => (node.field("alias"), node.children.first()),
        };
        let Some((target, value)) = target.zip(value) else { return Value::None };
        let value = match self.evaluate(value) {
            // `with TemporaryDirectory() as folder`, and a generator that is a context manager.
            Value::Object(members) if node.kind == "as_pattern" => {
                members.get("entered").unwrap_or(Value::Object(members))
            }
            Value::List(items) if node.kind == "as_pattern" && !value.text().contains("scandir") => {
                self.one_of(items.borrow().clone())
            }
            value => value,
        };
        self.assign(target, value.clone());
        value
    }

    fn lookup(&mut self, name: &str) -> Value {
        if let Some(value) = self.scopes.iter().rev().find_map(|scope| scope.get(name)) {
            return value;
        }
        match self.scopes[0].get("*").filter(|_| !super::builtins::is_builtin(name)) {
            Some(modules) => self.each(&modules, |python, module| python.attribute(module, name)),
            None => Value::Name(name.into()),
        }
    }

    /// The values of a list of expressions, with `*items` spread out.
    pub(super) fn spread(&mut self, nodes: &[Rc<Node>]) -> Vec<Value> {
        let mut values = Vec::new();
        for node in nodes {
            let value = self.evaluate(node);
            if node.kind == "list_splat" { values.extend(self.items(&value)) } else { values.push(value) }
        }
        values
    }

    fn string_literal(&mut self, node: &Node) -> Value {
        let is_raw = node.child("string_start").is_some_and(|start| start.text().contains(['r', 'R']));
        let mut text = Value::text("");
        for part in &node.children {
            // Documentation and messages name paths without meaning to use them.
            if part.kind == "string_content"
                && (part.text().contains(['=', '{']) || part.text().matches(' ').count() < 3)
            {
                self.mention(&part.text().replace("\\n", "\n"));
            }
            let piece = match part.kind.as_str() {
                "string" => self.evaluate(part),
                "string_content" if is_raw => Value::text(part.text()),
                "string_content" => {
                    let text = programs::unescape(&part.text().replace("\\\n", ""));
                    Value::text(if part.child("escape_interpolation").is_some() {
                        text.replace("{{", "{").replace("}}", "}")
                    } else {
                        text
                    })
                }
                "interpolation" => match (self.field(part, "expression"), part.field("format_specifier")) {
                    (Value::Int(number), Some(format)) => Value::text(programs::printf(
                        &format!("%{}d", format.text().trim_matches([':', 'd'])),
                        &[number.to_string()],
                    )),
                    (value, _) if part.field("type_conversion").is_some_and(|conversion| conversion.text() == "!r") => {
                        Value::text(format!("'{}'", self.string(&value)))
                    }
                    (value, _) => value,
                },
                _ => continue,
            };
            text = self.combine(&text, &piece, |python, left, right| python.concatenate(left, right));
        }
        text
    }

    fn operation(&mut self, node: &Node) -> Value {
        let (left, right, operator) = (self.field(node, "left"), self.field(node, "right"), node.operator(0));
        let value =
            self.combine(&left, &right, |python, left, right| match (left, operator.trim_end_matches('='), right) {
                (Value::Int(left), "+", Value::Int(right)) if !python.is_uncertain => {
                    Value::Int(left.saturating_add(*right))
                }
                (Value::Int(left), "-", Value::Int(right)) if !python.is_uncertain => {
                    Value::Int(left.saturating_sub(*right))
                }
                (Value::Int(_), _, _) | (_, "+" | "-" | "*" | "/" | "//" | "**", Value::Int(_)) => Value::number(),
                (Value::List(_), "+" | "|", _) => Value::list([python.items(left), python.items(right)].concat()),
                (Value::List(_), "-" | "&", _) => Value::list([python.items(left), vec![Value::hole(UNSURE)]].concat()),
                (_, "/", _) => Value::path(python.joined(left, right)),
                (_, "+", _) => python.concatenate(left, right),
                (Value::Text(format), "%", _) => {
                    let values =
                        if matches!(right, Value::List(_)) { python.items(right) } else { vec![right.clone()] };
                    let texts: Vec<String> = values.iter().map(|value| python.string(value)).collect();
                    if format.contains("%(") {
                        python.derived(&[left.clone(), right.clone()])
                    } else {
                        Value::text(python.reader.afford(programs::printf(&format.replace('\\', "\\\\"), &texts)))
                    }
                }
                _ => python.derived(&[left.clone(), right.clone()]),
            });
        node.field("left")
            .filter(|_| node.kind == "augmented_assignment")
            .into_iter()
            .for_each(|target| self.assign(target, value.clone()));
        value
    }

    fn logic(&mut self, node: &Node) -> Value {
        let (left, is_and) = (self.field(node, "left"), node.operator(0).contains("and"));
        match left.truth() {
            Some(holds) if holds != is_and => left,
            Some(_) => self.field(node, "right"),
            None => match self.perhaps(|python| python.field(node, "right")) {
                right @ Value::Bool(holds) if holds != is_and => right,
                right if !is_and && right.truth() == Some(true) && self.is_unset(&left) => right,
                right => {
                    let deciding = left.alternatives().into_iter().filter(|value| value.truth() != Some(is_and));
                    self.one_of(deciding.chain([right]))
                }
            },
        }
    }

    fn conditional(&mut self, node: &Node) -> Value {
        let [then, condition, otherwise] = node.children.as_slice() else { return Value::unknown() };
        match self.evaluate(condition).truth() {
            Some(holds) => self.evaluate(if holds { then } else { otherwise }),
            None => {
                let both = self.perhaps(|python| [python.evaluate(then), python.evaluate(otherwise)]);
                self.one_of(both)
            }
        }
    }

    fn comparison(&mut self, node: &Node) -> Value {
        let operands = self.spread(&node.children);
        let ([left, right], operator) = (operands.as_slice(), node.operator(0)) else { return Value::unknown() };
        self.combine(left, right, |python, left, right| {
            Value::maybe(match (left, operator.as_str(), right) {
                (_, "==" | "is", _) => left.equals(right),
                (_, "!=" | "is not", _) => left.equals(right).map(|holds| !holds),
                (_, "in", _) => python.contains(right, left),
                (_, "not in", _) => python.contains(right, left).map(|holds| !holds),
                (Value::Int(left), "<", Value::Int(right)) | (Value::Int(right), ">", Value::Int(left)) => {
                    Some(left < right)
                }
                (Value::Int(left), "<=", Value::Int(right)) | (Value::Int(right), ">=", Value::Int(left)) => {
                    Some(left <= right)
                }
                _ => None,
            })
        })
    }

    fn dictionary(&mut self, node: &Node) -> Value {
        let mut pairs = Vec::new();
        for entry in &node.children {
            match (entry.kind.as_str(), entry.children.first().map(|first| self.evaluate(first))) {
                ("pair", Some(key)) => pairs.push((key, self.field(entry, "value"))),
                (_, Some(Value::Dict(other))) => pairs.extend(other.borrow().iter().cloned()),
                (_, other) => pairs.push((Value::unknown(), self.derived(other.as_slice()))),
            }
        }
        Value::dict(pairs)
    }

    fn comprehension(&mut self, node: &Node) -> Value {
        let Some((body, clauses)) = node.children.split_first() else { return Value::unknown() };
        let mut results = Vec::new();
        self.scopes.push(Scope::default());
        self.clauses(body, clauses, &mut results);
        self.scopes.pop();
        if node.kind != "dictionary_comprehension" {
            return Value::list(results);
        }
        let pair = |result: &Value| match self.items(result).as_slice() {
            [key, value] => (key.clone(), value.clone()),
            _ => (result.clone(), result.clone()),
        };
        Value::dict(results.iter().map(pair).collect())
    }

    fn clauses(&mut self, body: &Rc<Node>, clauses: &[Rc<Node>], results: &mut Vec<Value>) {
        let Some((clause, rest)) = clauses.split_first() else {
            return results.push(if body.kind == "pair" {
                Value::list(self.spread(&body.children))
            } else {
                self.evaluate(body)
            });
        };
        let Some(target) = clause.field("left") else {
            let holds = self.evaluate(clause).truth();
            results.extend(holds.is_none().then(|| Value::hole(UNSURE)));
            if holds != Some(false) {
                self.deeper(|python| python.clauses(body, rest, results));
            }
            return;
        };
        let iterable = self.field(clause, "right");
        let mut turns = self.turns(&iterable);
        while let Some(item) = turns.next(self).filter(|_| self.reader.work()) {
            self.assign(target, item);
            self.deeper(|python| python.clauses(body, rest, results));
        }
        results.extend(turns.is_unsure.then(|| Value::hole(UNSURE)));
    }

    fn subscript(&mut self, node: &Node) -> Value {
        if node.text() == "sys.modules[__name__]" {
            return Value::Object(self.scopes[0].clone());
        }
        let object = self.field(node, "value");
        let Some(slice) = node.field("subscript").filter(|index| index.kind == "slice") else {
            let key = self.field(node, "subscript");
            return self
                .combine(&object, &key, |python, object, key| python.item(object, key).unwrap_or_else(Value::unknown));
        };
        self.spread(&slice.children);
        let bounds: Option<Vec<Option<i64>>> = slice
            .text()
            .split(':')
            .map(|bound| if bound.trim().is_empty() { Some(None) } else { bound.trim().parse().ok().map(Some) })
            .collect();
        let range = |length: usize| {
            let [start, end] = bounds.as_deref()? else { return None };
            let index = |bound: i64| {
                if bound < 0 {
                    length.saturating_sub(bound.unsigned_abs() as usize)
                } else {
                    length.min(bound as usize)
                }
            };
            let start = start.map_or(0, index);
            Some(start..end.map_or(length, index).max(start))
        };
        self.each(&object, |python, object| match object {
            Value::List(_) => {
                let items = python.items(object);
                // An item that is not known may stand for several, which does not move those before it.
                let counted = match bounds.as_deref() {
                    Some([start, None]) if start.is_none_or(|start| start >= 0) => start.unwrap_or(0) as usize,
                    _ => items.len(),
                };
                let is_placed = !items.iter().any(Value::is_unsure_mark)
                    && !items.iter().take(counted).any(|item| python.may_be_several(item));
                let exact = range(items.len()).filter(|_| is_placed);
                Value::list(
                    exact.map_or_else(|| [&items[..], &[Value::hole(UNSURE)]].concat(), |range| items[range].to_vec()),
                )
            }
            _ => match object.known_text().and_then(|text| text.get(range(text.len())?)) {
                Some(part) => Value::text(part),
                None => python.derived(std::slice::from_ref(object)),
            },
        })
    }
}
