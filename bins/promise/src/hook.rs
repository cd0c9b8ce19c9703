//! Judging a call by the active rules.

use std::path::Path;

use anyhow::Result;
use guards::base::store::Store;
use guards::base::text;
use guards::hook::{Call, Hook, protection};
use guards::host::hermes::own_hosts;
use guards::model::{Account, Decision, Reason};
use guards::rules::order::Side;
use guards::rules::{Breach, CallIndex, Constraint, RuleKind};

use crate::limit::Standing;
use crate::rule::{Mode, Rule};
use crate::{book, order};

pub fn index<'a>(hook: &'a Hook, call: &'a Call) -> CallIndex<'a> {
    CallIndex::new(call, hook.workplace()).knowing(own_hosts::all)
}

/// Whether a call does what a constraint is about in a rule's project. A rule without one holds everywhere.
pub fn is_in(project: Option<&Path>, constraint: &Constraint, hook: &Hook, indexed: &CallIndex<'_>) -> bool {
    project.is_none_or(|project| indexed.happens_in(constraint, project, &hook.session.directories))
}

pub fn decide(store: Option<&Store>, hook: &Hook, call: &Call) -> Result<Decision> {
    if call.reading.is_malformed() {
        let message = "Blocked by promise: this call cannot be checked, since its arguments are missing or of the \
            wrong type. Correct them, then try again.";
        return Ok(Decision { reasons: vec![Reason::block_until_fixed(protection::RULE, "", message)] });
    }
    let Some(store) = store else { return Ok(Decision::pass()) };
    let (indexed, mut reasons) = (index(hook, call), Vec::new());
    for (rule, breach) in breaches(store, hook, call)? {
        if rule.terms.max.is_some() {
            reasons.push(objection(&rule, &breach, hook).about(call.verbatim()));
            continue;
        }
        let all = match &rule.terms.constraint {
            Some(constraint) if rule.terms.mode == Mode::Ask && constraint.kind() != RuleKind::Order => {
                indexed.breaches_to_ask_about(constraint, rule.terms.strict)
            }
            _ => vec![breach],
        };
        for (index, breach) in all.iter().enumerate() {
            let mut reason = objection(&rule, breach, hook).about(breach.act.clone());
            // The rule and the owner's words are said once.
            if index > 0 && breach.effect != all[0].effect {
                reason.message = format!("Under rule {}, it also {}.", rule.id, text::excerpt(&breach.effect, 400));
            }
            reasons.push(reason);
        }
    }
    Ok(Decision { reasons })
}

/// The active rules that a call would break.
pub fn breaches(store: &Store, hook: &Hook, call: &Call) -> Result<Vec<(Rule, Breach)>> {
    let (indexed, mut found) = (index(hook, call), Vec::new());
    for (id, constraint, strict) in book::in_force(store)? {
        let Some(mut breach) = indexed.breach(&constraint, strict) else { continue };
        let mut rule = book::get(store, id)?;
        let project = rule.terms.project.as_deref();
        if !is_in(project, &constraint, hook, &indexed) {
            continue;
        }
        if let Constraint::Order { first, then } = &constraint {
            let Some(too_early) = order::breach(store, hook, &indexed, first, then, project)? else { continue };
            breach = too_early;
        }
        if let Some(max) = rule.terms.max {
            match max.standing(max.used(store, id, hook.now)?, indexed.times(&constraint)) {
                Standing::Within => continue,
                Standing::Over(how) => breach.effect += &how,
                Standing::Unsure => {
                    breach.effect += ", in a loop whose length cannot be told";
                    rule.terms.mode = Mode::Ask;
                }
            }
        }
        found.push((rule, breach));
    }
    found.sort_by_key(|(rule, _)| rule.id);
    Ok(found)
}

fn objection(rule: &Rule, breach: &Breach, hook: &Hook) -> Reason {
    let (id, terms) = (rule.id.to_string(), &rule.terms);
    let quote = match terms.words.as_str() {
        "" => String::new(),
        words => format!(" The owner said: “{}”", text::shorten(words, 500)),
    };
    let effect = text::excerpt(&breach.effect, 400);
    let (grounds, way_on) = match &terms.constraint {
        Some(Constraint::Order { first, .. }) => {
            let step = match Side::parse(first) {
                Side::Skill(name) => format!("Load the skill {name}"),
                other => format!("Get {} to succeed", other.describe()),
            };
            (format!("this call {effect}.{quote}"), format!("{step}, then try again."))
        }
        _ => (
            format!("this call {effect}. The rule {}.{quote}", terms.describe(hook.world.home())),
            match breach.is_wide_search {
                true => "Narrow the search so that it leaves that path out, then try again.".to_owned(),
                false => "Only the owner can change this rule.".to_owned(),
            },
        ),
    };
    let is_fixable = breach.is_wide_search || matches!(terms.constraint, Some(Constraint::Order { .. }));
    let block = if is_fixable { Reason::block_until_fixed } else { Reason::block };
    match terms.mode {
        Mode::Block => block(&id, &breach.scope, &format!("Blocked by promise rule {id}: {grounds} {way_on}")),
        Mode::Ask => {
            let why = format!("Rule {id} {}.{quote}", terms.describe(hook.world.home()));
            Reason::ask(&id, &breach.scope, &format!("Held by promise rule {id}: {grounds}"))
                .with_account(Account::new(&effect, &effect, &why))
        }
    }
}
