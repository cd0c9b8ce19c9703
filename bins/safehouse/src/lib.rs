//! `safehouse` gives a Hermes plugin a trial in a sandbox before it is installed.
//!
//! This crate is internal and has no stable interface.

mod canary;
mod commands;
mod evidence;
mod hook;
mod judge;
mod plugin;
mod register;
mod report;
mod runtime;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/unsupported.rs"
)]
mod sandbox;
mod tool;
mod trial;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use guards::base::store::Schema;
use guards::cli::{Commands, Invocation};
use guards::hook::{Call, Check, Description, Guard, Hook, SlashCommand, ToolCall, Unjudged};
use guards::host::hermes::Profile;
use guards::model::{Decision, GuardName, Ruling};
use serde_json::Value;

#[cfg(fuzzing)]
pub use self::sandbox::fuzzing;

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<Safehouse>();

pub fn main() -> ExitCode {
    sandbox::supervise_if_asked().unwrap_or_else(guards::cli::main::<Safehouse>)
}

#[derive(Default)]
struct Safehouse {
    has_cleared_plugins: bool,
}

impl Commands for Safehouse {
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }
}

impl Guard for Safehouse {
    const NAME: GuardName = GuardName::Safehouse;
    const ABOUT: &'static str = "Try a Hermes plugin in a sandbox before you install it";
    const EXAMPLES: &'static str = "safehouse trial ./weather-plugin
        safehouse trial weather-1.1-py3-none-any.whl --baseline report.json
        safehouse audit
        safehouse setup";
    const SCHEMA: &'static Schema = &register::SCHEMA;

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        let Some(decision) = hook::decide(hook, call)? else { return Ok(Decision::pass()) };
        // A plugin of the same name on another machine is not the one that was tried.
        let is_here = call.reading.steps.iter().all(|step| step.machine.is_this());
        self.has_cleared_plugins = is_here && decision.reasons.is_empty();
        Ok(decision)
    }

    fn has_cleared_plugins(&self) -> bool {
        self.has_cleared_plugins
    }

    fn commit(&mut self, _: &Hook, _: &Call, _: &Ruling) -> Result<Decision> {
        Ok(Decision::pass())
    }

    fn fails_closed(unjudged: &Unjudged<'_>) -> bool {
        match unjudged {
            Unjudged::Unreadable(bytes) => hook::mentions_plugins(bytes),
            Unjudged::Call(call) => hook::may_bring_plugin(call),
        }
    }

    fn observe(&mut self, _: &Hook) -> Result<Option<String>> {
        Ok(None)
    }

    fn describe() -> Description {
        let command = SlashCommand { name: "safehouse", description: "Try a plugin in a sandbox", prefix: &[] };
        Description { commands: vec![command], tools: vec![tool::describe()], results_of: None }
    }

    fn tool(&mut self, hook: &Hook, call: &ToolCall) -> Result<Value> {
        ensure!(call.tool == tool::NAME, "safehouse has no tool named '{}'", call.tool);
        Ok(tool::run(hook, call))
    }

    fn summary(profile: &Profile) -> Result<String> {
        let tried = register::Register::open_existing(profile)?.map(|register| register.all()).transpose()?;
        Ok(format!("{} on record", guards::base::text::count(tried.map_or(0, |tried| tried.len()), "trial")))
    }

    fn checks(profile: &Profile) -> Vec<Check> {
        vec![match runtime::find(profile) {
            Ok(runtime) => Check::ok("trials", format!("they use {}", runtime.python.display())),
            Err(error) => Check::warning("trials", format!("they cannot run: {error}"), runtime::FIX),
        }]
    }
}
