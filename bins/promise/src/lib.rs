//! `promise`: say a rule once, and it holds. This crate is internal and has no stable interface.

mod backstop;
mod book;
mod commands;
mod coverage;
mod draft;
mod history;
mod hook;
mod limit;
mod marks;
mod order;
mod proposals;
mod reminder;
mod rule;
mod rule_cache;
mod rule_file;

use std::process::ExitCode;

use anyhow::Result;
use guards::base::store::{Schema, Store};
use guards::base::{cache, text};
use guards::cli::{Commands, Invocation};
use guards::hook::{Call, Description, EventKind, Extras, Guard, Hook, SlashCommand, Turn, Unjudged};
use guards::host::hermes::Profile;
use guards::model::{Decision, Fate, GuardName, Ruling, chat};
use guards::reading::Zone;

use crate::rule_cache::RuleCache;

use crate::rule::State;

/// This guard, for `hermes-guards`.
pub const GUARD: guards::hook::Member = guards::hook::Member::of::<Promise>();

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

    fn rule_cache(&mut self, hook: &Hook) -> Result<RuleCache> {
        let identity = cache::store_identity(&hook.profile.store_path(Self::NAME));
        cache::through(&hook.profile.guards_dir().join("promise.cache"), identity, || {
            self.existing_store(hook)?.map_or_else(|| Ok(RuleCache::default()), RuleCache::read)
        })
    }

    fn store(&mut self, hook: &Hook) -> Result<&Store> {
        let store = self.store.take().map_or_else(|| book::open(&hook.profile), Ok)?;
        Ok(self.store.insert(store))
    }

    /// Takes rules from the owner's message, and returns what the model needs to know.
    fn start_turn(&mut self, hook: &Hook, turn: &Turn) -> Result<Option<String>> {
        let heard = proposals::heard(hook, turn);
        let store = if heard.is_empty() { self.existing_store(hook)? } else { Some(self.store(hook)?) };
        let Some(store) = store else { return Ok(None) };
        order::note_turn(store, hook, turn)?;
        if !heard.is_empty() {
            proposals::propose(store, hook, &heard)?;
        }
        let mut notes = Vec::from_iter(reminder::due(store, hook)?);
        let has_bridge = hook.profile.bridge_dir().is_dir();
        let unshown = if has_bridge { Vec::new() } else { proposals::take_unshown(store, hook, false)? };
        if !unshown.is_empty() {
            notes.push(format!(
                "[promise] End your reply with this notice for the owner, word for word:\n{}",
                unshown.join("\n")
            ));
        }
        Ok((!notes.is_empty()).then(|| chat::inert(&notes.join("\n\n"))))
    }
}

impl Commands for Promise {
    type Command = commands::Command;

    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode> {
        commands::run(command, invocation)
    }
}

impl Guard for Promise {
    const NAME: GuardName = GuardName::Promise;
    const ABOUT: &'static str = "Tell Hermes a rule once, and it holds on every tool call";
    const EXAMPLES: &'static str = "promise add path ~/Photos \"they cannot be replaced\"
        promise add path .env --forbid read
        promise add command git push --force \"others pull from here\"
        promise add act send-mail --ask
        promise add act change-remote nas \"it holds the backups\"
        promise add act request api.openai.com --max 100/day
        promise add order pytest \"git push\" \"main stays green\"
        promise add pack git-hygiene --project .
        promise import AGENTS.md
        promise check -- 'cd ~ && rm -rf Photos'
        promise replay R3 --since 30d
        promise confirm R3
        promise run -- hermes";
    const SCHEMA: &'static Schema = book::SCHEMA;

    fn decide(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        let is_concerned = self.rule_cache(hook)?.concerns(hook, call);
        hook::decide(if is_concerned { self.existing_store(hook)? } else { None }, hook, call)
    }

    fn commit(&mut self, hook: &Hook, call: &Call, ruling: &Ruling) -> Result<Decision> {
        if ruling.fate != Fate::Passed {
            self.store(hook)?.write(|transaction| history::record_call(transaction, call, ruling, hook.now))?;
        }
        Ok(Decision::pass())
    }

    fn unreadable(&mut self, hook: &Hook) -> Result<Vec<Zone>> {
        Ok(self.rule_cache(hook)?.unreadable())
    }

    fn fails_closed(_: &Unjudged<'_>) -> bool {
        true
    }

    fn observe(&mut self, hook: &Hook) -> Result<Option<String>> {
        if let EventKind::TurnStart(turn) = &hook.event.kind {
            return self.start_turn(hook, turn);
        }
        if let Some(finished) = hook.finished()
            && let rules = self.rule_cache(hook)?
            && (rules.has_orders || rules.has_limits)
            && let Some(store) = self.existing_store(hook)?
        {
            order::note_call(store, hook, &finished)?;
            if rules.has_limits {
                limit::note_call(store, hook, &finished)?;
            }
        }
        Ok(None)
    }

    fn extras(&mut self, hook: &Hook) -> Result<Extras> {
        let footer = match (&hook.event.kind, self.existing_store(hook)?) {
            (EventKind::Reply { .. }, Some(store)) => proposals::take_unshown(store, hook, true)?,
            _ => Vec::new(),
        };
        Ok(Extras { footer, ..Extras::default() })
    }

    fn summary(profile: &Profile) -> Result<String> {
        let store = book::peek(profile)?;
        let (active, waiting) = (book::in_state(&store, State::Active)?, book::in_state(&store, State::Waiting)?);
        let rules = text::count(active.len(), "rule");
        Ok(if waiting.is_empty() { rules } else { format!("{rules}, and {} to confirm", waiting.len()) })
    }

    fn describe() -> Description {
        let command = SlashCommand { name: "promise", description: "List, confirm and change your rules", prefix: &[] };
        Description { commands: vec![command], ..Description::default() }
    }
}
