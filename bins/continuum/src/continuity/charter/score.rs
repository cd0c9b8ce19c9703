//! Completion, scored from receipts and from nothing that anyone merely says.

use std::path::Path;

use anyhow::Result;
use guards::base::problem::problem;
use guards::host::hermes::user_home;
use guards::named_enum;
use rusqlite::Connection;
use serde::Serialize;

use super::Charter;
use super::criterion::{self, Need, Part};
use crate::continuity::evidence::{EvidenceReceipt, Kind, Status};
use crate::continuity::{locate, reality};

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
    /// All that count towards it, where it asks for several things.
    pub receipts: Vec<String>,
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

/// Whether a receipt is from the charter's project. Where that is not known, it must be given, or newer than the charter.
fn is_in_reach(charter: &Charter, part: &Part<'_>, receipt: &EvidenceReceipt, is_given: bool) -> bool {
    let place = Path::new(if receipt.kind == Kind::File { &receipt.subject } else { &receipt.scope });
    let is_of_its_time = is_given || receipt.at >= charter.created_at;
    let directory = charter.body.directory.as_deref().filter(|it| !locate(".", &user_home()).starts_with(it));
    match (directory, &part.need, receipt.kind) {
        (_, _, Kind::Custom) => is_of_its_time,
        (_, Need::File(name), _) if name.starts_with(['/', '~']) => locate(name, &user_home()) == place,
        (None, ..) => is_of_its_time,
        (Some(directory), need, kind) => {
            let project = reality::root_of(directory).unwrap_or(directory);
            match need {
                // The file in the charter's own folder is the one that is meant, if there is one.
                Need::File(name) if directory.join(name).exists() => locate(name, directory) == place,
                _ if kind == Kind::File => place.starts_with(project),
                _ => place == project || (place.starts_with(project) && is_of_its_time),
            }
        }
    }
}

fn is_about(charter: &Charter, part: &Part<'_>, receipt: &EvidenceReceipt, is_given: bool) -> Result<bool> {
    Ok(is_in_reach(charter, part, receipt, is_given) && part.is_subject_of(receipt)?)
}

/// Why a receipt that is about the right thing does not count.
fn flaw(receipt: &EvidenceReceipt) -> Option<String> {
    if receipt.status != Status::Current {
        Some(format!("the receipt is {}", receipt.status))
    } else if !receipt.is_evidence() {
        Some("the owner has not confirmed the receipt".to_owned())
    } else {
        (receipt.kind == Kind::File && receipt.observed == "0 bytes").then(|| "the file is empty".to_owned())
    }
}

impl Criterion {
    fn judge(charter: &Charter, text: String, given: &[EvidenceReceipt], current: &[EvidenceReceipt]) -> Result<Self> {
        let (mut receipts, mut flawed, mut lack) = (Vec::new(), None, None);
        for part in criterion::parts(&text) {
            let mut about = Vec::new();
            for (receipt, is_given) in given.iter().map(|it| (it, true)).chain(current.iter().map(|it| (it, false))) {
                about.extend(is_about(charter, &part, receipt, is_given)?.then_some(receipt));
            }
            match (about.iter().find(|receipt| flaw(receipt).is_none()), about.first()) {
                (Some(receipt), _) => receipts.push(receipt.id.clone()),
                (None, Some(receipt)) if lack.is_none() => (flawed, lack) = (Some(receipt.id.clone()), flaw(receipt)),
                (None, _) => lack = lack.or(Some(format!("it needs {}", part.wanted()))),
            }
        }
        receipts.dedup();
        Ok(Self { text, met: lack.is_none(), receipt: flawed.or(receipts.first().cloned()), receipts, lack })
    }
}

impl Score {
    /// From the receipts that are `named`, those that the charter was given before, and all that are current.
    pub(super) fn of(connection: &Connection, charter: &Charter, named: &[String]) -> Result<Self> {
        let mut given = named.iter().map(|id| EvidenceReceipt::get(connection, id)).collect::<Result<Vec<_>>>()?;
        for id in charter.body.evidence.values() {
            given.extend(EvidenceReceipt::find(connection, id)?);
        }
        let current = EvidenceReceipt::current(connection)?;
        let judge = |text| Criterion::judge(charter, text, &given, &current);
        let criteria = criteria(charter).into_iter().map(judge).collect::<Result<Vec<_>>>()?;
        let verdict = match criteria.iter().filter(|criterion| criterion.met).count() {
            0 => Attainment::Unverified,
            met if met < criteria.len() => Attainment::Partial,
            _ => Attainment::Verified,
        };
        Ok(Self { charter: charter.id.clone(), verdict, criteria })
    }

    /// Refuses a number, counted from 1, that no criterion has.
    pub(super) fn check_number(&self, number: u32) -> Result<()> {
        let hint = format!("Count from 1 to {}.", self.criteria.len());
        let found = self.criteria.get((number as usize).wrapping_sub(1));
        found.map(drop).ok_or_else(|| problem(format!("there is no criterion {number}"), hint))
    }

    /// Keeps with a charter which receipt was found for each criterion.
    pub(super) fn keep_in(&self, charter: &mut Charter) {
        let found = self.criteria.iter().filter_map(|it| Some((it.text.clone(), it.receipt.clone()?)));
        charter.body.evidence.extend(found);
    }
}
