//! `promise`: say a rule once, and it holds. This crate is internal and has no stable interface.

mod book;
mod commands;
mod draft;
mod history;
mod hook;
mod rule;

use std::process::ExitCode;

use anyhow::Result;
use guards::catalog::GuardName;
use guards::cli::Invocation;
use guards::guard::{Description, Guard, SlashCommand, Unjudged};
use guards::hook::{Call, Decision, Fate, Hook, Ruling};
use guards::store::{Schema, Store};

pub fn main() -> ExitCode {
    guards::cli::main::<Promise>()
}

#[derive(Default)]
struct Promise {
    store: Option<Store>,
}

impl Promise {
    /// The store, if the profile has one yet.
    fn existing_store(&mut self, hook: &Hook) -> Result<Option<&Store>> {
        if self.store.is_none() {
            self.store = book::open_existing(&hook.profile)?;
        }
        Ok(self.store.as_ref())
    }

    fn store(&mut self, hook: &Hook) -> Result<&Store> {
        let store = self.store.take().map_or_else(|| book::open(&hook.profile), Ok)?;
        Ok(self.store.insert(store))
    }
}

impl Guard for Promise {
    const NAME: GuardName = GuardName::Promise;
    const ABOUT: &'static str = "Tell Hermes a rule once, and it holds on every tool call";
    const EXAMPLES: &'static str = "promise add path ~/Photos \"they cannot be replaced\"
        promise add path .env --forbid read
        promise add command git push --force \"others pull from here\"
        promise add order pytest \"git push\" \"main stays green\"
        promise check -- 'cd ~ && rm -rf Photos'
        promise confirm R3";
    const SCHEMA: &'static Schema = book::SCHEMA;
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        hook::decide(self.existing_store(hook)?, hook, call)
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        if ruling.fate != Fate::Passed {
            self.store(hook)?.write(|transaction| history::record_call(transaction, call, ruling, hook.now))?;
        }
        Ok(Decision::pass())
    }

    fn fails_closed(_: &Unjudged<'_>) -> bool {
        true
    }

    fn observe(&mut self, _: &Hook) -> Result<Option<String>> {
        Ok(None)
    }

    fn describe() -> Description {
        let command = SlashCommand { name: "promise", description: "List, confirm and change your rules", prefix: &[] };
        Description { commands: vec![command], ..Description::default() }
    }
}
