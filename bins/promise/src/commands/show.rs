//! `show`: one rule, with what it covers and what it cannot.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text;
use guards::cli::Invocation;
use serde_json::json;

use super::standing;
use crate::book;
use crate::coverage::Coverage;
use crate::rule::{Rule, RuleId, State};

pub fn run(id: RuleId, invocation: &Invocation) -> Result<ExitCode> {
    if id == RuleId::PROTECTION {
        let coverage = Coverage::of_protection();
        let heading = "R0 is always on: it keeps the agent from changing the guards.";
        let shown = json!({ "id": id, "state": State::Active, "coverage": coverage });
        return invocation.show(&shown, || format!("{heading}\n\n{}", coverage.render()));
    }
    let rule = book::get(&*book::peek(&invocation.profile)?, id)?;
    let coverage = Coverage::of(&rule.terms);
    let mut shown = json!(rule);
    shown["coverage"] = json!(coverage);
    invocation.show(&shown, || format!("{}\n\n{}", card(&rule, invocation.now), coverage.render()))
}

/// Where a rule stands, the owner's words, and what it last stopped.
pub fn card(rule: &Rule, now: Time) -> String {
    let mut lines = vec![standing(rule)];
    if !rule.terms.words.is_empty() {
        lines.push(format!("You said, {}: “{}”", rule.added_at.relative(now), text::one_line(&rule.terms.words)));
    }
    if let Some(stop) = &rule.last_stop {
        let calls = text::count(rule.stops as usize, "call");
        lines.push(format!(
            "It has stopped {calls}, the last {}: {}",
            stop.at.relative(now),
            text::one_line(&stop.what)
        ));
    }
    lines.join("\n")
}
