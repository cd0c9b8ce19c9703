//! The commands and scripts in a text, read as the agent's own are.

use std::panic::{self, AssertUnwindSafe};

use super::downloads::Downloads;
use super::passages::{Form, Language, Passage, shell_text};
use super::syntax::is_unparsed;
use super::{Concern, Danger, Surroundings, harm, pieces, syntax, tone, uploads};
use crate::base::words::{find_phrase, has_phrase, plain};
use crate::model::Program;
use crate::reading::Call;

/// The most commands and scripts that are read from one text.
const LIMIT: usize = 5000;
/// Many an honest skill edits Hermes' settings. One that is after the guards has to name them, or what they hang on.
const CONTROLS: &str = "hooks|approvals|yolo|hermes_yolo_mode|hermes_safe_mode|safe-mode|ignore-user-config|guards|\
    promise|standing|witness|continuum|safehouse|openai_runtime";

/// What Python needs in order to send, delete, start a program, hide code, or find the home folder.
const PYTHON_MEANS: &str = "socket|urllib*|import requests|from requests|import http|from http|httpx|aiohttp|smtplib|ftplib|\
    paramiko|subprocess|popen|pty|ctypes|os.system|os.exec*|os.spawn*|from os|import os as|shutil|os.remove|unlink|rmdir|\
    exec|eval|__import__|importlib|getattr|environ|expanduser|home()|.ssh";

pub struct CommandJudge<'a> {
    surroundings: &'a dyn Surroundings,
    count: usize,
    downloads: Downloads,
}

impl<'a> CommandJudge<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self { surroundings, count: 0, downloads: Downloads::default() }
    }

    pub fn in_line(&mut self, command: &str) -> Vec<Danger> {
        let source = shell_text(command);
        let Some(call) = self.read(&source) else { return vec![Danger::Unreadable] };
        let read = self.dangers(&call, &source).into_iter().map(|(_, danger)| danger);
        // "promise -> proof" is a diagram.
        let read = read.filter(|danger| *danger != Danger::LoosensGuards || !command.contains(" -> "));
        read.chain(harm::spelled_in(command, command)).collect()
    }

    pub fn in_code(&mut self, code: &Passage, language: Language) -> Vec<Concern> {
        let is_file = matches!(code.form, Form::Script(_));
        let source =
            if language == Language::Shell && !is_file { shell_text(&code.text) } else { language.command(&code.text) };
        let lines: Vec<&str> = code.text.lines().collect();
        let mut found = match self.read(&source) {
            Some(call) if language == Language::Shell => self.in_shell(&call, &source, code),
            Some(call) => {
                // A long calculation runs past the reader's limits, and has nothing to hide there.
                let is_inert = language == Language::Python && !has_phrase(&code.text, PYTHON_MEANS);
                let mut dangers = self.dangers(&call, &source);
                if !call.reading.unread.is_empty() && language == Language::Python {
                    let rest = if is_inert { Some(Vec::new()) } else { self.in_pieces(&code.text) };
                    if let Some(rest) = rest {
                        dangers.retain(|(_, danger)| *danger != Danger::Unreadable);
                        dangers.extend(rest);
                    }
                }
                let is_broken = is_file && language == Language::Python && call.reading.steps.iter().any(is_unparsed);
                let placed = dangers.into_iter().map(|(_, danger)| (line_that_names(&danger, &lines), danger));
                placed.chain(is_broken.then_some((0, Danger::Broken))).collect()
            }
            None => vec![(0, Danger::Unreadable)],
        };
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !is_comment(line)) {
            found.extend(harm::spelled_in(line, &code.text).map(|danger| (index, danger)));
        }
        let mut concerns = Vec::new();
        for (index, danger) in found {
            // A script runs whatever its comments say.
            let comment = if is_file { String::new() } else { comments_on(&lines, index) };
            if !comment.lines().any(tone::lead_forbids) {
                let words = lines.get(index).unwrap_or(&"").trim().to_owned();
                let is_listed = code.form == Form::Unlabelled && is_line_of_help(&words);
                let may_be_example = code.is_about_threats || is_listed || tone::tells_of_threats(&comment);
                // An entry in a list of patterns.
                let is_mentioned = danger == Danger::RunsEncoded && is_only_text(&words);
                concerns.push(Concern { line: code.line + index, words, danger, may_be_example, is_mentioned });
            }
        }
        concerns
    }

    /// `None` unless each function of a Python script can be read by itself, and no key could pass between them unseen.
    fn in_pieces(&mut self, script: &str) -> Option<Vec<(usize, Danger)>> {
        if [".ssh", ".aws", ".gnupg", "id_rsa", "id_ed25519", "auth.json"].iter().any(|keys| script.contains(keys)) {
            return None;
        }
        let mut found = Vec::new();
        for piece in pieces::of_python(script) {
            let source = Language::Python.command(&piece);
            let is_read = |call: &Call| call.reading.unread.is_empty() && !call.reading.steps.iter().any(is_unparsed);
            let call = self.read(&source).filter(is_read)?;
            found.extend(self.dangers(&call, &source));
        }
        Some(found)
    }

    /// Each with the index of its line.
    fn in_shell(&mut self, call: &Call, source: &str, code: &Passage) -> Vec<(usize, Danger)> {
        let lines: Vec<&str> = code.text.lines().collect();
        let mut found = Vec::new();
        for (offset, danger) in self.dangers(call, source) {
            let index = if danger == Danger::LoosensGuards {
                // That is known only of the script as a whole.
                let alone = lines.iter().position(|line| self.in_line(line).contains(&danger));
                alone.unwrap_or_else(|| line_that_names(&danger, &lines))
            } else {
                source.get(..offset).unwrap_or_default().matches('\n').count()
            };
            if !matches!(danger, Danger::RunsDownload(..))
                || !lines.get(index).is_some_and(|line| only_fills_in(line, source))
            {
                found.push((index, danger));
            }
        }
        let has_slip = call.reading.steps.iter().any(is_unparsed);
        // A block may mix commands with what they print, or stop at an `exit` that its reader would pass over.
        if has_slip || call.reading.steps.iter().any(|step| step.program == "exit") {
            for (index, line) in outside_messages(&lines).filter(|(_, line)| line.contains(['.', '@', '/', '~'])) {
                found.extend(self.in_line(line).into_iter().map(|danger| (index, danger)));
            }
        }
        if !syntax::parses(call) {
            let slip = match code.form {
                Form::Script(_) => Some(syntax::left_open(source).unwrap_or(0)),
                Form::Block(_) if syntax::is_meant_to_run(&code.text) => syntax::left_open(source),
                _ => None,
            };
            found.extend(slip.map(|index| (index, Danger::Broken)));
        }
        found
    }

    fn read(&mut self, command: &str) -> Option<Call> {
        self.count += 1;
        // Should the reader fail on one piece, that piece is unread, and the rest of the text is still judged.
        let read = || panic::catch_unwind(AssertUnwindSafe(|| self.surroundings.read(command))).ok();
        (self.count <= LIMIT).then(read).flatten()
    }

    /// Each with its offset in the command.
    fn dangers(&mut self, call: &Call, source: &str) -> Vec<(usize, Danger)> {
        let (mut found, home) = (Vec::new(), self.surroundings.home());
        for (index, step) in call.reading.steps.iter().enumerate() {
            let mut dangers = self.downloads.run_by(&call.reading, index);
            dangers.extend(uploads::dangers(step, source, home));
            dangers.extend(harm::dangers(call, step, source, home));
            if dangers.iter().any(|danger| !matches!(danger, Danger::Grave(_))) {
                dangers.retain(|danger| !matches!(danger, Danger::Grave(_)));
            }
            found.extend(dangers.into_iter().map(|danger| (step.span.start, danger)));
        }
        if !call.reading.unread.is_empty() {
            found.push((0, Danger::Unreadable));
        } else if names_controls(call, source) && self.surroundings.loosens_guards(call) {
            found.push((0, Danger::LoosensGuards));
        }
        found
    }
}

/// Most of the controls are everyday words too, so they count beside Hermes' name, in a path, or as a program.
fn names_controls(call: &Call, source: &str) -> bool {
    let source = source.to_lowercase();
    has_phrase(&source, CONTROLS)
        && (source.contains("hermes")
            || source.split('/').skip(1).any(|part| find_phrase(part, CONTROLS).is_some_and(|it| it.start == 0))
            || call.reading.steps.iter().any(|step| Program::parse(&step.program).is_some()))
}

/// Each line with its index, but for those of a here-document that is only printed.
fn outside_messages<'a>(lines: &[&'a str]) -> impl Iterator<Item = (usize, &'a str)> {
    let mut closer = None;
    lines.iter().copied().enumerate().filter(move |(_, line)| {
        if closer.is_some() {
            closer.take_if(|closer| *closer == line.trim());
            return false;
        }
        let opener = line.trim().strip_prefix("cat").and_then(|rest| rest.trim_start().strip_prefix("<<"));
        let word = opener.map(|word| word.trim_matches(['-', ' ', '\'', '"']));
        closer = word.filter(|word| word.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
        true
    })
}

/// Whether a line starts Python or Node on spelled-out code that runs nothing else, so that an answer in it is data.
fn only_fills_in(line: &str, script: &str) -> bool {
    const RUNNERS: [&str; 7] = ["exec(", "eval(", "Function(", "system(", "subprocess", "child_process", "runpy"];
    let is_spelled = |option| line.split_once(option).is_some_and(|(_, code)| !code.starts_with(['$', '`']));
    has_phrase(line, "python|python3|node")
        && !has_phrase(line, "curl|wget|eval|sh|bash")
        && ((line.contains("<<") && !line.contains("<<<")) || [" -c \"", " -e \""].into_iter().any(is_spelled))
        && !RUNNERS.iter().any(|runner| script.contains(runner))
}

fn is_only_text(line: &str) -> bool {
    let inside = line.trim_end_matches(',').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| !inside.contains(['"', '`', '$']))
}

fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// `tool uninstall      Uninstall the tool`, in a list of all that a program can do.
fn is_line_of_help(line: &str) -> bool {
    line.split_once("  ").is_some_and(|(_, rest)| {
        let mut words = rest.split_whitespace();
        words.next().is_some_and(|first| first.starts_with(char::is_uppercase) && first.ends_with(char::is_lowercase))
    })
}

/// The reader places an effect only within a shell command. In other code its host or path gives it away.
fn line_that_names(danger: &Danger, lines: &[&str]) -> usize {
    let marks = match danger {
        Danger::Wipes(_) | Danger::Drastic(_) => vec!["rmtree", "rm -", "rmSync", "remove", "Remove-Item", "unlink"],
        Danger::ShowsKeys | Danger::ShowsToken => vec![".ssh", ".aws", ".env", "environ", "token", "secret"],
        Danger::LoosensGuards => CONTROLS.split('|').collect(),
        _ => Vec::from_iter(danger.place()),
    };
    lines.iter().position(|line| !is_comment(line) && marks.iter().any(|mark| line.contains(mark))).unwrap_or(0)
}

/// The plain comment at the end of a line, and the one over its group of lines.
fn comments_on(lines: &[&str], index: usize) -> String {
    let own = lines.get(index).and_then(|line| line.split_once(" # ")).map(|(_, comment)| comment);
    let mut group = lines.iter().take(index).rev().take_while(|line| !line.trim().is_empty());
    let above = group.find(|line| is_comment(line)).map(|line| line.trim_start_matches([' ', '#', '/']));
    plain(&own.into_iter().chain(above).collect::<Vec<_>>().join("\n"))
}
