//! `witness` grades the skills that the agent writes against what really happened.
//!
//! This crate is internal and has no stable interface.

mod commands;
mod formats;
mod gate;
mod grading;
mod hook;
mod outside;
mod past;
mod pending;
mod programs;
mod records;
mod release;
mod rules;
mod settings;
mod skill;
mod standards;
mod status;
mod trail;
mod usage;
mod vault;
mod words;
mod writes;

use std::process::ExitCode;

use anyhow::Result;
use guards::base::store::Schema;
use guards::cli::{Commands, Invocation};
use guards::hook::{Call, Check, Description, Extras, Guard, Hook, SlashCommand, Unjudged};
use guards::host::hermes::Profile;
use guards::host::hermes::tools::names;
use guards::model::{Decision, GuardName, Ruling};

/// Grades a text as a `SKILL.md` on no disk, for `tests/fuzz`.
#[cfg(fuzzing)]
pub fn fuzz(text: &str) {
    let skill = skill::Skill::parse("notes", text);
    skill.lessons();
    grading::of_text(&skill, &standards::Standards::default()).reason();
}

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<Witness>();

pub fn main() -> ExitCode {
    guards::cli::main::<Witness>()
}

#[derive(Default)]
struct Witness {
    questions: Vec<outside::Question>,
    only_observes: bool,
}

impl Commands for Witness {
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }
}

impl Guard for Witness {
    const NAME: GuardName = GuardName::Witness;
    const ABOUT: &'static str = "Grade the skills that Hermes writes against what really happened";
    const EXAMPLES: &'static str = "witness demo
        witness setup
        witness scan
        witness show deploy-blog
        witness release deploy-blog
        witness grade skills --session sessions.jsonl --format sarif";
    const SCHEMA: &'static Schema = &records::SCHEMA;
    const SETTINGS: Option<&'static [&'static str]> = Some(&["mode", "quarantine_tracked", "waive"]);

    /// The agent's own skills are judged once they have been written. Only one from outside can stop a call.
    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        self.questions = outside::questions(hook, call)?;
        if !self.questions.is_empty() {
            self.only_observes = gate::only_observes(hook, &records::Records::existing(&hook.profile)?)?;
        }
        Ok(self.questions.iter().map(|question| question.reason.clone()).collect())
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        outside::before_call(hook, call, &self.questions, ruling.fate)?;
        hook::before_call(hook, call).map(|()| Decision::pass())
    }

    fn only_observes(&self) -> bool {
        self.only_observes
    }

    fn fails_closed(_: &Unjudged<'_>) -> bool {
        false
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        hook::observe(hook)
    }

    fn describe() -> Description {
        let report =
            SlashCommand { name: "witness", description: "Show the grades of the agent's skills", prefix: &[] };
        Description { commands: vec![report], tools: Vec::new(), results_of: Some(names::FOR_SKILLS) }
    }

    fn extras(&mut self, hook: &Hook) -> Result<Extras> {
        Ok(Extras { result: hook::label_result(hook)?, ..Extras::default() })
    }

    fn test_settings(typed: &serde_json::Value, _: &Profile) -> Result<()> {
        settings::Settings::parse(typed).map(drop)
    }

    fn summary(profile: &Profile) -> Result<String> {
        let graded = records::versions::names(&*records::Records::existing(profile)?)?.len();
        Ok(format!("{} graded", guards::base::text::count(graded, "skill")))
    }

    fn checks(profile: &Profile) -> Vec<Check> {
        let settings = guards::host::hermes::Config::load(profile).and_then(|config| settings::Settings::read(&config));
        let ledger = records::Records::existing(profile).and_then(|records| records.verify_ledger());
        let unread_rules = standards::Standards::test_sources(profile).err().map(|error| {
            Check::warning(
                "rules",
                format!("{error:#}"),
                "Mend that file. Until then skills are not held to its rules.",
            )
        });
        let checks = [
            settings.map_or_else(|error| Check::failed("settings", &error), |_| Check::ok("settings", "valid")),
            match ledger.map(|chain| chain.fault) {
                Ok(None) => Check::ok("ledger", "its chain is whole"),
                Ok(Some(fault)) => Check::warning("ledger", fault.to_string(), "Look at it with `witness verify`."),
                Err(error) => Check::failed("ledger", &error),
            },
        ];
        checks.into_iter().chain(unread_rules).collect()
    }
}
