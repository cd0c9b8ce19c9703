//! Statements: blocks, branches and assignments.

use std::rc::Rc;

use super::Python;
use crate::reading::evaluator::{Ending, Value};
use crate::reading::syntax::Node;

impl Python<'_, '_> {
    pub(super) fn block(&mut self, block: &Node) -> Ending {
        for statement in &block.children {
            if !self.reader.work() {
                break;
            }
            let ceiling = self.reader.budget.hold_back();
            let ending = self.statement(statement);
            self.reader.budget.release(ceiling);
            if ending != Ending::Onward {
                return ending;
            }
        }
        Ending::Onward
    }

    pub(super) fn body(&mut self, node: &Node) -> Ending {
        node.child("block").map_or(Ending::Onward, |block| self.block(block))
    }

    fn statement(&mut self, node: &Rc<Node>) -> Ending {
        match node.kind.as_str() {
            "if_statement" => {
                let arms: Vec<&Rc<Node>> = [node]
                    .into_iter()
                    .chain(node.children.iter().filter(|child| child.is_field("alternative")))
                    .collect();
                return self.choose(&arms);
            }
            "for_statement" | "while_statement" => return self.repeat(node),
            "try_statement" => return self.attempt(node),
            "with_statement" => return self.within(node),
            "match_statement" => return self.choose_case(node),
            "return_statement" | "raise_statement" => {
                let value = node.children.first().map(|value| self.evaluate(value)).unwrap_or_default();
                self.returned.extend((node.kind == "return_statement").then_some(value));
                return Ending::Return;
            }
            "break_statement" => return Ending::Break,
            "continue_statement" => return Ending::Continue,
            "function_definition" | "class_definition" | "decorated_definition" => self.define(node),
            "import_statement" | "import_from_statement" => self.import(node),
            "global_statement" | "nonlocal_statement" => {
                node.children.iter().for_each(|name| self.scope().set(&format!("outer {}", name.text()), Value::None))
            }
            "block" | "ERROR" => return self.block(node),
            "expression_statement"
                if ["sys.exit(", "exit(", "quit("].iter().any(|call| node.text().starts_with(call)) =>
            {
                self.evaluate(node);
                // From inside a function it ends more than that, but going on is the safe mistake.
                return Ending::Return;
            }
            _ => drop(self.evaluate(node)),
        }
        Ending::Onward
    }

    fn within(&mut self, node: &Node) -> Ending {
        let Some(clause) = node.child("with_clause") else { return self.body(node) };
        let before = self.directory();
        self.dialect.yielded_in = None;
        clause.children.iter().for_each(|item| drop(self.evaluate(item)));
        // A generator has been followed to its end by now, but the body runs where it yielded.
        let afterwards = match self.dialect.yielded_in.take() {
            Some(directory) => Some(std::mem::replace(&mut self.invocation.state.directory, directory)),
            None => clause.text().contains("chdir(").then_some(before),
        };
        let ending = self.body(node);
        self.invocation.state.directory = afterwards.unwrap_or_else(|| self.directory());
        // `suppress` swallows whatever ends the body.
        if clause.text().contains("suppress") { Ending::Onward } else { ending }
    }

    fn choose(&mut self, arms: &[&Rc<Node>]) -> Ending {
        for (index, arm) in arms.iter().enumerate() {
            match arm.field("condition").map_or(Some(true), |condition| self.evaluate(condition).truth()) {
                Some(true) => return self.body(arm),
                Some(false) => {}
                None => {
                    let rest = |python: &mut Self| {
                        python.deeper(|python| python.choose(&arms[index + 1..])).unwrap_or(Ending::Onward)
                    };
                    return self.either_way(|python| python.body(arm), rest);
                }
            }
        }
        Ending::Onward
    }

    fn attempt(&mut self, node: &Node) -> Ending {
        let mut ending = self.body(node);
        for clause in node.children.iter().skip(1) {
            match clause.kind.as_str() {
                "else_clause" | "finally_clause" => drop(self.body(clause)),
                _ => {
                    let mut handled = Ending::Return;
                    self.optionally(|python| {
                        handled = python.body(clause);
                        handled
                    });
                    ending = ending.min(handled);
                }
            }
        }
        ending
    }

    pub(super) fn assign(&mut self, target: &Node, value: Value) {
        match target.kind.as_str() {
            "identifier" => self.set_name(target.text(), value),
            "attribute" => {
                let (Some(object), Some(name)) = (target.field("object"), target.field("attribute")) else { return };
                match self.evaluate(object) {
                    Value::Object(members) | Value::Class(members) => {
                        let old = members.get(name.text()).filter(|_| self.is_uncertain);
                        members.set(name.text(), self.one_of(old.into_iter().chain([value])));
                    }
                    Value::Name(module) if format!("{module}.{}", name.text()) == "sys.argv" => {
                        self.invocation.arguments = self.items(&value).iter().map(|item| self.string(item)).collect();
                    }
                    _ => {}
                }
            }
            "subscript" => {
                let (Some(object), Some(index)) = (target.field("value"), target.field("subscript")) else { return };
                let object = self.evaluate(object);
                match &object {
                    Value::List(items) if index.text() == ":" && !self.is_uncertain => {
                        *items.borrow_mut() = self.items(&value)
                    }
                    _ => {
                        let key = self.evaluate(index);
                        self.store(&object, key, value);
                    }
                }
            }
            "as_pattern_target" | "parenthesized_expression" | "list_splat_pattern" => {
                target.children.iter().for_each(|inner| self.assign(inner, value.clone()))
            }
            _ => {
                let star = target.children.iter().position(|part| part.kind == "list_splat_pattern");
                for (index, part) in target.children.iter().enumerate() {
                    let piece = self.each(&value, |python, value| match python.items(value) {
                        items if items.len() == target.children.len() && star.is_none() => items[index].clone(),
                        _ if let Some(pieces) = python.unpacked(value, target.children.len(), star) => {
                            pieces[index].clone()
                        }
                        items if part.kind == "list_splat_pattern" => Value::list(items),
                        items => python.one_of(items),
                    });
                    self.assign(part, piece);
                }
            }
        }
    }

    pub(super) fn set_name(&mut self, name: &str, value: Value) {
        if self.scope().get(&format!("outer {name}")).is_none() {
            return self.scope().set(name, value);
        }
        let outer =
            self.scopes.iter().rev().skip(1).find(|scope| scope.get(name).is_some()).unwrap_or(&self.scopes[0]).clone();
        let old = outer.get(name).filter(|_| self.is_uncertain);
        outer.set(name, self.one_of(old.into_iter().chain([value])));
    }
}
