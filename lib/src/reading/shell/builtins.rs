//! The commands that change the shell itself.

use std::path::Path;
use std::rc::Rc;

use super::{Flow, Leaving, Shell, State, parse};
use crate::reading::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use crate::reading::locate::{Reach, join};
use crate::reading::stream::{self, Stream};
use crate::reading::{Cargo, Effect, Kind, Resource, Target, Verb, limits, paths, programs};

fn operands(words: &[String]) -> impl Iterator<Item = &String> {
    words.iter().filter(|word| !word.starts_with('-') || *word == "-")
}

impl Shell<'_, '_> {
    /// Runs a builtin, or hands the state back if the command is none.
    pub(super) fn builtin(&mut self, step: usize, words: &[String], mut state: State) -> Result<Flow, State> {
        let (name, args) = (words[0].as_str(), &words[1..]);
        match name {
            "wait" => self.reader.reading.leaves_work_running &= !args.is_empty(),
            ":" | "true" | "umask" | "ulimit" | "hash" | "disown" | "unalias" | "jobs" | "bind" | "complete" => {}
            "false" => return Ok(Flow::of(state, Some(false))),
            "test" | "[" => {
                let holds = self.plain_test(args.strip_suffix(&["]".to_owned()]).unwrap_or(args), &state);
                return Ok(Flow::of(state, holds));
            }
            "cd" | "pushd" | "popd" => return Ok(self.change_directory(name, args, state)),
            "exit" | "return" | "break" | "continue" => return Ok(self.leave(name, args, state)),
            "eval" => return Ok(self.eval(step, &args.join(" "), state)),
            "source" | "." => return Ok(self.source(step, args, state)),
            "command" | "builtin" | "exec" if !args.iter().take(1).any(|flag| flag == "-v" || flag == "-V") => {
                let rest = &args[args.iter().take_while(|word| word.starts_with('-')).count()..];
                if !rest.is_empty() && self.reader.descend() {
                    let inner = self.reader.begin(&programs::named(rest), &state.directory, step);
                    self.reader.reading.steps[inner].has_input |= self.input.stream.is_present();
                    let flow = self.builtin_or_program(inner, rest, state);
                    self.reader.ascend();
                    return Ok(flow);
                }
            }
            "read" | "mapfile" | "readarray" => return Ok(self.read(name, args, state)),
            "getopts" => return Ok(self.getopts(args, state)),
            "printf" if args.first().is_some_and(|flag| flag == "-v") && args.len() > 2 => {
                let name = state.referent(&args[1]).to_owned();
                state.set(&name, vec![self.reader.afford(programs::printf(&args[2], &args[3..]))]);
            }
            "export" | "declare" | "typeset" | "local" | "readonly" => self.declare(step, name, args, &mut state),
            "unset" => operands(args).for_each(|name| {
                if let Some((array, index)) = name.strip_suffix(']').and_then(|name| name.split_once('[')) {
                    return state.blank_element(array, index);
                }
                state.set(name, Vec::new());
                Rc::make_mut(&mut state.exported).insert(name.clone());
                Rc::make_mut(&mut state.functions).remove(name);
            }),
            "set" | "shopt" => self.options(step, name, args, &mut state),
            "shift" => return Ok(self.shift(args, state)),
            "let" => self.forget_numbers(&args.join(" "), &mut state),
            "trap" => self.trap(&operands(args).collect::<Vec<_>>(), &mut state),
            "compgen" => {
                let is_functions = args.iter().any(|word| word == "function");
                let prefix = args.last().filter(|word| *word != "function").map_or("", String::as_str);
                let names = state.functions.keys().filter(|name| name.starts_with(prefix));
                self.output.push(if is_functions { Stream::of_lines(names) } else { Stream::of(ANYTHING) });
            }
            "alias" => operands(args).filter_map(|definition| definition.split_once('=')).for_each(|(alias, text)| {
                // Inside its own text an alias stands for the command of that name.
                let escape = if text.split(' ').next() == Some(alias) { "command " } else { "" };
                let body = parse::parse(&format!("{escape}{text} \"$@\""))
                    .unwrap_or_else(|why| super::Node::Unparsed(text.to_owned(), why));
                Rc::make_mut(&mut state.functions).insert(alias.to_owned(), super::state::Function(body.into()));
            }),
            _ => return Err(state),
        }
        Ok(Flow::success(vec![state]))
    }

    fn shift(&mut self, args: &[String], mut state: State) -> Flow {
        let Some(count) = args.first().map_or(Some(1), |count| count.parse::<usize>().ok()) else {
            // Each argument may now be any that stood after it.
            let given: Vec<&str> = state.arguments[1..].iter().map(String::as_str).collect();
            let any = self.reader.either(&given, &state.directory).to_string();
            Rc::make_mut(&mut state.arguments)[1..].fill(any);
            return Flow::success(vec![state]);
        };
        let fits = count < state.arguments.len();
        if fits {
            Rc::make_mut(&mut state.arguments).drain(1..=count);
        }
        Flow::of(state, Some(fits))
    }

    fn leave(&mut self, name: &str, args: &[String], state: State) -> Flow {
        let how = match name {
            "exit" => Leaving::Exit,
            "return" => Leaving::Return,
            "break" => Leaving::Break,
            _ => Leaving::Continue,
        };
        let status = args.first().and_then(|code| code.parse::<i32>().ok()).map(|code| code == 0);
        self.leaving.push((how, state, status));
        Flow::default()
    }

    fn change_directory(&mut self, name: &str, args: &[String], state: State) -> Flow {
        self.reader.work_on(8 * state.directory.len());
        let mut moved = state.clone();
        let home = || self.reader.known_variable(&state, "HOME").unwrap_or_default().concat();
        let wanted = match (name, operands(args).next().map(|word| word.replace(UNSURE, ""))) {
            ("popd", _) | ("pushd", None) => match moved.stack.pop() {
                Some(directory) => directory,
                None => return Flow::of(state, None),
            },
            (_, None) => home(),
            (_, Some(dash)) if dash == "-" => self.reader.variable(&state, "OLDPWD").concat(),
            (_, Some(word)) => word,
        };
        if name == "pushd" {
            moved.stack.push(state.directory.clone());
        }
        moved.set("OLDPWD", vec![state.directory.clone()]);
        let mut flow = Flow::default();
        let mut lines: Vec<String> = stream::lines(&wanted).map(str::to_owned).collect();
        if lines.len() > limits::DEPTH {
            lines = self.reader.widen(&lines, &state.directory);
        }
        for line in lines.iter().map(String::as_str).chain(wanted.is_empty().then_some(".")) {
            let mut moved = moved.clone();
            moved.directory = self.destination(line, args.iter().any(|flag| flag == "-P"), &state);
            flow.succeeded.push(moved);
            // A `cd` that fails leaves the next command to run where it was.
            if self.reader.kind_of(&flow.succeeded[flow.succeeded.len() - 1].directory, "/") != Kind::Directory {
                flow.failed.push(state.clone());
            }
        }
        flow
    }

    fn destination(&self, word: &str, is_physical: bool, state: &State) -> String {
        let is_folder = |path: &String| self.reader.kind_of(path, "/") == Kind::Directory;
        let search = state.text("CDPATH").filter(|_| !word.starts_with(['.', '/'])).unwrap_or_default();
        let found = search
            .split(':')
            .filter(|base| !base.is_empty())
            .map(|base| join(&join(&state.directory, base), word))
            .find(is_folder);
        let full = match word.starts_with(is_hole)
            && self.reader.holes.within(word).next().is_some_and(|hole| hole.glob.is_none())
        {
            true => word.to_owned(),
            false => found.unwrap_or_else(|| join(&state.directory, word)),
        };
        match () {
            () if has_holes(&full) => full,
            () if is_physical => self.reader.world.resolve(Path::new(&full), true).to_string_lossy().into_owned(),
            () => paths::tidy(Path::new(&full)).to_string_lossy().into_owned(),
        }
    }

    fn eval(&mut self, step: usize, text: &str, state: State) -> Flow {
        let carries = self.reader.holes.cargo(text);
        self.reader.runs_code(step, carries);
        let outer = self.reader.frame.parent.replace(step);
        let flow = self.evaluate(text, vec![state]);
        self.reader.frame.parent = outer;
        flow
    }

    fn source(&mut self, step: usize, args: &[String], mut state: State) -> Flow {
        let Some(file) = args.first() else { return Flow::of(state, Some(false)) };
        // It only sets PATH and the prompt, and is long enough to be worth skipping.
        if file.ends_with("bin/activate") {
            return Flow::of(state, None);
        }
        let input = self.input.stream.clone();
        let Some((path, text)) = self.reader.script(step, file, &args[1..], &state, &input) else {
            return Flow::of(state, None);
        };
        let before = state.clone();
        state.set("BASH_SOURCE", vec![file.clone()]);
        if args.len() > 1 {
            state.arguments = Rc::new([&before.arguments[..1], &args[1..]].concat());
        }
        self.reader.running.push(path);
        let mut flow = self.until_return(|shell| shell.eval(step, &text, state));
        self.reader.running.pop();
        for state in flow.succeeded.iter_mut().chain(&mut flow.failed) {
            state.arguments = before.arguments.clone();
            state.restore("BASH_SOURCE", &before);
        }
        flow
    }

    fn read(&mut self, name: &str, args: &[String], mut state: State) -> Flow {
        let takes_value = |flag: &String| {
            flag.starts_with('-') && flag.ends_with(['d', 'n', 'N', 'p', 'u']) || (name == "read" && flag == "-t")
        };
        let names: Vec<&String> = (args.iter().enumerate())
            .filter(|(index, word)| {
                !word.starts_with('-') && !word.is_empty() && (*index == 0 || !takes_value(&args[index - 1]))
            })
            .map(|(_, word)| word)
            .collect();
        if self.input.unread.borrow().is_none() {
            let text = if self.input.stream.is_present() {
                self.reader.text_of(&self.input.stream)
            } else {
                ANYTHING.to_string().into()
            };
            let lines = stream::lines(&text).map(|line| line.replace(UNSURE, "")).filter(|line| !line.is_empty());
            let lines = self.reader.list_of(lines, &state.directory);
            *self.input.unread.borrow_mut() = Some(lines.into());
        }
        let mut unread = self.input.unread.borrow_mut();
        let lines = unread.get_or_insert_default();
        if name != "read" {
            state.set(names.last().map_or("MAPFILE", |name| name), lines.drain(..).collect());
            return Flow::success(vec![state]);
        }
        let Some(line) = lines.pop_front() else { return Flow::of(state, Some(false)) };
        let separators = state.text("IFS").unwrap_or(" \t").to_owned();
        let is_separator = |character| separators.contains(character);
        if args.iter().any(|flag| flag.starts_with('-') && flag.ends_with('a')) {
            state
                .set(names.first().map_or("REPLY", |name| name), line.split(is_separator).map(str::to_owned).collect());
            return Flow::success(vec![state]);
        }
        state.set("REPLY", vec![line.clone()]);
        let mut rest = line.as_str();
        for (index, name) in names.iter().enumerate() {
            rest = rest.trim_matches(|character: char| character.is_whitespace() && is_separator(character));
            // A hole may hold any number of fields.
            let is_last = index + 1 == names.len() || rest.starts_with(is_hole);
            let (field, after) = rest
                .split_once(is_separator)
                .filter(|_| !is_last)
                .unwrap_or((rest, if has_holes(rest) { rest } else { "" }));
            state.set(name, vec![field.to_owned()]);
            rest = after;
        }
        Flow::success(vec![state])
    }

    fn declare(&mut self, step: usize, name: &str, args: &[String], state: &mut State) {
        if operands(args).next().is_none() && name != "local" {
            return self.print_environment(step);
        }
        let exports = name == "export" || args.iter().any(|flag| flag.starts_with('-') && flag.contains('x'));
        for word in operands(args) {
            let (variable, value) =
                word.split_once('=').map_or((word.as_str(), None), |(variable, value)| (variable, Some(value)));
            value.into_iter().for_each(|value| state.set(variable, vec![value.to_owned()]));
            if name != "export" && args.iter().any(|flag| flag == "-n") {
                let mark = super::state::reference_mark(variable);
                state.set(&mark, Vec::new());
                self.locals.last_mut().into_iter().for_each(|locals| locals.push(mark.clone()));
            }
            if exports {
                Rc::make_mut(&mut state.exported).insert(variable.to_owned());
            } else if let Some(locals) = self.locals.last_mut().filter(|_| name != "readonly") {
                locals.push(variable.to_owned());
            }
        }
    }

    fn print_environment(&mut self, step: usize) {
        self.reader.add(step, Effect::new(Verb::Read, Target::resource(Resource::Secret, programs::ENVIRONMENT)));
        let hole = self.reader.holes.carrying(Cargo::Environment);
        self.output.push(Stream::of(hole).carrying([Cargo::Environment]));
    }

    fn options(&mut self, step: usize, name: &str, args: &[String], state: &mut State) {
        if name == "shopt" {
            let is_on = args.iter().any(|flag| flag == "-s");
            for option in args {
                match option.as_str() {
                    "dotglob" => state.globbing.hidden = is_on,
                    "globstar" => state.globbing.recursive = is_on,
                    "nocaseglob" => state.globbing.ignore_case = is_on,
                    _ => {}
                }
            }
            return;
        }
        if args.is_empty() {
            return self.print_environment(step);
        }
        let mut rest = args;
        while let Some(flags) = rest.first().filter(|word| word.starts_with(['-', '+']) && *word != "--") {
            let (is_on, long) =
                (flags.starts_with('-'), rest.get(1).filter(|_| flags.ends_with('o')).map(String::as_str));
            if flags.contains('e') || long == Some("errexit") {
                state.stops_on_error = is_on;
            }
            if long == Some("pipefail") {
                state.pipe_fails = is_on;
            }
            rest = &rest[1 + usize::from(long.is_some())..];
        }
        if !rest.is_empty() {
            state.arguments = Rc::new([&state.arguments[..1], &rest[usize::from(rest[0] == "--")..]].concat());
        }
    }

    /// The file that `$(< file)` reads.
    pub(super) fn slurp(&mut self, word: &str, state: &State) -> Stream {
        let step = self.reader.begin(&["cat".to_owned(), word.to_owned()], &state.directory, 0);
        self.reader.read(step, word, &state.directory, Reach::Target)
    }
}
