//! Consulting the guards about one call. One guard's failure or pause does not affect the others.

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

use super::lineup::{Member, Policy};
use super::{Call, Hook, extent, failures, lost, message, observation, protection, unread};
use crate::hook::{Guard, Unjudged};
use crate::model::{Decision, GuardName, Objection, Reason, Verdict};

/// Runs a guard's own code, turning a panic into an error.
pub(super) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("an internal error (a panic)")))
}

/// What every gating guard holds against a call. It is worked out once for all of them.
#[derive(Default)]
struct Common {
    offence: OnceCell<Option<String>>,
    /// The first gating guard that is not paused. The others repeat its words, so that they are said once.
    speaker: OnceCell<GuardName>,
    lost_folder: OnceCell<Option<Reason>>,
}

impl Common {
    fn judge(&self, member: &Member, policy: &mut dyn Policy, hook: &Hook, call: &Call) -> Result<Decision> {
        if member.name.spec().gates
            && let Some(offence) = self.offence.get_or_init(|| protection::offence(hook, call))
        {
            let speaker = if hook.is_paused() { member.name } else { *self.speaker.get_or_init(|| member.name) };
            return Ok(Decision { reasons: vec![protection::refusal(speaker, offence)] });
        }
        let mut decision = policy.decide(hook, call)?;
        decision.reasons.extend(self.doubts(member, hook, call));
        Ok(decision)
    }

    /// The reasons that come from what is not known about the call. They hold even for a guard that has failed.
    fn doubts(&self, member: &Member, hook: &Hook, call: &Call) -> Vec<Reason> {
        let mut doubts = Vec::new();
        if member.name.spec().gates {
            doubts.extend(self.lost_folder.get_or_init(|| lost::objection(hook, call)).clone());
        }
        doubts.extend(unread::objection(member, hook, call));
        doubts
    }
}

/// One guard's whole judgement of a call, self-protection included. Checks and replays use it as the hook does.
pub fn judge<G: Guard>(guard: &mut G, hook: &Hook, call: &Call) -> Result<Decision> {
    Common::default().judge(&Member::of::<G>(), guard, hook, call)
}

/// One guard's word on a call.
pub struct Opinion {
    pub member: &'static Member,
    pub decision: Decision,
    /// The guard is paused or only observes, so its objections stop nothing.
    pub is_idle: bool,
    /// `None` if the guard failed, and so has nothing to record.
    pub(super) policy: Option<Box<dyn Policy>>,
}

impl Opinion {
    pub fn objections(&self) -> impl Iterator<Item = Objection> {
        self.decision.reasons.iter().map(|reason| Objection { guard: self.member.name, reason: reason.clone() })
    }

    /// The verdict that counts.
    pub fn verdict(&self) -> Verdict {
        if self.is_idle { Verdict::Pass } else { self.decision.verdict() }
    }
}

/// Whether a guard blocks this call if it cannot judge it.
pub(super) fn fails_closed(member: &Member, call: &Call) -> bool {
    !call.reading.only_reads() && (member.fails_closed)(&Unjudged::Call(call))
}

/// Records a guard's failure, and gives the block that follows from it, if one does.
pub(super) fn failure(member: &Member, hook: &Hook, call: &Call, error: &anyhow::Error) -> Option<Reason> {
    let cause = format!("{error:#}");
    if !hook.is_rehearsal {
        failures::record(&hook.profile, member.name, &cause);
    }
    fails_closed(member, call).then(|| message::failure(member.name, &cause))
}

/// Asks each guard in turn. `on_progress` hears of the opinions so far before each one is asked.
pub(crate) fn consult(
    members: &[&'static Member],
    hook: &mut Hook,
    call: &Call,
    mut on_progress: impl FnMut(&[Opinion]),
) -> Vec<Opinion> {
    let common = Common::default();
    let mut opinions = Vec::new();
    for member in members {
        on_progress(&opinions);
        hook.guard = member.name;
        let mut policy = (member.start)();
        let (decision, policy) = match contained(|| common.judge(member, &mut *policy, hook, call)) {
            Ok(decision) => (decision, Some(policy)),
            Err(error) => {
                let doubts = contained(|| Ok(common.doubts(member, hook, call))).unwrap_or_default();
                (failure(member, hook, call, &error).into_iter().chain(doubts).collect(), None)
            }
        };
        let only_observes = policy.as_ref().is_some_and(|policy| policy.only_observes());
        let is_idle = decision.verdict() > Verdict::Pass && (only_observes || hook.is_paused());
        opinions.push(Opinion { member, decision, is_idle, policy });
    }
    defer_to_trials(&mut opinions);
    extent::work_out(hook, call, &mut opinions);
    observation::set_aside(hook, call, &mut opinions);
    opinions
}

/// The guard that has tried a plugin has the better evidence, so the others do not ask about it again.
fn defer_to_trials(opinions: &mut [Opinion]) {
    if has_cleared_plugins(opinions) {
        lift_asks_about_plugins(opinions);
    }
}

pub(super) fn has_cleared_plugins(opinions: &[Opinion]) -> bool {
    opinions.iter().any(|opinion| opinion.policy.as_ref().is_some_and(|policy| policy.has_cleared_plugins()))
}

pub(super) fn lift_asks_about_plugins(opinions: &mut [Opinion]) {
    for opinion in opinions {
        opinion.decision.reasons.retain(|reason| !reason.is_lifted_by_trial);
    }
}

/// The reasons that count, the gravest guard's first. A guard's own stay in its order, since later ones lean on it.
pub fn objections(opinions: &[Opinion]) -> Vec<Objection> {
    let mut active: Vec<&Opinion> = opinions.iter().filter(|opinion| !opinion.is_idle).collect();
    let gravity = |reason: &Reason| (reason.verdict, reason.act.gravity());
    active.sort_by_key(|opinion| std::cmp::Reverse(opinion.decision.reasons.iter().map(gravity).max()));
    let mut objections: Vec<Objection> = active.into_iter().flat_map(Opinion::objections).collect();
    objections.sort_by_key(|objection| std::cmp::Reverse(objection.reason.verdict));
    objections
}
