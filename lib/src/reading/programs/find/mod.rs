//! `find` and `fd`, run against the world. A test that cannot be decided counts as one that may hold.

mod query;

use std::path::PathBuf;
use std::rc::Rc;

use self::query::{Action, Entry, Expression, Query, Visit};
use super::run::Run;
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, UNSURE};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::reader::Reader;
use crate::reading::stream::Stream;
use crate::reading::{Doubt, Kind, Likelihood, Limit, Verb, globs, limits};

pub const PROGRAMS: &[Program] = &[
    handled("find", find_from_words)
        .single_dash()
        .verbatim()
        .example("find . -name '*.py' ! -name 'u*' -exec rm {} +", "delete src/main.py"),
    handled("fd fdfind", fd)
        .values("-e --extension -t --type -d --max-depth -E --exclude -x --exec -X --exec-batch")
        .settings("-S --size -j --threads -o --owner -c --color --min-depth --changed-within --changed-before")
        .flags("--hidden --unrestricted --glob --follow --absolute-path --print0")
        .example("fd -e py main -x rm", "delete src/main.py"),
];

/// `-files0-from` gives the starting points in a file.
fn find_from_words(run: &mut Run<'_, '_>) -> Stream {
    let words = run.words;
    let Some(at) = words.windows(2).position(|pair| pair[0] == "-files0-from") else { return find(run, words) };
    let list = run.read(&words[at + 1]);
    let list = run.reader.text_of(&list).replace(UNSURE, "");
    let roots = run.reader.list_of(crate::reading::stream::lines(&list), &run.state.directory).into_iter();
    find(run, &roots.chain(words[..at].iter().chain(&words[at + 2..]).cloned()).collect::<Vec<_>>())
}

struct Search {
    query: Query,
    expression: Expression,
    roots: Vec<String>,
    directory: String,
}

impl Search {
    /// The words that each action may be given. A list that is no more than a guess starts with an unsure mark.
    fn matches(&self, reader: &mut Reader<'_>) -> Vec<Vec<String>> {
        let mut matches = vec![Vec::new(); self.query.actions.len()];
        for root in &self.roots {
            let found = self.walk(reader, root).unwrap_or_else(|| vec![self.guess(reader, root); matches.len()]);
            for (all, mut words) in matches.iter_mut().zip(found) {
                // Finding nothing now does not make it harmless to point at a protected folder.
                if words.is_empty() {
                    words.push(format!("{UNSURE}{root}/{}", reader.holes.new_name()));
                }
                all.extend(words);
            }
        }
        matches
    }

    /// Words that stand for all that may match below a root, without looking.
    fn guess(&self, reader: &mut Reader<'_>, root: &str) -> Vec<String> {
        let names = self.expression.names();
        let below = if self.query.depths.1 == Some(1) { "" } else { "**/" };
        let includes_root = self.query.depths.0 == 0
            && names.as_ref().is_none_or(|names| names.iter().any(|name| globs::matches(name, base_name(root))));
        let names = names.unwrap_or_else(|| vec!["*".to_owned()]);
        let patterns = names.iter().map(|name| format!("{root}/{}", reader.holes.matching(&format!("{below}{name}"))));
        patterns.chain(includes_root.then(|| root.to_owned())).collect()
    }

    fn walk(&self, reader: &Reader<'_>, root: &str) -> Option<Vec<Vec<String>>> {
        let (world, query) = (reader.world, &self.query);
        let follows_root = query.follows_links || query.follows_roots || root.ends_with('/');
        let start = world
            .resolve(&reader.path(root, &self.directory).filter(|path| world.on_disk(path).is_some())?, follows_root);
        let mut found = vec![Vec::new(); query.actions.len()];
        let mut pending = vec![(root.to_owned(), start.clone(), world.kind(&start), 0)];
        let mut linked: Vec<PathBuf> = Vec::new();
        let mut tour = world.tour();
        while let Some((word, mut path, mut kind, depth)) = pending.pop() {
            if kind == Kind::Link && query.follows_links {
                path = world.resolve(&path, true);
                kind = if linked.contains(&path) { Kind::Link } else { world.kind(&path) };
                linked.push(path.clone());
            }
            let mut visit = Visit::default();
            if depth >= query.depths.0 {
                self.expression.evaluate(
                    &Entry { word: &word, path: &path, kind },
                    world,
                    Likelihood::Yes,
                    &query.actions,
                    &mut visit,
                );
            }
            for (action, reached) in visit.acted {
                found[action].push(if reached == Likelihood::Yes { word.clone() } else { format!("{UNSURE}{word}") });
                (found[action].len() <= limits::EXPANSION).then_some(())?;
            }
            if kind == Kind::Directory && !visit.is_pruned && query.depths.1.is_none_or(|deepest| depth < deepest) {
                let child = |(name, kind): &(std::ffi::OsString, Kind)| {
                    (format!("{}/{}", word.trim_end_matches('/'), name.display()), path.join(name), *kind, depth + 1)
                };
                pending.extend(tour.list(&path)?.iter().rev().map(child));
            }
        }
        Some(found)
    }
}

fn formatted(format: &str, word: &str, root_length: usize) -> String {
    let mut parts = format.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (directive, rest) = part.split_at(part.find(char::is_alphabetic).map_or(0, |at| at + 1).min(part.len()));
        match directive {
            "p" => text += word,
            "f" => text += base_name(word),
            "h" => text += folder_name(word),
            "P" => text += word.get(root_length..).unwrap_or(word).trim_start_matches('/'),
            _ => text.push('0'),
        }
        text += rest.strip_prefix(['@', '+']).unwrap_or(rest);
    }
    text
}

fn find(run: &mut Run<'_, '_>, words: &[String]) -> Stream {
    let mut words = words.iter().peekable();
    let mut query = Query::default();
    while let Some(flag) = words.next_if(|word| Words("-H -L -P -E -x -s -O1 -O2 -O3").has(word)) {
        (query.follows_links, query.follows_roots) =
            (query.follows_links || flag == "-L", query.follows_roots || flag == "-H");
    }
    let mut roots: Vec<String> =
        std::iter::from_fn(|| words.next_if(|word| !word.starts_with(['-', '(', '!'])).cloned()).collect();
    roots.extend(roots.is_empty().then(|| ".".to_owned()));
    let mut expression = query.alternatives(&mut words);
    if query.is_too_deep {
        run.reader.cut_short(Limit::Depth);
    } else if words.next().is_some() {
        run.opaque(Doubt::Unparsed);
    }
    if query.actions.is_empty() {
        expression = Expression::All(vec![expression, query.act(Action::Print("%p\n".to_owned()))]);
    }
    roots.iter().for_each(|root| run.touch(Verb::List, root, Reach::Target));
    let search = Rc::new(Search { query, expression, roots, directory: run.state.directory.clone() });

    let only_reads = |action: &Action| match action {
        Action::Print(_) => true,
        Action::Delete => false,
        Action::Execute { command, .. } => command
            .first()
            .is_some_and(|program| super::only_reads(program) && !Words("grep echo dirname realpath").has(program)),
    };
    // The disk is walked only if something is changed, or a later command depends on the output.
    let matches = (!search.query.actions.iter().all(only_reads)).then(|| search.matches(run.reader));
    let mut printed = Vec::new();
    for (index, action) in search.query.actions.iter().enumerate() {
        let mut found = || {
            matches.as_ref().map_or_else(
                || search.roots.iter().flat_map(|root| search.guess(run.reader, root)).collect(),
                |matches| matches[index].clone(),
            )
        };
        match action {
            Action::Print(format) => {
                let (search, format) = (search.clone(), format.clone());
                printed.push(Stream::lazy(move |reader| {
                    let found = search.matches(reader).swap_remove(index);
                    [UNSURE.to_string()]
                        .into_iter()
                        .chain(
                            found
                                .iter()
                                .map(|word| formatted(&format, &word.replace(UNSURE, ""), search.roots[0].len())),
                        )
                        .collect()
                }));
            }
            Action::Delete => found().iter().for_each(|word| run.touch(Verb::Delete, word, Reach::Entry)),
            Action::Execute { command, is_batch, in_folder } => {
                let found: Vec<String> = found().iter().map(|word| word.replace(UNSURE, "")).collect();
                printed.extend(execute(run, command, &found, *is_batch && !in_folder, *in_folder));
            }
        }
    }
    let printed = Stream::concat(printed);
    search.query.outputs.iter().for_each(|file| run.write(file, &printed));
    if printed.is_present() { printed } else { Stream::of(ANYTHING) }
}

fn execute(
    run: &mut Run<'_, '_>,
    command: &[String],
    found: &[String],
    is_batch: bool,
    in_folder: bool,
) -> Vec<Stream> {
    if is_batch {
        return vec![run.start(&[&command[..command.len() - 1], found].concat())];
    }
    let (mut turns, mut printed) = (run.reader.turns(found.to_vec(), &run.state.directory), Vec::new());
    while let Some(mut word) = turns.next(run.reader) {
        let mut state = run.state.clone();
        if in_folder {
            (state.directory, word) = (join(&state.directory, folder_name(&word)), format!("./{}", base_name(&word)));
        }
        let command: Vec<String> = command.iter().map(|part| part.replace("{}", &word)).collect();
        printed.push(run.reader.start(run.step, &command, &state, Stream::default()));
    }
    printed
}

/// `fd`, as the `find` that does at least as much.
fn fd(run: &mut Run<'_, '_>) -> Stream {
    let end = run.words.iter().position(|word| Words("-x --exec -X --exec-batch").has(word));
    let args =
        super::parser::Parser::new(run.entry, &run.words[..end.unwrap_or(run.words.len())]).guessing(run.guess).parse();
    let mut words = args.from(1).to_vec();
    let mut add = |parts: &[&str]| words.extend(parts.iter().map(|part| (*part).to_owned()));
    add(&["-mindepth", "1"]);
    match args.operand(0) {
        "" | "." => {}
        glob if args.has("-g --glob") => add(&["-iname", glob]),
        pattern => add(&[
            "-iregex",
            &format!(
                ".*/{}{}[^/]*",
                if pattern.starts_with('^') { "" } else { "[^/]*" },
                pattern.trim_start_matches('^')
            ),
        ]),
    }
    if let [extension] = args.values("-e --extension").collect::<Vec<_>>()[..] {
        add(&["-iname", &format!("*.{extension}")]);
    }
    args.value("-t --type")
        .and_then(|kind| kind.get(..1))
        .filter(|kind| Words("f d l").has(kind))
        .into_iter()
        .for_each(|kind| add(&["-type", kind]));
    if let Some(command) = end.map(|end| &run.words[end + 1..]) {
        let placeholders = |word: &String| {
            ["{.}", "{/}", "{//}", "{/.}"].iter().fold(word.clone(), |word, other| word.replace(other, "{}"))
        };
        let command: Vec<String> = command.iter().map(placeholders).collect();
        let is_placed = command.iter().any(|word| word.contains("{}"));
        words.extend(
            ["-exec".to_owned()]
                .into_iter()
                .chain(command)
                .chain((!is_placed).then(|| "{}".to_owned()))
                .chain([";".to_owned()]),
        );
    }
    find(run, &words)
}
