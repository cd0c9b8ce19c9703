//! The note that tells the model its level and how to finish a card.

use anyhow::Result;
use guards::hook::Hook;
use guards::host::hermes::tools::names::{BLOCK_CARD, CALL_TOOL, COMPLETE_CARD};
use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::level::Level;
use crate::proof::{self, Kind};
use crate::settings::Settings;
use crate::worker::{Note, WorkerKey};
use crate::{completion, tickets};

/// A hash of the note that a session was last given.
#[derive(PartialEq, Serialize, Deserialize)]
struct Told(String);

impl Note for Told {
    const KIND: &'static str = "told";
}

/// The note, unless the session has it already: Hermes sends an earlier one again with every turn.
pub fn for_turn(hook: &Hook, settings: &Settings, is_first: bool) -> Result<Option<String>> {
    let (ledger, worker) = (Ledger::open(settings)?, WorkerKey::of(hook));
    let actor = match ledger.actor(&settings.actor)? {
        Some(actor) => actor,
        None => ledger.enrol(settings, hook.now)?,
    };
    let mut note = about_level(settings, actor.level);
    if worker.card.is_some() && settings.needs_proof && !hook.session.is_subagent {
        note = format!("{note} {}", about_proof(hook, settings)?);
    }
    if hook.session.is_subagent {
        return Ok(Some(note));
    }
    let told = Told(guards::base::text::fingerprint([&*note]));
    if !is_first && worker.notes::<Told>(&ledger)?.contains(&told) {
        return Ok(None);
    }
    ledger.write(|transaction| worker.keep(transaction, &told, hook.now))?;
    Ok(Some(note))
}

fn about_level(settings: &Settings, level: Level) -> String {
    let opening = format!("Standing: {} is at {level} ({}).", settings.actor, level.title());
    let allowed: Vec<&str> = settings.categories(level).iter().map(|category| category.as_str()).collect();
    match level {
        Level::Trusted => opening,
        _ => format!("{opening} Actions other than [{}] wait for the owner's approval.", allowed.join(", ")),
    }
}

fn about_proof(hook: &Hook, settings: &Settings) -> Result<String> {
    let site = completion::site(hook, settings);
    if let Some(why) = proof::dead_end(&site) {
        return Ok(format!(
            "This task cannot be marked done, because {why}. When the work is finished, call {BLOCK_CARD} and say so."
        ));
    }
    let way = way_to_the_tool(hook)?.map(|way| format!(" ({way})")).unwrap_or_default();
    let kinds: Vec<&str> = proof::open_kinds(settings).into_iter().map(Kind::as_str).collect();
    let which = match &settings.required_proofs[..] {
        [] => format!("of kind {}", kinds.join(" or ")),
        required => format!("for each of {}", completion::spell(required, &site)),
    };
    let proof = format!("pass a standing_proof{way} {which}");
    let task = match (settings.proof_of_work && settings.required_proofs.is_empty(), kinds.is_empty()) {
        (true, true) => "pass the tests or a check after your last edit".to_owned(),
        (true, false) => {
            format!("pass the tests after your last edit, or {proof}; a file must be one that you made or changed")
        }
        (false, _) => proof,
    };
    let claims = if settings.claims_need_evidence { " The summary may claim only what this session did." } else { "" };
    Ok(format!("Before {COMPLETE_CARD}, {task}.{claims} A failed proof lowers the level; {BLOCK_CARD} costs nothing."))
}

/// How the model gets at `standing_proof`, unless it can simply call it.
pub fn way_to_the_tool(hook: &Hook) -> Result<Option<String>> {
    if !hook.config()?.has_bridge(&hook.profile) {
        return Ok(Some(format!("in the terminal, by itself: `{} proof KIND TARGET EXPECT`", tickets::own_program())));
    }
    // The versions that can prompt also keep plugins' tools out of the model's list.
    let is_wrapped = hook.event.abilities.may_prompt;
    Ok(is_wrapped.then(|| format!("through {CALL_TOOL}, with the arguments kind, target and expect")))
}
