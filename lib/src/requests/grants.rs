//! Grants that last: one rule within one scope, for a session, a cron job or a profile.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, Row, params};
use serde::Serialize;

use super::{Reach, Request};
use crate::catalog::GuardName;
use crate::clock::Time;
use crate::hook::{Hook, Reason};
use crate::problem::problem;
use crate::session::Journal;
use crate::store::Rows;

#[derive(Clone, Debug, Serialize)]
pub struct Grant {
    /// Written `G3`.
    pub id: String,
    pub profile: String,
    pub guard: GuardName,
    pub rule: String,
    pub scope: String,
    pub session: Option<String>,
    pub job: Option<String>,
    pub at: Time,
}

impl Grant {
    /// A folder covers what is below it; any other scope covers only itself.
    pub fn covers(&self, reason: &Reason) -> bool {
        self.rule == reason.rule
            && (self.scope == reason.scope
                || (self.scope.starts_with('/') && Path::new(&reason.scope).starts_with(&self.scope)))
    }

    /// Whom it is for, in words.
    pub fn holder(&self) -> String {
        match (&self.session, &self.job) {
            (Some(session), _) => format!("session {session}"),
            (_, Some(job)) => format!("cron job {job}"),
            _ => format!("profile {}", self.profile),
        }
    }
}

fn read_grant(row: &Row<'_>) -> rusqlite::Result<Grant> {
    Ok(Grant {
        id: format!("G{}", row.get::<_, i64>("id")?),
        profile: row.get("profile")?,
        guard: row.get("guard")?,
        rule: row.get("rule")?,
        scope: row.get("scope")?,
        session: row.get("session")?,
        job: row.get("job")?,
        at: row.get("at")?,
    })
}

pub fn all(journal: &Connection) -> Result<Vec<Grant>> {
    journal.rows("SELECT * FROM grants ORDER BY id", [], read_grant)
}

/// The grants that this guard honours in this session.
pub(super) fn in_force(connection: &Connection, hook: &Hook) -> Result<Vec<Grant>> {
    connection.rows(
        "SELECT * FROM grants WHERE profile = ?1 AND guard = ?2
             AND (session IS NULL OR session = ?3) AND (job IS NULL OR job = ?4)",
        params![hook.profile.name(), hook.guard, hook.session.id, hook.session.job],
        read_grant,
    )
}

/// Stores a grant, unless the same one is there. Its `id` is ignored.
pub fn insert(connection: &Connection, grant: &Grant) -> Result<()> {
    connection.execute(
        "INSERT INTO grants SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE NOT EXISTS (SELECT 1 FROM grants
             WHERE (profile, guard, rule, scope) = (?1, ?2, ?3, ?4) AND session IS ?5 AND job IS ?6)",
        params![grant.profile, grant.guard, grant.rule, grant.scope, grant.session, grant.job, grant.at],
    )?;
    Ok(())
}

pub(super) fn add(connection: &Connection, request: &Request, reach: Reach, at: Time) -> Result<()> {
    request.grounds.iter().try_for_each(|ground| {
        let grant = Grant {
            id: String::new(),
            profile: request.profile.clone(),
            guard: ground.guard,
            rule: ground.rule.clone(),
            scope: ground.scope.clone(),
            session: Some(request.session.clone()).filter(|_| reach == Reach::Session),
            job: request.job.clone().filter(|_| reach == Reach::Job),
            at,
        };
        insert(connection, &grant)
    })
}

pub fn withdraw(journal: &Journal, number: i64) -> Result<()> {
    journal.decide(|transaction| match transaction.execute("DELETE FROM grants WHERE id = ?1", [number])? {
        0 => Err(problem(format!("there is no grant G{number}"), "`grants` lists those in force.")),
        _ => Ok(()),
    })
}
