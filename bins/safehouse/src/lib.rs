//! `safehouse`. This crate is internal and has no stable interface.

use std::process::ExitCode;

use anyhow::Result;
use guards::catalog::GuardName;
use guards::cli::Invocation;
use guards::guard::{Description, Guard, Unjudged};
use guards::hook::{Call, Decision, Hook, Ruling};
use guards::store::Schema;

pub fn main() -> ExitCode {
    guards::cli::main::<Safehouse>()
}

#[derive(Default)]
struct Safehouse;

#[derive(clap::Subcommand)]
enum Command {}

impl Guard for Safehouse {
    const NAME: GuardName = GuardName::Safehouse;
    const ABOUT: &'static str = "A guard for Hermes Agent";
    const EXAMPLES: &'static str = "safehouse setup";
    const SCHEMA: &'static Schema = &Schema { migrations: &[] };
    type Command = Command;

    fn run(_: Option<Command>, _: &Invocation) -> Result<ExitCode> {
        Ok(ExitCode::SUCCESS)
    }

    fn decide(&mut self, _: &Hook, _: &Call) -> Result<Decision> {
        Ok(Decision::pass())
    }

    fn commit(&mut self, _: &Hook, _: &Call, _: &Ruling) -> Result<Decision> {
        Ok(Decision::pass())
    }

    fn fails_closed(_: &Unjudged<'_>) -> bool {
        false
    }

    fn observe(&mut self, _: &Hook) -> Result<Option<String>> {
        Ok(None)
    }

    fn describe() -> Description {
        Description::default()
    }
}
