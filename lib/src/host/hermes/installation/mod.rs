//! What a guard's installation consists of in a Hermes profile: hook entries, consent, the bridge and the alerts' job.

pub mod alert_job;
pub(crate) mod bridge;
pub(crate) mod consent;
pub(crate) mod document;
pub(crate) mod edit;
pub(crate) mod entries;

use super::{Profile, config};
use crate::model::GuardName;

/// Whether Hermes would run this guard before a call in this profile.
pub fn is_set_up(guard: GuardName, profile: &Profile) -> bool {
    let Ok(document) = config::document(profile) else { return false };
    let (_, found) = entries::serving(&document, profile, guard);
    found.iter().any(|entry| entry.event == "pre_tool_call")
        && consent::missing(profile, &found).is_ok_and(|missing| missing.is_empty())
}

/// Whether Hermes starts `hermes-guards hook`, which alone keeps copies for undo.
pub fn has_shared_hook(profile: &Profile) -> bool {
    let document = config::document(profile);
    document.is_ok_and(|document| !entries::shared_guards(&document, profile).is_empty())
}
