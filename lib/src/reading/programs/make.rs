//! `make`: the recipes that a goal would run. Every prerequisite counts as out of date, and both sides of a
//! conditional as read.

use std::collections::BTreeMap;

use super::run::Run;
use super::table::{Program, handled};
use crate::reading::globs::Globbing;
use crate::reading::holes::has_holes;
use crate::reading::locate::{base_name, folder_name};
use crate::reading::stream::Stream;
use crate::reading::{Kind, limits};

pub const PROGRAMS: &[Program] = &[handled("make", make)
    .values("-f --file --makefile -I -o -W -E --eval -j? -l?")
    .settings("--include-dir --old-file --assume-old --what-if --new-file --assume-new")
    .flags("--always-make --keep-going --ignore-errors --environment-overrides --print-directory --trace --jobs")
    .dry_run("-n --dry-run --just-print --recon")
    .directory("-C --directory")
    .example("make wipe OUT=docs", "delete docs/**; delete a.txt")];

#[derive(Clone, Default)]
struct Rule {
    prerequisites: Vec<String>,
    recipe: Vec<String>,
}

struct Makefile<'m, 'r, 'a> {
    run: &'m mut Run<'r, 'a>,
    variables: BTreeMap<String, String>,
    /// Given on the command line, which the file cannot change.
    overrides: BTreeMap<String, String>,
    rules: BTreeMap<String, Rule>,
    first_goal: Option<String>,
    made: Vec<String>,
}

fn make(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let usual = ["GNUmakefile", "makefile", "Makefile"].into_iter().find(|name| run.kind(name) == Kind::File);
    let (assignments, goals): (Vec<&String>, Vec<&String>) = args.operands.iter().partition(|word| word.contains('='));
    let overrides = assignments
        .iter()
        .filter_map(|word| word.split_once('='))
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
    let (variables, rules, first_goal, made) = Default::default();
    let mut makefile = Makefile { run, variables, overrides: overrides.collect(), rules, first_goal, made };
    args.values("-E --eval").for_each(|text| makefile.take_in(text));
    if !args.value("-f --file --makefile").or(usual).is_some_and(|file| makefile.load(file)) {
        return run.opaque(crate::reading::Doubt::ProjectCode);
    }
    if !args.has("-n --dry-run --just-print --recon -q --question -p") {
        let default = makefile.variables.get(".DEFAULT_GOAL").or(makefile.first_goal.as_ref()).cloned();
        let goals: Vec<String> = goals.into_iter().filter(|goal| goal.parse::<u32>().is_err()).cloned().collect();
        goals.iter().chain(default.iter().filter(|_| goals.is_empty())).for_each(|goal| makefile.build(goal, true));
    }
    run.unknown_output()
}

/// Where the bracket that `text` opens with is closed.
fn closing(text: &str) -> Option<usize> {
    let (open, close) = if text.starts_with('(') { ('(', ')') } else { ('{', '}') };
    let mut depth = 0;
    text.find(|character| {
        depth += i32::from(character == open) - i32::from(character == close);
        depth == 0
    })
}

/// The functions that change each of a list of known names.
fn renamed(function: &str, argument: &str) -> Option<String> {
    let parts: Vec<&str> = argument.split(',').collect();
    let (names, given) = parts.split_last()?;
    let rename = |name: &str| {
        Some(match (function, given) {
            ("patsubst", [from, to]) => {
                let (prefix, suffix) = from.trim().split_once('%')?;
                let stem = name.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix));
                stem.map_or(name.to_owned(), |stem| to.trim().replacen('%', stem, 1))
            }
            ("addprefix", [prefix]) => format!("{}{name}", prefix.trim()),
            ("addsuffix", [suffix]) => format!("{name}{}", suffix.trim()),
            ("notdir", []) => base_name(name).to_owned(),
            ("dir", []) => format!("{}/", folder_name(name)),
            ("basename", []) => {
                name.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(name, |it| it.0).into()
            }
            _ => return None,
        })
    };
    given.iter().all(|part| part.len() < limits::PATH).then_some(())?;
    let all: Vec<String> = names.split_whitespace().take(limits::EXPANSION).map(rename).collect::<Option<_>>()?;
    let is_whole = !all.is_empty() && all.len() < limits::EXPANSION && !has_holes(names);
    is_whole.then(|| all.join(" "))
}

impl Makefile<'_, '_, '_> {
    fn load(&mut self, file: &str) -> bool {
        let content = (file == "-").then(|| self.run.reader.text_of(&self.run.input));
        let path = self.run.reader.path(file, &self.run.state.directory);
        let Some(text) = content
            .or_else(|| self.run.reader.source_at(&path?))
            .filter(|_| self.run.reader.work() && self.run.reader.descend())
        else {
            return false;
        };
        self.take_in(&text);
        self.run.reader.ascend();
        true
    }

    fn take_in(&mut self, text: &str) {
        let mut targets: Vec<String> = Vec::new();
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(name) = line.strip_prefix("define ") {
                let body = lines.by_ref().take_while(|line| line.trim() != "endef");
                let body: Vec<&str> = body.collect();
                self.variables.insert(name.trim_end_matches([' ', ':', '=']).to_owned(), body.join("\n"));
                continue;
            }
            match line.strip_prefix('\t').filter(|_| !targets.is_empty()) {
                Some(command) => targets
                    .iter()
                    .for_each(|target| self.rules.entry(target.clone()).or_default().recipe.push(command.to_owned())),
                None => targets = self.statement(line.split('#').next().unwrap_or_default().trim()).unwrap_or(targets),
            }
        }
    }

    /// Takes in a line that is no recipe. Returns the targets of a rule.
    fn statement(&mut self, line: &str) -> Option<Vec<String>> {
        let line = line.trim_start_matches("export ").trim_start_matches("override ");
        if let Some(files) = line.trim_start_matches(['-', 's']).strip_prefix("include ") {
            self.expand(files).split_whitespace().for_each(|file| {
                self.load(file);
            });
            return None;
        }
        if line.starts_with("$(") && line.contains("$(eval") {
            self.expand(line);
            return None;
        }
        let at = line.find([':', '='])?;
        if let Some((name, value)) =
            line.split_once('=').filter(|(name, _)| name.len() <= at + 2 && !name.starts_with("if"))
        {
            let (operator, name) = (name.chars().last(), name.trim_end_matches([':', '?', '+', '!']).trim());
            let value = match (operator, value.trim()) {
                (Some('?'), _)
                    if self.variables.contains_key(name)
                        || self.run.reader.known_variable(&self.run.state, name).is_some() =>
                {
                    return None;
                }
                (Some('+'), value) => format!("{} {value}", self.variables.get(name).map_or("", String::as_str)),
                (Some(':'), value) => self.expand(value).replace('$', "$$"),
                (Some('!'), value) => self.function("shell", value),
                (_, value) => value.to_owned(),
            };
            self.variables.insert(name.to_owned(), value);
            return None;
        }
        let (prerequisites, inline) =
            line[at + 1..].split_once(';').map_or((&line[at + 1..], None), |(before, after)| (before, Some(after)));
        let words = |text: String| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let (targets, prerequisites) =
            (words(self.expand(&line[..at])), words(self.expand(prerequisites.trim_start_matches(':'))));
        for target in &targets {
            self.first_goal = self
                .first_goal
                .take()
                .or_else(|| (!target.starts_with('.') && !target.contains('%')).then(|| target.clone()));
            let rule = self.rules.entry(target.clone()).or_default();
            rule.prerequisites.extend(prerequisites.iter().cloned());
            rule.recipe.extend(inline.map(str::to_owned));
        }
        Some(targets)
    }

    fn expand(&mut self, text: &str) -> String {
        if !text.contains('$') || !self.run.reader.work() || !self.run.reader.descend() {
            return text.to_owned();
        }
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            expanded += before;
            let end = if after.starts_with(['(', '{']) {
                closing(after).map(|end| (1, end, end + 1))
            } else {
                after.chars().next().map(|next| (0, next.len_utf8(), next.len_utf8()))
            };
            let (start, end, next) = end.unwrap_or((0, 0, after.len()));
            expanded += &self.reference(&after[start..end]);
            rest = &after[next..];
        }
        self.run.reader.ascend();
        self.run.reader.afford(expanded + rest)
    }

    fn reference(&mut self, inner: &str) -> String {
        if let Some((name, (from, to))) =
            inner.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('=')?)))
            && !name.contains([' ', '$'])
        {
            let stem = if from.contains('%') { "" } else { "%" };
            return self.function("patsubst", &format!("{stem}{from},{stem}{to},$({name})"));
        }
        if let Some((function, argument)) = inner.split_once([' ', ':']) {
            return self.function(function, argument);
        }
        let name = self.expand(if inner == "$" { "" } else { inner });
        if let Some(value) = self.overrides.get(&name).or(self.variables.get(&name)).cloned() {
            return self.expand(&value);
        }
        match name.as_str() {
            "" => "$".to_owned(),
            "MAKE" => "make".to_owned(),
            "RM" => "rm -f".to_owned(),
            "CC" | "CXX" => "cc".to_owned(),
            "CURDIR" => self.run.state.directory.clone(),
            _ => self.run.reader.known_variable(&self.run.state, &name).unwrap_or_default().concat(),
        }
    }

    /// `call` and `foreach`, which expand a text with variables of their own.
    fn with_variables(&mut self, function: &str, argument: &str) -> Option<String> {
        let mut depth = 0;
        let is_between = |character| {
            depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
            depth == 0 && character == ','
        };
        let parts: Vec<&str> = argument.splitn(if function == "call" { 10 } else { 3 }, is_between).collect();
        let mut expanded = Vec::new();
        match (function, parts.as_slice()) {
            ("call", [name, given @ ..]) => {
                let values: Vec<String> = given.iter().map(|text| self.expand(text).replace('$', "$$")).collect();
                self.variables.extend((1..).map(|number: u8| number.to_string()).zip(values));
                expanded.push(self.expand(&format!("$({})", name.trim())));
            }
            ("foreach", [name, list, text]) => {
                let list = self.expand(list);
                for item in self.run.reader.list_of(list.split_whitespace(), &self.run.state.directory) {
                    self.variables.insert(name.trim().to_owned(), item.replace('$', "$$"));
                    expanded.push(self.expand(text));
                }
            }
            _ => return None,
        }
        Some(self.run.reader.afford(expanded.join(" ")))
    }

    fn function(&mut self, name: &str, argument: &str) -> String {
        if let Some(expanded) = self.with_variables(name, argument) {
            return expanded;
        }
        let argument = self.expand(argument);
        let directory = self.run.state.directory.clone();
        if let Some(names) = renamed(name, &argument) {
            return self.run.reader.afford(names);
        }
        match name {
            "shell" => {
                let printed = self.run.shell(&argument, &[]);
                self.run.reader.text_of(&printed).trim().replace('\n', " ")
            }
            "wildcard" => argument
                .split_whitespace()
                .flat_map(|glob| {
                    self.run.reader.glob(&self.run.reader.with_home(glob), &directory, Globbing::default())
                })
                .collect::<Vec<_>>()
                .join(" "),
            "abspath" | "realpath" | "strip" | "sort" => argument,
            "eval" => {
                self.take_in(&argument);
                String::new()
            }
            "info" | "warning" | "error" => String::new(),
            _ => {
                let variable = self.variables.get(name).cloned().map(|value| self.expand(&value)).unwrap_or_default();
                self.run.reader.derived(&[&argument, &variable], &directory).to_string()
            }
        }
    }

    /// The rule for a target, from a pattern if it has none of its own. With it, what `%` stood for.
    fn rule_for(&self, target: &str) -> Option<(Rule, String)> {
        let by_pattern = |(pattern, rule): (&String, &Rule)| {
            let (prefix, suffix) = pattern.split_once('%')?;
            Some((rule.clone(), target.strip_prefix(prefix)?.strip_suffix(suffix)?.to_owned()))
        };
        self.rules
            .get(target)
            .map(|rule| (rule.clone(), String::new()))
            .or_else(|| self.rules.iter().find_map(by_pattern))
    }

    fn build(&mut self, target: &str, is_goal: bool) {
        let Some((rule, stem)) = self.rule_for(target) else {
            if is_goal {
                self.run.project_code(&[]);
            }
            return;
        };
        if self.made.len() > limits::EXPANSION {
            return self.run.reader.cut_short(limits::Limit::List);
        }
        if self.made.iter().any(|made| made == target) || !self.run.reader.descend() {
            return;
        }
        self.made.push(target.to_owned());
        let prerequisites: Vec<String> = rule.prerequisites.iter().map(|name| name.replace('%', &stem)).collect();
        prerequisites.iter().for_each(|name| self.build(name, false));
        let automatic = [
            ("@", target.to_owned()),
            ("<", prerequisites.first().cloned().unwrap_or_default()),
            ("^", prerequisites.join(" ")),
            ("*", stem),
        ];
        self.variables.extend(automatic.map(|(name, value)| (name.to_owned(), value)));
        let lines: Vec<String> = rule.recipe.iter().map(|line| self.expand(line)).collect();
        let lines: Vec<&str> = lines.iter().flat_map(|line| line.lines()).collect();
        let plain = |line: &str| line.trim_start_matches(['@', '-', '+', ' ', '\t']).to_owned();
        let script: String = match self.rules.contains_key(".ONESHELL") {
            true => lines.iter().map(|line| plain(line) + "\n").collect(),
            false => lines
                .iter()
                .map(|line| {
                    format!(
                        "( :\n{}\n){}\n",
                        plain(line),
                        if line.trim_start_matches('@').starts_with('-') { " || true" } else { "" }
                    )
                })
                .collect(),
        };
        self.overrides.clone().into_iter().for_each(|(name, value)| self.run.state.set(&name, vec![value]));
        self.run.shell(&format!("set -e\n{script}"), &[]);
        self.run.reader.ascend();
    }
}
