//! Programs whose output is known, since later commands may use it as paths or as code.

use std::fmt::Write;

use super::ENVIRONMENT;
use super::run::Run;
use super::table::Role::{List, Read};
use super::table::{Program, handled, program};
use crate::base::{files, secrets};
use crate::reading::holes::{ANYTHING, NUMBER, UNSURE, has_holes};
use crate::reading::locate::{base_name, folder_name};
use crate::reading::stream::{Stream, join_lines};
use crate::reading::{Cargo, Kind, Resource, Verb, limits};

pub const PROGRAMS: &[Program] = &[
    handled("echo", echo).verbatim().example("rm $(echo -n a.txt)", "delete a.txt"),
    handled("printf", |run| {
        let words = run.words.strip_prefix(&["--".to_owned()]).unwrap_or(run.words);
        let text = words.split_first().map(|(format, rest)| printf(format, rest)).unwrap_or_default();
        note_secrets_in(run, &text);
        known(run, text)
    })
    .verbatim()
    .example("printf '%s.txt\\n' a b | xargs rm", "delete a.txt; delete b.txt"),
    program("cat", Read)
        .then(|run| run.content.clone())
        .example("rm $(cat list.txt)", "delete a.txt; delete src/main.py"),
    program("ls", List)
        .values("-I --ignore -w --width -T")
        .flags("--color --almost-all --human-readable --reverse --directory --classify --group-directories-first")
        .here()
        .then(ls)
        .example("ls src | xargs -I% rm src/%", "delete src/main.py; delete src/util.py"),
    handled("pwd", |run| Stream::of_lines([&run.state.directory])).example("rm $(pwd)/a.txt", "delete a.txt"),
    handled("basename", basename).values("-s --suffix").example("rm $(basename x/a.txt.gz .gz)", "delete a.txt"),
    handled("dirname", |run| Stream::of_lines(run.args.operands.iter().map(|word| folder_name(word))))
        .example("rm -r $(dirname src/main.py)", "delete src/**"),
    handled("realpath readlink", realpath)
        .values("--relative-to --relative-base")
        .example("rm $(realpath link)", "delete a.txt"),
    handled("which command", which).example("$(which rm) a.txt; $(command -v rm) b", "delete a.txt; delete b"),
    handled("date", |_| Stream::of(format!("{NUMBER}\n"))).example("touch log-$(date +%F)", "modify log-*[0-9]*"),
    handled("seq", seq).values("-f -s").example("for n in $(seq 2); do rm $n; done", "delete 1; delete 2"),
    handled("envsubst", envsubst).example("rm $(echo '${A}.$B' | A=a B=txt envsubst)", "delete a.txt"),
    handled("printenv", printenv).example("printenv", "read secret environment"),
    handled("true false : test [ cd", |_| Stream::of("")).example("/bin/true a.txt", ""),
];

fn envsubst(run: &mut Run<'_, '_>) -> Stream {
    let text = run.reader.text_of(&run.input);
    let mut pieces = text.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let inner = piece.strip_prefix('{').unwrap_or(piece);
        let (name, rest) =
            inner.split_at(inner.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(inner.len()));
        match if inner.len() < piece.len() { rest.strip_prefix('}') } else { Some(rest) } {
            Some(rest) if !name.is_empty() && run.reader.work() => {
                let value = run.reader.variable(&run.state, name).concat();
                filled += &(run.reader.afford(value) + rest);
            }
            _ => filled += &format!("${piece}"),
        }
    }
    known(run, filled).carrying(run.input.carries.clone())
}

/// Known text, which carries whatever its holes do.
fn known(run: &Run<'_, '_>, text: String) -> Stream {
    let cargo = run.reader.holes.cargo(&text);
    Stream::of(text).carrying(cargo)
}

/// Notes the secret variables whose whole value is in a text that is printed.
fn note_secrets_in(run: &mut Run<'_, '_>, text: &str) {
    let whole = run.reader.holes.within(text).filter_map(|hole| hole.variable.clone());
    for name in whole.filter(|name| secrets::is_secret_name(name)).collect::<Vec<_>>() {
        run.affect(Verb::Read, Resource::Secret, &name);
    }
}

fn echo(run: &mut Run<'_, '_>) -> Stream {
    let is_flag = |word: &&String| {
        word.len() > 1 && word.starts_with('-') && word[1..].chars().all(|letter| "neE".contains(letter))
    };
    let (flags, words) = run.words.split_at(run.words.iter().take_while(is_flag).count());
    let has = |letter| flags.iter().any(|flag| flag.contains(letter));
    let text = if has('e') { unescape(&words.join(" ")) } else { words.join(" ") };
    note_secrets_in(run, &text);
    known(run, text + if has('n') { "" } else { "\n" })
}

/// Text with C's backslash escapes worked out.
pub fn unescape(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let Some(escape) = characters.next_if(|_| character == '\\') else {
            result.push(character);
            continue;
        };
        let mut number = |start: u32, radix: u32, digits: usize| {
            let digits = std::iter::from_fn(|| characters.next_if(|digit| digit.is_digit(radix))).take(digits);
            char::from_u32(digits.fold(start, |number, digit| number * radix + digit.to_digit(radix).unwrap_or(0)))
                .unwrap_or('?')
        };
        match escape {
            'n' => result.push('\n'),
            't' => result.push('\t'),
            'r' => result.push('\r'),
            'x' => result.push(number(0, 16, 2)),
            'u' => result.push(number(0, 16, 4)),
            '0' => result.push(number(0, 8, 3)),
            '1'..='7' => result.push(number(escape as u32 - '0' as u32, 8, 2)),
            '\\' | '"' | '\'' => result.push(escape),
            _ => result.extend(['\\', escape]),
        }
    }
    result
}

/// What `printf` prints. Widths are ignored, except for padding with zeros.
pub fn printf(format: &str, arguments: &[String]) -> String {
    let (format, mut arguments, mut text) = (unescape(format), arguments.iter(), String::new());
    loop {
        let (unused, mut rest) = (arguments.len(), format.as_str());
        while let Some((before, after)) = rest.split_once('%') {
            let end = after.find(|next: char| next.is_ascii_alphabetic() || next == '%').unwrap_or(after.len());
            let (flags, conversion) = (&after[..end], after[end..].chars().next());
            rest = after.get(end + 1..).unwrap_or_default();
            text.push_str(before);
            if text.len() > limits::VALUE {
                return text;
            }
            let argument = if conversion == Some('%') { "%" } else { arguments.next().map_or("", String::as_str) };
            let width = flags.strip_prefix('0').and_then(|width| width.parse::<u8>().ok()).map_or(0, usize::from);
            let _ = match conversion {
                Some('b') => write!(text, "{}", unescape(argument)),
                Some('q') => write!(text, "{}", Run::quoted(&[argument.to_owned()]).trim_start()),
                _ => write!(text, "{argument:0>width$}"),
            };
        }
        text.push_str(rest);
        if arguments.len() == 0 || arguments.len() == unused || text.len() > limits::VALUE {
            return text;
        }
    }
}

fn ls(run: &mut Run<'_, '_>) -> Stream {
    if run.args.has("-l -R -s -i -o -g -n --recursive") {
        return run.unknown_output();
    }
    let (args, directory) = (run.args.clone(), run.state.directory.clone());
    Stream::lazy(move |reader| {
        let here = [".".to_owned()];
        let operands = if args.operands.is_empty() { &here[..] } else { &args.operands };
        let mut text = if args.has("-t -S -r -U -v -X --sort") { UNSURE.to_string() } else { String::new() };
        for word in operands {
            let is_opened = !args.has("-d --directory") && reader.kind_of(word, &directory) != Kind::File;
            let listing = reader.real_path(word, &directory).and_then(|path| reader.world.list(&path));
            match listing {
                _ if !is_opened || reader.kind_of(word, &directory) == Kind::Missing => text += &join_lines([word]),
                Some(entries) => {
                    let names = entries.iter().map(|(name, _)| name.to_string_lossy());
                    text += &join_lines(names.filter(|name| !name.starts_with('.') || args.has("-a -A --all")));
                }
                None if has_holes(word) => text += &join_lines([word]),
                None => text += &join_lines([reader.holes.matching("*").to_string()]),
            }
        }
        text
    })
}

fn basename(run: &mut Run<'_, '_>) -> Stream {
    let args = &run.args;
    let is_many = args.has("-a -s --multiple --suffix");
    let suffix = if is_many { args.value("-s --suffix").unwrap_or_default() } else { args.operand(1) };
    let words = args.operands.iter().take(if is_many { usize::MAX } else { 1 }).map(|word| base_name(word));
    let names: Vec<String> = words.map(|name| name.strip_suffix(suffix).unwrap_or(name).to_owned()).collect();
    // A bare name no longer says which folder it came from.
    let forget = |name: String| {
        name.replace(|part| run.reader.holes.get(part).is_some_and(|hole| hole.glob.is_none()), &ANYTHING.to_string())
    };
    Stream::of_lines(names.into_iter().map(forget).collect::<Vec<_>>())
}

fn realpath(run: &mut Run<'_, '_>) -> Stream {
    let resolve = |word: &String| match run.reader.path(word, &run.state.directory) {
        Some(path) => run.reader.world.resolve(&path, !run.args.has("-s --no-symlinks")).to_string_lossy().into_owned(),
        None => word.clone(),
    };
    Stream::of_lines(run.args.operands.iter().map(resolve).collect::<Vec<_>>())
}

fn which(run: &mut Run<'_, '_>) -> Stream {
    let names = run.args.operands.clone();
    Stream::lazy(move |_| {
        let found = |name: &String| {
            crate::model::Program::parse(name)
                .and_then(|guard| crate::base::files::beside_this_program(guard.as_str()))
                .or_else(|| files::find_on_path(name))
        };
        join_lines(names.iter().map(|name| {
            found(name).map_or_else(|| format!("/usr/bin/{name}"), |path| path.to_string_lossy().into_owned())
        }))
    })
}

fn seq(run: &mut Run<'_, '_>) -> Stream {
    let bounds: Option<Vec<i32>> = run.args.operands.iter().map(|bound| bound.parse().ok()).collect();
    match bounds.as_deref().filter(|_| run.args.options.is_empty()) {
        Some(&[last]) if last <= 100 => Stream::of_lines((1..=last).map(|number| number.to_string())),
        Some(&[first, last]) if last.saturating_sub(first) <= 100 => {
            Stream::of_lines((first..=last).map(|number| number.to_string()))
        }
        Some(&[last]) => Stream::of_lines([run.reader.holes.numbers(last.into()).to_string()]),
        Some(&[first, last]) => {
            Stream::of_lines([run.reader.holes.numbers(i64::from(last) - i64::from(first) + 1).to_string()])
        }
        _ => Stream::of(format!("{NUMBER}\n")),
    }
}

pub fn printenv(run: &mut Run<'_, '_>) -> Stream {
    let names = run.args.operands.clone();
    if names.is_empty() {
        run.affect(Verb::Read, Resource::Secret, ENVIRONMENT);
        let hole = run.reader.holes.carrying(Cargo::Environment);
        return known(run, format!("{hole}\n"));
    }
    names
        .iter()
        .filter(|name| secrets::is_secret_name(name))
        .for_each(|name| run.affect(Verb::Read, Resource::Secret, name));
    let values: Vec<String> = names.iter().flat_map(|name| run.reader.variable(&run.state, name)).collect();
    known(run, join_lines(values))
}
