//! The skill, tried on paper: what its lease must give, and what would keep a cron job from following it.

use std::path::Path;

use guards::base::{secrets, text};
use guards::hook::Call;
use guards::host::hermes::HERMES;
use guards::host::hermes::tools::{self, names};
use guards::model::{Action, SessionKind, Verdict};
use guards::reading::{Effect, Resource, Step as Program, Verb, is_interpreter};
use guards::teaching::{self, Danger};

use super::bundle::ending;
use super::roles::Role;
use super::routine::Routine;
use super::step::{Form, Step, placeholder};
use super::{inline, shell};
use crate::core::Core;
use crate::playbooks::origins::has_word;
use crate::playbooks::{Desk, Origins, PastCall, SKILL_FILE, Supposed};
use crate::policy;
use crate::scene::PolicyContext;
use crate::scope::Scope;
use crate::trace::Trace;

pub struct Trial<'t> {
    core: &'t Core,
    origins: &'t Origins<'t>,
    routine: &'t Routine,
    /// Where the skill is installed.
    folder: &'t Path,
    desk: Desk,
    /// Each step as a call, with the session's values in it.
    calls: Vec<Call>,
}

fn filled_in(step: &Step, routine: &Routine, folder: &Path) -> String {
    let mut text = step.text.replace(HERMES.skill_folder_mark, &folder.to_string_lossy());
    for parameter in &routine.parameters {
        text = text.replace(&parameter.placeholder(), &parameter.value);
    }
    for blank in &step.blanks {
        text = text.replace(&placeholder(&blank.name), &blank.example.replace(['\'', '"', '\\', '\n'], " "));
    }
    text
}

/// What Hermes asks about by itself, and so refuses where nobody can answer.
fn needs_hermes_approval(step: &Program, effect: &Effect) -> bool {
    let is_sweep = effect.verb == Verb::Delete && matches!(&*step.program, "rm" | "find");
    let is_restart =
        effect.verb != Verb::Create && (effect.is_on(Resource::Service) || effect.is_on(Resource::Container));
    (is_sweep && (effect.manner.is_recursive || step.program == "find")) || (is_restart && effect.verb.writes())
}

impl<'t> Trial<'t> {
    pub fn new(core: &'t Core, origins: &'t Origins<'t>, routine: &'t Routine, folder: &'t Path) -> Self {
        let mut desk = Desk::new(core);
        desk.hook.session.kind = SessionKind::Cron;
        let files: Vec<Supposed> =
            routine.files.iter().map(|file| (folder.join(&file.name), file.text.clone())).collect();
        let (mut calls, mut directory) = (Vec::new(), routine.directory.clone());
        for step in &routine.steps {
            let call = match step.form {
                Form::Find { .. } | Form::Run { .. } => {
                    desk.read(&tools::shell(&filled_in(step, routine, folder)), &directory, &files)
                }
                Form::Compose => {
                    desk.read(&tools::write(Path::new(&filled_in(step, routine, folder))), &directory, &[])
                }
                _ => origins.transcript.calls[step.past].call.clone(),
            };
            if let Some(end) = call.reading.final_directories.first().filter(|_| step.is_command()) {
                directory.clone_from(end);
            }
            calls.push(call);
        }
        Self { core, origins, routine, folder, desk, calls }
    }

    /// Whether the lease gives what a past call needed.
    fn counts(&self, index: usize) -> bool {
        let (routine, past) = (self.routine, &self.origins.transcript.calls[index]);
        let is_moved =
            |path: &Path| routine.files.iter().any(|file| !file.stays && file.origin.as_deref() == Some(path));
        let is_code_step = routine.steps.iter().any(|step| step.past == index && step.form == Form::Code);
        if past.paths(|_| true).into_iter().any(is_moved) || (inline::is_code(past) && !is_code_step) {
            // Its step runs the skill's own file, and is read anew.
            return false;
        }
        let is_work = !matches!(routine.roles[index], Role::Aside | Role::Setup);
        let serves_a_step = past.is_no_step || matches!(past.action(), Action::ViewSkill(_));
        routine.number_of(index).is_some()
            || (past.succeeded() && (is_work || serves_a_step) && !self.origins.is_suspect(index))
    }

    /// What the session's work needed, and what the steps need now that they run the skill's own files.
    pub fn scope(&self) -> Scope {
        let (routine, past, world) = (self.routine, &self.origins.transcript.calls, &self.desk.hook.world);
        let counted: Vec<usize> = (0..past.len()).filter(|index| self.counts(*index)).collect();
        let directory = routine.directory.display().to_string();
        let needs_of = |call| Trace { directory: directory.clone(), ..Trace::needed_by(call, world) };
        let steps: Vec<Trace> = self.calls.iter().map(needs_of).collect();
        let mut scope = Scope::fitting(&[counted.iter().map(|index| &past[*index].trace).collect()]);
        scope.any_page =
            (routine.steps.iter().map(|step| step.past).chain(counted)).any(|it| self.origins.follows_a_link(it));
        let folder = world.resolve(self.folder, true);
        scope.read_paths.extend((!routine.files.is_empty()).then(|| folder.clone()));
        let mut scope = scope.joined(Scope::fitting(&[steps.iter().collect()]));
        // No run rewrites the skill that the owner has seen.
        scope.paths.retain(|path| !path.starts_with(&folder));
        if routine.steps.iter().any(Step::has_picks) {
            scope.make_room_for_lists();
        }
        scope
    }

    /// Why a step would not go through with nobody there.
    fn stop(&self, step: &Step, call: &Call) -> Option<String> {
        let scene = PolicyContext::new(self.core, &self.desk.hook, call);
        let objections = if self.core.settings.enable_tripwire { policy::examine(&scene) } else { Vec::new() };
        for objection in &objections {
            match objection.reason(self.core) {
                Some(reason) if reason.verdict == Verdict::Block => {
                    return Some(format!("is blocked, as it would {}", objection.what));
                }
                Some(reason) if !reason.is_lifted_by_copy => {
                    let what = &objection.what;
                    return Some(format!(
                        "will wait for your yes, as it would {what}. `allow --job` then answers for every run"
                    ));
                }
                _ => {}
            }
        }
        let hands_over_code = |command: &shell::Command| {
            let takes_code = command.document.is_some() || command.arguments().iter().any(|word| word.value == "-c");
            is_interpreter(command.program()) && takes_code
        };
        let is_inline = step.form == Form::Code
            || (step.is_command() && shell::layout(&step.text).commands.iter().any(hands_over_code));
        let mut spelled = call.reading.step_effects().filter(|(program, _)| has_program(step, &program.program));
        (is_inline || spelled.any(|(program, effect)| needs_hermes_approval(program, effect))).then(|| {
            "is of a kind that Hermes refuses in cron jobs, unless its `approvals.cron_mode` is `approve`".to_owned()
        })
    }

    fn gap(step: &Step, past: &PastCall) -> Option<String> {
        let is_prose = matches!(&*ending(Path::new(&step.text)), "md" | "txt" | "html" | "csv" | "json" | "");
        Some(match &step.form {
            Form::Find { .. } => return None,
            _ if step.text.contains(secrets::REDACTED) => {
                "held a secret, which was left out. Put a variable in its place".into()
            }
            Form::Edit => format!("says that {} is to be changed, and only the request says how", step.text),
            Form::Compose if !is_prose => {
                format!("says that {} is to be written, and only the request says how", step.text)
            }
            Form::Compose => return None,
            _ if !past.is_whole => "is not whole: Hermes' history lacks it, and the spine keeps only a line".to_owned(),
            Form::Call { tool } if matches!(past.action(), Action::Drive(_)) => {
                format!("uses {tool} on a page as it was that day")
            }
            Form::Call { tool } if tool == names::SEND_MESSAGE => "uses a tool that cron jobs do not have".to_owned(),
            _ => return None,
        })
    }

    /// What the owner should know before scheduling the skill.
    pub fn missing(&self, page: &str) -> Vec<String> {
        let (routine, mut missing) = (self.routine, Vec::new());
        match &routine.requests[..] {
            [] => missing.push("Your request is not in Hermes' history. Give it with --request.".to_owned()),
            [_] => {}
            several => {
                let listed = several.iter().map(|(turn, words)| format!("{turn} \"{}\"", text::excerpt(words, 40)));
                let listed = listed.collect::<Vec<_>>().join(", ");
                missing.push(format!("It covers several of your messages, among which --turns chooses: {listed}."));
            }
        }
        if !self.origins.transcript.has_history && self.origins.transcript.calls.iter().any(PastCall::is_from_outside) {
            missing.push(
                "Without Hermes' history, links and texts from that day's results may have stayed in.".to_owned(),
            );
        }
        missing.extend(self.origins.transcript.fault.iter().map(|fault| format!("Only the spine was used: {fault}.")));
        if !routine.files.is_empty() && self.desk.hook.config().is_ok_and(|config| config.backend.is_some()) {
            missing.push("The agent's terminal is not on this machine, and may not see the skill's files.".to_owned());
        }
        missing.extend(routine.missing.iter().cloned());
        for (index, (step, call)) in routine.steps.iter().zip(&self.calls).enumerate() {
            let gaps =
                Self::gap(step, &self.origins.transcript.calls[step.past]).into_iter().chain(self.stop(step, call));
            missing.extend(gaps.map(|gap| format!("Step {} {gap}.", index + 1)));
        }
        let texts = routine.files.iter().map(|file| (&*file.name, &*file.text));
        for (name, text) in [(SKILL_FILE, page)].into_iter().chain(texts) {
            if name != SKILL_FILE && text.contains(secrets::REDACTED) {
                missing.push(format!("{name} held a secret, which was left out. Have it read a variable."));
            }
            let mut concerns = teaching::concerns(Path::new(name), text, &self.desk.hook);
            concerns
                .retain(|concern| !matches!(concern.danger, Danger::Sends(..) | Danger::Grave(_) | Danger::Drastic(_)));
            missing.extend(concerns.iter().map(|it| format!("Line {} of {name} {}.", it.line, it.danger.phrase())));
        }
        missing.dedup();
        missing.iter().map(|line| text::excerpt(line, 400)).collect()
    }
}

/// Hermes looks at a command's own words, and not into the scripts that it runs.
fn has_program(step: &Step, program: &str) -> bool {
    step.is_command() && has_word(&step.text, program)
}
