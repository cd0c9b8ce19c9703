//! What the hook would answer to a call, from the real settings, stores and grants. Nothing is recorded or spent.

use std::path::PathBuf;

use super::keeping::Keeping;
use super::{Call, Event, EventKind, Hook, Member, ToolCall, message, panel};
use crate::host::hermes::Profile;
use crate::journal::Session;
use crate::model::{Objection, Stakes, Verdict};
use crate::reading::Effect;
use crate::stakes::files::FileStakes;

pub struct Forecast {
    pub call: Call,
    pub verdict: Verdict,
    /// For each effect of each step. A loss that undo would keep is recoverable.
    pub stakes: Vec<Vec<Stakes>>,
    /// The gravest first.
    pub objections: Vec<Objection>,
    /// Those that a grant, a pause, an observing mode or a copy for undo sets aside.
    pub waived: Vec<Objection>,
}

impl Forecast {
    /// For the first call of a new session that stands in `directory`. With `is_kept`, the shared hook would answer.
    pub fn of(
        members: &[&'static Member],
        profile: Profile,
        directory: PathBuf,
        tool: &ToolCall,
        is_kept: bool,
    ) -> Self {
        let event = Event::imagined("check", directory.clone(), EventKind::BeforeCall(tool.clone()));
        let mut hook = Hook::live(members, profile, event);
        hook.session = Session::starting_in(&hook.session.id, directory);
        let call = hook.read(tool);
        let opinions = panel::consult(members, &mut hook, &call, |_| {});
        let mut objections = panel::objections(&opinions);
        let mut waived: Vec<Objection> =
            opinions.iter().filter(|opinion| opinion.is_idle).flat_map(panel::Opinion::objections).collect();
        let only_asks = objections.iter().all(|objection| objection.reason.verdict == Verdict::Ask);
        match hook.existing_journal() {
            Ok(Some(_)) if only_asks => {
                let open = hook.attempt(tool).and_then(|attempt| attempt.ungranted(&objections));
                let open: Vec<Objection> = open.map_or(objections.clone(), |open| open.into_iter().cloned().collect());
                waived.extend(objections.into_iter().filter(|objection| !open.contains(objection)));
                objections = open;
            }
            Ok(_) => {}
            Err(error) => {
                let is_paused = |member: &Member| super::pause::until(&hook.profile, member.name, hook.now).is_some();
                let closed = members.iter().find(|member| panel::fails_closed(member, &call) && !is_paused(member));
                let failure = |guard| Objection { guard, reason: message::failure(guard, &format!("{error:#}")) };
                objections.splice(..0, closed.map(|member| failure(member.name)));
            }
        }
        if is_kept && Keeping::new(members, &call).would_lift(&hook, &objections) {
            waived.append(&mut objections);
        }
        let with_copies = FileStakes::new(&call, hook.workplace()).with_copies().stakes;
        let of = |step, effect: &Effect| match hook.stakes_of(&call, step, effect) {
            bare if is_kept && objections.is_empty() && effect.verb.writes() && effect.place().is_some() => {
                bare.min(with_copies)
            }
            bare => bare,
        };
        let steps = call.reading.steps.iter();
        let stakes = steps.map(|step| step.effects.iter().map(|effect| of(step, effect)).collect()).collect();
        let verdict = objections.first().map_or(Verdict::Pass, |gravest| gravest.reason.verdict);
        Self { call, verdict, stakes, objections, waived }
    }
}
