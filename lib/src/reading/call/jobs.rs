//! Cron jobs and webhooks. No hook sees their scripts run, so a script is read whenever a call schedules, starts or
//! changes it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::{files, text};
use crate::model::Stakes;
use crate::model::action::{Job, Schedule};
use crate::reading::holes::has_holes;
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::{
    Doubt, Effect, Folders, Kind, Likelihood, Manner, Place, Resource, Step, Target, Verb, Zone, paths,
};

/// Jobs hold their prompts, so a list of them may be far larger than a script.
const LIST_LIMIT: u64 = 16 << 20;

/// Programs that change a file and leave its content as it is.
const KEEPING_CONTENT: [&str; 5] = ["chmod", "chown", "chgrp", "touch", "mkdir"];

/// The endings of files that a script may load as code.
const CODE_ENDINGS: [&str; 7] = ["", "sh", "bash", "py", "js", "rb", "pl"];

/// A place whose content a call changes.
struct Change {
    place: Place,
    /// The step that makes it was read to the end.
    is_followed: bool,
}

fn changes_in(step: &Step) -> Vec<Change> {
    if KEEPING_CONTENT.contains(&step.program.as_str()) {
        return Vec::new();
    }
    let opaque = step.opaque.as_ref().filter(|opaque| opaque.may_write);
    let written = step.effects.iter().filter(|effect| matches!(effect.verb, Verb::Create | Verb::Modify));
    // An unknown program that is given a script is mostly a linter, but code that can write and names it is not.
    let named = opaque.filter(|opaque| opaque.doubt == Doubt::ForeignCode).into_iter().flat_map(|code| &code.names);
    let places = written.filter_map(Effect::place).chain(named.filter(|place| matches!(place, Place::Exact(_))));
    places.map(|place| Change { place: place.clone(), is_followed: opaque.is_none() }).collect()
}

/// Whether a script's text may load this file: by its name, or as a module.
fn loads(script: &str, file: &Path) -> bool {
    let is_code = CODE_ENDINGS.iter().any(|ending| file.extension().unwrap_or_default() == *ending);
    let Some(name) = file.file_stem().and_then(|stem| stem.to_str()).filter(|_| is_code) else { return false };
    script.match_indices(name).any(|(at, _)| text::is_whole_word(script, &(at..at + name.len())))
}

impl Reader<'_> {
    pub(super) fn schedule(&mut self, step: usize, schedule: &Schedule) {
        let Schedule { verb, name, given, .. } = schedule;
        if !self.job_action(step, &self.situation.folders(), verb, name, given.clone()) {
            self.doubt(step, Doubt::UnknownTool, Vec::new());
        }
    }

    fn jobs_in(&self, text: &str) -> Vec<Job> {
        (self.situation.host.parse_jobs)(text)
    }

    fn stored_jobs(&self, list: &Path) -> Vec<Job> {
        self.jobs_in(&files::read_text(list, LIST_LIMIT).ok().flatten().unwrap_or_default())
    }

    /// Reads an action of the cron tool or of `hermes cron` on the job `name`. False if the action is not known.
    pub fn job_action(&mut self, step: usize, profile: &Folders, action: &str, name: &str, given: Job) -> bool {
        let (verb, starts_stored) = match action {
            "list" | "get" | "show" | "status" => return true,
            "create" | "add" => (Some(Verb::Persist), false),
            "update" | "edit" => (Some(Verb::Persist), given.workdir.is_some()),
            "resume" | "enable" => (Some(Verb::Persist), true),
            "run" | "run_now" | "trigger" => (Some(Verb::Run), true),
            "pause" | "stop" | "disable" => (Some(Verb::Modify), false),
            "remove" | "rm" | "delete" | "clear" | "cancel" => (Some(Verb::Delete), false),
            _ => (None, false),
        };
        if let Some(verb) = verb {
            let mut effect = Effect::new(verb, Target::resource(Resource::Schedule, name));
            let is_reminder = given.is_once && given.scripts.is_empty() && matches!(action, "create" | "add");
            effect.manner.stakes = is_reminder.then_some(Stakes::Recoverable);
            self.add(step, effect);
        }
        for (platform, chat) in &given.recipients {
            let manner = Manner { is_fully_addressed: true, ..Manner::default() };
            self.add(step, Effect::new(Verb::Send, Target::recipient(platform, chat)).in_manner(manner));
        }
        let mut job = given;
        let is_stored = self.world.is_live() && !matches!(action, "create" | "add");
        if is_stored && (starts_stored || !job.scripts.is_empty()) {
            for stored in self.stored_jobs(&profile.jobs).into_iter().filter(|job| job.is_called(name)) {
                job.workdir = job.workdir.or(stored.workdir);
                if starts_stored && job.scripts.is_empty() {
                    job.scripts = stored.scripts;
                }
            }
        }
        self.job_scripts(step, profile, &job);
        verb.is_some()
    }

    /// Reads all of a job's scripts, as the call so far will have left them.
    pub fn job_scripts(&mut self, step: usize, profile: &Folders, job: &Job) {
        for script in &job.scripts {
            self.job_script(step, &self.script_path(profile, script), job);
        }
    }

    fn script_path(&self, profile: &Folders, script: &str) -> PathBuf {
        paths::absolute(script, &profile.scripts, self.world.home())
    }

    fn job_script(&mut self, step: usize, script: &Path, job: &Job) {
        let script = self.world.resolve(script, true);
        let words = [(self.situation.host.interpreter)(&script).to_owned(), script.to_string_lossy().into_owned()];
        // Hermes 0.19 starts a script in its own folder, and later versions in the job's.
        let own_folder = script.parent().unwrap_or(&script);
        let workdir = job.workdir.as_ref().map(|workdir| paths::absolute(workdir, own_folder, self.world.home()));
        let directories: Vec<PathBuf> = workdir.into_iter().chain([own_folder.to_owned()]).collect();
        self.later(step, &words, &directories);
    }

    /// Reads a command that Hermes will run by itself because of `step`.
    pub fn later(&mut self, step: usize, words: &[String], directories: &[PathBuf]) {
        let first = self.reading.steps.len();
        for directory in directories {
            let state = State::starting_in(directory.to_string_lossy().into_owned());
            self.start(step, words, &state, Stream::default());
        }
        // The call's result says nothing of how it went.
        self.mask_from(first);
    }

    /// Once a whole call has been read: reads what it makes of any job's scripts, and of the lists of jobs.
    pub(super) fn changed_jobs(&mut self, step: usize) {
        let changes: Vec<Change> = self.reading.steps.iter().flat_map(changes_in).collect();
        if changes.is_empty() || !self.world.is_live() {
            return;
        }
        for profile in self.situation.all_folders() {
            let scripts = self.world.resolve(&profile.scripts, true);
            let is_in_scripts = |change: &&Change| change.place.path().is_some_and(|path| path.starts_with(&scripts));
            let in_scripts: Vec<&Change> = changes.iter().filter(is_in_scripts).collect();
            for list in [&profile.jobs, &profile.webhooks] {
                let list = self.world.resolve(list, true);
                if changes.iter().any(|change| change.place.path() == Some(&list)) {
                    self.changed_list(step, &profile, &list);
                }
                if !in_scripts.is_empty() {
                    self.changed_scripts(step, &profile, &self.stored_jobs(&list), &in_scripts);
                }
            }
        }
    }

    fn changed_list(&mut self, step: usize, profile: &Folders, list: &Path) {
        self.add(step, Effect::new(Verb::Persist, Target::resource(Resource::Schedule, "")));
        let text = self.source_at(list).unwrap_or_default();
        let (before, after) = (self.stored_jobs(list), self.jobs_in(&text));
        for job in after.iter().filter(|job| !job.is_paused && !before.contains(job)) {
            self.job_scripts(step, profile, job);
        }
    }

    fn changed_scripts(&mut self, step: usize, profile: &Folders, jobs: &[Job], changes: &[&Change]) {
        let mut seen = BTreeSet::new();
        for (job, name) in jobs.iter().flat_map(|job| job.scripts.iter().map(move |name| (job, name))) {
            let script = self.script_path(profile, name);
            if !seen.insert((script.clone(), &job.workdir)) {
                continue;
            }
            let (zone, source) = (Zone::at(&script), self.source_at(&script).unwrap_or_default());
            let bears_on_it = |change: &&Change| {
                zone.meets(&change.place, Verb::Modify, self.world) > Likelihood::No
                    || matches!(&change.place, Place::Exact(file) if loads(&source, file))
            };
            let relevant: Vec<&Change> = changes.iter().copied().filter(bears_on_it).collect();
            if !relevant.iter().all(|change| self.knows_result_of(change)) {
                self.add(step, Effect::new(Verb::Persist, Target::resource(Resource::Schedule, job.label())));
            }
            if !relevant.is_empty() {
                self.job_script(step, &script, job);
            }
        }
    }

    fn knows_result_of(&mut self, change: &Change) -> bool {
        let (Place::Exact(file), true) = (&change.place, change.is_followed) else { return false };
        match self.written.get(file).cloned() {
            Some(content) => !has_holes(&self.text_of(&content)),
            None => self.world.kind(file) == Kind::Link,
        }
    }
}
