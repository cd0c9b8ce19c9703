//! cmd.exe. Its grammar is a few separators, double quotes and `^`, so it is split here by hand.

use crate::reading::holes::ANYTHING;
use crate::reading::locate::{Reach, folder_name};
use crate::reading::programs::{self, lists};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::{Doubt, limits};

#[derive(Default)]
struct Command {
    words: Vec<String>,
    outputs: Vec<String>,
}

fn split(line: &str) -> Vec<Command> {
    let (mut commands, mut command, mut word) = (Vec::new(), Command::default(), None::<String>);
    let (mut is_quoted, mut is_output) = (false, false);
    let mut characters = line.chars().chain(['&']).peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' => (is_quoted, word) = (!is_quoted, word.or(Some(String::new()))),
            _ if is_quoted && characters.peek().is_some() => word.get_or_insert_default().push(character),
            '^' => word.get_or_insert_default().extend(characters.next()),
            ' ' | '\t' | ',' | '&' | '|' | '>' | '<' | '(' | ')' => {
                let is_descriptor = character == '>' && matches!(word.as_deref(), Some("1" | "2"));
                if let Some(word) = word.take().filter(|_| !is_descriptor) {
                    if std::mem::take(&mut is_output) { command.outputs.push(word) } else { command.words.push(word) }
                }
                is_output |= character == '>' && characters.next_if_eq(&'&').and_then(|_| characters.next()).is_none();
                let ends_loop_list =
                    character == ')' && command.words.first().is_some_and(|first| first.eq_ignore_ascii_case("for"));
                if "&|".contains(character) || (character == ')' && !ends_loop_list) {
                    commands.push(std::mem::take(&mut command));
                }
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    commands
}

struct Cmd<'r, 'a> {
    reader: &'r mut Reader<'a>,
    state: State,
}

pub fn read(reader: &mut Reader<'_>, step: usize, text: &str, state: State) {
    if text.len() > limits::TEXT {
        return reader.give_up(step, Doubt::OverLimit, text, &state.directory);
    }
    let mut cmd = Cmd { reader, state };
    let joined = text.replace("\r\n", "\n").replace("^\n", "");
    for line in joined.lines().map(|line| line.trim_start_matches(['@', ' ', '\t'])) {
        let is_remark = line.starts_with(':') || line.to_ascii_lowercase().starts_with("rem ");
        for command in split(line).iter().filter(|_| !is_remark) {
            let [words, outputs] = [&command.words, &command.outputs]
                .map(|words| words.iter().map(|word| cmd.expand(word)).collect::<Vec<_>>());
            cmd.run(&words, &outputs);
        }
    }
}

impl Cmd<'_, '_> {
    /// `%NAME%` and `!NAME!`.
    fn expand(&mut self, word: &str) -> String {
        let (mut expanded, mut rest) = (String::new(), word);
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        };
        while let Some(open) = rest.find(['%', '!']) {
            let (mark, after) = (&rest[open..=open], &rest[open + 1..]);
            expanded += &rest[..open];
            rest = match after.split_once(mark).filter(|(name, _)| is_name(name)) {
                Some((name, after)) => {
                    let name = name.to_ascii_uppercase();
                    expanded += &self.reader.variable(&self.state, if name == "CD" { "PWD" } else { &name }).concat();
                    after
                }
                None => {
                    expanded += mark;
                    after
                }
            };
        }
        self.reader.afford(expanded + rest)
    }

    fn paths(&mut self, words: &[&String]) -> Vec<String> {
        words.iter().flat_map(|word| self.reader.windows_paths(word, &self.state)).collect()
    }

    fn run(&mut self, words: &[String], outputs: &[String]) {
        if (words.is_empty() && outputs.is_empty()) || !self.reader.work() || !self.reader.descend() {
            return;
        }
        let step = self.reader.begin(
            &programs::named(if words.is_empty() { outputs } else { words }),
            &self.state.directory,
            0,
        );
        for file in outputs.iter().filter(|file| !file.eq_ignore_ascii_case("nul")) {
            for path in self.paths(&[file]) {
                self.reader.write(step, &path, &self.state.directory, Reach::Target, &Stream::of(ANYTHING));
            }
        }
        if let Some((name, rest)) = words.split_first() {
            self.command(step, name.to_ascii_lowercase().trim_end_matches(".exe"), words, rest);
        }
        self.reader.ascend();
    }

    fn command(&mut self, step: usize, name: &str, words: &[String], rest: &[String]) {
        // Git Bash needs a switch's slash doubled.
        let is_switch = |word: &&String| {
            word.starts_with('/')
                && !word.trim_start_matches('/').contains('/')
                && word.split(':').next().is_some_and(|flag| flag.len() < 8)
        };
        let has = |switch: &str| {
            rest.iter().filter(is_switch).any(|word| word.trim_start_matches('/').eq_ignore_ascii_case(switch))
        };
        let operands: Vec<&String> = rest.iter().filter(|word| !is_switch(word)).collect();
        let mut paths = if lists("echo set for if call start", name) { Vec::new() } else { self.paths(&operands) };
        let unix = match name {
            "del" | "erase" if has("s") => {
                let below = operands
                    .iter()
                    .map(|word| word.replace('\\', "/"))
                    .map(|word| format!("{}/**/{}", folder_name(&word), crate::reading::locate::base_name(&word)));
                paths.extend(
                    below
                        .collect::<Vec<_>>()
                        .iter()
                        .flat_map(|word| self.reader.windows_paths(word, &self.state))
                        .collect::<Vec<_>>(),
                );
                "rm -r"
            }
            // Given a folder, `del` deletes the files in it.
            "del" | "erase" | "rd" | "rmdir" => "rm -r",
            "md" | "mkdir" => "mkdir",
            "move" => "mv",
            "copy" => "cp",
            "xcopy" | "robocopy" => {
                paths.truncate(2);
                paths
                    .iter_mut()
                    .take(1)
                    .filter(|source| self.reader.kind_of(source, &self.state.directory) != crate::reading::Kind::File)
                    .for_each(|source| source.push('/'));
                if has("mir") || has("purge") {
                    "rsync --delete"
                } else if has("move") || has("mov") {
                    "rsync --remove-source-files"
                } else {
                    "rsync"
                }
            }
            "ren" | "rename" if paths.len() > 1 => {
                let folder = folder_name(&paths[0]).to_owned();
                paths.last_mut().into_iter().for_each(|name| *name = format!("{folder}/{name}"));
                "mv"
            }
            "mklink" => {
                paths.reverse();
                "ln -sT"
            }
            "attrib" | "icacls" | "takeown" => {
                paths.retain(|path| !path.starts_with(['+', '-']));
                "chmod --reference="
            }
            "type" | "more" | "fc" | "find" | "findstr" => "cat",
            "dir" | "tree" | "where" => "ls",
            _ => return self.other(step, name, words, &operands),
        };
        self.reader.as_unix(step, unix, &paths, &self.state);
    }

    fn other(&mut self, step: usize, name: &str, words: &[String], operands: &[&String]) {
        let after = |keyword: &str| words.iter().position(|word| word.eq_ignore_ascii_case(keyword)).map(|at| at + 1);
        match name {
            "echo" | "echo." | "cls" | "pause" | "title" | "exit" | "goto" | "setlocal" | "endlocal" | "ver"
            | "rem" => {}
            "cd" | "chdir" | "pushd" if !operands.is_empty() => {
                self.state.stack.push(self.state.directory.clone());
                self.reader.change_folder(
                    &operands.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(" "),
                    &mut self.state,
                );
            }
            "cd" | "chdir" | "pushd" => {}
            "popd" => self.state.directory = self.state.stack.pop().unwrap_or(self.state.directory.clone()),
            "set" => words[1..]
                .join(" ")
                .split_once('=')
                .into_iter()
                .for_each(|(name, value)| self.state.set(&name.to_ascii_uppercase(), vec![value.to_owned()])),
            "call" | "start" | "else" => self.run(
                &operands.iter().filter(|word| !word.is_empty()).map(|word| (*word).clone()).collect::<Vec<_>>(),
                &[],
            ),
            "if" => {
                let condition = after("exist")
                    .or(after("defined"))
                    .or(after("errorlevel"))
                    .or_else(|| words.iter().position(|word| word.contains("==")));
                self.run(words.get(condition.map_or(4, |at| at + 1)..).unwrap_or_default(), &[]);
            }
            "for" => {
                let (Some(list), Some(body)) = (after("in"), after("do")) else { return };
                let root = words.iter().any(|word| word.eq_ignore_ascii_case("/r")).then(|| {
                    if operands.len() > 1 && !operands[0].starts_with('%') { operands[0].as_str() } else { "." }
                });
                let patterns: Vec<String> = words
                    .get(list..body - 1)
                    .unwrap_or_default()
                    .iter()
                    .map(|word| root.map_or(word.clone(), |root| format!("{root}/**/{word}")))
                    .collect();
                for item in self.paths(&patterns.iter().collect::<Vec<_>>()) {
                    self.run(
                        &words[body..].iter().map(|word| word.replace(&words[list - 2], &item)).collect::<Vec<_>>(),
                        &[],
                    );
                }
            }
            _ => {
                let words: Vec<String> = words
                    .iter()
                    .map(|word| if word.contains(' ') { word.clone() } else { word.replace('\\', "/") })
                    .collect();
                self.reader.program(step, &words, &self.state, Stream::default());
            }
        }
    }
}
