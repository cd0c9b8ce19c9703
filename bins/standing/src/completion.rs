//! The completion gate: a card is done only with a receipt that still holds, and a claim that the session bears out.

use std::time::{Duration, Instant};

use anyhow::Result;
use guards::hook::{Call, Hook};
use guards::host::hermes::tools::names::BLOCK_CARD;
use guards::model::Reason;
use guards::reading::{CardName, Effect, Resource, Step, Target, paths};
use serde_json::json;

use crate::claims::Claim;
use crate::ledger::Ledger;
use crate::proof::file::Scope;
use crate::proof::recheck::Recheck;
use crate::proof::{self, Site};
use crate::proving::ProofReceipt;
use crate::settings::{RequiredProof, Settings};
use crate::worker::WorkerKey;

const NO_PROOF: &str = "Standing needs a passing check before this task can be marked done. Run standing_proof for \
                        this task in this session, then try again.";

/// Hashing files again must leave the hook time to answer.
const RECHECK_TIME: Duration = Duration::from_secs(7);

/// The card that an effect marks as done.
fn completed_card(effect: &Effect) -> Option<CardName<'_>> {
    let Target::Resource { kind: Resource::Completion, name } = &effect.target else { return None };
    Some(CardName::new(name))
}

pub fn is_attempted_by(step: &Step) -> bool {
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
    let blocks = |rule, messages: Vec<String>| {
        messages.iter().map(|message| Reason::block_until_fixed(rule, "", message)).collect()
    };
    let receipts = ledger.map(|ledger| worker.notes(ledger)).transpose()?.unwrap_or_default();
    if let Some(why) = wrong_card(&worker, call).or_else(|| want_of_proof(hook, &site, receipts)) {
        return Ok(blocks("proof", vec![why]));
    }
    let failed_runs = ledger.map(|ledger| worker.notes(ledger)).transpose()?.unwrap_or_default();
    Ok(blocks("claim", Claim::of(call).contradictions(hook, &failed_runs)))
}

fn wrong_card(worker: &WorkerKey, call: &Call) -> Option<String> {
    let Some(own) = worker.card.as_ref().filter(|_| worker.is_on_card()) else {
        return Some(format!("{NO_PROOF} This session has no assigned task, so only the owner can complete one."));
    };
    let has_odd_id = call.tool.action.card().is_some_and(|card| card.has_odd_id);
    let is_other = call.reading.effects().filter_map(completed_card).any(|card| !card.means(own));
    (has_odd_id || is_other).then(|| format!("{NO_PROOF} A proof here counts only for this worker's own task, {own}."))
}

fn want_of_proof(hook: &Hook, site: &Site<'_>, mut receipts: Vec<ProofReceipt>) -> Option<String> {
    let settings = site.settings;
    let had_any = !receipts.is_empty();
    receipts.retain(|receipt| settings.proof_ttl.is_none_or(|ttl| hook.now.since(receipt.at) <= ttl));
    let missing: Vec<&RequiredProof> =
        settings.required_proofs.iter().filter(|required| !is_met(required, &receipts, site)).collect();
    if !receipts.is_empty() && missing.is_empty() {
        return outdated_file(hook, site, &receipts);
    }
    Some(match proof::dead_end(site) {
        Some(why) => format!(
            "Standing needs a passing check before this task can be marked done, but {why}. Call {BLOCK_CARD} with \
             that reason, so that the owner can mend it."
        ),
        None if !missing.is_empty() => format!("The owner requires these proofs: {}. {NO_PROOF}", spell(missing, site)),
        None if had_any => format!("This session's passing check has expired. {NO_PROOF}"),
        None => NO_PROOF.to_owned(),
    })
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
