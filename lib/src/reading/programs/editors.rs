//! Editors that are driven by commands, and `patch`.

use super::run::Run;
use super::sed::after_addresses;
use super::table::Role::{Edit, Read};
use super::table::{Program, handled};
use crate::reading::Verb;
use crate::reading::holes::{ANYTHING, has_holes};
use crate::reading::locate::Reach;
use crate::reading::stream::{Stream, join_lines};

pub const PROGRAMS: &[Program] = &[
    handled("ed ex vi vim nvim nano emacs", editor)
        .values("-c -u -p --cmd")
        .example("printf '1d\\nw\\n' | ed -s a.txt", "modify a.txt"),
    handled("sd", |run| {
        run.apply(if run.args.has("-p --preview") { Read } else { Edit }, run.args.clone().from(2));
        run.unknown_output()
    })
    .example("sd old new a.txt", "modify a.txt"),
    handled("patch", patch)
        .values("-p --strip -i --input")
        .settings("-F --fuzz -D --ifdef -V --version-control -B --prefix -Y -z --suffix -g")
        .flags("--forward --reverse --batch --backup --binary --merge")
        .dry_run("--dry-run --check")
        .directory("-d --directory")
        .outputs("-o --output -r")
        .example("printf -- '--- a/a.txt\\n+++ b/a.txt\\n' | patch -p1", "modify a.txt"),
];

/// An editor that is driven by commands, which may save the file, write another, or start a shell.
fn editor(run: &mut Run<'_, '_>) -> Stream {
    let (commands, files): (Vec<String>, Vec<String>) =
        run.args.operands.iter().cloned().partition(|word| word.starts_with('+'));
    let typed = run.reader.orders_in(&run.input);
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
        let text = self.reader.orders_in(diff);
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
        _ if args.is_dry_run || args.has("-o --output") => {}
        Some(file) => run.touch(Verb::Modify, file, Reach::Target),
        None => {
            run.apply_diff(&diff, args.value("-p --strip").and_then(|count| count.parse().ok()).unwrap_or(usize::MAX))
        }
    }
    run.unknown_output()
}
