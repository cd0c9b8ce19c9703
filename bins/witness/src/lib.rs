//! `witness` grades the skills that the agent writes against what really happened.
//!
//! This crate is internal and has no stable interface.

mod commands;
mod formats;
mod gate;
mod grading;
mod hook;
mod past;
mod programs;
mod records;
mod rules;
mod settings;
mod skill;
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

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<Witness>();

pub fn main() -> ExitCode {
    guards::cli::main::<Witness>()
}

#[derive(Default)]
struct Witness;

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
    const SETTINGS: Option<&'static [&'static str]> = Some(&["mode", "quarantine_tracked"]);

    /// No call is ever stopped: a skill is judged once it has been written.
    fn decide(&mut self, _: &Hook, _: &Call) -> Result<Decision> {
        Ok(Decision::pass())
    }

    fn commit(&mut self, hook: &Hook, call: &Call, _: &Ruling) -> Result<Decision> {
        hook::before_call(hook, call).map(|()| Decision::pass())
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
        vec![
            settings.map_or_else(|error| Check::failed("settings", &error), |_| Check::ok("settings", "valid")),
            match ledger.map(|chain| chain.fault) {
                Ok(None) => Check::ok("ledger", "its chain is whole"),
                Ok(Some(fault)) => Check::warning("ledger", fault.to_string(), "Look at it with `witness verify`."),
                Err(error) => Check::failed("ledger", &error),
            },
        ]
    }
}
