//! A call that the reader could not finish. What was not read may hold anything, so the guards ask.

use super::{Call, Hook, Member};
use crate::hook::Unjudged;
use crate::model::Reason;
use crate::reading::Limit;

const RULE: &str = "unread";

/// The ground on which to ask, if a limit left part of the call unread. A guard's own searches may be what met the
/// limit, so this comes after it has decided.
pub fn objection(member: &Member, hook: &Hook, call: &Call) -> Option<Reason> {
    let search = hook.world.is_search_cut_short().then_some(Limit::Search);
    let limits: Vec<String> = call.reading.unread.iter().copied().chain(search).map(Limit::describe).collect();
    if limits.is_empty() || !concerns(member, call) {
        return None;
    }
    let message = format!("Part of this call could not be checked: {}.", limits.join(", and "));
    Some(Reason::ask(RULE, &call.tool.fingerprint(), &message))
}

/// A guard that gates only some calls goes by the call's text, as it does for an event that it cannot read.
fn concerns(member: &Member, call: &Call) -> bool {
    let mut texts = call.tool.args.values().filter_map(|value| value.as_str());
    member.name.spec().gates || texts.any(|text| (member.fails_closed)(&Unjudged::Unreadable(text.as_bytes())))
}
