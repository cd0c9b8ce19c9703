//! Charters at work in a session: conflicts before a call, progress after it, and what the model is told.

use anyhow::Result;
use guards::base::text;
use guards::hook::{Finished, Hook};
use guards::model::{Account, Action, GuardName, Reason, Verdict};
use guards::rules::{CallIndex, Constraint};
use rusqlite::{Connection, params};

use super::{Charter, event, order};
use crate::continuity::once::Occurrence;
use crate::core::Core;
use crate::spine::{self, Event, EventType, Filter};

pub const RULE: &str = "charter";

/// An ask for each constraint of an active charter that the call would break.
pub fn conflicts(connection: &Connection, hook: &Hook, indexed: &CallIndex<'_>) -> Result<Vec<Reason>> {
    let mut reasons = Vec::new();
    for charter in Charter::binding(connection, &hook.session.id)? {
        for constraint in &charter.body.terms.constraints {
            let breaches = match &constraint.rule {
                Constraint::Order { first, then } => {
                    Vec::from_iter(order::breach(connection, hook, indexed, first, then)?)
                }
                other => indexed.breaches_to_ask_about(other, false),
            };
            for breach in breaches {
                let why = format!("That goes against the owner's charter: “{}”", text::shorten(&constraint.words, 200));
                let account = Account::new(&breach.effect, &breach.effect, &why);
                let reason = Reason::accounted(GuardName::Continuum, Verdict::Ask, RULE, &breach.scope, account);
                reasons.push(reason.about(breach.act));
            }
        }
    }
    Ok(reasons)
}

/// Counts a call towards drift unless it made progress, and notes the first halves of orders.
pub fn record_call(
    transaction: &Connection,
    core: &Core,
    hook: &Hook,
    finished: &Finished<'_>,
    is_progress: bool,
) -> Result<()> {
    let (active, session) = (Charter::binding(transaction, &hook.session.id)?, &hook.session.id);
    order::note_call(transaction, hook, &active, finished)?;
    let Some(charter) = Charter::current(&active, session) else { return Ok(()) };
    if matches!(finished.tool.action, Action::OwnTool) {
        return Ok(());
    }
    let idle = if is_progress { 0 } else { charter.actions_without_progress.saturating_add(1) };
    transaction.execute("UPDATE charters SET idle = ?2 WHERE id = ?1", params![charter.id, idle])?;
    if idle == core.settings.telos_drift_after_actions {
        let what = format!("{idle} actions without progress on");
        event(EventType::CharterDrifted, &what, charter, session).append(transaction, core.now)?;
    }
    Ok(())
}

/// The session's charter, once for each version, and an advisory once for each stretch without progress.
pub fn notes(transaction: &Connection, core: &Core, session: &str) -> Result<Vec<String>> {
    let active = Charter::binding(transaction, session)?;
    let Some(charter) = Charter::current(&active, session) else { return Ok(Vec::new()) };
    let mut notes = Vec::new();
    let amended_at = charter.body.versions.last().map_or(charter.created_at, |version| version.at);
    if Occurrence::Told(&charter.id, amended_at).set(transaction, session, core.now)? {
        notes.push(text::shorten(&context(charter), core.settings.telos_context_chars as usize).into_owned());
    }
    let idle = charter.actions_without_progress;
    if idle >= core.settings.telos_drift_after_actions
        && let Some(drift) = latest_drift(transaction, charter)?
        && Occurrence::Told(&drift.id, drift.at).set(transaction, &drift.session, core.now)?
    {
        notes.push(format!(
            "[Continuum drift advisory] {idle} actions have shown no progress on {}. Check that the work still serves \
             its goal, and note progress with continuum_charter. This is advice, not authorization.",
            charter.id,
        ));
    }
    Ok(notes)
}

fn latest_drift(connection: &Connection, charter: &Charter) -> Result<Option<Event>> {
    let drifts = spine::select(connection, &Filter::of([EventType::CharterDrifted]), 50)?;
    Ok(drifts.into_iter().filter(|drift| drift.details["charter"] == *charter.id).max_by_key(|drift| drift.at))
}

/// Constraints come before criteria, since the end may be cut.
fn context(charter: &Charter) -> String {
    let terms = &charter.body.terms;
    let mut lines = vec![format!("[Continuum {}, version {}] In the owner's words:", charter.id, charter.version)];
    lines.push(format!("Goal: {}", text::shorten(&terms.title(), 200)));
    lines.extend(terms.constraint_sentences().iter().map(|words| format!("Constraint: {words}")));
    lines.extend(terms.criteria.iter().zip(1..).map(|(criterion, number)| format!("Criterion {number}: {criterion}")));
    lines.join("\n")
}
