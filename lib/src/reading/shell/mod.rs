//! Shell commands, read by following them as the shell would, with holes for what only running could tell.

mod braces;
mod builtins;
mod conditions;
mod control;
mod expand;
mod getopts;
mod loops;
mod lost;
mod nesting;
mod parameters;
mod parse;
mod simple;
mod state;
mod traps;
mod tree;
mod words;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

pub use self::state::State;
use self::tree::{Node, Part};
use super::holes::{UNSURE, has_holes};
use super::limits::Unreadable;
use super::reader::Reader;
use super::stream::Stream;
use super::{Kind, Language, windows};
use crate::base::secrets;

/// The most exported variables that are remembered for the session's later calls.
const EXPORTS_KEPT: usize = 32;

/// The states that a command may leave the shell in, by its exit status.
#[derive(Default)]
struct Flow {
    succeeded: Vec<State>,
    failed: Vec<State>,
    /// The steps that must have succeeded if the command did.
    proven: Vec<usize>,
}

impl Flow {
    fn success(states: Vec<State>) -> Self {
        Self { succeeded: states, ..Self::default() }
    }

    /// For a status that is known to be a success, known to be a failure, or not known.
    fn of(state: State, succeeds: Option<bool>) -> Self {
        let failed = if succeeds == Some(true) { Vec::new() } else { vec![state.clone()] };
        Self { succeeded: if succeeds == Some(false) { Vec::new() } else { vec![state] }, failed, proven: Vec::new() }
    }

    fn extend(&mut self, other: Self) {
        self.succeeded.extend(other.succeeded);
        self.failed.extend(other.failed);
        self.proven.extend(other.proven);
    }

    fn all(mut self) -> Vec<State> {
        self.succeeded.append(&mut self.failed);
        self.succeeded
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaving {
    Break,
    Continue,
    Return,
    Exit,
}

/// A command's standard input. `read` takes lines off it one by one.
#[derive(Clone, Default)]
struct Input {
    stream: Stream,
    unread: Rc<RefCell<Option<VecDeque<String>>>>,
}

impl From<Stream> for Input {
    fn from(stream: Stream) -> Self {
        Self { stream, unread: Rc::default() }
    }
}

struct Shell<'r, 'a> {
    reader: &'r mut Reader<'a>,
    input: Input,
    output: Vec<Stream>,
    /// States on their way out of a loop, a function or the shell, each with whether its status is a success.
    leaving: Vec<(Leaving, State, Option<bool>)>,
    traps: Vec<traps::Trap>,
    /// For each function being run, the variables that it made local.
    locals: Vec<Vec<String>>,
    /// Set within a condition, where `set -e` does not apply.
    is_testing: bool,
    /// `>(…)` bodies that wait for the output of the command being read, with the file that stands for each.
    sinks: Vec<(String, std::sync::Arc<Node>)>,
}

impl Reader<'_> {
    /// Reads the command of a tool call.
    pub(super) fn command(&mut self, step: usize, text: &str, directories: Vec<PathBuf>) {
        let states: Vec<State> =
            directories.iter().map(|path| State::starting_in(path.to_string_lossy().into_owned())).collect();
        let parsed = parse::parse(text);
        // On Windows the terminal may be PowerShell or cmd, and nothing in the event says so.
        let names = parsed.as_ref().map(leading_names).ok();
        let is_within_limits = !matches!(parsed, Err(Unreadable::Past(_)));
        if is_within_limits && let Some(language) = windows::language_of(text, names.as_deref()) {
            for state in &states {
                self.windows_script(step, language, text, state);
            }
            return;
        }
        let (ends, printed) = self.under(step, Language::Shell, |reader| {
            let mut shell = Shell::new(reader, Stream::default());
            shell.whole(text, parsed, states)
        });
        self.reading.shown.extend(printed.carries);
        self.name_what_was_lost(step, text);
        if self.frame.parent.is_none() && self.reading.steps[step].tool.is_terminal {
            self.remember(&ends);
        }
    }

    /// Notes where the terminal stands afterwards, and what it has exported.
    fn remember(&mut self, ends: &[State]) {
        for state in ends {
            let directory = PathBuf::from(&state.directory);
            let is_real = !has_holes(&state.directory) && self.world.kind_at_end(&directory) != Kind::Missing;
            if is_real && !self.reading.final_directories.contains(&directory) {
                self.reading.final_directories.push(directory);
            }
            for name in state.exported.iter() {
                let names_a_path = |value: &&str| {
                    let is_plain = !has_holes(value) && value.len() < 1024 && !value.contains([':', '\n']);
                    let is_path =
                        value.starts_with(['/', '.']) || self.kind_of(value, &state.directory) == Kind::Directory;
                    is_plain && is_path && !secrets::is_secret_name(name) && secrets::find(value).is_empty()
                };
                match state.text(name).filter(names_a_path).filter(|_| self.reading.exports.len() < EXPORTS_KEPT) {
                    Some(value) => self.reading.exports.insert(name.clone(), value.to_owned()),
                    None => self.reading.exports.remove(name),
                };
            }
        }
    }

    /// Reads a script that `step` hands to a new shell, and returns what it prints.
    pub(super) fn shell_script(&mut self, step: usize, text: &str, state: State, input: Stream) -> Stream {
        let text = text.replace(UNSURE, "");
        let text = self.afford(text);
        self.under(step, Language::Shell, |reader| {
            Shell::new(reader, input).whole(&text, parse::parse(&text), vec![state]).1
        })
    }
}

/// The first word of each command at the top of a script, as it was typed. `$name = …` gives `=`.
fn leading_names(node: &Node) -> Vec<String> {
    match node {
        Node::List(nodes) | Node::Pipeline(nodes) => nodes.iter().flat_map(leading_names).collect(),
        Node::AndOr(first, rest) => {
            [&**first].into_iter().chain(rest.iter().map(|(_, node)| node)).flat_map(leading_names).collect()
        }
        Node::Background(inner) => leading_names(inner),
        Node::Simple(simple) => match simple.words.first().map(Vec::as_slice) {
            Some([Part::Bare(name), ..]) => vec![name.clone()],
            Some([Part::Expansion { .. }, Part::Bare(rest), ..]) if rest.starts_with(':') => vec!["$env:".to_owned()],
            Some([Part::Expansion { .. }]) => match simple.words.get(1).map(Vec::as_slice) {
                Some([Part::Bare(sign)]) if sign == "=" => vec![sign.clone()],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

impl<'r, 'a> Shell<'r, 'a> {
    fn new(reader: &'r mut Reader<'a>, input: Stream) -> Self {
        let (output, leaving, traps, locals, sinks) = Default::default();
        Self { reader, input: input.into(), output, leaving, traps, locals, is_testing: false, sinks }
    }

    /// Runs a shell from start to exit. Returns the states that it may end in, and what it prints.
    fn whole(&mut self, text: &str, parsed: Result<Node, Unreadable>, states: Vec<State>) -> (Vec<State>, Stream) {
        let mut ends = self.parsed_text(text, parsed, states.clone()).all();
        // Hermes learns the new directory from a line after the command, which `exit` skips.
        if !self.leaving.is_empty() {
            ends.extend(states.into_iter().chain(self.leaving.drain(..).map(|(_, state, _)| state)));
        }
        let ends = self.reader.merged(ends);
        self.spring_traps(&ends);
        (ends, Stream::concat(std::mem::take(&mut self.output)))
    }

    /// Runs text in this shell, as `eval` and `source` do.
    fn evaluate(&mut self, text: &str, states: Vec<State>) -> Flow {
        let text = self.reader.afford(text.replace(UNSURE, ""));
        let was_outermost = std::mem::replace(&mut self.reader.frame.is_outermost, false);
        let flow = self.parsed_text(&text, parse::parse(&text), states);
        self.reader.frame.is_outermost = was_outermost;
        flow
    }

    fn parsed_text(&mut self, text: &str, parsed: Result<Node, Unreadable>, states: Vec<State>) -> Flow {
        let why = match parsed {
            Ok(node) => return self.run(&node, states),
            Err(why) => why,
        };
        // The shell runs a script line by line, so whatever stands before a syntax error has run by then.
        let flow = self.unreadable(why, text, states.clone());
        if why == Unreadable::Garbled && text.contains('\n') {
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            let lines = lines.take_while(|_| self.reader.work()).filter_map(|line| parse::parse(line).ok());
            let lines = Node::List(lines.collect());
            self.run(&lines, states);
        }
        flow
    }

    fn unreadable(&mut self, why: Unreadable, text: &str, states: Vec<State>) -> Flow {
        for state in &states {
            let step = self.reader.begin(&["sh".to_owned()], &state.directory, text.len());
            self.reader.cannot_parse(step, why, text, &state.directory);
        }
        Flow { succeeded: states.clone(), failed: states, proven: Vec::new() }
    }
}
