//! `for` and `while`.

use super::tree::{Node, Word};
use super::{Flow, Input, Leaving, Shell, State, getopts};
use crate::reading::holes::has_unknown_part;
use crate::reading::loops::{Pace, is_number};

/// A loop whose end cannot be told is followed this often, which shows what one turn does to the next.
const BLIND_TURNS: usize = 2;

/// An item that stands for many gets further turns while each leaves something changed, up to this many.
const FURTHER_TURNS: usize = 3;

impl Shell<'_, '_> {
    /// One turn of a loop. Returns the states for the next, and adds those that break out to `ended`.
    fn turn(&mut self, body: &Node, states: Vec<State>, ended: &mut Vec<State>) -> Vec<State> {
        let (first, left) = (self.reader.reading.steps.len(), self.leaving.len());
        let mut next = self.run(body, states).all();
        if !next.iter().any(|state| state.stops_on_error) {
            self.reader.mask_from(first);
        }
        for (how, state, status) in self.leaving.split_off(left) {
            match how {
                Leaving::Break => ended.push(state),
                Leaving::Continue => next.push(state),
                _ => self.leave_loop(how, state, status),
            }
        }
        *ended = self.reader.merged(std::mem::take(ended));
        self.reader.merged(next)
    }

    /// However many turns leave in the same way, they leave in one state. After `exit` only its directory matters.
    fn leave_loop(&mut self, how: Leaving, state: State, status: Option<bool>) {
        let mut latest = self.leaving.iter_mut().rev().take(8);
        match latest.find(|(other, kept, ended)| (*other, *ended) == (how, status) && kept.directory == state.directory)
        {
            Some((Leaving::Return, kept, _)) => self.reader.absorb(kept, &state),
            Some(_) => {}
            None => self.leaving.push((how, state, status)),
        }
    }

    pub(super) fn for_each(&mut self, name: &str, words: &[Word], body: &Node, mut state: State) -> Flow {
        let items = self.words(words, &mut state);
        let (mut turns, printed) = (self.reader.turns(items, &state.directory), self.output.len());
        let (mut states, mut ended) = (vec![state], Vec::new());
        while !states.is_empty()
            && let Some(item) = turns.next(self.reader)
        {
            let mut further = if has_unknown_part(&item) && !turns.pace.is_rushed { FURTHER_TURNS } else { 0 };
            loop {
                for state in &mut states {
                    state.set(name, vec![item.clone()]);
                }
                states = self.reader.merged(states);
                let before = (further > 0).then(|| states.clone());
                states = self.turn(body, states, &mut ended);
                let has_changed = before.is_some_and(|before| states.iter().any(|state| !before.contains(state)));
                if !has_changed {
                    break;
                }
                further -= 1;
            }
        }
        self.mark_unsure(turns.pace.is_widened(), printed);
        states.extend(ended);
        Flow { succeeded: states.clone(), failed: states, proven: Vec::new() }
    }

    pub(super) fn repeat(&mut self, condition: &Node, body: &Node, mut states: Vec<State>) -> Flow {
        let (mut ended, mut blind_turns, printed) = (Vec::new(), 0, self.output.len());
        let mut pace = self.reader.pace(false);
        let most_blind_turns = if pace.is_rushed { 1 } else { BLIND_TURNS };
        // A `shift` that fails on one way through may succeed on another for ever.
        let mut shifts_left = states.iter().map(|state| state.arguments.len()).max().unwrap_or(0);
        while !states.is_empty() && blind_turns < most_blind_turns && self.reader.work() {
            let unread = self.input.lines_left();
            let options: Vec<_> = states.iter().map(getopts::position).collect();
            let directory = states[0].directory.clone();
            let line = self.input.unread.borrow().as_ref().and_then(|lines| lines.front().cloned());
            let tested = self.test(condition, states);
            let has_read = self.input.lines_left() != unread;
            let is_further = |state: &State| options.iter().all(|before| *before < getopts::position(state));
            let has_advanced = has_read || tested.succeeded.iter().any(is_further);
            let arguments: Vec<usize> = tested.succeeded.iter().map(|state| state.arguments.len()).collect();
            ended.extend(tested.failed);
            pace.begin_turn(self.reader, &line.filter(|_| has_read).unwrap_or_default());
            states = self.turn(body, tested.succeeded, &mut ended);
            let has_shifted = states.iter().any(|state| arguments.iter().all(|before| state.arguments.len() < *before));
            blind_turns += usize::from(!has_advanced && (!has_shifted || shifts_left == 0));
            shifts_left = shifts_left.saturating_sub(usize::from(has_shifted));
            if has_read {
                self.pace_lines(&mut pace, &directory);
            }
        }
        self.mark_unsure(pace.is_widened(), printed);
        states.extend(ended);
        Flow { succeeded: states.clone(), failed: states, proven: Vec::new() }
    }

    /// Widens the lines that a `while read` has left, if it is time to.
    fn pace_lines(&mut self, pace: &mut Pace, directory: &str) {
        if let Some(lines) = self.input.unread.borrow_mut().as_mut() {
            if lines.front().is_some_and(|line| is_number(line)) {
                pace.note_counting();
            }
            self.reader.keep_pace(pace, lines, directory);
        }
    }
}

impl Input {
    fn lines_left(&self) -> Option<usize> {
        self.unread.borrow().as_ref().map(|lines| lines.len())
    }
}
