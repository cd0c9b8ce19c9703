//! The expression of a `find` command: its tests and actions.

use std::path::Path;

use crate::base::clock::Time;
use crate::base::words::Words;
use crate::reading::holes::has_holes;
use crate::reading::locate::base_name;
use crate::reading::programs::{regex, unescape};
use crate::reading::{Kind, Likelihood, World, globs, limits};

const WITH_A_VALUE: Words<'_> = Words(
    "-name -iname -path -ipath -wholename -iwholename -regex -iregex -type -xtype -size -mtime -mmin -atime -amin \
     -ctime -cmin -newer -anewer -cnewer -newermt -newerct -newerat -perm -user -group -uid -gid -links -inum \
     -samefile -fstype -lname -ilname -used -maxdepth -mindepth -regextype -printf -fprint -fprint0 -fls",
);

/// Each is tried on every file, so their number is limited.
const TESTS: usize = 200;

pub struct Entry<'e> {
    pub word: &'e str,
    pub path: &'e Path,
    pub kind: Kind,
}

pub type Test = Box<dyn Fn(&Entry<'_>, &World) -> Likelihood>;

pub enum Expression {
    All(Vec<Expression>),
    Any(Vec<Expression>),
    Not(Box<Expression>),
    /// With the glob that a name must match to pass, if it is that kind of test.
    Test(Test, Option<String>),
    Prune,
    /// An index into the actions.
    Act(usize),
}

pub enum Action {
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
pub struct Query {
    pub actions: Vec<Action>,
    pub outputs: Vec<String>,
    pub depths: (usize, Option<usize>),
    pub follows_links: bool,
    pub follows_roots: bool,
    pub is_too_deep: bool,
    nesting: usize,
}

pub type WordsLeft<'w> = std::iter::Peekable<std::slice::Iter<'w, String>>;

fn constant(answer: Likelihood) -> Expression {
    Expression::Test(Box::new(move |_, _| answer), None)
}

impl Query {
    pub fn alternatives(&mut self, words: &mut WordsLeft<'_>) -> Expression {
        let (mut any, mut all) = (Vec::new(), Vec::new());
        while let Some(word) = words.next_if(|word| *word != ")") {
            match word.as_str() {
                "-o" | "-or" => any.push(Expression::All(std::mem::take(&mut all))),
                // After a comma the rest runs whatever came before, as after `-false -o`.
                "," => {
                    all.push(constant(Likelihood::No));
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

    pub fn act(&mut self, action: Action) -> Expression {
        self.actions.push(action);
        Expression::Act(self.actions.len() - 1)
    }

    fn primary(&mut self, word: &str, words: &mut WordsLeft<'_>) -> Expression {
        let value = WITH_A_VALUE.has(word).then(|| words.next().cloned()).flatten().unwrap_or_default();
        match word {
            "(" | "!" | "-not" if self.nesting < limits::DEPTH => {
                self.nesting += 1;
                let inner = match word {
                    "(" => (self.alternatives(words), words.next()).0,
                    _ => Expression::Not(
                        words.next().map_or(constant(Likelihood::Maybe), |next| self.primary(next, words)).into(),
                    ),
                };
                self.nesting -= 1;
                inner
            }
            "(" | "!" | "-not" => {
                self.is_too_deep = true;
                constant(Likelihood::Maybe)
            }
            "-prune" => Expression::Prune,
            "-delete" => self.act(Action::Delete),
            "-print" | "-print0" => self.act(Action::Print("%p\n".to_owned())),
            "-ls" => self.act(Action::Print("%s %p\n".to_owned())),
            "-printf" => self.act(Action::Print(unescape(&value))),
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
                constant(Likelihood::Yes)
            }
            _ if has_holes(&value) => constant(Likelihood::Maybe),
            _ => test(word, value),
        }
    }
}

/// Whether a number is `+n`, `-n` or `n`.
fn compare(actual: u64, wanted: &str) -> Likelihood {
    let Ok(number) = wanted.trim_start_matches(['+', '-']).parse::<u64>() else { return Likelihood::Maybe };
    Likelihood::from(match wanted.chars().next() {
        Some('+') => actual > number,
        Some('-') => actual < number,
        _ => actual == number,
    })
}

fn test(name: &str, value: String) -> Expression {
    let on_metadata = |test: Box<dyn Fn(&std::fs::Metadata) -> Likelihood>| -> Test {
        Box::new(move |entry, world| world.metadata(entry.path).map_or(Likelihood::Maybe, |metadata| test(&metadata)))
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
                    true => Likelihood::Yes,
                    false if is_sure => Likelihood::No,
                    false => Likelihood::Maybe,
                }
            })
        }
        "-type" => Box::new(move |entry, _| match entry.kind {
            Kind::File => value.contains('f').into(),
            Kind::Directory => value.contains('d').into(),
            Kind::Link => value.contains('l').into(),
            _ => Likelihood::Maybe,
        }),
        "-empty" => Box::new(|entry, world| match entry.kind {
            // Deleting as it goes can empty a folder, so only one with a file in it surely fails.
            Kind::Directory if world.any_below(entry.path, |_, kind| kind != Kind::Directory) == Likelihood::Yes => {
                Likelihood::No
            }
            Kind::File => world.metadata(entry.path).map_or(Likelihood::Maybe, |file| (file.len() == 0).into()),
            Kind::Link => Likelihood::No,
            _ => Likelihood::Maybe,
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
            file.modified().map_or(Likelihood::Maybe, |modified| {
                compare(Time::now().since(modified.into()).as_secs() / 86_400, &value)
            })
        })),
        "-false" => return constant(Likelihood::No),
        _ => return constant(Likelihood::Maybe),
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
pub struct Visit {
    pub acted: Vec<(usize, Likelihood)>,
    pub is_pruned: bool,
}

impl Expression {
    /// `reached` is how surely evaluation gets this far.
    pub fn evaluate(
        &self,
        entry: &Entry<'_>,
        world: &World,
        reached: Likelihood,
        actions: &[Action],
        visit: &mut Visit,
    ) -> Likelihood {
        let negate = |answer| match answer {
            Likelihood::Yes => Likelihood::No,
            Likelihood::No => Likelihood::Yes,
            Likelihood::Maybe => Likelihood::Maybe,
        };
        match self {
            Self::All(parts) => parts.iter().fold(Likelihood::Yes, |so_far, part| match so_far {
                Likelihood::No => so_far,
                _ => so_far.min(part.evaluate(entry, world, reached.min(so_far), actions, visit)),
            }),
            Self::Any(parts) => parts.iter().fold(Likelihood::No, |so_far, part| match so_far {
                Likelihood::Yes => so_far,
                _ => so_far.max(part.evaluate(entry, world, reached.min(negate(so_far)), actions, visit)),
            }),
            Self::Not(inner) => negate(inner.evaluate(entry, world, reached, actions, visit)),
            Self::Test(test, _) => test(entry, world),
            Self::Prune => {
                visit.is_pruned |= reached == Likelihood::Yes;
                Likelihood::Yes
            }
            Self::Act(index) => {
                visit.acted.push((*index, reached));
                if matches!(actions[*index], Action::Execute { is_batch: false, .. }) {
                    Likelihood::Maybe
                } else {
                    Likelihood::Yes
                }
            }
        }
    }

    /// Globs of which a name must match one to be acted on, if there are such.
    pub fn names(&self) -> Option<Vec<String>> {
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
