//! Hephaestus' safety leases: bounds on what a cron job may do. A lease only ever narrows; it approves nothing.

pub mod enforcement;
pub mod job;

use std::env::consts;

use anyhow::Result;
use guards::base::clock::{DAY, MINUTE, Time};
use guards::base::problem::problem;
use guards::base::store::{Json, Rows};
use guards::base::{files, text};
use guards::hook::{Alarm, queue};
use guards::host::hermes::user_home;
use guards::named_enum;
use rusqlite::{Connection, Params, params};
use serde::Serialize;
use serde_json::json;

use crate::core::Core;
use crate::playbooks::{self, Playbook};
use crate::scope::{Scope, Terms};
use crate::spine::{self, EventType, NewEvent};

const COLUMNS: &str = "id, playbook, job, scope, environment, at, expires_at, revoked";

/// The digest warns this many days before a job's lease ends, and for as long after.
const NOTICE_DAYS: u32 = 3;
const SUPERSEDED: &str = "a newer lease took its place";

named_enum! {
    pub enum State {
        Active = "active",
        Expired = "expired",
        Revoked = "revoked",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Lease {
    pub id: String,
    pub state: State,
    pub playbook: String,
    /// Without one, it binds every cron job that loads the playbook's skill.
    #[serde(rename = "cron_job")]
    pub job: Option<String>,
    #[serde(flatten)]
    pub scope: Scope,
    pub environment: String,
    pub at: Time,
    pub expires_at: Time,
    /// Why it was revoked.
    pub revoked: Option<String>,
}

/// What must be the same for a lease's paths and programs to mean what they did.
fn environment() -> String {
    format!("{} {} {}", consts::OS, consts::ARCH, user_home().display())
}

/// A job that runs for months should not lose its lease after a day, so one that is bound lasts the longest.
fn expiry(core: &Core, minutes: Option<u32>, is_bound: bool) -> Time {
    let longest = core.settings.hephaestus_max_lease_days * DAY;
    let by_default = if is_bound { longest } else { core.settings.hephaestus_lease_minutes * MINUTE };
    core.now + minutes.map_or(by_default, |minutes| minutes.max(1) * MINUTE).min(longest)
}

impl Lease {
    pub fn draft(core: &Core, playbook: &Playbook, terms: &Terms) -> Result<Self> {
        playbooks::require_enabled(core)?;
        playbook.require_free()?;
        Ok(Self {
            id: spine::new_id("lease")?,
            state: State::Active,
            playbook: playbook.id.clone(),
            job: terms.cron_job.as_ref().map(|typed| job::id_of(core, typed)).transpose()?,
            scope: playbook.body.needs.clone().with(terms)?,
            environment: environment(),
            at: core.now,
            expires_at: expiry(core, terms.ttl_minutes, terms.cron_job.is_some()),
            revoked: None,
        })
    }

    fn event(&self, kind: EventType) -> NewEvent {
        let job = self.job.as_ref().map(|job| format!(", cron job {job}")).unwrap_or_default();
        let details =
            json!({"lease": self.id, "expires_at": self.expires_at, "reason": self.revoked, "scope": self.scope});
        NewEvent::new(kind, format!("{} for {}{job}", self.id, self.playbook)).details(details)
    }

    /// The lease in lines for people.
    pub fn describe(&self, now: Time) -> Vec<(&'static str, String)> {
        let job = self.job.clone().unwrap_or_else(|| "any that loads the skill".to_owned());
        let ends = format!("{} ({})", self.expires_at, self.expires_at.relative(now));
        let revoked = self.revoked.clone().map(|reason| ("revoked", reason));
        [("cron job", job), ("ends", ends)].into_iter().chain(self.scope.describe()).chain(revoked).collect()
    }
}

/// The leases that a fixed SQL condition selects, newest first.
fn select(connection: &Connection, now: Time, condition: &str, params: impl Params) -> Result<Vec<Lease>> {
    let sql = format!("SELECT {COLUMNS} FROM leases WHERE {condition} ORDER BY at DESC, rowid DESC");
    connection.rows(&sql, params, |row| {
        let (expires_at, revoked): (Time, Option<String>) = (row.get("expires_at")?, row.get("revoked")?);
        let by_time = if now < expires_at { State::Active } else { State::Expired };
        Ok(Lease {
            id: row.get("id")?,
            state: if revoked.is_some() { State::Revoked } else { by_time },
            playbook: row.get("playbook")?,
            job: row.get("job")?,
            scope: row.get::<_, Json<_>>("scope")?.0,
            environment: row.get("environment")?,
            at: row.get("at")?,
            expires_at,
            revoked,
        })
    })
}

pub fn list(core: &Core) -> Result<Vec<Lease>> {
    select(core.store()?, core.now, "1", [])
}

pub fn get(core: &Core, id: &str) -> Result<Lease> {
    let found = select(core.store()?, core.now, "id = ?1", [id])?.pop();
    found.ok_or_else(|| problem(format!("there is no lease '{id}'"), "`continuum lease list` shows them."))
}

/// Stores a lease. A job has one at a time, and so has a playbook that is bound to none.
pub fn insert(transaction: &Connection, lease: &Lease) -> Result<()> {
    transaction.execute(
        "UPDATE leases SET revoked = ?3, changed_at = ?4
         WHERE revoked IS NULL AND job IS ?2 AND (job IS NOT NULL OR playbook = ?1)",
        params![lease.playbook, lease.job, SUPERSEDED, lease.at],
    )?;
    transaction.execute(
        "INSERT INTO leases (id, playbook, job, scope, environment, at, expires_at, changed_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?6)",
        params![lease.id, lease.playbook, lease.job, Json(&lease.scope), lease.environment, lease.at, lease.expires_at],
    )?;
    lease.event(EventType::LeaseIssued).append(transaction, lease.at).map(drop)
}

pub fn issue(core: &Core, playbook: &str, terms: &Terms) -> Result<Lease> {
    let lease = Lease::draft(core, &playbooks::get(core, playbook)?, terms)?;
    core.store()?.decide(|transaction| insert(transaction, &lease))?;
    Ok(lease)
}

/// Gives a lease a new term from now, in this environment.
pub fn renew(core: &Core, id: &str, minutes: Option<u32>) -> Result<Lease> {
    let lease = get(core, id)?;
    if lease.state == State::Revoked {
        let hint = format!("Issue a new one with `continuum lease issue {} --yes`.", lease.playbook);
        return Err(problem(format!("the lease {id} was revoked"), hint));
    }
    playbooks::get(core, &lease.playbook)?.require_free()?;
    let expires_at = expiry(core, minutes, binds_a_job(core, &lease)?);
    let lease = Lease { state: State::Active, expires_at, environment: environment(), ..lease };
    core.store()?.decide(|transaction| {
        let sql = "UPDATE leases SET expires_at = ?2, environment = ?3, changed_at = ?4 WHERE id = ?1";
        transaction.execute(sql, params![id, expires_at, lease.environment, core.now])?;
        lease.event(EventType::LeaseRenewed).append(transaction, core.now)
    })?;
    Ok(lease)
}

pub fn revoke(core: &Core, id: &str, reason: Option<&str>) -> Result<Lease> {
    let revoked = Some(text::excerpt(reason.unwrap_or("no reason was given"), 300));
    let lease = Lease { state: State::Revoked, revoked, ..get(core, id)? };
    core.store()?.decide(|transaction| {
        let sql = "UPDATE leases SET revoked = ?2, changed_at = ?3 WHERE id = ?1";
        transaction.execute(sql, params![id, lease.revoked, core.now])?;
        lease.event(EventType::LeaseRevoked).append(transaction, core.now)
    })?;
    Ok(lease)
}

/// Whether some job depends on a lease: by name, or by loading its skill while the playbook has no bound lease.
fn binds_a_job(core: &Core, lease: &Lease) -> Result<bool> {
    if lease.job.is_some() {
        return Ok(true);
    }
    let jobs = files::read_text(&core.profile.cron_jobs_path(), 16 << 20)?.unwrap_or_default();
    let is_loaded =
        playbooks::get(core, &lease.playbook)?.skill.is_some_and(|skill| jobs.contains(&format!("\"{skill}\"")));
    Ok(is_loaded && select(core.store()?, core.now, "playbook = ?1 AND job IS NOT NULL", [&lease.playbook])?.is_empty())
}

/// The leases that jobs depend on and that are about to end, or just have.
pub fn warnings(core: &Core) -> Result<Vec<Alarm>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    let span = params![core.now - NOTICE_DAYS * DAY, core.now + NOTICE_DAYS * DAY];
    let mut warnings = Vec::new();
    for lease in select(store, core.now, "revoked IS NULL AND expires_at BETWEEN ?1 AND ?2", span)? {
        if binds_a_job(core, &lease)? {
            let job = lease.job.as_ref().map_or("its cron job".to_owned(), |job| queue::job_name(&core.profile, job));
            let ends = if lease.state == State::Active { "expires" } else { "expired" };
            let when = lease.expires_at.relative(core.now);
            warnings.push(Alarm {
                text: format!(
                    "the lease of {job} {ends} {when}, which blocks it until `/continuum lease renew {} --yes`",
                    lease.id
                ),
                urgent_as: Some(format!("{} {ends} {}", lease.id, lease.expires_at)),
            });
        }
    }
    Ok(warnings)
}

pub fn prune(transaction: &Connection, cutoff: Time, limit: u32) -> Result<usize> {
    let old = "SELECT lease, session FROM local_usage WHERE at < ?1 LIMIT ?2";
    Ok(transaction
        .execute(&format!("DELETE FROM local_usage WHERE (lease, session) IN ({old})"), params![cutoff, limit])?)
}
