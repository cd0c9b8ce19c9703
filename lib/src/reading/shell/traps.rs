//! `trap`. Whatever its signal, an action is followed once, at the shell's end, in the states that had set it.

use super::{Shell, State};

pub struct Trap {
    action: String,
    is_only_at_exit: bool,
    set_in: State,
}

/// The hidden variable that marks the states in which a trap is set.
fn mark(number: usize) -> String {
    format!("trap#{number}")
}

fn is_exit(signal: &str) -> bool {
    signal == "EXIT" || signal == "0"
}

impl Shell<'_, '_> {
    pub(super) fn trap(&mut self, words: &[&String], state: &mut State) {
        let Some((action, signals)) = words.split_first().filter(|(_, signals)| !signals.is_empty()) else { return };
        if !self.reader.work_on(64 * self.traps.len()) {
            return;
        }
        if signals.iter().any(|signal| is_exit(signal)) {
            let replaced = self.traps.iter().enumerate().filter(|(_, trap)| trap.is_only_at_exit);
            let set: Vec<String> = replaced.map(|(at, _)| mark(at)).filter(|it| state.get(it).is_some()).collect();
            set.iter().for_each(|mark| state.set(mark, Vec::new()));
        }
        if *action != "-" {
            state.set(&mark(self.traps.len()), vec!["set".to_owned()]);
            let is_only_at_exit = signals.iter().all(|signal| is_exit(signal));
            self.traps.push(Trap { action: (*action).clone(), is_only_at_exit, set_in: state.clone() });
        }
    }

    pub(super) fn spring_traps(&mut self, ends: &[State]) {
        for (number, trap) in std::mem::take(&mut self.traps).into_iter().enumerate() {
            let mark = mark(number);
            // A subshell's states never reach the end.
            let states = match ends.iter().any(|state| state.get(&mark).is_some()) {
                true => ends.iter().filter(|state| state.text(&mark).is_some()).cloned().collect(),
                false => vec![trap.set_in],
            };
            self.evaluate(&trap.action, states);
        }
    }
}
