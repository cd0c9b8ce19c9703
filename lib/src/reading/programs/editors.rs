//! `sed`, `awk`, `ed` and `patch`: programs whose little languages can write files and run commands.

use super::filters::some_of;
use super::run::Run;
use super::search::regex;
use super::table::Role::{Edit, Read};
use super::table::{Program, handled};
use crate::reading::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use crate::reading::locate::Reach;
use crate::reading::stream::{Stream, join_lines, lines};
use crate::reading::{Doubt, Verb};

pub const PROGRAMS: &[Program] = &[
    handled("sed", sed)
        .values("-e --expression -f --file -l -i? -I?")
        .example("sed -i.bak -e s/a/b/ a.txt", "modify a.txt; create a.txt.bak"),
    handled("awk gawk mawk nawk", awk)
        .values("-F -v -f -i --include -e")
        .example("awk '$1 > 5 {print > \"b.txt\"}' a.txt", "create b.txt"),
    handled("ed ex vi vim nvim nano emacs", editor)
        .values("-c -u -p --cmd")
        .example("printf '1d\\nw\\n' | ed -s a.txt", "modify a.txt"),
    handled("sd", |run| {
        run.apply(if run.args.has("-p --preview") { Read } else { Edit }, &run.args.from(2).to_vec());
        run.unknown_output()
    })
    .example("sd old new a.txt", "modify a.txt"),
    handled("patch", patch)
        .values("-p --strip -i --input -F")
        .directory("-d --directory")
        .outputs("-o --output -r")
        .example("printf -- '--- a/a.txt\\n+++ b/a.txt\\n' | patch -p1", "modify a.txt"),
];

/// The text up to an unescaped delimiter, and what follows it.
fn delimited(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let end = text.find(|character| {
        let is_end = character == delimiter && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })?;
    Some((&text[..end], &text[end + delimiter.len_utf8()..]))
}

/// One command of a sed script.
#[derive(Clone)]
enum SedCommand {
    Substitute {
        pattern: String,
        with: String,
        flags: String,
        is_addressed: bool,
    },
    /// It only chooses which lines are printed.
    Select,
    Write(String),
    Read(String),
    /// It runs the lines, or this text, as commands.
    Execute(String),
    /// It adds or changes text in some other way.
    Other(String),
}

/// What follows the addresses at the start of a command.
fn after_addresses(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|character: char| {
            character.is_ascii_digit() || is_hole(character) || " \t$,~+!I".contains(character)
        });
        let opened = text.strip_prefix('/').map(|rest| (rest, '/')).or_else(|| {
            let delimiter = text.strip_prefix('\\')?.chars().next()?;
            Some((&text[1 + delimiter.len_utf8()..], delimiter))
        });
        match opened.and_then(|(rest, delimiter)| delimited(rest, delimiter)) {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

fn sed_commands(script: &str) -> Vec<SedCommand> {
    let (mut commands, mut rest) = (Vec::new(), script);
    loop {
        rest = rest.trim_start_matches([';', '\n', ' ', '\t', '}']);
        let body = after_addresses(rest);
        let is_addressed = body.len() != rest.len();
        let Some(letter) = body.chars().next() else { return commands };
        let argument = &body[letter.len_utf8()..];
        let (line, next_line) = argument.split_once('\n').unwrap_or((argument, ""));
        let pair = || {
            let delimiter = argument.chars().next()?;
            let (pattern, rest) = delimited(&argument[delimiter.len_utf8()..], delimiter)?;
            delimited(rest, delimiter).map(|(with, rest)| {
                (pattern.replace(&format!("\\{delimiter}"), &::regex::escape(&delimiter.to_string())), with, rest)
            })
        };
        let (command, after) = match (letter, pair()) {
            ('s', Some((pattern, with, rest))) => {
                // A `w` flag reads on like the `w` command.
                let (flags, after) = rest.split_at(rest.find(['w', ';', '\n', '}']).unwrap_or(rest.len()));
                (
                    SedCommand::Substitute { pattern, with: with.to_owned(), flags: flags.to_owned(), is_addressed },
                    after,
                )
            }
            ('y', Some((_, _, after))) => (SedCommand::Other(String::new()), after),
            ('w' | 'W', _) => (SedCommand::Write(line.trim().to_owned()), next_line),
            ('r' | 'R', _) => (SedCommand::Read(line.trim().to_owned()), next_line),
            ('e', _) => (SedCommand::Execute(line.to_owned()), next_line),
            ('a' | 'i' | 'c', _) => {
                let mut lines = argument.split_inclusive('\n');
                let continued: usize = lines.by_ref().take_while(|line| line.ends_with("\\\n")).map(str::len).sum();
                let (text, after) =
                    argument.split_at(argument[continued..].find('\n').map_or(argument.len(), |end| continued + end));
                (SedCommand::Other(text.trim_start_matches(['\\', ' ']).to_owned()), after)
            }
            ('#' | ':' | 'b' | 't' | 'T', _) => {
                (SedCommand::Other(String::new()), argument.split_once([';', '\n']).map_or("", |(_, after)| after))
            }
            ('p' | 'd' | 'q' | 'n' | '{', _) => (SedCommand::Select, argument),
            _ => (SedCommand::Other(String::new()), argument),
        };
        commands.push(command);
        rest = after;
    }
}

/// The text after a script of substitutions, if they can be worked out.
pub fn substitute(script: &str, is_extended: bool, text: &str) -> Option<String> {
    let mut text = text.to_owned();
    for command in sed_commands(script).iter().take(64) {
        let (pattern, with, flags, is_addressed) = match command {
            SedCommand::Substitute { pattern, with, flags, is_addressed } => (pattern, with, flags, *is_addressed),
            SedCommand::Select => {
                text.insert(0, UNSURE);
                continue;
            }
            // Added lines are put first, since where they go does not matter to what they would do.
            SedCommand::Other(added) if !added.is_empty() => {
                text = format!("{UNSURE}{added}\n{text}");
                continue;
            }
            _ => return None,
        };
        let regex = regex(pattern, is_extended, flags.contains(['i', 'I']))?;
        let (mut template, mut characters) = (String::new(), with.chars());
        while let Some(character) = characters.next() {
            match (character, (character == '\\').then(|| characters.next()).flatten()) {
                (_, Some(group @ '1'..='9')) => template += &format!("${{{group}}}"),
                (_, Some('n')) => template.push('\n'),
                (_, Some('L' | 'U' | 'l' | 'u')) => return None,
                ('&', _) => template.push_str("${0}"),
                (_, Some(escaped)) => template.push(escaped),
                _ => template.push(character),
            }
        }
        let limit = usize::from(!flags.contains('g'));
        let is_unsure = text.contains(UNSURE) || is_addressed || flags.contains(|flag: char| flag.is_ascii_digit());
        let plain = text.replace(UNSURE, "");
        if plain.len().saturating_mul(template.len().max(1)) > 64 * crate::reading::limits::TEXT {
            return None;
        }
        let changed = plain.split('\n').map(|line| match line.is_empty() {
            true => String::new(),
            false => String::from_utf8_lossy(&regex.replacen(line.as_bytes(), limit, template.as_bytes())).into_owned(),
        });
        let changed = changed.collect::<Vec<_>>().join("\n");
        // Lines that an address leaves out stay as they were, so both forms are kept.
        text = format!(
            "{}{changed}{}",
            if is_unsure { UNSURE.to_string() } else { String::new() },
            if is_addressed { &plain } else { "" }
        );
    }
    Some(text)
}

fn sed(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let mut operands = args.operands.as_slice();
    let is_in_place = args.has("-i -I --in-place");
    // BSD's `-i` takes its suffix as the next word.
    if is_in_place && operands.first().is_some_and(String::is_empty) {
        operands = &operands[1..];
    }
    let mut scripts: Vec<String> = args.values("-e --expression").map(str::to_owned).collect();
    for file in args.values("-f --file") {
        let content = run.read(file);
        scripts.push(run.reader.text_of(&content).to_string());
    }
    if let (true, Some((script, files))) = (scripts.is_empty(), operands.split_first()) {
        (scripts, operands) = (vec![script.clone()], files);
    }
    let (script, is_extended) = (scripts.join("\n"), args.has("-E -r --regexp-extended"));
    run.apply(Read, operands);
    let unknown = run.unknown_output();
    let edited = |content: &Stream| {
        let (script, unknown) = (script.clone(), unknown.clone());
        content.map(move |reader, text| {
            substitute(&script, is_extended, text)
                .unwrap_or_else(|| format!("{UNSURE}{}{text}", reader.text_of(&unknown)))
        })
    };
    let printed = if args.has("-n --quiet") { some_of(&edited(&run.content)) } else { edited(&run.content) };
    for command in sed_commands(&script) {
        match command {
            SedCommand::Write(file) => run.write(&file, &printed),
            SedCommand::Read(file) => drop(run.read(&file)),
            SedCommand::Execute(text) if !text.trim().is_empty() => drop(run.shell(&text, &[])),
            SedCommand::Execute(_) => run_lines(run, &printed),
            SedCommand::Substitute { flags, .. } if flags.contains('e') => run_lines(run, &printed),
            _ => {}
        }
    }
    // `-i` puts a new file in the place of a link, unless told to follow it.
    let reach = if args.has("--follow-symlinks") { Reach::Target } else { Reach::Entry };
    for file in operands.iter().filter(|_| is_in_place) {
        let before = run
            .reader
            .path(file, &run.state.directory)
            .map_or(Stream::of(ANYTHING), |path| run.reader.content_of(&path));
        run.reader.write(run.step, file, &run.state.directory, reach, &edited(&before));
        args.value("-i -I --in-place").into_iter().for_each(|suffix| run.write(&format!("{file}{suffix}"), &before));
    }
    printed
}

fn run_lines(run: &mut Run<'_, '_>, lines: &Stream) {
    let text = run.reader.text_of(lines);
    run.shell(&text, &[]);
}

/// An awk program without its strings and regular expressions, and the strings in order. Each leaves a `"` behind.
fn awk_skeleton(program: &str) -> (String, Vec<&str>) {
    let (mut skeleton, mut strings, mut rest) = (String::new(), Vec::new(), program);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let starts_regex = character == '/'
            && !skeleton.trim_end().ends_with(|last: char| last.is_alphanumeric() || ")]_".contains(last));
        match (character == '"' || starts_regex).then(|| delimited(rest, character)).flatten() {
            Some((inner, after)) => {
                rest = after;
                skeleton.push(if starts_regex { 'r' } else { '"' });
                strings.extend((!starts_regex).then_some(inner));
            }
            None => skeleton.push(character),
        }
    }
    (skeleton, strings)
}

fn awk(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let from_file = args.value("-f").map(|file| run.read(file)).map(|content| run.reader.text_of(&content).to_string());
    let given = from_file.or(args.value("-e").map(str::to_owned));
    let files: Vec<String> =
        args.from(usize::from(given.is_none())).iter().filter(|word| !word.contains('=')).cloned().collect();
    let program = given.unwrap_or_else(|| args.operand(0).to_owned());
    run.apply(Read, &files);
    if args.values("-i --include").any(|library| library.starts_with("inplace")) {
        run.apply(Edit, &files);
    }
    let (skeleton, strings) = awk_skeleton(&program);
    let variables: Vec<(&str, &str)> = args
        .values("-v")
        .chain(args.operands.iter().map(String::as_str))
        .filter_map(|word| word.split_once('='))
        .collect();
    // An expression of strings and variables joined by spaces, in which any other part is a line of the input.
    let evaluate = |run: &mut Run<'_, '_>, start: usize, expression: &str| -> String {
        let mut strings = strings.iter().skip(skeleton[..start].matches('"').count());
        let spaced = expression.replace('"', " \" ").replace(['(', ')'], " ").replace(',', " , ");
        let mut part = |token: &str| match (token, variables.iter().find(|(name, _)| *name == token)) {
            ("\"", _) => super::printers::unescape(strings.next().copied().unwrap_or_default()),
            (",", _) => " ".to_owned(),
            ("ENVIRON[" | "]", _) => String::new(),
            (_, Some((_, value))) => (*value).to_owned(),
            _ => {
                let unknown = run.unknown_output();
                run.reader.text_of(&unknown).trim_end().to_owned()
            }
        };
        let parts: Vec<String> = spaced.split_whitespace().map(&mut part).collect();
        parts.concat().replacen("HOME/", "~/", usize::from(expression.contains("ENVIRON")))
    };
    let unknown = run.unknown_output();
    let mut printed = Vec::new();
    let mut start = 0;
    for statement in skeleton.split([';', '{', '}', '\n']).take(1000) {
        let at = |part: &str| start + (part.as_ptr() as usize - statement.as_ptr() as usize);
        if let Some((_, command)) = statement.split_once("system") {
            let command = evaluate(run, at(command), command);
            run.shell(&command, &[]);
        } else if let Some((command, _)) =
            statement.split_once("getline").and_then(|(before, _)| before.rsplit_once('|'))
        {
            let command = evaluate(run, at(command), command.trim_start_matches(|first| first != '"'));
            run.shell(&command, &[]);
        } else if let Some((_, what)) = statement.split_once("print") {
            let mut depth = 0;
            let redirect = what.find(|character| {
                depth += i32::from(character == '(') - i32::from(character == ')');
                depth == 0 && "|>".contains(character)
            });
            let (shown, target) = what.split_at(redirect.unwrap_or(what.len()));
            let word = target.trim_start_matches(['>', '|']);
            match target.chars().next() {
                Some('>') => {
                    let file = evaluate(run, at(word), word);
                    run.write(&run.reader.with_home(&file), &unknown);
                }
                Some(_) => {
                    let (command, text) = (evaluate(run, at(word), word), evaluate(run, at(shown), shown));
                    run.input = Stream::of_lines([text]);
                    run.shell(&command, &[]);
                }
                None if shown.contains('"') && !shown.starts_with('f') => {
                    printed.push(Stream::of_lines([evaluate(run, at(shown), shown)]))
                }
                None => printed.push(awk_field(run, shown.trim()).unwrap_or_else(|| unknown.clone())),
            }
        }
        start += statement.len() + 1;
    }
    if has_holes(&program) && program.starts_with(is_hole) {
        run.opaque(Doubt::Dynamic);
    }
    if printed.is_empty() { some_of(&run.content) } else { Stream::concat(printed).carrying(unknown.carries) }
}

/// What `print $N` gives.
fn awk_field(run: &Run<'_, '_>, expression: &str) -> Option<Stream> {
    let field = if expression.is_empty() { "0" } else { expression.strip_prefix('$')? };
    let number = if field == "NF" { None } else { Some(field.parse::<usize>().ok()?) };
    let separator = run.args.value("-F").map(super::printers::unescape);
    Some(some_of(&run.content.map(move |_, text| {
        join_lines(lines(&text.replace(UNSURE, "")).map(|line| {
            let fields: Vec<&str> = separator
                .as_ref()
                .map_or_else(|| line.split_whitespace().collect(), |separator| line.split(separator).collect());
            match number {
                _ if has_holes(line) => line,
                Some(0) => line,
                Some(number) => fields.get(number - 1).copied().unwrap_or_default(),
                None => fields.last().copied().unwrap_or_default(),
            }
        }))
    })))
}

/// An editor that is driven by commands, which may save the file, write another, or start a shell.
fn editor(run: &mut Run<'_, '_>) -> Stream {
    let (commands, files): (Vec<String>, Vec<String>) =
        run.args.operands.iter().cloned().partition(|word| word.starts_with('+'));
    let typed = run.reader.text_of(&run.input);
    let script = format!(
        "{typed}\n{}\n{}",
        join_lines(run.args.values("-c --cmd")),
        join_lines(commands.iter().map(|command| &command[1..]))
    );
    let mut saves = run.name != "ed" || has_holes(&script);
    for command in script.split(['\n', '|']).map(|line| after_addresses(line.trim_start_matches([':', '%']))) {
        match command.split_once(' ').map_or((command, ""), |(name, rest)| (name, rest.trim())) {
            _ if command.starts_with('!') => drop(run.shell(&command[1..], &[])),
            ("w" | "wq" | "W" | "x" | "w!" | "wq!" | "saveas", "") => saves = true,
            ("w" | "wq" | "W" | "x" | "w!" | "wq!" | "saveas", file) => {
                run.write(&run.reader.with_home(file), &Stream::of(ANYTHING))
            }
            _ => {}
        }
    }
    run.apply(Read, &files);
    run.apply(if saves && !run.args.has("-R") { super::table::Role::Write } else { Read }, &files);
    run.unknown_output()
}

impl Run<'_, '_> {
    /// The effects of a unified diff, with so many leading parts taken off its paths.
    pub fn apply_diff(&mut self, diff: &Stream, strip: usize) {
        let text = self.reader.text_of(diff);
        if has_holes(&text) || !self.reader.world.is_live() {
            let something = self.something_in(".");
            self.touch(Verb::Modify, &something, Reach::Target);
        }
        let path = |line: &str, marker: &str| {
            let name = line.strip_prefix(marker)?.split('\t').next()?.trim();
            Some(if name == "/dev/null" {
                None
            } else {
                name.splitn(strip.saturating_add(1), '/').last().map(str::to_owned)
            })
        };
        for (line, next) in text.lines().zip(text.lines().skip(1)) {
            match path(line, "--- ").zip(path(next, "+++ ")) {
                Some((Some(old), None)) => self.touch(Verb::Delete, &old, Reach::Entry),
                Some((old, Some(new))) => {
                    let exists = |file: &String| self.kind(file) == crate::reading::Kind::File;
                    let file = old.filter(|old| exists(old) && !exists(&new)).unwrap_or(new);
                    self.write(&file, &Stream::of(ANYTHING));
                }
                _ => {}
            }
            if let Some((from, to)) = line.strip_prefix("rename from ").zip(next.strip_prefix("rename to ")) {
                self.move_to(from, to);
            }
        }
    }
}

fn patch(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let diff = args
        .value("-i --input")
        .or(args.operands.get(1).map(String::as_str))
        .map_or(run.input.clone(), |file| run.read(file));
    match args.operands.first() {
        _ if args.has("--dry-run --check -o --output") => {}
        Some(file) => run.touch(Verb::Modify, file, Reach::Target),
        None => {
            run.apply_diff(&diff, args.value("-p --strip").and_then(|count| count.parse().ok()).unwrap_or(usize::MAX))
        }
    }
    run.unknown_output()
}
