//! Code that was handed straight to an interpreter. It becomes a script, which can be read and takes parameters.
//!
//! Hermes also refuses such code in a cron job, where nobody has seen it. The owner sees a skill's scripts first.

use std::ops::Range;
use std::path::Path;

use guards::base::words::Words;
use guards::host::hermes::HERMES;
use guards::model::Action;

use super::bundle::{self, Bundle};
use super::shell::{self, Command};
use crate::playbooks::PastCall;

/// Interpreters, with the option that takes code and the ending of their scripts.
const INTERPRETERS: [(&str, &str, &str); 6] = [
    ("python", "-c", "py"),
    ("node", "-e", "js"),
    ("ruby", "-e", "rb"),
    ("perl", "-e", "pl"),
    ("bash", "-c", "sh"),
    ("sh", "-c", "sh"),
];
const COMMON_MODULES: Words<'_> = Words(
    "__future__ argparse base64 calendar collections csv dataclasses datetime decimal email fnmatch functools glob \
     gzip hashlib html http io itertools json logging math operator os pathlib pprint random re shutil socket sqlite3 \
     ssl statistics string subprocess sys tarfile tempfile textwrap time typing urllib xml zipfile zoneinfo",
);

pub struct Inline {
    pub code: String,
    ending: &'static str,
    /// Where the command starts.
    start: usize,
    /// Where the script's path goes.
    place: Range<usize>,
    /// What else has to go.
    rest: Vec<Range<usize>>,
}

fn in_command(text: &str, command: &Command) -> Option<Inline> {
    let (_, option, ending) = *INTERPRETERS.iter().find(|(name, ..)| *name == command.program())?;
    let (start, after_program) = (command.span.start, command.words[command.program_at()].span.end);
    match (command.arguments(), &command.document) {
        ([flag, code, more @ ..], _)
            if flag.value == option && code.is_literal && (more.is_empty() || ending == "py") =>
        {
            let place = after_program..code.span.end;
            Some(Inline { code: code.value.clone(), ending, start, place, rest: Vec::new() })
        }
        (arguments, Some(document))
            if arguments.first().is_none_or(|it| it.value == "-") && document.is_literal(text) =>
        {
            let place = after_program..arguments.first().map_or(after_program, |dash| dash.span.end);
            let opener = text[..document.opener.start].trim_end().len()..document.opener.end;
            let rest = vec![opener, document.body.start..document.end];
            Some(Inline { code: text[document.body.clone()].to_owned(), ending, start, place, rest })
        }
        _ => None,
    }
}

pub fn first_in(text: &str) -> Option<Inline> {
    shell::layout(text).commands.iter().find_map(|command| in_command(text, command))
}

pub fn is_code(past: &PastCall) -> bool {
    matches!(past.action(), Action::Code(_)) || past.action().command().and_then(first_in).is_some()
}

pub fn calls_tools(code: &str) -> bool {
    bundle::imports(code).contains(&HERMES.library.module)
}

/// The modules that a plain `python3` may lack.
pub fn rarer_modules(code: &str) -> Vec<&str> {
    bundle::imports(code).into_iter().filter(|module| !COMMON_MODULES.has(module)).collect()
}

/// Adds the code as a script, unless it is there already, and returns the word that names it.
fn script_for(code: &str, ending: &str, bundle: &mut Bundle) -> String {
    let text = format!("{}\n", code.trim_matches('\n'));
    let known = bundle.files.iter().find(|file| file.origin.is_none() && file.text == text).map(|file| file.path());
    format!("\"{}\"", known.unwrap_or_else(|| bundle.add("scripts", &format!("task.{ending}"), &text).path()))
}

/// Python looks for modules beside a script, and for other code in the current folder.
fn module_path(code: &str, directory: &Path) -> &'static str {
    if bundle::local_imports(code, directory).iter().any(|module| module.exists()) { "PYTHONPATH=. " } else { "" }
}

/// The command that runs the code of a tool call.
pub fn command_for(code: &str, directory: &Path, bundle: &mut Bundle) -> String {
    format!("{}python3 {}", module_path(code, directory), script_for(code, "py", bundle))
}

impl Inline {
    /// The command line, with a script in the code's place.
    pub fn moved_out(self, text: &str, directory: &Path, bundle: &mut Bundle) -> String {
        let mut edits = vec![
            (self.start..self.start, module_path(&self.code, directory).to_owned()),
            (self.place, format!(" {}", script_for(&self.code, self.ending, bundle))),
        ];
        edits.extend(self.rest.into_iter().map(|span| (span, String::new())));
        shell::edited(text, edits).trim().to_owned()
    }
}
