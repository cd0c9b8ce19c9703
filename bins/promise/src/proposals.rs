//! Rules found in chat. They are stored as waiting and shown to the owner; chat never turns one on.

use anyhow::Result;
use guards::base::store::Store;
use guards::base::{secrets, text};
use guards::hook::{Hook, Turn};
use guards::host::hermes::tools::names;
use guards::rules;

use crate::book::{self, Change};
use crate::history::Event;
use crate::rule::{Mode, Rule, State, Terms};

/// A message with more rules than this is a document, and the rest are left in it.
const PER_MESSAGE: usize = 25;

/// The rules in a turn's message, if the owner wrote it.
pub fn heard(hook: &Hook, turn: &Turn) -> Vec<Terms> {
    if turn.own_words.is_empty() || !hook.session.is_attended() {
        return Vec::new();
    }
    let findings = rules::find(&turn.own_words, hook.session.directory(), hook.world.home(), &names::IN_ENGLISH);
    if findings.is_empty() || !hook.is_owners_turn() {
        return Vec::new();
    }
    let terms = |finding: rules::StatedRule| Terms {
        constraint: finding.constraint.filter(|found| secrets::redact(&found.target()) == found.target()),
        mode: if finding.asks { Mode::Ask } else { Mode::Block },
        strict: false,
        max: None,
        words: text::excerpt(&finding.words, 1000),
    };
    findings.into_iter().take(PER_MESSAGE).map(terms).collect()
}

/// Stores the rules that have never been proposed or added before.
pub fn propose(store: &Store, hook: &Hook, heard: &[Terms]) -> Result<()> {
    let proposed = store.write(|store| {
        let (change, mut proposed) = (Change { store, by: "chat", now: hook.now }, Vec::new());
        for terms in heard {
            if book::twin(store, terms)?.is_none() {
                let rule = match terms.constraint {
                    Some(_) => change.insert(terms, State::Waiting, Event::Proposed)?,
                    None => change.insert(terms, State::Noted, Event::Noted)?,
                };
                book::hold_for_showing(store, rule.id, Some(&hook.session.id))?;
                proposed.push(rule);
            }
        }
        Ok(proposed)
    })?;
    let mut waiting = proposed.iter().filter(|rule| rule.state == State::Waiting);
    waiting.try_for_each(|rule| {
        hook.notify(&format!("proposed {}, which {}", rule.id, rule.terms.describe(hook.world.home())))
    })
}

/// The session's proposals that the owner has not seen, one paragraph each. They then count as seen.
pub fn take_unshown(store: &Store, hook: &Hook, has_slash_commands: bool) -> Result<Vec<String>> {
    if !hook.session.is_attended() || book::unshown(store, &hook.session.id)?.is_empty() {
        return Ok(Vec::new());
    }
    let command = if has_slash_commands { "/promise".to_owned() } else { format!("promise{}", hook.profile.flag()) };
    store.write(|store| {
        let rules = book::unshown(store, &hook.session.id)?;
        rules.iter().try_for_each(|rule| book::hold_for_showing(store, rule.id, None))?;
        Ok(rules.iter().map(|rule| paragraph(rule, &command, hook)).collect())
    })
}

fn paragraph(rule: &Rule, command: &str, hook: &Hook) -> String {
    let Rule { id, terms, .. } = rule;
    if terms.constraint.is_none() {
        return format!("promise {id} is noted, not enforceable: “{}” It maps to no exact rule.", terms.words);
    }
    format!(
        "promise proposes rule {id}: “{}”\nIt {}, once you turn it on: `{command} confirm {id}`. Until then it is not enforced.",
        terms.words,
        text::one_line(&terms.describe(hook.world.home())),
    )
}
