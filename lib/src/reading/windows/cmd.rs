//! cmd.exe. Its grammar is a few separators, double quotes and `^`, so it is split here by hand. Every branch of an
//! `if` counts as taken.

use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, UNSURE};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::programs;
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::{self, Stream};
use crate::reading::{Kind, Language, Limit, limits};

#[derive(Clone, PartialEq, Eq)]
enum Token {
    Word(String),
    /// `>` or `>>`.
    Output,
    Open,
    Close,
    /// `&`, `|` and their doubles.
    Next,
    EndOfLine,
}

impl Token {
    fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn is(&self, keywords: &str) -> bool {
        self.word().is_some_and(|word| Words(keywords).has(&word.trim_start_matches('@').to_ascii_lowercase()))
    }
}

fn split_line(line: &str, tokens: &mut Vec<Token>) {
    let (mut word, mut is_quoted) = (None::<String>, false);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' => (is_quoted, word) = (!is_quoted, word.or(Some(String::new()))),
            _ if is_quoted => word.get_or_insert_default().push(character),
            '^' => word.get_or_insert_default().extend(characters.next()),
            ' ' | '\t' | ',' | '<' | '&' | '|' | '>' | '(' | ')' => {
                let is_descriptor = character == '>' && matches!(word.as_deref(), Some("1" | "2"));
                tokens.extend(word.take().filter(|_| !is_descriptor).map(Token::Word));
                match character {
                    // `2>&1` names no file.
                    '>' if characters.next_if_eq(&'&').is_some() => drop(characters.next()),
                    '>' => tokens.push(Token::Output),
                    '(' => tokens.push(Token::Open),
                    ')' => tokens.push(Token::Close),
                    '&' | '|' => tokens.push(Token::Next),
                    _ => {}
                }
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    tokens.extend(word.map(Token::Word).into_iter().chain([Token::EndOfLine]));
}

fn split(text: &str) -> Vec<Token> {
    let is_remark = |line: &&str| line.starts_with(':') || line.to_ascii_lowercase().starts_with("rem ");
    let mut tokens = Vec::new();
    let joined = text.replace("\r\n", "\n").replace("^\n", "");
    let lines = joined.lines().map(|line| line.trim_start_matches(['@', ' ', '\t']));
    lines.filter(|line| !is_remark(line)).for_each(|line| split_line(line, &mut tokens));
    tokens
}

/// The tokens up to the end of the line or of the brackets around them, and the rest.
fn clause(tokens: &[Token]) -> (&[Token], &[Token]) {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth < 0 || (depth == 0 && *token == Token::EndOfLine)
    });
    tokens.split_at(end.unwrap_or(tokens.len()))
}

/// What follows the condition of an `if`.
fn after_condition(tokens: &[Token]) -> &[Token] {
    let tokens = &tokens[tokens.iter().take_while(|token| token.is("/i //i not")).count()..];
    let length = match tokens.first() {
        Some(first) if first.is("exist defined errorlevel") => 2,
        Some(Token::Word(comparison)) if comparison.contains("==") => 1,
        _ => 3,
    };
    tokens.get(length..).unwrap_or_default()
}

/// Git Bash needs a switch's slash doubled, and several may be run together, as in `/f/q`.
fn is_switch(word: &str) -> bool {
    let names = word.split(':').next().unwrap_or_default().trim_start_matches('/');
    word.starts_with('/')
        && if names.contains('/') { names.split('/').all(|name| name.len() == 1) } else { names.len() < 7 }
}

fn has_switch(words: &[String], names: &str) -> bool {
    let mut switches = words.iter().filter(|word| is_switch(word)).flat_map(|word| word.split('/'));
    switches.any(|switch| Words(names).has(&switch.to_ascii_lowercase()))
}

/// Puts a value in the place of a loop's variable or a script's argument: `%f`, `%%f`, or `%~dp0` and its kind.
fn substitute(word: &str, variable: char, value: &str) -> String {
    let path = value.replace('\\', "/");
    let (folder, name) = (format!("{}/", folder_name(&path)), base_name(&path));
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let forms = [
        ("~dpnx", value),
        ("~dp", &folder),
        ("~nx", name),
        ("~n", stem),
        ("~x", ending),
        ("~f", value),
        ("~", value),
        ("", value),
    ];
    forms.iter().fold(word.to_owned(), |word, (modifier, text)| {
        word.replace(&format!("%%{modifier}{variable}"), text).replace(&format!("%{modifier}{variable}"), text)
    })
}

struct Cmd<'r, 'a> {
    reader: &'r mut Reader<'a>,
    state: State,
}

pub fn read(reader: &mut Reader<'_>, text: &str, state: State) {
    if text.len() > limits::TEXT {
        return reader.cut_short(Limit::Text);
    }
    Cmd { reader, state }.run(&split(text));
}

impl Cmd<'_, '_> {
    /// `%NAME%`, `!NAME!` and `%1`.
    fn expand(&mut self, word: &str) -> String {
        let mut word = word.to_owned();
        for (digit, argument) in ('0'..='9').zip(self.state.arguments.iter()) {
            if word.matches('%').count() * argument.len() > limits::VALUE {
                self.reader.cut_short(Limit::BuiltText);
            } else if word.contains('%') {
                word = substitute(&word, digit, argument);
            }
        }
        let (mut expanded, mut rest) = (String::new(), word.as_str());
        while let Some(open) = rest.find(['%', '!']) {
            let (mark, after) = (&rest[open..=open], &rest[open + 1..]);
            let length = after.find(|next: char| !next.is_ascii_alphanumeric() && next != '_').unwrap_or(0);
            expanded += &rest[..open];
            rest = if length > 0 && after[length..].starts_with(mark) {
                let name = after[..length].to_ascii_uppercase();
                let value = self.reader.variable(&self.state, if name == "CD" { "PWD" } else { &name }).concat();
                expanded += &self.reader.afford(value);
                &after[length + 1..]
            } else {
                expanded += mark;
                after
            };
        }
        self.reader.afford(expanded + rest)
    }

    fn paths(&mut self, words: &[String]) -> Vec<String> {
        words.iter().flat_map(|word| self.reader.windows_paths(word, &self.state)).collect()
    }

    /// What the words name in their folders and in every folder below, as with `/s`.
    fn paths_below(&mut self, words: &[String]) -> Vec<String> {
        let everywhere = |word: &String| match word.replace('\\', "/") {
            folder if self.is_folder(&folder) => format!("{folder}/**/*"),
            pattern => format!("{}/**/{}", folder_name(&pattern), base_name(&pattern)),
        };
        let patterns: Vec<String> = words.iter().map(everywhere).collect();
        self.paths(&patterns)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.reader.kind_of(path, &self.state.directory) == Kind::Directory
    }

    /// Reads commands, and returns what they print.
    fn run(&mut self, mut tokens: &[Token]) -> Vec<Stream> {
        let mut printed = Vec::new();
        if !self.reader.descend() {
            return printed;
        }
        while let Some((first, rest)) = tokens.split_first().filter(|_| self.reader.work()) {
            tokens = match first {
                Token::Open | Token::Close | Token::Next | Token::EndOfLine => rest,
                _ if first.is("if") => after_condition(rest),
                _ if first.is("else call") => rest,
                _ if first.is("start") => {
                    let is_option =
                        |token: &&Token| token.word().is_some_and(|word| word.is_empty() || is_switch(word));
                    &rest[rest.iter().take_while(is_option).count()..]
                }
                _ if first.is("for") => {
                    let (whole, after) = clause(rest);
                    let ceiling = self.reader.budget.hold_back();
                    self.repeat(whole);
                    self.reader.budget.release(ceiling);
                    after
                }
                _ => {
                    let end =
                        tokens.iter().position(|end| matches!(end, Token::Close | Token::Next | Token::EndOfLine));
                    let (command, after) = tokens.split_at(end.unwrap_or(tokens.len()));
                    printed.push(self.simple(command));
                    after
                }
            };
        }
        self.reader.ascend();
        printed
    }

    /// `for [/r [FOLDER] | /f [OPTIONS]] %v in (SET) do BODY`.
    fn repeat(&mut self, tokens: &[Token]) -> Option<()> {
        let (head, rest) = tokens.split_at(tokens.iter().position(|token| token.is("in"))?);
        let (set, body) = rest.split_at(rest.iter().position(|token| token.is("do"))?);
        let (variable, options) = head.split_last()?;
        let variable = variable.word()?.chars().last()?;
        let [options, set] = [options, &set[1..]]
            .map(|part| part.iter().filter_map(Token::word).map(|word| self.expand(word)).collect::<Vec<_>>());
        let items = if has_switch(&options, "f") {
            self.lines_of(&set)
        } else if has_switch(&options, "r") {
            let root = options.iter().find(|word| !is_switch(word)).map_or(".", String::as_str);
            self.paths(&set.iter().map(|pattern| format!("{root}/**/{pattern}")).collect::<Vec<_>>())
        } else {
            self.paths(&set)
        };
        let mut turns = self.reader.turns(items, &self.state.directory);
        while let Some(item) = turns.next(self.reader) {
            let mut filled = |token: &Token| match token {
                Token::Word(word) => Token::Word(self.reader.afford(substitute(word, variable, &item))),
                other => other.clone(),
            };
            let turn: Vec<Token> = body[1..].iter().map(&mut filled).collect();
            self.run(&turn);
            self.reader.work().then_some(())?;
        }
        Some(())
    }

    /// The lines that `for /f` goes through: those of files, or of a command in quotes.
    fn lines_of(&mut self, set: &[String]) -> Vec<String> {
        let mut command: Vec<Token> = set.iter().map(|word| Token::Word(word.replace(['\'', '`'], ""))).collect();
        if !set.first().is_some_and(|first| first.starts_with(['\'', '`'])) {
            command.insert(0, Token::Word("type".to_owned()));
        }
        let printed = Stream::concat(self.run(&command));
        let text = self.reader.text_of(&printed).replace([UNSURE, '\r'], "");
        self.reader.list_of(stream::lines(&text), &self.state.directory)
    }

    fn simple(&mut self, tokens: &[Token]) -> Stream {
        let (mut words, mut outputs) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let is_output = index > 0 && tokens[index - 1] == Token::Output;
            let word = token.word().map(|word| if index == 0 { word.trim_start_matches('@') } else { word });
            if is_output { &mut outputs } else { &mut words }.extend(word.map(|word| self.expand(word)));
        }
        outputs.retain(|file| !file.eq_ignore_ascii_case("nul"));
        if words.is_empty() {
            words.push("rem".to_owned());
        }
        let step = self.reader.begin(&programs::named(&words), &self.state.directory, 0);
        let printed = self.command(step, &words);
        for path in self.paths(&outputs) {
            self.reader.write(step, &path, &self.state.directory, Reach::Target, &printed);
        }
        printed
    }

    fn command(&mut self, step: usize, words: &[String]) -> Stream {
        let (lowered, rest) = (words[0].to_ascii_lowercase(), &words[1..]);
        let operands: Vec<String> = rest.iter().filter(|word| !is_switch(word)).cloned().collect();
        match lowered.trim_end_matches(".exe") {
            "echo" | "echo." => return Stream::of_lines([rest.join(" ")]),
            "cls" | "pause" | "title" | "exit" | "goto" | "setlocal" | "endlocal" | "ver" | "rem" | "chcp" => {}
            "cd" | "chdir" | "pushd" if operands.is_empty() => {}
            name @ ("cd" | "chdir" | "pushd") => {
                self.state.stack.extend((name == "pushd").then(|| self.state.directory.clone()));
                self.reader.change_folder(&operands.join(" "), &mut self.state);
            }
            "popd" => self.state.directory = self.state.stack.pop().unwrap_or(self.state.directory.clone()),
            "set" => {
                if let Some((name, value)) = rest.join(" ").split_once('=') {
                    self.reader.assign(&mut self.state, &name.to_ascii_uppercase(), vec![value.to_owned()]);
                }
            }
            "dir" | "tree" => return self.list(step, &operands, has_switch(rest, "s")),
            "forfiles" => self.for_files(rest),
            name if name.ends_with(".bat") || name.ends_with(".cmd") => self.script(step, words),
            name => match self.unix_twin(name, rest, &operands) {
                Some((unix, paths)) => return self.reader.as_unix(step, unix, &paths, &self.state),
                None => return self.reader.windows_program(step, words, &self.state, Stream::default()),
            },
        }
        Stream::of(ANYTHING)
    }

    /// The Unix command that does what a file command does, with its paths.
    fn unix_twin(&mut self, name: &str, words: &[String], operands: &[String]) -> Option<(&'static str, Vec<String>)> {
        let has = |names| has_switch(words, names);
        let unix = match name {
            "del" | "erase" if has("s") => return Some(("rm -r", self.paths_below(operands))),
            // Given a folder, `del` deletes the files in it.
            "del" | "erase" | "rd" | "rmdir" => "rm -r",
            "md" | "mkdir" => "mkdir",
            "move" | "ren" | "rename" => "mv",
            "copy" => "cp",
            "xcopy" | "robocopy" if has("l") => "ls",
            "xcopy" | "robocopy" if has("mir purge") => "rsync --delete",
            "xcopy" | "robocopy" if has("move mov") => "rsync --remove-source-files",
            "xcopy" | "robocopy" => "rsync",
            "mklink" => "ln -sT",
            "attrib" | "icacls" | "takeown" => "chmod --reference=",
            "type" | "more" | "fc" | "find" | "findstr" => "cat",
            "where" => "ls",
            _ => return None,
        };
        let mut operands = operands.to_vec();
        match (name, operands.as_mut_slice()) {
            ("ren" | "rename", [old, new]) => *new = format!("{}/{new}", folder_name(&old.replace('\\', "/"))),
            ("copy" | "move", [_]) => operands.push(".".to_owned()),
            ("xcopy" | "robocopy", [source, ..]) => {
                let is_file = self.reader.kind_of(&source.replace('\\', "/"), &self.state.directory) == Kind::File;
                source.extend((!is_file && !source.contains('*')).then_some('/'));
                operands.truncate(2);
            }
            ("mklink", _) => operands.reverse(),
            ("attrib", _) => operands.retain(|word| !word.starts_with(['+', '-'])),
            _ => {}
        }
        Some((unix, self.paths(&operands)))
    }

    fn list(&mut self, step: usize, operands: &[String], is_recursive: bool) -> Stream {
        let operands = if operands.is_empty() { &[".".to_owned()] } else { operands };
        let paths = self.paths(operands);
        let names = self.reader.as_unix(step, "ls", &paths, &self.state);
        if is_recursive { Stream::of_lines(self.paths_below(operands)) } else { names }
    }

    fn for_files(&mut self, words: &[String]) {
        let value = |switch| words.windows(2).find(|pair| has_switch(&pair[..1], switch)).map(|pair| pair[1].as_str());
        let below = if has_switch(words, "s") { "**/" } else { "" };
        let pattern = format!("{}/{below}{}", value("p").unwrap_or("."), value("m").unwrap_or("*"));
        for path in self.paths(&[pattern]) {
            let quoted = format!("\"{}\"", join(&self.state.directory, &path));
            let command = value("c").unwrap_or_default().replace("@path", &quoted).replace("@file", &quoted);
            let command = self.reader.afford(command);
            self.run(&split(&command));
        }
    }

    fn script(&mut self, step: usize, words: &[String]) {
        let file = words[0].replace('\\', "/");
        let Some((path, text)) = self.reader.script(step, &file, &words[1..], &self.state, &Stream::default()) else {
            return;
        };
        let arguments = [&[path.to_string_lossy().into_owned()], &words[1..]].concat();
        self.reader.running.push(path);
        self.reader.windows_script(step, Language::Cmd, &text, &self.state.child(arguments));
        self.reader.running.pop();
    }
}
