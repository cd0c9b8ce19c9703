//! `grep` and its kin: what they read, and which paths come out of them.

mod leaks;

use std::ops::ControlFlow;
use std::path::Path;

use regex::bytes::{Regex, RegexBuilder};

use super::args::Args;
use super::ignores::Ignores;
use super::options;
use super::run::Run;
use super::table::{Program, handled};
use crate::reading::holes::{UNSURE, has_holes, is_hole};
use crate::reading::locate::{Reach, base_name};
use crate::reading::reader::Reader;
use crate::reading::stream::{Stream, join_lines, lines};
use crate::reading::{Kind, Likelihood, globs, limits};

pub const PROGRAMS: &[Program] = &[
    handled("grep egrep fgrep zgrep bzgrep xzgrep pdfgrep", search)
        .values(
            "-e --regexp -m --max-count -A --after-context -B --before-context -C --context -d --directories --include \
             --exclude --exclude-dir",
        )
        .settings("-D --devices --label --binary-files --exclude-from --group-separator")
        .flags(options::GREP_FLAGS)
        .inputs("-f --file")
        .example("grep -rl 'import os' src | xargs rm", "delete src/main.py"),
    handled("rg ag ack", search)
        .values(
            "-e --regexp -m --max-count -A --after-context -B --before-context -C --context -g --glob --iglob -t --type \
             -r --replace --pre",
        )
        .settings(options::RG)
        .flags(options::RG_FLAGS)
        .inputs("-f --file")
        .example("rg -g '*.py' TODO", "read **/*.py"),
];

/// A POSIX pattern for the `regex` crate, unless it needs something that the crate lacks.
pub fn regex(pattern: &str, is_extended: bool, ignores_case: bool) -> Option<Regex> {
    let mut translated = String::new();
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        let is_operator = |character| !is_extended && "(){}|+?".contains(character);
        match (character == '\\').then(|| characters.next()).flatten() {
            Some(escaped) if is_operator(escaped) => translated.push(escaped),
            Some('<' | '>') => translated.push_str(r"\b"),
            Some(escaped) => translated.extend(['\\', escaped]),
            // In a basic expression `$` is an anchor only at an end.
            None if character == '$'
                && !is_extended
                && !characters.as_str().is_empty()
                && !characters.as_str().starts_with(['\\', '\n']) =>
            {
                translated.push_str(r"\$");
            }
            None if is_operator(character) => translated.extend(['\\', character]),
            None => translated.push(character),
        }
    }
    let mut builder = RegexBuilder::new(&translated);
    builder
        .unicode(false)
        .multi_line(true)
        .case_insensitive(ignores_case)
        .size_limit(1 << 20)
        .build()
        .ok()
        .filter(|_| !has_holes(pattern))
}

#[derive(Clone)]
struct Search {
    args: Args,
    is_grep: bool,
    is_extended: bool,
    is_fixed: bool,
    patterns: Vec<String>,
    /// The globs that a file's name must match one of.
    wanted: Vec<String>,
    directory: String,
}

fn search(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let is_grep = run.name.ends_with("grep");
    let has_pattern_option = args.has("-e --regexp -f --file --files");
    let patterns = if has_pattern_option {
        args.values("-e --regexp").map(str::to_owned).collect()
    } else {
        vec![args.operand(0).to_owned()]
    };
    let is_recursive = !is_grep
        || args.has("-r -R --recursive --dereference-recursive")
        || args.value("-d --directories") == Some("recurse");
    let mut operands = args.from(usize::from(!has_pattern_option)).to_vec();
    if operands.is_empty() && is_recursive && (is_grep || !run.input.is_present()) {
        operands.push(".".to_owned());
    }
    let globs = args.values("--include -g --glob --iglob").filter(|glob| !glob.starts_with('!'));
    let wanted: Vec<String> = globs.map(|glob| if glob.contains(['{', '/']) { "*" } else { glob }.to_owned()).collect();
    let (is_extended, is_fixed) = (
        !is_grep || run.name == "egrep" || args.has("-E -P --extended-regexp"),
        run.name == "fgrep" || args.has("-F --fixed-strings"),
    );
    let search =
        Search { is_grep, is_extended, is_fixed, patterns, wanted, directory: run.state.directory.clone(), args };

    let mut contents = Vec::new();
    for operand in &operands {
        let words = if is_recursive && run.kind(operand) != Kind::File {
            [search.regions(run.reader, operand), search.settings_with_secrets(run.reader, operand)].concat()
        } else {
            vec![operand.clone()]
        };
        contents.extend(words.iter().map(|word| run.read_as(word, Reach::Target)));
    }
    if !operands.is_empty() {
        run.content = Stream::concat(contents);
    }
    if let Some(command) = search.args.value("--pre").filter(|_| !is_grep) {
        run.start(&[&[command.to_owned()], &operands[..]].concat());
    }
    if search.args.has("-l -L --files --files-with-matches --files-without-match") {
        return Stream::lazy(move |reader| {
            format!(
                "{UNSURE}{}",
                join_lines(operands.iter().flat_map(|operand| search.files(reader, operand, is_recursive)))
            )
        });
    }
    if search.args.has("-o -c -n -H -A -B -C -q --count --only-matching")
        || (is_recursive && !operands.is_empty())
        || operands.len() > 1
    {
        return run.unknown_output();
    }
    run.content.map(move |_, text| search.filter(text))
}

impl Search {
    fn regex(&self) -> Option<Regex> {
        let each = |pattern: &String| if self.is_fixed { ::regex::escape(pattern) } else { pattern.clone() };
        let is_extended = self.is_extended || self.is_fixed;
        let joined = self.patterns.iter().map(each).collect::<Vec<_>>().join(if is_extended { "|" } else { r"\|" });
        let ignores_case = self.args.has("-i --ignore-case -S --smart-case");
        regex(&joined, is_extended, ignores_case).filter(|_| !self.args.has("-f --file --files"))
    }

    fn shows_hidden(&self) -> bool {
        self.is_grep || self.args.has("--hidden -u --unrestricted -.")
    }

    /// Whether the options let a search through a folder open a hidden file at this path below it.
    fn may_open(&self, reader: &Reader<'_>, folder: &str, file: &str) -> bool {
        let fits = |glob: &str| globs::matches(glob.trim_start_matches("**/").trim_start_matches('/'), base_name(file));
        let negated = self.args.values("-g --glob").filter_map(|glob| glob.strip_prefix('!'));
        let is_ignored = || {
            let Some(start) = reader.path(folder, &self.directory) else { return false };
            let start = reader.world.resolve(&start, true);
            Ignores { start: &start, own_files: &[".ignore", ".rgignore"] }.cover(reader, &start.join(file)).is_some()
        };
        let obeys_git =
            !self.is_grep && self.wanted.is_empty() && !self.args.has("-u --unrestricted --no-ignore --no-ignore-vcs");
        self.shows_hidden()
            && !self.args.values("--exclude").chain(negated).any(fits)
            && (self.is_grep || !self.args.has("-t --type"))
            && !(obeys_git && is_ignored())
    }

    /// Words for all the files below a folder that are searched.
    fn regions(&self, reader: &mut Reader<'_>, folder: &str) -> Vec<String> {
        let everything = [if self.may_open(reader, folder, ".env") { "*" } else { "[!.]*" }.to_owned()];
        let names = if self.wanted.is_empty() { &everything[..] } else { &self.wanted };
        let mut words: Vec<String> =
            names.iter().map(|name| format!("{folder}/{}", reader.holes.matching(&format!("**/{name}")))).collect();
        words.extend((reader.kind_of(folder, &self.directory) != Kind::Directory).then(|| folder.to_owned()));
        words
    }

    /// The files that `-l` may print for one operand.
    fn files(&self, reader: &mut Reader<'_>, operand: &str, is_recursive: bool) -> Vec<String> {
        let Some(root) = reader.real_path(operand, &self.directory) else {
            return vec![operand.to_owned()];
        };
        let regex = self.regex().filter(|_| !self.args.has("-v -L --files-without-match") && !reader.has_added);
        let may_match = |path: &Path| {
            regex
                .as_ref()
                .is_none_or(|regex| reader.world.text(path).is_none_or(|text| regex.is_match(text.as_bytes())))
        };
        if !is_recursive || reader.world.kind(&root) == Kind::File {
            return may_match(&root).then(|| operand.to_owned()).into_iter().collect();
        }
        let follows_links = self.args.has("-R --dereference-recursive --follow");
        let (mut found, mut linked) = (Vec::new(), Vec::new());
        let walked = reader.world.walk(&root, |path, kind| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut excluded = self
                .args
                .values("--exclude --exclude-dir")
                .chain(self.args.values("-g --glob").filter_map(|glob| glob.strip_prefix('!')));
            let is_skipped =
                (name.starts_with('.') && !self.shows_hidden()) || excluded.any(|glob| globs::matches(glob, &name));
            let is_wanted = self.wanted.is_empty() || self.wanted.iter().any(|glob| globs::matches(glob, &name));
            let word =
                || format!("{}/{}", operand.trim_end_matches('/'), path.strip_prefix(&root).unwrap_or(path).display());
            match if follows_links && kind == Kind::Link { reader.world.kind_at_end(path) } else { kind } {
                Kind::File if !is_skipped && is_wanted && may_match(path) => found.push(word()),
                Kind::Directory if !is_skipped && kind == Kind::Link => linked.push(word()),
                _ => {}
            }
            if found.len() > limits::EXPANSION { ControlFlow::Break(()) } else { ControlFlow::Continue(!is_skipped) }
        });
        found.extend(linked.iter().flat_map(|folder| self.regions(reader, folder)));
        if walked == Likelihood::No { found } else { self.regions(reader, operand) }
    }

    fn filter(&self, text: &str) -> String {
        let Some(regex) = self.regex().filter(|_| !self.args.has("-w -x -m") || !self.args.has("-v")) else {
            return format!("{UNSURE}{text}");
        };
        let is_inverted = self.args.has("-v --invert-match");
        let is_kept = |line: &&str| line.contains(is_hole) || regex.is_match(line.as_bytes()) != is_inverted;
        let mark = if has_holes(text) || self.args.has("-w -x -m") { UNSURE.to_string() } else { String::new() };
        mark + &join_lines(lines(&text.replace(UNSURE, "")).filter(is_kept))
    }
}
