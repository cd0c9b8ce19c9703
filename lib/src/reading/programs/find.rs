//! `find` and `fd`, run against the world. A test that cannot be decided counts as one that may hold.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::run::Run;
use super::search::regex;
use super::table::{Program, handled, lists};
use crate::clock::Time;
use crate::reading::holes::{ANYTHING, UNSURE, has_holes};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::reader::Reader;
use crate::reading::stream::Stream;
use crate::reading::{Answer, Kind, Verb, World, globs, limits};

pub const PROGRAMS: &[Program] = &[
    handled("find", |run| find(run, run.words))
        .example("find . -name '*.py' ! -name 'u*' -exec rm {} +", "delete src/main.py"),
    handled("fd fdfind", fd)
        .values("-e --extension -t --type -d --max-depth -E --exclude")
        .example("fd -e py main -x rm", "delete src/main.py"),
];

const WITH_A_VALUE: &str = "-name -iname -path -ipath -wholename -iwholename -regex -iregex -type -xtype -size -mtime \
    -mmin -atime -amin -ctime -cmin -newer -anewer -cnewer -newermt -newerct -newerat -perm -user -group -uid -gid -links \
    -inum -samefile -fstype -lname -ilname -used -maxdepth -mindepth -regextype -printf -fprint -fprint0 -fls";

/// Each is tried on every file, so their number is limited.
const TESTS: usize = 200;

struct Entry<'e> {
    word: &'e str,
    path: &'e Path,
    kind: Kind,
}

type Test = Box<dyn Fn(&Entry<'_>, &World) -> Answer>;

enum Expression {
    All(Vec<Expression>),
    Any(Vec<Expression>),
    Not(Box<Expression>),
    /// With the glob that a name must match to pass, if it is that kind of test.
    Test(Test, Option<String>),
    Prune,
    /// An index into the actions.
    Act(usize),
}

enum Action {
    /// With a format, as for `-printf`.
    Print(String),
    Delete,
    Execute {
        command: Vec<String>,
        is_batch: bool,
        in_folder: bool,
    },
}

#[derive(Default)]
struct Query {
    actions: Vec<Action>,
    outputs: Vec<String>,
    depths: (usize, Option<usize>),
    follows_links: bool,
    follows_roots: bool,
    nesting: usize,
}

type Words<'w> = std::iter::Peekable<std::slice::Iter<'w, String>>;

fn constant(answer: Answer) -> Expression {
    Expression::Test(Box::new(move |_, _| answer), None)
}

impl Query {
    fn alternatives(&mut self, words: &mut Words<'_>) -> Expression {
        let (mut any, mut all) = (Vec::new(), Vec::new());
        while let Some(word) = words.next_if(|word| *word != ")") {
            match word.as_str() {
                "-o" | "-or" => any.push(Expression::All(std::mem::take(&mut all))),
                // After a comma the rest runs whatever came before, as after `-false -o`.
                "," => {
                    all.push(constant(Answer::No));
                    any.push(Expression::All(std::mem::take(&mut all)));
                }
                "-a" | "-and" => {}
                _ => all.push(self.primary(word, words)),
            }
            if all.len() + any.len() > TESTS {
                break;
            }
        }
        any.push(Expression::All(all));
        Expression::Any(any)
    }

    fn act(&mut self, action: Action) -> Expression {
        self.actions.push(action);
        Expression::Act(self.actions.len() - 1)
    }

    fn primary(&mut self, word: &str, words: &mut Words<'_>) -> Expression {
        let value = lists(WITH_A_VALUE, word).then(|| words.next().cloned()).flatten().unwrap_or_default();
        match word {
            "(" | "!" | "-not" if self.nesting < limits::DEPTH => {
                self.nesting += 1;
                let inner = match word {
                    "(" => (self.alternatives(words), words.next()).0,
                    _ => Expression::Not(
                        words.next().map_or(constant(Answer::Maybe), |next| self.primary(next, words)).into(),
                    ),
                };
                self.nesting -= 1;
                inner
            }
            "-prune" => Expression::Prune,
            "-delete" => self.act(Action::Delete),
            "-print" | "-print0" => self.act(Action::Print("%p\n".to_owned())),
            "-ls" => self.act(Action::Print("%s %p\n".to_owned())),
            "-printf" => self.act(Action::Print(super::printers::unescape(&value))),
            "-fprint" | "-fprint0" | "-fls" | "-fprintf" => {
                self.outputs.push(if word == "-fprintf" {
                    (words.next().cloned(), words.next()).0.unwrap_or_default()
                } else {
                    value
                });
                self.act(Action::Print("%p\n".to_owned()))
            }
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                let mut command: Vec<String> = Vec::new();
                let is_end = |word: &str, command: &[String]| {
                    word == ";" || (word == "+" && command.last().is_some_and(|last| last == "{}"))
                };
                while let Some(word) = words.next_if(|word| !is_end(word, &command)) {
                    command.push(word.clone());
                }
                let is_batch = words.next().is_some_and(|end| end == "+");
                self.act(Action::Execute { command, is_batch, in_folder: word.ends_with("dir") })
            }
            "-maxdepth" | "-mindepth" | "-depth" | "-xdev" | "-mount" | "-regextype" | "-daystart" | "-noleaf"
            | "-true" | "-follow" => {
                match word {
                    "-maxdepth" => self.depths.1 = value.parse().ok(),
                    "-mindepth" => self.depths.0 = value.parse().unwrap_or(0),
                    _ => self.follows_links |= word == "-follow",
                }
                constant(Answer::Yes)
            }
            _ if has_holes(&value) => constant(Answer::Maybe),
            _ => test(word, value),
        }
    }
}

/// Whether a number is `+n`, `-n` or `n`.
fn compare(actual: u64, wanted: &str) -> Answer {
    let Ok(number) = wanted.trim_start_matches(['+', '-']).parse::<u64>() else { return Answer::Maybe };
    Answer::from(match wanted.chars().next() {
        Some('+') => actual > number,
        Some('-') => actual < number,
        _ => actual == number,
    })
}

fn test(name: &str, value: String) -> Expression {
    let on_metadata = |test: Box<dyn Fn(&std::fs::Metadata) -> Answer>| -> Test {
        Box::new(move |entry, world| world.metadata(entry.path).map_or(Answer::Maybe, |metadata| test(&metadata)))
    };
    let glob = (name == "-name").then(|| value.clone()).or_else(|| (name == "-iname").then(|| either_case(&value)));
    let fits = globs::matcher(&value, !name.starts_with("-i"));
    let test: Test = match name {
        "-name" | "-iname" => Box::new(move |entry, _| fits(base_name(entry.word)).into()),
        "-path" | "-ipath" | "-wholename" | "-iwholename" => Box::new(move |entry, _| fits(entry.word).into()),
        "-regex" | "-iregex" => {
            // Which dialect is meant depends on the find, so a match in either counts.
            let dialects = [
                regex(&format!(r"^\({value}\)$"), false, name == "-iregex"),
                regex(&format!("^({value})$"), true, name == "-iregex"),
            ];
            let is_sure = !value.contains(['+', '?']) && dialects.iter().any(Option::is_some);
            Box::new(move |entry, _| {
                match dialects.iter().flatten().any(|regex| regex.is_match(entry.word.as_bytes())) {
                    true => Answer::Yes,
                    false if is_sure => Answer::No,
                    false => Answer::Maybe,
                }
            })
        }
        "-type" => Box::new(move |entry, _| match entry.kind {
            Kind::File => value.contains('f').into(),
            Kind::Directory => value.contains('d').into(),
            Kind::Link => value.contains('l').into(),
            _ => Answer::Maybe,
        }),
        "-empty" => Box::new(|entry, world| match entry.kind {
            // Deleting as it goes can empty a folder, so only one with a file in it surely fails.
            Kind::Directory if world.any_below(entry.path, |_, kind| kind != Kind::Directory) == Answer::Yes => {
                Answer::No
            }
            Kind::File => world.metadata(entry.path).map_or(Answer::Maybe, |file| (file.len() == 0).into()),
            Kind::Link => Answer::No,
            _ => Answer::Maybe,
        }),
        "-size" => on_metadata(Box::new(move |file| {
            let units = [('c', 1), ('k', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)];
            let (number, unit) = units
                .iter()
                .find_map(|(suffix, unit)| Some((value.strip_suffix(*suffix)?, *unit)))
                .unwrap_or((&value, 512));
            compare(file.len().div_ceil(unit), number)
        })),
        "-mtime" => on_metadata(Box::new(move |file| {
            file.modified().map_or(Answer::Maybe, |modified| {
                compare(Time::now().since(modified.into()).as_secs() / 86_400, &value)
            })
        })),
        "-false" => return constant(Answer::No),
        _ => return constant(Answer::Maybe),
    };
    Expression::Test(test, glob)
}

fn either_case(glob: &str) -> String {
    let both = |letter: char| match letter.is_ascii_alphabetic() && !glob.contains('[') {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => letter.to_string(),
    };
    glob.chars().map(both).collect()
}

/// What evaluating the expression on one entry came to.
#[derive(Default)]
struct Visit {
    acted: Vec<(usize, Answer)>,
    is_pruned: bool,
}

impl Expression {
    /// `reached` is how surely evaluation gets this far.
    fn evaluate(
        &self,
        entry: &Entry<'_>,
        world: &World,
        reached: Answer,
        actions: &[Action],
        visit: &mut Visit,
    ) -> Answer {
        let negate = |answer| match answer {
            Answer::Yes => Answer::No,
            Answer::No => Answer::Yes,
            Answer::Maybe => Answer::Maybe,
        };
        match self {
            Self::All(parts) => parts.iter().fold(Answer::Yes, |so_far, part| match so_far {
                Answer::No => so_far,
                _ => so_far.min(part.evaluate(entry, world, reached.min(so_far), actions, visit)),
            }),
            Self::Any(parts) => parts.iter().fold(Answer::No, |so_far, part| match so_far {
                Answer::Yes => so_far,
                _ => so_far.max(part.evaluate(entry, world, reached.min(negate(so_far)), actions, visit)),
            }),
            Self::Not(inner) => negate(inner.evaluate(entry, world, reached, actions, visit)),
            Self::Test(test, _) => test(entry, world),
            Self::Prune => {
                visit.is_pruned |= reached == Answer::Yes;
                Answer::Yes
            }
            Self::Act(index) => {
                visit.acted.push((*index, reached));
                if matches!(actions[*index], Action::Execute { is_batch: false, .. }) {
                    Answer::Maybe
                } else {
                    Answer::Yes
                }
            }
        }
    }

    /// Globs of which a name must match one to be acted on, if there are such.
    fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Test(_, glob) => glob.clone().map(|glob| vec![glob]),
            Self::All(parts)
                if parts.iter().any(|part| matches!(part, Self::Prune))
                    && !parts.iter().any(|part| matches!(part, Self::Act(_))) =>
            {
                Some(Vec::new())
            }
            Self::All(parts) => parts.iter().take_while(|part| !matches!(part, Self::Act(_))).find_map(Self::names),
            Self::Any(parts) => parts.iter().map(Self::names).collect::<Option<Vec<_>>>().map(|names| names.concat()),
            _ => None,
        }
    }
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
                    words.push(format!("{UNSURE}{root}/{}", reader.holes.matching("…")));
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
        let start = world.resolve(&reader.path(root, &self.directory).filter(|_| world.is_live())?, follows_root);
        let mut found = vec![Vec::new(); query.actions.len()];
        let mut pending = vec![(root.to_owned(), start.clone(), world.kind(&start), 0)];
        let mut linked: Vec<PathBuf> = Vec::new();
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
                    Answer::Yes,
                    &query.actions,
                    &mut visit,
                );
            }
            for (action, reached) in visit.acted {
                found[action].push(if reached == Answer::Yes { word.clone() } else { format!("{UNSURE}{word}") });
                (found[action].len() <= limits::EXPANSION).then_some(())?;
            }
            if kind == Kind::Directory && !visit.is_pruned && query.depths.1.is_none_or(|deepest| depth < deepest) {
                let child = |(name, kind): &(std::ffi::OsString, Kind)| {
                    (format!("{}/{}", word.trim_end_matches('/'), name.display()), path.join(name), *kind, depth + 1)
                };
                pending.extend(world.list(&path)?.iter().rev().map(child));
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
    while let Some(flag) = words.next_if(|word| lists("-H -L -P -E -x -s -O1 -O2 -O3", word)) {
        (query.follows_links, query.follows_roots) =
            (query.follows_links || flag == "-L", query.follows_roots || flag == "-H");
    }
    let mut roots: Vec<String> =
        std::iter::from_fn(|| words.next_if(|word| !word.starts_with(['-', '(', '!'])).cloned()).collect();
    roots.extend(roots.is_empty().then(|| ".".to_owned()));
    let mut expression = query.alternatives(&mut words);
    run.reader.is_cut_short |= words.next().is_some();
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
            .is_some_and(|program| super::only_reads(program) && !lists("grep echo dirname realpath", program)),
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
    let once = |word: &String| {
        let (mut state, mut word) = (run.state.clone(), word.clone());
        if in_folder {
            (state.directory, word) = (join(&state.directory, folder_name(&word)), format!("./{}", base_name(&word)));
        }
        let command: Vec<String> = command.iter().map(|part| part.replace("{}", &word)).collect();
        run.reader.start(run.step, &command, &state, Stream::default())
    };
    found.iter().map(once).collect()
}

/// `fd`, as the `find` that does at least as much.
fn fd(run: &mut Run<'_, '_>) -> Stream {
    let end = run.words.iter().position(|word| lists("-x --exec -X --exec-batch", word));
    let args = super::args::Args::parse(&run.words[..end.unwrap_or(run.words.len())], &run.entry.valued(), false);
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
        .filter(|kind| lists("f d l", kind))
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
