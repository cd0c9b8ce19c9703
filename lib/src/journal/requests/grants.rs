//! Grants that last: a kind of act at a place, or one rule and act within one scope, for a session, a cron job or a profile.

use std::path::Path;

use anyhow::Result;
use rusqlite::{Connection, Row, named_params, params};
use serde::{Deserialize, Serialize};

use super::{Ground, Reach, Request};
use crate::base::clock::Time;
use crate::base::problem::problem;
use crate::base::store::{Json, Rows};
use crate::journal::Journal;
use crate::model::{Act, Allowance, GuardName, Objection, Stakes};

/// How far a grant reaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    /// Its guard's rule and its act, within its scope.
    AsShown,
    /// The same, for as long as nothing grave is at stake and the call names no place of its own.
    NothingGrave,
    /// The same, done to this one thing.
    Target(String),
    /// This kind of act at this place, whichever guard asks.
    Allowance(Allowance),
}

#[derive(Clone, Debug, Serialize)]
pub struct Grant {
    /// Written `G3`.
    pub id: String,
    pub profile: String,
    /// The one that asked. An allowance that was written ahead has none.
    pub guard: Option<GuardName>,
    pub rule: String,
    pub scope: String,
    pub act: Act,
    pub terms: Terms,
    pub session: Option<String>,
    pub job: Option<String>,
    pub at: Time,
}

impl Grant {
    /// A folder covers what is below it; any other scope covers only itself.
    fn was_shown(&self, Objection { guard, reason }: &Objection) -> bool {
        self.guard == Some(*guard)
            && self.rule == reason.rule
            && self.act.covers(&reason.act)
            && (self.scope == reason.scope
                || (self.scope.starts_with('/') && Path::new(&reason.scope).starts_with(&self.scope)))
    }

    fn allows(&self, needed: &Allowance) -> bool {
        matches!(&self.terms, Terms::Allowance(given) if given.covers(needed))
    }
}

/// Whether these grants, between them, say yes to an ask.
pub fn answer(grants: &[Grant], ask: &Objection) -> bool {
    let (stakes, extent) = (ask.reason.stakes, &ask.reason.extent);
    let is_granted = |terms: &Terms| grants.iter().any(|grant| grant.terms == *terms && grant.was_shown(ask));
    let is_allowed = |needed: &Allowance| grants.iter().any(|grant| grant.allows(needed));
    let is_named = |target: &String| is_granted(&Terms::Target(target.clone()));
    is_granted(&Terms::AsShown)
        || (stakes < Stakes::Grave && extent.allowances.is_empty() && is_granted(&Terms::NothingGrave))
        || (!extent.allowances.is_empty() && extent.allowances.iter().all(is_allowed))
        || (!extent.targets.is_empty() && extent.targets.iter().all(is_named))
}

fn read_grant(row: &Row<'_>) -> rusqlite::Result<Grant> {
    Ok(Grant {
        id: format!("G{}", row.get::<_, i64>("id")?),
        profile: row.get("profile")?,
        guard: row.get("guard")?,
        rule: row.get("rule")?,
        scope: row.get("scope")?,
        act: row.get::<_, Json<_>>("act")?.0,
        terms: row.get::<_, Json<_>>("terms")?.0,
        session: row.get("session")?,
        job: row.get("job")?,
        at: row.get("at")?,
    })
}

const SELECT: &str = "SELECT id, profile, guard, rule, scope, act, terms, session, job, at FROM grants";

pub fn all(journal: &Connection) -> Result<Vec<Grant>> {
    journal.rows(&format!("{SELECT} ORDER BY id"), [], read_grant)
}

/// The grants that hold in this session.
pub fn in_force(connection: &Connection, profile: &str, session: &str, job: Option<&str>) -> Result<Vec<Grant>> {
    connection.rows(
        &format!("{SELECT} WHERE profile = ?1 AND (session IS NULL OR session = ?2) AND (job IS NULL OR job = ?3)"),
        params![profile, session, job],
        read_grant,
    )
}

/// Stores a grant, unless the same one is there. Its `id` is ignored.
pub fn insert(connection: &Connection, grant: &Grant) -> Result<()> {
    connection.execute(
        "INSERT INTO grants (profile, guard, rule, scope, act, terms, session, job, at)
         SELECT :profile, :guard, :rule, :scope, :act, :terms, :session, :job, :at
         WHERE NOT EXISTS (SELECT 1 FROM grants WHERE session IS :session AND job IS :job
             AND (profile, guard, rule, scope, act, terms) IS (:profile, :guard, :rule, :scope, :act, :terms))",
        named_params! {
            ":profile": grant.profile,
            ":guard": grant.guard,
            ":rule": grant.rule,
            ":scope": grant.scope,
            ":act": Json(&grant.act),
            ":terms": Json(&grant.terms),
            ":session": grant.session,
            ":job": grant.job,
            ":at": grant.at,
        },
    )?;
    Ok(())
}

/// The grants that a lasting yes to a request comes to.
pub fn of(request: &Request, reach: Reach, at: Time) -> Vec<Grant> {
    let mut grants: Vec<Grant> = Vec::new();
    for ground in &request.grounds {
        for terms in terms_of(ground, reach) {
            // Two guards that ask about one act share one allowance.
            if let Terms::Allowance(new) = &terms {
                if grants.iter().any(|grant| grant.allows(new)) {
                    continue;
                }
                grants.retain(|grant| !matches!(&grant.terms, Terms::Allowance(old) if new.covers(old)));
            }
            grants.push(Grant {
                id: String::new(),
                profile: request.profile.clone(),
                guard: Some(ground.guard),
                rule: ground.rule.clone(),
                scope: ground.scope.clone(),
                act: ground.act.clone(),
                terms,
                session: Some(request.session.clone()).filter(|_| reach == Reach::Session),
                job: request.job.clone().filter(|_| reach == Reach::Job),
                at,
            });
        }
    }
    grants
}

fn terms_of(ground: &Ground, reach: Reach) -> Vec<Terms> {
    if !ground.extent.allowances.is_empty() {
        ground.extent.allowances.iter().cloned().map(Terms::Allowance).collect()
    } else if reach != Reach::Always {
        vec![Terms::AsShown]
    } else if ground.stakes == Stakes::Grave {
        ground.extent.targets.iter().cloned().map(Terms::Target).collect()
    } else {
        vec![Terms::NothingGrave]
    }
}

/// Gives a whole profile an allowance that no request has asked for.
pub fn write_ahead(journal: &Journal, profile: &str, allowance: Allowance, at: Time) -> Result<Grant> {
    let grant = Grant {
        id: String::new(),
        profile: profile.to_owned(),
        guard: None,
        rule: allowance.kind.to_string(),
        scope: allowance.place.clone(),
        act: Act::Any,
        terms: Terms::Allowance(allowance),
        session: None,
        job: None,
        at,
    };
    journal.decide(|transaction| {
        insert(transaction, &grant)?;
        let sql = format!("{SELECT} WHERE profile = ?1 AND terms = ?2");
        Ok(transaction.query_row(&sql, params![profile, Json(&grant.terms)], read_grant)?)
    })
}

pub fn withdraw(journal: &Journal, number: i64) -> Result<()> {
    journal.decide(|transaction| match transaction.execute("DELETE FROM grants WHERE id = ?1", [number])? {
        0 => Err(problem(format!("there is no grant G{number}"), "`grants` lists those in force.")),
        _ => Ok(()),
    })
}
