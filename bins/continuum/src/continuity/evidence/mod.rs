//! Aletheia: receipts of what was observed, and protection for finished work. A receipt proves no more than it saw.

pub mod observe;
pub mod protection;
mod receipt;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use guards::base::problem::problem;
use rusqlite::{Connection, params};
use serde_json::json;

pub use self::receipt::{EvidenceReceipt, Kind, Status};
use super::memory::{self, Fact};
use super::{reality, require};
use crate::core::Core;
use crate::spine::{self, Event, EventType, Filter, NewEvent};

fn require_enabled(core: &Core) -> Result<()> {
    require(core.settings.enable_aletheia, "enable_aletheia")
}

/// Stores a receipt, as support for a fact if one is named.
pub fn record(core: &Core, receipt: EvidenceReceipt, fact: Option<&str>, session: &str) -> Result<EvidenceReceipt> {
    require_enabled(core)?;
    core.store()?.write(|transaction| {
        let fact = fact.map(|id| Fact::get(transaction, id)).transpose()?.map(|fact| fact.id);
        EvidenceReceipt { fact, ..receipt }.insert(transaction, core, session)
    })
}

/// The newest receipts, after checking that the current ones still hold.
pub fn list(core: &Core, status: Option<Status>, limit: u32) -> Result<Vec<EvidenceReceipt>> {
    refresh(core)?;
    EvidenceReceipt::select(
        core.store()?,
        "status = ?1 OR ?1 IS NULL ORDER BY at DESC, rowid DESC LIMIT ?2",
        params![status, limit],
    )
}

/// Stales the receipts that no longer hold, and returns their ids. Files are read before the store is locked.
pub fn refresh(core: &Core) -> Result<Vec<String>> {
    let store = core.store()?;
    let outdated = outdated(store, core)?;
    if outdated.is_empty() { Ok(Vec::new()) } else { store.write(|transaction| stale(transaction, core, outdated)) }
}

/// The current receipts whose file or workspace is no longer as they saw it.
pub(super) fn outdated(connection: &Connection, core: &Core) -> Result<Vec<EvidenceReceipt>> {
    if !core.settings.enable_aletheia {
        return Ok(Vec::new());
    }
    let mut workspaces = BTreeMap::new();
    let mut receipts = EvidenceReceipt::current(connection)?;
    receipts.retain(|receipt| match receipt.kind {
        Kind::File => !observe::sha256(Path::new(&receipt.subject)).is_ok_and(|(digest, _)| digest == receipt.digest),
        _ => !reality::is_unchanged(core, Path::new(&receipt.scope), &receipt.digest, &mut workspaces),
    });
    Ok(receipts)
}

/// Marks receipts as stale, and the facts that they support for re-verification. No fact's value changes.
pub(super) fn stale(transaction: &Connection, core: &Core, receipts: Vec<EvidenceReceipt>) -> Result<Vec<String>> {
    let mut staled = Vec::new();
    for receipt in receipts {
        let sql = "UPDATE receipts SET status = 'stale', changed_at = ?2 WHERE id = ?1 AND status = 'current'";
        if transaction.execute(sql, params![receipt.id, core.now])? > 0 {
            receipt.doubt_fact(transaction, core)?;
            receipt.event(EventType::EvidenceStaled, "Staled").append(transaction, core.now)?;
            staled.push(receipt.id);
        }
    }
    Ok(staled)
}

/// Vouches for a receipt that still holds, as support for a fact if one is named.
pub fn confirm(core: &Core, id: &str, fact: Option<&str>, by: &str) -> Result<EvidenceReceipt> {
    require_enabled(core)?;
    refresh(core)?;
    core.store()?.decide(|transaction| {
        let mut receipt = EvidenceReceipt::get(transaction, id)?;
        if receipt.status != Status::Current {
            return Err(problem(format!("{id} is {}", receipt.status), "Check again, and confirm the new receipt."));
        }
        receipt.fact = fact.map(|id| Fact::get(transaction, id)).transpose()?.map(|fact| fact.id).or(receipt.fact);
        receipt.confirmed = true;
        receipt.save(transaction, core)?;
        receipt.event(EventType::EvidenceConfirmed, &format!("Confirmed ({by})")).append(transaction, core.now)?;
        Ok(receipt)
    })
}

pub fn reject(core: &Core, id: &str, by: &str) -> Result<EvidenceReceipt> {
    core.store()?.decide(|transaction| {
        let receipt =
            EvidenceReceipt { status: Status::Rejected, confirmed: false, ..EvidenceReceipt::get(transaction, id)? };
        receipt.save(transaction, core)?;
        receipt.doubt_fact(transaction, core)?;
        receipt.event(EventType::EvidenceRejected, &format!("Rejected ({by})")).append(transaction, core.now)?;
        Ok(receipt)
    })
}

/// Files a claim that some work is wrong, as a candidate memory. No receipt or protection is touched.
pub fn accuse(core: &Core, claim: &str, receipt: Option<&str>, session: &str) -> Result<Fact> {
    require_enabled(core)?;
    core.store()?.write(|transaction| {
        let receipt = receipt.map(|id| EvidenceReceipt::get(transaction, id)).transpose()?.map(|receipt| receipt.id);
        let fact = memory::propose_accusation(transaction, core, session, claim)?;
        let target = receipt.as_ref().map(|id| format!(" against {id}")).unwrap_or_default();
        let event =
            NewEvent::new(EventType::Accused, format!("An unverified accusation{target} is kept as {}", fact.id));
        event.session(session).details(json!({"fact": fact.id, "receipt": receipt})).append(transaction, core.now)?;
        Ok(fact)
    })
}

/// The newest attempts on protected work, and accusations.
pub fn challenges(core: &Core, limit: u32) -> Result<Vec<Event>> {
    spine::select(core.store()?, &Filter::of([EventType::Challenged, EventType::Accused]), limit)
}
