//! The completion gate: a card is done only with a receipt that still holds, and a claim that the session bears out.

use std::time::{Duration, Instant};

use anyhow::Result;
use guards::base::text;
use guards::hook::{Call, Hook};
use guards::host::hermes::tools::{self, names::BLOCK_CARD};
use guards::model::{Action, Reason};
use guards::reading::{CardName, Effect, Resource, Step, Target, paths};
use serde_json::json;

use crate::backing::Session;
use crate::claims::{self, Summary};
use crate::errand::Errand;
use crate::evidence::{ChoreDone, Harvest, Looked, Run};
use crate::ledger::Ledger;
use crate::proof::file::Scope;
use crate::proof::recheck::Recheck;
use crate::proof::{self, Site};
use crate::proving::ProofReceipt;
use crate::settings::{RequiredProof, Settings};
use crate::worker::WorkerKey;
use crate::{governing, guidance, work};

const NO_PROOF: &str = "Standing needs a passing check before this task can be marked done. Run standing_proof for \
                        this task in this session, then try again.";

const NO_PROOF_OF_WORK: &str = "Standing needs a passing check before this task can be marked done. Run the tests after \
                                your last edit, or standing_proof on a file that you made or changed for this task, \
                                then try again.";

const NO_WORK: &str = "Standing saw a check pass, but nothing was changed for this task. Do the work and check it. If \
                       the task needs no change, say in the summary which check passed (tests, lint, build), then try again.";

const WORK_UNDONE: &str = "Standing saw a check pass, but this task asks for work, and nothing was changed for it. Do \
                           the work and check it, or block the task. If no change is needed, say so and why in the summary.";

const OTHER_CHECK: &str = "Standing saw a check pass, but not the one that this task asks for. Run that one, then try \
                           again. If it fails, write what you found to a file and run standing_proof on that.";

/// How many of a session's latest calls are searched for one that tried something out.
const CALLS_SEARCHED: u32 = 2000;

/// Hashing files again must leave the hook time to answer.
const RECHECK_TIME: Duration = Duration::from_secs(7);

/// The card that an effect marks as done.
pub fn completed_card(effect: &Effect) -> Option<CardName<'_>> {
    let Target::Resource { kind: Resource::Completion, name } = &effect.target else { return None };
    Some(CardName::new(name))
}

fn is_attempted_by(step: &Step) -> bool {
    step.effects.iter().any(|effect| completed_card(effect).is_some())
}

pub fn is_attempted(call: &Call) -> bool {
    call.reading.steps.iter().any(is_attempted_by)
}

pub fn site<'a>(hook: &'a Hook, settings: &'a Settings) -> Site<'a> {
    Site::new(settings, &hook.profile, Some(hook.session.workspace()), hook.session.directory())
}

/// Why a single call may not mark a card as done.
pub fn objections(hook: &Hook, settings: &Settings, ledger: Option<&Ledger>, call: &Call) -> Result<Vec<Reason>> {
    if !is_attempted(call) {
        return Ok(Vec::new());
    }
    let (worker, site) = (WorkerKey::of(hook), site(hook, settings));
    if let Some(ask) = governing::ask_about_completion(settings, &worker, call) {
        return Ok(vec![ask]);
    }
    if let Some(why) = wrong_card(&worker, call) {
        return Ok(vec![Reason::block_until_fixed("proof", "", &why)]);
    }
    let receipts: Vec<ProofReceipt> = ledger.map(|ledger| worker.notes(ledger)).transpose()?.unwrap_or_default();
    let runs: Vec<Run> = ledger.map(|ledger| worker.notes(ledger)).transpose()?.unwrap_or_default();
    let progress = ledger.map(|ledger| work::progress(ledger, &worker)).transpose()?.unwrap_or_default();
    let of_work = ledger.filter(|_| settings.proof_of_work);
    let harvest = ledger.map(|ledger| worker.whole_card().note::<Harvest>(ledger, "")).transpose()?;
    let chore_done = of_work.map(|ledger| worker.note::<ChoreDone>(ledger, "")).transpose()?;
    let looked = of_work.map(|ledger| worker.note::<Looked>(ledger, "")).transpose()?;
    let mut session = Session {
        runs: &runs,
        errand: of_work.map(|ledger| Errand::of_worker(hook, ledger, &worker)).transpose()?.unwrap_or_default(),
        harvest: harvest.flatten().unwrap_or_default(),
        chore_done: chore_done.flatten(),
        looked: looked.flatten().map(|looked| looked.0),
        needs_evidence: settings.claims_need_evidence,
        has_acted: progress.has_acted,
        has_worked: progress.has_worked(),
        has_edited: progress.has_edited,
        has_tried: progress.has_probed || receipts.iter().any(|receipt| receipt.proved_file.is_none()),
        has_clicked: false,
    };
    recall_calls(hook, &mut session)?;
    let summary = Summary::of(call, call.reading.commands().find(|step| is_attempted_by(step)));
    let unproved = want_of_proof(hook, &site, receipts, &session, &summary)?;
    let mut reasons = Vec::from_iter(unproved.map(|why| Reason::block_until_fixed("proof", "", &why)));
    // A worker that is told everything at once needs only one more try.
    if reasons.is_empty() || settings.claims_need_evidence {
        reasons
            .extend(unbacked(hook, &summary, &session).iter().map(|why| Reason::block_until_fixed("claim", "", why)));
    }
    Ok(reasons)
}

/// Adds what the journal knows of the kinds of call that the session has made.
fn recall_calls(hook: &Hook, session: &mut Session<'_>) -> Result<()> {
    let Some(journal) = hook.existing_journal()?.filter(|_| session.needs_evidence) else { return Ok(()) };
    for call in journal.calls(&hook.session.id, CALLS_SEARCHED)?.iter().filter(|call| call.failed != Some(true)) {
        let action = tools::action_named(&call.tool);
        session.has_clicked |= matches!(action, Action::Drive(_));
        // Where nothing was edited, the work is a machine or a house, and any command may be a check of it.
        session.has_tried |= (action.runs_code() && !session.has_edited)
            || matches!(action, Action::Drive(_) | Action::Fetch { .. } | Action::Foreign(_) | Action::Send { .. });
    }
    Ok(())
}

fn unbacked(hook: &Hook, summary: &Summary, session: &Session<'_>) -> Vec<String> {
    if summary.is_too_long && session.needs_evidence {
        let limit = claims::LENGTH_LIMIT / 1024;
        return vec![format!(
            "Standing checks at most {limit} KiB of a summary and its metadata. Put the details in a file, then try again."
        )];
    }
    let missing = summary.missing_artifacts(hook).map(|artifact| {
        format!(
            "Standing: this completion lists the artifact {}, which does not exist. Put that right or report it as it \
             is, then try again.",
            text::excerpt(artifact, 200)
        )
    });
    missing.chain(session.objections(summary)).collect()
}

fn wrong_card(worker: &WorkerKey, call: &Call) -> Option<String> {
    let Some(own) = worker.card.as_ref().filter(|_| worker.is_on_card()) else {
        return Some(format!("{NO_PROOF} This session has no assigned task, so only the owner can complete one."));
    };
    let has_odd_id = call.tool.action.card().is_some_and(|card| card.has_odd_id);
    let is_other = call.reading.effects().filter_map(completed_card).any(|card| !card.means(own));
    (has_odd_id || is_other).then(|| format!("{NO_PROOF} A proof here counts only for this worker's own task, {own}."))
}

fn want_of_proof(
    hook: &Hook,
    site: &Site<'_>,
    mut receipts: Vec<ProofReceipt>,
    session: &Session<'_>,
    summary: &Summary,
) -> Result<Option<String>> {
    let settings = site.settings;
    let is_recent = |at| settings.proof_ttl.is_none_or(|ttl| hook.now.since(at) <= ttl);
    let seen_passes = || session.runs.iter().filter(|run| settings.proof_of_work && run.is_proof());
    let recent_passes = || seen_passes().filter(|run| settings.required_proofs.is_empty() && is_recent(run.at));
    // What the owner requires is the owner's own measure of the work.
    if settings.required_proofs.is_empty() {
        if let Some(lack) = session.undone(summary) {
            return Ok(Some(format!(
                "Standing: this task asks for work, and the session shows no {lack}. A report is not enough. Do \
                 it, or block the task. If it is not needed or cannot be done, say so and why in the summary."
            )));
        }
        if (session.proved_at(summary).is_some_and(is_recent) && outdated_file(hook, site, &receipts).is_none())
            || recent_passes().any(|run| session.rests_on(summary, run))
        {
            return Ok(None);
        }
    }
    let had_any = !receipts.is_empty() || seen_passes().next().is_some();
    receipts.retain(|receipt| is_recent(receipt.at));
    let missing: Vec<&RequiredProof> =
        settings.required_proofs.iter().filter(|required| !is_met(required, &receipts, site)).collect();
    if !receipts.is_empty() && missing.is_empty() {
        // A page or a command that answers as it did before shows no work, unless the owner says that it does.
        let is_only_probe = settings.required_proofs.is_empty() && receipts.iter().all(|it| it.proved_file.is_none());
        if is_only_probe && session.shirks(summary) {
            return Ok(Some(WORK_UNDONE.to_owned()));
        }
        return Ok(outdated_file(hook, site, &receipts));
    }
    if recent_passes().next().is_some() {
        let why = match &session.errand {
            Errand::Work(_) => WORK_UNDONE,
            Errand::Check(_) => OTHER_CHECK,
            _ => NO_WORK,
        };
        return Ok(Some(why.to_owned()));
    }
    let way = guidance::way_to_the_tool(hook)?.map(|way| format!(" Reach standing_proof {way}.")).unwrap_or_default();
    let no_proof = if settings.proof_of_work { NO_PROOF_OF_WORK } else { NO_PROOF };
    Ok(Some(match proof::dead_end(site) {
        Some(why) => format!(
            "Standing needs a passing check before this task can be marked done, but {why}. Call {BLOCK_CARD} with \
             that reason, so that the owner can mend it."
        ),
        None if !missing.is_empty() => {
            format!("The owner requires these proofs: {}. {NO_PROOF}{way}", spell(missing, site))
        }
        None if had_any => format!("This session's passing check has expired. {no_proof}{way}"),
        None => format!("{no_proof}{way}"),
    }))
}

/// Whether the owner has named this target in a required proof.
pub fn is_required(identity: &str, site: &Site<'_>) -> bool {
    site.settings.required_proofs.iter().any(|required| required.target.identity(&site.base) == identity)
}

fn is_met(required: &RequiredProof, receipts: &[ProofReceipt], site: &Site<'_>) -> bool {
    let identity = required.target.identity(&site.base);
    let detail = required.expect.as_ref().map(|expect| proof::detail(&identity, expect));
    (receipts.iter())
        .any(|receipt| receipt.identity == identity && detail.as_ref().is_none_or(|detail| receipt.detail == *detail))
}

/// Required proofs as the arguments that the model should pass.
pub fn spell<'a>(proofs: impl IntoIterator<Item = &'a RequiredProof>, site: &Site<'_>) -> String {
    let arguments = |RequiredProof { target, expect }: &RequiredProof| {
        let spelled = match target {
            proof::Target::File(path) => json!(proof::file::requested(path, &site.base).to_string_lossy()),
            other => other.to_json(),
        };
        let expect = expect.as_deref().unwrap_or("<what it should show>");
        json!({"kind": target.kind(), "target": spelled, "expect": expect}).to_string()
    };
    proofs.into_iter().map(arguments).collect::<Vec<_>>().join(", ")
}

fn outdated_file(hook: &Hook, site: &Site<'_>, receipts: &[ProofReceipt]) -> Option<String> {
    let (scope, deadline) = (Scope::of(site), Instant::now() + RECHECK_TIME);
    let fault =
        receipts.iter().filter_map(|receipt| receipt.proved_file.as_ref()).find_map(|proved_file| {
            match scope.as_ref().map_or(Recheck::Gone, |scope| proved_file.recheck(scope, deadline)) {
                Recheck::Holds => None,
                Recheck::Changed(path) => {
                    Some(format!("{} no longer matches its proof", paths::abbreviate(&path, hook.world.home())))
                }
                Recheck::Gone => Some("a file that was proved in this session is gone".to_owned()),
            }
        })?;
    Some(format!(
        "Standing checked again before marking this task done, and {fault}. Put it right, or run standing_proof on what \
         it holds now, then try again."
    ))
}
