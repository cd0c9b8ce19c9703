//! Lists, pipelines and conditionals.

use std::rc::Rc;

use super::state::Function;
use super::tree::{Node, Word};
use super::{Flow, Input, Leaving, Shell, State};
use crate::reading::globs;
use crate::reading::holes::{UNSURE, has_holes};
use crate::reading::stream::Stream;

impl Shell<'_, '_> {
    pub(super) fn run(&mut self, node: &Node, states: Vec<State>) -> Flow {
        if states.is_empty() {
            return Flow::default();
        }
        if let Node::List(nodes) = node
            && let [only] = nodes.as_slice()
        {
            return self.run(only, states);
        }
        if !self.reader.work() || !self.reader.descend() {
            return Flow::success(states);
        }
        let mut flow = self.run_node(node, states);
        self.reader.ascend();
        flow.succeeded = self.reader.merged(flow.succeeded);
        flow.failed = self.reader.merged(flow.failed);
        flow.proven.dedup();
        flow
    }

    fn run_node(&mut self, node: &Node, states: Vec<State>) -> Flow {
        match node {
            Node::List(nodes) => self.list(nodes, states),
            Node::AndOr(first, rest) => self.and_or(first, rest, states),
            Node::Not(inner) => {
                let Flow { succeeded, failed, .. } = self.test(inner, states);
                Flow { succeeded: failed, failed: succeeded, proven: Vec::new() }
            }
            Node::If(arms, otherwise) => self.choose(arms, otherwise, states),
            Node::While { condition, body } => self.repeat(condition, body, states),
            Node::Unparsed(text, why) => {
                self.output.push(Stream::of(crate::reading::holes::ANYTHING));
                self.unreadable(*why, text, states)
            }
            _ => self.each(states, |shell, state| shell.run_in(node, state)),
        }
    }

    fn each(&mut self, states: Vec<State>, mut run: impl FnMut(&mut Self, State) -> Flow) -> Flow {
        let mut flow = Flow::default();
        states.into_iter().for_each(|state| flow.extend(run(self, state)));
        flow
    }

    fn run_in(&mut self, node: &Node, mut state: State) -> Flow {
        match node {
            Node::Simple(simple) => self.simple(simple, state),
            Node::Redirected(inner, redirects) => self.redirected(inner, redirects, state),
            Node::Pipeline(stages) => self.pipeline(stages, state),
            Node::Subshell(inner) => self.subshell(inner, state),
            Node::Background(inner) => {
                let first = self.reader.reading.steps.len();
                self.subshell(inner, state.clone());
                self.reader.mask_from(first);
                self.reader.reading.leaves_work_running = true;
                Flow::success(vec![state])
            }
            Node::For { name, words, body } => self.for_each(name, words, body, state),
            Node::Case(word, arms) => self.case(word, arms, state),
            Node::Function(name, body) => {
                Rc::make_mut(&mut state.functions).insert(name.clone(), Function(body.clone()));
                Flow::success(vec![state])
            }
            Node::Test(words) => {
                let holds = self.extended_test(words, &mut state);
                Flow::of(state, holds)
            }
            Node::Arithmetic(word) => {
                let (_, value) = self.arithmetic(word, &mut state);
                Flow::of(state, value.map(|value| value != 0))
            }
            _ => self.run(node, vec![state]),
        }
    }

    /// Runs a command whose status decides what comes next, and so never shows.
    pub(super) fn test(&mut self, node: &Node, states: Vec<State>) -> Flow {
        let first = self.reader.reading.steps.len();
        let flow = self.tolerantly(node, states);
        self.reader.mask_from(first);
        flow
    }

    fn tolerantly(&mut self, node: &Node, states: Vec<State>) -> Flow {
        let was_testing = std::mem::replace(&mut self.is_testing, true);
        let flow = self.run(node, states);
        self.is_testing = was_testing;
        flow
    }

    /// Runs a command that is only reached once the `proven` steps have succeeded.
    fn after(&mut self, proven: &[usize], node: &Node, states: Vec<State>) -> Flow {
        if proven.is_empty() {
            return self.run(node, states);
        }
        let outer = std::mem::replace(&mut self.reader.frame.after, proven.to_vec());
        let flow = self.run(node, states);
        self.reader.frame.after = outer;
        flow
    }

    fn list(&mut self, nodes: &[Node], states: Vec<State>) -> Flow {
        let Some((last, leading)) = nodes.split_last() else { return Flow::success(states) };
        let (mut states, mut proven, mut stopped) = (states, Vec::new(), Vec::new());
        for node in leading {
            let (first, exits) = (self.reader.reading.steps.len(), self.leaving.len());
            let ceiling = self.reader.budget.hold_back();
            let mut flow = self.after(&proven, node, states);
            self.reader.budget.release(ceiling);
            // `set -e` does not stop a script at `a && b` when `a` fails.
            if !self.is_testing && !matches!(node, Node::AndOr(..) | Node::Not(_)) {
                stopped.extend(flow.failed.extract_if(.., |state| state.stops_on_error));
            }
            let is_checked = flow.failed.is_empty()
                && (flow.succeeded.iter().any(|state| state.stops_on_error) || self.leaving.len() > exits);
            if !is_checked {
                self.reader.mask_from(first);
            } else if !flow.proven.is_empty() {
                proven = std::mem::take(&mut flow.proven);
            }
            states = self.reader.merged(flow.all());
            stopped = self.reader.merged(stopped);
        }
        let mut flow = self.after(&proven, last, states);
        self.leaving.extend(stopped.into_iter().map(|state| (Leaving::Exit, state, Some(false))));
        if flow.proven.is_empty() {
            flow.proven = proven;
        }
        flow
    }

    fn and_or(&mut self, first: &Node, rest: &[(bool, Node)], states: Vec<State>) -> Flow {
        let (mut unmasked, printed) = (self.reader.reading.steps.len(), self.output.len());
        let mut flow = self.tolerantly(first, states);
        let mut is_uncertain = false;
        for (is_and, node) in rest {
            is_uncertain |= !flow.succeeded.is_empty() && !flow.failed.is_empty();
            if *is_and {
                let mut next = self.after(&flow.proven, node, flow.succeeded);
                next.failed = self.reader.merged([next.failed, flow.failed].concat());
                if next.proven.is_empty() {
                    next.proven = flow.proven;
                }
                flow = next;
                continue;
            }
            let (before, was_reached) = (self.reader.reading.steps.len(), !flow.failed.is_empty());
            let next = self.run(node, flow.failed);
            // It may never run, so the call's success says nothing about it.
            if !flow.succeeded.is_empty() {
                self.reader.mask_from(before);
            }
            // `a || exit 1` passes a failure on, and `a || true` hides it.
            if was_reached && !next.succeeded.is_empty() {
                self.reader.reading.steps[unmasked..before].iter_mut().for_each(|step| step.masked = true);
                unmasked = before;
                flow.proven.clear();
            }
            flow.succeeded = self.reader.merged([flow.succeeded, next.succeeded].concat());
            flow.failed = next.failed;
        }
        self.mark_unsure(is_uncertain, printed);
        flow
    }

    /// Output from several branches is all kept, so it is marked as more than will really be printed.
    pub(super) fn mark_unsure(&mut self, is_uncertain: bool, printed_before: usize) {
        if is_uncertain && self.output.len() > printed_before {
            self.output.insert(printed_before, Stream::of(UNSURE));
        }
    }

    fn choose(&mut self, arms: &[(Node, Node)], otherwise: &Node, mut states: Vec<State>) -> Flow {
        let first = self.reader.reading.steps.len();
        let (mut flow, printed, mut is_uncertain) = (Flow::default(), self.output.len(), false);
        for (condition, body) in arms {
            let tested = self.test(condition, states);
            is_uncertain |= !tested.succeeded.is_empty() && !tested.failed.is_empty();
            flow.extend(self.after(&tested.proven, body, tested.succeeded));
            states = tested.failed;
        }
        flow.extend(self.run(otherwise, states));
        if is_uncertain {
            self.reader.mask_from(first);
        }
        self.mark_unsure(is_uncertain, printed);
        Flow { proven: Vec::new(), ..flow }
    }

    fn case(&mut self, word: &Word, arms: &[(Vec<Word>, Node)], mut state: State) -> Flow {
        let subject = self.text(word, &mut state);
        let (mut flow, printed, mut is_uncertain) = (Flow::default(), self.output.len(), false);
        let mut is_matched = false;
        for (patterns, body) in arms {
            let patterns: Vec<String> = patterns.iter().map(|pattern| self.pattern(pattern, &mut state)).collect();
            let is_known = |pattern: &String| pattern == "*" || !(has_holes(pattern) || has_holes(&subject));
            is_matched = patterns.iter().any(|pattern| is_known(pattern) && globs::matches(pattern, &subject));
            let is_possible = !patterns.iter().all(is_known);
            if is_matched || is_possible {
                is_uncertain |= !is_matched;
                let first = self.reader.reading.steps.len();
                flow.extend(self.run(body, vec![state.clone()]));
                if is_uncertain {
                    self.reader.mask_from(first);
                }
            }
            if is_matched {
                break;
            }
        }
        flow.succeeded.extend((!is_matched).then_some(state));
        self.mark_unsure(is_uncertain, printed);
        Flow { proven: Vec::new(), ..flow }
    }

    /// Runs a command in a copy of the shell: only its status comes back.
    pub(super) fn subshell(&mut self, node: &Node, state: State) -> Flow {
        let left = self.leaving.len();
        let inner = self.run(node, vec![state.clone()]);
        let exits: Vec<Option<bool>> = self.leaving.drain(left..).map(|(_, _, status)| status).collect();
        let can_succeed = !inner.succeeded.is_empty() || exits.iter().any(|status| *status != Some(false));
        let can_fail = !inner.failed.is_empty() || exits.iter().any(|status| *status != Some(true));
        Flow { proven: inner.proven, ..Flow::of(state, (can_succeed != can_fail).then_some(can_succeed)) }
    }

    /// Does `work` with other input, and returns what it printed.
    pub(super) fn captured<T>(&mut self, input: Option<Stream>, work: impl FnOnce(&mut Self) -> T) -> (T, Stream) {
        let outer_input = input.map(|stream| std::mem::replace(&mut self.input, Input::from(stream)));
        let outer_output = std::mem::take(&mut self.output);
        let value = work(self);
        self.input = outer_input.unwrap_or_else(|| self.input.clone());
        let printed = Stream::concat(std::mem::replace(&mut self.output, outer_output));
        (value, if printed.is_present() { printed } else { Stream::of("") })
    }

    fn pipeline(&mut self, stages: &[Node], state: State) -> Flow {
        let (mut piped, mut flow, mut proven) = (None, Flow::default(), Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            let first = self.reader.reading.steps.len();
            let (outcome, printed) = self.captured(piped, |shell| shell.subshell(stage, state.clone()));
            (piped, flow) = (Some(printed), outcome);
            if state.pipe_fails || index + 1 == stages.len() {
                proven.append(&mut flow.proven);
            } else {
                self.reader.mask_from(first);
            }
        }
        self.output.extend(piped);
        if state.pipe_fails {
            flow.failed = vec![state];
        }
        Flow { proven, ..flow }
    }
}
