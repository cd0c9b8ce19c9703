//! Judging a call by the active rules.

use anyhow::Result;
use guards::hook::{Call, Decision, Hook, Reason};
use guards::rules::{Breach, Scene};
use guards::store::Store;
use guards::text;

use crate::book;
use crate::rule::{Mode, Rule};

pub fn decide(store: Option<&Store>, hook: &Hook, call: &Call) -> Result<Decision> {
    if call.reading.is_malformed() {
        let message = "Blocked by promise: this call's arguments are missing or of the wrong type, so it cannot be \
            checked. The same call with proper arguments is welcome.";
        return Ok(Decision { reasons: vec![Reason::block("R0", "", message)] });
    }
    let Some(store) = store else { return Ok(Decision::pass()) };
    let scene = Scene::new(call, &hook.world);
    let mut reasons = Vec::new();
    for (id, constraint, strict) in book::in_force(store)? {
        if let Some(breach) = scene.breach(&constraint, strict) {
            reasons.push(objection(&book::get(store, id)?, &breach, hook));
        }
    }
    Ok(Decision { reasons })
}

fn objection(rule: &Rule, breach: &Breach, hook: &Hook) -> Reason {
    let (id, terms) = (rule.id.to_string(), &rule.terms);
    let quote = match terms.words.as_str() {
        "" => String::new(),
        words => format!(" The owner said: “{}”", text::shorten(words, 500)),
    };
    let effect = text::shorten(&breach.effect, 400);
    let grounds = format!("this call {effect}, and the rule {}.{quote}", terms.describe(hook.world.home()));
    match terms.mode {
        Mode::Block => Reason::block(
            &id,
            &breach.scope,
            &format!("Blocked by promise rule {id}: {grounds} Only the owner can change this rule."),
        ),
        Mode::Ask => Reason::ask(&id, &breach.scope, &format!("Held by promise rule {id}: {grounds}")),
    }
}
