//! A call that the reader could not finish. What was not read may hold anything, so every gating guard asks.

use super::{Call, Reason};
use crate::reading::Doubt;

const RULE: &str = "unread";

/// The ground on which to ask, if a limit left part of the call unread.
pub fn objection(call: &Call) -> Option<Reason> {
    let mut doubts = call.reading.steps.iter().filter_map(|step| step.opaque.as_ref());
    doubts.any(|opaque| opaque.doubt == Doubt::OverLimit).then(|| {
        Reason::ask(RULE, &call.tool.fingerprint(), "Part of this call was not read: it is past the reader's limits.")
    })
}
