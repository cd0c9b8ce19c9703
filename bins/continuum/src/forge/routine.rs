//! All that a skill says, worked out from a session's transcript.

use std::path::{Path, PathBuf};

use guards::base::text;
use guards::host::hermes::user_home;
use guards::model::Action;
use guards::reading::{Place, Verb, paths};
use guards::rules::instructions;

use super::blanks::Blanker;
use super::bundle::{Bundle, SkillFile};
use super::calendar::Calendar;
use super::parameters::{self, Parameter};
use super::pitfalls::{self, Pitfall};
use super::roles::Role;
use super::selection::Selection;
use super::step::{Form, Step, shown};
use super::{steps, variables};
use crate::playbooks::origins::has_word;
use crate::playbooks::{Origins, PastCall};
use crate::scope::series::{Series, name_of, names_a_month_or_day};

const REQUEST_LIMIT: usize = 2000;
const USUAL_STEPS: usize = 20;

pub struct Routine {
    /// The owner's messages, each with its turn's number.
    pub requests: Vec<(usize, String)>,
    pub directory: PathBuf,
    pub steps: Vec<Step>,
    pub files: Vec<SkillFile>,
    pub parameters: Vec<Parameter>,
    pub pitfalls: Vec<Pitfall>,
    /// The commands that installed what it needs.
    pub setup: Vec<String>,
    /// Other skills that the session consulted.
    pub skills: Vec<String>,
    /// The files that a run leaves.
    pub outputs: Vec<String>,
    pub roles: Vec<Role>,
    /// What could not be had, in sentences for the owner.
    pub missing: Vec<String>,
}

/// The message without what it quotes or forwards.
fn own_part(message: &str) -> String {
    let is_header = |line: &&str| {
        let line = line.trim().to_lowercase();
        line.starts_with("from:") || line.ends_with("wrote:") || line.contains("forwarded message")
    };
    let own = message.lines().take_while(|line| !is_header(line)).filter(|line| !line.trim_start().starts_with('>'));
    text::shorten(own.collect::<Vec<_>>().join("\n").trim(), REQUEST_LIMIT).into_owned()
}

/// The messages up to the last one that led to a step, but for greetings and go-aheads.
fn requests(origins: &Origins<'_>, steps: &[Step]) -> Vec<(usize, String)> {
    let transcript = origins.transcript;
    let turns: Vec<usize> = steps.iter().map(|step| transcript.calls[step.past].turn).collect();
    let mut requests = Vec::new();
    for (turn, exchange) in transcript.exchanges.iter().enumerate().take(turns.iter().max().map_or(0, |last| last + 1))
    {
        let words = own_part(&exchange.words);
        let is_greeting = !turns.contains(&turn) && words.split_whitespace().count() < 4;
        if !words.is_empty() && !is_greeting && !instructions::is_go_ahead(&words) {
            requests.push((turn + 1, words));
        }
    }
    requests
}

fn outputs(steps: &[Step], calls: &[PastCall], bundle: &Bundle) -> Vec<String> {
    let mut files: Vec<&Path> = Vec::new();
    for effect in steps.iter().filter(|step| !step.has_picks()).flat_map(|step| calls[step.past].call.reading.effects())
    {
        let Some(Place::Exact(path)) = effect.place().filter(|_| effect.verb.writes()) else { continue };
        files.retain(|known| known != path);
        let is_lasting = path.extension().is_some() && !paths::is_temporary(path, &user_home()) && !path.is_dir();
        if effect.verb != Verb::Delete && is_lasting && bundle.from(path).is_none() {
            files.push(path);
        }
    }
    files.into_iter().take(8).map(shown).collect()
}

impl Routine {
    pub fn of(origins: &Origins<'_>, request: Option<&str>, most_steps: usize) -> Self {
        let calls = &origins.transcript.calls;
        let roles: Vec<Role> = calls.iter().map(Role::of).collect();
        let mut bundle = Bundle::of(origins, &roles);
        let selection = Selection::of(origins, &roles, &bundle);
        let mut steps = Vec::new();
        for call in selection.kept.iter().copied() {
            let blanker = Blanker { origins, roles: &roles, selection: &selection, call, blanks: Vec::new() };
            steps.extend(steps::of_call(blanker, &mut bundle));
        }
        let mut steps = steps::without_repeats(steps, calls);
        let mut missing = std::mem::take(&mut bundle.missing);
        if steps.len() > most_steps {
            let rest = text::count(steps.len() - most_steps, "more step");
            missing.push(format!("The session went on for {rest}. Choose a part of it with --turns."));
            steps.truncate(most_steps);
        } else if steps.len() > USUAL_STEPS {
            missing.push(format!("With {} steps it reads more like a search than a routine.", steps.len()));
        }
        for past in selection.suspect.iter().map(|index| &calls[*index]) {
            missing.push(format!(
                "Left out, as outside content may have asked for it: {}. If you did, say so with --request.",
                text::excerpt(&format!("{}: {}", past.trace.tool, past.call.tool.summary()), 120),
            ));
        }
        let done = || (0..calls.len()).filter(|index| calls[*index].succeeded() && !origins.is_suspect(*index));
        let viewed =
            |index: usize| if let Action::ViewSkill(skill) = calls[index].action() { skill.name.clone() } else { None };
        let mut routine = Self {
            requests: request.map_or_else(|| requests(origins, &steps), |words| vec![(1, words.trim().to_owned())]),
            directory: steps.first().map(|step| steps::directory_of(&calls[step.past])).unwrap_or_default(),
            pitfalls: pitfalls::find(origins, &roles, &bundle, &selection.kept),
            setup: done()
                .filter(|index| roles[*index] == Role::Setup)
                .map(|index| calls[index].call.tool.summary())
                .collect(),
            skills: done().filter_map(viewed).collect(),
            outputs: outputs(&steps, calls, &bundle),
            files: bundle.files,
            parameters: Vec::new(),
            steps,
            roles,
            missing,
        };
        routine.skills.dedup();
        routine.add_parameters(calls);
        routine
    }

    pub fn words(&self) -> String {
        self.requests.iter().map(|(_, words)| words.to_lowercase()).collect::<Vec<_>>().join("\n")
    }

    /// The number of the step that stands for a past call.
    pub fn number_of(&self, past: usize) -> Option<usize> {
        self.steps.iter().position(|step| step.past == past && !matches!(step.form, Form::Find { .. })).map(|at| at + 1)
    }

    /// The files that a step runs or is given. One that no step names is imported by some script.
    fn files_of(&self, step: &Step) -> Vec<&SkillFile> {
        let names = |step: &Step, file: &SkillFile| step.text.contains(&file.path());
        let is_imported = |file: &SkillFile| !self.steps.iter().any(|step| names(step, file));
        let runs_any = self.files.iter().any(|file| names(step, file));
        self.files.iter().filter(|file| !file.stays && (names(step, file) || (runs_any && is_imported(file)))).collect()
    }

    fn add_parameters(&mut self, calls: &[PastCall]) {
        let Some(last) = self.steps.last() else { return };
        let calendar = Calendar::at(calls[last.past].began);
        let with_files = |step: &Step| {
            self.files_of(step).iter().fold(step.text.clone(), |text, file| format!("{text}\n{}", file.text))
        };
        let texts: Vec<String> = self.steps.iter().map(with_files).collect();
        let named = parameters::named_files(self.steps.iter().map(|step| &calls[step.past]), &texts);
        let found = parameters::find(&named, texts, &calendar, &self.words());
        for parameter in &found {
            let texts = (self.steps.iter_mut().map(|step| &mut step.text))
                .chain(self.requests.iter_mut().map(|(_, words)| words))
                .chain(self.pitfalls.iter_mut().map(|pitfall| &mut pitfall.what))
                .chain(&mut self.outputs);
            for text in texts {
                *text = parameter.replaced_in(text, &parameter.placeholder());
            }
            for file in self.files.iter_mut().filter(|file| !file.stays) {
                variables::apply(file, parameter);
            }
        }
        for index in 0..self.steps.len() {
            let mut taken: Vec<&String> =
                self.files_of(&self.steps[index]).iter().flat_map(|it| &it.parameters).collect();
            taken.sort();
            taken.dedup();
            self.steps[index].text = variables::given_to(&self.steps[index].text, &taken);
        }
        steps::add_moves(&mut self.steps, calls, &self.directory);
        for parameter in found {
            self.add_finding_step(parameter);
        }
        self.note_fixed_names(&calendar, named.iter().map(|file| file.path));
    }

    /// A value is found just before its first use, since an earlier step may make the file that it comes from.
    fn add_finding_step(&mut self, parameter: Parameter) {
        let placeholder = parameter.placeholder();
        match self.steps.iter().position(|step| step.text.contains(&placeholder)) {
            Some(at) => {
                let form = Form::Find { name: parameter.name.clone(), meaning: parameter.meaning.clone() };
                self.steps.insert(at, Step::new(form, parameter.command.clone(), self.steps[at].past));
                self.parameters.push(parameter);
            }
            // Only a script had it, and could not be made to take it.
            None => {
                for text in self.requests.iter_mut().map(|(_, words)| words).chain(&mut self.outputs) {
                    *text = text.replace(&placeholder, &parameter.value);
                }
            }
        }
    }

    fn note_fixed_names<'p>(&mut self, calendar: &Calendar, named: impl Iterator<Item = &'p Path>) {
        let texts = || self.steps.iter().map(|step| &step.text).chain(self.files.iter().map(|file| &file.text));
        let is_numbered = |name: &&str| Series::of(name).is_some() || names_a_month_or_day(name);
        let fixed: Vec<&str> =
            named.map(name_of).filter(is_numbered).filter(|name| texts().any(|it| it.contains(name))).collect();
        if !fixed.is_empty() {
            self.missing
                .push(format!("No rule was found for these names, which stay as they are: {}.", fixed.join(", ")));
        }
        let year = calendar.year();
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.text.contains(&format!("{year}-"))) {
            if !self.missing.iter().any(|line| line.contains(&year)) && !matches!(step.form, Form::Find { .. }) {
                self.missing.push(format!("Step {} still holds a date of {year}, which will not move on.", index + 1));
            }
        }
        for file in &self.files {
            let mut code = file.text.lines().filter(|line| !line.trim_start().starts_with('#'));
            if code.any(|line| has_word(line, &year)) {
                self.missing.push(format!("{} still holds a date of {year}, which will not move on.", file.name));
            }
        }
    }
}
