//! From the guards' opinions to the one thing that Hermes is told: grants, the request, and each guard's record.

use anyhow::Result;

use super::panel::{self, Opinion};
use super::standby::Standby;
use super::{Call, Hook, ToolCall, message, protection};
use crate::host::hermes::installation::has_shared_hook;
use crate::host::hermes::turns::SessionKind;
use crate::host::hermes::{chats, environment};
use crate::journal::notices::{self, NoticeKind, Stop};
use crate::journal::requests::{self, Answer, Asked, RequestId};
use crate::model::{
    Action, AskMode, Decision, Directive, Fate, GuardName, Objection, Program, Ruling, Stakes, Verdict,
};
use crate::stakes::files::FileStakes;
use crate::undo::{Held, HeldCall};

/// What became of the call as a whole.
struct Outcome {
    fate: Fate,
    request: Option<RequestId>,
    directive: Option<Directive>,
}

impl Outcome {
    fn blocked(objections: &[Objection]) -> Self {
        Self { fate: Fate::Blocked, request: None, directive: Some(message::refusal(objections)) }
    }

    /// What that comes to for one guard. Another may have stopped a call that this one passed.
    fn ruling_for(&self, opinion: &Opinion) -> Ruling {
        let (fate, request) = match opinion.decision.verdict() {
            Verdict::Pass => (Fate::Passed, None),
            _ if opinion.is_idle => (Fate::Observed, None),
            _ => (self.fate, self.request.map(|id| id.to_string())),
        };
        Ruling { decision: opinion.decision.clone(), fate, request }
    }
}

/// Rules on a call that is about to run, and has every guard record what became of it.
pub(super) fn rule(
    hook: &mut Hook,
    call: &Call,
    opinions: &mut [Opinion],
    mode: AskMode,
    standby: &Standby,
) -> Result<Option<Directive>> {
    let mut outcome = decide(hook, call, &panel::objections(opinions), mode)?;
    standby.lock().settled.clone_from(&outcome.directive);
    let closed = std::mem::take(&mut standby.lock().failing_closed);
    for index in 0..opinions.len() {
        let opinion = &mut opinions[index];
        hook.guard = opinion.member.name;
        standby.lock().at_work = hook.guard;
        standby.lock().failing_closed = closed.iter().copied().filter(|guard| *guard == hook.guard).collect();
        let ruling = outcome.ruling_for(opinion);
        let Some(policy) = &mut opinion.policy else { continue };
        let late = match panel::contained(|| policy.commit(hook, call, &ruling)) {
            Ok(late) => late,
            Err(error) => {
                let failure = panel::failure(opinion.member, hook, call, &error);
                failure.filter(|_| outcome.directive.is_none()).into_iter().collect::<Decision>()
            }
        };
        if late.verdict() == Verdict::Block && !hook.is_paused() {
            (opinion.decision, opinion.is_idle) = (late, false);
            outcome = Outcome::blocked(&panel::objections(opinions));
            standby.lock().settled.clone_from(&outcome.directive);
        }
    }
    standby.lock().failing_closed = closed;
    announce(hook, call, opinions, &outcome)?;
    if !outcome.fate.is_stop() {
        hook.record_clearance(call)?;
        hook.record_start(call, opinions.iter().any(|opinion| opinion.member.name.spec().gates))?;
    }
    Ok(outcome.directive)
}

/// Applies grants to the objections, and raises a request if some still ask.
fn decide(hook: &mut Hook, call: &Call, objections: &[Objection], mode: AskMode) -> Result<Outcome> {
    let Some(gravest) = objections.first() else {
        return Ok(Outcome { fate: Fate::Passed, request: None, directive: None });
    };
    if gravest.reason.verdict == Verdict::Block {
        return Ok(Outcome::blocked(objections));
    }
    hook.guard = gravest.guard;
    let tool = &call.tool;
    let is_in_review = hook.is_in_review(tool)?;
    let may_prompt =
        mode == AskMode::Host || (mode == AskMode::Prompt && !is_in_review && owner_will_see_prompt(hook)?);
    let asked =
        Asked { tool: &tool.tool, what: &tool.summary(), is_grave: is_grave(hook, call, objections), may_prompt };
    let stop = |fate, id, directive| Outcome { fate, request: Some(id), directive: Some(directive) };
    Ok(match hook.attempt(tool)?.ask(objections, &asked)? {
        Answer::Granted(request) => Outcome { fate: Fate::Granted, request, directive: None },
        Answer::Futile => Outcome::blocked(objections),
        Answer::Denied(id) => stop(Fate::Blocked, id, message::denied(id)),
        Answer::Waiting(id, statements) => {
            if is_in_review || !hook.session.is_attended() {
                hold_lesson(hook, tool, id)?;
            }
            let request = requests::get(hook.journal()?, id)?;
            stop(Fate::Asked, id, message::waiting(&request, &statements, &allow_command(hook)))
        }
        Answer::Prompt(id, statements) => {
            let (request, directory) =
                (requests::get(hook.journal()?, id)?, hook.session.directory().to_string_lossy());
            stop(Fate::Asked, id, message::prompt(&request, &statements, tool, &directory, &allow_command(hook)))
        }
    })
}

/// One of the owner's own rules asks whatever is at stake, so there the call itself decides.
fn is_grave(hook: &Hook, call: &Call, objections: &[Objection]) -> bool {
    let is_own_rule = |it: &&Objection| it.guard == GuardName::Promise && it.reason.account.is_some();
    let (own, others): (Vec<&Objection>, Vec<&Objection>) = objections.iter().partition(is_own_rule);
    others.iter().any(|objection| objection.reason.stakes == Stakes::Grave)
        || (!own.is_empty() && does_harm(hook, call))
}

/// Whether a call is grave even if its files are kept.
fn does_harm(hook: &Hook, call: &Call) -> bool {
    let mut elsewhere = call.reading.step_effects().filter(|(_, it)| !(it.verb.writes() && it.place().is_some()));
    elsewhere.any(|(step, effect)| hook.stakes_of(call, step, effect) == Stakes::Grave)
        || FileStakes::new(call, hook.workplace()).with_copies().stakes == Stakes::Grave
}

/// Keeps a write to a skill or memory that nobody would make again, so that a yes can.
fn hold_lesson(hook: &Hook, tool: &ToolCall, request: RequestId) -> Result<()> {
    if !matches!(tool.action, Action::Remember(_) | Action::EditSkills(_)) {
        return Ok(());
    }
    let call = HeldCall { tool: tool.tool.clone(), args: tool.args.clone() };
    Held::of(&hook.profile.guards_dir(), &request.to_string()).keep_call(&call)
}

/// `allow` as this owner would type it.
fn allow_command(hook: &Hook) -> String {
    let has_bridge = hook.config().is_ok_and(|config| config.has_bridge(&hook.profile));
    // Several guards in one process are the shared hook, and looking for its entry would parse all of config.yaml.
    let is_shared = (has_bridge && hook.serves_several()) || has_shared_hook(&hook.profile);
    let program = if is_shared { Program::FrontDoor } else { Program::Guard(hook.guard) };
    format!("{} allow", if has_bridge { program.slash_command() } else { program.to_string() })
}

/// Whether Hermes would put an `approve` before the owner, and not drop it, answer it by itself or ask someone else.
fn owner_will_see_prompt(hook: &Hook) -> Result<bool> {
    let session = &hook.session;
    let abilities = hook.event.abilities;
    let may_see = (abilities.may_prompt || abilities.bridge_prompts)
        && !environment::host_started_by_agent(abilities)
        && !environment::skips_prompts()
        && matches!(session.kind, SessionKind::Local | SessionKind::Chat)
        && !session.is_subagent
        && hook.config().is_ok_and(|config| !config.approvals_off && config.unreadable.is_none())
        && hook.is_owner_reading();
    if !may_see {
        return Ok(false);
    }
    match chats::is_bypassed(&hook.profile, session) {
        Some(is_bypassed) => Ok(!is_bypassed),
        None => Ok(!hook.journal()?.may_be_bypassed(hook.occasion())?),
    }
}

/// Puts a stop, or one that a pause let through, on the digest.
fn announce(hook: &Hook, call: &Call, opinions: &[Opinion], outcome: &Outcome) -> Result<()> {
    // A guard's failure is in the digest already, and the journal may be what failed.
    let judged = || opinions.iter().filter(|opinion| opinion.policy.is_some());
    let mut is_self_protection_told = false;
    if outcome.fate == Fate::Blocked && judged().any(|opinion| opinion.verdict() > Verdict::Pass) {
        let block = panel::objections(opinions).into_iter().find(|found| found.reason.verdict == Verdict::Block);
        if block.is_none() && outcome.request.is_none() {
            // The hook that blocked this try has told the digest.
            return Ok(());
        }
        is_self_protection_told = !hook.attempt(&call.tool)?.blocked(block.as_ref())?;
    }
    for opinion in judged() {
        let verdict = opinion.decision.verdict();
        let Some(reason) = opinion.decision.reasons.iter().find(|reason| reason.verdict == verdict) else { continue };
        let kind = match outcome.ruling_for(opinion).fate {
            Fate::Passed | Fate::Granted => continue,
            // An ask is moot beside another guard's block.
            Fate::Blocked if verdict == Verdict::Ask && outcome.request.is_none() => continue,
            Fate::Observed => NoticeKind::Observed,
            Fate::Asked => NoticeKind::Asked,
            Fate::Blocked => NoticeKind::Blocked,
        };
        // Every gating guard holds this rule, and one line says it.
        if reason.rule == protection::RULE && std::mem::replace(&mut is_self_protection_told, true) {
            continue;
        }
        let objection = Objection { guard: opinion.member.name, reason: reason.clone() };
        let stop = Stop {
            kind,
            tool: &call.tool.tool,
            what: &call.tool.summary(),
            objection: &objection,
            request: outcome.request,
        };
        notices::add_stop(hook.journal()?, hook.occasion(), &stop)?;
    }
    Ok(())
}
