//! From the past calls that were kept to steps that work on another day.

use std::path::{Path, PathBuf};

use guards::base::secrets;
use guards::base::words::Words;
use guards::host::hermes::user_home;
use guards::model::Action;
use guards::model::action::Shell;
use guards::reading::{Verb, paths};
use serde_json::Value;

use super::blanks::Blanker;
use super::bundle::{Bundle, SkillFile, path_in};
use super::inline;
use super::shell::{self, Command, Word};
use super::step::{Form, Step, as_word, shown};
use crate::playbooks::{PastCall, WRITERS};

/// What is done to a script while it is being made, or after it has served.
const TENDERS: Words<'_> = Words("chmod rm unlink touch sed cat head tail wc ls");

fn file_in<'b>(word: &Word, past: &PastCall, bundle: &'b Bundle) -> Option<(&'b SkillFile, usize)> {
    bundle.files.iter().find_map(|file| Some((file, path_in(word, file.origin.as_ref()?, past)?)))
}

/// Whether all that a command does is to make, mend, show or remove files that the skill has.
fn only_tends(command: &Command, past: &PastCall, bundle: &Bundle) -> bool {
    let is_bundled = |word: &Word| file_in(word, past, bundle).is_some();
    let mut operands: Vec<&Word> = command.arguments().iter().filter(|word| !word.value.starts_with('-')).collect();
    if matches!(command.program(), "chmod" | "sed") && !operands.is_empty() {
        operands.remove(0);
    }
    let names_only_those = !operands.is_empty() && operands.iter().all(|word| is_bundled(word));
    (WRITERS.has(command.program()) && command.outputs.iter().any(is_bundled))
        || ((TENDERS.has(command.program()) || command.program() == "tee")
            && names_only_those
            && !command.writes_a_file())
}

fn without_tending(mut text: String, past: &PastCall, bundle: &Bundle) -> String {
    loop {
        let commands = shell::layout(&text).commands;
        let mut tending = (0..commands.len()).filter(|index| only_tends(&commands[*index], past, bundle));
        match tending.find_map(|index| shell::without(&text, &commands, index)) {
            Some(shorter) => text = shorter,
            None => return text,
        }
    }
}

/// Points a command at the skill's own files, and lets it find its folders made already.
fn made_repeatable(text: &str, past: &PastCall, bundle: &Bundle) -> String {
    let mut edits = Vec::new();
    for command in shell::layout(text).commands {
        if command.program() == "mkdir" && !command.arguments().iter().any(|word| word.value.starts_with('-')) {
            let end = command.words[command.program_at()].span.end;
            edits.push((end..end, " -p".to_owned()));
        }
        for word in command.words.iter().chain(&command.inputs) {
            let new = match file_in(word, past, bundle) {
                Some(_) if command.program() == "rm" => String::new(),
                Some((file, start)) if !file.stays => format!("{}\"{}\"", &word.value[..start], file.path()),
                _ => continue,
            };
            edits.push((word.span.clone(), new));
        }
    }
    shell::edited(text, edits)
}

/// Code that held outside text is left out. If it wrote one file, the follower can write that itself.
fn in_place_of_code(past: &PastCall) -> Option<(Form, String)> {
    let files: Vec<&Path> = past.paths(Verb::writes).into_iter().filter(|path| path.extension().is_some()).collect();
    let [file] = files[..] else { return None };
    Some((Form::Compose, shown(file)))
}

fn of_command(
    shell: &Shell,
    past: &PastCall,
    blanker: &mut Blanker<'_>,
    bundle: &mut Bundle,
) -> Option<(Form, String)> {
    let mut text = without_tending(shell.command.clone()?.trim().to_owned(), past, bundle);
    while let Some(found) = inline::first_in(&text) {
        if !bundle.admits(blanker.origins, "Code in a command", &found.code, blanker.call) {
            return in_place_of_code(past);
        }
        text = found.moved_out(&text, past.directory(), bundle);
    }
    let text = blanker.in_command_line(&made_repeatable(&text, past, bundle));
    let is_idle =
        |command: &Command| command.program() == "cd" || (command.program() == "echo" && command.outputs.is_empty());
    let was_cut = Some(text.as_str()) != shell.command.as_deref().map(str::trim);
    let is_empty = was_cut && shell::layout(&text).commands.iter().all(is_idle);
    (!is_empty).then_some((Form::Run { is_background: shell.is_background }, text))
}

fn of_code(code: &str, past: &PastCall, blanker: &Blanker<'_>, bundle: &mut Bundle) -> Option<(Form, String)> {
    if !bundle.admits(blanker.origins, "The session's Python code", code, blanker.call) {
        return in_place_of_code(past);
    }
    if inline::calls_tools(code) {
        return Some((Form::Code, code.trim_matches('\n').to_owned()));
    }
    if let modules @ [_, ..] = &inline::rarer_modules(code)[..] {
        let modules = modules.join(", ");
        bundle.missing.push(format!("The session's Python code now runs with python3, which must have {modules}."));
    }
    Some((Form::Run { is_background: false }, inline::command_for(code, past.directory(), bundle)))
}

/// A change to the session's own text is part of that text, and a script of the owner's stays mended.
fn of_patch(past: &PastCall, later: &[PastCall]) -> Option<(Form, String)> {
    let is_run_later = |file: &Path| later.iter().any(|other| other.paths(|verb| verb == Verb::Run).contains(&file));
    let mut files = past.paths(Verb::writes);
    files.retain(|file| !is_run_later(file));
    Some((Form::Edit, shown(files.first()?)))
}

pub fn of_call(mut blanker: Blanker<'_>, bundle: &mut Bundle) -> Option<Step> {
    let (calls, index) = (&blanker.origins.transcript.calls, blanker.call);
    let past = &calls[index];
    let first_path = || past.paths(|_| true).first().map(|path| shown(path));
    let was_written = |file: &PathBuf| calls[..index].iter().any(|earlier| earlier.spelled.contains(file));
    let (form, text) = match past.action() {
        Action::Shell(shell) => of_command(shell, past, &mut blanker, bundle)?,
        Action::Code(code) => of_code(code.as_deref()?, past, &blanker, bundle)?,
        Action::Read(_) => (Form::Read, first_path().map(|path| blanker.chosen_file(&path).unwrap_or(path))?),
        Action::Write { .. } => (Form::Compose, first_path()?),
        Action::Patch(_) if past.spelled.iter().any(was_written) => return None,
        Action::Patch(_) if !past.spelled.is_empty() => (Form::Compose, first_path()?),
        Action::Patch(_) => of_patch(past, &calls[index..])?,
        _ => {
            let mut arguments = Value::Object(past.call.tool.args.clone());
            blanker.in_value(
                "",
                &mut arguments,
                !past.changes_nothing() && !matches!(past.action(), Action::Delegate { .. }),
            );
            (Form::Call { tool: past.call.tool.tool.clone() }, arguments.to_string())
        }
    };
    Some(Step { blanks: blanker.blanks, ..Step::new(form, secrets::redact(&text).into_owned(), index) })
}

pub fn directory_of(past: &PastCall) -> PathBuf {
    match past.action() {
        Action::Shell(Shell { workdir: Some(workdir), .. }) => {
            paths::tidy(&paths::absolute(workdir, past.directory(), &user_home()))
        }
        _ => past.directory().to_owned(),
    }
}

/// Keeps one of each set of like steps: the last, as after a mend, unless another step needs the first.
pub fn without_repeats(steps: Vec<Step>, calls: &[PastCall]) -> Vec<Step> {
    let mut kept: Vec<Step> = Vec::new();
    for step in steps {
        let is_like = |other: &Step| {
            let is_same_place =
                !step.is_command() || directory_of(&calls[other.past]) == directory_of(&calls[step.past]);
            other.form == step.form && other.text == step.text && is_same_place
        };
        let Some(at) = kept.iter().position(is_like) else {
            kept.push(step);
            continue;
        };
        let made = calls[kept[at].past].paths(Verb::writes);
        let needs_it = |other: &Step| {
            let is_inside = |path: &&Path| made.iter().any(|made| path.starts_with(made));
            let is_only_a_look = calls[other.past].changes_nothing() && !other.has_picks();
            other.has_picks() || (!is_only_a_look && calls[other.past].paths(|_| true).iter().any(is_inside))
        };
        if !step.has_picks() && !kept[at + 1..].iter().any(needs_it) {
            kept.remove(at);
            kept.push(step);
        }
    }
    kept
}

/// Adds a `cd` wherever the follower's terminal would not stand where the session's did.
pub fn add_moves(steps: &mut [Step], calls: &[PastCall], start: &Path) {
    let mut current = start.to_owned();
    for step in steps.iter_mut().filter(|step| matches!(step.form, Form::Run { .. })) {
        let (past, moves_itself) = (&calls[step.past], step.text.starts_with("cd /") || step.text.starts_with("cd ~"));
        let directory = directory_of(past);
        if directory != current && !moves_itself {
            step.text = format!("cd {} && {}", as_word(&directory), step.text);
        }
        let moved_to = past.call.reading.final_directories.first().filter(|_| step.text.contains("cd "));
        current = moved_to.cloned().unwrap_or(directory);
    }
}
