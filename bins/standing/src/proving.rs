//! Running a proof and living with the result: counters, level, receipt and card line, in one transaction.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::{sha256, text};
use guards::hook::failures;
use guards::hook::queue;
use guards::journal::Journal;
use guards::journal::notices::{self, NoticeKind};
use guards::model::GuardName;
use guards::named_enum;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ledger::{Actor, Event, Ledger};
use crate::level::Level;
use crate::proof::recheck::ProvedFile;
use crate::proof::{self, Comparison, Request, Site, Target, Unavailable};
use crate::worker::{Note, WorkerKey};
use crate::{card_lines, completion, evidence, work};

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
    target: Option<Target>,
    comparison: Result<Comparison, Unavailable>,
    /// It matched a file that the card's work has left alone.
    is_beside_the_work: bool,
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
                    target: Some(request.target),
                    is_beside_the_work: false,
                }
            }
            Err(unavailable) => Self {
                kind: "invalid".to_owned(),
                label: String::new(),
                identity: String::new(),
                detail: sha256::of(args.to_string()),
                target: None,
                comparison: Err(unavailable),
                is_beside_the_work: false,
            },
        }
    }

    /// The owner's own choice of a file counts, whoever changed it.
    fn weigh_file(&mut self, ledger: &Ledger, site: &Site<'_>, worker: &WorkerKey) -> Result<()> {
        if let (Some(Target::File(target)), Ok(Comparison::Match { .. })) = (&self.target, &self.comparison)
            && !completion::is_required(&self.identity, site)
        {
            let path = proof::file::requested(target, &site.directory);
            self.is_beside_the_work = !work::includes(ledger, worker, &path.canonicalize().unwrap_or(path))?;
        }
        Ok(())
    }

    /// Moves the counters and the level. Returns the result, its explanation, and what a pass that counted saw.
    fn count(
        &self,
        connection: &Connection,
        actor: &mut Actor,
        site: &Site<'_>,
        is_on_card: bool,
    ) -> Result<(ProofResult, String, Option<String>)> {
        let passed = |why: &str| (ProofResult::Pass, why.to_owned(), None);
        let why = match &self.comparison {
            Err(Unavailable(why)) => return Ok((ProofResult::Unavailable, (*why).to_owned(), None)),
            Ok(Comparison::Match { .. }) if self.is_beside_the_work => {
                return Ok(passed(
                    "The file matches, but was not made or changed for this task, so it proves nothing. Prove a file \
                     that was, or run the tests.",
                ));
            }
            Ok(Comparison::Match { content, .. }) => {
                let seen = text::fingerprint([&*actor.name, &self.detail, content]);
                if Event::has_evidence(connection, &seen)? {
                    return Ok(passed(
                        "The check passed. It repeats one on unchanged content, so it earns no new pass.",
                    ));
                }
                actor.count_pass(connection, site.settings)?;
                return Ok((ProofResult::Pass, "The check passed.".to_owned(), Some(seen)));
            }
            Ok(Comparison::Mismatch(why) | Comparison::NearMiss(why)) => why,
            Ok(Comparison::BadExit) => "The check ran, and the command did not exit with 0.",
        };
        let pardon = match self.comparison {
            _ if !site.settings.forgive_slips => "",
            Ok(Comparison::NearMiss(_)) => " That costs nothing: expect it exactly as it is written.",
            _ if !is_on_card => " Outside a task that costs nothing.",
            _ => "",
        };
        if pardon.is_empty() {
            actor.count_failure();
        }
        Ok((ProofResult::Fail, format!("{why}{pardon}"), None))
    }

    /// A command that Standing ran is evidence for the summary, as one in the terminal is.
    fn note_run(&self, connection: &Connection, worker: &WorkerKey, site: &Site<'_>) -> Result<()> {
        match (&self.target, &self.comparison) {
            (Some(Target::Command(words)), Ok(ended @ (Comparison::Match { .. } | Comparison::BadExit))) => {
                evidence::note_proof(connection, worker, words, &site.base, !matches!(ended, Comparison::BadExit))
            }
            _ => Ok(()),
        }
    }

    /// Keeps the receipt for a pass, and voids those that this check has overtaken.
    fn update_receipts(&self, connection: &Connection, worker: &WorkerKey, now: Time) -> Result<()> {
        match &self.comparison {
            Ok(Comparison::Match { .. }) if self.is_beside_the_work => Ok(()),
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
            Ok(_) => worker.forget(connection, |old: &ProofReceipt| old.detail == self.detail),
            Err(_) => Ok(()),
        }
    }

    /// Returns the level before, and the report.
    fn record(&self, connection: &Connection, site: &Site<'_>, worker: Option<&WorkerKey>) -> Result<(Level, Report)> {
        let (settings, now) = (site.settings, Time::now());
        let mut actor = Actor::enrol(connection, &settings.actor, settings, now)?;
        let before = actor.level;
        let has_card = worker.is_some_and(|worker| worker.card.is_some());
        let (result, reason, evidence) = self.count(connection, &mut actor, site, has_card)?;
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
            if settings.keeps_evidence() {
                self.note_run(connection, worker, site)?;
            }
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
            receipt: result == ProofResult::Pass && on_card.is_some() && !self.is_beside_the_work,
            record: Some(actor),
        };
        Ok((before, report))
    }
}

/// Runs the proof that `args` describe. Without a worker it counts for the record, and for no card.
pub fn prove(args: &Value, site: &Site<'_>, ledger: &Ledger, worker: Option<&WorkerKey>) -> Result<Report> {
    let mut attempt = Attempt::make(args, site);
    if let Some(worker) = worker.filter(|worker| site.settings.proof_of_work && worker.card.is_some()) {
        attempt.weigh_file(ledger, site, worker)?;
    }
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
    let card = worker.and_then(|worker| worker.card.as_ref());
    let card = card.map(|card| format!(" ({})", queue::card_name(site.profile, card))).unwrap_or_default();
    let text = format!("{} was {change}, {before} -> {}: {cause}{card}", actor.name, actor.level);
    let text = match actor.level < before && before <= Level::Act && site.settings.forgive_slips {
        true => format!("{text}. It can earn that back with {} passes", site.settings.promote_after),
        false => text,
    };
    let journal = Journal::open(&site.profile.journal_path())?;
    if actor.level < before {
        return notices::urgent(&journal, site.profile.name(), GuardName::Standing, &text, Time::now());
    }
    notices::add(&journal, site.profile.name(), GuardName::Standing, NoticeKind::Event, &text, Time::now())
}
