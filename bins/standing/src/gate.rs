//! The gate: a call's needs against its profile's level, and the completion check.

use std::collections::BTreeSet;

use anyhow::Result;
use guards::base::{cache, files, store};
use guards::hook::{Call, Hook, protection};
use guards::host::hermes::tools::names::COMPLETE_CARD;
use guards::model::{Action, Allowable, Decision, GuardName, Reason, Verdict};
use guards::reading::{Verb, Zone};

use crate::classify::{Classifier, Need};
use crate::completion;
use crate::ledger::Ledger;
use crate::level::{Category, Level};
use crate::settings::Settings;

/// One call's judgement. The ledger is opened at most once, and only if a receipt or an uncached level matters.
pub struct Gate {
    pub settings: Settings,
    pub ledger: Option<Ledger>,
    /// The level was needed, and the ledger has not met this profile yet.
    pub is_newcomer: bool,
}

impl Gate {
    pub fn new(hook: &Hook) -> Result<Self> {
        Ok(Self { settings: Settings::of(hook.config()?, &hook.profile)?, ledger: None, is_newcomer: false })
    }

    pub fn judge(&mut self, hook: &Hook, call: &Call) -> Result<Decision> {
        let mut reasons = Vec::from_iter(self.protect_ledger(hook, call));
        let unwrapped: Vec<Call>;
        let calls = if let Action::Batch(batch) = &call.tool.action {
            reasons.extend(batch.is_malformed.then(|| malformed_batch(call)));
            unwrapped = batch.calls.iter().map(|inner| hook.read(inner)).collect();
            &unwrapped
        } else {
            std::slice::from_ref(call)
        };
        let classifier = Classifier::new(hook, &self.settings);
        let mut needs: Vec<Need> = calls.iter().flat_map(|call| classifier.needs(call)).collect();
        needs.retain(|need| Level::ALL.iter().any(|level| !self.settings.allows(*level, need.category)));
        // The settings that could not be read may ask more of a proof than the last good ones do.
        if let Some(slip) = hook.config()?.slip(GuardName::Standing).filter(|_| completion::is_attempted(call)) {
            let message = format!("Standing lets no task be marked done until the owner mends its settings: {slip}.");
            reasons.push(Reason::block("settings", "", &message));
        }
        let checks_completion = self.settings.needs_proof && completion::is_attempted(call);
        if needs.is_empty() && !checks_completion {
            return Ok(Decision { reasons });
        }
        if checks_completion {
            self.ledger = Ledger::open_existing(&self.settings)?;
            for call in calls {
                reasons.extend(completion::objections(hook, &self.settings, self.ledger.as_ref(), call)?);
            }
        }
        let known = match self.known_level(hook) {
            Err(_) if !reasons.is_empty() && !checks_completion => return Ok(Decision { reasons }),
            known => known?,
        };
        self.is_newcomer = known.is_none();
        let level = known.unwrap_or_else(|| self.settings.starting_level(&self.settings.actor));
        reasons.extend(self.above_level(needs, level));
        Ok(Decision { reasons })
    }

    /// The profile's level, if the ledger has met it. Its copy saves a call 0.2 ms.
    fn known_level(&mut self, hook: &Hook) -> Result<Option<Level>> {
        let (settings, ledger) = (&self.settings, &mut self.ledger);
        let identity =
            cache::folded_store_identity(&settings.ledger_path).map(|store| format!("{store} {}", settings.actor));
        cache::through(&hook.profile.guards_dir().join("standing.cache"), identity, || {
            if ledger.is_none() {
                *ledger = Ledger::open_existing(settings)?;
            }
            let actor = ledger.as_ref().map(|ledger| ledger.actor(&settings.actor)).transpose()?;
            Ok(actor.flatten().map(|actor| actor.level))
        })
    }

    /// One reason for each category, scope and act that the level does not allow, the gravest first.
    fn above_level(&self, mut needs: Vec<Need>, level: Level) -> Vec<Reason> {
        let mut seen = BTreeSet::new();
        // A level without a shell is meant to keep the agent inside its workspace, whatever is at stake.
        let has_shell = self.settings.allows(level, Category::Shell);
        needs.retain(|need| {
            !(self.settings.allows(level, need.category) || (has_shell && need.is_cleared))
                && seen.insert((need.category, need.scope.clone(), need.act.clone()))
        });
        needs.sort_by_key(|need| std::cmp::Reverse(need.category));
        let trusts_undo = self.settings.trust_undo && has_shell;
        let preamble = format!(
            "Standing: {} is at {level}. This action needs the owner’s approval. Other Hermes safety gates still apply.",
            self.settings.actor
        );
        let reason = |need: &Need| {
            let Need { category, account, scope, act, is_on_files, stakes, .. } = need;
            Reason::accounted(
                GuardName::Standing,
                Verdict::Ask,
                category.as_str(),
                scope,
                account.clone().after(&preamble),
            )
            .about(act.clone())
            .at_stake(*stakes)
            .allowable(Allowable::Yes)
            .lifted_by_copy(trusts_undo && *is_on_files)
        };
        needs.iter().map(reason).collect()
    }

    /// A `db_path` can lie outside the folders that self-protection covers.
    fn protect_ledger(&self, hook: &Hook, call: &Call) -> Option<Reason> {
        let path = &self.settings.ledger_path;
        let is_covered =
            [&hook.profile, &hook.profile.root()].iter().any(|of| *path == of.store_path(GuardName::Standing));
        if is_covered || call.reading.only_reads() {
            return None;
        }
        let parts = ["", "-wal", "-shm"].map(|suffix| files::with_suffix(path, suffix));
        parts.into_iter().chain([store::backup_of(path)]).find_map(|part| {
            let contact = Zone::at(part).with_common_name().contact(&call.reading, Verb::WRITES, false, &hook.world)?;
            let message = format!(
                "Blocked by standing rule {}: this call {}, which is Standing's ledger. Only the owner can change it.",
                protection::RULE,
                contact.describe(hook.world.home()),
            );
            Some(Reason::block(protection::RULE, "", &message))
        })
    }
}

fn malformed_batch(call: &Call) -> Reason {
    if completion::is_attempted(call) {
        let message = format!(
            "Standing cannot check a malformed batch that marks a task done. Call {COMPLETE_CARD} by itself \
             and try again."
        );
        return Reason::block_until_fixed("batch", "", &message);
    }
    let message = "Standing: this batch is empty or malformed, so what it would do is not known. It needs the owner’s \
                   approval.";
    Reason::ask("batch", &call.tool.fingerprint(), message)
}
