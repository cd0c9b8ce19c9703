//! A first week: for a set time only blocks, the owner's own rules and what is grave stop a call.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::panel::{self, Opinion};
use super::{Call, Hook};
use crate::base::clock::Time;
use crate::base::files;
use crate::host::hermes::Profile;
use crate::model::{Objection, Reason, Stakes, Verdict};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Observation {
    pub from: Time,
    pub until: Time,
}

fn path(profile: &Profile) -> PathBuf {
    profile.guards_dir().join("observation.json")
}

impl Observation {
    /// The profile's latest, also if it is over.
    pub fn latest(profile: &Profile) -> Option<Self> {
        serde_json::from_slice(&files::read_limited(&path(profile), 1024).ok()?).ok()
    }

    /// A clock set back ends it, and never lengthens it.
    pub fn at(profile: &Profile, now: Time) -> Option<Self> {
        Self::latest(profile).filter(|observation| (observation.from..observation.until).contains(&now))
    }

    /// Makes the profile observe until then, which may be now. One that is under way keeps its start.
    pub(crate) fn end_at(profile: &Profile, until: Time, now: Time) -> Result<()> {
        let from = match Self::at(profile, now) {
            Some(running) => running.from,
            None if until <= now => return Ok(()),
            None => now,
        };
        files::write_atomic(&path(profile), serde_json::to_vec(&Self { from, until })?)
    }

    pub fn describe(&self) -> String {
        format!("observing until {}, so only blocks, your own rules and what is grave stop a call", self.until)
    }
}

fn is_mild(reason: &Reason) -> bool {
    reason.verdict == Verdict::Ask && reason.stakes < Stakes::Grave
}

/// While the profile observes, keeps the asks that are not grave from stopping the call.
pub(super) fn set_aside(hook: &Hook, call: &Call, opinions: &mut [Opinion]) {
    let has_mild = opinions.iter().any(|opinion| opinion.decision.reasons.iter().any(is_mild));
    if !has_mild || hook.is_rehearsal || Observation::at(&hook.profile, hook.now).is_none() {
        return;
    }
    // A journal that cannot be read may hold the owner's no.
    let Ok(Some(open)) = open_asks(hook, call, &panel::objections(opinions)) else { return };
    for opinion in opinions.iter_mut().filter(|opinion| !opinion.is_idle) {
        let reasons = &mut opinion.decision.reasons;
        if reasons.iter().all(is_mild) {
            // What is left goes on the digest, as what would have been asked.
            reasons.retain(|reason| !reason.is_lifted_by_copy && open.contains(reason));
            opinion.is_idle = !reasons.is_empty();
        } else {
            reasons.retain(|reason| !is_mild(reason));
        }
    }
}

/// The reasons that no grant answers. `None` if the owner has denied this very call.
fn open_asks(hook: &Hook, call: &Call, objections: &[Objection]) -> Result<Option<Vec<Reason>>> {
    let open = match hook.existing_journal()? {
        Some(_) if hook.attempt(&call.tool)?.was_denied()? => return Ok(None),
        Some(_) => hook.attempt(&call.tool)?.ungranted(objections)?,
        None => objections.iter().collect(),
    };
    Ok(Some(open.into_iter().map(|objection| objection.reason.clone()).collect()))
}
