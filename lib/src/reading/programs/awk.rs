//! `awk`: the files that its programs write, the commands that they run, and the fields that they print.

use std::collections::BTreeMap;

use super::filters::some_of;
use super::printers::{printf, unescape};
use super::run::Run;
use super::sed::delimited;
use super::table::Role::{Edit, Read};
use super::table::{Program, handled};
use crate::reading::Doubt;
use crate::reading::holes::{UNSURE, has_holes, is_hole};
use crate::reading::stream::{Stream, join_lines, lines};

pub const PROGRAMS: &[Program] = &[handled("awk gawk mawk nawk", awk)
    .values("-F -v -f -i --include -e")
    .settings("--field-separator")
    .example("awk '$1 > 5 {print > \"b.txt\"}' a.txt", "create b.txt")];

/// The most lines that a statement is worked out for.
const LINES: usize = 200;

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

struct Awk<'p> {
    skeleton: &'p str,
    strings: Vec<&'p str>,
    variables: BTreeMap<&'p str, String>,
    /// Stands for whatever is made from the input in a way that is not followed.
    unknown: Stream,
}

fn fields<'l>(line: &'l str, separator: Option<&str>) -> Vec<&'l str> {
    let Some(separator) = separator.filter(|separator| *separator != " ") else {
        return line.split_whitespace().collect();
    };
    let Some(pattern) = (separator.len() > 1).then(|| super::regex(separator, true, false)).flatten() else {
        return line.split(separator).collect();
    };
    pattern.split(line.as_bytes()).filter_map(|field| str::from_utf8(field).ok()).collect()
}

/// What `$0`, `$2` or `$NF` gives for a line.
fn field<'l>(expression: &str, line: &'l str, separator: Option<&str>) -> Option<&'l str> {
    let (name, fields) = (expression.strip_prefix('$')?, fields(line, separator));
    let number = if name == "NF" { fields.len() } else { name.parse().ok()? };
    Some(if number == 0 || has_holes(line) { line } else { fields.get(number - 1).copied().unwrap_or_default() })
}

impl Awk<'_> {
    /// The values of a part of the skeleton for one line: strings and variables joined, with commas between values.
    fn values(&self, run: &mut Run<'_, '_>, expression: &str, line: Option<&str>) -> Vec<String> {
        let start = expression.as_ptr() as usize - self.skeleton.as_ptr() as usize;
        let mut strings = self.strings.iter().skip(self.skeleton[..start].matches('"').count());
        let spaced = expression.replace("ENVIRON[\"]", " @ ").replace('"', " \" ").replace(['(', ')'], " ");
        let separator = run.args.value("-F").map(unescape);
        let mut part = |token: &str| match (token, self.variables.get(token)) {
            ("\"", _) => unescape(strings.next().unwrap_or(&"")),
            ("@", _) => run.reader.variable(&run.state, strings.next().unwrap_or(&"")).concat(),
            (_, Some(value)) => run.reader.afford(value.clone()),
            _ => match line.and_then(|line| field(token, line, separator.as_deref())) {
                Some(text) => text.to_owned(),
                None => run.reader.text_of(&self.unknown).trim_end().to_owned(),
            },
        };
        spaced.split(',').map(|value| value.split_whitespace().map(&mut part).collect()).collect()
    }

    /// The texts that an expression gives over the whole input. `is_format` takes its first value for a format.
    fn texts(&self, run: &mut Run<'_, '_>, expression: &str, is_format: bool) -> Vec<String> {
        let input = if expression.contains('$') { run.reader.text_of(&run.content) } else { "".into() };
        let input = input.replace(UNSURE, "");
        let is_followed = !input.is_empty() && lines(&input).nth(LINES).is_none() && !self.skeleton.contains("sub(");
        let rows: Vec<Option<&str>> = if is_followed { lines(&input).map(Some).collect() } else { vec![None] };
        let mut texts = Vec::new();
        for line in rows {
            let values = self.values(run, expression, line);
            let text = if is_format { printf(&values[0], &values[1..]) } else { values.join(" ") + "\n" };
            texts.push(run.reader.afford(text));
        }
        texts
    }

    fn start(&self, run: &mut Run<'_, '_>, expression: &str) {
        let commands = self.texts(run, expression, false);
        run.shell(&commands.concat(), &[]);
    }

    /// What follows `print`. Returns what reaches standard output.
    fn print(&self, run: &mut Run<'_, '_>, rest: &str) -> Option<Stream> {
        let (is_format, rest) = rest.strip_prefix('f').map_or((false, rest), |rest| (true, rest));
        let mut depth = 0;
        let redirect = rest.find(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0 && "|>".contains(character)
        });
        let (shown, target) = rest.split_at(redirect.unwrap_or(rest.len()));
        let word = target.trim_start_matches(['>', '|']);
        match target.chars().next() {
            Some('>') => self.texts(run, word, false).iter().for_each(|file| run.write(file.trim_end(), &self.unknown)),
            Some(_) => {
                run.input = Stream::of(self.texts(run, shown, is_format).concat());
                self.start(run, word);
            }
            None if shown.contains('"') => {
                return Some(some_of(&Stream::of(self.texts(run, shown, is_format).concat())));
            }
            None => return Some(self.column(run, shown.trim()).unwrap_or_else(|| self.unknown.clone())),
        }
        None
    }

    /// What `print $N` gives, worked out only if something depends on it.
    fn column(&self, run: &Run<'_, '_>, expression: &str) -> Option<Stream> {
        let expression = if expression.is_empty() { "$0" } else { expression }.to_owned();
        field(&expression, "", None)?;
        let separator = run.args.value("-F").map(unescape);
        Some(some_of(&run.content.map(move |_, text| {
            let text = text.replace(UNSURE, "");
            join_lines(lines(&text).filter_map(|line| field(&expression, line, separator.as_deref())))
        })))
    }
}

fn awk(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let from_file =
        args.value("-f").map(|file| run.read(file)).map(|content| run.reader.orders_in(&content).to_string());
    let given = from_file.or(args.value("-e").map(str::to_owned));
    let files: Vec<String> =
        args.from(usize::from(given.is_none())).iter().filter(|word| !word.contains('=')).cloned().collect();
    let program = given.unwrap_or_else(|| args.operand(0).to_owned());
    run.apply(Read, &files);
    if args.values("-i --include").any(|library| library.starts_with("inplace")) {
        run.apply(Edit, &files);
    }
    let (skeleton, strings) = awk_skeleton(&program);
    let settings = args.values("-v").chain(args.operands.iter().map(String::as_str));
    let variables = settings.filter_map(|word| word.split_once('=')).map(|(name, value)| (name, value.to_owned()));
    let mut awk = Awk { skeleton: &skeleton, strings, variables: variables.collect(), unknown: run.unknown_output() };
    let mut printed = Vec::new();
    for statement in skeleton.split([';', '{', '}', '\n']).filter(|statement| !statement.trim().is_empty()) {
        if !run.reader.work() {
            break;
        }
        let piped_in = statement.split_once("getline").and_then(|(before, _)| before.rsplit_once('|'));
        if let Some((_, command)) = statement.split_once("system") {
            awk.start(run, command);
        } else if let Some((command, _)) = piped_in {
            awk.start(run, &command[command.find('"').unwrap_or(0)..]);
        } else if let Some((_, rest)) = statement.split_once("print") {
            printed.extend(awk.print(run, rest));
        } else if let Some((name, value)) = statement.split_once('=').filter(|(_, value)| value.contains('"')) {
            // A comparison is no assignment.
            if !value.starts_with('=') {
                let text = awk.values(run, value, None).concat();
                awk.variables.insert(name.trim(), text);
            }
        }
    }
    if program.starts_with(is_hole) {
        run.opaque(Doubt::Dynamic);
    }
    if printed.is_empty() { some_of(&run.content) } else { Stream::concat(printed).carrying(awk.unknown.carries) }
}
