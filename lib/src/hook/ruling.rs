//! From a guard's decision to what Hermes is told: self-protection, pauses, grants and asks.

use anyhow::Result;

use super::{AskMode, Call, Decision, Directive, Fate, Hook, Reason, Ruling, Verdict, protection, unread};
use crate::guard::Guard;
use crate::host::environment;
use crate::host::turns::SessionKind;
use crate::requests::notices::{self, NoticeKind};
use crate::requests::{self, Answer};

/// More reasons than this would bury the first.
const REASONS_SHOWN: usize = 4;

/// The whole judgement of a call, self-protection included. Checks and replays use it as the hook does.
pub fn judge<G: Guard>(guard: &mut G, hook: &Hook, call: &Call) -> Result<Decision> {
    if G::NAME.spec().gates
        && let Some(reason) = protection::objection(hook, call)
    {
        return Ok(Decision { reasons: vec![reason] });
    }
    let mut decision = guard.decide(hook, call)?;
    decision.reasons.extend(unread::objection::<G>(hook, call));
    Ok(decision)
}

fn joined<'a>(messages: impl IntoIterator<Item = &'a str>) -> String {
    let mut distinct: Vec<&str> = Vec::new();
    for message in messages {
        if !distinct.contains(&message) && distinct.len() < REASONS_SHOWN {
            distinct.push(message);
        }
    }
    distinct.join(" ")
}

fn messages(reasons: &[Reason], verdict: Verdict) -> String {
    joined(reasons.iter().filter(|reason| reason.verdict == verdict).map(|reason| reason.message.as_str()))
}

/// The answer to a decision that blocks.
pub(super) fn refusal(decision: &Decision) -> Directive {
    let why = messages(&decision.reasons, decision.verdict());
    // A reason that tells the model how to earn the call must not be followed by one that tells it to give up.
    let advice = if why.contains("try again.") { "" } else { " Do not try another way; tell the owner." };
    Directive::Block { message: format!("{why} The call did not run.{advice}") }
}

/// Whether Hermes would put an `approve` before a person, and not drop it or answer it by itself.
fn person_will_see(hook: &Hook) -> bool {
    hook.event.profile.is_some()
        && !environment::skips_prompts()
        && matches!(hook.session.kind, SessionKind::Local | SessionKind::Chat)
        && !hook.session.is_subagent
        && hook.config().is_ok_and(|config| !config.approvals_off)
}

/// Applies pauses and grants to a decision, and raises a request if it still asks.
pub(super) fn rule(
    hook: &Hook,
    call: &Call,
    decision: Decision,
    mode: AskMode,
    only_observes: bool,
) -> Result<(Ruling, Option<Directive>)> {
    let (fate, request, directive) = match decision.verdict() {
        Verdict::Pass => (Fate::Passed, None, None),
        _ if only_observes || hook.is_paused() => (Fate::Observed, None, None),
        Verdict::Block => (Fate::Blocked, None, Some(refusal(&decision))),
        Verdict::Ask => {
            let may_prompt = mode == AskMode::Host || (mode == AskMode::Prompt && person_will_see(hook));
            let answer = requests::ask(hook, &call.tool, &decision, may_prompt)?;
            let (fate, request, directive) = deliver(hook, call, &decision, answer);
            (fate, request.map(|id| id.to_string()), directive)
        }
    };
    Ok((Ruling { decision, fate, request }, directive))
}

fn deliver(
    hook: &Hook,
    call: &Call,
    decision: &Decision,
    answer: Answer,
) -> (Fate, Option<requests::RequestId>, Option<Directive>) {
    match answer {
        Answer::Granted(id) => (Fate::Granted, id, None),
        Answer::Futile => (Fate::Blocked, None, Some(refusal(decision))),
        Answer::Denied(id) => {
            let message =
                format!("The owner denied this call (request {id}), so it did not run. Do not try another way.");
            (Fate::Blocked, Some(id), Some(Directive::Block { message }))
        }
        Answer::Prompt(id, reasons) => {
            // Hermes' box shows our message and the tool's name, but not the call.
            let why = joined(reasons.iter().map(String::as_str));
            let message = format!("{why}\n{}: {}\n(request {id})", call.tool.tool, call.tool.summary());
            // Hermes remembers "always" by this key, so it names the one call and these reasons.
            let covered = crate::text::fingerprint([
                &*call.tool.fingerprint(),
                &why,
                &hook.session.directory().to_string_lossy(),
            ]);
            let rule_key = format!("{}:{covered}", hook.guard);
            (Fate::Asked, Some(id), Some(Directive::Approve { message, rule_key }))
        }
        Answer::Waiting(id, reasons) => {
            let message = format!(
                "{} The call did not run: it waits for the owner as request {id}. Tell the owner, and make the same \
                 call again once they have answered. Do not try another way.",
                joined(reasons.iter().map(String::as_str)),
            );
            (Fate::Asked, Some(id), Some(Directive::Block { message }))
        }
    }
}

/// Puts a stop, or one that a pause let through, on the digest.
pub(super) fn announce(hook: &Hook, call: &Call, ruling: &Ruling) -> Result<()> {
    let kind = match ruling.fate {
        Fate::Passed | Fate::Granted => return Ok(()),
        Fate::Observed => NoticeKind::Observed,
        Fate::Asked => NoticeKind::Asked,
        Fate::Blocked => NoticeKind::Blocked,
    };
    let verdict = ruling.decision.verdict();
    let reason = ruling.decision.reasons.iter().find(|reason| reason.verdict == verdict);
    let rule = reason.map_or("", |reason| &reason.rule);
    if kind == NoticeKind::Blocked {
        if verdict == Verdict::Ask && ruling.request.is_none() {
            // The guard that blocked this try has told the digest.
            return Ok(());
        }
        let is_first = requests::note_block(hook, &call.tool, reason)?;
        // Every gating guard holds this rule, and one line says it.
        if !is_first && rule == protection::RULE {
            return Ok(());
        }
    }
    let text = format!("{}: {} ({rule})", call.tool.tool, call.tool.summary());
    notices::add(hook.journal()?, &hook.profile, hook.guard, kind, &text, hook.now)
}
