//! The guard: every system's reasons meet here in one verdict, and every event is recorded in one transaction.

use std::process::ExitCode;

use anyhow::Result;
use guards::catalog::GuardName;
use guards::cli::Invocation;
use guards::guard::{Description, Guard, SlashCommand, Unjudged};
use guards::hook::{Call, Decision, EventKind, Fate, Hook, Ruling, ToolCall};
use guards::store::Schema;
use serde_json::Value;

use crate::core::{Core, SCHEMA};
use crate::spine::{EventType, NewEvent};
use crate::{commands, continuity, tools};

#[derive(Default)]
pub struct Continuum {
    core: Option<Core>,
}

impl Continuum {
    fn core(&mut self, hook: &Hook) -> Result<&Core> {
        let core = self.core.take().map_or_else(|| Core::for_hook(hook), Ok)?;
        Ok(self.core.insert(core))
    }
}

impl Guard for Continuum {
    const NAME: GuardName = GuardName::Continuum;
    const ABOUT: &'static str = "Stop dangerous calls and loops, and carry a Hermes Agent's work across sessions";
    const EXAMPLES: &'static str = "continuum setup";
    const SCHEMA: &'static Schema = &SCHEMA;
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        Ok(tools::gate(&call.tool).into_iter().chain(continuity::reasons(self.core(hook)?, hook, call)?).collect())
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        if ruling.fate != Fate::Passed {
            let core = self.core(hook)?;
            core.store()?.write(|transaction| continuity::record_ruling(transaction, core, hook, call, ruling))?;
        }
        Ok(Decision::pass())
    }

    fn fails_closed(_: &Unjudged<'_>) -> bool {
        true
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        let core = self.core(hook)?;
        if let EventKind::TurnStart(turn) = &hook.event.kind {
            return continuity::start_turn(core, hook, turn);
        }
        if let Some(finished) = hook.finished() {
            core.store()?.write(|transaction| {
                let event = NewEvent::new(EventType::CallRan, finished.tool.summary());
                event.session(&hook.session.id).append(transaction, core.now)?;
                continuity::record_call(transaction, core, hook, &finished)
            })?;
        }
        Ok(None)
    }

    fn describe() -> Description {
        let command = SlashCommand { name: "continuum", description: "Show and steer Continuum", prefix: &[] };
        Description { commands: vec![command], tools: tools::all(), results_of: None }
    }

    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value> {
        tools::run(self.core(hook)?, hook, call)
    }
}
