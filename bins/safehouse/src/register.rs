//! The register of trials, by the digest of what was tried, and of what the owner has accepted.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::{Rows, Schema, Store};
use guards::cli::Caller;
use guards::host::hermes::Profile;
use guards::model::GuardName;
use guards::named_enum;
use rusqlite::{Row, params};
use serde::Serialize;

use crate::judge::rules::TrialVerdict;
use crate::report::{Mode, Report};

pub const SCHEMA: Schema = Schema { migrations: &[include_str!("schema.sql")] };
const COLUMNS: &str = "digest, name, verdict, headline, run_by, at, accepted_at";
/// The most trials that are kept of those that nobody decided on and that block nothing.
const KEPT: u32 = 1000;

named_enum! {
    /// Who asked for a trial, the least trusted first.
    pub enum RunBy {
        /// It chooses the trial's environment, and may have written the plugin.
        Agent = "agent",
        /// Any sender on a chat platform.
        Chat = "chat",
        Owner = "owner",
    }
}

impl RunBy {
    pub fn of(caller: &Caller) -> Self {
        match caller {
            Caller::Agent => Self::Agent,
            Caller::Chat { .. } => Self::Chat,
            Caller::Terminal | Caller::LocalSlash => Self::Owner,
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Entry {
    pub sha256: String,
    pub name: String,
    pub verdict: TrialVerdict,
    pub headline: String,
    pub run_by: RunBy,
    pub at: Time,
    pub accepted_at: Option<Time>,
}

impl Entry {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            sha256: row.get("digest")?,
            name: row.get("name")?,
            verdict: row.get("verdict")?,
            headline: row.get("headline")?,
            run_by: row.get("run_by")?,
            at: row.get("at")?,
            accepted_at: row.get("accepted_at")?,
        })
    }

    /// Whether the agent may install this content unasked.
    pub fn is_cleared(&self) -> bool {
        self.accepted_at.is_some() || (self.verdict == TrialVerdict::NoFlagsObserved && self.run_by == RunBy::Owner)
    }
}

pub struct Register(Store);

impl Register {
    pub fn open(profile: &Profile) -> Result<Self> {
        Store::open(&profile.store_path(GuardName::Safehouse), &SCHEMA).map(Self)
    }

    pub fn open_existing(profile: &Profile) -> Result<Option<Self>> {
        Ok(Store::open_existing(&profile.store_path(GuardName::Safehouse), &SCHEMA)?.map(Self))
    }

    pub fn find(&self, digest: &str) -> Result<Option<Entry>> {
        self.0.first(&format!("SELECT {COLUMNS} FROM trials WHERE digest = ?1"), [digest], Entry::read)
    }

    /// The newest first.
    pub fn all(&self) -> Result<Vec<Entry>> {
        self.0.rows(&format!("SELECT {COLUMNS} FROM trials ORDER BY at DESC"), [], Entry::read)
    }

    /// Puts a trial on record. A red flag stays there whatever later trials see, so trying again washes nothing clean.
    pub fn record(profile: &Profile, report: &Report, run_by: RunBy, now: Time) -> Result<()> {
        let (digest, name) = (&report.candidate.sha256, &report.candidate.manifest.name);
        if digest.is_empty() {
            return Ok(());
        }
        // Calling nothing can show a fault, but not that there is none.
        let is_whole = report.mode == Mode::Full && report.evidence.ending.is_some();
        let verdict = if is_whole { report.verdict } else { report.verdict.max(TrialVerdict::Inconclusive) };
        let register = Self::open(profile)?;
        register.0.write(|transaction| {
            let new = Entry {
                sha256: digest.clone(),
                name: name.clone(),
                verdict,
                headline: report.headline().to_owned(),
                run_by,
                at: now,
                accepted_at: None,
            };
            let kept = match register.find(digest)? {
                None => new,
                // The agent can choose what its trial runs on, so the owner's own trial replaces it.
                Some(old) if old.run_by == RunBy::Agent && run_by == RunBy::Owner && is_whole => {
                    Entry { accepted_at: old.accepted_at, ..new }
                }
                Some(old) if old.verdict == TrialVerdict::Flagged => Entry { run_by: run_by.max(old.run_by), ..old },
                Some(old) if verdict == TrialVerdict::Flagged => Entry { accepted_at: old.accepted_at, ..new },
                Some(old) if run_by > old.run_by || (run_by == old.run_by && is_whole) => {
                    Entry { accepted_at: old.accepted_at, ..new }
                }
                Some(old) => old,
            };
            transaction.execute(
                &format!("INSERT OR REPLACE INTO trials ({COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"),
                params![kept.sha256, kept.name, kept.verdict, kept.headline, kept.run_by, kept.at, kept.accepted_at],
            )?;
            transaction.execute(
                "DELETE FROM trials WHERE digest IN (SELECT digest FROM trials WHERE accepted_at IS NULL \
                 AND verdict != ?1 AND run_by != ?2 ORDER BY at DESC LIMIT 10 OFFSET ?3)",
                params![TrialVerdict::Flagged, RunBy::Owner, KEPT],
            )?;
            Ok(())
        })
    }

    pub fn set_accepted(&self, digest: &str, at: Option<Time>) -> Result<()> {
        self.0.decide(|transaction| {
            transaction.execute("UPDATE trials SET accepted_at = ?2 WHERE digest = ?1", params![digest, at])?;
            Ok(())
        })
    }
}
