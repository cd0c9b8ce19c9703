//! Running a proof and living with the result: counters, level, receipt and card line, in one transaction.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::{sha256, text};
use guards::hook::failures;
use guards::journal::Journal;
use guards::journal::notices::{self, NoticeKind};
use guards::model::GuardName;
use guards::named_enum;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::card_lines;
use crate::ledger::{Actor, Event, Ledger};
use crate::level::Level;
use crate::proof::recheck::ProvedFile;
use crate::proof::{self, Comparison, Request, Site, Unavailable};
use crate::worker::{Note, WorkerKey};

named_enum! {
    pub enum ProofResult {
        Pass = "pass",
        Fail = "fail",
        Unavailable = "unavailable",
    }
}

/// A pass that can let its worker's card be completed.
#[derive(Serialize, Deserialize)]
pub struct ProofReceipt {
    pub at: Time,
    pub label: String,
    /// Hashes of the target, of the whole proof, and of the content that it saw.
    pub identity: String,
    pub detail: String,
    content: String,
    #[serde(rename = "mark")]
    pub proved_file: Option<ProvedFile>,
}

impl Note for ProofReceipt {
    const KIND: &'static str = "receipt";
    fn key(&self) -> String {
        self.detail.clone()
    }
}

/// What the model or the terminal is told. It holds nothing of the target or its content.
#[derive(Serialize)]
pub struct Report {
    /// The event in the ledger, such as `P12`.
    pub proof: Option<String>,
    pub result: ProofResult,
    pub passed: Option<bool>,
    pub explanation: String,
    /// Whether this counts towards completing the worker's card.
    pub receipt: bool,
    pub record: Option<Actor>,
}

impl Report {
    /// For a proof that Standing's own settings or ledger kept from counting.
    pub fn broken(error: &anyhow::Error) -> Self {
        let cause = text::excerpt(&format!("{error:#}"), 300);
        let explanation = format!("Nothing was counted: {cause}. Tell the owner, who can run `standing doctor`.");
        Self { proof: None, result: ProofResult::Unavailable, passed: None, explanation, receipt: false, record: None }
    }
}

/// A check that has been run, or refused, and is yet to be recorded.
struct Attempt {
    kind: String,
    label: String,
    identity: String,
    detail: String,
    comparison: Result<Comparison, Unavailable>,
}

impl Attempt {
    fn make(args: &Value, site: &Site<'_>) -> Self {
        match Request::read(args) {
            Ok(request) => {
                let (target, identity) = (&request.target, request.target.identity(&site.directory));
                let detail = proof::detail(&identity, &request.expect);
                Self {
                    kind: target.kind().to_string(),
                    label: target.label(),
                    identity,
                    detail,
                    comparison: request.run(site),
                }
            }
            Err(unavailable) => Self {
                kind: "invalid".to_owned(),
                label: String::new(),
                identity: String::new(),
                detail: sha256::of(args.to_string()),
                comparison: Err(unavailable),
            },
        }
    }

    /// Keeps the receipt for a pass, and voids those that this check has overtaken.
    fn update_receipts(&self, connection: &Connection, worker: &WorkerKey, now: Time) -> Result<()> {
        match &self.comparison {
            Ok(Comparison::Match { content, proved_file }) => {
                // A file that is proved anew answers for its present content only.
                let is_outdated = |old: &ProofReceipt| {
                    old.proved_file.is_some() && old.identity == self.identity && old.content != *content
                };
                worker.forget(connection, is_outdated)?;
                let (label, identity, detail) = (self.label.clone(), self.identity.clone(), self.detail.clone());
                let receipt = ProofReceipt {
                    at: now,
                    label,
                    identity,
                    detail,
                    content: content.clone(),
                    proved_file: proved_file.clone(),
                };
                worker.keep(connection, &receipt, now)
            }
            Ok(Comparison::Mismatch(_)) => worker.forget(connection, |old: &ProofReceipt| old.detail == self.detail),
            Err(_) => Ok(()),
        }
    }

    /// Returns the level before, and the report.
    fn record(&self, connection: &Connection, site: &Site<'_>, worker: Option<&WorkerKey>) -> Result<(Level, Report)> {
        let (settings, now) = (site.settings, Time::now());
        let mut actor = Actor::enrol(connection, &settings.actor, settings, now)?;
        let before = actor.level;
        let mut evidence = None;
        let (result, reason) = match &self.comparison {
            Ok(Comparison::Match { content, .. }) => {
                let seen = text::fingerprint([&*actor.name, &self.detail, content]);
                if Event::has_evidence(connection, &seen)? {
                    (
                        ProofResult::Pass,
                        "The check passed. It repeats one on unchanged content, so it earns no new pass.",
                    )
                } else {
                    evidence = Some(seen);
                    actor.count_pass(settings);
                    (ProofResult::Pass, "The check passed.")
                }
            }
            Ok(Comparison::Mismatch(why)) => {
                actor.count_failure();
                (ProofResult::Fail, *why)
            }
            Err(Unavailable(why)) => (ProofResult::Unavailable, *why),
        };
        if result != ProofResult::Unavailable {
            actor.save(connection, now)?;
        }
        let change = (actor.level != before).then(|| format!(" Level {before} -> {}.", actor.level));
        let event = Event {
            at: now,
            actor: actor.name.clone(),
            task_id: worker.and_then(|worker| worker.card.clone()),
            kind: self.kind.clone(),
            detail_hash: self.detail.clone(),
            result: result.to_string(),
            reason: format!("{reason}{}", change.unwrap_or_default()),
        };
        let id = event.append(connection, evidence.as_deref())?;
        let on_card = worker.filter(|worker| worker.is_on_card());
        if let Some(worker) = on_card {
            self.update_receipts(connection, worker, now)?;
        }
        if let Some(worker) =
            worker.filter(|worker| worker.card.is_some() && settings.card_line && actor.level < before)
        {
            card_lines::queue_demotion(connection, worker, id, before, &actor, now)?;
        }
        let report = Report {
            proof: Some(format!("P{id}")),
            result,
            passed: (result != ProofResult::Unavailable).then_some(result == ProofResult::Pass),
            explanation: event.reason,
            receipt: result == ProofResult::Pass && on_card.is_some(),
            record: Some(actor),
        };
        Ok((before, report))
    }
}

/// Runs the proof that `args` describe. Without a worker it counts for the record, and for no card.
pub fn prove(args: &Value, site: &Site<'_>, ledger: &Ledger, worker: Option<&WorkerKey>) -> Result<Report> {
    let attempt = Attempt::make(args, site);
    let (before, report) = ledger.write(|transaction| attempt.record(transaction, site, worker))?;
    if let Some(actor) = report.record.as_ref().filter(|actor| actor.level != before) {
        // The result is stored, so a digest that cannot be told must not hide it from the worker.
        if let Err(error) = announce(site, worker, before, actor) {
            failures::record(site.profile, GuardName::Standing, &format!("{error:#}"));
        }
    }
    Ok(report)
}

fn announce(site: &Site<'_>, worker: Option<&WorkerKey>, before: Level, actor: &Actor) -> Result<()> {
    let (change, cause) =
        if actor.level < before { ("demoted", "a check failed") } else { ("promoted", "its checks held up") };
    let card = worker.and_then(|worker| worker.card.as_ref()).map(|card| format!(" (card {card})")).unwrap_or_default();
    let text = format!("{} was {change}, {before} -> {}: {cause}{card}", actor.name, actor.level);
    let journal = Journal::open(&site.profile.journal_path())?;
    notices::add(&journal, site.profile.name(), GuardName::Standing, NoticeKind::Event, &text, Time::now())
}
