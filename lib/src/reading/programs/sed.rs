//! `sed`: the files that its scripts write, the commands that they run, and what they make of a list of paths.

use super::filters::some_of;
use super::run::Run;
use super::search::regex;
use super::table::Role::Read;
use super::table::{Program, handled};
use crate::reading::holes::{ANYTHING, UNSURE, has_holes, is_hole};
use crate::reading::locate::Reach;
use crate::reading::stream::{Stream, join_lines};

pub const PROGRAMS: &[Program] = &[handled("sed", sed)
    .values("-e --expression -f --file -l -i? -I?")
    .settings("--line-length")
    .flags("--in-place --regexp-extended --separate --null-data --unbuffered --posix --follow-symlinks")
    .example("sed -i.bak -e s/a/b/ a.txt", "modify a.txt; create a.txt.bak")];

/// The text up to an unescaped delimiter, and what follows it.
pub fn delimited(text: &str, delimiter: char) -> Option<(&str, &str)> {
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
pub fn after_addresses(mut text: &str) -> &str {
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
    edit(script, is_extended, false, text)
}

/// The same with or without `-n`.
fn edit(script: &str, is_extended: bool, is_quiet: bool, text: &str) -> Option<String> {
    /// Each is a pass over the whole text.
    const MOST_COMMANDS: usize = 64;
    let (mut text, commands) = (text.to_owned(), sed_commands(script));
    let prints_only_changes = is_quiet && commands.len() == 1;
    if commands.len() > MOST_COMMANDS {
        return None;
    }
    for command in &commands {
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
                ('$', _) | (_, Some('$')) => template.push_str("$$"),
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
            false if prints_only_changes && !has_holes(line) && !regex.is_match(line.as_bytes()) => String::new(),
            false => String::from_utf8_lossy(&regex.replacen(line.as_bytes(), limit, template.as_bytes())).into_owned(),
        });
        let changed = match prints_only_changes {
            true => join_lines(changed.filter(|line| !line.is_empty()).collect::<Vec<_>>()),
            false => changed.collect::<Vec<_>>().join("\n"),
        };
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
        scripts.push(run.reader.orders_in(&content).to_string());
    }
    if let (true, Some((script, files))) = (scripts.is_empty(), operands.split_first()) {
        (scripts, operands) = (vec![script.clone()], files);
    }
    let (script, is_extended) = (scripts.join("\n"), args.has("-E -r --regexp-extended"));
    let is_quiet = args.has("-n --quiet");
    run.apply(Read, operands);
    let unknown = run.unknown_output();
    let edited = |content: &Stream| {
        let (script, unknown) = (script.clone(), unknown.clone());
        content.map(move |reader, text| {
            edit(&script, is_extended, is_quiet, text)
                .unwrap_or_else(|| format!("{UNSURE}{}{text}", reader.text_of(&unknown)))
        })
    };
    let printed = if is_quiet { some_of(&edited(&run.content)) } else { edited(&run.content) };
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
