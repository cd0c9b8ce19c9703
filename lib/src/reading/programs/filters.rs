//! Filters that lists of paths pass through. Each keeps every line that could come out, and marks the list unsure
//! when that may be more than really does.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::printers::unescape;
use super::run::Run;
use super::table::Role::{Nothing, Read};
use super::table::{Program, handled, program};
use crate::reading::holes::{UNSURE, has_holes, is_hole};
use crate::reading::stream::{Stream, join_lines, lines};

pub const PROGRAMS: &[Program] = &[
    program("head tail", Read)
        .values("-n -c --lines --bytes -s --pid")
        .then(ends)
        .example("head -1 list.txt | xargs rm", "delete a.txt"),
    program("sort", Read)
        .settings("-k -t -S -T --key --field-separator --buffer-size --temporary-directory --parallel --sort")
        .outputs("-o --output")
        .then(sort)
        .example("sort -o a.txt a.txt", "modify a.txt"),
    program("shuf", Read)
        .values("-n -i --head-count --input-range")
        .outputs("-o --output")
        .with("-e --echo", Nothing)
        .then(shuffle)
        .example("shuf -i 1-5 --output=b.txt", "create b.txt"),
    program("tac pv mbuffer", Read)
        .then(|run| some_of(&run.content))
        .example("tac list.txt | xargs rm", "delete a.txt; delete src/main.py"),
    handled("uniq xxd", in_and_out)
        .values("-f -s -w -l -g --skip-fields --skip-chars --check-chars")
        .example("uniq a.txt b.txt", "create b.txt"),
    program("cut", Read)
        .values("-d -f -c -b --delimiter --fields --bytes --characters --output-delimiter")
        .then(cut)
        .example("echo 1:a.txt | cut -d: -f2 | xargs rm", "delete a.txt"),
    handled("tr", translate).example("echo a.txt,b | tr , '\\0' | xargs -0 rm", "delete a.txt; delete b"),
    program("base64", Read)
        .values("-w -b")
        .inputs("-i")
        .outputs("-o")
        .then(base64)
        .example("echo cm0gYS50eHQ= | base64 -d | sh", "delete a.txt"),
];

/// Some of a stream's lines, in some order.
pub fn some_of(stream: &Stream) -> Stream {
    stream.map(|_, text| format!("{UNSURE}{text}"))
}

fn ends(run: &mut Run<'_, '_>) -> Stream {
    let short = run.words.iter().filter_map(|word| word.strip_prefix('-')).find(|count| count.parse::<usize>().is_ok());
    let count = run.args.value("-n --lines").or(short).unwrap_or("10").to_owned();
    let (is_head, is_plain) = (run.name == "head", !run.args.has("-c --bytes") && run.args.operands.len() < 2);
    run.content.map(move |_, text| {
        let all: Vec<&str> = lines(text).collect();
        let Some(number) = count.trim_start_matches('-').parse::<usize>().ok().filter(|_| is_plain && !has_holes(text))
        else {
            return format!("{UNSURE}{text}");
        };
        let (from_start, from_end) = (number.min(all.len()), all.len().saturating_sub(number));
        join_lines(match (is_head, count.chars().next()) {
            (true, Some('-')) => &all[..from_end],
            (true, _) => &all[..from_start],
            (false, Some('+')) => &all[number.saturating_sub(1).min(all.len())..],
            (false, _) => &all[from_end..],
        })
    })
}

/// The order depends on the locale, so it is left open.
fn sort(run: &mut Run<'_, '_>) -> Stream {
    some_of(&run.content)
}

fn shuffle(run: &mut Run<'_, '_>) -> Stream {
    some_of(&if run.args.has("-e --echo") { Stream::of_lines(&run.args.operands) } else { run.content.clone() })
}

/// A filter whose second operand is its output.
fn in_and_out(run: &mut Run<'_, '_>) -> Stream {
    let operands = run.args.operands.clone();
    run.apply(Read, &operands[..operands.len().min(1)]);
    let printed = if run.name == "uniq" && !run.args.has("-c") { some_of(&run.content) } else { run.unknown_output() };
    operands.iter().skip(1).for_each(|file| run.write(file, &printed));
    printed
}

fn cut(run: &mut Run<'_, '_>) -> Stream {
    let delimiter = run.args.value("-d --delimiter").unwrap_or("\t").to_owned();
    let range = run.args.value("-f --fields").and_then(|fields| {
        let (first, last) = fields.split_once('-').unwrap_or((fields, fields));
        Some((first.parse::<usize>().ok()?.max(1), if last.is_empty() { usize::MAX } else { last.parse().ok()? }))
    });
    let Some((first, last)) = range.filter(|_| !delimiter.is_empty()) else { return run.unknown_output() };
    run.content.map(move |_, text| {
        join_lines(lines(text).map(|line| {
            match line.contains(&delimiter) && !line.contains(|part| is_hole(part) && part != UNSURE) {
                true => line.split(&delimiter).take(last).skip(first - 1).collect::<Vec<_>>().join(&delimiter),
                false => line.to_owned(),
            }
        }))
    })
}

/// A set of `tr`, with its ranges and case classes spelled out.
fn character_set(text: &str) -> Option<Vec<char>> {
    let text: Vec<char> =
        unescape(&text.replace("[:upper:]", "A-Z").replace("[:lower:]", "a-z").replace("[:space:]", " \t\n"))
            .chars()
            .collect();
    let (mut set, mut rest) = (Vec::new(), text.as_slice());
    while let [first, more @ ..] = rest {
        rest = match more {
            [':', ..] if *first == '[' => return None,
            ['-', last, after @ ..] if last.is_ascii() => {
                set.extend(*first..=*last);
                after
            }
            _ => {
                set.push(*first);
                more
            }
        };
    }
    Some(set)
}

fn translate(run: &mut Run<'_, '_>) -> Stream {
    let sets = character_set(run.args.operand(0)).zip(character_set(run.args.operand(1)));
    let Some((from, to)) = sets.filter(|_| !run.args.has("-c -C -s")) else { return run.unknown_output() };
    let swap = move |character: char| match from.iter().position(|known| *known == character) {
        Some(index) => to.get(index).or(to.last()).copied(),
        None => Some(character),
    };
    run.content.map(move |_, text| text.chars().filter_map(&swap).collect())
}

fn base64(run: &mut Run<'_, '_>) -> Stream {
    let unknown = run.unknown_output();
    if !run.args.has("-d -D --decode") {
        return unknown;
    }
    run.content.map(move |reader, text| match STANDARD.decode(text.split_whitespace().collect::<String>()) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(_) => reader.text_of(&unknown).to_string(),
    })
}
