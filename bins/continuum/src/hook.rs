//! Continuum as a guard: where Hermes' events, the model's tools and the command line come in.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Schema;
use guards::cli::{Commands, Invocation};
use guards::hook::{
    Alarm, Call, Check, Description, EventKind, Extras, Guard, Hook, SlashCommand, Status, ToolCall, Unjudged,
};
use guards::host::hermes::Profile;
use guards::host::hermes::tools::names;
use guards::model::{Decision, GuardName, Ruling};
use serde_json::Value;

use crate::core::{Core, SCHEMA};
use crate::guard::Continuum;
use crate::policy::{self, labels};
use crate::settings::Level;
use crate::{commands, continuity, health, pipeline, recording, tools};

impl Commands for Continuum {
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }
}

impl Guard for Continuum {
    const NAME: GuardName = GuardName::Continuum;
    const ABOUT: &'static str = "Stop dangerous calls and loops, and carry a Hermes Agent's work across sessions";
    const EXAMPLES: &'static str = "continuum setup
        continuum replay
        continuum timeline --system tripwire --since 1d
        continuum preview shell 'git clean -fdx'
        continuum forge SESSION --cron-job JOB --yes
        continuum console";
    const SCHEMA: &'static Schema = &SCHEMA;
    const SETTINGS: Option<&'static [&'static str]> = None;

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        self.judgement = pipeline::judge(self.core(hook), hook, call)?;
        Ok(std::mem::take(&mut self.judgement.decision))
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        let judgement = std::mem::take(&mut self.judgement);
        pipeline::commit(self.core(hook), hook, call, &judgement, ruling)
    }

    fn only_observes(&self) -> bool {
        self.judgement.only_observes
    }

    fn fails_closed(unjudged: &Unjudged<'_>) -> bool {
        match unjudged {
            Unjudged::Unreadable(_) => true,
            Unjudged::Call(call) => policy::is_sensitive(call),
        }
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        let core = self.core(hook);
        if matches!(hook.event.kind, EventKind::SessionEnd) {
            continuity::end_session(core, hook)?;
        }
        let EventKind::TurnStart(turn) = &hook.event.kind else { return recording::observe(core, hook).map(|()| None) };
        recording::start_turn(core, hook, turn)?;
        continuity::start_turn(core, hook, turn)
    }

    fn describe() -> Description {
        let commands = vec![
            SlashCommand { name: "continuum", description: "Show and steer Continuum", prefix: &[] },
            SlashCommand { name: "forge", description: "Turn a session into a skill with a lease", prefix: &["forge"] },
        ];
        Description { commands, tools: tools::all(), results_of: Some(names::REACHING_OUTSIDE) }
    }

    fn useless_tools(profile: &Profile) -> Vec<&'static str> {
        Core::open(profile).map(|core| tools::useless(&core)).unwrap_or_default()
    }

    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value> {
        tools::run(self.core(hook), hook, call)
    }

    fn extras(&mut self, hook: &Hook) -> Result<Extras> {
        if matches!(hook.event.kind, EventKind::Reply { .. }) {
            return Ok(Extras { footer: continuity::end_turn(self.core(hook), hook)?, ..Extras::default() });
        }
        let EventKind::Result(tool, result) = &hook.event.kind else { return Ok(Extras::default()) };
        let call = hook.read(tool);
        let is_outside = result.status != Status::Blocked && call.reading.takes_in_outside_content();
        let is_labelled = is_outside && self.core(hook).settings.enable_source_labels;
        Ok(Extras { result: is_labelled.then(|| labels::labelled(&call, &result.text)), ..Extras::default() })
    }

    fn test_settings(typed: &Value, _: &Profile) -> Result<()> {
        crate::settings::Settings::test(typed)
    }

    fn summary(profile: &Profile) -> Result<String> {
        let core = Core::open(profile)?;
        let at = |level: Level| policy::RULES.iter().filter(|rule| rule.level(&core).0 == level).count();
        Ok(format!("of its rules, {} block and {} ask", at(Level::Block), at(Level::Ask)))
    }

    fn checks(profile: &Profile) -> Vec<Check> {
        health::checks(profile).unwrap_or_else(|error| vec![Check::failed("continuum", &error)])
    }

    fn alarms(profile: &Profile, since: Time) -> Result<Vec<Alarm>> {
        health::alarms(profile, since)
    }
}
