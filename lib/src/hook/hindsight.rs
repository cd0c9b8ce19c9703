//! What the guards would ask about in a past session, by today's settings. Nothing is recorded.

use anyhow::Result;

use super::{EventKind, Hook, Member, ToolCall, panel};
use crate::host::hermes::Profile;
use crate::host::hermes::history::{EntryKind, PastSession};
use crate::model::{GuardName, Objection, Verdict};

pub struct PastCall<'s> {
    pub tool: &'s ToolCall,
    /// Also those of a guard that is paused or observes. Grants are not applied.
    pub asks: Vec<Objection>,
    /// Of a call with asks: it did not run, or did not work: it may have been refused.
    pub has_failed: bool,
}

/// Each call of the session.
pub fn replay<'s>(
    members: &[&'static Member],
    profile: &Profile,
    session: &'s PastSession,
) -> Result<Vec<PastCall<'s>>> {
    let mut hook = Hook::replaying(session, GuardName::Promise, profile.clone()).serving(members);
    let mut calls = Vec::new();
    for entry in &session.entries {
        hook.now = entry.at;
        match &entry.kind {
            EntryKind::Reply(_) => {}
            EntryKind::Turn(turn) => hook.advance(EventKind::TurnStart(turn.clone()))?,
            EntryKind::Call(tool, result) => {
                hook.advance(EventKind::BeforeCall(tool.clone()))?;
                let call = hook.read(tool);
                let opinions = panel::consult(members, &mut hook, &call, |_| {});
                let all = opinions.iter().flat_map(panel::Opinion::objections);
                let asks: Vec<Objection> = all.filter(|it| it.reason.verdict == Verdict::Ask).collect();
                let failed = |result| hook.assess(tool, result, &hook.session).1.failed();
                let has_failed = !asks.is_empty() && result.as_ref().is_none_or(failed);
                calls.push(PastCall { tool, asks, has_failed });
                hook.record_clearance(&call)?;
                if let Some(result) = result {
                    hook.advance(EventKind::AfterCall(tool.clone(), result.clone()))?;
                }
            }
        }
    }
    Ok(calls)
}
