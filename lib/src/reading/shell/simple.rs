//! Simple commands: assignments, redirections, and the choice between a function, a builtin and a program.

use std::rc::Rc;

use super::state::keys_of;
use super::tree::{Assigned, Assignment, Node, Redirect, RedirectKind, Simple, Word};
use super::{Flow, Leaving, Shell, State};
use crate::reading::holes::{has_holes, is_hole};
use crate::reading::locate::Reach;
use crate::reading::stream::Stream;
use crate::reading::{Effect, Target, Verb, programs};

/// The first descriptor that bash picks for `{name}>…`.
const PICKED_DESCRIPTOR: &str = "10";

/// A command's redirections, with their words expanded.
struct Wiring {
    /// Each with whether it is the command's standard input or output.
    redirects: Vec<(RedirectKind, String, bool)>,
}

/// `/dev/tcp/HOST/PORT`, which bash opens as a connection.
fn socket(word: &str) -> Option<Target> {
    let (host, port) = word.strip_prefix("/dev/tcp/").or(word.strip_prefix("/dev/udp/"))?.split_once('/')?;
    Some(Target::url(&format!("{host}:{port}")))
}

impl Shell<'_, '_> {
    pub(super) fn simple(&mut self, simple: &Simple, mut state: State) -> Flow {
        self.reader.at(&simple.span);
        let sinks = self.sinks.len();
        let mut words = self.words(&simple.words, &mut state);
        let before = state.clone();
        let first = self.reader.reading.steps.len();
        simple.assignments.iter().for_each(|assignment| self.assign(assignment, &mut state));
        let wiring = self.wiring(&simple.redirects, &mut state);
        self.reader.at(&simple.span);
        if words.is_empty() && wiring.redirects.is_empty() {
            let has_run = self.reader.reading.steps.len() > first;
            return Flow::of(state, (!has_run).then_some(true));
        }
        let is_bare = words.is_empty();
        if is_bare {
            words.push(":".to_owned());
        }
        let site = std::ptr::from_ref(simple) as usize;
        let step = self.reader.begin(&programs::named(&words), &state.directory, site);
        self.reader.note_secrets(step, &words);
        let mut flow = self.wired(step, &wiring, &before, |shell| shell.dispatch(step, &words, state));
        for state in flow.succeeded.iter_mut().chain(&mut flow.failed) {
            state.last_argument.0.clone_from(&words[words.len() - 1]);
        }
        if words == ["exec"] {
            self.keep_input(step, &wiring, &before);
        }
        // An assignment before a command lasts only for that command.
        for assignment in simple.assignments.iter().filter(|_| !is_bare) {
            flow.succeeded
                .iter_mut()
                .chain(&mut flow.failed)
                .for_each(|state| state.restore(&assignment.name, &before));
        }
        for (file, body) in self.sinks.split_off(sinks.min(self.sinks.len())) {
            let input = self.reader.content_of(file.as_ref());
            self.captured(Some(input), |shell| shell.subshell(&body, before.clone()));
        }
        flow
    }

    /// After `exec 3< list`, later commands read from the file.
    fn keep_input(&mut self, step: usize, wiring: &Wiring, state: &State) {
        for (_, word, _) in wiring.redirects.iter().filter(|(kind, ..)| *kind == RedirectKind::Read) {
            if socket(word).is_none() {
                self.input = self.reader.read(step, word, &state.directory, Reach::Target).into();
            }
        }
    }

    pub(super) fn redirected(&mut self, node: &Node, redirects: &[Redirect], mut state: State) -> Flow {
        let wiring = self.wiring(redirects, &mut state);
        let step = self.reader.begin(&[":".to_owned()], &state.directory, std::ptr::from_ref(node) as usize);
        self.wired(step, &wiring, &state.clone(), |shell| shell.run(node, vec![state]))
    }

    fn assign(&mut self, assignment: &Assignment, state: &mut State) {
        let name = &state.referent(&assignment.name).to_owned();
        let keeps_old = assignment.appends || matches!(assignment.value, Assigned::Element(..));
        let [mut values, mut keys] = [name, &keys_of(name)]
            .map(|name| keeps_old.then(|| self.reader.known_variable(state, name)).flatten().unwrap_or_default());
        let mut add = |key: &Option<Word>, word: &Word| match key {
            Some(key) => {
                keys.push(self.text(key, state));
                values.push(self.text(word, state));
            }
            None => values.extend(self.words(std::slice::from_ref(word), state)),
        };
        match &assignment.value {
            Assigned::Array(elements) => elements.iter().for_each(|(key, word)| add(key, word)),
            Assigned::Element(key, word) => add(key, word),
            Assigned::Text(word) => {
                let first = self.reader.reading.steps.len();
                let text = values.pop().unwrap_or_default() + &self.text(word, state);
                let text = self.reader.looked_up_token(name, first).unwrap_or(text);
                values.push(self.reader.afford(text));
            }
        }
        if !keys.is_empty() {
            self.reader.assign(state, &keys_of(name), keys);
        }
        self.reader.assign(state, name, values);
    }

    fn wiring(&mut self, redirects: &[Redirect], state: &mut State) -> Wiring {
        let mut wired = Vec::new();
        for redirect in redirects {
            let is_input = matches!(redirect.kind, RedirectKind::Read | RedirectKind::Text);
            let is_standard =
                redirect.variable.is_none() && redirect.descriptor.is_none_or(|number| number == i32::from(!is_input));
            if let Some(name) = &redirect.variable {
                self.reader.assign(state, name, vec![PICKED_DESCRIPTOR.to_owned()]);
            }
            let words = match redirect.kind {
                RedirectKind::Text => vec![self.text(&redirect.word, state)],
                _ => self.words(std::slice::from_ref(&redirect.word), state),
            };
            wired.extend(words.into_iter().map(|word| (redirect.kind, word, is_standard)));
        }
        Wiring { redirects: wired }
    }

    /// Does `work` with its input and output redirected. The effects of that are `step`'s.
    fn wired(&mut self, step: usize, wiring: &Wiring, state: &State, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let directory = &state.directory;
        let mut input = None;
        for (kind, word, is_standard) in &wiring.redirects {
            let stream = match (kind, socket(word)) {
                (RedirectKind::Text, _) => Stream::of(word).carrying(self.reader.holes.cargo(word)),
                (RedirectKind::Read, Some(address)) => {
                    self.reader.add(step, Effect::new(Verb::Fetch, address));
                    Stream::of(crate::reading::holes::ANYTHING)
                }
                (RedirectKind::Read, None) if word == "/dev/null" => Stream::default(),
                (RedirectKind::Read, None) => self.reader.read(step, word, directory, Reach::Target),
                _ => continue,
            };
            // `read -u 3` and its kind are served from the same input.
            input = if *is_standard || input.is_none() { Some(stream) } else { input };
        }
        self.reader.reading.steps[step].has_input |= input.as_ref().unwrap_or(&self.input.stream).is_present();
        if wiring.redirects.is_empty() {
            return work(self);
        }
        let (flow, printed) = self.captured(input, work);
        let mut is_diverted = false;
        for (kind, word, is_standard) in &wiring.redirects {
            let content = if *is_standard { printed.clone() } else { Stream::of(crate::reading::holes::ANYTHING) };
            match (kind, socket(word)) {
                (RedirectKind::Read | RedirectKind::Text, _) => continue,
                (_, Some(target)) => self.reader.add(step, Effect::new(Verb::Send, target).carrying(content.carries)),
                // Only standard output can be sent to a file this way.
                (RedirectKind::Duplicate, _) if word == "-" || !is_standard => {}
                (RedirectKind::Duplicate, _) if word.trim_end_matches('-').parse::<u32>().is_ok() => {
                    self.reader.reading.shown.extend(content.carries)
                }
                (RedirectKind::Append, _) => self.reader.append(step, word, directory, &content),
                _ => self.reader.replace(step, word, directory, Reach::Target, &content),
            }
            is_diverted |= is_standard;
        }
        self.output.extend((!is_diverted).then_some(printed));
        flow
    }

    pub(super) fn dispatch(&mut self, step: usize, words: &[String], state: State) -> Flow {
        match state.functions.get(&words[0]).cloned() {
            Some(function) => self.call(step, &function.0, words, state),
            None if has_holes(&words[0]) => self.call_any(step, words, state),
            None => self.builtin_or_program(step, words, state),
        }
    }

    /// `"cmd_$1"`, or a script's own `"$@"`, where the argument is not known: any function that fits may be the one.
    fn call_any(&mut self, step: usize, words: &[String], state: State) -> Flow {
        let start = words[0].split(is_hole).next().unwrap_or_default();
        let is_given = self.locals.is_empty() && state.arguments.get(1) == Some(&words[0]);
        let mut flow = self.builtin_or_program(step, words, state.clone());
        for (name, function) in state.functions.iter().filter(|_| is_given || !start.is_empty()) {
            if name.starts_with(start) && self.reader.work() {
                flow.extend(self.call(step, &function.0, words, state.clone()));
            }
        }
        flow.proven.retain(|proven| *proven == step);
        flow
    }

    pub(super) fn builtin_or_program(&mut self, step: usize, words: &[String], state: State) -> Flow {
        self.builtin(step, words, state).unwrap_or_else(|state| {
            let children = self.reader.reading.steps.len();
            let printed = self.reader.program(step, words, &state, self.input.stream.clone());
            self.output.push(printed);
            let steps = &self.reader.reading.steps;
            let proven =
                [step].into_iter().chain((children..steps.len()).filter(|child| !steps[*child].masked)).collect();
            Flow { proven, ..Flow::of(state, programs::always_succeeds(&words[0]).then_some(true)) }
        })
    }

    fn call(&mut self, step: usize, body: &Node, words: &[String], mut state: State) -> Flow {
        let before = state.clone();
        state.arguments = Rc::new([&before.arguments[..1], &words[1..]].concat());
        self.locals.push(Vec::new());
        let outer = self.reader.frame.parent.replace(step);
        let mut flow = self.until_return(|shell| shell.run(body, vec![state]));
        self.reader.frame.parent = outer;
        let locals = self.locals.pop().unwrap_or_default();
        for state in flow.succeeded.iter_mut().chain(&mut flow.failed) {
            state.arguments = before.arguments.clone();
            locals.iter().for_each(|name| state.restore(name, &before));
        }
        flow
    }

    /// Does `work`, and takes back the states that leave it by `return`.
    pub(super) fn until_return(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let left = self.leaving.len();
        let mut flow = work(self);
        for (how, state, status) in self.leaving.split_off(left) {
            match how {
                Leaving::Return => {
                    flow.proven.retain(|_| status == Some(false));
                    flow.extend(Flow::of(state, status));
                }
                _ => self.leaving.push((how, state, status)),
            }
        }
        flow
    }
}
