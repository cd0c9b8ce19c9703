//! Running a proof and living with the result: counters, level, receipt and card line, in one transaction.

use anyhow::Result;
use guards::catalog::GuardName;
use guards::clock::Time;
use guards::requests::notices::{self, NoticeKind};
use guards::session::Journal;
use guards::{hook::failures, text};
use guards::{named_enum, sha256};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::card_lines;
use crate::ledger::{Actor, Event, Ledger};
use crate::level::Level;
use crate::proof::mark::FileMark;
use crate::proof::{self, Finding, Request, Site, Unavailable};
use crate::seat::{Note, Seat};

named_enum! {
    pub enum ProofResult {
        Pass = "pass",
        Fail = "fail",
        Unavailable = "unavailable",
    }
}

/// A pass that can let its seat's card be completed.
#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub at: Time,
    pub label: String,
    /// Hashes of the target, of the whole proof, and of the content that it saw.
    pub identity: String,
    pub detail: String,
    content: String,
    pub mark: Option<FileMark>,
}

impl Note for Receipt {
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
    finding: Result<Finding, Unavailable>,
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
                    finding: request.run(site),
                }
            }
            Err(unavailable) => Self {
                kind: "invalid".to_owned(),
                label: String::new(),
                identity: String::new(),
                detail: sha256::of(args.to_string()),
                finding: Err(unavailable),
            },
        }
    }

    /// Keeps the receipt for a pass, and voids those that this check has overtaken.
    fn update_receipts(&self, connection: &Connection, seat: &Seat, now: Time) -> Result<()> {
        match &self.finding {
            Ok(Finding::Match { content, mark }) => {
                // A file that is proved anew answers for its present content only.
                let is_outdated =
                    |old: &Receipt| old.mark.is_some() && old.identity == self.identity && old.content != *content;
                seat.forget(connection, is_outdated)?;
                let (label, identity, detail) = (self.label.clone(), self.identity.clone(), self.detail.clone());
                let receipt =
                    Receipt { at: now, label, identity, detail, content: content.clone(), mark: mark.clone() };
                seat.keep(connection, &receipt, now)
            }
            Ok(Finding::Mismatch(_)) => seat.forget(connection, |old: &Receipt| old.detail == self.detail),
            Err(_) => Ok(()),
        }
    }

    /// Returns the level before, and the report.
    fn record(&self, connection: &Connection, site: &Site<'_>, seat: Option<&Seat>) -> Result<(Level, Report)> {
        let (settings, now) = (site.settings, Time::now());
        let mut actor = Actor::enrol(connection, &settings.actor, settings, now)?;
        let before = actor.level;
        let mut evidence = None;
        let (result, reason) = match &self.finding {
            Ok(Finding::Match { content, .. }) => {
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
            Ok(Finding::Mismatch(why)) => {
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
            task_id: seat.and_then(|seat| seat.card.clone()),
            kind: self.kind.clone(),
            detail_hash: self.detail.clone(),
            result: result.to_string(),
            reason: format!("{reason}{}", change.unwrap_or_default()),
        };
        let id = event.append(connection, evidence.as_deref())?;
        let worker = seat.filter(|seat| seat.is_worker());
        if let Some(seat) = worker {
            self.update_receipts(connection, seat, now)?;
        }
        if let Some(seat) = seat.filter(|seat| seat.card.is_some() && settings.card_line && actor.level < before) {
            card_lines::queue_demotion(connection, seat, id, before, &actor, now)?;
        }
        let report = Report {
            proof: Some(format!("P{id}")),
            result,
            passed: (result != ProofResult::Unavailable).then_some(result == ProofResult::Pass),
            explanation: event.reason,
            receipt: result == ProofResult::Pass && worker.is_some(),
            record: Some(actor),
        };
        Ok((before, report))
    }
}

/// Runs the proof that `args` describe. Without a seat it counts for the record, and for no card.
pub fn prove(args: &Value, site: &Site<'_>, ledger: &Ledger, seat: Option<&Seat>) -> Result<Report> {
    let attempt = Attempt::make(args, site);
    let (before, report) = ledger.write(|transaction| attempt.record(transaction, site, seat))?;
    if let Some(actor) = report.record.as_ref().filter(|actor| actor.level != before) {
        // The result is stored, so a digest that cannot be told must not hide it from the worker.
        if let Err(error) = announce(site, seat, before, actor) {
            failures::record(site.profile, GuardName::Standing, &format!("{error:#}"));
        }
    }
    Ok(report)
}

fn announce(site: &Site<'_>, seat: Option<&Seat>, before: Level, actor: &Actor) -> Result<()> {
    let (change, cause) =
        if actor.level < before { ("demoted", "a check failed") } else { ("promoted", "its checks held up") };
    let card = seat.and_then(|seat| seat.card.as_ref()).map(|card| format!(" (card {card})")).unwrap_or_default();
    let text = format!("{} was {change}, {before} -> {}: {cause}{card}", actor.name, actor.level);
    let journal = Journal::open(site.profile)?;
    notices::add(&journal, site.profile, GuardName::Standing, NoticeKind::Event, &text, Time::now())
}
