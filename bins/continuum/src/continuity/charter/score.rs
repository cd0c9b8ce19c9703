//! Completion, scored from receipts and from nothing that anyone merely says.

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::words::Words;
use guards::named_enum;
use rusqlite::Connection;
use serde::Serialize;

use super::Charter;
use crate::continuity::evidence::{EvidenceReceipt, Kind, Status};
use crate::continuity::speech;

named_enum! {
    pub enum Attainment {
        /// Every criterion has a receipt that holds.
        Verified = "verified",
        Partial = "partial",
        Unverified = "unverified",
    }
}

#[derive(Debug, Serialize)]
pub struct Criterion {
    pub text: String,
    pub met: bool,
    pub receipt: Option<String>,
    /// Why it is not met.
    pub lack: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Score {
    pub charter: String,
    pub verdict: Attainment,
    pub criteria: Vec<Criterion>,
}

/// Without criteria, the goal itself is the one.
fn criteria(charter: &Charter) -> Vec<String> {
    let terms = &charter.body.terms;
    if terms.criteria.is_empty() { vec![terms.title()] } else { terms.criteria.clone() }
}

fn is_about_tests(criterion: &str) -> bool {
    let has = |list| speech::words(criterion).any(|word| Words(list).has(&word));
    has("test tests suite pytest unittest jest vitest") && has("pass passes passing passed green")
}

/// Why a receipt does not meet a criterion.
fn lack(criterion: &str, receipt: Option<&EvidenceReceipt>) -> Option<String> {
    match receipt {
        None => Some("no receipt".to_owned()),
        Some(receipt) if receipt.status != Status::Current => Some(format!("the receipt is {}", receipt.status)),
        Some(receipt) if !receipt.is_evidence() => Some("the owner has not confirmed the receipt".to_owned()),
        Some(receipt) if is_about_tests(criterion) && receipt.kind != Kind::Test => {
            Some("it needs a test run".to_owned())
        }
        Some(_) => None,
    }
}

impl Score {
    pub(super) fn of(connection: &Connection, charter: &Charter) -> Result<Self> {
        let judge = |text: String| {
            let id = charter.body.evidence.get(&text).cloned();
            let lack = lack(
                &text,
                id.as_ref().map(|id| EvidenceReceipt::find(connection, id)).transpose()?.flatten().as_ref(),
            );
            Ok(Criterion { text, met: lack.is_none(), receipt: id, lack })
        };
        let criteria = criteria(charter).into_iter().map(judge).collect::<Result<Vec<_>>>()?;
        let verdict = match criteria.iter().filter(|criterion| criterion.met).count() {
            0 => Attainment::Unverified,
            met if met < criteria.len() => Attainment::Partial,
            _ => Attainment::Verified,
        };
        Ok(Self { charter: charter.id.clone(), verdict, criteria })
    }
}

/// Gives each receipt to the chosen criterion, or else to the unmet one that it fits best. One receipt meets one criterion.
pub(super) fn attach(
    connection: &Connection,
    charter: &mut Charter,
    chosen: Option<u32>,
    ids: &[String],
) -> Result<()> {
    for id in ids {
        let receipt = EvidenceReceipt::get(connection, id)?;
        let criteria = Score::of(connection, charter)?.criteria;
        let target = match chosen {
            Some(number) => Some(criteria.get((number as usize).wrapping_sub(1)).ok_or_else(|| {
                problem(format!("there is no criterion {number}"), format!("Count from 1 to {}.", criteria.len()))
            })?),
            None if criteria.iter().any(|criterion| criterion.receipt.as_ref() == Some(id)) => None,
            None => criteria.iter().filter(|criterion| !criterion.met).min_by_key(|criterion| {
                let name = receipt.subject.rsplit('/').next().unwrap_or_default();
                (is_about_tests(&criterion.text) != (receipt.kind == Kind::Test), !criterion.text.contains(name))
            }),
        };
        if let Some(criterion) = target {
            charter.body.evidence.retain(|_, given| given != id);
            charter.body.evidence.insert(criterion.text.clone(), id.clone());
        }
    }
    Ok(())
}
