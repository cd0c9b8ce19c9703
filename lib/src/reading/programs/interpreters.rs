//! Shells and language interpreters, and the scripts that they run.

use std::path::PathBuf;
use std::rc::Rc;

use super::run::Run;
use super::table::Role::Read;
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::evaluator::Invocation;
use crate::reading::locate::base_name;
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::{Kind, Language, windows};

pub const PROGRAMS: &[Program] = &[
    handled("sh bash zsh dash ksh ash fish mksh", shell)
        .options_first()
        .values("-o -O --rcfile --init-file")
        .flags("--login --norc --noprofile --posix --restricted")
        .example("bash -lc 'rm \"$1\"' sh a.txt", "delete a.txt"),
    handled("python pypy py pythonw ipython", python)
        .options_first()
        .verbatim()
        .values("-W -X --check-hash-based-pycs")
        .example("python3.12 -c 'import os; os.remove(\"a.txt\")'", "delete a.txt"),
    handled("pwsh powershell", powershell)
        .single_dash()
        .verbatim()
        .values("-ExecutionPolicy -WorkingDirectory -WindowStyle")
        .example("pwsh -NoProfile -Command 'Remove-Item a.txt'", "delete a.txt"),
    handled("cmd", cmd).verbatim().example(r"cmd //c del src\main.py", "delete src/main.py"),
];

/// Runs a file by its `#!` line, or as a shell script if it has none.
pub fn executable(
    reader: &mut Reader<'_>,
    step: usize,
    text: &str,
    words: &[String],
    state: &State,
    input: Stream,
) -> Stream {
    let line = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let mut interpreter: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
    if interpreter.first().is_some_and(|first| base_name(first) == "env") {
        interpreter.drain(..1 + usize::from(interpreter.get(1).is_some_and(|flag| flag == "-S")));
    }
    if interpreter.is_empty() {
        let by_ending = [(".py", "python"), (".ps1", "pwsh"), (".bat", "cmd /c"), (".cmd", "cmd /c")];
        let found =
            by_ending.iter().find(|(ending, _)| words[0].ends_with(ending)).map_or("sh", |(_, program)| program);
        interpreter = found.split(' ').map(str::to_owned).collect();
    }
    reader.start(step, &[&interpreter, words].concat(), state, input)
}

impl Run<'_, '_> {
    /// The script in a file, or on standard input if there is none, with the arguments after it.
    pub fn script(&mut self, operands: &[String]) -> Option<(PathBuf, Rc<str>)> {
        let (file, args) = operands.split_first().map_or(("-", operands), |(file, args)| (file.as_str(), args));
        let script = self.reader.script(self.step, file, args, &self.state, &self.input);
        if file == "-" {
            self.input = Stream::default();
        }
        script
    }

    /// Does `work` on a script, which counts as running meanwhile.
    pub fn within(&mut self, path: PathBuf, work: impl FnOnce(&mut Self) -> Stream) -> Stream {
        self.reader.running.push(path);
        let printed = work(self);
        self.reader.running.pop();
        printed
    }
}

fn shell(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if args.has("-n") {
        run.apply(Read, &args.operands);
        return Stream::default();
    }
    let start_up = run.state.text("BASH_ENV").filter(|_| run.name == "bash").map(str::to_owned);
    let start_up = start_up.map(|file| format!("unset BASH_ENV; .{}\n", Run::quoted(&[file]))).unwrap_or_default();
    let prelude = start_up + if args.has("-e") { "set -e\n" } else { "" };
    if args.has("-c") {
        return run.shell(&format!("{prelude}{}", args.operand(0)), args.from(1));
    }
    let operands = if args.has("-s") { [&["-".to_owned()], &args.operands[..]].concat() } else { args.operands };
    let Some((path, text)) = run.script(&operands) else { return run.unknown_output() };
    run.within(path, |run| {
        run.reader.shell_script(
            run.step,
            &format!("{prelude}{text}"),
            run.state.child(if operands.is_empty() { vec!["sh".to_owned()] } else { operands }),
            run.input.clone(),
        )
    })
}

fn python(run: &mut Run<'_, '_>) -> Stream {
    let mut words = run.words;
    // Everything after `-c CODE`, `-m MODULE` or the script is the program's own.
    let (mode, operands) = loop {
        let Some((word, rest)) = words.split_first().filter(|(word, _)| word.starts_with('-') && *word != "-") else {
            break (' ', words.to_vec());
        };
        match word
            .find(['c', 'm', 'W', 'X'])
            .filter(|_| !word.starts_with("--"))
            .map(|at| (word.as_bytes()[at], &word[at + 1..]))
        {
            Some((mode @ (b'c' | b'm'), "")) => break (mode.into(), rest.to_vec()),
            Some((mode @ (b'c' | b'm'), attached)) => break (mode.into(), [&[attached.to_owned()], rest].concat()),
            Some((_, "")) => words = rest.get(1..).unwrap_or_default(),
            _ if word == "-V" => return Stream::default(),
            _ => words = rest,
        }
    };
    let first = operands.first().cloned().unwrap_or_default();
    let read = |run: &mut Run<'_, '_>, text: &str, file: Option<PathBuf>, arguments: Vec<String>| {
        let invocation = Invocation { file, arguments, state: run.state.clone(), input: run.input.clone() };
        run.reader.python(run.step, text, invocation)
    };
    let operands = match mode {
        'c' => {
            let cargo = run.reader.holes.cargo(&first);
            run.reader.runs_code(run.step, cargo);
            return read(
                run,
                &first,
                None,
                ["-c".to_owned()].into_iter().chain(operands.into_iter().skip(1)).collect(),
            );
        }
        'm' => {
            let stem = first.replace('.', "/");
            let search = run.state.text("PYTHONPATH").unwrap_or_default().split(':').filter(|it| !it.is_empty());
            let own = [stem.clone()]
                .into_iter()
                .chain(search.map(|folder| format!("{folder}/{stem}")))
                .flat_map(|stem| [format!("{stem}.py"), format!("{stem}/__main__.py")])
                .find(|file| run.kind(file) == Kind::File);
            match own {
                Some(file) => [&[file], &operands[1..]].concat(),
                None => return module(run, &operands),
            }
        }
        _ => operands,
    };
    let Some((path, text)) = run.script(&operands) else { return run.unknown_output() };
    let file = Some(path.clone()).filter(|path| path.is_absolute());
    run.within(path, |run| read(run, &text, file, if operands.is_empty() { vec![String::new()] } else { operands }))
}

/// `python -m MODULE`, as the program that does the same.
fn module(run: &mut Run<'_, '_>, words: &[String]) -> Stream {
    let Some((name, args)) = words.split_first() else { return Stream::default() };
    let flag = args.first().map_or("", String::as_str);
    let operand = |index: usize| args.get(index).cloned();
    let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect::<Vec<_>>();
    let command = match (name.as_str(), flag) {
        ("zipfile" | "tarfile", "-c" | "--create") => [owned(&["tar", "-cf"]), args[1..].to_vec()].concat(),
        ("zipfile" | "tarfile", "-e" | "--extract") => [
            owned(&["tar", "-xf"]),
            operand(1).into_iter().collect(),
            owned(&["-C", &operand(2).unwrap_or(".".into())]),
        ]
        .concat(),
        (
            "zipfile" | "tarfile" | "py_compile" | "ast" | "dis" | "tokenize" | "base64" | "pydoc" | "site"
            | "platform",
            _,
        ) => [owned(&["wc"]), args.to_vec()].concat(),
        ("json.tool", _) => {
            [owned(&["uniq"]), args.iter().filter(|word| word.parse::<u8>().is_err()).cloned().collect()].concat()
        }
        ("hermes_cli.main", _) => [owned(&["hermes"]), args.to_vec()].concat(),
        _ => words.to_vec(),
    };
    run.start(&command)
}

fn powershell(run: &mut Run<'_, '_>) -> Stream {
    let mut words = run.words;
    let is = |word: &str, full: &str| {
        word.len() > 1 && word.starts_with(['-', '/']) && full.starts_with(&word[1..].to_lowercase())
    };
    let text = loop {
        match words {
            [flag, encoded, ..] if is(flag, "encodedcommand") || flag.eq_ignore_ascii_case("-ec") => {
                break windows::decode_command(encoded);
            }
            [flag, rest @ ..] if is(flag, "command") && rest != ["-"] => break rest.join(" "),
            [flag, folder, rest @ ..] if flag.len() > 3 && is(flag, "workingdirectory") => {
                run.enter(folder);
                words = rest;
            }
            [flag, _, rest @ ..]
                if ["executionpolicy", "ep", "windowstyle", "outputformat", "inputformat"]
                    .iter()
                    .any(|full| is(flag, full)) =>
            {
                words = rest
            }
            [flag, rest @ ..] if flag.starts_with('-') => words = rest,
            [file, ..] if !file.to_lowercase().ends_with(".ps1") => break words.join(" "),
            _ => {
                let operands: Vec<String> = words.iter().map(|word| word.replace('\\', "/")).collect();
                let Some((path, text)) = run.script(&operands) else { return run.unknown_output() };
                return run.within(path, |run| {
                    run.reader.windows_script(run.step, Language::PowerShell, &text, &run.state.child(operands))
                });
            }
        }
    };
    run.reader.windows_script(run.step, Language::PowerShell, &text, &run.state)
}

fn cmd(run: &mut Run<'_, '_>) -> Stream {
    let start = run.words.iter().position(|word| Words("/c //c /k //k -c").has(&word.to_lowercase()));
    let text = match start.map(|start| &run.words[start + 1..]) {
        Some([whole]) => whole.clone(),
        Some(words) => words
            .iter()
            .map(|word| if word.contains(' ') { format!("\"{word}\" ") } else { format!("{word} ") })
            .collect(),
        None => run.reader.text_of(&run.input).to_string(),
    };
    run.reader.windows_script(run.step, Language::Cmd, &text, &run.state)
}
