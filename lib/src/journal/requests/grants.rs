//! Grants that last: one rule and act within one scope, for a session, a cron job or a profile.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, Row, named_params, params};
use serde::Serialize;

use super::{Reach, Request};
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::base::store::{Json, Rows};
use crate::journal::{Journal, Occasion};
use crate::model::{Act, GuardName, Objection};

#[derive(Clone, Debug, Serialize)]
pub struct Grant {
    /// Written `G3`.
    pub id: String,
    pub profile: String,
    pub guard: GuardName,
    pub rule: String,
    pub scope: String,
    pub act: Act,
    pub session: Option<String>,
    pub job: Option<String>,
    pub at: Time,
}

impl Grant {
    /// A folder covers what is below it; any other scope covers only itself.
    pub(super) fn covers(&self, Objection { guard, reason }: &Objection) -> bool {
        self.guard == *guard
            && self.rule == reason.rule
            && self.act.covers(&reason.act)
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
        act: row.get::<_, Json<_>>("act")?.0,
        session: row.get("session")?,
        job: row.get("job")?,
        at: row.get("at")?,
    })
}

const SELECT: &str = "SELECT id, profile, guard, rule, scope, act, session, job, at FROM grants";

pub fn all(journal: &Connection) -> Result<Vec<Grant>> {
    journal.rows(&format!("{SELECT} ORDER BY id"), [], read_grant)
}

/// The grants that hold in this session.
pub(super) fn in_force(connection: &Connection, occasion: Occasion<'_>) -> Result<Vec<Grant>> {
    connection.rows(
        &format!("{SELECT} WHERE profile = ?1 AND (session IS NULL OR session = ?2) AND (job IS NULL OR job = ?3)"),
        params![occasion.profile, occasion.session.id, occasion.session.job],
        read_grant,
    )
}

/// Stores a grant, unless the same one is there. Its `id` is ignored.
pub fn insert(connection: &Connection, grant: &Grant) -> Result<()> {
    connection.execute(
        "INSERT INTO grants (profile, guard, rule, scope, act, session, job, at)
         SELECT :profile, :guard, :rule, :scope, :act, :session, :job, :at
         WHERE NOT EXISTS (SELECT 1 FROM grants WHERE session IS :session AND job IS :job
             AND (profile, guard, rule, scope, act) = (:profile, :guard, :rule, :scope, :act))",
        named_params! {
            ":profile": grant.profile,
            ":guard": grant.guard,
            ":rule": grant.rule,
            ":scope": grant.scope,
            ":act": Json(&grant.act),
            ":session": grant.session,
            ":job": grant.job,
            ":at": grant.at,
        },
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
            act: ground.act.clone(),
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
