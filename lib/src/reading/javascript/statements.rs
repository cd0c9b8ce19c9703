//! Statements: blocks and branches.

use std::rc::Rc;

use super::JavaScript;
use super::names::declared_by;
use super::operators::{are_equal, truth};
use crate::base::words::Words;
use crate::reading::evaluator::{Ending, Value};
use crate::reading::syntax::Node;

/// Statements that do nothing when the code runs.
const INERT: Words<'_> = Words(
    "function_declaration generator_function_declaration empty_statement hash_bang_line debugger_statement \
     interface_declaration type_alias_declaration ambient_declaration function_signature",
);

impl JavaScript<'_, '_> {
    /// Follows a whole script, and returns the value of its last expression.
    pub(super) fn program(&mut self, program: &Node) -> Value {
        self.hoist(&program.children);
        match program.children.split_last() {
            Some((last, before)) if last.kind == "expression_statement" => match self.statements(before) {
                Ending::Onward => self.evaluate(last),
                _ => Value::None,
            },
            _ => {
                self.statements(&program.children);
                Value::unknown()
            }
        }
    }

    /// Imports and functions can be used above where they stand.
    fn hoist(&mut self, statements: &[Rc<Node>]) {
        for statement in statements {
            let node = statement.field("declaration").unwrap_or(statement);
            if let (true, Some(name)) = (node.kind.ends_with("function_declaration"), node.field("name")) {
                let function = self.function(node);
                self.scope().set(name.text(), function);
            } else if node.kind == "import_statement" {
                self.import(node);
            }
        }
    }

    fn statements(&mut self, statements: &[Rc<Node>]) -> Ending {
        for statement in statements {
            if !self.reader.work() {
                break;
            }
            let ceiling = self.reader.budget.hold_back();
            let ending = self.statement(statement);
            self.reader.budget.release(ceiling);
            if self.dialect.has_exited {
                return Ending::Return;
            }
            if ending != Ending::Onward {
                return ending;
            }
        }
        Ending::Onward
    }

    /// Statements whose names need no keeping apart, as in a function, which has a scope of its own.
    pub(super) fn body(&mut self, statements: &[Rc<Node>]) -> Ending {
        self.hoist(statements);
        self.statements(statements)
    }

    fn block(&mut self, statements: &[Rc<Node>]) -> Ending {
        let (mut constants, mut variables) = (Vec::new(), Vec::new());
        for statement in statements.iter().filter(|statement| statement.kind == "lexical_declaration") {
            declared_by(statement, if statement.text().starts_with("const") { &mut constants } else { &mut variables });
        }
        self.shadowing(&variables, |script| script.with_constants(&constants, |script| script.body(statements)))
    }

    /// The statement in one of a node's fields.
    pub(super) fn part(&mut self, node: &Node, field: &str) -> Ending {
        let Some(statement) = node.field(field) else { return Ending::Onward };
        self.deeper(|script| script.statement(statement)).unwrap_or(Ending::Onward)
    }

    pub(super) fn statement(&mut self, node: &Rc<Node>) -> Ending {
        match node.kind.as_str() {
            "expression_statement" => {
                self.evaluate(node);
                let exits = ["process.exit(", "Deno.exit("].iter().any(|call| node.text().starts_with(call));
                // Otherwise it ends only its function here. Going on is the safe mistake.
                self.dialect.has_exited |= exits && !self.is_uncertain && !self.dialect.has_run_ahead;
                return if exits { Ending::Return } else { Ending::Onward };
            }
            "lexical_declaration" | "variable_declaration" => self.declare_variables(node),
            "statement_block" | "else_clause" | "ERROR" => return self.block(&node.children),
            "if_statement" => return self.choose(node),
            "switch_statement" => return self.switch(node),
            "for_in_statement" => return self.for_each(node),
            "for_statement" | "while_statement" | "do_statement" => return self.repeat(node),
            "try_statement" => return self.attempt(node),
            "labeled_statement" => return self.part(node, "body"),
            "return_statement" | "throw_statement" => {
                let value = node.children.first().map(|value| self.evaluate(value)).unwrap_or_default();
                self.returned.extend((node.kind == "return_statement").then_some(value));
                return Ending::Return;
            }
            // Where a label leads is not followed, so all that comes after may or may not run.
            "break_statement" | "continue_statement" if node.field("label").is_some() => self.is_uncertain = true,
            "break_statement" => return Ending::Break,
            "continue_statement" => return Ending::Continue,
            "class_declaration" | "abstract_class_declaration" | "enum_declaration" => {
                let value = if node.kind == "enum_declaration" { self.enumeration(node) } else { self.class(node) };
                self.scope().set(node.field("name").map_or("", |name| name.text()), value);
            }
            "export_statement" => self.export(node),
            "import_statement" => {}
            kind if INERT.has(kind) => {}
            _ => drop(self.evaluate(node)),
        }
        Ending::Onward
    }

    fn choose(&mut self, node: &Node) -> Ending {
        match truth(&self.field(node, "condition")) {
            Some(true) => self.part(node, "consequence"),
            Some(false) => self.part(node, "alternative"),
            None => {
                let (was_uncertain, returns) = (self.is_uncertain, self.returned.len());
                let mut first = Ending::Onward;
                let then = |script: &mut Self| {
                    first = script.part(node, "consequence");
                    first
                };
                let ending = self.either_way(then, |script| script.part(node, "alternative"));
                // After a way that ends the whole script, the other is the only one that matters.
                let ends_all = first == Ending::Return && self.returned.len() == returns && self.dialect.attempts == 0;
                if ends_all && node.field("alternative").is_none() {
                    self.is_uncertain = was_uncertain;
                }
                ending
            }
        }
    }

    fn switch(&mut self, node: &Node) -> Ending {
        let subject = self.field(node, "value");
        let Some(body) = node.field("body") else { return Ending::Onward };
        self.find_case(&subject, &body.children, 0)
    }

    /// Tests the cases from `first` on, and enters each that may be the one.
    fn find_case(&mut self, subject: &Value, cases: &[Rc<Node>], first: usize) -> Ending {
        for (index, case) in cases.iter().enumerate().skip(first) {
            let Some(label) = case.field("value") else { continue };
            let label = self.evaluate(label);
            match truth(&self.combine(subject, &label, |_, one, other| Value::maybe(are_equal(one, other)))) {
                Some(true) => return self.fall_through(&cases[index..]),
                Some(false) => {}
                None => {
                    let rest = |script: &mut Self| {
                        script.deeper(|script| script.find_case(subject, cases, index + 1)).unwrap_or(Ending::Onward)
                    };
                    return self.either_way(|script| script.fall_through(&cases[index..]), rest);
                }
            }
        }
        let default = cases.iter().position(|case| case.kind == "switch_default");
        default.map_or(Ending::Onward, |index| self.fall_through(&cases[index..]))
    }

    fn fall_through(&mut self, cases: &[Rc<Node>]) -> Ending {
        for case in cases {
            match self.block(&case.children[usize::from(case.field("value").is_some())..]) {
                Ending::Onward => {}
                Ending::Break => break,
                // On another way through, it may only have left the `switch`.
                Ending::Continue if self.is_uncertain => break,
                ending => return ending,
            }
        }
        Ending::Onward
    }

    fn attempt(&mut self, node: &Node) -> Ending {
        let (scope, before) = (self.scope(), self.scope().snapshot());
        self.reader.work_on(4 * before.len());
        self.dialect.attempts += 1;
        let mut ending = self.part(node, "body");
        self.dialect.attempts -= 1;
        if let Some(handler) = node.field("handler") {
            let mut handled = Ending::Return;
            self.optionally(|script| {
                // The block may have failed before any of its assignments.
                for (name, old) in before {
                    if let Some(new) = scope.get(&name).filter(|new| !new.is_same(&old)) {
                        scope.set(&name, script.one_of([old, new]));
                    }
                }
                if let Some(error) = handler.field("parameter") {
                    script.declare(error, Value::unknown());
                }
                handled = script.part(handler, "body");
                handled
            });
            ending = ending.min(handled);
        }
        if let Some(finalizer) = node.field("finalizer") {
            self.part(finalizer, "body");
        }
        ending
    }
}
