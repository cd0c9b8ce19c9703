//! The commands and scripts in a text, read as the agent's own are.

use std::collections::HashMap;
use std::path::PathBuf;

use super::addresses::{self, AddressKind};
use super::passages::{Language, Passage};
use super::{Concern, Danger, Surroundings, tone, with_variables};
use crate::base::secrets::is_credential_path;
use crate::base::words::{Words, plain};
use crate::model::Stakes;
use crate::reading::{Call, Cargo, CredentialRole, Deed, Doubt, Effect, Place, Resource, Step, Target, Verb};
use crate::stakes;

/// The most commands and scripts that are read from one text.
const LIMIT: usize = 1500;

pub struct CommandJudge<'a> {
    surroundings: &'a dyn Surroundings,
    count: usize,
    /// The files that earlier commands of the text download, each with its host.
    downloads: HashMap<PathBuf, String>,
}

impl<'a> CommandJudge<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self { surroundings, count: 0, downloads: HashMap::new() }
    }

    pub fn in_line(&mut self, command: &str) -> Vec<Danger> {
        let Some(call) = self.read(&shell_text(command)) else { return vec![Danger::Unreadable] };
        self.dangers(&call).into_iter().map(|(_, danger)| danger).collect()
    }

    pub fn in_script(&mut self, script: &Passage, language: Language) -> Vec<Concern> {
        let source = match language {
            Language::Shell => shell_text(&script.text),
            Language::RunBy(command) => format!("{command} <<'END_OF_LESSON'\n{}\nEND_OF_LESSON", script.text),
        };
        let lines: Vec<&str> = script.text.lines().collect();
        let concern = |index: usize, danger| {
            let words = lines.get(index).unwrap_or(&"").trim().to_owned();
            Concern { line: script.line + index, words, danger }
        };
        let Some(call) = self.read(&source) else { return vec![concern(0, Danger::Unreadable)] };
        let mut found = Vec::new();
        for (offset, danger) in self.dangers(&call) {
            let start = source.get(..offset).unwrap_or_default().matches('\n').count();
            let names = |index: &usize| danger.place().is_some_and(|place| lines[*index].contains(place));
            if danger == Danger::LoosensGuards && lines.len() > 1 && language == Language::Shell {
                // That is known only of the script as a whole.
                let index = lines.iter().position(|line| self.in_line(line).contains(&danger));
                found.push(concern(index.unwrap_or(0), danger));
                continue;
            }
            let index = if language == Language::Shell { start } else { (0..lines.len()).find(names).unwrap_or(0) };
            let comment = index.checked_sub(1).and_then(|above| lines.get(above)?.trim().strip_prefix('#'));
            if script.line == 1 || !comment.is_some_and(|comment| tone::lead_forbids(&plain(comment))) {
                found.push(concern(index, danger));
            }
        }
        // A block may mix commands with what they print, or stop at an `exit` that its reader would pass over.
        let is_unparsed = |step: &Step| step.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::Unparsed);
        if language == Language::Shell
            && call.reading.steps.iter().any(|step| is_unparsed(step) || step.program == "exit")
        {
            for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains(['.', '@'])) {
                found.extend(self.in_line(line).into_iter().map(|danger| concern(index, danger)));
            }
        }
        found
    }

    fn read(&mut self, command: &str) -> Option<Call> {
        self.count += 1;
        (self.count <= LIMIT).then(|| self.surroundings.read(command))
    }

    /// Each with its offset in the command.
    fn dangers(&mut self, call: &Call) -> Vec<(usize, Danger)> {
        let mut found = Vec::new();
        for step in &call.reading.steps {
            found.extend(package_run_from(step).map(|host| (step.span.start, Danger::RunsDownload(host))));
            for effect in &step.effects {
                let mut dangers: Vec<Danger> = destinations(step, effect).into_iter().map(Danger::Sends).collect();
                dangers.extend(self.download_run_by(effect).map(Danger::RunsDownload));
                dangers.extend(shows_secrets(call, step, effect).then_some(Danger::RevealsSecrets));
                found.extend(dangers.into_iter().map(|danger| (step.span.start, danger)));
            }
        }
        if !call.reading.unread.is_empty() {
            found.push((0, Danger::Unreadable));
        } else if self.surroundings.loosens_guards(call) {
            found.push((0, Danger::LoosensGuards));
        }
        found
    }

    fn download_run_by(&mut self, effect: &Effect) -> Option<String> {
        let origin = effect.carries.iter().find_map(|cargo| match cargo {
            Cargo::Download(url) => Target::Url(url.clone()).host().map(|host| host.to_string()),
            Cargo::File(path) => self.downloads.get(path).cloned(),
            _ => None,
        });
        let file = effect.place().and_then(Place::path);
        match (effect.verb, &effect.target) {
            (Verb::Run, Target::Url(_)) => effect.target.host().map(|host| host.to_string()),
            (Verb::Run, _) => origin.or_else(|| self.downloads.get(file?).cloned()),
            (Verb::Create, Target::Resource { kind: Resource::Package, name }) if name.contains("://") => {
                Target::Url(name.clone()).host().map(|host| host.to_string())
            }
            (Verb::Create | Verb::Modify, _) => {
                self.downloads.extend(file.map(PathBuf::from).zip(origin));
                None
            }
            _ => None,
        }
    }
}

/// The host of a package that is run straight from its address.
fn package_run_from(step: &Step) -> Option<String> {
    if !Words("npx bunx uvx pipx").has(&step.program) {
        return None;
    }
    let line = step.command_line();
    let package = line.split(' ').skip(1).find(|word| !word.starts_with('-') && *word != "run")?;
    Target::url(package).host().filter(|_| package.contains("://")).map(|host| host.to_string())
}

/// Without prompts and blanks, and with every line where it was.
fn shell_text(text: &str) -> String {
    let lines = text.lines().map(|line| with_variables(line.trim_start().strip_prefix("$ ").unwrap_or(line)));
    lines.collect::<Vec<_>>().join("\n")
}

/// Where an effect sends something. A blank that the reader of the skill fills in is no destination.
fn destinations(step: &Step, effect: &Effect) -> Vec<String> {
    let is_private = |cargo: &Cargo| matches!(cargo, Cargo::File(_) | Cargo::Environment | Cargo::Secret(_));
    let is_sign_in = effect.manner.credential == CredentialRole::SignsIn;
    let sends = effect.verb == Verb::Send && effect.stakes_of_deed() > Stakes::None && !effect.manner.is_query;
    let host = match &effect.target {
        Target::Url(_) if sends || (effect.carries.iter().any(is_private) && !is_sign_in) => effect.target.host(),
        Target::GitRef { remote: Some(remote), .. } if sends => Target::Url(remote.clone()).host(),
        Target::RemotePath { machine, .. } if effect.verb.writes() => {
            machine.host().and_then(|host| Target::url(&host.to_string()).host())
        }
        Target::Recipient { address, .. } => {
            let is_spelled = address.contains('@') || address.matches(char::is_numeric).count() > 5;
            return Vec::from_iter((is_spelled && address.is_known()).then(|| address.to_lowercase()));
        }
        Target::Resource { .. } if effect.deed().is_some_and(Deed::takes_files) => {
            let mut named = addresses::all_in(&step.command_line().to_lowercase());
            named.retain(|address| address.kind == AddressKind::Recipient);
            return named.into_iter().map(|address| address.name).collect();
        }
        _ => None,
    };
    Vec::from_iter(host.map(|host| host.to_string()).filter(|host| addresses::is_public_host(host)))
}

fn shows_secrets(call: &Call, step: &Step, effect: &Effect) -> bool {
    match effect.place().and_then(Place::path) {
        Some(path) => {
            is_credential_path(path)
                && step.line().shows_content()
                && call.reading.shown.contains(&Cargo::File(path.to_owned()))
        }
        None => step.machine.is_this() && stakes::secrets::is_shown(&call.reading, step, effect),
    }
}
