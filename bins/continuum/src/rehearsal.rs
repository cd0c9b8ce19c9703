//! A session played through the real pipeline with a scratch store, for replays and the attack lab.

use anyhow::Result;
use guards::hook::{self, EventKind, Guard, Hook, ToolCall, ToolResult, Turn};
use guards::model::{Decision, Ruling, Verdict};

use crate::core::Core;
use crate::guard::Continuum;
use crate::policy::RULES;
use crate::recording;
use crate::settings::Settings;

pub struct Rehearsal {
    pub hook: Hook,
    guard: Continuum,
}

/// The owner's settings, with the levels that `rules set` chose folded in.
pub fn owners_settings(core: &Core) -> Settings {
    let tripwire_rules = RULES.iter().map(|rule| (rule.name.to_owned(), rule.level(core).0)).collect();
    Settings { tripwire_rules, ..core.settings.clone() }
}

impl Rehearsal {
    pub fn new(hook: Hook, settings: Settings) -> Self {
        Self { guard: Continuum::with(Core::scratch(&hook.profile, settings)), hook }
    }

    pub fn core(&mut self) -> &Core {
        self.guard.core(&self.hook)
    }

    pub fn parts(&mut self) -> (&Core, &Hook) {
        (self.guard.core(&self.hook), &self.hook)
    }

    pub fn turn(&mut self, turn: &Turn) -> Result<()> {
        self.hook.advance(EventKind::TurnStart(turn.clone()))?;
        recording::start_turn(self.guard.core(&self.hook), &self.hook, turn)
    }

    /// What the hook would decide. Unless that is a block, the call is taken to go ahead.
    pub fn judge(&mut self, tool: &ToolCall) -> Result<Decision> {
        self.hook.advance(EventKind::BeforeCall(tool.clone()))?;
        let call = self.hook.read(tool);
        let decision = hook::judge(&mut self.guard, &self.hook, &call)?;
        if decision.verdict() < Verdict::Block {
            self.guard.commit(&self.hook, &call, &Ruling::default())?;
        }
        Ok(decision)
    }

    pub fn finish(&mut self, tool: &ToolCall, result: &ToolResult) -> Result<()> {
        self.hook.advance(EventKind::AfterCall(tool.clone(), result.clone()))?;
        self.guard.observe(&self.hook).map(drop)
    }
}
