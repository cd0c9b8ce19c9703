//! The verdict pipeline: every system's reasons for one call, and the record of what became of them.

use anyhow::Result;
use guards::hook::{Call, Hook};
use guards::model::{Decision, Fate, Reason, Ruling};
use rusqlite::Connection;
use serde_json::json;

use crate::core::Core;
use crate::lease::enforcement;
use crate::marks::NewMark;
use crate::policy::{self, Mode, Objection, history, learning, refusals, untrusted};
use crate::scene::PolicyContext;
use crate::spine::{EventType, NewEvent};
use crate::{continuity, loops};

const UNREADABLE_CONFIG: &str = "Blocked by continuum: Hermes' config.yaml cannot be read, so sensitive calls are \
    stopped until the owner mends it. `continuum doctor` names the fault.";

#[derive(Default)]
pub struct Judgement {
    pub decision: Decision,
    pub only_observes: bool,
    /// Tripwire's objections, those of rules that are off included.
    objections: Vec<Objection>,
    /// The texts of skills and memories that wait for the owner.
    held: Vec<String>,
    /// The lease that the call runs under.
    lease: Option<crate::lease::Lease>,
}

/// Judges a call, and writes nothing.
pub fn judge(core: &Core, hook: &Hook, call: &Call) -> Result<Judgement> {
    let scene = PolicyContext::new(core, hook, call);
    let mut judgement = Judgement::default();
    if core.settings.enable_tripwire {
        judgement.objections = policy::examine(&scene);
    }
    let mut reasons = policy::reasons(core, &judgement.objections);
    let consulted = consult_store(core, &scene, &mut reasons, &mut judgement);
    // The owner's settings may be stricter than the defaults, so an ask is not enough while they cannot be read.
    if hook.config().is_err() && (!reasons.is_empty() || policy::is_sensitive(call)) {
        reasons.push(Reason::block("unreadable-config", "", UNREADABLE_CONFIG));
    }
    let may_stop = !reasons.is_empty() || judgement.lease.is_some();
    judgement.only_observes = may_stop && policy::mode(core).is_ok_and(|mode| mode == Mode::Observe);
    // Tripwire's rules need no store, so what they stop stays stopped for its own reason.
    if reasons.is_empty() {
        consulted?;
        return Ok(judgement);
    }
    policy::defer_to_trials(&scene, &judgement.objections, &mut reasons);
    Ok(Judgement { decision: Decision { reasons }, ..judgement })
}

fn consult_store(
    core: &Core,
    scene: &PolicyContext<'_>,
    reasons: &mut Vec<Reason>,
    judgement: &mut Judgement,
) -> Result<()> {
    let (settings, hook, call) = (&core.settings, scene.hook, scene.call);
    if settings.enable_hephaestus && settings.hephaestus_quarantine_untrusted_skill_writes {
        if learning::may_learn(scene) && hook.asks_by_stakes() {
            judgement.held = learning::examine(scene, reasons);
        } else {
            reasons.extend(untrusted::skill_quarantine(scene));
        }
    }
    if settings.enable_hephaestus && settings.hephaestus_cron_enforce {
        match enforcement::admit(core, hook, call) {
            Ok(lease) => judgement.lease = lease,
            Err(why) => reasons.push(enforcement::refusal(&why)),
        }
    }
    if settings.enable_tripwire {
        reasons.extend(refusals::reason(scene)?);
    }
    if settings.enable_metis {
        reasons.extend(loops::reason(core, hook, call)?);
    }
    reasons.extend(continuity::reasons(core, hook, call)?);
    scene.marks.check()
}

/// Records a ruling, in one transaction or none. It returns a block if a parallel call has used up the lease's budget.
pub fn commit(core: &Core, hook: &Hook, call: &Call, judgement: &Judgement, ruling: &Ruling) -> Result<Decision> {
    let scene = PolicyContext::new(core, hook, call);
    let will_run = !ruling.fate.is_stop();
    learning::hold(hook, &judgement.held, ruling)?;
    let marks = if core.settings.enable_tripwire { marks_for(&scene, judgement, ruling)? } else { Vec::new() };
    let lease = judgement.lease.as_ref().filter(|_| will_run);
    let is_news = match ruling.fate {
        Fate::Passed | Fate::Granted => {
            core.settings.tripwire_audit_allowed && (ruling.fate == Fate::Granted || !judgement.objections.is_empty())
        }
        _ => true,
    };
    if marks.is_empty() && lease.is_none() && !is_news && ruling.fate == Fate::Passed {
        return Ok(Decision::pass());
    }
    core.store()?.write(|transaction| {
        let overdrawn =
            lease.map(|lease| enforcement::spend(transaction, lease, hook, scene.call)).transpose()?.flatten();
        if let Some(reason) = overdrawn.filter(|_| !judgement.only_observes) {
            let late = Ruling { decision: Decision { reasons: vec![reason] }, fate: Fate::Blocked, request: None };
            record(transaction, hook, call, judgement, &late)?;
            return Ok(late.decision);
        }
        marks.iter().try_for_each(|mark| mark.add(transaction, core.now))?;
        if is_news {
            record(transaction, hook, call, judgement, ruling)?;
        }
        if ruling.fate != Fate::Passed {
            continuity::record_ruling(transaction, core, hook, call, ruling)?;
        }
        Ok(Decision::pass())
    })
}

fn marks_for(scene: &PolicyContext<'_>, judgement: &Judgement, ruling: &Ruling) -> Result<Vec<NewMark>> {
    let mut objected = judgement.objections.iter().filter_map(|objection| objection.effect.as_ref()).peekable();
    Ok(match ruling.fate {
        Fate::Blocked => Vec::new(),
        Fate::Asked if objected.peek().is_some() => vec![refusals::mark(scene, objected)?],
        // A no to one text is no ban on the file that it was meant for.
        Fate::Asked if ruling.decision.reasons.iter().any(|reason| reason.rule == learning::RULE) => Vec::new(),
        Fate::Asked => vec![refusals::mark(scene, refusals::gravest(scene))?],
        Fate::Passed | Fate::Granted | Fate::Observed => {
            [history::sends(scene, &history::attempt(scene)), history::creations(scene), history::fillings(scene)]
                .into_iter()
                .flatten()
                .collect()
        }
    })
}

fn record(transaction: &Connection, hook: &Hook, call: &Call, judgement: &Judgement, ruling: &Ruling) -> Result<()> {
    let verdict = ruling.decision.verdict();
    let reasons: Vec<&Reason> =
        ruling.decision.reasons.iter().filter(|reason| reason.verdict == verdict).take(8).collect();
    let rule = reasons
        .first()
        .map(|reason| &*reason.rule)
        .or(judgement.objections.first().map(|objection| objection.rule.name));
    let kind = match ruling.fate {
        Fate::Blocked if rule == Some(enforcement::RULE) => EventType::LeaseViolated,
        Fate::Blocked => EventType::Blocked,
        Fate::Asked => EventType::Asked,
        Fate::Observed => EventType::Observed,
        Fate::Passed | Fate::Granted => EventType::Allowed,
    };
    let summary = format!("{}: {} ({})", call.tool.tool, call.tool.summary(), rule.unwrap_or_default());
    let details = json!({
        "tool": call.tool.tool,
        "call_id": call.tool.id,
        "verdict": verdict,
        "rule": rule,
        "request": ruling.request,
        "reasons": reasons.iter().map(|reason| &reason.message).collect::<Vec<_>>(),
    });
    NewEvent::new(kind, summary).session(&hook.session.id).details(details).append(transaction, hook.now).map(drop)
}
