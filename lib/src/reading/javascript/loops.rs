//! Loops.

use super::JavaScript;
use super::arrays::is_exact;
use super::names::declared_by;
use super::operators::truth;
use crate::reading::Verb;
use crate::reading::evaluator::{BLIND_TURNS, Ending, Value};
use crate::reading::syntax::Node;

impl JavaScript<'_, '_> {
    /// Gives `turn` each item with its index, until it surely breaks off. Says whether those were surely all the turns.
    pub(super) fn go_through(
        &mut self,
        iterable: &Value,
        mut turn: impl FnMut(&mut Self, Value, Value) -> Ending,
    ) -> (Ending, bool) {
        let items = self.elements(iterable);
        let (count, is_exact) = (items.len(), is_exact(&items));
        let mut turns = self.turns(&Value::list(items));
        turns.is_unsure = !is_exact;
        if !is_exact {
            turns.repeat_unknown_end();
        }
        let (was_uncertain, mut index, mut ending) = (self.is_uncertain, 0, Ending::Onward);
        while let Some(item) = turns.next(self).filter(|_| self.reader.work()) {
            if turns.is_unsure {
                self.repeatedly(|script| script.optionally(|script| turn(script, item, Value::number())));
                continue;
            }
            ending = turn(self, item, Value::Int(index));
            index += 1;
            if ending >= Ending::Break {
                return (ending, true);
            }
        }
        // A turn that may have returned leaves all that follows uncertain.
        self.is_uncertain |= was_uncertain || (turns.is_unsure && !self.returned.is_empty());
        (ending, is_exact && index as usize == count)
    }

    /// `for … of` and `for … in`.
    pub(super) fn for_each(&mut self, node: &Node) -> Ending {
        let (Some(target), Some(right)) = (node.field("left"), node.field("right")) else { return Ending::Onward };
        let mut iterable = self.evaluate(right);
        if node.slice(target.span.end..right.span.start).trim() == "in" {
            iterable = self.keys(&iterable);
        }
        let mut names = Vec::new();
        declared_by(target, &mut names);
        let opening = node.slice(node.span.start..target.span.start).trim_end();
        let is_declared = opening.ends_with("const") || opening.ends_with("let");
        let (ending, _) = self.go_through(&iterable, |script, item, _| {
            if !is_declared {
                if opening.ends_with("var") {
                    script.declare(target, item)
                } else {
                    script.assign(target, item)
                }
                return script.part(node, "body");
            }
            script.with_constants(&names, |script| {
                script.declare(target, item);
                script.part(node, "body")
            })
        });
        if ending == Ending::Return { ending } else { Ending::Onward }
    }

    /// `for (;;)`, `while` and `do`: turn by turn while the condition is known and that is cheap, and then blindly.
    pub(super) fn repeat(&mut self, node: &Node) -> Ending {
        let mut names = Vec::new();
        if let Some(declaration) = node.field("initializer").filter(|first| first.kind == "lexical_declaration") {
            declared_by(declaration, &mut names);
        }
        self.with_constants(&names, |script| {
            script.part(node, "initializer");
            let (mut pace, was_uncertain) = (script.reader.pace(true), script.is_uncertain);
            let mut holds = if node.kind == "do_statement" { Some(true) } else { script.goes_on(node) };
            while holds == Some(true) && script.is_uncertain == was_uncertain && script.reader.work() {
                if pace.is_time_to_widen(script.reader, 0) {
                    break;
                }
                pace.begin_turn(script.reader, "known");
                match script.turn(node) {
                    Ending::Return => return Ending::Return,
                    Ending::Break => return Ending::Onward,
                    _ => holds = script.goes_on(node),
                }
            }
            if holds != Some(false) {
                script.repeat_blindly(node, if pace.is_rushed { BLIND_TURNS - 1 } else { BLIND_TURNS });
            }
            Ending::Onward
        })
    }

    fn goes_on(&mut self, node: &Node) -> Option<bool> {
        match node.field("condition") {
            Some(condition) if condition.kind != "empty_statement" => truth(&self.evaluate(condition)),
            _ => Some(true),
        }
    }

    fn turn(&mut self, node: &Node) -> Ending {
        let ending = self.part(node, "body");
        if ending < Ending::Break {
            self.field(node, "increment");
        }
        ending
    }

    /// The turns that `for (…; i < n; i++)` has left.
    fn turns_left(&mut self, node: &Node) -> Option<i64> {
        node.field("increment").filter(|step| step.text().contains("++"))?;
        let condition = node.field("condition").filter(|condition| !condition.text().contains('('))?;
        let last = match condition.operator(0).as_str() {
            "<" => 0,
            "<=" => 1,
            _ => return None,
        };
        match (self.field(condition, "left"), self.field(condition, "right")) {
            (Value::Int(counter), Value::Int(end)) => Some(end.saturating_sub(counter).saturating_add(last)),
            _ => None,
        }
    }

    fn repeat_blindly(&mut self, node: &Node, turns: usize) {
        let effects_before = self.reader.reading.steps[self.step].effects.len();
        let left = self.turns_left(node).map(|count| self.reader.holes.numbers(count).to_string()).unwrap_or_default();
        let mut pace = self.reader.pace(true);
        for _ in 0..turns {
            pace.begin_turn(self.reader, &left);
            self.repeatedly(|script| {
                script.optionally(|script| {
                    let ending = script.turn(node);
                    script.goes_on(node);
                    ending
                });
            });
        }
        // A loop that lists folders may go down a tree, and further than these few turns.
        let effects = &self.reader.reading.steps[self.step].effects[effects_before..];
        if node.kind != "for_statement" && effects.iter().any(|effect| effect.verb == Verb::List) {
            self.note_gap();
        }
        self.is_uncertain |= !self.returned.is_empty();
    }
}
