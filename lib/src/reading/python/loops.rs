//! `for` and `while`.

use super::Python;
use crate::reading::evaluator::{BLIND_TURNS, Ending, Value};
use crate::reading::syntax::Node;

impl Python<'_, '_> {
    pub(super) fn repeat(&mut self, node: &Node) -> Ending {
        let was_uncertain = self.is_uncertain;
        let iterable = node.field("right").map(|iterable| self.evaluate(iterable));
        let mut turns = self.turns(&iterable.clone().unwrap_or_else(|| Value::list(vec![Value::None; BLIND_TURNS])));
        turns.is_unsure |= iterable.is_none();
        turns.repeat_unknown_end();
        let mut ending = Ending::Onward;
        while let Some(item) = turns.next(self) {
            if node.field("condition").is_some_and(|condition| self.evaluate(condition).truth() == Some(false))
                || !self.reader.work()
            {
                break;
            }
            if self.is_pruned(&item) {
                continue;
            }
            if let Some(target) = node.field("left") {
                self.assign(target, item);
            }
            self.is_uncertain = was_uncertain || turns.is_unsure;
            ending = self.body(node);
            if ending >= Ending::Break && !self.is_uncertain {
                break;
            }
            ending = Ending::Onward;
        }
        if iterable.is_none() {
            self.forget_counters(node);
        }
        drop(turns);
        self.is_uncertain = was_uncertain;
        if let Some(otherwise) = node.field("alternative") {
            self.optionally(|python| python.body(otherwise));
        }
        if ending == Ending::Return { ending } else { Ending::Onward }
    }

    /// A `while` may go on for longer than it was followed, so it runs once more with its counters unknown.
    fn forget_counters(&mut self, node: &Node) {
        let condition = node.field("condition").map_or("", |condition| condition.text());
        let names = condition.split(|character: char| !character.is_alphanumeric() && character != '_');
        let counters: Vec<&str> = names.filter(|name| matches!(self.scope().get(name), Some(Value::Int(_)))).collect();
        for name in &counters {
            self.scope().set(name, Value::number());
        }
        if !counters.is_empty() {
            self.optionally(|python| python.body(node));
        }
    }
}
