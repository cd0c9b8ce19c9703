//! The files that go into the skill: the scripts that the session wrote, in their final form, and what they are given.

use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::base::{files, secrets};
use guards::host::hermes::{HERMES, user_home};
use guards::model::Action;
use guards::reading::{Effect, Place, Step, Verb, World, paths};
use serde::Serialize;

use super::roles::Role;
use super::shell::{self, Word};
use super::step::{shown, unique};
use super::tokens;
use crate::playbooks::{Origins, PastCall};

const SIZE_LIMIT: u64 = 1 << 20;
const SCRIPT_ENDINGS: Words<'_> = Words("py sh bash zsh js mjs cjs ts rb pl php r lua awk jq sql ps1");
/// They move a file about or show it, and make no use of its text.
const HANDLERS: Words<'_> = Words("cat tee echo printf touch chmod rm head tail wc ls cp mv git sed grep test [");
/// A script with one of these finds other files from where it lies itself.
const SELF_LOCATING: Words<'_> = Words("__file__ __dirname import.meta BASH_SOURCE $0 ${0 require('. require(\".");

#[derive(Clone, Debug, Serialize)]
pub struct SkillFile {
    /// Its path in the skill's folder.
    pub name: String,
    pub text: String,
    /// Where the session had it, if that was in a file.
    #[serde(skip)]
    pub origin: Option<PathBuf>,
    /// It works only where it is, and the skill has a spare copy.
    #[serde(skip)]
    pub stays: bool,
    /// The parameters that it takes from the environment.
    #[serde(skip)]
    pub parameters: Vec<String>,
}

#[derive(Default)]
pub struct Bundle {
    pub files: Vec<SkillFile>,
    pub missing: Vec<String>,
}

pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The first names of the modules that Python code imports.
pub fn imports(code: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for statement in code.split(['\n', ';']).map(str::trim) {
        let listed = match statement.split_once(' ') {
            Some(("import", names)) => names,
            Some(("from", rest)) if rest.contains(" import ") => rest.split(' ').next().unwrap_or_default(),
            _ => continue,
        };
        modules.extend(listed.split(',').filter_map(|name| name.trim().split(['.', ' ']).next()));
    }
    modules.retain(|module| !module.is_empty());
    modules
}

/// The modules in a folder that Python code imports.
pub fn local_imports(code: &str, folder: &Path) -> Vec<PathBuf> {
    let candidates = imports(code).into_iter().flat_map(|name| [format!("{name}.py"), format!("{name}/__init__.py")]);
    candidates.map(|name| folder.join(name)).collect()
}

/// Where in a word a file's path begins, as in `--exclude-from=FILE` and `@FILE`, if the word names that file.
pub fn path_in(word: &Word, file: &Path, past: &PastCall) -> Option<usize> {
    let start = word.value.rfind(['=', '@']).map_or(0, |at| at + 1);
    let spelled = &word.value[start..];
    if Path::new(spelled).file_name() != file.file_name() {
        return None;
    }
    let world = World::live(user_home());
    let moved_to = past.call.reading.steps.iter().flat_map(|step| &step.directories).map(PathBuf::as_path);
    let mut directories = moved_to.chain([past.directory()]);
    directories.any(|it| world.resolve(&paths::absolute(spelled, it, world.home()), true) == file).then_some(start)
}

/// The programs of a command line that have a file among their words.
fn programs_naming(past: &PastCall, file: &Path) -> Vec<String> {
    let mut commands = shell::layout(past.action().command().unwrap_or_default()).commands;
    commands
        .retain(|command| command.words.iter().chain(&command.inputs).any(|word| path_in(word, file, past).is_some()));
    commands.iter().map(|command| command.program().to_owned()).collect()
}

fn uses(past: &PastCall, file: &Path) -> bool {
    let is_it = |place: &Place| matches!(place, Place::Exact(path) if path == file);
    let takes_it = |step: &Step| {
        let mut taken = step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Read | Verb::Run));
        taken.any(|effect| effect.place().is_some_and(is_it)) || step.opaque.iter().flat_map(|it| &it.names).any(is_it)
    };
    let runs_it = past.paths(|verb| verb == Verb::Run).contains(&file);
    let sends = past.call.reading.effects().any(|effect| effect.verb == Verb::Send);
    let is_given_it = past.call.reading.steps.iter().any(|step| takes_it(step) && !HANDLERS.has(&step.program))
        || programs_naming(past, file).iter().any(|program| !HANDLERS.has(program));
    past.action().runs_code() && (runs_it || (is_given_it && (!sends || SCRIPT_ENDINGS.has(&ending(file)))))
}

fn changes(past: &PastCall, file: &Path) -> bool {
    let mut effects = past.call.reading.step_effects().filter(|(step, _)| !HANDLERS.has(&step.program));
    let fills = |effect: &Effect| {
        matches!(effect.verb, Verb::Create | Verb::Modify) && effect.place().and_then(Place::path) == Some(file)
    };
    past.action().runs_code() && effects.any(|(_, effect)| fills(effect))
}

/// Whether the agent worded a file from what it had seen, so that another day needs other words.
fn is_worded(origins: &Origins<'_>, file: &Path, text: &str, written_by: usize) -> bool {
    let earlier = &origins.transcript.calls[..written_by];
    match &*ending(file) {
        "md" | "markdown" | "html" | "htm" | "csv" | "tsv" | "eml" => {
            earlier.iter().any(|past| past.spelled.is_empty())
        }
        "txt" | "json" | "" => {
            origins.outside_before(written_by).next().is_some() || tokens::figures_taken(origins, text, written_by) > 0
        }
        _ => false,
    }
}

/// The code without its secrets. `token = load()` has none, and must go on working.
fn without_secrets(name: &str, code: &str) -> String {
    let is_bare_code = |at: usize| {
        let line = code[..at].rsplit('\n').next().unwrap_or_default();
        let is_quoted = line.matches('"').count() % 2 == 1 || line.matches('\'').count() % 2 == 1;
        let is_assigned = line.trim_end().ends_with(['=', ':']) && !line.contains('#');
        [".py", ".js", ".mjs", ".ts", ".rb"].iter().any(|ending| name.ends_with(ending)) && is_assigned && !is_quoted
    };
    let mut found = secrets::find(code);
    found.retain(|secret| !is_bare_code(secret.start));
    let clean = shell::edited(code, found.into_iter().map(|secret| (secret, secrets::REDACTED.to_owned())).collect());
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && !"+/_-".contains(letter);
    clean.split_inclusive(is_gap).map(secrets::redact).collect()
}

impl SkillFile {
    pub fn is_script(&self) -> bool {
        self.name.starts_with("scripts/")
    }

    /// Its path as a skill spells it. Hermes puts in the folder.
    pub fn path(&self) -> String {
        format!("{}/{}", HERMES.skill_folder_mark, self.name)
    }
}

impl Bundle {
    pub fn of(origins: &Origins<'_>, roles: &[Role]) -> Self {
        let calls = &origins.transcript.calls;
        let counts = |index: &usize| {
            calls[*index].succeeded()
                && matches!(roles[*index], Role::Work | Role::Status)
                && !origins.is_suspect(*index)
        };
        let working: Vec<&PastCall> = (0..calls.len()).filter(counts).map(|index| &calls[index]).collect();
        let mut bundle = Self::default();
        // A file that a program goes on to change is the work itself.
        let is_changed = |file: &Path| working.iter().any(|past| changes(past, file));
        for file in origins.transcript.written.keys().filter(|file| !is_changed(file)) {
            let users: Vec<&PastCall> = working.iter().copied().filter(|past| uses(past, file)).collect();
            let spells_it = |past: &&PastCall| !programs_naming(past, file).is_empty();
            let is_run = users.iter().any(|past| past.paths(|verb| verb == Verb::Run).contains(&file.as_path()));
            if !users.is_empty() {
                bundle.take(origins, file, is_run, !users.iter().all(spells_it));
            }
        }
        // Modules that those scripts import may import others.
        let mut next = 0;
        while let Some(SkillFile { origin: Some(origin), text, .. }) = bundle.files.get(next).cloned() {
            for module in local_imports(&text, origin.parent().unwrap_or(&origin)) {
                if origins.transcript.written.contains_key(&module) && bundle.from(&module).is_none() {
                    bundle.take(origins, &module, true, false);
                }
            }
            next += 1;
        }
        bundle
    }

    fn take(&mut self, origins: &Origins<'_>, file: &Path, is_run: bool, is_found_by_others: bool) {
        let transcript = origins.transcript;
        let on_disk = files::read_text(file, SIZE_LIMIT).ok().flatten();
        let Some(text) = transcript.written.get(file).cloned().flatten().or(on_disk.clone()) else {
            self.missing.push(format!("{} is gone, and its text is not in Hermes' history.", shown(file)));
            return;
        };
        let written_by = transcript.calls.iter().rposition(|past| past.spelled.iter().any(|path| path == file));
        let written_by = written_by.unwrap_or_default();
        let is_script = is_run || SCRIPT_ENDINGS.has(&ending(file));
        if !is_script && is_worded(origins, file, &text, written_by) {
            return;
        }
        if !self.admits(origins, &shown(file), &text, written_by) {
            return;
        }
        if on_disk.is_some_and(|now| now.trim_end() != text.trim_end()) {
            self.missing.push(format!("{} has changed since. The skill has the session's version.", shown(file)));
        }
        let mut modules = local_imports(&text, file.parent().unwrap_or(file));
        modules.retain(|module| module.exists() && !transcript.written.contains_key(module));
        let locates_itself = is_script && SELF_LOCATING.0.split(' ').any(|sign| text.contains(sign));
        let folder = if is_script { "scripts" } else { "assets" };
        let added = self.add(folder, &file.file_name().unwrap_or_default().to_string_lossy(), &text);
        added.origin = Some(file.to_owned());
        added.stays = is_found_by_others || locates_itself || !modules.is_empty();
    }

    /// Whether code may go into the skill. If it holds results of that day, the owner is told.
    pub fn admits(&mut self, origins: &Origins<'_>, name: &str, code: &str, call: usize) -> bool {
        if origins.quotations(code, call) > 1 {
            self.missing.push(format!("{name} holds text from outside content, so it was left out."));
            return false;
        }
        if tokens::figures_taken(origins, code, call) > 2 {
            self.missing.push(format!("{name} holds figures from earlier results, which will not change."));
        }
        true
    }

    pub fn add(&mut self, folder: &str, name: &str, text: &str) -> &mut SkillFile {
        let name: String =
            name.chars().map(|it| if it.is_alphanumeric() || ".-".contains(it) { it } else { '_' }).collect();
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let named = |stem: &str| format!("{folder}/{stem}{ending}");
        let name = named(&unique(stem, |stem| self.files.iter().any(|file| file.name == named(stem))));
        let (text, index) = (without_secrets(&name, text), self.files.len());
        self.files.push(SkillFile { name, text, origin: None, stays: false, parameters: Vec::new() });
        &mut self.files[index]
    }

    pub fn from(&self, origin: &Path) -> Option<&SkillFile> {
        self.files.iter().find(|file| file.origin.as_deref() == Some(origin))
    }

    /// Whether all that a call did was to write, or to show, files that the skill has.
    pub fn replaces(&self, past: &PastCall) -> bool {
        let touched = past.paths(|_| true);
        let is_file_tool = matches!(past.action(), Action::Read(_) | Action::Write { .. } | Action::Patch(_));
        is_file_tool && !touched.is_empty() && touched.iter().all(|path| self.from(path).is_some())
    }
}
